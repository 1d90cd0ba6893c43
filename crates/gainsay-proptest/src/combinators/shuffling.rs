//! The elements of a value, in any order.

use crate::drawing::lending::with_source;
use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::TestRunner;
use crate::trees::bisection::Bisection;
use crate::tuple::TupleValueTree;
use std::collections::VecDeque;

/// A value that [`Strategy::prop_shuffle`] can reorder.
pub trait Shuffleable {
    /// How many elements it has.
    fn shuffle_len(&self) -> usize;
    /// Has two elements change places.
    fn shuffle_swap(&mut self, a: usize, b: usize);
}

macro_rules! shuffleable {
    ($($sequence:ty $(where $len:ident)?),*) => {$(
        impl<T $(, const $len: usize)?> Shuffleable for $sequence {
            fn shuffle_len(&self) -> usize {
                self.len()
            }

            fn shuffle_swap(&mut self, a: usize, b: usize) {
                self.swap(a, b);
            }
        }
    )*};
}

shuffleable!([T], Vec<T>, VecDeque<T>, [T; N] where N);

/// The strategy that [`Strategy::prop_shuffle`] gives.
#[derive(Clone, Debug)]
#[must_use]
pub struct Shuffle<S>(pub(crate) S);

impl<S: Strategy<Value: Shuffleable>> Strategy for Shuffle<S> {
    type Tree = ShuffleValueTree<S::Tree>;
    type Value = S::Value;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let inner = runner.draw(&self.0)?;
        let len = inner.current().shuffle_len();
        let order = with_source(|source| source.draw(gainsay::permutations(0..len)));
        Ok(ShuffleValueTree { order, parts: TupleValueTree::new((Bisection::new(len), inner)) })
    }
}

/// The tree of a [`Shuffle`]. It moves fewer and fewer elements, and then steps the value itself.
#[derive(Clone, Debug)]
pub struct ShuffleValueTree<T> {
    /// For each place, which element goes there.
    order: Vec<usize>,
    /// How many of the first places are filled so, and the value before it is shuffled.
    parts: TupleValueTree<(Bisection<usize>, T)>,
}

impl<T: ValueTree<Value: Shuffleable>> ValueTree for ShuffleValueTree<T> {
    type Value = T::Value;

    fn current(&self) -> T::Value {
        let (places, mut value) = self.parts.current();
        // A step may have made the value shorter or longer.
        let len = value.shuffle_len();
        let mut element_at: Vec<usize> = (0..len).collect();
        let mut place_of = element_at.clone();
        let wanted = self.order[..places].iter().filter(|&&element| element < len);
        for (place, &element) in wanted.enumerate() {
            let (from, displaced) = (place_of[element], element_at[place]);
            value.shuffle_swap(place, from);
            element_at.swap(place, from);
            place_of.swap(element, displaced);
        }
        value
    }

    shrinks_as!(parts);
}
