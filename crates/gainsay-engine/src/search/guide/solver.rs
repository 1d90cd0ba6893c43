//! Decides which comparisons of a case to solve, and keeps the solutions until they run.
//!
//! A [goal](super::goals) is solved in the first entries of the corpus that miss it, and ever more
//! seldom after that. But some progress reaches no new edge, as the next letter of a keyword does, or
//! a field whose checksum is now wrong. So some cases are *followed*: their comparisons are recorded and
//! solved, although they do not join the corpus.

use super::goals::{Goals, Miss, has_checksum, spelt_word};
use super::recent::Recent;
use crate::random::{Rng, scramble};
use crate::search::mutator::{Dictionary, Mismatch, Units};
use crate::trace::Edit;
use crate::{Item, Script, Tape, Trace};
use gainsay_coverage::{Comparison, Operands};
use std::collections::VecDeque;
use std::sync::Arc;

/// A goal is solved in this many entries, and then in the fourth, the eighth and so on.
const FIRST_ENTRIES: u16 = 2;

/// The solutions of a large case are slow to find and to run. So of its latest mismatches, as many are
/// solved as its size goes into the first of these, and at least the second.
const CHOICES_SOLVED: usize = 4_096;
const LEAST_SOLVED: usize = 8;

/// This many solutions in a row may be followed, as for the letters of a keyword.
const MOST_STEPS: u8 = 64;

/// How many goals are solved in a case that is followed.
const GOALS_FOLLOWED: usize = 4;

/// Each case that is followed may lead to several more. So in the long run only one turn in this many
/// is, and that many may be ahead of their turns.
const TURNS_PER_FOLLOWED: u32 = 16;
const FOLLOWED_AHEAD: u32 = 4_096;

/// A chain of solutions may break at any step. So its goals count as new again in each *round*. The
/// first has this many turns, and each is longer than the one before.
const FIRST_ROUND: u64 = 256;

/// The oldest solutions beyond these are dropped.
const MOST_WAITING: usize = 1 << 13;

/// How many of its comparisons an entry keeps for its mutants.
const KEPT_COMPARISONS: usize = 24;

#[derive(Debug, Default)]
pub(super) struct Solver {
    goals: Goals,
    /// The goals that were solved in a case that was followed.
    followed: Recent<8_192>,
    turns: u64,
    /// By how many turns the cases that were followed are ahead.
    turns_owed: u32,
    /// The last runs first, so that a chain of checks is followed to its end.
    waiting: VecDeque<Solution>,
}

#[derive(Debug)]
struct Solution {
    trace: Arc<Trace>,
    edits: Vec<Edit>,
    /// If it is to be followed, how many solutions in a row have led to it, itself among them.
    steps: Option<u8>,
}

/// A case whose comparisons are being solved.
struct Subject<'a> {
    trace: &'a Arc<Trace>,
    units: Units<'a>,
    /// As in a [`Solution`].
    steps: u8,
    /// If so, any change of it will have to be mended.
    has_checksum: bool,
}

impl Solver {
    pub(super) fn count_turn(&mut self) {
        self.turns += 1;
        self.turns_owed = self.turns_owed.saturating_sub(1);
    }

    /// Whether the next case can be followed after this many `steps`. If so, it counts as one that is.
    /// A mutant has none, and gets only the turns that solutions leave.
    pub(super) fn may_follow(&mut self, steps: u8) -> bool {
        let ahead = if steps == 0 { 0 } else { FOLLOWED_AHEAD };
        let may = self.turns_owed <= ahead * TURNS_PER_FOLLOWED;
        self.turns_owed += if may { TURNS_PER_FOLLOWED } else { 0 };
        may
    }

    /// A solution. If it has a count of steps, give its comparisons to [`Solver::follow`].
    pub(super) fn next(&mut self) -> Option<(Script, Option<u8>)> {
        let Solution { trace, edits, steps } = self.waiting.pop_back()?;
        Some((trace.script(edits), steps.filter(|&steps| self.may_follow(steps))))
    }

