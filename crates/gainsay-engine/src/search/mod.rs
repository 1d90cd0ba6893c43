//! Decides which case runs next, and learns from how it went.
//!
//! The caller runs the loop: [`Search::begin_next`] picks a case, the caller runs it, and
//! [`Search::give_feedback`] hears the result. A case is one of these:
//!
//! - a point of a small domain, which is enumerated in full;
//! - a `fresh` case, whose values come by chance or from literals;
//! - a mutant: a case of the `corpus`, changed by the `mutator`.
//!
//! `share` divides the cases between the last two. In a hunt the search also hears which code
//! each case reaches, and then the `guide` picks most cases.

mod corpus;
mod enumerate;
mod fresh;
mod guide;
mod guided;
mod literal_turns;
mod mutator;
mod pending;
mod replayer;
mod rows;
mod share;
mod tally;

pub use corpus::{Feature, Score};
pub use enumerate::Branch;
pub use guided::KeptCase;
pub use mutator::is_mutation;
pub use pending::PendingCase;
pub use replayer::{CorpusReplayer, RunningEntry};
pub use tally::{Origin, Status, Tally};

use crate::literals::Literals;
use crate::random::Rng;
use crate::tape::{Gaps, Plan};
use crate::{Choices, Script, Tape, ablation};
use corpus::Corpus;
use enumerate::Enumeration;
use fresh::FreshCases;
use gainsay_coverage::HAS_HOOKS;
use guide::Guide;
use mutator::Mutator;
use share::{Reward, Share};
use std::sync::Arc;

/// Where nothing scores, a new case is sampled for the corpus once in this many mutants.
const MUTANTS_PER_SAMPLE: usize = 3;

/// One search of one property.
#[derive(Debug)]
pub struct Search {
    rng: Rng,
    /// How many valid cases to run.
    cases: u64,
    has_given_up: bool,
    /// The cases of earlier runs that are still to be scored.
    stored: Vec<Choices>,
    /// The starting points that have not run yet. The last is run first.
    starting_points: Vec<Choices>,
    enumeration: Option<Enumeration>,
    fresh: FreshCases,
    corpus: Corpus,
    mutator: Mutator,
    share: Share,
    /// Only a search that hears coverage has one.
    guide: Option<Box<Guide>>,
    /// Whether the next valid case is to join the corpus.
    wants_sample: bool,
    origin: Origin,
    /// Which kind of given case the present one is, if it is one.
    is_starting_point: bool,
    /// What the present case's [`PendingCase`] said, if it had one.
    was_fair_sample: Option<bool>,
    /// The entry of the corpus that the present case was made from, if it is a mutant.
    parent: usize,
    /// The counts so far.
    pub tally: Tally,
}

impl Search {
    /// A search for `cases` valid cases. Before those it runs the cases that it is given, which are
    /// not counted: the `starting_points`, whose neighbours it will try, and the `stored` ones, which
    /// it keeps if their scores are the best.
    pub fn new(
        seed: u64,
        cases: u64,
        stored: Vec<Choices>,
        starting_points: Vec<Choices>,
    ) -> Search {
        Search {
            rng: Rng(seed),
            cases,
            has_given_up: false,
            stored,
            starting_points,
            enumeration: Some(Enumeration::new(cases)),
            fresh: FreshCases::default(),
            corpus: Corpus::default(),
            mutator: Mutator::default(),
            share: Share::default(),
            guide: None,
            wants_sample: false,
            origin: Origin::Enumerated,
            is_starting_point: false,
            was_fair_sample: None,
            parent: 0,
            tally: Tally::default(),
        }
    }

    /// Offers `literals` to some of the fresh cases, and to the mutants of a search that already
    /// hears coverage. Call it before the first case.
    pub fn use_literals(&mut self, literals: &'static Literals) {
        self.fresh.use_literals(literals, self.rng.0);
        if HAS_HOOKS && self.guide.is_some() {
            self.mutator.dictionary.add_literals(literals);
        }
    }

    /// Where the present case came from.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Whether the present case is a fair sample of what the generators make by chance.
    pub fn is_fair_sample(&self) -> bool {
        self.was_fair_sample.unwrap_or(self.origin == Origin::Random && self.fresh.is_fair_sample())
    }

