use crate::generators::any;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::shape::Shape;
use crate::run::usage_error::misuse;
use crate::{Generate, Generator, IntoGenerator, Source};
use std::panic::Location;

/// `None`, which is the simplest, or `Some` value of `inner`.
///
/// ```
/// # use gainsay::prelude::*;
/// assert_eq!(Property::new("options").find(options(5..9), Option::is_some), Some(Some(5)));
/// ```
#[track_caller]
pub fn options<G: IntoGenerator>(inner: G) -> Options<G::Generator> {
    Options { inner: inner.into_generator(), probability: None }
}

/// The generator that [`options`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Options, Strings};
///
/// let nicknames: Options<Strings> = options(strings());
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options<G> {
    inner: G,
    probability: Option<f64>,
}

impl<G> Options<G> {
    /// Sets how likely `Some` is, from 0 to 1. Without it the odds are even over a run, though one
    /// case may lean either way. With 0 or 1, shrinking too keeps to the one side.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let nicknames = options(strings()).probability(0.9);
    /// assert_eq!(Property::new("probability").find(nicknames, |_| true), Some(None));
    /// ```
    #[track_caller]
    pub fn probability(self, of_some: f64) -> Self {
        if !(0.0..=1.0).contains(&of_some) {
            misuse(format!("`.probability({of_some:?})` is no probability. Give one from 0 to 1."));
        }
        Options { probability: Some(of_some), ..self }
    }
}

impl<G: Generator> Generator for Options<G> {
    type Value = Option<G::Value>;

    fn generate(&self, source: &mut Source) -> Option<G::Value> {
        let is_some = match self.probability {
            None => source.tape.boolean(),
            Some(0.0) => false,
            Some(1.0) => true,
            Some(probability) => source.tape.chance(probability),
        };
        if is_some { Some(source.draw_at(&self.inner, Location::caller())) } else { None }
    }

    fn ungenerate(&self, value: &Option<G::Value>, sink: &mut Sink) -> Inverted {
        match (self.probability, value) {
            (Some(0.0), Some(_)) | (Some(1.0), None) => {
                return Err(CannotMake::new("its `probability` rules it out"));
            }
            (Some(0.0 | 1.0), _) => {}
            _ => sink.flag(value.is_some()),
        }
        value.iter().try_for_each(|inner| sink.part(&self.inner, inner))
    }
}

impl<T: Generate> Generate for Option<T> {
    fn generate(source: &mut Source) -> Self {
        options(any()).generate(source)
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        options(any()).ungenerate(value, sink)
    }

    fn __shape() -> Shape {
        T::__shape().optional()
    }
}
