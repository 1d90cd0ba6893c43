//! One run of a property: settings, explicit examples, stored examples, search, shrinking,
//! explanation, final replay, outcome.

mod abort;
mod caller;
pub(crate) mod context;
mod counterexample;
mod crash_recorder;
#[cfg_attr(not(feature = "database"), path = "no_database.rs")]
mod database;
mod deadline;
mod examples;
mod executor;
mod explain;
mod fault;
mod fuzzing;
mod health;
mod hunt_log;
mod isolation;
mod learning;
pub(crate) mod panics;
mod search;
#[cfg(feature = "database")]
mod set_order;
mod shrinking;
pub(crate) mod signal;
#[cfg(feature = "database")]
mod stored_run;
pub(crate) mod survey;
mod surveyor;
mod this_thread;
mod usage_error;

pub use examples::Example;
pub(crate) use executor::Body;
pub use fuzzing::fuzz;

use crate::property::identity::Identity;
use crate::property::settings::{Layer, Role, Settings};
use crate::report::outcome::{FailingCase, Provenance};
use crate::report::transcript;
use crate::report::wording::indented;
use crate::run::context::{Scope, UsageError};
use crate::{Failure, Outcome, Phase, Statistics, Warning, report};
use caller::Caller;
use counterexample::Counterexample;
use crash_recorder::{AbortRecorder, CopyOfMain};
use database::Database;
use executor::{Executor, Found, Request};
use fault::{Fault, Payload};
use gainsay_engine::Choices;
use gainsay_engine::Record;
use gainsay_engine::Stopwatch;
use gainsay_engine::token::Token;
use isolation::{EitherExecutor, Isolation};
use this_thread::ThisThread;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To pass or fail a test.
    Check,
    /// To return an outcome.
    Run,
}

pub(crate) struct Finished {
    pub(crate) outcome: Outcome,
    /// What the first failure panicked with.
    pub(crate) payload: Option<Payload>,
    pub(crate) role: Role,
}

pub(crate) fn execute(
    identity: &Identity,
    layer: &Layer,
    purpose: Purpose,
    examples: &[Example],
    body: Body<'_>,
) -> Result<Finished, UsageError> {
    let role = match purpose {
        _ if context::is_running() => Role::Nested,
        Purpose::Check => Role::Test,
        Purpose::Run => Role::Call,
    };
    let mut settings = Settings::resolve(layer, role)?;
    let isolation = Isolation::of(identity, layer, &mut settings)?;
    let database = Database::new(settings.database.as_deref(), identity);
    hunt_log::begin(identity, role);
    panics::install_hook();
    let _scope = Scope::enter();
    let mut within_deadline;
    let body: Body<'_> = match settings.deadline {
        Some(limit) => {
            within_deadline = move |case: &mut _| deadline::call(body, case, limit);
            &mut within_deadline
        }
        None => body,
    };
    let mut caller = Caller::new(body, identity.site);
    if role == Role::Test {
        let on_abort =
            abort::handler(identity.clone(), database.clone(), settings.style.annotations);
        caller.crash_recorder = Some(Box::new(AbortRecorder::new(on_abort)));
        caller.tape().set_journal(Some(Box::new(CopyOfMain)));
    }
    let here = ThisThread::new(caller);
    let mut run = Run {
        executor: isolation.executor(here, identity, &settings),
        identity,
        settings,
        database,
        counterexamples: Vec::new(),
        refusals: Vec::new(),
        warnings: Vec::new(),
        statistics: Statistics::default(),
    };
    let found = run.find_failures(examples);
    let is_isolated = run.executor.is_isolated;
    let result = found.and_then(|()| run.finish(layer));
    if is_isolated {
        isolation.remember(&result);
    }
    result.inspect(|done| hunt_log::end(identity, &done.outcome, role, layer.seed.is_some()))
}

struct Run<'a> {
    identity: &'a Identity,
    settings: Settings,
    database: Database,
    executor: EitherExecutor<'a>,
    /// The failing cases, one for each place.
    counterexamples: Vec<Counterexample>,
    /// Why the run fails though no case did.
    refusals: Vec<Failure>,
    warnings: Vec<Warning>,
    statistics: Statistics,
}

