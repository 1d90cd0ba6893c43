//! Properties that do not do the same for the same choices.

use crate::{drawn, property};
use gainsay::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering};
use support::{Run, Sandbox};

#[given(n = 500..1_000_000)]
#[ignore = "run by the tests beside it"]
fn subject_fails_once(n: u32) {
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);
    assert!(n < 1_000 || HAS_FAILED.swap(true, Ordering::Relaxed), "only once, with {n}");
}

#[test]
fn a_body_that_fails_once_is_flaky_with_its_input_message_and_token() {
    let printed = Sandbox::default().test("subject_fails_once").run().failed();
    let (n, token) = (printed.after("only once, with ").to_owned(), printed.token().to_owned());
    printed.says("is flaky").says("it did not fail").says(&format!("    n = {n}\n")).says("Saved");
    let again = Sandbox::default().test("subject_fails_once").env("GAINSAY_REPLAY", token).run();
    again.failed().says(&format!("only once, with {n}\n"));
}

#[test]
fn a_body_that_draws_differently_is_flaky_and_the_draw_is_named() {
    let (mut start, line) = (0, line!() + 4);
    let outcome = property().run(|case| {
        start += 10;
        case.draw(any::<bool>());
        case.draw(start..start + 5);
        panic!("always");
    });
    let report = outcome.to_string();
    assert!(outcome.failures()[0].is_flaky() && outcome.failures()[0].token().is_some());
    let draw = format!("the first draw that differed was choice 2, at {}:{line}:", file!());
    assert!(report.contains(&draw) && report.contains("10 at first, then 20"), "{report}");
}

#[test]
fn the_report_says_so_if_only_the_final_replay_passes() {
    let body = |case: &mut Case, calls: &mut u32, last: u32| {
        *calls += 1;
        assert!(case.draw(0..1_000) < 10 || *calls == last);
    };
    let (steady, mut all_calls, mut calls) = (property().explain(false), 0, 0);
    assert!(!steady.run(|case| body(case, &mut all_calls, 0)).failures()[0].is_flaky());
    let outcome = steady.run(|case| body(case, &mut calls, all_calls));
    assert!(outcome.failures()[0].is_flaky() && outcome.to_string().contains("it did not fail"));
    assert_eq!(drawn(&outcome), ["10"]);
}

#[test]
fn a_failure_on_nan_is_not_flaky() {
    let outcome = property().cases(5_000).run(|case| assert!(!case.draw(any::<f64>()).is_nan()));
    assert!(!outcome.failures()[0].is_flaky(), "{outcome}");
    assert!(drawn(&outcome)[0].starts_with("NaN"), "{outcome}");
}

#[test]
fn the_case_as_it_was_found_stays_stored_beside_a_flaky_minimum() {
    let body = |case: &mut Case, calls: &mut u32, last: u32| {
        *calls += 1;
        assert!(case.draw(0..u64::MAX) < 1_000_003 || *calls == last);
    };
    let (sandbox, mut all_calls, mut calls) = (Sandbox::default(), 0, 0);
    assert_eq!(
        property().explain(false).run(|case| body(case, &mut all_calls, 0)).failures().len(),
        1
    );
    let stored = property().explain(false).database(sandbox.database());
    assert!(stored.run(|case| body(case, &mut calls, all_calls)).failures()[0].is_flaky());
    assert_eq!(stored.run(|case| _ = case.draw(0..u64::MAX)).statistics().examples(), 2);
}
