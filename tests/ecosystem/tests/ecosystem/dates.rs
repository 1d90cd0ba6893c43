//! chrono and jiff.

use crate::{minimal, property, usage_error, values};
use chrono::{Datelike, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};
use gainsay::prelude::*;
use gainsay::{times, zoned_times};
use jiff::civil::{Date, DateTime, Time, date, time};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

fn simplest<T: Generate + Debug>() -> String {
    format!("{:?}", minimal(any::<T>(), |_| true))
}

#[test]
fn the_simplest_values_are_as_documented() {
    assert_eq!(simplest::<(NaiveDate, NaiveTime)>(), "(2000-01-01, 00:00:00)");
    assert_eq!(simplest::<chrono::DateTime<Utc>>(), "2000-01-01T00:00:00Z");
    assert_eq!(simplest::<chrono::DateTime<FixedOffset>>(), "2000-01-01T00:00:00+00:00");
    assert_eq!(simplest::<(chrono::Weekday, chrono::Month)>(), "(Mon, January)");
    assert_eq!(simplest::<(DateTime, Timestamp)>(), "(2000-01-01T00:00:00, 2000-01-01T00:00:00Z)");
    assert_eq!(simplest::<ZonedDateTime>(), "2000-01-01T00:00:00+00:00[UTC]");
    assert_eq!(minimal(date(2020, 6, 15)..date(2030, 1, 1), |_| true), date(2020, 6, 15));
    assert_eq!(minimal(..date(1990, 6, 15), |_| true), date(1990, 1, 1));
}

/// Every value that is tried, in the search and while shrinking, is in a drawn range.
fn keeps_to_ranges<T: gainsay::generators::CalendarValue + Generate + Ord>() {
    let mut bounds = values(any::<T>(), 60);
    bounds.sort();
    bounds.dedup();
    assert!(bounds.len() > 20, "{bounds:?}");
    for (index, three) in bounds.windows(3).enumerate() {
        let range = match index % 3 {
            0 => (Bound::Included(three[0]), Bound::Included(three[1])),
            1 => (Bound::Excluded(three[0]), Bound::Excluded(three[2])),
            _ => (Bound::Included(three[1]), Bound::Unbounded),
        };
        let mut calls = 0;
        property().find(times(range), |value| {
            assert!(range.contains(value), "{value:?} is not in {range:?}");
            calls += 1;
            calls > 20 && *value > three[1]
        });
    }
}

#[test]
fn values_keep_to_their_range() {
    keeps_to_ranges::<NaiveDate>();
    keeps_to_ranges::<NaiveTime>();
    keeps_to_ranges::<chrono::DateTime<Utc>>();
    keeps_to_ranges::<Date>();
    keeps_to_ranges::<Time>();
    keeps_to_ranges::<Timestamp>();
}

#[test]
fn every_day_of_a_range_is_reached() {
    let first = date(1899, 12, 29);
    let days: BTreeSet<Date> = values(times(first..date(1900, 3, 2)), 3_000).into_iter().collect();
    assert!(days.into_iter().eq(first.series(jiff::Span::new().days(1)).take(3 + 31 + 28 + 1)));
}

#[test]
fn the_ends_of_each_type_are_reached() {
    assert_eq!(minimal(Timestamp::MAX.., |_| true), Timestamp::MAX);
    assert_eq!(minimal(..=Timestamp::MIN, |_| true), Timestamp::MIN);
    assert_eq!(minimal(..=NaiveDateTime::MIN, |_| true), NaiveDateTime::MIN);
    assert_eq!(minimal(any::<NaiveDate>(), |day| day.succ_opt().is_none()), NaiveDate::MAX);
}

#[given]
#[settings(seed = 1, cases = 2_000)]
fn every_value_is_usable(
    local: chrono::DateTime<FixedOffset>,
    zoned: ZonedDateTime,
    delta: TimeDelta,
    duration: SignedDuration,
) {
    assert_eq!(local.naive_local() - local.timezone(), local.naive_utc());
    assert_eq!(zoned.offset().to_datetime(zoned.timestamp()), zoned.datetime());
    assert_eq!(-(-delta), delta);
    assert!(duration.as_secs().signum() * i64::from(duration.subsec_nanos()) >= 0);
}

