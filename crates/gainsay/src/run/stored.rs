//! The examples in the database. Each failure among them stays one until its own value passes.

use super::Run;
use super::database::StoredExample;
use super::executor::{Ending, Executor, Request};
use super::rebuild::Rebuilt;
use crate::Warning;
use crate::report::outcome::Provenance;
use crate::run::usage_error::UsageError;

impl Run<'_> {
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
            let rebuilt = self.rebuild(&example.record, example.value())?;
            if let Ending::Failed(_) = rebuilt.replayed.ending {
                if self.admit_stored(rebuilt, &example)? {
                    continue;
                }
            } else if example.is_failing && rebuilt.has_passed_whole() {
                fixed.push(example.slot);
            } else if example.is_failing {
                self.keep_changed(&rebuilt, &example);
            }
            self.executor.is_isolated = was_isolated;
        }
        self.database.mark_passing(&fixed);
        Ok(())
    }

    /// Warns of a failure that an edit has made into something else, and leaves its record as it is.
    fn keep_changed(&mut self, rebuilt: &Rebuilt, example: &StoredExample) {
        let text = format!(
            "a stored failure of `{}` is not known to be fixed: {}\n  \
             If the bug is fixed, run `cargo gainsay accept {id}`. To drop the example, run `cargo gainsay forget {id}`.",
            self.identity.title(),
            rebuilt.account(),
            id = example.short_id,
        );
        self.warnings.push(Warning { check: None, place: Some(self.identity.site.into()), text });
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

    /// Takes in an example whose replay has failed. Returns `false` if that was only a late case.
    fn admit_stored(
        &mut self,
        rebuilt: Rebuilt,
        example: &StoredExample,
    ) -> Result<bool, UsageError> {
        let (printed, remark) = (rebuilt.replayed.printed(), rebuilt.remark());
        let provenance = Provenance::Stored(self.database.file());
        let Some(mut found) = self.failure_of(&rebuilt.request, rebuilt.replayed, provenance)?
        else {
            return Ok(false);
        };
        let twin = self.position_of(&found.fault);
        let is_outdone = twin.is_some_and(|twin| {
            let traces = found.trace.as_ref().zip(self.counterexamples[twin].trace.as_ref());
            traces.is_none_or(|(new, known)| new.compare(known).is_ge())
        });
        let is_news = example.is_out_of_date() || example.record.layout.is_none();
        if is_outdone && !is_news {
            return Ok(true);
        }
        let again = self.executor.replay(Request::of_choices(&found.choices))?;
        found.compare(again);
        found.remarks.extend(remark);
        found.slot = Some(example.slot);
        // One that is not reported must still be stored as failing, or it could be evicted.
        if is_news {
            found.slot = self.database.save(&found, Some(&printed)).or(found.slot);
        }
        match twin {
            Some(_) if is_outdone => {}
            Some(twin) => self.counterexamples[twin] = found,
            None => self.counterexamples.push(found),
        }
        Ok(true)
    }
}
