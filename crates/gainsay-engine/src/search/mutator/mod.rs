//! Makes a new case from an earlier one, its *parent*, by one of the [`MUTATIONS`].
//!
//! A mutation is a list of edits of the parent's trace. Any edit gives a valid case, since a replay
//! clamps what is out of range, and fills what is missing with fresh values.

mod guided;
mod integers;
mod line_search;
mod lists;
mod mismatch;
mod neighbours;
mod operands;
mod runs;
mod spans;
mod units;
mod values;

pub(super) use guided::guided_mutant;
pub(super) use mismatch::{Mismatch, Word};
pub(super) use neighbours::Neighbours;
pub(super) use units::Units;

use crate::random::Rng;
use crate::trace::Edit;
use crate::{Choice, Script, Trace, ablation};
use gainsay_coverage::Operands;
use line_search::LineSearch;
use std::cmp::Ordering;
use std::collections::VecDeque;

/// Gives `None` if the place that it picked does not suit it.
type Mutation = fn(&mut Parent<'_>) -> Option<Vec<Edit>>;

/// To add a mutation, write it in the file for what it changes, and name it here or, if it is
/// for a search that hears coverage, in [`guided`].
const MUTATIONS: [(&str, Mutation); 13] = [
    ("line search", values::start_line_search),
    ("nudge a value", values::nudge),
    ("keep going", values::keep_going),
    ("redraw what does not matter", values::redraw_what_does_not_matter),
    ("redraw a span", spans::redraw),
    ("splice", spans::splice),
    ("insert elements", lists::insert),
    ("duplicate elements", lists::duplicate),
    ("remove elements", lists::remove),
    ("redraw elements", lists::redraw),
    ("swap elements", lists::swap),
    ("fill with one element", lists::fill),
    ("count through elements", lists::count_through),
];

/// Its position among the mutations.
const LINE_SEARCH: usize = 0;

/// How many places are tried for one that suits a mutation.
const TRIES: usize = 8;

/// How much of its record a mutation keeps at each use.
const MEMORY: f64 = 0.85;

/// The weight of a mutation that never gains. One that always does has 1 more.
const LEAST_WEIGHT: f64 = 0.02;

/// How many ancestors of a case are remembered.
const ANCESTORS: usize = 12;

/// Whether `name` is that of a mutation, and not of another rule that an ablation can switch off.
pub fn is_mutation(name: &str) -> bool {
    MUTATIONS.iter().any(|mutation| mutation.0 == name)
}

/// Picks among the mutations, more often those that have raised a score of late.
#[derive(Debug)]
pub(super) struct Mutator {
    gains: [f64; MUTATIONS.len()],
    latest: Making,
}

/// How one mutant was made.
#[derive(Debug, Default)]
pub(super) struct Making {
    mutation: usize,
    /// The line that it is a stride of. No other mutant follows that until this one has its score.
    line_search: Option<LineSearch>,
}

/// What the mutants of one entry of the corpus have shown. Choices are known by their position, so
/// some of it goes stale when a list changes its length.
#[derive(Debug, Default)]
pub(super) struct History {
    line_search: Option<LineSearch>,
    /// Whether the score fell when each choice was last changed alone.
    matters: Vec<bool>,
    /// The choices of the latest cases that were beaten on the way to this one.
    ancestors: VecDeque<Vec<Choice>>,
}

/// What coverage has shown of the code under test. A blind search has none.
#[derive(Clone, Copy, Default)]
pub(super) struct Clues<'a> {
    /// Some comparisons that the parent missed.
    pub(super) comparisons: &'a [Operands],
    pub(super) words: &'a [Word],
}

/// The case to mutate, with all that a mutation may use.
struct Parent<'a> {
    trace: &'a Trace,
    /// Another case of the corpus, or the same one.
    donor: &'a Trace,
    clues: Clues<'a>,
    history: &'a mut History,
    rng: &'a mut Rng,
}

impl Parent<'_> {
    /// The position of one of its choices.
    fn any_choice(&mut self) -> usize {
        self.rng.below(self.trace.len())
    }
}

impl Default for Mutator {
    fn default() -> Mutator {
        let mut gains = [0.1; MUTATIONS.len()];
        // Most scores are smooth in some number, and a short run has no time to learn that.
        gains[LINE_SEARCH] = 0.6;
        Mutator { gains, latest: Making::default() }
    }
}

impl Mutator {
    pub(super) fn mutate(
        &mut self,
        trace: &Trace,
        donor: Option<&Trace>,
        history: &mut History,
        rng: &mut Rng,
    ) -> Option<Script> {
        if trace.is_empty() {
            return None;
        }
        if let Some(edit) = history.line_search.as_mut().and_then(|line| line.next_edit(trace)) {
            self.latest = Making { mutation: LINE_SEARCH, line_search: history.line_search.take() };
            return Some(trace.script(vec![edit]));
        }
        history.line_search = None;
        let (donor, clues) = (donor.unwrap_or(trace), Clues::default());
        let mut parent = Parent { trace, donor, clues, history, rng };
        let mut weights = self.gains.map(|gain| ((gain + LEAST_WEIGHT) * 1e6) as u32);
        loop {
            let picked = parent.rng.weighted(&weights)?;
            let (name, mutation) = MUTATIONS[picked];
            if ablation::is_on(name)
                && let Some(edits) = (0..TRIES).find_map(|_| mutation(&mut parent))
            {
                let line_search = parent.history.line_search.take();
                self.latest = Making { mutation: picked, line_search };
                return Some(trace.script(edits));
            }
            weights[picked] = 0;
        }
    }

    pub(super) fn swap_latest(&mut self, making: Making) -> Making {
        std::mem::replace(&mut self.latest, making)
    }

    /// Takes note of how the latest `mutant` scored against its `parent`.
    pub(super) fn learn(
        &mut self,
        change: Ordering,
        parent: &Trace,
        mutant: &[Choice],
        history: &mut History,
    ) {
        if ablation::is_on("favour mutations that gain") {
            let gain = &mut self.gains[self.latest.mutation];
            *gain = *gain * MEMORY + if change.is_gt() { 1.0 - MEMORY } else { 0.0 };
        }
        if let Some(line) = self.latest.line_search.take().and_then(|line| line.after(change)) {
            history.line_search = Some(line);
        }
        let mut changed =
            (0..parent.len().min(mutant.len())).filter(|&at| parent.choice(at) != mutant[at]);
        if let (Some(at), None) = (changed.next(), changed.next()) {
            history.matters.resize(history.matters.len().max(at + 1), false);
            history.matters[at] = change.is_lt();
        }
        if change.is_gt() {
            history.ancestors.truncate(ANCESTORS - 1);
            history.ancestors.push_front(parent.choices().main);
        }
    }
}

fn some_edits(edits: impl Iterator<Item = Edit>) -> Option<Vec<Edit>> {
    Some(edits.collect::<Vec<_>>()).filter(|edits| !edits.is_empty())
}
