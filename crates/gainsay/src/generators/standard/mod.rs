//! `Generate` for the standard library's types that have no generator function of their own.

mod arrays;
mod collections;
mod enums;
mod net;
mod numbers;
mod os;
mod pointers;
mod ranges;
mod time;
mod wrappers;

pub(crate) use enums::ERROR_KINDS;
pub(super) use pointers::box_from_stack;

use crate::Source;

/// Whether to make a suggestion: in half of the draws that are left to chance. Its choices are
/// recorded like any others, so it makes a value likelier without being part of the stored format.
fn wants_suggestion(source: &mut Source) -> bool {
    source.tape.is_random() && source.tape.random_below(2) == 0
}

fn random_item<T: Copy>(source: &mut Source, items: &[T]) -> T {
    items[source.tape.random_below(items.len())]
}
