//! The health checks, and their levels.

use crate::{is_set, property};
use gainsay::prelude::*;
use gainsay::{HealthCheck, Outcome};
use std::time::Duration;
use support::{Run, Sandbox};

fn checks(outcome: &Outcome) -> Vec<HealthCheck> {
    outcome.warnings().iter().filter_map(gainsay::Warning::check).collect()
}

/// True for one value in `count`, with no regard for which values the search favours.
fn one_in(count: u64, value: u64) -> bool {
    (value.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % count == 1
}

const ASSUME_LINE: u32 = line!() + 4;

fn picky(case: &mut Case) {
    let (a, b) = case.draw(any::<(u64, u64)>());
    assume(one_in(12, a ^ b.rotate_left(17)));
}

fn nested(source: &mut Source) {
    source.draw(compose(nested));
}

/// A property on which `check` fires.
fn unhealthy(check: HealthCheck, property: Property) -> Outcome {
    let mut calls = 0;
    match check {
        HealthCheck::FilterTooMuch => property.run(picky),
        HealthCheck::TooLarge => property.run(|case| {
            if case.draw(0..4) == 3 {
                nested(case.source());
            }
            case.draw(any::<u64>());
        }),
        HealthCheck::TooSlow => property
            .run(|case| case.draw(compose(|_| std::thread::sleep(Duration::from_millis(110))))),
        HealthCheck::LargeSimplestCase => {
            property.cases(2).run(|case| _ = case.draw(bytes().len(10_001)))
        }
        HealthCheck::TooFewCases => {
            property.cases(10).allow(HealthCheck::FilterTooMuch).run(|case| {
                case.draw(any::<u64>());
                calls += 1;
                assume(calls <= 3);
            })
        }
        _ => unreachable!("a new check needs a property here"),
    }
}

#[test]
fn each_check_warns_by_default_and_can_be_allowed_or_denied() {
    use HealthCheck::*;
    for check in [FilterTooMuch, TooLarge, TooSlow, LargeSimplestCase, TooFewCases] {
        let (name, warned) = (check.name(), unhealthy(check, property()));
        assert!(warned.failures().is_empty() && checks(&warned).contains(&check), "{warned}");
        let text = warned.to_string();
        assert!(text.contains(&format!("gainsay: warning: {name} in `subject`: ")), "{text}");
        assert!(text.contains(&format!("#[settings(allow({name}))]")) && text.contains(file!()));

        let allowed = unhealthy(check, property().allow(check));
        assert!(allowed.failures().is_empty() && !checks(&allowed).contains(&check), "{allowed}");

        let denied = unhealthy(check, property().deny(check));
        let [failure] = denied.failures() else { panic!("{denied}") };
        assert!(failure.message().contains(name) && failure.token().is_none(), "{denied}");
    }
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_picky() {
    let (property, check) = (Property::new("picky"), HealthCheck::FilterTooMuch);
    let property = if is_set("OWN_DENY") { property.deny(check) } else { property };
    property.check(picky);
}

#[test]
fn the_warning_shows_in_a_passing_test_whose_output_is_captured() {
    let printed = Sandbox::default().test("subject_picky").run().passed();
    let counts = printed.after("gainsay: warning: filter_too_much in `picky`: ");
    assert!(counts.contains(" of ") && counts.ends_with("%) were discarded"), "{counts}");
    let printed = printed.says_once(&format!("at {}:{ASSUME_LINE}:", file!()));
    printed.says("Build valid values directly").says("GAINSAY_HEALTH=filter_too_much=allow");
}

#[test]
fn the_variable_sets_the_level_over_the_tests_own() {
    let run = |variables: &[(&str, &str)]| {
        Sandbox::default().test("subject_picky").envs(variables.to_vec()).run()
    };
    let (own, health) = (("OWN_DENY", "1"), |level| ("GAINSAY_HEALTH", level));
    run(&[own]).failed().says("set to deny").never_says("Replay it");
    run(&[health("deny")]).failed().says("filter_too_much");
    run(&[own, health("warn")]).passed().says("gainsay: warning:");
    run(&[own, health("allow")]).passed().never_says("warning");
    run(&[health("deny,filter_too_much=allow,too_few_cases=allow")]).passed().never_says("warning");
}

#[test]
fn the_retries_of_a_filter_count_and_its_line_is_named() {
    let (rare, line) = (any::<u64>().filter(|&n| one_in(12, n)), line!());
    let outcome = property().run(|case| _ = case.draw(&rare));
    assert_eq!(checks(&outcome), [HealthCheck::FilterTooMuch]);
    assert!(outcome.to_string().contains(&format!("{}:{line}:", file!())), "{outcome}");
}

#[test]
fn a_hard_assumption_still_gets_the_cases_asked_for() {
    let outcome = property().run(|case| assume(one_in(50, case.draw(any::<u64>()))));
    assert_eq!(outcome.statistics().valid_cases(), 256);
    assert_eq!(checks(&outcome), [HealthCheck::FilterTooMuch]);
}

#[test]
fn a_long_run_with_few_discards_passes_quietly() {
    let most = any::<u64>().filter(|&n| !one_in(50, n));
    let outcome = property().cases(100_000).run(|case| assume(!one_in(50, case.draw(&most) ^ 5)));
    assert!(outcome.statistics().discarded_cases() > 100);
    assert_eq!(outcome.to_string(), "Property `subject` passed 100000 cases.");
}

#[test]
fn a_run_with_no_valid_case_fails_at_any_level() {
    let lenient = property().allow(HealthCheck::FilterTooMuch).allow(HealthCheck::TooFewCases);
    let bodies: [fn(&mut Case); 3] = [
        |_| assume(false),
        |case| assume(case.draw(vecs(any::<u8>())).len() == usize::MAX),
        |case| _ = case.draw(any::<bool>().filter(|_| false)),
    ];
    for body in bodies {
        for property in [lenient.clone(), lenient.clone().time("1ns")] {
            let outcome = property.run(body);
            let [failure] = outcome.failures() else { panic!("{outcome}") };
            assert!(failure.message().starts_with("No valid case"), "{outcome}");
            assert!(failure.location().unwrap().starts_with(file!()));
        }
    }
}

#[test]
fn a_bug_is_reported_and_not_the_check_that_would_have_fired() {
    let mut valid = 0;
    let outcome = property().deny(HealthCheck::FilterTooMuch).run(|case| {
        picky(case);
        valid += 1;
        assert!(valid < 30, "the bug");
    });
    let [failure] = outcome.failures() else { panic!("{outcome}") };
    assert_eq!((failure.message(), checks(&outcome)), ("the bug", vec![]));
}

#[test]
fn a_slow_body_neither_fails_nor_warns() {
    let outcome = property().time("1ms").run(|case| {
        case.draw(any::<u64>());
        std::thread::sleep(Duration::from_millis(250));
    });
    assert_eq!(outcome.to_string(), "Property `subject` passed 1 case.");
}
