//! What is taken in the place of a generator.

use crate::Generator;

/// What can be drawn from: a generator, a reference to one, a range of integers, floats or chars,
/// or a tuple, an array or a `Vec` of those, which gives one value from each.
///
/// A range is not a [`Generator`] itself, so that `(0..3).map(..)` stays an iterator.
///
/// ```
/// use gainsay::prelude::*;
///
/// fn pairs<G: IntoGenerator>(element: G) -> impl Generator<Value = Vec<G::Value>> {
///     vecs(element).len(2)
/// }
///
/// assert_eq!(Property::new("pairs").find(pairs(3..9), |_| true), Some(vec![3, 3]));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a generator, a range, or a tuple, an array or a `Vec` of those",
    note = "wrap a value in `just(..)`, a list of values in `select(..)` and a closure in `compose(..)`",
    note = "`(0..9).map(..)` is an iterator: the generator is `ints(0..9).map(..)`",
    note = "a tuple has at most 12 members: nest it, or draw the members in `compose(..)`"
)]
pub trait IntoGenerator {
    /// What it makes.
    type Value;
    /// The generator that it stands for.
    type Generator: Generator<Value = Self::Value>;

    /// Gives the generator. An empty range is a usage error at the caller's line.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// fn labels(numbers: impl IntoGenerator<Value = u8>) -> impl Generator<Value = String> {
    ///     numbers.into_generator().map(|n| format!("item {n}"))
    /// }
    ///
    /// assert_eq!(Property::new("labels").find(labels(3..9), |_| true).unwrap(), "item 3");
    /// ```
    #[track_caller]
    fn into_generator(self) -> Self::Generator;
}

#[diagnostic::do_not_recommend]
impl<G: Generator> IntoGenerator for G {
    type Value = G::Value;
    type Generator = G;

    #[inline(always)]
    fn into_generator(self) -> G {
        self
    }
}
