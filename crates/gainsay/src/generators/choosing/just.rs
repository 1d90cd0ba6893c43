use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::{Generator, Source};

/// Always a clone of `value`. It makes no choice.
///
/// ```
/// # use gainsay::prelude::*;
/// assert_eq!(Property::new("just").find(just(7), |_| true), Some(7));
/// ```
pub fn just<T: Clone>(value: T) -> Just<T> {
    Just(value)
}

/// The generator that [`just`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Just;
///
/// let port: Just<u16> = just(80);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Just<T>(pub(in crate::generators) T);

impl<T: Clone> Generator for Just<T> {
    type Value = T;

    fn generate(&self, _: &mut Source) -> T {
        self.0.clone()
    }

    fn ungenerate(&self, _: &T, _: &mut Sink) -> Inverted {
        Err(CannotMake::no_inverse("a `just`", ".comparable()"))
    }
}
