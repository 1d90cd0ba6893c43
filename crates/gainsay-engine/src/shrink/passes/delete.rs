//! Deletes elements.

use crate::Trace;
use crate::shrink::groups::{by_size, grouped, is_branch};
use crate::shrink::sequence::{Find, Sequence};
use crate::shrink::shrinker::{Shrinker, Tried};
use crate::trace::Edit;
use std::ops::Range;

/// Gives the candidates to try for one chunk of a sequence.
pub(super) type Candidates = fn(&Trace, &Sequence, Range<usize>) -> Vec<Vec<Edit>>;

pub(super) fn deletion(trace: &Trace, sequence: &Sequence, chunk: Range<usize>) -> Vec<Vec<Edit>> {
    Vec::from_iter(sequence.without(trace, chunk))
}

/// `[4, 9, 900, 2]` to `[900]`.
pub(crate) fn chunks(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_sequence(&mut |shrinker, find| by_halves(shrinker, find, deletion));
}

/// `("abc", "abc")` to `("c", "c")`: deletes the same positions from several lists, as equal values
/// and the rows of a matrix need.
pub(crate) fn columns(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_parallel(&mut |shrinker, find| by_halves(shrinker, find, deletion));
}

/// Tries the candidates for a chunk of all that can go, then for halves, quarters and so on, down to
/// single elements.
pub(super) fn by_halves(shrinker: &mut Shrinker<'_>, find: Find<'_>, candidates: Candidates) {
    by_halves_up_to(shrinker, find, usize::MAX, candidates);
}

/// As [`by_halves`], but it ends once `sizes_in_vain` sizes in a row have not helped.
pub(super) fn by_halves_up_to(
    shrinker: &mut Shrinker<'_>,
    find: Find<'_>,
    sizes_in_vain: usize,
    candidates: Candidates,
) {
    let mut size = find(&shrinker.best()).map_or(0, |found| found.removable(&shrinker.best()));
    let mut in_vain = 0;
    while size > 0 && in_vain < sizes_in_vain && !shrinker.is_done() {
        let before = shrinker.improvements();
        let left = each_chunk(shrinker, find, size, candidates);
        in_vain = if shrinker.improvements() > before { 0 } else { in_vain + 1 };
        size = match size {
            1 => 0,
            // With so few elements, larger chunks cost more calls than they save.
            _ if left <= 3 => 1,
            _ => size.min(left).div_ceil(2),
        };
    }
}

/// Tries the candidates for each chunk of `size` elements, from the last. Returns how many elements are left.
pub(super) fn each_chunk(
    shrinker: &mut Shrinker<'_>,
    find: Find<'_>,
    size: usize,
    candidates: Candidates,
) -> usize {
    let mut end = usize::MAX;
    loop {
        let best = shrinker.best();
        let Some(sequence) = find(&best) else { return 0 };
        end = end.min(sequence.len());
        loop {
            let chunk = end.saturating_sub(size)..end;
            if chunk.len() < size.min(2) || shrinker.is_done() {
                return sequence.len();
            }
            end = chunk.start;
            // Of a row of equal chunks, only the first and the last are tried.
            let is_equal = |start: usize| {
                start + size <= sequence.len()
                    && sequence.are_equal(&best, chunk.clone(), start..start + size)
            };
            if chunk.start.checked_sub(size).is_some_and(is_equal) && is_equal(chunk.end) {
                continue;
            }
            if shrinker.improves_with_any(candidates(&best, &sequence, chunk)) {
                break;
            }
        }
    }
}

/// `[push, peek, push, peek, push]` to `[push, push, push]`: deletes all elements of one alternative,
/// such as every call of one rule. Chunks would take a call for each of them.
pub(crate) fn alternatives(shrinker: &mut Shrinker<'_>) {
    /// Chunks do as well in a sequence that is no longer than this.
    const SHORT: usize = 8;
    shrinker.for_each_sequence(&mut |shrinker, find| {
        loop {
            let best = shrinker.best();
            let Some(sequence) = find(&best).filter(|found| found.len() > SHORT) else { return };
            let head = |element: usize| sequence.element(element).start;
            // The last element stays, since in a run of steps it is the one that fails.
            let elements = (0..sequence.len() - 1).filter(|&element| {
                !sequence.element(element).is_empty() && is_branch(&best, head(element))
            });
            let groups = grouped(elements.collect(), &|a, b| by_size(&best)(head(a), head(b)));
            let deletions = groups.into_iter().filter_map(|group| {
                let chunks: Vec<_> =
                    group.into_iter().map(|element| element..element + 1).collect();
                sequence.without_all(&best, &chunks)
            });
            if !shrinker.improves_with_any(deletions) {
                return;
            }
        }
    });
}

/// `[push, x, pop, y]` to `[x, y]`, and `"(((())))"` to `"(())"`: deletes elements that can only go
/// together. Near ones are tried first.
pub(crate) fn pairs(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_sequence(&mut |shrinker, find| {
        while find(&shrinker.best()).is_some_and(|sequence| delete_a_pair(shrinker, &sequence)) {}
    });
}

fn delete_a_pair(shrinker: &mut Shrinker<'_>, sequence: &Sequence) -> bool {
    /// Up to this far apart, two elements are also deleted with all that is between them.
    const NEAR: usize = 3;
    let best = shrinker.best();
    if sequence.removable(&best) < 2 {
        return false;
    }
    // It makes no difference which elements of a row of equal ones go.
    let mut rows: Vec<Range<usize>> = Vec::new();
    for index in 0..sequence.len() {
        match rows.last_mut() {
            Some(row) if sequence.are_equal(&best, index - 1..index, index..index + 1) => {
                row.end += 1
            }
            _ => rows.push(index..index + 1),
        }
    }
    let improves = |shrinker: &mut Shrinker<'_>, chunks: &[Range<usize>]| {
        let edits = sequence.without_all(&best, chunks);
        edits.is_some_and(|edits| shrinker.try_script(best.script(edits)) == Tried::Better)
    };
    for apart in 1..rows.len() {
        for (first, second) in rows.iter().zip(&rows[apart..]) {
            let deleted = shrinker.gallop(first.len().min(second.len()), &mut |shrinker, count| {
                improves(
                    shrinker,
                    &[first.end - count..first.end, second.start..second.start + count],
                )
            });
            // Where the turns of a loop begin is only a guess, so any stretch of them is tried.
            let stretch = first.end - 1..second.start + 1;
            let is_worth_trying = apart > 1 && (apart <= NEAR || sequence.is_loop());
            if deleted > 0 || is_worth_trying && improves(shrinker, &[stretch]) {
                return true;
            }
            if shrinker.is_done() {
                return false;
            }
        }
    }
    false
}
