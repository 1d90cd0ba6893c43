//! The arguments of a test, each drawn under its name.
//!
//! A stored failure finds a draw by its name, so it keeps its values when arguments are added,
//! removed or moved.

use crate::drawing::lending::with_tape;
use crate::strategy::{Just, NewTree, Strategy, ValueTree};
use crate::test_runner::TestRunner;
use crate::tuple::TupleValueTree;
use gainsay::{compose, Case};
use std::cell::RefCell;

/// One argument and the `rest`, which end with `Just(())`. Its value is `(first, (second, ()))`.
#[derive(Clone, Debug)]
pub struct Argument<S, Rest> {
    /// As the user wrote it.
    pattern: &'static str,
    name: &'static str,
    strategy: S,
    rest: Rest,
}

impl<S: Strategy, Rest> Argument<S, Rest> {
    /// Puts `pattern in strategy` before the `rest`.
    pub fn new(pattern: &'static str, strategy: S, rest: Rest) -> Self {
        let name = pattern.trim_start_matches("ref ").trim_start_matches("mut ");
        Argument { pattern, name, strategy, rest }
    }
}

impl<S: Strategy, Rest: Strategy> Strategy for Argument<S, Rest> {
    type Tree = TupleValueTree<(S::Tree, Rest::Tree)>;
    type Value = (S::Value, Rest::Value);

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        with_tape(|tape| tape.name_next(self.name));
        Ok(TupleValueTree::new((runner.draw(&self.strategy)?, self.rest.__generate(runner)?)))
    }
}

/// All the arguments of a test.
pub trait Arguments: Strategy {
    /// Makes the same choices as `__generate`, and shows each value in the report.
    fn draw(&self, case: &mut Case, runner: &mut TestRunner) -> Self::Value;

    fn add_names(&self, names: &mut Vec<&'static str>);

    /// Adds `pattern = value` for each argument to `parts`.
    fn describe(&self, values: &Self::Value, parts: &mut Vec<String>);
}

impl Arguments for Just<()> {
    fn draw(&self, _: &mut Case, _: &mut TestRunner) {}

    fn add_names(&self, _: &mut Vec<&'static str>) {}

    fn describe(&self, (): &(), _: &mut Vec<String>) {}
}

impl<S: Strategy, Rest: Arguments> Arguments for Argument<S, Rest> {
    fn draw(&self, case: &mut Case, runner: &mut TestRunner) -> Self::Value {
        let shared = RefCell::new(runner);
        let values = compose(|source| {
            shared.borrow_mut().generate_from(source, &self.strategy, |tree| tree.current())
        });
        (case.draw_named(self.name, values), self.rest.draw(case, shared.into_inner()))
    }

    fn add_names(&self, names: &mut Vec<&'static str>) {
        names.push(self.name);
        self.rest.add_names(names);
    }

    fn describe(&self, (value, rest): &Self::Value, parts: &mut Vec<String>) {
        parts.push(format!("{} = {value:#?}", self.pattern));
        self.rest.describe(rest, parts);
    }
}
