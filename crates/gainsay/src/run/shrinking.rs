//! Shrinks one failure within its budget, saving it as it improves.

use super::Run;
use super::counterexample::Counterexample;
use super::executor::{Ending, Executor, Replayed, Request};
use super::fault::{Fault, FaultKind};
use crate::property::settings::Verbosity;
use crate::report::console;
use crate::report::outcome::Provenance;
use crate::report::wording::counted;
use crate::run::{context, panics};
use gainsay_engine::Stopwatch;
use gainsay_engine::domain::Domain;
use gainsay_engine::search::Status;
use gainsay_engine::shrink::{self, Oracle, Reproduced, Shrunk};
use gainsay_engine::vecs::ToVec;
use gainsay_engine::{Script, Trace};
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

/// How many failures may be met while shrinking, beyond those that the search was to find.
const MOST_OTHER_FAILURES: usize = 4;

const PROGRESS_INTERVAL: Duration = Duration::from_secs(3);

/// After a save, shrinking goes on for this many times as long before the next.
const WORK_PER_SAVE: u32 = 10;

/// The least time between saves, so that a quick shrinking saves only its result.
const LEAST_SAVE_INTERVAL: Duration = Duration::from_millis(50);

struct Shrinking<'r, 'a> {
    run: &'r mut Run<'a>,
    index: usize,
    calls: u64,
    started: Stopwatch,
    next_progress: Duration,
    next_save: Duration,
    is_saved: bool,
    /// How the latest candidate failed.
    latest: Option<Fault>,
    /// See [`Request::carries`].
    carries: bool,
    threads: usize,
    /// The candidates that have run together, ahead of their turn.
    ahead: HashMap<Arc<Script>, Replayed>,
}

impl Run<'_> {
    pub(super) fn shrink(&mut self, index: usize) {
        let found = &self.counterexamples[index];
        // How long a case takes depends on what runs beside it.
        let is_late = matches!(found.fault.kind, FaultKind::MissedDeadline | FaultKind::Timeout);
        if self.settings.threads > 1 && !is_late && found.trace.is_some() {
            let start = (found.choices.clone(), found.trace.clone(), found.remarks.clone());
            self.shrink_on(self.settings.threads, index);
            if self.fails_alone(index) {
                return;
            }
            // Candidates have made each other fail.
            let found = &mut self.counterexamples[index];
            (found.choices, found.trace, found.remarks) = start;
        }
        self.shrink_on(1, index);
    }

    fn fails_alone(&mut self, index: usize) -> bool {
        let found = &self.counterexamples[index];
        let ending = self.executor.replay(Request::of_choices(&found.choices)).map(|it| it.ending);
        matches!(ending, Ok(Ending::Failed(fault)) if fault.is_like(&found.fault))
    }

    fn shrink_on(&mut self, threads: usize, index: usize) {
        // A trace can be huge, so the shrinker holds the only copy.
        let Some(start) = self.counterexamples[index].trace.take() else { return };
        let mut shrinking = Shrinking {
            run: self,
            index,
            calls: 0,
            started: Stopwatch::start(),
            next_progress: PROGRESS_INTERVAL,
            next_save: LEAST_SAVE_INTERVAL,
            is_saved: true,
            latest: None,
            carries: true,
            threads,
            ahead: HashMap::new(),
        };
        let start = shrinking.carried(start);
        // A mistake of the shrinker's own must not cost the failure, nor pass unseen.
        let result = catch_unwind(AssertUnwindSafe(|| shrink::shrink(start, &mut shrinking)));
        let calls = shrinking.calls;
        self.statistics.shrink_calls += calls;
        let is_from_example = self.counterexamples[0].example.is_some();
        let found = &mut self.counterexamples[index];
        let result = result.map(|Shrunk { best, finished, .. }| {
            (found.trace, found.is_shrunk) = (Some(best), finished);
        });
        if let Err(payload) = result {
            let place =
                context::take_log().panic.map(|place| format!(" at {place}")).unwrap_or_default();
            found.remarks.push(format!(
                "Shrinking ended early on a bug in gainsay{place}: {}\nPlease report it, with the seed.",
                panics::message_of(&*payload)
            ));
        } else if !found.is_shrunk {
            let budget =
                if calls >= self.settings.shrink_calls { "shrink_calls" } else { "shrink_time" };
            // A failing example is shrunk anew in each run.
            let resumes = if found.id.is_some() && !is_from_example {
                "Run the test again to go on from here, or raise"
            } else {
                "Raise"
            };
            found.remarks.push(format!(
                "Shrinking was cut short after {}, so there may be a simpler case.\n{resumes} `{budget}`.",
                counted(calls, "call")
            ));
        }
    }
}

impl Shrinking<'_, '_> {
    /// `start` with each value in the earliest alternative that can make it, as all candidates have
    /// it. If that does not fail alike, some inverse is wrong, and no value is carried.
    fn carried(&mut self, start: Trace) -> Trace {
        let is_later = |at| matches!(start.domain(at), Domain::Pick(_)) && !start.is_simplest(at);
        if !(0..start.len()).any(is_later) {
            return start;
        }
        let Some((Reproduced::Yes, carried)) = self.run(Arc::new(start.script(Vec::new()))) else {
            self.carries = false;
            return start;
        };
        // Saving a stored failure anew would cost it the id that it has kept through a move.
        if carried.choices() != start.choices() {
            self.improved(&carried);
        }
        carried
    }

