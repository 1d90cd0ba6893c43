//! The budget that brings every fresh value to an end, without discarding it or trying again.
//!
//! A generator that knows that it recurses makes a *tree* of *nodes*. The root is given a number
//! of nodes that may have children, and each child takes a share of what its parent has left.
//! `recursive`, derived types and the bridges all do this.
//!
//! Code that recurses by hand says nothing of it. For that, each flag and alternative burns *fuel*,
//! and leans to its simplest value once there is none.
//!
//! The budget bears only on values by chance. A script gets what it asks for.

use crate::random::Sampler;

/// How many flags and alternatives one outermost draw may take freely.
const FUEL: usize = 200;

/// The fuel that each element of a list and each node of a tree brings with it.
const FUEL_PER_ELEMENT: usize = 16;
const FUEL_PER_NODE: usize = 4;

/// Nothing grows in draws nested deeper than this, which leaves stack for the code under test.
const DEEPEST: usize = 128;

/// Nothing grows in a part that the lists around it repeat this often.
const MOST_REPETITIONS: u32 = u16::MAX as u32;

/// How many trees inside one another get nodes. It ends cycles that no generator knows of.
const MOST_NESTED_TREES: u8 = 4;

/// A tree inside another comes many times, so it is this many times smaller.
const INNER_TREES_SMALLER_BY: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(in crate::tape) struct RecursionBudget {
    /// How many draws are open.
    pub(in crate::tape) depth: usize,
    /// How often the part being drawn is repeated: the product of the lengths of the open lists.
    pub(in crate::tape) repetitions: u32,
    /// While it is set, flags are `false`, picks take their fallback, and lists are at their shortest.
    pub(in crate::tape) must_end: bool,
    fuel: usize,
    tree: OpenTree,
}

/// The tree of the innermost open node.
#[derive(Clone, Copy, Debug)]
struct OpenTree {
    id: u64,
    /// How many trees are open, with this one.
    nesting: u8,
    /// How many nodes the innermost node has left for its children.
    nodes: u32,
}

/// What a node gives back to the budget when it ends.
#[derive(Clone, Copy, Debug)]
pub(in crate::tape) struct OuterNode {
    tree: OpenTree,
    must_end: bool,
    /// Whether the node is of another tree, and so is a root.
    pub(in crate::tape) is_other_tree: bool,
}

impl RecursionBudget {
    pub(super) const FULL: RecursionBudget = RecursionBudget {
        depth: 0,
        repetitions: 1,
        must_end: false,
        fuel: FUEL,
        tree: OpenTree { id: 0, nesting: 0, nodes: 0 },
    };

    #[inline(always)]
    pub(super) fn refuel(&mut self) {
        self.fuel = FUEL;
    }

    /// Whether a list should be as short as it may be.
    #[inline(always)]
    pub(in crate::tape) fn ends_lists(&self) -> bool {
        self.must_end || self.repetitions >= MOST_REPETITIONS || self.depth > DEEPEST
    }

    /// Pays for a flag or an alternative, and says whether it should go the simplest way.
    #[inline(always)]
    pub(in crate::tape) fn ends_choice(&mut self, sampler: &mut Sampler) -> bool {
        if self.fuel > 0 && self.depth <= DEEPEST || self.depth == 0 {
            self.fuel -= (self.depth > 0) as usize;
            return self.must_end;
        }
        // Not always, so that a loop that waits for `true` still ends.
        self.must_end || sampler.rng.next() & 7 != 0
    }

    /// Takes note of a list of `len` elements. The caller puts `repetitions` back when it ends.
    #[inline(always)]
    pub(in crate::tape) fn enter_list(&mut self, len: usize) {
        if len > 1 && self.repetitions < MOST_REPETITIONS {
            // One long list alone does not use the repetitions up.
            self.repetitions *= if len < u8::MAX as usize { len as u32 } else { u8::MAX as u32 };
        }
        self.add_fuel_for(len);
    }

    #[inline(always)]
    pub(in crate::tape) fn add_fuel_for(&mut self, elements: usize) {
        if self.fuel > 0 && self.repetitions < MOST_REPETITIONS {
            self.fuel = self.fuel.saturating_add(elements * FUEL_PER_ELEMENT);
        }
    }

    /// Starts a node of the tree `id`. Returns whether it may have children.
    #[inline(always)]
    pub(in crate::tape) fn enter_node(
        &mut self,
        id: u64,
        sampler: &mut Sampler,
    ) -> (bool, OuterNode) {
        let mut outer = self.tree;
        let is_other_tree = outer.nesting == 0 || outer.id != id;
        let share = if is_other_tree {
            self.tree = OpenTree { id, nesting: outer.nesting.saturating_add(1), nodes: 0 };
            self.nodes_for_root(outer.nesting, sampler)
        } else {
            let share = sampler.child_share(outer.nodes as usize) as u32;
            outer.nodes -= share;
            share
        };
        let may_branch = share > 0 && self.depth <= DEEPEST;
        self.tree.nodes = share - may_branch as u32;
        self.fuel += FUEL_PER_NODE;
        (may_branch, OuterNode { tree: outer, must_end: self.must_end, is_other_tree })
    }

    fn nodes_for_root(&self, outer_trees: u8, sampler: &mut Sampler) -> u32 {
        if self.must_end || outer_trees >= MOST_NESTED_TREES {
            return 0;
        }
        let smaller_by = INNER_TREES_SMALLER_BY.pow(outer_trees.into());
        sampler.tree_size(self.repetitions as usize * smaller_by) as u32
    }

    /// Ends a node. The nodes that it did not spend go to the later children of its parent.
    #[inline(always)]
    pub(in crate::tape) fn leave_node(&mut self, parent: OuterNode) {
        let unspent = if parent.is_other_tree { 0 } else { self.tree.nodes };
        self.tree = OpenTree { nodes: parent.tree.nodes + unspent, ..parent.tree };
        self.must_end = parent.must_end;
    }
}
