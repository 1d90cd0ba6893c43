//! One property's cases on several threads.

mod belonging;
mod crashes;
mod search;
mod settings;
mod sharing;
mod shrinking;

use gainsay::Property;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;
use support::{Printed, Run, Sandbox};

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

/// Counts the cases that are in it at once.
#[derive(Default)]
struct Room {
    inside: AtomicUsize,
    most: AtomicUsize,
}

impl Room {
    const fn new() -> Room {
        Room { inside: AtomicUsize::new(0), most: AtomicUsize::new(0) }
    }

    /// Stays a moment, and for longer until the room has once held `hoped_for`. Returns whether it
    /// had company at the end.
    fn visit(&self, hoped_for: usize) -> bool {
        self.most.fetch_max(self.inside.fetch_add(1, SeqCst) + 1, SeqCst);
        nap(if self.most() < hoped_for { 10_000 } else { 200 });
        self.inside.fetch_sub(1, SeqCst) > 1
    }

    fn most(&self) -> usize {
        self.most.load(SeqCst)
    }
}
