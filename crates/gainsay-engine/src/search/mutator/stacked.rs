//! Mutates a case that coverage has chosen, by a *stack* of mutations that are made at once.
//!
//! A score for `target` rises often, and so can say which mutation pays. A new edge is too rare for
//! that, so here the odds are fixed.

use super::{History, MUTATIONS, Mutator, Parent, lists, spans};
use crate::random::Rng;
use crate::trace::Edit;
use crate::{Choice, Item, Script, Trace, ablation};
use gainsay_coverage::Operands;
use std::sync::LazyLock;

/// The position of each mutation, as many times as its weight.
static BY_WEIGHT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut positions = Vec::new();
    for (at, mutation) in MUTATIONS.iter().enumerate() {
        positions.resize(positions.len() + mutation.weight, at as u8);
    }
    positions
});

/// How many mutations are made at once.
const STACKS: [usize; 8] = [1, 1, 1, 1, 1, 2, 2, 4];

/// Of this many mutants, as many as the case has choices only take something out, up to a quarter.
const TRIMMING_ODDS: usize = 256;

/// How many mutations may find that they do not suit the case.
const TRIES: usize = 16;

impl Mutator {
    /// A mutant of `trace`, which missed these `comparisons`.
    pub(in crate::search) fn stack(
        &self,
        trace: &Trace,
        donor: Option<&Trace>,
        comparisons: &[Operands],
        rng: &mut Rng,
    ) -> Option<Script> {
        if trace.is_empty() {
            return None;
        }
        let (donor, dictionary) = (donor.unwrap_or(trace), &self.dictionary);
        let history = &mut History::default();
        let parent = &mut Parent { trace, donor, comparisons, dictionary, history, rng };
        trimming(parent).or_else(|| stack(parent)).map(|edits| trace.script(edits))
    }
}

/// Now and then, edits that only take something out. A smaller case that reaches as much takes its
/// parent's place, and each later mutation counts for more.
fn trimming(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let is_due = parent.rng.below(TRIMMING_ODDS) < parent.trace.len().min(TRIMMING_ODDS / 4);
    is_due.then(|| spans::hoist(parent).or_else(|| lists::remove(parent)))?
}

fn stack(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let (mut edits, mut left) = (Vec::new(), parent.rng.pick(&STACKS));
    for _ in 0..TRIES {
        let mutation = &MUTATIONS[usize::from(parent.rng.pick(&BY_WEIGHT))];
        if ablation::is_on(mutation.name)
            && let Some(more) = (mutation.edits)(parent)
            && combine(parent.trace, &mut edits, more)
        {
            left -= 1;
        }
        if left == 0 {
            break;
        }
    }
    (!edits.is_empty()).then_some(edits)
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