impl Run<'_> {
    fn find_failures(&mut self, examples: &[Example]) -> Result<(), UsageError> {
        if let Some(token) =
            self.settings.replay.take().filter(|token| self.identity.is(token.owner))
        {
            return self.run_token(&token.record);
        }
        if self.settings.runs(Phase::Explicit) {
            self.run_explicit(examples)?;
            if !self.counterexamples.is_empty() {
                return Ok(());
            }
        }
        let stored = self.database.load();
        let mut best_cases = Vec::new();
        if self.settings.runs(Phase::Stored) {
            self.run_stored(stored)?;
            best_cases = self.run_best_cases()?;
        }
        if self.settings.runs(Phase::Search)
            && self.counterexamples.len() < self.settings.max_failures
        {
            self.search(best_cases)?;
        }
        let (mut index, started) = (0, Stopwatch::start());
        while self.settings.runs(Phase::Shrink) && index < self.counterexamples.len() {
            self.shrink(index);
            index += 1;
        }
        self.statistics.shrinking = started.elapsed();
        (0..self.counterexamples.len()).try_for_each(|index| self.explain(index))
    }

    fn search(&mut self, best_cases: Vec<Choices>) -> Result<(), UsageError> {
        self.executor.begin_search(&self.settings, best_cases);
        while self.counterexamples.len() < self.settings.max_failures
            && let Some(Found { fault, choices, cases }) = self.executor.search()?
        {
            let request = Request::of_choices(&choices);
            if self.position_of(&fault).is_none() && !self.was_held_up(&fault, &request)? {
                let index = self.counterexamples.len();
                let provenance = Provenance::Search(self.statistics.examples + cases);
                self.counterexamples.push(Counterexample::new(fault, choices, provenance));
                self.save(index, "");
                let replayed = self.executor.replay(request)?;
                self.counterexamples[index].compare(replayed);
            }
        }
        let searched = self.executor.end_search(self.identity)?;
        self.statistics.tally = searched.tally();
        // A failure says more than any check, and ends the search too early to judge it.
        let fired = self.counterexamples.is_empty().then(|| self.check_health(&searched));
        let undecided = searched.survey.map(|survey| self.learn(survey)).unwrap_or_default();
        if let Some(fired) = fired {
            self.database.set_warnings(&fired, &undecided);
        }
        self.warnings.extend(undecided);
        Ok(())
    }

    /// Which found has the same failure, if any has.
    fn position_of(&self, fault: &Fault) -> Option<usize> {
        self.counterexamples.iter().position(|known| known.fault.is_like(fault))
    }

    fn save(&mut self, index: usize, value: &str) {
        let found = &mut self.counterexamples[index];
        if !matches!(found.provenance, Provenance::Example(_)) {
            found.slot = self.database.save(found, value).or(found.slot);
        }
    }

    /// Runs a failure for the last time, to see its values.
    fn replay_for_report(&mut self, index: usize) -> Result<Failure, UsageError> {
        let found = &mut self.counterexamples[index];
        let request = Request {
            example: found.example,
            reported: true,
            ..Request::of_choices(&found.choices)
        };
        let mut replayed = self.executor.replay(request)?;
        let entries = std::mem::take(&mut replayed.entries);
        found.compare(replayed);
        if let Some(output) = found.fault.output.take() {
            found.remarks.push(format!("It printed:\n{}", indented(&output)));
        }
        let saved = !matches!(found.provenance, Provenance::Example(_))
            && self.database.save(found, &transcript::stored_text(&entries)).is_some();
        if found.flakiness.is_some() && found.first != found.choices {
            // The case as it was found may fail more surely, so it is kept too. The save above may
            // just have replaced it.
            let Fault { kind, place, message, .. } = &found.fault;
            let fault = Fault::new(*kind, place.clone(), message.clone());
            self.database
                .save(&Counterexample::new(fault, found.first.clone(), Provenance::Shrinking), "");
        }
        let token = found.example.is_none().then(|| token(self.identity, &found.choices));
        let long_token = token.as_deref().filter(|token| token.len() > report::LONGEST_TOKEN);
        let case = FailingCase {
            provenance: found.provenance.clone(),
            explanation: std::mem::take(&mut found.explanation).of(&entries),
            entries,
            choice_count: found.choice_count(),
            token_file: long_token.and_then(|token| self.database.save_token(token, index)),
            token,
            flakiness: found.flakiness.take(),
            remarks: std::mem::take(&mut found.remarks),
            saved_in: saved.then(|| self.database.file()),
            backtrace: found.fault.backtrace.take(),
        };
        Ok(Failure {
            message: found.fault.message.clone(),
            place: found.fault.place.clone(),
            case: Some(case),
        })
    }

    fn finish(mut self, layer: &Layer) -> Result<Finished, UsageError> {
        // From the last to the first, so that the body's last call is the failure that is raised.
        let failures =
            (0..self.counterexamples.len()).rev().map(|index| self.replay_for_report(index));
        let mut failures = failures.collect::<Result<Vec<_>, _>>()?;
        failures.reverse();
        failures.append(&mut self.refusals);
        if self.settings.observe {
            self.save_observations(&failures);
        }
        self.warnings.extend(self.database.warning);
        let mut command =
            if failures.is_empty() { Default::default() } else { self.identity.command() };
        if !layer.isolates() && self.counterexamples.iter().any(|it| it.fault.is_crash()) {
            command = command.with("GAINSAY_ISOLATE", 1);
        }
        let payload = self.counterexamples.into_iter().next().map(|found| found.fault.payload);
        let payload = payload.or_else(|| Some(Box::new(failures.first()?.message.clone())));
        let outcome = Outcome {
            title: self.identity.title(),
            place: self.identity.site.into(),
            style: self.settings.style,
            seed: self.settings.seed,
            command,
            takes_examples: self.identity.compiled.is_some(),
            failures,
            warnings: self.warnings,
            statistics: self.statistics,
        };
        Ok(Finished { outcome, payload, role: self.settings.role })
    }
}

fn token(identity: &Identity, choices: &Choices) -> String {
    Token::new(identity.owner(), Record::of_choices(choices.clone())).encode()
}
