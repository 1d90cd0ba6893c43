//! One property's cases on several threads.

mod belonging;
mod crashes;
mod search;
mod settings;
mod sharing;
mod shrinking;

use gainsay::Property;
use std::thread;
use std::time::Duration;
use support::{Printed, Room, Run, Sandbox};

#[track_caller]
fn property(threads: usize, seed: u64) -> Property {
    Property::new("subject").no_database().seed(seed).threads(threads)
}

/// Runs a subject in a new sandbox.
fn run(test: &str, variables: &[(&str, &str)]) -> Printed {
    Sandbox::default().test(test).envs(variables.to_vec()).run()
}

fn nap(microseconds: u64) {
    thread::sleep(Duration::from_micros(microseconds));
}
