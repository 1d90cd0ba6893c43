//! Lists without duplicates.

use super::distinct::Distinct;
use crate::generators::Vecs;
use crate::generators::arguments::lengths::{IntoLengths, Lengths};
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::macros::opaque_debug;
use crate::{Generator, Source};
use gainsay_engine::Site;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::panic::Location;

impl<G: Generator> Vecs<G> {
    /// Makes the elements all differ. A least length that they cannot fill is a usage error.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let seats = vecs(1..=50).unique().len(3..);
    /// assert_eq!(Property::new("unique").find(seats, |_| true), Some(vec![1, 2, 3]));
    /// ```
    #[track_caller]
    pub fn unique(self) -> Unique<G>
    where
        G::Value: Eq + Hash,
    {
        Unique { element: self.element, lengths: self.lengths, site: Location::caller() }
    }

    /// Makes the elements all differ in `key`. For floats, that can be `|x| x.to_bits()`.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let users = vecs((1..1000, strings())).unique_by(|(id, _)| *id).len(2);
    /// let simplest = Property::new("unique_by").find(users, |_| true);
    /// assert_eq!(simplest, Some(vec![(1, String::new()), (2, String::new())]));
    /// ```
    #[track_caller]
    pub fn unique_by<K: Eq + Hash, F: Fn(&G::Value) -> K>(self, key: F) -> UniqueBy<G, F> {
        UniqueBy { element: self.element, key, lengths: self.lengths, site: Location::caller() }
    }
}

/// The generator that [`Vecs::unique`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Any, Unique};
///
/// let ids: Unique<Any<u8>> = vecs(any::<u8>()).unique().len(2);
/// assert_eq!(Property::new("ids").find(ids.sorted(), |_| true), Some(vec![0, 1]));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Unique<G> {
    element: G,
    lengths: Lengths,
    site: Site,
}

impl<G> Unique<G> {
    /// Sets the length, as [`Vecs::len`] does.
    #[track_caller]
    pub fn len(self, lengths: impl IntoLengths) -> Self {
        Unique { lengths: lengths.into_lengths(), site: Location::caller(), ..self }
    }
}

impl<G: Generator<Value: Eq + Hash>> Generator for Unique<G> {
    type Value = Vec<G::Value>;

    fn generate(&self, source: &mut Source) -> Vec<G::Value> {
        // The map takes the values themselves, so they need no `Clone`. Each keeps its position.
        let mut positions = HashMap::new();
        let mut list = Distinct::elements::<G::Value>(source, self.lengths, self.site);
        while let Some(value) = list.next(source, &self.element, |new| !positions.contains_key(new))
        {
            positions.insert(value, positions.len());
        }
        let mut in_order: Vec<_> = (0..positions.len()).map(|_| None).collect();
        for (value, position) in positions {
            in_order[position] = Some(value);
        }
        in_order.into_iter().flatten().collect()
    }

    fn ungenerate(&self, values: &Vec<G::Value>, sink: &mut Sink) -> Inverted {
        sink.list(self.lengths, &self.element, values.iter())?;
        all_differ(values.iter())
    }
}

/// The generator that [`Vecs::unique_by`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Any, UniqueBy};
///
/// let numbers: UniqueBy<Any<u8>, _> = vecs(any::<u8>()).unique_by(|n| n % 10).len(2);
/// assert_eq!(Property::new("last digits").find(numbers.sorted(), |_| true), Some(vec![0, 1]));
/// ```
#[derive(Clone)]
#[must_use]
pub struct UniqueBy<G, F> {
    element: G,
    key: F,
    lengths: Lengths,
    site: Site,
}

opaque_debug!(UniqueBy<G, F>);

impl<G, F> UniqueBy<G, F> {
    /// Sets the length, as [`Vecs::len`] does.
    #[track_caller]
    pub fn len(self, lengths: impl IntoLengths) -> Self {
        UniqueBy { lengths: lengths.into_lengths(), site: Location::caller(), ..self }
    }
}

impl<G: Generator, K: Eq + Hash, F: Fn(&G::Value) -> K> Generator for UniqueBy<G, F> {
    type Value = Vec<G::Value>;

    fn generate(&self, source: &mut Source) -> Vec<G::Value> {
        let (mut values, mut keys) = (Vec::new(), HashSet::new());
        let mut list = Distinct::elements::<G::Value>(source, self.lengths, self.site);
        while let Some(value) = list.next(source, &self.element, |new| keys.insert((self.key)(new)))
        {
            values.push(value);
        }
        values
    }

    fn ungenerate(&self, values: &Vec<G::Value>, sink: &mut Sink) -> Inverted {
        sink.list(self.lengths, &self.element, values.iter())?;
        all_differ(values.iter().map(&self.key))
    }
}

fn all_differ(mut keys: impl Iterator<Item: Eq + Hash>) -> Inverted {
    let mut seen = HashSet::new();
    keys.position(|key| !seen.insert(key)).map_or(Ok(()), |index| {
        Err(CannotMake::new("it repeats an earlier element").within(format_args!("[{index}]")))
    })
}
