//! `bool`s.

use crate::drawing::choices::flag;
use crate::option::Probability;
use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::TestRunner;
use crate::trees::bisection::Bisection;

/// Either value, at even odds.
pub const ANY: Any = Any(());

/// The type of [`ANY`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Any(());

/// `true` with this probability, from 0 to 1.
#[track_caller]
pub fn weighted(probability: f64) -> Weighted {
    Weighted(Probability::new(probability).into())
}

/// The strategy that [`weighted`] gives.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Weighted(f64);

impl Strategy for Any {
    type Tree = BoolValueTree;
    type Value = bool;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Weighted(0.5).__generate(runner)
    }
}

impl Strategy for Weighted {
    type Tree = BoolValueTree;
    type Value = bool;

    new_tree_is_a_draw!();

    fn __generate(&self, _: &mut TestRunner) -> NewTree<Self> {
        Ok(BoolValueTree(Bisection::toward(u8::from(self.0 == 1.0), flag(self.0).into())))
    }
}

/// The tree of a `bool`.
#[derive(Clone, Copy, Debug)]
pub struct BoolValueTree(Bisection<u8>);

impl ValueTree for BoolValueTree {
    type Value = bool;

    fn current(&self) -> bool {
        self.0.current() == 1
    }

    shrinks_as!(0);
}
