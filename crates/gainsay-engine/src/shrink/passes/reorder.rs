//! Moves the parts of a case, so that simpler ones come first and lists become fewer.

use crate::shrink::groups::{are_alike, grouped, sorted};
use crate::shrink::sequence::{Sequence, reduced};
use crate::shrink::shrinker::{Shrinker, Tried};
use crate::trace::{Edit, SpanKind};
use crate::{Choice, Trace};
use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

/// Parts of `trace` that can change places: the children of a span that have one type, or the turns
/// of a loop.
struct Siblings {
    trace: Arc<Trace>,
    /// The items and the choices of each.
    parts: Vec<(Range<usize>, Range<usize>)>,
}

impl Siblings {
    /// Set number `set` of those in `span`.
    fn find(trace: Arc<Trace>, span: usize, set: usize) -> Option<Siblings> {
        let children = (span < trace.span_count()).then(|| trace.children(span).collect())?;
        let by_type = grouped(children, &|a, b| trace.span(a).label.cmp(&trace.span(b).label));
        let parts = if let Some(children) = by_type.get(set) {
            children.iter().map(|&at| (trace.span(at).items, trace.span(at).choices)).collect()
        } else {
            let mut loops = Sequence::all_in(&trace, span).into_iter().filter(Sequence::is_loop);
            let turns = loops.nth(set - by_type.len())?;
            (0..turns.len()).map(|at| (turns.items(at..at + 1), turns.element(at))).collect()
        };
        Some(Siblings { trace, parts })
    }

    fn compare(&self, first: usize, second: usize) -> Ordering {
        by_rank(&self.trace, self.parts[first].1.clone(), self.parts[second].1.clone())
    }

    /// Tries the parts that `order` names in the places from `start` on.
    fn improves(&self, shrinker: &mut Shrinker<'_>, start: usize, order: Vec<usize>) -> bool {
        let place = |part: usize| self.parts[part].0.clone();
        let moves = (start..).zip(order).filter(|(to, from)| to != from);
        let edits: Vec<_> =
            moves.map(|(to, from)| (place(to), self.trace.items(place(from)))).collect();
        !edits.is_empty() && shrinker.try_script(self.trace.script(edits)) == Tried::Better
    }

    /// Moves `part` past as many of the less simple parts just before it as it can.
    fn moves_forward(&self, shrinker: &mut Shrinker<'_>, part: usize) -> bool {
        let is_open = !shrinker.is_done();
        let ahead =
            (0..part).rev().take_while(|&other| is_open && self.compare(part, other).is_lt());
        let moved = shrinker.gallop(ahead.count(), &mut |shrinker, places| {
            let start = part - places;
            self.improves(shrinker, start, [part].into_iter().chain(start..part).collect())
        });
        moved > 0
    }
}

/// Orders two ranges of choices by how simple they are, from the left.
fn by_rank(trace: &Trace, first: Range<usize>, second: Range<usize>) -> Ordering {
    let by_length = first.len().cmp(&second.len());
    let differing = first.zip(second).filter(|&(a, b)| trace.choice(a) != trace.choice(b));
    let mut orders = differing.map(|(a, b)| trace.rank(a).cmp(&trace.rank(b)));
    orders.find(|order| order.is_ne()).unwrap_or(by_length)
}

/// `[1, 0, 0]` to `[0, 0, 1]`: sorts siblings or, failing that, moves each as far forward as it can go.
pub(crate) fn sort(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_span(&mut |shrinker, span| {
        let (mut set, mut next) = (0, 0);
        while let Some(siblings) = Siblings::find(shrinker.best(), span, set) {
            let count = siblings.parts.len();
            let in_order = || sorted((0..count).collect(), &|a, b| siblings.compare(a, b));
            let is_sorted = next == 0 && siblings.improves(shrinker, 0, in_order());
            let moves = |&part: &usize| !is_sorted && siblings.moves_forward(shrinker, part);
            (set, next) = (next..count).find(moves).map_or((set + 1, 0), |part| (set, part + 1));
        }
        false
    });
}

/// `[2, 5, 1]` to `[1, 5, 2]`, where neither can pass the 5 alone: swaps a span with a later one of
/// its type, wherever that is.
pub(crate) fn swap(shrinker: &mut Shrinker<'_>) {
    /// How many later spans are looked at, and how many of those are tried.
    const REACH: usize = 256;
    const TRIES: usize = 12;
    shrinker.for_each_span(&mut |shrinker, number| {
        let best = shrinker.best();
        let span = best.span(number);
        let simpler = (span.next..best.span_count()).take(REACH).filter(|&other| {
            are_alike(&best, number, other)
                && by_rank(&best, best.span(other).choices, span.choices.clone()).is_lt()
        });
        let swapped = |other| vec![best.copy(other, number), best.copy(number, other)];
        shrinker.improves_with_any(simpler.take(TRIES).map(swapped))
    });
}

/// `[[0, 1], [2]]` to `[[0, 1, 2]]`: moves elements from a list into the last or the next of its type.
pub(crate) fn join(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_span(&mut |shrinker, from| {
        let best = shrinker.best();
        let list = best.span(from);
        let is_alike = |&other: &usize| {
            (best.span(other).kind, best.span(other).label) == (SpanKind::List, list.label)
        };
        let later = if is_alike(&from) { list.next..best.span_count() } else { 0..0 };
        let targets =
            [later.clone().rfind(is_alike), later.clone().find(is_alike)].into_iter().flatten();
        shrinker.improves_with_any(targets.flat_map(|to| joinings(&best, from, to)))
    });
}

/// The candidates that move elements from the end of one list to the start of another: all of them,
/// with the emptied list deleted; as many as can go; and one.
fn joinings(trace: &Trace, from: usize, to: usize) -> Vec<Vec<Edit>> {
    let Some(source) = Sequence::all_in(trace, from).pop() else { return Vec::new() };
    let [from_length, to_length] = [from, to].map(|list| trace.span(list).choices.start);
    let room = trace.domain(to_length).size() - 1 - trace.rank(to_length);
    let room = room.min(source.len() as u128) as usize;
    let spare = room.min(trace.rank(from_length) as usize);
    let moving = |count: usize| -> Option<Vec<Edit>> {
        let items = source.items(source.len() - count..source.len());
        let longer = trace.choice(to_length).as_int().plus(count.into())?;
        let (place, length) = trace.set(to_length, Choice::Int(longer));
        let arrival = (place, [length, trace.items(items.clone())].concat());
        Some(vec![reduced(trace, from_length, count)?, (items, Vec::new()), arrival])
    };
    let emptied =
        (room == source.len()).then(|| Some([deleting(trace, from)?, moving(room)?].concat()));
    let counts = [spare, 1].into_iter().filter(|count| (1..=spare).contains(count));
    emptied.flatten().into_iter().chain(counts.filter_map(moving)).collect()
}

/// The edits that delete the element of an outer list that holds `span`, if there is one.
fn deleting(trace: &Trace, mut span: usize) -> Option<Vec<Edit>> {
    while trace.span(trace.span(span).parent).kind != SpanKind::List {
        span = Some(trace.span(span).parent).filter(|&parent| parent != span)?;
    }
    let outer = trace.span(span).parent;
    let index = trace.children(outer).position(|child| child == span)?;
    Sequence::all_in(trace, outer).first()?.without(trace, index..index + 1)
}
