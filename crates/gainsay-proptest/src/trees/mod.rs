//! The trees that step to simpler values by hand.
//!
//! No test is shrunk this way: gainsay does that, by choices. These are for harnesses that call
//! `simplify` and `complicate` themselves. They are as plain as can be, and put together as their
//! strategies are, since proptest's types promise that.
//!
//! All keep one rule: once `complicate` has said `false`, the value is the last that failed.

pub(crate) mod alternatives;
pub(crate) mod bisection;
pub(crate) mod bits;
pub(crate) mod contract;
pub(crate) mod float;
pub(crate) mod generated;
pub(crate) mod list;
pub(crate) mod members;

use crate::strategy::ValueTree;

/// Steps `tree` back until `accepts` is true of its value, as it was of the last that failed.
pub(crate) fn back_to_accepted<T: ValueTree>(tree: &mut T, accepts: impl Fn(T::Value) -> bool) {
    while !accepts(tree.current()) && tree.complicate() {}
}

/// `simplify` and `complicate`, for a tree that keeps the value of its `inner` one acceptable.
macro_rules! shrinks_within {
    (|$tree:ident, $value:ident| $accepts:expr) => {
        shrinks_within!(simplify | $tree, $value | $accepts);
        shrinks_within!(complicate | $tree, $value | $accepts);
    };
    ($step:ident |$tree:ident, $value:ident| $accepts:expr) => {
        fn $step(&mut self) -> bool {
            let $tree = self;
            let has_moved = $tree.inner.$step();
            if has_moved {
                $crate::trees::back_to_accepted(&mut $tree.inner, |$value| $accepts);
            }
            has_moved
        }
    };
}

pub(crate) use shrinks_within;
