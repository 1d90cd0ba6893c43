//! Arrays whose elements come from one strategy.

use crate::array::ArrayValueTree;
use crate::drawing::lending::with_tape;
use crate::strategy::{NewTree, Strategy};
use crate::test_runner::TestRunner;
use std::any::type_name;
use std::marker::PhantomData;

/// An array of values of `element`, as long as its type says.
pub fn uniform<S: Strategy, const N: usize>(element: S) -> UniformArrayStrategy<S, [S::Value; N]> {
    UniformArrayStrategy::new(element)
}

/// The strategy that [`uniform`] gives. `T` is the array.
#[must_use]
pub struct UniformArrayStrategy<S, T>(S, PhantomData<fn() -> T>);

opaque_debug!(UniformArrayStrategy<S, T>);

impl<S, T> UniformArrayStrategy<S, T> {
    /// As [`uniform`].
    pub fn new(element: S) -> Self {
        UniformArrayStrategy(element, PhantomData)
    }
}

impl<S: Clone, T> Clone for UniformArrayStrategy<S, T> {
    fn clone(&self) -> Self {
        UniformArrayStrategy::new(self.0.clone())
    }
}

impl<S: Copy, T> Copy for UniformArrayStrategy<S, T> {}

impl<S: Strategy, const N: usize> Strategy for UniformArrayStrategy<S, [S::Value; N]> {
    type Tree = ArrayValueTree<[S::Tree; N]>;
    type Value = [S::Value; N];

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        with_tape(|tape| tape.expect_elements(type_name::<S::Value>, N));
        self.0.__generate_many(runner, N).map(ArrayValueTree::new)
    }
}

macro_rules! lengths {
    ($($function:ident $len:literal)*) => {$(
        #[doc = concat!("An array of ", $len, " values of `element`.")]
        pub fn $function<S: Strategy>(element: S) -> UniformArrayStrategy<S, [S::Value; $len]> {
            uniform(element)
        }
    )*};
}

lengths! {
    uniform1 1 uniform2 2 uniform3 3 uniform4 4 uniform5 5 uniform6 6 uniform7 7 uniform8 8
    uniform9 9 uniform10 10 uniform11 11 uniform12 12 uniform13 13 uniform14 14 uniform15 15
    uniform16 16 uniform17 17 uniform18 18 uniform19 19 uniform20 20 uniform21 21 uniform22 22
    uniform23 23 uniform24 24 uniform25 25 uniform26 26 uniform27 27 uniform28 28 uniform29 29
    uniform30 30 uniform31 31 uniform32 32
}
