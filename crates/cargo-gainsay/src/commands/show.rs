//! `cargo gainsay show`.

use clap::Args;
use gainsay_store::{Example, InconclusiveReplay};

use super::json::{ExampleJson, StoredPropertyJson};
use super::list::{remarks, value};
use super::replay::token;
use crate::catalog::{self, Match, StoredProperty, full_name};
use crate::exit::{Exit, Result};
use crate::output::{self, BOLD, date, heed, state_style};
use crate::storage::Storage;
use crate::text::{count, indented, printable};

/// The longest token that is worth pasting into a test.
pub const TOKEN_SHOWN: usize = 2_000;

/// Show an example in full, or a property with its examples and history
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay show 3fa9c1
  cargo gainsay show a_discount_is_never_negative --json")]
pub struct Show {
    /// A property's name, or the start of an example's id
    #[arg(value_name = "NAME|ID")]
    what: String,
    /// Print the property and its examples, with their tokens, as JSON
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(self, storage: &Storage) -> Result {
        let database = storage.existing()?;
        let Match { entry, by_id } = catalog::find(&catalog::load(&database)?, &self.what)?;
        let property = &entry.property;
        if self.json {
            let examples = entry.examples.iter().map(|example| {
                let mut json = ExampleJson::new(&entry, example);
                json.token = token(property, example);
                json
            });
            output::print_json(&StoredPropertyJson {
                property: property.into(),
                examples: examples.collect(),
            })?;
            return Ok(Exit::Clean);
        }

        let mut text = format!("{BOLD}{}{BOLD:#}\n", full_name(property));
        text.extend(
            property.location.iter().map(|location| format!("  at {}\n", printable(location))),
        );
        text.extend(entry.examples.iter().map(|example| describe(&entry, example)));
        if entry.examples.is_empty() {
            text += "\nNo examples are stored.\n";
        }
        if !by_id {
            if entry.corpus_size > 0 {
                text += &format!("\nIts corpus has {}.\n", count(entry.corpus_size, "entry"));
            }
            let best =
                heed(database.best_cases()?).into_iter().filter(|(key, _)| *key == property.key);
            text += &section(
                "Best scores",
                best.map(|(_, case)| format!("{} = {}", case.label, case.score)),
            );
            let history =
                heed(database.history()?).into_iter().filter(|line| line.key == property.key);
            text += &section(
                "History",
                history.map(|line| {
                    format!("{}  {:9}  {}", date(line.at), line.change.name(), line.origin)
                }),
            );
        }
        output::print(&text)?;
        Ok(Exit::Clean)
    }
}

fn describe(entry: &StoredProperty, example: &Example) -> String {
    let (id, style, failure) = (example.short_id(), state_style(example.state), &example.failure);
    let keep = token(&entry.property, example).filter(|token| token.len() <= TOKEN_SHOWN);
    let mut notes = entry.doubt_of(example).map(|replay| doubt(&id, replay)).unwrap_or_default();
    if !example.kills.is_empty() {
        notes += &format!("It is kept since it kills a mutant: {}\n\n", printable(&example.kills));
    }
    format!(
        "\nExample {id}: {style}{}{style:#}{}, first seen {}\n\n{}\n{}\n  at {}\n\n{notes}{}Replay it: cargo gainsay replay {id}\n",
        example.state.name(),
        remarks(entry, example),
        date(example.first_seen),
        indented(value(example)),
        printable(&failure.message),
        printable(&failure.origin),
        keep.map_or_else(String::new, |token| format!("Keep it:   #[example(\"{token}\")]\n")),
    )
}

fn doubt(id: &str, replay: &InconclusiveReplay) -> String {
    let ending = if replay.choices.is_empty() { "was discarded" } else { "passed" };
    format!(
        "It is not known to be fixed: {}.\nIts last replay {ending} with:\n\n{}\n\
         Accept it: cargo gainsay accept {id}\nDrop it:   cargo gainsay forget {id}\n",
        printable(&replay.reason),
        indented(&replay.value)
    )
}

/// A heading with its lines, or nothing if there are none.
fn section(heading: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.map(|line| indented(&line)).collect();
    if lines.is_empty() { lines } else { format!("\n{BOLD}{heading}{BOLD:#}\n{lines}") }
}
