//! This program as the Cargo of cargo-mutants. It passes every call on to the real one, but where
//! that would run the tests, it runs the properties.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::detection::{self, Timeouts};
use crate::audit::{Audit, FoundProperties, TestEnding};
use crate::cargo::{self, TestBinary, cannot_run_cargo};
use crate::exit::{CliError, Exit, Result};
use crate::output;

/// Names the file of the [`Instructions`], and makes this program a stand-in.
pub(super) const VARIABLE: &str = "__GAINSAY_MUTANTS";

/// Cargo's options that choose targets begin with one of these.
const TARGET_OPTIONS: [&str; 6] =
    ["--lib", "--bin", "--example", "--test", "--bench", "--all-targets"];

/// The properties, as they ran with no mutant. One that failed has its output.
pub(super) type Baseline = FoundProperties<Option<String>>;

/// What the stand-in needs to know.
#[derive(Serialize, Deserialize)]
pub(super) struct Instructions {
    pub audit: Audit,
    pub timeouts: Timeouts,
    /// The N of `--keep=N`: a mutant that takes more cases to kill is hard.
    pub easy_cases: Option<u64>,
    /// Whose properties run, or all for an empty list. `None` leaves that to cargo-mutants.
    pub packages: Option<Vec<String>>,
    /// The real Cargo.
    pub cargo: OsString,
    /// The user's workspace, of which cargo-mutants makes a copy for each of its jobs.
    pub root: PathBuf,
    /// Holds a target folder for each copy.
    pub builds: PathBuf,
    pub scratch: PathBuf,
}

/// Acts as Cargo, if cargo-mutants has started this program as that.
pub fn act_if_asked() -> Option<Result> {
    let file = PathBuf::from(env::var_os(VARIABLE)?);
    Some(
        read::<Instructions>(&file)
            .and_then(|instructions| instructions.act(env::args_os().skip(1).collect())),
    )
}

impl Instructions {
    pub fn save(&self) -> Result<PathBuf> {
        let file = self.scratch.join("instructions.json");
        write(&file, self).map(|()| file)
    }

    /// `None` until the baseline has run, which it does before any mutant.
    pub fn baseline(&self) -> Result<Option<Baseline>> {
        let file = self.baseline_file();
        file.exists().then(|| read(&file)).transpose()
    }

    fn baseline_file(&self) -> PathBuf {
        self.scratch.join("baseline.json")
    }

    fn act(&self, arguments: Vec<OsString>) -> Result {
        let is_test = arguments.first().is_some_and(|first| first == "test");
        let only_builds = arguments.iter().any(|argument| argument == "--no-run");
        let mut cargo = Command::new(&self.cargo);
        cargo.env_remove(VARIABLE).env_remove("CARGO");
        if is_test {
            cargo.args(self.for_properties(arguments));
            if let Some(folder) = self.target_folder()? {
                cargo.env("CARGO_TARGET_DIR", &folder).env("CARGO_BUILD_BUILD_DIR", &folder);
            }
        } else {
            cargo.args(arguments);
        }
        if !is_test || only_builds {
            return Ok(Exit::found_if(!cargo.status().map_err(cannot_run_cargo)?.success()));
        }
        let binaries = cargo::test_binaries_of(cargo)?;
        match self.baseline()? {
            Some(baseline) => detection::run_properties(self, &baseline, &binaries),
            None => self.run_baseline(&binaries),
        }
    }

    /// The arguments of `cargo test`, with our packages and targets. cargo-mutants would give its
    /// baseline only the packages that it mutates, and would run doctests too.
    fn for_properties(&self, arguments: Vec<OsString>) -> Vec<OsString> {
        let starts_with_any = |argument: &OsString, starts: &[&str]| {
            starts.iter().any(|start| argument.as_encoded_bytes().starts_with(start.as_bytes()))
        };
        let mut arguments: Vec<_> = arguments.into_iter().take_while(|it| it != "--").collect();
        if let Some(packages) = &self.packages {
            arguments.retain(|it| !starts_with_any(it, &["--package=", "--workspace"]));
            arguments.extend(cargo::selection(packages).map(OsString::from));
        }
        if !arguments.iter().any(|it| starts_with_any(it, &TARGET_OPTIONS)) {
            arguments.push("--tests".into());
        }
        arguments
    }

    fn run_baseline(&self, binaries: &[TestBinary]) -> Result {
        let baseline =
            self.audit.find_properties(binaries, self.timeouts.timeout, |_, audited, run| {
                Ok(match audited.ending_in(run) {
                    TestEnding::Passed => None,
                    TestEnding::Failed => Some(run.output.clone()),
                    TestEnding::TimedOut => Some("It ran for longer than --timeout.".to_owned()),
                })
            })?;
        write(&self.baseline_file(), &baseline)?;
        let has_failure = baseline.properties.iter().any(|(_, failure)| failure.is_some());
        Ok(Exit::found_if(has_failure || baseline.properties.is_empty()))
    }

    /// The target folder of this copy of the workspace, or `None` with `--in-place`.
    ///
    /// The folder outlasts the copy, so the next run need not build the dependencies. The user's own
    /// target folder will not do: there, Cargo would mistake one copy's build for another's.
    fn target_folder(&self) -> Result<Option<PathBuf>> {
        let claim = || {
            let copy = env::current_dir()?.canonicalize()?;
            let is_in_place = copy == self.root.canonicalize()?;
            (!is_in_place).then(|| Ok((self.claim_number(&copy)?, copy))).transpose()
        };
        let claimed =
            claim().map_err(|it: io::Error| CliError::cannot("use", &self.scratch, it))?;
        let Some(((number, is_new), copy)) = claimed else { return Ok(None) };
        if is_new {
            outdate_builds_of(&copy)?;
        }
        Ok(Some(self.builds.join(number.to_string())))
    }

    /// A number that no other copy has, and whether `copy` has just been given it.
    fn claim_number(&self, copy: &Path) -> io::Result<(usize, bool)> {
        let (name, mut number) = (copy.as_os_str().as_encoded_bytes(), 0);
        loop {
            let claim = self.scratch.join(format!("copy-{number}"));
            match File::create_new(&claim) {
                Ok(mut file) => return file.write_all(name).map(|()| (number, true)),
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
                Err(_) if fs::read(&claim)? == name => return Ok((number, false)),
                Err(_) => number += 1,
            }
        }
    }
}

/// Makes Cargo rebuild the copy. Its target folder holds the build of an earlier mutant, and on some
/// systems a copied file keeps a date from before that.
fn outdate_builds_of(copy: &Path) -> Result<()> {
    for target in cargo::members()?.iter().flat_map(|package| &package.targets) {
        let file = target.src_path.canonicalize().unwrap_or_default();
        if file.starts_with(copy) {
            let opened = File::options().write(true).open(&file);
            opened
                .and_then(|opened| opened.set_modified(SystemTime::now()))
                .map_err(|error| CliError::cannot("touch", &file, error))?;
        }
    }
    Ok(())
}

fn write(file: &Path, value: &impl Serialize) -> Result<()> {
    output::write_to(Some(file), |out| output::json_line(out, value))
}

fn read<T: DeserializeOwned>(file: &Path) -> Result<T> {
    let read = fs::read(file).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
    read.map_err(|error| CliError::cannot("read", file, error))
}
