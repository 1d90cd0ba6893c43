//! What a case is allowed. The [`RecursionBudget`] steers fresh values to an end, and the hard limits here
//! stop a case that does not come to one.

mod budget;
pub mod stack;

pub(super) use budget::{OuterNode, RecursionBudget};

use crate::{MAX_CHOICES, Site};

/// The most draws in one sequence of one case, of parts too. It stops a loop that makes no choices.
pub const MAX_DRAWS: usize = 2 * MAX_CHOICES;

/// The most draws inside one another.
pub const MAX_DEPTH: usize = 1_000;

/// Draws nested no deeper than this are far from any limit, so a plain case does not check them.
pub(super) const SHALLOW: usize = 16;

/// Why a case was ended early, and discarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The filter here accepted nothing.
    Filtered(Site),
    /// The `assume` here failed, in a generator that drew from a stream on another thread.
    Assumed(Site),
    /// More than [`MAX_CHOICES`] or [`MAX_DRAWS`].
    TooManyChoices,
    /// More than [`MAX_DEPTH`], or half of the thread's stack.
    TooDeep,
}

/// The payload that a stopped case unwinds with.
struct Stopped;

#[derive(Debug)]
pub(super) struct Limits {
    pub(super) budget: RecursionBudget,
    pub(super) stop: Option<Stop>,
    /// How many draws have left the fast path.
    draws: usize,
    /// Whether all must leave it, since an earlier case went past a limit that it does not check.
    pub(super) checks_every_draw: bool,
    /// Where the stack was when the outermost draw began.
    stack_start: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            budget: RecursionBudget::FULL,
            stop: None,
            draws: 0,
            checks_every_draw: false,
            stack_start: 0,
        }
    }
}

impl Limits {
    #[inline(always)]
    pub(super) fn restart(&mut self) {
        self.budget = RecursionBudget::FULL;
        self.stop = None;
        self.draws = 0;
    }

    #[inline(always)]
    pub(super) fn enter_draw(&mut self) {
        if self.budget.depth == 0 {
            self.stack_start = stack::position();
            self.budget.refuel();
        }
        self.budget.depth += 1;
    }

    /// Counts a draw that has left the fast path, and returns whether the case may have so many.
    #[inline]
    pub(super) fn count_draw(&mut self) -> bool {
        self.draws += 1;
        // Draws that make no choices would never be noticed on the fast path.
        self.checks_every_draw |= self.draws > MAX_DRAWS;
        self.draws <= MAX_DRAWS
    }

    pub(super) fn check_depth(&mut self) {
        let depth = self.budget.depth;
        if depth > MAX_DEPTH || depth > 0 && stack::is_half_used(self.stack_start) {
            // With large frames or a small stack, even shallow draws may be too deep.
            self.checks_every_draw = true;
            self.stop(Stop::TooDeep);
        }
    }

    pub(super) fn stop(&mut self, reason: Stop) -> ! {
        self.stop.get_or_insert(reason);
        if cfg!(panic = "abort") {
            let (cause, remedy) = match reason {
                Stop::Filtered(site) | Stop::Assumed(site) => (
                    format!("the filter at {site} accepted no value"),
                    "Build valid values directly, or call `gainsay::discard()` in the body",
                ),
                Stop::TooManyChoices | Stop::TooDeep => {
                    ("the case went past a limit".to_owned(), "Make the generators smaller")
                }
            };
            panic!(
                "gainsay: {cause}, and discarding the case needs unwinding, which `panic = \"abort\"` \
                 turns off. {remedy}, or build with `panic = \"unwind\"`."
            );
        }
        std::panic::resume_unwind(Box::new(Stopped))
    }
}
