use crate::generators::arguments::ranges::{RangeValue, Ranged, refuse_empty, written};
use crate::generators::inverse::{Inverted, Sink};
use crate::{Generate, Generator, Source};
use gainsay_engine::domain::IntRange;
use gainsay_engine::tape::PreparedRange;
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

/// The integers of `range`, as a generator to call `.map` on. The simplest is nearest zero, and
/// positive comes before negative: 0, 1, -1, 2.
///
/// ```
/// # use gainsay::prelude::*;
/// let dozens = ints::<u32>(1..=100).map(|n| 12 * n);
/// assert_eq!(Property::new("ints").find(dozens, |&n| n > 100), Some(108));
/// ```
#[track_caller]
#[inline]
pub fn ints<T: Integer>(range: impl RangeBounds<T>) -> Ints<T> {
    match inclusive(&range) {
        Some((min, max)) => Ints { range: T::range(min, max), values: PhantomData },
        None => refuse_empty(written(&range)),
    }
}

/// The least and the greatest value of `range`, unless it is empty.
#[inline]
pub(in crate::generators) fn inclusive<T: Integer>(range: &impl RangeBounds<T>) -> Option<(T, T)> {
    let min = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(&start) => start.successor()?,
        Bound::Unbounded => T::LEAST,
    };
    let max = match range.end_bound() {
        Bound::Included(&end) => end,
        Bound::Excluded(&end) => end.predecessor()?,
        Bound::Unbounded => T::GREATEST,
    };
    if min <= max { Some((min, max)) } else { None }
}

/// The generator that [`ints`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Ints;
///
/// let dice: Ints<u8> = ints(1..=6);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Ints<T> {
    range: IntRange,
    values: PhantomData<T>,
}

impl<T: Integer> Generator for Ints<T> {
    type Value = T;

    #[inline(always)]
    fn generate(&self, source: &mut Source) -> T {
        T::from_bits(source.tape.int(&self.range))
    }

    fn ungenerate(&self, value: &T, sink: &mut Sink) -> Inverted {
        sink.int(&self.range, T::range(*value, *value).lowest())
    }

    fn __generate_many(&self, source: &mut Source, count: usize) -> Vec<T> {
        draw_run(source, &PreparedRange::new(&self.range), count)
    }
}

fn draw_run<T: Integer>(source: &mut Source, range: &PreparedRange, count: usize) -> Vec<T> {
    let (choices, start) = source.tape.int_elements(std::any::type_name::<T>, range, count);
    if const { size_of::<T>() > size_of::<u64>() } {
        return choices.since(start).iter().map(|it| T::from_bits(it.as_int().bits())).collect();
    }
    let words = choices.words_since(start);
    if !cfg!(debug_assertions) {
        return words.iter().map(|&word| T::from_word(word)).collect();
    }
    // Without optimisation, that iterator would cost more than the draws do.
    let mut values = vec![T::from_word(0); count];
    let (slots, mut index) = (&mut values[..], count);
    while index > 0 {
        index -= 1;
        slots[index] = T::from_word(words[index]);
    }
    values
}

/// A primitive integer type.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Integer;
///
/// fn at_least<T: Integer>(least: T) -> impl Generator<Value = T> {
///     ints(least..)
/// }
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Integer: Primitive + Copy + PartialOrd + Debug {}

/// The workings of an [`Integer`].
pub(super) trait Primitive: Sized {
    const LEAST: Self;
    const GREATEST: Self;
    const ALL: &PreparedRange;
    fn successor(self) -> Option<Self>;
    fn predecessor(self) -> Option<Self>;
    fn range(min: Self, max: Self) -> IntRange;
    fn from_bits(bits: u128) -> Self;
    fn from_word(word: u64) -> Self;
}

macro_rules! integers {
    ($range:ident as $widest:ty: $($int:ty)*) => {$(
        impl Integer for $int {}

        impl Primitive for $int {
            const LEAST: $int = <$int>::MIN;
            const GREATEST: $int = <$int>::MAX;
            const ALL: &PreparedRange =
                &PreparedRange::new(&IntRange::$range(<$int>::MIN as $widest, <$int>::MAX as $widest));

            #[inline]
            fn successor(self) -> Option<$int> {
                self.checked_add(1)
            }

            #[inline(always)]
            fn predecessor(self) -> Option<$int> {
                self.checked_sub(1)
            }

            #[inline(always)]
            fn range(min: $int, max: $int) -> IntRange {
                IntRange::$range(min as $widest, max as $widest)
            }

            #[inline(always)]
            fn from_bits(bits: u128) -> $int {
                bits as $int
            }

            #[inline(always)]
            fn from_word(word: u64) -> $int {
                word as $int
            }
        }

        impl RangeValue for $int {}

        impl Ranged for $int {
            type Generator = Ints<$int>;

            #[inline]
            fn between(range: impl RangeBounds<$int>) -> Ints<$int> {
                ints(range)
            }
        }

        impl Generate for $int {
            const __IS_SCALAR: bool = true;

            #[inline]
            fn generate(source: &mut Source) -> $int {
                source.tape.int_of_constant(<$int>::ALL) as $int
            }

            #[inline]
            fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
                ints(..).ungenerate(value, sink)
            }

            #[inline]
            fn __generate_many(source: &mut Source, count: usize) -> Vec<$int> {
                draw_run(source, <$int>::ALL, count)
            }
        }
    )*};
}

integers!(unsigned as u128: u8 u16 u32 u64 u128 usize);
integers!(signed as i128: i8 i16 i32 i64 i128 isize);
