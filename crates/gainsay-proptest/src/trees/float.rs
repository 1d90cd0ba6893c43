//! The tree of a float.

use super::bisection::Bisection;
use crate::strategy::ValueTree;
use gainsay::generators::Float;

/// A float as its sign and the bits of its magnitude, which are ordered as the magnitudes are.
pub trait Bits: Float {
    const LEAST_NORMAL: u64;
    const INFINITY: u64;

    fn parts(self) -> (bool, u64);
    fn of_parts(is_negative: bool, magnitude: u64) -> Self;
}

macro_rules! bits {
    ($($float:ident)*) => {$(
        impl Bits for $float {
            const LEAST_NORMAL: u64 = $float::MIN_POSITIVE.to_bits() as u64;
            const INFINITY: u64 = $float::INFINITY.to_bits() as u64;

            fn parts(self) -> (bool, u64) {
                (self.is_sign_negative(), self.abs().to_bits() as u64)
            }

            fn of_parts(is_negative: bool, magnitude: u64) -> $float {
                let magnitude = $float::from_bits(magnitude as _);
                if is_negative { -magnitude } else { magnitude }
            }
        }
    )*};
}

bits!(f32 f64);

/// Searches by halves for the least magnitude that fails.
#[derive(Clone, Copy, Debug)]
pub struct FloatTree<T> {
    start: T,
    /// All beyond infinity stands for the NaN that it started from.
    magnitude: Bisection<u64>,
}

impl<T: Bits> FloatTree<T> {
    /// Searches from `start` toward zero.
    pub fn new(start: T) -> Self {
        FloatTree::down_to(0, start)
    }

    pub(crate) fn down_to(least: u64, start: T) -> Self {
        FloatTree {
            start,
            magnitude: Bisection::new_above(least, start.parts().1.min(T::INFINITY + 1)),
        }
    }
}

impl<T: Bits> ValueTree for FloatTree<T> {
    type Value = T;

    fn current(&self) -> T {
        match self.magnitude.current() {
            magnitude if magnitude > T::INFINITY => self.start,
            magnitude => T::of_parts(self.start.parts().0, magnitude),
        }
    }

    shrinks_as!(magnitude);
}
