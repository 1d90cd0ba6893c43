//! Generators that are made of others, and `sample`.

use crate::probes::{always, minimal, minimal_within, refused, values};
use gainsay::prelude::*;
use support::choices;
use support::golden::value_of;

fn percent<T>(values: &[T], is_counted: impl Fn(&T) -> bool) -> usize {
    100 * values.iter().filter(|value| is_counted(value)).count() / values.len()
}

#[test]
fn an_option_is_some_as_often_as_stated() {
    for (probability, expected) in [(0.1, 5..=17), (0.9, 83..=95)] {
        let drawn = values(options(any::<u64>()).probability(probability), 3_000);
        assert!(expected.contains(&percent(&drawn, Option::is_some)), "{probability}");
    }
    always(options(0..9).probability(1.0), Option::is_some);
    always(options(0..9).probability(0.0), Option::is_none);
    refused("`.probability(90.0)` is no probability", || options(0..9).probability(90.0));
    refused("`.probability(NaN)` is no probability", || options(0..9).probability(f64::NAN));
}

#[test]
fn weights_are_kept_and_zero_is_never_used() {
    let drawn = values(weighted(((9, ..0i64), (1, 1i64..))), 3_000);
    assert!((83..=95).contains(&percent(&drawn, |&n| n < 0)));
    always(weighted([(0, 0..10), (1, 10..20), (0, 20..30)]), |n| (10..20).contains(n));
}

#[test]
fn a_choice_among_nothing_is_refused() {
    refused("`select` has no items", || select(Vec::<u8>::new()));
    refused("`one_of` has no alternatives", || one_of(Vec::<std::ops::Range<u8>>::new()));
    refused("no alternative with a weight above zero", || weighted(((0, 0..9),)));
}

#[test]
fn filters_hold_while_shrinking() {
    let sevens = any::<u32>().filter(|n| n % 7 == 3);
    assert_eq!(minimal_within(sevens, |n| n % 7 == 3, |&n| n > 100), 101);
}

#[test]
fn dependent_sizes_shrink_together() {
    let matrices = tuples((1..=9usize, 1..=9usize))
        .flat_map(|(rows, columns)| vecs(vecs(0..100).len(columns)).len(rows));
    let is_matrix = |rows: &Vec<Vec<u8>>| rows.iter().all(|row| row.len() == rows[0].len());
    assert_eq!(minimal_within(matrices, is_matrix, |rows| rows.concat().contains(&7)), [[7]]);
}

#[test]
fn trees_keep_their_depth() {
    let depths = recursive(just(0), |inner| {
        vecs(inner).map(|depths: Vec<u32>| 1 + depths.into_iter().max().unwrap_or(0))
    });
    assert_eq!(minimal_within(depths.clone().max_depth(3), |&depth| depth <= 3, |&d| d == 3), 3);
    assert_eq!(values(depths.max_depth(0), 50), [0]);
}

#[test]
fn edge_cases_come_often_and_are_not_simplest() {
    let seconds = any::<u64>().edge_cases([86_399, 86_401]);
    let drawn = values(&seconds, 2_000);
    assert!((4..=20).contains(&percent(&drawn, |&n| n == 86_401)));
    assert_eq!(minimal(&seconds, |&n| n < 10 || n == 86_399), 0);
    assert_eq!(minimal(&seconds, |&n| n == 86_401), 86_401);
    always(ints(0..9).edge_cases([]), |&n| n < 9);
}

#[test]
fn sample_gives_as_many_as_asked() {
    for count in [0, 1, 10, 700] {
        assert_eq!(strings().sample(count).len(), count);
        assert_eq!(any::<bool>().sample(count).len(), count);
    }
    assert!(bytes().sample(100).iter().any(|bytes| bytes.len() > 3));
    assert_ne!(any::<u64>().sample(20), any::<u64>().sample(20));
    let odd = compose(|source| {
        let n = source.draw(any::<u32>());
        assume(n % 2 == 1);
        n
    });
    assert!(odd.sample(20).iter().all(|n| n % 2 == 1));
}

#[test]
#[should_panic(expected = "`sample` got no value")]
fn sample_refuses_a_generator_without_values() {
    ints(0..9).filter(|&n| n > 9).sample(1);
}

#[test]
fn a_tuple_has_up_to_24_alternatives_and_an_array_any_number() {
    macro_rules! each_comes {
        ($($n:literal)*) => {
            let all = [$($n),*];
            assert_eq!(values(one_of(($(just($n),)*)), 256), all);
            assert_eq!(values(weighted(($((1, $n..=$n),)*)), 256), all);
        };
    }
    each_comes!(0 1 2 3 4 5 6 7 8 9 10 11 12);
    each_comes!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23);
    let many: [_; 40] = std::array::from_fn(|n| match n % 2 {
        0 => just(n).boxed(),
        _ => ints(n..=n).boxed(),
    });
    assert_eq!(values(one_of(many), 256), Vec::from_iter(0..40));
}

#[test]
fn an_array_or_a_vec_of_generators_gives_one_value_from_each() {
    assert_eq!(value_of([0..5, 10..15], choices![3, 12]), [3, 12]);
    assert_eq!(value_of(vec![(0..5, just('x')); 2], choices![3, 1]), [(3, 'x'), (1, 'x')]);
    assert_eq!(value_of(Vec::<std::ops::Range<u8>>::new(), choices![]), [0u8; 0]);
    assert_eq!(minimal([[0..99, 0..99], [5..99, 0..99]], |rows| rows[1][1] > 9), [[0, 0], [5, 10]]);
    let ramps = ints(1..9usize).flat_map(|len| (0..len).map(|at| at..at + 2).collect::<Vec<_>>());
    assert_eq!(minimal(ramps, |ramp| ramp.len() > 2), [0, 1, 2]);
    assert_eq!(minimal(tuples(vec![1..9, 2..9]).map(|parts| parts[0] * parts[1]), |_| true), 2);
    refused("`5..5` is empty", || vecs([0..5, 5..5]));
    refused("`5..5` is empty", || vecs(vec![0..5, 5..5]));
}
