//! Remembers how values fared, so that a test need not run twice on one.

use crate::test_runner::TestCaseResult;
use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A value, as a cache sees it.
#[derive(Debug)]
pub struct ResultCacheKey<'a>(&'a dyn Debug);

impl ResultCacheKey<'_> {
    /// The value, to be formatted.
    pub fn value_debug(&self) -> &dyn Debug {
        self.0
    }
}

/// Where the results of a test's cases are kept.
pub trait ResultCache {
    /// The number that a value's result is kept under.
    fn key(&self, value: &ResultCacheKey<'_>) -> u64;
    /// Offers it a result.
    fn put(&mut self, key: u64, result: &TestCaseResult);
    /// The result, if it was kept.
    fn get(&self, key: u64) -> Option<&TestCaseResult>;
}

/// A cache in which values are the same if their `Debug` text is.
pub fn basic_result_cache() -> Box<dyn ResultCache> {
    Box::new(ByText(HashMap::new()))
}

/// A cache that keeps nothing. It is the default.
pub fn noop_result_cache() -> Box<dyn ResultCache> {
    Box::new(Nothing)
}

/// What `test` gives for `value`, or gave before.
pub(super) fn result_of<T: Debug>(
    cache: &mut dyn ResultCache,
    value: T,
    test: impl FnOnce(T) -> TestCaseResult,
) -> TestCaseResult {
    let key = cache.key(&ResultCacheKey(&value));
    if let Some(known) = cache.get(key) {
        return known.clone();
    }
    let result = test(value);
    cache.put(key, &result);
    result
}

struct ByText(HashMap<u64, TestCaseResult>);

impl ResultCache for ByText {
    fn key(&self, value: &ResultCacheKey<'_>) -> u64 {
        let mut hasher = DefaultHasher::new();
        format!("{:?}", value.0).hash(&mut hasher);
        hasher.finish()
    }

    fn put(&mut self, key: u64, result: &TestCaseResult) {
        self.0.insert(key, result.clone());
    }

    fn get(&self, key: u64) -> Option<&TestCaseResult> {
        self.0.get(&key)
    }
}

struct Nothing;

impl ResultCache for Nothing {
    fn key(&self, _: &ResultCacheKey<'_>) -> u64 {
        0
    }

    fn put(&mut self, _: u64, _: &TestCaseResult) {}

    fn get(&self, _: u64) -> Option<&TestCaseResult> {
        None
    }
}
