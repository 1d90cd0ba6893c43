//! Runs a test on the value of one tree, and shrinks that by the tree's own steps.

use super::runner::Counts;
use crate::strategy::{Strategy, ValueTree};
use crate::test_runner::{Reason, TestCaseError, TestCaseResult, TestError, TestRunner};
use gainsay::__proptest::call_quietly;
use gainsay_engine::Stopwatch;

impl TestRunner {
    /// Runs `test` on the value of `tree`. It gives `true` if that passes and `false` if it is
    /// discarded. If it fails, the error has the simplest failing value that the tree steps to.
    ///
    /// Nothing is stored, and no child process is used. A case that outlasts `timeout` fails when it
    /// ends.
    pub fn run_one<V: ValueTree>(
        &mut self,
        tree: V,
        test: impl Fn(V::Value) -> TestCaseResult,
    ) -> Result<bool, TestError<V::Value>> {
        // The test takes the value, and not every tree can make it again afterwards.
        let (tested, kept) = (tree.current(), tree.current());
        match self.call(|| test(tested)) {
            Ok(()) => Ok(true),
            Err(TestCaseError::Fail(reason)) => Err(self.shrink_tree(tree, &test, (reason, kept))),
            Err(TestCaseError::Reject(reason)) => {
                let is_allowed =
                    self.counts.global.add_within(self.config.max_global_rejects, &reason);
                is_allowed.then_some(false).ok_or(TestError::Abort(Reason::TOO_MANY_GLOBAL_REJECTS))
            }
        }
    }

    /// Runs as many uniform cases as the settings ask for, within their limits on rejects.
    pub(super) fn run_uniform_cases<S: Strategy>(
        &mut self,
        strategy: &S,
        test: &dyn Fn(S::Value) -> TestCaseResult,
    ) -> Result<(), TestError<S::Value>> {
        self.counts = Counts::default();
        while self.counts.successes < self.config.cases.into() {
            let tree = strategy.new_tree(self).map_err(TestError::Abort)?;
            self.counts.successes += u64::from(self.run_one(tree, test)?);
        }
        Ok(())
    }

    fn shrink_tree<V: ValueTree>(
        &self,
        mut tree: V,
        test: &dyn Fn(V::Value) -> TestCaseResult,
        mut failure: (Reason, V::Value),
    ) -> TestError<V::Value> {
        let (started, mut has_failed) = (Stopwatch::start(), true);
        for _ in 0..self.config.max_shrink_iters() {
            if has_outlasted(&started, self.config.max_shrink_time)
                || !if has_failed { tree.simplify() } else { tree.complicate() }
            {
                break;
            }
            let (tested, kept) = (tree.current(), tree.current());
            has_failed = false;
            if let Err(TestCaseError::Fail(reason)) = self.call(|| test(tested)) {
                (failure, has_failed) = ((reason, kept), true);
            }
        }
        TestError::Fail(failure.0, failure.1)
    }

    fn call(&self, test: impl FnOnce() -> TestCaseResult) -> TestCaseResult {
        let (started, timeout) = (Stopwatch::start(), self.config.timeout);
        match call_quietly(test) {
            None => Err(TestCaseError::reject("`gainsay::assume`")),
            Some(Err(panic)) => Err(TestCaseError::fail(panic)),
            Some(Ok(Ok(()))) if has_outlasted(&started, timeout) => {
                Err(TestCaseError::fail(format!("Timeout of {timeout} ms exceeded")))
            }
            Some(Ok(result)) => result,
        }
    }
}

/// A limit of 0 is none.
fn has_outlasted(started: &Stopwatch, milliseconds: u32) -> bool {
    milliseconds > 0 && started.elapsed().as_millis() > milliseconds.into()
}
