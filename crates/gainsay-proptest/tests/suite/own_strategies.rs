//! Strategies and trees that a user has written, and the randomness that they take.

use crate::{config, minimal, sampled, searched};
use proptest::collection::vec;
use proptest::num::u32::BinarySearch;
use proptest::prelude::*;
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};
use std::cell::Cell;
use std::collections::HashSet;

/// A strategy whose `new_tree` is a function.
#[derive(Debug)]
pub struct Own<T>(pub fn(&mut TestRunner) -> T);

impl<T: ValueTree + std::fmt::Debug> Strategy for Own<T> {
    type Tree = T;
    type Value = T::Value;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok((self.0)(runner))
    }
}

#[test]
fn the_runners_random_numbers_shrink() {
    let dice = Own(|runner| Just(runner.rng().random_range(0..1000)));
    assert_eq!(minimal(vec(dice, 0..10), |rolls| rolls.iter().any(|&n| n >= 700)), [700]);
}

#[test]
fn what_it_draws_from_other_strategies_shrinks() {
    let spans = Own(|runner| {
        let start = (0..100u8).new_tree(runner).unwrap().current();
        Just((start, (start..200).new_tree(runner).unwrap().current()))
    });
    assert_eq!(minimal(spans, |&(start, end)| start > 2 && end > 50), (3, 51));
}

#[test]
fn its_own_steps_go_on_from_where_the_choices_end() {
    assert_eq!(minimal(Own(|_| BinarySearch::new(1000)), |&n| n >= 123), 123);
}

#[test]
fn a_loop_that_waits_for_a_value_ends() {
    let odd = Own(|runner| loop {
        let n = runner.rng().next_u32();
        if n % 2 == 1 {
            break Just(n);
        }
    });
    assert!(searched(config(), odd).len() >= 256);
}

#[test]
fn a_loop_that_draws_until_it_likes_a_value_is_cut_short_in_a_replay() {
    thread_local!(static MOST_DRAWS: Cell<usize> = const { Cell::new(0) });
    let sevens = Own(|runner| {
        let mut draws = (1..).map(|count| {
            MOST_DRAWS.set(MOST_DRAWS.get().max(count));
            (0..100u8).new_tree(runner).unwrap().current()
        });
        Just(draws.find(|n| n % 10 == 7).unwrap())
    });
    assert_eq!(minimal(sevens, |&n| n > 20), 27);
    assert!(MOST_DRAWS.get() < 100_000, "{}", MOST_DRAWS.get());
}

#[test]
fn a_loop_that_rejects_values_ends() {
    #[derive(Debug)]
    struct Sevens;

    impl Strategy for Sevens {
        type Tree = Just<u8>;
        type Value = u8;

        fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
            loop {
                match (0..100u8).new_tree(runner)?.current() {
                    n if n % 10 == 7 => return Ok(Just(n)),
                    _ => runner.reject_local("no seven")?,
                }
            }
        }
    }

    assert_eq!(minimal(Sevens, |&n| n > 20), 27);
}

#[test]
fn a_perturbed_failure_is_the_same_each_time_it_is_made() {
    let noisy = (0..1000).prop_perturb(|n, mut rng| (n, rng.random_range(0..4)));
    assert_eq!(minimal(noisy, |&(n, noise)| n >= 10 && noise == 3), (10, 3));
}

#[test]
fn a_runner_that_is_made_in_a_test_follows_the_case() {
    let last = Cell::new(0);
    let outcomes = [(); 2].map(|()| {
        let result = TestRunner::new(config()).run(&Just(()), |()| {
            last.set(any::<u64>().new_tree(&mut TestRunner::default()).unwrap().current());
            prop_assert!(last.get() % 5 != 2, "{}", last.get());
            Ok(())
        });
        (result.unwrap_err(), last.get())
    });
    assert_eq!(outcomes[0], outcomes[1]);
}

#[test]
fn values_outside_a_test_are_uniform_and_follow_the_seed() {
    let keys = sampled(any::<u64>(), 1_000);
    assert_eq!(keys.iter().collect::<HashSet<_>>().len(), 1_000);
    assert_eq!(keys, sampled(any::<u64>(), 1_000));
    let count = |flags: Vec<bool>| flags.into_iter().filter(|&flag| flag).count();
    assert!((400..600).contains(&count(sampled(any::<bool>(), 1_000))));
    assert!((150..350).contains(&count(sampled((0.0..1.0).prop_map(|x| x < 0.25), 1_000))));
    assert!(
        (50..150).contains(&count(sampled(prop_oneof![9 => Just(false), 1 => Just(true)], 1_000)))
    );
}

#[test]
fn a_filter_outside_a_test_gives_up_with_an_error() {
    let mut runner = TestRunner::new(ProptestConfig { max_local_rejects: 50, ..config() });
    let error = (0..9).prop_filter("never", |_| false).new_tree(&mut runner).unwrap_err();
    assert_eq!(error.message(), "Too many local rejects");
}

#[test]
fn a_seeded_generator_gives_what_proptests_does() {
    let first = |algorithm, seed: &[u8]| TestRng::from_seed(algorithm, seed).next_u64();
    assert_eq!(first(RngAlgorithm::ChaCha, &[1; 32]), 14156542310752927490);
    assert_eq!(first(RngAlgorithm::XorShift, &[1; 16]), 72339210882842921);
    assert_eq!(first(RngAlgorithm::PassThrough, &[1, 2, 3]), 0x030201);
}

#[test]
fn recorded_bytes_give_the_same_value_again() {
    let with = |algorithm, seed: &[u8]| {
        TestRunner::new_with_rng(config(), TestRng::from_seed(algorithm, seed))
    };
    let mut recorder = with(RngAlgorithm::Recorder, &[7; 32]);
    let value = any::<Vec<String>>().new_tree(&mut recorder).unwrap().current();
    let mut player = with(RngAlgorithm::PassThrough, &recorder.bytes_used());
    assert_eq!(any::<Vec<String>>().new_tree(&mut player).unwrap().current(), value);
}
