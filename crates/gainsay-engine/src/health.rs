//! Notices a search that tested less than it seems to have.

use crate::Site;
use crate::search::Tally;
use crate::tape::{FilterCount, MachineUse};
use std::time::Duration;

/// A filter or the `assume`s may discard this percentage of attempts.
const MOST_DISCARDED_PERCENT: u64 = 80;

/// Fewer attempts than this say nothing about a rate, unless they were all there are.
const FEWEST_ATTEMPTS: u64 = 20;

/// This percentage of cases may go past a limit.
const MOST_TOO_LARGE_PERCENT: u64 = 5;

/// The simplest case may have this many choices.
pub const LARGEST_SIMPLEST_CASE: usize = 10_000;

/// The generators of one case may take this long on average.
const SLOWEST_GENERATION: Duration = Duration::from_millis(100);

/// Something wrong with a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Most attempts were discarded.
    FilterTooMuch {
        /// The filter or `assume` that discarded most.
        site: Site,
        /// How many were discarded.
        discarded: u64,
        /// Out of how many.
        attempts: u64,
    },
    /// Every step of a state machine was turned down.
    NoSteps {
        /// The name of its type.
        machine: &'static str,
    },
    /// Many cases went past a limit.
    TooLarge {
        /// How many.
        too_large: u64,
        /// Out of how many.
        attempts: u64,
    },
    /// The generators are slow.
    TooSlow {
        /// The mean time for one case.
        per_case: Duration,
    },
    /// Even the simplest case is huge.
    LargeSimplestCase {
        /// How many choices it has, unless it is past a limit.
        choices: Option<usize>,
    },
    /// The search gave up.
    TooFewCases {
        /// How many valid cases ran.
        valid: u64,
        /// How many were asked for.
        wanted: u64,
    },
}

/// What the checks need beside the tally.
#[derive(Clone, Copy, Debug)]
pub struct Evidence<'a> {
    /// How each filter fared.
    pub filters: &'a [FilterCount],
    /// How each machine fared.
    pub machines: &'a [MachineUse],
    /// The mean time in generators, over the cases that were timed.
    pub generation_per_case: Duration,
    /// How many valid cases were asked for, unless a time budget ended the search.
    pub wanted: Option<u64>,
}

/// All that is wrong with a finished search. Every limit is a ratio, so long runs fare as short ones.
pub fn examine(tally: &Tally, evidence: Evidence<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let too_many = |discarded: u64, attempts: u64| {
        (attempts >= FEWEST_ATTEMPTS || tally.exhaustive)
            && discarded * 100 > attempts * MOST_DISCARDED_PERCENT
    };
    for &FilterCount { site, attempts, rejected } in evidence.filters {
        if too_many(rejected, attempts) {
            findings.push(Finding::FilterTooMuch { site, discarded: rejected, attempts });
        }
    }

    let all = tally.attempts();
    if let Some(site) = tally.pickiest() {
        let (discarded, attempts) =
            (tally.discards.iter().map(|site| site.1).sum(), all - tally.mutants);
        let is_known = |known: &Finding| matches!(*known, Finding::FilterTooMuch { site: own, .. } if own == site);
        if too_many(discarded, attempts) && !findings.iter().any(is_known) {
            findings.push(Finding::FilterTooMuch { site, discarded, attempts });
        }
    }

    for machine in evidence.machines {
        if !machine.has_stepped {
            findings.push(Finding::NoSteps { machine: machine.name });
        }
    }

    // One case past a limit is the simplest case's finding, or bad luck.
    if tally.too_large > 1 && tally.too_large * 100 > all * MOST_TOO_LARGE_PERCENT {
        findings.push(Finding::TooLarge { too_large: tally.too_large, attempts: all });
    }
    if evidence.generation_per_case > SLOWEST_GENERATION {
        findings.push(Finding::TooSlow { per_case: evidence.generation_per_case });
    }
    if tally.simplest_size > LARGEST_SIMPLEST_CASE {
        let choices = Some(tally.simplest_size).filter(|&size| size != usize::MAX);
        findings.push(Finding::LargeSimplestCase { choices });
    }
    if let Some(wanted) =
        evidence.wanted.filter(|&wanted| tally.valid < wanted && !tally.exhaustive)
    {
        findings.push(Finding::TooFewCases { valid: tally.valid, wanted });
    }
    findings
}
