//! Mutates a case that coverage has chosen.
//!
//! A score for `target` rises often, and so can say which mutation pays. A new edge is too rare for
//! that, so here the odds are fixed, and several mutations may be made at once.

use super::{Clues, History, Mutation, Parent, lists, operands, runs, spans, values};
use crate::random::Rng;
use crate::trace::Edit;
use crate::{Choice, Item, Script, Trace};
use std::sync::LazyLock;

/// Each with its weight.
const ODDS: [(Mutation, usize); 23] = [
    (values::change, 12),
    (values::nudge, 2),
    (values::change_bits, 4),
    (values::copy_another, 3),
    (values::set_to_word, 6),
    (operands::solve_any, 6),
    (runs::insert_unit, 8),
    (runs::insert_fresh, 4),
    (runs::write_word, 14),
    (runs::write_digits, 3),
    (runs::write_integer, 6),
    (lists::insert, 3),
    (lists::remove, 10),
    (lists::duplicate, 4),
    (lists::repeat, 2),
    (lists::borrow, 14),
    (lists::swap, 1),
    (lists::fill, 1),
    (lists::redraw, 1),
    (spans::redraw, 2),
    (spans::splice, 4),
    (spans::graft, 3),
    (spans::hoist, 2),
];

/// The position of each mutation, as many times as its weight.
static TICKETS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    ODDS.iter().zip(0..).flat_map(|(&(_, weight), position)| vec![position; weight]).collect()
});

/// How many mutations are made at once.
const STACKS: [usize; 8] = [1, 1, 1, 1, 1, 2, 2, 4];

/// Of this many mutants, as many as the case has choices only take something out, up to a quarter.
const TRIMMING_ODDS: usize = 256;

/// How many mutations may find that they do not suit the case.
const TRIES: usize = 16;

pub(in crate::search) fn guided_mutant(
    trace: &Trace,
    donor: &Trace,
    clues: Clues<'_>,
    rng: &mut Rng,
) -> Option<Script> {
    if trace.is_empty() {
        return None;
    }
    let (mut edits, mut left) = (Vec::new(), rng.pick(&STACKS));
    let mut parent = Parent { trace, donor, clues, history: &mut History::default(), rng };
    // A smaller case that reaches as much takes its place, and each later mutation counts for more.
    if parent.rng.below(TRIMMING_ODDS) < trace.len().min(TRIMMING_ODDS / 4) {
        let trim = [spans::hoist, lists::remove].into_iter().find_map(|trim| trim(&mut parent));
        if let Some(edits) = trim {
            return Some(trace.script(edits));
        }
    }
    for _ in 0..TRIES {
        let mutation = ODDS[usize::from(parent.rng.pick(&TICKETS))].0;
        if mutation(&mut parent).is_some_and(|more| combine(trace, &mut edits, more)) {
            left -= 1;
        }
        if left == 0 {
            break;
        }
    }
    (!edits.is_empty()).then(|| trace.script(edits))
}

/// Adds `more` to `edits`, unless they overlap. Two changes of one list's length add up.
fn combine(trace: &Trace, edits: &mut Vec<Edit>, more: Vec<Edit>) -> bool {
    if edits.is_empty() {
        *edits = more;
        return true;
    }
    let overlaps = |a: &Edit, b: &Edit| a.0.start < b.0.end && b.0.start < a.0.end;
    let length = |a: &Edit, b: &Edit| match (&a.1[..], &b.1[..]) {
        (&[Item::Choice(first)], &[Item::Choice(second)]) if a.0 == b.0 => {
            let old = trace.length_at_item(a.0.start)?;
            Some(Choice::Int(first.as_int().plus(second.as_int())?.minus(old)?))
        }
        _ => None,
    };
    if more.iter().any(|new| edits.iter().any(|it| overlaps(it, new) && length(it, new).is_none()))
    {
        return false;
    }
    for new in more {
        match edits.iter_mut().find_map(|edit| Some((length(edit, &new)?, edit))) {
            Some((sum, edit)) => edit.1[0] = Item::Choice(sum),
            None => edits.push(new),
        }
    }
    true
}
