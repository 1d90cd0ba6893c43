//! The part of a search that costs nothing until it is used: statistics, observation, `cover` and
//! `target`. It may choose cases of its own, and looks at each one that has run.

use super::caller::Caller;
use super::executor::{Ending, Request};
use crate::Verbosity;
use crate::property::settings::Settings;
use crate::report::console;
use crate::report::transcript::{self, Entry, Transcript};
use crate::report::wording::shortened;
use crate::run::context;
use crate::run::context::UsageError;
use crate::run::survey::{
    Census, Feature, MOST_OBSERVATIONS, Observation, Origin, Standing, Survey,
};
use gainsay_engine::search::{self, Climber, Search, Status};
use gainsay_engine::{Choices, Tape};
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

/// The first cases of a search are small on purpose, so they say nothing of a class's share.
const YOUNG_CASES: u64 = 100;

/// How many cases `cover` may add. Only a rare class whose share is near the line needs more.
const MOST_EXTRA_CASES: u64 = 100_000;

/// A case counts as repeated if it is one of the first this many distinct ones.
const MOST_REMEMBERED: usize = 1 << 20;

/// How much of an observed case is kept, in characters.
const LONGEST_OBSERVED_TEXT: usize = 1_000;

#[derive(Debug)]
pub(super) struct Surveyor {
    pub(super) survey: Survey,
    /// Whether the search must go through it.
    pub(super) is_active: bool,
    is_observing: bool,
    is_tracing: bool,
    climber: Climber,
    /// The best cases of earlier runs that are still to be scored.
    stored: Vec<Choices>,
    climbs_from_stored: bool,
    /// How many cases `cover` has added, once the budget is spent.
    extra_cases: Option<u64>,
    remembered: HashSet<u64>,
}

/// A case that has run.
pub(super) struct Call {
    pub(super) ending: Ending,
    pub(super) generation: Duration,
    body: Duration,
    /// `None` unless it was formatted.
    entries: Option<Vec<Entry>>,
}

impl Call {
    pub(super) fn unmeasured(ending: Ending) -> Call {
        Call { ending, generation: Duration::ZERO, body: Duration::ZERO, entries: None }
    }
}

impl Surveyor {
    pub(super) fn new(settings: &Settings, best_cases: Vec<Choices>) -> Surveyor {
        let is_tracing = settings.shows(Verbosity::Trace);
        let census = (settings.style.statistics || settings.observe).then(Census::default);
        Surveyor {
            is_active: census.is_some() || is_tracing || !best_cases.is_empty(),
            survey: Survey { census, ..Survey::default() },
            is_observing: settings.observe,
            is_tracing,
            climber: Climber::new(settings.seed),
            stored: best_cases,
            // A seed and a count promise the same cases every time, whatever is stored.
            climbs_from_stored: !settings.is_seed_fixed || settings.budget.cases.is_none(),
            extra_cases: None,
            remembered: HashSet::new(),
        }
    }

    /// Begins the next case on `tape`, unless the search is over. `wanted` is the budget of cases.
    pub(super) fn begin_next(
        &mut self,
        search: &mut Search,
        tape: &mut Tape,
        wanted: Option<u64>,
    ) -> Option<Origin> {
        if let Some(choices) = self.stored.pop() {
            tape.begin(Request::of_choices(&choices).plan);
            return Some(Origin::Stored);
        }
        if self.extra_cases.is_none() {
            if search.begin_next(tape) {
                let origin = origin_of(search);
                let climbs = origin != Origin::Enumerated && self.climber.begin_next(tape);
                return Some(if climbs { Origin::Targeted } else { origin });
            }
            if search.tally.exhaustive {
                self.survey.coverage.decide_exhaustive(search.tally.valid);
            } else if wanted.is_none_or(|wanted| search.tally.valid < wanted) {
                // It gave up on finding valid cases.
                return None;
            }
        }
        let extra_cases = self.extra_cases.get_or_insert(0);
        *extra_cases += 1;
        (self.survey.coverage.decide() && *extra_cases <= MOST_EXTRA_CASES).then(|| {
            search.begin_extra(tape, YOUNG_CASES as u32);
            Origin::Random
        })
    }

