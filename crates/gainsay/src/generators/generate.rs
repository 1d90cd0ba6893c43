//! The default generator of a type.

use crate::Source;
use crate::generators::any;
use crate::generators::shape::{Plans, Shape};
use std::panic::Location;

/// A type with a default generator, which [`any`] and `#[given]` use. It can be derived.
///
/// ```
/// use gainsay::prelude::*;
///
/// struct Even(u32);
///
/// impl Generate for Even {
///     fn generate(source: &mut Source) -> Self {
///         Even(2 * source.draw(0..1000))
///     }
/// }
///
/// Property::new("even").check(|case| assert_eq!(case.source().draw(any::<Even>()).0 % 2, 0));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no default generator",
    note = "add `#[derive(Generate)]` to the type, or give a generator: `#[given(name = generator)]` for an argument, `#[generate(generator)]` on a field"
)]
pub trait Generate: Sized {
    /// Makes a value. The same draws must give the same value.
    fn generate(source: &mut Source) -> Self;

    /// Whether a value is one choice, made on the tape with no draw inside it.
    #[doc(hidden)]
    const __IS_SCALAR: bool = false;

    /// The elements of a list. It must make the same choices as drawing them one by one.
    #[doc(hidden)]
    fn __generate_many(source: &mut Source, count: usize) -> Vec<Self> {
        crate::generators::generator::draw_each(&any::<Self>(), source, count)
    }

    /// What it draws, so that a derived type can tell whether it holds itself.
    #[doc(hidden)]
    fn __shape() -> Shape {
        Shape::opaque::<Self>()
    }
}

impl Generate for bool {
    const __IS_SCALAR: bool = true;

    #[inline]
    fn generate(source: &mut Source) -> bool {
        source.tape.boolean()
    }
}

impl<T: Generate, E: Generate> Generate for Result<T, E> {
    fn generate(source: &mut Source) -> Self {
        static PLANS: Plans = Plans::new();
        // In a type that holds itself, only `Err` may lead to an end.
        let may_end_here = source.tape.must_end() || !source.tape.is_plain();
        let fallback =
            if may_end_here { source.plans.of::<Self>(&PLANS, Self::__shape).ending[0] } else { 0 };
        match source.tape.pick(2, fallback) {
            0 => Ok(source.draw(any())),
            _ => Err(source.draw(any())),
        }
    }

    fn __shape() -> Shape {
        // It spends no nodes itself, so its holder has to see the choice.
        Shape::one_of([Shape::derived::<Self>(|| Shape::one_of([T::__shape(), E::__shape()]))])
    }
}

impl<T: Generate> Generate for Box<T> {
    fn generate(source: &mut Source) -> Self {
        Box::new(T::generate(source))
    }

    fn __shape() -> Shape {
        T::__shape()
    }
}

impl<T: Generate, const N: usize> Generate for [T; N] {
    fn generate(source: &mut Source) -> Self {
        source.tape.expect_elements(N);
        std::array::from_fn(|_| source.draw_member(Location::caller()))
    }

    fn __shape() -> Shape {
        // More elements would change no comparison that matters.
        Shape::all((0..N.min(64)).map(|_| T::__shape()))
    }
}
