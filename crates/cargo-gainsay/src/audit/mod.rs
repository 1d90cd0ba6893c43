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
use crate::cargo::TestBinary;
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
    pub property: String,
    package: String,
    target: String,
    pub test: String,
    /// Whether the test has other properties, which are left out.
    is_singled_out: bool,
    /// Whether it passed in the survey. One that its test expects to fail did not.
    passes: bool,
    /// How long its process took in the survey.
    pub time: Duration,
}

/// The properties that the tests have turned out to hold, each with what was made of its run.
#[derive(Serialize, Deserialize)]
pub struct FoundProperties<T> {
    pub subjects: Vec<(AuditedProperty, T)>,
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

    /// Runs each test once, since only that tells whether it holds a property.
    pub fn survey<T: Send>(
        &self,
        binaries: &[TestBinary],
        timeout: Option<Duration>,
        digest: impl Fn(&TestBinary, &AuditedProperty, &TestResult) -> Result<T> + Sync,
    ) -> Result<FoundProperties<T>> {
        let tests = binaries.iter().flat_map(|it| it.tests.iter().map(move |test| (it, &**test)));
        let tests: Vec<_> = tests.filter(|(binary, test)| self.wants(binary, test)).collect();
        let surveys = on_all_cores(&tests, |&(binary, test)| {
            let request = TestRequest { binary, test, only: None, timeout, isolates: false };
            self.survey_test(request, &digest)
        })?;
        let mut all = FoundProperties { subjects: Vec::new(), failed_tests: Vec::new() };
        for survey in surveys {
            all.subjects.extend(survey.subjects);
            all.failed_tests.extend(survey.failed_tests);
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

    fn survey_test<T>(
        &self,
        request: TestRequest<'_>,
        digest: impl Fn(&TestBinary, &AuditedProperty, &TestResult) -> Result<T>,
    ) -> Result<FoundProperties<T>> {
        let TestRequest { binary, test, .. } = request;
        let whole = self.run(request)?;
        let properties = whole.properties();
        let mut subjects = Vec::new();
        for property in &properties {
            let mut subject = AuditedProperty {
                property: property.clone(),
                package: binary.package.clone(),
                target: binary.target.clone(),
                test: test.to_owned(),
                is_singled_out: false,
                passes: whole.has_passed(property),
                time: whole.time,
            };
            let has_company = properties.len() > 1 && whole.ending == TestEnding::Passed;
            let alone =
                has_company.then(|| self.run(TestRequest { only: Some(property), ..request }));
            // The test may need the earlier ones to have run.
            let alone =
                alone.transpose()?.filter(|run| subject.ending_in(run) == TestEnding::Passed);
            subject.is_singled_out = alone.is_some();
            let digested = digest(binary, &subject, alone.as_ref().unwrap_or(&whole))?;
            subjects.push((subject, digested));
        }
        let has_failed_early = properties.is_empty() && whole.ending != TestEnding::Passed;
        let failed_tests = Vec::from_iter(has_failed_early.then(|| binary.full_name(test)));
        Ok(FoundProperties { subjects, failed_tests })
    }
}

impl AuditedProperty {
    /// How to run it in another build, if that has its test.
    pub fn request<'a>(&'a self, binaries: &'a [TestBinary]) -> Option<TestRequest<'a>> {
        let is_own = |it: &&TestBinary| it.package == self.package && it.target == self.target;
        let only = self.is_singled_out.then_some(&*self.property);
        let binary = binaries.iter().find(is_own)?;
        Some(TestRequest { binary, test: &self.test, only, timeout: None, isolates: false })
    }

    /// How its test ended, unless that was the doing of something else in the test.
    pub fn ending_in(&self, run: &TestResult) -> TestEnding {
        let has_passed = self.passes && run.has_passed(&self.property);
        if has_passed || run.has_hidden(&self.property) { TestEnding::Passed } else { run.ending }
    }
}

impl<T> FoundProperties<T> {
    /// Warns of the tests that may hide a property, and refuses to go on with none.
    pub fn check(&self) -> Result<()> {
        for test in &self.failed_tests {
            output::warn(format!("{test} is left out: it failed before any property began."));
        }
        if self.subjects.is_empty() {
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
