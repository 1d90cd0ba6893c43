//! Strategies as generators, and generators as strategies.

use crate::minimal;
use crate::own_strategies::Own;
use gainsay::{vecs, Function, Generator, Property};
use proptest::prelude::*;
use proptest::{from_generator, from_strategy};

#[test]
fn a_strategy_shrinks_as_a_generator() {
    let odd = (0..1000).prop_filter("odd", |n| n % 2 == 1);
    let rolls = Own(|runner| Just(runner.rng().random_range(0..100)));
    let pairs = vecs(from_strategy((odd, rolls)));
    let found =
        Property::new("pairs").seed(1).find(pairs, |it| it.iter().any(|&(a, b)| a > 9 && b > 49));
    assert_eq!(found, Some(vec![(11, 50)]));
}

#[test]
fn a_generator_shrinks_as_a_strategy() {
    let long =
        from_generator(gainsay::strings()).prop_filter("long", |text| text.chars().count() > 1);
    assert_eq!(minimal(prop::collection::vec(long, 1..5), |_| true), ["aa"]);
}

#[test]
fn the_adapters_nest() {
    let there_and_back =
        from_generator(vecs(from_strategy(3..100)).map(|list| list.iter().sum::<i32>()));
    assert_eq!(minimal(there_and_back, |&sum| sum > 50), 51);
}

#[test]
fn a_generator_may_draw_while_the_test_runs() {
    let functions = from_generator(gainsay::functions(0..100));
    let found = minimal(functions, |f: &Function<u8, i32>| f.call(1) > 10);
    assert_eq!(found.call(1), 11);
}
