//! The ways to read a stored case whose body now draws more than it did.
//!
//! A failure cuts a body short, so once the bug is fixed the body goes on to its later draws. That
//! looks just like a body that has gained draws in front. Each choice of the draws that are new is a
//! *reading*. If every reading passes, then so does the value that failed, whichever is the true one.

use super::similarity::Shape;
use super::tree::{Part, RecordTree};
use crate::vecs::ToVec;
use std::sync::Arc;

/// A stored case, with a gap for each draw of the body that is taken to be new.
#[derive(Debug)]
pub struct Reading {
    /// What to replay.
    pub tree: Arc<RecordTree>,
    /// How many of its parts are settled. Readings that come from it have their new gap after those.
    settled: usize,
}

impl Reading {
    /// The reading in which all new draws come last.
    pub fn in_order(tree: Arc<RecordTree>) -> Reading {
        Reading { tree, settled: 0 }
    }

    /// The readings with one more gap, given the case that this one has made. Going on from each of
    /// them in the same way reaches every reading once.
    pub fn with_one_more_gap(&self, replayed: &RecordTree) -> Vec<Reading> {
        let mut readings = Vec::new();
        let pairs = unnamed(&self.tree.main.parts).into_iter().zip(unnamed(&replayed.main.parts));
        for ((position, old), (_, new)) in pairs {
            if position < self.settled {
                continue;
            }
            let mut parts = self.tree.main.parts.clone();
            parts.insert(position, Part::gap());
            let main = Arc::new(self.tree.main.with(parts));
            let tree = Arc::new(RecordTree { main, streams: self.tree.streams.clone() });
            readings.push(Reading { tree, settled: position + 1 });
            if Shape::of(old) != Shape::of(new) {
                break;
            }
        }
        readings
    }
}

/// Whether the draws without names begin as they did, and then go on.
pub(super) fn draws_on(old: &[Part], new: &[Part]) -> bool {
    let shapes = |parts| unnamed(parts).map_to_vec(|(_, part)| Shape::of(part));
    let (old, new) = (shapes(old), shapes(new));
    new.len() > old.len() && new.starts_with(&old)
}

fn unnamed(parts: &[Part]) -> Vec<(usize, &Part)> {
    parts.iter().enumerate().filter_to_vec(|(_, part)| part.name().is_none())
}
