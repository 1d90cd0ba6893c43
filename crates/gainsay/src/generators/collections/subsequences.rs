use crate::generators::arguments::items::collect_items;
use crate::generators::arguments::lengths::{IntoLengths, Lengths};
use crate::generators::btree_sets;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::run::usage_error::misuse;
use crate::{Generator, Source};

/// Some of `items`, in their order. Fewer are simpler, and then earlier ones.
///
/// ```
/// # use gainsay::prelude::*;
/// let rights = gainsay::subsequences(["read", "write", "delete"]).len(2..);
/// let simplest = Property::new("subsequences").find(rights, |rights| rights.contains(&"delete"));
/// assert_eq!(simplest, Some(vec!["read", "delete"]));
/// ```
#[track_caller]
pub fn subsequences<T: Clone>(items: impl IntoIterator<Item = T>) -> Subsequences<T> {
    Subsequences { items: collect_items("subsequences", items), lengths: Lengths::ANY }
}

/// The generator that [`subsequences`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Subsequences;
///
/// let hands: Subsequences<u8> = gainsay::subsequences(0..52).len(5);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Subsequences<T> {
    pub(in crate::generators) items: Vec<T>,
    pub(in crate::generators) lengths: Lengths,
}

impl<T> Subsequences<T> {
    /// Sets how many items to keep, as in `.len(3)`, `.len(1..)` or `.len(0..=10)`.
    #[track_caller]
    pub fn len(self, lengths: impl IntoLengths) -> Self {
        let (lengths, count) = (lengths.into_lengths(), self.items.len());
        if lengths.min > count {
            misuse(format!(
                "`.len` asks for at least {} items, but `subsequences` has only {count}. Ask for \
                 fewer, or give it more.",
                lengths.min
            ));
        }
        Subsequences { lengths, ..self }
    }
}

impl<T: Clone> Generator for Subsequences<T> {
    type Value = Vec<T>;

    fn generate(&self, source: &mut Source) -> Vec<T> {
        let count = self.items.len();
        let positions = btree_sets(0..count.max(1));
        let positions = positions.len(self.lengths.min..=self.lengths.max.min(count));
        positions.generate(source).into_iter().map(|at| self.items[at].clone()).collect()
    }

    fn ungenerate(&self, _: &Vec<T>, _: &mut Sink) -> Inverted {
        Err(CannotMake::no_inverse("`subsequences`", ".comparable()"))
    }
}
