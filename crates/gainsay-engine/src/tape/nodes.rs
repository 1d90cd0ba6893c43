//! Keeps recursive values finite without retrying.
//!
//! A generator that knows it recurses splits a budget of nodes among its children. For code that
//! recurses on its own, each outermost draw has fuel, and leans to the simplest way once it is spent.

use super::{Label, Tape};
use crate::trace::SpanKind;

/// Draws nested deeper than this lean to the simplest way too.
const DEEP: usize = 128;

/// No node this deep has children, which keeps users' recursive code within its stack.
const DEEPEST_NODE: usize = 48;

/// A node of a tree that is being drawn.
#[derive(Clone, Copy, Debug)]
#[must_use = "pass it to `Tape::leave_node`"]
pub struct Node {
    /// Whether the budget has room for this node to have children.
    pub may_branch: bool,
    /// What the parent kept for later children.
    reserved: usize,
}

impl Tape {
    /// Starts a node, which takes a share of its parent's budget, or a new budget if it is a root.
    /// Shrinking may put it in the place of an enclosing node with the same label.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter_node(&mut self, label: Label) -> Node {
        if !self.plain {
            self.open_span(SpanKind::Node, label, None);
        }
        let (share, reserved) = if self.budget.node_depth == 0 {
            (self.sampler.tree_size(self.crowd), 0)
        } else {
            let share = self.sampler.child_share(self.budget.nodes);
            (share, self.budget.nodes - share)
        };
        let may_branch = share > 0 && self.budget.node_depth < DEEPEST_NODE;
        self.budget.nodes = if may_branch { share - 1 } else { share };
        self.budget.node_depth += 1;
        // The node budget does the fuel's job here.
        self.budget.fuel += 4;
        Node { may_branch, reserved }
    }

    #[inline(always)]
    pub(super) fn is_in_node(&self) -> bool {
        self.budget.node_depth > 0
    }

    /// Ends a node. What it did not spend goes back to its parent.
    #[inline(always)]
    pub fn leave_node(&mut self, node: Node) {
        self.budget.nodes += node.reserved;
        self.budget.node_depth -= 1;
        if !self.plain {
            self.close_span();
        }
    }

    /// While starved, fresh flags are `false`, picks take their fallback and lists are as short as
    /// they may be. Starve the parts of a node that recurse when it may not branch, and not the
    /// others, or leaves would all look alike. Returns the earlier state, to be put back.
    #[inline(always)]
    pub fn starve(&mut self, starved: bool) -> bool {
        let earlier = self.budget.starved;
        self.budget.starved = starved;
        earlier
    }

    /// Whether [`Tape::starve`] is in force.
    #[inline(always)]
    pub fn starves(&self) -> bool {
        self.budget.starved
    }

    #[inline(always)]
    pub(super) fn is_starved(&mut self) -> bool {
        self.budget.starved || self.crowd >= u16::MAX as usize || self.depth > DEEP
    }

    /// Whether this flag or alternative should go the simplest way.
    #[inline(always)]
    pub(super) fn winds_down(&mut self) -> bool {
        if self.budget.fuel > 0 && self.depth <= DEEP || self.depth == 0 {
            self.budget.fuel -= (self.depth > 0) as usize;
            return self.budget.starved;
        }
        // Not always, so that a loop that waits for `true` still ends.
        self.budget.starved || self.sampler.rng.next() & 7 != 0
    }
}
