//! What is stored, and what runs first.

use crate::{failing, stored};
use gainsay::prelude::*;
use gainsay_store::{Database, Failure, State, Store};
use std::{env, fs};
use support::{Run, Sandbox};

/// Fails from `LIMIT` on, which stands for the code under test, and prints each case.
#[given(x = 0..=1_000_000)]
#[ignore = "a subject"]
fn below_the_limit(x: u32) {
    println!("case {x}");
    assert!(x < env::var("LIMIT").unwrap().parse().unwrap());
}

const PATH: &str = "keeping::below_the_limit";
const FIXED: u32 = u32::MAX;

fn run(sandbox: &Sandbox, limit: u32) -> support::Printed {
    let mut command = sandbox.test(PATH);
    command.arg("--nocapture").env("LIMIT", limit.to_string()).env("CI", "true").run()
}

#[test]
fn a_failure_runs_first_under_ci_and_stays_once_it_is_fixed() {
    let sandbox = Sandbox::default();
    run(&sandbox, FIXED).passed();
    assert!(!sandbox.root().join(".gainsay").exists());

    run(&sandbox, 123_457).failed().says("Saved in .gainsay/examples.db");
    let again = run(&sandbox, 123_457).failed().says("replayed from .gainsay/examples.db");
    assert_eq!(again.after("case "), "123457");

    for _ in 0..2 {
        assert_eq!(run(&sandbox, FIXED).passed().after("case "), "123457");
        assert_eq!(stored(&sandbox.database())[PATH], [(State::Fixed, "x = 123457".into())]);
    }
    run(&sandbox, 123_457).failed().says("replayed from");
    assert_eq!(stored(&sandbox.database())[PATH], [failing("x = 123457")]);
}

#[test]
fn a_run_with_no_news_leaves_the_file_as_it_is() {
    let sandbox = Sandbox::default();
    for limit in [1_000, FIXED] {
        run(&sandbox, limit);
        let before = fs::read(sandbox.database()).unwrap();
        assert_eq!(run(&sandbox, limit).says("case 1000\n").status.success(), limit == FIXED);
        assert!(fs::read(sandbox.database()).unwrap() == before);
    }
}

/// Each call takes longer than the shrinker waits between saves.
#[given(kind = select(["get", "put"]), count = 0..2)]
#[settings(explain = false)]
#[ignore = "a subject"]
fn slow_with_an_alternative(kind: &str, count: u8) {
    std::thread::sleep(std::time::Duration::from_millis(60));
    assert_ne!((kind, count), ("put", 1));
}

#[test]
fn a_slow_failure_that_shrinks_no_further_leaves_the_file_as_it_is() {
    let sandbox = Sandbox::default();
    let [first, second] = [(); 2].map(|()| {
        sandbox.test("keeping::slow_with_an_alternative").run().failed();
        fs::read(sandbox.database()).unwrap()
    });
    assert!(first == second);
}

#[test]
fn every_regression_example_that_fails_again_is_stored_as_failing() {
    let sandbox = Sandbox::default();
    for limit in [1_000, 2_000, FIXED] {
        run(&sandbox, limit);
    }
    run(&sandbox, 1_000).failed().says_once("x = 1000 ").never_says("x = 2000");
    let mut examples = stored(&sandbox.database()).remove(PATH).unwrap();
    examples.sort();
    assert_eq!(examples, [failing("x = 1000"), failing("x = 2000")]);
}

#[test]
fn a_fuzzers_input_is_printed_even_if_a_simpler_failure_is_reported() {
    let sandbox = Sandbox::default();
    run(&sandbox, 1_000).failed();
    let properties = Database::open(sandbox.database()).unwrap().properties().unwrap().value;
    let choices = gainsay_engine::Record::of_fuzzer_input(&70_000_u32.to_le_bytes()).encode();
    let input = Failure { choices, ..Failure::default() };
    Store::new(sandbox.database()).save(&properties[0], &input, None).unwrap();
    run(&sandbox, 1_000).failed();
    assert_eq!(stored(&sandbox.database())[PATH], [failing("x = 1000"), failing("x = 70000")]);
}

#[test]
#[ignore = "a subject"]
fn one_helper_for_two_limits() {
    for limit in [300, 700] {
        let property = Property::new("below").key(limit);
        println!("{}", property.run(|case| assert!(case.draw(0..=1_000) < limit)));
    }
}

#[test]
fn each_use_of_a_helper_has_its_own_key() {
    let sandbox = Sandbox::default();
    sandbox.test("one_helper_for_two_limits").run().passed();
    let stored = stored(&sandbox.database());
    for limit in ["300", "700"] {
        let [(State::Failing, value)] = &stored[&format!("below[{limit}]")][..] else {
            panic!("{stored:?}")
        };
        assert!(value.ends_with(limit));
    }
}

#[test]
fn the_database_can_be_moved_or_turned_off() {
    let sandbox = Sandbox::default();
    let run = |value| sandbox.test("suite::first").env("GAINSAY_DATABASE", value).run().failed();
    run("off").never_says("Saved in");
    assert_eq!(fs::read_dir(sandbox.root()).unwrap().count(), 1);
    run("kept here/x.db").says("Saved in kept here/x.db");
    run("kept here/x.db").says("replayed from kept here/x.db");
    assert!(!sandbox.database().exists());
}

#[test]
fn the_search_tries_the_neighbours_of_a_failure_that_is_in_doubt() {
    const STORED: u64 = 0x1234_5678_9abc;
    let sandbox = Sandbox::default();
    let property = || Property::new("near").database(sandbox.database()).explain(false);
    let _ = property().run(|case| {
        case.draw_named("gone", any::<bool>());
        assert!(case.draw_named("n", any::<u64>()) < STORED);
    });
    // No blind search, and no literal of this file, gives the number after it.
    let edited = |case: &mut Case| assert_ne!(case.draw_named("n", any::<u64>()), STORED + 1);
    let outcome = property().run(edited);
    assert_eq!(outcome.failures().len(), 1, "{outcome}");
    assert!(outcome.warnings()[0].to_string().contains("`gone` is gone"), "{outcome}");
    assert_eq!(stored(&sandbox.database())["near"].len(), 2);
}

#[test]
fn another_failure_of_another_value_does_not_replace_the_stored_one() {
    let sandbox = Sandbox::default();
    let property = || Property::new("two bugs").database(sandbox.database()).explain(false);
    let _ = property().run(|case| assert!(case.draw(0..1_000) < 500, "the first"));
    let _ = property().run(|case| assert!(case.draw(0..100) < 50, "the second"));
    let mut examples = stored(&sandbox.database()).remove("two bugs").unwrap();
    examples.sort();
    assert_eq!(examples, [failing("draw 1 = 50"), failing("draw 1 = 500")]);
}
