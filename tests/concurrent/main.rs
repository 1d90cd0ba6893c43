//! Schedules and linearizability.

mod encoding;
mod examples;
mod linearizability;
mod tasks;
mod threads;

use gainsay::Failure;
use gainsay::prelude::*;

fn property(seed: u64) -> Property {
    Property::new("concurrent").seed(seed).no_database().explain(false)
}

/// The only failure that this seed finds.
#[track_caller]
fn failure(seed: u64, body: impl FnMut(&mut Case)) -> Failure {
    let outcome = property(seed).run(body);
    match outcome.failures() {
        [failure] if !failure.is_flaky() => failure.clone(),
        _ => panic!("with seed {seed}: {outcome}"),
    }
}

/// The `schedule` line of a failure, without the places of its preemptions.
#[track_caller]
fn schedule(failure: &Failure) -> String {
    let values = failure.values();
    let line = values.iter().find_map(|line| line.strip_prefix("schedule = ")).expect("a schedule");
    let turns = line.split(", ").map(|turn| match turn.split_once(" (preempted") {
        Some((worker, _)) => format!("{worker}!"),
        None => turn.to_owned(),
    });
    turns.collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn assert_is_located_in(failure: &Failure, file: &str, line: u32) {
    let location = failure.location().unwrap_or_default();
    assert!(location.starts_with(&format!("{file}:{line}:")), "{location} is not at line {line}");
}
