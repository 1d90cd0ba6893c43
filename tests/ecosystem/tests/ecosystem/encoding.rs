//! How each generator turns choices into a value. Stored failures and tokens depend on every line
//! here: a change to one is a change of format.

use gainsay::prelude::*;
use gainsay::{DrawnRng, decimals, from_arbitrary, from_serde, json_values, uuids};
use jiff::tz::TimeZone;
use rand::Rng;
use rust_decimal::Decimal;
use std::collections::BTreeMap;
use std::fmt::Debug;
use support::choices;
use support::golden::{observe, simplest, value_of};

macro_rules! pin {
    ($($generator:expr, [$($choice:expr),*] => $value:literal;)*) => {$(
        assert_eq!(text(value_of($generator, choices![$($choice),*])), $value);
    )*};
}

fn text(value: impl Debug) -> String {
    format!("{value:?}")
}

#[test]
fn values() {
    pin! {
        any::<bytes::Bytes>(), [2, 104, 105] => "b\"hi\"";
        any::<bytes::BytesMut>(), [1, 104] => "b\"h\"";
        any::<uuid::Uuid>(), [0x1234] => "00000000-0000-0000-0000-000000001234";
        uuids().version(7), [u128::MAX] => "ffffffff-ffff-7fff-bfff-ffffffffffff";
        any::<Decimal>(), [2, -1250] => "-12.50";
        decimals(Decimal::ONE.., 3), [4005] => "4.005";
        json_values(), [4, 4, 0, 1, true, 2, 0, -7, 2, 1, 0.5] => "Array [Null, Bool(true), Number(-7), Number(0.5)]";
        json_values(), [5, 1, 1, 'k', 3, 1, 'v'] => r#"Object {"k": String("v")}"#;
        any::<serde_json::Map<_, _>>(), [1, 0, 0] => r#"{"": Null}"#;
    }
}

#[test]
fn chrono_types() {
    use chrono::{DateTime, FixedOffset, Month, NaiveDate, NaiveDateTime, NaiveTime, Utc, Weekday};
    pin! {
        any::<NaiveDate>(), [24, 2, 29] => "2024-02-29";
        any::<NaiveTime>(), [23, 58, 57, 500_000_000] => "23:58:57.500";
        any::<NaiveDateTime>(), [-30, 1, 2, 3, 4, 5, 0] => "1970-01-02T03:04:05";
        any::<DateTime<Utc>>(), [1, 2, 3, 4, 5, 6, 7] => "2001-02-03T04:05:06.000000007Z";
        any::<DateTime<FixedOffset>>(), [1, 2, 3, 4, 5, 6, 0, -1800] => "2001-02-03T03:35:06-00:30";
        any::<chrono::TimeDelta>().map(|delta| delta.num_milliseconds()), [-2, 500_000_000] => "-1500";
        any::<(Weekday, Month)>(), [6, 11] => "(Sun, December)";
    }
}

#[test]
fn jiff_types() {
    use jiff::civil::{Date, DateTime, Time, Weekday, date};
    use jiff::{SignedDuration, Timestamp, ZonedDateTime};
    let winter_and_summer = |zone: TimeZone| {
        [1, 7].map(|month| {
            date(2024, month, 1).to_zoned_datetime(zone.clone()).unwrap().offset().seconds() / 60
        })
    };
    pin! {
        any::<Date>(), [24, 2, 29] => "2024-02-29";
        date(2020, 6, 1)..date(2030, 1, 1), [21, 1, 1] => "2021-01-01";
        any::<Time>(), [23, 58, 57, 500_000_000] => "23:58:57.5";
        any::<DateTime>(), [-30, 1, 2, 3, 4, 5, 0] => "1970-01-02T03:04:05";
        any::<Timestamp>(), [1, 2, 3, 4, 5, 6, 7] => "2001-02-03T04:05:06.000000007Z";
        any::<SignedDuration>().map(|duration| duration.as_millis()), [-2, -500_000_000] => "-2500";
        any::<Weekday>(), [6] => "Sunday";
        any::<TimeZone>().map(winter_and_summer), [1, 20_700] => "[345, 345]";
        any::<TimeZone>().map(winter_and_summer), [2] => "[-300, -240]";
        any::<TimeZone>().map(winter_and_summer), [3] => "[60, 120]";
        any::<TimeZone>().map(winter_and_summer), [4] => "[-180, -240]";
        any::<TimeZone>().map(winter_and_summer), [5] => "[660, 630]";
        any::<ZonedDateTime>(), [3, 24, 1, 1, 0, 0, 0, 0, false, 0] => "2024-01-01T01:00:00+01:00[+01:00]";
        any::<ZonedDateTime>(), [3, 24, 1, 1, 0, 0, 0, 0, true, -1] => "2024-03-31T01:59:59+01:00[+01:00]";
    }
}

