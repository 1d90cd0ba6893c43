//! gainsay. Its problems are in the `gainsay-problems` crate, which the quality tests share.

use super::shape::{LIST_LEN, Mixed, Shape, TEXT_LEN, nodes, one};
use super::{Contender, Shrinker, real_bugs};
use gainsay::prelude::*;
use gainsay_problems::finding::{self, Gainsay};
use gainsay_problems::shrinking::{Problem, challenge, large};

pub(super) fn contender() -> Contender {
    Contender {
        name: "gainsay",
        challenge: || shrinkers(challenge::problems()),
        large_input: || shrinkers(large::problems()),
        real_bugs: real_bugs::conditions::<Gainsay>,
        conditions: finding::conditions::<Gainsay>,
        search_tree: finding::search_tree::<Gainsay>,
    }
}

fn shrinkers(problems: Vec<Problem>) -> Vec<Shrinker> {
    let shrinker = |problem: Problem| Shrinker {
        name: problem.name,
        run: Box::new(move |seed| problem.shrink(seed)),
    };
    problems.into_iter().map(shrinker).collect()
}

/// A [`Generation`](super::Generation) with the default search.
pub fn generate(shape: Shape, seed: u64, cases: u64) -> u64 {
    let property =
        Property::new("throughput").literals(false).seed(seed).cases(cases).no_database();
    match shape {
        Shape::Integer => count(property, any::<u64>(), one),
        Shape::List => count(property, vecs(any::<i32>()).len(LIST_LEN), one),
        Shape::Text => count(property, strings().len(TEXT_LEN), one),
        Shape::Tuple => count(property, any::<Mixed>(), one),
        Shape::Tree => count(property, challenge::expressions(), nodes),
    }
}

fn count<T: std::fmt::Debug>(
    property: Property,
    generator: impl Generator<Value = T>,
    body: impl Fn(T) -> u64,
) -> u64 {
    let mut elements = 0;
    let outcome = property.run(|case: &mut Case| elements += body(case.draw(&generator)));
    assert!(outcome.failures().is_empty(), "a timed property failed");
    elements
}
