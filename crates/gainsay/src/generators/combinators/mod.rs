//! Generators that are made of others: what the methods of `Generator` give, and their kin.

pub(super) mod boxed;
pub(super) mod compose;
pub(super) mod edge_cases;
pub(super) mod filter;
pub(super) mod flat_map;
pub(super) mod functions;
pub(super) mod map;
pub(super) mod recursive;
pub(super) mod sample;
pub(super) mod tuples;
