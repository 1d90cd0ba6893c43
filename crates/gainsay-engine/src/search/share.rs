//! Divides the cases between fresh ones and mutants, in proportion to what each kind has paid of
//! late. Pay is counted and never timed, so that a seed repeats its search.
//!
//! Most cases are mutants while they are raising a score, and half once that has stalled. With
//! nothing to guide it, the search makes mutants only where nearly all fresh cases are discarded.

/// About this many of the latest cases of each kind count.
const WINDOW: f64 = 48.0;

/// Fresh cases never stop, since they find what no small change leads to.
const GREATEST_SHARE: f64 = 0.875;

/// What one case was worth, where a valid fresh case is worth 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pay(f64);

impl Pay {
    pub(super) const DISCARDED: Pay = Pay(0.0);
    pub(super) const VALID: Pay = Pay(1.0);
    /// It is mostly like a case that has passed already.
    pub(super) const MUTANT_OF_SAMPLE: Pay = Pay(1.0 / 64.0);
    /// It is like a case that somebody cares about.
    pub(super) const MUTANT_OF_STARTING_POINT: Pay = Pay(1.0 / 6.0);
    /// It raised a score.
    pub(super) const GAIN: Pay = Pay(24.0);
}

/// The latest cases of one kind.
#[derive(Clone, Copy, Debug)]
struct Account {
    cases: f64,
    pay: f64,
}

impl Account {
    const fn expecting(pay: Pay) -> Account {
        Account { cases: 1.0, pay: pay.0 }
    }

    fn add(&mut self, cases: f64, each: Pay) {
        let (cases, pay) = (self.cases + cases, self.pay + cases * each.0);
        let kept = (WINDOW / cases).min(1.0);
        *self = Account { cases: cases * kept, pay: pay * kept };
    }

    /// It is never zero, so that a kind whose luck has been bad gets further turns.
    fn mean(&self) -> f64 {
        (self.pay + Pay::MUTANT_OF_SAMPLE.0) / self.cases
    }
}

#[derive(Debug)]
pub(super) struct Share {
    fresh: Account,
    mutants: Account,
    /// Valid fresh cases that are not in their account yet, which keeps arithmetic off the fast path.
    pending: u64,
    /// The share of the mutants, out of `u64::MAX`.
    threshold: u64,
}

impl Default for Share {
    fn default() -> Share {
        let (fresh, mutants) =
            (Account::expecting(Pay::VALID), Account::expecting(Pay::MUTANT_OF_SAMPLE));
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

    pub(super) fn count(&mut self, is_mutant: bool, pay: Pay) {
        self.fresh.add(std::mem::take(&mut self.pending) as f64, Pay::VALID);
        if is_mutant { &mut self.mutants } else { &mut self.fresh }.add(1.0, pay);
        self.divide();
    }

    /// Forgets what mutants have paid, since the corpus has better parents for those to come.
    pub(super) fn expect_of_mutants(&mut self, pay: Pay) {
        self.mutants = Account::expecting(pay);
        self.divide();
    }

    fn divide(&mut self) {
        let share = self.mutants.mean() / (self.mutants.mean() + self.fresh.mean());
        self.threshold = (share.min(GREATEST_SHARE) * u64::MAX as f64) as u64;
    }
}
