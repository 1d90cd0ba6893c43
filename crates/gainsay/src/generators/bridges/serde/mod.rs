//! Values from a `Deserialize` impl, by a `Deserializer` whose input is the choices.
//!
//! Nothing else in the crate uses this module, and only `buffered` relies on serde's wording.

mod access;
mod buffered;
mod chooser;
mod deserializer;
mod error;
mod hints;
mod nesting;

use crate::generators::combinators::filter::first_accepted;
use crate::generators::compose;
use crate::generators::macros::opaque_debug;
use crate::run::usage_error::{blaming, misuse};
use crate::{Generator, IntoGenerator, Source};
use ::serde::de::DeserializeOwned;
use deserializer::ChoiceDeserializer;
use error::Error;
use gainsay_engine::Site;
use hints::Hints;
use std::any::type_name;
use std::marker::PhantomData;
use std::panic::Location;

/// A type that has refused this many values in a run, and accepted none, needs the user's help.
const HOPELESS_AFTER: u64 = 2_000;

/// Values of a type that implements `serde::Deserialize`: whatever it asks for is drawn. A value
/// that it refuses counts as filtered out, so its validation holds while shrinking too. The
/// simplest has the simplest value in each field.
///
/// A type that parses text needs [`text_for`](FromSerde::text_for). Optional fields beside or
/// within `#[serde(flatten)]` are left out, unless you give their [`names`](FromSerde::names).
///
/// Needs the feature `serde`.
///
/// # Stability
///
/// It promises less than the rest of gainsay. A type with `tag`, `untagged` or `flatten` is learnt
/// from the wording of serde's errors, which serde does not promise to keep. After an update of
/// serde, such a type may be refused, or lose variants or fields with no warning, and its stored
/// failures may give other values. Other types depend only on their own `Deserialize` impl. Where
/// that is not enough, derive [`Generate`](trait@crate::Generate).
///
/// # Example
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::from_serde;
/// use std::collections::BTreeMap;
/// use std::num::NonZeroU8;
///
/// let stocks = from_serde::<BTreeMap<String, NonZeroU8>>();
/// let stocked = Property::new("serde").find(stocks, |stock| !stock.is_empty());
/// assert_eq!(format!("{stocked:?}"), r#"Some({"": 1})"#);
/// ```
#[track_caller]
pub fn from_serde<'a, T: DeserializeOwned>() -> FromSerde<'a, T> {
    FromSerde { hints: Hints::default(), site: Location::caller(), values: PhantomData }
}

/// The generator that [`from_serde`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::FromSerde;
///
/// let entries: FromSerde<'_, (u8, String)> = gainsay::from_serde();
/// ```
#[must_use]
pub struct FromSerde<'a, T> {
    hints: Hints<'a>,
    site: Site,
    values: PhantomData<fn() -> T>,
}

opaque_debug!(FromSerde<'a, T>);

impl<T> Clone for FromSerde<'_, T> {
    fn clone(&self) -> Self {
        FromSerde { hints: self.hints.clone(), site: self.site, values: PhantomData }
    }
}

impl<'a, T> FromSerde<'a, T> {
    /// Gives each `Part` in a value the text of a value of `generator`. Use it for a type that
    /// parses a string, such as a date, a URL or a UUID. If a newtype holds it, name the newtype.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// use gainsay::from_serde;
    /// use std::net::Ipv4Addr;
    ///
    /// let private = ints(1..=254).map(|host: u8| format!("10.0.0.{host}"));
    /// let routes = from_serde::<(u8, Ipv4Addr)>().text_for::<Ipv4Addr>(private);
    /// let simplest = Property::new("text_for").find(routes, |_| true);
    /// assert_eq!(simplest, Some((0, Ipv4Addr::new(10, 0, 0, 1))));
    /// ```
    #[track_caller]
    pub fn text_for<Part: DeserializeOwned>(
        mut self,
        generator: impl IntoGenerator<Value: ToString, Generator: 'a> + 'a,
    ) -> Self {
        let generator = generator.into_generator().map(|value| value.to_string()).boxed();
        self.hints.add_text::<Part>(generator);
        self
    }

    /// Gives the names that serde keeps to itself, spelt as they are serialised: of the optional
    /// fields beside or within `#[serde(flatten)]`, which are otherwise left out, and of the
    /// variants of an enum that is flattened or has `#[serde(other)]`.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// use gainsay::from_serde;
    /// use std::collections::BTreeMap;
    ///
    /// #[derive(Debug, serde::Deserialize)]
    /// struct Page {
    ///     limit: Option<u8>,
    ///     #[serde(flatten)]
    ///     filters: BTreeMap<String, bool>,
    /// }
    ///
    /// let pages = from_serde::<Page>().names(["limit"]);
    /// let limited = Property::new("names").find(pages, |page| page.limit > Some(9));
    /// assert_eq!(limited.unwrap().limit, Some(10));
    /// ```
    pub fn names(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.hints.names.extend(names.into_iter().map(Into::into));
        self
    }

    fn refuse(&self, cause: String) -> ! {
        let name = type_name::<T>();
        blaming(self.site, || misuse(format!("`from_serde` cannot make a `{name}`: {cause}")))
    }

    fn is_hopeless(&self, source: &Source) -> bool {
        source.tape.filter_counts().iter().any(|count| {
            count.site == self.site
                && count.rejected == count.attempts
                && count.rejected >= HOPELESS_AFTER
        })
    }
}

impl<T: DeserializeOwned> Generator for FromSerde<'_, T> {
    type Value = T;

    fn generate(&self, source: &mut Source) -> T {
        let attempt = compose(|source| {
            match ChoiceDeserializer::new(source, &self.hints, self.site).value::<T>() {
                Ok(value) => Some(value),
                Err(Error::Refused(reason)) if self.is_hopeless(source) => self.refuse(format!(
                    "it refused every value, the last with \"{reason}\". If a part of it parses \
                     text, give that with `.text_for::<Part>(generator)`; otherwise derive \
                     `Generate`."
                )),
                Err(Error::Refused(_)) => None,
                Err(Error::Unsupported(cause)) => self.refuse(cause),
            }
        });
        first_accepted(&attempt, source, self.site, |value| value)
    }
}
