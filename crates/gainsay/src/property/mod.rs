//! What users write: a property, its settings, and what its body may call.

pub(crate) mod case;
pub(crate) mod discard;
pub(crate) mod identity;
pub(crate) mod minimise;
pub(crate) mod platform;
pub(crate) mod settings;
mod shared;
pub(crate) mod signals;
mod toml;

use crate::property::identity::Identity;
use crate::property::settings::{DatabaseSetting, Layer};
use crate::report::conclusion;
use crate::report::warning::HealthLevel;
use crate::run::usage_error::misuse;
use crate::run::{self, Body, Example, Finished, Purpose};
use crate::{
    Case, HealthCheck, IntoDuration, IntoGenerator, IntoThreads, Outcome, Phase, Verbosity,
};
use std::fmt::Debug;
use std::panic::Location;
use std::path::PathBuf;

/// A property and its settings: what `#[given]` builds, for use without the macro. Each key of
/// `#[settings]` is the method of the same name.
///
/// ```
/// use gainsay::prelude::*;
///
/// Property::new("sorting keeps the length").cases(1_000).check(|case| {
///     let mut xs = case.draw(vecs(any::<i32>()));
///     let before = xs.len();
///     xs.sort();
///     assert_eq!(xs.len(), before);
/// });
/// ```
///
/// The settings, by what they are for:
///
/// ```
/// use gainsay::{HealthCheck, Phase, Property, Verbosity};
///
/// let stored = Property::new("round trip").key("u32").database("target/examples.db").corpus_time("5s");
/// let thorough = Property::new("soak").cases(1_000_000).time("10m").seed(7).max_failures(3);
/// let hasty = Property::new("slow").no_database().shrink_calls(500).shrink_time("5s").explain(false);
/// let repeatable = Property::new("pinned").seed(7).literals(false);
/// let regressions = Property::new("known").phases([Phase::Explicit, Phase::Stored]);
/// let seeded = Property::new("documents").samples("tests/samples");
/// let guarded = Property::new("parser").isolate(true).timeout("2s").deadline("200ms");
/// let talkative = Property::new("carts")
///     .statistics(true)
///     .observe(true)
///     .verbosity(Verbosity::Verbose)
///     .annotations(false);
/// let strict = Property::new("rare")
///     .deny(HealthCheck::FilterTooMuch)
///     .warn(HealthCheck::TooLarge)
///     .allow(HealthCheck::TooSlow);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a property does nothing until `check` or `run` is called"]
pub struct Property {
    pub(crate) identity: Identity,
    pub(crate) layer: Layer,
}

impl Property {
    /// A property whose examples are stored under the package, the calling file and `name`.
    #[track_caller]
    pub fn new(name: impl Into<String>) -> Property {
        let identity = Identity::new(name.into(), Location::caller());
        Property { identity, layer: Layer::default() }
    }

    /// Adds to the name, so that each type or parameter that one function is run for has its own
    /// stored examples.
    pub fn key(mut self, suffix: impl ToString) -> Property {
        self.identity.suffixes.push(suffix.to_string());
        self
    }

    /// How many valid cases to run, mutated ones included. The default is 256, or no limit if there
    /// is a [`time`](Self::time).
    #[track_caller]
    pub fn cases(mut self, cases: u64) -> Property {
        if cases == 0 {
            misuse(
                "`cases` is 0. Ask for at least one, or leave the search out with `phases`.".into(),
            );
        }
        self.layer.budget.get_or_insert_default().cases = Some(cases);
        self
    }

    /// How long to search, such as `"30s"`. With [`cases`](Self::cases) too, the search ends at
    /// whichever comes first.
    #[track_caller]
    pub fn time(mut self, time: impl IntoDuration) -> Property {
        self.layer.budget.get_or_insert_default().time = Some(time.into_duration());
        self
    }

    /// Fixes the cases: they are the same in every profile, for one release, one pointer width and
    /// one set of [`literals`](Self::literals). By default each run has a new seed.
    pub fn seed(mut self, seed: u64) -> Property {
        self.layer.seed = Some(Some(seed));
        self
    }

    /// Whether some cases take the numbers, characters and strings that are written in the package's
    /// own source. It is on by default. Turn it off to make a seed give the same cases after any edit.
    pub fn literals(mut self, literals: bool) -> Property {
        self.layer.literals = Some(literals);
        self
    }

    /// How many cases to run at once: a number, or `"auto"` for the cores that other tests leave
    /// free. The default is 1. It applies to a `#[given]` function, and to
    /// [`check_shared`](Self::check_shared) and the methods beside that.
    #[track_caller]
    pub fn threads(mut self, threads: impl IntoThreads) -> Property {
        self.layer.threads = Some(threads.into_threads());
        self
    }

