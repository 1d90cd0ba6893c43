//! Draws one value of a derived type.

use crate::__private::Drawn;
use crate::generators::shape::{Recursion, Recursions};
use crate::run::usage_error::misuse;
use crate::{Generate, IntoGenerator, Source};
use gainsay_engine::Tape;
use gainsay_engine::tape::{Label, Node};
use std::any::type_name;
use std::marker::PhantomData;
use std::panic::Location;

/// A node with budget left takes any variant, and not one that recurses, once in this many times.
const ANY_VARIANT_ONE_IN: usize = 16;

/// The same for a root, so that tests see each variant at the top too.
const ANY_VARIANT_AT_ROOT_ONE_IN: usize = 2;

/// A value that is being drawn.
pub struct Drawing {
    /// `None` unless the type holds itself.
    recursion: Option<&'static Recursion>,
    /// The variant to take where a script has a gap.
    simplest: usize,
    must_end: bool,
    had_to_end: bool,
    keeps_names: bool,
    node: Option<Node>,
}

impl Drawing {
    /// Call [`Drawing::enter`] next. Were the two one, an unoptimised build would copy the result.
    /// A struct that `is_of_scalars` is known not to hold itself.
    #[inline(always)]
    pub fn of<T: Generate>(
        recursions: &'static Recursions,
        source: &mut Source,
        is_of_scalars: bool,
    ) -> Drawing {
        let (mut recursion, mut simplest) = (None, 0);
        if !is_of_scalars {
            let found = source.recursions.of::<T>(recursions, T::__shape);
            simplest = found.simplest;
            if found.is_recursive {
                recursion = Some(found);
            }
        }
        Drawing {
            recursion,
            simplest,
            must_end: false,
            had_to_end: false,
            keeps_names: source.tape.keeps_names(),
            node: None,
        }
    }

    #[track_caller]
    #[inline(always)]
    pub fn enter<T>(&mut self, source: &mut Source) {
        if let Some(recursion) = self.recursion {
            self.enter_recursion(recursion, type_name::<T>, &mut source.tape);
        }
    }

    #[track_caller]
    fn enter_recursion(&mut self, recursion: &Recursion, label: Label, tape: &mut Tape) {
        if recursion.is_endless {
            refuse_endless(recursion.name);
        }
        self.had_to_end = tape.set_must_end(false);
        if !recursion.is_node {
            self.must_end = self.had_to_end;
            return;
        }
        let node = tape.enter_node(recursion.tree, label);
        self.must_end = !node.may_branch;
        self.node = Some(node);
    }

    #[inline(always)]
    pub fn pick(&self, source: &mut Source, variants: &[&str]) -> usize {
        let count = variants.len();
        if self.keeps_names {
            source.tape.pick_by_name(variants, self.simplest).0
        } else if let Some(recursion) = self.recursion {
            self.pick_in_recursion(recursion, &mut source.tape, count)
        } else {
            source.tape.pick(count, self.simplest)
        }
    }

    #[inline]
    fn pick_in_recursion(&self, recursion: &Recursion, tape: &mut Tape, count: usize) -> usize {
        let Recursion { ending, branching, simplest, .. } = recursion;
        let suggested = if self.must_end {
            ending[tape.random_alternative(ending.len())]
        } else if tape.random_below(match &self.node {
            Some(node) if node.is_root() => ANY_VARIANT_AT_ROOT_ONE_IN,
            _ => ANY_VARIANT_ONE_IN,
        }) == 0
        {
            tape.random_alternative(count)
        } else {
            branching[tape.random_alternative(branching.len())]
        };
        tape.pick_suggested(count, *simplest, suggested)
    }

    #[inline]
    pub fn pick_weighted(&self, source: &mut Source, variants: &[&str], weights: &[u32]) -> usize {
        if self.keeps_names {
            return source.tape.pick_by_name(variants, self.simplest).0;
        }
        let weights = match self.recursion {
            Some(recursion) if self.must_end => recursion.ending_weights(weights),
            _ => weights,
        };
        source.tape.pick_weighted(weights, self.simplest)
    }

    /// Draws a field from its type. `field` counts the fields of earlier variants too. A field of a
    /// tuple has an empty `name`.
    #[track_caller]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field<T: Generate>(&self, source: &mut Source, field: usize, name: &str) -> T {
        if self.must_end | self.keeps_names {
            self.prepare_field(&mut source.tape, field, name);
        }
        source.draw_member(Location::caller())
    }

    #[track_caller]
    #[inline]
    pub fn field_from<T, G: IntoGenerator>(
        &self,
        source: &mut Source,
        field: usize,
        name: &str,
        generator: G,
    ) -> Drawn<T, G::Value> {
        let generator = generator.into_generator();
        if self.must_end | self.keeps_names {
            self.prepare_field(&mut source.tape, field, name);
        }
        Drawn(source.draw_at(&generator, Location::caller()), PhantomData)
    }

    #[inline(always)]
    fn prepare_field(&self, tape: &mut Tape, field: usize, name: &str) {
        if self.keeps_names && !name.is_empty() {
            tape.name_next(name);
        }
        if let (Some(recursion), true) = (self.recursion, self.must_end) {
            tape.set_must_end(recursion.recursive_fields[field]);
        }
    }

    #[inline(always)]
    pub fn leave(&self, source: &mut Source) {
        if let Some(_recursion) = self.recursion {
            self.leave_recursion(&mut source.tape);
        }
    }

    #[inline]
    fn leave_recursion(&self, tape: &mut Tape) {
        if let Some(node) = self.node {
            tape.leave_node(node);
        }
        tape.set_must_end(self.had_to_end);
    }
}

#[track_caller]
#[cold]
fn refuse_endless(name: &str) -> ! {
    misuse(format!(
        "`{name}` has no finite value: each one holds another. Add a variant that does not, or put the field in an `Option`."
    ))
}
