//! Shrinks a value that was not generated.

use super::settings::Minimise;
use crate::generators::inverse::take_back;
use crate::run::usage_error::misuse;
use crate::{CannotMake, Generator, IntoGenerator, Phase, Property};
use gainsay_engine::Choices;

/// The simplest value of `generator` that `predicate` is true of, as found by shrinking `value`.
/// It makes no search, and uses no database. [`Property::minimise`] does the same with settings.
///
/// ```
/// use gainsay::prelude::*;
///
/// let line = "2024-05-01 12:00 user=ada path=/home/../etc".to_owned();
/// let simplest = gainsay::minimise(strings(), &line, |text| text.contains("/../"));
/// assert_eq!(simplest.unwrap(), "/../");
/// ```
///
/// # Errors
///
/// If the generator cannot make `value`, or has no inverse. The error says which part is at fault.
///
/// # Panics
///
/// If `predicate` is not true of `value`, which is a usage error.
#[track_caller]
pub fn minimise<G: IntoGenerator>(
    generator: G,
    value: &G::Value,
    predicate: impl FnMut(&G::Value) -> bool,
) -> Result<G::Value, CannotMake> {
    Property::new("minimise").minimise(generator, value, predicate)
}

impl Property {
    /// As [`minimise`](crate::minimise). If [`shrink_calls`](Self::shrink_calls) or
    /// [`shrink_time`](Self::shrink_time) runs out, it gives the simplest value so far.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// let hasty = Property::new("unsorted").shrink_calls(500);
    /// let simplest = hasty.minimise(bytes(), &vec![3, 9, 4, 200], |xs| !xs.is_sorted());
    /// assert_eq!(simplest, Ok(vec![1, 0]));
    /// ```
    #[track_caller]
    pub fn minimise<G: IntoGenerator>(
        &self,
        generator: G,
        value: &G::Value,
        mut predicate: impl FnMut(&G::Value) -> bool,
    ) -> Result<G::Value, CannotMake> {
        let generator = generator.into_generator();
        let (main, _) = take_back(&generator, &|sink| generator.ungenerate(value, sink))?;
        if !predicate(value) {
            misuse(
                "the predicate of `minimise` is not true of the given value. Give one that it is \
                 true of, or search for one with `find`."
                    .into(),
            );
        }
        let mut property = self.clone().phases([Phase::Shrink]);
        property.layer.minimise = Some(Minimise::Choices(Choices { main, streams: Vec::new() }));
        property.find(&generator, predicate).ok_or_else(CannotMake::wrong_inverse)
    }
}
