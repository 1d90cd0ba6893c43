//! Which passes there are, and when each runs.
//!
//! The passes are in *tiers*, from those that help most cases to those that help few. A *round* goes
//! through the tiers in order, and the next begins as soon as a tier has made the case shorter, or a
//! tier after the first has improved it at all.

use super::passes::{delete, guess, lower, reorder, repair, replace, trade};
use super::shrinker::Shrinker;
use crate::ablation;
use crate::vecs::ToVec;

struct Pass {
    name: &'static str,
    run: fn(&mut Shrinker<'_>),
}

struct Tier {
    /// Whether each pass gives up once it has run out of [`patience`].
    gives_up: bool,
    passes: &'static [Pass],
}

macro_rules! passes {
    ($($family:ident :: $pass:ident),* $(,)?) => {
        &[$(Pass {
            name: concat!(stringify!($family), "::", stringify!($pass)),
            run: $family::$pass,
        }),*]
    };
}

const TIERS: &[Tier] = &[
    // What most cases need. Deletion comes first, so that no call goes to a value that is then deleted.
    Tier {
        gives_up: true,
        passes: passes![
            replace::with_children,
            replace::with_simplest,
            delete::chunks,
            repair::pack,
            lower::renumber,
            repair::sums,
            lower::level,
            lower::together,
            lower::alone,
            reorder::join,
            reorder::sort,
        ],
    },
    // Moves that change two things at once.
    Tier {
        gives_up: true,
        passes: passes![
            delete::columns,
            repair::positions,
            repair::replies,
            repair::counts,
            trade::with_all_later,
            trade::amounts,
            replace::with_alternatives,
        ],
    },
    // However large the case is, no single element or value is left that could simply go.
    Tier { gives_up: false, passes: passes![delete::chunks, lower::alone] },
    // Moves that few cases need.
    Tier {
        gives_up: true,
        passes: passes![
            replace::with_descendants,
            delete::blocks,
            delete::pairs,
            repair::picks,
            repair::raise,
            reorder::swap,
            lower::exchange,
            lower::scale,
            trade::other_relations,
        ],
    },
    Tier { gives_up: true, passes: passes![lower::jump] },
    // Each of these has a bound of its own.
    Tier { gives_up: false, passes: passes![guess::all_simpler, guess::schedules] },
];

/// How many calls in a row a pass may make in vain, on a case of `size` choices.
///
/// A call takes time in step with the size, so this lets each pass waste about the same time on any
/// case. On a small case that is enough to try everything.
fn patience(size: usize) -> usize {
    const CHOICES_RUN_IN_VAIN: usize = 5_000;
    const LEAST_CALLS: usize = 16;
    (CHOICES_RUN_IN_VAIN / size.max(1)).max(LEAST_CALLS)
}

/// Values that hold each other back can creep down in turn for ever. So after this many rounds in
/// which the case got no shorter, the later tiers run too, and may move those values together.
const CREEPING_ROUNDS: usize = 4;

/// How far the rounds have come. A copy can go on from the same pass.
#[derive(Clone)]
pub(super) struct PassSchedule {
    tier: usize,
    pass: usize,
    /// The number of improvements and the size of the case when the round began.
    at_start: (u64, usize),
    rounds_at_this_size: usize,
    /// For each pass, the number of improvements when it last began. With no more since, it is skipped.
    last_began: Vec<Vec<Option<u64>>>,
}

impl PassSchedule {
    pub(super) fn new(shrinker: &Shrinker<'_>) -> PassSchedule {
        let last_began = TIERS.map_to_vec(|tier| vec![None; tier.passes.len()]);
        let at_start = (0, shrinker.best().len());
        PassSchedule { tier: 0, pass: 0, at_start, rounds_at_this_size: 0, last_began }
    }

    /// Runs rounds of passes until one improves nothing.
    pub(super) fn run(mut self, shrinker: &mut Shrinker<'_>) {
        loop {
            let (tier, now) = (&TIERS[self.tier], Some(shrinker.improvements()));
            let pass = &tier.passes[self.pass];
            if self.last_began[self.tier][self.pass] != now && ablation::is_on(pass.name) {
                shrinker.begin_trail(&self);
                self.last_began[self.tier][self.pass] = now;
                shrinker.set_patience(if tier.gives_up { patience } else { |_| usize::MAX });
                (pass.run)(shrinker);
            }
            if shrinker.is_stopped()
                || !self.advance(shrinker.improvements(), shrinker.best().len())
            {
                return;
            }
        }
    }

    /// Moves to the next pass, or returns `false` if a whole round has improved nothing.
    fn advance(&mut self, improvements: u64, size: usize) -> bool {
        let (has_improved, is_shorter) = (improvements > self.at_start.0, size < self.at_start.1);
        let is_first_tier = self.tier == 0;
        let stays_in_tier = is_first_tier || !is_shorter;
        let goes_on = !has_improved || is_first_tier || self.rounds_at_this_size >= CREEPING_ROUNDS;
        if stays_in_tier && self.pass + 1 < TIERS[self.tier].passes.len() {
            self.pass += 1;
        } else if goes_on && !is_shorter && self.tier + 1 < TIERS.len() {
            (self.tier, self.pass) = (self.tier + 1, 0);
        } else {
            (self.tier, self.pass, self.at_start) = (0, 0, (improvements, size));
            self.rounds_at_this_size = if is_shorter { 0 } else { self.rounds_at_this_size + 1 };
            return has_improved;
        }
        true
    }
}

/// Whether `name` is that of a shrink pass, for the ablation benchmark.
pub fn is_pass(name: &str) -> bool {
    TIERS.iter().any(|tier| tier.passes.iter().any(|pass| pass.name == name))
}
