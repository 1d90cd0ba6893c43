use crate::Source;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::macros::opaque_debug;
use crate::run::usage_error::blaming;
use crate::{Generator, IntoGenerator};
use gainsay_engine::Site;

/// The generator that [`Generator::flat_map`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{FlatMap, Ints};
///
/// let below: FlatMap<Ints<u8>, _> = ints(1..10).flat_map(|limit| 0..limit);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct FlatMap<G, F> {
    pub(in crate::generators) generator: G,
    pub(in crate::generators) next: F,
    pub(in crate::generators) site: Site,
}

opaque_debug!(FlatMap<G, F>);

impl<G: Generator, N: IntoGenerator, F: Fn(G::Value) -> N> Generator for FlatMap<G, F> {
    type Value = N::Value;

    fn generate(&self, source: &mut Source) -> N::Value {
        let next = (self.next)(source.draw_at(&self.generator, self.site));
        let next = blaming(self.site, || next.into_generator());
        source.draw_at(&next, self.site)
    }

    fn ungenerate(&self, _: &N::Value, _: &mut Sink) -> Inverted {
        Err(CannotMake::no_inverse("a `flat_map`", ".with_inverse(..)"))
    }
}
