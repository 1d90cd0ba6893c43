//! Decides which fresh cases take [literals](crate::literals), and which literals each is offered.
//!
//! A case *features* one literal. It is also offered those that stand near it in the source, since
//! the parts of one condition do. First comes a *sweep*, which features each literal once, exactly as
//! it is written, from the best rank down. Later cases take their literals loosely.

use super::fresh::DEFAULT_RUN;
use crate::literals::{CaseLiterals, Literals, Rank};
use crate::random::Rng;

/// One fresh case in this many takes literals: in a run of the default length, and then while the
/// sweep has literals left that are not incidental, while loose cases are still new, and ever after.
const AT_FIRST: u32 = 10;
const IN_THE_SWEEP: u32 = 3;
const WHILE_NEW: u32 = 10;
const AT_LAST: u32 = 64;

/// Loose cases are new until there have been this many for each literal.
const TURNS_PER_LITERAL: usize = 32;

/// Once the sweep is past the best rank, one turn in this many is loose.
const TURNS_PER_LOOSE: usize = 5;

/// The sweep goes through a rank in steps of this size. A prime above any count misses none.
const STRIDE: usize = 65_537;

#[derive(Debug)]
pub(super) struct LiteralTurns {
    literals: &'static Literals,
    /// Its own, so that the other cases of a seed are the same whatever the literals are.
    rng: Rng,
    /// How many fresh cases are left until the next turn.
    wait: u32,
    turns: usize,
    /// How many literals the sweep has featured, and where in each rank it starts.
    swept: usize,
    start: usize,
}

impl LiteralTurns {
    /// `None` if there are no literals.
    pub(super) fn new(literals: &'static Literals, seed: u64) -> Option<LiteralTurns> {
        let mut rng = Rng(!seed);
        let start = rng.below(STRIDE);
        (literals.count() > 0).then_some(LiteralTurns {
            literals,
            rng,
            wait: AT_FIRST,
            turns: 0,
            swept: 0,
            start,
        })
    }

    /// Counts a fresh case, and says whether it is time for one with literals.
    #[inline(always)]
    pub(super) fn is_due(&mut self) -> bool {
        self.wait -= (self.wait > 0) as u32;
        self.wait == 0
    }

    /// The literals for the case of this `age`.
    pub(super) fn take(&mut self, age: u32) -> CaseLiterals {
        self.turns += 1;
        let swept = self.next_of_sweep();
        let featured = swept.unwrap_or_else(|| self.any());
        self.wait = self.period(age);
        self.literals.for_case((featured, self.any()), swept.is_some())
    }

    fn period(&self, age: u32) -> u32 {
        let likely = self.literals.count() - self.literals.of_rank(Rank::Incidental).len();
        match () {
            _ if self.turns > TURNS_PER_LITERAL * self.literals.count() => AT_LAST,
            _ if age < DEFAULT_RUN => AT_FIRST,
            _ if self.swept < likely => IN_THE_SWEEP,
            _ => WHILE_NEW,
        }
    }

    fn next_of_sweep(&mut self) -> Option<usize> {
        let is_past_best = self.swept >= self.literals.of_rank(Rank::Sought).len();
        if is_past_best && self.turns.is_multiple_of(TURNS_PER_LOOSE) {
            return None;
        }
        let mut number = self.swept;
        for &rank in &Rank::ALL {
            let rank = self.literals.of_rank(rank);
            if number < rank.len() {
                self.swept += 1;
                return Some(rank[(self.start + number * STRIDE) % rank.len()]);
            }
            number -= rank.len();
        }
        None
    }

    /// Any literal, and mostly one of a good rank.
    fn any(&mut self) -> usize {
        match (self.literals.of_rank(Rank::Sought), self.literals.of_rank(Rank::Plain)) {
            (sought @ [_, ..], _) if !self.rng.one_in(3) => self.rng.pick(sought),
            (_, plain @ [_, ..]) if !self.rng.one_in(3) => self.rng.pick(plain),
            _ => self.rng.below(self.literals.count()),
        }
    }
}
