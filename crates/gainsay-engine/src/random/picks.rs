//! Fresh flags and alternatives.

use super::{Sampler, Trait, scramble};

/// The chance of `true` in 256, by case.
static TRUTH: [u64; 16] =
    [128, 128, 128, 128, 128, 128, 128, 128, 128, 128, 64, 192, 32, 224, 8, 248];

impl Sampler {
    /// Even odds over a run, though one case may lean far either way.
    #[inline(always)]
    pub(crate) fn boolean(&mut self) -> bool {
        self.rng.next() >> 56 < TRUTH[self.setting(Trait::Truth)]
    }

    /// A bit for each of `count` alternatives that this case uses, which is never none of them.
    /// Half of all cases use them all. Past 64, alternatives share bits.
    #[inline(always)]
    fn alternatives_on(&self, count: usize) -> u64 {
        let swarm = self.setting(Trait::Swarm);
        if swarm < 8 {
            return u64::MAX;
        }
        let first = scramble(self.flavour ^ count as u64);
        let second = scramble(first);
        // Five in eight are on, or half of those.
        let most = first | second & second.rotate_left(32);
        let on = if swarm < 13 { most } else { most & first.rotate_left(32) };
        if count < 64 && on << (64 - count) == 0 || on == 0 { u64::MAX } else { on }
    }

    /// One of `count` alternatives, all alike over a run.
    #[inline]
    pub(crate) fn alternative(&mut self, count: usize) -> usize {
        let on = self.alternatives_on(count);
        loop {
            let index = self.rng.below(count);
            if on >> (index % 64) & 1 == 1 {
                return index;
            }
        }
    }

    /// An index in proportion to `weights`, or `None` if all are zero.
    pub(crate) fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        let total: u64 = weights.iter().map(|&weight| u64::from(weight)).sum();
        if total == 0 {
            return None;
        }
        let mut point = ((u128::from(self.rng.next()) * u128::from(total)) >> 64) as u64;
        let mut index = 0;
        while point >= weights[index] as u64 {
            point -= weights[index] as u64;
            index += 1;
        }
        Some(index)
    }
}
