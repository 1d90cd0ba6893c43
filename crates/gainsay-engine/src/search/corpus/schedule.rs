//! Which of the entries that coverage has chosen is mutated next. An entry is the likelier, the fewer
//! cases have fallen into the buckets that it holds, and the less work it is.

use super::edges::EdgeTable;
use super::{Corpus, Entry};
use crate::random::Rng;

/// A bucket counts as reached by this share of its holder's mutants, or one that none of them keeps
/// would take every turn. A new one counts as reached this often.
const OWN_MUTANTS: f32 = 0.25;
const HEAD_START: f32 = 32.0;

/// What each further bucket of an edge is worth beside the one below.
const NEXT_BUCKET: f32 = 0.4;

/// A long case holds many buckets, and would get most turns if their sum were not raised to this power.
const DAMPING: f32 = 0.75;

#[derive(Debug, Default)]
pub(super) struct Schedule {
    /// The running total of the entries' weights.
    totals: Vec<f32>,
    /// For how many more picks those are good.
    picks_left: usize,
}

impl Schedule {
    /// Takes note of a new bucket, which makes `held` of them. Weighing takes time for each.
    pub(super) fn expect_news(&mut self, held: usize) {
        self.picks_left = self.picks_left.min(held / 512);
    }

    fn weigh(&mut self, entries: &[Entry], edge_table: &EdgeTable) {
        self.totals.clear();
        self.totals.resize(entries.len(), 0.0);
        for bucket in edge_table.held() {
            let Some(entry) = entries[bucket.holder].smallest() else { continue };
            let tried = bucket.cases as f32 + OWN_MUTANTS * entry.mutants as f32 + HEAD_START;
            let worth = (0..bucket.held_below).fold(1.0, |worth, _| worth * NEXT_BUCKET);
            self.totals[bucket.holder] += worth / tried;
        }
        let mut total = 0.0;
        for (weight, entry) in self.totals.iter_mut().zip(entries) {
            total += entry.smallest().map_or(0.0, |entry| weight.powf(DAMPING) / entry.work);
            *weight = total;
        }
        self.picks_left = 4 + edge_table.held().len() / 16;
    }
}

impl Corpus {
    /// The position of an entry that coverage has chosen, to make `mutants` mutants of.
    pub(in crate::search) fn pick_smallest(
        &mut self,
        mutants: u32,
        rng: &mut Rng,
    ) -> Option<usize> {
        let Corpus { entries, edge_table, schedule, .. } = self;
        while edge_table.reached() > 0 {
            if schedule.picks_left == 0 {
                schedule.weigh(entries, edge_table);
            }
            schedule.picks_left -= 1;
            let point = schedule.totals.last()? * (rng.below(1 << 20) as f32 / (1 << 20) as f32);
            let position = schedule.totals.partition_point(|&total| total <= point);
            if let Some(Entry::Smallest(entry)) = entries.get_mut(position) {
                entry.mutants = entry.mutants.saturating_add(mutants);
                return Some(position);
            }
            schedule.picks_left = 0;
        }
        None
    }
}
