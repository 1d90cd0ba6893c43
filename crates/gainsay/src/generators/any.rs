use crate::generators::inverse::{Inverted, Sink};
use crate::generators::macros::opaque_debug;
use crate::{Generate, Generator, Source};
use std::marker::PhantomData;

/// The default generator of `T`, over the whole type: floats with NaN and the infinities, text with
/// control characters.
///
/// ```
/// # use gainsay::prelude::*;
/// let simplest = Property::new("any").find(any::<(i32, Vec<bool>)>(), |(n, _)| *n < 0);
/// assert_eq!(simplest, Some((-1, vec![])));
/// ```
#[inline(always)]
pub fn any<T: Generate>() -> Any<T> {
    Any(PhantomData)
}

/// The generator that [`any`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Any;
///
/// let flags: Any<bool> = any();
/// ```
#[must_use]
pub struct Any<T>(PhantomData<fn() -> T>);

opaque_debug!(Any<T>);

impl<T> Clone for Any<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Any<T> {}

impl<T: Generate> Generator for Any<T> {
    type Value = T;

    #[inline(always)]
    fn generate(&self, source: &mut Source) -> T {
        T::generate(source)
    }

    fn ungenerate(&self, value: &T, sink: &mut Sink) -> Inverted {
        T::ungenerate(value, sink)
    }

    #[inline(always)]
    fn __generate_many(&self, source: &mut Source, count: usize) -> Vec<T> {
        T::__generate_many(source, count)
    }
}