    /// Begins the next case on `tape`, or returns `false` if the search is over.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn begin_next(&mut self, tape: &mut Tape) -> bool {
        if let Some(_enumeration) = &self.enumeration
            && self.begin_listed(tape)
        {
            return true;
        }
        if self.tally.valid >= self.cases || self.has_given_up || self.tally.exhaustive {
            return false;
        }
        if HAS_HOOKS && self.guide.is_some() && self.begin_guided(tape) {
            return true;
        }
        let seed = self.rng.next();
        if !(self.share.is_mutants_turn(seed) && self.begin_mutant(tape)) {
            self.origin = self.fresh.begin(tape, seed);
            if self.wants_sample {
                tape.start_tracing();
            }
        }
        true
    }

    /// Begins a fair sample, even though the search is over.
    pub fn begin_extra(&mut self, tape: &mut Tape) {
        self.fresh.skip_to_fair_samples();
        self.origin = self.fresh.begin(tape, self.rng.next());
    }

    /// Begins a given or an enumerated case, while there are any.
    #[inline(never)]
    fn begin_listed(&mut self, tape: &mut Tape) -> bool {
        self.is_starting_point = !self.starting_points.is_empty();
        if let Some(choices) = self.starting_points.pop().or_else(|| self.stored.pop()) {
            self.origin = Origin::Stored;
            tape.begin(Plan::Replay(Arc::new(Script::from(&choices)), Gaps::Simplest));
            return true;
        }
        self.enumeration.take_if(|_| tape.takes_only_fresh_cases());
        let Some(enumeration) = &mut self.enumeration else { return false };
        match enumeration.next_script() {
            Some(script) if self.tally.valid < self.cases && !self.has_given_up => {
                self.origin = Origin::Enumerated;
                tape.begin(Plan::Replay(Arc::new(script), Gaps::Enumerating));
                return true;
            }
            Some(_) => {}
            None => self.tally.exhaustive = enumeration.has_missed_nothing(),
        }
        self.enumeration = None;
        false
    }

    #[inline(never)]
    fn begin_mutant(&mut self, tape: &mut Tape) -> bool {
        // A fresh case tests more than a mutant of a sample does, as long as one can be had.
        let are_samples_of_use =
            self.tally.are_valid_cases_scarce() && ablation::is_on("mutants of samples");
        if self.corpus.takes_samples() && !are_samples_of_use || tape.takes_only_fresh_cases() {
            return false;
        }
        let rng = &mut self.rng;
        let parent = self.corpus.pick(rng);
        self.wants_sample |=
            self.corpus.takes_samples() && (parent.is_none() || rng.one_in(MUTANTS_PER_SAMPLE));
        let Some(parent) = parent else { return false };
        let Some(script) = self.corpus.mutant_of(parent, &mut self.mutator, rng) else {
            return false;
        };
        self.origin =
            if self.corpus.is_scored(parent) { Origin::Targeted } else { Origin::Mutated };
        self.parent = parent;
        self.fresh.count_mutant();
        let gaps = Gaps::Fresh { seed: rng.next(), age: u32::MAX };
        tape.begin(Plan::Replay(Arc::new(script), gaps));
        true
    }

    /// As [`Search::give_feedback`], for the usual case: one that is valid and has no score.
    #[inline]
    pub fn count_valid(&mut self, tape: &Tape) {
        if tape.is_traced() {
            return self.give_feedback(tape, Status::Valid, &[]);
        }
        self.tally.valid += 1;
        self.share.count_valid_fresh();
    }

    /// Takes note of the finished case on `tape`. One that failed counts as valid. The scores of
    /// edges come after all others.
    pub fn give_feedback(&mut self, tape: &Tape, status: Status, scores: &[Score]) {
        let scores = self.hear_edges(tape, status, scores);
        if self.origin == Origin::Guided {
            self.corpus.offer(tape, scores, None, &mut self.mutator);
            return self.tally.count(self.origin, status);
        }
        let parent = self.origin.is_mutant().then_some(self.parent);
        let reward_if_valid =
            parent.map_or(Reward::VALID, |at| self.corpus.reward_for_mutant_of(at));
        let (is_valid, took_samples) = (status == Status::Valid, self.corpus.takes_samples());
        let has_gained = self.corpus.offer(tape, scores, parent, &mut self.mutator);
        if self.origin == Origin::Stored && self.is_starting_point && is_valid {
            self.corpus.keep_starting_point(tape);
        } else if self.wants_sample && is_valid && tape.is_traced() {
            self.wants_sample = false;
            self.corpus.keep_sample(tape, &mut self.rng);
        }
        if took_samples && !self.corpus.takes_samples() {
            self.share.expect_of_mutants(Reward::GAIN);
        }
        let reward = match is_valid {
            true if has_gained && ablation::is_on("share by gains") => Reward::GAIN,
            true => reward_if_valid,
            false => Reward::DISCARDED,
        };
        match self.origin {
            Origin::Stored => return,
            Origin::Enumerated => self.follow_enumeration(tape, status),
            _ => self.share.count(parent.is_some(), reward),
        }
        self.fresh.learn_from(tape, is_valid, self.rng.0);
        self.tally.count(self.origin, status);
        self.has_given_up = self.tally.is_hopeless(self.cases);
    }

    fn follow_enumeration(&mut self, tape: &Tape, status: Status) {
        let is_too_large = status == Status::TooLarge;
        if self.tally.attempts() == 0 {
            self.tally.simplest_size = if is_too_large { usize::MAX } else { tape.drawn() };
        }
        self.enumeration.take_if(|enumeration| is_too_large || !enumeration.add_branches(tape));
    }
}
