//! The shapes that `--json` prints.

use gainsay_store::{Example, Property};
use serde::Serialize;

use crate::catalog::{StoredProperty, full_name};
use crate::output::date;

#[derive(Serialize)]
pub struct PropertyJson<'a> {
    name: String,
    package: &'a str,
    target: &'a str,
    path: &'a str,
    test: Option<&'a str>,
    location: Option<&'a str>,
}

impl<'a> From<&'a Property> for PropertyJson<'a> {
    fn from(property: &'a Property) -> Self {
        Self {
            name: full_name(property),
            package: &property.package,
            target: &property.target,
            path: &property.path,
            test: property.test.as_deref(),
            location: property.location.as_deref(),
        }
    }
}

#[derive(Serialize)]
pub struct ExampleJson<'a> {
    id: String,
    state: &'static str,
    value: &'a str,
    origin: &'a str,
    message: &'a str,
    shrunk: bool,
    crash: bool,
    flaky: bool,
    first_seen: String,
    updated: String,
    doubt: Option<DoubtJson<'a>>,
    kills: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

#[derive(Serialize)]
struct DoubtJson<'a> {
    reason: &'a str,
    value: &'a str,
}

impl<'a> ExampleJson<'a> {
    pub fn new(entry: &'a StoredProperty, example: &'a Example) -> Self {
        let doubt = entry.doubt_of(example);
        Self {
            id: example.short_id(),
            state: example.state.name(),
            value: &example.failure.value,
            origin: &example.failure.origin,
            message: &example.failure.message,
            shrunk: example.failure.shrunk,
            crash: example.failure.crash,
            flaky: example.failure.flaky,
            first_seen: date(example.first_seen),
            updated: date(example.updated),
            doubt: doubt.map(|replay| DoubtJson { reason: &replay.reason, value: &replay.value }),
            kills: Some(example.kills.as_str()).filter(|mutant| !mutant.is_empty()),
            token: None,
        }
    }
}

#[derive(Serialize)]
pub struct StoredPropertyJson<'a> {
    #[serde(flatten)]
    pub property: PropertyJson<'a>,
    pub examples: Vec<ExampleJson<'a>>,
}
