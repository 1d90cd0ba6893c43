//! `[40, 25, 35]` to `[100]`: puts the sum of some elements in their place.
//!
//! Where only a total matters, this saves lowering each number that would then be deleted anyway.

use super::Shrinker;
use super::sequence::Sequence;
use crate::domain::Domain;
use crate::trace::Edit;
use crate::{Choice, Int, Trace};

pub(super) fn sums(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_sequence(|shrinker, find| {
        let mut size = usize::MAX;
        while let Some(sequence) = find(&shrinker.best) {
            size = size.min(sequence.removable(&shrinker.best) + 1).min(sequence.elements.len());
            if size < 2 {
                return;
            }
            if !merged(&shrinker.best, &sequence, size)
                .is_some_and(|edits| shrinker.improves(edits))
            {
                size = if size == 3 { 2 } else { size / 2 };
            }
        }
    });
}

/// The edits that merge the first `size` elements, if each is one number and two are not zero.
fn merged(trace: &Trace, sequence: &Sequence, size: usize) -> Option<Vec<Edit>> {
    let choices = sequence.choices(0..size);
    let last = choices.clone().next_back().filter(|_| choices.len() == size)?;
    let domain @ Domain::Int(range) = trace.domain(last) else { return None };
    let (mut sum, mut terms) = (Int::ZERO, 0);
    for leaf in choices {
        let value = Some(trace.choice(leaf).as_int()).filter(|_| trace.domain(leaf) == domain)?;
        sum = sum.plus(value)?;
        terms += usize::from(value != Int::ZERO);
    }
    // Only the range of a whole type overflows.
    let sum = if domain.size().is_power_of_two() { range.wrap(sum) } else { sum };
    let mut edits = sequence.without(trace, 0..size - 1)?;
    edits.push(trace.set(last, Choice::Int(sum)));
    (terms > 1 && range.contains(sum)).then_some(edits)
}
