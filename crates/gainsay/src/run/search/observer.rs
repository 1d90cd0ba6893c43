//! Keeps what the user has asked to see of the cases: statistics, observations, or a line for each.
//! It has no say in which cases run.

use crate::Verbosity;
use crate::property::settings::Settings;
use crate::report::console;
use crate::report::transcript::{self, Entry, Transcript};
use crate::report::wording::shortened;
use crate::run::caller::Caller;
use crate::run::context;
use crate::run::executor::Ending;
use crate::run::insights::{Counts, Detail, MOST_OBSERVATIONS, Observation, Standing};
use crate::run::signal::Signal;
use crate::run::usage_error::UsageError;
use gainsay_engine::search::{Search, Status};
use gainsay_engine::{Stopwatch, Tape};
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::Duration;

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
    latest: LatestCase,
}

#[derive(Debug, Default)]
struct LatestCase {
    time: Duration,
    /// The part of that time that was spent in generators.
    generation: Duration,
    /// `None` unless it was formatted.
    entries: Option<Vec<Entry>>,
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

    /// Runs the case that the tape has begun, with its events and values recorded as far as needed.
    pub(super) fn call(&mut self, caller: &mut Caller<'_>) -> Result<Ending, UsageError> {
        let transcript = (self.prints_cases || self.wants_observation()).then(Transcript::default);
        caller.set_transcript(transcript.clone());
        context::want_events(self.counts.is_some());
        let stopwatch = Stopwatch::start();
        let ending = caller.call();
        self.latest.time = stopwatch.elapsed();
        context::want_events(false);
        caller.set_transcript(None);
        self.latest.entries = transcript.map(|transcript| transcript.take());
        ending
    }

    pub(super) fn set_generation(&mut self, generation: Duration) {
        self.latest.generation = generation;
    }

    /// Takes note of the latest case, which `search` has counted.
    pub(super) fn record(
        &mut self,
        search: &Search,
        tape: &Tape,
        ending: &Ending,
        signals: Vec<Signal>,
    ) {
        let LatestCase { time, generation, entries } = std::mem::take(&mut self.latest);
        let (origin, body) = (search.origin(), time.saturating_sub(generation));
        let standing = match ending {
            Ending::Quiet(Status::Valid) => Standing::Passed,
            Ending::Quiet(_) => Standing::Discarded,
            Ending::Failed(_) => Standing::Failed,
        };
        if let Some(counts) = &mut self.counts {
            counts.count_case(origin, generation, body);
            let hash = self.remembered.hasher().hash_one(tape.choices());
            counts.repeated += u64::from(self.remembered.contains(&hash));
            if self.remembered.len() < MOST_REMEMBERED {
                self.remembered.insert(hash);
            }
            if standing == Standing::Discarded {
                *counts.discards.entry(reason(ending)).or_default() += 1;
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
                standing,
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
    let lines: String = transcript::lines(entries).map(|line| format!("\n    {line}")).collect();
    console::print_uncaptured(format_args!("gainsay: case {number} ({origin}) {verdict}{lines}"));
}
