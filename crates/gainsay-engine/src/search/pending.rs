//! Lets a [`Search`] begin cases before it has heard of earlier ones, so that several can run at once.
//!
//! The caller [hands out](Search::hand_out) each case that it begins, and gets a [`PendingCase`] for it.
//! It [takes back](Search::take_back) that just before it gives the case's feedback. As long
//! as it does both in a fixed order, a seed repeats its search however long each case takes.

use super::mutator::Recipe;
use super::{Origin, Search};
use crate::tape::Plan;
use crate::{Choice, Tape};

/// What a search knows of one case that is *out*: it has begun, and its feedback is still to come.
#[derive(Debug)]
pub struct PendingCase {
    origin: Origin,
    is_starting_point: bool,
    is_fair_sample: bool,
    parent: usize,
    /// Whether the corpus had only samples, which leave it when it gets anything better.
    is_of_sample: bool,
    recipe: Recipe,
    /// What an enumerated case was asked to start with.
    prefix: Vec<Choice>,
}

impl Search {
    /// Whether the cases to come depend so much on the latest ones that few should be out.
    pub fn is_climbing(&self) -> bool {
        self.corpus.has_scores()
    }

    /// Whether it can tell what comes next, without hearing of the `out` cases.
    pub fn can_go_ahead(&self, out: usize) -> bool {
        let valid = self.tally.valid;
        let may_have_enough = valid < self.cases && self.cases - valid <= out as u64;
        !may_have_enough && self.enumeration.as_ref().is_none_or(|it| it.has_next())
    }

    /// Puts aside what it knows of the case that it has just begun on `tape`.
    pub fn hand_out(&mut self, tape: &mut Tape) -> PendingCase {
        // Should it be the best, the mutants that come next need its spans at once.
        if let Plan::Fresh { seed, age, focus, traced: false } = tape.plan()
            && self.is_climbing()
        {
            tape.begin(Plan::Fresh { seed, age, focus, traced: true });
        }
        self.was_fair_sample = None;
        PendingCase {
            origin: self.origin,
            is_starting_point: self.is_starting_point,
            is_fair_sample: self.is_fair_sample(),
            parent: self.parent,
            is_of_sample: self.corpus.takes_samples(),
            recipe: self.mutator.swap_latest(Recipe::default()),
            prefix: self
                .enumeration
                .as_mut()
                .map(|it| it.swap_prefix(Vec::new()))
                .unwrap_or_default(),
        }
    }

    /// Makes the `pending` case the present one again.
    pub fn take_back(&mut self, pending: PendingCase) {
        let has_lost_parent = pending.is_of_sample && !self.corpus.takes_samples();
        self.origin = pending.origin;
        self.parent = if has_lost_parent { 0 } else { pending.parent };
        self.is_starting_point = pending.is_starting_point;
        self.was_fair_sample = Some(pending.is_fair_sample);
        self.mutator.swap_latest(pending.recipe);
        if let Some(enumeration) = &mut self.enumeration {
            enumeration.swap_prefix(pending.prefix);
        }
    }
}
