//! What a default run's values are like.

use gainsay::prelude::*;
use std::collections::BTreeSet;

/// The values of a default run, for each of a few seeds.
fn runs<T>(generator: impl Generator<Value = T>) -> Vec<Vec<T>> {
    let run = |seed| {
        let mut values = Vec::new();
        let property = gainsay_problems::property(seed, 256);
        assert!(
            property.run(|case| values.push(case.source().draw(&generator))).failures().is_empty()
        );
        values
    };
    (0..8).map(run).collect()
}

#[test]
fn lists_are_mostly_short_and_start_short() {
    for mut lengths in runs(any::<Vec<u8>>().map(|bytes| bytes.len())) {
        assert!(lengths[..20].iter().all(|&len| len <= 16), "{lengths:?}");
        // What a body that compares every two elements has to do.
        let pairs: usize = lengths.iter().map(|len| len * len).sum();
        assert!(pairs < 10_000_000, "{pairs}");
        lengths.sort_unstable();
        assert!(lengths[lengths.len() / 2] <= 20, "{lengths:?}");
    }
}

#[test]
fn lists_reach_the_lengths_where_buffers_end() {
    let runs = runs(any::<Vec<u8>>().map(|bytes| bytes.len()));
    for length in [0, 1, 32, 64, 65, 255, 256, 257, 1024] {
        let reached = runs.iter().filter(|lengths| lengths.contains(&length)).count();
        assert!(reached >= runs.len() * 5 / 8, "{length}: {reached}");
    }
}

#[test]
fn nested_lists_stay_small_in_all() {
    let size =
        |rows: Vec<Vec<String>>| rows.iter().flatten().map(|text| 1 + text.chars().count()).sum();
    for sizes in runs(any::<Vec<Vec<String>>>().map(size)) {
        let total: usize = sizes.iter().sum();
        assert!(total < 256 * 400, "{total}");
    }
}

#[test]
fn two_integers_meet_in_nearly_every_pair_of_extremes() {
    let extremes = [0, 1, -1, i32::MAX, i32::MIN];
    for pairs in runs(any::<(i32, i32)>()) {
        let met = pairs.iter().filter(|(a, b)| extremes.contains(a) && extremes.contains(b));
        // A mutant now and then takes the turn of a pair.
        assert!(met.collect::<BTreeSet<_>>().len() >= 23);
    }
}

#[test]
fn a_lone_integer_has_every_size_and_seldom_repeats() {
    for values in runs(any::<u64>()) {
        assert!(values.contains(&0) && values.contains(&u64::MAX));
        assert!(
            values.iter().map(|value| value.leading_zeros()).collect::<BTreeSet<_>>().len() >= 50
        );
        let distinct = values.iter().collect::<BTreeSet<_>>().len();
        assert!(distinct >= 190, "{distinct}");
    }
}

#[test]
fn two_texts_are_often_alike() {
    let runs = runs(any::<(String, String)>());
    let per_run = |related: fn(&str, &str) -> bool| {
        let pairs = runs.iter().flatten();
        pairs.filter(|(a, b)| b.chars().count() > 1 && related(a, b)).count() / runs.len()
    };
    assert!(per_run(|a, b| a == b) >= 20);
    assert!(per_run(|a, b| a != b && a.contains(b)) >= 6);
    assert!(per_run(|a, b| !a.contains(b) && !b.contains(a)) >= 100);
}

#[test]
fn a_loop_that_waits_for_a_value_gets_it() {
    for seed in 0..8 {
        let mut longest = 0;
        let outcome = gainsay_problems::property(seed, 256).run(|case| {
            let mut length = 0;
            while case.draw(0..=9_u8) != 0 {
                length += 1;
                longest = longest.max(length);
                assert!(length < 100_000);
            }
        });
        assert!(outcome.failures().is_empty(), "seed {seed}: {longest} draws");
    }
}
