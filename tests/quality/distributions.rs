//! What a default run's values are like.

use gainsay::prelude::*;
use std::collections::BTreeSet;
use std::fmt::Debug;

/// The values of a default run, for each of a few seeds.
fn runs<T>(generator: impl Generator<Value = T>) -> Vec<Vec<T>> {
    let run = |seed| {
        let mut values = Vec::new();
        let property = gainsay_problems::property(seed, 256);
        assert!(
            property.run(|case| values.push(case.source().draw(&generator))).failures().is_empty()
        );
        assert_eq!(values.len(), 256);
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
fn two_integers_meet_in_every_pair_of_extremes() {
    let extremes = [0, 1, -1, i32::MAX, i32::MIN];
    for pairs in runs(any::<(i32, i32)>()) {
        let met = pairs.iter().filter(|(a, b)| extremes.contains(a) && extremes.contains(b));
        assert_eq!(met.collect::<BTreeSet<_>>().len(), 25);
    }
}

#[test]
fn three_integers_meet_in_every_combination_of_extremes() {
    let is_extreme = |n: &i32| [0, 1, -1, i32::MAX, i32::MIN].contains(n);
    for triples in runs(any::<[i32; 3]>()) {
        let met = triples.iter().filter(|triple| triple.iter().all(is_extreme));
        assert_eq!(met.collect::<BTreeSet<_>>().len(), 125);
    }
}

#[test]
fn four_integers_meet_in_every_combination_of_zero_and_the_bounds() {
    let is_extreme = |n: &i64| [0, i64::MAX, i64::MIN].contains(n);
    for fours in runs(any::<[i64; 4]>()) {
        let met = fours.iter().filter(|four| four.iter().all(is_extreme));
        assert_eq!(met.collect::<BTreeSet<_>>().len(), 81);
    }
}

#[test]
fn a_filter_does_not_hide_the_numbers_after_it_from_the_extremes() {
    let divisors = || any::<i32>().filter(|&n| n != 0);
    let fractions = tuples((any::<i32>(), divisors(), any::<i32>(), divisors()));
    assert_reaches(
        fractions,
        &[(0, i32::MAX, i32::MIN, i32::MAX), (i32::MIN, i32::MIN, 0, i32::MAX)],
    );
}

#[test]
fn a_long_run_has_every_combination_of_extremes_in_four_integers() {
    let mut met = BTreeSet::new();
    gainsay_problems::property(1, 5_000).check(|case| _ = met.insert(case.draw(any::<[i8; 4]>())));
    met.retain(|four| four.iter().all(|n| [0, 1, -1, i8::MAX, i8::MIN].contains(n)));
    assert_eq!(met.len(), 625);
}

fn assert_reaches<T: PartialEq + Debug>(generator: impl Generator<Value = T>, wanted: &[T]) {
    for values in runs(generator) {
        wanted.iter().for_each(|value| assert!(values.contains(value), "{value:?}"));
    }
}

#[test]
fn every_bound_and_its_neighbour_come() {
    assert_reaches(any::<i64>(), &[i64::MIN, i64::MIN + 1, i64::MAX - 1, i64::MAX]);
    assert_reaches(ints(1_000..=9_000_000), &[1_000, 1_001, 8_999_999, 9_000_000]);
    assert_reaches(ints(-70_000..-5), &[-70_000, -69_999, -7, -6]);
    assert_reaches(floats(1.5..=40.0), &[1.5, 1.5_f64.next_up(), 40.0_f64.next_down(), 40.0]);
    let among_others = any::<(String, u8, i32, Vec<u16>)>().map(|(_, _, n, _)| n);
    assert_reaches(among_others, &[i32::MIN, i32::MIN + 1, i32::MAX - 1, i32::MAX]);
    assert_reaches(bytes().len(3..=700).map(|bytes| bytes.len()), &[3, 4, 699, 700]);
    let letters = chars().alphabet('\u{100}'..='\u{4e00}');
    assert_reaches(
        any::<(char, bool)>().map(|(it, _)| it),
        &['\0', '\u{1}', '\u{10fffe}', char::MAX],
    );
    assert_reaches(any::<Option<i32>>(), &[Some(i32::MIN + 1), Some(i32::MAX - 1)]);
    assert_reaches(letters, &['\u{100}', '\u{101}', '\u{4dff}', '\u{4e00}']);
}

/// How many lists of a default run are four or more times one element, of those that are `rare`.
fn uniform_lists<T: PartialEq>(
    lists: impl Generator<Value = Vec<T>>,
    rare: fn(&T) -> bool,
) -> usize {
    let runs = runs(lists);
    let is_uniform = |list: &&Vec<T>| list.len() >= 4 && list.iter().all(|it| *it == list[0]);
    runs.iter().flatten().filter(is_uniform).filter(|list| rare(&list[0])).count() / runs.len()
}

#[test]
fn lists_of_one_repeated_element_come_for_every_type() {
    assert!(uniform_lists(any::<Vec<u64>>(), |&n| n > 1_000) >= 3);
    assert!(uniform_lists(any::<Vec<f64>>(), |x| x.is_normal()) >= 3);
    assert!(uniform_lists(any::<Vec<String>>(), |text| !text.is_empty()) >= 3);
    assert!(uniform_lists(any::<Vec<(u32, Option<char>)>>(), |pair| pair.0 > 1) >= 3);
    assert!(uniform_lists(any::<Vec<Vec<i8>>>(), |row| !row.is_empty()) >= 3);
    assert!(uniform_lists(any::<String>().map(|text| text.chars().collect()), |&c| c != 'a') >= 3);
}

#[test]
fn a_recursive_leaf_branches() {
    let negations = recursive(just("x".to_owned()), |inner| inner.map(|text| format!("-{text}")));
    let sums = recursive(negations, |inner| {
        tuples((inner.clone(), inner)).map(|(left, right)| format!("({left}+{right})"))
    });
    for texts in runs(sums) {
        let branched = texts.iter().filter(|text| text.contains('-')).count();
        assert!(branched > texts.len() / 3, "{branched}");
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
