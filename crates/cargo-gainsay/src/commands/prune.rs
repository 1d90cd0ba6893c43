//! `cargo gainsay prune`.

use std::time::Duration;

use clap::Args;
use gainsay_store::{Example, State};

use super::forget::Removal;
use super::gone::{LiveTests, Presence};
use super::replay::token;
use super::show::TOKEN_SHOWN;
use super::successors::RenameCandidates;
use crate::cargo::{Build, TestBinary};
use crate::catalog::{self, StoredProperty, full_name};
use crate::exit::{Exit, Result};
use crate::output::{self, system_time};
use crate::storage::Storage;
use crate::text::{count, quoted};

/// Remove damaged records and what the options select, and shrink the file
///
/// A failing example is removed only with --gone, when its test no longer exists. If another test
/// may be that test under a new name, the example is kept for `cargo gainsay move`.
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

        let (mut removal, mut gone) = (Removal::default(), Vec::new());
        for mut entry in catalog::load(&database)? {
            match tests.as_ref().map(|tests| tests.presence_of(&entry.property)) {
                Some(Presence::Gone) => {
                    gone.push(entry);
                    continue;
                }
                Some(Presence::Unknown(reason)) if !entry.examples.is_empty() => {
                    let name = full_name(&entry.property);
                    output::warn(format!(
                        "{name} is kept, though its test was not found: {reason}. If it was renamed, \
                         run `cargo gainsay move {old} NEW`, and if it is gone, `cargo gainsay forget {old}`.",
                        old = quoted(&name)
                    ));
                }
                _ => {}
            }
            removal.selection.runs.extend(self.observations.then_some(entry.property.key));
            entry.examples.retain(|example| self.selects(example));
            removal.examples_of(entry);
        }

        if let Some(tests) = &tests {
            without_renamed(gone, &tests.binaries)?.into_iter().for_each(|it| removal.all_of(it));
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

/// Leaves out the properties whose failures fit a test of today, and points to `move` for each
/// property that has a failure.
fn without_renamed(
    gone: Vec<StoredProperty>,
    binaries: &[TestBinary],
) -> Result<Vec<StoredProperty>> {
    let (failing, mut removed): (Vec<_>, Vec<_>) =
        gone.into_iter().partition(|entry| entry.failing().next().is_some());
    if failing.is_empty() {
        return Ok(removed);
    }
    let candidates = RenameCandidates::of(&failing, binaries)?;
    for entry in failing {
        let name = full_name(&entry.property);
        let old = quoted(&name);
        let successors = candidates.successors_of(&entry.property.key);
        let commands: String = (successors.iter())
            .map(|new| format!("\n    cargo gainsay move {old} {}", quoted(&full_name(new))))
            .collect();
        if !successors.is_empty() {
            output::warn(format!(
                "{name} is kept, since it has a failure and may have been renamed. If so, run:{commands}\n  \
                 If it is gone, run `cargo gainsay forget {old}`."
            ));
            continue;
        }
        let tokens = entry.failing().filter_map(|example| token(&entry.property, example));
        let tokens: String =
            tokens.filter(|it| it.len() <= TOKEN_SHOWN).map(|it| format!("\n    {it}")).collect();
        output::warn(format!(
            "{name} has a failure that fits no test. To keep that of a renamed test, run \
             `cargo gainsay move {old} NEW` before you prune. Afterwards only its token is left:{tokens}"
        ));
        removed.push(entry);
    }
    Ok(removed)
}
