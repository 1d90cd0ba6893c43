//! Deletes elements, and repairs what relied on them.

use super::delete::{by_halves, by_halves_up_to, deletion, each_chunk};
use crate::domain::Domain;
use crate::shrink::arithmetic::{self, ZERO};
use crate::shrink::groups::is_value;
use crate::shrink::sequence::{Find, Sequence, reduced};
use crate::shrink::shrinker::{Shrinker, Tried};
use crate::trace::Edit;
use crate::{Item, Trace};
use std::ops::Range;

/// If it is a total that matters, that shows with the whole list, its halves or its quarters.
const SIZES_FOR_A_TOTAL: usize = 3;

/// `"añ漢b😀c"` to `"😀😀😀"`, where 12 bytes fail: puts fewer copies of the largest element in the place
/// of a chunk. Where a total matters, a long list shrinks this way in a few calls.
pub(crate) fn fill(shrinker: &mut Shrinker<'_>) {
    /// A chunk that is shorter than this is repaired element by element.
    const LONG: usize = 8;
    fn candidates(trace: &Trace, sequence: &Sequence, chunk: Range<usize>) -> Vec<Vec<Edit>> {
        let kept = chunk.start + 1..chunk.end;
        // Of the chunks that hold one element over and over, only the largest is worth calls.
        let is_uniform = || sequence.are_equal(trace, chunk.start..chunk.end - 1, kept.clone());
        if chunk.len() < LONG || 2 * chunk.len() <= sequence.len() && is_uniform() {
            return Vec::new();
        }
        let filled = |raises: bool| {
            let copies = largest_element(trace, sequence, raises).repeat(kept.len());
            let mut edits = sequence.without(trace, chunk.start..kept.start)?;
            edits.extend(
                sequence.parallel.iter().map(|list| (list.items(kept.clone()), copies.clone())),
            );
            edits.push((sequence.items(kept.clone()), copies));
            Some(edits)
        };
        [false, true].into_iter().filter_map(filled).collect()
    }
    let visit = &mut |shrinker: &mut Shrinker<'_>, find: Find<'_>| {
        let before = shrinker.improvements();
        by_halves_up_to(shrinker, find, SIZES_FOR_A_TOTAL, candidates);
        if shrinker.improvements() > before {
            by_halves(shrinker, find, deletion);
        }
    };
    shrinker.for_each_parallel(visit);
    shrinker.for_each_sequence(visit);
}

/// The script of the element whose values add up to most. With `raises`, they go to their bounds.
fn largest_element(trace: &Trace, sequence: &Sequence, raises: bool) -> Vec<Item> {
    let values = |element: usize| sequence.element(element).filter(|&at| is_value(trace, at));
    let size =
        |element: usize| values(element).map(|at| trace.choice(at).as_float().abs()).sum::<f64>();
    let sizes = (0..sequence.len()).map(|element| (size(element), element));
    let largest = sizes.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, element)| element);
    let place = sequence.items(largest..largest + 1);
    let mut items = trace.items(place.clone());
    for at in values(largest).filter(|_| raises) {
        let [bound, _] = arithmetic::bounds(trace.domain(at), trace.choice(at));
        items[trace.item_of(at) - place.start] = Item::Choice(bound);
    }
    items
}

/// The deletion of `chunk` with each of `repairs` that is not empty.
fn repaired(
    trace: &Trace,
    sequence: &Sequence,
    chunk: Range<usize>,
    repairs: Vec<Vec<Edit>>,
) -> Vec<Vec<Edit>> {
    let repairs = repairs.into_iter().filter(|repair| !repair.is_empty());
    repairs
        .filter_map(|repair| Some([sequence.without(trace, chunk.clone())?, repair].concat()))
        .collect()
}

/// The element next to `chunk`: the one after it, if there is one.
fn neighbour(sequence: &Sequence, chunk: &Range<usize>) -> Option<usize> {
    if chunk.end < sequence.len() { Some(chunk.end) } else { chunk.start.checked_sub(1) }
}

/// `[40, 25, 35]` to `[100]`, and `[add(3), add(4)]` to `[add(7)]`: the number that each element of a
/// chunk ends with is added to that of the chunk's neighbour.
pub(crate) fn sums(shrinker: &mut Shrinker<'_>) {
    fn candidates(trace: &Trace, sequence: &Sequence, chunk: Range<usize>) -> Vec<Vec<Edit>> {
        let number = |element: usize| {
            let last = sequence.element(element).next_back();
            last.filter(|&at| matches!(trace.domain(at), Domain::Int(_) | Domain::Float(_)))
        };
        let repair = neighbour(sequence, &chunk).and_then(number).and_then(|heir| {
            let terms = chunk.clone().filter_map(number).chain([heir]).map(|at| trace.choice(at));
            let mut terms = terms.filter(|term| term.as_float() != 0.0).peekable();
            // A single term is no sum: deleting the others gives the same case.
            let first = terms.next().filter(|_| terms.peek().is_some())?;
            let sum = terms.try_fold(first, |sum, term| arithmetic::moved(sum, ZERO, term))?;
            Some(vec![trace.set(heir, arithmetic::wrapped(trace.domain(heir), sum)?)])
        });
        repaired(trace, sequence, chunk, Vec::from_iter(repair))
    }
    shrinker.for_each_sequence(&mut |shrinker, find| {
        by_halves_up_to(shrinker, find, SIZES_FOR_A_TOTAL, candidates);
    });
}

