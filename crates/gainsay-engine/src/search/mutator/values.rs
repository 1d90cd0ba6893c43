//! Mutations that change values, and leave the shape of the case alone.

use super::dictionary::Word;
use super::line_search::{LineSearch, moved};
use super::tokens::any_value;
use super::units::choice_for;
use super::{Parent, some_edits};
use crate::domain::Domain;
use crate::trace::Edit;
use crate::vecs::ToVec;
use crate::{Choice, Int};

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
    some_edits(ancestor.iter().enumerate().filter_map_to_vec(onward))
}

/// Gives a new value to every choice that is not known to matter. On a plateau, that tries them all
/// in one case for the one that leads off it.
pub(super) fn redraw_what_does_not_matter(
    Parent { trace, history, rng, .. }: &mut Parent<'_>,
) -> Option<Vec<Edit>> {
    let free = (0..trace.len()).filter_to_vec(|&at| history.matters.get(at) != Some(&true));
    some_edits(free.filter_map_to_vec(|at| match trace.domain(at) {
        Domain::Length(_) => None,
        Domain::Float(_) | Domain::Char(_) => Some(trace.clear(trace.span_of(at))),
        domain => {
            let rank = (u128::from(rng.next()) << 64 | u128::from(rng.next())) % domain.size();
            Some(trace.set(at, domain.nth(rank)?))
        }
    }))
}

/// Gives one choice any other value. What was drawn for one alternative is then read by another.
pub(super) fn change(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let at = parent.any_choice();
    let value = any_value(parent.trace.domain(at), parent.rng)?;
    set(parent, at, value)
}

/// Flips one bit of a number, or moves it a little.
pub(super) fn change_bits(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let at = parent.any_choice();
    let Domain::Int(range) = parent.trace.domain(at) else { return None };
    let (value, rng) = (parent.trace.choice(at).as_int(), &mut *parent.rng);
    let bit = 1 << rng.below((range.max - range.min).checked_ilog2()? as usize + 1);
    let changed = match rng.one_in(2) {
        true => Int { bits: value.bits ^ bit, ..value },
        false => value.plus(Int::new(rng.one_in(2), 1 + rng.below(16) as u128))?,
    };
    set(parent, at, Choice::Int(range.wrap(changed)))
}

/// Gives one choice the value of another of its kind, as two steps that use one key have.
pub(super) fn copy_another(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let (trace, at, start) = (parent.trace, parent.any_choice(), parent.any_choice());
    let domain = Some(trace.domain(at)).filter(|domain| !matches!(domain, Domain::Length(_)))?;
    let is_alike = |&other: &usize| trace.domain(other) == domain;
    let other = (start..trace.len()).find(is_alike).or_else(|| (0..start).find(is_alike))?;
    set(parent, at, trace.choice(other))
}

/// Gives one choice a value that the code looks for.
pub(super) fn set_to_word(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let at = parent.any_choice();
    let &Word::Integer(word) = parent.dictionary.any_word(parent.rng)? else { return None };
    set(parent, at, choice_for(parent.trace.domain(at), word)?)
}

fn set(parent: &Parent<'_>, at: usize, value: Choice) -> Option<Vec<Edit>> {
    (value != parent.trace.choice(at)).then(|| vec![parent.trace.set(at, value)])
}
