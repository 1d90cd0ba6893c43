//! A fixed number of generators as one: a tuple, an array or a `Vec` of them.

use crate::generators::any;
use crate::generators::arguments::lengths::Lengths;
use crate::generators::inverse::{Inverted, Sink};
use crate::generators::macros::for_each_tuple;
use crate::generators::shape::Shape;
use crate::{Generate, Generator, IntoGenerator, Source};
use std::panic::Location;

/// A tuple of up to 12 generators as one generator, to call `.map` on. It takes an array or a `Vec`
/// of generators too, and then gives an array or a `Vec` with one value from each. Where a generator
/// is only passed on, the tuple, array or `Vec` alone will do.
///
/// ```
/// # use gainsay::prelude::*;
/// let areas = tuples((1..10, 2..10)).map(|(width, height): (u32, u32)| width * height);
/// assert_eq!(Property::new("tuples").find(areas, |_| true), Some(2));
///
/// let totals = tuples([1..10, 20..30, 300..400]).map(|parts: [u32; 3]| parts.iter().sum::<u32>());
/// assert_eq!(Property::new("totals").find(totals, |_| true), Some(321));
/// ```
#[track_caller]
pub fn tuples<T: IntoGenerator<Generator = Tuples<G>>, G>(members: T) -> Tuples<G> {
    members.into_generator()
}

/// The generator that [`tuples`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Any, Tuples};
///
/// let points: Tuples<(Any<i8>, Any<i8>)> = tuples((any::<i8>(), any::<i8>()));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Tuples<T>(T);

impl Generate for () {
    fn generate(_: &mut Source) {}

    fn ungenerate(_: &Self, _: &mut Sink) -> Inverted {
        Ok(())
    }

    fn __shape() -> Shape {
        Shape::all([])
    }
}

// As with ranges and tuples, these are not a `Generator`, whose methods would hide those of slices.
#[diagnostic::do_not_recommend]
impl<G: IntoGenerator> IntoGenerator for Vec<G> {
    type Value = Vec<G::Value>;
    type Generator = Tuples<Vec<G::Generator>>;

    fn into_generator(self) -> Self::Generator {
        Tuples(into_generators(self))
    }
}

#[diagnostic::do_not_recommend]
impl<G: IntoGenerator, const N: usize> IntoGenerator for [G; N] {
    type Value = [G::Value; N];
    type Generator = Tuples<[G::Generator; N]>;

    fn into_generator(self) -> Self::Generator {
        let generators = into_generators(self).try_into();
        Tuples(generators.unwrap_or_else(|_| unreachable!("there are N generators")))
    }
}

#[track_caller]
pub(in crate::generators) fn into_generators<G: IntoGenerator>(
    members: impl IntoIterator<Item = G>,
) -> Vec<G::Generator> {
    // A loop and not a closure, so that a usage error keeps the caller's line.
    let mut generators = Vec::new();
    for member in members {
        generators.push(member.into_generator());
    }
    generators
}

impl<G: Generator> Generator for Tuples<Vec<G>> {
    type Value = Vec<G::Value>;

    fn generate(&self, source: &mut Source) -> Self::Value {
        source.tape.expect_elements(std::any::type_name::<G::Value>, self.0.len());
        self.0.iter().map(|member| source.draw_at(member, Location::caller())).collect()
    }

    fn ungenerate(&self, values: &Self::Value, sink: &mut Sink) -> Inverted {
        Lengths { min: self.0.len(), max: self.0.len() }.check(values.len())?;
        undraw_each(&self.0, values, sink)
    }
}

impl<G: Generator, const N: usize> Generator for Tuples<[G; N]> {
    type Value = [G::Value; N];

    fn generate(&self, source: &mut Source) -> Self::Value {
        source.tape.expect_elements(std::any::type_name::<G::Value>, N);
        std::array::from_fn(|position| source.draw_at(&self.0[position], Location::caller()))
    }

    fn ungenerate(&self, values: &Self::Value, sink: &mut Sink) -> Inverted {
        undraw_each(&self.0, values, sink)
    }
}

fn undraw_each<G: Generator>(members: &[G], values: &[G::Value], sink: &mut Sink) -> Inverted {
    let mut pairs = members.iter().zip(values).enumerate();
    pairs.try_for_each(|(index, (member, value))| sink.element(index, member, value))
}

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        #[diagnostic::do_not_recommend]
        impl<$($name: IntoGenerator),*> IntoGenerator for ($($name,)*) {
            type Value = ($($name::Value,)*);
            type Generator = Tuples<($($name::Generator,)*)>;

            #[inline]
            fn into_generator(self) -> Self::Generator {
                Tuples(($(self.$index.into_generator(),)*))
            }
        }

        impl<$($name: Generator),*> Generator for Tuples<($($name,)*)> {
            type Value = ($($name::Value,)*);

            #[inline]
            fn generate(&self, source: &mut Source) -> Self::Value {
                ($(source.draw_at(&self.0.$index, Location::caller()),)*)
            }

            fn ungenerate(&self, value: &Self::Value, sink: &mut Sink) -> Inverted {
                $(sink.undraw_named(stringify!($index), &self.0.$index, &value.$index)?;)*
                Ok(())
            }
        }

        impl<$($name: Generate),*> Generate for ($($name,)*) {
            #[inline]
            fn generate(source: &mut Source) -> Self {
                ($(source.draw_member::<$name>(Location::caller()),)*)
            }

            fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
                $(sink.undraw_named(stringify!($index), any::<$name>(), &value.$index)?;)*
                Ok(())
            }

            fn __shape() -> Shape {
                Shape::all([$($name::__shape()),*])
            }
        }
    };
}

for_each_tuple!(tuple);
