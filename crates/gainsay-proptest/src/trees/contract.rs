//! Aids for those who write trees: one enforces the rules of `ValueTree`, and one checks them.

use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::{Config, TestRunner};
use std::fmt::Debug;

/// Shields a tree, or the trees of a strategy, from steps that cannot lead anywhere.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Fuse<T> {
    inner: T,
    may_simplify: bool,
    may_complicate: bool,
}

impl<T> Fuse<T> {
    /// Wraps a tree or a strategy.
    pub fn new(inner: T) -> Self {
        Fuse { inner, may_simplify: true, may_complicate: false }
    }
}

impl<T: ValueTree> Fuse<T> {
    /// Whether the next `simplify` would reach the tree.
    pub fn may_simplify(&self) -> bool {
        self.may_simplify
    }

    /// Whether the next `complicate` would reach the tree.
    pub fn may_complicate(&self) -> bool {
        self.may_complicate
    }

    /// Blocks `simplify` until a `complicate` has moved.
    pub fn disallow_simplify(&mut self) {
        self.may_simplify = false;
    }

    /// Blocks `complicate` until a `simplify` has moved.
    pub fn disallow_complicate(&mut self) {
        self.may_complicate = false;
    }

    /// Blocks both for good.
    pub fn freeze(&mut self) {
        (self.may_simplify, self.may_complicate) = (false, false);
    }
}

impl<T: Strategy> Strategy for Fuse<T> {
    type Tree = Fuse<T::Tree>;
    type Value = T::Value;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        self.inner.__generate(runner).map(Fuse::new)
    }
}

impl<T: ValueTree> ValueTree for Fuse<T> {
    type Value = T::Value;

    fn current(&self) -> T::Value {
        self.inner.current()
    }

    fn simplify(&mut self) -> bool {
        self.may_simplify = self.may_simplify && self.inner.simplify();
        self.may_complicate |= self.may_simplify;
        self.may_simplify
    }

    fn complicate(&mut self) -> bool {
        self.may_complicate = self.may_complicate && self.inner.complicate();
        self.may_simplify |= self.may_complicate;
        self.may_complicate
    }
}

/// What [`check_strategy_sanity`] demands.
#[derive(Clone, Copy, Debug)]
pub struct CheckStrategySanityOptions {
    /// Whether `complicate` must move after each `simplify` that has. It is on by default.
    pub strict_complicate_after_simplify: bool,
    /// Whether a filter's first rejection makes `new_tree` fail. It is off by default.
    pub error_on_local_rejects: bool,
    #[doc(hidden)]
    pub _non_exhaustive: (),
}

impl Default for CheckStrategySanityOptions {
    fn default() -> Self {
        CheckStrategySanityOptions {
            strict_complicate_after_simplify: true,
            error_on_local_rejects: false,
            _non_exhaustive: (),
        }
    }
}

const TREES_TO_CHECK: usize = 256;

/// How often in a row `new_tree` may fail.
const MOST_FAILED_DRAWS: usize = 100;

/// A tree that takes more steps one way than this is taken to go on for ever.
const MOST_STEPS: usize = 1 << 16;

/// Checks on many trees of `strategy` that their steps come to an end, that a step which says
/// `false` changes nothing, and that `complicate` leads back to the value before `simplify`.
///
/// # Panics
///
/// If one of them does not hold.
pub fn check_strategy_sanity<S: Strategy>(strategy: S, options: Option<CheckStrategySanityOptions>)
where
    S::Tree: Clone + Debug,
    S::Value: PartialEq,
{
    let (options, mut config) = (options.unwrap_or_default(), Config::default());
    if options.error_on_local_rejects {
        config.max_local_rejects = 0;
    }
    let mut runner = TestRunner::new(config);
    for _ in 0..TREES_TO_CHECK {
        let tree = (0..MOST_FAILED_DRAWS).find_map(|_| strategy.new_tree(&mut runner).ok());
        let mut tree = tree.unwrap_or_else(|| panic!("{strategy:?} keeps failing to make a tree"));
        let mut failing = tree.current();
        step_to_the_end(&mut tree, "simplify", S::Tree::simplify, |simpler| {
            let mut undone = simpler.clone();
            let steps = step_to_the_end(&mut undone, "complicate", S::Tree::complicate, |_| {});
            let may_stay = !options.strict_complicate_after_simplify;
            assert!(
                steps > 0 || may_stay,
                "`complicate` did not move after `simplify`: {simpler:?}"
            );
            assert_same(&undone.current(), &failing, "`complicate` ended on another value");
            failing = simpler.current();
        });
    }
}

/// Takes `step` for as long as it moves, and returns how often it did.
fn step_to_the_end<T: ValueTree<Value: PartialEq> + Debug>(
    tree: &mut T,
    name: &str,
    step: fn(&mut T) -> bool,
    mut after_each: impl FnMut(&T),
) -> usize {
    for steps in 0..MOST_STEPS {
        let before = tree.current();
        if !step(tree) {
            assert!(!step(tree), "`{name}` moved again after it had said `false`: {tree:?}");
            assert_same(&tree.current(), &before, &format!("`{name}` moved, but said `false`"));
            return steps;
        }
        after_each(tree);
    }
    panic!("`{name}` has not come to an end after {MOST_STEPS} steps: {tree:?}")
}

#[expect(clippy::eq_op, reason = "a value with NaN in it equals nothing, not even itself")]
fn assert_same<T: PartialEq + Debug>(found: &T, expected: &T, fault: &str) {
    assert!(found == expected || expected != expected, "{fault}: {found:?}, and not {expected:?}");
}
