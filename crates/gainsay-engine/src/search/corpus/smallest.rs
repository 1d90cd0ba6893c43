//! The entries that coverage chooses. Each is the smallest case in some buckets of the
//! [`edges`](super::edges), and leaves the corpus when smaller ones hold them all.

use super::edges::bucket_of;
use super::{Corpus, Entry, Score};
use crate::{Choice, Tape, Trace};
use gainsay_coverage::Operands;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// No larger case is kept.
const LARGEST_CASE: usize = 1 << 15;

/// Once these entries have this many choices in all, which is about 80 MB, a larger count of a known
/// edge is no reason to keep another. At twice as many, nothing is.
const MOST_CHOICES: usize = 1 << 20;

/// Small cases are quick, and each mutation of one counts for more. So a case is kept for a new count
/// of an edge only if it is at most the *slack* larger than that edge needs. The slack grows by one
/// whenever this many more cases have run for each entry.
const LEAST_SLACK: u32 = 4;
const CASES_PER_SLACK: u64 = 4;

/// The time that a choice and a case take in gainsay, where an edge takes 1.
const WORK_OF_CHOICE: f32 = 8.0;
const WORK_OF_CASE: f32 = 400.0;

#[derive(Debug)]
pub(in crate::search) struct SmallestEntry {
    pub(in crate::search) trace: Arc<Trace>,
    /// Some comparisons that it missed.
    pub(in crate::search) comparisons: Box<[Operands]>,
    /// Its encoded choices and layout, if it is to be stored.
    pub(in crate::search) record: Option<(Vec<u8>, Vec<u8>)>,
    /// Its size, then a hash, so that all workers agree which of two cases to keep.
    rank: (u32, u64),
    /// How many buckets it holds.
    buckets: u32,
    /// See [`work_of_case`].
    pub(super) work: f32,
    /// How many mutants have been made of it.
    pub(super) mutants: u32,
}

impl Corpus {
    /// How many edges its entries reach.
    pub(in crate::search) fn edges(&self) -> usize {
        self.edge_table.reached()
    }

    /// Each entry that coverage has chosen, with the number of edges whose lowest bucket it holds.
    pub(in crate::search) fn smallest_entries(
        &self,
    ) -> impl Iterator<Item = (&SmallestEntry, u32)> {
        let mut edges = vec![0; self.entries.len()];
        for bucket in self.edge_table.held().filter(|bucket| bucket.held_below == 0) {
            edges[bucket.holder] += 1;
        }
        self.entries.iter().zip(edges).filter_map(|(entry, edges)| Some((entry.smallest()?, edges)))
    }

    pub(in crate::search) fn smallest_mut(&mut self, at: usize) -> Option<&mut SmallestEntry> {
        if let Entry::Smallest(entry) = &mut self.entries[at] { Some(entry) } else { None }
    }

    /// Counts the `edges` of the case on `tape`. Returns whether it may be worth keeping for them.
    #[inline]
    pub(in crate::search) fn count_edges(&mut self, tape: &Tape, edges: &[Score]) -> bool {
        self.cases_counted += 1;
        let per_entry = self.cases_counted / (self.len() as u64 + 1);
        let slack = LEAST_SLACK + (per_entry / CASES_PER_SLACK).min(LARGEST_CASE as u64) as u32;
        self.edge_table.count(edges, size_of_case(tape), slack) && tape.drawn() <= LARGEST_CASE
    }

    /// Keeps the traced case on `tape`, whose `edges` have been counted, if it is to hold any bucket.
    /// Returns its position.
    pub(in crate::search) fn keep_if_smallest(
        &mut self,
        tape: &Tape,
        edges: &[Score],
    ) -> Option<usize> {
        let mut hasher = DefaultHasher::new();
        tape.choices().hash(&mut hasher);
        let rank = (size_of_case(tape), hasher.finish());
        let mut won: Vec<usize> =
            edges.iter().map(bucket_of).filter(|&bucket| self.is_won_by(rank, bucket)).collect();
        // Threads that race may report an edge twice.
        won.sort_unstable();
        won.dedup();
        if won.is_empty() {
            return None;
        }
        let trace = Arc::new(tape.trace());
        self.choices_of_smallest += trace.len();
        let position = self.add(Entry::Smallest(SmallestEntry {
            trace,
            comparisons: Box::default(),
            record: None,
            rank,
            buckets: won.len() as u32,
            work: work_of_case(tape, edges),
            mutants: 0,
        }));
        for bucket in won {
            match self.edge_table.holder(bucket) {
                Some(loser) => self.take_bucket_from(loser),
                None => self.schedule.expect_news(self.edge_table.held().len()),
            }
            self.edge_table.set_holder(bucket, position);
        }
        Some(position)
    }

    fn is_won_by(&self, rank: (u32, u64), bucket: usize) -> bool {
        match self.edge_table.holder(bucket).and_then(|holder| self.entries[holder].smallest()) {
            Some(holder) => rank < holder.rank,
            None if self.edge_table.is_of_new_edge(bucket) => {
                self.choices_of_smallest <= 2 * MOST_CHOICES
            }
            None => self.choices_of_smallest <= MOST_CHOICES,
        }
    }

    fn take_bucket_from(&mut self, position: usize) {
        let Entry::Smallest(entry) = &mut self.entries[position] else { return };
        entry.buckets -= 1;
        if entry.buckets == 0 {
            self.choices_of_smallest -= entry.trace.len();
            self.entries[position] = Entry::Vacant;
            self.vacant.push(position);
        }
    }
}

/// Stands for the time of the case on `tape`, which the search never measures.
fn work_of_case(tape: &Tape, edges: &[Score]) -> f32 {
    let choices = tape.drawn() + tape.drawn_in_streams();
    edges.iter().map(|score| score.value).sum::<f64>() as f32
        + WORK_OF_CHOICE * choices as f32
        + WORK_OF_CASE
}

/// A character counts as its bytes, since that is what most code reads.
fn size_of_case(tape: &Tape) -> u32 {
    let size = |at| if let Choice::Char(it) = tape.recorded().get(at) { it.len_utf8() } else { 1 };
    ((0..tape.drawn()).map(size).sum::<usize>() + tape.drawn_in_streams()) as u32
}
