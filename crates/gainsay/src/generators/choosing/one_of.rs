//! A choice among generators.

use crate::generators::combinators::tuples::into_generators;
use crate::generators::inverse::{Inverted, Sink, carried};
use crate::generators::macros::for_each_tuple;
use crate::run::usage_error::misuse;
use crate::{Generator, IntoGenerator, Source};
use std::panic::Location;

/// A value from one of several generators: a tuple of up to 24 of different types, or an array or
/// `Vec` of any number of one type, such as [`boxed`](Generator::boxed) gives.
/// Of two that take as many choices, the earlier is simpler.
///
/// ```
/// # use gainsay::prelude::*;
/// let ports = one_of((just(80), 8000..9000));
/// assert_eq!(Property::new("one_of").find(ports, |&port: &u16| port != 80), Some(8000));
/// ```
#[track_caller]
pub fn one_of<A: Alternatives>(alternatives: A) -> OneOf<A::Generators> {
    let generators = alternatives.__into_generators();
    if generators.count() == 0 {
        misuse("`one_of` has no alternatives. Give it at least one.".into());
    }
    OneOf(generators)
}

/// As [`one_of`], with each generator after its weight. One of weight zero is never used.
///
/// ```
/// # use gainsay::prelude::*;
/// let mostly_small = weighted(((9, 0..10), (1, 1000..2000)));
/// assert_eq!(Property::new("weighted").find(mostly_small, |&n: &u32| n > 9), Some(1000));
/// ```
#[track_caller]
pub fn weighted<A: WeightedAlternatives>(alternatives: A) -> Weighted<A::Generators> {
    let (weights, generators) = alternatives.__into_generators();
    let Some(first) = weights.iter().position(|&weight| weight > 0) else {
        misuse(
            "`weighted` has no alternative with a weight above zero. Give it at least one.".into(),
        );
    };
    Weighted { generators, weights, first }
}

/// The generator that [`one_of`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Ints, Just, OneOf};
///
/// let ports: OneOf<(Just<u16>, Ints<u16>)> = one_of((just(80), ints(1024..)));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct OneOf<G>(G);

impl<G: Indexed> Generator for OneOf<G> {
    type Value = G::Value;

    #[inline]
    fn generate(&self, source: &mut Source) -> G::Value {
        if source.tape.carries_values() {
            let undraw = |end, value: &_, sink: &mut _| self.undraw_before(end, value, sink);
            return carried(self, source, |source| self.draw(source), undraw);
        }
        self.draw(source)
    }

    fn ungenerate(&self, value: &G::Value, sink: &mut Sink) -> Inverted {
        self.undraw_before(self.0.count(), value, sink)
    }
}

impl<G: Indexed> OneOf<G> {
    #[inline(always)]
    fn draw(&self, source: &mut Source) -> G::Value {
        let index = source.tape.pick(self.0.count(), 0);
        self.0.draw(index, source)
    }

    fn undraw_before(&self, end: usize, value: &G::Value, sink: &mut Sink) -> Inverted {
        sink.first_alternative(&mut (0..end), &|index, sink| self.0.undraw(index, value, sink))
    }
}

/// The generator that [`weighted`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Any, Just, Weighted};
///
/// let ports: Weighted<(Just<u16>, Any<u16>)> = weighted(((9, just(80)), (1, any())));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Weighted<G> {
    generators: G,
    weights: Vec<u32>,
    /// The first alternative whose weight is not zero.
    first: usize,
}

impl<G: Indexed> Generator for Weighted<G> {
    type Value = G::Value;

    fn generate(&self, source: &mut Source) -> G::Value {
        if source.tape.carries_values() {
            let undraw = |end, value: &_, sink: &mut _| self.undraw_before(end, value, sink);
            return carried(self, source, |source| self.draw(source), undraw);
        }
        self.draw(source)
    }

    fn ungenerate(&self, value: &G::Value, sink: &mut Sink) -> Inverted {
        self.undraw_before(self.weights.len(), value, sink)
    }
}

impl<G: Indexed> Weighted<G> {
    fn undraw_before(&self, end: usize, value: &G::Value, sink: &mut Sink) -> Inverted {
        let mut in_use = (0..end).filter(|&index| self.weights[index] > 0);
        sink.first_alternative(&mut in_use, &|index, sink| {
            self.generators.undraw(index, value, sink)
        })
    }

    #[inline]
    fn draw(&self, source: &mut Source) -> G::Value {
        // Alternatives of weight zero keep their numbers, so that stored choices outlast a change of
        // weights. One that is picked stands for the first that is in use.
        let picked = source.tape.pick_weighted(&self.weights, self.first);
        self.generators.draw(if self.weights[picked] > 0 { picked } else { self.first }, source)
    }
}

/// Generators of one type of value. Other crates cannot name it.
pub trait Indexed {
    type Value;
    fn count(&self) -> usize;
    fn draw(&self, index: usize, source: &mut Source) -> Self::Value;
    fn undraw(&self, index: usize, value: &Self::Value, sink: &mut Sink) -> Inverted;
}

