//! Moves the parts of a case, so that simpler ones come first and lists become fewer.

use crate::shrink::groups::{are_alike, grouped};
use crate::shrink::sequence::{Sequence, reduced};
use crate::shrink::shrinker::{Shrinker, Tried};
use crate::trace::{Edit, SpanKind};
use crate::vecs::{ToVec, sorted};
use crate::{Choice, Trace};
use std::cmp::Ordering;
use std::ops::Range;

/// Orders two ranges of choices by how simple they are, from the left.
fn by_rank(trace: &Trace, first: Range<usize>, second: Range<usize>) -> Ordering {
    for (a, b) in first.clone().zip(second.clone()) {
        if trace.choice(a) != trace.choice(b) && trace.rank(a) != trace.rank(b) {
            return trace.rank(a).cmp(&trace.rank(b));
        }
    }
    first.len().cmp(&second.len())
}

/// `[1, 0, 0]` to `[0, 0, 1]`: sorts the children of a span that have one type, and the turns of a loop.
pub(crate) fn sort(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_span(&mut |shrinker, span| {
        let best = shrinker.best();
        let label = |child: usize| best.span(child).label;
        let by_type = grouped(best.children(span).collect_vec(), &|a, b| label(a).cmp(&label(b)));
        let loops = Sequence::all_in(&best, span).filter_to_vec(Sequence::is_loop);
        by_type.iter().any(|children| {
            let child = |index: usize| best.span(children[index]);
            shrinker.improves_by(in_order(&best, children.len(), &|index| {
                (child(index).items, child(index).choices)
            }))
        }) || loops.iter().any(|turns| {
            shrinker.improves_by(in_order(&best, turns.len(), &|turn| {
                (turns.items(turn..turn + 1), turns.element(turn))
            }))
        })
    });
}

/// The edits that sort `count` parts, of which `part` gives the items and the choices. `None` if
/// they are in order.
fn in_order(
    trace: &Trace,
    count: usize,
    part: &dyn Fn(usize) -> (Range<usize>, Range<usize>),
) -> Option<Vec<Edit>> {
    let order = |a: usize, b: usize| by_rank(trace, part(a).1, part(b).1);
    let sources = sorted((0..count).collect(), &order);
    let edits = (0..count).filter_map_to_vec(|to| {
        order(to, sources[to]).is_ne().then(|| (part(to).0, trace.items(part(sources[to]).0)))
    });
    (!edits.is_empty()).then_some(edits)
}

/// `[2, 5, 1]` to `[1, 5, 2]`: swaps a span with an earlier one of its type that is less simple.
pub(crate) fn swap(shrinker: &mut Shrinker<'_>) {
    /// How many earlier spans are looked at, and how many of those are tried if the nearest is no help.
    const REACH: usize = 512;
    const TRIES: usize = 12;
    shrinker.for_each_span(&mut |shrinker, number| {
        let best = shrinker.best();
        let earlier = (number.saturating_sub(REACH)..number).rev().filter_to_vec(|&other| {
            best.span(other).next <= number
                && are_alike(&best, number, other)
                && by_rank(&best, best.span(number).choices, best.span(other).choices).is_lt()
        });
        let mut improves = |shrinker: &mut Shrinker<'_>, count: usize| {
            let other = earlier[count - 1];
            let edits = vec![best.copy(other, number), best.copy(number, other)];
            shrinker.try_script(best.script(edits)) == Tried::Better
        };
        shrinker.gallop(earlier.len(), &mut improves) > 0
            || (2..=earlier.len().min(TRIES)).any(|count| improves(shrinker, count))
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
        let mut joins = |to: usize| shrinker.improves_by_any(joinings(&best, from, to));
        later.clone().rfind(is_alike).is_some_and(&mut joins)
            || later.clone().find(is_alike).is_some_and(&mut joins)
    });
}

/// The candidates that move elements from the end of one list to the start of another: all of them,
/// with the emptied list deleted; as many as can go; and one.
fn joinings(trace: &Trace, from: usize, to: usize) -> Vec<Vec<Edit>> {
    let Some(source) = Sequence::all_in(trace, from).pop() else { return Vec::new() };
    let (from_length, to_length) = (trace.span(from).choices.start, trace.span(to).choices.start);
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
    let mut candidates = Vec::new();
    if room == source.len()
        && let (Some(deletion), Some(all)) = (deleting(trace, from), moving(room))
    {
        candidates.push([deletion, all].concat());
    }
    if spare > 0 {
        candidates.extend(moving(spare));
        candidates.extend(moving(1));
    }
    candidates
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
