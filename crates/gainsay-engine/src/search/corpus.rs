//! The corpus: the cases that are kept to be mutated.
//!
//! Feedback gives a case a *score* for each of some *features*, and the corpus keeps the case with
//! the best score for each feature. Until the first score, it keeps a few cases taken by chance.

use super::mutator::{History, Mutator};
use crate::random::Rng;
use crate::{Choices, Script, Tape, Trace, ablation};
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// No mutant is kept that has grown past this many choices. A score often rises with size alone.
pub(super) const LARGEST_MUTANT: usize = 2_000;

/// How many cases are kept by chance.
const SAMPLES: usize = 16;

/// How many scored cases an entry is chosen from, before its first mutant.
const CANDIDATES: u32 = 20;

/// After this many mutants with no gain an entry starts afresh, and waits twice as long next time.
const FIRST_PATIENCE: u32 = 400;

/// Something that a case can be the best at. Each kind of feedback has a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// A label of `target`, by its number.
    Target(usize),
}

/// How well a case did at one feature.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// At what.
    pub feature: Feature,
    /// Higher is better. It is not NaN.
    pub value: f64,
}

#[derive(Debug, Default)]
pub(super) struct Corpus {
    entries: Vec<Entry>,
    /// The position of each feature's entry.
    positions: BTreeMap<Feature, usize>,
}

#[derive(Debug)]
struct Entry {
    case: Kept,
    /// The score to beat, if there is one.
    score: Option<f64>,
    /// How many more scored cases to see before it is mutated.
    candidates_left: u32,
    mutants_since_gain: u32,
    patience: u32,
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

impl Corpus {
    /// Whether any case has had a score.
    pub(super) fn is_guided(&self) -> bool {
        !self.positions.is_empty()
    }

    /// The position of an entry to mutate.
    pub(super) fn pick(&self, rng: &mut Rng) -> Option<usize> {
        let position = rng.below(self.entries.len());
        (self.entries.get(position)?.candidates_left == 0).then_some(position)
    }

    /// A script near the entry at `parent`. Replay it with fresh gaps, and [offer](Corpus::offer) it.
    pub(super) fn mutant_of(
        &mut self,
        parent: usize,
        mutator: &mut Mutator,
        rng: &mut Rng,
    ) -> Option<Script> {
        let mut history = std::mem::take(&mut self.entries[parent].history);
        let donor = &self.entries[rng.below(self.entries.len())].case;
        let script = match (&self.entries[parent].case, donor) {
            (Kept::Plain(choices), _) => Some(Script::from(choices)),
            (Kept::Traced(trace), Kept::Traced(donor)) | (Kept::Traced(trace @ donor), _) => {
                mutator.mutate(trace, donor, &mut history, rng)
            }
        };
        if self.is_guided() {
            self.entries[parent].history = history;
        }
        script
    }

    /// Keeps the traced case on `tape` by chance, in the place of an earlier one if need be.
    pub(super) fn keep_sample(&mut self, tape: &Tape, rng: &mut Rng) {
        // Chance alone does as well with one choice, and large cases would take too much memory.
        if self.is_guided() || !(2..=LARGEST_MUTANT).contains(&tape.drawn()) {
            return;
        }
        if self.entries.len() == SAMPLES {
            self.entries.swap_remove(rng.below(SAMPLES));
        }
        self.entries.push(Entry { candidates_left: 0, ..Entry::new(Kept::of(tape)) });
    }

    /// Keeps the case on `tape` for each feature at which it is the best, and returns whether there
    /// is one. A mutant has a `parent`, and what became of it is news for the `mutator`.
    pub(super) fn offer(
        &mut self,
        tape: &Tape,
        scores: &[Score],
        parent: Option<usize>,
        mutator: &mut Mutator,
    ) -> bool {
        let parent = parent.filter(|_| self.is_guided());
        let largest = parent.map_or(usize::MAX, |at| self.entries[at].size().max(LARGEST_MUTANT));
        let (mut has_gained, mut parents_score) = (false, None);
        for score in scores.iter().filter(|_| tape.drawn() <= largest) {
            let position = self.position_of(score.feature);
            if parent == Some(position) {
                parents_score = Some(score.value);
            } else {
                has_gained |= self.entries[position].consider(tape, score.value);
            }
        }
        has_gained | parent.is_some_and(|at| self.entries[at].judge(tape, parents_score, mutator))
    }

    fn position_of(&mut self, feature: Feature) -> usize {
        if !self.is_guided() {
            self.entries.clear();
        }
        *self.positions.entry(feature).or_insert_with(|| {
            self.entries.push(Entry::new(Kept::Plain(Choices::default())));
            self.entries.len() - 1
        })
    }
}

impl Entry {
    fn new(case: Kept) -> Entry {
        Entry {
            case,
            score: None,
            candidates_left: CANDIDATES,
            mutants_since_gain: 0,
            patience: FIRST_PATIENCE,
            history: History::default(),
        }
    }

    fn size(&self) -> usize {
        match &self.case {
            Kept::Plain(choices) => choices.main.len(),
            Kept::Traced(trace) => trace.span(0).choices.len(),
        }
    }

    /// Takes a case that is not its own mutant, if that is better. Returns whether it was a gain.
    fn consider(&mut self, tape: &Tape, score: f64) -> bool {
        let is_better = self.score.is_none_or(|best| score > best);
        if is_better {
            (self.case, self.score) = (Kept::of(tape), Some(score));
            (self.mutants_since_gain, self.history) = (0, History::default());
        }
        self.candidates_left = self.candidates_left.saturating_sub(1);
        is_better && self.candidates_left == 0
    }

    /// Takes its own mutant, unless that is worse. Returns whether it was a gain.
    fn judge(&mut self, tape: &Tape, score: Option<f64>, mutator: &mut Mutator) -> bool {
        let Kept::Traced(trace) = &self.case else {
            // This was the run that records its spans.
            (self.case, self.score) = (Kept::of(tape), score);
            return false;
        };
        let change = score.and(score.partial_cmp(&self.score)).unwrap_or(Ordering::Less);
        mutator.learn(change, trace, tape.drawn_since(0), &mut self.history);
        // Equal scores cross a plateau, but must not pile up choices that do nothing.
        let is_level = change.is_eq() && tape.drawn() <= self.size() + self.size() / 8 + 2;
        if change.is_gt() || is_level && ablation::is_on("keep equal scores") {
            (self.case, self.score) = (Kept::of(tape), score);
        }
        self.mutants_since_gain = if change.is_gt() { 0 } else { self.mutants_since_gain + 1 };
        if self.mutants_since_gain > self.patience && ablation::is_on("start afresh") {
            let patience = self.patience.saturating_mul(2);
            *self = Entry { patience, ..Entry::new(Kept::Plain(Choices::default())) };
        }
        change.is_gt()
    }
}
