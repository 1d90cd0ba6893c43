//! The case that this thread is running, as free functions such as `assume` see it.

use crate::report::transcript::Transcript;
use crate::run::signal::Signal;
use gainsay_engine::Site;
use gainsay_engine::trace::Place;
use std::backtrace::Backtrace;
use std::cell::{Cell, RefCell};
use std::fmt::{self, Display};
use std::panic::{Location, resume_unwind};

/// A mistake in how gainsay is used, as opposed to a failure of the property.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UsageError {
    /// The cause, then the remedy.
    pub(crate) message: String,
    pub(crate) place: Option<Place>,
}

impl UsageError {
    pub(crate) fn new(message: String) -> UsageError {
        UsageError { message, place: None }
    }

    pub(crate) fn at(site: Site, message: String) -> UsageError {
        UsageError { message, place: Some(site.into()) }
    }

    /// Ends the test. Inside another property, that property's run ends with this error too.
    #[track_caller]
    pub(crate) fn raise(self) -> ! {
        if is_running() { interrupt(Interruption::Misused(self)) } else { panic!("{self}") }
    }
}

impl Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "gainsay: usage error: {}", self.message)?;
        self.place.iter().try_for_each(|place| write!(f, "\n  at {place}"))
    }
}

/// Why a case was ended from within.
#[derive(Debug)]
pub(crate) enum Interruption {
    Rejected(Site),
    Misused(UsageError),
}

/// What has happened in the running case, beyond its draws.
#[derive(Debug, Default)]
pub(crate) struct Marks {
    /// The first one counts, even if the test catches the unwinding and goes on.
    pub(crate) interruption: Option<Interruption>,
    /// Where the latest panic began.
    pub(crate) panic: Option<Place>,
    pub(crate) backtrace: Option<Backtrace>,
    pub(crate) signals: Vec<Signal>,
}

#[derive(Debug, Default)]
pub(crate) struct Context {
    marks: Marks,
    pub(crate) transcript: Option<Transcript>,
    pub(crate) wants_backtrace: bool,
}

thread_local! {
    // The flags stand apart from the rest, since they are read for every case.
    static RUNNING: Cell<bool> = const { Cell::new(false) };
    static MARKED: Cell<bool> = const { Cell::new(false) };
    static WANTS_EVENTS: Cell<bool> = const { Cell::new(false) };
    static CONTEXT: RefCell<Context> = RefCell::default();
}

/// Makes this thread run a property until it is dropped, and then puts back the enclosing one.
pub(crate) struct Scope {
    running: bool,
    marked: bool,
    wants_events: bool,
    context: Context,
}

impl Scope {
    pub(crate) fn enter() -> Scope {
        Scope {
            running: RUNNING.replace(true),
            marked: MARKED.take(),
            wants_events: WANTS_EVENTS.take(),
            context: CONTEXT.take(),
        }
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        RUNNING.set(self.running);
        MARKED.set(self.marked);
        WANTS_EVENTS.set(self.wants_events);
        CONTEXT.set(std::mem::take(&mut self.context));
    }
}

pub(crate) fn is_running() -> bool {
    RUNNING.get()
}

#[inline]
pub(crate) fn wants_events() -> bool {
    WANTS_EVENTS.get()
}

pub(crate) fn want_events(wanted: bool) {
    WANTS_EVENTS.set(wanted);
}

pub(crate) fn with<T>(act: impl FnOnce(&mut Context) -> T) -> T {
    CONTEXT.with_borrow_mut(act)
}

pub(crate) fn mark(act: impl FnOnce(&mut Marks)) {
    MARKED.set(true);
    with(|context| act(&mut context.marks));
}

#[inline(always)]
pub(crate) fn is_marked() -> bool {
    MARKED.get()
}

pub(crate) fn take_marks() -> Marks {
    MARKED.set(false);
    with(|context| std::mem::take(&mut context.marks))
}

/// The payload that an interrupted case unwinds with.
struct Interrupted;

fn interrupt(interruption: Interruption) -> ! {
    mark(|marks| _ = marks.interruption.get_or_insert(interruption));
    resume_unwind(Box::new(Interrupted))
}

/// Ends the test with a usage error at the caller's line. `message` gives the cause and the remedy.
#[track_caller]
#[cold]
pub(crate) fn misuse(message: String) -> ! {
    UsageError::at(Location::caller(), message).raise()
}

/// Discards the case unless `condition` holds. A discarded case does not count as one of the
/// cases to run.
///
/// ```
/// use gainsay::prelude::*;
///
/// Property::new("division undoes multiplication").check(|case| {
///     let (a, b): (i32, i32) = case.draw((-100..100, -100..100));
///     assume(b != 0);
///     assert_eq!(a * b / b, a);
/// });
/// ```
#[track_caller]
#[inline]
pub fn assume(condition: bool) {
    if !condition {
        reject();
    }
}

/// Discards the case, as `assume(false)` does.
///
/// ```
/// use gainsay::prelude::*;
///
/// Property::new("the maximum is a member").check(|case| {
///     let xs = case.draw(vecs(any::<u8>()));
///     let Some(max) = xs.iter().max() else { gainsay::reject() };
///     assert!(xs.contains(max));
/// });
/// ```
#[track_caller]
pub fn reject() -> ! {
    reject_at(Location::caller())
}

#[track_caller]
pub(crate) fn reject_at(site: Site) -> ! {
    if !is_running() {
        misuse(
            "`assume` or `reject` was called where no case is running. Call it in a property, on \
             the property's own thread."
                .into(),
        );
    }
    interrupt(Interruption::Rejected(site))
}

/// Lets the case go on if `payload` is that of a rejection, and says whether it is.
pub(crate) fn withdraw_rejection(payload: &(dyn std::any::Any + Send)) -> bool {
    let is_rejection = |cause: &mut Interruption| matches!(cause, Interruption::Rejected(_));
    payload.is::<Interrupted>()
        && with(|context| context.marks.interruption.take_if(is_rejection).is_some())
}

/// Adds a line to the report, if this is the case that is reported. Otherwise `text` is not
/// formatted.
///
/// ```
/// use gainsay::prelude::*;
///
/// let outcome = Property::new("halving").no_database().run(|case| {
///     let n: u8 = case.draw(0..100);
///     note(format_args!("half is {}", n / 2));
///     assert!(n < 10);
/// });
/// assert!(outcome.to_string().contains("half is 5"));
/// ```
pub fn note(text: impl Display) {
    if let Some(transcript) = with(|context| context.transcript.clone()) {
        transcript.note(text.to_string());
    }
}

/// Runs `act` for the code at `site`, which is where a usage error in it is then located.
pub(crate) fn blaming<T>(site: Site, act: impl FnOnce() -> T) -> T {
    struct Blame(Site);
    impl Drop for Blame {
        fn drop(&mut self) {
            with(|context| {
                if let Some(Interruption::Misused(error)) = &mut context.marks.interruption {
                    error.place = Some(self.0.into());
                }
            });
        }
    }
    let blame = Blame(site);
    let value = act();
    std::mem::forget(blame);
    value
}
