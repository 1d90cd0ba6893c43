//! Tuples, arrays and collections.

use super::{Form, Literal, LiteralWriter, Verbatim, Written};
use crate::generators::macros::for_each_tuple;
use gainsay_engine::vecs::{ToVec, sort_by};
use std::any::type_name;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::RandomState;

/// A longer run of one scalar is written as `[scalar; count]`.
const LONGEST_RUN: usize = 8;

/// An array expression is built on the stack.
const LARGEST_ARRAY: usize = 64 << 10;

/// The elements of a collection, which go between square brackets.
pub(super) struct Elements<'a> {
    values: Vec<&'a dyn Literal>,
    is_vec: bool,
}

pub(super) fn array<'a, T: Literal + 'a>(values: impl IntoIterator<Item = &'a T>) -> Elements<'a> {
    let mut elements = Elements { values: Vec::new(), is_vec: false };
    for value in values {
        elements.values.push(value);
    }
    elements
}

pub(super) fn vec<'a, T: Literal + 'a>(values: impl IntoIterator<Item = &'a T>) -> Elements<'a> {
    Elements { is_vec: true, ..array(values) }
}

impl Elements<'_> {
    /// The expression that all the elements have, if they are a long run of one scalar.
    fn repeated(&self, out: &mut LiteralWriter<'_>) -> Option<String> {
        let (&first, others) = self.values.split_first()?;
        (others.len() >= LONGEST_RUN && first.form() == Form::Scalar).then_some(())?;
        let text = out.aside(first)?;
        others.iter().all(|&other| out.aside(other).as_ref() == Some(&text)).then_some(text)
    }
}

impl Literal for Elements<'_> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        let size: usize = self.values.iter().map(|&value| size_of_val(value)).sum();
        (self.is_vec || size <= LARGEST_ARRAY).then_some(())?;
        out.text(if self.is_vec { "vec![" } else { "[" })?;
        match self.repeated(out) {
            Some(scalar) => out.text(format_args!("{scalar}; {}", self.values.len()))?,
            None => out.separated(&self.values)?,
        }
        out.text("]")
    }
}

impl<T: Literal> Literal for [T] {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        array(self).write(out)
    }

    fn write_borrowed(&self, out: &mut LiteralWriter<'_>) -> Written {
        // An array of constants lives for ever.
        if self.iter().all(|element| element.form() == Form::Scalar) {
            out.text("&")?;
            return self.write(out);
        }
        out.borrow("&", self)
    }
}

impl<T: Literal, const N: usize> Literal for [T; N] {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        self.as_slice().write(out)
    }

    fn write_borrowed(&self, out: &mut LiteralWriter<'_>) -> Written {
        self.as_slice().write_borrowed(out)
    }
}

impl<T: Literal> Literal for Vec<T> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        vec(self).write(out)
    }
}

impl<T: Literal> Literal for VecDeque<T> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        // One that wraps around its buffer may fail for just that reason.
        let (front, []) = self.as_slices() else { return None };
        let from = out.item(type_name::<Self>(), "std::collections::VecDeque", "from");
        out.call(from, &[&array(front)])
    }
}

macro_rules! from_arrays {
    ($($collection:ident)*) => {$(
        impl<T: Literal> Literal for $collection<T> {
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                let path = concat!("std::collections::", stringify!($collection));
                out.call(out.item(type_name::<Self>(), path, "from"), &[&array(self)])
            }
        }
    )*};
}

from_arrays!(BinaryHeap BTreeSet LinkedList);

struct KeyAndValue<'a>(&'a dyn Literal, &'a dyn Literal);

impl Literal for KeyAndValue<'_> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        out.call("", &[self.0, self.1])
    }
}

fn entries<'a, K, V>(map: impl IntoIterator<Item = (&'a K, &'a V)>) -> Vec<KeyAndValue<'a>>
where
    K: Literal + 'a,
    V: Literal + 'a,
{
    let mut entries = Vec::new();
    for (key, value) in map {
        entries.push(KeyAndValue(key, value));
    }
    entries
}

impl<K: Literal, V: Literal> Literal for BTreeMap<K, V> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        let from = out.item(type_name::<Self>(), "std::collections::BTreeMap", "from");
        out.call(from, &[&array(&entries(self))])
    }
}

impl<T: Literal, S> Literal for HashSet<T, S> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        let from = out.item(type_name::<Self>(), "std::collections::HashSet", "from");
        write_hashed(out, from, type_name::<S>(), array(self))
    }
}

impl<K: Literal, V: Literal, S> Literal for HashMap<K, V, S> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        let from = out.item(type_name::<Self>(), "std::collections::HashMap", "from");
        write_hashed(out, from, type_name::<S>(), array(&entries(self)))
    }
}

/// Sorts the elements, so that each run prints the same. Only the usual hasher has `from`.
fn write_hashed(
    out: &mut LiteralWriter<'_>,
    from: String,
    hasher: &str,
    all: Elements<'_>,
) -> Written {
    let function = match hasher {
        _ if hasher == type_name::<RandomState>() => &from,
        _ if hasher.starts_with("core::hash::BuildHasherDefault<") => {
            "std::iter::FromIterator::from_iter"
        }
        // It may have no `Default`.
        _ => return None,
    };
    (all.values.len() <= super::LONGEST).then_some(())?;
    let mut texts = all.values.try_map_to_vec(|value| out.aside(value))?;
    sort_by(&mut texts, &String::cmp);
    out.call(function, &[&Verbatim(format_args!("[{}]", texts.join(", ")))])
}

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        impl<$($name: Literal),*> Literal for ($($name,)*) {
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                write_tuple(out, &[$(&self.$index),*])
            }
        }
    };
}

for_each_tuple!(tuple);

fn write_tuple(out: &mut LiteralWriter<'_>, members: &[&dyn Literal]) -> Written {
    out.text("(")?;
    out.separated(members)?;
    out.text(if members.len() == 1 { ",)" } else { ")" })
}
