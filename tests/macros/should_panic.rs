//! Under `#[should_panic]`, only a failing case is the panic that was asked for.

use gainsay::prelude::*;
use support::{Printed, Run, Sandbox};

/// Asserts that libtest failed the subject for want of a panic.
fn red(subject: &str) -> Printed {
    let printed = Sandbox::default().test(&format!("should_panic::subject_{subject}")).run();
    printed.failed().says("1 failed").says("did not panic").says_once("is not a failing case")
}

#[given(x = 5..5)]
#[should_panic]
#[ignore = "run by the tests beside it"]
fn subject_below(x: u8) {
    panic!("{x}");
}

#[should_panic(expected = "usage error")]
#[given(x = 5..5)]
#[ignore = "run by the tests beside it"]
fn subject_above(x: u8) {
    panic!("{x}");
}

#[given(x = 5..5)]
#[cfg_attr(test, should_panic)]
#[ignore = "run by the tests beside it"]
fn subject_conditional(x: u8) {
    panic!("{x}");
}

#[given(x = 5..5)]
#[tokio::test]
#[should_panic]
#[ignore = "run by the tests beside it"]
async fn subject_in_a_runtime(x: u8) {
    panic!("{x}");
}

#[given(x = 5..5)]
#[settings(isolate = true)]
#[should_panic]
#[ignore = "run by the tests beside it"]
fn subject_isolated(x: u8) {
    panic!("{x}");
}

#[test]
fn a_usage_error_is_red_wherever_the_attribute_stands() {
    for subject in ["below", "above", "conditional", "in_a_runtime", "isolated"] {
        red(subject).says("usage error").says("5..5");
    }
}

#[given]
#[settings(cases = 0)]
#[should_panic]
#[ignore = "run by the tests beside it"]
fn subject_no_cases(x: u8) {
    panic!("{x}");
}

#[given]
#[example("no token")]
#[should_panic]
#[ignore = "run by the tests beside it"]
fn subject_bad_token(x: u8) {
    panic!("{x}");
}

#[given]
#[should_panic]
#[ignore = "run by the tests beside it"]
fn subject_panics(x: u8) {
    panic!("{x}");
}

#[test]
fn a_bad_setting_is_red() {
    red("no_cases").says("`cases` is 0");
    red("bad_token").says("cannot be read");
    let sandbox = Sandbox::default();
    sandbox.test("should_panic::subject_panics").run().passed();
    let printed = sandbox.test("should_panic::subject_panics").env("GAINSAY_CASES", "many").run();
    printed.failed().says("GAINSAY_CASES").says("is not a failing case");
}

#[given]
#[should_panic]
#[ignore = "run by the tests beside it"]
fn subject_no_valid_case(_x: u8) {
    assume(false);
}

#[given]
#[settings(deny(filter_too_much), seed = 1)]
#[should_panic(expected = "filter_too_much")]
#[ignore = "run by the tests beside it"]
fn subject_denied(x: u32) {
    assume(x % 8 == 5);
}

#[given]
#[should_panic]
#[ignore = "run by the tests beside it"]
fn subject_uncovered(_x: u8) {
    gainsay::cover(50.0, "never met", false);
}

#[test]
fn a_failure_of_the_whole_run_is_red() {
    red("no_valid_case").says("discarded");
    red("denied").says("filter_too_much");
    red("uncovered").says("never met");
}

#[given]
#[should_panic]
#[ignore = "run by the tests beside it"]
fn subject_inner_no_valid_case(_x: u8) {
    Property::new("middle").check(|_| Property::new("inner").check(|_| assume(false)));
}

#[given]
#[settings(isolate = true)]
#[should_panic]
#[ignore = "run by the tests beside it"]
fn subject_inner_uncovered(_x: u8) {
    Property::new("inner").check(|_| gainsay::cover(50.0, "never met", false));
}

#[test]
fn so_is_that_of_an_inner_run() {
    red("inner_no_valid_case").says("No valid case");
    red("inner_uncovered").says("never met");
}

#[given]
#[should_panic(expected = "an inner case")]
fn a_failing_case_of_an_inner_run_is_the_expected_panic(_x: u8) {
    let refused = std::panic::catch_unwind(|| Property::new("refused").check(|_| assume(false)));
    Property::new("inner").check(|_| assert!(refused.is_ok(), "an inner case"));
}

#[given]
#[cfg_attr(false, should_panic)]
#[ignore = "run by the tests beside it"]
fn subject_not_expected(_x: u8) {
    assume(false);
}

#[test]
fn an_attribute_that_is_configured_out_changes_nothing() {
    let printed = Sandbox::default().test("should_panic::subject_not_expected").run();
    printed.failed().says("discarded").never_says("should_panic]");
}
