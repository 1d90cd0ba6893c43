//! Lists, sets and maps, and parts of a given list.

mod distinct;
pub(super) mod index;
pub(super) mod maps;
pub(super) mod permutations;
pub(super) mod sets;
pub(super) mod sorted;
pub(super) mod subsequences;
pub(super) mod unique;
pub(super) mod vecs;
