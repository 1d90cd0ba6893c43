//! What the tests that pin each generator's choices go through.

use crate::run::{Body, Example, Purpose};
use crate::{Case, IntoGenerator, Outcome, Property};
use gainsay_engine::tape::{Gaps, Plan};
use gainsay_engine::{Choices, Script};
use std::sync::Arc;

/// Draws from `generator` as a replay of `choices` does, and gives the value to `observe`. Returns
/// what that gives, and the choices that were recorded.
pub fn replay<G: IntoGenerator, T>(
    generator: G,
    choices: &Choices,
    observe: impl FnOnce(G::Value) -> T,
) -> (T, Choices) {
    replay_case(choices, |case| observe(case.source.draw(generator)))
}

/// As [`replay`], for all that `body` draws.
pub fn replay_case<T>(choices: &Choices, body: impl FnOnce(&mut Case) -> T) -> (T, Choices) {
    let mut case = Case::new();
    case.source.tape.begin(Plan::Replay(Arc::new(Script::from(choices)), Gaps::Simplest));
    let result = body(&mut case);
    case.source.tape.finish();
    (result, case.source.tape.choices())
}

/// Runs a property with the examples of a `#[given]` function, and returns its outcome.
pub fn run_examples(property: &Property, examples: &[Example], body: Body<'_>) -> Outcome {
    property.execute(Purpose::Run, examples, body).outcome
}
