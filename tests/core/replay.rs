//! Seeds, tokens and stored examples.

use crate::{drawn, is_set, property};
use gainsay::prelude::*;
use support::{Run, Sandbox};

fn cases_of(property: Property) -> (u64, Vec<Vec<i64>>) {
    let mut cases = Vec::new();
    let outcome = property.run(|case| cases.push(case.draw(vecs(any()))));
    (outcome.seed(), cases)
}

#[test]
fn a_seed_gives_the_same_cases_and_each_run_has_its_own() {
    let unseeded = || cases_of(Property::new("seeds").no_database());
    let ((seed, cases), other) = (unseeded(), unseeded());
    assert!(seed != other.0 && cases != other.1);
    assert_eq!(cases_of(property().seed(seed)).1, cases);
}

#[given(n = 0..1_000_000)]
#[settings(explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_pair_failing(n: u32) {
    println!("called with {n}.");
    assert!(n < 12_345 || is_set("FIXED"));
}

#[given(n = 0..1_000_000)]
#[ignore = "run by the tests beside it"]
fn subject_pair_bystander(n: u32) {
    println!("bystander has {n}");
}

#[test]
fn the_printed_seed_repeats_the_whole_run() {
    let first = Sandbox::default().test("subject_pair_failing").run().failed();
    let seed = first.after("GAINSAY_SEED=");
    let second = Sandbox::default().test("subject_pair_failing").env("GAINSAY_SEED", seed).run();
    let until_the_summary = |text: &str| text.split("test result").next().map(str::to_owned);
    assert_eq!(until_the_summary(&second.text), until_the_summary(&first.text));
}

#[test]
fn a_token_runs_its_case_alone_and_other_properties_as_usual() {
    const ONLY_THE_TOKEN: &str = "ran only the case in GAINSAY_REPLAY";
    let first = Sandbox::default().test("subject_pair_failing").run().failed();
    let sandbox = Sandbox::default();
    let mut both = sandbox.test("subject_pair_");
    both.arg("--nocapture").env("GAINSAY_REPLAY", format!(" {}\r\n", first.token()));
    let printed =
        both.run().failed().says("failed on the case in GAINSAY_REPLAY").never_says(ONLY_THE_TOKEN);
    let count = |text| printed.text.matches(text).count();
    assert_eq!(count("called with"), count("called with 12345."));
    assert_eq!(count("bystander has"), 256);
    both.env("FIXED", "1").run().passed().says_once("called with").says_once(ONLY_THE_TOKEN);
}

#[test]
fn a_stored_failure_runs_before_any_other_case_even_once_it_is_fixed() {
    let sandbox = Sandbox::default();
    sandbox.test("subject_pair_failing").run().failed();
    let mut again = sandbox.test("subject_pair_failing");
    again.arg("--nocapture").env("CI", "true");
    assert_eq!(again.run().failed().after("called with"), "12345.");
    for _ in 0..2 {
        assert_eq!(again.env("FIXED", "1").run().passed().after("called with"), "12345.");
    }
}

fn stored_in(sandbox: &Sandbox) -> Property {
    property().database(sandbox.database()).explain(false)
}

#[test]
fn a_draw_that_is_added_later_does_not_lose_the_bug() {
    let sandbox = Sandbox::default();
    let _ = stored_in(&sandbox).run(|case| assert!(case.draw(any::<u64>()) < 987_654_321));
    let outcome = stored_in(&sandbox).run(|case| {
        let (n, _extra) = (case.draw(any::<u64>()), case.draw(5..10));
        assert_ne!(n, 987_654_321);
    });
    assert_eq!(drawn(&outcome), ["987654321", "5"]);
    assert!(outcome.to_string().contains("replayed from"), "{outcome}");
}

#[test]
fn a_stored_failure_is_replayed_whole_however_small_the_budget() {
    let sandbox = Sandbox::default();
    let long = |case: &mut Case| assert!(case.source().draw(bytes().len(..=1_000)).len() < 300);
    assert_eq!(stored_in(&sandbox).cases(5_000).run(long).failures().len(), 1);
    assert!(property().cases(1).run(long).failures().is_empty());
    assert_eq!(stored_in(&sandbox).cases(1).run(long).failures().len(), 1);
}

#[test]
fn the_report_says_when_the_stored_choices_make_another_value() {
    let sandbox = Sandbox::default();
    let run = |factor: u32| {
        let scaled = ints::<u32>(0..1_000).map(|n| n * factor);
        stored_in(&sandbox).run(|case| assert!(case.draw(&scaled) < 100)).to_string()
    };
    assert!(!run(1).contains("have changed") && !run(1).contains("have changed"));
    assert!(run(2).contains("The generators have changed"));
}

#[test]
fn only_the_order_within_a_set_or_a_map_is_no_change_of_value() {
    let has_changed = |before: &'static str, after: &'static str| {
        let sandbox = Sandbox::default();
        let reports = [before, after].map(|text| {
            let outcome = stored_in(&sandbox).run(|case| {
                case.draw(just(format_args!("{text}")));
                panic!("always");
            });
            outcome.to_string()
        });
        reports[1].contains("have changed")
    };
    assert!(!has_changed("[{1: {2, 3}, 4: {}}]", "[{4: {}, 1: {3, 2}}]"));
    assert!(!has_changed(r#"{"a, }", "\"(", '\''}"#, r#"{'\'', "\"(", "a, }"}"#));
    assert!(has_changed("Point { x: 1, y: 2 }", "Point { x: 2, y: 1 }"));
    assert!(has_changed("{[1, 2]}", "{[2, 1]}"));
    assert!(has_changed("{12}", "{21}"));
}

#[test]
fn one_helper_keeps_each_parameter_under_its_own_key() {
    let sandbox = Sandbox::default();
    let helper = |limit: u32| {
        let outcome = stored_in(&sandbox).key(limit).run(|case| assert!(case.draw(0..999) < limit));
        (outcome.statistics().examples(), drawn(&outcome).remove(0), outcome.to_string())
    };
    for stored in [0, 1] {
        for limit in [20, 10] {
            let (examples, value, report) = helper(limit);
            assert_eq!((examples, value), (stored, limit.to_string()));
            assert!(report.contains(&format!("Property `subject[{limit}]`")), "{report}");
        }
    }
}
