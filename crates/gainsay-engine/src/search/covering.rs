//! The part of the corpus that coverage chooses: for each edge, and each class of how often it is
//! taken, the smallest case that does so. That case *holds* the feature, and it leaves the corpus
//! when it holds none.
//!
//! A case is mutated the more often, the fewer cases have reached its features and the less work it is.

use super::{Feature, Score};
use crate::random::Rng;
use crate::{Choice, Tape, Trace};
use gainsay_coverage::Operands;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// The least count of each class. A loop that runs more often is news only in the next class.
const CLASSES: [u32; 8] = [1, 2, 3, 4, 8, 16, 32, 128];

/// No larger case is kept.
const LARGEST_CASE: usize = 1 << 15;

/// Once the cases have this many choices in all, which is about 80 MB, a larger count of a known edge
/// is no reason to keep another. At twice as many, nothing is.
const MOST_CHOICES: usize = 1 << 20;

/// A case takes another's place if it is smaller by one part in this many, since that costs a study.
const LEAST_SAVING: u32 = 8;

/// The time that a choice and a case take in gainsay, where an edge takes 1.
const WORK_OF_CHOICE: f32 = 8.0;
const WORK_OF_CASE: f32 = 400.0;

/// A feature counts as reached by this share of its holder's mutants, or one that none of them keeps
/// would take every turn. A new one counts as reached this often.
const OWN_MUTANTS: f32 = 0.25;
const HEAD_START: f32 = 32.0;

/// What each further class of an edge is worth beside the one below.
const NEXT_CLASS: f32 = 0.4;

const NOBODY: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Covering {
    /// For each edge, one for each class.
    slots: Vec<Slot>,
    /// The positions of the slots that have a holder.
    held: Vec<u32>,
    /// A case keeps its position, so one that has left leaves a gap.
    cases: Vec<Option<Case>>,
    gaps: Vec<usize>,
    choices: usize,
    edges: usize,
    /// The running total of the cases' weights, and for how many more picks it is good.
    weights: Vec<f32>,
    picks_left: usize,
}

/// What is known of one feature.
#[derive(Clone, Copy, Debug)]
struct Slot {
    /// The size of the smallest case that has reached it, within [`LEAST_SAVING`].
    smallest: u32,
    holder: u32,
    /// How many cases have reached it.
    reached: u32,
}

/// A case that holds features.
#[derive(Debug)]
pub(super) struct Case {
    pub(super) trace: Arc<Trace>,
    /// Some of what it compared.
    pub(super) comparisons: Box<[Operands]>,
    /// Its encoded choices and layout, if it is to be stored.
    pub(super) record: Option<(Vec<u8>, Vec<u8>)>,
    /// Its size, then a hash, so that all workers agree which of two cases to keep.
    rank: (u32, u64),
    /// How many it holds.
    features: u32,
    /// How many edges it takes and choices it makes, which stands for its time.
    work: f32,
    /// How many mutants have been made of it.
    mutants: u32,
}

impl Covering {
    /// How many cases there are.
    pub(super) fn len(&self) -> usize {
        self.cases.len() - self.gaps.len()
    }

    /// How many edges have been reached.
    pub(super) fn edges(&self) -> usize {
        self.edges
    }

    /// For each position, how many edges the case there is the smallest for, at their lowest count.
    pub(super) fn edges_held(&self) -> Vec<u32> {
        let mut edges = vec![0; self.cases.len()];
        for classes in self.slots.chunks(CLASSES.len()) {
            if let Some(lowest) = classes.iter().find(|class| class.holder != NOBODY) {
                edges[lowest.holder as usize] += 1;
            }
        }
        edges
    }

    pub(super) fn case_mut(&mut self, position: usize) -> Option<&mut Case> {
        self.cases[position].as_mut()
    }

    pub(super) fn case(&self, position: usize) -> Option<&Case> {
        self.cases.get(position)?.as_ref()
    }

    /// Counts the `edges` of the case on `tape`. Returns whether it is the first or the smallest to
    /// reach any feature.
    #[inline]
    pub(super) fn count(&mut self, tape: &Tape, edges: &[Score]) -> bool {
        let (size, mut is_smallest) = (size_of_case(tape), false);
        for score in edges {
            let position = slot_of(score);
            if position >= self.slots.len() {
                let unreached = Slot { smallest: u32::MAX, holder: NOBODY, reached: 0 };
                self.slots.resize((position / CLASSES.len() + 1) * CLASSES.len(), unreached);
            }
            let slot = &mut self.slots[position];
            slot.reached = slot.reached.saturating_add(1);
            if size + size / LEAST_SAVING < slot.smallest {
                (slot.smallest, is_smallest) = (size, true);
            }
        }
        is_smallest && tape.drawn() <= LARGEST_CASE
    }

