//! The methods of [`Property`] for a body that several threads may call at once.

use super::with_error_as_text;
use crate::report::conclusion::conclude;
use crate::run::{self, BodyMaker, Example, Finished, Purpose};
use crate::{Case, Outcome, Property};
use std::fmt::Debug;

impl Property {
    /// As [`check`](Self::check), on as many threads as [`threads`](Self::threads) says. They share
    /// `body`, but each value stays on the thread that drew it, and need not be `Send`.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// let squares: Vec<usize> = (0..1_000).map(|n| n * n).collect();
    /// Property::new("squares rise").threads(4).check_shared(|case| {
    ///     let n = case.draw(1..squares.len());
    ///     assert!(squares[n - 1] < squares[n]);
    /// });
    /// ```
    #[track_caller]
    pub fn check_shared(&self, body: impl Fn(&mut Case) + Sync) {
        self.try_check_shared(|case| {
            body(case);
            Ok::<(), ()>(())
        });
    }

    /// As [`check_shared`](Self::check_shared), for a body that may return an error.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// Property::new("bytes fit").threads(2).try_check_shared(|case| {
    ///     u8::try_from(case.draw(0..256u32)).map(drop)
    /// });
    /// ```
    #[track_caller]
    pub fn try_check_shared<E: Debug>(&self, body: impl Fn(&mut Case) -> Result<(), E> + Sync) {
        conclude(self.execute_shared(Purpose::Check, &[], &|run| {
            run(&mut |case| with_error_as_text(body(case)));
        }));
    }

    /// As [`run`](Self::run), for a body like that of [`check_shared`](Self::check_shared).
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// let outcome = Property::new("small").no_database().threads(4).run_shared(|case| {
    ///     assert!(case.draw_named("n", 0..1000) < 10);
    /// });
    /// assert_eq!(outcome.failures()[0].values(), ["n = 10"]);
    /// ```
    #[track_caller]
    pub fn run_shared(&self, body: impl Fn(&mut Case) + Sync) -> Outcome {
        self.try_run_shared(|case| {
            body(case);
            Ok::<(), ()>(())
        })
    }

    /// As [`run_shared`](Self::run_shared), for a body that may return an error.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// let outcome = Property::new("bytes").no_database().threads(2).try_run_shared(|case| {
    ///     u8::try_from(case.draw(0..1000u32)).map(drop)
    /// });
    /// assert_eq!(outcome.failures().len(), 1);
    /// ```
    #[track_caller]
    pub fn try_run_shared<E: Debug>(
        &self,
        body: impl Fn(&mut Case) -> Result<(), E> + Sync,
    ) -> Outcome {
        let finished = self.execute_shared(Purpose::Run, &[], &|run| {
            run(&mut |case| with_error_as_text(body(case)));
        });
        finished.outcome
    }

    #[track_caller]
    pub(crate) fn execute_shared(
        &self,
        purpose: Purpose,
        examples: &[Example],
        make_body: BodyMaker<'_>,
    ) -> Finished {
        let mut result = None;
        make_body(&mut |body| {
            result = Some(run::with_workers(make_body, |spawn_worker| {
                run::execute(
                    &self.identity,
                    &self.layer,
                    purpose,
                    examples,
                    body,
                    Some(spawn_worker),
                )
            }));
        });
        match result.expect("a body is lent once") {
            Ok(finished) => finished,
            Err(error) => error.raise(),
        }
    }
}
