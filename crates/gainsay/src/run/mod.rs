//! One run of a property: settings, explicit examples, stored examples, search, shrinking,
//! explanation, final replay, outcome.

mod abort;
mod after_search;
mod audit;
mod borrowed;
mod caller;
pub(crate) mod context;
pub(crate) mod conversion;
pub(crate) mod corpus;
mod counterexample;
mod crash_recorder;
#[cfg_attr(any(not(feature = "database"), target_family = "wasm"), path = "no_database.rs")]
mod database;
mod deadline;
mod example_values;
mod executor;
mod explain;
mod explicit;
mod fault;
mod files;
mod finish;
mod fuzzing;
mod health;
mod hunt_log;
pub(crate) mod insights;
mod isolation;
pub(crate) mod panics;
mod rebuild;
mod search;
mod shrinking;
pub(crate) mod signal;
mod stored;
mod this_thread;
pub(crate) mod threads;
pub(crate) mod usage_error;
mod value_text;

pub(crate) use executor::Body;
pub use explicit::Example;
pub use fuzzing::fuzz;
pub(crate) use threads::{BodyMaker, with_workers};

use crate::property::identity::Identity;
use crate::property::settings::{Layer, Role, Settings};
use crate::report::outcome::Provenance;
use crate::run::context::Scope;
use crate::run::usage_error::UsageError;
use crate::{Failure, Outcome, Phase, Statistics, Warning};
use caller::Caller;
use counterexample::Counterexample;
use database::DatabaseView;
use executor::{Executor, Found, KnownCases, PrintedCase, Request};
use fault::{Fault, Payload};
use gainsay_engine::Choices;
use gainsay_engine::Stopwatch;
use gainsay_engine::vecs::ToVec;
use isolation::{EitherExecutor, Isolation};
use this_thread::ThisThread;
use threads::cores::Claim;
use threads::{SpawnWorker, WorkerPool};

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
    /// The case of the first failure.
    pub(crate) failing_case: Option<Choices>,
    /// Whether that failure is of a run as a whole, this one or one within it, and not of a case.
    pub(crate) is_refusal: bool,
    pub(crate) role: Role,
}

/// A body that other threads cannot have comes without `spawn_worker`.
pub(crate) fn execute(
    identity: &Identity,
    layer: &Layer,
    purpose: Purpose,
    examples: &[Example],
    body: Body<'_>,
    spawn_worker: Option<SpawnWorker<'_>>,
) -> Result<Finished, UsageError> {
    let role = match purpose {
        _ if context::is_running() => Role::Nested,
        Purpose::Check => Role::Test,
        Purpose::Run => Role::Call,
    };
    let mut settings = Settings::resolve(layer, role)?;
    audit::adapt(&mut settings, identity);
    let isolation = Isolation::of(identity, layer, &mut settings)?;
    let unshared =
        spawn_worker.is_none().then(|| threads::keep_to_one(&mut settings, layer, identity));
    let _cores = Claim::of_run(&settings);
    let workers =
        spawn_worker.and_then(|spawn_worker| WorkerPool::new(identity, &settings, spawn_worker));
    let database = DatabaseView::new(settings.database.as_deref(), identity);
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
    caller.workers = workers.as_ref();
    if layer.is_uniform {
        caller.tape().make_uniform();
    }
    if role == Role::Test {
        abort::watch(&mut caller, identity, &settings, database.clone());
    }
    let mut here = ThisThread::new(caller);
    here.hunt = search::Hunt::of(identity, &settings, &database);
    // A guided search runs the corpus itself.
    settings.corpus_time.take_if(|_| here.hunt.is_some());
    let mut run = Run {
        executor: isolation.executor(here, identity, &mut settings),
        warnings: [isolation.warning(identity, &settings), unshared.flatten()]
            .filter_map_to_vec(|it| it),
        identity,
        settings,
        database,
        counterexamples: Vec::new(),
        starting_points: Vec::new(),
        refusals: Vec::new(),
        statistics: Statistics::default(),
    };
    let found = run.find_failures(examples);
    let is_isolated = run.executor.is_isolated;
    if found.is_ok() && run.counterexamples.is_empty() && run.refusals.is_empty() {
        run.executor.keep_child(identity);
    }
    let result = found.and_then(|()| run.finish(layer));
    if is_isolated {
        isolation.remember(&result);
    }
    result.inspect(|done| hunt_log::end(identity, &done.outcome, role, layer.seed.is_some()))
}

