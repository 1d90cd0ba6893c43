//! `Property` without the macro.

use crate::{drawn, panic_of, property};
use gainsay::prelude::*;
use std::collections::BTreeSet;
use support::{Run, Sandbox};

#[test]
fn run_calls_the_body_once_for_each_case() {
    let mut calls = 0;
    let outcome = property().cases(1_000).run(|case| {
        case.draw(any::<u64>());
        calls += 1;
    });
    assert_eq!((calls, outcome.statistics().valid_cases()), (1_000, 1_000));
    assert!(outcome.failures().is_empty() && !outcome.statistics().is_exhaustive());
}

#[test]
fn a_discarded_case_does_not_count() {
    let (mut calls, mut valid) = (0, 0);
    let outcome = property().run(|case| {
        calls += 1;
        assume(case.draw(any::<u64>()).is_multiple_of(2));
        valid += 1;
    });
    assert_eq!((valid, outcome.statistics().discarded_cases()), (256, calls - 256));
}

#[test]
fn the_last_call_is_the_minimal_case() {
    let mut last = Vec::new();
    let outcome = property().run(|case| {
        last = case.draw(vecs(any::<i32>()));
        assert!(last.len() < 3);
    });
    assert_eq!((outcome.failures().len(), last), (1, vec![0, 0, 0]));
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_silent_run() {
    let outcome = Property::new("silent").run(|case| {
        assume(case.draw(0..1_000) % 10 == 0);
        assert!(case.draw(0..1_000) < 10, "the hidden message");
    });
    assert!(outcome.to_string().contains("the hidden message"));
}

#[test]
fn run_prints_nothing() {
    let printed = Sandbox::default().test("subject_silent_run").arg("--nocapture").run().passed();
    printed.never_says("hidden message").never_says("Property").never_says("gainsay");
}

#[test]
fn all_errors_are_one_failure_at_the_property() {
    let (property, line) = (property().max_failures(5).explain(false), line!());
    let outcome = property.try_run(|case| match case.draw(0..1_000) {
        n @ 500.. => Err(format!("{n} is huge")),
        n @ 10.. => Err(format!("{n} is large")),
        _ => Ok(()),
    });
    let [failure] = outcome.failures() else { panic!("{outcome}") };
    assert_eq!(failure.message(), r#""10 is large""#);
    assert!(failure.location().unwrap().starts_with(&format!("{}:{line}:", file!())));
}

#[test]
fn check_panics_with_the_payload_of_the_minimal_case() {
    #[derive(Debug, PartialEq)]
    struct Code(u32);
    let payload = std::panic::catch_unwind(|| {
        property().check(|case| {
            if let n @ 40.. = case.draw(0..1_000) {
                std::panic::panic_any(Code(n));
            }
        });
    });
    assert_eq!(payload.unwrap_err().downcast_ref(), Some(&Code(40)));
    let error = panic_of(|| property().try_check(|case| u8::try_from(case.draw(0..999)).map(drop)));
    assert!(error.starts_with("TryFromIntError"), "{error}");
}

#[test]
fn find_gives_the_simplest_match_or_none() {
    assert_eq!(property().find(vecs(0..100), |xs| xs.iter().sum::<i32>() > 50), Some(vec![51]));
    assert_eq!(property().find(0..100, |&n| n > 100), None);
}

#[test]
fn a_panic_in_the_predicate_of_find_is_no_match() {
    let message = panic_of(|| property().find(0..100, |&n| n > 5 && panic!("broken at {n}")));
    assert_eq!(message, "broken at 6");
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_find() {
    assert_eq!(Property::new("finds").find(0..100, |&n| n > 5), Some(6));
}

#[test]
fn find_uses_no_database() {
    let sandbox = Sandbox::default();
    sandbox.test("subject_find").env("GAINSAY_DATABASE", "other.db").run().passed();
    assert_eq!(std::fs::read_dir(sandbox.root()).unwrap().count(), 1, "only the lockfile");
}

fn three_bugs(case: &mut Case) {
    // A bug has no simpler neighbour that fails elsewhere, so only the search can meet another.
    let which: u8 = case.draw(0..3);
    let n: u32 = case.draw(0..1_000);
    assert!(which != 0 || n < 100, "first");
    assert!(which != 1 || !(50..100).contains(&n), "second");
    assert!(which != 2 || !(10..50).contains(&n), "third");
}

#[test]
fn max_failures_keeps_the_search_going() {
    let outcome = property().cases(5_000).max_failures(3).run(three_bugs);
    let messages: BTreeSet<_> = outcome.failures().iter().map(|it| it.message()).collect();
    assert_eq!(messages, BTreeSet::from(["first", "second", "third"]));
    assert!(outcome.statistics().valid_cases() < 5_000, "it stops at the third");

    let unshrunk = property().phases([gainsay::Phase::Search]);
    assert_eq!(unshrunk.run(three_bugs).failures().len(), 1);
    assert_eq!(unshrunk.max_failures(2).run(three_bugs).failures().len(), 2);
}

#[test]
fn a_small_domain_is_run_once_in_full() {
    let mut seen = Vec::new();
    let outcome = property().run(|case| seen.push(case.draw((any::<bool>(), options(0..5)))));
    assert_eq!((seen.len(), BTreeSet::from_iter(seen).len()), (12, 12));
    assert!(outcome.statistics().is_exhaustive());
    assert!(outcome.to_string().contains("passed 12 cases. The run was exhaustive"));
}

#[test]
fn the_one_failure_of_a_small_domain_is_always_found() {
    for seed in 0..10 {
        let outcome = property().seed(seed).explain(false).run(|case| {
            assert_ne!(case.draw((0..15, 0..15)), (11, 6));
        });
        assert_eq!(drawn(&outcome), ["(11, 6)"]);
    }
}

#[test]
fn a_body_that_draws_nothing_runs_once() {
    let mut calls = 0;
    assert!(property().run(|_| calls += 1).failures().is_empty());
    assert_eq!(calls, 1);
}

/// Statistics time every draw, which takes it off the fast path.
#[test]
fn a_seed_gives_the_same_cases_whether_or_not_they_are_watched() {
    #[derive(Debug, Generate)]
    #[expect(dead_code, reason = "the values are only printed")]
    struct Line {
        id: u32,
        marks: [bool; 3],
        note: Option<(char, String)>,
    }
    let cases = |seed, statistics| {
        let mut cases = Vec::new();
        let _ = property().seed(seed).statistics(statistics).run(|case| {
            let pairs = case.draw(any::<Vec<(u32, f32)>>());
            let lines = case.draw(vecs(any::<Line>().filter(|line| line.id % 3 > 0)));
            let keys = case.draw(any::<std::collections::BTreeSet<(u8, i128)>>());
            cases.push(format!("{pairs:?} {lines:?} {keys:?}"));
        });
        cases
    };
    for seed in 0..3 {
        assert!(cases(seed, false) == cases(seed, true), "with seed {seed}");
    }
}
