//! Moves the parts of a case, so that simpler ones come first and lists become fewer.

use super::replace::{are_alike, is_tree_node};
use crate::shrink::groups::{grouped, sorted};
use crate::shrink::sequence::{Sequence, reduced};
use crate::shrink::shrinker::{Shrinker, Tried};
use crate::trace::{Edit, SpanKind};
use crate::{Choice, Trace};
use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

/// Parts that can change places: the children of a span that have one type, or the turns of a loop.
struct Siblings {
    trace: Arc<Trace>,
    /// The items and the choices of each.
    parts: Vec<(Range<usize>, Range<usize>)>,
}

impl Siblings {
    fn all_in(trace: Arc<Trace>, span: usize) -> Vec<Siblings> {
        if span >= trace.span_count() {
            return Vec::new();
        }
        let label = |child: usize| trace.span(child).label;
        let by_type = grouped(trace.children(span).collect(), &|a, b| label(a).cmp(&label(b)));
        let part = |child: usize| (trace.span(child).items, trace.span(child).choices);
        let children = by_type.into_iter().map(|children| children.into_iter().map(part).collect());
        let loops = Sequence::all_in(&trace, span).into_iter().filter(Sequence::is_loop);
        let turns = loops.map(|turns| {
            (0..turns.len())
                .map(|turn| (turns.items(turn..turn + 1), turns.element(turn)))
                .collect()
        });
        children.chain(turns).map(|parts| Siblings { trace: trace.clone(), parts }).collect()
    }

    fn compare(&self, first: usize, second: usize) -> Ordering {
        by_rank(&self.trace, self.parts[first].1.clone(), self.parts[second].1.clone())
    }

    /// Tries the parts that `order` names in the places from `start` on.
    fn improves_in_order(
        &self,
        shrinker: &mut Shrinker<'_>,
        start: usize,
        order: &[usize],
    ) -> bool {
        let place = |part: usize| self.parts[part].0.clone();
        let moves = (start..).zip(order).filter(|&(to, &from)| to != from);
        let edits: Vec<_> =
            moves.map(|(to, &from)| (place(to), self.trace.items(place(from)))).collect();
        !edits.is_empty() && shrinker.try_script(self.trace.script(edits)) == Tried::Better
    }

    /// Tries part number `last` in the place of `first`, with those between moved up by one.
    fn improves_with_earlier(
        &self,
        shrinker: &mut Shrinker<'_>,
        first: usize,
        last: usize,
    ) -> bool {
        self.improves_in_order(
            shrinker,
            first,
            &Vec::from_iter([last].into_iter().chain(first..last)),
        )
    }
}

/// Orders two ranges of choices by how simple they are, from the left.
fn by_rank(trace: &Trace, first: Range<usize>, second: Range<usize>) -> Ordering {
    let by_length = first.len().cmp(&second.len());
    let differing = first.zip(second).filter(|&(a, b)| trace.choice(a) != trace.choice(b));
    let mut orders = differing.map(|(a, b)| trace.rank(a).cmp(&trace.rank(b)));
    orders.find(|order| order.is_ne()).unwrap_or(by_length)
}

/// Calls `improves` for each set of siblings, again and again while it does. It may note in its last
/// argument how far it has got.
fn for_each_set(
    shrinker: &mut Shrinker<'_>,
    improves: fn(&mut Shrinker<'_>, &Siblings, &mut usize) -> bool,
) {
    shrinker.for_each_span(&mut |shrinker, span| {
        let (mut set, mut progress) = (0, 0);
        while let Some(siblings) = Siblings::all_in(shrinker.best(), span).get(set) {
            if !improves(shrinker, siblings, &mut progress) {
                (set, progress) = (set + 1, 0);
            }
        }
        false
    });
}

/// `[1, 0, 0]` to `[0, 0, 1]`: sorts siblings or, failing that, moves each as far forward as it can go.
pub(crate) fn sort(shrinker: &mut Shrinker<'_>) {
    for_each_set(shrinker, |shrinker, siblings, done| {
        let count = siblings.parts.len();
        let in_order = || sorted((0..count).collect(), &|a, b| siblings.compare(a, b));
        if *done == 0 && siblings.improves_in_order(shrinker, 0, &in_order()) {
            return false;
        }
        while *done + 1 < count && !shrinker.is_done() {
            *done += 1;
            let part = *done;
            let ahead = (0..part).rev().take_while(|&other| siblings.compare(part, other).is_lt());
            let moved = shrinker.gallop(ahead.count(), &mut |shrinker, places| {
                siblings.improves_with_earlier(shrinker, part - places, part)
            });
            if moved > 0 {
                return true;
            }
        }
        false
    });
}

/// `[2, 5, 1]` to `[1, 5, 2]`, where neither can pass the 5 alone: swaps or moves siblings that are
/// apart, and then swaps values and subtrees that are not siblings.
pub(crate) fn swap(shrinker: &mut Shrinker<'_>) {
    /// How many later parts each one is tried with.
    const REACH: usize = 12;
    for_each_set(shrinker, |shrinker, siblings, done| {
        let count = siblings.parts.len();
        while *done < count && !shrinker.is_done() {
            let first = *done;
            for last in (first + 2..count).take(REACH) {
                let is_simpler = |part: usize| siblings.compare(part, first).is_lt();
                let swapped =
                    || Vec::from_iter([last].into_iter().chain(first + 1..last).chain([first]));
                let postponed = || Vec::from_iter((first + 1..=last).chain([first]));
                if is_simpler(last) && siblings.improves_in_order(shrinker, first, &swapped())
                    || is_simpler(last) && siblings.improves_with_earlier(shrinker, first, last)
                    || is_simpler(first + 1)
                        && siblings.improves_in_order(shrinker, first, &postponed())
                {
                    return true;
                }
            }
            *done += 1;
        }
        false
    });
    shrinker.for_each_span(&mut |shrinker, number| {
        /// How many later spans are looked at.
        const SPANS: usize = 256;
        let best = shrinker.best();
        let span = best.span(number);
        if !is_tree_node(&best, number) || span.choices.clone().all(|at| best.is_simplest(at)) {
            return false;
        }
        let cousins = (span.next..best.span_count()).take(SPANS).filter(|&other| {
            best.span(other).parent != span.parent && are_alike(&best, number, other)
        });
        let simpler = cousins.take(REACH).filter(|&other| {
            by_rank(&best, best.span(other).choices, span.choices.clone()).is_lt()
        });
        shrinker.improves_with_any(
            simpler.map(|other| vec![best.copy(other, number), best.copy(number, other)]),
        )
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