#[derive(Debug, serde::Deserialize)]
#[expect(dead_code, reason = "read through Debug")]
enum Command {
    Stop,
    Put { key: String, value: Option<i8> },
}

#[test]
fn bridges() {
    pin! {
        from_arbitrary::<(u16, bool)>(), [3, 1, 1, 1] => "(257, true)";
        from_serde::<Vec<Command>>(), [2, 0, 1, 1, 'k', true, -1] => r#"[Stop, Put { key: "k", value: Some(-1) }]"#;
        from_serde::<BTreeMap<char, f32>>(), [1, 'x', 0.5] => "{'x': 0.5}";
        from_serde::<serde_json::Value>(), [5, 4, 0, 1, true, 2, -7, 3, 0.5] => "Array [Null, Bool(true), Number(-7), Number(0.5)]";
        from_serde::<serde_json::Value>(), [6, 1, 1, 'k', 4, 1, 'v'] => r#"Object {"k": String("v")}"#;
        from_serde::<Option<std::net::Ipv4Addr>>().text_for::<std::net::Ipv4Addr>(select(["10.0.0.0", "10.0.0.1"])), [true, 1] => "Some(10.0.0.1)";
    }
}

#[derive(Debug, serde::Deserialize)]
#[serde(tag = "type")]
#[expect(dead_code, reason = "read through Debug")]
enum Event {
    Idle,
    Ran {
        note: Option<char>,
        command: Command,
        times: Vec<(f32, bool)>,
    },
    Seen {
        from: Peer,
        #[serde(flatten)]
        counts: BTreeMap<String, u8>,
    },
}

#[derive(Debug, serde::Deserialize)]
#[serde(untagged)]
#[expect(dead_code, reason = "read through Debug")]
enum Peer {
    Named { name: String },
    Pair(bool, bool),
    Host(std::net::Ipv4Addr),
    Port(u16),
}

#[derive(Debug, serde::Deserialize)]
#[serde(untagged)]
#[expect(dead_code, reason = "read through Debug")]
enum Cell {
    Sum {
        of: Vec<Cell>,
        exact: bool,
    },
    Quote {
        of: String,
        #[serde(deserialize_with = "parsed")]
        price: u8,
    },
}

fn parsed<'de, D: serde::Deserializer<'de>>(input: D) -> Result<u8, D::Error> {
    <String as serde::Deserialize>::deserialize(input)?.parse().map_err(serde::de::Error::custom)
}

#[test]
fn types_that_serde_buffers() {
    pin! {
        from_serde::<Cell>(), [0, 1, 'q', 42] => r#"Quote { of: "q", price: 42 }"#;
        from_serde::<Cell>(), [1, 1, 0, 0, 7, true] => r#"Sum { of: [Quote { of: "", price: 7 }], exact: true }"#;
    }
    let events =
        from_serde::<Event>().text_for::<std::net::Ipv4Addr>(select(["10.0.0.0", "10.0.0.1"]));
    pin! {
        &events, [0] => "Idle";
        &events, [1, 0, 0, false] => "Ran { note: None, command: Stop, times: [] }";
        &events, [1, 1, 1, 'k', true, 1, -1, 1, 0.5, true, true, 1, 'n'] => r#"Ran { note: Some('n'), command: Put { key: "k", value: Some(-1) }, times: [(0.5, true)] }"#;
        &events, [2, 0, 80, 1, 1, 'k', 7] => r#"Seen { from: Port(80), counts: {"k": 7} }"#;
        &events, [2, 1, 1, 0] => "Seen { from: Host(10.0.0.1), counts: {} }";
        &events, [2, 2, true, false, 0] => "Seen { from: Pair(true, false), counts: {} }";
        &events, [2, 3, 1, 'n', 0] => r#"Seen { from: Named { name: "n" }, counts: {} }"#;
    }
}

#[test]
fn an_rng_gives_noise_after_a_thousand_zeros() {
    let outputs = simplest(any::<DrawnRng>().map(|mut rng| [(); 1_064].map(|()| rng.next_u64())));
    assert_eq!(outputs[..1_000], [0; 1_000]);
    assert_eq!((outputs[1_003], outputs[1_063]), (10, 0x296a0e365de45193));
}

#[test]
fn an_rng_takes_a_choice_for_each_word_or_byte() {
    let stream = [("rng", choices![7, i128::from(u64::MAX), 1, 2])];
    let outputs = observe(any::<DrawnRng>(), choices![], &stream, |mut rng| {
        let (small, large, mut bytes) = (rng.next_u32(), rng.next_u64(), [0; 2]);
        rng.fill_bytes(&mut bytes);
        (small, large, bytes)
    });
    assert_eq!(outputs, (7, u64::MAX, [1, 2]));
}
