//! The end of a run: each failure runs once more for its report, and is saved for good.

use super::counterexample::Counterexample;
use super::example_values::join_if_simplest;
use super::executor::{Executor, Request};
use super::fault::{Fault, FaultKind};
use super::usage_error::UsageError;
use super::{Finished, Run};
use crate::property::identity::Identity;
use crate::property::settings::Layer;
use crate::report;
use crate::report::outcome::{FailingCase, Provenance};
use crate::report::wording::indented;
use crate::{Failure, Outcome};
use gainsay_engine::Record;
use gainsay_engine::token::Token;

impl Run<'_> {
    /// Runs a failure for the last time, to see its values.
    fn replay_for_report(&mut self, index: usize) -> Result<Failure, UsageError> {
        let found = &mut self.counterexamples[index];
        let request = Request {
            example: found.example,
            reported: true,
            ..Request::of_choices(&found.choices)
        };
        let mut replayed = self.executor.replay(request)?;
        let printed = replayed.printed();
        let entries = std::mem::take(&mut replayed.entries);
        found.compare(replayed);
        found.remarks.extend(found.remark_on_unwinding());
        if let Some(output) = found.fault.output.take() {
            found.remarks.push(format!("It printed:\n{}", indented(&output)));
        }
        let saved = !matches!(found.provenance, Provenance::Example(_))
            && self.database.save(found, Some(&printed)).is_some();
        if found.flakiness.is_some() && found.first != found.choices {
            // The case as it was found may fail more surely, so it is kept too. The save above may
            // just have replaced it.
            let Fault { kind, place, message, .. } = &found.fault;
            let fault = Fault::new(*kind, place.clone(), message.clone());
            let first = Counterexample::new(fault, found.first.clone(), Provenance::Shrinking);
            self.database.save(&first, found.first_printed.as_ref());
        }
        let token =
            found.example.is_none().then(|| token(self.identity, found.record(Some(&printed))));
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

    pub(super) fn finish(mut self, layer: &Layer) -> Result<Finished, UsageError> {
        // From the last to the first, so that the body's last call is the failure that is raised.
        let mut failures = Vec::new();
        for index in (0..self.counterexamples.len()).rev() {
            failures.insert(0, self.replay_for_report(index)?);
        }
        join_if_simplest(&mut failures);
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
        let is_refusal = match self.counterexamples.first() {
            Some(first) => first.fault.kind == FaultKind::InnerRefusal,
            None => !failures.is_empty(),
        };
        let failing_case =
            self.counterexamples.first_mut().map(|it| std::mem::take(&mut it.choices));
        let payload = self.counterexamples.into_iter().next().map(|found| found.fault.payload);
        let payload = payload.or_else(|| Some(Box::new(failures.first()?.message.clone())));
        let outcome = Outcome {
            title: self.identity.title(),
            place: self.identity.site.into(),
            style: self.settings.style,
            seed: self.settings.seed,
            threads: self.settings.threads,
            command,
            takes_examples: self.identity.compiled.is_some(),
            failures,
            warnings: self.warnings,
            statistics: self.statistics,
        };
        Ok(Finished { outcome, payload, failing_case, is_refusal, role: self.settings.role })
    }
}

pub(super) fn token(identity: &Identity, record: Record) -> String {
    Token::new(identity.owner(), record).encode()
}
