//! The tree of a whole number, on which those of flags, characters and floats are built.

use crate::strategy::ValueTree;
use std::fmt::Debug;

/// An integer type.
pub trait Whole: Copy + Ord + Default + Debug {
    /// The number between two of one sign, rounded toward this one.
    fn halfway_to(self, other: Self) -> Self;
    /// The neighbour on the side of `other`.
    fn step_toward(self, other: Self) -> Self;
}

macro_rules! whole {
    ($($int:ty)*) => {$(
        impl Whole for $int {
            fn halfway_to(self, other: $int) -> $int {
                self + (other - self) / 2
            }

            fn step_toward(self, other: $int) -> $int {
                if self < other { self + 1 } else { self - 1 }
            }
        }
    )*};
}

for_each_integer!(whole);

/// Searches by halves for the simplest number that fails.
#[derive(Clone, Copy, Debug)]
pub struct Bisection<T> {
    /// The simplest number that has not been ruled out.
    simplest: T,
    current: T,
    failing: T,
}

impl<T: Whole> Bisection<T> {
    /// Searches from `start` toward zero.
    pub fn new(start: T) -> Bisection<T> {
        Bisection::toward(T::default(), start)
    }

    /// Searches from `start` down to `least`.
    pub fn new_above(least: T, start: T) -> Bisection<T> {
        Bisection::toward(least.min(start), start)
    }

    #[inline(always)]
    pub(crate) fn toward(simplest: T, start: T) -> Bisection<T> {
        Bisection { simplest, current: start, failing: start }
    }
}

impl<T: Whole> ValueTree for Bisection<T> {
    type Value = T;

    #[inline(always)]
    fn current(&self) -> T {
        self.current
    }

    fn simplify(&mut self) -> bool {
        self.failing = self.current;
        self.current = self.simplest.halfway_to(self.failing);
        self.current != self.failing
    }

    fn complicate(&mut self) -> bool {
        if self.current == self.failing {
            return false;
        }
        self.simplest = self.current.step_toward(self.failing);
        self.current = self.simplest.halfway_to(self.failing);
        true
    }
}
