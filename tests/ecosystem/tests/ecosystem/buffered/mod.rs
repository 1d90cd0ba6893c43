//! `from_serde` on the types that serde reads through a buffer: `tag`, `untagged` and `flatten`.

#![expect(dead_code, reason = "read through Debug")]

mod parts;
mod untagged;

use crate::{minimal, property, usage_error, values};
use gainsay::generators::FromSerde;
use gainsay::prelude::*;
use gainsay::{from_serde, uuids};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::net::IpAddr;
use std::num::NonZeroU16;
use std::time::Duration;
use untagged::Source;
use uuid::Uuid;

/// For each pair, checks what the simplest value that shows the first text is.
#[track_caller]
fn reaches<T: DeserializeOwned + Debug>(generator: FromSerde<'_, T>, pairs: &[(&str, &str)]) {
    for (shown, simplest) in pairs {
        let found =
            property().cases(10_000).find(&generator, |value| format!("{value:?}").contains(shown));
        assert_eq!(format!("{found:?}"), format!("Some({simplest})"), "{shown}");
    }
    let outcome = property().run(|case| drop(case.draw(&generator)));
    assert!(outcome.failures().is_empty() && outcome.warnings().is_empty(), "{outcome}");
}

#[derive(Debug, Deserialize)]
struct Point {
    x: i8,
    y: i8,
}

