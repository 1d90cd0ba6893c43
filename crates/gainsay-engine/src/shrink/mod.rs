//! Makes a failing case simpler by editing its trace and running the edits.
//!
//! Each pass is one kind of move, in a file of its own. They are in tiers, from cheap and broad to
//! dear and particular, and progress sends the shrinker back to the first tier.

mod alternatives;
mod chars;
mod columns;
mod delete;
mod delete_and_adjust;
mod descend;
mod floats;
mod hoist;
mod ints;
mod join;
mod leap;
mod lower;
mod memory;
mod merge;
mod pairs;
mod perturb;
mod renumber;
mod reorder;
mod rescale;
mod resize;
mod scatter;
mod sequence;
mod sorting;
mod strides;
mod twins;
mod zero;

use crate::domain::Domain;
use crate::trace::Edit;
use crate::{Alignment, Choice, Script, Trace};
use memory::Memory;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// How a candidate ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reproduced {
    /// With the failure that is being shrunk.
    Yes,
    /// With no failure, or another one.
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
}

/// The result of shrinking.
#[derive(Debug)]
pub struct Shrunk {
    /// The simplest failing case that was found.
    pub best: Trace,
    /// Whether no pass could do more. If not, the oracle ended it.
    pub finished: bool,
}

type Pass = fn(&mut Shrinker<'_>);

const TIERS: &[&[(&str, Pass)]] = &[
    &[
        ("hoist::nearest", hoist::nearest),
        ("columns::chunks", columns::chunks),
        ("delete_and_adjust::long_prefixes", delete_and_adjust::long_prefixes),
        ("delete::chunks", delete::chunks),
        ("zero::spans", zero::spans),
        ("renumber::values", renumber::values),
        ("merge::sums", merge::sums),
        ("lower::together", lower::together),
        ("lower::alone", lower::alone),
    ],
    &[
        ("reorder::sort", reorder::sort),
        ("join::lists", join::lists),
        ("columns::single", columns::single),
        ("delete_and_adjust::renumbering", delete_and_adjust::renumbering),
        ("delete_and_adjust::with_replies", delete_and_adjust::with_replies),
        ("resize::counts", resize::counts),
        ("pairs::move_amounts", pairs::move_amounts),
        ("alternatives::switch", alternatives::switch),
    ],
    &[
        ("hoist::any", hoist::any),
        ("twins::subtrees", twins::subtrees),
        ("alternatives::rewrap", alternatives::rewrap),
        ("delete::balanced", delete::balanced),
        ("delete::several", delete::several),
        ("delete_and_adjust::compensating", delete_and_adjust::compensating),
        ("delete_and_adjust::with_a_new_value", delete_and_adjust::with_a_new_value),
        ("reorder::swap_any", reorder::swap_any),
        ("renumber::exchange", renumber::exchange),
        ("rescale::groups", rescale::groups),
        ("twins::pairs", twins::pairs),
        ("pairs::trade", pairs::trade),
        ("chars::trade", chars::trade),
        ("leap::values", leap::values),
    ],
    &[
        ("scatter::picks", scatter::picks),
        ("perturb::smaller_shapes", perturb::smaller_shapes),
        ("leap::long_strides", leap::long_strides),
    ],
];

/// Shrinks the failing case `start` until nothing helps or the oracle stops.
pub fn shrink(start: Trace, oracle: &mut dyn Oracle) -> Shrunk {
    let mut memory = Memory::default();
    memory.add_case(&start, Outcome::NoSimpler);
    let mut shrinker = Shrinker {
        memory,
        best: start,
        oracle,
        noted: HashSet::new(),
        improvements: 0,
        stopped: false,
    };
    // When each pass last started. If nothing has improved since, it has nothing new to try.
    let mut last_run = HashMap::new();
    let mut tier = 0;
    let mut stalled = false;
    while tier < TIERS.len() && !shrinker.stopped {
        let (before, size) = (shrinker.improvements, shrinker.best.len());
        for (index, (name, pass)) in TIERS[tier].iter().enumerate() {
            if crate::ablation::is_on(name)
                && last_run.insert((tier, index), shrinker.improvements)
                    != Some(shrinker.improvements)
            {
                pass(&mut shrinker);
            }
            if tier > 0 && shrinker.best.len() < size {
                break;
            }
        }
        // Values that hold each other back creep down in turn for ever, unless a later tier
        // gets to move them together. So only a shorter case repeats the first tier at once.
        let (improved, shorter) = (shrinker.improvements > before, shrinker.best.len() < size);
        (tier, stalled) = match tier {
            _ if shorter => (0, false),
            0 => (1, improved),
            _ if improved || stalled => (0, false),
            _ => (tier + 1, false),
        };
    }
    Shrunk { finished: !shrinker.stopped, best: shrinker.best }
}

/// What came of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    /// It fails and is simpler, and so is now the best.
    Better,
    /// It fails, but is no simpler.
    NoSimpler,
    /// It passes, and drew this many choices.
    Passes(usize),
    /// It was not valid, or not run.
    Discarded,
}

struct Shrinker<'a> {
    best: Trace,
    oracle: &'a mut dyn Oracle,
    memory: Memory,
    /// Dear searches that have been made, so that a change elsewhere does not repeat them.
    noted: HashSet<(&'static str, Choice)>,
    improvements: u64,
    stopped: bool,
}

