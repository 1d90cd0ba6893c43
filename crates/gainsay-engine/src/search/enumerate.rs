//! Runs every case of a small domain once.
//!
//! The domain is learned as it goes: each case shows which other values its choices could have had.
//! Branches are taken in turn and not depth first, so a large part of the domain shows itself
//! early, and the search goes over to chance having lost few cases.

use crate::domain::Domain;
use crate::vecs::ToVec;
use crate::{Choice, Choices, Script, Tape};
use std::collections::VecDeque;
use std::rc::Rc;

/// No larger domain is enumerated, which bounds the memory.
const LARGEST_DOMAIN: u64 = 1 << 16;

/// The same for a search that only time ends. It may stop at any case, and an enumeration that is
/// cut short has tried the same few cases whatever the seed.
const LARGEST_TIMED_DOMAIN: u64 = 256;

/// A case with more choices than this is no part of a small domain.
const LONGEST_CASE: usize = 256;

/// A lopsided domain is smaller than its widest case suggests, but seldom by more than this.
const LOPSIDED: u128 = 4;

/// The other values of one choice in a sequence. It yields a *prefix* for each, simplest first: the
/// choices before that one, and then the value.
#[derive(Clone, Debug)]
pub struct Branch {
    choices: Rc<[Choice]>,
    position: usize,
    domain: Domain,
    next_rank: u128,
}

impl Branch {
    /// A branch for each of `choices` from position `start` on, given the domains of all of them.
    pub fn all_from(start: usize, choices: Rc<[Choice]>, domains: &[Domain]) -> Vec<Branch> {
        (start..choices.len().min(domains.len())).map_to_vec(|position| Branch {
            choices: choices.clone(),
            position,
            domain: domains[position].clone(),
            next_rank: 0,
        })
    }

    /// What its choice may be.
    pub fn domain(&self) -> &Domain {
        &self.domain
    }

    /// Whether it yields every other value. Floats, for one, cannot be listed.
    pub fn is_complete(&self) -> bool {
        self.domain.size() < u128::MAX
    }
}

impl Iterator for Branch {
    type Item = Vec<Choice>;

    fn next(&mut self) -> Option<Vec<Choice>> {
        while self.next_rank < self.domain.size() {
            let value = self.domain.nth(self.next_rank)?;
            self.next_rank += 1;
            if value != self.choices[self.position] {
                return Some([&self.choices[..self.position], &[value]].concat());
            }
        }
        None
    }
}

#[derive(Debug)]
pub(super) struct Enumeration {
    branches: VecDeque<Branch>,
    has_begun: bool,
    /// What the present case was asked to start with.
    prefix: Vec<Choice>,
    /// How many cases have run or are waiting.
    known: u128,
    limit: u128,
    /// Whether a case did not start with its prefix, as when a set replaces a duplicate. The cases
    /// that do start with it are then never seen.
    has_strayed: bool,
}

impl Enumeration {
    pub(super) fn new(cases: u64) -> Enumeration {
        let cases = if cases == u64::MAX { LARGEST_TIMED_DOMAIN } else { cases };
        let limit = cases.min(LARGEST_DOMAIN).into();
        Enumeration {
            branches: VecDeque::new(),
            has_begun: false,
            prefix: Vec::new(),
            known: 1,
            limit,
            has_strayed: false,
        }
    }

    /// Whether every case has run, once there is no next script.
    pub(super) fn has_missed_nothing(&self) -> bool {
        !self.has_strayed
    }

    pub(super) fn next_script(&mut self) -> Option<Script> {
        let main = if self.has_begun { self.next_prefix()? } else { Vec::new() };
        (self.has_begun, self.prefix) = (true, main.clone());
        Some(Script::from(&Choices { main, streams: Vec::new() }))
    }

    /// Whether the cases that have ended have shown one that has not begun.
    pub(super) fn has_next(&self) -> bool {
        !self.has_begun || self.branches.iter().any(|branch| branch.clone().next().is_some())
    }

    pub(super) fn swap_prefix(&mut self, prefix: Vec<Choice>) -> Vec<Choice> {
        std::mem::replace(&mut self.prefix, prefix)
    }

    fn next_prefix(&mut self) -> Option<Vec<Choice>> {
        loop {
            let mut branch = self.branches.pop_front()?;
            if let Some(prefix) = branch.next() {
                self.branches.push_back(branch);
                return Some(prefix);
            }
        }
    }

    /// Adds the branches of the finished case. `false` if the domain has proved too large.
    pub(super) fn add_branches(&mut self, tape: &Tape) -> bool {
        let prefix = &self.prefix;
        if tape.has_streams() || !(prefix.len()..=LONGEST_CASE).contains(&tape.drawn()) {
            return false;
        }
        let width = tape.domains().fold(1u128, |width, domain| width.saturating_mul(domain.size()));
        if width > self.limit * LOPSIDED {
            return false;
        }
        let choices = tape.drawn_since(0);
        self.has_strayed |= !choices.starts_with(prefix);
        for branch in Branch::all_from(
            prefix.len(),
            choices.into(),
            &tape.domains().map_to_vec(Domain::clone),
        ) {
            if branch.domain.size() > 1 {
                self.known += branch.domain.size() - 1;
                self.branches.push_back(branch);
            }
        }
        self.known <= self.limit
    }
}
