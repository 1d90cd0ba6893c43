//! Decides which case runs next: a point of a small domain, a fresh case, or a mutant.
//!
//! The caller runs the cases, so the search does not care whether that is a call, a future or a
//! child process.

mod climb;
mod enumerate;
mod mutate;
mod own_cases;

pub use climb::Climber;

use crate::random::{LONE, LONE_PERIOD};
use crate::tape::{Gaps, Plan};
use crate::{Site, Tape, Trace};
use enumerate::Enumeration;
use mutate::mutate;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::sync::Arc;

/// The search gives up after this many discards for each case asked for.
const DISCARDS_PER_CASE: u64 = 20;

/// Cases past a limit are slow, so it gives up when they outnumber the valid ones by this many.
const MOST_TOO_LARGE: u64 = 8;

/// How many earlier cases are kept to mutate.
const POOL_SIZE: usize = 16;

/// A case with more choices is not kept, which bounds the pool's memory.
const LARGEST_PARENT: usize = 2_000;

/// Each plain case earns credit for its choices, and a traced case or a mutant costs this many
/// times its own, being much slower. So they take a fixed share of the time, at any size.
const TRACED_COST: i64 = 32;

/// They cost only this where they do most good: parts can repeat, or valid cases are scarce.
const USEFUL_TRACED_COST: i64 = 6;

/// Keeping a case to mutate costs as much as this many traced cases.
const PARENT_COST: i64 = 3;

/// What a case costs to run, apart from its choices, in choices.
const CASE_OVERHEAD: i64 = 2;

/// How a case that did not fail ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It ran to its end.
    Valid,
    /// The `assume` here discarded it.
    Assumed(Site),
    /// The filter here accepted nothing.
    Filtered(Site),
    /// It went past a limit.
    TooLarge,
}

/// Where a case came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The list of all cases of a small domain, simplest first.
    Enumerated,
    /// Chance.
    Fresh,
    /// An earlier case, changed.
    Mutated,
}

/// The counts of a search.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Cases that ran to their end.
    pub valid: u64,
    /// Cases that an `assume` or a filter discarded.
    pub discarded: u64,
    /// Cases that went past a limit.
    pub too_large: u64,
    /// Cases of any status that were mutants.
    pub mutants: u64,
    /// Cases of any status that were enumerated.
    pub enumerated: u64,
    /// How many cases, mutants aside, each `assume` or filter discarded.
    pub discards: Vec<(Site, u64)>,
    /// How many choices the simplest case has; `usize::MAX` if it is past a limit.
    pub simplest_size: usize,
    /// Whether every possible case ran.
    pub exhaustive: bool,
}

/// One search of one property.
#[derive(Debug)]
pub struct Search {
    rng: Xoshiro256PlusPlus,
    /// Seeds plain cases. It is several times cheaper than `rng` in an unoptimised build.
    seeds: crate::random::Rng,
    cases: u64,
    most_discards: u64,
    has_given_up: bool,
    age: u32,
    enumeration: Option<Enumeration>,
    pool: Vec<Trace>,
    credit: i64,
    origin: Origin,
    /// Whether the present case is to be kept for mutation.
    keep: bool,
    /// The counts so far.
    pub tally: Tally,
}

impl Search {
    /// It allows at least this many discards, so that a run of few cases has a fair chance.
    pub const LEAST_DISCARDS: u64 = 2_000;

    /// A search for `cases` valid cases.
    pub fn new(seed: u64, cases: u64) -> Search {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Search {
            seeds: crate::random::Rng(rng.next_u64()),
            rng,
            cases,
            most_discards: cases.saturating_mul(DISCARDS_PER_CASE).max(Self::LEAST_DISCARDS),
            has_given_up: false,
            age: 0,
            enumeration: Some(Enumeration::new(cases)),
            pool: Vec::new(),
            credit: 0,
            origin: Origin::Enumerated,
            keep: false,
            tally: Tally::default(),
        }
    }

