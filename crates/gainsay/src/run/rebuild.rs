//! Replays a record as the value that it was, whatever has been edited since, and says if that
//! could not be done.

use super::Run;
use super::executor::{Ending, Executor, Replayed, Request};
use super::usage_error::UsageError;
use super::value_text;
use crate::report::transcript::stored_text;
use crate::report::wording::{indented, shortened};
use gainsay_engine::record::{Comparison, Doubt, DoubtKind, Reading, RecordTree};
use gainsay_engine::search::Status;
use gainsay_engine::tape::Plan;
use gainsay_engine::vecs::ToVec;
use gainsay_engine::{Choices, Record};
use std::collections::VecDeque;
use std::sync::Arc;

/// Each replay finds the renamed parts of one more level of nesting.
const MOST_REPLAYS: usize = 32;

/// Enough for a body of six draws that all have one range.
const MOST_READINGS: usize = 64;

const MOST_DOUBTS_SHOWN: usize = 3;

const LONGEST_SHOWN_VALUE: usize = 2_000;

/// A longer text may have been cut short in the database.
const LONGEST_WHOLE_TEXT: usize = 60_000;

/// The replay of a record.
pub(super) struct Rebuilt {
    pub(super) request: Request,
    pub(super) replayed: Replayed,
    /// Why it may be another value than the recorded one. It is empty if it is the same.
    pub(super) doubts: Vec<String>,
    /// The recorded value, as well as it is known.
    pub(super) old_value: String,
    /// The reading that was replayed, if the only doubt is that the body now draws more.
    reading: Option<Reading>,
}

impl Rebuilt {
    /// Whether the recorded value itself, and no other, has passed.
    pub(super) fn has_passed_unchanged(&self) -> bool {
        self.doubts.is_empty() && matches!(self.replayed.ending, Ending::Quiet(Status::Valid))
    }

    /// For a replay that did not fail and has not passed unchanged. It gives both values.
    pub(super) fn why_inconclusive(&self) -> String {
        let new_value = shown(&stored_text(&self.replayed.entries));
        if self.doubts.is_empty() {
            return format!("it is now discarded.\n  It was:\n{}", shown(&self.old_value));
        }
        let ending = match self.replayed.ending {
            Ending::Quiet(Status::Valid) => "passes",
            _ => "is discarded",
        };
        format!("{}\n  It is now this, which {ending}:\n{new_value}", self.changes("  "))
    }

    /// For a replay that has failed, what its report says if it may be another value.
    pub(super) fn remark(&self) -> Option<String> {
        (!self.doubts.is_empty())
            .then(|| format!("The generators have changed: {}", self.changes("")))
    }

    /// The doubts and the old value, as a sentence and a block.
    fn changes(&self, margin: &str) -> String {
        let doubts = &self.doubts[..self.doubts.len().min(MOST_DOUBTS_SHOWN)];
        let more = if doubts.len() < self.doubts.len() { "; and more" } else { "" };
        format!("{}{more}.\n{margin}It was:\n{}", doubts.join("; "), shown(&self.old_value))
    }
}

pub(super) fn shown(value: &str) -> String {
    indented(&shortened(if value.is_empty() { "(not known)" } else { value }, LONGEST_SHOWN_VALUE))
}

