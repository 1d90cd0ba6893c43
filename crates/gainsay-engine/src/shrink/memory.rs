//! Remembers what has run, so that no case runs twice.
//!
//! Many scripts make the same case: gaps are filled, values clamped, unread items skipped. So a
//! script is also read against the cases that have run, as their own draws would have read it.

use super::Outcome;
use crate::domain::Domain;
use crate::random::scramble;
use crate::tape::Cursor;
use crate::{Alignment, Choice, Item, Script, Trace};
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

/// How many of the latest cases scripts are read against.
const CASES_KEPT: usize = 256;

/// A case with more items is known by its fingerprint alone.
const LARGEST_KEPT: usize = 600;

#[derive(Default)]
pub(super) struct Memory {
    fingerprints: HashMap<u64, Outcome>,
    cases: VecDeque<((Trace, Vec<Item>), Outcome)>,
}

impl Memory {
    pub(super) fn recall(&self, script: &Arc<Script>) -> Option<Outcome> {
        let known = self.fingerprints.get(&fingerprint(&script.items, script.alignment));
        let readable = script.alignment == Alignment::Spans && script.streams.is_empty();
        let same = || self.cases.iter().rev().find(|(case, _)| readable && makes(script, case));
        known.or_else(|| same().map(|(_, outcome)| outcome)).copied()
    }

    pub(super) fn add_script(&mut self, script: &Script, outcome: Outcome) {
        self.fingerprints.insert(fingerprint(&script.items, script.alignment), outcome);
    }

    /// `case` must have run to its end.
    pub(super) fn add_case(&mut self, case: &Trace, outcome: Outcome) {
        let items = case.script(Vec::new()).items;
        self.fingerprints.insert(fingerprint(&items, Alignment::Spans), outcome);
        if items.len() <= LARGEST_KEPT && case.streams.is_empty() {
            if self.cases.len() == CASES_KEPT {
                self.cases.pop_front();
            }
            self.cases.push_back(((case.clone(), items), outcome));
        }
    }
}

/// Whether each draw of `case` would get from `script` the value that it has.
fn makes(script: &Arc<Script>, (case, items): &(Trace, Vec<Item>)) -> bool {
    let mut cursor = Cursor::new(script.clone(), Some(0));
    let mut domains = (0..case.len()).map(|leaf| case.domain(leaf));
    items[1..items.len() - 1].iter().all(|step| {
        match *step {
            Item::Open => cursor.open(),
            Item::Close => cursor.close(),
            Item::Choice(choice) => {
                let read = |domain: &Domain| match cursor.next_choice() {
                    // A pick may be a name, which is renumbered and not clamped.
                    Some(scripted) if matches!(domain, Domain::Pick(_)) => scripted,
                    Some(scripted) => domain.clamp(scripted),
                    None => domain.simplest(),
                };
                return domains.next().map(read) == Some(choice);
            }
        }
        true
    })
}

fn fingerprint(items: &[Item], alignment: Alignment) -> u64 {
    let mut hash = alignment as u64;
    for step in items {
        let (kind, bits) = match *step {
            Item::Open => (1, 0),
            Item::Close => (2, 0),
            Item::Choice(Choice::Float(bits)) => (3, bits as u128),
            Item::Choice(Choice::Int(value)) => (4 + value.negative as u64, value.magnitude()),
            Item::Choice(other) => (6, other.as_int().magnitude()),
        };
        hash = scramble(hash ^ scramble(kind));
        if bits != 0 {
            hash = scramble(scramble(hash ^ bits as u64) ^ (bits >> 64) as u64 ^ 1);
        }
    }
    hash
}
