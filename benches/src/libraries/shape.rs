//! The inputs whose generation is timed.

use std::cell::Cell;

/// The length of [`Shape::List`].
pub(super) const LIST_LEN: usize = 100;

/// The length of [`Shape::Text`], in chars.
pub(super) const TEXT_LEN: usize = 32;

pub(super) type Mixed = (u64, i32, bool, f64, u8, char);

#[derive(Clone, Copy)]
pub enum Shape {
    Integer,
    List,
    Text,
    Tuple,
    /// The calculator's expressions. Their size differs between libraries, so each node counts.
    Tree,
}

impl Shape {
    pub const ALL: [Self; 5] = [Self::Integer, Self::List, Self::Text, Self::Tuple, Self::Tree];

    pub fn name(self) -> &'static str {
        match self {
            Self::Integer => "u64",
            Self::List => "100 i32s",
            Self::Text => "32 chars",
            Self::Tuple => "6-tuple",
            Self::Tree => "tree node",
        }
    }
}

/// The body of a timed property: counts its input as one element.
pub(super) fn one<T>(input: T) -> u64 {
    std::hint::black_box(input);
    1
}

/// The body of the timed property over trees.
pub(super) fn nodes(tree: gainsay_problems::shrinking::challenge::Expr) -> u64 {
    std::hint::black_box(tree).nodes()
}

thread_local!(static ELEMENTS: Cell<u64> = const { Cell::new(0) });

/// Counts elements for a property that is a plain function, and so cannot borrow a counter.
#[inline]
pub(super) fn add(elements: u64) {
    ELEMENTS.with(|sum| sum.set(sum.get() + elements));
}

pub(super) fn take_elements() -> u64 {
    ELEMENTS.take()
}