    /// Keeps examples in this file, and not in `.gainsay/examples.db`. A relative path starts at the
    /// workspace root. As in `gainsay.toml`, `"off"` means [`Property::no_database`].
    #[track_caller]
    pub fn database(mut self, file: impl Into<PathBuf>) -> Property {
        self.layer.database = Some(DatabaseSetting::named(file));
        self
    }

    /// Neither reads nor writes the example database, whatever `GAINSAY_DATABASE` says.
    pub fn no_database(mut self) -> Property {
        self.layer.database = Some(DatabaseSetting::Off);
        self
    }

    /// Runs each file in this folder, or below it, as the value of the one argument of a `#[given]`
    /// function, which must be text or bytes. The search then starts from those that pass. A
    /// relative path starts where Cargo runs a test, which is the package's folder.
    pub fn samples(mut self, folder: impl Into<PathBuf>) -> Property {
        self.layer.samples = Some(folder.into());
        self
    }

    /// How long to replay the corpus that `cargo gainsay hunt` has stored, if there is one. The
    /// default is a second.
    #[track_caller]
    pub fn corpus_time(mut self, time: impl IntoDuration) -> Property {
        self.layer.corpus_time = Some(Some(time.into_duration()));
        self
    }

    /// Whether to find out, after shrinking, which values matter. It is on by default.
    pub fn explain(mut self, explain: bool) -> Property {
        self.layer.explain = Some(explain);
        self
    }

    /// The search stops at this many failures in distinct places. The default is 1.
    #[track_caller]
    pub fn max_failures(mut self, count: usize) -> Property {
        if count == 0 {
            misuse("`max_failures` is 0. Give at least 1.".into());
        }
        self.layer.max_failures = Some(count);
        self
    }

    /// Runs only these phases. All run by default.
    pub fn phases(mut self, phases: impl IntoIterator<Item = Phase>) -> Property {
        self.layer.phases = Some(phases.into_iter().collect());
        self
    }

    /// How many calls of the body the shrinking of one failure may make. The default is 20,000.
    /// The next run goes on from where it stopped.
    pub fn shrink_calls(mut self, calls: u64) -> Property {
        self.layer.shrink_calls = Some(calls);
        self
    }

    /// How long the shrinking of one failure may take. The default is a minute.
    #[track_caller]
    pub fn shrink_time(mut self, time: impl IntoDuration) -> Property {
        self.layer.shrink_time = Some(time.into_duration());
        self
    }

    /// Fails a case that takes longer than this, such as `"200ms"`, twice in a row. It is measured
    /// when the case ends, and has a quarter's grace. There is none by default.
    #[track_caller]
    pub fn deadline(mut self, time: impl IntoDuration) -> Property {
        self.layer.deadline = Some(Some(time.into_duration()));
        self
    }

    /// Whether to run the cases in a child process, where an abort, a stack overflow, a signal or
    /// `process::exit` is a failure like any other. What the body changes stays in the child.
    ///
    /// The child runs the enclosing test again, so this applies only to an outermost
    /// [`check`](Self::check) in a test, and is a usage error anywhere else.
    pub fn isolate(mut self, isolate: bool) -> Property {
        self.layer.isolate = Some(isolate);
        self
    }

    /// Stops and fails a case that is still running after this long, such as `"2s"`. It implies
    /// [`isolate`](Self::isolate). There is none by default.
    #[track_caller]
    pub fn timeout(mut self, time: impl IntoDuration) -> Property {
        self.layer.timeout = Some(Some(time.into_duration()));
        self
    }

    /// Whether to count [events](crate::event), repeated cases and time, and add them to the report,
    /// which a test then prints even if it passes.
    pub fn statistics(mut self, statistics: bool) -> Property {
        self.layer.statistics = Some(statistics);
        self
    }

    /// Whether to store the run's cases in the example database, for `cargo gainsay report`.
    pub fn observe(mut self, observe: bool) -> Property {
        self.layer.observe = Some(observe);
        self
    }

    /// How much to say.
    pub fn verbosity(mut self, verbosity: Verbosity) -> Property {
        self.layer.verbosity = Some(verbosity);
        self
    }

    /// Whether a test on GitHub Actions marks the line of each failure and warning, as it does by
    /// default.
    pub fn annotations(mut self, annotations: bool) -> Property {
        self.layer.annotations = Some(annotations);
        self
    }

    /// Silences a health check.
    pub fn allow(mut self, check: HealthCheck) -> Property {
        self.layer.health.set(check, HealthLevel::Allow);
        self
    }

    /// Makes a health check print a warning, as all do by default.
    pub fn warn(mut self, check: HealthCheck) -> Property {
        self.layer.health.set(check, HealthLevel::Warn);
        self
    }

