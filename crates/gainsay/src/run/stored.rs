//! The examples in the database. Each failure among them stays one until its own value passes.

use super::Run;
use super::counterexample::{Counterexample, ExampleId};
use super::executor::{Ending, Executor, Request};
use super::fault::Fault;
use super::rebuild::{Rebuilt, shown};
use crate::Warning;
use crate::report::outcome::Provenance;
use crate::run::usage_error::UsageError;
use gainsay_engine::Record;
use gainsay_engine::search::Status;
use gainsay_engine::vecs::sort_by;

#[derive(Debug)]
pub(crate) struct StoredExample {
    pub(crate) id: ExampleId,
    /// What the command line calls it.
    pub(crate) short_id: String,
    pub(crate) record: Record,
    pub(crate) is_failing: bool,
    /// Whether it took its process down when it last failed.
    pub(crate) is_crash: bool,
    /// Whether it passed when it was run again alone, after it last failed.
    pub(crate) is_flaky: bool,
    /// The value as it was printed when it last failed, or nothing if it was not.
    pub(crate) value: String,
    /// Where it last failed, and with which message.
    pub(crate) origin: String,
    pub(crate) message: String,
}

impl StoredExample {
    /// Whether it is a fuzzer's input that has not failed here. Once it has, it is stored as choices.
    fn is_unreproduced(&self) -> bool {
        self.record.choices.is_none()
    }

    /// An edit often changes the place of a failure or its message, but seldom both.
    pub(super) fn failed_like(&self, fault: &Fault) -> bool {
        fault.message == self.message
            || fault.place.as_ref().is_some_and(|place| place.to_string() == self.origin)
    }
}

