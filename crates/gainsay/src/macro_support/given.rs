//! What `#[given]` expands to.

use crate::report::conclusion::conclude;
use crate::report::transcript::EntryKind;
use crate::run::{BodyMaker, Example, Purpose};
use crate::{Case, IntoGenerator, Property};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};

impl Property {
    /// A module with `#[settings]` has a trait whose method of this name takes `self`, and so is
    /// preferred to this one.
    #[doc(hidden)]
    pub fn __with_module_settings(&self) -> Property {
        self.clone()
    }
}

/// `body` captures nothing, so each thread can have a copy.
#[track_caller]
pub fn check<B>(property: Property, examples: &[Example], body: B)
where
    B: FnMut(&mut Case) -> Result<(), String> + Copy + Sync,
{
    check_copies(property, examples, &|run| run(&mut { body }));
}

#[track_caller]
fn check_copies(property: Property, examples: &[Example], make_body: BodyMaker<'_>) {
    conclude(property.execute_shared(Purpose::Check, examples, make_body));
}

/// As [`check`], for a test under `#[should_panic]`: it panics only if a case failed. On any other
/// trouble it shows the cause and returns, which fails such a test.
///
/// `property` is a function since a bad setting panics as it is made.
pub fn check_for_panic<B>(property: fn() -> Property, examples: &[Example], body: B)
where
    B: FnMut(&mut Case) -> Result<(), String> + Copy + Sync,
{
    expect_panic(property, examples, &|run| run(&mut { body }));
}

fn expect_panic(property: fn() -> Property, examples: &[Example], make_body: BodyMaker<'_>) {
    let run = AssertUnwindSafe(|| property().execute_shared(Purpose::Check, examples, make_body));
    let Ok(mut finished) = catch_unwind(run) else {
        return eprintln!("{NOT_THE_EXPECTED_PANIC}");
    };
    let is_refusal = finished.is_refusal;
    if is_refusal {
        finished.payload = None;
    }
    conclude(finished);
    if is_refusal {
        eprintln!("{NOT_THE_EXPECTED_PANIC}");
    }
}

const NOT_THE_EXPECTED_PANIC: &str =
    "gainsay: `#[should_panic]` expects a case to fail, and the error above is not a failing case.";

#[track_caller]
pub fn example_token(token: &'static str) -> Example {
    Example { token: Some(token), site: Location::caller() }
}

#[track_caller]
pub fn example_values() -> Example {
    Example { token: None, site: Location::caller() }
}

#[inline]
pub fn explicit_example(case: &Case) -> Option<usize> {
    case.example
}

/// Whether the arguments are only being converted, so that the function is not to be called.
#[inline(always)]
pub fn is_converting(case: &Case) -> bool {
    matches!(&case.source.conversion, Some(_conversion))
}

#[inline(always)]
pub fn is_reporting(case: &Case) -> bool {
    matches!(&case.source.transcript, Some(_transcript))
}

/// Every argument of a property or a rule is drawn here, under the name that the report gives it.
#[track_caller]
#[inline]
pub fn draw_argument<G: IntoGenerator>(
    case: &mut Case,
    name: &'static str,
    generator: G,
) -> G::Value {
    let generator = generator.into_generator();
    let line = if is_reporting(case) || case.source.tape.keeps_names() {
        begin_argument(case, name)
    } else {
        None
    };
    let value = case.source.draw_at(&generator, Location::caller());
    if let Some(line) = line {
        case.end_line(line);
    }
    value
}

#[cold]
fn begin_argument(case: &mut Case, name: &'static str) -> Option<usize> {
    case.source.tape.name_next(name);
    case.begin_line(&|| EntryKind::Argument { name: name.to_owned(), literal: None })
}

#[track_caller]
#[inline]
pub fn draw<T, G: IntoGenerator>(
    case: &mut Case,
    name: &'static str,
    generator: G,
) -> Drawn<T, G::Value> {
    Drawn(draw_argument(case, name, generator), PhantomData)
}

/// A `V` for a place that is declared as a `T`.
///
/// The two are compared in a call of its own, once the compiler has seen the generator. A mismatch
/// then gets the message of `Is`, and a generator such as `any()` still takes its type from `T`.
pub struct Drawn<T, V>(pub(super) V, pub(super) PhantomData<T>);

impl<T, V> Drawn<T, V> {
    #[inline(always)]
    pub fn declared(self) -> T
    where
        T: Is<V>,
    {
        T::itself(self.0)
    }
}

/// Equality of types, with a better message.
#[diagnostic::on_unimplemented(
    message = "this generator makes `{V}`, not `{Self}`: convert its values with `.map(..)`, or change the declared type",
    label = "makes `{V}`"
)]
pub trait Is<V> {
    fn itself(value: V) -> Self;
}

impl<T> Is<T> for T {
    #[inline(always)]
    fn itself(value: T) -> T {
        value
    }
}

#[diagnostic::on_unimplemented(
    message = "a property returns `()` or `Result<(), E>` with `E: Debug`, not `{Self}`",
    note = "to fail on a condition, `assert!` it"
)]
pub trait PropertyOutput {
    fn into_result(self) -> Result<(), String>;
}

impl PropertyOutput for () {
    fn into_result(self) -> Result<(), String> {
        Ok(())
    }
}

impl<E: Debug> PropertyOutput for Result<(), E> {
    fn into_result(self) -> Result<(), String> {
        crate::property::with_error_as_text(self)
    }
}

pub fn result_of(returned: impl PropertyOutput) -> Result<(), String> {
    returned.into_result()
}

/// Polls `future` on this thread, which sleeps while it waits.
pub fn block_on<F: Future>(future: F) -> F::Output {
    struct Unpark(Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }
    let waker = Waker::from(Arc::new(Unpark(thread::current())));
    let mut future = pin!(future);
    loop {
        match future.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(output) => return output,
            Poll::Pending => thread::park(),
        }
    }
}
