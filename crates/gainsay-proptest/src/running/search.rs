//! Runs a test on gainsay's engine.

use super::arguments::Arguments;
use super::cache::{self, ResultCache};
use super::runner::Counts;
use crate::drawing::lending::{lend, lend_to_test};
use crate::drawing::replay::source_of;
use crate::strategy::ValueTree;
use crate::test_runner::{
    Config, PersistedSeed, Reason, TestCaseError, TestCaseResult, TestError, TestRunner,
};
use gainsay::__private::example_token;
use gainsay::__proptest::{self as engine, Checked};
use gainsay::{Case, Property};
use gainsay_engine::{Choices, Script, Site};
use rand::Rng;
use std::panic::Location;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// What came of a search.
enum Ending {
    Passed,
    Failed {
        reason: Reason,
        choices: Choices,
        token: Option<String>,
    },
    Aborted(Reason),
    /// No case failed, but more were rejected than the settings allow.
    RejectedTooMuch(Box<Checked>),
}

type Test<'a, T> = &'a dyn Fn(T) -> TestCaseResult;

/// Draws the arguments of one case, and runs the test on them.
pub(crate) type RunCase<'a> =
    &'a mut dyn FnMut(&mut Case, &mut TestRunner, &mut dyn ResultCache) -> TestCaseResult;

