//! Floats, by range and by class.

use super::ranges::Number;
use crate::drawing::choices::{alternative, flag, value_of};
use crate::drawing::lending::with_tape;
use crate::strategy::{NewTree, Strategy};
use crate::test_runner::TestRunner;
use crate::trees::float::{Bits, FloatTree};
use gainsay::{floats, ints, Generate};
use std::marker::PhantomData;
use std::ops::{BitOr, BitOrAssign};

// The classes, from the least to the greatest bits, and then the signs.
const ZERO: u8 = 1;
const SUBNORMAL: u8 = 1 << 1;
const NORMAL: u8 = 1 << 2;
const INFINITE: u8 = 1 << 3;
const SIGNALING_NAN: u8 = 1 << 4;
const QUIET_NAN: u8 = 1 << 5;
const POSITIVE: u8 = 1 << 6;
const NEGATIVE: u8 = 1 << 7;

const SIGNS: u8 = POSITIVE | NEGATIVE;
const FINITE: u8 = SIGNS | ZERO | SUBNORMAL | NORMAL;
const ALL_BUT_SIGNALING: u8 = !SIGNALING_NAN;

const FIRST_NAN: usize = SIGNALING_NAN.ilog2() as usize;

/// How often each class comes, in the order above.
const WEIGHTS: [u32; 6] = [3, 2, 16, 2, 1, 1];

/// The floats of some classes and signs, which `|` joins. With no class they are normal, and with no
/// sign they are positive.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Classes<T>(u8, PhantomData<T>);

impl<T> Classes<T> {
    pub(crate) const FINITE: Self = Classes(FINITE, PhantomData);
}

impl<T> BitOr for Classes<T> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Classes(self.0 | other.0, PhantomData)
    }
}

impl<T> BitOrAssign for Classes<T> {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The least magnitude of a class, as bits. Each class ends where the next begins.
fn start_of<T: Bits>(class: usize) -> u64 {
    let (least_normal, infinity) = (T::LEAST_NORMAL, T::INFINITY);
    let quiet = infinity + least_normal / 2;
    [0, 1, least_normal, infinity, infinity + 1, quiet, infinity + least_normal][class]
}

impl<T: Bits + Generate> Classes<T> {
    fn has(self, class: usize) -> bool {
        let classes = if self.0 & !SIGNS == 0 { NORMAL } else { self.0 };
        classes >> class & 1 == 1
    }

    fn value(self) -> T {
        // The usual sets are one choice each, as in gainsay, and so get all of its search.
        match self.0 {
            _ if with_tape(|tape| tape.takes_only_fresh_cases()) => self.value_by_class(),
            FINITE => value_of(&floats::<T>(..).without_infinities()),
            ALL_BUT_SIGNALING => match value_of(&gainsay::any::<T>()).parts() {
                (is_negative, magnitude) if magnitude > T::INFINITY => {
                    T::of_parts(is_negative, magnitude | start_of::<T>(FIRST_NAN + 1))
                }
                (is_negative, magnitude) => T::of_parts(is_negative, magnitude),
            },
            _ => self.value_by_class(),
        }
    }

    fn value_by_class(self) -> T {
        let weights: [u32; 6] = std::array::from_fn(|at| WEIGHTS[at] * u32::from(self.has(at)));
        let class = alternative(&weights);
        let (least, greatest) = (start_of::<T>(class), start_of::<T>(class + 1) - 1);
        let magnitude = match 1 << class {
            NORMAL => {
                let range = T::of_parts(false, least)..=T::of_parts(false, greatest);
                value_of(&floats(range)).parts().1
            }
            _ => value_of(&ints(least..=greatest)),
        };
        let is_negative = if self.0 & SIGNS == SIGNS { flag(0.5) } else { self.0 & NEGATIVE != 0 };
        T::of_parts(is_negative, magnitude)
    }
}

impl<T: Bits + Generate> Strategy for Classes<T> {
    type Tree = FloatTree<T>;
    type Value = T;

    new_tree_is_a_draw!();

    fn __generate(&self, _: &mut TestRunner) -> NewTree<Self> {
        let value = self.value();
        let magnitude = value.parts().1;
        // The tree steps down through the allowed classes, and stops at the first that is not.
        let below = (0..FIRST_NAN).rev().skip_while(|&class| start_of::<T>(class) > magnitude);
        let least =
            below.take_while(|&class| self.has(class)).last().map_or(magnitude, start_of::<T>);
        Ok(FloatTree::down_to(least, value))
    }
}

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident = $bits:ident;)*) => {$(
        $(#[$doc])*
        pub const $name: Any = super::Classes(super::$bits, super::PhantomData);
    )*};
}

macro_rules! floats {
    ($($float:ident)*) => {$(
        impl Number for core::primitive::$float {
            type Tree = FloatTree<Self>;
            const BOUNDS: (Self, Self) = (Self::MIN, Self::MAX);

            fn below(self) -> Option<Self> {
                (self > Self::NEG_INFINITY).then(|| self.next_down())
            }

            fn generate(min: Self, max: Self) -> Self::Tree {
                let least = Self::clamp(0.0, min, max).parts().1;
                FloatTree::down_to(least, value_of(&floats(min..=max)))
            }
        }

        #[doc = concat!("The classes of `", stringify!($float), "`, which `|` joins.")]
        pub mod $float {
            /// The type of the constants here.
            pub type Any = super::Classes<$float>;

            /// The tree of a class, and of a range.
            pub type BinarySearch = super::FloatTree<$float>;

            constants! {
                /// Without a minus sign. If no class is joined to it, they are normal.
                POSITIVE = POSITIVE;
                /// With a minus sign. If no class is joined to it, they are normal.
                NEGATIVE = NEGATIVE;
                /// From `MIN_POSITIVE` to `MAX`. Like each class, it is positive unless it has a sign.
                NORMAL = NORMAL;
                /// Between zero and `MIN_POSITIVE`.
                SUBNORMAL = SUBNORMAL;
                /// Zero.
                ZERO = ZERO;
                /// Infinity.
                INFINITE = INFINITE;
                /// The usual kind of NaN, with any payload.
                QUIET_NAN = QUIET_NAN;
                /// The kind of NaN that may trap.
                SIGNALING_NAN = SIGNALING_NAN;
                /// Both signs, and every class but [`SIGNALING_NAN`].
                ANY = ALL_BUT_SIGNALING;
            }
        }
    )*};
}

floats!(f32 f64);
