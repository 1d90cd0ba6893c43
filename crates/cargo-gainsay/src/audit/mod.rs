//! What `mutants` and `coverage` share: finding the properties, and running each in a process of its
//! own, with a fixed seed, no shrinking and a copy of the database.

mod run;
pub mod saved;

use std::env;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use clap::Args;
use gainsay_store::Database;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

pub use self::run::{TestEnding, TestRequest, TestResult};
use crate::cargo::{self, TestBinary};
use crate::exit::{CliError, Result};
use crate::output;
use crate::storage::Storage;

/// Which properties run, and on which cases.
#[derive(Args, Clone, Serialize, Deserialize)]
#[command(next_help_heading = "Properties")]
pub struct AuditOptions {
    /// Only tests whose name contains this
    #[arg(long, value_name = "TEXT")]
    only: Vec<String>,
    /// Leave out tests whose name contains this
    #[arg(long, value_name = "TEXT")]
    skip: Vec<String>,
    /// Also run tests that are marked #[ignore]
    #[arg(long)]
    include_ignored: bool,
    /// How many cases each property tries [default: as in `cargo test`]
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroU64>,
    /// The seed of every property [default: GAINSAY_SEED, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct Audit {
    options: AuditOptions,
    pub seed: u64,
    /// The user's database as it was at the start. There is no such file if it was empty.
    snapshot: PathBuf,
}

/// One property in one test.
#[derive(Serialize, Deserialize)]
pub struct AuditedProperty {
    /// Its full name.
    pub name: String,
    package: String,
    target: String,
    pub test: String,
    /// Whether the test has other properties, which are left out.
    runs_alone: bool,
    /// Whether it passed when it was found. One that its test expects to fail did not.
    passes: bool,
    /// How long its process took then.
    pub time: Duration,
}

/// The properties that the tests hold, each with what the caller took from its run.
#[derive(Serialize, Deserialize)]
pub struct FoundProperties<T> {
    pub properties: Vec<(AuditedProperty, T)>,
    /// The tests that failed before they came to any property.
    failed_tests: Vec<String>,
}

impl Audit {
    /// `scratch` must last as long as the audit.
    pub fn new(options: AuditOptions, storage: &Storage, scratch: &Path) -> Result<Self> {
        let snapshot = scratch.join("snapshot.db");
        let database = storage.existing_or_empty()?;
        if database.path().exists() {
            // Unlike a copy of the file, this is whole even if a test is writing to it.
            let (_, warnings) = Database::open_or_new(&snapshot)?.merge(&[database])?;
            warnings.iter().for_each(output::warn);
        }
        let seed = options.seed.or_else(|| env::var("GAINSAY_SEED").ok()?.trim().parse().ok());
        Ok(Self { seed: seed.unwrap_or(0), options, snapshot })
    }

    /// Runs each test once, since only that tells whether it holds a property. `inspect` takes
    /// what the caller needs from each property's run.
    pub fn find_properties<T: Send>(
        &self,
        binaries: &[TestBinary],
        timeout: Option<Duration>,
        inspect: impl Fn(&TestBinary, &AuditedProperty, &TestResult) -> Result<T> + Sync,
    ) -> Result<FoundProperties<T>> {
        let tests = cargo::tests_of(binaries).filter(|(binary, test)| self.wants(binary, test));
        let by_test = on_all_cores(&Vec::from_iter(tests), |&(binary, test)| {
            let request = TestRequest { binary, test, only: None, timeout, isolates: false };
            self.properties_of_test(request, &inspect)
        })?;
        let mut all = FoundProperties { properties: Vec::new(), failed_tests: Vec::new() };
        for found in by_test {
            all.properties.extend(found.properties);
            all.failed_tests.extend(found.failed_tests);
        }
        Ok(all)
    }

    fn wants(&self, binary: &TestBinary, test: &str) -> bool {
        let AuditOptions { only, skip, include_ignored, .. } = &self.options;
        let name = binary.full_name(test);
        let is_in = |parts: &[String]| parts.iter().any(|part| name.contains(part));
        (*include_ignored || !binary.ignored.contains(test))
            && (only.is_empty() || is_in(only))
            && !is_in(skip)
    }

    fn properties_of_test<T>(
        &self,
        request: TestRequest<'_>,
        inspect: impl Fn(&TestBinary, &AuditedProperty, &TestResult) -> Result<T>,
    ) -> Result<FoundProperties<T>> {
        let TestRequest { binary, test, .. } = request;
        let whole = self.run(request)?;
        let names = whole.properties();
        let should_split = names.len() > 1 && whole.ending == TestEnding::Passed;
        let mut properties = Vec::new();
        for name in &names {
            let mut property = AuditedProperty {
                name: name.clone(),
                package: binary.package.clone(),
                target: binary.target.clone(),
                test: test.to_owned(),
                runs_alone: false,
                passes: whole.has_passed(name),
                time: whole.time,
            };
            let alone = should_split.then(|| self.run(TestRequest { only: Some(name), ..request }));
            // A property may pass only after the test's earlier ones have run.
            let alone =
                alone.transpose()?.filter(|run| property.ending_in(run) == TestEnding::Passed);
            property.runs_alone = alone.is_some();
            let finding = inspect(binary, &property, alone.as_ref().unwrap_or(&whole))?;
            properties.push((property, finding));
        }
        let has_failed_early = names.is_empty() && whole.ending != TestEnding::Passed;
        let failed_tests = Vec::from_iter(has_failed_early.then(|| binary.full_name(test)));
        Ok(FoundProperties { properties, failed_tests })
    }
}

impl AuditedProperty {
    /// How to run it in another build, if that has its test.
    pub fn request<'a>(&'a self, binaries: &'a [TestBinary]) -> Option<TestRequest<'a>> {
        let is_own = |it: &&TestBinary| it.package == self.package && it.target == self.target;
        let only = self.runs_alone.then_some(&*self.name);
        let binary = binaries.iter().find(is_own)?;
        Some(TestRequest { binary, test: &self.test, only, timeout: None, isolates: false })
    }

    /// How its test ended, but `Passed` if something else in the test made it fail.
    pub fn ending_in(&self, run: &TestResult) -> TestEnding {
        let has_passed = self.passes && run.has_passed(&self.name);
        if has_passed || run.has_ended_before(&self.name) { TestEnding::Passed } else { run.ending }
    }
}

impl<T> FoundProperties<T> {
    /// Warns of the tests that may hide a property, and refuses to go on with none.
    pub fn check(&self) -> Result<()> {
        for test in &self.failed_tests {
            output::warn(format!("{test} is left out: it failed before any property began."));
        }
        if self.properties.is_empty() {
            let text = "no test that was run holds a property. Check --only, --skip, the packages \
                        and --features.";
            return Err(CliError::Usage(text.to_owned()));
        }
        Ok(())
    }
}

pub fn scratch_folder() -> Result<TempDir> {
    tempfile::tempdir().map_err(|error| CliError::cannot("write in", &env::temp_dir(), error))
}

/// The result of `work` for each item, in their order.
pub fn on_all_cores<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.iter().zip(&mut results));
    let next = || queue.lock().expect("taking an item cannot panic").next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZeroUsize::get) {
            scope.spawn(|| {
                while let Some((item, result)) = next() {
                    *result = Some(work(item));
                }
            });
        }
    });
    results.into_iter().flatten().collect()
}
