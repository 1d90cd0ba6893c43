//! The search loop: pick a case, run it, give feedback.
//!
//! The engine's [`Search`] picks the cases. Each source of [`feedback`] gives a finished case scores,
//! which steer the search. The [`observer`] steers nothing: it keeps what the user asked to see.
//! In a guided [`hunt`], the loop also shares its corpus and its progress as it goes. With several
//! threads, it picks cases [`ahead`] of their feedback.

mod ahead;
mod feedback;
mod hunt;
mod literals;
mod observer;

pub(super) use hunt::Hunt;
pub(super) use observer::print_case;

use super::caller::Caller;
use super::executor::{Ending, FailedHealthCheck, KnownCases, Searched};
use super::fault::Fault;
use super::insights::{Cover, Insights};
use super::threads::{Observed, WhatToObserve, Window, WorkerPool};
use super::usage_error::UsageError;
use crate::Warning;
use crate::property::identity::Identity;
use crate::property::settings::Settings;
use feedback::Feedback;
use gainsay_coverage::HAS_HOOKS;
use gainsay_engine::health::{self, Evidence};
use gainsay_engine::search::{Origin, PendingCase, Search, Status, Tally};
use gainsay_engine::{Stopwatch, Tape};
use observer::Observer;
use std::time::Duration;

/// The generators are timed in the first this many cases, which keeps the clock off the others.
const TIMED_CASES: u32 = 8;

/// A case that draws up to the limit is as slow as thousands of others. The search gives up after
/// more than this many, and one more for each [`VALID_PER_OVERRUN`] valid cases.
const MOST_OVERRUNS: u64 = 2;
const VALID_PER_OVERRUN: u64 = 32;

/// How many cases `cover` may add. Only a rare class whose share is near the line needs more.
const MOST_EXTRA_CASES: u64 = 100_000;

/// How a case ended. It is `None` if it passed, and nobody has more to hear.
type NotableEnding = Option<Box<Result<Ending, UsageError>>>;

/// A search, which can go on after a failure.
pub(crate) struct SearchLoop<'a> {
    search: Search,
    /// Only a search on several threads has one.
    window: Option<Window<'a, PendingCase>>,
    feedback: Feedback,
    observer: Option<Observer>,
    /// Only a search that hears coverage has one.
    hunt: Option<Box<Hunt>>,
    cover: Cover,
    /// How many cases `cover` has added to the budget.
    extra_cases: u64,
    cases: Option<u64>,
    time: Option<(Stopwatch, Duration)>,
    is_out_of_time: bool,
    has_too_many_overruns: bool,
    /// Whether stored cases may steer the search.
    starts_from_stored: bool,
    /// How many cases had their generators timed, and what those took.
    timed: (u32, Duration),
}