    /// Where the present case came from.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Begins the next case on `tape`, or returns `false` if the search is over.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn begin_next(&mut self, tape: &mut Tape) -> bool {
        if self.tally.valid >= self.cases || self.has_given_up {
            self.tally.exhaustive = self.enumeration.as_ref().is_some_and(Enumeration::is_done);
            return false;
        }
        if self.credit > 0 || matches!(self.enumeration, Some(Enumeration { .. })) {
            return self.begin_special(tape);
        }
        self.origin = Origin::Fresh;
        let is_lone = tape.drawn() == 1 && !self.age.is_multiple_of(LONE_PERIOD);
        tape.begin_plain(self.seeds.next() & !LONE | if is_lone { LONE } else { 0 }, self.age);
        true
    }

    fn begin_special(&mut self, tape: &mut Tape) -> bool {
        if let Some(enumeration) = &mut self.enumeration {
            let Some(script) = enumeration.next_script() else {
                self.tally.exhaustive = true;
                return false;
            };
            tape.begin(Plan::Replay(Arc::new(script), Gaps::Enumerating));
            return true;
        }
        let (seed, age) = (self.rng.next_u64() & !LONE, self.age);
        let rng = &mut self.seeds;
        // Where valid cases are scarce, one is worth more as a parent than a fresh try is.
        let scarce = self.tally.discarded > self.tally.valid;
        let mutant = !self.pool.is_empty()
            && if tape.echoes() && !scarce { rng.one_in(4) } else { !rng.one_in(4) };
        if mutant {
            let parent = &self.pool[rng.below(self.pool.len())];
            let donor = &self.pool[rng.below(self.pool.len())];
            self.origin = Origin::Mutated;
            self.keep = scarce && rng.one_in(4);
            tape.begin(Plan::Replay(
                Arc::new(mutate(parent, donor, rng.next())),
                Gaps::Fresh { seed, age },
            ));
        } else {
            self.origin = Origin::Fresh;
            self.keep = scarce || !tape.echoes() || rng.one_in(8);
            tape.begin(Plan::Fresh { seed, age, traced: true });
        }
        true
    }

    /// Takes note of the finished case on `tape`. A case that failed counts as valid.
    #[inline]
    pub fn observe(&mut self, tape: &Tape, status: Status) {
        self.age += (self.age < u32::MAX) as u32;
        if let (Status::Valid, false) = (status, tape.is_traced()) {
            self.tally.valid += 1;
            self.credit += tape.drawn() as i64 + CASE_OVERHEAD;
        } else {
            self.observe_special(tape, status);
        }
    }

    fn observe_special(&mut self, tape: &Tape, status: Status) {
        let size = tape.drawn() as i64 + CASE_OVERHEAD;
        self.count(status);
        if let Some(enumeration) = &mut self.enumeration {
            if self.tally.enumerated == 1 {
                self.tally.simplest_size =
                    if status == Status::TooLarge { usize::MAX } else { tape.drawn() };
            }
            if status == Status::TooLarge || !enumeration.observe(tape) {
                self.enumeration = None;
            }
        } else if !tape.is_traced() {
            // A discarded case is wasted anyway, so it pays for a mutant, which is likelier valid.
            self.credit += if status == Status::TooLarge { 0 } else { size * TRACED_COST / 8 };
        } else {
            let is_useful = tape.echoes() || self.tally.discarded > self.tally.valid;
            let cost = size * if is_useful { USEFUL_TRACED_COST } else { TRACED_COST };
            self.credit -= cost;
            if self.keep && status == Status::Valid && (2..=LARGEST_PARENT).contains(&tape.drawn())
            {
                self.credit -= cost * PARENT_COST;
                if self.pool.len() == POOL_SIZE {
                    self.pool.swap_remove(self.seeds.below(POOL_SIZE));
                }
                self.pool.push(tape.trace());
            } else if self.pool.is_empty() && status == Status::Valid {
                // Nothing to mutate, so tracing is of little use.
                self.credit -= cost * PARENT_COST;
            }
        }
    }

    fn count(&mut self, status: Status) {
        let tally = &mut self.tally;
        tally.mutants += u64::from(self.origin == Origin::Mutated);
        tally.enumerated += u64::from(self.origin == Origin::Enumerated);
        match status {
            Status::Valid => tally.valid += 1,
            Status::TooLarge => tally.too_large += 1,
            Status::Assumed(site) | Status::Filtered(site) => {
                tally.discarded += 1;
                if self.origin != Origin::Mutated {
                    match tally.discards.iter_mut().find(|known| known.0 == site) {
                        Some(known) => known.1 += 1,
                        None => tally.discards.push((site, 1)),
                    }
                }
            }
        }
        self.has_given_up =
            tally.discarded >= self.most_discards || tally.too_large > tally.valid + MOST_TOO_LARGE;
    }
}