impl Run<'_> {
    /// Runs them all, so that each is known to fail, to be fixed, or to be in doubt.
    pub(super) fn run_stored(
        &mut self,
        mut examples: Vec<StoredExample>,
    ) -> Result<(), UsageError> {
        // Crashes come last: once one has failed, the rest of the run stays in the child.
        sort_by(&mut examples, &|a, b| a.is_crash.cmp(&b.is_crash));
        for example in examples {
            if self.has_stopped() {
                break;
            }
            if !self.can_replay(&example) {
                self.warn_of_skipped_crash(&example);
                continue;
            }
            self.replay_stored(&example, |run, rebuilt| {
                run.name_if_whole(&rebuilt, &example);
                if let Ending::Failed(_) = rebuilt.replayed.ending {
                    return run.admit_stored(rebuilt, &example);
                }
                if run.clashes_again(&example, &rebuilt)? {
                    return Ok(true);
                }
                if example.is_failing
                    && rebuilt.has_passed_unchanged()
                    && !example.is_unreproduced()
                {
                    run.database.note_fixed(example.id);
                } else if example.is_failing {
                    run.keep_in_doubt(&rebuilt, &example);
                }
                Ok(false)
            })?;
        }
        self.database.save_replays();
        Ok(())
    }

    pub(super) fn can_replay(&mut self, example: &StoredExample) -> bool {
        !example.is_crash || self.executor.can_isolate(self.identity, &self.settings)
    }

    /// Replays `example`, in a child process if it is a crash. `judge` says whether it has failed.
    pub(super) fn replay_stored(
        &mut self,
        example: &StoredExample,
        judge: impl FnOnce(&mut Self, Rebuilt) -> Result<bool, UsageError>,
    ) -> Result<(), UsageError> {
        let was_isolated = self.executor.is_isolated;
        self.executor.is_isolated |= example.is_crash;
        let mut rebuilt = self.rebuild(&example.record, &example.value);
        if example.is_failing {
            rebuilt = rebuilt.and_then(|rebuilt| self.try_other_readings(rebuilt));
        }
        let has_failed = rebuilt.and_then(|rebuilt| judge(self, rebuilt));
        if has_failed != Ok(true) {
            self.executor.is_isolated = was_isolated;
        }
        has_failed.map(drop)
    }

    /// Gives names to an example that has none, if this replay has made the stored value.
    fn name_if_whole(&mut self, rebuilt: &Rebuilt, example: &StoredExample) {
        if let Record { choices: Some(choices), layout: None, .. } = &example.record
            && rebuilt.doubts.is_empty()
            && let Some(tree) = rebuilt.replayed.tree.cut_to(choices)
            && let Some(layout) = Record::of_tree(&tree).layout
        {
            self.database.note_layout(example.id, &layout);
        }
    }

    /// Warns of a failure that has neither failed nor shown a fix, and leaves its record as it is.
    fn keep_in_doubt(&mut self, rebuilt: &Rebuilt, example: &StoredExample) {
        let (title, id) = (self.identity.title(), &example.short_id);
        let (reason, text) = if example.is_unreproduced() {
            let value = shown(&rebuilt.replayed.printed().text);
            let text = format!(
                "an imported crash of `{title}` does not reproduce, and so is not known to be fixed.\n  \
                 It was {}, and makes this value:\n{value}\n  \
                 Check that the fuzz target draws the same, and try `--release`. To keep it as a \
                 regression example, run `cargo gainsay accept {id}`.",
                example.message
            );
            ("it was imported, and has never failed here".to_owned(), text)
        } else {
            let reason = match rebuilt.doubts.join("; ") {
                doubts if doubts.is_empty() => "it is now discarded".to_owned(),
                doubts => doubts,
            };
            let text = format!(
                "a stored failure of `{title}` is not known to be fixed: {}\n  \
                 If the bug is fixed, run `cargo gainsay accept {id}`.",
                rebuilt.why_inconclusive()
            );
            (reason, text)
        };
        let text = format!("{text} To drop the example, run `cargo gainsay forget {id}`.");
        self.warnings.push(Warning::at(self.identity.site, text));
        self.database.note_inconclusive(example.id, reason, &rebuilt.replayed);
        self.start_search_near(rebuilt);
    }

    pub(super) fn start_search_near(&mut self, rebuilt: &Rebuilt) {
        if let Ending::Quiet(Status::Valid) = rebuilt.replayed.ending {
            self.starting_points.push(rebuilt.replayed.trace.choices());
        }
    }

    fn warn_of_skipped_crash(&mut self, example: &StoredExample) {
        let text = format!(
            "`{}` has a stored example that crashed its process. It was skipped, since no child \
             process could run it.\n  \
             That needs an outermost `check` on a test's own thread, after work that can be done \
             twice. Run the property that way, or remove the example with `cargo gainsay forget`.",
            self.identity.title()
        );
        if example.is_failing && self.warnings.iter().all(|warning| warning.text != text) {
            self.warnings.push(Warning::at(self.identity.site, text));
        }
    }

    /// The failure of a replay, unless it has none or was only late.
    pub(super) fn failure_of_stored(
        &mut self,
        rebuilt: Rebuilt,
    ) -> Result<Option<Counterexample>, UsageError> {
        let provenance = Provenance::Stored(self.database.file());
        self.failure_of(&rebuilt.request, rebuilt.replayed, provenance)
    }

    /// Takes in an example whose replay has failed. Returns `false` if that was only a late case.
    fn admit_stored(
        &mut self,
        rebuilt: Rebuilt,
        example: &StoredExample,
    ) -> Result<bool, UsageError> {
        let (printed, remark) = (rebuilt.replayed.printed(), rebuilt.remark());
        let is_whole = rebuilt.doubts.is_empty();
        let Some(mut found) = self.failure_of_stored(rebuilt)? else { return Ok(false) };
        let twin = self.position_of(&found.fault);
        let is_outdone = twin.is_some_and(|twin| {
            let traces = found.trace.as_ref().zip(self.counterexamples[twin].trace.as_ref());
            traces.is_none_or(|(new, known)| new.compare(known).is_ge())
        });
        // Another value that fails in another way must not take the place of an open failure.
        let is_successor = is_whole || !example.is_failing || example.failed_like(&found.fault);
        let is_news = !example.is_failing || example.value.is_empty() || !is_successor;
        if is_outdone && !(is_news && is_successor) {
            return Ok(true);
        }
        let again = self.executor.replay(Request::of_choices(&found.choices))?;
        found.compare(again);
        found.remarks.extend(remark);
        found.id = is_successor.then_some(example.id);
        // One that is not reported must still be stored as failing, or it could be evicted.
        if is_news {
            found.id = self.database.save(&found, Some(&printed)).or(found.id);
        }
        match twin {
            Some(_) if is_outdone => {}
            Some(twin) => self.counterexamples[twin] = found,
            None => self.counterexamples.push(found),
        }
        Ok(true)
    }
}
