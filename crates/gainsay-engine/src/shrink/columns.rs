//! `("abc", "abc")` to `("c", "c")`: deletes the same positions from several lists at once, as equal
//! values, parallel lists and the rows of a matrix need.

use super::sequence::Sequence;
use super::{Shrinker, sorting};
use crate::Trace;
use crate::trace::SpanKind;

/// Lists this long get the move before single deletions, which would all be tried in vain.
const LONG: usize = 6;

/// Each set of lists that may belong together: of one type, of one length, or of both.
fn sets(trace: &Trace) -> Vec<Vec<usize>> {
    let mut lists = Vec::new();
    for (index, span) in trace.spans().enumerate() {
        let len = if span.kind == SpanKind::List { trace.children(index).count() } else { 0 };
        if len > 0 {
            for key in [[0, span.label, len], [1, 0, len], [2, span.label, 0]] {
                lists.push((key, index));
            }
        }
    }
    let mut distinct = Vec::new();
    for set in sorting::grouped(lists).into_iter().filter(|set| set.len() > 1) {
        if !distinct.contains(&set) {
            distinct.push(set);
        }
    }
    distinct
}

/// Halves and quarters of long lists.
pub(super) fn chunks(shrinker: &mut Shrinker<'_>) {
    while delete(shrinker, |len| if len < LONG { Vec::new() } else { vec![len / 2, len / 4] }) {}
}

pub(super) fn single(shrinker: &mut Shrinker<'_>) {
    while delete(shrinker, |len| if len > 8 * LONG { vec![len / 16] } else { vec![1] }) {}
}

/// Tries chunks of the sizes that `sizes` gives for the shortest list of a set, until one goes.
fn delete(shrinker: &mut Shrinker<'_>, sizes: fn(usize) -> Vec<usize>) -> bool {
    sets(&shrinker.best).into_iter().any(|set| {
        let lists: Vec<_> =
            set.iter().flat_map(|&list| Sequence::all_in(&shrinker.best, list)).collect();
        let len = lists.iter().map(|list| list.elements.len()).min().unwrap_or(0);
        let chunks = sizes(len)
            .into_iter()
            .flat_map(|size| (0..len / size).map(move |n| n * size..(n + 1) * size));
        chunks.collect::<Vec<_>>().into_iter().any(|chunk| {
            let edits: Option<Vec<_>> =
                lists.iter().map(|list| list.without(&shrinker.best, chunk.clone())).collect();
            edits.is_some_and(|edits| shrinker.improves(edits.concat()))
        })
    })
}
