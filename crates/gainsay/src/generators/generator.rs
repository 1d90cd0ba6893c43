//! The trait of generators, and the methods that every generator has.

use super::arguments::items::collect_items;
use super::combinators::sample::sample;
use super::{EdgeCases, Filter, FilterMap, FlatMap, Map};
use crate::{BoxedGenerator, CannotMake, IntoGenerator, Sink, Source};
use std::panic::Location;
use std::rc::Rc;
use std::sync::Arc;

/// A recipe for values. It needs no shrinker: simpler choices make simpler values.
///
/// ```
/// use gainsay::prelude::*;
///
/// fn even_numbers() -> impl Generator<Value = u32> {
///     ints(0..1000u32).map(|n| 2 * n)
/// }
///
/// assert_eq!(Property::new("even").find(even_numbers(), |&n| n > 10), Some(12));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a generator",
    note = "wrap a range in `ints(..)` or `floats(..)`, and a tuple, an array or a `Vec` of generators in `tuples(..)`",
    note = "wrap a value in `just(..)`, a list of values in `select(..)`, and a regular expression in `matching(..)`"
)]
pub trait Generator {
    /// What it makes.
    type Value;

    /// Makes a value. The same draws must give the same value.
    ///
    /// To use another generator here, call [`Source::draw`] and not this method: a draw tells the
    /// shrinker which choices belong together.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// struct Dice { count: u32 }
    ///
    /// impl Generator for Dice {
    ///     type Value = u32;
    ///
    ///     fn generate(&self, source: &mut Source) -> u32 {
    ///         (0..self.count).map(|_| source.draw(1..=6u32)).sum()
    ///     }
    /// }
    ///
    /// assert_eq!(Property::new("dice").find(Dice { count: 2 }, |_| true), Some(2));
    /// ```
    fn generate(&self, source: &mut Source) -> Self::Value;

    /// The inverse of [`generate`](Self::generate): it [undraws](Sink::undraw) each part that would
    /// be drawn to make `value`, in the same order. It is optional. With it, a value from outside,
    /// such as that of an `#[example]`, can be shrunk and mutated.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// use gainsay::{CannotMake, Sink};
    ///
    /// struct Multiples { of: u32 }
    ///
    /// impl Generator for Multiples {
    ///     type Value = u32;
    ///
    ///     fn generate(&self, source: &mut Source) -> u32 {
    ///         self.of * source.draw(0..1000)
    ///     }
    ///
    ///     fn ungenerate(&self, value: &u32, sink: &mut Sink) -> Result<(), CannotMake> {
    ///         if value % self.of != 0 {
    ///             return Err(CannotMake::new("it is no multiple"));
    ///         }
    ///         sink.undraw(0..1000, &(value / self.of))
    ///     }
    /// }
    ///
    /// assert_eq!(gainsay::minimise(Multiples { of: 7 }, &700, |&n| n > 50), Ok(56));
    /// ```
    fn ungenerate(&self, value: &Self::Value, sink: &mut Sink) -> Result<(), CannotMake> {
        let _ = (value, sink);
        Err(CannotMake::not_implemented(std::any::type_name::<Self>()))
    }

    /// The elements of a list. It must make the same choices as drawing them one by one.
    #[doc(hidden)]
    fn __generate_many(&self, source: &mut Source, count: usize) -> Vec<Self::Value> {
        draw_each(self, source, count)
    }

    /// Turns each value into another.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let labels = ints(1..=99).map(|n: u8| format!("item {n}"));
    /// assert_eq!(Property::new("map").find(labels, |_| true).unwrap(), "item 1");
    /// ```
    fn map<U, F: Fn(Self::Value) -> U>(self, convert: F) -> Map<Self, F>
    where
        Self: Sized,
    {
        Map { generator: self, convert }
    }

    /// Keeps the values that `accepts` is true of. A case is discarded if many tries give none, and
    /// a health check warns if most are rejected.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let odd = any::<u32>().filter(|n| n % 2 == 1);
    /// assert_eq!(Property::new("filter").find(odd, |&n| n > 3), Some(5));
    /// ```
    #[track_caller]
    fn filter<F: Fn(&Self::Value) -> bool>(self, accepts: F) -> Filter<Self, F>
    where
        Self: Sized,
    {
        Filter { generator: self, accepts, site: Location::caller() }
    }

