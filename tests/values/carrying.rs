//! Shrinking carries a value into the earliest alternative that can make it.

use gainsay::prelude::*;
use std::fmt::Debug;

#[track_caller]
fn assert_always_ends_at<G: Generator<Value: Debug + PartialEq>>(
    generator: G,
    fails: impl Fn(&G::Value) -> bool,
    simplest: G::Value,
) {
    for seed in 0..10 {
        let found = Property::new("carrying").seed(seed).find(&generator, &fails);
        assert_eq!(found.as_ref(), Some(&simplest), "seed {seed}");
    }
}

#[test]
fn an_edge_case_shrinks_like_any_value() {
    assert_always_ends_at(ints(0..100_000).edge_cases([86_399, 86_400]), |&n| n >= 86_000, 86_000);
    let rows = vecs(strings().edge_cases(["'; DROP TABLE users; --".to_owned()]));
    let drops = |rows: &Vec<String>| rows.iter().any(|row| row.contains("DROP"));
    assert_always_ends_at(rows, drops, vec!["DROP".to_owned()]);
}

#[test]
fn a_later_alternative_gives_way_though_it_takes_fewer_choices() {
    let is_large = |n: &u32| (7_654_321..7_654_400).contains(n);
    assert_always_ends_at(one_of((any(), just(7_654_399))), is_large, 7_654_321);
    let doubles = ints(3_827_190..3_827_199).map(|n| 2 * n);
    assert_always_ends_at(weighted(((0, any()), (1, any()), (9, doubles))), is_large, 7_654_321);
    let queries = one_of((strings(), select(["SELECT 1", "SELECT * FROM t"]).map(String::from)));
    assert_always_ends_at(queries, |query| query.contains("FROM"), "FROM".to_owned());
}

#[test]
fn a_value_that_no_earlier_alternative_makes_stays() {
    assert_always_ends_at(ints(0..10).edge_cases([500]), |&n| n >= 100, 500);
    assert_always_ends_at(
        one_of((ints(0..999).filter(|n| n % 2 == 0), just(501))),
        |n| n % 2 == 1,
        501,
    );
}

#[test]
fn a_bad_inverse_costs_no_failure_and_adds_none() {
    let evens = || ints(0..999).map(|n| 2 * n);
    let is_odd = |n: &u32| n % 2 == 1;
    assert_always_ends_at(one_of((evens().with_inverse(|n| Some(n / 2)), just(501))), is_odd, 501);
    assert_always_ends_at(one_of((evens().with_inverse(|_| panic!()), just(501))), is_odd, 501);
}
