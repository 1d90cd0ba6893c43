//! Finds what has elements that can be deleted: lists, streams, and loops that users wrote by hand.

use super::arithmetic::{self, ZERO};
use super::groups::{add_new, grouped, runs};
use super::shrinker::Shrinker;
use crate::domain::Domain;
use crate::trace::{Edit, Span, SpanKind};
use crate::vecs::ToVec;
use crate::{Choice, Item, Trace};
use std::ops::Range;

/// Finds one sequence in a trace. A pass calls it again after each improvement.
pub(super) type Find<'a> = &'a dyn Fn(&Trace) -> Option<Sequence>;

/// Parts of a case that stand one after another. A *chunk* is a range of their numbers.
#[derive(Default)]
pub(super) struct Sequence {
    /// The item and the choice at which each element starts, and then those at which the last ends.
    edges: Vec<(usize, usize)>,
    /// Whether test code runs in its elements, so that what streams draw meanwhile belongs to them.
    pub(super) has_steps: bool,
    /// The choice that is its length.
    length: Option<usize>,
    /// How many elements can go before `counter` has to be lowered too.
    spare: usize,
    /// An earlier number that seems to set the length, as in `flat_map` or `for _ in 0..n`.
    counter: Option<usize>,
    /// Lists that lose the same positions as this one does.
    pub(super) parallel: Vec<Sequence>,
}

impl Sequence {
    /// The sequences directly in span number `span`.
    pub(super) fn all_in(trace: &Trace, span: usize) -> Vec<Sequence> {
        if span >= trace.span_count() || trace.children(span).next().is_none() {
            return Vec::new();
        }
        let children = trace.children(span).collect_vec();
        let edges = || edges(trace, &children, children[children.len() - 1]);
        match trace.span(span).kind {
            SpanKind::List => {
                let length = trace.span(span).choices.start;
                let least = trace.domain(length).simplest().as_int().bits() as usize;
                vec![Sequence {
                    edges: edges(),
                    has_steps: trace.span(children[0]).kind == SpanKind::Step,
                    length: Some(length),
                    spare: trace.rank(length) as usize,
                    counter: if least > 0 { counter(trace, length, least) } else { None },
                    parallel: Vec::new(),
                }]
            }
            SpanKind::Stream => {
                vec![Sequence { edges: edges(), spare: usize::MAX, ..Sequence::default() }]
            }
            _ => Sequence::loops(trace, &children),
        }
    }

    /// A place in the code that drew more than once is taken for a loop. Each element is one turn:
    /// from a draw there to the next.
    fn loops(trace: &Trace, children: &[usize]) -> Vec<Sequence> {
        let place =
            |child: usize| (trace.span(children[child]).site, trace.span(children[child]).label);
        let draws = (0..children.len()).filter_to_vec(|&child| place(child).0.is_some());
        let places = grouped(draws, &|a, b| place(a).cmp(&place(b)));
        let turns = |visits: Vec<usize>| {
            // The last turn is taken to be as long as the one before.
            let end = 2 * visits[visits.len() - 1] - visits[visits.len() - 2];
            let starts = visits.iter().map_to_vec(|&visit| children[visit]);
            let edges = edges(trace, &starts, children[end.min(children.len()) - 1]);
            let counter = counter(trace, edges[0].1, visits.len());
            let spare = if counter.is_some() { 0 } else { usize::MAX };
            Sequence { edges, has_steps: true, spare, counter, ..Sequence::default() }
        };
        places.map_to_vec(turns)
    }

    /// The spans of lists that may have to change together: of one type, one length, or both.
    fn parallel_lists(trace: &Trace) -> Vec<Vec<usize>> {
        let is_list = |&span: &usize| {
            trace.span(span).kind == SpanKind::List && trace.children(span).next().is_some()
        };
        let lists = || (0..trace.span_count()).filter_to_vec(is_list);
        let label = |list: usize| trace.span(list).label;
        let len = |list: usize| trace.choice(trace.span(list).choices.start).as_int();
        let mut sets = grouped(lists(), &|a, b| (label(a), len(a)).cmp(&(label(b), len(b))));
        add_new(&mut sets, grouped(lists(), &|a, b| len(a).cmp(&len(b))));
        add_new(&mut sets, grouped(lists(), &|a, b| label(a).cmp(&label(b))));
        sets
    }

