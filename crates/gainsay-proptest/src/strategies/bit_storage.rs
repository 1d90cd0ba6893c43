//! The types that can hold a set of bits.

use std::fmt::Debug;

/// A set of bits.
#[expect(clippy::len_without_is_empty, reason = "the methods are proptest's")]
pub trait BitSetLike: Clone + Debug {
    /// An empty set, with room for `len` bits.
    fn new_bitset(len: usize) -> Self;

    /// A position that all the set bits are below.
    fn len(&self) -> usize;

    /// Whether this bit is set.
    fn test(&self, at: usize) -> bool;

    /// Sets this bit.
    fn set(&mut self, at: usize);

    /// Clears this bit.
    fn clear(&mut self, at: usize);

    /// How many bits are set.
    fn count(&self) -> usize {
        (0..self.len()).filter(|&at| self.test(at)).count()
    }
}

macro_rules! integers {
    ($($int:ident)*) => {$(
        impl BitSetLike for $int {
            fn new_bitset(_: usize) -> $int {
                0
            }

            fn len(&self) -> usize {
                $int::BITS as usize
            }

            fn test(&self, at: usize) -> bool {
                self >> at & 1 == 1
            }

            fn set(&mut self, at: usize) {
                *self |= 1 << at;
            }

            fn clear(&mut self, at: usize) {
                *self &= !(1 << at);
            }

            fn count(&self) -> usize {
                self.count_ones() as usize
            }
        }
    )*};
}

for_each_integer!(integers);

impl BitSetLike for Vec<bool> {
    fn new_bitset(len: usize) -> Self {
        vec![false; len]
    }

    fn len(&self) -> usize {
        Vec::len(self)
    }

    fn test(&self, at: usize) -> bool {
        self.get(at) == Some(&true)
    }

    fn set(&mut self, at: usize) {
        self.resize(Vec::len(self).max(at + 1), false);
        self[at] = true;
    }

    fn clear(&mut self, at: usize) {
        if let Some(bit) = self.get_mut(at) {
            *bit = false;
        }
    }
}

#[cfg(feature = "bit-set")]
impl BitSetLike for bit_set::BitSet {
    fn new_bitset(len: usize) -> Self {
        bit_set::BitSet::with_capacity(len)
    }

    fn len(&self) -> usize {
        self.get_ref().len()
    }

    fn test(&self, at: usize) -> bool {
        self.contains(at)
    }

    fn set(&mut self, at: usize) {
        self.insert(at);
    }

    fn clear(&mut self, at: usize) {
        self.remove(at);
    }
}

/// A set of any number of bits.
#[derive(Clone, Debug)]
pub struct VarBitSet(Vec<bool>);

impl VarBitSet {
    /// The first `len` bits.
    pub fn saturated(len: usize) -> Self {
        VarBitSet(vec![true; len])
    }
}

impl BitSetLike for VarBitSet {
    fn new_bitset(len: usize) -> Self {
        VarBitSet(Vec::new_bitset(len))
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn test(&self, at: usize) -> bool {
        self.0.test(at)
    }

    fn set(&mut self, at: usize) {
        self.0.set(at);
    }

    fn clear(&mut self, at: usize) {
        BitSetLike::clear(&mut self.0, at);
    }
}

impl FromIterator<usize> for VarBitSet {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        let mut bits = VarBitSet(Vec::new());
        positions.into_iter().for_each(|at| bits.set(at));
        bits
    }
}
