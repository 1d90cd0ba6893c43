use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::macros::opaque_debug;
use crate::{Generator, Source};

/// Any code as a generator. It may borrow and recurse, and later draws may depend on earlier ones.
///
/// ```
/// # use gainsay::prelude::*;
/// let ordered = compose(|source| {
///     let low: u8 = source.draw(0..100);
///     (low, source.draw(low..=100))
/// });
/// assert_eq!(Property::new("compose").find(ordered, |&(low, _)| low > 2), Some((3, 3)));
/// ```
pub fn compose<T, F: Fn(&mut Source) -> T>(make: F) -> Compose<F> {
    Compose(make)
}

/// The generator that [`compose`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Compose;
///
/// let sums: Compose<_> = compose(|source| source.draw(1..=6u8) + source.draw(1..=6u8));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Compose<F>(F);

opaque_debug!(Compose<F>);

impl<T, F: Fn(&mut Source) -> T> Generator for Compose<F> {
    type Value = T;

    #[inline]
    fn generate(&self, source: &mut Source) -> T {
        (self.0)(source)
    }

    fn ungenerate(&self, _: &T, _: &mut Sink) -> Inverted {
        Err(CannotMake::no_inverse("a `compose`", ".with_inverse(..)"))
    }
}
