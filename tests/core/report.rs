//! The report of a failing test.

use gainsay::prelude::*;
use support::{Run, Sandbox};

#[given(price = 0..=1000, percent = 0..=200)]
#[example(price = 0, percent = 100)]
#[settings(explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_discount(price: i32, percent: i32) {
    assert!(apply_discount(price, percent) >= 0.0);
}

const ASSERTION_LINE: u32 = line!() - 3;

fn apply_discount(price: i32, percent: i32) -> f64 {
    f64::from(price) - f64::from(price) * f64::from(percent) / 100.0
}

#[test]
fn the_report_has_its_fixed_text() {
    let printed = Sandbox::default().test("subject_discount").env("GAINSAY_SEED", "7").run();
    let (cases, token) = (printed.after("failed after "), printed.token());
    let expected = format!(
        "Property `subject_discount` failed after {cases}

    price = 1
    percent = 101

assertion failed: apply_discount(price, percent) >= 0.0
  at {file}:{ASSERTION_LINE}:5

Saved in .gainsay/examples.db: it runs first next time.
Keep it:   #[example(price = 1, percent = 101)]
Replay it: GAINSAY_REPLAY={token} cargo test -p gainsay-workspace --test core \
         report::subject_discount -- --include-ignored
Seed:      GAINSAY_SEED=7
",
        file = file!()
    );
    assert!(cases.ends_with(" cases."), "{cases}");
    printed.failed().says_once(&expected).never_says("panicked");
}

#[test]
fn a_failure_is_replayed_first() {
    let sandbox = Sandbox::default();
    sandbox.test("subject_discount").run().failed().never_says("replayed");
    let second = sandbox.test("subject_discount").run().failed();
    second.says("replayed from .gainsay/examples.db").says_once("    percent = 101");
}

#[given(total = 0..=1_000_000_000, people = 1..=100)]
#[settings(explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_shares(total: u64, people: usize) {
    let shares = vec![total / people as u64; people];
    assert_eq!(shares.iter().sum::<u64>(), total);
}

#[test]
fn the_two_classic_bugs_end_at_their_minimum_for_any_seed() {
    for seed in 0..8 {
        let run = |test| Sandbox::default().test(test).env("GAINSAY_SEED", seed.to_string()).run();
        run("subject_shares").failed().says_once("    total = 1\n    people = 2\n");
        run("subject_discount").failed().says_once("    price = 1\n    percent = 101\n");
    }
}

#[given(limit = 1..100)]
#[settings(explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_draws_and_notes(limit: u8, case: &mut Case) {
    let n: u8 = case.draw(0..=limit);
    note(format_args!("{n} of {limit}"));
    assert!(n < 3);
}

#[test]
fn draws_and_notes_are_shown_for_the_minimal_case_alone() {
    let printed = Sandbox::default().test("subject_draws_and_notes").run().failed();
    let keep = format!("Keep it:   #[example({:?})]", printed.token());
    printed.says("    limit = 3\n    draw 1 (line ").says(") = 3\n    3 of 3\n").says(&keep);
}

#[given(n = 0..100)]
#[example(n = 77)]
#[ignore = "run by the tests beside it"]
fn subject_failing_example(n: u8) {
    assert!(n < 10);
}

#[test]
fn an_explicit_example_runs_first_and_is_shrunk_and_stored() {
    let sandbox = Sandbox::default();
    let printed = sandbox.test("subject_failing_example").run().failed();
    printed.says("failed on the example at").says("    n = 77").says("    n = 10").says("Saved in");
    assert!(sandbox.database().exists());
}

#[given]
#[ignore = "run by the tests beside it"]
fn subject_passing(a: u32, b: u32) {
    assert_eq!(a.wrapping_add(b), b.wrapping_add(a));
}

#[test]
fn a_passing_test_says_nothing_and_creates_nothing() {
    let sandbox = Sandbox::default();
    let printed = sandbox.test("subject_passing").arg("--nocapture").run().passed();
    printed.never_says("gainsay").never_says("Property");
    assert!(!sandbox.root().join(".gainsay").exists());
}

#[test]
fn a_backtrace_shows_the_frames_of_the_test() {
    let printed = Sandbox::default().test("subject_discount").env("RUST_BACKTRACE", "1").run();
    printed.failed().says("subject_discount::subject_discount").never_says("gainsay::run::");
}

#[test]
fn nothing_is_formatted_until_a_failure_is_reported() {
    struct Loud<'a>(&'a std::cell::Cell<u32>);
    impl std::fmt::Debug for Loud<'_> {
        fn fmt(&self, _: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            self.0.set(self.0.get() + 1);
            Ok(())
        }
    }
    let formatted = std::cell::Cell::new(0);
    let outcome = crate::property().explain(false).run(|case| {
        let loud = case.draw(just(()).map(|()| Loud(&formatted)));
        note(format_args!("{loud:?}"));
        assert!(case.draw(0..1_000_000) < 1_000);
    });
    assert_eq!((outcome.failures().len(), formatted.get()), (1, 2));
}
