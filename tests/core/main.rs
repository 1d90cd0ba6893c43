//! The main job: a property finds a bug, shrinks it, reports it, stores it and replays it first.

mod bad_input;
mod builder;
mod builds;
mod discarding;
mod flaky;
mod health;
mod limits;
mod panics;
mod replay;
mod report;
mod settings;
mod shrinking;
mod verdicts;

use gainsay::Outcome;
use gainsay::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A property that stores nothing, and runs the same cases each time.
#[track_caller]
fn property() -> Property {
    Property::new("subject").no_database().seed(1)
}

/// The value of each draw in the first failure.
#[track_caller]
fn drawn(outcome: &Outcome) -> Vec<String> {
    let failure = outcome.failures().first().expect("the property fails");
    let lines = failure.values();
    lines.iter().filter_map(|line| Some(line.split_once(" = ")?.1.to_owned())).collect()
}

/// The text that `act` panics with.
#[track_caller]
fn panic_of<T>(act: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(act)).err().expect("it panics");
    *payload.downcast().expect("the payload is a `String`")
}

/// Whether a test has set this variable for its subject.
fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some()
}
