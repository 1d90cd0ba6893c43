//! The passes, in families. Each opens with an example of a case that needs it.

pub(super) mod delete;
pub(super) mod guess;
pub(super) mod lower;
pub(super) mod reorder;
pub(super) mod repair;
pub(super) mod replace;
pub(super) mod trade;
