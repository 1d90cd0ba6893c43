//! Ends recursive types. Serde does not say which variants recurse, so each value finds out as it
//! goes: a variant recurses if its own enum turns up inside it.

use gainsay_engine::Tape;
use gainsay_engine::tape::{Label, Node};
use std::collections::HashMap;

/// All values that serde makes share one budget, since any of them may hold any other.
const TREE: u64 = u64::from_be_bytes(*b"\0\0\0serde");

/// Nodes do not have their type's label. The outermost value is no node, since nothing shows yet
/// that it recurses, so shrinking has to match it with the draws inside the nodes.
const NODE: Label = || "recursive part";

/// The name of a type, and a fingerprint for one that is known only by its schema.
pub(super) type Name = (&'static str, u64);

#[derive(Default)]
pub(super) struct Nesting {
    open: Vec<Level>,
    /// For each enum, how often each variant has led back to it when it was expected to end.
    detours: HashMap<Name, Vec<u32>>,
}

struct Level {
    name: Name,
    /// A value is a node of the tree if it is inside another of its name.
    node: Option<Node>,
    must_end: bool,
    variant: Option<Variant>,
}

#[derive(Clone, Copy)]
struct Variant {
    index: usize,
    count: usize,
    was_expected_to_end: bool,
}

impl Nesting {
    /// Starts a value that has parts, of the type that `label` names.
    pub(super) fn enter(&mut self, label: Label, fingerprint: u64, tape: &mut Tape) {
        let (name, mut node, mut must_end) = ((label(), fingerprint), None, self.must_end());
        if let Some(outer) = self.open.iter().rfind(|level| level.name == name) {
            if let Some(Variant { index, count, was_expected_to_end }) = outer.variant {
                let detours = self.detours.entry(name).or_default();
                detours.resize(count, 0);
                detours[index] = (detours[index] + u32::from(was_expected_to_end)).max(1);
            }
            must_end |= !node.insert(tape.enter_node(TREE, NODE)).may_branch;
        }
        self.open.push(Level { name, node, must_end, variant: None });
    }

    pub(super) fn leave(&mut self, tape: &mut Tape) {
        if let Some(node) = self.open.pop().and_then(|level| level.node) {
            tape.leave_node(node);
        }
    }

    /// Whether fresh options and lists should be empty.
    pub(super) fn must_end(&self) -> bool {
        self.open.last().is_some_and(|level| level.must_end)
    }

    /// One of the `count` variants of the enum that was entered last. It may have no `names`.
    pub(super) fn pick_variant(&mut self, count: usize, names: &[&str], tape: &mut Tape) -> usize {
        let level = self.open.last_mut().expect("an enum was entered");
        let known = self.detours.get(&level.name);
        let detours = |index| known.and_then(|known| known.get(index).copied()).unwrap_or(0);
        let likeliest_end = (0..count).min_by_key(|&index| detours(index)).unwrap_or(0);
        let may_end = |index| detours(index) == detours(likeliest_end);
        let suggested = if level.must_end {
            let ending: Vec<usize> = (0..count).filter(|&index| may_end(index)).collect();
            ending[tape.random_alternative(ending.len())]
        } else {
            tape.random_alternative(count)
        };
        let index = if tape.keeps_names() && !names.is_empty() {
            tape.pick_by_name(names, likeliest_end).0
        } else {
            tape.pick_suggested(count, likeliest_end, suggested)
        };
        level.variant = Some(Variant { index, count, was_expected_to_end: may_end(index) });
        index
    }
}
