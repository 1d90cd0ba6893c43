//! The entry of the corpus for one label of `target`. It climbs: a mutant that scores higher takes its place.

use crate::random::Rng;
use crate::search::mutator::{History, Mutator};
use crate::{Choices, Script, Tape, Trace, ablation};
use std::cmp::Ordering;

/// How many scored cases an entry is chosen from, before its first mutant.
const CANDIDATES: u32 = 20;

/// The best case for one feature.
#[derive(Debug)]
pub(super) struct BestEntry {
    case: Kept,
    /// The score to beat, if there is one.
    score: Option<f64>,
    /// How many more scored cases to see before it is mutated.
    candidates_left: u32,
    history: History,
}

#[derive(Debug)]
enum Kept {
    /// A plain case records no spans, so it must run once more before it can be mutated.
    Plain(Choices),
    Traced(Trace),
}

impl Kept {
    fn of(tape: &Tape) -> Kept {
        if tape.is_traced() { Kept::Traced(tape.trace()) } else { Kept::Plain(tape.choices()) }
    }
}

impl BestEntry {
    pub(super) fn new() -> BestEntry {
        BestEntry {
            case: Kept::Plain(Choices::default()),
            score: None,
            candidates_left: CANDIDATES,
            history: History::default(),
        }
    }

    /// Whether it has seen enough cases to be worth mutating.
    pub(super) fn is_ready(&self) -> bool {
        self.candidates_left == 0
    }

    pub(super) fn trace(&self) -> Option<&Trace> {
        if let Kept::Traced(trace) = &self.case { Some(trace) } else { None }
    }

    pub(super) fn mutant(
        &mut self,
        donor: Option<&Trace>,
        mutator: &mut Mutator,
        rng: &mut Rng,
    ) -> Option<Script> {
        match &self.case {
            Kept::Plain(choices) => Some(Script::from(choices)),
            Kept::Traced(trace) => mutator.mutate(trace, donor, &mut self.history, rng),
        }
    }

    pub(super) fn size(&self) -> usize {
        match &self.case {
            Kept::Plain(choices) => choices.main.len(),
            Kept::Traced(trace) => trace.span(0).choices.len(),
        }
    }

    /// Takes a case that is not its own mutant, if that is better. Returns whether it was a gain.
    pub(super) fn consider(&mut self, tape: &Tape, score: f64) -> bool {
        let is_better = self.score.is_none_or(|best| score > best);
        if is_better {
            (self.case, self.score) = (Kept::of(tape), Some(score));
            self.history = History::default();
        }
        self.candidates_left = self.candidates_left.saturating_sub(1);
        is_better && self.is_ready()
    }

    /// Takes its own mutant, unless that is worse. Returns whether it was a gain.
    pub(super) fn judge(&mut self, tape: &Tape, score: Option<f64>, mutator: &mut Mutator) -> bool {
        let Kept::Traced(trace) = &self.case else {
            // This was the run that records its spans.
            (self.case, self.score) = (Kept::of(tape), score);
            return false;
        };
        let change = score.and(score.partial_cmp(&self.score)).unwrap_or(Ordering::Less);
        mutator.learn(change, trace, &tape.drawn_since(0), &mut self.history);
        // Equal scores cross a plateau, but must not pile up choices that do nothing.
        let is_level = change.is_eq() && tape.drawn() <= self.size() + self.size() / 8 + 2;
        if change.is_gt() || is_level && ablation::is_on("keep equal scores") {
            (self.case, self.score) = (Kept::of(tape), score);
        }
        change.is_gt()
    }
}
