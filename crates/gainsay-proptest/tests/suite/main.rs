//! Tests written as a user of proptest writes them.

extern crate gainsay_proptest as proptest;

mod adapters;
mod domains;
mod macros;
mod own_strategies;
mod processes;
mod runner;
mod threads;
mod trees;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use std::cell::RefCell;

/// Seeded, and with no database.
fn config() -> Config {
    Config { failure_persistence: None, rng_seed: RngSeed::Fixed(1), ..Config::default() }
}

/// The value that a search for one that `fails` ends on.
#[track_caller]
fn minimal<S: Strategy>(strategy: S, fails: impl Fn(&S::Value) -> bool) -> S::Value {
    let result = TestRunner::new(Config { cases: 2_000, ..config() }).run(&strategy, |value| {
        prop_assert!(!fails(&value));
        Ok(())
    });
    match result {
        Err(TestError::Fail(_, value)) => value,
        other => panic!("no value failed: {other:?}"),
    }
}

/// The values of a passing run.
fn searched<S: Strategy>(config: Config, strategy: S) -> Vec<S::Value> {
    let values = RefCell::new(Vec::new());
    let result = TestRunner::new(config).run(&strategy, |value| {
        values.borrow_mut().push(value);
        Ok(())
    });
    result.unwrap();
    values.into_inner()
}

/// Values from a runner outside any test.
fn sampled<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// It would not compile if a dependency of ours gave `[u8]` another `AsRef`, as winnow and bstr do.
#[test]
fn types_are_inferred_as_they_are_beside_proptest() {
    assert_eq!(b"abc"[..].as_ref().len(), 3);
}

/// The text that `act` panics with.
fn panic_of(act: impl FnOnce()) -> String {
    let payload = std::panic::catch_unwind(std::panic::AssertUnwindSafe(act)).unwrap_err();
    *payload.downcast().unwrap()
}
