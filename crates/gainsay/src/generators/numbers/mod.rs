//! Integers, floats and durations, each within a range.

pub(super) mod durations;
pub(super) mod floats;
pub(super) mod ints;
