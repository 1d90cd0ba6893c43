//! Each form of each macro, and the words of their failures.

use crate::{config, minimal, panic_of};
use proptest::prelude::*;
use proptest::property_test;

proptest! {
    #![proptest_config(&config())]

    /// Attributes are kept.
    #[test]
    fn every_form_of_argument_is_taken(
        a in 0..9,
        mut b: u8,
        ref c: String,
        ref mut d: Vec<u8>,
        _: bool,
        (e, f): (u8, i8),
        [g, _]: [u8; 2],
        (Ok(h) | Err(h)): Result<u8, u8>,
        (i, ref j) in (Just(1), "x"),
    ) {
        b /= 2;
        d.push(b);
        prop_assert!(a < 9 && c.len() <= 128 && d.last() < Some(&128), "{a} {}", c);
        prop_assert_eq!((e, f, g, h).0, e,);
        prop_assert_eq!((i, j.as_str()), (1, "x"), "for {a}");
    }

    #[test]
    fn a_body_may_return_early(text in "[0-9]{1,3}") {
        if text.parse::<u16>()? > 5 {
            return Ok(());
        }
        prop_assert!(text.parse::<u8>().prop_assume_ok()? <= 5);
    }
}

macro_rules! writes_a_test {
    ($name:ident, $pattern:pat, $strategy:expr, $type:ty, $check:expr) => {
        proptest! {
            #[test]
            fn $name($pattern in $strategy, _other: $type) {
                prop_assert!($check);
            }
        }
    };
}

writes_a_test!(another_macro_may_write_it, (a, b), (0..3, 3..6), Vec<u8>, a < b);

#[test]
fn a_failure_is_worded_as_proptests() {
    let text = panic_of(|| {
        proptest!(config(), |(mut x in 0..10, s: Vec<u8>)| {
            x += s.len();
            prop_assert!(x < 5 || !s.is_empty());
        })
    });
    let (start, end) = text.split_once(concat!(" at ", file!())).unwrap();
    assert_eq!(start, "Test failed: assertion failed: x < 5 || !s.is_empty()");
    assert!(end.contains(".\nminimal failing input: mut x = 5, s = []\n\tsuccesses: "), "{end}");

    let starts = |text: String, start: &str| assert!(text.starts_with(start), "{text}");
    starts(
        panic_of(|| proptest!(config(), |(x in 0..10)| prop_assert_eq!(x, 0))),
        "Test failed: assertion failed: `(left == right)` \n  left: `1`,\n right: `0` at ",
    );
    starts(
        panic_of(|| proptest!(config(), |(x in 0..10)| prop_assert_eq!(x, 0, "m {}", 1))),
        "Test failed: assertion failed: `(left == right)` \n  left: `1`, \n right: `0`: m 1 at ",
    );
    starts(
        panic_of(|| proptest!(config(), move |(x in 0..10)| prop_assert_ne!(x, 0, "m"))),
        "Test failed: assertion failed: `(left != right)`\n  left: `0`,\n right: `0`: m at ",
    );
    starts(
        panic_of(|| proptest!(config(), |(x in 0..10)| assert!(x < 5, "boom"))),
        "Test failed: boom.\nminimal failing input: x = 5\n",
    );
    starts(
        panic_of(|| proptest!(config(), |(x in 0..10)| prop_assume!(x > 10))),
        "Test aborted: Too many global rejects\n\tsuccesses: 0\n\tlocal rejects: 0\n\tglobal rejects: 1024\n",
    );
}

#[test]
fn a_test_may_run_within_another() {
    let text = panic_of(|| {
        proptest!(config(), |(a in 0..100)| {
            proptest!(ProptestConfig::with_cases(20), |(b in 0..3)| prop_assert!(a + b < 50));
        })
    });
    assert!(
        text.contains("minimal failing input: b = 2") && text.contains("input: a = 48"),
        "{text}"
    );
}

prop_compose! {
    /// It does not keep its borrow.
    pub(crate) fn multiples(of: &u32)(n in 1..100u32, of in Just(*of), is_odd: bool) -> u32 {
        n * of + u32::from(is_odd)
    }
}

prop_compose! {
    [unsafe] fn indexed(most: usize)(list in prop::collection::vec(0..9u8, 1..most))
        (at in 0..list.len(), list in Just(list)) -> (Vec<u8>, usize) {
        (list, at)
    }
}

#[test]
#[expect(unsafe_code, reason = "it shows that the modifier is kept")]
fn composed_strategies_shrink() {
    let sevens = multiples(&String::from("7").parse().unwrap()).boxed();
    assert_eq!(minimal(sevens, |&n| n > 20), 21);
    assert_eq!(minimal(unsafe { indexed(9) }, |(list, at)| list[*at] > 3), (vec![4], 0));
}

#[test]
fn a_choice_may_have_any_number_of_alternatives() {
    assert_eq!(minimal(prop_oneof![3..9], |_| true), 3);
    let many = prop_oneof![0..1, 1..2, 2..3, 3..4, 4..5, 5..6, 6..7, 7..8, 8..9, Just(9), 10..=10,];
    assert_eq!(minimal(many, |&n| n > 9), 10);
}

#[property_test(config = config())]
#[should_panic(
    expected = "minimal failing input: (a, _) = (\n    10,\n    false,\n), mut text = \"x\""
)]
fn the_attribute_draws_by_type_and_by_strategy(
    (a, _): (u8, bool),
    #[strategy = "x+"] mut text: String,
) {
    text.push('y');
    assert!(a < 10);
}

#[property_test(proptest_path = ::gainsay_proptest)]
fn the_attribute_takes_a_result(n: u8) -> Result<(), TestCaseError> {
    prop_assert_eq!(n.to_string().parse::<u8>()?, n);
    Ok(())
}
