//! A *calibration* is a run of a case with everything recorded, so that it can join the corpus.

use crate::record::RecordTree;
use crate::tape::{Gaps, Plan};
use crate::{Record, Script, Tape};
use std::sync::Arc;

/// Each replay of an edited record finds its renamed parts one level further in.
const MOST_REPLAYS: u8 = 8;

#[derive(Debug)]
pub(in crate::search) struct Calibration {
    pub(in crate::search) plan: Plan,
    /// For a record with names: that record, and how often it has run.
    stored: Option<(Arc<RecordTree>, u8)>,
}

impl Calibration {
    /// Of the finished case on `tape`.
    pub(super) fn of_case(tape: &Tape) -> Calibration {
        let script = Arc::new(Script::from(&tape.choices()));
        Calibration { plan: Plan::Replay(script, Gaps::Simplest), stored: None }
    }

    pub(in crate::search) fn of_record(record: &Record) -> Calibration {
        let tree = record.tree().map(Arc::new);
        let plan = tree.clone().map_or_else(|| record.plan(), Plan::Record);
        Calibration { plan, stored: tree.map(|tree| (tree, 1)) }
    }

    /// If it ran a record whose generators have been edited, a better way to arrange that.
    pub(in crate::search) fn rearranged(self, tape: &Tape) -> Option<Calibration> {
        let (Plan::Record(tried), Some((stored, replays @ ..MOST_REPLAYS))) =
            (self.plan, self.stored)
        else {
            return None;
        };
        let rearranged = stored.compare(&tape.record_tree()).rearranged;
        let is_new = rearranged != *tried && rearranged != *stored;
        let plan = Plan::Record(Arc::new(rearranged));
        is_new.then_some(Calibration { plan, stored: Some((stored, replays + 1)) })
    }
}
