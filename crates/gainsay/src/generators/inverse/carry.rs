//! Carries a value into the earliest alternative that can make it, while a failure is shrunk.
//!
//! In `ints(0..100_000).edge_cases([86_400])` the value 86,400 is a position in a list, and no edit
//! of that choice leads to 86,399. As a choice of `ints` it shrinks like any other number.
//!
//! This is no pass of the shrinker. The value's choices are rewritten as they are recorded, so the
//! shrinker only ever sees the earliest alternative. It cannot go back to a later one for having
//! fewer choices, and no call of the test is spent on the move.

use super::{Inverted, Sink, take_back};
use crate::{Generator, Source};

/// The value of `draw`, whose first choice is that of an alternative of `generator`.
/// `undraw_before` is the generator's inverse, kept to the alternatives before a given one.
#[cold]
#[inline(never)]
pub(crate) fn carried<G: Generator>(
    generator: &G,
    source: &mut Source,
    draw: impl FnOnce(&mut Source) -> G::Value,
    undraw_before: impl Fn(usize, &G::Value, &mut Sink) -> Inverted,
) -> G::Value {
    let (start, checkpoint) = (source.tape.drawn(), source.tape.checkpoint());
    let value = draw(source);
    let picked = source.tape.recorded().get(start).as_int().bits() as usize;
    if picked > 0
        && let Ok((choices, _)) = take_back(generator, &|sink| undraw_before(picked, &value, sink))
    {
        source.tape.forget(&checkpoint);
        return source.generate_from(generator, choices);
    }
    value
}