/// What [`one_of`] takes: a tuple, an array or a `Vec` of generators of one type of value.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Alternatives;
///
/// fn lists_of(alternatives: impl Alternatives) -> impl Generator {
///     vecs(one_of(alternatives))
/// }
///
/// let lists = lists_of((0..5, 10..15));
/// ```
#[diagnostic::on_unimplemented(
    message = "`one_of` takes a tuple of at most 24 generators, or an array or a `Vec` of any number",
    note = "for more than 24, give an array of boxed generators: `one_of([just(0).boxed(), ints(1..9).boxed(), ..])`",
    note = "`.map` the alternatives so that all make one type; for plain values, use `select`"
)]
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Alternatives: Sealed {
    /// The generators that the alternatives stand for.
    type Generators: Indexed;
    #[doc(hidden)]
    #[track_caller]
    fn __into_generators(self) -> Self::Generators;
}

/// What [`weighted`] takes: a tuple, an array or a `Vec` of `(weight, generator)` pairs.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::WeightedAlternatives;
///
/// fn lists_of(alternatives: impl WeightedAlternatives) -> impl Generator {
///     vecs(weighted(alternatives))
/// }
///
/// let lists = lists_of([(9, 0..5), (1, 10..15)]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`weighted` takes a tuple of at most 24 `(u32, generator)` pairs, or an array or a `Vec` of any number",
    note = "for more than 24, give an array with boxed generators: `weighted([(3, just(0).boxed()), (1, ints(1..9).boxed()), ..])`",
    note = "`.map` the alternatives so that all make one type"
)]
#[expect(private_bounds, reason = "it seals the trait")]
pub trait WeightedAlternatives: Sealed {
    /// The generators that the alternatives stand for.
    type Generators: Indexed;
    #[doc(hidden)]
    #[track_caller]
    fn __into_generators(self) -> (Vec<u32>, Self::Generators);
}

trait Sealed: Sized {}

impl<G> Sealed for Vec<G> {}
impl<G, const N: usize> Sealed for [G; N] {}

impl<G: Generator> Indexed for Vec<G> {
    type Value = G::Value;

    fn count(&self) -> usize {
        self.len()
    }

    fn draw(&self, index: usize, source: &mut Source) -> G::Value {
        source.draw_at(&self[index], Location::caller())
    }

    fn undraw(&self, index: usize, value: &G::Value, sink: &mut Sink) -> Inverted {
        sink.part(&self[index], value)
    }
}

macro_rules! list {
    ($plain:ty, $weighted:ty $(, $size:ident)?) => {
        impl<G: IntoGenerator $(, const $size: usize)?> Alternatives for $plain {
            type Generators = Vec<G::Generator>;

            fn __into_generators(self) -> Self::Generators {
                into_generators(self)
            }
        }

        impl<G: IntoGenerator $(, const $size: usize)?> WeightedAlternatives for $weighted {
            type Generators = Vec<G::Generator>;

            fn __into_generators(self) -> (Vec<u32>, Self::Generators) {
                let (weights, alternatives): (Vec<u32>, Vec<G>) = self.into_iter().unzip();
                (weights, into_generators(alternatives))
            }
        }
    };
}

list!(Vec<G>, Vec<(u32, G)>);
list!([G; N], [(u32, G); N], N);

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        impl<$($name),*> Sealed for ($($name,)*) {}

        impl<Value, $($name: Generator<Value = Value>),*> Indexed for ($($name,)*) {
            type Value = Value;

            #[inline(always)]
            fn count(&self) -> usize {
                const { [$($index),*].len() }
            }

            #[inline]
            fn draw(&self, index: usize, source: &mut Source) -> Value {
                match index {
                    $($index => source.draw_at(&self.$index, Location::caller()),)*
                    _ => unreachable!("a pick is below the count"),
                }
            }

            fn undraw(&self, index: usize, value: &Value, sink: &mut Sink) -> Inverted {
                match index {
                    $($index => sink.part(&self.$index, value),)*
                    _ => unreachable!("a pick is below the count"),
                }
            }
        }

        impl<Value, $($name: IntoGenerator<Value = Value>),*> Alternatives for ($($name,)*) {
            type Generators = ($($name::Generator,)*);

            fn __into_generators(self) -> Self::Generators {
                ($(self.$index.into_generator(),)*)
            }
        }

        impl<Value, $($name: IntoGenerator<Value = Value>),*> WeightedAlternatives for ($((u32, $name),)*) {
            type Generators = ($($name::Generator,)*);

            fn __into_generators(self) -> (Vec<u32>, Self::Generators) {
                (vec![$(self.$index.0),*], ($(self.$index.1.into_generator(),)*))
            }
        }
    };
}

// The standard library's limit of 12 does not bind here, since the tuple is never a value.
for_each_tuple!(tuple []
    A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11
    M 12 N 13 O 14 P 15 Q 16 R 17 S 18 T 19 U 20 V 21 W 22 X 23
);
