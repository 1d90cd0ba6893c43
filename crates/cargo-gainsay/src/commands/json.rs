//! The shapes that `--json` prints.

use gainsay_store::{Example, Property};
use serde::Serialize;

use crate::catalog::full_name;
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

impl<'a> From<&'a Example> for ExampleJson<'a> {
    fn from(example: &'a Example) -> Self {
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
