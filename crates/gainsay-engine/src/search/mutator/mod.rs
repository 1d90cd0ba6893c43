//! Makes a new case from an earlier one, its *parent*, by the [`MUTATIONS`].
//!
//! A mutation is a list of edits of the parent's trace. Any edit gives a valid case, since a replay
//! clamps what is out of range, and fills what is missing with fresh values.

mod dictionary;
mod line_search;
mod lists;
mod mismatch;
mod neighbours;
mod solving;
mod spans;
mod stacked;
mod tokens;
mod units;
mod values;

pub(super) use dictionary::{Dictionary, Word};
pub(super) use mismatch::Mismatch;
pub(super) use neighbours::Neighbours;
pub(super) use units::Units;

use crate::random::Rng;
use crate::trace::Edit;
use crate::vecs::ToVec;
use crate::{Choice, Script, Trace, ablation};
use gainsay_coverage::Operands;
use line_search::LineSearch;
use std::cmp::Ordering;

/// One kind of change.
struct Mutation {
    name: &'static str,
    /// Gives `None` if the place that it picked does not suit it.
    edits: fn(&mut Parent<'_>) -> Option<Vec<Edit>>,
    /// Whether it is used for `target`, and on samples and starting points. Its odds there are learnt.
    climbs: bool,
    /// Its fixed odds where coverage has chosen the parent.
    weight: usize,
}

/// To add a mutation, write it in the file for what it changes, and give it a line here.
#[rustfmt::skip]
const MUTATIONS: [Mutation; 27] = [
    Mutation { name: "line search", edits: values::start_line_search, climbs: true, weight: 0 },
    Mutation { name: "nudge a value", edits: values::nudge, climbs: true, weight: 2 },
    Mutation { name: "keep going", edits: values::keep_going, climbs: true, weight: 0 },
    Mutation { name: "redraw what does not matter", edits: values::redraw_what_does_not_matter, climbs: true, weight: 0 },
    Mutation { name: "redraw a span", edits: spans::redraw, climbs: true, weight: 2 },
    Mutation { name: "splice", edits: spans::splice, climbs: true, weight: 4 },
    Mutation { name: "insert elements", edits: lists::insert, climbs: true, weight: 3 },
    Mutation { name: "duplicate elements", edits: lists::duplicate, climbs: true, weight: 4 },
    Mutation { name: "remove elements", edits: lists::remove, climbs: true, weight: 10 },
    Mutation { name: "redraw elements", edits: lists::redraw, climbs: true, weight: 1 },
    Mutation { name: "swap elements", edits: lists::swap, climbs: true, weight: 1 },
    Mutation { name: "fill with one element", edits: lists::fill, climbs: true, weight: 1 },
    Mutation { name: "count through elements", edits: lists::count_through, climbs: true, weight: 0 },
    Mutation { name: "repeat elements", edits: lists::repeat, climbs: false, weight: 2 },
    Mutation { name: "borrow elements", edits: lists::borrow, climbs: false, weight: 14 },
    Mutation { name: "graft", edits: spans::graft, climbs: false, weight: 3 },
    Mutation { name: "hoist", edits: spans::hoist, climbs: false, weight: 2 },
    Mutation { name: "change a value", edits: values::change, climbs: false, weight: 12 },
    Mutation { name: "change bits", edits: values::change_bits, climbs: false, weight: 4 },
    Mutation { name: "copy a value", edits: values::copy_another, climbs: false, weight: 3 },
    Mutation { name: "set to a word", edits: values::set_to_word, climbs: false, weight: 6 },
    Mutation { name: "solve a comparison", edits: solving::solve_any, climbs: false, weight: 6 },
    Mutation { name: "insert a unit", edits: tokens::insert_unit, climbs: false, weight: 8 },
    Mutation { name: "insert fresh units", edits: tokens::insert_fresh, climbs: false, weight: 4 },
    Mutation { name: "write a word", edits: tokens::write_word, climbs: false, weight: 14 },
    Mutation { name: "write digits", edits: tokens::write_digits, climbs: false, weight: 3 },
    Mutation { name: "write an integer", edits: tokens::write_integer, climbs: false, weight: 12 },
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
    MUTATIONS.iter().any(|mutation| mutation.name == name)
}

/// Picks among the mutations, more often those that have raised a score of late.
#[derive(Debug)]
pub(super) struct Mutator {
    gains: [f64; MUTATIONS.len()],
    latest: Recipe,
    pub(super) dictionary: Dictionary,
}

/// How one mutant was made.
#[derive(Debug, Default)]
pub(super) struct Recipe {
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
    ancestors: Vec<Vec<Choice>>,
}

/// The case to mutate, with all that a mutation may use.
struct Parent<'a> {
    trace: &'a Trace,
    /// Another case of the corpus, or the same one.
    donor: &'a Trace,
    /// Some comparisons that it missed. Only a search that hears coverage knows any, or any words.
    comparisons: &'a [Operands],
    dictionary: &'a Dictionary,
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
        Mutator { gains, latest: Recipe::default(), dictionary: Dictionary::default() }
    }
}

impl Mutator {
    /// A mutant by one of the mutations that climb. Tell [`Mutator::learn`] how it scores.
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
            self.latest = Recipe { mutation: LINE_SEARCH, line_search: history.line_search.take() };
            return Some(trace.script(vec![edit]));
        }
        history.line_search = None;
        let (donor, dictionary) = (donor.unwrap_or(trace), &self.dictionary);
        let mut parent = Parent { trace, donor, comparisons: &[], dictionary, history, rng };
        let mut weights = (0..MUTATIONS.len()).map_to_vec(|at| {
            if MUTATIONS[at].climbs { ((self.gains[at] + LEAST_WEIGHT) * 1e6) as u32 } else { 0 }
        });
        loop {
            let picked = parent.rng.weighted(&weights)?;
            let mutation = &MUTATIONS[picked];
            if ablation::is_on(mutation.name)
                && let Some(edits) = (0..TRIES).find_map(|_| (mutation.edits)(&mut parent))
            {
                let line_search = parent.history.line_search.take();
                self.latest = Recipe { mutation: picked, line_search };
                return Some(trace.script(edits));
            }
            weights[picked] = 0;
        }
    }

    pub(super) fn swap_latest(&mut self, recipe: Recipe) -> Recipe {
        std::mem::replace(&mut self.latest, recipe)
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
        let shared = 0..parent.len().min(mutant.len());
        if let [at] = shared.filter_to_vec(|&at| parent.choice(at) != mutant[at])[..] {
            history.matters.resize(history.matters.len().max(at + 1), false);
            history.matters[at] = change.is_lt();
        }
        if change.is_gt() {
            history.ancestors.truncate(ANCESTORS - 1);
            history.ancestors.insert(0, parent.choices().main);
        }
    }
}

fn some_edits(edits: Vec<Edit>) -> Option<Vec<Edit>> {
    (!edits.is_empty()).then_some(edits)
}
