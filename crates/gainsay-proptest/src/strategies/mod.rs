//! The strategies of numbers, text and collections. Each keeps to the values that proptest's has.

pub(crate) mod arrays;
pub(crate) mod bit_sets;
pub(crate) mod bit_storage;
pub(crate) mod characters;
pub(crate) mod flags;
pub(crate) mod floats;
pub(crate) mod integers;
pub(crate) mod lists;
pub(crate) mod optional;
pub(crate) mod patterns;
pub(crate) mod probability;
pub(crate) mod ranges;
pub(crate) mod results;
pub(crate) mod selecting;
pub(crate) mod sets;
pub(crate) mod sizes;
pub(crate) mod subsets;
