//! Deletes elements, and repairs what relied on them.

use super::delete::{by_halves, by_halves_up_to, each_chunk};
use crate::domain::Domain;
use crate::shrink::arithmetic::{self, ZERO, moved};
use crate::shrink::sequence::{Find, Sequence, are_equal, reduced};
use crate::shrink::shrinker::{Shrinker, Tried};
use crate::trace::{Edit, SpanKind};
use crate::vecs::ToVec;
use crate::{Choice, Trace};
use std::ops::Range;

/// If it is a total that matters, that shows with the first few sizes of chunk.
const SIZES_FOR_A_TOTAL: usize = 3;

/// `[200, 90, 120, 130]` to `[30, 255, 255]`, and `"añb漢"` to `"漢😀"`: fewer and larger elements take the
/// place of a chunk, and keep its total. That of a text is its bytes, so every later offset stays too.
pub(crate) fn pack(shrinker: &mut Shrinker<'_>) {
    fn candidates(trace: &Trace, sequence: &Sequence, chunk: Range<usize>) -> Vec<Vec<Edit>> {
        let packing = |list: &Sequence| {
            let choices = list.choices(chunk.clone());
            if choices.len() != chunk.len() || chunk.len() <= 2 {
                return None;
            }
            list.with_values(trace, chunk.clone(), packed(trace, choices)?)
        };
        match (packing(sequence), sequence.parallel.iter().try_map_to_vec(packing)) {
            (Some(own), Some(others)) => vec![[others.concat(), own].concat()],
            _ => Vec::new(),
        }
    }
    let visit = &mut |shrinker: &mut Shrinker<'_>, find: Find<'_>| {
        by_halves_up_to(shrinker, find, SIZES_FOR_A_TOTAL, candidates);
    };
    shrinker.for_each_parallel(visit);
    shrinker.for_each_sequence(visit);
}

/// Values with the same total as `choices`, if it takes fewer: the largest ones, and what is left.
fn packed(trace: &Trace, choices: Range<usize>) -> Option<Vec<Choice>> {
    let domain = trace.domain(choices.start);
    let amount = |value: Choice| match value {
        Choice::Char(value) => Choice::Int(value.len_utf8().into()),
        number => number,
    };
    let mut left = sum(&trace.slice(choices.clone()).map_to_vec(|&value| amount(value)))?;
    let sizes: Vec<Choice> = match domain {
        Domain::Char(set) => set.first_of_each_width().map_to_vec(Choice::Char),
        Domain::Int(_) | Domain::Float(_) => vec![arithmetic::bounds(domain, left)[0]],
        _ => return None,
    };
    let mut packed = Vec::new();
    for size in sizes {
        while left.as_float() / amount(size).as_float() >= 1.0 && packed.len() < choices.len() {
            packed.push(size);
            left = moved(left, amount(size), ZERO)?;
        }
    }
    packed.extend((left.as_float() != 0.0).then_some(left));
    packed.reverse();
    (1..choices.len()).contains(&packed.len()).then_some(packed)
}

/// It has the type of the first term.
fn sum(terms: &[Choice]) -> Option<Choice> {
    terms.get(1..)?.iter().try_fold(terms[0], |sum, &term| moved(sum, ZERO, term))
}

/// `["a", "b", "aa"]` to `["a", "b", "c"]`, where all must differ: an element goes, and the values of
/// its neighbour go to their bounds, for other passes to lower again.
pub(crate) fn raise(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_sequence(&mut |shrinker, find| {
        each_chunk(shrinker, find, 1, |trace, sequence, chunk| {
            let kept = neighbour(sequence, &chunk).map_or(0..0, |kept| sequence.element(kept));
            repaired(trace, sequence, chunk, vec![arithmetic::raised(trace, kept)])
        });
    });
}

/// The deletion of `chunk` with each of `repairs` that is not empty.
fn repaired(
    trace: &Trace,
    sequence: &Sequence,
    chunk: Range<usize>,
    repairs: Vec<Vec<Edit>>,
) -> Vec<Vec<Edit>> {
    repairs.filter_map_to_vec(|repair| {
        if repair.is_empty() {
            return None;
        }
        Some([sequence.without(trace, chunk.clone())?, repair].concat())
    })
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
            let mut terms =
                chunk.clone().filter_map_to_vec(|element| Some(trace.choice(number(element)?)));
            terms.push(trace.choice(heir));
            let terms = terms.filter_to_vec(|term| term.as_float() != 0.0);
            // A single term is no sum: deleting the others gives the same case.
            let sum = sum(&terms).filter(|_| terms.len() > 1)?;
            Some(vec![trace.set(heir, arithmetic::wrapped(trace.domain(heir), sum)?)])
        });
        repaired(trace, sequence, chunk, Vec::from_iter(repair))
    }
    shrinker.for_each_sequence(&mut |shrinker, find| {
        by_halves_up_to(shrinker, find, SIZES_FOR_A_TOTAL, candidates);
    });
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
            let falls =
                |&at: &usize| !gone.contains(&at) && is_chosen(at) && !trace.is_simplest(at);
            (0..trace.len())
                .filter_to_vec(falls)
                .filter_map_to_vec(|at| reduced(trace, at, chunk.len()))
        };
        let repairs = [
            lowered(&|at| is_int(at) && is_position(at)),
            lowered(&|at| (is_int(at) || is_pick(at)) && !inside.contains(&at) && is_position(at)),
        ];
        repaired(trace, sequence, chunk, repairs.into())
    }
    shrinker.for_each_sequence(&mut |shrinker, find| by_halves(shrinker, find, candidates));
}

