//! The text form of `export` and `import`: JSON Lines, one record a line, in a fixed order.

mod lines;

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::io::{self, BufRead, Read, Write};

use gainsay_store::{Example, MAX_CHOICES_BYTES, Property};

use self::lines::Line;
use crate::catalog::grouped;
use crate::output::json_line;
use crate::text::shortened;

/// The version that is written. Version 1 has the same lines, with fewer fields.
const VERSION: u64 = 2;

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
        json_line(out, &Line::of_property(property))?;
        examples.sort_by_key(|example| example.id);
        for example in examples {
            json_line(out, &Line::of_example(example))?;
        }
    }
    Ok(())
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
            Line::Property(property) => {
                records.properties.push(property.into_property());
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
pub(crate) fn is_export_line(line: &str) -> bool {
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
        Ok(Line::GainsayExport(version)) if !(1..=VERSION).contains(&version) => Err(format!(
            "this export has version {version}, and this release reads up to version {VERSION}; update cargo-gainsay"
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