    /// Makes a health check fail the property.
    pub fn deny(mut self, check: HealthCheck) -> Property {
        self.layer.health.set(check, HealthLevel::Deny);
        self
    }

    /// Runs the property, and returns what came of it. It prints nothing, and the environment
    /// overrides nothing that was set here.
    ///
    /// If there is one failure, the last call of `body` is its minimal case.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// let mut last = 0;
    /// let outcome = Property::new("small").no_database().run(|case| {
    ///     last = case.draw(0..1000);
    ///     assert!(last < 10);
    /// });
    /// assert_eq!((outcome.failures().len(), last), (1, 10));
    /// ```
    ///
    /// # Panics
    ///
    /// On a usage error, such as an empty range.
    #[track_caller]
    pub fn run(&self, mut body: impl FnMut(&mut Case)) -> Outcome {
        self.try_run(|case| {
            body(case);
            Ok::<(), ()>(())
        })
    }

    /// As [`run`](Self::run), for a body that may return an error. All its errors are one failure.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// let outcome = Property::new("bytes").no_database().try_run(|case| {
    ///     u8::try_from(case.draw(0..1000u32)).map(drop)
    /// });
    /// assert!(outcome.failures()[0].message().contains("TryFromIntError"));
    /// ```
    #[track_caller]
    pub fn try_run<E: Debug>(&self, mut body: impl FnMut(&mut Case) -> Result<(), E>) -> Outcome {
        self.execute(Purpose::Run, &[], &mut |case| with_error_as_text(body(case))).outcome
    }

    /// Runs the property as a test.
    ///
    /// # Panics
    ///
    /// If it fails, with the minimal case's own payload, after printing the report.
    #[track_caller]
    pub fn check(&self, mut body: impl FnMut(&mut Case)) {
        self.try_check(|case| {
            body(case);
            Ok::<(), ()>(())
        });
    }

    /// As [`check`](Self::check), for a body that may return an error.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// Property::new("numbers parse").try_check(|case| {
    ///     let n = case.draw(any::<i64>());
    ///     assert_eq!(n.to_string().parse::<i64>()?, n);
    ///     Ok::<(), std::num::ParseIntError>(())
    /// });
    /// ```
    #[track_caller]
    pub fn try_check<E: Debug>(&self, mut body: impl FnMut(&mut Case) -> Result<(), E>) {
        let body = &mut |case: &mut Case| with_error_as_text(body(case));
        conclusion::conclude(self.execute(Purpose::Check, &[], body));
    }

    /// The simplest value of `generator` that `predicate` is true of, if the search finds one. It
    /// uses no database.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// let overflowing = Property::new("negation").find(any::<i8>(), |n| n.checked_neg().is_none());
    /// assert_eq!(overflowing, Some(-128));
    /// ```
    #[track_caller]
    pub fn find<G: IntoGenerator>(
        &self,
        generator: G,
        mut predicate: impl FnMut(&G::Value) -> bool,
    ) -> Option<G::Value> {
        let (generator, site) = (generator.into_generator(), Location::caller());
        let mut found = None;
        let mut property = self.clone().no_database().explain(false).max_failures(1);
        // Where a profile leaves the search out, `None` would be a wrong answer.
        property.layer.phases.get_or_insert_with(|| Phase::ALL.to_vec());
        // And so would a value that is only slow to judge.
        property.layer.deadline.get_or_insert(None);
        let finished = property.execute(Purpose::Run, &[], &mut |case| {
            let value = case.source.draw_at(&generator, site);
            if predicate(&value) {
                found = Some(value);
                return Err(String::new());
            }
            Ok(())
        });
        let own_place = Some(self.identity.site.into());
        let mut cases = finished.outcome.failures.iter().filter(|it| it.token().is_some());
        // The predicate may have been true only of cases that were discarded.
        let found = found.filter(|_| cases.clone().next().is_some());
        if cases.any(|failure| failure.place != own_place) {
            // The generator or the predicate panicked.
            conclusion::conclude(finished);
        }
        found
    }

    #[track_caller]
    pub(crate) fn execute(
        &self,
        purpose: Purpose,
        examples: &[Example],
        body: Body<'_>,
    ) -> Finished {
        match run::execute(&self.identity, &self.layer, purpose, examples, body, None) {
            Ok(finished) => finished,
            Err(error) => error.raise(),
        }
    }
}

#[inline]
pub(crate) fn with_error_as_text<E: Debug>(result: Result<(), E>) -> Result<(), String> {
    match result {
        Ok(()) => Ok(()),
        Err(error) => Err(format!("{error:?}")),
    }
}