/// `[a = new(), b = new(), use(a), use(b)]` to `[b = new(), use(b), use(b)]`: the steps of a machine
/// that picked what a chunk made get another value, and are not dropped with it.
pub(crate) fn picks(shrinker: &mut Shrinker<'_>) {
    /// How many of the steps that remain are tried as the new maker.
    const HEIRS: usize = 2;
    /// Each chunk is compared with all later steps, which is too slow for more.
    const MOST_STEPS: usize = 64;
    fn candidates(trace: &Trace, sequence: &Sequence, chunk: Range<usize>) -> Vec<Vec<Edit>> {
        let (mut gone, mut left) = (Vec::new(), Vec::new());
        for step in 0..sequence.len() {
            let makers = if chunk.contains(&step) { &mut gone } else { &mut left };
            makers.extend(Maker::of(trace, sequence, step));
        }
        let mut repairs = Vec::new();
        for heir in left.iter().take(HEIRS) {
            let mut repair = Vec::new();
            for at in sequence.choices(chunk.end..sequence.len()) {
                if let Some(lost) = gone.iter().find(|maker| maker.is_picked_at(trace, at)) {
                    let twin = left.iter().find(|other| other.is_like(trace, lost));
                    repair.push(trace.set(at, twin.unwrap_or(heir).number));
                }
            }
            repairs.push(repair);
        }
        repaired(trace, sequence, chunk, repairs)
    }
    shrinker.for_each_sequence(&mut |shrinker, find| {
        if find(&shrinker.best()).is_some_and(|it| it.has_steps && it.len() <= MOST_STEPS) {
            by_halves(shrinker, find, candidates);
        }
    });
}

/// A step that added to a pool. It ends with its number, by which later steps pick its value.
struct Maker {
    /// Its choices before that number.
    choices: Range<usize>,
    number: Choice,
}

impl Maker {
    fn of(trace: &Trace, sequence: &Sequence, step: usize) -> Option<Maker> {
        let mut choices = sequence.element(step);
        let last = choices.next_back().filter(|_| !choices.is_empty())?;
        let is_number = trace.span(trace.span_of(last)).kind == SpanKind::Step;
        is_number.then(|| Maker { choices, number: trace.choice(last) })
    }

    fn is_picked_at(&self, trace: &Trace, at: usize) -> bool {
        trace.choice(at) == self.number
            && matches!(trace.domain(at), Domain::Pick(_))
            && trace.span(trace.span_of(at)).kind != SpanKind::Step
    }

    fn is_like(&self, trace: &Trace, other: &Maker) -> bool {
        are_equal(trace, self.choices.clone(), other.choices.clone())
    }
}

/// For a test that walks a list and calls a double for each element: the element goes with the
/// replies that it got, so that a later fault still meets the element that it met before.
pub(crate) fn replies(shrinker: &mut Shrinker<'_>) {
    /// The most replies that one element is taken to have got from one stream.
    const MOST_REPLIES: usize = 3;
    fn candidates(trace: &Trace, sequence: &Sequence, chunk: Range<usize>) -> Vec<Vec<Edit>> {
        let is_plain = |draw: usize| trace.span(draw).choices.all(|at| trace.is_simplest(at));
        let is_in_main = sequence.items(0..1).start < trace.span(0).items.end;
        if !is_in_main || sequence.has_steps {
            return Vec::new();
        }
        let mut repairs = Vec::new();
        for stream in trace.stream_spans().filter_to_vec(|&stream| !is_plain(stream)) {
            let mut gone = Vec::new();
            for draw in trace.children(stream) {
                if gone.len() == MOST_REPLIES || !is_plain(draw) {
                    break;
                }
                gone.push((trace.span(draw).items, Vec::new()));
                repairs.push(gone.clone());
            }
        }
        repaired(trace, sequence, chunk, repairs)
    }
    if !shrinker.best().streams.is_empty() {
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
    for first in best.spans() {
        let (end, mut last) = (first.choices.start + lost, first.clone());
        if first.choices.start <= at || shrinker.is_done() {
            continue;
        }
        while last.choices.end < end && last.next < best.span(first.parent).next {
            last = best.span(last.next);
        }
        let gone = (first.items.start..last.items.end, Vec::new());
        if last.choices.end == end && shrinker.improves_by(Some(vec![lowering.clone(), gone])) {
            return true;
        }
    }
    false
}
