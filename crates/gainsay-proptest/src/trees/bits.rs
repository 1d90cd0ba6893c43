//! The tree of a set of bits.

use crate::bits::BitSetLike;
use crate::strategy::ValueTree;

/// A tree that tries to do without each bit in turn.
#[derive(Clone, Copy, Debug)]
pub struct BitSetValueTree<T> {
    bits: T,
    /// How many bits must stay set.
    least: usize,
    next: usize,
    /// The bit that the last step cleared.
    cleared: Option<usize>,
}

impl<T: BitSetLike> BitSetValueTree<T> {
    /// The set of `positions`, with room for `len` bits.
    pub(crate) fn new(
        len: usize,
        positions: impl IntoIterator<Item = usize>,
        least: usize,
    ) -> Self {
        let mut bits = T::new_bitset(len);
        positions.into_iter().for_each(|at| bits.set(at));
        BitSetValueTree { bits, least, next: 0, cleared: None }
    }
}

impl<T: BitSetLike> ValueTree for BitSetValueTree<T> {
    type Value = T;

    fn current(&self) -> T {
        self.bits.clone()
    }

    fn simplify(&mut self) -> bool {
        let next_set = (self.next..self.bits.len()).find(|&at| self.bits.test(at));
        self.cleared = next_set.filter(|_| self.bits.count() > self.least);
        if let Some(at) = self.cleared {
            self.bits.clear(at);
            self.next = at + 1;
        }
        self.cleared.is_some()
    }

    fn complicate(&mut self) -> bool {
        self.cleared.take().map(|at| self.bits.set(at)).is_some()
    }
}
