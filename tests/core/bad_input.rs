//! A mistake in the use of gainsay is an error that names it, and never a counterexample.

use crate::{drawn, is_set, panic_of, property};
use gainsay::prelude::*;
use support::{Printed, Run, Sandbox};

#[given(n = 0..if is_set("EMPTY_RANGE") { 0 } else { 1_000 })]
#[ignore = "run by the tests beside it"]
fn subject_misusable(n: u32) {
    assert!(n < 10);
}

#[track_caller]
fn is_refused(printed: Printed) -> Printed {
    let printed = printed.failed().says_once("gainsay: usage error: ");
    printed.never_says("Property `").never_says("Replay it: G")
}

#[test]
fn a_bad_variable_or_generator_is_named_and_no_stored_example_is_lost() {
    let sandbox = Sandbox::default();
    let first = sandbox.test("subject_misusable").run().failed();
    let stored = std::fs::read(sandbox.database()).unwrap();
    let (token, huge) = (first.token(), "9".repeat(100_000));
    let mistakes = [
        ("GAINSAY_CASES", "many", "a whole number above zero"),
        ("GAINSAY_CASES", "0", "a whole number above zero"),
        ("GAINSAY_CASES", "-5", "a whole number above zero"),
        ("GAINSAY_CASES", "1,5", "such as 1000 or 1,000"),
        ("GAINSAY_CASES", "0,500", "such as 1000 or 1,000"),
        ("GAINSAY_CASES", "1.000", "such as 1000 or 1,000"),
        ("GAINSAY_CASES", "1000,000", "such as 1000 or 1,000"),
        ("GAINSAY_TIME", "1,5s", "1.5s"),
        ("GAINSAY_TIME", "off", "with its unit"),
        ("GAINSAY_TIMEOUT", "5", "or \"off\""),
        ("GAINSAY_DATABASE", " ", "the path of a file, or \"off\""),
        ("GAINSAY_DATABASE", "TRUE", "the path of a file, or \"off\""),
        ("GAINSAY_DATABASE", "~/examples.db", "only a shell expands `~`"),
        ("GAINSAY_PHASES", ",", "search"),
        ("GAINSAY_SEED", "18446744073709551616", "from 0 to 18446744073709551615"),
        ("GAINSAY_SEED", &huge, "…"),
        ("GAINSAY_TIME", "30", "with its unit"),
        ("GAINSAY_TIME", "0s", "above zero"),
        ("GAINSAY_HEALTH", "loud", "deny"),
        ("GAINSAY_HEALTH", "filter=allow", "filter_too_much"),
        ("GAINSAY_PHASES", "all", "search"),
        ("GAINSAY_ISOLATE", "maybe", "1"),
        ("GAINSAY_REPLAY", "nonsense", "the whole token"),
        ("GAINSAY_REPLAY", &token[..token.len() - 2], "cut short or altered"),
    ];
    for (name, value, remedy) in mistakes {
        let printed = is_refused(sandbox.test("subject_misusable").env(name, value).run());
        let error = printed.after("usage error: ");
        assert!(error.starts_with(name) && error.contains(remedy) && error.len() < 400, "{error}");
    }
    is_refused(sandbox.test("subject_misusable").env("EMPTY_RANGE", "1").run()).says("0..0");
    assert!(std::fs::read(sandbox.database()).unwrap() == stored, "the database has changed");
    sandbox.test("subject_misusable").run().failed().says("replayed from");
}

#[given]
#[example("gsAAAA")]
#[ignore = "run by the tests beside it"]
fn subject_bad_token(_n: u8) {}

#[test]
fn a_bad_token_in_an_example_is_an_error_at_that_line() {
    let place = format!("{}:{}:", file!(), line!() - 6);
    is_refused(Sandbox::default().test("subject_bad_token").run())
        .says("`#[example]`")
        .says(&place);
}

#[given(n = 0..1000)]
#[example(
    "'gsvb9NR7vgAQEFAAEB-ywBAg
    ED-z_4BOkAAAfvkQ'"
)]
#[settings(no_database, phases = [gainsay::Phase::Explicit])]
#[should_panic = "the example ran with 1"]
fn a_token_in_an_example_may_be_quoted_or_broken_over_lines(n: u32) {
    panic!("the example ran with {n}");
}

#[test]
fn a_bad_setting_is_refused_at_its_line() {
    type Mistake = fn() -> Property;
    let mistakes: [(Mistake, &str); 6] = [
        (|| property().cases(0), "`cases` is 0"),
        (|| property().max_failures(0), "`max_failures` is 0"),
        (|| property().database("on"), "`database` cannot be \"on\""),
        (|| property().time("soon"), "\"soon\" is not a time"),
        (|| property().timeout("2"), "\"2\" is not a time"),
        (|| property().shrink_time(std::time::Duration::ZERO), "a time of zero"),
    ];
    for (mistake, cause) in mistakes {
        let error = panic_of(mistake);
        assert!(error.contains(cause) && error.contains(file!()), "{error}");
    }
}

#[test]
fn a_usage_error_in_a_case_ends_the_run_even_if_the_body_catches_it() {
    let error = panic_of(|| {
        property().run(|case| {
            let end: u8 = case.draw(0..10);
            let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| case.draw(0..end)));
        })
    });
    assert!(error.starts_with("gainsay: usage error: ") && error.contains(file!()), "{error}");
}

#[test]
fn a_usage_error_in_an_inner_property_is_not_a_failure_of_the_outer() {
    let error = panic_of(|| {
        property().run(|outer| {
            let end: u8 = outer.draw(0..10);
            property().check(|inner| _ = inner.draw(0..end));
        })
    });
    assert!(error.starts_with("gainsay: usage error: "), "{error}");
}

#[test]
fn a_range_that_only_shrinking_empties_does_not_hide_the_failure() {
    let mut has_failed = false;
    let outcome = property().explain(false).run(|case| {
        let n: u32 = case.draw(0..1_000);
        case.source().draw(0..if has_failed { n } else { n.max(1) });
        has_failed |= n >= 10;
        assert!(n < 10);
    });
    assert_eq!(drawn(&outcome), ["10"]);
}

#[test]
fn assume_outside_a_case_is_an_error() {
    assert!(panic_of(|| assume(false)).contains("where no case is running"));
}
