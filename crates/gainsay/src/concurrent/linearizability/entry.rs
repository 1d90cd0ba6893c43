//! One operation of a history.

use super::Model;

/// One operation of a history. Its times count the calls and replies before them.
pub(super) struct HistoryEntry<M: Model> {
    pub(super) client: String,
    pub(super) operation: M::Operation,
    pub(super) called: usize,
    pub(super) replied: Option<(usize, M::Reply)>,
}
