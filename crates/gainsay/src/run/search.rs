//! The loop that runs new cases.

use super::caller::Caller;
use super::executor::{Complaint, Ending, Searched};
use super::fault::Fault;
use super::surveyor::{self, Call, Surveyor};
use crate::Warning;
use crate::property::identity::Identity;
use crate::property::settings::Settings;
use crate::run::context::UsageError;
use crate::run::survey::Origin;
use gainsay_engine::Choices;
use gainsay_engine::health::{self, Evidence};
use gainsay_engine::search::{Search, Status, Tally};
use gainsay_engine::tape::FilterCount;
use std::time::{Duration, Instant};

/// The generators are timed in this many cases, which keeps the clock off the others.
const TIMED_CASES: u32 = 8;

/// A case that draws up to the limit is as slow as thousands of others. The search gives up after
/// more than this many, and one more for each [`VALID_PER_OVERRUN`] valid cases.
const MOST_OVERRUNS: u64 = 2;
const VALID_PER_OVERRUN: u64 = 32;

/// A search, which can go on after a failure.
#[derive(Debug)]
pub(crate) struct Searcher {
    search: Search,
    cases: Option<u64>,
    deadline: Option<Instant>,
    out_of_time: bool,
    timed_cases: u32,
    generation: Duration,
    filters: Vec<FilterCount>,
    surveyor: Surveyor,
}

impl Searcher {
    /// `best_cases` are those that earlier runs found for `target`.
    pub(crate) fn new(settings: &Settings, best_cases: Vec<Choices>) -> Searcher {
        let budget = settings.budget;
        Searcher {
            search: Search::new(settings.seed, budget.cases.unwrap_or(u64::MAX)),
            cases: budget.cases,
            deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
            out_of_time: false,
            timed_cases: 0,
            generation: Duration::ZERO,
            filters: Vec::new(),
            surveyor: Surveyor::new(settings, best_cases),
        }
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.search.tally
    }

    /// Runs cases until one fails or the search is over.
    pub(crate) fn run(
        &mut self,
        caller: &mut Caller<'_>,
    ) -> Result<Option<(Fault, Choices)>, UsageError> {
        caller.signals = None;
        if self.surveyor.is_active {
            return self.run_surveyed(caller, None);
        }
        while !self.out_of_time && self.search.begin_next(caller.tape()) {
            let is_timed = self.timed_cases < TIMED_CASES && caller.tape().is_traced();
            let ending = if is_timed {
                self.call_timed(caller)
            } else if let Some(news) = caller.call_for_news() {
                *news
            } else {
                self.search.observe(caller.tape(), Status::Valid);
                if let Some(_deadline) = self.deadline {
                    self.check_time();
                }
                continue;
            };
            if let Some(_signals) = &caller.signals {
                let first = (surveyor::origin_of(&self.search), Call::unmeasured(ending?));
                return self.run_surveyed(caller, Some(first));
            }
            match ending {
                Ok(Ending::Quiet(Status::TooLarge)) => {
                    self.search.observe(caller.tape(), Status::TooLarge);
                    if self.is_overrun(caller) {
                        break;
                    }
                }
                Ok(Ending::Quiet(status)) => self.search.observe(caller.tape(), status),
                Ok(Ending::Failed(fault)) => {
                    self.search.observe(caller.tape(), Status::Valid);
                    self.check_time();
                    return Ok(Some((*fault, caller.tape().choices())));
                }
                Err(error) => return Err(error),
            }
            if let Some(_deadline) = self.deadline {
                self.check_time();
            }
        }
        self.filters = caller.tape().filter_counts().to_vec();
        Ok(None)
    }

    /// The same loop with the surveyor in it, from the case that has just run if there is one.
    fn run_surveyed(
        &mut self,
        caller: &mut Caller<'_>,
        mut first: Option<(Origin, Call)>,
    ) -> Result<Option<(Fault, Choices)>, UsageError> {
        self.surveyor.is_active = true;
        while !self.out_of_time && !self.is_overrun(caller) {
            let (origin, call) = if let Some(first) = first.take() {
                first
            } else if let Some(origin) =
                self.surveyor.begin_next(&mut self.search, caller.tape(), self.cases)
            {
                (origin, self.surveyor.call(caller)?)
            } else {
                break;
            };
            if self.timed_cases < TIMED_CASES && !call.generation.is_zero() {
                self.generation += call.generation;
                self.timed_cases += 1;
            }
            self.surveyor.take_in(&mut self.search, caller, origin, &call);
            self.check_time();
            if let Ending::Failed(fault) = call.ending {
                return Ok(Some((*fault, caller.tape().choices())));
            }
        }
        self.filters = caller.tape().filter_counts().to_vec();
        Ok(None)
    }

    fn is_overrun(&self, caller: &Caller<'_>) -> bool {
        caller.overruns > MOST_OVERRUNS + self.tally().valid / VALID_PER_OVERRUN
    }

    fn check_time(&mut self) {
        // Time alone never fails a test, so the search waits for one valid case.
        let has_tried = self.tally().valid > 0 || self.tally().discarded >= Search::LEAST_DISCARDS;
        self.out_of_time = has_tried && self.deadline.is_some_and(|end| Instant::now() >= end);
    }

    #[inline(never)]
    fn call_timed(&mut self, caller: &mut Caller<'_>) -> Result<Ending, UsageError> {
        caller.tape().time_generation(true);
        let ending = caller.call();
        self.generation += caller.tape().time_generation(false);
        self.timed_cases += 1;
        ending
    }

    /// Ends the search, with what the health checks find in it.
    pub(crate) fn finish(self, identity: &Identity) -> Searched {
        let evidence = Evidence {
            filters: &self.filters,
            generation_per_case: self.generation / self.timed_cases.max(1),
            wanted: self.cases.filter(|_| !self.out_of_time),
        };
        let findings = health::examine(self.tally(), evidence);
        let warning = |finding| Warning::of(finding, &identity.title(), identity.site.into());
        let Tally { valid, discarded, too_large, exhaustive, discards, .. } = self.search.tally;
        Searched {
            valid,
            discarded,
            too_large,
            exhaustive,
            pickiest: discards.iter().max_by_key(|(_, count)| count).map(|&(site, _)| site.into()),
            complaints: findings.into_iter().map(warning).map(Complaint).collect(),
            survey: Some(self.surveyor.survey),
        }
    }
}
