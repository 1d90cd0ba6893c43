//! Picks the cases of a search that hears coverage. Each is one of these:
//!
//! - a *calibration*: a case that has reached something new runs once more, with its spans, its names
//!   and its comparisons recorded, and joins the corpus. A stored case of an earlier hunt runs so too;
//! - a *solution*: a calibrated case, changed so that one of its comparisons comes out the other way.
//!   The [`solver`] makes them;
//! - a mutant of an entry of the corpus.
//!
//! It leaves some turns to the rest of the search, for fresh cases and for `target`.

mod calibration;
mod goals;
mod recent;
mod solver;

pub(super) use calibration::Calibration;

use super::corpus::Corpus;
use super::mutator::{Dictionary, Mutator};
use super::{Score, Status};
use crate::random::Rng;
use crate::record::Layout;
use crate::tape::{Gaps, Plan};
use crate::{Record, Script, Tape};
use gainsay_coverage::{Comparison, Detail};
use solver::Solver;
use std::sync::Arc;

/// How many mutants in a row are made of one entry.
const MUTANTS_PER_PICK: u32 = 8;

/// Fresh cases get one turn in a period, which grows with the corpus up to a limit.
const ENTRIES_PER_PERIOD: usize = 2;
const LONGEST_PERIOD: usize = 64;

/// While solutions wait, one turn in this many still goes to a mutant.
const MUTANTS_AMONG_SOLUTIONS: usize = 4;

/// At most one mutant in this many is followed by the solver.
const MUTANTS_PER_FOLLOWED: usize = 8;

/// What a mutant leaves to chance is drawn as in a case younger than this, and so is small.
pub(super) const AGE_OF_GAPS: usize = 24;

/// A case that takes this much more stack than the shallowest is not stored. A build without
/// optimisation may need thirty times as much, and a test's thread has 2 MiB.
const MOST_STORED_STACK: usize = 48 << 10;

#[derive(Debug, Default)]
pub(super) struct Guide {
    step: Step,
    /// The cases that are still to be calibrated. The last is first.
    to_calibrate: Vec<Calibration>,
    /// A case to run before any other.
    pub(super) first: Option<Plan>,
    solver: Solver,
    /// The position in the corpus of the entry being mutated, and how many more mutants it gets.
    parent: (usize, u32),
    keeps_records: bool,
    least_stack: Option<usize>,
    has_targets: bool,
}

/// What the present case is.
#[derive(Debug, Default)]
enum Step {
    /// Only its edges matter.
    #[default]
    Plain,
    /// With its position in the corpus, once it has one.
    Calibration(Calibration, Option<usize>),
    /// One for [`Solver::follow`], with its count of steps.
    Followed(u8),
}

impl Guide {
    pub(super) fn new(keeps_records: bool) -> Guide {
        Guide { keeps_records, ..Guide::default() }
    }

    pub(super) fn calibrate(&mut self, record: &Record) {
        self.to_calibrate.push(Calibration::of_record(record));
    }

    pub(super) fn has_calibrated_all(&self) -> bool {
        self.to_calibrate.is_empty()
    }

    pub(super) fn detail(&self) -> Detail {
        if let Step::Plain = self.step { Detail::Edges } else { Detail::Comparisons }
    }