/// `"a漢"` to `"😀"`, where 4 bytes fail: the values of an element's neighbour go to their bounds, for
/// other passes to lower again.
pub(crate) fn bounds(shrinker: &mut Shrinker<'_>) {
    fn candidates(trace: &Trace, sequence: &Sequence, chunk: Range<usize>) -> Vec<Vec<Edit>> {
        let heir = neighbour(sequence, &chunk).map_or(0..0, |heir| sequence.element(heir));
        repaired(trace, sequence, chunk, vec![arithmetic::raised(trace, heir)])
    }
    shrinker.for_each_sequence(&mut |shrinker, find| _ = each_chunk(shrinker, find, 1, candidates));
}

/// `([5, 6, 900], 2)` to `([900], 0)`: lowers the numbers that could be positions after the chunk,
/// or the length of the sequence.
pub(crate) fn positions(shrinker: &mut Shrinker<'_>) {
    fn candidates(trace: &Trace, sequence: &Sequence, chunk: Range<usize>) -> Vec<Vec<Edit>> {
        let (inside, gone) = (sequence.choices(0..sequence.len()), sequence.choices(chunk.clone()));
        let is_int = |at: usize| matches!(trace.domain(at), Domain::Int(_));
        let is_pick = |at: usize| matches!(trace.domain(at), Domain::Pick(_));
        let is_position = |at: usize| {
            (chunk.end.into()..=sequence.len().into()).contains(&trace.choice(at).as_int())
        };
        let lowered = |is_chosen: &dyn Fn(usize) -> bool| -> Vec<Edit> {
            let others = (0..gone.start).chain(gone.end..trace.len());
            let chosen = others.filter(|&at| is_chosen(at) && !trace.is_simplest(at));
            chosen.filter_map(|at| reduced(trace, at, chunk.len())).collect()
        };
        let has_fields = gone.len() > chunk.len();
        let repairs = [
            lowered(&|at| is_int(at) && is_position(at)),
            lowered(&|at| (is_int(at) || is_pick(at)) && !inside.contains(&at) && is_position(at)),
            // Operations often refer to what earlier ones made, by a number that is not their position.
            lowered(&|at| has_fields && is_int(at) && (gone.end..inside.end).contains(&at)),
        ];
        repaired(trace, sequence, chunk, repairs.into())
    }
    shrinker.for_each_sequence(&mut |shrinker, find| by_halves(shrinker, find, candidates));
}

/// For a test that walks a list and calls a double for each element: the element goes with the
/// replies that it got, so that a later fault still meets the element that it met before.
pub(crate) fn replies(shrinker: &mut Shrinker<'_>) {
    /// The most replies that one element is taken to have got from one stream.
    const MOST_REPLIES: usize = 3;
    fn candidates(trace: &Trace, sequence: &Sequence, chunk: Range<usize>) -> Vec<Vec<Edit>> {
        let is_plain = |&draw: &usize| trace.span(draw).choices.all(|at| trace.is_simplest(at));
        let is_in_main = sequence.items(0..1).start < trace.span(0).items.end;
        let mut repairs = Vec::new();
        for stream in trace.sections().skip(1).filter(|_| is_in_main && !sequence.has_steps) {
            let leading = trace.children(stream).take_while(is_plain).take(MOST_REPLIES);
            let gone: Vec<Edit> =
                leading.map(|draw| (trace.span(draw).items, Vec::new())).collect();
            if !is_plain(&stream) {
                repairs.extend((1..=gone.len()).map(|count| gone[..count].to_vec()));
            }
        }
        repaired(trace, sequence, chunk, repairs)
    }
    if shrinker.best().sections().count() > 1 {
        shrinker
            .for_each_sequence(&mut |shrinker, find| _ = each_chunk(shrinker, find, 1, candidates));
    }
}

/// `(width 3, height 2, six cells)` to `(2, 2, four cells)`: lowers a number by one and, if fewer
/// choices are then drawn, tries each place at which that many could go.
pub(crate) fn counts(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_choice(&mut |shrinker, at| while lower_count(shrinker, at) {});
}

fn lower_count(shrinker: &mut Shrinker<'_>, at: usize) -> bool {
    let best = shrinker.best();
    let is_count = best.get(at).is_some_and(|count| {
        matches!(best.domain(at), Domain::Int(_))
            && !best.is_simplest(at)
            && count.as_int().bits() <= best.len() as u128
    });
    let Some(lowering) = is_count.then(|| reduced(&best, at, 1)).flatten() else { return false };
    let lost = match shrinker.try_edits(vec![lowering.clone()]) {
        Tried::Passes(size) if size < best.len() => best.len() - size,
        tried => return tried == Tried::Better,
    };
    // Each stretch of sibling spans, after the number, that holds as many choices as were lost.
    let stretches = best.spans().filter(|span| span.choices.start > at).filter_map(|first| {
        let (end, parent_end) = (first.choices.start + lost, best.span(first.parent).next);
        let mut siblings = std::iter::successors(Some(first.clone()), |sibling| {
            (sibling.next < parent_end).then(|| best.span(sibling.next))
        });
        let last = siblings.find(|last| last.choices.end >= end)?;
        (last.choices.end == end).then_some(first.items.start..last.items.end)
    });
    shrinker.improves_with_any(stretches.map(|gone| vec![lowering.clone(), (gone, Vec::new())]))
}
