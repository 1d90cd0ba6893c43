use crate::Generator;
use crate::Source;
use crate::generators::inverse::{Inverted, Sink, carried};
use std::panic::Location;

/// One value in this many is an edge case.
const RARITY: usize = 5;

/// The generator that [`Generator::edge_cases`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Any, EdgeCases};
///
/// let ports: EdgeCases<Any<u16>, u16> = any().edge_cases([80, 443]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct EdgeCases<G, T> {
    pub(in crate::generators) generator: G,
    pub(in crate::generators) values: Vec<T>,
}

impl<T: Clone, G: Generator<Value = T>> Generator for EdgeCases<G, T> {
    type Value = T;

    fn generate(&self, source: &mut Source) -> T {
        if source.tape.carries_values() {
            let as_ordinary = |_, value: &T, sink: &mut Sink| self.ungenerate(value, sink);
            return carried(self, source, |source| self.draw(source), as_ordinary);
        }
        self.draw(source)
    }

    fn ungenerate(&self, value: &T, sink: &mut Sink) -> Inverted {
        sink.pick(0);
        sink.part(&self.generator, value)
    }
}

impl<T: Clone, G: Generator<Value = T>> EdgeCases<G, T> {
    #[inline]
    fn draw(&self, source: &mut Source) -> T {
        let (tape, count) = (&mut source.tape, self.values.len());
        let is_edge = count > 0 && tape.random_below(RARITY) == 0;
        let suggested = if is_edge { 1 + tape.random_below(count) } else { 0 };
        let edge = tape.pick_suggested(count + 1, 0, suggested).checked_sub(1);
        // Drawn either way, or an edge case would take fewer choices and so pass for the simplest.
        let ordinary = source.draw_at(&self.generator, Location::caller());
        edge.map_or(ordinary, |position| self.values[position].clone())
    }
}
