//! `cargo gainsay replay`.

use std::collections::HashSet;
use std::process::{Command, ExitStatus};

use cargo_metadata::Package;
use clap::Args;
use gainsay_engine::Record;
use gainsay_engine::token::{Owner, Token};
use gainsay_store::{Example, Property, State};

use crate::cargo::{self, Build, TestBinary, cannot_run_cargo};
use crate::catalog::{self, Match, StoredProperty, full_name};
use crate::exit::{CliError, Exit, Result};
use crate::output::{self, BOLD};
use crate::storage::Storage;
use crate::text::{count, quoted};

/// The longest token that every system takes in a variable; Windows has the lowest limit.
const LONGEST_TOKEN: usize = 30_000;

/// Run stored examples again, with no search
///
/// A property runs all of its examples, and those that pass are marked as fixed. An id runs that
/// one case. With no argument, every property that has a failing example is run.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay replay
  cargo gainsay replay a_discount_is_never_negative
  cargo gainsay replay 3fa9c1 --release")]
pub struct Replay {
    /// A property's name, or the start of an example's id
    #[arg(value_name = "NAME|ID")]
    what: Vec<String>,
    #[command(flatten)]
    build: Build,
}

/// An example's replay token, unless its choices are of a format that this release cannot read.
pub fn token(property: &Property, example: &Example) -> Option<String> {
    let record = Record::decode(&example.failure.choices).ok()?;
    let owner = Owner::new(&property.package, &property.target, &property.path);
    Some(Token::new(owner, record).encode())
}

impl Replay {
    pub fn run(self, storage: &Storage) -> Result {
        let database = storage.existing()?;
        let matches = self.select(catalog::load(&database)?)?;
        if matches.is_empty() {
            output::print_line("No stored example is failing.")?;
            return Ok(Exit::Clean);
        }
        let members = cargo::members()?;
        let binaries = self.binaries(&matches, &members)?;

        let mut replayed = Vec::new();
        for found in &matches {
            let property = &found.entry.property;
            let command = match property.test {
                Some(_) => self.test(property, &binaries),
                None => self.example(property, &members).or_else(|| self.test(property, &binaries)),
            };
            match command {
                Some(command) => replayed.push((found, replay(found, command, storage)?)),
                None => output::warn(format!("no test or example runs {}.", full_name(property))),
            }
        }

        // `Property::run` returns its failures, so a program can succeed though its property fails.
        let examples = database.examples()?.value.into_iter();
        let failing: HashSet<_> =
            examples.filter(|example| example.state == State::Failing).map(|e| e.key).collect();
        let failed = replayed.iter().filter(|(found, status)| {
            !status.success() || !found.by_id && failing.contains(&found.entry.property.key)
        });
        let (failed, missing) = (failed.count(), matches.len() - replayed.len());
        output::print_line(format!(
            "Replayed {}: {failed} failing, {} passing.",
            count(replayed.len(), "property"),
            replayed.len() - failed
        ))?;
        if missing > 0 && failed == 0 {
            return Err(CliError::Usage(format!(
                "{} could not be replayed. Pass the --features that the test needs, or if it is \
                 gone, run `cargo gainsay prune --gone`.",
                count(missing, "property")
            )));
        }
        Ok(Exit::found_if(failed > 0))
    }

    fn select(&self, entries: Vec<StoredProperty>) -> Result<Vec<Match>> {
        if self.what.is_empty() {
            let failing = entries.into_iter().filter(|entry| entry.failing().next().is_some());
            return Ok(failing.map(|entry| Match { entry, by_id: false }).collect());
        }
        self.what.iter().map(|what| catalog::find(&entries, what)).collect()
    }

    /// Builds the tests of only those packages that have something to replay.
    fn binaries(&self, matches: &[Match], members: &[Package]) -> Result<Vec<TestBinary>> {
        let wanted: HashSet<_> =
            matches.iter().map(|found| &found.entry.property.package).collect();
        let names = members.iter().map(|package| package.name.to_string());
        let packages: Vec<_> = names.filter(|name| wanted.contains(name)).collect();
        if packages.is_empty() { Ok(Vec::new()) } else { self.build.test_binaries(&packages) }
    }

    /// How to run a property's test. Only names that Cargo and libtest listed go into the command,
    /// since the database may come from anywhere.
    fn test(&self, property: &Property, binaries: &[TestBinary]) -> Option<Command> {
        let test = property.test.as_ref().unwrap_or(&property.path);
        let candidates = binaries
            .iter()
            .filter(|binary| binary.package == property.package && binary.tests.contains(test));
        let binary = candidates.min_by_key(|binary| !binary.holds(property))?;
        let mut command = self.build.command("test");
        command.arg("--quiet").args(["-p", &binary.package]).args(binary.target_arguments());
        command.arg("--").args(binary.test_arguments(test));
        Some(command)
    }

    /// How to run a property in an example's `main`. A binary is never started: it may do anything.
    fn example(&self, property: &Property, members: &[Package]) -> Option<Command> {
        let name = property.cargo_target.as_ref()?.strip_prefix("--example ")?;
        let package = members.iter().find(|package| package.name.as_str() == property.package)?;
        package.targets.iter().find(|target| target.is_example() && target.name == name)?;
        let mut command = self.build.command("run");
        command.args(["--quiet", "-p", &property.package, "--example", name]);
        Some(command)
    }
}

fn replay(found: &Match, mut command: Command, storage: &Storage) -> Result<ExitStatus> {
    let words: Vec<_> = command.get_args().map(|word| quoted(&word.to_string_lossy())).collect();
    let name = full_name(&found.entry.property);
    output::print_line(format!("{BOLD}Replaying {name}{BOLD:#}: cargo {}", words.join(" ")))?;
    command.env("GAINSAY_DATABASE", &storage.path).env("GAINSAY_PHASES", "stored,shrink");
    command.env_remove("GAINSAY_REPLAY");
    // With no token, the example still runs, along with the property's other ones.
    if let Some(example) = found.entry.examples.first().filter(|_| found.by_id) {
        let token =
            token(&found.entry.property, example).filter(|token| token.len() <= LONGEST_TOKEN);
        command.envs(token.map(|token| ("GAINSAY_REPLAY", token)));
        command.envs(example.failure.crash.then_some(("GAINSAY_ISOLATE", "1")));
    }
    command.status().map_err(cannot_run_cargo)
}
