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
fn a_lookup_in_one_gap_of_a_large_set_is_found() {
    let found = runs_that_find(any::<(Vec<u16>, u16)>(), |(keys, wanted)| {
        let keys = BTreeSet::from_iter(keys);
        keys.len() > 64 && !keys.contains(&wanted) && keys.range(..wanted).count() % 32 == 31
    });
    assert!(found >= 13, "{found} of 20");
}
