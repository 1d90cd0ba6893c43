//! A value that cannot be made is refused, with the part at fault.

use crate::{Order, Payment, order};
use gainsay::minimise;
use gainsay::prelude::*;
use std::collections::{BTreeMap, HashSet};

#[track_caller]
fn assert_refused<G: IntoGenerator>(generator: G, value: G::Value, part: &str, reason: &str) {
    let error = minimise(generator, &value, |_| true).err().expect("an error");
    assert_eq!(error.part(), part, "{error}");
    assert!(error.to_string().contains(reason), "{error}");
}

#[test]
fn a_value_outside_its_limits() {
    assert_refused((0..5, 0..5), (1, 9), ".1", "9 is not in 0..=4");
    assert_refused(0.0..1.0, f64::NAN, "", "NaN is not in its range");
    assert_refused(strings().ascii(), "naïve".into(), "[2..4]", "'ï' is not in its alphabet");
    assert_refused(bytes().len(..2), vec![1, 2], "", "length is 2, and must be at most 1");
    assert_refused(bytes().unique(), vec![1, 2, 1], "[2]", "repeats");
    assert_refused(bytes().sorted(), vec![2, 1], "", "not sorted");
    assert_refused(hash_sets(0..5), HashSet::from([1, 7]), "[an element]", "7 is not in");
    assert_refused(btree_maps(0..5, 0..5), BTreeMap::from([(1, 7)]), "[a value]", "7 is not in");
    assert_refused(ints(0..9).filter(|n| n % 2 == 0), 3, "", "obstacles.rs");
    assert_refused(options(0..9).probability(1.0), None, "", "probability");
    assert_refused(weighted(((0, 0..5), (1, 5..9))), 3, "", "3 is not in 5..=8");
    assert_refused(one_of((0..5, 5..9)), 20, "", "(20 is not in 0..=4; 20 is not in 5..=8)");
    assert_refused(matching("[a-z]+@[a-z]+"), "ada@b_c".into(), "", "from byte 5 on");
}

#[test]
fn a_pattern_with_many_ways_to_fail_is_given_up_quickly() {
    assert_refused(matching("(a|aa|a*)*b"), "a".repeat(5_000), "", "ends before its pattern");
}

struct Dice;

impl Generator for Dice {
    type Value = u8;

    fn generate(&self, source: &mut Source) -> u8 {
        source.draw(1..=6)
    }
}

#[test]
fn a_generator_with_no_inverse() {
    assert_refused(vecs(ints(0..9).map(|n| 2 * n)), vec![4], "[0]", "a `map` with no inverse");
    assert_refused(select([1, 2]), 1, "", "`.comparable()`");
    assert_refused((0..9, Dice), (1, 1), ".1", "Dice` has no inverse");
    // Only the parts that the value has need one.
    assert_eq!(minimise((0..9, options(Dice)), &(5, None), |_| true), Ok((0, None)));
}

#[test]
fn a_wrong_inverse() {
    let next = || ints(0..9).map(|n| n + 1);
    assert_refused(next().with_inverse(|&n| Some(n)), 4, "", "makes another value");
    assert_refused(next().with_inverse(|_| panic!("oops")), 4, "", "panicked: oops");
    let pairs = compose(|source| (source.draw(0..9), source.draw(0..9)));
    let half = pairs.with_inverse(|pair, sink| sink.undraw(0..9, &pair.0));
    assert_refused(half, (1, 2), "", "makes another value");
}

#[derive(Generate)]
struct Cached(bool, #[generate(skip)] u8);

#[derive(Generate)]
#[repr(C, packed)]
struct Header(u8, u32);

#[derive(Generate)]
struct Chain(Option<Box<Chain>>);

#[test]
fn a_derived_value() {
    assert_refused(any(), order([1, 2, 100]), ".lines[2].count", "100 is not in 1..=99");
    assert_refused(any(), Order { payment: Payment::Barter, ..order([]) }, ".payment", "`Barter`");
    assert_refused(any(), Cached(true, 3), ".1", "`skip`");
    assert_refused(any(), Header(1, 2), "", "`packed`");
    let long = (0..2_000).fold(Chain(None), |chain, _| Chain(Some(Box::new(chain))));
    assert_refused(any(), long, "", "past the limits");
}

#[test]
#[should_panic(expected = "is not true of the given value")]
fn a_value_that_does_not_meet_the_predicate_is_a_usage_error() {
    _ = minimise(0..9, &3, |&n| n > 5);
}
