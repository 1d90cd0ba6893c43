//! Divides the cases between fresh ones and mutants, in proportion to the mean *reward* of the
//! latest cases of each kind. A reward is counted and never timed, so that a seed repeats its
//! search.
//!
//! Most cases are mutants while they are raising a score, and half once that has stalled. With
//! nothing to guide it, the search makes mutants only where nearly all fresh cases are discarded.

/// About this many of the latest cases of each kind count.
const WINDOW: f64 = 48.0;

/// Fresh cases never stop, since they find what no small change leads to.
const GREATEST_SHARE: f64 = 0.875;

/// What one case was worth, where a valid fresh case is worth 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reward(f64);

impl Reward {
    pub(super) const DISCARDED: Reward = Reward(0.0);
    pub(super) const VALID: Reward = Reward(1.0);
    /// It is mostly like a case that has passed already.
    pub(super) const MUTANT_OF_SAMPLE: Reward = Reward(1.0 / 64.0);
    /// It is like a case that somebody cares about.
    pub(super) const MUTANT_OF_STARTING_POINT: Reward = Reward(1.0 / 6.0);
    /// It raised a score.
    pub(super) const GAIN: Reward = Reward(24.0);
}

/// The latest cases of one kind.
#[derive(Clone, Copy, Debug)]
struct RecentRewards {
    cases: f64,
    reward: f64,
}

impl RecentRewards {
    const fn expecting(reward: Reward) -> RecentRewards {
        RecentRewards { cases: 1.0, reward: reward.0 }
    }

    fn add(&mut self, cases: f64, each: Reward) {
        let (cases, reward) = (self.cases + cases, self.reward + cases * each.0);
        let kept = (WINDOW / cases).min(1.0);
        *self = RecentRewards { cases: cases * kept, reward: reward * kept };
    }

    /// It is never zero, so that a kind whose luck has been bad gets further turns.
    fn mean(&self) -> f64 {
        (self.reward + Reward::MUTANT_OF_SAMPLE.0) / self.cases
    }
}

#[derive(Debug)]
pub(super) struct Share {
    fresh: RecentRewards,
    mutants: RecentRewards,
    /// Valid fresh cases that are not in `fresh` yet, which keeps arithmetic off the fast path.
    pending: u64,
    /// The share of the mutants, out of `u64::MAX`.
    threshold: u64,
}

impl Default for Share {
    fn default() -> Share {
        let (fresh, mutants) = (
            RecentRewards::expecting(Reward::VALID),
            RecentRewards::expecting(Reward::MUTANT_OF_SAMPLE),
        );
        let mut share = Share { fresh, mutants, pending: 0, threshold: 0 };
        share.divide();
        share
    }
}

impl Share {
    #[inline(always)]
    pub(super) fn is_mutants_turn(&self, random_bits: u64) -> bool {
        random_bits < self.threshold
    }

    #[inline(always)]
    pub(super) fn count_valid_fresh(&mut self) {
        self.pending += 1;
    }

    pub(super) fn count(&mut self, is_mutant: bool, reward: Reward) {
        self.fresh.add(std::mem::take(&mut self.pending) as f64, Reward::VALID);
        if is_mutant { &mut self.mutants } else { &mut self.fresh }.add(1.0, reward);
        self.divide();
    }

    /// Forgets the rewards of mutants, since the corpus has better parents for those to come.
    pub(super) fn expect_of_mutants(&mut self, reward: Reward) {
        self.mutants = RecentRewards::expecting(reward);
        self.divide();
    }

    fn divide(&mut self) {
        let share = self.mutants.mean() / (self.mutants.mean() + self.fresh.mean());
        self.threshold = (share.min(GREATEST_SHARE) * u64::MAX as f64) as u64;
    }
}
