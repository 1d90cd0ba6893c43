//! `[-6, -3, 0]` to `[0, 3, 6]`, and `(6, 8, 10)` to `(3, 4, 5)`: shifts or divides all numbers of a
//! type, which keeps their differences or their ratios.

use super::{Shrinker, renumber};
use crate::domain::Domain;
use crate::{Choice, Int};

pub(super) fn greatest_common_divisor(mut first: u128, mut second: u128) -> u128 {
    while second > 0 {
        (first, second) = (second, first % second);
    }
    first
}

pub(super) fn groups(shrinker: &mut Shrinker<'_>) {
    for group in renumber::groups(&shrinker.best) {
        let best = &shrinker.best;
        let Domain::Int(range) = *best.domain(group[0]) else { continue };
        let value = |leaf: usize| best.choice(leaf).as_int();
        let divisor = (group.iter())
            .fold(0, |common, &leaf| greatest_common_divisor(common, value(leaf).magnitude()));
        let (mut shifted, mut divided) = (Vec::new(), Vec::new());
        for &leaf in &group {
            let from_first = value(leaf).minus(value(group[0]));
            if let Some(moved) = from_first.and_then(|offset| offset.plus(range.simplest())) {
                shifted.push((leaf, Choice::Int(moved)));
            }
            let quotient = Int::new(value(leaf).negative, value(leaf).magnitude() / divisor.max(1));
            divided.push((leaf, Choice::Int(quotient)));
        }
        // Pairs have moves of their own.
        if group.len() > 2 && (shrinker.improves_with(&shifted) || shrinker.improves_with(&divided))
        {
            return;
        }
    }
}
