//! A *goal* is a value that the code looks for in one place. Most of what a case compares, its parent
//! compared too, so a count of the cases that have missed each goal says which are worth solving.

use super::recent::Recent;
use crate::random::scramble;
use crate::search::mutator::{Mismatch, Units, Word};
use gainsay_coverage::{Comparison, Operands};
use std::ops::RangeInclusive;

/// Goals are counted by their hash, in a table of this size.
const GOALS: usize = 1 << 17;

/// In one case, this many of the values that missed a goal are of interest.
const MISSES_PER_GOAL: u8 = 4;

/// The lengths of the words that are learnt from loops over letters.
const WORD_LENGTHS: RangeInclusive<usize> = 3..=64;

/// The streaks of this many places are told apart.
const PLACES: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Goals {
    counts: Vec<Count>,
    /// The number of the case that is being read.
    reading: u16,
}

#[derive(Clone, Copy, Debug, Default)]
struct Count {
    /// How many entries of the corpus have missed the goal.
    entries: u16,
    /// The last case that did, and with how many values.
    reading: u16,
    misses: u8,
}

/// One goal that a case has missed.
pub(super) struct Miss<'a> {
    /// A hash.
    pub(super) goal: u64,
    /// How many entries of the corpus have missed it.
    pub(super) entries: u16,
    /// Whether no later comparison of the case missed it too.
    pub(super) is_latest: bool,
    /// Whether it is a later letter of a keyword.
    pub(super) is_in_streak: bool,
    pub(super) operands: &'a Operands,
    /// `None` for a `match`. Its arms are met together, so they are one goal.
    mismatch: Option<Mismatch<'a>>,
}

impl<'a> Miss<'a> {
    pub(super) fn mismatches(&self) -> impl Iterator<Item = Mismatch<'a>> + use<'a> {
        let arms = self.mismatch.is_none().then(|| Mismatch::all_of(self.operands));
        self.mismatch.into_iter().chain(arms.into_iter().flatten())
    }
}

impl Goals {
    /// What the case with these `units` has missed, the latest first. It is counted if it `is_entry`.
    pub(super) fn read<'a>(
        &mut self,
        comparisons: &'a [Comparison],
        units: &Units<'_>,
        is_entry: bool,
    ) -> Vec<Miss<'a>> {
        self.counts.resize(GOALS, Count::default());
        self.reading = self.reading.wrapping_add(1);
        let (mut misses, mut seen) = (Vec::new(), Recent::<512>::default());
        for (comparison, streak) in comparisons.iter().zip(streaks(comparisons)).rev() {
            let Comparison { edge, operands } = comparison;
            let place = scramble(u64::from(*edge) << 32 | u64::from(streak));
            let Some(first) = Mismatch::all_of(operands).next() else { continue };
            if !seen.insert(place ^ first.hash()) {
                continue;
            }
            let mut miss = |mismatch: Option<Mismatch<'a>>| {
                let goal = scramble(place ^ mismatch.map_or(0, |it| it.goal(units)));
                let Count { entries, misses: count, .. } = self.count(goal, is_entry);
                if count <= MISSES_PER_GOAL {
                    let (is_latest, is_in_streak) = (count == 1, streak != 0);
                    misses.push(Miss {
                        goal,
                        entries,
                        is_latest,
                        is_in_streak,
                        operands,
                        mismatch,
                    });
                }
            };
            match operands {
                Operands::Switch { .. } => miss(None),
                _ => Mismatch::all_of(operands).map(Some).for_each(miss),
            }
        }
        misses
    }

    fn count(&mut self, goal: u64, is_entry: bool) -> Count {
        let count = &mut self.counts[goal as usize % GOALS];
        if count.reading != self.reading {
            let entries = count.entries.saturating_add(is_entry.into());
            *count = Count { entries, reading: self.reading, misses: 0 };
        }
        count.misses = count.misses.saturating_add(1);
        *count
    }
}

/// The operands, if they are two computed bytes or characters.
fn letters(comparison: &Comparison) -> Option<(u64, u64)> {
    let Operands::Integers { width: ..8, left, right } = comparison.operands else { return None };
    Some((left, right))
}

/// The *streak* of each comparison: for two computed bytes or characters, a hash of those that were
/// equal in a row before them in the same place. A loop that matches keywords has a new goal with each.
fn streaks(comparisons: &[Comparison]) -> Vec<u32> {
    let mut latest = [(0, 0); PLACES];
    let streak = |comparison: &Comparison| {
        let Some((left, right)) = letters(comparison) else { return 0 };
        let (edge, streak) = &mut latest[comparison.edge as usize % PLACES];
        let before = if *edge == comparison.edge { *streak } else { 0 };
        let longer = scramble(!(u64::from(before) << 32 | left)) as u32;
        (*edge, *streak) = (comparison.edge, if left == right { longer } else { 0 });
        before
    };
    comparisons.iter().map(streak).collect()
}

/// The keyword that the last loop over letters matched to its end, if it did.
pub(super) fn spelt_word(comparisons: &[Comparison]) -> Option<Word> {
    let latest_first = comparisons.iter().rev().filter_map(|it| Some((it.edge, letters(it)?)));
    let (place, _) = latest_first.clone().find(|(_, (left, right))| left == right)?;
    let mut word: Vec<u8> = latest_first
        .filter(|&(edge, _)| edge == place)
        .map_while(|(_, (left, right))| u8::try_from(left).ok().filter(|_| left == right))
        .collect();
    word.reverse();
    WORD_LENGTHS.contains(&word.len()).then(|| Word::Slice(word.into()))
}

/// Whether the case has passed what looks like a checksum: a large computed number that it spells out.
pub(super) fn has_checksum(comparisons: &[Comparison], units: &Units<'_>) -> bool {
    comparisons.iter().any(|comparison| match comparison.operands {
        Operands::Integers { width: width @ 2.., left: left @ 256.., right } if left == right => {
            units.contains_integer(left, width)
        }
        _ => false,
    })
}
