// The problems as a user of proptest writes them, with the default cap on shrinking.

use crate::libraries::shape::{LIST_LEN, Mixed, Shape, TEXT_LEN, nodes, one};
use crate::libraries::{Contender, Shrinker, real_bugs};
use gainsay_problems::finding::{self, Library};
use gainsay_problems::shrinking::challenge::{EXPR_DEPTH, Expr, HEAP_LEVELS, Heap, Node, goals};
use gainsay_problems::shrinking::{CASES, Goal, large};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestError, TestRunner};
use std::cell::Cell;
use std::fmt::Debug;

struct Proptest;

pub fn contender() -> Contender {
    Contender {
        name: NAME,
        challenge,
        large_input: || {
            vec![large_input::<{ large::SIZES[0] }>(), large_input::<{ large::SIZES[1] }>()]
        },
        real_bugs: real_bugs::conditions::<Proptest>,
        conditions: finding::conditions::<Proptest>,
        search_tree: finding::search_tree::<Proptest>,
    }
}

fn check<S: Strategy>(
    seed: u64,
    cases: u64,
    strategy: &S,
    body: impl Fn(S::Value) -> Result<(), TestCaseError>,
) {
    let config = ProptestConfig {
        cases: cases.try_into().expect("the budget fits a u32"),
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_local_rejects: u32::MAX,
        max_global_rejects: u32::MAX,
        ..ProptestConfig::default()
    };
    if let Err(TestError::Abort(reason)) = TestRunner::new(config).run(strategy, body) {
        panic!("proptest gave up: {reason}");
    }
}

impl<T: Arbitrary> Library<T> for Proptest {
    fn search(seed: u64, cases: u64, passes: &dyn Fn(T) -> bool) {
        check(seed, cases, &any::<T>(), |input| {
            prop_assert!(passes(input));
            Ok(())
        });
    }
}

fn assuming<T: Debug + 'static>(
    goal: Goal<T>,
    cases: u64,
    strategy: impl Strategy<Value = T> + 'static,
    is_valid: fn(&T) -> bool,
) -> Shrinker {
    let name = goal.name;
    let run = Box::new(move |seed| {
        goal.measure(|watch| {
            check(seed, cases, &strategy, |input| {
                if !is_valid(&input) {
                    watch.count_call();
                    return Err(TestCaseError::reject("assumption"));
                }
                prop_assert!(watch.passes(|| input));
                Ok(())
            });
        })
    });
    Shrinker { name, run }
}

fn shrinker<T: Debug + 'static>(
    goal: Goal<T>,
    strategy: impl Strategy<Value = T> + 'static,
) -> Shrinker {
    assuming(goal, CASES, strategy, |_| true)
}

fn challenge() -> Vec<Shrinker> {
    let positives = || (1..=i32::MAX, 1..=i32::MAX);
    let bounded = vec(any::<i16>(), 0..=10).prop_filter("bounded", |xs| goals::is_bounded(xs));
    // proptest's own range for a list with no stated length.
    let unstated = proptest::collection::SizeRange::default;
    vec![
        shrinker(goals::bound5(), vec(bounded, 5)),
        shrinker(goals::large_union_list(), any::<Vec<Vec<i32>>>()),
        shrinker(goals::reverse(), any::<Vec<i32>>()),
        assuming(goals::calculator(), CASES, expressions(), |expr| {
            !expr.has_literal_zero_divisor()
        }),
        shrinker(goals::lengthlist(), (1..=100_usize).prop_flat_map(|n| vec(0..=1000, n))),
        shrinker(goals::difference_zero(), positives()),
        shrinker(goals::difference_small(), positives()),
        shrinker(goals::difference_one(), positives()),
        shrinker(goals::binheap(), heaps(0, HEAP_LEVELS)),
        assuming(goals::coupling(), CASES, vec(0..=10_usize, unstated()), |xs| {
            goals::are_indices(xs)
        }),
        assuming(goals::deletion(), CASES, (any::<Vec<i32>>(), 0..=10_usize), |(xs, i)| {
            *i < xs.len()
        }),
        shrinker(goals::distinct(), any::<Vec<i32>>()),
        shrinker(goals::nestedlists(), vec(vec(Just(0), unstated()), unstated())),
    ]
}

fn large_input<const N: usize>() -> Shrinker {
    assuming(large::goal::<N>(), large::CASES, vec(any::<u32>(), 0..=N), |_| true)
}

fn expressions() -> impl Strategy<Value = Expr> {
    any::<i32>().prop_map(Expr::Int).prop_recursive(EXPR_DEPTH, 1 << EXPR_DEPTH, 2, |inner| {
        let operands = (inner.clone(), inner);
        prop_oneof![operands.clone().prop_map(Expr::sum), operands.prop_map(Expr::quotient)]
    })
}

fn heaps(least: i32, levels: u32) -> BoxedStrategy<Heap> {
    if levels == 0 {
        return Just(None).boxed();
    }
    let nodes = (least..=i32::MAX).prop_flat_map(move |key| {
        (heaps(key, levels - 1), heaps(key, levels - 1))
            .prop_map(move |(left, right)| Node::heap(key, left, right))
    });
    prop_oneof![Just(None), nodes].boxed()
}

pub fn generate(shape: Shape, seed: u64, cases: u64) -> u64 {
    let text = || vec(any::<char>(), TEXT_LEN).prop_map(String::from_iter);
    match shape {
        Shape::Integer => count(seed, cases, any::<u64>(), one),
        Shape::List => count(seed, cases, vec(any::<i32>(), LIST_LEN), one),
        Shape::Text => count(seed, cases, text(), one),
        Shape::Tuple => count(seed, cases, any::<Mixed>(), one),
        Shape::Tree => count(seed, cases, expressions(), nodes),
    }
}

fn count<S: Strategy>(seed: u64, cases: u64, strategy: S, body: impl Fn(S::Value) -> u64) -> u64 {
    let elements = Cell::new(0);
    check(seed, cases, &strategy, |input| {
        elements.set(elements.get() + body(input));
        Ok(())
    });
    elements.get()
}
