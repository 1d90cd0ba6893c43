use super::ints;
use crate::generators::combinators::collect_items;
use crate::{Generator, Source};
use std::collections::VecDeque;
use std::panic::Location;

/// All of `items`, in any order. The given order is the simplest.
///
/// ```
/// # use gainsay::prelude::*;
/// let orders = gainsay::permutations(["open", "write", "close"]);
/// let simplest = Property::new("permutations").find(orders, |steps| steps[2] != "close");
/// assert_eq!(simplest, Some(vec!["open", "close", "write"]));
/// ```
#[track_caller]
pub fn permutations<T: Clone>(items: impl IntoIterator<Item = T>) -> Permutations<T> {
    Permutations(collect_items("permutations", items))
}

/// The generator that [`permutations`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Permutations;
///
/// let decks: Permutations<u8> = gainsay::permutations(0..52);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Permutations<T>(Vec<T>);

impl<T: Clone> Generator for Permutations<T> {
    type Value = Vec<T>;

    // Each choice is a position among the items left, so changing one moves only one item.
    fn generate(&self, source: &mut Source) -> Vec<T> {
        let mut left: VecDeque<&T> = self.0.iter().collect();
        let mut order = Vec::with_capacity(left.len());
        while left.len() > 1 {
            let position = source.draw_at(&ints(0..left.len()), Location::caller());
            order.extend(left.remove(position).cloned());
        }
        order.extend(left.pop_front().cloned());
        order
    }
}
