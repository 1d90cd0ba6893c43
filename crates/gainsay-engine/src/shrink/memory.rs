//! Remembers what has run, so that no case runs twice.
//!
//! Many scripts make the same case: gaps are filled, values are clamped, and unread items are
//! skipped. So a script is also read against the latest cases, as their own draws would read it.

use super::shrinker::Tried;
use crate::domain::Domain;
use crate::random::scramble;
use crate::tape::Cursor;
use crate::{Choice, Item, Script, Trace};
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

/// How many of the latest cases are kept whole.
const CASES_KEPT: usize = 256;

/// A case with more items than this is known only by the script that made it.
const LARGEST_KEPT: usize = 600;

/// A hash of a script.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ScriptHash(u64);

/// What came of a candidate, and how many improvements had been made by then.
pub(super) type Known = (Tried, u64);

struct RecentCase {
    trace: Arc<Trace>,
    items: Vec<Item>,
    known: Known,
}

#[derive(Default)]
pub(super) struct Memory {
    scripts: HashMap<ScriptHash, Known>,
    cases: VecDeque<RecentCase>,
}

impl Memory {
    /// What came of `script` or, if it is new, the hash to add it under.
    pub(super) fn recall(&self, script: &Arc<Script>) -> Result<Known, ScriptHash> {
        let hash = ScriptHash::of(&script.items);
        let known = self.scripts.get(&hash).copied();
        known.or_else(|| Some(self.recent_case(script)?.known)).ok_or(hash)
    }

    /// The case that `script` makes, if it is small and has run lately.
    pub(super) fn case_made_by(&self, script: &Arc<Script>) -> Option<Arc<Trace>> {
        Some(self.recent_case(script)?.trace.clone())
    }

    fn recent_case(&self, script: &Arc<Script>) -> Option<&RecentCase> {
        self.cases.iter().rev().find(|case| case.is_made_by(script))
    }

    pub(super) fn add_script(&mut self, hash: ScriptHash, known: Known) {
        self.scripts.insert(hash, known);
    }

    /// `trace` must be of a case that ran to its end.
    pub(super) fn add_case(&mut self, trace: &Arc<Trace>, known: Known) {
        if trace.len() + 2 * trace.span_count() > LARGEST_KEPT {
            return;
        }
        let items = trace.script(Vec::new()).items;
        self.add_script(ScriptHash::of(&items), known);
        if trace.streams.is_empty() {
            if self.cases.len() == CASES_KEPT {
                self.cases.pop_front();
            }
            self.cases.push_back(RecentCase { trace: trace.clone(), items, known });
        }
    }
}

impl RecentCase {
    /// Whether each draw of this case would get from `script` the value that it has.
    fn is_made_by(&self, script: &Arc<Script>) -> bool {
        let mut cursor = Cursor::new(script.clone(), Some(0));
        let mut at = 0;
        for item in &self.items[1..self.items.len() - 1] {
            match *item {
                Item::Open => cursor.open(),
                Item::Close => cursor.close(),
                Item::Choice(choice) => {
                    let read = match (cursor.next_choice(), self.trace.domain(at)) {
                        // A pick may name a step of a machine, and is then renumbered, not clamped.
                        (Some(scripted), Domain::Pick(_)) => scripted,
                        (Some(scripted), domain) => domain.clamp(scripted),
                        (None, domain) => domain.simplest(),
                    };
                    if read != choice {
                        return false;
                    }
                    at += 1;
                }
            }
        }
        true
    }
}

impl ScriptHash {
    fn of(items: &[Item]) -> ScriptHash {
        let mut hash = 0;
        for item in items {
            let (kind, bits) = match *item {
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
        ScriptHash(hash)
    }
}
