use super::calendar::{self, Fields, LAST_NANOSECOND};
use super::times::{Calendar, ranges_and_defaults};
use crate::generators::any;
use crate::generators::inverse::{Inverted, Sink};
use crate::{Generate, Source};
use ::jiff::civil::{Date, DateTime, Time, Weekday};
use ::jiff::tz::Offset;
use ::jiff::{SignedDuration, Timestamp};
use std::ops::Range;

ranges_and_defaults!(Date, Time, DateTime, Timestamp);

impl Calendar for DateTime {
    const FIRST: Self = DateTime::MIN;
    const LAST: Self = DateTime::MAX;
    const USED: Range<usize> = calendar::DATE_AND_TIME;

    fn fields(self) -> Fields {
        let [month, day, hour, minute, second] =
            [self.month(), self.day(), self.hour(), self.minute(), self.second()].map(i32::from);
        [self.year().into(), month, day, hour, minute, second, self.subsec_nanosecond()]
    }

    fn from_fields(fields: Fields) -> Option<Self> {
        Some(Date::from_fields(fields)?.to_datetime(Time::from_fields(fields)?))
    }
}

impl Calendar for Date {
    const FIRST: Self = Date::MIN;
    const LAST: Self = Date::MAX;
    const USED: Range<usize> = calendar::DATE;

    fn fields(self) -> Fields {
        self.to_datetime(Time::MIN).fields()
    }

    fn from_fields([year, month, day, ..]: Fields) -> Option<Self> {
        Date::new(year as i16, month as i8, day as i8).ok()
    }
}

impl Calendar for Time {
    const FIRST: Self = Time::MIN;
    const LAST: Self = Time::MAX;
    const USED: Range<usize> = calendar::TIME;

    fn fields(self) -> Fields {
        Date::MIN.to_datetime(self).fields()
    }

    fn from_fields([.., hour, minute, second, nanosecond]: Fields) -> Option<Self> {
        Time::new(hour as i8, minute as i8, second as i8, nanosecond).ok()
    }
}

impl Calendar for Timestamp {
    const FIRST: Self = Timestamp::MIN;
    const LAST: Self = Timestamp::MAX;
    const USED: Range<usize> = calendar::DATE_AND_TIME;

    fn fields(self) -> Fields {
        Offset::UTC.to_datetime(self).fields()
    }

    fn from_fields(fields: Fields) -> Option<Self> {
        Offset::UTC.to_timestamp(DateTime::from_fields(fields)?).ok()
    }
}

/// Any offset, most often whole hours. The simplest is UTC.
impl Generate for Offset {
    fn generate(source: &mut Source) -> Offset {
        Offset::from_seconds(calendar::offset(&mut source.tape, Offset::MAX.seconds()))
            .expect("the offset is in range")
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        i32::ungenerate(&value.seconds(), sink)
    }
}

/// Whole seconds, then nanoseconds of the same sign. The simplest is zero.
impl Generate for SignedDuration {
    fn generate(source: &mut Source) -> SignedDuration {
        let seconds = source.draw(any::<i64>());
        let least = if seconds > 0 { 0 } else { -LAST_NANOSECOND };
        let greatest = if seconds < 0 { 0 } else { LAST_NANOSECOND };
        SignedDuration::new(seconds, source.draw(least..=greatest))
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        Generate::ungenerate(&(value.as_secs(), value.subsec_nanos()), sink)
    }
}

/// The simplest is Monday.
impl Generate for Weekday {
    fn generate(source: &mut Source) -> Weekday {
        Weekday::Monday.wrapping_add(source.tape.pick(7, 0) as i8)
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        sink.pick(value.since(Weekday::Monday) as usize);
        Ok(())
    }
}