/// On how many of 20 seeds the default budget finds a value that is `expected` once shrunk.
fn finds<T: Generate>(is_wanted: impl Fn(&T) -> bool, is_expected: impl Fn(T) -> bool) -> usize {
    let found = (0..20).filter_map(|seed| property().seed(seed).find(any::<T>(), &is_wanted));
    found.map(is_expected).filter(|&expected| expected).count()
}

#[test]
fn a_leap_day_is_found_by_default_and_shrinks_to_the_year_2000() {
    let is_leap_day = |day: &NaiveDateTime| (day.month(), day.day()) == (2, 29);
    assert!(finds(is_leap_day, |day| day.to_string() == "2000-02-29 00:00:00") >= 19);
}

#[test]
fn offsets_of_whole_and_half_hours_are_common() {
    let offsets = values(any::<Offset>(), 1_000);
    for remainder in [0, 1800, 2700] {
        let has_it = |offset: &&Offset| offset.seconds().rem_euclid(3600) == remainder;
        assert!(offsets.iter().filter(has_it).count() > 20, "{remainder}");
    }
}

#[test]
fn a_repeated_hour_is_found_by_default() {
    let is_repeated = |now: &ZonedDateTime| {
        now.time_zone().to_ambiguous_zoned_datetime(now.datetime()).is_ambiguous()
    };
    assert!(finds(is_repeated, |now| (1999..=2000).contains(&now.year())) >= 18);
}

#[test]
fn chronos_times_reach_the_hours_that_clocks_skip_and_repeat() {
    let times = values(any::<NaiveDateTime>(), 2_000);
    for rule in ["CET-1CEST,M3.5.0,M10.5.0/3", "EST5EDT,M3.2.0,M11.1.0"] {
        let zone = TimeZone::posix(rule).unwrap();
        let is_unclear = |time: &&NaiveDateTime| {
            let local = time.to_string().parse();
            local.is_ok_and(|local| zone.to_ambiguous_zoned_datetime(local).is_ambiguous())
        };
        assert!(times.iter().filter(is_unclear).count() >= 6, "{rule}");
    }
}

#[test]
fn zoned_times_keep_to_their_range_beside_a_change_of_the_clocks() {
    let zone = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
    let change: Timestamp = "2024-03-31T01:00:00Z".parse().unwrap();
    let range = change - SignedDuration::from_hours(2)..change + SignedDuration::from_mins(10);
    let found = values(zoned_times(range.clone(), zone), 500);
    assert!(found.iter().all(|now| range.contains(&now.timestamp())));
    assert!(found.iter().any(|now| now.timestamp() == change - SignedDuration::from_secs(1)));
}

#[test]
fn impossible_ranges_are_usage_errors_at_the_callers_line() {
    let day = date(2024, 2, 29);
    let (message, line) = (usage_error(|| times(day..day)), line!());
    assert!(message.contains("`2024-02-29..2024-02-29` is empty"), "{message}");
    assert!(message.contains(&format!("dates.rs:{line}:")), "{message}");
    assert!(usage_error(|| times(..time(0, 0, 0, 0))).contains("is empty"));
    assert!(usage_error(|| times(..Timestamp::MIN)).contains("is empty"));
    assert!(
        usage_error(|| times((Bound::Excluded(Date::MAX), Bound::Unbounded))).contains("empty")
    );
    let leap_second = NaiveTime::from_hms_milli_opt(23, 59, 59, 1_500).unwrap();
    assert!(usage_error(|| times(leap_second..)).contains("leap second"));
}

#[test]
fn both_ends_of_each_type_come() {
    fn reaches<T: Generate + Debug + PartialEq>(ends: [T; 2]) {
        let values = values(any::<T>(), 5_000);
        assert!(ends.iter().all(|end| values.contains(end)), "{ends:?}");
    }
    reaches([TimeDelta::MIN, TimeDelta::MAX]);
    reaches([SignedDuration::MIN, SignedDuration::MAX]);
    reaches([Time::MIN, Time::MAX]);
    reaches([Offset::MIN, Offset::MAX]);
}
