//! What a failing `#[given]` test prints and stores.

use gainsay::prelude::*;
use support::{Printed, Run, Sandbox};

fn report_of(subject: &str) -> Printed {
    Sandbox::default().test(&format!("reports::subject_{subject}")).run().failed()
}

#[derive(Generate)]
struct Secret(bool);

#[given]
#[ignore = "run by the tests beside it"]
fn subject_every_kind(mut xs: Vec<u8>, (left, _): (u8, bool), text: &str, secret: Secret) {
    xs.push(left);
    assert!(text.len() > xs.len() && secret.0);
}

#[test]
fn arguments_are_reported_under_their_names_as_they_were_drawn() {
    report_of("every_kind")
        .says_once("Property `subject_every_kind` failed")
        .says_once("    xs = []")
        .says_once("    (left, _) = (0, false)")
        .says_once("    text = \"\"")
        .says_once("    secret = <macros::reports::Secret>")
        .says("--test macros");
}

#[given(r#type = just(-128), quote = just('\''), huge = just(1e300))]
#[ignore = "run by the tests of `project`"]
fn subject_literals(r#type: i8, _: bool, quote: char, huge: f64) {
    panic!("{type} {quote} {huge}");
}

#[given]
#[settings(seed = 1, cases = 10_000)]
#[ignore = "run by the tests of `project`"]
fn subject_not_a_number(x: f64, n: u16) {
    assert!(!x.is_nan() || n < 777);
}

const LINE_BEFORE_THE_EMPTY_RANGES: u32 = line!();
#[given(
    fine = 0..5,
    empty = 5..5,
)]
#[ignore = "run by the tests beside it"]
fn subject_empty_argument(fine: u8, empty: u8) {
    assert!(fine < empty);
}

#[derive(Debug, Generate)]
struct Impossible(#[generate(5..5)] u8);

#[given]
#[ignore = "run by the tests beside it"]
fn subject_empty_field(value: Impossible) {
    assert_eq!(value.0, 5);
}

#[test]
fn a_misused_generator_is_located_at_its_own_line() {
    for (subject, offset) in [("empty_argument", 3), ("empty_field", 11)] {
        let line = LINE_BEFORE_THE_EMPTY_RANGES + offset;
        report_of(subject).says("usage error").says(&format!("reports.rs:{line}:"));
    }
}

#[given(n = 0..100)]
#[ignore = "run by the tests beside it"]
async fn subject_awaits(n: u8, case: &mut Case) -> Result<(), String> {
    tokio::task::yield_now().await;
    let extra: u8 = case.draw(20..30);
    tokio::task::yield_now().await;
    note(format_args!("the sum is {}", n + extra));
    if n < 50 { Ok(()) } else { Err(format!("{n} is large")) }
}

#[test]
fn draws_and_notes_across_awaits_are_shown_for_the_reported_case_only() {
    let report = report_of("awaits").says_once("the sum is").says("the sum is 70");
    let report = report.says("    n = 50").says(" = 20").says("50 is large");
    assert!(report.after("Keep it:").starts_with("#[example(\""), "{}", report.text);
}

#[given(n = 0..100)]
#[tokio::test]
#[ignore = "run by the tests beside it"]
async fn subject_tokio_below(n: u8) {
    assert!(tokio::spawn(async move { n < 50 }).await.unwrap());
}

#[tokio::test]
#[given(n = 0..100)]
#[ignore = "run by the tests beside it"]
async fn subject_tokio_above(n: u8) {
    assert!(tokio::spawn(async move { n < 50 }).await.unwrap());
}

#[test]
fn stacked_with_tokio_it_is_one_test_whose_failure_is_stored() {
    for subject in ["subject_tokio_below", "subject_tokio_above"] {
        let sandbox = Sandbox::default();
        sandbox.test(subject).run().failed().says("running 1 test\n").says_once("    n = 50");
        sandbox.test(subject).run().failed().says("replayed from").says_once("    n = 50");
    }
}

#[given]
#[should_panic(expected = "large")]
#[ignore = "run by the tests beside it"]
fn subject_expected_panic(n: u8) {
    assert!(n < 50, "large");
}

#[test]
fn an_expected_panic_is_not_stored() {
    let sandbox = Sandbox::default();
    sandbox.test("subject_expected_panic").run().passed();
    assert!(!sandbox.database().exists());
}

#[given(first = 3..9, ref second = just("b"), third = just(first).map(|n| n / (n / 9)))]
#[ignore = "run by the tests beside it"]
#[allow(clippy::toplevel_ref_arg)]
fn subject_panicking_generator(first: u8, _case: &mut Case, ref second: &str, third: u8) {
    unreachable!("{first} {second} {third}");
}

#[test]
fn earlier_arguments_are_shown_when_a_later_generator_panics() {
    let report = report_of("panicking_generator").says("divide by zero");
    report
        .says_once("    first = 3")
        .says_once("    second = \"b\"")
        .says("    third")
        .never_says("_case");
}
