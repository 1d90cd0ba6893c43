//! The cases that run before the search: explicit examples, a replay token, stored examples.

use super::Run;
use super::counterexample::Counterexample;
use super::database::StoredExample;
use super::executor::{Ending, Executor, Replayed, Request};
use crate::Warning;
use crate::report::outcome::Provenance;
use crate::report::transcript;
use crate::report::wording::indented;
use crate::run::context::UsageError;
use gainsay_engine::Record;
use gainsay_engine::token::Token;
use gainsay_engine::{Script, Site};

/// An `#[example]`.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// Without a token, the test itself gives the values.
    pub(crate) token: Option<&'static str>,
    pub(crate) site: Site,
}

impl Example {
    fn request(&self, number: usize) -> Result<Request, UsageError> {
        let Some(token) = self.token else {
            return Ok(Request { example: Some(number), ..Request::of_script(Script::default()) });
        };
        let token = Token::decode(token).map_err(|error| {
            let remedy = "Copy the whole `Keep it:` line from the report, or give values.";
            UsageError::at(
                self.site,
                format!("the token of this `#[example]` cannot be read: {error}. {remedy}"),
            )
        })?;
        Ok(Request::of_plan(token.record.plan()))
    }
}

impl Run<'_> {
    /// Runs `request`, and gives its failure if it has one.
    pub(super) fn run_example(
        &mut self,
        request: Request,
        provenance: Provenance,
    ) -> Result<Option<Counterexample>, UsageError> {
        self.statistics.examples += 1;
        let Replayed { ending, trace, .. } = self.executor.replay(request.clone())?;
        let Ending::Failed(fault) = ending else { return Ok(None) };
        if self.was_held_up(&fault, &request)? {
            return Ok(None);
        }
        let found = Counterexample::new(*fault, trace.choices(), provenance);
        Ok(Some(Counterexample { example: request.example, trace: Some(trace), ..found }))
    }

    /// Stops at the first that fails. It is reported as it was written, and not stored.
    pub(super) fn run_explicit(&mut self, examples: &[Example]) -> Result<(), UsageError> {
        for (number, example) in examples.iter().enumerate() {
            let provenance = Provenance::Example(example.site.into());
            if let Some(found) = self.run_example(example.request(number)?, provenance)? {
                self.counterexamples.push(found);
                break;
            }
        }
        Ok(())
    }

    pub(super) fn run_token(&mut self, record: &Record) -> Result<(), UsageError> {
        let found = self.run_example(Request::of_plan(record.plan()), Provenance::Token)?;
        self.counterexamples.extend(found);
        Ok(())
    }

    /// Runs them all, so that each is known to fail or to be fixed.
    pub(super) fn run_stored(&mut self, examples: Vec<StoredExample>) -> Result<(), UsageError> {
        let mut fixed = Vec::new();
        // Crashes come last: once one has failed, the rest of the run stays in the child.
        let (crashes, others): (Vec<_>, _) =
            examples.into_iter().partition(StoredExample::is_crash);
        for example in others.into_iter().chain(crashes) {
            if example.is_crash() && !self.executor.can_isolate(self.identity, &self.settings) {
                self.skip_crash(&example);
                continue;
            }
            let was_isolated = self.executor.is_isolated;
            self.executor.is_isolated |= example.is_crash();
            let provenance = Provenance::Stored(self.database.file());
            match self.run_example(Request::of_plan(example.record.plan()), provenance)? {
                Some(found) => self.admit_stored(found, &example)?,
                None => {
                    self.executor.is_isolated = was_isolated;
                    fixed.extend(example.is_failing.then_some(example.slot));
                }
            }
        }
        self.database.mark_passing(&fixed);
        Ok(())
    }

    fn skip_crash(&mut self, example: &StoredExample) {
        let text = format!(
            "`{}` has a stored example that crashed its process. It was skipped, since no child \
             process could run it.\n  \
             That needs an outermost `check` on a test's own thread, after work that can be done \
             twice. Run the property that way, or remove the example with `cargo gainsay forget`.",
            self.identity.title()
        );
        if example.is_failing && self.warnings.iter().all(|warning| warning.text != text) {
            self.warnings.push(Warning {
                check: None,
                place: Some(self.identity.site.into()),
                text,
            });
        }
    }

    fn admit_stored(
        &mut self,
        mut found: Counterexample,
        example: &StoredExample,
    ) -> Result<(), UsageError> {
        let twin = self.position_of(&found.fault);
        let is_outdone = twin.is_some_and(|twin| {
            let traces = found.trace.as_ref().zip(self.counterexamples[twin].trace.as_ref());
            traces.is_none_or(|(new, known)| new.compare(known).is_ge())
        });
        if is_outdone && !example.is_out_of_date() {
            return Ok(());
        }
        let replayed = self
            .executor
            .replay(Request { reported: true, ..Request::of_choices(&found.choices) })?;
        let value = transcript::stored_text(&replayed.entries);
        found.compare(replayed);
        if let Some(earlier) = example.other_value(&value) {
            found.remarks.push(format!(
                "The generators have changed: the stored choices now make another value. It was:\n{}",
                indented(earlier)
            ));
        }
        found.slot = Some(example.slot);
        // One that is not reported must still be stored as failing, or it could be evicted.
        if example.is_out_of_date() {
            found.slot = self.database.save(&found, &value).or(found.slot);
        }
        match twin {
            Some(_) if is_outdone => {}
            Some(twin) => self.counterexamples[twin] = found,
            None => self.counterexamples.push(found),
        }
        Ok(())
    }
}
