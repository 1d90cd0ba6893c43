//! Events, and the statistics of a run.

use crate::seeded;
use gainsay::prelude::*;
use gainsay::{classify, event, measure};
use std::collections::HashSet;
use std::fmt;
use support::{Run, Sandbox};

#[given(n = 0..40)]
#[ignore = "run by the tests beside it"]
fn subject_numbers(n: u32) {
    assume(n < 20);
    if n < 5 {
        event("small");
        event("small");
    }
    classify("parity", if n.is_multiple_of(2) { "even" } else { "odd\n" });
    measure("quarter", n / 10);
}

#[test]
fn a_passing_test_prints_them_on_request() {
    let sandbox = Sandbox::default();
    let test = || sandbox.test("statistics::subject_numbers");
    test().run().passed().never_says("Statistics");
    let printed = test().env("GAINSAY_STATISTICS", "1").run().passed();
    printed
        .says("Statistics of `subject_numbers`:\n  cases: 20 valid, 20 discarded, 0 repeated")
        .says("  from:  40 enumerated\n")
        .says(" in generators, ")
        .says("     50.0%  ##########            assume at tests/insight/statistics.rs:13:5\n")
        .says("  events:\n     25.0%  #####                 small\n")
        .says("  parity:\n     50.0%  ##########            even\n     50.0%  ##########            odd\\n\n")
        .says("  quarter: 20 values from 0 to 1, mean 0.5\n     50.0%  ##########            0\n");
    assert!(!sandbox.root().join(".gainsay").exists());
}

#[test]
fn the_counts_agree_with_the_bodys_own() {
    let (mut seen, mut repeated, mut empty) = (HashSet::new(), 0, 0);
    let outcome = seeded(1).cases(1_000).statistics(true).run(|case| {
        let xs = case.draw(vecs(0..3u8));
        if xs.is_empty() {
            event("empty");
            empty += 1;
        }
        repeated += u64::from(!seen.insert(xs));
    });
    assert!(empty > 1);
    assert_eq!(outcome.statistics().cases_with("empty"), empty);
    assert_eq!(outcome.statistics().repeated_cases(), repeated);
}

#[test]
fn watching_does_not_change_the_cases() {
    let sandbox = Sandbox::default();
    let cases = |property: Property| {
        let mut cases = Vec::new();
        let _ = property.run(|case| cases.push(case.draw(any::<(Vec<i32>, String, Option<u8>)>())));
        cases
    };
    let plain = cases(seeded(5));
    assert_eq!(plain.len(), 256);
    assert_eq!(plain, cases(seeded(5).statistics(true)));
    assert_eq!(plain, cases(seeded(5).database(sandbox.database()).observe(true)));
}

#[test]
fn nothing_is_formatted_unless_they_are_asked_for() {
    struct Costly;
    impl fmt::Display for Costly {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            panic!("it was formatted")
        }
    }
    event(Costly);
    seeded(1).statistics(false).check(|case| {
        event(Costly);
        measure(Costly, case.draw(any::<u64>()));
    });
}

#[test]
fn an_inner_property_keeps_its_events() {
    let outcome = seeded(1).cases(10).statistics(true).run(|case| {
        case.draw(any::<u64>());
        event("before");
        seeded(2).cases(3).check(|_| event("inner"));
        event("after");
    });
    let counts = ["before", "inner", "after"].map(|name| outcome.statistics().cases_with(name));
    assert_eq!(counts, [10, 0, 10]);
}

#[test]
fn any_numbers_make_a_short_histogram_of_all_of_them() {
    seeded(1).cases(200).check(|case| {
        let values = case.draw(vecs(any::<f64>()));
        let inner = seeded(1).statistics(true);
        let report =
            inner.run(|_| values.iter().for_each(|&value| measure("x", value))).to_string();
        let table = report.split("\n\n").find(|table| table.starts_with("  x: ")).unwrap_or("");
        let share = |row: &str| row.split('%').next()?.trim().parse::<f64>().ok();
        let shares: Vec<f64> = table.lines().filter_map(share).collect();
        let expected = if values.iter().any(|value| value.is_finite()) { 100.0 } else { 0.0 };
        assert!(
            shares.len() <= 10 && (shares.iter().sum::<f64>() - expected).abs() < 1.0,
            "{table}"
        );
        assert!(!table.contains("NaN") && !table.contains("inf"), "{table}");
    });
}

#[test]
fn labels_without_end_are_bounded() {
    let mut number = 0;
    let outcome = seeded(1).cases(3_000).statistics(true).run(|case| {
        case.draw(any::<u64>());
        number += 1;
        event(number);
    });
    let report = outcome.to_string();
    assert!(report.lines().count() < 50 && report.contains("too many distinct names"), "{report}");
}

#[test]
fn verbosity_decides_what_a_passing_test_says() {
    let sandbox = Sandbox::default();
    let run = |level| {
        let mut test = sandbox.test("statistics::subject_numbers");
        test.arg("--nocapture").env("GAINSAY_VERBOSITY", level).run()
    };
    run("quiet").passed().never_says("Property");
    run("verbose").passed().says_once("passed 20 cases").never_says("gainsay: case");
    let trace = run("trace").passed().says("gainsay: case 4 (enumerated) passed\n    n = 3\n");
    trace.says("gainsay: case 40 (enumerated) discarded: assume at ");
    run("verbos").failed().says("GAINSAY_VERBOSITY cannot be \"verbos\"").says("name, `verbose`");
}
