//! Picks the cases of a search that hears coverage. Each is one of these:
//!
//! - a *study*: a case that has reached something new runs once more, with its spans, its names and
//!   its comparisons recorded, and joins the corpus. A record of an earlier hunt is studied too;
//! - a *solution*: a studied case, changed so that one of its comparisons comes out the other way.
//!   The [`solver`] makes them;
//! - a mutant of a case of the corpus.
//!
//! It leaves some turns to the rest of the search, for fresh cases and for `target`.

mod solver;
mod study;

use super::covering::Covering;
use super::mutator::{Clues, guided_mutant};
use super::{Score, Status};
use crate::random::Rng;
use crate::record::Layout;
use crate::tape::{Gaps, Plan};
use crate::{Record, Script, Tape};
use gainsay_coverage::{Comparison, Detail};
use solver::Solver;
use std::sync::Arc;
pub(super) use study::Study;

/// How many mutants in a row are made of one case.
const MUTANTS_PER_PICK: u32 = 8;

/// Fresh cases get one turn in a period, which grows with the corpus up to a limit.
const CASES_PER_PERIOD: usize = 2;
const LONGEST_PERIOD: usize = 64;

/// While solutions wait, one turn in this many still goes to a mutant.
const MUTANTS_AMONG_SOLUTIONS: usize = 4;

/// What a mutant leaves to chance is drawn as in a case younger than this, and so is small.
pub(super) const AGE_OF_GAPS: usize = 24;

/// A case that takes this much more stack than the shallowest is not stored. A build without
/// optimisation may need thirty times as much, and a test's thread has 2 MiB.
const MOST_STORED_STACK: usize = 48 << 10;

#[derive(Debug, Default)]
pub(super) struct Guide {
    step: Step,
    /// The cases that are still to be studied. The last is first.
    to_study: Vec<Study>,
    /// A case to run before any other.
    pub(super) first: Option<Plan>,
    solver: Solver,
    /// The position in the corpus of the case being mutated, and how many more mutants it gets.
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
    Study(Study, Option<usize>),
    /// A solution that may be one step of this many or more, none of which reaches a new edge.
    Partial(u8),
}

impl Guide {
    pub(super) fn new(keeps_records: bool) -> Guide {
        Guide { keeps_records, ..Guide::default() }
    }

    pub(super) fn study(&mut self, record: &Record) {
        self.to_study.push(Study::of_record(record));
    }

    pub(super) fn has_studied_all(&self) -> bool {
        self.to_study.is_empty()
    }

    pub(super) fn detail(&self) -> Detail {
        if let Step::Plain = self.step { Detail::Edges } else { Detail::Comparisons }
    }

    /// Begins the next case on `tape`, or returns `false` to leave this turn to the rest of the search.
    pub(super) fn begin(&mut self, tape: &mut Tape, corpus: &mut Covering, rng: &mut Rng) -> bool {
        self.step = Step::Plain;
        if let Some(plan) = self.first.take() {
            tape.begin(plan);
            return true;
        }
        if let Some(study) = self.to_study.pop() {
            tape.begin(study.plan.clone());
            self.step = Step::Study(study, None);
            if self.keeps_records {
                tape.keep_names();
            }
            return true;
        }
        // Where there is little to cover, chance does as well as coverage.
        let period = if self.has_targets { 2 } else { 2 + corpus.len() / CASES_PER_PERIOD };
        if rng.one_in(period.min(LONGEST_PERIOD)) {
            return false;
        }
        let Some(script) = self.solution(rng).or_else(|| self.mutant(corpus, rng)) else {
            return false;
        };
        let gaps = Gaps::Fresh { seed: rng.next(), age: rng.below(AGE_OF_GAPS) as u32 };
        tape.begin(Plan::Replay(Arc::new(script), gaps));
        true
    }

    fn solution(&mut self, rng: &mut Rng) -> Option<Script> {
        let (script, steps) =
            (!rng.one_in(MUTANTS_AMONG_SOLUTIONS)).then(|| self.solver.next())??;
        self.step = steps.map_or(Step::Plain, Step::Partial);
        Some(script)
    }

    fn mutant(&mut self, corpus: &mut Covering, rng: &mut Rng) -> Option<Script> {
        if self.parent.1 == 0 || corpus.case(self.parent.0).is_none() {
            self.parent = (corpus.pick(MUTANTS_PER_PICK, rng)?, MUTANTS_PER_PICK);
        }
        self.parent.1 -= 1;
        let parent = corpus.case(self.parent.0)?;
        let donor = corpus.any(rng).unwrap_or(parent);
        let clues = Clues { comparisons: &parent.comparisons, words: self.solver.words() };
        guided_mutant(&parent.trace, &donor.trace, clues, rng)
    }

    /// Hears the `edges` of the finished case on `tape`, and whether it had a score for `target`.
    pub(super) fn hear_edges(
        &mut self,
        tape: &Tape,
        (status, has_targets): (Status, bool),
        edges: &[Score],
        corpus: &mut Covering,
    ) {
        self.has_targets |= has_targets;
        // One that an `assume` discarded may be on the way to one that it accepts.
        if !matches!(status, Status::Valid | Status::Assumed(_)) || tape.takes_only_fresh_cases() {
            return;
        }
        let is_news = corpus.count(tape, edges);
        if let Step::Study(_, position) = &mut self.step {
            *position = corpus.keep(tape, edges);
        } else if is_news {
            self.to_study.push(Study::of_case(tape));
            self.step = Step::Plain;
        }
    }

    /// Hears the comparisons of the same case, and how many bytes of stack it used.
    pub(super) fn hear_comparisons(
        &mut self,
        tape: &Tape,
        (comparisons, stack): (&[Comparison], usize),
        corpus: &mut Covering,
        rng: &mut Rng,
    ) {
        match std::mem::take(&mut self.step) {
            Step::Partial(steps) => self.solver.follow(tape, comparisons, steps, rng),
            Step::Study(study, position) => {
                self.to_study.extend(study.rearranged(tape));
                let Some(case) = position.and_then(|it| corpus.case_mut(it)) else { return };
                case.comparisons = self.solver.study(&case.trace, comparisons, rng);
                let least = *self.least_stack.insert(self.least_stack.unwrap_or(stack).min(stack));
                if self.keeps_records && stack - least <= MOST_STORED_STACK {
                    let record = Record::of_tree(&tape.record_tree());
                    let layout = record.layout.as_ref().map(Layout::encode).unwrap_or_default();
                    case.record = Some((record.encode_without_layout(), layout));
                }
            }
            Step::Plain => {}
        }
    }
}
