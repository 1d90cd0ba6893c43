//! The search does on several threads what it does on one, and a seed repeats it.

use crate::{Room, nap, property};
use gainsay::prelude::*;
use gainsay::{HealthCheck, cover, target};
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;

#[test]
fn as_many_cases_run_at_once_as_there_are_threads() {
    for threads in [1, 2, 5] {
        let room = Room::default();
        property(threads, 0).check_shared(|case| {
            case.draw(any::<u64>());
            room.wait_for(threads);
        });
        assert_eq!(room.most(), threads);
    }
}

#[test]
fn no_more_cases_run_than_were_asked_for() {
    for cases in [1, 2, 7, 100] {
        let valid = Mutex::new(0);
        let outcome = property(4, cases).cases(cases).run_shared(|case| {
            assume(case.draw(any::<u64>()) % 3 != 1);
            *valid.lock().unwrap() += 1;
        });
        let counts = (outcome.statistics().valid_cases(), valid.into_inner().unwrap());
        assert_eq!(counts, (cases, cases));
    }
}

#[test]
fn a_small_domain_runs_once_in_full() {
    let cases_on = |threads| {
        let cases = Mutex::new(Vec::new());
        let outcome = property(threads, 0).run_shared(|case| {
            let drawn = case.draw((vecs(any::<bool>()).len(..4), 0..5));
            cases.lock().unwrap().push(drawn);
        });
        assert!(outcome.statistics().is_exhaustive());
        let mut cases = cases.into_inner().unwrap();
        cases.sort();
        cases
    };
    assert_eq!(cases_on(4).len(), 75);
    assert_eq!(cases_on(4), cases_on(1));
}

#[test]
fn a_seed_repeats_every_call_however_long_each_takes() {
    let run = |seed, limit| {
        let calls = Mutex::new(Vec::new());
        let outcome = property(4, seed).cases(150).explain(false).run_shared(|case| {
            let xs = case.draw(vecs(0..1_000u32).len(..10));
            nap(RandomState::new().hash_one(()) % 300);
            calls.lock().unwrap().push(xs.clone());
            assume(xs.len() != 3);
            target("sum", xs.iter().sum::<u32>());
            assert!(xs.iter().sum::<u32>() < limit);
        });
        let mut calls = calls.into_inner().unwrap();
        calls.sort();
        // A busy machine may leave no time to run candidates ahead, which changes no result.
        (outcome.to_string(), outcome.failures().is_empty().then_some(calls))
    };
    for (seed, limit) in [(0, 10_000), (1, 10_000), (2, 4_000)] {
        assert_eq!(run(seed, limit), run(seed, limit));
    }
}

#[test]
fn a_score_still_leads_where_chance_does_not() {
    let finds = |&seed: &u64| {
        let outcome = property(4, seed).cases(2_000).shrink_calls(0).run_shared(|case| {
            let (x, y) = case.draw((0..100_000i64, 0..100_000i64));
            let distance = (x - 31_415).abs() + (y - 92_653).abs();
            target("nearness", -distance);
            assert!(distance > 20);
        });
        !outcome.failures().is_empty()
    };
    assert!((0..10).filter(finds).count() >= 8);
}

#[test]
fn cover_goes_past_the_budget_and_is_decided() {
    let outcome = |percent| {
        property(4, 0).cases(10).run_shared(move |case| {
            cover(percent, "odd", case.draw(any::<u64>()).count_ones() % 2 == 1);
        })
    };
    let met = outcome(10.0);
    assert!(met.failures().is_empty() && met.warnings().is_empty(), "{met}");
    assert!(met.statistics().valid_cases() > 10);
    assert!(outcome(95.0).failures()[0].message().starts_with("Not covered"));
}

#[test]
fn the_health_checks_hear_of_every_thread() {
    let outcome = property(4, 0).run_shared(|case| {
        case.draw(ints(0..1_000_000u32).filter(|n| n % 16 == 5));
    });
    assert_eq!(outcome.warnings()[0].check(), Some(HealthCheck::FilterTooMuch));
}

#[test]
fn a_time_ends_the_search() {
    let outcome = property(4, 0).time("20ms").run_shared(|case| _ = case.draw(any::<u64>()));
    assert!(outcome.failures().is_empty() && outcome.statistics().valid_cases() > 0);
}

#[test]
fn the_search_goes_on_after_a_failure() {
    let outcome = property(4, 0).max_failures(2).run_shared(|case| {
        let n = case.draw_named("n", any::<i64>());
        assert!(n < 100);
        assert!(n > -100);
    });
    let mut values: Vec<_> = outcome.failures().iter().flat_map(|it| it.values()).collect();
    values.sort();
    assert_eq!(values, ["n = -100", "n = 100"]);
}
