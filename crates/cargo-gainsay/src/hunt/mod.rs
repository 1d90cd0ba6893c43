//! `cargo gainsay hunt`.

mod account;
mod pace;
mod partition;
mod progress;
mod schedule;
mod totals;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use clap::Args;
use gainsay_store::Example;

use self::partition::Partition;
use self::schedule::{HuntLimits, HuntedTest};
use self::totals::Totals;
use crate::cargo::instrument::Unavailable;
use crate::cargo::{Build, TestBinary};
use crate::catalog;
use crate::commands::list::rows;
use crate::exit::{CliError, Exit, Result};
use crate::github;
use crate::output::{self, heed};
use crate::storage::Storage;
use crate::text::{count, rough_time};

/// Search for failures on all cores, guided by coverage, for a given time
///
/// The tests are built so that the search sees which code each case reaches, and what that code
/// compares. Each test runs once, in a process of its own. Those that turn out to hold a property then
/// share the remaining time, until they fail or have tried every case. Failures go in the database,
/// and so do the cases that reached new code, from which the next hunt goes on.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay hunt --time 10m
  cargo gainsay hunt --time 8h -j 16 --release
  cargo gainsay hunt --time 30m --partition 2/8
  cargo gainsay hunt -p shop discount")]
pub struct Hunt {
    /// Only tests whose name contains this
    filter: Option<String>,
    /// How long to search, not counting the build
    #[arg(long, short, value_name = "DURATION", default_value = "1m", value_parser = duration)]
    time: Duration,
    /// How many tests run at once [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Only this package [default: the whole workspace]
    #[arg(long, short, value_name = "NAME")]
    package: Vec<String>,
    /// Hunt only this job's part of the tests, such as 2/8 in the second of eight jobs
    #[arg(long, value_name = "M/N")]
    partition: Option<Partition>,
    /// Also run tests that are marked #[ignore]
    #[arg(long)]
    include_ignored: bool,
    /// How long a test may go on after the time is up, to shrink a failure, before it is stopped
    #[arg(long, value_name = "DURATION", default_value = "1m", value_parser = duration)]
    grace: Duration,
    /// Search by chance alone, with the tests as `cargo test` builds them
    #[arg(long)]
    blind: bool,
    #[command(flatten)]
    build: Build,
}

fn duration(text: &str) -> std::result::Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(Duration::ZERO) => Err("it must be more than zero".to_owned()),
        parsed => parsed.map_err(|error| error.to_string()),
    }
}

impl Hunt {
    pub fn run(self, storage: &Storage) -> Result {
        // A file that cannot take the failures is better found now than after a night's search.
        let database = storage.existing_or_new()?;
        let known = heed(database.examples()?)
            .into_iter()
            .map(|example| (example.key, example.id, example.since));
        let known: HashSet<_> = known.collect();

        let binaries = self.test_binaries()?;
        let mut tests = Vec::new();
        for binary in &binaries {
            let wanted = |test: &&String| {
                let name = binary.full_name(test);
                (self.include_ignored || !binary.ignored.contains(*test))
                    && self.filter.as_ref().is_none_or(|part| name.contains(part))
            };
            tests.extend(binary.tests.iter().filter(wanted).map(|test| (binary, test)));
        }
        // With no test at all, the filter is at fault in every job.
        let partition = self.partition.filter(|_| !tests.is_empty());
        if let Some(partition) = partition {
            tests = partition.of(tests, |(binary, test)| binary.full_name(test));
        }
        let tests = tests.into_iter().map(|(binary, test)| HuntedTest::new(binary, test)).collect();

        let jobs =
            self.jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
        let limits = HuntLimits { time: self.time, grace: self.grace, jobs };
        let totals = schedule::hunt(tests, limits, &storage.path)?;
        if totals.properties.is_empty() && totals.not_reached == 0 {
            if let Some(partition) = partition {
                output::print_line(format!("Partition {partition} has no property to hunt."))?;
                return Ok(Exit::Clean);
            }
            return Err(CliError::Usage(
                "no test that was run holds a property. Check the filter, -p and --features."
                    .to_owned(),
            ));
        }

        let mut entries = catalog::load(&database)?;
        for entry in &mut entries {
            // Another run may have stored failures of its own meanwhile.
            entry.examples.retain(|Example { key, id, since, .. }| {
                totals.unpassed.contains(key) && !known.contains(&(*key, *id, *since))
            });
        }
        let new: usize = entries.iter().map(|entry| entry.examples.len()).sum();
        let (table, summary) =
            (progress::table(&totals, usize::MAX), summary(&totals, new, storage));
        output::print_line(format!("{}{table}\n{summary}", rows(&entries)))?;
        for entry in &entries {
            let title = format!("Property `{}` failed", entry.property.path);
            for Example { failure, .. } in entry.failing() {
                let text = format!("{}\n\n{}", failure.value, failure.message);
                github::annotate("error", &storage.root, &failure.origin, &title, &text)?;
            }
        }
        Ok(Exit::found_if(totals.failed > 0))
    }

    fn test_binaries(&self) -> Result<Vec<TestBinary>> {
        if self.blind {
            return self.build.test_binaries(&self.package);
        }
        let built = self.build.instrumented_test_binaries(&self.package)?;
        if let Some(Unavailable(why)) = built.unavailable {
            output::warn(format!("this hunt is blind, since {why}."));
        }
        Ok(built.binaries)
    }
}

fn summary(totals: &Totals, new: usize, storage: &Storage) -> String {
    let (cases, failed, elapsed) = (totals.cases(), totals.failed, rough_time(totals.elapsed));
    let properties = count(totals.properties.len(), "property");
    // A process that dies may not have said how far it got.
    let tried = if cases == 0 { properties } else { format!("{cases} cases of {properties}") };
    let mut text = format!("Tried {tried} in {elapsed}: {failed} failed.");
    if let edges @ 1.. = totals.progress().map(|it| it.edges).sum::<u64>() {
        let latest = totals.progress().filter_map(|it| it.last_new_edge).max();
        let news = latest.map_or("none of them is new".to_owned(), |time| {
            format!("the last new one came {} ago", rough_time(time.elapsed().unwrap_or_default()))
        });
        let edges = count(edges as usize, "edge");
        let summed = if totals.properties.len() > 1 { ", summed over the properties" } else { "" };
        text += &format!("\nThey reached {edges} of the code{summed}; {news}.");
    }
    if new > 0 {
        text += &format!("\n{} in {}.", count(new, "new example"), storage.path.display());
    }
    if totals.not_reached > 0 {
        text += &format!(
            "\nThe time ran out before {} could start.",
            count(totals.not_reached, "test")
        );
    }
    text
}
