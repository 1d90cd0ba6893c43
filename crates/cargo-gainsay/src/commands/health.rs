//! `cargo gainsay health`.

use clap::Args;
use gainsay_store::{HealthWarning, Key};
use serde::Serialize;

use super::json::PropertyJson;
use crate::catalog::{self, StoredProperty, full_name};
use crate::exit::{Exit, Result};
use crate::github;
use crate::output::{self, BOLD, YELLOW, heed};
use crate::storage::Storage;
use crate::text::{count, indented, printable};

/// Print the health warnings of each property's last run, and its failures that are in doubt
///
/// cargo-nextest hides the output of passing tests, and their warnings with it.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo nextest run; cargo gainsay health
  cargo gainsay health --check --json")]
pub struct Health {
    /// Only properties whose name contains this
    filter: Option<String>,
    /// Exit with 1 if there is a warning
    #[arg(long)]
    check: bool,
    /// Print a JSON array of warnings
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct WarningJson<'a> {
    property: PropertyJson<'a>,
    check: &'a str,
    location: &'a str,
    text: &'a str,
}

impl Health {
    pub fn run(self, storage: &Storage) -> Result {
        let database = storage.existing_or_empty()?;
        let mut warnings = heed(database.warnings()?);
        // Reading all the examples is slow, so it is done only if one may be in doubt.
        if !heed(database.inconclusive()?).is_empty() {
            warnings.extend(catalog::load(&database)?.iter().flat_map(doubts));
        }
        let by_key = catalog::grouped(warnings);
        let properties = heed(database.properties()?);
        let warnings: Vec<_> = properties
            .iter()
            .filter(|property| catalog::matches_filter(property, self.filter.as_deref()))
            .flat_map(|property| {
                by_key.get(&property.key).into_iter().flatten().map(move |w| (property, w))
            })
            .collect();

        if self.json {
            let json =
                warnings.iter().map(|&(property, HealthWarning { check, location, text })| {
                    WarningJson { property: property.into(), check, location, text }
                });
            output::print_json(&json.collect::<Vec<_>>())?;
        } else {
            let described = warnings.iter().map(|(property, warning)| {
                let (name, check) = (full_name(property), printable(&warning.check));
                format!(
                    "{BOLD}{name}{BOLD:#}: {YELLOW}{check}{YELLOW:#}\n{}\n",
                    indented(&warning.text)
                )
            });
            let described: String = described.collect();
            output::print_line(format!("{described}{}.", count(warnings.len(), "health warning")))?;
            for (_, HealthWarning { check, location, text }) in &warnings {
                let title = format!("gainsay: {check}");
                github::annotate("warning", &storage.root, location, &title, text)?;
            }
        }
        Ok(Exit::found_if(self.check && !warnings.is_empty()))
    }
}

/// A warning for each failure that is in doubt. Its test has passed, so nextest has hidden that too.
fn doubts(entry: &StoredProperty) -> impl Iterator<Item = (Key, HealthWarning)> {
    entry.in_doubt().map(|(example, replay)| {
        let text = format!(
            "a stored failure is not known to be fixed: {}.\n\
             `cargo gainsay show {}` gives both values, and says what to do.",
            replay.reason,
            example.short_id()
        );
        let location = entry.property.location.clone().unwrap_or_default();
        (entry.property.key, HealthWarning { check: "in_doubt".to_owned(), location, text })
    })
}