impl<'a> SearchLoop<'a> {
    pub(crate) fn new(
        settings: &Settings,
        known: KnownCases,
        mut hunt: Option<Hunt>,
        workers: Option<&'a WorkerPool<'a>>,
    ) -> SearchLoop<'a> {
        let budget = settings.budget;
        let cases = budget.cases.unwrap_or(u64::MAX);
        let mut search = Search::new(settings.seed, cases, known.best, known.starting_points);
        let coverage =
            if HAS_HOOKS { hunt.as_mut().and_then(|hunt| hunt.begin(&mut search)) } else { None };
        if settings.literals {
            search.use_literals(literals::of_this_package());
        }
        let (observer, mut feedback) = (Observer::new(settings), Feedback::new(coverage));
        feedback.hears_every_case |= observer.is_some();
        SearchLoop {
            search,
            window: workers.map(Window::new),
            hunt: hunt.filter(|_| feedback.coverage.is_some()).map(Box::new),
            feedback,
            observer,
            cover: Cover::default(),
            extra_cases: 0,
            cases: budget.cases,
            time: budget.time.map(|time| (Stopwatch::start(), time)),
            is_out_of_time: false,
            has_too_many_overruns: false,
            // A seed and a count promise the same cases every time, whatever is stored.
            starts_from_stored: !settings.is_seed_fixed || budget.cases.is_none(),
            timed: (0, Duration::ZERO),
        }
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.search.tally
    }

    /// Runs cases until one fails or the search is over. The tape then holds the failing case.
    pub(crate) fn run(&mut self, caller: &mut Caller<'_>) -> Result<Option<Fault>, UsageError> {
        caller.signals.clear();
        while let Some(notable) = self.next_case(caller) {
            let fault = match notable {
                // Most cases pass without a word.
                None if !self.feedback.hears_every_case => {
                    self.search.count_valid(caller.tape());
                    None
                }
                None => self.give_feedback(caller, Ending::Quiet(Status::Valid)),
                Some(ending) => self.give_feedback(caller, (*ending)?),
            };
            if let Some((stopwatch, time)) = &self.time {
                // Time alone never fails a test, so the search waits for one valid case.
                let Tally { valid, discarded, .. } = self.search.tally;
                let has_tried = valid > 0 || discarded >= Tally::LEAST_DISCARDS;
                let elapsed = stopwatch.elapsed();
                self.is_out_of_time = has_tried && elapsed >= *time;
                if HAS_HOOKS
                    && let Some(hunt) = &mut self.hunt
                    && hunt.after_case(&self.search, elapsed)
                {
                    caller.crash_recorder.iter_mut().for_each(|recorder| recorder.rest());
                    hunt.exchange(&mut self.search);
                }
            }
            if let Some(fault) = fault {
                return Ok(Some(*fault));
            }
        }
        Ok(None)
    }

    /// Leaves the next case on the tape, finished. `None` if the search is over.
    #[inline(always)]
    fn next_case(&mut self, caller: &mut Caller<'_>) -> Option<NotableEnding> {
        if let Some(_window) = &self.window {
            self.next_of_several(caller)
        } else if self.pick(caller.tape()) {
            Some(self.execute(caller))
        } else {
            None
        }
    }

    /// Begins the next case on `tape`, or returns `false` if the search is over.
    #[inline(always)]
    fn pick(&mut self, tape: &mut Tape) -> bool {
        !self.is_out_of_time
            && !self.has_too_many_overruns
            && (self.search.begin_next(tape) || self.pick_for_cover(tape))
    }

    /// Goes on past the budget for as long as more cases could change the verdict of `cover`.
    fn pick_for_cover(&mut self, tape: &mut Tape) -> bool {
        let &Tally { valid, exhaustive, .. } = self.tally();
        if exhaustive && self.extra_cases == 0 {
            self.cover.decide_exhaustive(valid);
        }
        let has_given_up = !exhaustive && self.cases.is_none_or(|wanted| valid < wanted);
        let goes_on = !has_given_up && self.cover.decide() && self.extra_cases < MOST_EXTRA_CASES;
        if goes_on {
            self.extra_cases += 1;
            self.search.begin_extra(tape);
        }
        goes_on
    }

    /// Runs the case that the tape has begun.
    #[inline(always)]
    fn execute(&mut self, caller: &mut Caller<'_>) -> NotableEnding {
        if HAS_HOOKS && let Some(coverage) = &mut self.feedback.coverage {
            self.hunt.iter_mut().for_each(|hunt| hunt.before_case(caller.tape()));
            coverage.begin(self.search.detail());
        }
        let notable = match self.observer {
            None if self.timed.0 >= TIMED_CASES => caller.call_for_notable_ending(),
            _ => self.execute_timed(caller),
        };
        if HAS_HOOKS && let Some(coverage) = &mut self.feedback.coverage {
            coverage.end();
        }
        notable
    }

    #[inline(never)]
    fn execute_timed(&mut self, caller: &mut Caller<'_>) -> NotableEnding {
        let (ending, observed) = self.to_observe().during(caller, Caller::call_for_notable_ending);
        self.take_in(observed);
        ending
    }

    /// What to keep of the next case.
    fn to_observe(&self) -> WhatToObserve {
        let timing =
            WhatToObserve { generation: self.timed.0 < TIMED_CASES, ..WhatToObserve::default() };
        self.observer.as_ref().map_or(timing, Observer::to_observe)
    }

    fn take_in(&mut self, observed: Observed) {
        if self.timed.0 < TIMED_CASES {
            self.timed = (self.timed.0 + 1, self.timed.1 + observed.generation);
        }
        if let Some(observer) = &mut self.observer {
            observer.latest = observed;
        }
    }

    /// Tells all who listen of the finished case. Returns its fault, if it failed.
    #[inline(never)]
    fn give_feedback(&mut self, caller: &mut Caller<'_>, ending: Ending) -> Option<Box<Fault>> {
        let (signals, overruns) = (std::mem::take(&mut caller.signals), caller.overruns);
        let (tape, origin) = (caller.tape(), self.search.origin());
        let (status, scores) = match ending {
            Ending::Quiet(status) => (status, self.feedback.scores(status, &signals, tape)),
            Ending::Failed(_) => (Status::Valid, &[][..]),
        };
        let steers = origin != Origin::Stored || self.starts_from_stored;
        self.search.give_feedback(tape, status, if steers { scores } else { &[] });
        if let (Some(coverage), Ending::Quiet(_)) = (&self.feedback.coverage, &ending) {
            self.search.hear_comparisons(tape, coverage);
        }
        self.has_too_many_overruns =
            overruns > MOST_OVERRUNS + self.tally().valid / VALID_PER_OVERRUN;
        // A stored case was counted as an example, when it ran before the search.
        if origin != Origin::Stored {
            self.cover.count(&signals, status == Status::Valid, self.search.is_fair_sample());
            self.feedback.hears_every_case |= !self.cover.classes.is_empty();
            if let Some(observer) = &mut self.observer {
                observer.record(&self.search, tape, &ending, signals);
            }
        }
        match ending {
            Ending::Failed(fault) => Some(fault),
            Ending::Quiet(_) => None,
        }
    }

    /// Ends the search, with what the health checks find in it.
    pub(crate) fn finish(mut self, identity: &Identity, tape: &Tape) -> Searched {
        if HAS_HOOKS && let Some(hunt) = &mut self.hunt {
            hunt.save(&self.search);
        }
        let evidence = Evidence {
            filters: tape.filter_counts(),
            machines: tape.machines(),
            generation_per_case: self.timed.1 / self.timed.0.max(1),
            wanted: self.cases.filter(|_| !self.is_out_of_time),
        };
        let mut failed_checks = Vec::new();
        for finding in health::examine(self.tally(), evidence) {
            let warning = Warning::of(finding, &identity.title(), identity.site.into());
            failed_checks.push(FailedHealthCheck(warning));
        }
        let (counts, observations) = self.observer.map(Observer::finish).unwrap_or_default();
        let best = self.feedback.into_best_cases();
        let Tally { valid, discarded, too_large, exhaustive, .. } = self.search.tally;
        Searched {
            valid,
            discarded,
            too_large,
            exhaustive,
            pickiest: self.search.tally.pickiest().map(Into::into),
            failed_checks,
            insights: Some(Insights { counts, cover: self.cover, best, observations }),
        }
    }
}
