//! `[0, 2, 1]` to `[1, 0]`: deletes an element, and mends the numbers that relied on it.

use super::Shrinker;
use super::sequence::Sequence;
use crate::domain::Domain;
use crate::trace::Edit;
use crate::{Choice, Int, Trace};

/// A longer sequence would take too many calls for a move that seldom applies.
const LONGEST: usize = 64;

/// Calls `adjustments` for each element, and tries its deletion with each set of edits returned.
fn delete_with(
    shrinker: &mut Shrinker<'_>,
    adjustments: fn(&Trace, &Sequence, usize) -> Vec<Vec<Edit>>,
) {
    shrinker.for_each_sequence(|shrinker, find| {
        let mut index = 0;
        while let Some(sequence) = find(&shrinker.best)
            .filter(|found| (index + 1..=LONGEST).contains(&found.elements.len()))
        {
            let Some(deletion) = sequence.without(&shrinker.best, [index]) else { return };
            let mut sets = adjustments(&shrinker.best, &sequence, index)
                .into_iter()
                .filter(|set| !set.is_empty());
            if !sets.any(|set| shrinker.improves([deletion.clone(), set].concat())) {
                index += 1;
            }
        }
    });
}

/// Deletes chunks from the start of a long list, and lowers the numbers that could be positions in
/// it, or its length, by as much.
pub(super) fn long_prefixes(shrinker: &mut Shrinker<'_>) {
    /// A shorter list is renumbered one element at a time.
    const LONG: usize = 8;
    shrinker.for_each_sequence(|shrinker, find| {
        let mut size = usize::MAX;
        while let Some(sequence) = find(&shrinker.best).filter(|found| found.elements.len() > LONG)
        {
            let count = sequence.elements.len();
            size = size.min(count / 2);
            if size < 2 {
                return;
            }
            // The first element may be a header that gives the length of the rest.
            let (best, body) = (&shrinker.best, sequence.choices(1..count));
            let is_position = |leaf: &usize| {
                let value = best.choice(*leaf).as_int();
                matches!(best.domain(*leaf), Domain::Int(_))
                    && (Int::from(size + 1)..=Int::from(count)).contains(&value)
            };
            let positions = (0..body.start).chain(body.end..best.len()).filter(is_position);
            let lowered = |leaf: usize| {
                Some(best.set(leaf, Choice::Int(best.choice(leaf).as_int().minus(size.into())?)))
            };
            let edits: Vec<_> = positions.filter_map(lowered).collect();
            let deletion = sequence.without(best, 1..=size).filter(|_| !edits.is_empty());
            if !deletion.is_some_and(|deletion| shrinker.improves([deletion, edits].concat())) {
                size /= 2;
            }
        }
    });
}

/// Lowers the numbers that could be positions after the deleted element.
pub(super) fn renumbering(shrinker: &mut Shrinker<'_>) {
    delete_with(shrinker, |trace, sequence, index| {
        let count = sequence.elements.len();
        let (inside, gone) = (sequence.choices(0..count), sequence.choices(index..index + 1));
        let lowered = |wanted: &dyn Fn(usize, &Domain) -> bool| {
            let positions = (0..trace.len())
                .filter(|leaf| !gone.contains(leaf) && wanted(*leaf, trace.domain(*leaf)));
            let edits = positions.filter_map(|leaf| {
                let value = trace.choice(leaf).as_int();
                let is_later = (Int::from(index + 1)..=Int::from(count)).contains(&value)
                    && !trace.is_simplest(leaf);
                Some(trace.set(leaf, Choice::Int(value.minus(Int::ONE).filter(|_| is_later)?)))
            });
            edits.collect()
        };
        vec![
            lowered(&|_, domain| matches!(domain, Domain::Int(_))),
            lowered(&|leaf, domain| {
                !inside.contains(&leaf) && matches!(domain, Domain::Int(_) | Domain::Pick(_))
            }),
            // References to what earlier items made are seldom numbered like the items.
            (gone.end..inside.end)
                .filter(|&leaf| matches!(trace.domain(leaf), Domain::Int(_)) && gone.len() > 1)
                .filter_map(|leaf| {
                    Some(trace.set(leaf, trace.domain(leaf).nth(trace.rank(leaf).checked_sub(1)?)?))
                })
                .collect(),
        ]
    });
}

