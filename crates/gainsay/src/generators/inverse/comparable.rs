//! Generators of given values, whose inverse has to look a value up among those.

use super::{CannotMake, Inverted, Sink};
use crate::generators::{EdgeCases, Just, Permutations, Select, Subsequences};
use crate::{Generator, Source};

/// The generator that `.comparable()` gives, on [`just`](crate::just), [`select`](crate::select),
/// [`permutations`](crate::permutations), [`subsequences`](crate::subsequences) and
/// [`edge_cases`](Generator::edge_cases). It makes the same values from the same choices, and takes
/// a value back by comparing it with its items.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Comparable, Select};
///
/// let methods: Comparable<Select<&str>> = select(["GET", "PUT", "POST"]).comparable();
/// assert_eq!(gainsay::minimise(methods, &"POST", |name| name.starts_with('P')), Ok("PUT"));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Comparable<G>(G);

macro_rules! comparable {
    ($($name:ident<$($parameter:ident)?> => $value:ty, $inverse:ident;)*) => {$(
        impl<$($parameter,)? T: PartialEq> $name<$($parameter,)? T> {
            /// Lets it take a value back, by comparing that with its items. Then an `#[example]`
            /// with such a value is shrunk. See [`Comparable`] for an example.
            pub fn comparable(self) -> Comparable<Self> {
                Comparable(self)
            }
        }

        impl<$($parameter: Generator<Value = T>,)? T: Clone + PartialEq> Generator
            for Comparable<$name<$($parameter,)? T>>
        {
            type Value = $value;

            #[inline]
            fn generate(&self, source: &mut Source) -> $value {
                self.0.generate(source)
            }

            fn ungenerate(&self, value: &$value, sink: &mut Sink) -> Inverted {
                $inverse(&self.0, value, sink)
            }
        }
    )*};
}

comparable! {
    Just<> => T, undraw_constant;
    Select<> => T, undraw_item;
    Permutations<> => Vec<T>, undraw_order;
    Subsequences<> => Vec<T>, undraw_subsequence;
    EdgeCases<G> => T, undraw_edge_case;
}

fn undraw_constant<T: PartialEq>(just: &Just<T>, value: &T, _: &mut Sink) -> Inverted {
    if just.0 == *value { Ok(()) } else { Err(CannotMake::new("it is not the value of `just`")) }
}

fn undraw_item<T: PartialEq>(select: &Select<T>, value: &T, sink: &mut Sink) -> Inverted {
    let position = select.0.iter().position(|item| item == value);
    sink.pick(position.ok_or_else(|| CannotMake::new("it is not an item of `select`"))?);
    Ok(())
}

fn undraw_order<T: PartialEq>(items: &Permutations<T>, order: &[T], sink: &mut Sink) -> Inverted {
    let no_order = || CannotMake::new("it does not have just the items of `permutations`");
    let mut remaining: Vec<&T> = items.0.iter().collect();
    for value in order {
        let rank = remaining.iter().position(|item| *item == value).ok_or_else(no_order)?;
        if remaining.len() > 1 {
            sink.pick(rank);
        }
        remaining.remove(rank);
    }
    if remaining.is_empty() { Ok(()) } else { Err(no_order()) }
}

fn undraw_subsequence<T: PartialEq>(
    all: &Subsequences<T>,
    some: &[T],
    sink: &mut Sink,
) -> Inverted {
    sink.length(all.lengths, some.len())?;
    let mut items = all.items.iter().enumerate();
    for (index, value) in some.iter().enumerate() {
        let Some((position, _)) = items.find(|(_, item)| *item == value) else {
            let error = CannotMake::new("it is not among the later items of `subsequences`");
            return Err(error.within(format_args!("[{index}]")));
        };
        sink.pick(position);
    }
    Ok(())
}

fn undraw_edge_case<T: PartialEq, G: Generator<Value = T>>(
    edges: &EdgeCases<G, T>,
    value: &T,
    sink: &mut Sink,
) -> Inverted {
    let listed = edges.values.iter().position(|edge| edge == value).map(|position| position + 1);
    sink.first_alternative(&mut [0].into_iter().chain(listed), &|index, sink| match index {
        0 => sink.part(&edges.generator, value),
        _ => sink.simplest(&edges.generator).map(drop),
    })
}
