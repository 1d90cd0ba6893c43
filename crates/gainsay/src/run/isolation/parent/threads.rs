//! Which case a child died of, and what a parent does for a property with several threads.
//!
//! The child searches on all threads, so if it dies, any case that was running may be to blame. A child
//! keeps the journal of only one replay at a time, so replays that run together get a child each.

use super::{InChild, NoAnswer};
use crate::run::executor::{Ending, Replayed, Request};
use crate::run::fault::{Fault, FaultKind};
use crate::run::isolation::current_case::LastCases;
use crate::run::isolation::message::Order;
use gainsay_engine::Choices;
use gainsay_engine::record::RecordTree;
use gainsay_engine::search::Status;
use gainsay_engine::vecs::ToVec;
use std::fmt::Write;

/// The case that is blamed for a child's death.
pub(super) struct Culprit {
    pub(super) fault: Fault,
    pub(super) choices: Choices,
    /// How many cases began before it.
    pub(super) earlier: usize,
    /// How many valid cases there have been, with this one.
    pub(super) cases: u64,
}

impl InChild {
    /// For a child that has died of `fault`. If several cases were running, each runs again alone,
    /// and the first that fails is blamed.
    pub(super) fn culprit(&mut self, mut fault: Fault) -> Result<Culprit, NoAnswer> {
        let last_cases = self.process.as_mut().map(|process| process.watcher.last_cases());
        let Some(LastCases { plans, mut earlier, mut cases }) = last_cases.transpose()?.flatten()
        else {
            return Err(self.misused(format!(
                "the child process died before it ran a case. Look for a thread that the test \
                 starts before `check`. {}",
                fault.message
            )));
        };
        let (count, mut first) = (plans.len(), None);
        for plan in plans {
            // Only its plan is known so far. What it draws shows when it runs with a journal.
            let (ending, progress) = self.try_replay(Request::of_plan(plan))?;
            let choices = progress.journal.choices();
            let is_valid = matches!(ending, Ending::Quiet(Status::Valid));
            match ending {
                Ending::Failed(own) if count > 1 && own.kind != FaultKind::MissedDeadline => {
                    return Ok(Culprit { fault: *own, choices, earlier, cases });
                }
                _ => first.get_or_insert((choices, earlier, cases)),
            };
            earlier += 1;
            cases += u64::from(is_valid);
        }
        if count > 1 {
            let _ = write!(
                fault.message,
                "\nIt was one of {count} cases, none of which fails alone. The first is shown."
            );
        }
        let (choices, earlier, cases) = first.unwrap_or_default();
        Ok(Culprit { fault, choices, earlier, cases })
    }

    pub(super) fn replay_in_siblings(&mut self, requests: &[Request]) -> Vec<Option<Replayed>> {
        let mut siblings = std::mem::take(&mut self.siblings);
        while siblings.len() + 1 < requests.len() {
            siblings.push(self.sibling());
        }
        let mut children = siblings.iter_mut().collect_vec();
        children.insert(0, &mut *self);
        children.truncate(requests.len());
        // All are started first, so that their cases begin together.
        let started = children.map_to_vec(|child| child.can_start().then_some(child));
        let busy = started.into_iter().zip(requests).map_to_vec(|(child, request)| {
            let child = child?;
            child.send(&Order::Replay(request.clone())).is_ok().then_some(child)
        });
        let result = |child: Option<&mut InChild>| {
            let (ending, progress) = child?.result_of_replay(false).ok()?;
            Some(Replayed::new(ending, progress.journal.trace(), Vec::new(), RecordTree::default()))
        };
        let results = busy.map_to_vec(result);
        self.siblings = siblings;
        results
    }
}
