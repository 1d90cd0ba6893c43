//! What other properties' examples cost a test that has the same arguments and has not been renamed.

use gainsay::prelude::*;
use gainsay_engine::{Choice, Choices, Record};
use gainsay_store::{Database, Example, ExampleId, Failure, State, Timestamp};
use std::fs;
use support::{Run, Sandbox};

#[given]
#[ignore = "a subject"]
fn bystander(amount: u32) {
    println!("called with {amount}");
}

/// Stores ten amounts for each of these tests of this binary, from 0 up. Gives those that the
/// bystander is called with before its search.
fn borrowed(tests: impl Iterator<Item = String>, state: State) -> Vec<u32> {
    let property = |test: String| gainsay_store::Property {
        arguments: Some("amount".to_owned()),
        ..gainsay_store::Property::new("gainsay-workspace", "test:faults", &test)
    };
    let properties: Vec<_> = tests.map(property).collect();
    let example = |key, amount: usize| {
        let main = vec![Choice::Int(amount.into())];
        let choices = Record::of_choices(Choices { main, streams: Vec::new() }).encode();
        let id = ExampleId::of(&choices);
        Example::new(key, id, state, Timestamp(1), Failure { choices, ..Failure::default() })
    };
    let examples =
        (0..10 * properties.len()).map(|amount| example(properties[amount / 10].key, amount));
    let sandbox = Sandbox::default();
    let database = Database::open_or_new(sandbox.database()).unwrap();
    database.import(&properties, &examples.collect::<Vec<_>>()).unwrap();

    let before = fs::read(sandbox.database()).unwrap();
    let run = sandbox.test("borrowing::bystander").arg("--nocapture").run().passed();
    assert!(fs::read(sandbox.database()).unwrap() == before);
    let text = run.never_says("warning").text;
    let calls = text.lines().filter_map(|line| line.split_once("called with ")?.1.parse().ok());
    let mut calls: Vec<_> = calls.collect();
    calls.truncate(calls.len() - 256);
    calls
}

#[test]
fn a_test_that_is_still_there_lends_only_a_few_failures() {
    let present = || ["suite::first", "suite::second"].map(str::to_owned).into_iter();
    assert_eq!(borrowed(present(), State::Fixed).len(), 0);
    assert_eq!(borrowed(present(), State::Failing).len(), 4);
}

#[test]
fn the_cost_of_tests_that_are_gone_is_bounded_and_a_namesake_stands_out() {
    let gone = || (0..500).map(|number| format!("gone_{number}"));
    assert_eq!(borrowed(gone(), State::Fixed).len(), 64);
    assert_eq!(borrowed(gone().chain(["old::bystander".to_owned()]), State::Fixed).len(), 10);
}

#[test]
fn of_many_tests_that_are_gone_the_one_with_the_nearest_name_is_borrowed_from() {
    let others = (0..40).map(|number| format!("gone_{number}"));
    let tests = others.chain(["borrowing::old_bystander".to_owned()]);
    assert_eq!(borrowed(tests, State::Fixed)[..10].iter().min(), Some(&400));
}
