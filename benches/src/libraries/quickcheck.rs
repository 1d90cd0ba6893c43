//! quickcheck, for speed only. It records nothing while it generates.

use super::shape::{LIST_LEN, Mixed, Shape, TEXT_LEN, add, nodes, one, take_elements};
use gainsay_problems::shrinking::challenge::{EXPR_DEPTH, Expr};
use quickcheck::{Arbitrary, Gen, QuickCheck};

/// The size that quickcheck gives its generator by default.
const SIZE: usize = 100;

#[derive(Clone, Debug)]
struct List(Vec<i32>);

#[derive(Clone, Debug)]
struct Text(String);

#[derive(Clone, Debug)]
struct Tree(Expr);

impl Arbitrary for List {
    fn arbitrary(rng: &mut Gen) -> Self {
        Self((0..LIST_LEN).map(|_| i32::arbitrary(rng)).collect())
    }
}

impl Arbitrary for Text {
    fn arbitrary(rng: &mut Gen) -> Self {
        Self((0..TEXT_LEN).map(|_| char::arbitrary(rng)).collect())
    }
}

impl Arbitrary for Tree {
    fn arbitrary(rng: &mut Gen) -> Self {
        Self(super::xoshiro::expression(&mut || u32::arbitrary(rng), EXPR_DEPTH))
    }
}

pub(super) fn generate(shape: Shape, seed: u64, cases: u64) -> u64 {
    match shape {
        Shape::Integer => count(seed, cases, |n: u64| add(one(n))),
        Shape::List => count(seed, cases, |List(xs)| add(one(xs))),
        Shape::Text => count(seed, cases, |Text(text)| add(one(text))),
        Shape::Tuple => count(seed, cases, |tuple: Mixed| add(one(tuple))),
        Shape::Tree => count(seed, cases, |Tree(tree)| add(nodes(tree))),
    }
}

fn count<T: Arbitrary + std::fmt::Debug>(seed: u64, cases: u64, body: fn(T)) -> u64 {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(SIZE, seed))
        .tests(cases)
        .max_tests(cases)
        .quickcheck(body);
    take_elements()
}
