use crate::Generator;
use crate::Source;
use crate::generators::inverse::{Inverted, Sink};
use crate::generators::macros::opaque_debug;
use std::rc::Rc;

/// Any generator of `T`, with its type hidden: see [`Generator::boxed`]. It is cheap to clone, may
/// borrow for `'a`, and is not `Send`.
///
/// ```
/// use gainsay::BoxedGenerator;
/// use gainsay::prelude::*;
///
/// fn names(known: &[String]) -> BoxedGenerator<'_, String> {
///     if known.is_empty() { strings().boxed() } else { select(known).map(String::clone).boxed() }
/// }
/// ```
#[must_use]
pub struct BoxedGenerator<'a, T>(pub(crate) Rc<dyn Generator<Value = T> + 'a>);

opaque_debug!(BoxedGenerator<'a, T>);

impl<T> Clone for BoxedGenerator<'_, T> {
    fn clone(&self) -> Self {
        BoxedGenerator(self.0.clone())
    }
}

impl<T> Generator for BoxedGenerator<'_, T> {
    type Value = T;

    #[inline(always)]
    fn generate(&self, source: &mut Source) -> T {
        (*self.0).generate(source)
    }

    fn ungenerate(&self, value: &T, sink: &mut Sink) -> Inverted {
        (*self.0).ungenerate(value, sink)
    }

    fn __generate_many(&self, source: &mut Source, count: usize) -> Vec<T> {
        (*self.0).__generate_many(source, count)
    }
}
