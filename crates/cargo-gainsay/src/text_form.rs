//! The text form of `export` and `import`: JSON Lines, one record a line, in a fixed order.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::io::{self, BufRead, Read, Write};
use std::time::UNIX_EPOCH;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use gainsay_store::{
    Example, ExampleId, Failure, Key, MAX_CHOICES_BYTES, Property, State, Timestamp,
};
use serde::{Deserialize, Serialize};

use crate::catalog::grouped;
use crate::output::{json_line, system_time};
use crate::text::shortened;

const VERSION: u64 = 1;

/// The largest import: ten times the export of 100,000 examples.
pub const MAX_IMPORT_BYTES: u64 = 512 << 20;

/// The most lines. A short line takes more memory than text, so the size alone is no bound.
const MAX_LINES: usize = 2_000_000;

/// The longest line: the largest choices in base64, with room for the texts beside them.
const MAX_LINE_BYTES: u64 = MAX_CHOICES_BYTES as u64 / 2 * 3;

/// Characters of a parser's complaint that are shown, since it may quote a whole line.
const REASON_SHOWN: usize = 300;

/// What an export holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    /// The properties that have examples.
    pub properties: Vec<Property>,
    /// Their examples and marks of removal.
    pub examples: Vec<Example>,
}

/// Why a text is not an export.
#[derive(Debug, PartialEq, Eq)]
pub struct ParseError {
    /// The line at fault, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub reason: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.reason)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Line {
    GainsayExport(u64),
    Property(PropertyLine),
    Example(ExampleLine),
    Removed(RemovedLine),
}

// The location is left out: it would change whenever a line is added above the test.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PropertyLine {
    package: String,
    target: String,
    path: String,
    test: Option<String>,
    cargo_target: Option<String>,
    #[serde(with = "hex")]
    key: Key,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ExampleLine {
    state: String,
    value: String,
    origin: String,
    message: String,
    shrunk: bool,
    crash: bool,
    flaky: bool,
    first_seen: String,
    since: String,
    updated: String,
    choices: String,
    #[serde(with = "hex")]
    id: [u8; 32],
    #[serde(with = "hex")]
    key: Key,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RemovedLine {
    state: String,
    since: String,
    #[serde(with = "hex")]
    id: [u8; 32],
    #[serde(with = "hex")]
    key: Key,
}

/// Writes properties by name and their examples by id, so that a change to one is one line of a diff.
pub fn write(records: &Records, out: &mut dyn Write) -> io::Result<()> {
    let mut examples = grouped(records.examples.iter().map(|example| (example.key, example)));
    let mut properties: Vec<_> = records.properties.iter().collect();
    properties.sort();

    json_line(out, &Line::GainsayExport(VERSION))?;
    for property in properties {
        let Some(mut examples) = examples.remove(&property.key) else {
            continue;
        };
        let Property { package, target, path, test, cargo_target, key, .. } = property.clone();
        json_line(
            out,
            &Line::Property(PropertyLine { package, target, path, test, cargo_target, key }),
        )?;
        examples.sort_by_key(|example| example.id);
        for example in examples {
            json_line(out, &line_of(example))?;
        }
    }
    Ok(())
}

fn line_of(example: &Example) -> Line {
    let time = |time| humantime::format_rfc3339_millis(system_time(time)).to_string();
    let (state, since) = (example.state.name().to_owned(), time(example.since));
    let (id, key) = (example.id.0, example.key);
    if !example.state.is_live() {
        return Line::Removed(RemovedLine { state, since, id, key });
    }
    let Failure { shrunk, crash, flaky, origin, message, value, choices } = example.failure.clone();
    let (first_seen, updated) = (time(example.first_seen), time(example.updated));
    let choices = BASE64.encode(choices);
    Line::Example(ExampleLine {
        state,
        value,
        origin,
        message,
        shrunk,
        crash,
        flaky,
        first_seen,
        since,
        updated,
        choices,
        id,
        key,
    })
}

/// Reads an export. Lines may come in any order and more than once, as a merge in git leaves them.
pub fn parse(mut input: impl BufRead) -> Result<Records, ParseError> {
    let mut records = Records::default();
    let mut first_use = HashMap::new();
    let (mut has_version, mut total) = (false, 0);
    let mut bytes = Vec::new();
    for line in 1.. {
        let at = |reason: String| ParseError { line, reason };
        bytes.clear();
        let length = (&mut input).take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes);
        let length = length.map_err(|error| at(error.to_string()))? as u64;
        total += length;
        if length == 0 {
            break;
        } else if length > MAX_LINE_BYTES {
            return Err(at(format!("a line may have at most {} MiB", MAX_LINE_BYTES >> 20)));
        } else if total > MAX_IMPORT_BYTES || line > MAX_LINES {
            return Err(at(too_large()));
        }
        if line == 1 && bytes.starts_with(b"SQLite format 3\0") {
            return Err(at("this is a database, which `cargo gainsay merge` takes".to_owned()));
        }
        let text = str::from_utf8(&bytes).map_err(|_| {
            at("the text is not UTF-8; `export -o FILE` writes it so in any shell".to_owned())
        })?;
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            continue;
        }
        let example = match parse_line(text).map_err(at)? {
            Line::GainsayExport(_) => {
                has_version = true;
                continue;
            }
            Line::Property(PropertyLine { package, target, path, test, cargo_target, key }) => {
                let location = None;
                records.properties.push(Property {
                    package,
                    target,
                    path,
                    key,
                    test,
                    cargo_target,
                    location,
                });
                continue;
            }
            Line::Example(example) => example.into_example().map_err(at)?,
            Line::Removed(removed) => removed.into_example().map_err(at)?,
        };
        first_use.entry(example.key).or_insert(line);
        records.examples.push(example);
    }

    if !has_version {
        let reason = format!("an export begins with {{\"gainsay_export\":{VERSION}}}");
        return Err(ParseError { line: 1, reason });
    }
    let named: HashSet<_> = records.properties.iter().map(|property| &property.key).collect();
    match first_use.iter().filter(|(key, _)| !named.contains(key)).map(|(_, line)| *line).min() {
        Some(line) => {
            Err(ParseError { line, reason: "no `property` line has this `key`".to_owned() })
        }
        None => Ok(records),
    }
}

