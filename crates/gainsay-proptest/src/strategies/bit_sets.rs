//! Sets of bits. Fewer bits are simpler.

use super::subsets::positions;
use crate::bits::{BitSetLike, BitSetValueTree};
use crate::collection::SizeRange;
use crate::drawing::lending::with_tape;
use crate::strategy::{NewTree, Strategy};
use crate::test_runner::TestRunner;
use std::any::type_name;
use std::marker::PhantomData;

/// Sets in which each allowed bit may be set or not.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct BitSetStrategy<T> {
    start: usize,
    end: usize,
    mask: Option<T>,
}

impl<T: BitSetLike> BitSetStrategy<T> {
    /// Allows the bits in `start..end`.
    pub const fn new(start: usize, end: usize) -> Self {
        BitSetStrategy { start, end, mask: None }
    }

    /// Allows the bits that are set in `mask`.
    pub fn masked(mask: T) -> Self {
        BitSetStrategy { start: 0, end: mask.len(), mask: Some(mask) }
    }
}

impl<T: BitSetLike> Strategy for BitSetStrategy<T> {
    type Tree = BitSetValueTree<T>;
    type Value = T;

    new_tree_is_a_draw!();

    fn __generate(&self, _: &mut TestRunner) -> NewTree<Self> {
        let bits = self.start..self.end;
        with_tape(|tape| tape.expect_elements(type_name::<bool>, bits.len()));
        let allowed = bits.filter(|&at| self.mask.as_ref().is_none_or(|mask| mask.test(at)));
        Ok(BitSetValueTree::new(self.end, allowed.filter(|_| with_tape(|tape| tape.boolean())), 0))
    }
}

/// Sets with a given number of bits.
#[derive(Clone, Debug)]
#[must_use]
pub struct SampledBitSetStrategy<T> {
    size: SizeRange,
    bits: SizeRange,
    set: PhantomData<T>,
}

impl<T: BitSetLike> SampledBitSetStrategy<T> {
    /// Sets `size` of the `bits`.
    ///
    /// # Panics
    ///
    /// If `size` allows more than there are.
    #[track_caller]
    pub fn new(size: impl Into<SizeRange>, bits: impl Into<SizeRange>) -> Self {
        let bits: SizeRange = bits.into();
        let size = SizeRange::within(size, bits.end_excl().saturating_sub(bits.start()));
        SampledBitSetStrategy { size, bits, set: PhantomData }
    }
}

impl<T: BitSetLike> Strategy for SampledBitSetStrategy<T> {
    type Tree = BitSetValueTree<T>;
    type Value = T;

    new_tree_is_a_draw!();

    fn __generate(&self, _: &mut TestRunner) -> NewTree<Self> {
        let (start, end) = (self.bits.start(), self.bits.end_excl());
        let set = positions(end.saturating_sub(start), &self.size).into_iter().map(|at| start + at);
        Ok(BitSetValueTree::new(end, set, self.size.start()))
    }
}

macro_rules! module {
    ($name:ident: $set:ty $(, $any:item)?) => {
        #[doc = concat!("Sets of bits in a `", stringify!($set), "`.")]
        pub mod $name {
            use crate::bits::{BitSetStrategy, SampledBitSetStrategy};
            use crate::collection::SizeRange;

            $($any)?

            /// Any of the bits in `start..end`.
            pub fn between(start: usize, end: usize) -> BitSetStrategy<$set> {
                BitSetStrategy::new(start, end)
            }

            /// Any of the bits that are set in `mask`.
            pub fn masked(mask: $set) -> BitSetStrategy<$set> {
                BitSetStrategy::masked(mask)
            }

            /// `size` of the `bits`. It panics if `size` allows more than there are.
            #[track_caller]
            pub fn sampled(
                size: impl Into<SizeRange>,
                bits: impl Into<SizeRange>,
            ) -> SampledBitSetStrategy<$set> {
                SampledBitSetStrategy::new(size, bits)
            }
        }
    };
}

macro_rules! integers {
    ($($int:ident)*) => {$(
        module! {
            $int: $int,
            /// Any of the type's bits.
            pub const ANY: BitSetStrategy<$int> = BitSetStrategy::new(0, $int::BITS as usize);
        }
    )*};
}

pub(crate) mod types {
    for_each_integer!(integers);
    module!(bool_vec: Vec<bool>);
    #[cfg(feature = "bit-set")]
    module!(bitset: bit_set::BitSet);
}
