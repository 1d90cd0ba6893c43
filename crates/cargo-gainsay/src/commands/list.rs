//! `cargo gainsay list`.

use clap::Args;
use gainsay_store::{Example, State};

use super::json::{ExampleJson, StoredPropertyJson};
use crate::catalog::{self, StoredProperty, full_name};
use crate::exit::{Exit, Result};
use crate::output::{self, BOLD, DIM, state_style};
use crate::storage::Storage;
use crate::text::{count, printable, shortened};

/// Characters of a value in a list, so that a row fits a terminal's line.
const VALUE_SHOWN: usize = 72;

/// List the stored examples, by property
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay list
  cargo gainsay list discount --failing
  cargo gainsay list --json")]
pub struct List {
    /// Only properties whose name contains this
    filter: Option<String>,
    /// Leave out the regression examples
    #[arg(long)]
    failing: bool,
    /// Exit with 1 if a listed example is failing
    #[arg(long)]
    check: bool,
    /// Print a JSON array of properties, each with its examples
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, storage: &Storage) -> Result {
        let mut entries = catalog::load(&storage.existing_or_empty()?)?;
        entries.retain_mut(|StoredProperty { property, examples, .. }| {
            examples.retain(|example| !self.failing || example.state == State::Failing);
            !examples.is_empty() && catalog::matches_filter(property, self.filter.as_deref())
        });
        let failing = entries.iter().flat_map(StoredProperty::failing).count();

        if self.json {
            let entries = entries.iter().map(|entry| StoredPropertyJson {
                property: (&entry.property).into(),
                examples: entry
                    .examples
                    .iter()
                    .map(|example| ExampleJson::new(entry, example))
                    .collect(),
            });
            output::print_json(&entries.collect::<Vec<_>>())?;
        } else if !storage.path.exists() {
            output::print_line(format!(
                "Nothing is stored: {} does not exist.",
                storage.path.display()
            ))?;
        } else {
            let total: usize = entries.iter().map(|entry| entry.examples.len()).sum();
            output::print_line(format!(
                "{}{}, {}: {failing} failing, {} fixed.",
                rows(&entries),
                count(entries.len(), "property"),
                count(total, "example"),
                total - failing
            ))?;
            let in_doubt = entries.iter().flat_map(StoredProperty::in_doubt).count();
            if in_doubt > 0 {
                output::print_line(format!(
                    "In doubt: {}. `cargo gainsay show ID` says why, and `accept` or `forget` settles it.",
                    count(in_doubt, "example")
                ))?;
            }
        }
        Ok(Exit::found_if(self.check && failing > 0))
    }
}

/// Each property that has examples, with a line for each.
pub fn rows(entries: &[StoredProperty]) -> String {
    let mut text = String::new();
    for entry in entries.iter().filter(|entry| !entry.examples.is_empty()) {
        text += &format!("{BOLD}{}{BOLD:#}\n", full_name(&entry.property));
        for example in &entry.examples {
            let (id, state) = (example.short_id(), example.state.name());
            let style = state_style(example.state);
            let value = on_one_line(&shortened(value(example), VALUE_SHOWN));
            let (value, remarks) = (printable(&value), remarks(entry, example));
            text += &format!("  {DIM}{id}{DIM:#}  {style}{state:7}{style:#}  {value}{remarks}\n");
        }
        text.push('\n');
    }
    text
}

/// The steps of a state machine end in semicolons, and so need no comma between them.
fn on_one_line(value: &str) -> String {
    value.replace(";\n", "; ").replace('\n', ", ")
}

/// A failure is stored before it is printed, and a fuzzer's input before it is decoded.
pub fn value(example: &Example) -> &str {
    let failure = &example.failure;
    if failure.value.is_empty() && !failure.shrunk { "(not printed yet)" } else { &failure.value }
}

/// What sets an example apart, as " (crash, flaky)", or nothing.
pub fn remarks(entry: &StoredProperty, example: &Example) -> String {
    let failure = &example.failure;
    let remarks = [
        (entry.doubt_of(example).is_some(), "in doubt"),
        (failure.crash, "crash"),
        (failure.flaky, "flaky"),
        (!example.kills.is_empty(), "kills a mutant"),
        (!failure.shrunk && example.kills.is_empty(), "not fully shrunk"),
    ];
    let remarks: Vec<_> =
        remarks.iter().filter_map(|(holds, word)| holds.then_some(*word)).collect();
    if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) }
}
