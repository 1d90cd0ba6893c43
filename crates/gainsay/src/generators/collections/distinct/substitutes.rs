//! Lists the values of a generator, roughly from the simplest on, to find one that is still free.
//!
//! Each value shows which other values its choices could have had. If they run out, the generator
//! has no more, which is how an impossible length is known for certain.

use super::Attempt;
use crate::Source;
use gainsay_engine::Choice;
use gainsay_engine::domain::Domain;
use gainsay_engine::search::Branch;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// A choice that gives this many duplicates in a row probably does not bear on the key.
const PATIENCE: usize = 16;

/// How many other values the last choice of a duplicate is given.
const SIBLINGS: usize = 64;

/// Bounds the memory. A generator that needs more is far from running out of values.
const MOST_BRANCHES: usize = 4_096;

/// A branch, and how many duplicates it has given in a row.
type Followed = (Branch, usize);

#[derive(Default)]
pub(super) struct Substitutes {
    branches: VecDeque<Followed>,
    has_begun: bool,
    has_missed_values: bool,
}

impl Substitutes {
    /// Whether every value of the generator has been tried.
    pub(super) fn is_exhausted(&self) -> bool {
        self.has_begun && self.branches.is_empty() && !self.has_missed_values
    }

    /// Goes on through the values until one is new, or `tries` were not.
    pub(super) fn try_next(
        &mut self,
        source: &mut Source,
        tries: usize,
        attempt: Attempt<'_>,
    ) -> bool {
        for _ in 0..tries {
            let Some((prefix, parent)) = self.next_prefix() else { break };
            let Tried { is_new, branches, has_strayed } = try_prefix(source, prefix, attempt);
            let room = MOST_BRANCHES.saturating_sub(self.branches.len());
            self.has_missed_values |=
                has_strayed || branches.len() > room || !branches.iter().all(Branch::is_complete);
            for branch in branches.into_iter().rev().take(room) {
                self.branches.push_back((branch, 0));
            }
            if let Some((parent, misses)) = parent {
                let misses = if is_new { 0 } else { misses + 1 };
                // A longer list waits for the other lists of this length.
                if misses == PATIENCE || matches!(parent.domain(), Domain::Length(_)) {
                    self.branches.push_back((parent, 0));
                } else {
                    self.branches.push_front((parent, misses));
                }
            }
            if is_new {
                return true;
            }
        }
        false
    }

    fn next_prefix(&mut self) -> Option<(Vec<Choice>, Option<Followed>)> {
        if !std::mem::replace(&mut self.has_begun, true) {
            return Some((Vec::new(), None));
        }
        loop {
            let (mut branch, misses) = self.branches.pop_front()?;
            if let Some(prefix) = branch.next() {
                return Some((prefix, Some((branch, misses))));
            }
        }
    }
}

/// Tries the elements that differ from `duplicate` in the last choice alone: `"ab"` for `"aa"`.
pub(super) fn try_siblings(
    source: &mut Source,
    mut duplicate: Vec<Choice>,
    attempt: Attempt<'_>,
) -> bool {
    // The siblings of a single choice are all the values, which `Substitutes` lists only once.
    if duplicate.len() < 2 {
        return false;
    }
    duplicate.pop();
    let Tried { is_new, mut branches, .. } = try_prefix(source, duplicate, attempt);
    let Some(siblings) = branches.first_mut() else { return is_new };
    is_new || siblings.take(SIBLINGS).any(|prefix| try_prefix(source, prefix, attempt).is_new)
}

struct Tried {
    is_new: bool,
    /// One for each choice after the prefix.
    branches: Vec<Branch>,
    /// Whether it did not start with the prefix, as when a set within it replaces a duplicate.
    has_strayed: bool,
}

/// Draws the simplest element that starts with `prefix`, and forgets it unless it is new.
fn try_prefix(source: &mut Source, prefix: Vec<Choice>, attempt: Attempt<'_>) -> Tried {
    let (start, checkpoint) = (source.tape.drawn(), source.tape.checkpoint());
    let saved = source.tape.force(prefix.clone());
    let mut result = catch_unwind(AssertUnwindSafe(|| attempt(source)));
    if source.tape.resume_after_filter(&checkpoint) {
        source.tape.return_to(&checkpoint);
        result = Ok(false);
    }
    let domains = source.tape.end_force(saved, &checkpoint);
    let is_new = result.unwrap_or_else(|payload| resume_unwind(payload));
    let element = source.tape.drawn_since(start);
    let has_strayed = !element.starts_with(&prefix);
    let branches = Branch::all_from(prefix.len(), element.into(), &domains);
    if !is_new {
        source.tape.forget(&checkpoint);
    }
    Tried { is_new, branches, has_strayed }
}
