//! Decides which comparisons of a case are worth solving, and keeps the solutions until they run.
//!
//! Most of what a case compares, its parent compared too. So each *goal*, a value that the code looks
//! for in one place, is solved in the first cases that meet it, and ever more seldom after that.

use crate::random::{Rng, scramble};
use crate::search::mutator::{Mismatch, Units, Word};
use crate::trace::Edit;
use crate::{Item, Script, Tape, Trace};
use gainsay_coverage::{Comparison, Operands};
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

/// Goals are counted by their hash, in a table of this size.
const GOALS: usize = 1 << 17;

/// A goal is solved in this many cases, and then in the fourth, the eighth and so on.
const FIRST_CASES: u16 = 2;

/// In one case, a goal is solved for this many of the values that missed it.
const MISSES_PER_GOAL: u8 = 4;

/// The solutions of a large case are slow to find and to run. So of its latest mismatches, as many are
/// solved as its size goes into the first of these, and at least the second.
const CHOICES_SOLVED: usize = 4_096;
const LEAST_SOLVED: usize = 8;

/// The oldest solutions beyond these are dropped.
const MOST_WAITING: usize = 1 << 13;

/// A loop that compares one character at a time is followed for this many.
const MOST_STEPS: u8 = 64;

const MOST_WORDS: usize = 2_048;

/// How many of its comparisons a case keeps for its mutants.
const KEPT_COMPARISONS: usize = 24;

#[derive(Debug, Default)]
pub(super) struct Solver {
    goals: Vec<Goal>,
    /// The number of the case that is being read.
    reading: u16,
    /// The last runs first, so that a chain of checks is followed to its end.
    waiting: VecDeque<Solution>,
    words: Vec<Word>,
    known_words: HashSet<Word>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Goal {
    /// How many cases have met it.
    cases: u16,
    /// The last of them, and how many values missed it there.
    reading: u16,
    misses: u8,
}

#[derive(Debug)]
struct Solution {
    trace: Arc<Trace>,
    edits: Vec<Edit>,
    /// How many steps have led to it, if more may have to follow.
    steps: Option<u8>,
}

impl Solver {
    /// The values that the code has been seen to look for.
    pub(super) fn words(&self) -> &[Word] {
        &self.words
    }

    /// A solution. If it has a count of steps, give its comparisons to [`Solver::follow`].
    pub(super) fn next(&mut self) -> Option<(Script, Option<u8>)> {
        let Solution { trace, edits, steps } = self.waiting.pop_back()?;
        Some((trace.script(edits), steps))
    }

    /// Solves what is due among the comparisons of a new case of the corpus. Returns some to keep.
    pub(super) fn study(
        &mut self,
        trace: &Arc<Trace>,
        comparisons: &[Comparison],
        rng: &mut Rng,
    ) -> Box<[Operands]> {
        let is_due = |cases: u16| cases <= FIRST_CASES || cases.is_power_of_two();
        let (due, mut missed) = self.read(with_streaks(comparisons), is_due);
        self.solve(trace, &due, 0, rng);
        let count = missed.len().min(KEPT_COMPARISONS);
        (0..count).map(|_| *missed.swap_remove(rng.below(missed.len()))).collect()
    }

    /// Goes on from a solution that reached no new edge, if it has come to a goal that is new.
    pub(super) fn follow(
        &mut self,
        tape: &Tape,
        comparisons: &[Comparison],
        steps: u8,
        rng: &mut Rng,
    ) {
        let mut links = with_streaks(comparisons);
        links.retain(|(link, streak)| {
            *streak > 0 || matches!(link.operands, Operands::Slices { .. })
        });
        let (due, _) = self.read(links, |cases| cases == 1);
        if !due.is_empty() {
            self.solve(&Arc::new(tape.trace()), &due, steps + 1, rng);
        }
    }

