//! `[4, 9, 900, 2]` to `[900]`: deletes elements.

use super::sequence::Sequence;
use super::{Shrinker, zero};
use crate::Trace;

/// A longer sequence is also zeroed in chunks: equal elements are deleted at the price of one.
const LONG: usize = 12;

/// Deleting two at a time takes quadratic calls, so only a sequence this short gets it.
const SHORT: usize = 16;

/// Everything, then halves, quarters and so on, from the end.
pub(super) fn chunks(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_sequence(|shrinker, find| {
        let Some(sequence) = find(&shrinker.best) else { return };
        let (count, removable) = (sequence.elements.len(), sequence.removable(&shrinker.best));
        if removable > 0 && shrinker.delete(&sequence, count - removable..count) {
            return;
        }
        let mut size = count;
        while size > 1 {
            let Some(sequence) = find(&shrinker.best) else { return };
            size = size.min(sequence.elements.len()).div_ceil(2);
            // With so few, chunks cost more calls than they save.
            if sequence.elements.len() <= 3 {
                size = 1;
            }
            sweep(shrinker, sequence, find, size);
        }
    });
}

fn sweep(
    shrinker: &mut Shrinker<'_>,
    mut sequence: Sequence,
    find: &dyn Fn(&Trace) -> Option<Sequence>,
    size: usize,
) {
    let mut end = sequence.elements.len();
    let mut kept_last = false;
    while end > 0 && !shrinker.stopped {
        let chunk = end.saturating_sub(size)..end;
        end = chunk.start;
        let best = &shrinker.best;
        let repeats = kept_last
            && chunk.len() == size
            && sequence.items(best, chunk.clone())
                == sequence.items(best, chunk.end..chunk.end + size);
        if repeats || chunk.len() < size.min(2) {
            continue;
        }
        let worth_zeroing = size > 1 && sequence.elements.len() > LONG;
        kept_last = !(shrinker.delete(&sequence, chunk.clone())
            || worth_zeroing && zero::values(shrinker, sequence.choices(chunk)));
        if !kept_last {
            let Some(found) = find(&shrinker.best) else { return };
            end = end.min(found.elements.len());
            sequence = found;
        }
    }
}

/// `[push, x, pop, y]` to `[x, y]`: elements that can only go together.
pub(super) fn several(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_sequence(|shrinker, find| {
        while let Some(sequence) =
            find(&shrinker.best).filter(|found| found.elements.len() <= 2 * SHORT)
        {
            let count = sequence.elements.len();
            let ends =
                || (0..count).flat_map(|first| (first + 1..count).map(move |last| (first, last)));
            // Plain values seldom cancel out, unless they are neighbours. Operations do.
            let compound =
                sequence.choices(0..count).len() > count || !is_plain(&shrinker.best, &sequence);
            let mut runs = ends().filter(|(first, last)| {
                sequence.is_loop || last - first < if compound { 4 } else { 2 }
            });
            let mut pairs =
                ends().filter(|(first, last)| compound && count <= SHORT && last - first > 1);
            if !runs.any(|(first, last)| shrinker.delete(&sequence, first..last + 1))
                && !pairs.any(|(first, last)| shrinker.delete(&sequence, [first, last]))
            {
                break;
            }
        }
    });
}

/// `((((()))))` to `((()))`: deletes as many elements on each side of a turning point, or at both
/// ends, in a sequence that is too long for every pair to be tried.
pub(super) fn balanced(shrinker: &mut Shrinker<'_>) {
    /// With more runs of equal elements than this, only the middle is taken for a turning point.
    const FEW_RUNS: usize = 6;
    shrinker.for_each_sequence(|shrinker, find| {
        let mut size = usize::MAX;
        while let Some(sequence) = find(&shrinker.best).filter(|found| found.elements.len() > SHORT)
        {
            let count = sequence.elements.len();
            size = size.min(count / 4);
            let items = |index: usize| sequence.items(&shrinker.best, index..index + 1);
            let mut turns: Vec<_> = (1..count)
                .filter(|&index| items(index - 1) != items(index))
                .take(FEW_RUNS)
                .collect();
            if turns.len() == FEW_RUNS {
                turns = vec![count / 2];
            }
            if size == 0 || turns.is_empty() {
                return;
            }
            turns.retain(|&turn| size <= turn && turn + size <= count);
            if !turns.into_iter().any(|turn| shrinker.delete(&sequence, turn - size..turn + size))
                && !shrinker.delete(&sequence, (0..size).chain(count - size..count))
            {
                size /= 2;
            }
        }
    });
}

fn is_plain(trace: &Trace, sequence: &Sequence) -> bool {
    sequence
        .choices(0..sequence.elements.len())
        .all(|leaf| matches!(trace.domain(leaf), crate::domain::Domain::Int(_)))
}

impl Shrinker<'_> {
    fn delete(&mut self, sequence: &Sequence, indices: impl IntoIterator<Item = usize>) -> bool {
        sequence.without(&self.best, indices).is_some_and(|edits| self.improves(edits))
    }
}
