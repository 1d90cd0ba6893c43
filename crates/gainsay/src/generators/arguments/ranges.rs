//! Ranges as things to draw from.

use crate::generators::inverse::{Inverted, Sink};
use crate::{Generator, IntoGenerator, Source};
use std::fmt::{self, Debug};
use std::ops::{Bound, Range, RangeBounds, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};

/// A type whose ranges can be drawn from: an integer, a float or `char`, and with the features
/// `chrono_0_4` and `jiff`, a date or a time.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::RangeValue;
///
/// fn lists_below<T: RangeValue>(limit: T) -> impl Generator<Value = Vec<T>> {
///     vecs(..limit)
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "a range of `{Self}` cannot be drawn from",
    note = "draw from a range of integers, floats or chars, and `.map` it"
)]
#[expect(private_bounds, reason = "it seals the trait")]
pub trait RangeValue: Ranged {}

/// The workings of a [`RangeValue`].
pub(in crate::generators) trait Ranged: Sized {
    type Generator: Generator<Value = Self>
        + Clone
        + Debug
        + Send
        + Sync
        + Unpin
        + UnwindSafe
        + RefUnwindSafe;
    #[track_caller]
    fn between(range: impl RangeBounds<Self>) -> Self::Generator;
}

/// The generator that a range stands for.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Between, Vecs};
///
/// let dice: Vecs<Between<u8>> = vecs(1..=6);
/// ```
#[must_use]
pub struct Between<T: RangeValue>(T::Generator);

impl<T: RangeValue> Clone for Between<T> {
    fn clone(&self) -> Self {
        Between(self.0.clone())
    }
}

impl<T: RangeValue> Debug for Between<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: RangeValue> Generator for Between<T> {
    type Value = T;

    #[inline(always)]
    fn generate(&self, source: &mut Source) -> T {
        self.0.generate(source)
    }

    fn ungenerate(&self, value: &T, sink: &mut Sink) -> Inverted {
        self.0.ungenerate(value, sink)
    }

    #[inline]
    fn __generate_many(&self, source: &mut Source, count: usize) -> Vec<T> {
        self.0.__generate_many(source, count)
    }
}

// One impl and one generator for all types, so that the type of `0..10` can be inferred later.
macro_rules! ranges {
    ($($range:ident),*) => {$(
        impl<T: RangeValue> IntoGenerator for $range<T> {
            type Value = T;
            type Generator = Between<T>;

            #[inline]
            fn into_generator(self) -> Between<T> {
                Between(T::between(self))
            }
        }
    )*};
}

ranges!(Range, RangeInclusive, RangeFrom, RangeTo, RangeToInclusive);

/// A range as Rust writes it, where it can.
pub(in crate::generators) fn written<T: Debug>(range: &impl RangeBounds<T>) -> String {
    let start = match range.start_bound() {
        Bound::Included(start) => format!("{start:?}"),
        Bound::Excluded(start) => format!("{start:?}<"),
        Bound::Unbounded => String::new(),
    };
    match range.end_bound() {
        Bound::Included(end) => format!("{start}..={end:?}"),
        Bound::Excluded(end) => format!("{start}..{end:?}"),
        Bound::Unbounded => format!("{start}.."),
    }
}

#[track_caller]
#[cold]
pub(in crate::generators) fn refuse_empty(written: String) -> ! {
    crate::run::usage_error::misuse(format!(
        "the range `{written}` is empty. Put the lower bound first, and use `..=` to include the \
         upper one; if a bound is drawn, draw it so that the range has room."
    ))
}
