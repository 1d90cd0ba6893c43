//! A range of numbers is a strategy.

use crate::drawing::refuse_empty;
use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::{Reason, TestRunner};
use rand::distr::uniform::{SampleUniform, UniformSampler};
use std::fmt::Debug;
use std::ops::{Range, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};

/// A primitive integer or float.
pub trait Number: Copy + PartialOrd + Debug {
    type Tree: ValueTree<Value = Self>;
    /// Where an open range ends. For floats these are finite.
    const BOUNDS: (Self, Self);

    fn below(self) -> Option<Self>;

    fn generate(min: Self, max: Self) -> Self::Tree;

    /// The elements of a list, if this type has a way to draw them all at once.
    fn generate_many(_min: Self, _max: Self, _count: usize) -> Option<Vec<Self::Tree>> {
        None
    }
}

#[inline]
fn checked<T: Number>(min: T, max: Option<T>, range: &dyn Debug) -> (T, T) {
    match max {
        Some(max) if min <= max => (min, max),
        _ => refuse_empty(format_args!("range {range:?}")),
    }
}

macro_rules! ranges {
    ($($range:ident: |$it:ident| $min:expr, $max:expr;)*) => {$(
        impl<T: Number> Strategy for $range<T> {
            type Tree = T::Tree;
            type Value = T;

            new_tree_is_a_draw!();

            fn __generate(&self, _: &mut TestRunner) -> NewTree<Self> {
                let $it = self;
                let (min, max) = checked($min, $max, self);
                Ok(T::generate(min, max))
            }

            fn __generate_many(
                &self,
                runner: &mut TestRunner,
                count: usize,
            ) -> Result<Vec<T::Tree>, Reason> {
                let $it = self;
                let all_at_once = || {
                    let (min, max) = checked($min, $max, self);
                    T::generate_many(min, max, count)
                };
                match (count > 0).then(all_at_once).flatten() {
                    Some(trees) => Ok(trees),
                    None => (0..count).map(|_| runner.draw(self)).collect(),
                }
            }
        }
    )*};
}

ranges! {
    Range: |range| range.start, range.end.below();
    RangeInclusive: |range| *range.start(), Some(*range.end());
    RangeFrom: |range| range.start, Some(T::BOUNDS.1);
    RangeTo: |range| T::BOUNDS.0, range.end.below();
    RangeToInclusive: |range| T::BOUNDS.0, Some(range.end);
}

/// A number in `min..=max` from the runner's RNG, with all alike.
///
/// # Panics
///
/// If the range is empty.
pub fn sample_uniform_incl<X: SampleUniform>(runner: &mut TestRunner, min: X, max: X) -> X {
    X::Sampler::sample_single_inclusive(min, max, runner.rng())
        .unwrap_or_else(|_| refuse_empty(format_args!("range")))
}
