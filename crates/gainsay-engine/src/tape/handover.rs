//! Moves a case from one tape to another, so that it can run on another thread.
//!
//! A run has one tape that learns from all its cases. That tape [forks](Tape::fork) each case that
//! it begins, and [joins](Tape::join) it again once it has run.

use super::Tape;
use std::mem;

impl Tape {
    /// A tape of its own for the case that this one has begun.
    pub fn fork(&self) -> Tape {
        let mut fork = Tape::default();
        fork.input.is_uniform = self.input.is_uniform;
        fork.limits.checks_every_draw = self.limits.checks_every_draw;
        fork.begin(self.plan());
        fork
    }

    /// Exchanges all with `other` but the journals, which belong to their threads.
    pub fn swap(&mut self, other: &mut Tape) {
        let journals = (self.recording.journal.take(), other.recording.journal.take());
        mem::swap(self, other);
        self.set_journal(journals.0);
        other.set_journal(journals.1);
    }

    /// Makes the finished case of `fork` its own, as if it had run here.
    pub fn join(&mut self, mut fork: Tape) {
        self.swap(&mut fork);
        let earlier = fork;
        let later = mem::replace(&mut self.meter, earlier.meter);
        later.filters.into_iter().for_each(|count| self.meter.add(count));
        later.machines.into_iter().for_each(|machine| self.meter.add_machine(machine));
        self.input.learn_of_repeats(&earlier.input);
        self.limits.checks_every_draw |= earlier.limits.checks_every_draw;
        self.update_fast_path();
    }
}