/// Makes a [`RunCase`] for the calling thread, and lends it.
pub(crate) type CaseMaker<'a> = &'a (dyn Fn(&mut dyn FnMut(RunCase<'_>)) + Sync);

pub(crate) fn case_of<'a, A: Arguments>(
    arguments: &'a A,
    test: Test<'a, A::Value>,
) -> impl FnMut(&mut Case, &mut TestRunner, &mut dyn ResultCache) -> TestCaseResult + 'a {
    move |case, runner, cache| {
        let values = arguments.draw(case, runner);
        lend_to_test(case.source(), || cache::result_of(cache, values, test))
    }
}

/// What the strategies of all threads have rejected.
#[derive(Default)]
struct Rejections {
    values: AtomicU64,
    has_refused_a_draw: AtomicBool,
}

/// Lends `act` the body of the property for one thread.
fn with_body<T>(
    (config, site, rejections): (&Config, Site, &Rejections),
    run_case: RunCase<'_>,
    act: impl FnOnce(&mut dyn FnMut(&mut Case) -> Result<(), String>) -> T,
) -> T {
    let mut runner = TestRunner::for_cases(config.clone(), site);
    let mut cache = (config.result_cache)();
    let result = act(&mut |case| {
        runner.begin_case();
        match run_case(case, &mut runner, &mut *cache) {
            Ok(()) => {}
            Err(TestCaseError::Reject(_)) => engine::discard_at(site),
            Err(TestCaseError::Fail(reason)) => return Err(reason.to_string()),
        }
        Ok(())
    });
    rejections.values.fetch_add(runner.counts.local.total, Relaxed);
    rejections.has_refused_a_draw.fetch_or(runner.drawing.refusal.is_some(), Relaxed);
    result
}

impl TestRunner {
    #[track_caller]
    pub(crate) fn check<A: Arguments>(
        &mut self,
        property: Property,
        arguments: &A,
        test: Test<'_, A::Value>,
        for_workers: Option<CaseMaker<'_>>,
    ) -> Result<(), TestError<A::Value>> {
        let site = Location::caller();
        match self.search(property, site, &mut case_of(arguments, test), for_workers) {
            Ending::Passed => Ok(()),
            Ending::Aborted(reason) => Err(TestError::Abort(reason)),
            Ending::Failed { reason, choices, token } => {
                let (reason, value) =
                    self.minimal_failure(reason, &choices, site, arguments, test)?;
                let file = self.config.source_file;
                if let (Some(persistence), Some(token)) = (self.config.own_persistence(), token) {
                    persistence.save_persisted_failure2(
                        file,
                        PersistedSeed::of_token(&token),
                        &value,
                    );
                }
                Err(TestError::Fail(reason, value))
            }
            // The limits were chosen for uniform values, and the search favours those that tests
            // tend to reject: empty, zero, equal. So uniform values decide.
            Ending::RejectedTooMuch(checked) => {
                let verdict = self.run_uniform_cases(arguments, test);
                if verdict.is_err() || checked.outcome().failures().is_empty() {
                    checked.report();
                }
                verdict
            }
        }
    }

    /// The part that is not generic, and so is compiled once and not for each test.
    fn search(
        &mut self,
        property: Property,
        site: Site,
        run_case: RunCase<'_>,
        for_workers: Option<CaseMaker<'_>>,
    ) -> Ending {
        let mut property = self.config.apply_to(property);
        if self.is_seeded {
            property = property.seed(self.rng.next_u64());
        }
        let file = self.config.source_file;
        self.config.regression_files().inspect(|files| files.warn_of_seeds(file));
        let kept = self.config.own_persistence().map(|it| it.load_persisted_failures2(file));
        let tokens = kept.iter().flatten().filter_map(PersistedSeed::token);
        let examples: Vec<_> = tokens.map(|token| example_token(token.to_owned().leak())).collect();

        let rejections = Rejections::default();
        let test = (&self.config, site, &rejections);
        let checked = with_body(test, run_case, |body| {
            let Some(make) = for_workers else {
                return engine::check(&property, &examples, body, None);
            };
            engine::check(
                &property,
                &examples,
                body,
                Some(&|work| make(&mut |run_case| with_body(test, run_case, &mut *work))),
            )
        });
        self.counts = Counts::default();
        self.counts.local.total = rejections.values.into_inner();
        match checked {
            Ok(checked) => self.ending_of(checked, rejections.has_refused_a_draw.into_inner()),
            Err(usage_error) => Ending::Aborted(usage_error.into()),
        }
    }

    fn ending_of(&mut self, mut checked: Checked, has_refused_a_draw: bool) -> Ending {
        let choices = checked.take_failing_case();
        let (counts, failure) =
            (checked.outcome().statistics(), checked.outcome().failures().first());
        let valid = counts.valid_cases();
        self.counts.successes = valid.saturating_sub(choices.is_some().into());
        self.counts.global.total = counts.discarded_cases();
        // A hunt runs many times the cases that the limits are for.
        let runs = (valid / u64::from(self.config.cases.max(1))).max(1);
        let has_rejected_too_much = has_refused_a_draw
            || self.counts.global.total / runs > self.config.max_global_rejects.into()
            || self.counts.local.total / runs > self.config.max_local_rejects.into();
        let ending = match (failure, choices) {
            (Some(failure), Some(choices)) => {
                let token = failure.token().map(str::to_owned);
                Ending::Failed { reason: failure.message().to_owned().into(), choices, token }
            }
            // A health check that is denied.
            (Some(failure), None) if valid > 0 => {
                Ending::Aborted(failure.message().to_owned().into())
            }
            (None, _) if !has_rejected_too_much => Ending::Passed,
            // Cases that need a child process must not run here.
            (None, _) if self.config.fork() => Ending::Passed,
            (Some(_), _) if self.config.fork() => Ending::Aborted(Reason::TOO_MANY_GLOBAL_REJECTS),
            _ => return Ending::RejectedTooMuch(Box::new(checked)),
        };
        checked.report();
        ending
    }

    /// Makes the failing value again from its choices. A user's own tree may have a way to shrink it
    /// that the choices do not show, so such a tree is then stepped too.
    fn minimal_failure<A: Arguments>(
        &mut self,
        reason: Reason,
        choices: &Choices,
        site: Site,
        arguments: &A,
        test: Test<'_, A::Value>,
    ) -> Result<(Reason, A::Value), TestError<A::Value>> {
        let mut runner = TestRunner::for_cases(self.config.clone(), site);
        let mut source = source_of(Script::from(choices));
        let replay = || arguments.__generate(&mut runner).map(|tree| (tree.current(), tree));
        let (value, tree) = lend(&mut source, replay).map_err(TestError::Abort)?;
        let may_step = self.config.max_shrink_iters > 0 && !self.config.fork();
        if runner.drawing.has_met_foreign_tree && may_step {
            if let Err(TestError::Fail(reason, stepped)) = self.clone().run_one(tree, test) {
                if format!("{stepped:?}").len() <= format!("{value:?}").len() {
                    return Ok((reason, stepped));
                }
            }
        }
        Ok((reason, value))
    }
}
