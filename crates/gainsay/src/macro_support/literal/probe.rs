//! Finds out whether a value of any type has an expression.
//!
//! `writable(&value).literal()` is the first method of that name along a chain of `Deref`s whose
//! bounds the type meets.

use super::{Literal, Verbatim};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::ops::Deref;

pub struct AsLiteral<'a, T>(AsEmpty<'a, T>);
pub struct AsEmpty<'a, T>(&'a T);
pub struct Unwritable;

#[inline]
pub fn writable<T>(value: &T) -> AsLiteral<'_, T> {
    AsLiteral(AsEmpty(value))
}

impl<'a, T> Deref for AsLiteral<'a, T> {
    type Target = AsEmpty<'a, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> Deref for AsEmpty<'_, T> {
    type Target = Unwritable;

    fn deref(&self) -> &Unwritable {
        &Unwritable
    }
}

impl<T: Literal> AsLiteral<'_, T> {
    pub fn literal(&self) -> Option<&dyn Literal> {
        Some(self.0.0)
    }
}

impl<T: MayBeEmpty> AsEmpty<'_, T> {
    pub fn literal(&self) -> Option<&dyn Literal> {
        self.0.literal_if_empty()
    }
}

impl Unwritable {
    pub fn literal(&self) -> Option<&dyn Literal> {
        None
    }
}

/// A container, which has an expression while it is empty even if its contents would have none.
pub trait MayBeEmpty {
    fn literal_if_empty(&self) -> Option<&'static dyn Literal>;
}

macro_rules! containers {
    ($($container:ident<$($parameter:ident),*>: $is_empty:ident => $text:literal,)*) => {$(
        impl<$($parameter),*> MayBeEmpty for $container<$($parameter),*> {
            fn literal_if_empty(&self) -> Option<&'static dyn Literal> {
                if self.$is_empty() { Some(&Verbatim($text)) } else { None }
            }
        }
    )*};
}

containers! {
    Option<T>: is_none => "None",
    Vec<T>: is_empty => "vec![]",
    VecDeque<T>: is_empty => "std::collections::VecDeque::new()",
    BTreeSet<T>: is_empty => "std::collections::BTreeSet::new()",
    BTreeMap<K, V>: is_empty => "std::collections::BTreeMap::new()",
    HashSet<T>: is_empty => "std::collections::HashSet::new()",
    HashMap<K, V>: is_empty => "std::collections::HashMap::new()",
}