    /// Turns each value into another, and rejects it as [`filter`](Self::filter) does on `None`.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let digits = ints(0..12).filter_map(|n| char::from_digit(n, 10));
    /// assert_eq!(Property::new("filter_map").find(digits, |_| true), Some('0'));
    /// ```
    #[track_caller]
    fn filter_map<U, F: Fn(Self::Value) -> Option<U>>(self, convert: F) -> FilterMap<Self, F>
    where
        Self: Sized,
    {
        FilterMap { generator: self, convert, site: Location::caller() }
    }

    /// Draws from a generator that depends on the value. Both shrink.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let squares = ints(1..=5usize).flat_map(|n| vecs(vecs(any::<bool>()).len(n)).len(n));
    /// assert_eq!(Property::new("flat_map").find(squares, |_| true), Some(vec![vec![false]]));
    /// ```
    #[track_caller]
    fn flat_map<G: IntoGenerator, F: Fn(Self::Value) -> G>(self, next: F) -> FlatMap<Self, F>
    where
        Self: Sized,
    {
        FlatMap { generator: self, next, site: Location::caller() }
    }

    /// Adds values that matter to your code and that chance would miss. About one value in five is
    /// then one of them. They are not checked against the generator's own limits. A failure that
    /// is first met at one shrinks like any value, if the generator can take that one back.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let seconds = any::<u32>().edge_cases([86_399, 86_400]);
    /// assert_eq!(Property::new("edge_cases").find(seconds, |&n| n == 86_400), Some(86_400));
    /// ```
    #[track_caller]
    fn edge_cases(
        self,
        values: impl IntoIterator<Item = Self::Value>,
    ) -> EdgeCases<Self, Self::Value>
    where
        Self: Sized,
        Self::Value: Clone,
    {
        EdgeCases { generator: self, values: collect_items("edge_cases", values) }
    }

    /// `count` values like those that a run would get, to look at. They differ from call to call,
    /// unless `GAINSAY_SEED` is set. It is not for use inside a property: draw there.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let plates = matching("[A-Z]{2}-[0-9]{3}").sample(5);
    /// println!("{plates:?}");
    /// assert_eq!(plates.len(), 5);
    /// ```
    #[track_caller]
    fn sample(&self, count: usize) -> Vec<Self::Value>
    where
        Self: Sized,
    {
        sample(self, count)
    }

    /// Hides the generator's type, so that different ones fit in one variable.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let strict = true;
    /// let ports = if strict { ints(1024u16..).boxed() } else { any::<u16>().boxed() };
    /// assert_eq!(Property::new("boxed").find(ports, |_| true), Some(1024));
    /// ```
    fn boxed<'a>(self) -> BoxedGenerator<'a, Self::Value>
    where
        Self: Sized + 'a,
    {
        BoxedGenerator(Rc::new(self))
    }
}

/// Room that a list reserves before it has drawn anything, so that a huge length costs nothing yet.
const MOST_RESERVED: usize = 1 << 12;

pub(crate) fn draw_each<G: Generator + ?Sized>(
    element: &G,
    source: &mut Source,
    count: usize,
) -> Vec<G::Value> {
    let mut values = Vec::with_capacity(if count < MOST_RESERVED { count } else { MOST_RESERVED });
    let mut left = count;
    while left > 0 {
        values.push(source.draw_at(element, Location::caller()));
        left -= 1;
    }
    values
}

macro_rules! through_pointers {
    ($($pointer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<G: Generator + ?Sized> Generator for $pointer {
            type Value = G::Value;

            #[inline(always)]
            fn generate(&self, source: &mut Source) -> G::Value {
                (**self).generate(source)
            }

            fn ungenerate(&self, value: &G::Value, sink: &mut Sink) -> Result<(), CannotMake> {
                (**self).ungenerate(value, sink)
            }

            #[inline]
            fn __generate_many(&self, source: &mut Source, count: usize) -> Vec<G::Value> {
                (**self).__generate_many(source, count)
            }
        }
    )*};
}

through_pointers!(&G, Box<G>, Rc<G>, Arc<G>);
