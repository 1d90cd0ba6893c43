//! `[[0, 1], [2]]` to `[[0, 1, 2]]`: moves elements from a list into a later one of the same type.

use super::Shrinker;
use super::sequence::Sequence;
use crate::trace::{Edit, SpanKind};
use crate::{Choice, Trace};

pub(super) fn lists(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_span(|shrinker, from| {
        let best = &shrinker.best;
        let span = best.span(from);
        let is_like = |other: &usize| {
            (best.span(*other).kind, best.span(*other).label) == (SpanKind::List, span.label)
        };
        let later = if is_like(&from) { span.next..best.span_count() } else { 0..0 };
        let Some(to) = later.into_iter().find(is_like) else { return false };
        let count = best.children(from).count();
        let length =
            |list: usize| best.choice(best.span(list).choices.start).as_int().bits() as usize;
        let room = best
            .domain(best.span(to).choices.start)
            .int_range()
            .map_or(0, |range| range.highest().bits() as usize)
            - length(to);
        let spare = (best.rank(span.choices.start) as usize).min(room).min(count);

        let mut candidates = Vec::new();
        if count > 0 && room >= count {
            // The emptied list goes too, if it is an element itself.
            candidates.extend(
                deleting(best, from).map(|edits| [edits, insert(best, from, count, to)].concat()),
            );
        }
        for moved in [spare, 1].into_iter().filter(|moved| (1..=spare).contains(moved)) {
            let first = best
                .children(from)
                .nth(count - moved)
                .map_or(0, |child| best.span(child).items.start);
            let removal = vec![
                best.set(span.choices.start, Choice::Int((count - moved).into())),
                (first..span.items.end - 1, Vec::new()),
            ];
            candidates.push([removal, insert(best, from, moved, to)].concat());
        }
        candidates.into_iter().any(|edits| shrinker.improves(edits))
    });
}

/// The edits that put the last `count` elements of the list `from` at the start of the list `to`.
fn insert(trace: &Trace, from: usize, count: usize, to: usize) -> Vec<Edit> {
    let children: Vec<_> = trace.children(from).collect();
    let items =
        trace.span(children[children.len() - count]).items.start..trace.span(from).items.end - 1;
    let length = trace.span(to).choices.start;
    let longer = trace.choice(length).as_int().bits() as usize + count;
    let (place, mut replacement) = trace.set(length, Choice::Int(longer.into()));
    replacement.extend_from_slice(&trace.items(items));
    vec![(place, replacement)]
}

/// The edits that delete the nearest element of an outer list that holds `span`.
fn deleting(trace: &Trace, mut span: usize) -> Option<Vec<Edit>> {
    while trace.span(trace.span(span).parent).kind != SpanKind::List {
        span = Some(trace.span(span).parent).filter(|&parent| parent != span)?;
    }
    let outer = trace.span(span).parent;
    let index = trace.children(outer).position(|child| child == span)?;
    Sequence::all_in(trace, outer).first()?.without(trace, [index])
}
