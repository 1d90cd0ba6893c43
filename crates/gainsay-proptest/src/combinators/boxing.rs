//! Strategies behind pointers, and with their types hidden.

use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::{Reason, TestRunner};
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

/// The methods of a strategy that is no more than the one at `$inner`.
macro_rules! draws_as {
    (|$this:ident| $inner:expr) => {
        fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
            let $this = self;
            $inner.new_tree(runner)
        }

        fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
            let $this = self;
            $inner.__generate(runner)
        }

        fn __generate_many(
            &self,
            runner: &mut TestRunner,
            count: usize,
        ) -> Result<Vec<Self::Tree>, Reason> {
            let $this = self;
            $inner.__generate_many(runner, count)
        }
    };
}

macro_rules! through_pointers {
    ($($pointer:ty),*) => {$(
        impl<S: Strategy + ?Sized> Strategy for $pointer {
            type Tree = S::Tree;
            type Value = S::Value;

            draws_as!(|pointer| (**pointer));
        }
    )*};
}

through_pointers!(&S, &mut S, Box<S>, Rc<S>, Arc<S>);

impl<T: ValueTree + ?Sized> ValueTree for Box<T> {
    type Value = T::Value;

    fn current(&self) -> T::Value {
        (**self).current()
    }

    fn simplify(&mut self) -> bool {
        (**self).simplify()
    }

    fn complicate(&mut self) -> bool {
        (**self).complicate()
    }
}

pub(super) type BoxedTree<T> = Box<dyn ValueTree<Value = T>>;

#[derive(Debug)]
struct BoxingTrees<S>(S);

impl<S: Strategy<Tree: 'static>> Strategy for BoxingTrees<S> {
    type Tree = BoxedTree<S::Value>;
    type Value = S::Value;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(Box::new(self.0.__generate(runner)?))
    }

    fn __generate_many(
        &self,
        runner: &mut TestRunner,
        count: usize,
    ) -> Result<Vec<Self::Tree>, Reason> {
        let trees = self.0.__generate_many(runner, count)?;
        Ok(trees.into_iter().map(|tree| Box::new(tree) as _).collect())
    }
}

macro_rules! boxed {
    ($(#[$doc:meta])* $name:ident in $pointer:ident $(+ $auto:ident)*) => {
        $(#[$doc])*
        #[must_use]
        pub struct $name<T>($pointer<dyn Strategy<Value = T, Tree = BoxedTree<T>> $(+ $auto)*>);

        opaque_debug!($name<T>);

        impl<T> $name<T> {
            pub(crate) fn new(strategy: impl Strategy<Value = T> $(+ $auto)* + 'static) -> Self {
                $name($pointer::new(BoxingTrees(strategy)))
            }
        }

        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                $name(self.0.clone())
            }
        }

        impl<T: Debug> Strategy for $name<T> {
            type Tree = BoxedTree<T>;
            type Value = T;

            draws_as!(|boxed| (*boxed.0));
        }
    };
}

boxed! {
    /// Any strategy of `T`, as [`Strategy::boxed`] gives it. It is cheap to clone.
    BoxedStrategy in Rc
}

boxed! {
    /// Any strategy of `T` that threads can share, as [`Strategy::sboxed`] gives it.
    SBoxedStrategy in Arc + Send + Sync
}
