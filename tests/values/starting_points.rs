//! The search looks near each example that passes.

use crate::{Order, Payment, order};
use gainsay::prelude::*;

const REQUEST: &str = "GET /orders/17?page=2 HTTP/1.1";

fn known_order() -> Order {
    order([3, 14, 15, 92, 65, 35])
}

/// Declares properties that fail only where one edit has been made to their example.
macro_rules! bugs {
    ($($name:ident: $type:ty = $example:expr, |$value:ident| $is_edited:expr;)*) => {$(
        #[given]
        #[example($value = $example)]
        #[settings(cases = 2_000, shrink_calls = 0, explain = false, seed = 1)]
        #[should_panic(expected = "one edit away")]
        fn $name($value: $type) {
            assert!(!$is_edited, "one edit away");
        }
    )*};
}

fn edited(edit: impl Fn(&mut Order)) -> Order {
    let mut order = known_order();
    edit(&mut order);
    order
}

bugs! {
    a_number_is_one_more: Order = known_order(), |it| (it == edited(|it| it.lines[3].count += 1));
    a_number_is_at_its_limit: Order = known_order(), |it| (it == edited(|it| it.lines[1].count = 99));
    an_element_is_missing: Order = known_order(), |it| (it == edited(|it| _ = it.lines.remove(2)));
    elements_are_swapped: Order = known_order(), |it| (it == edited(|it| it.lines.swap(3, 4)));
    a_list_is_empty: Order = known_order(), |it| (it == edited(|it| it.lines.clear()));
    a_variant_is_another: Order = known_order(), |it| (it == edited(|it| it.payment = Payment::Cash));
    a_number_is_negated: (i64, u64) = (123_456, 987_654_321), |it| (it == (-123_456, 987_654_321));
    a_field_beside_long_text_is_one_less: (String, u32) = (REQUEST.repeat(50), 123_456), |it|
        (it == (REQUEST.repeat(50), 123_455));
    a_character_is_doubled: &str = REQUEST, |it| (it == REQUEST.replace('?', "??"));
    the_text_is_cut_off: &str = REQUEST, |it| (it == "GET /orders/17?page=");
    a_digit_is_no_digit: &str = REQUEST, |it| {
        let page = it.strip_prefix("GET /orders/17?page=").and_then(|it| it.strip_suffix(" HTTP/1.1"));
        page.is_some_and(|page| !page.is_ascii())
    };
}

/// The token is of `(555_123_456, 987_654_321)`.
#[given]
#[example("gsH0nE1HrnAQECAPwAgxYhAPyxaN46AABg2-s")]
#[settings(cases = 2_000, shrink_calls = 0, explain = false, seed = 1)]
#[should_panic(expected = "one edit away")]
fn a_token_is_a_starting_point_too(first: u64, second: u64) {
    assert!((first, second) != (555_123_457, 987_654_321), "one edit away");
}
