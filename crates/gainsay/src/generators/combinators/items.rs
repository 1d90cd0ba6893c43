//! Values that the user lists.

use crate::run::context::misuse;

/// More items than this are taken for an iterator that never ends.
const MOST_ITEMS: usize = 1 << 24;

/// The items that were given to `function`.
#[track_caller]
pub(crate) fn collect_items<T>(function: &str, items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = items.into_iter();
    if items.size_hint().0 <= MOST_ITEMS {
        let collected = items.by_ref().take(MOST_ITEMS + 1).collect::<Vec<T>>();
        if collected.len() <= MOST_ITEMS {
            return collected;
        }
    }
    misuse(format!("`{function}` has more than {MOST_ITEMS} items. Draw from a range instead."))
}
