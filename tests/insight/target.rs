//! `target`: the search climbs toward high scores, and goes on from its best in the next run.

use crate::seeded;
use gainsay::prelude::*;
use gainsay::target;
use support::{Run, Sandbox};

#[test]
fn it_finds_a_failure_that_plain_search_misses() {
    let finds = |seed, targets| {
        let outcome = seeded(seed).cases(1_000).run(|case| {
            let (x, y): (i64, i64) = case.draw((0..1_000_000, 0..1_000_000));
            let distance = (x - 314_159).abs() + (y - 653_589).abs();
            if targets {
                target("closeness", -distance);
            }
            assert!(distance > 20);
        });
        !outcome.failures().is_empty()
    };
    assert!((0..10).filter(|&seed| finds(seed, true)).count() >= 9);
    assert!((0..10).filter(|&seed| finds(seed, false)).count() <= 1);
}

#[test]
fn it_does_not_lose_what_plain_search_finds() {
    let finds = |seed, targets| {
        let outcome = seeded(seed).phases([gainsay::Phase::Search]).run(|case| {
            let values = case.draw(vecs(0..100u8).len(..=200));
            let distinct = std::collections::BTreeSet::from_iter(values).len();
            if targets {
                target("distinct", distinct);
            }
            assert!(distinct < 95);
        });
        !outcome.failures().is_empty()
    };
    let [plain, targeted] = [false, true].map(|on| (0..20).filter(|&seed| finds(seed, on)).count());
    assert!(plain >= 10 && targeted + 1 >= plain, "{targeted} against {plain}");
}

#[test]
fn a_score_that_leads_nowhere_costs_no_extreme_and_no_long_list() {
    let (mut with_extremes, mut with_long_list) = (0, 0);
    for seed in 0..10 {
        let (mut pairs, mut lengths) = (Vec::new(), Vec::new());
        seeded(seed).check(|case| {
            pairs.push(case.draw(any::<(i32, i32)>()));
            lengths.push(case.draw(bytes()).len());
            target("nothing", 0);
        });
        with_extremes += u32::from(pairs.contains(&(i32::MIN, -1)));
        with_long_list += u32::from(lengths.contains(&254));
    }
    assert!(with_extremes == 10 && with_long_list >= 6, "{with_extremes}, {with_long_list}");
}

#[test]
fn labels_climb_apart_within_the_budget_and_the_constraints() {
    let mut calls = 0;
    let outcome = seeded(1).cases(1_500).run(|case| {
        calls += 1;
        let xs = case.draw(vecs(ints(-50..=50i64).filter(|x| x % 7 != 0)).len(2..=20));
        assert!((2..=20).contains(&xs.len()) && xs.iter().all(|x| x.abs() <= 50 && x % 7 != 0));
        let alternating = xs.iter().zip([1, -1].iter().cycle()).map(|(x, sign)| x * sign);
        let score: i64 = alternating.sum();
        target("up", score);
        target("down", -score);
        target("nothing", f64::NAN);
    });
    let statistics = outcome.statistics();
    assert!(outcome.failures().is_empty() && outcome.warnings().is_empty(), "{outcome}");
    assert_eq!(calls, 1_500 + statistics.discarded_cases());
    assert!(statistics.best_score("up") > Some(800.0), "{:?}", statistics.best_score("up"));
    assert!(statistics.best_score("down") > Some(800.0), "{:?}", statistics.best_score("down"));
    assert_eq!(statistics.best_score("nothing"), None);
}

#[test]
fn a_score_that_rises_with_size_does_not_run_away() {
    let outcome = seeded(1).run(|case| target("length", case.draw(bytes()).len()));
    assert!((1_000.0..20_000.0).contains(&outcome.statistics().best_score("length").unwrap()));
}

#[test]
fn a_small_domain_is_still_run_in_full() {
    let outcome = seeded(1).run(|case| target("n", case.draw(0..200u8)));
    assert!(outcome.statistics().is_exhaustive());
    assert_eq!(outcome.statistics().valid_cases(), 200);
}

fn scores(property: Property) -> Vec<u64> {
    let mut scores = Vec::new();
    let _ = property.run(|case| {
        let xs = case.draw(vecs(0..1_000u64).len(30));
        let score = (0..).zip(xs).map(|(index, x)| 1_000 - x.abs_diff(index * 31)).sum();
        target("sum", score);
        scores.push(score);
    });
    scores
}

#[test]
fn the_next_run_starts_from_the_best_case() {
    let sandbox = Sandbox::default();
    let property = || Property::new("climb").database(sandbox.database()).cases(100);
    let mut best = scores(property()).into_iter().max().unwrap();
    let first_best = best;
    for _ in 0..5 {
        let scores = scores(property());
        assert_eq!(scores[0], best);
        best = scores.into_iter().max().unwrap();
    }
    assert!(best > first_best);

    // A seed gives the same cases whatever is stored, and its worse best replaces nothing.
    assert!(scores(property().seed(1)).ends_with(&scores(seeded(1).cases(100))));
    assert!(scores(property())[0] >= best);
}

#[given]
#[ignore = "run by the tests beside it"]
fn subject_latency(load: u32) {
    target("latency", load);
    assert!(load < 1_000 || std::env::var_os("REGRESSED").is_none());
}

#[test]
fn a_best_case_that_now_fails_is_replayed_and_shrunk() {
    let sandbox = Sandbox::default();
    sandbox.test("target::subject_latency").run().passed();
    let printed = sandbox.test("target::subject_latency").env("REGRESSED", "1").run().failed();
    printed.says("replayed from .gainsay/examples.db").says("load = 1000 ");
}
