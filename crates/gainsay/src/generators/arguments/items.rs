//! Values that the user lists.

use crate::run::usage_error::misuse;

/// More items than this are taken for an iterator that never ends.
const MOST_ITEMS: usize = 1 << 24;

/// The items that were given to `function`.
#[track_caller]
pub(crate) fn collect_items<T>(function: &str, items: impl IntoIterator<Item = T>) -> Vec<T> {
    match collect_at_most(MOST_ITEMS, items) {
        Some(items) => items,
        None => misuse(format!(
            "`{function}` has more than {MOST_ITEMS} items. Give it fewer, or draw numbers from a \
             range and `.map` them to items."
        )),
    }
}

/// `None` if there are more than `most`. An iterator that knows that is not run at all.
pub(crate) fn collect_at_most<T>(
    most: usize,
    items: impl IntoIterator<Item = T>,
) -> Option<Vec<T>> {
    let items = items.into_iter();
    if items.size_hint().0 > most {
        return None;
    }
    Some(items.take(most + 1).collect::<Vec<T>>()).filter(|items| items.len() <= most)
}
