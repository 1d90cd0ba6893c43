//! The passes, in seven families. The comment of each pass opens with a case that needs it.
//!
//! A pass builds edits of [`best`](super::shrinker::Shrinker::best) and tries them. After an
//! improvement the best case is another, so positions and edits from before it are stale.

pub(super) mod delete;
pub(super) mod guess;
pub(super) mod lower;
pub(super) mod reorder;
pub(super) mod repair;
pub(super) mod replace;
pub(super) mod trade;
