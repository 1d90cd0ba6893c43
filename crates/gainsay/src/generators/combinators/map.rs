use crate::Generator;
use crate::Source;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::macros::opaque_debug;

/// The generator that [`Generator::map`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Ints, Map};
///
/// let evens: Map<Ints<u8>, _> = ints(0..50).map(|n| 2 * n);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Map<G, F> {
    pub(in crate::generators) generator: G,
    pub(in crate::generators) convert: F,
}

opaque_debug!(Map<G, F>);

impl<G: Generator, U, F: Fn(G::Value) -> U> Generator for Map<G, F> {
    type Value = U;

    #[inline]
    fn generate(&self, source: &mut Source) -> U {
        (self.convert)(self.generator.generate(source))
    }

    fn ungenerate(&self, _: &U, _: &mut Sink) -> Inverted {
        Err(CannotMake::no_inverse("a `map`", ".with_inverse(..)"))
    }
}
