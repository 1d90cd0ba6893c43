//! Decides which fresh cases take [literals](crate::literals), and which literals each is offered.
//!
//! A case *features* one literal. It is also offered those that stand near it in the source, since
//! the parts of one condition do. First comes a *sweep*, which features each literal once, exactly as
//! it is written, from the best rank down. Later cases take their literals loosely.

use super::fresh::DEFAULT_RUN;
use crate::Tape;
use crate::literals::{Literals, Rank};
use crate::random::Rng;

/// One fresh case in this many takes literals: in a run of the default length, and then while the
/// sweep has literals left that are not incidental, while loose cases are still new, and ever after.
const AT_FIRST: u32 = 10;
const IN_THE_SWEEP: u32 = 3;
const WHILE_NEW: u32 = 10;
const AT_LAST: u32 = 64;

/// The age of the first case with literals.
pub(super) const FIRST_TURN: u32 = AT_FIRST - 1;

/// Loose cases are new until there have been this many for each literal.
const TURNS_PER_LITERAL: usize = 32;

/// Once the sweep is past the best rank, one turn in this many is loose.
const TURNS_PER_LOOSE: usize = 5;

/// The sweep goes through a rank in steps of this size. A prime above any count misses none.
const STRIDE: usize = 65_537;

/// A loose case features a literal of one of these.
static RANKS_BY_CHANCE: [Rank; 12] = {
    use Rank::{Incidental as I, Plain as P, Sought as S};
    [S, S, S, S, S, S, S, S, P, P, P, I]
};

#[derive(Debug)]
pub(super) struct LiteralTurns {
    literals: &'static Literals,
    /// Those of each rank, and how many there are in all.
    ranked: [&'static [usize]; Rank::ALL.len()],
    count: usize,
    /// Its own, so that the other cases of a seed are the same whatever the literals are.
    rng: Rng,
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
            ranked: Rank::ALL.map(|rank| literals.of_rank(rank)),
            count: literals.count(),
            rng,
            turns: 0,
            swept: 0,
            start,
        })
    }

    /// Gives literals to the case of this `age`, which `tape` has begun. Returns after how many
    /// fresh cases the next turn is due.
    pub(super) fn offer(&mut self, tape: &mut Tape, age: u32) -> u32 {
        self.turns += 1;
        let (featured, is_exact) = match self.next_of_sweep() {
            Some(swept) => (swept, true),
            None => (self.any(), false),
        };
        tape.offer_literals(self.literals.for_case((featured, self.any()), is_exact));
        self.period(age)
    }

    fn period(&self, age: u32) -> u32 {
        let likely = self.count - self.ranked[Rank::Incidental as usize].len();
        match () {
            _ if self.turns > TURNS_PER_LITERAL * self.count => AT_LAST,
            _ if age < DEFAULT_RUN => AT_FIRST,
            _ if self.swept < likely => IN_THE_SWEEP,
            _ => WHILE_NEW,
        }
    }

    fn next_of_sweep(&mut self) -> Option<usize> {
        let [sought, plain, incidental] = self.ranked;
        let (rank, number) = match self.swept {
            swept if swept < sought.len() => (sought, swept),
            _ if self.turns.is_multiple_of(TURNS_PER_LOOSE) => return None,
            swept if swept < sought.len() + plain.len() => (plain, swept - sought.len()),
            swept if swept < self.count => (incidental, swept - sought.len() - plain.len()),
            _ => return None,
        };
        self.swept += 1;
        Some(rank[(self.start + number * STRIDE) % rank.len()])
    }

    /// Any literal, and mostly one of a good rank.
    #[inline]
    fn any(&mut self) -> usize {
        let rank = self.ranked[RANKS_BY_CHANCE[self.rng.below(RANKS_BY_CHANCE.len())] as usize];
        if rank.is_empty() { self.rng.below(self.count) } else { self.rng.pick(rank) }
    }
}
