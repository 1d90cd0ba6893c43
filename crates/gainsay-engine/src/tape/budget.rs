//! What a recursive value may still spend.

/// How many flags and alternatives one outermost draw may take freely, lists aside.
pub(super) const FUEL: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    pub(super) fuel: usize,
    /// What the innermost open node has left for its children.
    pub(super) nodes: usize,
    pub(super) node_depth: usize,
    pub(super) starved: bool,
    pub(super) family: Family,
}

impl Budget {
    pub(super) const FULL: Budget =
        Budget { fuel: FUEL, nodes: 0, node_depth: 0, starved: false, family: Family::NONE };
}

/// Which kind of tree the innermost open node belongs to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Family {
    pub(super) id: u64,
    pub(super) nesting: usize,
}

impl Family {
    const NONE: Family = Family { id: 0, nesting: 0 };
}
