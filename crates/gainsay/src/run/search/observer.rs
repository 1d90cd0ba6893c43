//! Keeps what the user has asked to see of the cases: statistics, observations, or a line for each.
//! It has no say in which cases run.

use crate::Verbosity;
use crate::property::settings::Settings;
use crate::report::console;
use crate::report::transcript::{self, Entry};
use crate::report::wording::shortened;
use crate::run::executor::Ending;
use crate::run::insights::{CaseStatus, Counts, Detail, MOST_OBSERVATIONS, Observation};
use crate::run::signal::Signal;
use crate::run::threads::{Observed, WhatToObserve};
use gainsay_engine::Tape;
use gainsay_engine::search::{Search, Status};
use gainsay_engine::vecs::{ToVec, entry};
use std::collections::HashSet;
use std::hash::BuildHasher;

/// A case counts as repeated if it is one of the first this many distinct ones.
const MOST_REMEMBERED: usize = 1 << 20;

/// How much of an observed case is kept, in characters.
const LONGEST_OBSERVED_TEXT: usize = 1_000;

#[derive(Debug, Default)]
pub(super) struct Observer {
    counts: Option<Counts>,
    /// The hashes of earlier cases.
    remembered: HashSet<u64>,
    observations: Vec<Observation>,
    keeps_observations: bool,
    prints_cases: bool,
    pub(super) latest: Observed,
}

impl Observer {
    /// `None` if nothing is asked for.
    pub(super) fn new(settings: &Settings) -> Option<Observer> {
        let counts = (settings.style.statistics || settings.observe).then(Counts::default);
        let (keeps_observations, prints_cases) =
            (settings.observe, settings.shows(Verbosity::Trace));
        (counts.is_some() || prints_cases).then(|| Observer {
            counts,
            keeps_observations,
            prints_cases,
            ..Observer::default()
        })
    }

    fn wants_observation(&self) -> bool {
        self.keeps_observations && self.observations.len() < MOST_OBSERVATIONS
    }

    /// What it needs of the next case.
    pub(super) fn to_observe(&self) -> WhatToObserve {
        let entries = self.prints_cases || self.wants_observation();
        WhatToObserve { entries, events: self.counts.is_some(), generation: true }
    }

    /// Takes note of the latest case, which `search` has counted.
    pub(super) fn record(
        &mut self,
        search: &Search,
        tape: &Tape,
        ending: &Ending,
        signals: Vec<Signal>,
    ) {
        let Observed { time, generation, entries } = std::mem::take(&mut self.latest);
        let (origin, body) = (search.origin(), time.saturating_sub(generation));
        let status = match ending {
            Ending::Quiet(Status::Valid) => CaseStatus::Passed,
            Ending::Quiet(_) => CaseStatus::Discarded,
            Ending::Failed(_) => CaseStatus::Failed,
        };
        if let Some(counts) = &mut self.counts {
            counts.count_case(origin, generation, body);
            let hash = self.remembered.hasher().hash_one(tape.choices());
            counts.repeated += u64::from(self.remembered.contains(&hash));
            if self.remembered.len() < MOST_REMEMBERED {
                self.remembered.insert(hash);
            }
            if status == CaseStatus::Discarded {
                *entry(&mut counts.discards, reason(ending), u64::default) += 1;
            } else {
                counts.count_valid(tape.drawn(), &signals);
            }
        }
        let Some(entries) = entries else { return };
        if self.prints_cases {
            print_case(search.tally.attempts(), origin.name(), ending, &entries);
        }
        if self.wants_observation() {
            self.observations.push(Observation {
                status,
                reason: shortened(&reason(ending), LONGEST_OBSERVED_TEXT).into_owned(),
                value: shortened(&transcript::stored_text(&entries), LONGEST_OBSERVED_TEXT).into(),
                origin: origin.name().to_owned(),
                size: tape.drawn() as u64,
                features: Detail::all_of(signals),
                generation,
                body,
            });
        }
    }

    pub(super) fn finish(self) -> (Option<Counts>, Vec<Observation>) {
        (self.counts, self.observations)
    }
}

fn reason(ending: &Ending) -> String {
    match ending {
        Ending::Quiet(Status::Valid) => String::new(),
        Ending::Quiet(Status::Assumed(site)) => format!("assume at {site}"),
        Ending::Quiet(Status::Filtered(site)) => format!("filter at {site}"),
        Ending::Quiet(Status::TooLarge) => "past a limit".to_owned(),
        Ending::Failed(fault) => fault.message.clone(),
    }
}

pub(crate) fn print_case(number: u64, origin: &str, ending: &Ending, entries: &[Entry]) {
    let verdict = match ending {
        Ending::Quiet(Status::Valid) => "passed".to_owned(),
        Ending::Quiet(_) => format!("discarded: {}", reason(ending)),
        Ending::Failed(_) => "failed".to_owned(),
    };
    let lines = transcript::lines(entries).map_to_vec(|line| format!("\n    {line}")).concat();
    console::print_uncaptured(format_args!("gainsay: case {number} ({origin}) {verdict}{lines}"));
}
