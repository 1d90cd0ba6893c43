//! Fresh flags and alternatives.

use super::{Sampler, Setting, scramble};

/// The chance of `true` in 256, by case.
static TRUTH: [u64; 16] =
    [128, 128, 128, 128, 128, 128, 128, 128, 128, 128, 64, 192, 32, 224, 8, 248];

impl Sampler {
    /// Even odds over a run, though one case may lean far either way.
    #[inline(always)]
    pub(crate) fn boolean(&mut self) -> bool {
        self.rng.next() >> 56 < TRUTH[self.setting(Setting::Truth)]
    }

    /// A bit for each of `count` alternatives that this case uses, which is never none of them.
    /// Half of all cases use them all. Past 64, alternatives share bits.
    #[inline(always)]
    fn alternatives_on(&self, count: usize) -> u64 {
        let setting = self.setting(Setting::Alternatives);
        if setting < 8 {
            return u64::MAX;
        }
        let first = scramble(self.swarm ^ count as u64);
        let second = scramble(first);
        // Five in eight are on, or half of those.
        let most = first | second & second.rotate_left(32);
        let on = if setting < 13 { most } else { most & first.rotate_left(32) };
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
}
