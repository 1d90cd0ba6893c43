//! Parts of a buffered type that are not derived, or not plain.

use super::{Held, Stroke, held, reaches};
use crate::minimal;
use gainsay::from_serde;
use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::ffi::OsString;
use std::fmt;

#[derive(Debug, Deserialize)]
struct Page<T> {
    nodes: Vec<T>,
}

#[test]
fn a_generic_type_within_itself_is_not_taken_for_a_recursive_one() {
    let simplest = "One { value: Page { nodes: [Page { nodes: [true] }] } }";
    reaches(from_serde::<Held<Page<Page<bool>>>>(), &[("true", simplest)]);
    let deep =
        minimal(held::<Vec<Vec<Vec<Vec<Vec<bool>>>>>>(), |all| format!("{all:?}").contains('f'));
    assert_eq!(deep, [[[[[false]]]]]);
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind")]
enum Style {
    Plain,
    Stroked(Stroke),
}

#[test]
fn an_enum_that_is_the_content_of_a_tagged_variant_needs_no_names() {
    reaches(from_serde::<Style>(), &[("Thin", "Stroked(Thin)"), ("Wide", "Stroked(Wide(0))")]);
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "u16")]
struct Port(u16);

impl TryFrom<u16> for Port {
    type Error = &'static str;

    fn try_from(port: u16) -> Result<Port, &'static str> {
        if port < 1024 { Err("it is reserved") } else { Ok(Port(port)) }
    }
}

#[derive(Debug, Deserialize)]
struct Quoted(#[serde(deserialize_with = "parsed")] i16);

fn parsed<'de, D: Deserializer<'de>>(input: D) -> Result<i16, D::Error> {
    String::deserialize(input)?.parse().map_err(de::Error::custom)
}

#[test]
fn validated_and_quoted_numbers_are_found() {
    assert_eq!(minimal(held::<(Port, bool)>(), |_| true).0.0, 1024);
    assert_eq!(minimal(held::<Quoted>(), |number| number.0 < -300).0, -301);
}

#[derive(Debug, Deserialize)]
struct Sparse(u8, #[serde(default)] bool);

#[derive(Debug, Deserialize)]
struct Wide {
    never_read: Option<u128>,
    last: Option<bool>,
}

#[test]
fn what_serde_cannot_read_hides_nothing_else() {
    assert!(minimal(held::<Sparse>(), |sparse| sparse.1).1);
    assert_eq!(minimal(held::<Wide>(), |wide| wide.last.is_some()).last, Some(false));
    assert!(!minimal(held::<OsString>(), |text| !text.is_empty()).is_empty());
}

/// A struct with a visitor of its own, which takes fields only by name.
#[derive(Debug, PartialEq)]
struct Job {
    retries: u8,
    is_urgent: Option<bool>,
}

struct JobVisitor;

impl<'de> Visitor<'de> for JobVisitor {
    type Value = Job;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Also what serde expects of an enum.
        f.write_str("string or map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Job, A::Error> {
        let (mut retries, mut is_urgent) = (None, None);
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "retries" => retries = Some(map.next_value()?),
                "urgent" => is_urgent = Some(map.next_value()?),
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(Job { retries: retries.ok_or_else(|| de::Error::missing_field("retries"))?, is_urgent })
    }
}

impl<'de> Deserialize<'de> for Job {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Job, D::Error> {
        input.deserialize_struct("Job", &["retries", "urgent"], JobVisitor)
    }
}

#[test]
fn a_hand_written_map_visitor_gets_the_fields_that_it_misses_and_those_named() {
    let found = minimal(from_serde::<Job>().names(["urgent"]), |job| job.is_urgent.is_some());
    assert_eq!(found, Job { retries: 0, is_urgent: Some(false) });
}
