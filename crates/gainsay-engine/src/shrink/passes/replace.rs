//! Puts something simpler in the place of a span: its simplest value, a part of itself, or another
//! alternative.

use super::delete::each_chunk;
use crate::domain::Domain;
use crate::shrink::arithmetic::{self, ZERO};
use crate::shrink::groups::{are_alike, is_branch, is_value};
use crate::shrink::sequence::Sequence;
use crate::shrink::shrinker::Shrinker;
use crate::trace::{Edit, SpanKind};
use crate::vecs::{ToVec, sorted};
use crate::{Choice, Item, Trace};
use std::mem::discriminant;
use std::ops::Range;

/// Makes whole chunks of a long list of structures the simplest. Where the list has to stay long, that
/// takes a few calls, and shrinking each element would take some for each.
pub(crate) fn with_simplest(shrinker: &mut Shrinker<'_>) {
    /// A chunk that is shorter than this is left to the other passes.
    const LONG: usize = 16;
    fn candidates(trace: &Trace, sequence: &Sequence, chunk: Range<usize>) -> Vec<Vec<Edit>> {
        let mut choices = sequence.choices(chunk.clone());
        let has_work = choices.len() > chunk.len() && choices.any(|at| !trace.is_simplest(at));
        let gaps = || [Item::Open, Item::Close].repeat(chunk.len());
        Vec::from_iter(has_work.then(|| vec![(sequence.items(chunk.clone()), gaps())]))
    }
    shrinker.for_each_sequence(&mut |shrinker, find| {
        let mut size = find(&shrinker.best()).map_or(0, |sequence| sequence.len());
        while size >= LONG && !shrinker.is_done() {
            each_chunk(shrinker, find, size, candidates);
            size /= 2;
        }
    });
}

/// `Add(1, Div(2, 0))` to `Div(2, 0)`.
pub(crate) fn with_children(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_span(&mut |shrinker, span| {
        let best = shrinker.best();
        // The largest is the likeliest to hold the fault.
        let size = |child: usize| best.span(child).choices.len();
        let children = sorted(subtrees(&best, span, false), &|a, b| size(b).cmp(&size(a)));
        children.iter().any(|&child| shrinker.improves_by(Some(vec![best.copy(child, span)])))
    });
}

/// `Not(Not(x))` to `x`, and `Eq(Not(x), Not(x))` to `Eq(x, x)`: for nodes that cannot go one at a time.
pub(crate) fn with_descendants(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_span(&mut |shrinker, span| {
        let best = shrinker.best();
        let is_equal = |&other: &usize| {
            best.span(other).items.len() == best.span(span).items.len()
                && are_alike(&best, span, other)
                && best.items_of(other) == best.items_of(span)
        };
        subtrees(&best, span, true).iter().any(|&part| {
            let equal = (span..best.span_count()).filter_to_vec(is_equal);
            let in_all = equal.map_to_vec(|to| best.copy(part, to));
            // At its depth limit, a generator may make a leaf without asking whether to branch.
            // Higher up it would take the leaf's value for the answer, so the shape goes first.
            let (place, mut shape) = best.copy(part, span);
            for at in best.span(part).choices.filter_to_vec(|&at| is_value(&best, at)) {
                shape[best.item_of(at) - best.span(part).items.start] = Item::Choice(ZERO);
            }
            shrinker.improves_by_any(vec![vec![best.copy(part, span)], in_all])
                || improves_reshaped(shrinker, span, vec![(place, shape)], part)
        })
    });
}

