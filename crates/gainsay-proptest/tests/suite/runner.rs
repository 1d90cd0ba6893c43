//! What `TestRunner::run` returns, and how it obeys its settings.

use crate::{config, minimal, panic_of, searched};
use proptest::collection::{hash_set, vec};
use proptest::prelude::*;
use proptest::test_runner::{
    basic_result_cache, Config, MapFailurePersistence, TestCaseResult, TestError, TestRunner,
};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;

fn below(limit: u32) -> impl Fn(u32) -> TestCaseResult + Copy {
    move |n| if n < limit { Ok(()) } else { Err(TestCaseError::fail("large")) }
}

#[test]
fn a_failure_has_its_reason_and_the_minimal_value() {
    let failed = TestRunner::new(config()).run(&(0..1000), |n| match n {
        ..10 => Ok(()),
        _ => Err(TestCaseError::fail(format!("{n} is large"))),
    });
    assert_eq!(failed, Err(TestError::Fail("10 is large".into(), 10)));
    let panicked = TestRunner::new(config()).run(&(5..1000), |n| panic!("{n} is any"));
    assert_eq!(panicked, Err(TestError::Fail("5 is any".into(), 5)));
}

#[test]
fn shrinking_is_gainsays() {
    let lists = (1..50usize).prop_flat_map(|len| vec(0..1000, len));
    assert_eq!(minimal(lists, |list| list.iter().any(|&n| n > 900)), [901]);
    assert_eq!(minimal(any::<Vec<i32>>(), |list| !list.is_sorted()), [0, -1]);
    assert_eq!(minimal(hash_set("[a-z]+", 2..9), |_| true), ["a", "b"].map(String::from).into());
}

#[test]
fn too_many_rejects_abort_a_test() {
    let aborted = |reason: &'static str| Err(TestError::Abort(reason.into()));
    let rejecting = |keeps: fn(u32) -> bool| {
        TestRunner::new(config()).run(&any::<u32>(), move |n| {
            prop_assume!(keeps(n));
            Ok(())
        })
    };
    assert_eq!(rejecting(|_| false), aborted("Too many global rejects"));
    assert_eq!(rejecting(|n| n % 1000 == 77), aborted("Too many global rejects"));
    assert_eq!(rejecting(|n| n % 2 == 0), Ok(()));
    let never = any::<u32>().prop_filter("never", |_| false);
    let impatient = Config { max_local_rejects: 100, ..config() };
    assert_eq!(
        TestRunner::new(impatient).run(&never, |_| Ok(())),
        aborted("Too many local rejects")
    );
    let impossible = TestRunner::new(config()).run(&hash_set(0..3, 5), |_| Ok(()));
    assert!(matches!(impossible, Err(TestError::Abort(_))), "{impossible:?}");
}

#[test]
fn what_only_the_search_rejects_aborts_nothing() {
    let strict = Config { max_global_rejects: 0, ..config() };
    let result = TestRunner::new(strict).run(&any::<(u64, u64)>(), |(a, b)| {
        prop_assume!(a != b);
        Ok(())
    });
    assert_eq!(result, Ok(()));
}

#[test]
fn a_range_that_only_a_bound_makes_empty_is_passed_over() {
    let pairs = any::<u32>().prop_flat_map(|n| (0..n, Just(n)));
    assert!(searched(config(), pairs).iter().all(|(below, n)| below < n));
    assert!(panic_of(|| drop(searched(config(), 3..3))).contains("empty range 3..3"));
}

#[test]
fn no_shrink_keeps_a_value_as_it_was_found() {
    let first = Cell::new(None);
    let (kept, shrunk) = minimal((vec(any::<u32>(), 3).no_shrink(), 0..1000), |(list, n)| {
        let fails = list.iter().all(|&it| it > 1000) && *n >= 10;
        first.set(first.get().or(fails.then(|| [list[0], list[1], list[2]])));
        fails
    });
    assert_eq!((&kept[..], shrunk), (&first.get().unwrap()[..], 10));
}

#[test]
fn shrinking_keeps_to_its_limit() {
    let failing = RefCell::new(Vec::new());
    let unshrunk = Config { max_shrink_iters: 0, ..config() };
    let result = TestRunner::new(unshrunk).run(&any::<u64>(), |n| {
        prop_assert!(
            n < 1000 || {
                failing.borrow_mut().push(n);
                false
            }
        );
        Ok(())
    });
    let Err(TestError::Fail(_, found)) = result else { panic!("{result:?}") };
    assert!(failing.borrow().iter().all(|&n| n == found));
}

#[test]
fn the_search_repeats_values_unless_it_is_uniform() {
    let has_twins = |uniform| {
        let lists = searched(Config { uniform, ..config() }, vec(any::<u64>(), 2..20));
        lists.iter().any(|list| list.iter().collect::<HashSet<_>>().len() < list.len())
    };
    assert!(has_twins(false) && !has_twins(true));
    let uniform = Config { uniform: true, cases: 100, ..config() };
    assert_eq!(searched(uniform.clone(), any::<bool>()).len(), 100);
    assert_eq!(HashSet::<String>::from_iter(searched(uniform.clone(), "[a-z]{12}")).len(), 100);
    let failed = TestRunner::new(uniform).run(&any::<u32>(), below(1000));
    assert_eq!(failed, Err(TestError::Fail("large".into(), 1000)));
}

#[test]
fn a_seed_gives_the_same_cases_and_their_number_is_obeyed() {
    let cases = || searched(Config { cases: 17, ..config() }, any::<(u64, String)>());
    assert_eq!((cases().len(), cases()), (17, cases()));
}

#[test]
fn a_cache_spares_the_test_a_second_call() {
    let cached = Config { result_cache: basic_result_cache, ..config() };
    assert_eq!(searched(cached, any::<u64>().prop_map(|n| n % 3)).len(), 3);
}

#[test]
fn a_persistence_of_ones_own_keeps_and_replays_a_failure() {
    let persistence = Box::new(MapFailurePersistence::default());
    let kept =
        Config { failure_persistence: Some(persistence), source_file: Some("a.rs"), ..config() };
    let small = below(10);
    let mut runner = TestRunner::new(kept);
    let found = runner.run(&(0..1000), small);
    let replayed =
        TestRunner::new(Config { cases: 0, ..runner.config().clone() }).run(&(0..1000), small);
    assert_eq!((found.is_err(), replayed), (true, found));
}