/// A test that walks a list and then calls a double: the element goes with the replies that it got,
/// so that a later fault still meets the element that it met before.
pub(super) fn with_replies(shrinker: &mut Shrinker<'_>) {
    /// The most replies that one element is taken to have got from one stream.
    const MOST_REPLIES: usize = 3;
    delete_with(shrinker, |trace, sequence, _| {
        let is_plain =
            |draw: &usize| trace.span(*draw).choices.clone().all(|leaf| trace.is_simplest(leaf));
        let is_in_main = sequence.elements[0].items.start < trace.span(0).items.end;
        let mut sets = Vec::new();
        for stream in trace.sections().skip(1).filter(|_| is_in_main && !sequence.has_steps) {
            if !trace.children(stream).all(|draw| is_plain(&draw)) {
                let leading = trace.children(stream).take_while(is_plain).take(MOST_REPLIES);
                let gone: Vec<Edit> =
                    leading.map(|draw| (trace.span(draw).items.clone(), Vec::new())).collect();
                sets.extend((1..=gone.len()).map(|count| gone[..count].to_vec()));
            }
        }
        sets
    });
}

/// `[1, 1, 98]` to `[100]`: a neighbour takes over the deleted element's amount, or all it can hold.
pub(super) fn compensating(shrinker: &mut Shrinker<'_>) {
    delete_with(shrinker, |trace, sequence, index| {
        let numbers = |index: usize| {
            let choices =
                sequence.elements.get(index).map_or(0..0, |element| element.choices.clone());
            choices.filter(|&leaf| super::is_value(trace.domain(leaf))).rev()
        };
        let last = sequence.elements.len() - 1;
        let heir = if index == last { index.wrapping_sub(1) } else { index + 1 };
        let mut sets = Vec::new();
        for (from, to) in numbers(index).zip(numbers(heir)).take(2) {
            let (amount, held) = (trace.choice(from), trace.choice(to));
            if amount.as_float() == 0.0 || super::is_amid_twins(trace, from) {
                continue;
            }
            let values = match trace.domain(to) {
                Domain::Int(range) => {
                    let (amount, held) = (amount.as_int(), held.as_int());
                    let bound = if held.negative { range.lowest() } else { range.highest() };
                    [held.plus(amount).map(|sum| range.wrap(sum)), held.times(amount), Some(bound)]
                        .map(|value| value.map(Choice::Int))
                }
                Domain::Char(set) => {
                    let last = set.ranges().last().filter(|_| !trace.is_simplest(from));
                    [last.map(|range| Choice::Char(range.1)), None, None]
                }
                _ => [Some(Choice::float(held.as_float() + amount.as_float())), None, None],
            };
            let values = values
                .into_iter()
                .flatten()
                .filter(|&value| value != held && trace.domain(to).contains(value));
            sets.extend(values.map(|value| vec![trace.set(to, value)]));
        }
        sets
    });
}

/// `["a", "b", "aa"]` to `["a", "b", "c"]`: a list that is longer only to differ from others takes a
/// value that the case does not have yet.
pub(super) fn with_a_new_value(shrinker: &mut Shrinker<'_>) {
    delete_with(shrinker, |trace, sequence, index| {
        let kept = sequence.elements[sequence.elements.len() - 1].choices.clone();
        let is_a_pair = (index, sequence.elements.len(), kept.len()) == (0, 2, 1);
        let has_company = trace.len() > 2 * sequence.choices(0..1).len() + 2;
        if !(is_a_pair && has_company && trace.len() <= LONGEST) {
            return Vec::new();
        }
        let domain = trace.domain(kept.start);
        let is_used = |value: &Choice| {
            (0..trace.len())
                .any(|leaf| trace.choice(leaf) == *value && trace.domain(leaf) == domain)
        };
        let unused = (0..).map_while(|rank| domain.nth(rank)).find(|value| !is_used(value));
        vec![Vec::from_iter(unused.map(|value| trace.set(kept.start, value)))]
    });
}