/// `Div(0, 1)` to `Add(0, 0)`, and `{"": 100}` to `[100]`: takes another alternative. A later one is
/// tried too, since it may be shorter.
pub(crate) fn with_alternatives(shrinker: &mut Shrinker<'_>) {
    /// How many alternatives of one choice are tried.
    const MOST: u128 = 16;
    shrinker.for_each_span(&mut |shrinker, number| {
        let best = shrinker.best();
        let span = best.span(number);
        let head = span.choices.start;
        // An alternative with no content is as short as any, and lowering covers it.
        if span.choices.len() < 2 {
            return false;
        }
        // Where users choose by hand, the choice is a draw of its own, and may be a small number.
        let (holder, domain) = (best.span(best.span_of(head)), best.domain(head));
        let content_start = match domain {
            Domain::Bool | Domain::Pick(_) if best.span_of(head) == number => {
                best.item_of(head) + 1
            }
            _ if holder.parent == number && holder.choices.len() == 1 && domain.size() <= MOST => {
                holder.items.end
            }
            _ => return false,
        };
        let others = (0..MOST)
            .filter_map_to_vec(|rank| domain.nth(rank).filter(|_| rank != best.rank(head)));
        others.iter().any(|&other| {
            let content = (content_start..span.items.end - 1, Vec::new());
            improves_reshaped(shrinker, number, vec![best.set(head, other), content], number)
        })
    });
}

/// Tries `reshaping`, which gives `span` another shape. If that case is simpler but passes, the new
/// shape is filled with the contents of the span `from`, or else with values at their bounds.
fn improves_reshaped(
    shrinker: &mut Shrinker<'_>,
    span: usize,
    reshaping: Vec<Edit>,
    from: usize,
) -> bool {
    let (best, before) = (shrinker.best(), shrinker.improvements());
    let mut simpler_case = |base: &Trace, edits: Vec<Edit>| {
        let case = shrinker.try_for_case(base.script(edits))?;
        (span < case.span_count() && case.compare(&shrinker.best()).is_lt()).then_some(case)
    };
    if let Some(empty) = simpler_case(&best, reshaping) {
        // A list gets its length in the first round, and its elements in the second.
        if let Some(filled) = simpler_case(&empty, refilled(&best, from, &empty, span)) {
            simpler_case(&filled, refilled(&best, from, &filled, span));
        }
        let content = empty.span(span).choices;
        let mut inside = arithmetic::raised(&empty, content.clone());
        for at in content.start + 1..content.end {
            if *empty.domain(at) == Domain::Bool {
                inside.push(empty.set(at, Choice::Bool(true)));
            }
        }
        for edits in [inside, arithmetic::raised(&empty, 0..empty.len())] {
            if shrinker.improvements() == before {
                shrinker.try_script(empty.script(edits));
            }
        }
    }
    shrinker.improvements() > before
}

/// The edits of `new` that put into its span `to` what the span `from` of `old` holds: subtrees,
/// lengths and values, each in the next place for one of its kind.
fn refilled(old: &Trace, from: usize, new: &Trace, to: usize) -> Vec<Edit> {
    let nodes = subtrees(old, from, false).into_iter().zip(subtrees(new, to, false));
    let mut edits = nodes.map_to_vec(|(node, place)| (new.span(place).items, old.items_of(node)));
    let mut left = old.span(from).choices.filter_to_vec(|&at| !is_branch(old, at));
    for place in new.span(to).choices {
        let fits = |&at: &usize| discriminant(old.domain(at)) == discriminant(new.domain(place));
        if let Some(index) = left.iter().position(fits) {
            edits.push(new.set(place, old.choice(left.remove(index))));
        }
    }
    edits
}

/// The smaller spans in `span` that could take its place: only the outermost, unless `at_any_depth`.
fn subtrees(trace: &Trace, span: usize, at_any_depth: bool) -> Vec<usize> {
    let (outer, mut found) = (trace.span(span), Vec::new());
    // Users who write the recursion themselves make plain draws. A draw around a node is no node.
    let is_its_node = |inner: usize| {
        (trace.span(inner).kind, trace.span(inner).label) == (SpanKind::Node, outer.label)
    };
    let is_node = outer.kind == SpanKind::Node
        || outer.kind == SpanKind::Draw && !(span + 1..outer.next).any(is_its_node);
    let mut inner = span + 1;
    while is_node && inner < outer.next {
        let is_smaller = trace.span(inner).choices.len() < outer.choices.len();
        let fits = is_smaller && are_alike(trace, span, inner);
        found.extend(fits.then_some(inner));
        inner = if fits && !at_any_depth { trace.span(inner).next } else { inner + 1 };
    }
    found
}