impl Shrinker<'_> {
    fn run(&mut self, script: Script) -> Outcome {
        let script = Arc::new(script);
        if let Some(known) = self.memory.recall(&script) {
            return known;
        }
        let Some((reproduced, trace)) = self.oracle.run(script.clone()) else {
            self.stopped = true;
            return Outcome::Discarded;
        };
        let outcome = match reproduced {
            Reproduced::Yes => Outcome::NoSimpler,
            Reproduced::No => Outcome::Passes(trace.len()),
            Reproduced::Discarded => Outcome::Discarded,
        };
        self.memory.add_script(&script, outcome);
        if reproduced != Reproduced::Discarded {
            self.memory.add_case(&trace, outcome);
        }
        if reproduced == Reproduced::Yes && trace.compare(&self.best).is_lt() {
            self.best = trace;
            self.improvements += 1;
            self.oracle.improved(&self.best);
            return Outcome::Better;
        }
        outcome
    }

    fn attempt(&mut self, edits: Vec<Edit>) -> Outcome {
        if self.stopped { Outcome::Discarded } else { self.run(self.best.script(edits)) }
    }

    /// Whether the best case with these edits is better still.
    fn improves(&mut self, edits: Vec<Edit>) -> bool {
        self.attempt(edits) == Outcome::Better
    }

    /// Tries other values for some choices. A value that its choice cannot take discards them all.
    fn attempt_values(&mut self, values: &[(usize, Choice)]) -> Outcome {
        let best = &self.best;
        // Only the first is sure to keep its domain: later ones may depend on it.
        let first = values.iter().min_by_key(|(leaf, _)| leaf);
        if self.stopped
            || values.iter().any(|&(leaf, _)| leaf >= best.len())
            || first.is_none_or(|&(leaf, choice)| !best.domain(leaf).contains(choice))
        {
            return Outcome::Discarded;
        }
        let edits = || values.iter().map(|&(leaf, choice)| self.best.set(leaf, choice)).collect();
        let (script, mut keeping_tails) = (best.script(edits()), best.script(edits()));
        let sets_a_size =
            values.iter().any(|&(leaf, _)| matches!(best.domain(leaf), Domain::Int(_)));
        let outcome = self.run(script);
        // A number that sets a length has cut the end off a list. Perhaps the end is what matters.
        if sets_a_size
            && matches!(outcome, Outcome::Passes(size) if size < self.best.len())
            && self.has_forced_list()
        {
            keeping_tails.alignment = Alignment::SpansKeepingTails;
            if self.run(keeping_tails) == Outcome::Better {
                return Outcome::Better;
            }
        }
        outcome
    }

    fn improves_with(&mut self, values: &[(usize, Choice)]) -> bool {
        self.attempt_values(values) == Outcome::Better
    }

    /// Whether some list is as long as it may be.
    fn has_forced_list(&self) -> bool {
        (0..self.best.len()).any(|leaf| {
            matches!(self.best.domain(leaf), Domain::Length(range) if range.highest() == self.best.choice(leaf).as_int())
        })
    }

    /// Whether this is the first time that `search` is made from `value`.
    fn first_time(&mut self, search: &'static str, value: Choice) -> bool {
        self.noted.insert((search, value))
    }

    /// Calls `visit` for each span, and again for the same position after it returns `true`.
    fn for_each_span(&mut self, mut visit: impl FnMut(&mut Self, usize) -> bool) {
        let mut span = 0;
        while span < self.best.span_count() && !self.stopped {
            if !visit(self, span) {
                span += 1;
            }
        }
    }

    /// Calls `visit` for each choice that is not at its simplest.
    fn for_each_leaf(&mut self, mut visit: impl FnMut(&mut Self, usize)) {
        let mut leaf = 0;
        while leaf < self.best.len() && !self.stopped {
            if !self.best.is_simplest(leaf) {
                visit(self, leaf);
            }
            leaf += 1;
        }
    }

    /// The value of a choice, which an improvement may have removed.
    fn choice(&self, leaf: usize) -> Option<Choice> {
        self.best.get(leaf)
    }
}

/// Whether a choice stands between two that are just like it. A dear move that has failed for the
/// first of such a row, and will be tried for the last, is not worth trying for those between.
fn is_amid_twins(trace: &Trace, leaf: usize) -> bool {
    let twin = |other: usize| {
        trace.get(other) == Some(trace.choice(leaf)) && trace.domain(other) == trace.domain(leaf)
    };
    leaf > 1 && twin(leaf - 2) && twin(leaf - 1) && twin(leaf + 1)
}

/// Whether choices of this domain are data, and do not decide what is drawn next.
fn is_value(domain: &Domain) -> bool {
    matches!(domain, Domain::Int(_) | Domain::Float(_) | Domain::Char(_))
}

/// The data that is not at its simplest.
fn open_values(trace: &Trace) -> Vec<usize> {
    (0..trace.len())
        .filter(|&leaf| is_value(trace.domain(leaf)) && !trace.is_simplest(leaf))
        .collect()
}

/// Whether `name` is that of a shrink pass, for the ablation benchmark.
pub fn is_pass(name: &str) -> bool {
    TIERS.iter().any(|tier| tier.iter().any(|pass| pass.0 == name))
}
