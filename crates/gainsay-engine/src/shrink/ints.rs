//! `-48_213` to `10`: moves integers toward their simplest value, alone or all by one offset.

use super::descend::Effort;
use super::{Outcome, Shrinker};
use crate::domain::Domain;
use crate::{Choice, Int, Trace};

/// The number at `leaf` less its simplest value, or zero if it is no number.
pub(super) fn offset(trace: &Trace, leaf: usize) -> Int {
    match trace.get(leaf).map(|found| (found.as_int(), trace.domain(leaf))) {
        Some((value, Domain::Int(range))) => value.minus(range.simplest()).unwrap_or(Int::ZERO),
        _ => Int::ZERO,
    }
}

pub(super) fn distance(trace: &Trace, leaf: usize) -> u128 {
    offset(trace, leaf).magnitude()
}

/// Numbers that move as one, and keep their differences.
pub(super) struct Formation {
    values: Vec<(usize, Int)>,
    /// The offset of the one that is nearest its simplest value.
    pub(super) lead: Int,
}

impl Formation {
    pub(super) fn of(trace: &Trace, choices: &[usize]) -> Option<Formation> {
        let values = choices.iter().map(|&leaf| Some((leaf, trace.get(leaf)?.as_int())));
        let lead = choices
            .iter()
            .map(|&leaf| offset(trace, leaf))
            .min_by_key(|offset| offset.magnitude())?;
        Some(Formation { values: values.collect::<Option<_>>()?, lead })
            .filter(|_| lead != Int::ZERO)
    }

    /// Tries the formation with its lead at the offset `to`.
    pub(super) fn attempt(&self, shrinker: &mut Shrinker<'_>, to: Int) -> Outcome {
        let moved = |&(leaf, value): &(usize, Int)| {
            Some((leaf, Choice::Int(value.minus(self.lead)?.plus(to)?)))
        };
        match self.values.iter().map(moved).collect::<Option<Vec<_>>>() {
            Some(values) => shrinker.attempt_values(&values),
            None => Outcome::Discarded,
        }
    }

    /// Tries the formation with its lead on the same side, at `distance`.
    pub(super) fn attempt_distance(&self, shrinker: &mut Shrinker<'_>, distance: u128) -> Outcome {
        self.attempt(shrinker, Int::new(self.lead.negative, distance))
    }
}

pub(super) fn lower(shrinker: &mut Shrinker<'_>, choices: &[usize]) {
    while let Some(formation) = Formation::of(&shrinker.best, choices) {
        let (negative, start) = (formation.lead.negative, formation.lead.magnitude());
        if formation.attempt(shrinker, Int::ZERO) == Outcome::Better {
            return;
        }
        let mirrored = |shrinker: &mut Shrinker<'_>, distance| {
            formation.attempt(shrinker, Int::new(!negative, distance)) == Outcome::Better
        };
        if negative && mirrored(shrinker, start) {
            continue;
        }
        // One is often enough, where all that matters is not to be zero.
        if start > 2
            && shrinker.first_time("one", Choice::Int(formation.lead))
            && formation.attempt_distance(shrinker, 1) == Outcome::Better
        {
            continue;
        }
        let least = shrinker.descend(start, Effort::IfSloped, |shrinker, distance| {
            formation.attempt_distance(shrinker, distance)
        });
        // The nearest simpler value on the other side of zero.
        let across = if negative { least } else { least.saturating_sub(1) };
        if across == 0 || !mirrored(shrinker, across) {
            return;
        }
    }
}
