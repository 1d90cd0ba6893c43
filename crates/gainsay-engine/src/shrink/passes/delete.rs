//! Deletes elements.

use crate::Trace;
use crate::random::LEAST_POWER;
use crate::shrink::sequence::{Find, Sequence};
use crate::shrink::shrinker::Shrinker;
use crate::trace::Edit;
use crate::vecs::ToVec;
use std::ops::Range;

/// From this size on, a chunk that cannot go says that one of half its size seldom can.
const LARGE_CHUNK: usize = 64;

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
/// single elements. Among [large](LARGE_CHUNK) chunks, it may leave out every other size.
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
            // After two sizes in vain, little can go, and that takes much smaller chunks.
            LARGE_CHUNK.. if in_vain > 1 => size.min(left).div_ceil(4),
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
            if shrinker.improves_by_any(candidates(&best, &sequence, chunk)) {
                break;
            }
        }
    }
}

/// 99 keys to the last 66, where a bug lies between two nodes of a tree: deletes as many leading
/// elements as a node, a page or a block may hold. What follows keeps its place in the next one.
pub(crate) fn blocks(shrinker: &mut Shrinker<'_>) {
    /// Only the largest powers are tried, since every long failure pays for them.
    const SIZES: u32 = 2;
    shrinker.for_each_sequence(&mut |shrinker, find| {
        let best = shrinker.best();
        let Some(sequence) = find(&best) else { return };
        let largest = sequence.len().max(1).ilog2();
        for bit in (LEAST_POWER.ilog2().max((largest + 1).saturating_sub(SIZES))..largest + 1).rev()
        {
            for size in [1 << bit, (1 << bit) + 1, (1 << bit) - 1] {
                if size < sequence.len() && shrinker.improves_by(sequence.without(&best, 0..size)) {
                    return;
                }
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
    // It makes no difference which element of a row of equal ones goes, so the first stands for all.
    let starts_a_row = |&index: &usize| {
        index == 0 || !sequence.are_equal(&best, index - 1..index, index..index + 1)
    };
    let rows = (0..sequence.len()).filter_to_vec(starts_a_row);
    if sequence.removable(&best) < 2 {
        return false;
    }
    for apart in 1..rows.len() {
        for row in apart..rows.len() {
            let (first, second) = (rows[row - apart + 1] - 1, rows[row]);
            if shrinker.is_done() {
                return false;
            }
            // Where the turns of a loop begin is only a guess, so any stretch of them is tried.
            let tries_stretch = apart <= NEAR || sequence.is_loop();
            if shrinker
                .improves_by(sequence.without_all(&best, &[first..first + 1, second..second + 1]))
                || tries_stretch && shrinker.improves_by(sequence.without(&best, first..second + 1))
            {
                return true;
            }
        }
    }
    false
}
