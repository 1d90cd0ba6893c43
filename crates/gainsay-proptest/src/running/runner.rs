//! What strategies are handed, and what runs a test without the macros.

use super::arguments::Argument;
use super::property;
use crate::drawing::choices::uniform_bits;
use crate::drawing::lending::{is_lent, with_tape};
use crate::drawing::Drawing;
use crate::strategy::{Just, Strategy};
use crate::test_runner::{Config, Reason, RngSeed, TestCaseResult, TestError, TestRng};
use rand::Rng;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::Arc;

/// Runs tests, and is where strategies get their randomness.
///
/// Outside a test it gives uniform values. One that is made within a test draws its seed from the
/// case, so what it gives is stored and replayed with that.
#[derive(Clone, Debug)]
pub struct TestRunner {
    pub(super) config: Config,
    pub(crate) rng: TestRng,
    /// Whether a run is to take its seed from `rng`, and not a new one.
    pub(super) is_seeded: bool,
    pub(crate) drawing: Drawing,
    pub(super) counts: Counts,
    flat_map_regens: Arc<AtomicU64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Counts {
    pub(super) successes: u64,
    pub(super) local: Rejects,
    pub(super) global: Rejects,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rejects {
    pub(super) total: u64,
    by_reason: BTreeMap<Reason, u64>,
}

impl Rejects {
    /// Counts one more, unless there are `limit` already.
    pub(super) fn add_within(&mut self, limit: u32, reason: &Reason) -> bool {
        let has_room = self.total < limit.into();
        if has_room {
            self.total += 1;
            *self.by_reason.entry(reason.clone()).or_default() += 1;
        }
        has_room
    }
}

impl TestRunner {
    /// A runner with the seed and the algorithm that `config` names.
    pub fn new(config: Config) -> Self {
        let given = match config.rng_seed {
            RngSeed::Fixed(seed) => Some(seed),
            RngSeed::Random => is_lent().then(|| uniform_bits(u64::MAX)),
        };
        let seed = given.unwrap_or_else(|| RandomState::new().hash_one(()));
        let rng = TestRng::of_algorithm(config.rng_algorithm, seed);
        TestRunner { is_seeded: given.is_some(), ..TestRunner::new_with_rng(config, rng) }
    }

    /// A runner with the default settings, and the same seed each time.
    pub fn deterministic() -> Self {
        let config = Config::default();
        let rng = TestRng::deterministic_rng(config.rng_algorithm);
        TestRunner::new_with_rng(config, rng)
    }

    /// A runner whose values and runs follow from `rng`.
    pub fn new_with_rng(config: Config, rng: TestRng) -> Self {
        let (drawing, counts, flat_map_regens) = Default::default();
        TestRunner { config, rng, is_seeded: true, drawing, counts, flat_map_regens }
    }

    pub(crate) fn seeded(seed: u64) -> Self {
        TestRunner::new_with_rng(Config::default(), TestRng::seeded(seed))
    }

    /// Its settings.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Its random numbers. In a test, they are choices of the case.
    pub fn rng(&mut self) -> &mut TestRng {
        &mut self.rng
    }

    /// Random numbers apart from its own, with a seed from those.
    pub fn new_rng(&mut self) -> TestRng {
        TestRng::seeded(self.rng.next_u64())
    }

    /// See [`TestRng::bytes_used`].
    pub fn bytes_used(&self) -> Vec<u8> {
        self.rng.bytes_used()
    }

    /// Searches for a value of `strategy` that `test` fails or panics on, and returns the simplest.
    /// gainsay's report goes to the test's captured output.
    #[track_caller]
    pub fn run<S: Strategy>(
        &mut self,
        strategy: &S,
        test: impl Fn(S::Value) -> TestCaseResult,
    ) -> Result<(), TestError<S::Value>> {
        let arguments = Argument::new("input", strategy, Just(()));
        // The caller gets the value, and may never see the report that an explanation is for.
        let property = property::of_closure().explain(false);
        let result = self.check(property, &arguments, &|(value, ())| test(value), None);
        result.map_err(|error| error.map(|(value, ())| value))
    }

    /// Counts a value that a strategy has rejected. On an `Err`, the strategy should return that.
    pub fn reject_local(&mut self, reason: impl Into<Reason>) -> Result<(), Reason> {
        self.count_local_reject(&reason.into())?;
        if !self.is_in_case() {
            return Ok(());
        }
        with_tape(|tape| tape.vary());
        self.drawing.may_try_again().then_some(()).ok_or(Reason::TOO_MANY_LOCAL_REJECTS)
    }

    /// A search has no limit, since it may last for hours. Its count is judged when it is over.
    pub(crate) fn count_local_reject(&mut self, reason: &Reason) -> Result<(), Reason> {
        if self.is_in_case() {
            self.counts.local.total += 1;
        } else if !self.counts.local.add_within(self.config.max_local_rejects, reason) {
            return Err(Reason::TOO_MANY_LOCAL_REJECTS);
        }
        Ok(())
    }

    /// Counts a value that a user's tree has made anew, and says whether that is within
    /// [`Config::max_flat_map_regens`]. A runner's clones share the count.
    pub fn flat_map_regen(&self) -> bool {
        self.flat_map_regens.fetch_add(1, Ordering::Relaxed)
            < self.config.max_flat_map_regens.into()
    }
}

impl Default for TestRunner {
    fn default() -> Self {
        TestRunner::new(Config::default())
    }
}

impl Display for TestRunner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\tsuccesses: {}", self.counts.successes)?;
        for (kind, rejects) in [("local", &self.counts.local), ("global", &self.counts.global)] {
            writeln!(f, "\t{kind} rejects: {}", rejects.total)?;
            for (reason, count) in &rejects.by_reason {
                writeln!(f, "\t\t{count} times at {reason}")?;
            }
        }
        Ok(())
    }
}
