use crate::generators::arguments::items::collect_at_most;
use crate::generators::ints;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::run::usage_error::misuse;
use crate::{Generator, Source};
use gainsay_engine::MAX_CHOICES;
use std::panic::Location;

/// Each item but the last takes one choice.
const MOST_ITEMS: usize = MAX_CHOICES + 1;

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
    match collect_at_most(MOST_ITEMS, items) {
        Some(items) => Permutations(items),
        None => misuse(format!(
            "`permutations` has more than {MOST_ITEMS} items, and their order is past the limit of \
             {MAX_CHOICES} choices in a case. Give it fewer, or draw a few pairs of positions and \
             swap those."
        )),
    }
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
pub struct Permutations<T>(pub(in crate::generators) Vec<T>);

impl<T: Clone> Generator for Permutations<T> {
    type Value = Vec<T>;

    // Each choice is a position among the items left, so changing one moves only one item.
    fn generate(&self, source: &mut Source) -> Vec<T> {
        let mut remaining = Remaining::all(self.0.len());
        let mut order = Vec::with_capacity(self.0.len());
        for left in (1..=self.0.len()).rev() {
            let rank = match left {
                1 => 0,
                _ => source.draw_at(&ints(0..left), Location::caller()),
            };
            order.push(self.0[remaining.take(rank)].clone());
        }
        order
    }

    fn ungenerate(&self, _: &Vec<T>, _: &mut Sink) -> Inverted {
        Err(CannotMake::no_inverse("`permutations`", ".comparable()"))
    }
}

/// The positions that are not taken yet, as a Fenwick tree. Removing them from a list would take
/// quadratic time.
struct Remaining {
    /// `counts[end]` is how many remain of the `lowest_bit(end)` positions before `end`.
    counts: Vec<usize>,
}

impl Remaining {
    fn all(count: usize) -> Remaining {
        let lowest_bit = |end: usize| end & end.wrapping_neg();
        Remaining { counts: (0..count).map(lowest_bit).collect() }
    }

    /// Takes the position that has `rank` remaining ones before it.
    fn take(&mut self, mut rank: usize) -> usize {
        let (mut position, mut width) = (0, self.counts.len().next_power_of_two() / 2);
        while width > 0 {
            match self.counts.get_mut(position + width) {
                Some(count) if *count <= rank => {
                    (rank, position) = (rank - *count, position + width)
                }
                Some(count) => *count -= 1,
                None => {}
            }
            width /= 2;
        }
        position
    }
}
