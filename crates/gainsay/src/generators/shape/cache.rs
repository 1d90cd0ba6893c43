//! Keeps each derived type's [`Recursion`], so that it is worked out once.

use super::Shape;
use super::recursion::Recursion;
use std::any::type_name;
use std::sync::OnceLock;

/// Those of one definition: a list, since all instances of a generic type share a `static`.
#[derive(Default)]
pub struct Recursions(OnceLock<Box<(Recursion, Recursions)>>);

impl Recursions {
    pub const fn new() -> Recursions {
        Recursions(OnceLock::new())
    }

    fn recursion(&'static self, name: &str, shape: fn() -> Shape) -> &'static Recursion {
        let (recursion, others) =
            &**self.0.get_or_init(|| Box::new((Recursion::of(&shape()), Recursions::new())));
        if recursion.name == name { recursion } else { others.recursion(name, shape) }
    }
}

/// As many as the types of a usual model. Two types in one slot only take turns.
const SLOTS: usize = 16;

/// Those that a source has used, by the address of the type's `shape` function. Functions that share
/// an address give the same shape. One function may have several, so [`Recursions`] goes by name.
pub(crate) struct RecursionCache([Option<(usize, &'static Recursion)>; SLOTS]);

impl RecursionCache {
    pub(crate) const NONE: RecursionCache = RecursionCache([None; SLOTS]);

    #[inline(always)]
    pub(crate) fn of<T>(
        &mut self,
        recursions: &'static Recursions,
        shape: fn() -> Shape,
    ) -> &'static Recursion {
        // Functions start at multiples of 16.
        let slot = &mut self.0[(shape as usize >> 4) & (SLOTS - 1)];
        match *slot {
            Some((address, recursion)) if address == shape as usize => recursion,
            _ => fill(slot, recursions, type_name::<T>(), shape),
        }
    }
}

#[cold]
fn fill(
    slot: &mut Option<(usize, &'static Recursion)>,
    recursions: &'static Recursions,
    name: &str,
    shape: fn() -> Shape,
) -> &'static Recursion {
    slot.insert((shape as usize, recursions.recursion(name, shape))).1
}
