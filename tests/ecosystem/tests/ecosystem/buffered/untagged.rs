//! Untagged enums, whose variants all read the same input.

use super::{Point, Stroke, reaches};
use crate::{minimal, values};
use gainsay::from_serde;
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;

#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub(super) enum Source {
    Unset,
    Port(u16),
    Span(u8, u8),
    Names(String, String, String),
    Git { url: String, branch: Option<bool> },
    Mirror { at: u8, depth: u8 },
    Folder { at: String, hidden: bool },
    Stroked(Stroke),
}

#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Strict {
    Short { id: u8, note: Option<char> },
    Long { id: u8, rank: bool },
}

#[derive(Debug, Deserialize)]
#[serde(tag = "t")]
enum Reply {
    Done {
        code: u8,
    },
    #[serde(untagged)]
    Failed {
        error: bool,
        line: u8,
    },
    #[serde(untagged)]
    Other(Value),
}

#[test]
fn each_variant_of_an_untagged_enum_is_reached() {
    reaches(
        from_serde::<Source>(),
        &[
            ("", "Unset"),
            ("Port(65535", "Port(65535)"),
            ("Span", "Span(0, 0)"),
            ("Names", r#"Names("", "", "")"#),
            ("Some(true)", r#"Git { url: "", branch: Some(true) }"#),
            ("Mirror", "Mirror { at: 0, depth: 0 }"),
            ("Folder", r#"Folder { at: "", hidden: false }"#),
            ("Wide", "Stroked(Wide(0))"),
        ],
    );
    reaches(
        from_serde::<Strict>(),
        &[("Some", "Short { id: 0, note: Some('a') }"), ("Long", "Long { id: 0, rank: false }")],
    );
    reaches(
        from_serde::<Reply>(),
        &[
            ("Done", "Done { code: 0 }"),
            ("Failed", "Failed { error: false, line: 0 }"),
            ("Other", "Other(Null)"),
        ],
    );
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Link {
    To {
        target: bool,
    },
    Inline {
        #[serde(default)]
        size: u8,
    },
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Listing {
    Points(Vec<Point>),
    Entry {
        link: Link,
        id: u8,
        #[serde(default)]
        at: Vec<Point>,
        last: Option<bool>,
    },
}

#[test]
fn an_untagged_enum_within_another_keeps_its_fields_to_itself() {
    reaches(
        from_serde::<Listing>(),
        &[
            ("Points([P", "Points([Point { x: 0, y: 0 }])"),
            ("size: 1 ", "Entry { link: Inline { size: 1 }, id: 0, at: [], last: None }"),
            (
                "at: [P",
                "Entry { link: Inline { size: 0 }, id: 0, at: [Point { x: 0, y: 0 }], last: None }",
            ),
            ("Some", "Entry { link: Inline { size: 0 }, id: 0, at: [], last: Some(false) }"),
        ],
    );
    let named = from_serde::<Value>().names(["unrelated"]);
    assert_eq!(minimal(named, Value::is_array), serde_json::json!([]));
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Id {
    Number(i64),
    Name(String),
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Change {
    Set { id: Id, to: Value, set: bool },
    Rename { id: Id, to: String, rename: bool },
    Drop { id: Id, drop: bool },
    Lock { id: Id, lock: bool },
    Free { id: Id, free: bool },
}

#[test]
fn late_variants_come_about_as_often_as_early_ones() {
    let mut counts = HashMap::new();
    for change in values(from_serde::<Change>(), 1_000) {
        *counts.entry(std::mem::discriminant(&change)).or_insert(0) += 1;
    }
    assert!(counts.len() == 5 && counts.values().all(|&count| count > 80), "{counts:?}");
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum OneOrMany<T> {
    One(T),
    Many(Vec<T>),
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Colour {
    Opaque([u8; 3]),
    Clear([u8; 4]),
}

#[test]
fn sequences_that_start_alike_are_told_apart() {
    reaches(from_serde::<OneOrMany<Point>>(), &[("Many([P", "Many([Point { x: 0, y: 0 }])")]);
    reaches(from_serde::<OneOrMany<(u8, bool)>>(), &[("Many([(", "Many([(0, false)])")]);
    reaches(
        from_serde::<Colour>(),
        &[("Opaque", "Opaque([0, 0, 0])"), ("Clear", "Clear([0, 0, 0, 0])")],
    );
}
