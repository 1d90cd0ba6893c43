//! A tree at the leaf of another kind of tree gets a budget of its own.
//!
//! A leaf has no nodes left, so without this every expression in a statement would be a literal.

use super::Tape;
use super::budget::Family;

/// How many kinds of tree inside one another get a budget. It ends cycles that nothing declared.
const MOST_NESTED: usize = 4;

/// An inner tree is repeated, so it is this many times smaller than the tree around it.
const INNER_TREES_SMALLER_BY: usize = 4;

/// The kind of tree around a root, and the nodes which that has left.
#[derive(Clone, Copy, Debug)]
#[must_use = "pass it to `Tape::leave_family`"]
pub struct OuterFamily(Family, usize);

impl Tape {
    /// Whether the innermost open node is of this kind of tree. If not, the next one is a root.
    #[inline(always)]
    pub fn is_in_family(&self, family: u64) -> bool {
        self.budget.family.id == family && self.budget.family.nesting > 0
    }

    /// Gives the root that is entered next a budget, which only nodes of its `family` share.
    pub fn enter_family(&mut self, family: u64) -> OuterFamily {
        let outer = OuterFamily(self.budget.family, self.budget.nodes);
        let nesting = self.budget.family.nesting;
        self.budget.family = Family { id: family, nesting: nesting + 1 };
        // An outermost node takes its own budget.
        self.budget.nodes = if self.is_in_node() && nesting < MOST_NESTED {
            let smaller_by = INNER_TREES_SMALLER_BY.pow(nesting.max(1) as u32);
            self.sampler.tree_size(self.crowd.saturating_mul(smaller_by))
        } else {
            0
        };
        outer
    }

    /// Call it after the root has been left.
    #[inline(always)]
    pub fn leave_family(&mut self, OuterFamily(family, nodes): OuterFamily) {
        (self.budget.family, self.budget.nodes) = (family, nodes);
    }
}
