//! The lines of an export, and the records that they stand for.

use std::time::UNIX_EPOCH;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use gainsay_store::{Example, ExampleId, Failure, Key, Property, State, Timestamp};
use serde::{Deserialize, Serialize};

use crate::output::system_time;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Line {
    GainsayExport(u64),
    Property(PropertyLine),
    Example(ExampleLine),
    Removed(RemovedLine),
}

// The location is left out: it would change whenever a line is added above the test.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PropertyLine {
    package: String,
    target: String,
    path: String,
    test: Option<String>,
    cargo_target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arguments: Option<String>,
    #[serde(with = "hex")]
    key: Key,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExampleLine {
    state: String,
    value: String,
    origin: String,
    message: String,
    shrunk: bool,
    crash: bool,
    flaky: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    kills: String,
    first_seen: String,
    since: String,
    updated: String,
    choices: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    layout: String,
    #[serde(with = "hex")]
    id: [u8; 32],
    #[serde(with = "hex")]
    key: Key,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_key: Option<HexKey>,
}

#[derive(Serialize, Deserialize)]
struct HexKey(#[serde(with = "hex")] Key);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemovedLine {
    state: String,
    since: String,
    #[serde(with = "hex")]
    id: [u8; 32],
    #[serde(with = "hex")]
    key: Key,
}

impl Line {
    pub fn of_property(property: &Property) -> Self {
        let Property { package, target, path, test, cargo_target, arguments, key, .. } =
            property.clone();
        Self::Property(PropertyLine { package, target, path, test, cargo_target, arguments, key })
    }

    pub fn of_example(example: &Example) -> Self {
        let time = |time| humantime::format_rfc3339_millis(system_time(time)).to_string();
        let (state, since) = (example.state.name().to_owned(), time(example.since));
        let (id, key) = (example.id.0, example.key);
        if !example.state.is_live() {
            return Self::Removed(RemovedLine { state, since, id, key });
        }
        let Failure { shrunk, crash, flaky, origin, message, value, choices, layout } =
            example.failure.clone();
        Self::Example(ExampleLine {
            state,
            value,
            origin,
            message,
            shrunk,
            crash,
            flaky,
            kills: example.kills.clone(),
            first_seen: time(example.first_seen),
            since,
            updated: time(example.updated),
            choices: BASE64.encode(choices),
            layout: BASE64.encode(layout),
            id,
            key,
            first_key: example.first_key.map(HexKey),
        })
    }
}

impl PropertyLine {
    pub fn into_property(self) -> Property {
        let Self { package, target, path, test, cargo_target, arguments, key } = self;
        Property { package, target, path, key, test, cargo_target, location: None, arguments }
    }
}

impl ExampleLine {
    pub fn into_example(self) -> Result<Example, String> {
        let Self { value, origin, message, shrunk, crash, flaky, .. } = self;
        let choices = parse_bytes("choices", &self.choices)?;
        if ExampleId::of(&choices).0 != self.id {
            return Err("`choices` do not match `id`, so one of them has been edited".to_owned());
        }
        let layout = parse_bytes("layout", &self.layout)?;
        let state = State::named(&self.state).filter(|state| state.is_live());
        Ok(Example {
            key: self.key,
            id: ExampleId(self.id),
            state: state.ok_or("`state` must be `failing` or `fixed`")?,
            first_seen: parse_time("first_seen", &self.first_seen)?,
            since: parse_time("since", &self.since)?,
            updated: parse_time("updated", &self.updated)?,
            failure: Failure { shrunk, crash, flaky, origin, message, value, choices, layout },
            first_key: self.first_key.map(|HexKey(key)| key),
            kills: self.kills,
        })
    }
}

impl RemovedLine {
    pub fn into_example(self) -> Result<Example, String> {
        let state = State::named(&self.state).filter(|state| !state.is_live());
        let state = state.ok_or("`state` must be `forgotten`, `moved` or `replaced`")?;
        let since = parse_time("since", &self.since)?;
        Ok(Example::new(self.key, ExampleId(self.id), state, since, Failure::default()))
    }
}

fn parse_bytes(field: &str, text: &str) -> Result<Vec<u8>, String> {
    BASE64.decode(text).map_err(|error| format!("`{field}` is not base64: {error}"))
}

fn parse_time(field: &str, text: &str) -> Result<Timestamp, String> {
    let time = humantime::parse_rfc3339(text).ok();
    time.and_then(|time| time.duration_since(UNIX_EPOCH).ok()?.as_millis().try_into().ok())
        .map(Timestamp)
        .ok_or_else(|| format!("`{field}` must be a time in UTC, such as 2026-01-31T09:30:00.000Z"))
}
