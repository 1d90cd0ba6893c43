//! What shows only from outside a test: its report, its files, its variables and its children.

use crate::own_strategies::Own;
use proptest::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering};
use support::{Run, Sandbox};

/// The tests that the others run.
mod subjects {
    use super::*;

    fn is_edited() -> bool {
        std::env::var_os("EDITED").is_some()
    }

    proptest! {
        #[test]
        #[ignore]
        fn prices(price in 0..1000, roll in Own(|runner| Just(runner.rng().random_range(0..6)))) {
            prop_assert!(price < 500 || roll < 3, "too dear");
        }

        #[test]
        #[ignore]
        fn picky(n in any::<u32>()) {
            prop_assume!(n % 50 == 3);
        }

        #[test]
        #[ignore]
        fn aborts(n in 0..1000) {
            if n >= 100 {
                std::process::abort();
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

        #[test]
        #[ignore]
        fn forgetful(n in 0..1000) {
            prop_assert!(n < 10);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { timeout: 1_000, ..Default::default() })]

        #[test]
        #[ignore]
        fn hangs(is_stuck: bool) {
            while std::hint::black_box(is_stuck) {
                std::thread::park();
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_failure_persistence(
            prop::test_runner::FileFailurePersistence::Direct("old.txt")
        ))]

        #[test]
        #[ignore]
        fn old_one(n in 0..1000) {
            prop_assert!(n < 10);
        }

        #[test]
        #[ignore]
        fn old_other(_: bool) {}
    }

    #[test]
    #[ignore]
    fn edited() {
        if is_edited() {
            proptest!(|(_new: bool, mut b in 0..1000, a in 0..1000)| { b += 1; prop_assert!(a < 7 || b < 71) });
        } else {
            proptest!(|(a in 0..1000, b in 0..1000)| prop_assert!(a < 7 || b < 70));
        }
    }

    #[test]
    #[ignore]
    fn counts() {
        static CASES: AtomicU32 = AtomicU32::new(0);
        proptest!(ProptestConfig::with_cases(7), |(_: u64, list: Vec<()>)| {
            prop_assert!(list.len() < 100);
            CASES.fetch_add(1, Ordering::Relaxed);
        });
        panic!("ran {CASES:?} cases");
    }
}

#[test]
fn a_failure_is_reported_stored_and_replayed() {
    let sandbox = Sandbox::default();
    let found = sandbox.test("subjects::prices").run().failed();
    let found =
        found.says("Property `prices` failed after").says("    price = 500").says("    roll = 3");
    let found = found.says("Test failed: too dear at ").says("Saved in").never_says("#[example");
    sandbox.test("subjects::prices").run().failed().says("replayed from").says("    roll = 3");
    let elsewhere = Sandbox::default();
    let replayed = elsewhere.test("subjects::prices").env("GAINSAY_REPLAY", found.token()).run();
    replayed.failed().says("the case in GAINSAY_REPLAY").says("input: price = 500, roll = 3");
}

#[test]
fn a_stored_failure_keeps_its_values_when_arguments_are_added_and_moved() {
    let sandbox = Sandbox::default();
    sandbox.test("subjects::edited").run().failed().says("input: a = 7, b = 70");
    let mut edited = sandbox.test("subjects::edited");
    edited.envs([("EDITED", "1"), ("GAINSAY_PHASES", "stored")]);
    edited.run().failed().says("input: _new = false, mut b = 70, a = 7");
}

#[test]
fn without_persistence_nothing_is_stored() {
    let sandbox = Sandbox::default();
    sandbox.test("subjects::forgetful").run().failed().never_says("Saved in");
    let mut disabled = sandbox.test("subjects::prices");
    disabled.env("PROPTEST_DISABLE_FAILURE_PERSISTENCE", "1").run().failed();
    assert!(!sandbox.database().exists());
}

#[test]
fn old_seeds_are_left_alone_and_spoken_of_once() {
    let sandbox = Sandbox::default();
    sandbox.test("subjects::old_other").run().passed().never_says("warning");
    let seeds = format!("\u{feff}cc {} # shrinks to n = 10\r\n", "0a".repeat(32));
    sandbox.write("old.txt", &seeds);
    sandbox
        .test("subjects::old_")
        .run()
        .failed()
        .says_once("old.txt are not replayed")
        .says("plain test");
    assert_eq!(std::fs::read_to_string(sandbox.root().join("old.txt")).unwrap(), seeds);
}

#[test]
fn variables_override_a_tests_settings() {
    let sandbox = Sandbox::default();
    let with = |name, value| sandbox.test("subjects::counts").env(name, value).run();
    with("PROPTEST_CASES", "3").says("ran 3 cases");
    with("GAINSAY_CASES", "12").says("ran 12 cases");
    with("PROPTEST_CASES", "many").says_once("PROPTEST_CASES cannot be").says("ran 7 cases");
}

#[test]
fn health_warnings_are_given() {
    Sandbox::default().test("subjects::picky").run().says("filter_too_much").says(file!());
}

#[test]
fn a_crash_and_a_hang_are_failures_in_a_child() {
    let sandbox = Sandbox::default();
    let crashed = sandbox.test("subjects::aborts").env("PROPTEST_FORK", "true").run().failed();
    crashed.says("minimal failing input: n = 100");
    sandbox.test("subjects::hangs").run().failed().says("minimal failing input: is_stuck = true");
}
