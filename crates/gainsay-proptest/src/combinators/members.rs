//! A tuple, an array or a `Vec` of strategies gives one value from each.

use crate::array::ArrayValueTree;
use crate::collection::VecValueTree;
use crate::drawing::lending::with_tape;
use crate::strategy::{NewTree, Strategy};
use crate::test_runner::{Reason, TestRunner};
use crate::tuple::TupleValueTree;
use std::any::type_name;

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        impl<$($name: Strategy),*> Strategy for ($($name,)*) {
            type Tree = TupleValueTree<($($name::Tree,)*)>;
            type Value = ($($name::Value,)*);

            new_tree_is_a_draw!();

            fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
                Ok(TupleValueTree::new(($(runner.draw(&self.$index)?,)*)))
            }
        }
    };
}

for_each_tuple!(tuple);

impl<S: Strategy, const N: usize> Strategy for [S; N] {
    type Tree = ArrayValueTree<[S::Tree; N]>;
    type Value = [S::Value; N];

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        draw_each(self, runner).map(ArrayValueTree::new)
    }
}

impl<S: Strategy> Strategy for Vec<S> {
    type Tree = VecValueTree<S::Tree>;
    type Value = Vec<S::Value>;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(VecValueTree::new(draw_each(self, runner)?, self.len()))
    }
}

fn draw_each<S: Strategy>(members: &[S], runner: &mut TestRunner) -> Result<Vec<S::Tree>, Reason> {
    with_tape(|tape| tape.expect_elements(type_name::<S::Value>, members.len()));
    members.iter().map(|member| runner.draw(member)).collect()
}
