//! One of some values or generators.

pub(super) mod just;
pub(super) mod one_of;
pub(super) mod options;
pub(super) mod select;
