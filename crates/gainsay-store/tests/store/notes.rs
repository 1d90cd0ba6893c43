use gainsay_store::{
    BestCase, CaseStatus, EventValue, HealthWarning, MAX_OBSERVED_CASES, ObservedCase, ObservedRun,
    Timestamp,
};

use crate::{Scratch, property};

#[test]
fn cleared_warnings_stay_cleared_after_a_merge() {
    let scratch = Scratch::new();
    let warnings = [HealthWarning { check: "filter_too_much".to_owned(), ..Default::default() }];
    scratch.store.set_warnings(&property(), &warnings).unwrap();
    let old = scratch.copy();
    assert_eq!(old.store.load(&property().key).unwrap().value.warnings, warnings);
    scratch.store.set_warnings(&property(), &[]).unwrap();
    scratch.merge(&old);
    assert_eq!(scratch.database().warnings().unwrap().value, []);
}

#[test]
fn best_cases_are_loaded_as_they_were_set() {
    let scratch = Scratch::new();
    let cases = [BestCase { label: "latency".to_owned(), score: -0.5, choices: vec![200; 300] }];
    scratch.store.set_best_cases(&property(), &cases).unwrap();
    assert_eq!(scratch.store.load(&property().key).unwrap().value.best_cases, cases);
}

#[test]
fn a_long_run_is_cut_but_keeps_its_failure() {
    let scratch = Scratch::new();
    let features = vec![
        ("length".to_owned(), EventValue::Number(3.0)),
        ("kind".to_owned(), EventValue::Label("gift".to_owned())),
    ];
    let mut run =
        ObservedRun { started: Timestamp::now(), seed: u64::MAX, ..ObservedRun::default() };
    run.cases = vec![ObservedCase::default(); MAX_OBSERVED_CASES + 5];
    run.cases.push(ObservedCase {
        status: CaseStatus::Failed,
        features,
        ..ObservedCase::default()
    });
    scratch.store.save_run(&property(), &run).unwrap();
    run.cases.drain(..6);
    assert_eq!(scratch.database().runs(|_, run| run).unwrap().value, [(property().key, run)]);
}
