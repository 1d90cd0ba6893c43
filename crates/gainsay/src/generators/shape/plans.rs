//! Finds the plan of a derived type.

use super::Shape;
use super::plan::Plan;
use std::any::type_name;
use std::sync::OnceLock;

/// The plans of one definition: a list, since all instances of a generic type share a `static`.
#[derive(Default)]
pub struct Plans(OnceLock<Box<(Plan, Plans)>>);

impl Plans {
    pub const fn new() -> Plans {
        Plans(OnceLock::new())
    }

    fn plan(&'static self, name: &str, shape: fn() -> Shape) -> &'static Plan {
        let (plan, others) = &**self.0.get_or_init(|| Box::new((Plan::of(&shape()), Plans::new())));
        if plan.name == name { plan } else { others.plan(name, shape) }
    }
}

/// As many as the types of a usual model. Two types in one slot only take turns.
const SLOTS: usize = 16;

/// The plans that a source has used, by the address of the type's `shape` function. Functions that
/// share an address give the same shape. One function may have several, so [`Plans`] goes by name.
pub(crate) struct RecentPlans([Option<(usize, &'static Plan)>; SLOTS]);

impl RecentPlans {
    pub(crate) const NONE: RecentPlans = RecentPlans([None; SLOTS]);

    #[inline(always)]
    pub(crate) fn of<T>(&mut self, plans: &'static Plans, shape: fn() -> Shape) -> &'static Plan {
        // Functions start at multiples of 16.
        let slot = &mut self.0[(shape as usize >> 4) & (SLOTS - 1)];
        match *slot {
            Some((address, plan)) if address == shape as usize => plan,
            _ => fill(slot, plans, type_name::<T>(), shape),
        }
    }
}

#[cold]
fn fill(
    slot: &mut Option<(usize, &'static Plan)>,
    plans: &'static Plans,
    name: &str,
    shape: fn() -> Shape,
) -> &'static Plan {
    slot.insert((shape as usize, plans.plan(name, shape))).1
}
