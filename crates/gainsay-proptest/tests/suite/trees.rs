//! `simplify` and `complicate`, as a harness drives them.

use proptest::collection::{btree_map, hash_set, vec};
use proptest::num::f64::{ANY, INFINITE, NORMAL};
use proptest::prelude::*;
use proptest::sample::{select, subsequence, Index};
use proptest::strategy::{check_strategy_sanity, CheckStrategySanityOptions, ValueTree};
use proptest::test_runner::{Config, TestError, TestRunner};

/// Checks that each of several failing trees steps to `expected`.
#[track_caller]
fn steps_to<S: Strategy<Value: PartialEq>>(
    strategy: S,
    fails: impl Fn(&S::Value) -> bool,
    expected: S::Value,
) {
    let mut runner = TestRunner::new(Config { max_shrink_iters: 100_000, ..crate::config() });
    let mut failures = 0;
    while failures < 5 {
        let tree = strategy.new_tree(&mut runner).unwrap();
        let result = runner.run_one(tree, |value| {
            prop_assert!(!fails(&value));
            Ok(())
        });
        if let Err(TestError::Fail(_, value)) = result {
            assert_eq!(value, expected);
            failures += 1;
        }
    }
}

#[test]
fn numbers_step_to_the_boundary() {
    steps_to(any::<i128>(), |&n| n < -77, -78);
    steps_to(-100..-10i8, |_| true, -11);
    steps_to(1.0..1e9, |&x| x >= 12.5, 12.5);
    steps_to(NORMAL | INFINITE, |_| true, f64::MIN_POSITIVE);
    steps_to(ANY.prop_map(f64::abs), |x| !x.is_finite(), f64::INFINITY);
    steps_to(any::<char>(), |&it| it > 'z', '{');
    steps_to(prop::bits::u32::ANY, |bits| bits & 0x110 == 0x110, 0x110);
}

#[test]
fn collections_step_to_what_the_failure_needs() {
    steps_to(vec(0..1000, 0..20), |list| list.iter().any(|&n| n >= 500), vec![500]);
    steps_to((0..100, [0..100, 5..100]), |&(a, [b, _])| a > 9 && b > 19, (10, [20, 5]));
    steps_to(hash_set(0..2, 2..3).prop_map(|set| set.len()), |_| true, 2);
    steps_to(btree_map(0..50, 0..50, 0..5), |map| !map.is_empty(), [(0, 0)].into());
    steps_to(subsequence(vec![1, 2, 3, 4], 0..=4), |it| it.contains(&3), vec![3]);
    steps_to(Just(vec![1, 2, 3, 4]).prop_shuffle(), |_| true, vec![1, 2, 3, 4]);
}

#[test]
fn text_steps_within_its_pattern() {
    steps_to("[a-z]{2,20}@[0-9]+", |_| true, "aa@0".to_owned());
    steps_to("[a-z]*", |text| text.contains('q'), "q".to_owned());
    steps_to(any::<Index>().prop_map(|index| index.index(10)), |&at| at >= 4, 4);
}

#[test]
fn combinators_step_their_parts() {
    steps_to(prop_oneof![Just(1), 10..20, 100..200], |&n| n >= 10, 10);
    steps_to(select(vec!['a', 'b', 'c']), |&it| it != 'a', 'b');
    steps_to(prop::option::of(0..100), |it| it.is_some_and(|n| n > 6), Some(7));
    steps_to(prop::result::maybe_ok(0..9, 3..9), |_| true, Err(3));
    steps_to((0..1000).prop_filter("large", |&n| n > 50), |_| true, 51);
    steps_to((0..1000).prop_filter_map("large", |n| (n > 50).then_some(-n)), |_| true, -51);
    steps_to((1..20usize).prop_flat_map(|len| vec(0..9, len)), |it| it.len() > 2, vec![0; 3]);
    let sums =
        (1..9).prop_recursive(4, 16, 2, |inner| (inner.clone(), inner).prop_map(|(a, b)| a + b));
    steps_to(sums, |_| true, 1);
}

#[test]
fn the_trees_keep_their_contract() {
    let lenient = CheckStrategySanityOptions {
        strict_complicate_after_simplify: false,
        ..Default::default()
    };
    check_strategy_sanity((any::<i8>(), any::<bool>(), prop::char::range('!', 'z')), None);
    check_strategy_sanity(vec(prop::option::of(0..9), 0..4), None);
    check_strategy_sanity(prop_oneof![Just(0), 5..9, 20..29], None);
    check_strategy_sanity((0..99).prop_filter("odd", |n| n % 2 == 1), Some(lenient));
    check_strategy_sanity((1..3).prop_flat_map(|n| 0..n), None);
}

#[test]
#[should_panic(expected = "`complicate` did not move after `simplify`")]
fn the_check_of_the_contract_refuses_a_tree_that_cannot_go_back() {
    #[derive(Clone, Debug)]
    struct Countdown(u8);

    impl Strategy for Countdown {
        type Tree = Countdown;
        type Value = u8;

        fn new_tree(&self, _: &mut TestRunner) -> proptest::strategy::NewTree<Self> {
            Ok(self.clone())
        }
    }

    impl ValueTree for Countdown {
        type Value = u8;

        fn current(&self) -> u8 {
            self.0
        }

        fn simplify(&mut self) -> bool {
            self.0.checked_sub(1).map(|less| self.0 = less).is_some()
        }

        fn complicate(&mut self) -> bool {
            false
        }
    }

    check_strategy_sanity(Countdown(3), None);
}
