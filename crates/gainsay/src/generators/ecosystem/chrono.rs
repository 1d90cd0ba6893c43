use super::calendar::{self, Fields, LAST_NANOSECOND};
use super::times::{Calendar, ranges_and_defaults};
use crate::generators::any;
use crate::generators::inverse::{Inverted, Sink};
use crate::{Generate, Source};
use ::chrono::{
    DateTime, Datelike, FixedOffset, Month, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta,
    Timelike, Utc, Weekday,
};
use std::ops::{Range, RangeInclusive};

const WIDEST_OFFSET: i32 = 24 * 3600 - 1;

ranges_and_defaults!(NaiveDate, NaiveTime, NaiveDateTime, DateTime<Utc>);

impl Calendar for NaiveDateTime {
    const FIRST: Self = NaiveDateTime::MIN;
    const LAST: Self = NaiveDate::MAX.and_time(NaiveTime::LAST);
    const USED: Range<usize> = calendar::DATE_AND_TIME;

    fn fields(self) -> Fields {
        let [month, day, hour, minute, second, nanosecond] = [
            self.month(),
            self.day(),
            self.hour(),
            self.minute(),
            self.second(),
            self.nanosecond(),
        ]
        .map(|field| field as i32);
        [self.year(), month, day, hour, minute, second, nanosecond]
    }

    fn from_fields(fields: Fields) -> Option<Self> {
        Some(NaiveDate::from_fields(fields)?.and_time(NaiveTime::from_fields(fields)?))
    }
}

impl Calendar for NaiveDate {
    const FIRST: Self = NaiveDate::MIN;
    const LAST: Self = NaiveDate::MAX;
    const USED: Range<usize> = calendar::DATE;

    fn fields(self) -> Fields {
        self.and_time(NaiveTime::MIN).fields()
    }

    fn from_fields([year, month, day, ..]: Fields) -> Option<Self> {
        NaiveDate::from_ymd_opt(year, month as u32, day as u32)
    }
}

impl Calendar for NaiveTime {
    const FIRST: Self = NaiveTime::MIN;
    const LAST: Self = NaiveTime::from_hms_nano_opt(23, 59, 59, LAST_NANOSECOND as u32).unwrap();
    const USED: Range<usize> = calendar::TIME;

    fn fields(self) -> Fields {
        NaiveDate::MIN.and_time(self).fields()
    }

    fn from_fields(fields: Fields) -> Option<Self> {
        let [.., hour, minute, second, nanosecond] = fields.map(|field| field as u32);
        NaiveTime::from_hms_nano_opt(hour, minute, second, nanosecond)
    }
}

impl Calendar for DateTime<Utc> {
    const FIRST: Self = NaiveDateTime::FIRST.and_utc();
    const LAST: Self = NaiveDateTime::LAST.and_utc();
    const USED: Range<usize> = calendar::DATE_AND_TIME;

    fn fields(self) -> Fields {
        self.naive_utc().fields()
    }

    fn from_fields(fields: Fields) -> Option<Self> {
        Some(NaiveDateTime::from_fields(fields)?.and_utc())
    }
}

/// Any offset, most often whole hours. The simplest is UTC.
impl Generate for FixedOffset {
    fn generate(source: &mut Source) -> FixedOffset {
        FixedOffset::east_opt(calendar::offset(&mut source.tape, WIDEST_OFFSET))
            .expect("the offset is in range")
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        i32::ungenerate(&value.local_minus_utc(), sink)
    }
}

/// chrono panics when it is asked for a local time beyond its range.
fn instants_with_any_offset() -> RangeInclusive<DateTime<Utc>> {
    let margin = TimeDelta::days(1);
    DateTime::FIRST + margin..=DateTime::LAST - margin
}

/// An instant, then an offset. The simplest is `2000-01-01T00:00:00+00:00`.
impl Generate for DateTime<FixedOffset> {
    fn generate(source: &mut Source) -> Self {
        source.draw(instants_with_any_offset()).with_timezone(&source.draw(any()))
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        sink.undraw(instants_with_any_offset(), &value.to_utc())?;
        sink.undraw(any(), value.offset())
    }
}

/// Whole seconds, then nanoseconds. The simplest is zero.
impl Generate for TimeDelta {
    fn generate(source: &mut Source) -> TimeDelta {
        // The nanoseconds are added, so `MIN` lies above the whole second before its own.
        let seconds = source.draw(TimeDelta::MIN.num_seconds() - 1..=TimeDelta::MAX.num_seconds());
        let nanoseconds = source.draw(0..=LAST_NANOSECOND as u32);
        let nearest_end = if seconds < 0 { TimeDelta::MIN } else { TimeDelta::MAX };
        TimeDelta::new(seconds, nanoseconds).unwrap_or(nearest_end)
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        let (seconds, nanoseconds) = match (value.num_seconds(), value.subsec_nanos()) {
            (seconds, nanoseconds @ 0..) => (seconds, nanoseconds),
            (seconds, nanoseconds) => (seconds - 1, nanoseconds + LAST_NANOSECOND + 1),
        };
        Generate::ungenerate(&(seconds, nanoseconds), sink)
    }
}

/// The simplest is Monday.
impl Generate for Weekday {
    fn generate(source: &mut Source) -> Weekday {
        Weekday::try_from(source.tape.pick(7, 0) as u8).expect("a day of the week")
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        sink.pick(value.num_days_from_monday() as usize);
        Ok(())
    }
}

/// The simplest is January.
impl Generate for Month {
    fn generate(source: &mut Source) -> Month {
        Month::try_from(1 + source.tape.pick(12, 0) as u8).expect("a month of the year")
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        sink.pick(value.number_from_month() as usize - 1);
        Ok(())
    }
}
