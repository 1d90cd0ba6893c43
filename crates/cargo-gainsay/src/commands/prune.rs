//! `cargo gainsay prune`.

use std::collections::HashSet;
use std::time::Duration;

use clap::Args;
use gainsay_store::{Example, Property, State};

use super::forget::Removal;
use crate::cargo::Build;
use crate::catalog;
use crate::exit::{Exit, Result};
use crate::output::{self, system_time};
use crate::storage::Storage;
use crate::text::count;

/// Remove damaged records and what the options select, and shrink the file
///
/// A failing example is removed only with --gone, when its test no longer exists.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay prune --older-than 90d
  cargo gainsay prune --gone --all-features --dry-run
  cargo gainsay prune --observations")]
pub struct Prune {
    /// Remove all regression examples
    #[arg(long, conflicts_with = "older_than")]
    fixed: bool,
    /// Remove the regression examples that were fixed longer ago than this, such as 90d
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    older_than: Option<Duration>,
    /// Build the tests, and remove all that is stored for those that no longer exist
    #[arg(long)]
    gone: bool,
    /// Remove the observed runs
    #[arg(long)]
    observations: bool,
    /// Show what would go, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    build: Build,
}

impl Prune {
    pub fn run(self, storage: &Storage) -> Result {
        let database = storage.existing()?;
        let binaries = self.gone.then(|| self.build.test_binaries(&[])).transpose()?;
        let tests: Option<HashSet<_>> = binaries.as_ref().map(|binaries| {
            let tests = binaries.iter().flat_map(|b| b.tests.iter().map(|test| (&b.package, test)));
            tests.collect()
        });
        // A property outside any test, as in an example's `main`, cannot be looked up, and stays.
        let is_gone = |property: &Property| match (&tests, &property.test) {
            (Some(tests), Some(test)) => !tests.contains(&(&property.package, test)),
            _ => false,
        };

        let mut removal = Removal::default();
        for mut entry in catalog::load(&database)? {
            if is_gone(&entry.property) {
                removal.all_of(entry);
                continue;
            }
            removal.selection.runs.extend(self.observations.then_some(entry.property.key));
            entry.examples.retain(|example| self.selects(example));
            removal.examples_of(entry);
        }

        let runs = if self.observations { ", the observed runs" } else { "" };
        let (rows, examples) = (removal.rows(), removal.count());
        if self.dry_run {
            output::print_line(format!(
                "{rows}Would remove {examples}{runs} and any damaged records."
            ))?;
        } else {
            database.forget(&removal.selection)?;
            let damaged = count(database.compact()?, "damaged record");
            output::print_line(format!("{rows}Removed {examples}{runs} and {damaged}."))?;
        }
        if !(self.fixed || self.older_than.is_some() || self.gone || self.observations) {
            output::print_line(
                "To remove more, add --older-than, --fixed, --gone or --observations.",
            )?;
        }
        Ok(Exit::Clean)
    }

    fn selects(&self, example: &Example) -> bool {
        let age = system_time(example.updated).elapsed().unwrap_or_default();
        example.state == State::Fixed
            && (self.fixed || self.older_than.is_some_and(|limit| age > limit))
    }
}
