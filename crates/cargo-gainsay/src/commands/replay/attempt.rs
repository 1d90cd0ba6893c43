//! Running one stored property through Cargo, in whichever test or example holds it.

use std::collections::{HashMap, hash_map};
use std::fs;
use std::process::Command;

use cargo_metadata::Package;
use gainsay_store::Property;
use tempfile::NamedTempFile;

use crate::cargo::{self, Build, StoredTarget, TestBinary, cannot_run_cargo};
use crate::catalog::full_name;
use crate::exit::{CliError, Result};
use crate::hunt_log::HuntLog;
use crate::output::{self, BOLD};
use crate::storage::Storage;
use crate::text::quoted;

/// The longest token that every system takes in a variable; Windows has the lowest limit.
const LONGEST_TOKEN: usize = 30_000;

pub struct ReplayRequest {
    pub property: Property,
    /// The one case to run. With none, all of the property's examples run.
    pub token: Option<String>,
    pub is_crash: bool,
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

/// Finds and runs the commands that may run a property. Only names that Cargo and libtest have
/// listed go into them, since the database may come from anywhere.
pub struct Runner<'a> {
    pub build: &'a Build,
    storage: &'a Storage,
    members: Vec<Package>,
    /// The tests that have been built, by the options that chose them.
    built: HashMap<(Build, Vec<String>), Vec<TestBinary>>,
}

impl<'a> Runner<'a> {
    pub fn new(build: &'a Build, storage: &'a Storage) -> Result<Self> {
        Ok(Self { build, storage, members: cargo::members()?, built: HashMap::new() })
    }

    /// Whether the property passed, or `None` if nothing runs it.
    pub fn run(&mut self, request: &ReplayRequest) -> Result<Option<bool>> {
        let Some(package) = package_of(&request.property, &self.members, self.storage).cloned()
        else {
            return Ok(None);
        };
        let attempts = self.attempts(&request.property, &package)?.into_iter();
        attempts
            .map(|attempt| attempt.run(request, self.storage))
            .find_map(Result::transpose)
            .transpose()
    }

    /// The commands that may run `property`, from the likeliest on.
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

        let test = property.test.as_deref().or(property.path.split('[').next()).unwrap_or_default();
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
    /// A command that runs a whole target.
    fn broad(command: Command) -> Self {
        Self { command, is_its_test: false }
    }

    /// Whether the property passed, or `None` if the command does not run it.
    fn run(self, request: &ReplayRequest, storage: &Storage) -> Result<Option<bool>> {
        let (mut command, property) = (self.command, &request.property);
        let words: Vec<_> =
            command.get_args().map(|word| quoted(&word.to_string_lossy())).collect();
        let name = full_name(property);
        output::print_line(format!("{BOLD}Replaying {name}{BOLD:#}: cargo {}", words.join(" ")))?;
        command.env("GAINSAY_DATABASE", &storage.path).env("GAINSAY_PHASES", "stored,shrink");
        command.env_remove("GAINSAY_REPLAY");
        command.envs(request.is_crash.then_some(("GAINSAY_ISOLATE", "1")));
        let cannot = |error| CliError::File(format!("cannot make a temporary file: {error}"));
        let token_file = NamedTempFile::new().map_err(cannot)?.into_temp_path();
        match &request.token {
            Some(token) if token.len() > LONGEST_TOKEN => {
                fs::write(&token_file, token).map_err(cannot)?;
                command.env("GAINSAY_REPLAY", format!("@{}", token_file.display()))
            }
            token => command.envs(token.iter().map(|token| ("GAINSAY_REPLAY", token))),
        };
        let log = HuntLog::of(&mut command).map_err(cannot)?;
        let status = command.status().map_err(cannot_run_cargo)?;
        let log = log.read();
        Ok(match log.key_of(property) {
            // `Property::run` returns its failures, so a program can succeed though its property fails.
            Some(key) if log.has_failed(&key) => Some(false),
            // The command may have failed because of another test.
            Some(key) => Some(status.success() || log.has_passed(&key)),
            // Its test may have failed before it came to the property.
            None => (self.is_its_test && !status.success()).then_some(false),
        })
    }
}