struct Run<'a> {
    identity: &'a Identity,
    settings: Settings,
    database: DatabaseView,
    executor: EitherExecutor<'a>,
    /// The failing cases, one for each place.
    counterexamples: Vec<Counterexample>,
    /// Valid cases that did not fail, near which the search looks first.
    starting_points: Vec<Choices>,
    /// Why the run fails though no case did.
    refusals: Vec<Failure>,
    warnings: Vec<Warning>,
    statistics: Statistics,
}

impl Run<'_> {
    fn find_failures(&mut self, examples: &[Example]) -> Result<(), UsageError> {
        if let Some(what) = self.settings.minimise.take() {
            return self.minimise(what);
        }
        if let Some(token) =
            self.settings.replay.take().filter(|token| self.identity.is(token.owner))
        {
            self.run_token(&token.record, Provenance::Token)?;
            self.say_that_only_a_token_ran();
            return Ok(());
        }
        if self.settings.runs(Phase::Explicit) {
            self.run_explicit(examples)?;
            if !self.counterexamples.is_empty() {
                return self.shrink_failing_example();
            }
            self.start_from_examples(examples);
        }
        let stored = self.database.load();
        let mut best_cases = Vec::new();
        if self.settings.runs(Phase::Stored) {
            self.run_stored(stored)?;
            self.run_borrowed();
            best_cases = self.run_best_cases()?;
            self.run_corpus()?;
        }
        if let Some(folder) = self.settings.samples.take()
            && self.settings.runs(Phase::Explicit)
            && self.counterexamples.len() < self.settings.max_failures
        {
            self.run_samples(&folder)?;
        }
        if self.settings.runs(Phase::Search)
            && self.counterexamples.len() < self.settings.max_failures
        {
            self.search(best_cases)?;
        } else if self.statistics.examples == 0 {
            self.warn_that_nothing_ran();
        }
        self.shrink_and_explain()
    }

    fn shrink_and_explain(&mut self) -> Result<(), UsageError> {
        let (mut index, started) = (0, Stopwatch::start());
        while self.settings.runs(Phase::Shrink) && index < self.counterexamples.len() {
            self.shrink(index);
            index += 1;
        }
        self.statistics.shrinking = started.elapsed();
        (0..self.counterexamples.len()).try_for_each(|index| self.explain(index))
    }

    fn search(&mut self, best_cases: Vec<Choices>) -> Result<(), UsageError> {
        let starting_points = std::mem::take(&mut self.starting_points);
        self.executor
            .begin_search(&self.settings, KnownCases { best: best_cases, starting_points });
        while self.counterexamples.len() < self.settings.max_failures
            && let Some(Found { fault, choices, cases }) = self.executor.search()?
        {
            let request = Request::of_choices(&choices);
            if self.position_of(&fault).is_none() && !self.was_held_up(&fault, &request)? {
                let provenance = Provenance::Search(self.statistics.examples + cases);
                let index =
                    self.save_and_confirm(Counterexample::new(fault, choices, provenance))?;
                self.diagnose_interference(index)?;
            }
        }
        let searched = self.executor.end_search(self.identity)?;
        self.statistics.tally = searched.tally();
        // A failure says more than any check, and ends the search too early to judge it.
        let fired = self.counterexamples.is_empty().then(|| self.check_health(&searched));
        let undecided =
            searched.insights.map(|insights| self.take_insights(insights)).unwrap_or_default();
        if let Some(fired) = fired {
            self.database.set_warnings(&fired, &undecided);
        }
        self.warnings.extend_from_slice(&undecided);
        Ok(())
    }

    /// Saves a new failure at once, in case the process is killed. Then runs it again, to see that it
    /// is not flaky, and saves it with its values. Returns its position among the counterexamples.
    fn save_and_confirm(&mut self, found: Counterexample) -> Result<usize, UsageError> {
        let (index, request) = (self.counterexamples.len(), Request::of_choices(&found.choices));
        self.counterexamples.push(found);
        self.save(index, None);
        let reported = self.counterexamples[index].id.is_some();
        let replayed = self.executor.replay(Request { reported, ..request })?;
        let printed = reported.then(|| replayed.printed());
        self.counterexamples[index].compare(replayed);
        if reported {
            self.save(index, printed.as_ref());
        }
        self.counterexamples[index].first_printed = printed;
        Ok(index)
    }

    /// Which counterexample has the same failure, if any has.
    fn position_of(&self, fault: &Fault) -> Option<usize> {
        self.counterexamples.iter().position(|known| known.fault.is_like(fault))
    }

    fn save(&mut self, index: usize, printed: Option<&PrintedCase>) {
        let found = &mut self.counterexamples[index];
        if !matches!(found.provenance, Provenance::Example(_)) {
            found.id = self.database.save(found, printed).or(found.id);
        }
    }
}
