//! The corpus: the cases that are kept to be mutated.
//!
//! Feedback gives a case a *score* for each of some *features*. For a label of `target`, the corpus
//! keeps the case with the [`best`] score. For an edge, it keeps the [`smallest`] case with each of
//! several scores. It also keeps the *starting points* that it is given. While it has none of these,
//! and valid cases are scarce, it keeps a few of those as *samples*.

mod best;
mod edges;
mod schedule;
mod smallest;

use super::mutator::{History, Mutator, Neighbours};
use super::share::Reward;
use crate::random::Rng;
use crate::{Script, Tape, Trace};
use best::BestEntry;
use edges::EdgeTable;
use schedule::Schedule;
use smallest::SmallestEntry;

/// No mutant is kept that has grown past this many choices. A score often rises with size alone.
pub(super) const LARGEST_MUTANT: usize = 2_000;

/// How many cases are kept by chance.
const SAMPLES: usize = 16;

/// Something that a case can be the best at. Each kind of feedback has a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// A label of `target`, by its number.
    Target(usize),
    /// An edge of the code under test, by its number. The score is how often the case took it.
    Edge(usize),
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
    /// All but the samples keep their positions.
    entries: Vec<Entry>,
    /// The positions of the entries that are picked with equal odds. The others have a `schedule`.
    unscheduled: Vec<usize>,
    schedule: Schedule,
    vacant: Vec<usize>,
    /// The position of the best entry for each feature that is not an edge.
    positions: Vec<(Feature, usize)>,
    edge_table: EdgeTable,
    /// How many choices the smallest entries have in all.
    choices_of_smallest: usize,
    /// How many cases have had their edges counted.
    cases_counted: u64,
}

#[derive(Debug)]
enum Entry {
    Sample(Trace),
    /// With those of its neighbours that have not run yet.
    StartingPoint(Trace, Neighbours),
    Best(BestEntry),
    Smallest(SmallestEntry),
    /// One that a hunt has stored, in a search that hears no coverage.
    Hunted(Trace),
    /// Where a smallest entry was outdone.
    Vacant,
}

impl Corpus {
    pub(super) fn len(&self) -> usize {
        self.entries.len() - self.vacant.len()
    }

    /// Whether [`Corpus::pick`] has nothing better than samples.
    pub(super) fn takes_samples(&self) -> bool {
        self.unscheduled.first().is_none_or(|&at| matches!(self.entries[at], Entry::Sample(_)))
    }

    pub(super) fn has_scores(&self) -> bool {
        !self.positions.is_empty()
    }

    /// The position of an entry to mutate, among those that coverage has not chosen.
    pub(super) fn pick(&self, rng: &mut Rng) -> Option<usize> {
        let position = *self.unscheduled.get(rng.below(self.unscheduled.len()))?;
        match &self.entries[position] {
            Entry::Best(best) if !best.is_ready() => None,
            _ => Some(position),
        }
    }

    /// Whether the entry at `position` is the best for a feature.
    pub(super) fn is_scored(&self, position: usize) -> bool {
        matches!(self.entries[position], Entry::Best(_))
    }

    /// What a mutant of the entry at `position` is worth if it is valid, and raises no score.
    pub(super) fn reward_for_mutant_of(&self, position: usize) -> Reward {
        match &self.entries[position] {
            Entry::Sample(_) => Reward::MUTANT_OF_SAMPLE,
            Entry::StartingPoint(_, neighbours) if neighbours.is_empty() => {
                Reward::MUTANT_OF_STARTING_POINT
            }
            _ => Reward::VALID,
        }
    }

    /// A script near the entry at `parent`. Replay it with fresh gaps, and [offer](Corpus::offer) it.
    pub(super) fn mutant_of(
        &mut self,
        parent: usize,
        mutator: &mut Mutator,
        rng: &mut Rng,
    ) -> Option<Script> {
        let donor = rng.below(self.entries.len());
        let (parent, donor) = match self.entries.get_disjoint_mut([parent, donor]) {
            Ok([parent, donor]) => (parent, donor.trace()),
            Err(_) => (&mut self.entries[parent], None),
        };
        match parent {
            Entry::StartingPoint(trace, neighbours) if !neighbours.is_empty() => {
                neighbours.next(trace)
            }
            Entry::Sample(trace) | Entry::StartingPoint(trace, _) => {
                mutator.mutate(trace, donor, &mut History::default(), rng)
            }
            Entry::Best(best) => best.mutant(donor, mutator, rng),
            Entry::Smallest(entry) => mutator.stack(&entry.trace, donor, &entry.comparisons, rng),
            Entry::Hunted(trace) => mutator.stack(trace, donor, &[], rng),
            Entry::Vacant => None,
        }
    }

