//! Counts the calls and steps of one search, whichever library makes them.

use crate::systems::{Operation, System};
use cpu_time::ProcessTime;
use std::cell::Cell;
use std::rc::Rc;

/// Every library gets gainsay's and proptest's default.
pub const CASES: u32 = 256;

#[derive(Clone, Copy)]
pub struct Problem {
    pub name: &'static str,
    pub system: fn() -> Box<dyn System>,
    /// How many steps the shortest failing run has.
    pub shortest: usize,
    /// The most steps that a peer takes. gainsay keeps its default.
    #[cfg_attr(not(any(feature = "hegel", feature = "proptest")), expect(dead_code))]
    pub peer_steps: usize,
}

#[derive(Default)]
pub struct Counts {
    pub steps: Cell<u64>,
    /// Runs begun after the first failure.
    pub shrink_calls: Cell<u64>,
    pub first_failure: Cell<Option<ProcessTime>>,
    /// How many steps the latest failing run had.
    pub last_failure: Cell<Option<usize>>,
}

/// One search.
#[derive(Clone)]
pub struct Trial {
    pub problem: Problem,
    pub seed: u64,
    /// If not, every step fails once one has, so that shrinking ends at once.
    pub shrinks: bool,
    pub counts: Rc<Counts>,
}

/// The system in one run.
pub struct Subject {
    system: Box<dyn System>,
    steps: usize,
    always_fails: bool,
    counts: Rc<Counts>,
}

impl Trial {
    pub fn has_failed(&self) -> bool {
        self.counts.last_failure.get().is_some()
    }

    pub fn subject(&self) -> Subject {
        self.counts.shrink_calls.update(|calls| calls + u64::from(self.has_failed()));
        Subject {
            system: (self.problem.system)(),
            steps: 0,
            always_fails: !self.shrinks && self.has_failed(),
            counts: self.counts.clone(),
        }
    }
}

impl Subject {
    pub fn apply(&mut self, operation: Operation) {
        self.steps += 1;
        if self.always_fails || !self.system.apply(operation) {
            self.counts.first_failure.update(|first| first.or_else(|| Some(ProcessTime::now())));
            self.counts.last_failure.set(Some(self.steps));
            panic!("the system differs from its model");
        }
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        self.counts.steps.update(|steps| steps + self.steps as u64);
    }
}
