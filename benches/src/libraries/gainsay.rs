//! gainsay. Its problems are in the `gainsay-problems` crate, which the quality tests share.

use super::shape::{LIST_LEN, Mixed, Shape, TEXT_LEN, add, nodes, one, take_elements};
use super::{Contender, Shrinker, real_bugs};
use gainsay::prelude::*;
use gainsay_problems::finding::{self, Gainsay};
use gainsay_problems::shrinking::{Problem, challenge, large};
use std::cell::Cell;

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

/// A [`Generation`](super::Generation) by way of `#[given]`. All but the seed and the number of cases
/// is as in a user's test: the literals of this package are tried, and the database is looked for.
pub fn generate(shape: Shape, seed: u64, cases: u64) -> u64 {
    SEED_AND_CASES.set((seed, cases));
    match shape {
        Shape::Integer => integer(),
        Shape::List => list(),
        Shape::Text => text(),
        Shape::Tuple => tuple(),
        Shape::Tree => tree(),
    }
    take_elements()
}

thread_local!(static SEED_AND_CASES: Cell<(u64, u64)> = const { Cell::new((0, 0)) });

macro_rules! timed {
    ($(#[$given:meta] fn $name:ident($input:ident: $type:ty) $body:block)*) => {$(
        #[$given]
        #[settings(seed = SEED_AND_CASES.get().0, cases = SEED_AND_CASES.get().1, literals = true)]
        // `#[given]` takes this for the attribute of a test, and so leaves a function that can be called.
        #[rust_analyzer::test]
        fn $name($input: $type) $body
    )*};
}

timed! {
    #[given]
    fn integer(n: u64) { add(one(n)) }

    #[given(xs = vecs(any::<i32>()).len(LIST_LEN))]
    fn list(xs: Vec<i32>) { add(one(xs)) }

    #[given(text = strings().len(TEXT_LEN))]
    fn text(text: String) { add(one(text)) }

    #[given]
    fn tuple(tuple: Mixed) { add(one(tuple)) }

    #[given(tree = challenge::expressions())]
    fn tree(tree: challenge::Expr) { add(nodes(tree)) }
}