    /// The shortest of `lists`, with the others parallel to it.
    fn joined(trace: &Trace, lists: &[usize]) -> Option<Sequence> {
        let mut lists = lists.filter_map_to_vec(|&list| Sequence::all_in(trace, list).pop());
        let shortest = lists.remove((0..lists.len()).min_by_key(|&index| lists[index].len())?);
        Some(Sequence { parallel: lists, ..shortest })
    }

    pub(super) fn len(&self) -> usize {
        self.edges.len() - 1
    }

    pub(super) fn is_loop(&self) -> bool {
        self.has_steps && self.length.is_none()
    }

    pub(super) fn items(&self, chunk: Range<usize>) -> Range<usize> {
        self.edges[chunk.start].0..self.edges[chunk.end].0
    }

    pub(super) fn choices(&self, chunk: Range<usize>) -> Range<usize> {
        self.edges[chunk.start].1..self.edges[chunk.end].1
    }

    /// The choices of one element.
    pub(super) fn element(&self, index: usize) -> Range<usize> {
        self.choices(index..index + 1)
    }

    /// Whether two chunks hold the same values, in this sequence and in those parallel to it.
    pub(super) fn are_equal(
        &self,
        trace: &Trace,
        first: Range<usize>,
        second: Range<usize>,
    ) -> bool {
        are_equal(trace, self.choices(first.clone()), self.choices(second.clone()))
            && self.parallel.iter().all(|list| list.are_equal(trace, first.clone(), second.clone()))
    }

    /// The most elements that can go.
    pub(super) fn removable(&self, trace: &Trace) -> usize {
        let by_counter = self.counter.map_or(0, |at| trace.rank(at).min(u32::MAX.into()) as usize);
        let own = self.spare.saturating_add(by_counter).min(self.len());
        self.parallel.iter().fold(own, |most, list| most.min(list.removable(trace)))
    }

    /// The edits that delete one chunk, if it can go.
    pub(super) fn without(&self, trace: &Trace, chunk: Range<usize>) -> Option<Vec<Edit>> {
        self.without_all(trace, &[chunk])
    }

    /// The edits that give a list fewer elements in the place of a chunk, each of one value.
    pub(super) fn with_values(
        &self,
        trace: &Trace,
        chunk: Range<usize>,
        values: Vec<Choice>,
    ) -> Option<Vec<Edit>> {
        let length = reduced(trace, self.length?, chunk.len() - values.len())?;
        Some(vec![length, (self.items(chunk), Item::draws_of(&values))])
    }

    /// The edits that delete `chunks`, which must be in order, with what streams drew for them.
    pub(super) fn without_all(&self, trace: &Trace, chunks: &[Range<usize>]) -> Option<Vec<Edit>> {
        let count: usize = chunks.iter().map(Range::len).sum();
        if count > self.removable(trace) {
            return None;
        }
        let mut edits = chunks.map_to_vec(|chunk| (self.items(chunk.clone()), Vec::new()));
        edits.extend(self.length.and_then(|at| reduced(trace, at, count)));
        if count > self.spare {
            edits.extend(self.counter.and_then(|at| reduced(trace, at, count - self.spare)));
        }
        if self.has_steps {
            edits.append(&mut self.without_replies(trace, chunks));
        }
        for list in &self.parallel {
            edits.extend(list.without_all(trace, chunks)?);
        }
        Some(edits)
    }