impl Run<'_> {
    /// `old_text` is the value as it was printed, or empty if that is not known.
    pub(super) fn rebuild(
        &mut self,
        record: &Record,
        old_text: &str,
    ) -> Result<Rebuilt, UsageError> {
        self.statistics.examples += 1;
        let tree = record.tree();
        let mut rebuilt = match &tree {
            Some(tree) => self.rebuild_by_name(tree)?,
            None => self.rebuild_in_order(record, old_text)?,
        };
        rebuilt.old_value = match tree {
            Some(tree) if old_text.is_empty() => tree.to_string(),
            _ => old_text.to_owned(),
        };
        Ok(rebuilt)
    }

    fn replay_reported(&mut self, plan: Plan) -> Result<Rebuilt, UsageError> {
        let request = Request { reported: true, ..Request::of_plan(plan) };
        let replayed = self.executor.replay(request.clone())?;
        Ok(Rebuilt {
            request,
            replayed,
            doubts: Vec::new(),
            old_value: String::new(),
            reading: None,
        })
    }

    fn rebuild_by_name(&mut self, stored: &RecordTree) -> Result<Rebuilt, UsageError> {
        let (rebuilt, mut doubts) = self.replay_until_settled(stored)?;
        // A text that changes with every replay says nothing.
        if doubts.iter().any(|it| it.kind == DoubtKind::OtherText) {
            let again = self.executor.replay(rebuilt.request.clone())?;
            let unsteady = rebuilt.replayed.tree.compare(&again.tree).doubts;
            doubts = doubts
                .filter_to_vec(|it| it.kind != DoubtKind::OtherText || !unsteady.contains(it));
        }
        let reading = match (&*doubts, &rebuilt.request.plan) {
            ([Doubt { kind: DoubtKind::DrawsOn, .. }], Plan::Record(tree)) if **tree == *stored => {
                Some(Reading::in_order(tree.clone()))
            }
            _ => None,
        };
        Ok(Rebuilt { doubts: doubts.iter().map_to_vec(ToString::to_string), reading, ..rebuilt })
    }

    /// Replays the other [readings](Reading) of a case that has passed in its first. Returns the
    /// first that fails, or else `first`, whose doubt is cleared if all have passed.
    pub(super) fn try_other_readings(&mut self, mut first: Rebuilt) -> Result<Rebuilt, UsageError> {
        let (Some(reading), Ending::Quiet(Status::Valid)) =
            (first.reading.take(), &first.replayed.ending)
        else {
            return Ok(first);
        };
        let mut open = VecDeque::from(reading.with_one_more_gap(&first.replayed.tree));
        let mut have_all_passed = true;
        for _ in 0..MOST_READINGS {
            let Some(reading) = open.pop_front() else { break };
            let other = self.replay_reported(Plan::Record(reading.tree.clone()))?;
            match other.replayed.ending {
                Ending::Failed(_) => {
                    return Ok(Rebuilt {
                        doubts: first.doubts,
                        old_value: first.old_value,
                        ..other
                    });
                }
                Ending::Quiet(Status::Valid) => {}
                _ => have_all_passed = false,
            }
            open.extend(reading.with_one_more_gap(&other.replayed.tree));
            open.truncate(MOST_READINGS + 1);
        }
        if have_all_passed && open.is_empty() {
            first.doubts.clear();
        }
        Ok(first)
    }

    /// Replays `stored`, and again for as long as that shows a new way to arrange it.
    fn replay_until_settled(
        &mut self,
        stored: &RecordTree,
    ) -> Result<(Rebuilt, Vec<Doubt>), UsageError> {
        let (mut next, mut tried) = (Arc::new(stored.clone()), Vec::new());
        loop {
            let rebuilt = self.replay_reported(Plan::Record(next.clone()))?;
            let Comparison { doubts, rearranged } = stored.compare(&rebuilt.replayed.tree);
            tried.push(std::mem::replace(&mut next, Arc::new(rearranged)));
            if tried.contains(&next) || tried.len() == MOST_REPLAYS {
                return Ok((rebuilt, doubts));
            }
        }
    }

    /// For a record without names, of which only `old_text` can tell what it was.
    fn rebuild_in_order(&mut self, record: &Record, old_text: &str) -> Result<Rebuilt, UsageError> {
        let mut rebuilt = self.replay_reported(record.plan())?;
        let (choices, text) =
            (rebuilt.replayed.trace.choices(), stored_text(&rebuilt.replayed.entries));
        // A failure cuts a case short between draws, so one that goes on in mid-draw has changed.
        let has_changed = |old: &Choices| {
            !begins_with(&choices, old)
                || rebuilt.replayed.tree.has_named_draw_across(old.main.len())
        };
        if record.choices.as_ref().is_some_and(has_changed) {
            rebuilt.doubts.push("some draw no longer gets the value that it had".to_owned());
        } else if old_text.len() <= LONGEST_WHOLE_TEXT && value_text::differs(old_text, &text) {
            let again = self.executor.replay(rebuilt.request.clone())?;
            if !value_text::differs(&text, &stored_text(&again.entries)) {
                rebuilt.doubts.push("its choices now make another value".to_owned());
            }
        }
        Ok(rebuilt)
    }
}

/// `new` may be longer, since a case that no longer fails may draw more. A stream may be shorter too,
/// since the code under test decides how much of it is asked for.
fn begins_with(new: &Choices, old: &Choices) -> bool {
    new.main.starts_with(&old.main)
        && old.streams.iter().all(|(name, old)| {
            let same_stream = new.streams.iter().find(|(other, _)| other == name);
            same_stream.is_none_or(|(_, new)| new.starts_with(old) || old.starts_with(new))
        })
}
