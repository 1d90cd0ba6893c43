//! One process of an audit, and what it has left behind.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use gainsay_store::{Database, Example, Key, Property, State, Timestamp};
use tempfile::TempDir;

use super::{Audit, scratch_folder};
use crate::cargo::TestBinary;
use crate::exit::{CliError, Result};
use crate::hunt_log::Logged;
use crate::running_test::RunningTest;

const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Long enough for any corpus. A plain run replays only as much of one as fits in a second.
const CORPUS_TIME: &str = "1day";

/// One test to run, and how.
#[derive(Clone, Copy)]
pub struct TestRequest<'a> {
    pub binary: &'a TestBinary,
    pub test: &'a str,
    /// The one property to run, of a test that has several.
    pub only: Option<&'a str>,
    pub timeout: Option<Duration>,
    pub isolates: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TestEnding {
    Passed,
    Failed,
    TimedOut,
}

pub struct TestResult {
    pub ending: TestEnding,
    pub time: Duration,
    /// The end of its standard error.
    pub output: String,
    started: Timestamp,
    log: Logged,
    /// Holds the run's database, and the counts of an instrumented build.
    folder: TempDir,
}

impl Audit {
    pub fn run(&self, request: TestRequest<'_>) -> Result<TestResult> {
        let folder = scratch_folder()?;
        if self.snapshot.exists() {
            fs::copy(&self.snapshot, database_in(folder.path()))
                .map_err(|error| CliError::cannot("write in", folder.path(), error))?;
        }
        let (started, clock) = (Timestamp::now(), Instant::now());
        let prepare = |command: &mut Command| self.prepare(command, request, folder.path());
        let mut running = RunningTest::start(request.binary, request.test, prepare)?;
        let ending = loop {
            match running.try_wait()? {
                Some(status) if status.success() => break TestEnding::Passed,
                Some(_) => break TestEnding::Failed,
                None if request.timeout.is_some_and(|timeout| clock.elapsed() > timeout) => {
                    break TestEnding::TimedOut;
                }
                None => thread::sleep(POLL_INTERVAL),
            }
        };
        Ok(TestResult {
            ending,
            time: clock.elapsed(),
            output: running.output(),
            started,
            log: running.log(),
            folder,
        })
    }

    fn prepare(&self, command: &mut Command, request: TestRequest<'_>, folder: &Path) {
        command.env("GAINSAY_AUDIT", request.only.unwrap_or("*"));
        command.env("GAINSAY_SEED", self.seed.to_string());
        command.env("GAINSAY_DATABASE", database_in(folder));
        command.env("LLVM_PROFILE_FILE", folder.join("%p-%m.profraw"));
        // Finding the names in a backtrace takes longer than most properties do.
        command.env("RUST_BACKTRACE", "0").env("GAINSAY_OBSERVE", "0");
        command.envs(request.isolates.then_some(("GAINSAY_ISOLATE", "1")));
        if !command.get_envs().any(|(name, _)| name == "GAINSAY_CORPUS_TIME") {
            command.env("GAINSAY_CORPUS_TIME", CORPUS_TIME);
        }
        if let Some(cases) = self.options.cases {
            command.env("GAINSAY_CASES", cases.to_string()).env_remove("GAINSAY_TIME");
        }
    }
}

fn database_in(folder: &Path) -> PathBuf {
    folder.join("examples.db")
}

/// The full name as the library writes it. Unlike `catalog::full_name`, it escapes nothing.
fn name_of(Property { package, target, path, .. }: &Property) -> String {
    format!("{package}/{target}/{path}")
}

impl TestResult {
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The full names of the properties that began.
    pub(super) fn properties(&self) -> Vec<String> {
        let mut names: Vec<_> = self.log.begun.iter().map(name_of).collect();
        names.sort();
        names.dedup();
        names
    }

    fn key_of(&self, property: &str) -> Option<Key> {
        self.log.begun.iter().find(|begun| name_of(begun) == property).map(|begun| begun.key)
    }

    pub(super) fn has_passed(&self, property: &str) -> bool {
        self.key_of(property).is_some_and(|key| self.log.has_passed(&key))
    }

    /// Whether the test ended in another property, before it came to this one.
    pub(super) fn has_ended_before(&self, property: &str) -> bool {
        self.key_of(property).is_none() && self.log.unpassed().next().is_some()
    }

    /// Whether the process ended in the middle of this property.
    pub fn has_died_in(&self, property: &str) -> bool {
        self.key_of(property).is_some() && self.cases(property).is_none()
    }

    /// How many examples and valid cases the property tried, if it came to its end.
    pub fn cases(&self, property: &str) -> Option<u64> {
        self.log.tried_by(&self.key_of(property)?)
    }

    /// The case that the property failed on, if it stored that.
    pub fn failing_case(&self, property: &str) -> Result<Option<(Property, Example)>> {
        let key = self.key_of(property);
        let database = Database::open_or_new(database_in(self.folder()))?;
        let mut examples = database.examples()?.value.into_iter();
        let example = examples.find(|it| {
            Some(it.key) == key && it.state == State::Failing && it.updated >= self.started
        });
        let property = database.properties()?.value.into_iter().find(|it| Some(it.key) == key);
        Ok(property.zip(example))
    }
}
