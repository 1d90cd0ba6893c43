//! `Div(0, 1)` to `Add(0, 0)`: takes another alternative, and fills it afresh.

use super::Shrinker;
use crate::domain::Domain;
use crate::trace::SpanKind;
use crate::{Choice, Int, Item};

/// How many alternatives of one choice are tried.
const MOST: u128 = 16;

pub(super) fn switch(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_span(|shrinker, index| {
        let best = &shrinker.best;
        let span = best.span(index);
        let head = span.choices.start;
        // An alternative with no content is as short as any, and lowering covers it.
        if span.choices.len() < 2
            || best.span_of(head) != index
            || !matches!(best.domain(head), Domain::Pick(_))
        {
            return false;
        }
        let (rank, domain) = (best.rank(head), best.domain(head).clone());
        let content = best.item_of(head)..span.items.end - 1;
        // A later alternative can only be simpler by being shorter.
        let others = (0..MOST).filter(|&other| other != rank).filter_map(|other| domain.nth(other));
        let mut candidates: Vec<_> =
            others.map(|choice| vec![(content.clone(), vec![Item::Choice(choice)])]).collect();

        // An earlier alternative with the same values, however its spans differ.
        let values: Vec<_> =
            span.choices.clone().skip(1).filter(|&leaf| !best.is_simplest(leaf)).collect();
        if !values.is_empty() && span.choices.len() <= MOST as usize {
            candidates.extend(
                (0..rank.min(MOST))
                    .filter_map(|other| domain.nth(other))
                    .map(|choice| vec![best.set(head, choice)]),
            );
        }
        candidates.into_iter().any(|edits| shrinker.improves(edits))
    });
}

/// `{"": 100}` to `[100]`: keeps one subtree, under another kind of branch.
pub(super) fn rewrap(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_span(|shrinker, index| {
        let best = &shrinker.best;
        let (span, head) = (best.span(index), best.span(index).choices.start);
        if span.choices.len() < 3
            || best.span_of(head) != index
            || !matches!(best.domain(head), Domain::Pick(_))
        {
            return false;
        }
        let matters = |&inner: &usize| {
            best.span(inner).kind == SpanKind::Node
                && !best.span(inner).choices.clone().all(|leaf| best.is_simplest(leaf))
        };
        let Some(subtree) = (index + 1..span.next).find(matters) else { return false };
        let alone = [&[Item::Open], &best.items_of(subtree)[..], &[Item::Close]].concat();
        let one = Item::Choice(Choice::Int(Int::ONE));
        let in_a_list =
            [&[Item::Open, Item::Open, one], &alone[..], &[Item::Close, Item::Close]].concat();
        let content = best.item_of(head)..span.items.end - 1;
        let others = (0..MOST)
            .filter(|&other| other != best.rank(head))
            .filter_map(|other| best.domain(head).nth(other));
        let candidates: Vec<_> = others
            .flat_map(|other| {
                [&alone, &in_a_list].map(|items| [&[Item::Choice(other)], &items[..]].concat())
            })
            .collect();
        candidates.into_iter().any(|items| shrinker.improves(vec![(content.clone(), items)]))
    });
}
