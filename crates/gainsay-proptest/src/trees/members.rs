//! The trees of tuples and arrays, which step one member after another.

use crate::strategy::ValueTree;

/// Which member's turn it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turns {
    member: usize,
    has_stepped: bool,
}

impl Turns {
    pub(super) const START: Turns = Turns { member: 0, has_stepped: false };

    pub(super) fn simplify(&mut self, count: usize, mut step: impl FnMut(usize) -> bool) -> bool {
        while self.member < count && !step(self.member) {
            self.member += 1;
        }
        self.has_stepped = self.member < count;
        self.has_stepped
    }

    pub(super) fn complicate(&self, step: impl FnOnce(usize) -> bool) -> bool {
        self.has_stepped && step(self.member)
    }
}

/// The tree of a tuple.
#[derive(Clone, Copy, Debug)]
pub struct TupleValueTree<T> {
    members: T,
    turns: Turns,
}

impl<T> TupleValueTree<T> {
    /// Joins a tuple of up to 12 trees.
    #[inline(always)]
    pub fn new(members: T) -> Self {
        TupleValueTree { members, turns: Turns::START }
    }
}

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        impl<$($name: ValueTree),*> ValueTree for TupleValueTree<($($name,)*)> {
            type Value = ($($name::Value,)*);

            fn current(&self) -> Self::Value {
                ($(self.members.$index.current(),)*)
            }

            fn simplify(&mut self) -> bool {
                let count = [$($index),*].len();
                self.turns.simplify(count, |at| $(at == $index && self.members.$index.simplify())||*)
            }

            fn complicate(&mut self) -> bool {
                self.turns.complicate(|at| $(at == $index && self.members.$index.complicate())||*)
            }
        }
    };
}

for_each_tuple!(tuple);

/// The tree of an array.
#[derive(Clone, Copy, Debug)]
pub struct ArrayValueTree<T> {
    members: T,
    turns: Turns,
}

impl<T, const N: usize> ArrayValueTree<[T; N]> {
    pub(crate) fn new(members: Vec<T>) -> Self {
        let members = members.try_into().unwrap_or_else(|_| unreachable!("there are N trees"));
        ArrayValueTree { members, turns: Turns::START }
    }
}

impl<T: ValueTree, const N: usize> ValueTree for ArrayValueTree<[T; N]> {
    type Value = [T::Value; N];

    fn current(&self) -> Self::Value {
        std::array::from_fn(|at| self.members[at].current())
    }

    fn simplify(&mut self) -> bool {
        self.turns.simplify(N, |at| self.members[at].simplify())
    }

    fn complicate(&mut self) -> bool {
        self.turns.complicate(|at| self.members[at].complicate())
    }
}
