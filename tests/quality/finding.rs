use gainsay::prelude::*;
use gainsay_problems::finding::{Condition, Gainsay, combinations, conditions, search_tree};
use std::collections::BTreeSet;

const SEEDS: u64 = 4;

/// The percentage of default runs that meet their condition.
fn found_by_default(conditions: &[Condition]) -> usize {
    let runs =
        conditions.iter().flat_map(|condition| (0..SEEDS).map(|seed| condition.find(seed, 256)));
    100 * runs.flatten().count() / (conditions.len() * SEEDS as usize)
}

#[test]
fn most_hard_conditions_are_met_in_a_default_run() {
    let percent = found_by_default(&conditions::<Gainsay>());
    assert!(percent >= 78, "{percent}%");
}

#[test]
fn the_faults_of_a_search_tree_are_found_in_a_default_run() {
    let percent = found_by_default(&search_tree::<Gainsay>());
    assert!(percent >= 97, "{percent}%");
}

#[test]
fn most_combinations_are_met_in_a_default_run() {
    let percent = found_by_default(&combinations());
    assert!(percent >= 75, "{percent}%");
}

/// In how many of 20 default runs `generator` makes a value that is `wanted`.
fn runs_that_find<T>(generator: impl Generator<Value = T>, wanted: impl Fn(T) -> bool) -> usize {
    let finds = |&seed: &u64| {
        let property = gainsay_problems::property(seed, 256).phases([gainsay::Phase::Search]);
        let outcome = property.run(|case| assert!(!wanted(case.source().draw(&generator))));
        !outcome.failures().is_empty()
    };
    (0..20).filter(finds).count()
}

#[test]
fn a_mean_that_is_rounded_to_outside_its_data_is_found() {
    let found = runs_that_find(vecs(any::<f64>()).len(1..), |xs| {
        let mean: f64 = xs.iter().map(|x| x / xs.len() as f64).sum();
        xs.iter().all(|x| x.is_finite())
            && (xs.iter().all(|&x| mean < x) || xs.iter().all(|&x| mean > x))
    });
    assert!(found >= 18, "{found} of 20");
}

#[test]
fn a_lookup_between_two_blocks_of_a_large_set_is_found() {
    let found = runs_that_find(any::<(Vec<u16>, u16)>(), |(keys, wanted)| {
        let keys = BTreeSet::from_iter(keys);
        let below = keys.range(..wanted).count();
        keys.len() > 64 && !keys.contains(&wanted) && below > 0 && below.is_multiple_of(32)
    });
    assert!(found >= 15, "{found} of 20");
}

#[test]
fn an_assumption_that_passes_once_in_a_thousand_still_gets_its_cases() {
    let gets_them = |&seed: &u64| {
        let outcome = gainsay_problems::property(seed, 100).run(|case| {
            let (key, _others) = case.draw(any::<(u64, [u8; 3])>());
            assume(key % 1_009 == 777);
        });
        outcome.statistics().valid_cases() == 100
    };
    // A run that meets no valid case by chance has nothing to mutate.
    let runs = (0..10).filter(gets_them).count();
    assert!(runs >= 4, "{runs} of 10");
}
