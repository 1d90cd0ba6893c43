//! What strategies draw with. Each makes the same choices as the gainsay generator of its kind.

use super::lending::{with_source, with_tape};
use crate::collection::SizeRange;
use crate::strategy::Strategy;
use crate::test_runner::{Reason, TestRunner};
use gainsay::Generator;
use gainsay_engine::domain::IntRange;
use gainsay_engine::tape::Stop;
use gainsay_engine::Site;
use std::any::type_name;
use std::panic::Location;

/// After this many rejected values a filter discards its case, as gainsay's does.
const MOST_TRIES: usize = 64;

/// A value of a generator that holds no strategy.
#[inline]
pub(crate) fn value_of<G: Generator>(generator: &G) -> G::Value {
    with_source(|source| generator.generate(source))
}

/// A number in `0..=greatest`, with all alike. It is a draw of its own.
pub(crate) fn uniform_bits(greatest: u64) -> u64 {
    with_tape(|tape| {
        tape.enter(|| "random bits", Location::caller());
        let bits = tape.uniform_int(&IntRange::unsigned(0, greatest.into()));
        tape.leave();
        bits as u64
    })
}

/// `true` with this probability.
pub(crate) fn flag(probability: f64) -> bool {
    match probability {
        0.0 => false,
        1.0 => true,
        0.5 => with_tape(|tape| tape.boolean()),
        _ => with_tape(|tape| tape.chance(probability)),
    }
}

/// The position of one of `weights`, and never of one that is zero.
pub(crate) fn alternative(weights: &[u32]) -> usize {
    let Some(first) = weights.iter().position(|&weight| weight > 0) else {
        super::refuse_empty(format_args!("union, whose weights are all zero"))
    };
    // With even odds, a case may leave some alternatives out, which finds more.
    if weights.iter().all(|&weight| weight == weights[0]) {
        return with_tape(|tape| tape.pick(weights.len(), 0));
    }
    let picked = with_tape(|tape| tape.pick_weighted(weights, first));
    if weights[picked] > 0 {
        picked
    } else {
        first
    }
}

impl TestRunner {
    pub(crate) fn draw_list<S: Strategy>(
        &mut self,
        element: &S,
        size: &SizeRange,
    ) -> Result<Vec<S::Tree>, Reason> {
        let (min, max) = size.start_end_incl();
        let list = with_tape(|tape| tape.open_list(type_name::<S::Value>, min, max));
        let len = list.len;
        let trees = element.__generate_many(self, len);
        with_tape(|tape| tape.close_list(list, len));
        trees
    }

    /// Draws until `accepts` is true of a tree. Those that it rejects leave no choices behind.
    pub(crate) fn draw_accepted<S: Strategy>(
        &mut self,
        strategy: &S,
        (reason, site): (&Reason, Site),
        accepts: impl Fn(&S::Tree) -> bool,
    ) -> Result<S::Tree, Reason> {
        let mut checkpoint = with_tape(|tape| tape.checkpoint());
        loop {
            let tree = self.draw(strategy)?;
            if accepts(&tree) {
                with_tape(|tape| tape.count_filter(site, checkpoint.rejected, true));
                return Ok(tree);
            }
            self.count_local_reject(reason)?;
            let rejected = checkpoint.rejected + 1;
            let is_last = self.is_in_case() && rejected == MOST_TRIES;
            with_tape(|tape| {
                if is_last || !tape.retry(&mut checkpoint) {
                    tape.count_filter(site, rejected, false);
                    tape.stop(Stop::Filtered(site));
                }
            });
        }
    }
}