    /// Begins the next case on `tape`, or returns `false` to leave this turn to the rest of the search.
    pub(super) fn begin(
        &mut self,
        tape: &mut Tape,
        corpus: &mut Corpus,
        mutator: &mut Mutator,
        rng: &mut Rng,
    ) -> bool {
        self.step = Step::Plain;
        if let Some(plan) = self.first.take() {
            tape.begin(plan);
            return true;
        }
        if let Some(calibration) = self.to_calibrate.pop() {
            tape.begin(calibration.plan.clone());
            self.step = Step::Calibration(calibration, None);
            if self.keeps_records {
                tape.keep_names();
            }
            return true;
        }
        // Where there is little to cover, chance does as well as coverage.
        let period = if self.has_targets { 2 } else { 2 + corpus.len() / ENTRIES_PER_PERIOD };
        if rng.one_in(period.min(LONGEST_PERIOD)) {
            return false;
        }
        let Some(script) = self.solution(rng).or_else(|| self.mutant(corpus, mutator, rng)) else {
            self.step = Step::Plain;
            return false;
        };
        let gaps = Gaps::Fresh { seed: rng.next(), age: rng.below(AGE_OF_GAPS) as u32 };
        tape.begin(Plan::Replay(Arc::new(script), gaps));
        true
    }

    fn solution(&mut self, rng: &mut Rng) -> Option<Script> {
        self.solver.count_turn();
        let (script, steps) =
            (!rng.one_in(MUTANTS_AMONG_SOLUTIONS)).then(|| self.solver.next())??;
        self.step = steps.map_or(Step::Plain, Step::Followed);
        Some(script)
    }

    fn mutant(
        &mut self,
        corpus: &mut Corpus,
        mutator: &mut Mutator,
        rng: &mut Rng,
    ) -> Option<Script> {
        if self.parent.1 == 0 || corpus.smallest_mut(self.parent.0).is_none() {
            self.parent = (corpus.pick_smallest(MUTANTS_PER_PICK, rng)?, MUTANTS_PER_PICK);
        }
        self.parent.1 -= 1;
        if rng.one_in(MUTANTS_PER_FOLLOWED) && self.solver.may_follow(0) {
            self.step = Step::Followed(0);
        }
        corpus.mutant_of(self.parent.0, mutator, rng)
    }

    /// Hears the `edges` of the finished case on `tape`, and whether it had a score for `target`.
    pub(super) fn hear_edges(
        &mut self,
        tape: &Tape,
        (status, has_targets): (Status, bool),
        edges: &[Score],
        corpus: &mut Corpus,
    ) {
        self.has_targets |= has_targets;
        // One that an `assume` discarded may be on the way to one that it accepts.
        if !matches!(status, Status::Valid | Status::Assumed(_)) || tape.takes_only_fresh_cases() {
            return;
        }
        let is_news = corpus.count_edges(tape, edges);
        if let Step::Calibration(_, position) = &mut self.step {
            *position = corpus.keep_if_smallest(tape, edges);
        } else if is_news {
            self.to_calibrate.push(Calibration::of_case(tape));
            self.step = Step::Plain;
        }
    }

    /// Hears the comparisons of the same case, and how many bytes of stack it used.
    pub(super) fn hear_comparisons(
        &mut self,
        tape: &Tape,
        (comparisons, stack): (&[Comparison], usize),
        corpus: &mut Corpus,
        dictionary: &mut Dictionary,
        rng: &mut Rng,
    ) {
        match std::mem::take(&mut self.step) {
            Step::Followed(steps) => {
                self.solver.follow(tape, (comparisons, steps), dictionary, rng)
            }
            Step::Calibration(calibration, position) => {
                self.to_calibrate.extend(calibration.rearranged(tape));
                let Some(entry) = position.and_then(|it| corpus.smallest_mut(it)) else {
                    // It may have been a link in a chain of solutions.
                    return self.solver.follow(tape, (comparisons, 1), dictionary, rng);
                };
                entry.comparisons =
                    self.solver.solve_entry(&entry.trace, comparisons, dictionary, rng);
                let least = *self.least_stack.insert(self.least_stack.unwrap_or(stack).min(stack));
                if self.keeps_records && stack - least <= MOST_STORED_STACK {
                    let record = Record::of_tree(&tape.record_tree());
                    let layout = record.layout.as_ref().map(Layout::encode).unwrap_or_default();
                    entry.record = Some((record.encode_without_layout(), layout));
                }
            }
            Step::Plain => {}
        }
    }
}
