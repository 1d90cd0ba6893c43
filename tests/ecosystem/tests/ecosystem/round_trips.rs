//! Each generator of another crate's type makes again whatever it has made.

use chrono::{DateTime, FixedOffset, Month, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};
use gainsay::prelude::*;
use gainsay::{decimals, json_values, minimise, uuids, zoned_times};
use jiff::civil::{self, date};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use rust_decimal::Decimal;
use serde_json::{Map, Value, json};
use support::assert_round_trip;

#[test]
fn dates_and_times() {
    assert_round_trip(any::<(NaiveDate, NaiveTime, NaiveDateTime, DateTime<Utc>)>());
    assert_round_trip(any::<(DateTime<FixedOffset>, TimeDelta, chrono::Weekday, Month)>());
    assert_round_trip(any::<(civil::Date, civil::Time, civil::DateTime, civil::Weekday)>());
    assert_round_trip(any::<(Timestamp, Offset, SignedDuration, ZonedDateTime)>());
    let zone = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
    assert_round_trip((date(1999, 12, 30)..date(2000, 3, 2), zoned_times(.., zone)));
}

#[test]
fn other_values() {
    assert_round_trip(any::<(bytes::Bytes, bytes::BytesMut, Decimal, uuid::Uuid)>());
    assert_round_trip((decimals(Decimal::ONE..Decimal::TEN, 2), uuids().version(7)));
    assert_round_trip((any::<(Value, Map<String, Value>)>(), json_values().max_depth(1)));
}

#[test]
fn a_value_outside_its_limits_is_refused() {
    assert!(minimise(date(2000, 1, 1).., &date(1999, 12, 31), |_| true).is_err());
    assert!(minimise(decimals(.., 2), &Decimal::ONE, |_| true).is_err());
    assert!(minimise(uuids().version(4), &uuid::Uuid::nil(), |_| true).is_err());
    let error = minimise(json_values().max_depth(2), &json!({ "rows": [1, [2]] }), |_| true);
    assert_eq!(error.unwrap_err().part(), r#"["rows"][1]"#);
}