    /// Runs the case that the tape has begun.
    pub(super) fn call(&self, caller: &mut Caller<'_>) -> Result<Call, UsageError> {
        let has_room = self.survey.observations.len() < MOST_OBSERVATIONS;
        let transcript =
            (self.is_tracing || self.is_observing && has_room).then(Transcript::default);
        caller.set_transcript(transcript.clone());
        context::want_events(self.survey.census.is_some());
        caller.tape().time_generation(true);
        let started = Instant::now();
        let ending = caller.call();
        let whole = started.elapsed();
        let generation = caller.tape().time_generation(false);
        context::want_events(false);
        caller.set_transcript(None);
        let entries = transcript.map(|transcript| transcript.take());
        Ok(Call { ending: ending?, generation, body: whole.saturating_sub(generation), entries })
    }

    /// Learns from a case, and counts it for the search.
    pub(super) fn take_in(
        &mut self,
        search: &mut Search,
        caller: &mut Caller<'_>,
        origin: Origin,
        call: &Call,
    ) {
        let (signals, tape) = (caller.signals.take().unwrap_or_default(), caller.tape());
        let (standing, status) = match call.ending {
            Ending::Quiet(Status::Valid) => (Standing::Passed, Status::Valid),
            Ending::Quiet(status) => (Standing::Discarded, status),
            Ending::Failed(_) => (Standing::Failed, Status::Valid),
        };
        let scored = if standing == Standing::Passed { &signals[..] } else { &[] };
        let scores = self.survey.score(scored, tape);
        if origin != Origin::Stored || self.climbs_from_stored {
            self.climber.observe(tape, &scores);
        }
        let (is_valid, is_extra) = (status == Status::Valid, self.extra_cases.is_some());
        match origin {
            // It was counted as an example, when it ran before the search.
            Origin::Stored => return,
            Origin::Targeted => search.count_own(search::Origin::Mutated, status),
            _ if is_extra => search.count_own(search::Origin::Fresh, status),
            _ => search.observe(tape, status),
        }
        let is_trial = origin == Origin::Random && (is_extra || search.tally.valid > YOUNG_CASES);
        self.survey.coverage.count(&signals, is_valid, is_trial);

        if let Some(census) = &mut self.survey.census {
            census.count_case(origin, call.generation, call.body);
            let hash = self.remembered.hasher().hash_one(tape.choices());
            census.repeated += u64::from(self.remembered.contains(&hash));
            if self.remembered.len() < MOST_REMEMBERED {
                self.remembered.insert(hash);
            }
            if is_valid {
                census.count_valid(tape.drawn(), &signals);
            } else {
                *census.discards.entry(reason(&call.ending)).or_default() += 1;
            }
        }
        let Some(entries) = &call.entries else { return };
        if self.is_tracing {
            let tally = &search.tally;
            trace(tally.valid + tally.discarded + tally.too_large, origin, &call.ending, entries);
        }
        if self.is_observing && self.survey.observations.len() < MOST_OBSERVATIONS {
            self.survey.observations.push(Observation {
                standing,
                reason: shortened(&reason(&call.ending), LONGEST_OBSERVED_TEXT).into_owned(),
                value: shortened(&transcript::stored_text(entries), LONGEST_OBSERVED_TEXT).into(),
                origin: origin.name().to_owned(),
                size: tape.drawn() as u64,
                features: Feature::all_of(signals),
                generation: call.generation,
                body: call.body,
            });
        }
    }
}

pub(super) fn origin_of(search: &Search) -> Origin {
    match search.origin() {
        search::Origin::Enumerated => Origin::Enumerated,
        search::Origin::Fresh => Origin::Random,
        search::Origin::Mutated => Origin::Mutated,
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

fn trace(number: u64, origin: Origin, ending: &Ending, entries: &[Entry]) {
    let verdict = match ending {
        Ending::Quiet(Status::Valid) => "passed".to_owned(),
        Ending::Quiet(_) => format!("discarded: {}", reason(ending)),
        Ending::Failed(_) => "failed".to_owned(),
    };
    let lines: String = transcript::lines(entries).map(|line| format!("\n    {line}")).collect();
    let origin = origin.name();
    console::print_uncaptured(format_args!("gainsay: case {number} ({origin}) {verdict}{lines}"));
}