    /// Solves what is due among the comparisons of a new entry of the corpus. Returns some for it to
    /// keep, from the one that the fewest entries have missed.
    pub(super) fn solve_entry(
        &mut self,
        trace: &Arc<Trace>,
        comparisons: &[Comparison],
        dictionary: &mut Dictionary,
        rng: &mut Rng,
    ) -> Box<[Operands]> {
        let subject = Subject::of(trace, comparisons, 0, dictionary);
        let mut misses = self.goals.read(comparisons, &subject.units, true);
        let is_due = |it: &&Miss<'_>| it.entries <= FIRST_ENTRIES || it.entries.is_power_of_two();
        self.solve(&subject, misses.iter().filter(is_due), dictionary, rng);
        misses.retain(|miss| miss.is_latest);
        misses.dedup_by_key(|miss| std::ptr::from_ref(miss.operands));
        misses.sort_by_key(|miss| miss.entries);
        misses.iter().take(KEPT_COMPARISONS).map(|miss| *miss.operands).collect()
    }

    /// Solves the new goals and the keywords of a case that has reached no new edge. A mutant has 0
    /// `steps`. If it has no such goal, a rare one is solved again: what stood in the way in its parent may be gone.
    pub(super) fn follow(
        &mut self,
        tape: &Tape,
        (comparisons, steps): (&[Comparison], u8),
        dictionary: &mut Dictionary,
        rng: &mut Rng,
    ) {
        let trace = Arc::new(tape.trace());
        let subject = Subject::of(&trace, comparisons, steps, dictionary);
        let misses = self.goals.read(comparisons, &subject.units, false);
        let round = scramble((self.turns / FIRST_ROUND).isqrt());
        let is_new = |miss: &&Miss<'_>| {
            (miss.entries == 0 || miss.is_in_streak) && self.followed.insert(miss.goal ^ round)
        };
        let mut due: Vec<_> = misses.iter().filter(is_new).take(GOALS_FOLLOWED).collect();
        if due.is_empty() && steps == 0 {
            let rarity = |miss: &&Miss<'_>| (usize::from(miss.entries) + 1) * (1 + rng.below(16));
            due.extend(misses.iter().filter(|miss| miss.is_latest).min_by_key(rarity));
        }
        if !due.is_empty() {
            self.solve(&subject, due.into_iter(), dictionary, rng);
        }
    }

    /// The solutions of the first of the `misses` run first.
    fn solve<'a: 'b, 'b>(
        &mut self,
        Subject { trace, units, steps, has_checksum }: &Subject<'_>,
        misses: impl Iterator<Item = &'b Miss<'a>>,
        dictionary: &mut Dictionary,
        rng: &mut Rng,
    ) {
        let (mut solved, mut made) = (Recent::<512>::default(), Recent::<512>::default());
        let count = (CHOICES_SOLVED / trace.len().max(1)).max(LEAST_SOLVED);
        let mismatches = misses.flat_map(Miss::mismatches).filter(|it| solved.insert(it.hash()));
        let mismatches: Vec<Mismatch<'_>> = mismatches.take(count).collect();
        for mismatch in mismatches.into_iter().rev() {
            let solutions = mismatch.solutions(units, rng);
            if let Some(word) = mismatch.word(units).filter(|_| !solutions.is_empty()) {
                dictionary.add(word);
            }
            let needs_more = *has_checksum || mismatch.may_be_in_chain(units);
            let steps = (needs_more && *steps < MOST_STEPS).then_some(steps + 1);
            for edits in solutions.into_iter().rev().filter(|edits| made.insert(hash_of(edits))) {
                if self.waiting.len() == MOST_WAITING {
                    self.waiting.pop_front();
                }
                self.waiting.push_back(Solution { trace: Arc::clone(trace), edits, steps });
            }
        }
    }
}

impl<'a> Subject<'a> {
    /// A keyword that it has spelt joins the `dictionary`.
    fn of(
        trace: &'a Arc<Trace>,
        comparisons: &[Comparison],
        steps: u8,
        dictionary: &mut Dictionary,
    ) -> Subject<'a> {
        if let Some(word) = spelt_word(comparisons) {
            dictionary.add(word);
        }
        let units = Units::of(trace);
        Subject { trace, steps, has_checksum: has_checksum(comparisons, &units), units }
    }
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
