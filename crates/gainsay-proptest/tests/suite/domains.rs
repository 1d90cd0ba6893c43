//! Each strategy has the values that proptest 1.12 was seen to give, and no others.

use crate::{config, panic_of, sampled, searched};
use proptest::collection::{btree_map, hash_set, vec};
use proptest::num::f64::*;
use proptest::path::PathParams;
use proptest::prelude::*;
use proptest::range_subset::range_subset;
use proptest::string::{bytes_regex, string_regex, Error};
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::path::PathBuf;

/// Checks that the search and uniform draws each have just the `expected` kinds of value.
#[track_caller]
fn has<S: Strategy, K: Ord + Debug>(
    strategy: S,
    kind: impl Fn(S::Value) -> K,
    expected: impl IntoIterator<Item = K>,
) {
    let expected = BTreeSet::from_iter(expected);
    let searched = searched(ProptestConfig { cases: 3_000, ..config() }, &strategy);
    assert_eq!(BTreeSet::from_iter(searched.into_iter().map(&kind)), expected);
    assert_eq!(BTreeSet::from_iter(sampled(&strategy, 1_000).into_iter().map(&kind)), expected);
}

#[test]
fn open_repetitions_end_where_proptests_do() {
    has("a*", |text| text.len(), 0..=32);
    has("(ab)+?", |text| text.len() / 2, 1..=32);
    has("a{5,}", |text| text.len(), 5..=9);
    has("a{30,40}", |text| text.len(), 30..=40);
    has(bytes_regex(r"(?-u)\xff{2,}").unwrap(), |bytes| bytes, [vec![255; 2], vec![255; 3]]);
}

#[test]
fn a_default_string_is_short_and_has_no_control_character() {
    let is_usual = |text: String| text.chars().count() <= 32 && !text.contains(char::is_control);
    has(any::<String>(), is_usual, [true]);
    has(".", |text| text == "\n", [false]);
}

#[test]
fn a_pattern_that_cannot_be_used_is_an_error() {
    assert!(matches!(string_regex("("), Err(Error::RegexSyntax(_))));
    assert!(matches!(string_regex("^a$"), Err(Error::UnsupportedRegex(_))));
    assert!(panic_of(|| drop(sampled("(", 1))).contains("unclosed group"));
}

#[test]
fn floats_keep_to_their_classes() {
    let class =
        |x: f64| format!("{}{:?}", if x.is_sign_negative() { "-" } else { "" }, x.classify());
    let named = |names: &str| names.split(' ').map(String::from).collect::<Vec<_>>();
    has(any::<f64>(), class, named("Zero -Zero Subnormal -Subnormal Normal -Normal"));
    has(any::<f32>(), f32::is_finite, [true]);
    has(POSITIVE, class, named("Normal"));
    has(NEGATIVE | INFINITE | ZERO, class, named("-Infinite -Zero"));
    has(POSITIVE | NEGATIVE | SUBNORMAL, class, named("Subnormal -Subnormal"));
    let is_quiet = |x: f64| x.is_nan().then(|| x.to_bits() >> 51 & 1 == 1);
    has(ANY, is_quiet, [None, Some(true)]);
    has(SIGNALING_NAN, is_quiet, [Some(false)]);
    has(1.0f64.., |x| x.is_finite() && x >= 1.0, [true]);
    has(..0.0f32, |x| x.is_finite() && x < 0.0, [true]);
    has(0.0..1.0f64, |x| (0.0..1.0).contains(&x), [true]);
}

#[test]
fn collections_keep_to_their_sizes() {
    has(any::<Vec<()>>(), |list| list.len().max(98), [98, 99]);
    has(vec(0..9, 2..5), |list| list.len(), 2..5);
    has(hash_set(0..3, 1..10), |set| set.len(), 1..=3);
    has(btree_map(0..100, any::<bool>(), 4), |map| map.len(), [4]);
    has(any_with::<std::ffi::CString>((2..4).into()), |text| text.as_bytes().len(), 2..4);
    has(
        prop::sample::subsequence(vec![1, 2, 3], 2),
        |it| it,
        [[1, 2], [1, 3], [2, 3]].map(Vec::from),
    );
    has(range_subset(5..7u8, 2), |it| it, [vec![5, 6], vec![6, 5]]);
    has(Just([1, 2, 3]).prop_shuffle(), |it| it[0] * 10 + it[1], [12, 13, 21, 23, 31, 32]);
}

#[test]
fn bits_keep_to_their_positions() {
    has(prop::bits::u8::between(6, 8), |bits| bits, [0, 64, 128, 192]);
    has(prop::bits::i8::masked(-127), |bits| bits, [0, 1, -128, -127]);
    has(prop::bits::u8::sampled(1..=2, 1..3), |bits| bits, [2, 4, 6]);
    has(prop::bits::bool_vec::between(1, 2), |bits| bits, [vec![false, false], vec![false, true]]);
    has(prop::bits::bitset::sampled(2, 70..72), |bits| Vec::from_iter(&bits), [vec![70, 71]]);
}

#[test]
fn choices_keep_to_their_alternatives() {
    has(prop_oneof![0 => Just(1), 1 => Just(2), 5 => 3..5], |n| n, 2..5);
    has(prop::bool::weighted(1.0), |flag| flag, [true]);
    has(prop::char::ranges(vec!['x'..='y', 'é'..='é'].into()), |it| it, ['x', 'y', 'é']);
    has(any::<std::ops::Range<u8>>(), |range| range.start <= range.end, [true]);
    has(
        any::<Result<Option<bool>, ()>>(),
        |it| it,
        [Err(()), Ok(None), Ok(Some(false)), Ok(Some(true))],
    );
    let shape = PathParams::default().with_components(1).with_component_regex("a/b");
    has(any_with::<PathBuf>(shape), |path| path, ["ab", "/ab"].map(PathBuf::from));
}

#[test]
fn a_tree_keeps_to_its_depth() {
    let depths = Just(0).prop_recursive(3, 64, 2, |inner| {
        vec(inner, 1..3).prop_map(|below| 1 + below.into_iter().max().unwrap())
    });
    has(depths, |depth| depth, 0..=3);
}

#[test]
fn the_rarer_defaults_make_their_values() {
    macro_rules! make {
        ($($type:ty),*) => { $(assert!(!searched(ProptestConfig { cases: 60, ..config() }, any::<$type>()).is_empty());)* };
    }
    use std::{cell, char, env, ffi, io, net, ops, str, string, sync, thread, time};
    make!(
        time::Duration,
        time::SystemTime,
        net::SocketAddr,
        io::Error,
        io::SeekFrom,
        thread::Builder
    );
    make!(str::Utf8Error, string::FromUtf8Error, string::FromUtf16Error, ffi::IntoStringError);
    make!(char::DecodeUtf16Error, char::ParseCharError, env::VarError, env::JoinPathsError);
    make!(cell::BorrowError, cell::BorrowMutError, ops::Bound<u8>, std::num::NonZeroI8);
    make!(io::BufReader<io::Cursor<Vec<u8>>>, prop::collection::SizeRange);
    assert_eq!(
        searched(config(), any::<sync::BarrierWaitResult>().prop_map(|it| it.is_leader())),
        [false, true]
    );
    has(any::<sync::WaitTimeoutResult>(), |it| it.timed_out(), [false, true]);
}
