//! The cases that the user names: each `#[example]`, and the token in `GAINSAY_REPLAY`.

use super::Run;
use super::counterexample::Counterexample;
use super::executor::{Ending, Executor, Replayed, Request};
use super::finish::token;
use crate::Warning;
use crate::report::outcome::Provenance;
use crate::run::usage_error::UsageError;
use gainsay_engine::search::Status;
use gainsay_engine::token::Token;
use gainsay_engine::{Record, Script, Site};

/// An `#[example]`.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// Without a token, the test itself gives the values.
    pub(crate) token: Option<&'static str>,
    pub(crate) site: Site,
}

impl Example {
    fn record(&self) -> Result<Option<Record>, UsageError> {
        let token = self.token.map(Token::decode).transpose().map_err(|error| {
            let remedy = "Copy the whole `Keep it:` line from the report, or give values.";
            UsageError::at(
                self.site,
                format!("the token of this `#[example]` cannot be read: {error}. {remedy}"),
            )
        })?;
        Ok(token.map(|token| token.record))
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
        let replayed = self.executor.replay(request.clone())?;
        self.failure_of(&request, replayed, provenance)
    }

    pub(super) fn failure_of(
        &mut self,
        request: &Request,
        Replayed { ending, trace, .. }: Replayed,
        provenance: Provenance,
    ) -> Result<Option<Counterexample>, UsageError> {
        let Ending::Failed(fault) = ending else { return Ok(None) };
        if self.was_held_up(&fault, request)? {
            return Ok(None);
        }
        let found = Counterexample::new(*fault, trace.choices(), provenance);
        Ok(Some(Counterexample { example: request.example, trace: Some(trace), ..found }))
    }

    /// Stops at the first that fails.
    pub(super) fn run_explicit(&mut self, examples: &[Example]) -> Result<(), UsageError> {
        for (number, example) in examples.iter().enumerate() {
            let provenance = Provenance::Example(example.site.into());
            if let Some(record) = example.record()? {
                self.run_token(&record, provenance)?;
            } else {
                let request =
                    Request { example: Some(number), ..Request::of_script(Script::default()) };
                let found = self.run_example(request, provenance)?;
                self.counterexamples.extend(found);
            }
            if !self.counterexamples.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Runs the token of an `#[example]` or of `GAINSAY_REPLAY`.
    pub(super) fn run_token(
        &mut self,
        record: &Record,
        provenance: Provenance,
    ) -> Result<(), UsageError> {
        let rebuilt = self.rebuild(record, "")?;
        let mut rebuilt = self.try_other_readings(rebuilt)?;
        // A token without names cannot know what its value was.
        if record.layout.is_none() {
            rebuilt.doubts.clear();
        }
        if let Ending::Quiet(Status::Valid) = rebuilt.replayed.ending {
            self.starting_points.push(rebuilt.replayed.trace.choices());
        }
        if let Ending::Failed(_) = rebuilt.replayed.ending {
            let remark = rebuilt.remark();
            let found = self.failure_of(&rebuilt.request, rebuilt.replayed, provenance)?;
            self.counterexamples.extend(
                found
                    .map(|found| Counterexample { remarks: remark.into_iter().collect(), ..found }),
            );
        } else if !rebuilt.has_passed_unchanged() {
            let (title, why) = (self.identity.title(), rebuilt.why_inconclusive());
            let is_valid = matches!(rebuilt.replayed.ending, Ending::Quiet(Status::Valid));
            let (subject, place, remedy) = match provenance {
                Provenance::Example(place) if is_valid => {
                    let token = token(self.identity, rebuilt.replayed.printed().record);
                    let remedy = format!(
                        "To keep the new value, write #[example({token:?})]. Or else remove the example."
                    );
                    (format!("the `#[example]` at {place}"), place, remedy)
                }
                Provenance::Example(place) => (
                    format!("the `#[example]` at {place}"),
                    place,
                    "Remove the example.".to_owned(),
                ),
                _ => (
                    "GAINSAY_REPLAY".to_owned(),
                    self.identity.site.into(),
                    "Run the test without it, to search anew.".to_owned(),
                ),
            };
            let text =
                format!("{subject} may no longer test what it did in `{title}`: {why}\n  {remedy}");
            self.warnings.push(Warning::at(place, text));
        }
        Ok(())
    }
}
