//! Every value of a generator can come, and a run is called exhaustive only if each one did.

use crate::probes::property;
use gainsay::prelude::*;
use gainsay::{durations, permutations, subsequences};
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::num::NonZero;
use std::time::Duration;

/// Asserts that chance gives all `count` values. A wide draw beside them rules out enumeration.
#[track_caller]
fn all_come<G: IntoGenerator<Value: Debug>>(generator: G, count: usize) {
    let (generator, mut seen) = (generator.into_generator(), BTreeSet::new());
    property(0).cases(50_000).shrink_calls(0).find((&generator, any::<u64>()), |(value, _)| {
        seen.insert(format!("{value:?}"));
        seen.len() >= count
    });
    assert_eq!(seen.len(), count);
}

#[test]
fn chance_reaches_every_number() {
    all_come(-150..150, 300);
    all_come(u128::MAX - 99.., 100);
    all_come(..i128::MIN + 100, 100);
    all_come(i64::MAX as u64 - 50..i64::MAX as u64 + 50, 100);
    all_come(any::<NonZero<i8>>(), 255);
    all_come(1.0..=1.0 + 9.0 * f64::EPSILON, 10);
    all_come(f32::MAX.next_down().., 3);
    all_come(..=f64::MIN.next_up(), 3);
    all_come(floats(-1e-323..=1e-323).with_nan().map(|x: f64| format!("{x:?}")), 7);
    all_come(durations(Duration::new(0, 999_999_995)..Duration::new(1, 5)), 10);
    all_come(durations(Duration::MAX - Duration::from_nanos(9)..), 10);
}

#[test]
fn chance_reaches_every_alternative() {
    all_come(select(0..300), 300);
    all_come(one_of(Vec::from_iter((0..130).map(just))), 130);
    all_come(weighted(Vec::from_iter((0..130).map(|n| (u32::MAX, just(n))))), 130);
    all_come(weighted([(1_000, 0..1), (1, 1..2), (0, 2..3)]), 2);
    all_come(options(just(0)).probability(0.999), 2);
    all_come(just(0).edge_cases(1..70), 70);
}

#[test]
fn chance_reaches_every_text_and_collection() {
    all_come('\u{d7f0}'..'\u{e010}', 32);
    all_come(chars().alphabet(("a\0", char::MAX, '\u{300}'..'\u{340}')), 67);
    all_come(strings().alphabet("aß\u{200d}").len(..=3), 40);
    all_come(matching("(x|yz?){0,2}[0-2]"), 39);
    all_come(matching_bytes("(?-u)[\\x00-\\xff]"), 256);
    all_come(vecs(just(0)).len(..=150), 151);
    all_come(vecs(0..4).unique(), 65);
    all_come(permutations(0..5), 120);
    all_come(subsequences(0..6), 64);
    all_come(btree_maps(0..3, any::<bool>()), 27);
}

/// Asserts that a run with room for all `count` values gives them all, exhaustive or not.
#[track_caller]
fn a_run_has_all<G: IntoGenerator<Value: Debug>>(generator: G, count: usize) {
    let (generator, mut seen) = (generator.into_generator(), BTreeSet::new());
    let outcome = property(0).cases(5_000).run(|case| {
        seen.insert(format!("{:?}", case.source().draw(&generator)));
    });
    assert_eq!(seen.len(), count, "{outcome}");
}

#[test]
fn a_small_generator_is_run_on_every_value() {
    a_run_has_all(vecs(just(0)).len(..=300), 301);
    a_run_has_all(matching("(ab){0,300}"), 301);
    a_run_has_all(matching(r"[a ]\b[a ]"), 2);
    a_run_has_all(vecs(ints(0..4).filter(|n| n % 2 == 1)).len(3), 8);
    a_run_has_all(weighted(((0, 0..3), (1, 5..7), (1, just(8)))), 3);
    a_run_has_all(ints(0..3).edge_cases([7]), 4);
    a_run_has_all(-0.0..=0.0, 2);
    a_run_has_all([0..3, 0..4, 0..5], 60);
}

#[test]
fn replacing_a_duplicate_hides_no_value() {
    a_run_has_all(vecs((0..2, 0..2, 0..1)).unique().len(2), 12);
    a_run_has_all(vecs(any::<[bool; 3]>()).unique().len(3), 336);
    a_run_has_all(vecs((0..3, 0..3)).unique_by(|pair| pair.0).len(2), 54);
    a_run_has_all(btree_maps(0..3, any::<bool>()).len(..=3), 27);
}

#[test]
fn a_length_that_can_be_filled_is_not_refused() {
    property(0).cases(20).check(|case| {
        let pairs = vecs((0..2, 0..2, 0..1)).unique().len(2);
        assert_eq!(case.draw(btree_sets(pairs).len(12)).len(), 12);
    });
    property(0).cases(20).check(|case| {
        let debts = vecs(floats::<f32>(..=-1e10)).unique_by(|x| x.to_bits());
        assert_eq!(case.draw(debts.len(2)).len(), 2);
    });
}
