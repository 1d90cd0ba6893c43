use crate::Generator;
use crate::Source;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::macros::opaque_debug;
use gainsay_engine::Site;
use gainsay_engine::tape::Stop;

/// A filter that keeps one value in ten then discards about one case in a thousand. Without
/// unwinding, giving up ends the process, so it tries far longer.
pub(crate) const MOST_TRIES: usize = if cfg!(panic = "abort") { 4_096 } else { 64 };

/// The generator that [`Generator::filter`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Any, Filter};
///
/// let odd: Filter<Any<u8>, _> = any().filter(|n| n % 2 == 1);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Filter<G, F> {
    pub(in crate::generators) generator: G,
    pub(in crate::generators) accepts: F,
    pub(in crate::generators) site: Site,
}

/// The generator that [`Generator::filter_map`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Any, FilterMap};
///
/// let scalars: FilterMap<Any<u32>, _> = any().filter_map(char::from_u32);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct FilterMap<G, F> {
    pub(in crate::generators) generator: G,
    pub(in crate::generators) convert: F,
    pub(in crate::generators) site: Site,
}

opaque_debug!(Filter<G, F>);
opaque_debug!(FilterMap<G, F>);

impl<G: Generator, F: Fn(&G::Value) -> bool> Generator for Filter<G, F> {
    type Value = G::Value;

    fn generate(&self, source: &mut Source) -> G::Value {
        first_accepted(&self.generator, source, self.site, |value| {
            (self.accepts)(&value).then_some(value)
        })
    }

    fn ungenerate(&self, value: &G::Value, sink: &mut Sink) -> Inverted {
        sink.part(&self.generator, value)?;
        if (self.accepts)(value) { Ok(()) } else { Err(CannotMake::filtered(self.site)) }
    }
}

impl<G: Generator, U, F: Fn(G::Value) -> Option<U>> Generator for FilterMap<G, F> {
    type Value = U;

    fn generate(&self, source: &mut Source) -> U {
        first_accepted(&self.generator, source, self.site, &self.convert)
    }

    fn ungenerate(&self, _: &U, _: &mut Sink) -> Inverted {
        Err(CannotMake::no_inverse("a `filter_map`", ".with_inverse(..)"))
    }
}

pub(crate) fn first_accepted<G: Generator, U>(
    generator: &G,
    source: &mut Source,
    site: Site,
    accept: impl Fn(G::Value) -> Option<U>,
) -> U {
    let mut checkpoint = source.tape.checkpoint();
    loop {
        if let Some(value) = accept(source.draw_at(generator, site)) {
            source.tape.count_filter(site, checkpoint.rejected, true);
            return value;
        }
        // The last attempt is not taken back, so that the replay of a record shows the names in it.
        let is_last = checkpoint.rejected + 1 == MOST_TRIES;
        checkpoint.rejected += usize::from(is_last);
        if is_last || !source.tape.retry(&mut checkpoint) {
            source.tape.count_filter(site, checkpoint.rejected, false);
            source.tape.stop(Stop::Filtered(site));
        }
    }
}
