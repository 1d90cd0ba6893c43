//! Mutations of one list. Most work on a *stretch* of it: some elements in a row.

use super::spans::any_alike;
use super::{Parent, some_edits};
use crate::domain::Domain;
use crate::random::Rng;
use crate::search::corpus::LARGEST_MUTANT;
use crate::trace::{Edit, Span, SpanKind};
use crate::vecs::ToVec;
use crate::{Choice, Int, Item, Trace};
use std::ops::Range;

/// Adds fresh elements, at the end as often as anywhere else.
pub(super) fn insert(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let list = ListSpan::any_of(parent)?;
    let count = some_count(list.room.min(list.len() + 4), parent.rng)?;
    let at = list.start_of(parent.rng.below(2 * list.len() + 1));
    Some(vec![list.resize(list.len() + count), (at..at, list.gaps(count))])
}

/// Makes a stretch come twice.
pub(super) fn duplicate(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let list = ListSpan::any_of(parent)?;
    let (count, items) = list.stretch(list.room, parent.rng)?;
    Some(vec![list.resize(list.len() + count), (items.end..items.end, list.trace.items(items))])
}

/// Makes a short stretch come many times, as deep nesting and long tokens need.
pub(super) fn repeat(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let list = ListSpan::any_of(parent)?;
    let (count, items) = list.stretch(4, parent.rng)?;
    let most = if parent.rng.one_in(16) { list.room } else { list.room.min(32) };
    let times = some_count(most / count, parent.rng)?;
    let copies = list.trace.items(items.clone()).repeat(times);
    Some(vec![list.resize(list.len() + times * count), (items.end..items.end, copies)])
}

/// Takes a stretch from a list of the same type, in the donor or the case itself. It goes between two
/// elements, or in the place of some, or of all from there on.
pub(super) fn borrow(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let list = ListSpan::any_of(parent)?;
    let rng = &mut *parent.rng;
    let donor = if rng.one_in(4) { list.trace } else { parent.donor };
    let lender = ListSpan::at(donor, any_alike(list.trace, list.span, donor, rng)?)?;
    let (mut count, mut items) = lender.stretch(usize::MAX, rng)?;
    let mut first = rng.below(list.len() + 1);
    let rest = list.len() - first;
    let removed = match rng.below(8) {
        0..3 => 0,
        3..5 => count.min(rest),
        way => {
            let start = if rng.one_in(4) { 0 } else { rng.below(lender.len()) };
            (count, items) =
                (lender.len() - start, lender.start_of(start)..lender.start_of(usize::MAX));
            first = if way == 5 { list.len() } else { first };
            list.len() - first
        }
    };
    let old = list.start_of(first)..list.start_of(first + removed);
    (count <= list.room + removed && removed <= list.spare + count)
        .then(|| vec![list.resize(list.len() + count - removed), (old, donor.items(items))])
}

/// Takes a stretch out.
pub(super) fn remove(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let list = ListSpan::any_of(parent)?;
    let (count, items) = list.stretch(list.spare, parent.rng)?;
    Some(vec![list.resize(list.len() - count), (items, Vec::new())])
}

/// Draws a stretch anew.
pub(super) fn redraw(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let list = ListSpan::any_of(parent)?;
    let (count, items) = list.stretch(usize::MAX, parent.rng)?;
    Some(vec![(items, list.gaps(count))])
}

/// Exchanges two elements.
pub(super) fn swap(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let ListSpan { trace, elements, .. } =
        ListSpan::any_of(parent).filter(|list| list.len() > 1)?;
    let (first, second) = (parent.rng.pick(&elements), parent.rng.pick(&elements));
    (trace.items_of(first) != trace.items_of(second))
        .then(|| vec![trace.copy(first, second), trace.copy(second, first)])
}

/// Copies one element over a stretch.
pub(super) fn fill(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let list = ListSpan::any_of(parent)?;
    let (count, items) = list.stretch(usize::MAX, parent.rng)?;
    let copies = list.trace.items_of(parent.rng.pick(&list.elements));
    let copies =
        (copies.len() * count <= items.len() + LARGEST_MUTANT).then(|| copies.repeat(count))?;
    (copies != list.trace.items(items.clone())).then(|| vec![(items, copies)])
}

/// Makes one number count up or down, from some element on.
pub(super) fn count_through(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let ListSpan { trace, elements, .. } =
        ListSpan::any_of(parent).filter(|list| list.len() > 1)?;
    let count = 2 + parent.rng.below(elements.len() - 1);
    let stretch = &elements[parent.rng.below(elements.len() - count + 1)..][..count];
    let first = trace.span(stretch[0]).choices;
    let field = parent.rng.below(first.len());
    let at = first.clone().nth(field)?;
    let domain @ Domain::Int(range) = trace.domain(at) else { return None };
    let (mut value, step) = (trace.choice(at).as_int(), Int::new(parent.rng.one_in(2), 1));
    let edits = stretch[1..].filter_map_to_vec(|&element| {
        let at = trace.span(element).choices.nth(field).filter(|&at| trace.domain(at) == domain)?;
        value = range.wrap(value.plus(step)?);
        Some(trace.set(at, Choice::Int(value)))
    });
    some_edits(edits)
}

/// If choice number `at` starts an element, the edits that remove it.
pub(super) fn one_less(trace: &Trace, at: usize) -> Vec<Vec<Edit>> {
    let found = element_at(trace, at).filter(|(list, _)| list.spare > 0);
    Vec::from_iter(found.map(|(list, index)| {
        vec![
            list.resize(list.len() - 1),
            (list.start_of(index)..list.start_of(index + 1), Vec::new()),
        ]
    }))
}