/// Whether `line` begins as the lines of an export do.
pub(crate) fn is_one_of_its_lines(line: &str) -> bool {
    let name = line.trim_start_matches('\u{feff}').strip_prefix("{\"").unwrap_or_default();
    matches!(name.split_once('"'), Some(("gainsay_export" | "property" | "example" | "removed", _)))
}

pub(crate) fn too_large() -> String {
    format!(
        "an import may have at most {} MiB and {MAX_LINES} lines; `cargo gainsay merge` takes a \
         database of any size",
        MAX_IMPORT_BYTES >> 20
    )
}

fn parse_line(text: &str) -> Result<Line, String> {
    if ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|marker| text.starts_with(marker)) {
        return Err("this is a conflict marker; delete the markers and keep both sides".to_owned());
    }
    match serde_json::from_str(text) {
        Ok(Line::GainsayExport(version)) if version != VERSION => Err(format!(
            "this export has version {version}, and this release reads version {VERSION}; update cargo-gainsay"
        )),
        Ok(line) => Ok(line),
        Err(error) => {
            let reason = error.to_string().replace("at line 1 column", "at column");
            Err(format!(
                "{}; this is not a line as `export` writes it",
                shortened(&reason, REASON_SHOWN)
            ))
        }
    }
}

impl ExampleLine {
    fn into_example(self) -> Result<Example, String> {
        let Self { value, origin, message, shrunk, crash, flaky, .. } = self;
        let choices = BASE64
            .decode(self.choices)
            .map_err(|error| format!("`choices` is not base64: {error}"))?;
        if ExampleId::of(&choices).0 != self.id {
            return Err("`choices` do not match `id`, so one of them has been edited".to_owned());
        }
        let state = State::named(&self.state).filter(|state| state.is_live());
        Ok(Example {
            key: self.key,
            id: ExampleId(self.id),
            state: state.ok_or("`state` must be `failing` or `fixed`")?,
            first_seen: parse_time("first_seen", &self.first_seen)?,
            since: parse_time("since", &self.since)?,
            updated: parse_time("updated", &self.updated)?,
            failure: Failure { shrunk, crash, flaky, origin, message, value, choices },
        })
    }
}

impl RemovedLine {
    fn into_example(self) -> Result<Example, String> {
        let state = State::named(&self.state).filter(|state| !state.is_live());
        let since = parse_time("since", &self.since)?;
        Ok(Example {
            key: self.key,
            id: ExampleId(self.id),
            state: state.ok_or("`state` must be `forgotten` or `replaced`")?,
            first_seen: since,
            since,
            updated: since,
            failure: Failure::default(),
        })
    }
}

fn parse_time(field: &str, text: &str) -> Result<Timestamp, String> {
    let time = humantime::parse_rfc3339(text).ok();
    time.and_then(|time| time.duration_since(UNIX_EPOCH).ok()?.as_millis().try_into().ok())
        .map(Timestamp)
        .ok_or_else(|| format!("`{field}` must be a time in UTC, such as 2026-01-31T09:30:00.000Z"))
}
