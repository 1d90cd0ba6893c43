//! What a climb has learned of the choices, and the moves that change many of them at once.

use crate::domain::Domain;
use crate::random::Rng;
use crate::trace::Edit;
use crate::{Choice, Trace};
use std::collections::VecDeque;

/// How many earlier summits are kept, to tell which way the climb is heading.
const TRAIL: usize = 12;

/// Choices are known by position, so what is known fades or is put right as lists change.
#[derive(Debug, Default)]
pub(super) struct Terrain {
    /// Whether the score fell when each choice was last changed alone.
    matters: Vec<bool>,
    trail: VecDeque<Vec<Choice>>,
}

impl Terrain {
    /// Learns from `tried`, a neighbour of `summit` that did or did not score lower.
    pub(super) fn probe(&mut self, summit: &Trace, tried: &[Choice], lost: bool) {
        let pairs = (0..summit.len()).map(|at| summit.choice(at)).zip(tried).enumerate();
        let mut changed = pairs.filter(|(_, (old, new))| old != *new);
        if let (Some((leaf, _)), None) = (changed.next(), changed.next()) {
            self.matters.resize(self.matters.len().max(leaf + 1), false);
            self.matters[leaf] = lost;
        }
    }

    /// Remembers a summit that has just been beaten.
    pub(super) fn leave(&mut self, summit: &Trace) {
        if self.trail.len() == TRAIL {
            self.trail.pop_front();
        }
        self.trail.push_back(summit.choices().main);
    }

    /// Gives a new value to every choice that is not known to matter. On a plateau, that tries them
    /// all in one case for the one that leads off it.
    pub(super) fn scatter(&self, trace: &Trace, rng: &mut Rng) -> Vec<Edit> {
        let free = (0..trace.len()).filter(|&leaf| self.matters.get(leaf) != Some(&true));
        let mut any_value = |leaf: usize| match trace.domain(leaf) {
            Domain::Length(_) => None,
            Domain::Float(_) | Domain::Char(_) => Some(trace.clear(trace.span_of(leaf))),
            domain => {
                let rank = (u128::from(rng.next()) << 64 | u128::from(rng.next())) % domain.size();
                Some(trace.set(leaf, domain.nth(rank)?))
            }
        };
        free.filter_map(&mut any_value).collect()
    }

    /// Moves every number on the way that it has come since an earlier summit, which follows a
    /// ridge that no single number can.
    pub(super) fn follow(&self, trace: &Trace, rng: &mut Rng) -> Vec<Edit> {
        let earlier = self.trail.get(rng.below(self.trail.len()));
        let Some(earlier) = earlier.filter(|earlier| earlier.len() == trace.span(0).choices.len())
        else {
            return Vec::new();
        };
        let factor = rng.pick(&[0.5, 1.0, 2.0]);
        let onward = |(leaf, &earlier): (usize, &Choice)| {
            let now = trace.choice(leaf);
            let stride = (now.as_float() - earlier.as_float()) * factor;
            Some(trace.set(leaf, super::line::moved(now, trace.domain(leaf), stride)?))
        };
        earlier.iter().enumerate().filter_map(onward).collect()
    }
}