/// If choice number `at` starts an element, the edits that repeat it, and that put a fresh one
/// before it.
pub(super) fn one_more(trace: &Trace, at: usize) -> Vec<Vec<Edit>> {
    let Some((list, index)) = element_at(trace, at).filter(|(list, _)| list.room > 0) else {
        return Vec::new();
    };
    let start = list.start_of(index);
    let inserting = |added| vec![list.resize(list.len() + 1), (start..start, added)];
    vec![inserting(trace.items_of(list.elements[index])), inserting(list.gaps(1))]
}

/// If choice number `at` starts an element, the edits that exchange it with the next, and that end
/// the list before it.
pub(super) fn swapped_or_cut(trace: &Trace, at: usize) -> Vec<Vec<Edit>> {
    let Some((list, index)) = element_at(trace, at) else { return Vec::new() };
    let [this, next, ..] = list.elements[index..] else { return Vec::new() };
    let mut edits = vec![vec![trace.copy(this, next), trace.copy(next, this)]];
    if list.len() - index <= list.spare {
        let rest = list.start_of(index)..list.start_of(list.len());
        edits.push(vec![list.resize(index), (rest, Vec::new())]);
    }
    edits
}

/// The edits that make the list whose length is choice number `at` longer or shorter at its end.
pub(super) fn change_length(trace: &Trace, at: usize, change: isize) -> Option<Vec<Edit>> {
    let list = ListSpan::at(trace, trace.span_of(at))?;
    let (count, end) = (change.unsigned_abs(), list.start_of(list.len()));
    let len = list.len().checked_add_signed(change)?;
    match change < 0 {
        true => (count <= list.spare).then(|| (list.start_of(len)..end, Vec::new())),
        false => (count <= list.room).then(|| (end..end, list.gaps(count))),
    }
    .map(|edit| vec![list.resize(len), edit])
}

/// The list in which choice number `at` starts an element, and which element that is.
fn element_at(trace: &Trace, at: usize) -> Option<(ListSpan<'_>, usize)> {
    let starts_here = |&span: &usize| trace.span(span).choices.start == at;
    let is_element = |&span: &usize| trace.span(trace.span(span).parent).kind == SpanKind::List;
    let element =
        *spans_holding(trace, at).iter().find(|span| starts_here(span) && is_element(span))?;
    let list = ListSpan::at(trace, trace.span(element).parent)?;
    let index = list.elements.binary_search(&element).ok()?;
    Some((list, index))
}

/// Those that hold the choice `at`, from the innermost to the outermost.
fn spans_holding(trace: &Trace, at: usize) -> Vec<usize> {
    [vec![trace.span_of(at)], trace.spans_around(trace.span_of(at))].concat()
}

/// A list in a trace, with elements of any shape.
struct ListSpan<'a> {
    trace: &'a Trace,
    span: usize,
    /// The span of each.
    elements: Vec<usize>,
    /// How many elements it may gain, and how many it may lose.
    room: usize,
    spare: usize,
}

impl<'a> ListSpan<'a> {
    /// One of the lists around one of the choices, so that a list with more of them is likelier.
    fn any_of(parent: &mut Parent<'a>) -> Option<ListSpan<'a>> {
        let trace = parent.trace;
        let around = spans_holding(trace, parent.any_choice());
        let lists = around.filter_to_vec(|&span| trace.span(span).kind == SpanKind::List);
        ListSpan::at(trace, *lists.get(parent.rng.below(lists.len()))?)
    }

    fn at(trace: &'a Trace, span: usize) -> Option<ListSpan<'a>> {
        let Span { choices, next, .. } = trace.span(span);
        // The elements of a text have no spans inside, so they need not be looked for.
        let is_flat = trace.choice(choices.start) == Choice::Int((next - span - 1).into());
        let elements: Vec<_> =
            if is_flat { (span + 1..next).collect() } else { trace.children(span).collect_vec() };
        let (lengths, len) = (trace.domain(choices.start).int_range()?, elements.len());
        let fitting = LARGEST_MUTANT.saturating_sub(trace.len()) / choices.len().div_ceil(len + 1);
        let room = lengths.max.saturating_sub(len as u128).min(fitting as u128) as usize;
        let spare = (len as u128).saturating_sub(lengths.min) as usize;
        Some(ListSpan { trace, span, elements, room, spare })
    }

    fn len(&self) -> usize {
        self.elements.len()
    }

    fn resize(&self, len: usize) -> Edit {
        self.trace.set(self.trace.span(self.span).choices.start, Choice::Int(len.into()))
    }

    /// The script of `count` elements that are left to chance.
    fn gaps(&self, count: usize) -> Vec<Item> {
        self.trace.clear(self.span).1.repeat(count)
    }

    /// Where in the script the element number `index` starts. Past the last, where the list ends.
    fn start_of(&self, index: usize) -> usize {
        match self.elements.get(index) {
            Some(&element) => self.trace.span(element).items.start,
            None => self.trace.span(self.span).items.end - 1,
        }
    }

    /// A stretch of at most `most` elements: how many it has, and where it is in the script.
    fn stretch(&self, most: usize, rng: &mut Rng) -> Option<(usize, Range<usize>)> {
        let count = some_count(most.min(self.len()), rng)?;
        let first = rng.below(self.len() - count + 1);
        Some((count, self.start_of(first)..self.start_of(first + count)))
    }
}

/// A number in `1..=most`, as often small as large.
pub(super) fn some_count(most: usize, rng: &mut Rng) -> Option<usize> {
    let greatest = most >> rng.below(most.checked_ilog2()? as usize + 1);
    Some(1 + rng.below(greatest))
}
