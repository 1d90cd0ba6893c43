//! Trees of values, on gainsay's budget of nodes.

use super::boxing::BoxedTree;
use crate::drawing::lending::with_tape;
use crate::strategy::{BoxedStrategy, LazyValueTree, NewTree, Strategy, TupleUnionValueTree, WA};
use crate::test_runner::TestRunner;
use std::any::type_name;
use std::cell::{Cell, OnceCell};
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

/// The strategy that [`Strategy::prop_recursive`] gives.
#[must_use]
pub struct Recursive<T, F>(Rc<Recipe<T, F>>);

struct Recipe<T, F> {
    leaf: WA<BoxedStrategy<T>>,
    branch: F,
    depth: u32,
    size: u32,
    branches_left: Rc<Cell<u32>>,
    /// Built at the first draw, since `branch` may call the function that is making this.
    root: OnceCell<Node<T>>,
}

opaque_debug!(Recursive<T, F>);

impl<T, F> Recursive<T, F> {
    pub(crate) fn new(leaf: BoxedStrategy<T>, depth: u32, size: u32, branch: F) -> Self {
        let leaf = (1, Arc::new(leaf));
        let (branches_left, root) = Default::default();
        Recursive(Rc::new(Recipe { leaf, branch, depth, size, branches_left, root }))
    }
}

impl<T, F> Clone for Recursive<T, F> {
    fn clone(&self) -> Self {
        Recursive(self.0.clone())
    }
}

impl<T, R, F> Strategy for Recursive<T, F>
where
    T: Debug + 'static,
    R: Strategy<Value = T> + 'static,
    F: Fn(BoxedStrategy<T>) -> R,
{
    type Tree = BoxedTree<T>;
    type Value = T;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let Recipe { leaf, branch, depth, size, branches_left, root } = &*self.0;
        let node =
            |branch| Node { leaf: leaf.clone(), branch, branches_left: branches_left.clone() };
        let above = |below: Node<T>, _| node(Some((1, Arc::new(branch(below.boxed()).boxed()))));
        let root = root.get_or_init(|| (0..*depth).fold(node(None), above));
        branches_left.set(*size);
        root.__generate(runner)
    }
}

/// A leaf, or a branch whose subtrees are nodes of the level below. The lowest level has no branch.
#[derive(Debug)]
struct Node<T> {
    leaf: WA<BoxedStrategy<T>>,
    branch: Option<WA<BoxedStrategy<T>>>,
    /// How many more branches the tree that is being drawn may take by chance.
    branches_left: Rc<Cell<u32>>,
}

impl<T: Debug + 'static> Strategy for Node<T> {
    type Tree = BoxedTree<T>;
    type Value = T;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        // All levels share the counter, so its address tells this tree from any other.
        let (id, left) = (Rc::as_ptr(&self.branches_left).addr() as u64, self.branches_left.get());
        let (node, chosen) = with_tape(|tape| {
            let node = tape.enter_node(id, type_name::<T>);
            let branches = self.branch.is_some() && node.may_branch && left > 0;
            (node, tape.pick_suggested(1 + usize::from(self.branch.is_some()), 0, branches.into()))
        });
        self.branches_left.set(left.saturating_sub(chosen as u32));
        let both = (LazyValueTree::new(&self.leaf), self.branch.as_ref().map(LazyValueTree::new));
        let tree = TupleUnionValueTree::draw(both, chosen, runner);
        with_tape(|tape| tape.leave_node(node));
        Ok(Box::new(tree?))
    }
}
