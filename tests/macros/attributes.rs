//! `#[given]`, `#[example]` and `#[settings]` in tests that run in this process.
//!
//! A test that should panic with given values shows what was drawn, and what it shrank to.

use std::collections::HashMap;
use std::ffi::{CStr, OsStr};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use gainsay::prelude::*;

#[given]
#[settings(seed = 1)]
#[should_panic(expected = "[0, 0, 0] true")]
fn arguments_come_from_their_types(xs: Vec<i32>, flag: bool) {
    assert!(xs.len() < 3 || !flag, "{xs:?} {flag}");
}

#[given(high = 100..200, low = 5..=9,)]
fn generators_are_matched_by_name(low: u8, high: i64) {
    assert!((5..=9).contains(&low) && (100..200).contains(&high));
}

#[given(xs = vecs(any::<u8>()).len(1..), i = 0..xs.len())]
fn a_generator_reads_earlier_arguments(mut xs: Vec<u8>, i: usize) {
    let before = xs.len();
    xs.remove(i);
    assert_eq!(xs.len(), before - 1);
}

#[given(bytes = bytes().len(1..), text = just(format!("{bytes:?}")))]
fn an_argument_shadows_a_function_only_after_its_own_generator(bytes: Vec<u8>, text: String) {
    assert_eq!(text, format!("{bytes:?}"));
}

#[given(a = ints(0..5_u8).map(|b| b * 2), b = just(any::<Result<u8, u8>>()).map(|_| 1 << 4))]
fn closures_and_generics_are_not_taken_for_arguments(a: u8, b: u8) {
    assert_eq!((a % 2, b), (0, 16));
}

#[given(price = 1..10, case = 1..10, source = 1..10)]
fn price(price: u8, case: u8, source: u8) {
    assert!(price * case + source < 100);
}

#[given]
#[settings(seed = 1)]
#[should_panic(expected = r#""a" [0] [0] 0"#)]
fn references_borrow_from_default_values(text: &str, xs: &[u8], ys: &mut [u8], n: &u8) {
    ys.sort_unstable();
    assert!(text.is_empty() || xs.is_empty() || ys.is_empty(), "{text:?} {xs:?} {ys:?} {n}");
}

#[given]
#[settings(seed = 1)]
#[should_panic(expected = r#""" "" "a""#)]
fn paths_and_foreign_strings_can_be_borrowed(path: &Path, os: &OsStr, c: &CStr) {
    assert!(!c.to_bytes().contains(&b'a'), "{path:?} {os:?} {c:?}");
}

#[given(text = strings().len(2), word = select(["a", "b"]), fixed = just("c"), xs = vecs(1..5).len(3))]
#[example(text = "xy", word = "a", fixed = "c", xs = &[1, 2, 3])]
fn references_borrow_from_generators(text: &str, word: &str, fixed: &'static str, xs: &[u8]) {
    assert_eq!((text.chars().count(), word.len(), fixed, xs.len()), (2, 1, "c", 3));
}

#[derive(Debug, Generate)]
struct Named {
    name: String,
    age: u8,
}

#[given((low, high) = (0..5, 5..10), middle = low..=high, length = just(name.len()), years = just(n))]
fn patterns_bind_and_can_be_read(
    (low, high): (u8, u8),
    middle: u8,
    Named { name, age: _age }: Named,
    length: usize,
    (n, _): (u8, u8),
    years: u8,
    _: bool,
) {
    assert!(low <= middle && middle <= high);
    assert_eq!((name.len(), n), (length, years));
}

struct Bare(HashMap<u8, u8>);

#[given(bare = ints(0..9).map(|key| Bare(HashMap::from([(key, 0)]))))]
fn an_argument_needs_neither_clone_nor_debug(bare: Bare) {
    assert_eq!(bare.0.len(), 1);
}

#[given(a = 0..10, b = 0..10)]
#[settings(seed = 1)]
#[should_panic(expected = "0 7 0")]
fn the_case_can_stand_anywhere(a: u8, anything: &mut gainsay::Case, b: u8) {
    let drawn: u8 = anything.draw(0..10);
    assert!(drawn < 7, "{a} {drawn} {b}");
}

#[derive(Debug)]
struct TooBig(#[expect(dead_code, reason = "read through Debug")] u32);

#[given]
#[settings(seed = 1)]
#[should_panic(expected = "TooBig(1000)")]
fn an_error_fails_the_case(n: u32) -> Result<(), TooBig> {
    if n < 1000 { Ok(()) } else { Err(TooBig(n)) }
}

#[given]
#[should_panic(expected = "the function ran")]
fn a_function_may_have_no_arguments() {
    panic!("the function ran");
}

#[example(n = 11, text = "first".to_owned())]
#[gainsay::example(text = "second".into(), n = 12)]
#[settings(seed = 1)]
#[given(n = 0..10)]
#[example(n = 13, text = String::new())]
#[should_panic(expected = r#"[(11, 0), (12, 0), (13, 0)]"#)]
fn examples_run_first_in_order_with_the_simplest_draws(n: u8, text: String, case: &mut Case) {
    static SEEN: Mutex<Vec<(u8, u64)>> = Mutex::new(Vec::new());
    let drawn = case.draw(any::<u64>());
    if n > 10 {
        assert_eq!(text.is_empty(), n == 13);
        SEEN.lock().unwrap().push((n, drawn));
    } else {
        let seen = SEEN.lock().unwrap().clone();
        panic!("{seen:?}");
    }
}

#[given(n = 0..10)]
#[example(n = 99)]
#[should_panic(expected = "99 is too big")]
fn a_failing_example_fails_the_test(n: u8) {
    assert!(n < 10, "{n} is too big");
}

static CALLS: AtomicU32 = AtomicU32::new(0);

#[gainsay::settings(cases = 3 + 4)]
#[gainsay::given]
#[settings(no_database, seed = 1)]
#[ignore = "run by `settings_apply_above_and_below`"]
fn counts_its_calls(_n: u64) {
    CALLS.fetch_add(1, Ordering::Relaxed);
}

#[test]
fn settings_apply_above_and_below() {
    counts_its_calls();
    assert_eq!(CALLS.load(Ordering::Relaxed), 7);
}

#[given(n = 0..1_000_000)]
#[settings(deny(filter_too_much), seed = 1)]
#[settings(no_database, annotations = false)]
#[ignore = "run by `a_health_check_can_be_denied`"]
fn discards_most_cases(n: u32) {
    assume(n % 8 == 5);
}

#[test]
#[should_panic(expected = "filter_too_much")]
fn a_health_check_can_be_denied() {
    discards_most_cases();
}

#[given(n = 0..1_000_000)]
#[settings(deny(filter_too_much), allow(filter_too_much), cases = 20, seed = 1, no_database)]
fn a_health_check_can_be_allowed(n: u32) {
    assume(n % 8 == 5);
}

#[given]
#[cfg(false)]
fn a_disabled_property_is_not_compiled(value: NoSuchType) {}

macro_rules! property_for {
    ($(#[$attribute:meta])* $visibility:vis $name:ident, $argument:ident: $type:ty = $generator:expr, $body:block) => {
        #[given($argument = $generator)]
        $(#[$attribute])*
        $visibility fn $name($argument: $type) $body
    };
}

property_for!(
    #[example(text = "abc")]
    #[should_panic(expected = "abc")]
    fragments_of_a_macro_work, text: &str = strings().len(1), { assert!(text != "abc", "{text}") }
);