    /// Counts the goals of a case. Returns the mismatches that are due, the latest first, and all
    /// distinct comparisons that missed. `is_due` is told how many cases have met a goal.
    fn read<'a>(
        &mut self,
        comparisons: Vec<(&'a Comparison, u8)>,
        is_due: impl Fn(u16) -> bool,
    ) -> (Vec<Mismatch<'a>>, Vec<&'a Operands>) {
        self.goals.resize(GOALS, Goal::default());
        self.reading = self.reading.wrapping_add(1);
        let (mut due, mut missed) = (Vec::new(), Vec::new());
        let (mut read, mut solved) = (Recent::default(), Recent::default());
        for (Comparison { edge, operands }, streak) in comparisons.into_iter().rev() {
            let place = scramble(u64::from(*edge) << 8 | u64::from(streak));
            let Some(first) = Mismatch::all_of(operands).next() else { continue };
            if !read.insert(place ^ first.hash()) {
                continue;
            }
            missed.push(operands);
            let mut meet = |goal: u64| {
                let goal = &mut self.goals[scramble(place ^ goal) as usize % GOALS];
                if goal.reading != self.reading {
                    let cases = goal.cases.saturating_add(1);
                    *goal = Goal { cases, reading: self.reading, misses: 0 };
                }
                goal.misses = goal.misses.saturating_add(1);
                goal.misses <= MISSES_PER_GOAL && is_due(goal.cases)
            };
            // The arms of a `match` are met together, so they are one goal.
            let is_switch = matches!(operands, Operands::Switch { .. });
            if !is_switch || meet(0) {
                let mismatches =
                    Mismatch::all_of(operands).filter(|it| is_switch || meet(it.goal()));
                due.extend(mismatches.filter(|mismatch| solved.insert(mismatch.hash())));
            }
        }
        (due, missed)
    }

    fn solve(&mut self, trace: &Arc<Trace>, due: &[Mismatch<'_>], steps: u8, rng: &mut Rng) {
        let (units, mut made) = (Units::of(trace), Recent::default());
        let count = (CHOICES_SOLVED / trace.len().max(1)).max(LEAST_SOLVED);
        for mismatch in due.iter().take(count).rev() {
            let solutions = mismatch.solutions(&units, rng);
            if !solutions.is_empty()
                && self.words.len() < MOST_WORDS
                && let Some(word) = mismatch.word(&units)
                && self.known_words.insert(word.clone())
            {
                self.words.push(word);
            }
            let steps = (mismatch.may_be_in_chain(&units) && steps < MOST_STEPS).then_some(steps);
            for edits in solutions.into_iter().rev().filter(|edits| made.insert(hash_of(edits))) {
                if self.waiting.len() == MOST_WAITING {
                    self.waiting.pop_front();
                }
                self.waiting.push_back(Solution { trace: trace.clone(), edits, steps });
            }
        }
    }
}

/// Each comparison with its *streak*: for two computed bytes or characters, how many in a row were equal
/// before them in the same place. A loop that matches a keyword has a new goal with each.
fn with_streaks(comparisons: &[Comparison]) -> Vec<(&Comparison, u8)> {
    let mut latest = [(0, 0); 64];
    let mut streak = |comparison: &Comparison| {
        let Operands::Integers { width: ..8, left, right } = comparison.operands else { return 0 };
        let (edge, streak) = &mut latest[comparison.edge as usize % 64];
        let before = if *edge == comparison.edge { *streak } else { 0 };
        (*edge, *streak) =
            (comparison.edge, if left == right { MOST_STEPS.min(before + 1) } else { 0 });
        before
    };
    comparisons.iter().map(|comparison| (comparison, streak(comparison))).collect()
}

fn hash_of(edits: &[Edit]) -> u64 {
    edits.iter().fold(1, |hash, (range, items)| {
        let hash = scramble(hash ^ (range.start as u64) << 32 ^ range.end as u64);
        items.iter().fold(hash, |hash, item| match item {
            Item::Choice(choice) => scramble(hash ^ choice.as_int().bits() as u64),
            Item::Open | Item::Close => hash.rotate_left(1),
        })
    })
}

/// A set of hashes that may forget some.
struct Recent([u32; 512]);

impl Default for Recent {
    fn default() -> Recent {
        Recent([0; 512])
    }
}

impl Recent {
    /// Returns whether it is new.
    fn insert(&mut self, hash: u64) -> bool {
        let (slot, tag) = (&mut self.0[hash as usize % 512], (hash >> 32) as u32 | 1);
        std::mem::replace(slot, tag) != tag
    }
}
