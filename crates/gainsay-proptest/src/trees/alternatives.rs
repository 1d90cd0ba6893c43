//! The tree of a choice among strategies. It steps the chosen value, then tries earlier strategies.

use crate::strategy::{Strategy, ValueTree, WA};
use crate::test_runner::{Reason, TestRunner};
use std::fmt::Debug;
use std::sync::Arc;

/// An alternative, which has a tree only once that is needed.
pub struct LazyValueTree<S: Strategy> {
    strategy: Arc<S>,
    weight: u32,
    tree: Option<Box<S::Tree>>,
}

opaque_debug!(LazyValueTree<S: Strategy>);

impl<S: Strategy> LazyValueTree<S> {
    pub(crate) fn new((weight, strategy): &WA<S>) -> Self {
        LazyValueTree { strategy: strategy.clone(), weight: *weight, tree: None }
    }
}

impl<S: Strategy<Tree: Clone>> Clone for LazyValueTree<S> {
    fn clone(&self) -> Self {
        LazyValueTree {
            strategy: self.strategy.clone(),
            weight: self.weight,
            tree: self.tree.clone(),
        }
    }
}

/// A [`LazyValueTree`] of any strategy of `V`s.
pub trait Alternative<V> {
    fn draw(&mut self, runner: &mut TestRunner) -> Result<(), Reason>;
    /// Gives it a tree outside any case, and says whether it can have one.
    fn sample(&mut self) -> bool;
    fn current(&self) -> V;
    fn tree(&mut self) -> &mut dyn ValueTree<Value = V>;
}

const IS_DRAWN: &str = "an alternative is drawn before it is used";

impl<S: Strategy> Alternative<S::Value> for LazyValueTree<S> {
    fn draw(&mut self, runner: &mut TestRunner) -> Result<(), Reason> {
        self.tree = Some(Box::new(runner.draw(&*self.strategy)?));
        Ok(())
    }

    fn sample(&mut self) -> bool {
        if self.weight > 0 {
            self.tree = self.strategy.new_tree(&mut TestRunner::seeded(0)).ok().map(Box::new);
        }
        self.tree.is_some()
    }

    fn current(&self) -> S::Value {
        self.tree.as_ref().expect(IS_DRAWN).current()
    }

    fn tree(&mut self) -> &mut dyn ValueTree<Value = S::Value> {
        self.tree.as_mut().expect(IS_DRAWN)
    }
}

/// The alternatives up to the chosen one, in a `Vec` or a tuple.
pub trait Alternatives {
    type Value: Debug;
    fn get(&self, index: usize) -> &dyn Alternative<Self::Value>;
    fn get_mut(&mut self, index: usize) -> &mut dyn Alternative<Self::Value>;
}

impl<S: Strategy> Alternatives for Vec<LazyValueTree<S>> {
    type Value = S::Value;

    fn get(&self, index: usize) -> &dyn Alternative<S::Value> {
        &self[index]
    }

    fn get_mut(&mut self, index: usize) -> &mut dyn Alternative<S::Value> {
        &mut self[index]
    }
}

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        impl<A: Strategy, $($name: Strategy<Value = A::Value>),*> Alternatives
            for (LazyValueTree<A>, $(Option<LazyValueTree<$name>>),*)
        {
            type Value = A::Value;

            fn get(&self, index: usize) -> &dyn Alternative<A::Value> {
                match index {
                    $($index => self.$index.as_ref().expect(IS_DRAWN),)*
                    _ => &self.0,
                }
            }

            fn get_mut(&mut self, index: usize) -> &mut dyn Alternative<A::Value> {
                match index {
                    $($index => self.$index.as_mut().expect(IS_DRAWN),)*
                    _ => &mut self.0,
                }
            }
        }
    };
}

for_each_tuple!(tuple [] B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9);

/// The tree of a [`Union`](crate::strategy::Union).
pub type UnionValueTree<T> = TupleUnionValueTree<Vec<LazyValueTree<T>>>;

/// The tree of a [`TupleUnion`](crate::strategy::TupleUnion).
#[derive(Clone, Copy, Debug)]
pub struct TupleUnionValueTree<T> {
    alternatives: T,
    chosen: usize,
    /// How many of the first alternatives have been tried in its place.
    tried: usize,
    last_step: Step,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    None,
    WithinChosen,
    AwayFrom(usize),
}

impl<T: Alternatives> TupleUnionValueTree<T> {
    pub(crate) fn draw(
        mut alternatives: T,
        chosen: usize,
        runner: &mut TestRunner,
    ) -> Result<Self, Reason> {
        alternatives.get_mut(chosen).draw(runner)?;
        Ok(TupleUnionValueTree { alternatives, chosen, tried: 0, last_step: Step::None })
    }

    fn step(&mut self) -> Step {
        if self.alternatives.get_mut(self.chosen).tree().simplify() {
            return Step::WithinChosen;
        }
        while self.tried < self.chosen {
            self.tried += 1;
            if self.alternatives.get_mut(self.tried - 1).sample() {
                return Step::AwayFrom(std::mem::replace(&mut self.chosen, self.tried - 1));
            }
        }
        Step::None
    }
}

impl<T: Alternatives> ValueTree for TupleUnionValueTree<T> {
    type Value = T::Value;

    fn current(&self) -> T::Value {
        self.alternatives.get(self.chosen).current()
    }

    fn simplify(&mut self) -> bool {
        self.last_step = self.step();
        !matches!(self.last_step, Step::None)
    }

    fn complicate(&mut self) -> bool {
        match self.last_step {
            Step::None => false,
            Step::WithinChosen => self.alternatives.get_mut(self.chosen).tree().complicate(),
            Step::AwayFrom(failing) => {
                (self.chosen, self.last_step) = (failing, Step::None);
                true
            }
        }
    }
}