    fn request(&self, script: Arc<Script>) -> Request {
        Request { carries: self.carries, ..Request::of_script(script) }
    }

    fn save_if_due(&mut self, now: Duration) {
        if !self.is_saved && now >= self.next_save {
            self.save_best();
            let after = self.started.elapsed();
            self.next_save = after + LEAST_SAVE_INTERVAL.max((after - now) * WORK_PER_SAVE);
            self.is_saved = true;
        }
    }

    /// With its values, in case the run is killed. That takes a call, which no budget counts.
    fn save_best(&mut self) {
        let best = &self.run.counterexamples[self.index];
        if best.id.is_some() {
            let request = Request { reported: true, ..Request::of_choices(&best.choices) };
            let printed = self.run.executor.replay(request).ok().map(|replayed| replayed.printed());
            self.run.save(self.index, printed.as_ref());
        }
    }

    fn show_progress_if_due(&mut self, now: Duration) {
        if now >= self.next_progress && self.run.settings.shows(Verbosity::Normal) {
            self.next_progress = now + PROGRESS_INTERVAL;
            let choices = self.run.counterexamples[self.index].choice_count();
            let (title, seconds, calls) = (self.run.identity.title(), now.as_secs(), self.calls);
            console::print_uncaptured(format_args!(
                "gainsay: shrinking `{title}`: {seconds} s, {calls} calls, down to {choices} choices"
            ));
        }
    }

    /// Keeps a failure in another place as its own, with the simplest case seen for it.
    fn keep_other(&mut self, fault: Fault, trace: &Trace) {
        let position = self.run.position_of(&fault);
        let counterexamples = &mut self.run.counterexamples;
        match position {
            Some(index) => {
                let known = &mut counterexamples[index];
                if known.trace.as_ref().is_some_and(|best| trace.compare(best).is_lt()) {
                    (known.fault, known.choices, known.trace) =
                        (fault, trace.choices(), Some(trace.clone()));
                }
            }
            None if counterexamples.len()
                < self.run.settings.max_failures.saturating_add(MOST_OTHER_FAILURES) =>
            {
                let found = Counterexample::new(fault, trace.choices(), Provenance::Shrinking);
                counterexamples.push(Counterexample { trace: Some(trace.clone()), ..found });
                let index = counterexamples.len() - 1;
                self.run.save(index, None);
            }
            None => {}
        }
    }
}

impl Oracle for Shrinking<'_, '_> {
    fn run(&mut self, script: Arc<Script>) -> Option<(Reproduced, Trace)> {
        let now = self.started.elapsed();
        if self.calls >= self.run.settings.shrink_calls || now >= self.run.settings.shrink_time {
            return None;
        }
        self.save_if_due(now);
        self.show_progress_if_due(now);
        self.calls += 1;
        let ahead = if self.threads > 1 { self.ahead.remove(&script) } else { None };
        let request = self.request(script);
        // A simpler value may leave a later range empty. The failure in hand matters more.
        let Ok(replayed) = ahead.map_or_else(|| self.run.executor.replay(request.clone()), Ok)
        else {
            return Some((Reproduced::Discarded, Trace::default()));
        };
        let reproduced = match replayed.ending {
            Ending::Quiet(Status::Valid) => Reproduced::No,
            Ending::Quiet(_) => Reproduced::Discarded,
            Ending::Failed(fault) if self.run.was_held_up(&fault, &request) == Ok(true) => {
                Reproduced::No
            }
            Ending::Failed(fault) if fault.is_like(&self.run.counterexamples[self.index].fault) => {
                self.latest = Some(*fault);
                Reproduced::Yes
            }
            Ending::Failed(fault) => {
                self.keep_other(*fault, &replayed.trace);
                Reproduced::No
            }
        };
        Some((reproduced, replayed.trace))
    }

    fn improved(&mut self, best: &Trace) {
        let found = &mut self.run.counterexamples[self.index];
        found.choices = best.choices();
        if let Some(fault) = self.latest.take() {
            found.fault = fault;
        }
        self.is_saved = false;
        self.ahead.clear();
    }

    fn width(&self) -> usize {
        let calls_left = self.run.settings.shrink_calls.saturating_sub(self.calls);
        calls_left.min(self.threads as u64) as usize
    }

    fn run_ahead(&mut self, scripts: Vec<Arc<Script>>) {
        if self.width() < 2 || self.started.elapsed() >= self.run.settings.shrink_time {
            return;
        }
        let requests = scripts.iter().map_to_vec(|script| self.request(script.clone()));
        let results = self.run.executor.replay_together(&requests);
        // Any other failure may be the doing of a neighbour, so it runs again, alone.
        let is_expected = |replayed: &Replayed| match &replayed.ending {
            Ending::Quiet(_) => true,
            Ending::Failed(fault) => fault.is_like(&self.run.counterexamples[self.index].fault),
        };
        for (script, replayed) in scripts.into_iter().zip(results) {
            if let Some(replayed) = replayed.filter(is_expected) {
                self.ahead.insert(script, replayed);
            }
        }
    }
}
