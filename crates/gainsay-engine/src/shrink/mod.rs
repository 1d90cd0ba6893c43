//! Makes a failing case simpler by editing its trace and running the edits.
//!
//! A *candidate* is the best case so far with some edits made, and a *pass* tries the candidates of
//! one kind. Any edit is safe to run, since every script makes a valid case.
//!
//! | Module | Job |
//! |---|---|
//! | `schedule` | which passes there are, and when each runs |
//! | `passes` | the passes, one file or folder for each family |
//! | `shrinker`, `memory` | run a candidate unless it has run before, keep the best case, and foresee the next candidates |
//! | `fixed` | the parts of a case that no candidate may change |
//! | `sequence`, `groups` | find the elements that can be deleted, and the values that belong together |
//! | `bisect`, `arithmetic` | find how far a move can go, and compute with choices of any type |

mod arithmetic;
mod bisect;
mod fixed;
mod groups;
mod memory;
mod passes;
mod schedule;
mod sequence;
mod shrinker;

pub use fixed::FIXED;
pub use schedule::is_pass;

use crate::{Script, Trace};
use schedule::PassSchedule;
use shrinker::Shrinker;
use std::sync::Arc;

/// Whether a candidate shows the failure that is being shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reproduced {
    /// It fails in the same way.
    Yes,
    /// It passes, or fails in another way.
    No,
    /// It was not a valid case.
    Discarded,
}

/// Runs candidates: in this thread, in a child process, or any other way.
pub trait Oracle {
    /// Replays `script` with simplest gaps. `None` ends the shrinking.
    fn run(&mut self, script: Arc<Script>) -> Option<(Reproduced, Trace)>;

    /// Hears of each simpler failing case.
    fn improved(&mut self, best: &Trace);

    /// How many candidates it could run at once.
    fn width(&self) -> usize {
        1
    }

    /// Hears of that many candidates, which it is likely to be asked to run before the next improvement.
    fn run_ahead(&mut self, _: Vec<Arc<Script>>) {}
}

/// The result of shrinking.
#[derive(Debug)]
pub struct Shrunk {
    /// The simplest failing case that was found.
    pub best: Trace,
    /// Whether no pass could do more. If not, the oracle ended it.
    pub finished: bool,
}

/// Shrinks the failing case `start` until nothing helps or the oracle stops.
pub fn shrink(start: Trace, oracle: &mut dyn Oracle) -> Shrunk {
    let mut shrinker = Shrinker::new(start, oracle);
    PassSchedule::new(&shrinker).run(&mut shrinker);
    shrinker.finish()
}
