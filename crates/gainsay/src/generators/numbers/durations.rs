use crate::generators::arguments::ranges::{refuse_empty, written};
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::{Generate, Generator, Source};
use std::ops::{Bound, RangeBounds};
use std::time::Duration;

const NANOSECOND: Duration = Duration::from_nanos(1);
pub(in crate::generators) const MOST_NANOSECONDS: u32 = 999_999_999;

/// The durations of `range`. The shortest is the simplest.
///
/// ```
/// # use gainsay::prelude::*;
/// use std::time::Duration;
///
/// let timeouts = gainsay::durations(Duration::from_millis(10)..Duration::from_secs(60));
/// let simplest = Property::new("durations").find(timeouts, |timeout| timeout.as_secs() > 0);
/// assert_eq!(simplest, Some(Duration::from_secs(1)));
/// ```
#[track_caller]
pub fn durations(range: impl RangeBounds<Duration>) -> Durations {
    let min = match range.start_bound() {
        Bound::Included(&start) => Some(start),
        Bound::Excluded(start) => start.checked_add(NANOSECOND),
        Bound::Unbounded => Some(Duration::ZERO),
    };
    let max = match range.end_bound() {
        Bound::Included(&end) => Some(end),
        Bound::Excluded(end) => end.checked_sub(NANOSECOND),
        Bound::Unbounded => Some(Duration::MAX),
    };
    match min.zip(max) {
        Some((min, max)) if min <= max => Durations { min, max },
        _ => refuse_empty(written(&range)),
    }
}

/// The generator that [`durations`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Durations;
/// use std::time::Duration;
///
/// let pauses: Durations = gainsay::durations(..Duration::from_secs(1));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Durations {
    min: Duration,
    max: Duration,
}

impl Generator for Durations {
    type Value = Duration;

    fn generate(&self, source: &mut Source) -> Duration {
        let Durations { min, max } = self;
        let seconds = source.draw(min.as_secs()..=max.as_secs());
        let least = if seconds == min.as_secs() { min.subsec_nanos() } else { 0 };
        let most = if seconds == max.as_secs() { max.subsec_nanos() } else { MOST_NANOSECONDS };
        Duration::new(seconds, source.draw(least..=most))
    }

    fn ungenerate(&self, value: &Duration, sink: &mut Sink) -> Inverted {
        let Durations { min, max } = self;
        if value < min || value > max {
            return Err(CannotMake::new(format!("{value:?} is not in {min:?}..={max:?}")));
        }
        sink.undraw(0.., &value.as_secs())?;
        sink.undraw(0.., &value.subsec_nanos())
    }
}

impl Generate for Duration {
    #[inline]
    fn generate(source: &mut Source) -> Duration {
        durations(..).generate(source)
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        durations(..).ungenerate(value, sink)
    }
}
