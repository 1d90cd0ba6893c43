//! Instants in a time zone, many of them near a change of its clocks.

use super::calendar;
use super::times::{Times, times};
use crate::generators::any;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::{Generate, Generator, Source};
use ::jiff::tz::TimeZone;
use ::jiff::{SignedDuration, Timestamp, ZonedDateTime};
use std::ops::RangeBounds;
use std::sync::LazyLock;

const HOUR: i32 = 3600;

/// Far enough from a change of the clocks for a day to be added across it.
const NEAR: i32 = 26 * HOUR;

/// The edges of the skipped or repeated hour, and of the same hour a day before.
const NOTABLE_DISTANCES: [i32; 8] =
    [0, -1, -HOUR, -HOUR / 2, HOUR / 2, HOUR - 1, -24 * HOUR, -24 * HOUR + HOUR / 2];

/// Rules and not names, so that a case is the same whatever database a machine has.
static DAYLIGHT_SAVING: LazyLock<[TimeZone; 4]> = LazyLock::new(|| {
    [
        // New York and central Europe.
        "EST5EDT,M3.2.0,M11.1.0",
        "CET-1CEST,M3.5.0,M10.5.0/3",
        // Santiago, where one day has no midnight, and Lord Howe Island, which moves by half an hour.
        "<-04>4<-03>,M9.1.6/24,M4.1.6/24",
        "<+1030>-10:30<+11>-11,M10.1.0,M4.1.0",
    ]
    .map(|rule| TimeZone::posix(rule).expect("the rule is valid"))
});

/// The instants of `range` in `zone`. About half are within a day or so of a change of its clocks,
/// if the range has one. The simplest is that of [`times`].
///
/// Needs the feature `jiff`.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::zoned_times;
///
/// let zone = jiff::tz::TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
/// let before_a_change = Property::new("zoned").find(zoned_times(.., zone), |now| {
///     now.tomorrow().is_ok_and(|tomorrow| tomorrow.offset() != now.offset())
/// });
/// assert!(before_a_change.is_some());
/// ```
#[track_caller]
pub fn zoned_times(range: impl RangeBounds<Timestamp>, zone: TimeZone) -> ZonedTimes {
    ZonedTimes { instants: times(range), zone }
}

/// The generator that [`zoned_times`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::ZonedTimes;
///
/// let instants: ZonedTimes = gainsay::zoned_times(.., jiff::tz::TimeZone::UTC);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ZonedTimes {
    instants: Times<Timestamp>,
    zone: TimeZone,
}

impl Generator for ZonedTimes {
    type Value = ZonedDateTime;

    fn generate(&self, source: &mut Source) -> ZonedDateTime {
        let instant = source.draw(&self.instants);
        // A choice, and not a suggestion, so that a case stays near a change while its year shrinks.
        let tape = &mut source.tape;
        let is_near_a_change = tape.boolean();
        let notable = calendar::any_of(tape, &NOTABLE_DISTANCES);
        let suggested = (tape.random_below(4) != 0).then_some(notable);
        let reach = if is_near_a_change { NEAR } else { 0 };
        let distance =
            SignedDuration::from_secs(calendar::number(tape, -reach, reach, suggested).into());

        let near = |change: Timestamp| {
            change.checked_add(distance).ok().filter(|&moved| self.instants.contains(moved))
        };
        let moved = is_near_a_change.then(|| {
            let next = self.zone.following(instant).next().and_then(|next| near(next.timestamp()));
            next.or_else(|| near(self.zone.preceding(instant).next()?.timestamp()))
        });
        moved.flatten().unwrap_or(instant).to_zoned_datetime(self.zone.clone())
    }

    fn ungenerate(&self, value: &ZonedDateTime, sink: &mut Sink) -> Inverted {
        if *value.time_zone() != self.zone {
            return Err(CannotMake::new("it is in another time zone"));
        }
        sink.part(&self.instants, &value.timestamp())?;
        let (is_near_a_change, distance) = (false, 0);
        Generate::ungenerate(&(is_near_a_change, distance), sink)
    }
}

/// UTC, which is the simplest, one of four rules for daylight saving, or a fixed offset.
impl Generate for TimeZone {
    fn generate(source: &mut Source) -> TimeZone {
        match source.tape.pick(2 + DAYLIGHT_SAVING.len(), 0) {
            0 => TimeZone::UTC,
            1 => TimeZone::fixed(source.draw(any())),
            rule => DAYLIGHT_SAVING[rule - 2].clone(),
        }
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        if *value == TimeZone::UTC {
            sink.pick(0);
        } else if let Some(rule) = DAYLIGHT_SAVING.iter().position(|zone| zone == value) {
            sink.pick(2 + rule);
        } else if let Ok(offset) = value.to_fixed_offset() {
            sink.pick(1);
            sink.undraw(any(), &offset)?;
        } else {
            return Err(CannotMake::new(
                "its time zone is none of the usual few: use `zoned_times`",
            ));
        }
        Ok(())
    }
}

/// Any zone, then [`zoned_times`] in it. The simplest is `2000-01-01T00:00:00+00:00[UTC]`.
impl Generate for ZonedDateTime {
    fn generate(source: &mut Source) -> ZonedDateTime {
        let zone = source.draw(any());
        source.draw(zoned_times(.., zone))
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        sink.undraw(any(), value.time_zone())?;
        sink.undraw(zoned_times(.., value.time_zone().clone()), value)
    }
}
