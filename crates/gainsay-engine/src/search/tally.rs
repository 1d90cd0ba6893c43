//! Counts the cases of a search, and says when it should give up.

use crate::Site;

/// The search may discard this many cases for each one that is asked for,
const DISCARDS_PER_CASE: u64 = 20;

/// and beyond those this many for each valid one, so that a hard `assume` still gets its cases.
const DISCARDS_PER_VALID_CASE: u64 = 200;

/// Cases past a limit are slow, so it gives up when they outnumber the valid ones by this many.
const MOST_TOO_LARGE: u64 = 8;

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
    /// The search was given it: a starting point, or the best case of an earlier run.
    Stored,
    /// The list of all cases of a small domain, simplest first.
    Enumerated,
    /// Chance.
    Random,
    /// Chance, with literals of the source.
    Literals,
    /// An earlier case, changed.
    Mutated,
    /// The case with the best score, changed.
    Targeted,
    /// A case that has reached new code, as it was or changed.
    Guided,
}

impl Origin {
    /// What statistics and observations call it.
    pub fn name(self) -> &'static str {
        match self {
            Origin::Stored => "stored",
            Origin::Enumerated => "enumerated",
            Origin::Random => "random",
            Origin::Literals => "literals",
            Origin::Mutated => "mutated",
            Origin::Targeted => "targeted",
            Origin::Guided => "guided",
        }
    }

    pub(super) fn is_mutant(self) -> bool {
        matches!(self, Origin::Mutated | Origin::Targeted | Origin::Guided)
    }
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
    /// How many cases, mutants aside, each `assume` or filter discarded.
    pub discards: Vec<(Site, u64)>,
    /// How many choices the simplest case has; `usize::MAX` if it is past a limit.
    pub simplest_size: usize,
    /// Whether every possible case ran.
    pub exhaustive: bool,
}

impl Tally {
    /// Every search may discard this many cases, so that a short one has a fair chance.
    pub const LEAST_DISCARDS: u64 = 2_000;

    /// How many cases ran, whatever their status.
    pub fn attempts(&self) -> u64 {
        self.valid + self.discarded + self.too_large
    }

    /// The `assume` or the filter that has discarded most cases.
    pub fn pickiest(&self) -> Option<Site> {
        self.discards.iter().max_by_key(|(_, count)| count).map(|&(site, _)| site)
    }

    pub(super) fn count(&mut self, origin: Origin, status: Status) {
        self.mutants += u64::from(origin.is_mutant());
        match status {
            Status::Valid => self.valid += 1,
            Status::TooLarge => self.too_large += 1,
            Status::Assumed(site) | Status::Filtered(site) => {
                self.discarded += 1;
                if !origin.is_mutant() {
                    match self.discards.iter_mut().find(|known| known.0 == site) {
                        Some(known) => known.1 += 1,
                        None => self.discards.push((site, 1)),
                    }
                }
            }
        }
    }

    /// Whether so few cases are valid that chance alone may not give all that are asked for.
    pub(super) fn are_valid_cases_scarce(&self) -> bool {
        self.discarded > self.valid * (DISCARDS_PER_VALID_CASE / 2)
    }

    /// Whether valid cases come too seldom to go on looking for `wanted` of them.
    pub(super) fn is_hopeless(&self, wanted: u64) -> bool {
        let granted = wanted.saturating_mul(DISCARDS_PER_CASE).max(Tally::LEAST_DISCARDS);
        self.discarded >= granted.saturating_add(self.valid * DISCARDS_PER_VALID_CASE)
            || self.too_large > self.valid + MOST_TOO_LARGE
    }
}
