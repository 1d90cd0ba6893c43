use crate::generators::arguments::items::collect_items;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::run::usage_error::misuse;
use crate::{Generator, Source};

/// One of `items`. The first is the simplest.
///
/// A stored failure holds the item's position. The order of a `HashSet` or a `HashMap` differs from
/// run to run, which breaks replay: sort their items first.
///
/// ```
/// # use gainsay::prelude::*;
/// let methods = select(["GET", "PUT", "POST"]);
/// assert_eq!(Property::new("select").find(methods, |name| name.starts_with('P')), Some("PUT"));
/// ```
#[track_caller]
pub fn select<T: Clone>(items: impl IntoIterator<Item = T>) -> Select<T> {
    let items: Vec<T> = collect_items("select", items);
    if items.is_empty() {
        misuse(
            "`select` has no items. Give it at least one, or check first that there is one: with \
             `assume` in a body, or with `when` in a `#[rule]`."
                .into(),
        );
    }
    Select(items)
}

/// The generator that [`select`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Select;
///
/// let methods: Select<&str> = select(["GET", "PUT"]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Select<T>(pub(in crate::generators) Vec<T>);

impl<T: Clone> Generator for Select<T> {
    type Value = T;

    fn generate(&self, source: &mut Source) -> T {
        self.0[source.tape.pick(self.0.len(), 0)].clone()
    }

    fn ungenerate(&self, _: &T, _: &mut Sink) -> Inverted {
        Err(CannotMake::no_inverse("a `select`", ".comparable()"))
    }
}
