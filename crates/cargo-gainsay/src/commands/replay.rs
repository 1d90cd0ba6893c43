//! `cargo gainsay replay`.

use std::collections::{HashMap, HashSet, hash_map};
use std::process::Command;

use cargo_metadata::Package;
use clap::Args;
use gainsay_engine::Record;
use gainsay_engine::token::{Owner, Token};
use gainsay_store::{Example, Property, State};

use crate::cargo::{self, Build, StoredTarget, TestBinary, cannot_run_cargo};
use crate::catalog::{self, Match, StoredProperty, full_name};
use crate::exit::{CliError, Exit, Result};
use crate::hunt_log::HuntLog;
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
    let record = Record::decode_stored(&example.failure.choices, &example.failure.layout).ok()?;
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
        let mut finder = Finder { build: &self.build, built: HashMap::new() };

        let mut replayed = Vec::new();
        for found in &matches {
            let property = &found.entry.property;
            let attempts = match package_of(property, &members, storage) {
                Some(package) => finder.attempts(property, package)?,
                None => Vec::new(),
            };
            let mut tried = attempts.into_iter().map(|attempt| attempt.run(found, storage));
            match tried.find_map(Result::transpose).transpose()? {
                Some(has_passed) => replayed.push((found, has_passed)),
                None => output::warn(format!("no test or example runs {}.", full_name(property))),
            }
        }

        // `Property::run` returns its failures, so a program can succeed though its property fails.
        let examples = database.examples()?.value.into_iter();
        let failing: HashSet<_> =
            examples.filter(|example| example.state == State::Failing).map(|e| e.key).collect();
        let failed = replayed.iter().filter(|(found, has_passed)| {
            !has_passed || !found.by_id && failing.contains(&found.entry.property.key)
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
                 gone, run `cargo gainsay prune --gone` or `forget`.",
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
}

/// 0.1.0 stored no package for a test that was started without Cargo, so its file has to tell.
fn package_of<'a>(
    property: &Property,
    members: &'a [Package],
    storage: &Storage,
) -> Option<&'a Package> {
    if !property.package.is_empty() {
        return members.iter().find(|package| package.name.as_str() == property.package);
    }
    let file = storage.root.join(property.target.strip_prefix("file:")?);
    let mut manifests = file.ancestors().map(|folder| folder.join("Cargo.toml"));
    manifests.find_map(|manifest| members.iter().find(|package| package.manifest_path == manifest))
}

/// Finds the commands that may run a property. Only names that Cargo and libtest have listed go
/// into them, since the database may come from anywhere.
struct Finder<'a> {
    build: &'a Build,
    /// The tests that have been built, by the options that chose them.
    built: HashMap<(Build, Vec<String>), Vec<TestBinary>>,
}

impl Finder<'_> {
    /// The likeliest comes first.
    fn attempts(&mut self, property: &Property, package: &Package) -> Result<Vec<Attempt>> {
        let stored = StoredTarget::of(property, package);
        let build = self.build.with_features_of(&stored);
        let cargo = |subcommand, target: &[String]| {
            let mut command = build.command(subcommand);
            command.args(["--quiet", "-p", package.name.as_str()]).args(target);
            command
        };
        let mut attempts = Vec::new();
        match stored.options.first().map(String::as_str) {
            Some("--doc") => return Ok(vec![Attempt::broad(cargo("test", &stored.options))]),
            // A binary's `main` is never started: it may do anything.
            Some("--example") if property.test.is_none() => {
                attempts.push(Attempt::broad(cargo("run", &stored.options)));
            }
            _ => {}
        }

        let targets =
            if stored.options.is_empty() { vec!["--tests".into()] } else { stored.options };
        let choice = (build.clone(), [&[package.name.to_string()], &targets[..]].concat());
        let binaries = match self.built.entry(choice) {
            hash_map::Entry::Occupied(known) => known.into_mut(),
            hash_map::Entry::Vacant(new) => {
                new.insert(cargo::test_binaries_of(cargo("test", &targets))?)
            }
        };
        binaries.sort_by_key(|binary| !binary.holds(property));

        let test = property.test.as_ref().unwrap_or(&property.path);
        for binary in binaries.iter().filter(|binary| binary.lists(test)) {
            let mut command = cargo("test", &binary.target_arguments());
            command.arg("--").args(binary.test_arguments(test));
            attempts.push(Attempt { command, is_its_test: true });
        }
        // `Property::new` may be called from any test, and keeps its key when that is renamed.
        let is_anywhere = property.target.starts_with("file:");
        let may_run_it = |binary: &&TestBinary| {
            if binary.uses_libtest { is_anywhere } else { binary.holds(property) }
        };
        let whole = binaries.iter().filter(may_run_it).filter(|binary| !binary.tests.is_empty());
        attempts.extend(whole.map(|it| Attempt::broad(cargo("test", &it.target_arguments()))));
        Ok(attempts)
    }
}

/// A command that may run a property.
struct Attempt {
    command: Command,
    /// Whether it runs just the test that the property was stored with.
    is_its_test: bool,
}

impl Attempt {
    fn broad(command: Command) -> Self {
        Self { command, is_its_test: false }
    }

    /// Whether the property passed, or `None` if the command does not run it.
    fn run(self, found: &Match, storage: &Storage) -> Result<Option<bool>> {
        let (mut command, property) = (self.command, &found.entry.property);
        let words: Vec<_> =
            command.get_args().map(|word| quoted(&word.to_string_lossy())).collect();
        let name = full_name(property);
        output::print_line(format!("{BOLD}Replaying {name}{BOLD:#}: cargo {}", words.join(" ")))?;
        command.env("GAINSAY_DATABASE", &storage.path).env("GAINSAY_PHASES", "stored,shrink");
        command.env_remove("GAINSAY_REPLAY");
        // With no token, the example still runs, along with the property's other ones.
        if let Some(example) = found.entry.examples.first().filter(|_| found.by_id) {
            let token = token(property, example).filter(|token| token.len() <= LONGEST_TOKEN);
            command.envs(token.map(|token| ("GAINSAY_REPLAY", token)));
            command.envs(example.failure.crash.then_some(("GAINSAY_ISOLATE", "1")));
        }
        let log = HuntLog::of(&mut command)
            .map_err(|error| CliError::File(format!("cannot make a temporary file: {error}")))?;
        let status = command.status().map_err(cannot_run_cargo)?;
        let log = log.read();
        Ok(match log.key_of(property) {
            // The command may have failed for another test's sake.
            Some(key) => Some(status.success() || log.unpassed().all(|other| other != key)),
            // Its test may have failed before it came to the property.
            None => (self.is_its_test && !status.success()).then_some(false),
        })
    }
}
