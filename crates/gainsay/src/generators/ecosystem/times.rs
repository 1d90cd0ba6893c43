use super::calendar::{self, Fields, LAST_NANOSECOND};
use crate::generators::arguments::ranges::{refuse_empty, written};
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::run::usage_error::misuse;
use crate::{Generator, Source};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::{Bound, Range, RangeBounds};

/// The dates, times of day or instants of `range`, as a generator to call `.map` on. Where a
/// generator is only passed on, the range alone will do.
///
/// Leap days, the ends of days, months and years, the nights on which clocks change, and the limits
/// of Unix time come often. The simplest is in the year nearest 2000, and as early in it as the
/// range allows.
///
/// Needs the feature `chrono_0_4` or `jiff`.
///
/// ```
/// # use gainsay::prelude::*;
/// # #[cfg(feature = "jiff")] {
/// use gainsay::times;
/// use jiff::civil::date;
///
/// let birthdays = times(date(1920, 1, 1)..date(2020, 1, 1));
/// let missing_next_year = Property::new("times").cases(10_000).find(birthdays, |day| {
///     day.with().year(day.year() + 1).build().is_err()
/// });
/// assert_eq!(missing_next_year, Some(date(2000, 2, 29)));
/// # }
/// ```
#[track_caller]
pub fn times<T: CalendarValue>(range: impl RangeBounds<T>) -> Times<T> {
    for bound in [range.start_bound(), range.end_bound()] {
        if let Bound::Included(value) | Bound::Excluded(value) = bound
            && value.fields()[6] > LAST_NANOSECOND
        {
            misuse(format!("the bound `{value:?}` is a leap second. Give the second after it."));
        }
    }
    let included = |bound: Bound<&T>, inward: i32, open: T| match bound {
        Bound::Included(value) => Some(value.fields()),
        Bound::Excluded(value) => calendar::neighbour(value.fields(), T::USED, inward),
        Bound::Unbounded => Some(open.fields()),
    };
    let first = included(range.start_bound(), 1, T::FIRST);
    match first.zip(included(range.end_bound(), -1, T::LAST)) {
        Some((first, last)) if first <= last => Times { first, last, values: PhantomData },
        _ => refuse_empty(written(&range)),
    }
}

/// The generator that [`times`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Times;
///
/// # #[cfg(feature = "jiff")]
/// let days: Times<jiff::civil::Date> = gainsay::times(..);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Times<T> {
    first: Fields,
    last: Fields,
    values: PhantomData<T>,
}

impl<T: CalendarValue> Times<T> {
    pub(super) fn contains(&self, value: T) -> bool {
        (self.first..=self.last).contains(&value.fields())
    }
}

impl<T: CalendarValue> Generator for Times<T> {
    type Value = T;

    fn generate(&self, source: &mut Source) -> T {
        let fields = calendar::draw(&mut source.tape, &self.first, &self.last, T::USED);
        T::from_fields(fields).expect("the fields are in range")
    }

    fn ungenerate(&self, value: &T, sink: &mut Sink) -> Inverted {
        if value.fields()[6] > LAST_NANOSECOND {
            return Err(CannotMake::new(format!("{value:?} is a leap second")));
        } else if !self.contains(*value) {
            return Err(CannotMake::new(format!("{value:?} is not in its range")));
        }
        calendar::undraw(&value.fields(), T::USED, sink)
    }
}

/// A date, a time of day or an instant of `chrono` or `jiff`.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::CalendarValue;
///
/// fn since<T: CalendarValue>(start: T) -> impl Generator<Value = T> {
///     gainsay::times(start..)
/// }
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait CalendarValue: Calendar + Copy + Debug {}

/// The workings of a [`CalendarValue`].
pub(super) trait Calendar: Sized {
    const FIRST: Self;
    const LAST: Self;
    const USED: Range<usize>;
    fn fields(self) -> Fields;
    fn from_fields(fields: Fields) -> Option<Self>;
}

/// Gives each [`CalendarValue`] its default generator, and lets its ranges be drawn from.
macro_rules! ranges_and_defaults {
    ($($value:ty),*) => {$(
        impl $crate::generators::CalendarValue for $value {}

        impl $crate::generators::RangeValue for $value {}

        impl $crate::generators::arguments::ranges::Ranged for $value {
            type Generator = $crate::generators::Times<$value>;

            fn between(range: impl std::ops::RangeBounds<$value>) -> Self::Generator {
                $crate::times(range)
            }
        }

        /// As [`times(..)`](crate::times).
        impl $crate::Generate for $value {
            fn generate(source: &mut $crate::Source) -> $value {
                $crate::Generator::generate(&$crate::times(..), source)
            }

            fn ungenerate(value: &$value, sink: &mut $crate::Sink) -> Result<(), $crate::CannotMake> {
                $crate::Generator::ungenerate(&$crate::times(..), value, sink)
            }
        }
    )*};
}

pub(super) use ranges_and_defaults;
