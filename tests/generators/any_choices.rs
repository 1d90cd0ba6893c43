//! A generator keeps its limits whatever they are, and whatever choices it is given.

use crate::probes::property;
use gainsay::prelude::*;
use gainsay::{durations, permutations, subsequences};
use gainsay_engine::{Choice, Choices};
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};
use std::time::Duration;

/// Choices of every kind. No number is so large that a list of that length would be slow.
fn choices() -> impl Generator<Value = Vec<Choice>> {
    let huge = any::<i128>().filter(|n| !(300..=1 << 32).contains(n));
    vecs(one_of((
        ints(-2..20i128).map(|n| Choice::Int(n.into())),
        huge.map(|n| Choice::Int(n.into())),
        any::<f64>().map(Choice::float),
        any::<bool>().map(Choice::Bool),
        any::<char>().map(Choice::Char),
    )))
    .len(..30)
}

/// Asserts that `generator` keeps to `is_allowed` by chance, in a replay and under a fuzzer.
fn keeps<G: Generator<Value: Debug>>(
    case: &mut Case,
    generator: G,
    is_allowed: impl Fn(&G::Value) -> bool,
) {
    let check = |value| assert!(is_allowed(&value), "{value:?}");
    case.source().draw(vecs(&generator).len(3..8)).into_iter().for_each(check);
    let stored = Choices { main: case.draw(choices()), streams: Vec::new() };
    gainsay::__private::replay(&generator, &stored, check);
    gainsay::fuzz(&case.draw(bytes().len(..64)), |case| check(case.source().draw(&generator)));
}

/// Two bounds of any kind with a value that lies between them.
fn bounds<T: Generate + Copy + PartialOrd + Debug>(case: &mut Case) -> ((Bound<T>, Bound<T>), T) {
    let is_ordered = |value: &T| value.partial_cmp(value).is_some();
    let mut values = case.draw(vecs(any::<T>().filter(is_ordered)).len(3));
    values.sort_by(|a, b| a.partial_cmp(b).unwrap());
    let [start, end] = [values[0], values[2]].map(|value| match case.draw(0..5) {
        0 => Bound::Unbounded,
        1 | 2 if value != values[1] => Bound::Excluded(value),
        _ => Bound::Included(value),
    });
    ((start, end), values[1])
}

macro_rules! ranges_are_kept {
    ($($test:ident: $function:ident of $($value:ty),*;)*) => {$(
        #[test]
        fn $test() {
            $(property(0).cases(300).check(|case| {
                let (range, _) = bounds::<$value>(case);
                keeps(case, $function(range), |value| range.contains(value));
            });)*
        }
    )*};
}

ranges_are_kept! {
    integers_keep_their_range: ints of i8, u8, i64, u64, i128, u128;
    floats_keep_their_range: floats of f32, f64;
    durations_keep_their_range: durations of Duration;
}

#[test]
fn floats_keep_their_options() {
    property(0).cases(500).check(|case| {
        let (range, member) = bounds::<f32>(case);
        let is_ordinary = |x: &f32| x.is_finite() && !x.is_subnormal();
        if is_ordinary(&member) {
            let ordinary = floats(range).without_infinities().without_subnormals();
            keeps(case, &ordinary, |x| range.contains(x) && is_ordinary(x));
            keeps(case, ordinary.with_nan(), |x| x.is_nan() || range.contains(x) && is_ordinary(x));
        }
    });
}

#[test]
fn text_keeps_its_alphabet_and_length() {
    property(0).cases(300).check(|case| {
        let (range, left_out) = case.draw(any::<(std::ops::RangeInclusive<char>, String)>());
        let left_out = left_out.replace(*range.start(), "");
        let (least, room) = case.draw((0..4usize, 0..6usize));
        let texts = strings().alphabet(range.clone()).except(&left_out).len(least..=least + room);
        keeps(case, texts, |text| {
            (least..=least + room).contains(&text.chars().count())
                && text.chars().all(|c| range.contains(&c) && !left_out.contains(c))
        });
    });
}

#[test]
fn collections_keep_their_length_and_stay_distinct() {
    property(0).cases(200).check(|case| {
        let count = case.draw(1..9usize);
        let least = case.draw(0..=count);
        let lengths = least..=least + case.draw(0..9usize);
        let is_allowed = |list: &Vec<usize>| {
            lengths.contains(&list.len())
                && BTreeSet::from_iter(list).len() == list.len()
                && list.iter().all(|&n| n < count)
        };
        keeps(case, vecs(0..count).unique().len(lengths.clone()), is_allowed);
        let maps = btree_maps(0..count, any::<bool>()).len(lengths.clone());
        keeps(case, maps.map(|map| map.into_keys().collect()), is_allowed);
        let parts = subsequences(0..count).len(lengths.clone());
        keeps(case, parts, |list| is_allowed(list) && list.is_sorted());
        keeps(case, permutations(0..count), |list| {
            list.len() == count && BTreeSet::from_iter(list.clone()) == (0..count).collect()
        });
    });
}

#[test]
fn an_alternative_of_no_weight_never_comes() {
    property(0).cases(200).check(|case| {
        let mut weights = case.draw(vecs(select([0, 0, 1, 7, u32::MAX])).len(1..6));
        let used = case.draw(0..weights.len());
        weights[used] = weights[used].max(1);
        let alternatives = weights.iter().enumerate().map(|(at, &weight)| (weight, just(at)));
        keeps(case, weighted(alternatives.collect::<Vec<_>>()), |&at| weights[at] > 0);
    });
}
