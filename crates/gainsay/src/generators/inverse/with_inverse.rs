//! Generators that run a user's function, and so have to be given its inverse.

use super::{CannotMake, Inverted, Sink};
use crate::generators::macros::opaque_debug;
use crate::generators::{Compose, FilterMap, FlatMap, Map};
use crate::{Generator, IntoGenerator, Source};

/// The generator that `.with_inverse(..)` gives, on a [`Map`], a [`FilterMap`], a [`FlatMap`] or a
/// [`Compose`]. It makes the same values from the same choices.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::WithInverse;
///
/// let decimal: WithInverse<_, _> =
///     any::<u32>().map(|n| n.to_string()).with_inverse(|text| text.parse().ok());
/// let simplest = gainsay::minimise(decimal, &"90210".to_owned(), |text| text.len() > 2);
/// assert_eq!(simplest.unwrap(), "100");
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct WithInverse<G, I> {
    generator: G,
    inverse: I,
}

opaque_debug!(WithInverse<G, I>);

fn no_original() -> CannotMake {
    CannotMake::new("the inverse that was given to `with_inverse` returns `None` for it")
}

impl<G: Generator, U, F: Fn(G::Value) -> U> Map<G, F> {
    /// Lets it take a value back. `inverse` gives what the value was made from, or `None` if the
    /// `map` never gives that value. See [`WithInverse`] for an example.
    pub fn with_inverse<I: Fn(&U) -> Option<G::Value>>(self, inverse: I) -> WithInverse<Self, I> {
        WithInverse { generator: self, inverse }
    }
}

impl<G: Generator, U, F, I> Generator for WithInverse<Map<G, F>, I>
where
    F: Fn(G::Value) -> U,
    I: Fn(&U) -> Option<G::Value>,
{
    type Value = U;

    #[inline]
    fn generate(&self, source: &mut Source) -> U {
        self.generator.generate(source)
    }

    fn ungenerate(&self, value: &U, sink: &mut Sink) -> Inverted {
        self.generator.generator.ungenerate(&(self.inverse)(value).ok_or_else(no_original)?, sink)
    }
}

impl<G: Generator, U, F: Fn(G::Value) -> Option<U>> FilterMap<G, F> {
    /// As [`Map::with_inverse`].
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let scalars = any::<u32>().filter_map(char::from_u32).with_inverse(|&c| Some(c.into()));
    /// assert_eq!(gainsay::minimise(scalars, &'z', |&c| c >= 'A'), Ok('A'));
    /// ```
    pub fn with_inverse<I: Fn(&U) -> Option<G::Value>>(self, inverse: I) -> WithInverse<Self, I> {
        WithInverse { generator: self, inverse }
    }
}

impl<G: Generator, U, F, I> Generator for WithInverse<FilterMap<G, F>, I>
where
    F: Fn(G::Value) -> Option<U>,
    I: Fn(&U) -> Option<G::Value>,
{
    type Value = U;

    #[inline]
    fn generate(&self, source: &mut Source) -> U {
        self.generator.generate(source)
    }

    fn ungenerate(&self, value: &U, sink: &mut Sink) -> Inverted {
        let FilterMap { generator, convert, site } = &self.generator;
        let original = (self.inverse)(value).ok_or_else(no_original)?;
        sink.part(generator, &original)?;
        convert(original).map(drop).ok_or_else(|| CannotMake::filtered(site))
    }
}

impl<G: Generator, N: IntoGenerator, F: Fn(G::Value) -> N> FlatMap<G, F> {
    /// Lets it take a value back. `first` gives the value that was drawn before it, or `None` if
    /// there is none.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let squares = ints(1..=5usize).flat_map(|n| vecs(vecs(0..10).len(n)).len(n));
    /// let squares = squares.with_inverse(|rows| Some(rows.len()));
    /// let simplest = gainsay::minimise(squares, &vec![vec![7, 8], vec![9, 1]], |rows| rows[0][0] > 4);
    /// assert_eq!(simplest, Ok(vec![vec![5]]));
    /// ```
    pub fn with_inverse<I>(self, first: I) -> WithInverse<Self, I>
    where
        I: Fn(&N::Value) -> Option<G::Value>,
    {
        WithInverse { generator: self, inverse: first }
    }
}

impl<G: Generator, N: IntoGenerator, F, I> Generator for WithInverse<FlatMap<G, F>, I>
where
    F: Fn(G::Value) -> N,
    I: Fn(&N::Value) -> Option<G::Value>,
{
    type Value = N::Value;

    #[inline]
    fn generate(&self, source: &mut Source) -> N::Value {
        self.generator.generate(source)
    }

    fn ungenerate(&self, value: &N::Value, sink: &mut Sink) -> Inverted {
        let first = (self.inverse)(value).ok_or_else(no_original)?;
        sink.part(&self.generator.generator, &first)?;
        sink.undraw((self.generator.next)(first), value)
    }
}

impl<T, F: Fn(&mut Source) -> T> Compose<F> {
    /// Lets it take a value back. `inverse` undraws each part that the closure draws, in the same
    /// order.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let ordered = compose(|source| {
    ///     let low: u8 = source.draw(0..100);
    ///     (low, source.draw(low..=100))
    /// });
    /// let ordered = ordered.with_inverse(|(low, high), sink| {
    ///     sink.undraw(0..100, low)?;
    ///     sink.undraw(*low..=100, high)
    /// });
    /// assert_eq!(gainsay::minimise(ordered, &(40, 90), |&(low, _)| low > 2), Ok((3, 3)));
    /// ```
    pub fn with_inverse<I>(self, inverse: I) -> WithInverse<Self, I>
    where
        I: Fn(&T, &mut Sink) -> Result<(), CannotMake>,
    {
        WithInverse { generator: self, inverse }
    }
}

impl<T, F, I> Generator for WithInverse<Compose<F>, I>
where
    F: Fn(&mut Source) -> T,
    I: Fn(&T, &mut Sink) -> Result<(), CannotMake>,
{
    type Value = T;

    #[inline]
    fn generate(&self, source: &mut Source) -> T {
        self.generator.generate(source)
    }

    fn ungenerate(&self, value: &T, sink: &mut Sink) -> Inverted {
        (self.inverse)(value, sink)
    }
}
