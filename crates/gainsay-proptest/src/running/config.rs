//! The settings of a test.

#![allow(unpredictable_function_pointer_comparisons, reason = "proptest's `Config` has `==`")]

use super::environment::DEFAULT_CONFIG;
use crate::test_runner::{
    noop_result_cache, FailurePersistence, FileFailurePersistence, ResultCache, RngAlgorithm,
    RngSeed,
};

/// The first level of [`Config::verbose`] that prints anything.
pub const INFO_LOG: u32 = 1;

pub(super) const DEFAULT_CASES: u32 = 256;

/// What [`Config::max_shrink_iters`] holds when no limit is given.
pub(super) const AUTOMATIC: u32 = u32::MAX;

/// The settings of a test. Most have a variable, which is `PROPTEST_` and the name in capitals.
///
/// A variable changes the default. In `proptest!`, it overrides a given value too.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    /// How many valid cases to run. The default is 256, or what `gainsay.toml` says.
    pub cases: u32,
    /// How many values filters may reject in a test, when drawn uniformly. The default is 65,536.
    pub max_local_rejects: u32,
    /// How many cases a test may discard, when drawn uniformly. The default is 1,024.
    pub max_global_rejects: u32,
    /// The limit of [`TestRunner::flat_map_regen`](crate::test_runner::TestRunner::flat_map_regen).
    pub max_flat_map_regens: u32,
    /// Where failures are kept. Any file stands for gainsay's example database, and `None` for
    /// nowhere, as does the variable `PROPTEST_DISABLE_FAILURE_PERSISTENCE`.
    pub failure_persistence: Option<Box<dyn FailurePersistence>>,
    /// The file that the test is in. The macros set it.
    pub source_file: Option<&'static str>,
    /// The test's name, from its crate on. The macros set it.
    pub test_name: Option<&'static str>,
    /// Whether to run the cases in a child process, where a crash is a failure like any other.
    pub fork: bool,
    /// After how many milliseconds a case is stopped and fails, or 0 for never. It implies `fork`.
    pub timeout: u32,
    /// How many milliseconds shrinking may take, or 0 for gainsay's default.
    pub max_shrink_time: u32,
    /// How many calls shrinking may make. 0 turns it off, and `u32::MAX` is gainsay's default.
    pub max_shrink_iters: u32,
    /// What the default size of a collection is below. Only its variable has any effect.
    pub max_default_size_range: usize,
    /// Makes the cache of a run's results.
    pub result_cache: fn() -> Box<dyn ResultCache>,
    /// Above 0, gainsay's report is verbose.
    pub verbose: u32,
    /// The algorithm of a runner's own RNG: `xs` or `cc` in the variable.
    pub rng_algorithm: RngAlgorithm,
    /// The seed of a run.
    pub rng_seed: RngSeed,
    /// Whether values are uniform and independent, for a test that counts on chance to make them
    /// differ. Otherwise the search repeats values and favours bounds. proptest has no such field.
    pub uniform: bool,
    #[doc(hidden)]
    pub _non_exhaustive: (),
}

impl Config {
    /// The default, with this many cases.
    pub fn with_cases(cases: u32) -> Self {
        Config { cases, ..Config::default() }
    }

    /// The default, for a test in this file.
    pub fn with_source_file(file: &'static str) -> Self {
        DEFAULT_CONFIG.clone_with_source_file(file)
    }

    /// The same settings, for a test in this file.
    pub fn clone_with_source_file(&self, file: &'static str) -> Self {
        Config { source_file: Some(file), ..self.clone() }
    }

    /// The default, with failures kept here.
    pub fn with_failure_persistence<T: FailurePersistence + 'static>(persistence: T) -> Self {
        Config { failure_persistence: Some(Box::new(persistence)), ..Config::default() }
    }

    /// Whether cases run in a child process, because of `fork` or of `timeout`.
    pub fn fork(&self) -> bool {
        self.fork || self.timeout > 0
    }

    /// The field `timeout`.
    pub fn timeout(&self) -> u32 {
        self.timeout
    }

    /// How many steps a tree is shrunk by hand: the field of this name, or by default four for each
    /// case.
    pub fn max_shrink_iters(&self) -> u32 {
        match self.max_shrink_iters {
            AUTOMATIC => self.cases.saturating_mul(4),
            limit => limit,
        }
    }

    /// The macro of proptest-state-machine calls it.
    #[doc(hidden)]
    pub fn __sugar_to_owned(&self) -> Self {
        self.clone()
    }

    pub(super) fn without_variables() -> Config {
        Config {
            cases: DEFAULT_CASES,
            max_local_rejects: 65_536,
            max_global_rejects: 1_024,
            max_flat_map_regens: 1_000_000,
            failure_persistence: Some(Box::new(FileFailurePersistence::default())),
            source_file: None,
            test_name: None,
            fork: false,
            timeout: 0,
            max_shrink_time: 0,
            max_shrink_iters: AUTOMATIC,
            max_default_size_range: 100,
            result_cache: noop_result_cache,
            verbose: 0,
            rng_algorithm: RngAlgorithm::default(),
            rng_seed: RngSeed::Random,
            uniform: false,
            _non_exhaustive: (),
        }
    }
}

impl Default for Config {
    fn default() -> Config {
        DEFAULT_CONFIG.clone()
    }
}