    /// The edits that delete what streams drew while `chunks` ran.
    fn without_replies(&self, trace: &Trace, chunks: &[Range<usize>]) -> Vec<Edit> {
        let mut edits = Vec::new();
        for stream in trace.stream_spans() {
            for draw in trace.children(stream) {
                let Span { anchor, items, .. } = trace.span(draw);
                let during = chunks.partition_point(|chunk| self.edges[chunk.end].1 < anchor);
                if during < chunks.len() && self.edges[chunks[during].start].1 < anchor {
                    edits.push((items, Vec::new()));
                }
            }
        }
        edits
    }
}

/// The edit that subtracts `amount` from choice number `at`.
pub(super) fn reduced(trace: &Trace, at: usize, amount: usize) -> Option<Edit> {
    Some(trace.set(at, arithmetic::moved(trace.choice(at), Choice::Int(amount.into()), ZERO)?))
}

/// The edges of elements that start with the spans `starts`, and end with the span `last`.
fn edges(trace: &Trace, starts: &[usize], last: usize) -> Vec<(usize, usize)> {
    let mut edges =
        starts.map_to_vec(|&span| (trace.span(span).items.start, trace.span(span).choices.start));
    edges.push((trace.span(last).items.end, trace.span(last).choices.end));
    edges
}

/// The nearest integer before choice number `before` that is `count`, or else one away from it.
fn counter(trace: &Trace, before: usize, count: usize) -> Option<usize> {
    /// How many choices back it is looked for.
    const REACH: usize = 256;
    let holding = |&wanted: &usize| {
        (before.saturating_sub(REACH)..before).rfind(|&at| {
            trace.choice(at) == Choice::Int(wanted.into())
                && matches!(trace.domain(at), Domain::Int(_))
                && !trace.is_simplest(at)
        })
    };
    [count, count - 1, count + 1].iter().find_map(holding)
}

/// Whether two ranges of choices hold the same values. A choice with only one possible value does
/// not count: that is how a machine numbers its steps.
pub(super) fn are_equal(trace: &Trace, first: Range<usize>, second: Range<usize>) -> bool {
    let is_fixed =
        |at: usize| matches!(trace.domain(at), Domain::Pick(range) if range.min == range.max);
    first.len() == second.len()
        && first
            .zip(second)
            .all(|(a, b)| trace.choice(a) == trace.choice(b) || is_fixed(a) && is_fixed(b))
}

/// For each choice, whether it is in a row of equal elements of a list, and far from both its ends.
pub(super) fn repeated_choices(trace: &Trace) -> Vec<bool> {
    /// How many elements at each end of a row are not called repeated.
    const ENDS: usize = 4;
    let mut repeated = vec![false; trace.len()];
    for list in
        (0..trace.span_count()).filter_to_vec(|&span| trace.span(span).kind == SpanKind::List)
    {
        let elements = trace.children(list).collect_vec();
        let choices = |element: usize| trace.span(element).choices;
        for row in runs(&elements, &|a, b| are_equal(trace, choices(a), choices(b))) {
            if row.len() > 2 * ENDS {
                repeated[choices(row[ENDS]).start..choices(row[row.len() - ENDS]).start].fill(true);
            }
        }
    }
    repeated
}

impl Shrinker<'_> {
    /// Calls `visit` for each list, stream and loop.
    pub(super) fn for_each_sequence(&mut self, visit: &mut dyn FnMut(&mut Self, Find<'_>)) {
        self.for_each_span(&mut |shrinker, span| {
            let count = Sequence::all_in(&shrinker.best(), span).len();
            for index in 0..count {
                visit(shrinker, &|trace| Sequence::all_in(trace, span).into_iter().nth(index));
            }
            false
        });
    }

    /// Calls `visit` for each set of lists that may have to change together.
    pub(super) fn for_each_parallel(&mut self, visit: &mut dyn FnMut(&mut Self, Find<'_>)) {
        let mut index = 0;
        while index < Sequence::parallel_lists(&self.best()).len() && !self.is_done() {
            visit(self, &|trace| {
                Sequence::joined(trace, Sequence::parallel_lists(trace).get(index)?)
            });
            index += 1;
        }
    }
}
