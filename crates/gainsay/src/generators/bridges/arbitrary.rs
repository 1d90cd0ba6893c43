use crate::generators::combinators::filter::first_accepted;
use crate::generators::compose;
use crate::generators::macros::opaque_debug;
use crate::{Generate, Generator, Source};
use ::arbitrary::{Arbitrary, Unstructured};
use gainsay_engine::Site;
use std::any::type_name;
use std::marker::PhantomData;
use std::panic::Location;

/// Where a list would have one element, a type of open size gets this many bytes.
const BYTES_PER_ELEMENT: usize = 8;

/// The most bytes beyond what the type says it needs: as long as libFuzzer's inputs get by default.
const MOST_EXTRA_BYTES: usize = 4096;

/// Values of a type that implements `arbitrary::Arbitrary`, made from drawn bytes as a fuzz target
/// would make them. The simplest is the one that no bytes give. Bytes that the type refuses count
/// as filtered out.
///
/// Needs the feature `arbitrary`.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::from_arbitrary;
///
/// let pairs = from_arbitrary::<(bool, u8)>();
/// assert_eq!(Property::new("arbitrary").find(pairs, |pair| pair.1 > 9), Some((false, 10)));
/// ```
#[track_caller]
pub fn from_arbitrary<T: for<'a> Arbitrary<'a>>() -> FromArbitrary<T> {
    let (least, most) = T::try_size_hint(0).unwrap_or((0, None));
    let most = most.unwrap_or(usize::MAX).max(least);
    FromArbitrary { least, most, site: Location::caller(), values: PhantomData }
}

/// The generator that [`from_arbitrary`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::FromArbitrary;
///
/// let names: FromArbitrary<String> = gainsay::from_arbitrary();
/// ```
#[must_use]
pub struct FromArbitrary<T> {
    least: usize,
    most: usize,
    site: Site,
    values: PhantomData<fn() -> T>,
}

opaque_debug!(FromArbitrary<T>);

impl<T> Clone for FromArbitrary<T> {
    fn clone(&self) -> Self {
        FromArbitrary { ..*self }
    }
}

impl<T: for<'a> Arbitrary<'a>> Generator for FromArbitrary<T> {
    type Value = T;

    fn generate(&self, source: &mut Source) -> T {
        let bytes = compose(|source| {
            // Any shorter length is allowed, since `arbitrary` fills what is missing with zeros.
            let extra = BYTES_PER_ELEMENT * source.tape.random_length(0, usize::MAX);
            let limit = self.least.saturating_add(MOST_EXTRA_BYTES);
            let suggested = self.least.saturating_add(extra).min(self.most).min(limit);
            let list = source.tape.open_list_suggested(type_name::<u8>, 0, limit, suggested);
            let bytes = u8::__generate_many(source, list.len);
            source.tape.close_list(list, bytes.len());
            bytes
        });
        first_accepted(&bytes, source, self.site, |bytes| {
            T::arbitrary_take_rest(Unstructured::new(&bytes)).ok()
        })
    }
}
