//! Looks for an order of a history that its model agrees with.
//!
//! It is the depth-first search of Wing and Gong, with Lowe's memory of the states already met.

use super::Model;
use super::entry::HistoryEntry;
use std::collections::HashSet;

/// The problem is NP-complete, so the search has to give up somewhere.
pub(super) const MOST_STATES: usize = 250_000;

pub(super) enum Verdict {
    Linearizable,
    /// With how far the best order got.
    Impossible(String),
    Undecided,
}

/// An order, and an operation that could come next but got another reply than the model gives.
struct DeadEnd<M: Model> {
    order: Vec<usize>,
    next: usize,
    expected: M::Reply,
}

struct Search<'a, M: Model> {
    entries: &'a [HistoryEntry<M>],
    order: Vec<usize>,
    /// Which operations were done, as bits, and the state that they led to.
    met: HashSet<(u64, M)>,
    furthest: Option<DeadEnd<M>>,
}

pub(super) fn judge<M: Model>(entries: &[HistoryEntry<M>], model: M) -> Verdict {
    let mut search = Search { entries, order: Vec::new(), met: HashSet::new(), furthest: None };
    let is_found = search.completes(0, &model);
    match search.furthest {
        _ if is_found => Verdict::Linearizable,
        Some(dead_end) if search.met.len() < MOST_STATES => {
            Verdict::Impossible(dead_end.explain(entries))
        }
        _ => Verdict::Undecided,
    }
}

impl<M: Model> Search<'_, M> {
    /// Whether the operations not in `done` can follow from the state `model`.
    fn completes(&mut self, done: u64, model: &M) -> bool {
        let left = self.entries.iter().enumerate().filter(|(index, _)| done >> index & 1 == 0);
        let replies = left.clone().filter_map(|(_, entry)| Some(entry.replied.as_ref()?.0));
        let Some(first_reply) = replies.min() else { return true };
        for (index, entry) in left.take_while(|(_, entry)| entry.called < first_reply) {
            let (done, mut model) = (done | 1 << index, model.clone());
            let expected = model.apply(&entry.operation);
            if entry.replied.as_ref().is_some_and(|(_, reply)| *reply != expected) {
                if self.furthest.as_ref().is_none_or(|end| end.order.len() < self.order.len()) {
                    let order = self.order.clone();
                    self.furthest = Some(DeadEnd { order, next: index, expected });
                }
            } else if self.met.len() < MOST_STATES && self.met.insert((done, model.clone())) {
                self.order.push(index);
                if self.completes(done, &model) {
                    return true;
                }
                self.order.pop();
            }
        }
        false
    }
}

impl<M: Model> DeadEnd<M> {
    fn explain(&self, entries: &[HistoryEntry<M>]) -> String {
        let name = |&index: &usize| {
            let HistoryEntry { operation, client, .. } = &entries[index];
            format!("{operation:?} of {client}")
        };
        let order: Vec<String> = self.order.iter().map(name).collect();
        let start = match &order[..] {
            [] => "At the start".to_owned(),
            order => format!("The longest order that fits is {}.\nAfter it", order.join(", ")),
        };
        format!("{start}, the model replies {:?} to {}.", self.expected, name(&self.next))
    }
}