    /// Keeps the traced case on `tape` as a sample, in the place of an earlier one if need be.
    pub(super) fn keep_sample(&mut self, tape: &Tape, rng: &mut Rng) {
        // Chance alone does as well with one choice, and large cases would take too much memory.
        let has_only_samples = matches!(self.entries.first(), None | Some(Entry::Sample(_)));
        if has_only_samples && (2..=LARGEST_MUTANT).contains(&tape.drawn()) {
            if self.entries.len() == SAMPLES {
                self.entries.swap_remove(rng.below(SAMPLES));
            } else {
                self.unscheduled.push(self.entries.len());
            }
            self.entries.push(Entry::Sample(tape.trace()));
        }
    }

    /// Keeps the traced case on `tape` for good.
    pub(super) fn keep_starting_point(&mut self, tape: &Tape) {
        let trace = tape.trace();
        let neighbours = Neighbours::of(&trace);
        self.add(Entry::StartingPoint(trace, neighbours));
    }

    /// Keeps the traced case on `tape`, which a hunt has stored.
    pub(super) fn keep_hunted(&mut self, tape: &Tape) {
        if tape.drawn() <= LARGEST_MUTANT {
            self.add(Entry::Hunted(tape.trace()));
        }
    }

    /// Keeps the case on `tape` for each feature at which it is the best, and returns whether that
    /// was a gain. A mutant has a `parent`, and what became of it is news for the `mutator`.
    pub(super) fn offer(
        &mut self,
        tape: &Tape,
        scores: &[Score],
        parent: Option<usize>,
        mutator: &mut Mutator,
    ) -> bool {
        let parent = parent.filter(|&position| self.is_scored(position));
        let largest = parent.map_or(usize::MAX, |at| self.best(at).size().max(LARGEST_MUTANT));
        let (mut has_gained, mut own_score) = (false, None);
        for score in scores.iter().filter(|_| tape.drawn() <= largest) {
            let position = self.position_of(score.feature);
            if parent == Some(position) {
                own_score = Some(score.value);
            } else {
                has_gained |= self.best(position).consider(tape, score.value);
            }
        }
        has_gained | parent.is_some_and(|at| self.best(at).judge(tape, own_score, mutator))
    }

    fn position_of(&mut self, feature: Feature) -> usize {
        if let Some(&(_, position)) = self.positions.iter().find(|known| known.0 == feature) {
            return position;
        }
        let position = self.add(Entry::Best(BestEntry::new()));
        self.positions.push((feature, position));
        position
    }

    /// Adds an entry that keeps its position, and returns that.
    fn add(&mut self, entry: Entry) -> usize {
        if let Some(Entry::Sample(_)) = self.entries.first() {
            self.entries.clear();
            self.unscheduled.clear();
        }
        let position = self.vacant.pop().unwrap_or_else(|| {
            self.entries.push(Entry::Vacant);
            self.entries.len() - 1
        });
        if entry.smallest().is_none() {
            self.unscheduled.push(position);
        }
        self.entries[position] = entry;
        position
    }

    fn best(&mut self, position: usize) -> &mut BestEntry {
        match &mut self.entries[position] {
            Entry::Best(best) => best,
            _ => unreachable!("the entry of a feature is its best case"),
        }
    }
}

impl Entry {
    fn trace(&self) -> Option<&Trace> {
        match self {
            Entry::Sample(trace) | Entry::StartingPoint(trace, _) | Entry::Hunted(trace) => {
                Some(trace)
            }
            Entry::Best(best) => best.trace(),
            Entry::Smallest(entry) => Some(&entry.trace),
            Entry::Vacant => None,
        }
    }

    fn smallest(&self) -> Option<&SmallestEntry> {
        if let Entry::Smallest(entry) = self { Some(entry) } else { None }
    }
}
