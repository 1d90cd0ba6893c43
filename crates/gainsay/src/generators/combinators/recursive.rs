use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::macros::opaque_debug;
use crate::run::usage_error::misuse;
use crate::{BoxedGenerator, Generator, IntoGenerator, Source};
use std::cell::{Cell, OnceCell};
use std::panic::Location;
use std::rc::{Rc, Weak};

/// Trees. A value comes from `leaf`, or from the generator that `branch` builds on a generator of
/// subtrees. A budget of nodes keeps trees finite, and the simplest is the simplest leaf.
///
/// ```
/// # use gainsay::prelude::*;
/// #[derive(Debug, PartialEq)]
/// enum Tree { Leaf(u8), Branch(Vec<Tree>) }
///
/// let trees = recursive(any::<u8>().map(Tree::Leaf), |inner| vecs(inner).map(Tree::Branch));
/// let simplest = Property::new("recursive").find(trees.max_depth(3), |tree| {
///     matches!(tree, Tree::Branch(children) if !children.is_empty())
/// });
/// assert_eq!(simplest, Some(Tree::Branch(vec![Tree::Leaf(0)])));
/// ```
#[track_caller]
pub fn recursive<'a, T: 'a, L, B>(
    leaf: L,
    branch: impl FnOnce(BoxedGenerator<'a, T>) -> B,
) -> Recursive<'a, T>
where
    L: IntoGenerator<Value = T, Generator: 'a>,
    B: IntoGenerator<Value = T, Generator: 'a>,
{
    let leaf = leaf.into_generator().boxed();
    let (levels_left, undrawing) = Default::default();
    let tree = Rc::new(Tree { leaf, branch: OnceCell::new(), levels_left, undrawing });
    let branch = branch(Subtrees(Rc::downgrade(&tree)).boxed()).into_generator();
    tree.branch.get_or_init(|| branch.boxed());
    Recursive { tree, max_depth: usize::MAX }
}

/// The generator that [`recursive`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Recursive;
///
/// let sums: Recursive<'_, String> = recursive(matching("[0-9]"), |inner| {
///     tuples((inner.clone(), inner)).map(|(left, right)| format!("({left}+{right})"))
/// });
/// let flat = sums.max_depth(1);
/// assert_eq!(Property::new("flat").find(flat, |sum| sum.contains("((")), None);
/// ```
#[must_use]
pub struct Recursive<'a, T> {
    tree: Rc<Tree<'a, T>>,
    max_depth: usize,
}

opaque_debug!(Recursive<'a, T>);

impl<T> Recursive<'_, T> {
    /// Allows at most `levels` branches inside one another. Zero gives only leaves.
    pub fn max_depth(self, levels: usize) -> Self {
        Recursive { max_depth: levels, ..self }
    }
}

impl<T> Clone for Recursive<'_, T> {
    fn clone(&self) -> Self {
        Recursive { tree: self.tree.clone(), max_depth: self.max_depth }
    }
}

impl<T> Generator for Recursive<'_, T> {
    type Value = T;

    fn generate(&self, source: &mut Source) -> T {
        self.tree.node(source, self.max_depth)
    }

    fn ungenerate(&self, value: &T, sink: &mut Sink) -> Inverted {
        self.tree.undraw_node(value, sink, self.max_depth)
    }
}

struct Tree<'a, T> {
    leaf: BoxedGenerator<'a, T>,
    branch: OnceCell<BoxedGenerator<'a, T>>,
    /// How many more levels of branches the subtrees of the present branch may have.
    levels_left: Cell<usize>,
    /// The address of the innermost value that is being taken back as a branch.
    undrawing: Cell<usize>,
}

impl<T> Tree<'_, T> {
    fn node(&self, source: &mut Source, levels: usize) -> T {
        // The address tells this tree from any other that is being drawn.
        let id = std::ptr::from_ref(self).addr() as u64;
        let node = source.tape.enter_node(id, std::any::type_name::<T>);
        let alternatives = if levels == 0 { 1 } else { 2 };
        let branches =
            source.tape.pick_suggested(alternatives, 0, (levels > 0 && node.may_branch) as usize);
        let value = if branches == 1
            && let Some(branch) = self.branch.get()
        {
            let _outer = Restore(&self.levels_left, self.levels_left.replace(levels - 1));
            source.draw_at(branch, Location::caller())
        } else {
            source.draw_at(&self.leaf, Location::caller())
        };
        source.tape.leave_node(node);
        value
    }

    fn undraw_node(&self, value: &T, sink: &mut Sink, levels: usize) -> Inverted {
        let alternatives = if levels == 0 { 1 } else { 2 };
        sink.first_alternative(&mut (0..alternatives), &|branches, sink| match self.branch.get() {
            Some(branch) if branches == 1 => {
                let _outer = Restore(&self.levels_left, self.levels_left.replace(levels - 1));
                // A branch may be just a subtree, and would be tried on this same value for ever.
                let address = std::ptr::from_ref(value).addr();
                if self.undrawing.get() == address {
                    return Err(CannotMake::new("it is no leaf"));
                }
                let _holder = Restore(&self.undrawing, self.undrawing.replace(address));
                sink.part(branch, value)
            }
            _ => sink.part(&self.leaf, value),
        })
    }
}

/// Puts back a number, also when a filter ends a draw and a set goes on to its next.
struct Restore<'a>(&'a Cell<usize>, usize);

impl Drop for Restore<'_> {
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}

/// Weak, since the tree owns the branch that holds this.
struct Subtrees<'a, T>(Weak<Tree<'a, T>>);

impl<T> Generator for Subtrees<'_, T> {
    type Value = T;

    fn generate(&self, source: &mut Source) -> T {
        let Some(tree) = self.0.upgrade() else {
            misuse("the `inner` generator of a `recursive` outlived it. Use `inner` only in the branch.".into())
        };
        tree.node(source, tree.levels_left.get())
    }

    fn ungenerate(&self, value: &T, sink: &mut Sink) -> Inverted {
        let tree = self.0.upgrade().ok_or_else(|| CannotMake::new("its `recursive` is gone"))?;
        tree.undraw_node(value, sink, tree.levels_left.get())
    }
}
