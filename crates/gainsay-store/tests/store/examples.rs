use std::fs;

use gainsay_store::State::{Failing, Fixed};
use gainsay_store::{Cause, Change, Failure, MAX_CHOICES_BYTES, MAX_REGRESSION_EXAMPLES, Store};

use crate::{Scratch, failure, id, property};

#[test]
fn a_run_with_nothing_to_say_creates_nothing() {
    let scratch = Scratch::new();
    assert_eq!(scratch.loaded(), []);
    scratch.pass(1);
    scratch.store.set_warnings(&property(), &[]).unwrap();
    scratch.store.set_best_cases(&property(), &[]).unwrap();
    assert_eq!(fs::read_dir(&scratch.folder).unwrap().count(), 0);
}

#[test]
fn a_run_with_no_news_does_not_need_the_write_lock() {
    let scratch = Scratch::with(&[1, 2]);
    scratch.pass(2);
    let _writer = scratch.sql("BEGIN IMMEDIATE");
    scratch.save(1);
    scratch.pass(2);
    scratch.store.set_warnings(&property(), &[]).unwrap();
    assert_eq!(scratch.loaded(), [(1, Failing), (2, Fixed)]);
}

#[test]
fn only_our_own_folder_is_ignored_in_git() {
    let scratch = Scratch::with(&[1]);
    let root = scratch.folder.path();
    assert_eq!(fs::read_to_string(root.join(".gainsay/.gitignore")).unwrap(), "*\n");
    Store::new(root.join("mine.db")).save(&property(), &failure(1), None).unwrap();
    assert!(!root.join(".gitignore").exists());
}

#[test]
fn a_shrunk_failure_takes_the_place_and_the_age_of_the_first() {
    let scratch = Scratch::with(&[9]);
    let load = || scratch.store.load(&property().key).unwrap().value.examples;
    let first_seen = load()[0].first_seen;
    let shrunk = Failure { shrunk: true, crash: true, ..failure(1) };
    scratch.store.save(&property(), &shrunk, Some(id(9))).unwrap();
    let unprinted = Failure { shrunk: false, value: String::new(), ..shrunk.clone() };
    scratch.store.save(&property(), &unprinted, Some(id(1))).unwrap();
    let [example] = &load()[..] else { panic!("{:?}", load()) };
    assert_eq!((&example.failure, example.first_seen), (&shrunk, first_seen));
}

#[test]
fn the_bound_on_regression_examples_spares_failing_ones() {
    let choices: Vec<u8> = (0..80).collect();
    let scratch = Scratch::with(&choices);
    let passing: Vec<_> = (40..80).map(id).collect();
    scratch.store.mark_passing(&property(), &passing).unwrap();
    let states: Vec<_> = scratch.loaded().into_iter().map(|(_, state)| state).collect();
    assert_eq!(states, [vec![Failing; 40], vec![Fixed; MAX_REGRESSION_EXAMPLES]].concat());
    let stored = scratch.database().examples().unwrap().value;
    assert_eq!(stored.iter().filter(|example| example.state.is_live()).count(), states.len());
}

#[test]
fn history_tells_of_failures_and_fixes_but_not_of_shrinking() {
    let scratch = Scratch::with(&[9]);
    scratch.store.save(&property(), &failure(1), Some(id(9))).unwrap();
    scratch.pass(1);
    scratch.save(1);
    scratch.forget(1);
    let history = scratch.database().history().unwrap().value;
    let changes: Vec<_> = history.iter().map(|entry| entry.change).collect();
    assert_eq!(changes, [Change::Found, Change::Fixed, Change::Regressed, Change::Forgotten]);
}

#[test]
fn long_text_is_cut_and_oversized_choices_are_refused() {
    let scratch = Scratch::new();
    let value = "é".repeat(100_000);
    scratch.store.save(&property(), &Failure { value: value.clone(), ..failure(1) }, None).unwrap();
    let stored = &scratch.store.load(&property().key).unwrap().value.examples[0].failure;
    assert!(stored.value.ends_with("é…") && stored.value.len() <= 64 << 10);

    let huge = Failure { choices: vec![0; MAX_CHOICES_BYTES + 1], ..Failure::default() };
    let error = scratch.store.save(&property(), &huge, None).unwrap_err();
    assert_eq!(error.cause, Cause::TooLarge(MAX_CHOICES_BYTES + 1));
}

#[test]
fn a_tests_name_is_cleared_only_by_a_run_that_knows_its_target() {
    let scratch = Scratch::new();
    let test_after = |test: Option<&str>, cargo_target: Option<&str>| {
        let (test, cargo_target) = (test.map(String::from), cargo_target.map(String::from));
        let property = gainsay_store::Property { test, cargo_target, ..property() };
        scratch.store.save(&property, &failure(1), None).unwrap();
        scratch.database().properties().unwrap().value.remove(0).test
    };
    assert!(test_after(Some("worker"), Some("--lib")).is_some());
    assert!(test_after(None, None).is_some());
    assert!(test_after(None, Some("--lib")).is_none());
}