    /// Keeps the traced case on `tape`, whose `edges` have been counted, if it is to hold any feature.
    /// Returns its position.
    pub(super) fn keep(&mut self, tape: &Tape, edges: &[Score]) -> Option<usize> {
        let mut hasher = DefaultHasher::new();
        tape.choices().hash(&mut hasher);
        let rank = (size_of_case(tape), hasher.finish());
        let position = self.gaps.last().copied().unwrap_or(self.cases.len());
        let (mut features, mut losers) = (0, Vec::new());
        for slot in edges.iter().map(slot_of) {
            let holder = self.slots[slot].holder as usize;
            if holder == position || self.case(holder).is_some_and(|holder| holder.rank <= rank) {
                continue;
            } else if holder != NOBODY as usize {
                losers.push(holder);
            } else {
                let classes = &self.slots[slot - slot % CLASSES.len()..][..CLASSES.len()];
                let is_new_edge = classes.iter().all(|class| class.holder == NOBODY);
                if self.choices > MOST_CHOICES * (1 + usize::from(is_new_edge)) {
                    continue;
                }
                self.edges += usize::from(is_new_edge);
                self.held.push(slot as u32);
                self.picks_left = self.picks_left.min(self.held.len() / 512);
            }
            self.slots[slot].holder = position as u32;
            features += 1;
        }
        if features == 0 {
            return None;
        }
        let trace = Arc::new(tape.trace());
        let work = edges.iter().map(|score| score.value).sum::<f64>() as f32
            + WORK_OF_CHOICE * trace.len() as f32
            + WORK_OF_CASE;
        self.choices += trace.len();
        if self.gaps.pop().is_none() {
            self.cases.push(None);
        }
        let comparisons = Box::default();
        self.cases[position] =
            Some(Case { trace, comparisons, record: None, rank, features, work, mutants: 0 });
        losers.into_iter().for_each(|loser| self.take_feature_from(loser));
        Some(position)
    }

    fn take_feature_from(&mut self, position: usize) {
        let case = &mut self.cases[position];
        case.iter_mut().for_each(|case| case.features -= 1);
        if let Some(gone) = case.take_if(|case| case.features == 0) {
            self.choices -= gone.trace.len();
            self.gaps.push(position);
        }
    }

    /// The position of a case to make `mutants` mutants of.
    pub(super) fn pick(&mut self, mutants: u32, rng: &mut Rng) -> Option<usize> {
        while self.len() > 0 {
            if self.picks_left == 0 {
                self.weigh();
            }
            self.picks_left -= 1;
            let point = self.weights.last()? * (rng.below(1 << 20) as f32 / (1 << 20) as f32);
            let position = self.weights.partition_point(|&total| total <= point);
            if let Some(Some(case)) = self.cases.get_mut(position) {
                case.mutants = case.mutants.saturating_add(mutants);
                return Some(position);
            }
            self.picks_left = 0;
        }
        None
    }

    /// Any case, all alike.
    pub(super) fn any(&self, rng: &mut Rng) -> Option<&Case> {
        self.case(rng.below(self.cases.len()))
    }

    fn weigh(&mut self) {
        self.weights.clear();
        self.weights.resize(self.cases.len(), 0.0);
        for &position in &self.held {
            let Slot { holder, reached, .. } = self.slots[position as usize];
            let Some(case) = &self.cases[holder as usize] else { continue };
            let tried = reached as f32 + OWN_MUTANTS * case.mutants as f32 + HEAD_START;
            let class = position as usize % CLASSES.len();
            let lower = &self.slots[position as usize - class..][..class];
            let lower = lower.iter().filter(|class| class.holder != NOBODY);
            self.weights[holder as usize] += lower.fold(1.0, |worth, _| worth * NEXT_CLASS) / tried;
        }
        let mut total = 0.0;
        for (weight, case) in self.weights.iter_mut().zip(&self.cases) {
            // A long case holds many features, and would get most turns without the root.
            total += case.as_ref().map_or(0.0, |case| weight.sqrt() / case.work);
            *weight = total;
        }
        self.picks_left = 4 + self.held.len() / 16;
    }
}

#[inline]
fn slot_of(score: &Score) -> usize {
    /// The class of each count up to the last class.
    static CLASS_OF: [u8; 129] = {
        let (mut table, mut count) = ([0; 129], 1);
        while count < table.len() {
            let below = table[count - 1];
            table[count] = below + (count as u32 == CLASSES[below as usize + 1]) as u8;
            count += 1;
        }
        table
    };
    let Feature::Edge(edge) = score.feature else { unreachable!("only edges are given") };
    edge * CLASSES.len() + CLASS_OF[(score.value as u32).min(128) as usize] as usize
}

/// A character counts as its bytes, since that is what most code reads.
fn size_of_case(tape: &Tape) -> u32 {
    let size = |choice: &Choice| if let Choice::Char(it) = choice { it.len_utf8() } else { 1 };
    (tape.drawn_since(0).iter().map(size).sum::<usize>() + tape.drawn_in_streams()) as u32
}
