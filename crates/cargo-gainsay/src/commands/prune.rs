//! `cargo gainsay prune`.

use std::time::Duration;

use clap::Args;
use gainsay_store::{Example, State};

use super::forget::Removal;
use super::gone::{LiveTests, Presence};
use crate::cargo::Build;
use crate::catalog::{self, full_name};
use crate::exit::{Exit, Result};
use crate::output::{self, system_time};
use crate::storage::Storage;
use crate::text::{count, quoted};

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
        let tests = self.gone.then(|| LiveTests::find(&self.build, storage)).transpose()?;

        let mut removal = Removal::default();
        for mut entry in catalog::load(&database)? {
            match tests.as_ref().map(|tests| tests.presence_of(&entry.property)) {
                Some(Presence::Gone) => {
                    removal.all_of(entry);
                    continue;
                }
                Some(Presence::InDoubt(reason)) if !entry.examples.is_empty() => {
                    let name = full_name(&entry.property);
                    output::warn(format!(
                        "{name} is kept, though its test was not found: {reason}. If it is gone, \
                         run `cargo gainsay forget {}`.",
                        quoted(&name)
                    ));
                }
                _ => {}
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
            && example.kills.is_empty()
            && (self.fixed || self.older_than.is_some_and(|limit| age > limit))
    }
}
