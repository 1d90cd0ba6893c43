//! Mutations that change values, and leave the shape of the case alone.

use super::line_search::{LineSearch, moved};
use super::{Parent, some_edits};
use crate::Choice;
use crate::domain::Domain;
use crate::trace::Edit;

/// Moves one number by a stride of any size. If that changes the score, further strides follow.
pub(super) fn start_line_search(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let at = parent.any_choice();
    let mut line = LineSearch::through(parent.trace, at, parent.rng)?;
    let edit = line.next_edit(parent.trace)?;
    parent.history.line_search = Some(line);
    Some(vec![edit])
}

/// Gives one choice the value next to its own.
pub(super) fn nudge(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let at = parent.any_choice();
    let nudged = parent.rng.neighbour_of(parent.trace.choice(at))?;
    parent.trace.domain(at).contains(nudged).then(|| vec![parent.trace.set(at, nudged)])
}

/// Puts one number at an end of its range.
pub(super) fn set_to_bound(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let at = parent.any_choice();
    let bound = parent.rng.pick(&parent.trace.domain(at).ends()?);
    (bound != parent.trace.choice(at)).then(|| vec![parent.trace.set(at, bound)])
}

/// Moves every number further along the way that it has come since an ancestor. That follows a
/// ridge which no single number can.
pub(super) fn keep_going(Parent { trace, history, rng, .. }: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let ancestor = history.ancestors.get(rng.below(history.ancestors.len()))?;
    if ancestor.len() != trace.span(0).choices.len() {
        return None;
    }
    let factor = rng.pick(&[0.5, 1.0, 2.0]);
    let onward = |(at, earlier): (usize, &Choice)| {
        let stride = (trace.choice(at).as_float() - earlier.as_float()) * factor;
        Some(trace.set(at, moved(trace.choice(at), trace.domain(at), stride)?))
    };
    some_edits(ancestor.iter().enumerate().filter_map(onward))
}

/// Gives a new value to every choice that is not known to matter. On a plateau, that tries them all
/// in one case for the one that leads off it.
pub(super) fn redraw_what_does_not_matter(
    Parent { trace, history, rng, .. }: &mut Parent<'_>,
) -> Option<Vec<Edit>> {
    let free = (0..trace.len()).filter(|&at| history.matters.get(at) != Some(&true));
    some_edits(free.filter_map(|at| match trace.domain(at) {
        Domain::Length(_) => None,
        Domain::Float(_) | Domain::Char(_) => Some(trace.clear(trace.span_of(at))),
        domain => {
            let rank = (u128::from(rng.next()) << 64 | u128::from(rng.next())) % domain.size();
            Some(trace.set(at, domain.nth(rank)?))
        }
    }))
}
