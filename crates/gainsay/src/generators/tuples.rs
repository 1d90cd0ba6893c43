use super::for_each_tuple;
use crate::generators::shape::Shape;
use crate::{Generate, Generator, IntoGenerator, Source};
use std::panic::Location;

/// A tuple of up to 12 generators as one generator, to call `.map` on. Where a generator is only
/// passed on, the tuple alone will do.
///
/// ```
/// # use gainsay::prelude::*;
/// let areas = tuples((1..10, 2..10)).map(|(width, height): (u32, u32)| width * height);
/// assert_eq!(Property::new("tuples").find(areas, |_| true), Some(2));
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

    fn __shape() -> Shape {
        Shape::all([])
    }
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
        }

        impl<$($name: Generate),*> Generate for ($($name,)*) {
            #[inline]
            fn generate(source: &mut Source) -> Self {
                ($(source.draw_member::<$name>(Location::caller()),)*)
            }

            fn __shape() -> Shape {
                Shape::all([$($name::__shape()),*])
            }
        }
    };
}

for_each_tuple!(tuple);
