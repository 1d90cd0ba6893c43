//! Lists the values of a generator, roughly from the simplest on, to find one that is still free.
//!
//! Each value shows which other values its choices could have had. If they run out, the generator
//! has no more, which is how an impossible length is known for certain.

use super::Attempt;
use crate::Source;
use gainsay_engine::Choice;
use gainsay_engine::domain::Domain;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

/// A choice that gives this many duplicates in a row probably does not bear on the key.
const PATIENCE: usize = 16;

/// How many other values the last choice of a duplicate is given.
const SIBLINGS: usize = 64;

/// Bounds the memory. A generator that needs more is far from running out of values.
const MOST_BRANCHES: usize = 4_096;

/// The values not yet tried for one choice of one element.
struct Branch {
    element: Rc<[Choice]>,
    position: usize,
    domain: Domain,
    rank: u128,
    misses: usize,
}

impl Branch {
    fn next_prefix(&mut self) -> Option<Vec<Choice>> {
        if self.domain.nth(self.rank) == Some(self.element[self.position]) {
            self.rank += 1;
        }
        let choice = self.domain.nth(self.rank).filter(|_| self.rank < self.domain.size())?;
        self.rank += 1;
        Some([&self.element[..self.position], &[choice]].concat())
    }
}

#[derive(Default)]
pub(super) struct Substitutes {
    branches: VecDeque<Branch>,
    has_begun: bool,
    has_dropped_branches: bool,
}

impl Substitutes {
    /// Whether every value of the generator has been tried.
    pub(super) fn is_exhausted(&self) -> bool {
        self.has_begun && self.branches.is_empty() && !self.has_dropped_branches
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
            let (is_new, branches) = try_prefix(source, prefix, attempt);
            let room = MOST_BRANCHES.saturating_sub(self.branches.len());
            self.has_dropped_branches |= branches.len() > room;
            self.branches.extend(branches.into_iter().rev().take(room));
            if let Some(mut parent) = parent {
                parent.misses = if is_new { 0 } else { parent.misses + 1 };
                // A longer list waits for the other lists of this length.
                if parent.misses == PATIENCE || matches!(parent.domain, Domain::Length(_)) {
                    self.branches.push_back(Branch { misses: 0, ..parent });
                } else {
                    self.branches.push_front(parent);
                }
            }
            if is_new {
                return true;
            }
        }
        false
    }

    fn next_prefix(&mut self) -> Option<(Vec<Choice>, Option<Branch>)> {
        if !std::mem::replace(&mut self.has_begun, true) {
            return Some((Vec::new(), None));
        }
        loop {
            let mut branch = self.branches.pop_front()?;
            if let Some(prefix) = branch.next_prefix() {
                return Some((prefix, Some(branch)));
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
    let (is_new, branches) = try_prefix(source, duplicate, attempt);
    let Some(mut branch) = branches.into_iter().next() else { return is_new };
    is_new
        || std::iter::from_fn(|| branch.next_prefix())
            .take(SIBLINGS)
            .any(|prefix| try_prefix(source, prefix, attempt).0)
}

/// Draws the simplest element that starts with `prefix`, and forgets it unless it is new. Returns
/// whether it is, and a branch for each of its later choices.
fn try_prefix(
    source: &mut Source,
    prefix: Vec<Choice>,
    attempt: Attempt<'_>,
) -> (bool, Vec<Branch>) {
    let (start, checkpoint, fixed) = (source.tape.drawn(), source.tape.checkpoint(), prefix.len());
    let saved = source.tape.force(prefix);
    let mut result = catch_unwind(AssertUnwindSafe(|| attempt(source)));
    if source.tape.resume_after_filter(&checkpoint) {
        source.tape.return_to(&checkpoint);
        result = Ok(false);
    }
    let domains = source.tape.end_force(saved, &checkpoint);
    let is_new = result.unwrap_or_else(|payload| resume_unwind(payload));
    let element: Rc<[Choice]> = source.tape.drawn_since(start).into();
    if !is_new {
        source.tape.forget(&checkpoint);
    }
    let branch = |(position, domain)| Branch {
        element: element.clone(),
        position,
        domain,
        rank: 0,
        misses: 0,
    };
    (is_new, domains.into_iter().enumerate().skip(fixed).map(branch).collect())
}
