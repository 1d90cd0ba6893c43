//! Finds what has deletable elements: lists, streams, and loops that users wrote by hand.

use super::sorting;
use crate::domain::Domain;
use crate::trace::{Edit, SpanKind};
use crate::{Choice, Int, Item, Trace};
use std::ops::Range;

/// How far before a list its length may have been drawn, in numbers.
const COUNTER_REACH: usize = 64;

pub(super) struct Element {
    pub(super) items: Range<usize>,
    pub(super) choices: Range<usize>,
}

pub(super) struct Sequence {
    pub(super) elements: Vec<Element>,
    /// Whether it is a loop, known only from draws at one place in the code.
    pub(super) is_loop: bool,
    /// Whether test code runs in its elements, so that what streams draw meanwhile belongs to them.
    pub(super) has_steps: bool,
    length: Option<usize>,
    /// How many elements the length allows to go.
    spare: usize,
    /// An earlier number that seems to set the length, as in `flat_map` or `for _ in 0..n`.
    counter: Option<usize>,
}

fn element(trace: &Trace, spans: &[usize]) -> Element {
    let (first, last) = (trace.span(spans[0]), trace.span(spans[spans.len() - 1]));
    Element {
        items: first.items.start..last.items.end,
        choices: first.choices.start..last.choices.end,
    }
}

/// The nearest number before the choice `before` that is `count`, or else one away from it.
fn counter(trace: &Trace, before: usize, count: usize) -> Option<usize> {
    let numbers = (0..before).rev().filter(|&leaf| matches!(trace.domain(leaf), Domain::Int(_)));
    let numbers: Vec<_> = numbers.take(COUNTER_REACH).collect();
    [count, count.saturating_sub(1), count + 1].into_iter().find_map(|wanted| {
        let is_it = |&leaf: &usize| {
            trace.choice(leaf) == Choice::Int(wanted.into()) && !trace.is_simplest(leaf)
        };
        numbers.iter().copied().find(is_it)
    })
}

impl Sequence {
    /// The sequences directly in `span`.
    pub(super) fn all_in(trace: &Trace, span: usize) -> Vec<Sequence> {
        let Some(outer) = (span < trace.span_count())
            .then(|| trace.span(span))
            .filter(|outer| outer.next > span + 1)
        else {
            return Vec::new();
        };
        let children: Vec<_> = trace.children(span).collect();
        let elements = || children.iter().map(|&child| element(trace, &[child])).collect();
        match outer.kind {
            SpanKind::List => {
                let length = outer.choices.start;
                let spare = trace.rank(length) as usize;
                let least = trace.domain(length).simplest().as_int().bits() as usize;
                let counter = if least > 0 { counter(trace, length, least) } else { None };
                vec![Sequence {
                    elements: elements(),
                    is_loop: false,
                    has_steps: children
                        .iter()
                        .any(|&child| trace.span(child).kind == SpanKind::Step),
                    length: Some(length),
                    spare,
                    counter,
                }]
            }
            SpanKind::Stream => {
                vec![Sequence {
                    elements: elements(),
                    is_loop: false,
                    has_steps: false,
                    length: None,
                    spare: usize::MAX,
                    counter: None,
                }]
            }
            _ => Sequence::loops(trace, &children),
        }
    }

    /// For each place that drew more than once, the turns from one of its draws to the next.
    fn loops(trace: &Trace, children: &[usize]) -> Vec<Sequence> {
        let mut draws = Vec::new();
        for (position, &child) in children.iter().enumerate() {
            if let Some(site) = trace.span(child).site {
                draws.push(([site, trace.span(child).label, 0], position));
            }
        }
        let mut visits = sorting::grouped(draws);
        visits.retain(|positions| positions.len() > 1);
        visits.sort_unstable();
        let mut loops = Vec::new();
        for (index, positions) in visits.iter().enumerate() {
            // A place that always follows an earlier one is in the same loop.
            let follows = |earlier: &Vec<usize>| {
                earlier.len() == positions.len()
                    && earlier
                        .iter()
                        .zip(positions)
                        .all(|(a, b)| a + positions[0] == b + earlier[0])
            };
            if visits[..index].iter().any(follows) {
                continue;
            }
            let mut elements: Vec<_> = positions
                .windows(2)
                .map(|turn| element(trace, &children[turn[0]..turn[1]]))
                .collect();
            let last = positions[positions.len() - 1];
            let end = 2 * last - positions[positions.len() - 2];
            elements.push(element(trace, &children[last..end.min(children.len())]));
            let counter = counter(trace, elements[0].choices.start, elements.len());
            let spare = if counter.is_some() { 0 } else { usize::MAX };
            loops.push(Sequence {
                elements,
                is_loop: true,
                has_steps: true,
                length: None,
                spare,
                counter,
            });
        }
        loops
    }

    /// The most elements that can go.
    pub(super) fn removable(&self, trace: &Trace) -> usize {
        let by_counter =
            self.counter.map_or(0, |leaf| trace.rank(leaf).min(u32::MAX.into()) as usize);
        self.spare.saturating_add(by_counter).min(self.elements.len())
    }

    pub(super) fn items(&self, trace: &Trace, chunk: Range<usize>) -> Vec<Item> {
        trace.items(self.elements[chunk.start].items.start..self.elements[chunk.end - 1].items.end)
    }

    pub(super) fn choices(&self, chunk: Range<usize>) -> Range<usize> {
        self.elements[chunk.start].choices.start..self.elements[chunk.end - 1].choices.end
    }

    /// The edits that delete these elements, with what streams drew for them, if they can go.
    pub(super) fn without(
        &self,
        trace: &Trace,
        indices: impl IntoIterator<Item = usize>,
    ) -> Option<Vec<Edit>> {
        let gone: Vec<_> = indices.into_iter().map(|index| &self.elements[index]).collect();
        if gone.len() > self.removable(trace) {
            return None;
        }
        let lowered = |leaf: usize, by: usize| {
            Some(trace.set(leaf, Choice::Int(trace.choice(leaf).as_int().minus(Int::from(by))?)))
        };
        let mut edits: Vec<Edit> =
            gone.iter().map(|element| (element.items.clone(), Vec::new())).collect();
        edits.extend(self.length.and_then(|leaf| lowered(leaf, gone.len())));
        if gone.len() > self.spare {
            edits.extend(self.counter.and_then(|leaf| lowered(leaf, gone.len() - self.spare)));
        }
        for draw in trace
            .sections()
            .skip(1)
            .filter(|_| self.has_steps)
            .flat_map(|stream| trace.children(stream))
        {
            let anchor = trace.span(draw).anchor;
            let during = gone.partition_point(|element| element.choices.end < anchor);
            if gone.get(during).is_some_and(|element| element.choices.start < anchor) {
                edits.push((trace.span(draw).items.clone(), Vec::new()));
            }
        }
        Some(edits)
    }
}

impl super::Shrinker<'_> {
    /// Calls `visit` for each sequence, with a way to get it afresh after an improvement.
    pub(super) fn for_each_sequence(
        &mut self,
        mut visit: impl FnMut(&mut Self, &dyn Fn(&Trace) -> Option<Sequence>),
    ) {
        self.for_each_span(|shrinker, span| {
            for index in 0..Sequence::all_in(&shrinker.best, span).len() {
                visit(shrinker, &|trace| Sequence::all_in(trace, span).into_iter().nth(index));
            }
            false
        });
    }
}
