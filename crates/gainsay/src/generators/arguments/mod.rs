//! What the generators' functions and options take, and the checks on it.

pub(super) mod alphabet;
pub(super) mod items;
pub(super) mod lengths;
pub(super) mod ranges;
