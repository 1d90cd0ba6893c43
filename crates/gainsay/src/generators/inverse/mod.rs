//! Takes a value back into the choices that make it.
//!
//! A generator's *inverse* is its [`Generator::ungenerate`]. It writes to a [`Sink`] the choices that
//! `generate` would read, in the same order. They are a flat list: replaying it gives the case its
//! spans and names, as for any other case. No inverse is trusted until [`take_back`] has checked it.

mod cannot_make;
mod carry;
mod comparable;
mod sink;
mod with_inverse;

pub use cannot_make::CannotMake;
pub(crate) use carry::carried;
pub use comparable::Comparable;
pub use sink::Sink;
pub use with_inverse::WithInverse;

use crate::run::context::{self, Interruption};
use crate::run::panics::message_of;
use crate::{Generator, Source};
use gainsay_engine::tape::{Gaps, Plan, Stop};
use gainsay_engine::{Choice, Choices, Script};
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::sync::Arc;

/// What an inverse returns.
pub(crate) type Inverted = Result<(), CannotMake>;

/// The choices that `invert` writes, and the value that `generator` makes of them.
///
/// Values need not be comparable, so the check is on choices: the generator must read just those,
/// and its inverse must give them again for what it has made.
pub(crate) fn take_back<G: Generator + ?Sized>(
    generator: &G,
    invert: &dyn Fn(&mut Sink) -> Inverted,
) -> Result<(Vec<Choice>, G::Value), CannotMake> {
    let mut taken = None;
    guarded(&mut || {
        let choices = Sink::collect(invert)?;
        let (read, value) = made_from(generator, &choices)?;
        let again = Sink::collect(&|sink| generator.ungenerate(&value, sink));
        if read != choices || again.as_ref() != Ok(&choices) {
            return Err(CannotMake::wrong_inverse());
        }
        taken = Some((choices, value));
        Ok(())
    })?;
    Ok(taken.expect("it has been set"))
}

/// The choices that `generator` reads of these, outside any case, and the value that it makes.
fn made_from<G: Generator + ?Sized>(
    generator: &G,
    choices: &[Choice],
) -> Result<(Vec<Choice>, G::Value), CannotMake> {
    let mut value = None;
    let read = replay(choices, &mut |source| {
        value = Some(source.draw_at(generator, Location::caller()));
    })?;
    Ok((read, value.expect("it has been drawn")))
}

fn replay(
    choices: &[Choice],
    draw: &mut dyn FnMut(&mut Source),
) -> Result<Vec<Choice>, CannotMake> {
    let script = Script::from(&Choices { main: choices.to_vec(), streams: Vec::new() });
    let mut source = Source::new();
    source.tape.begin(Plan::Replay(Arc::new(script), Gaps::Simplest));
    let drawn = catch_unwind(AssertUnwindSafe(|| draw(&mut source)));
    match (source.tape.finish(), drawn) {
        (Some(Stop::Filtered(site) | Stop::Assumed(site)), _) => Err(CannotMake::filtered(site)),
        (Some(Stop::TooManyChoices | Stop::TooDeep), _) => Err(CannotMake::too_large()),
        (None, Ok(())) => Ok(source.tape.choices().main),
        (None, Err(payload)) => resume_unwind(payload),
    }
}

/// An inverse is given values that its author never thought of. If it panics on one, that must not
/// change how the running case ends.
fn guarded(act: &mut dyn FnMut() -> Inverted) -> Inverted {
    let outer = context::is_running().then(context::take_log);
    let result = catch_unwind(AssertUnwindSafe(act));
    let log = outer.map(|outer| context::log(|log| std::mem::replace(log, outer)));
    match log.and_then(|log| log.interruption) {
        Some(Interruption::Discarded(site)) => Err(CannotMake::filtered(site)),
        Some(Interruption::Misused(error)) => Err(CannotMake::new(error.message)),
        None => result.unwrap_or_else(|payload| {
            let message = message_of(&*payload);
            Err(CannotMake::new(format!("the generator or its inverse panicked: {message}")))
        }),
    }
}