#[derive(Debug, Deserialize)]
enum Stroke {
    Thin,
    Wide(u8),
    Dashed(bool, char),
    Dotted { gap: Option<u8> },
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
enum Figure {
    Nothing,
    Circle {
        radius_mm: u16,
        centre: Point,
    },
    Dot(Point),
    Line {
        stroke: Stroke,
        via: Vec<(i8, bool)>,
    },
    Label {
        text: Option<String>,
        #[serde(default)]
        size: u8,
        #[serde(skip)]
        drawn: bool,
    },
}

#[test]
fn every_variant_and_field_of_an_internally_tagged_enum_is_drawn_and_shrunk() {
    reaches(
        from_serde::<Figure>(),
        &[
            ("", "Nothing"),
            ("radius_mm: 65535", "Circle { radius_mm: 65535, centre: Point { x: 0, y: 0 } }"),
            ("Dot(Point { x: -", "Dot(Point { x: -1, y: 0 })"),
            ("Wide(2)", "Line { stroke: Wide(2), via: [] }"),
            ("Dashed(true", "Line { stroke: Dashed(true, 'a'), via: [] }"),
            ("gap: Some", "Line { stroke: Dotted { gap: Some(0) }, via: [] }"),
            ("true), (", "Line { stroke: Thin, via: [(0, true), (0, false)] }"),
            ("text: Some", r#"Label { text: Some(""), size: 0, drawn: false }"#),
            ("size: 1,", "Label { text: None, size: 1, drawn: false }"),
        ],
    );
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", content = "data")]
enum Message {
    Ping,
    Ids(Vec<u8>),
    Flags(Vec<bool>),
    Pair(u8, String),
    Move { to: Point, after: Option<Duration> },
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", content = "data", deny_unknown_fields)]
enum Reading {
    Count(Option<u8>),
    Flag(Option<bool>),
}

#[test]
fn the_content_of_an_adjacently_tagged_enum_follows_its_tag() {
    reaches(
        from_serde::<Vec<Message>>(),
        &[
            ("Ping", "[Ping]"),
            ("Ids([1", "[Ids([1])]"),
            ("Flags([true", "[Flags([true])]"),
            ("Pair", r#"[Pair(0, "")]"#),
            ("after: Some", "[Move { to: Point { x: 0, y: 0 }, after: Some(0ns) }]"),
        ],
    );
    reaches(
        from_serde::<Reading>(),
        &[("Count(S", "Count(Some(0))"), ("true", "Flag(Some(true))")],
    );
}

#[derive(Debug, Deserialize)]
struct Paging {
    offset: u8,
    limit: Option<u8>,
}

#[derive(Debug, Deserialize)]
struct Request {
    id: u8,
    #[serde(flatten)]
    paging: Paging,
    #[serde(flatten)]
    rest: BTreeMap<String, bool>,
}

#[derive(Debug, Deserialize)]
struct Envelope<T> {
    #[serde(flatten)]
    body: T,
    urgent: bool,
}

#[test]
fn flattened_structs_maps_and_enums_are_filled() {
    reaches(
        from_serde::<Request>().names(["limit"]),
        &[
            (
                "offset: 1,",
                "Request { id: 0, paging: Paging { offset: 1, limit: None }, rest: {} }",
            ),
            ("Some", "Request { id: 0, paging: Paging { offset: 0, limit: Some(0) }, rest: {} }"),
            (
                "true",
                r#"Request { id: 0, paging: Paging { offset: 0, limit: None }, rest: {"": true} }"#,
            ),
        ],
    );
    let dot = "Envelope { body: Dot(Point { x: 0, y: 0 }), urgent: false }";
    reaches(from_serde::<Envelope<Figure>>(), &[("Dot(", dot)]);
    let flags = "Envelope { body: Flags([true]), urgent: false }";
    reaches(from_serde::<Envelope<Message>>(), &[("Flags([true", flags)]);
    let mirror = "Envelope { body: Mirror { at: 0, depth: 0 }, urgent: false }";
    reaches(from_serde::<Envelope<Source>>(), &[("Mirror", mirror)]);
    let point = "Envelope { body: Some(Point { x: 0, y: 0 }), urgent: false }";
    let none = "Envelope { body: None, urgent: false }";
    reaches(from_serde::<Envelope<Option<Point>>>(), &[("Some", point), ("None", none)]);
    let strokes = from_serde::<Envelope<Stroke>>().names(["Thin", "Wide", "Dotted"]);
    reaches(
        strokes,
        &[
            ("Wide", "Envelope { body: Wide(0), urgent: false }"),
            ("Some", "Envelope { body: Dotted { gap: Some(0) }, urgent: false }"),
        ],
    );
}

/// A `T` that is read from serde's buffer.
#[derive(Debug, Deserialize)]
#[serde(tag = "t")]
enum Held<T> {
    One { value: T },
}

fn held<T: DeserializeOwned>() -> impl Generator<Value = T> {
    from_serde().map(|Held::One { value }| value)
}

#[test]
fn numbers_keep_their_whole_range_and_are_never_refused() {
    fn ends<T: DeserializeOwned + Ord + Copy>() -> (T, T) {
        let all: BTreeSet<T> = values(held(), 2_000).into_iter().collect();
        (*all.first().unwrap(), *all.last().unwrap())
    }
    assert_eq!((ends(), ends()), ((u8::MIN, u8::MAX), (i8::MIN, i8::MAX)));
    assert_eq!((ends(), ends()), ((i16::MIN, i16::MAX), (u32::MIN, u32::MAX)));
    assert_eq!((ends(), ends()), ((i64::MIN, i64::MAX), (u64::MIN, u64::MAX)));
    assert_eq!(ends(), (NonZeroU16::MIN, NonZeroU16::MAX));
    assert!(minimal(held::<f64>(), |number| number.is_nan()).is_nan());
    assert_eq!(minimal(held::<f32>(), |&number| number == f32::MAX), f32::MAX);
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(try_from = "Vec<u8>")]
struct Filled(Vec<u8>);

impl TryFrom<Vec<u8>> for Filled {
    type Error = &'static str;

    fn try_from(bytes: Vec<u8>) -> Result<Filled, &'static str> {
        if bytes.is_empty() { Err("it is empty") } else { Ok(Filled(bytes)) }
    }
}

#[derive(Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Left,
    Right,
}

#[test]
fn containers_and_validated_types_work_inside_the_buffer() {
    assert_eq!(minimal(held::<(Filled, [(); 2])>(), |_| true), (Filled(vec![0]), [(); 2]));
    let nested = minimal(held::<Vec<Vec<Vec<u8>>>>(), |lists| !lists.concat().concat().is_empty());
    assert_eq!(nested, [[[0]]]);
    let by_number = minimal(held::<BTreeMap<u8, BTreeMap<Side, i8>>>(), |map| {
        map.values().any(|sides| sides.contains_key(&Side::Right))
    });
    assert_eq!(format!("{by_number:?}"), "{0: {Right: 0}}");
    let generic =
        minimal(held::<Held<Held<bool>>>(), |value| format!("{value:?}").contains("true"));
    assert_eq!(format!("{generic:?}"), "One { value: One { value: true } }");
    assert_eq!(minimal(held(), |value: &Value| value[0].is_string()), serde_json::json!([""]));
}

#[derive(Debug, Deserialize)]
#[serde(tag = "op")]
enum Expr {
    Add { left: Box<Expr>, right: Box<Expr> },
    Run { body: Vec<Statement>, then: Option<Box<Expr>> },
    Number { value: i32 },
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Statement {
    Block(Vec<Statement>),
    Print { print: Expr },
}

#[derive(Debug, Deserialize)]
struct Nest(Vec<Nest>);

#[test]
fn recursive_types_end_and_shrink_to_the_subtree_at_fault() {
    fn check<G: Generator<Value: Debug>>(generator: G, word: &str) {
        let size = |tree: &G::Value| format!("{tree:?}").matches(word).count();
        let mut sizes: Vec<usize> = values(generator, 200).iter().map(size).collect();
        sizes.sort_unstable();
        assert!(sizes.len() == 200 && sizes[100] < 200 && sizes[199] > 20, "{sizes:?}");
    }
    check(from_serde::<Expr>(), "{");
    check(held::<Nest>(), "Nest");
    reaches(from_serde::<Expr>(), &[("value: -", "Number { value: -1 }")]);
}

#[test]
fn a_case_replays_in_a_thread_that_has_learnt_nothing() {
    use gainsay::__private::replay;
    use support::golden::IntoChoice;
    let shown = |choices: &gainsay_engine::Choices| {
        replay(from_serde::<Expr>(), choices, |tree| format!("{tree:?}"))
    };
    property().cases(50).check(|case| {
        let numbers = case.draw(vecs(0..3).len(0..=40));
        let main = numbers.into_iter().map(i32::into_choice).collect();
        let choices = gainsay_engine::Choices { main, streams: Vec::new() };
        let fresh = std::thread::scope(|scope| scope.spawn(|| shown(&choices)).join().unwrap());
        assert_eq!(shown(&choices), fresh);
    });
}

#[test]
fn parts_that_parse_text_take_it_from_the_generator_that_suits_them() {
    let hosts = from_serde::<Held<(BTreeMap<Uuid, String>, Option<IpAddr>)>>()
        .text_for::<Uuid>(uuids().version(4))
        .text_for::<IpAddr>(any::<IpAddr>());
    let Held::One { value: (names, address) } =
        minimal(hosts, |Held::One { value }| !value.0.is_empty() && value.1.is_some());
    assert_eq!(format!("{names:?}"), r#"{00000000-0000-4000-8000-000000000000: ""}"#);
    assert_eq!(address, "0.0.0.0".parse().ok());
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
struct Word(String);

impl TryFrom<String> for Word {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Word, &'static str> {
        if text.is_empty() { Err("it is empty") } else { Ok(Word(text)) }
    }
}

#[test]
fn given_text_goes_to_its_own_type_and_to_no_other_that_would_accept_it() {
    let with_ids = from_serde::<Held<(Word, String)>>().text_for::<Uuid>(uuids());
    reaches(with_ids, &[("", r#"One { value: (Word("a"), "") }"#)]);
    let with_words = from_serde::<Held<(Word, String)>>().text_for::<Word>(just("given"));
    for Held::One { value: (word, other) } in values(with_words, 50) {
        assert!(word.0 == "given" && other != "given");
    }
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type")]
enum Open {
    Known {
        count: u8,
    },
    #[serde(other)]
    Unknown,
}

#[test]
fn what_cannot_be_learnt_is_a_usage_error_that_names_the_part_and_the_remedy() {
    fn check<T: DeserializeOwned>(expected: &[&str]) {
        let (generator, line) = (from_serde::<Vec<T>>(), line!());
        let message = usage_error(|| property().check(|case| drop(case.source().draw(&generator))));
        let place = format!("mod.rs:{line}:");
        assert!(expected.iter().chain([&&*place]).all(|text| message.contains(text)), "{message}");
    }
    check::<Held<Held<Uuid>>>(&["`.value.value`", "UUID", "text_for"]);
    check::<Held<Vec<IpAddr>>>(&["`.value[]`", "text_for"]);
    check::<Held<Option<IpAddr>>>(&["`.value`", "text_for"]);
    check::<Held<BTreeMap<Uuid, u8>>>(&["`.value[]`", "text_for"]);
    check::<Held<u128>>(&["`.value`", "u128"]);
    check::<Open>(&["`.type`", "#[serde(other)]", ".names("]);
    check::<Envelope<Stroke>>(&["no variant of enum Stroke", ".names("]);

    let known = from_serde::<Open>().names(["Known"]);
    reaches(known, &[("Known", "Known { count: 0 }"), ("Unknown", "Unknown")]);
}
