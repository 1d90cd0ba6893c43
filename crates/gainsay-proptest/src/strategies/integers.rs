//! Integers. The simplest is nearest zero.

use super::ranges::Number;
use crate::drawing::choices::value_of;
use crate::drawing::lending::with_source;
use crate::strategy::{NewTree, Strategy};
use crate::test_runner::{Reason, TestRunner};
use crate::trees::bisection::{Bisection, Whole};
use gainsay::{any, ints, Generate, Generator};
use std::marker::PhantomData;

/// Any value of an integer type.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct AnyInteger<T>(PhantomData<T>);

impl<T: Whole + Generate> Strategy for AnyInteger<T> {
    type Tree = Bisection<T>;
    type Value = T;

    new_tree_is_a_draw!();

    fn __generate(&self, _: &mut TestRunner) -> NewTree<Self> {
        Ok(Bisection::new(with_source(T::generate)))
    }

    fn __generate_many(&self, _: &mut TestRunner, count: usize) -> Result<Vec<Self::Tree>, Reason> {
        Ok(many(&any(), T::default(), count))
    }
}

fn many<T: Whole>(
    generator: &impl Generator<Value = T>,
    simplest: T,
    count: usize,
) -> Vec<Bisection<T>> {
    let values = with_source(|source| generator.__generate_many(source, count));
    values.into_iter().map(|value| Bisection::toward(simplest, value)).collect()
}

macro_rules! numbers {
    ($($int:ident)*) => {$(
        impl Number for $int {
            type Tree = Bisection<$int>;
            const BOUNDS: ($int, $int) = ($int::MIN, $int::MAX);

            fn below(self) -> Option<$int> {
                self.checked_sub(1)
            }

            fn generate(min: $int, max: $int) -> Self::Tree {
                Bisection::toward(0.clamp(min, max), value_of(&ints(min..=max)))
            }

            fn generate_many(min: $int, max: $int, count: usize) -> Option<Vec<Self::Tree>> {
                Some(many(&ints(min..=max), 0.clamp(min, max), count))
            }
        }
    )*};
}

for_each_integer!(numbers);

macro_rules! modules {
    ($($int:ident)*) => {$(
        #[doc = concat!("Any `", stringify!($int), "`.")]
        pub mod $int {
            use super::super::{AnyInteger, Bisection, PhantomData};

            /// The type of [`ANY`].
            pub type Any = AnyInteger<$int>;

            /// The tree of [`ANY`], and of a range.
            pub type BinarySearch = Bisection<$int>;

            /// Any value of the type.
            pub const ANY: Any = AnyInteger(PhantomData);
        }
    )*};
}

pub(crate) mod types {
    for_each_integer!(modules);
}
