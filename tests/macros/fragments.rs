//! What `macro_rules!` substitutes means what it does in plain Rust.

use std::fmt::Debug;
use std::sync::atomic::{AtomicU32, Ordering};

use gainsay::prelude::*;

use crate::sampling::{minimal, values};

static CALLS: AtomicU32 = AtomicU32::new(0);

macro_rules! in_attributes {
    ($three:expr) => {
        #[given(top = -$three..=-$three, nested = just($three * 2), inner = just(vec![$three * 2]))]
        #[example(top = -$three, nested = $three * 2, inner = vec![$three * 2])]
        fn an_expression_keeps_its_grouping(top: i32, nested: i32, inner: Vec<i32>) {
            assert_eq!((top, nested, inner, $three * 2), (-3, 6, vec![6], 6));
        }

        #[example(array = [0; $three * 2])]
        #[given]
        fn and_so_it_does_in_a_type(
            array: [u8; $three * 2],
            #[cfg(test)]
            #[cfg(false)]
            gone: u8,
        ) {
            assert_eq!((array.len(), $three * 2), (6, 6));
        }

        #[given]
        #[settings(cases = $three * 2, no_database)]
        #[ignore = "run by `a_setting_keeps_its_grouping`"]
        fn counts_its_calls(_n: u64) {
            CALLS.fetch_add(1, Ordering::Relaxed);
        }

        #[derive(Debug, Generate)]
        #[generate(filter = |it| it.2 >= $three * 2)]
        struct Fields(#[generate($three * 2..=$three * 2)] i32, [bool; $three * 2], u8);

        #[derive(Debug, Generate)]
        enum Weighted {
            #[generate(weight = 4 - $three)]
            First(u64),
            #[generate(weight = 1)]
            Second(u64),
        }

        #[derive(Default)]
        struct Stack(usize);

        #[state_machine(max_steps = $three * 3)]
        impl Stack {
            const LIMIT: usize = $three * 2;

            #[rule(step = $three * 2 - 5..=1, when = self.0 < $three * 2)]
            fn push(&mut self, step: usize) {
                self.0 += step;
            }

            #[rule(weight = 3 - $three)]
            fn never(&mut self) {
                panic!("its weight is 0");
            }

            #[invariant]
            fn is_below_its_limit(&self) {
                assert_eq!(Self::LIMIT, $three * 2);
                assert!(self.0 < Self::LIMIT, "reached {}", self.0);
            }
        }

        #[settings(cases = $three * 2, no_database)]
        mod configured {
            const SIX: u8 = $three * 2;

            #[gainsay::given]
            fn a_module_keeps_its_grouping(_n: u8) {
                assert_eq!((SIX, $three * 2), (6, 6));
            }
        }
    };
}
in_attributes!(1 + 2);

#[test]
fn a_setting_keeps_its_grouping() {
    counts_its_calls();
    assert_eq!(CALLS.load(Ordering::Relaxed), 6);
}

#[test]
fn a_derive_keeps_its_grouping() {
    let Fields(six, array, filtered) = minimal(|_| true);
    assert_eq!((six, array.len(), filtered), (6, 6, 6));
    // Without the grouping, the weights would be 5 and 1.
    let is_first = |it: &&Weighted| matches!(it, Weighted::First(_));
    let first = values::<Weighted>(1_000).iter().filter(is_first).count();
    assert!((350..650).contains(&first), "{first}");
}

#[given]
#[should_panic(expected = "reached 6")]
fn a_machine_keeps_its_grouping(case: &mut Case) {
    case.run_machine(Stack::default());
}

struct Wrapper<T>(T);

macro_rules! of_every_kind {
    ($text:ty, $object:ty, $number:ty, $pattern:pat, $sum:expr, $wrap:path, $low:literal, $made:block) => {
        #[given(object = just(1_u8), wrapped = just(1).map(|n| $wrap(n)), low = just($low.abs()), made = $made)]
        fn other_fragments_work(
            text: $text,
            object: &$object,
            $pattern: ($number, $number),
            wrapped: Wrapper<u8>,
            low: i8,
            made: $number,
        ) {
            assert!(text.len() >= text.chars().count() && $sum <= 510);
            assert_eq!((format!("{object:?}").as_str(), wrapped.0, low, made), ("1", 1, 5, 7));
        }
    };
}
of_every_kind!(
    &str,
    dyn Debug + Send,
    u8,
    (a, b),
    u16::from(a) + u16::from(b),
    Wrapper<u8>,
    -5_i8,
    {
        let seven = 7;
        just(seven)
    }
);

macro_rules! whole_items {
    ($generator:expr, $property:item $($rule:item)*) => {
        #[given] $property

        #[derive(Debug, Generate)]
        struct Rising(u8, #[generate($generator)] u8);

        #[derive(Default)]
        struct Counter(u8);

        #[state_machine(max_steps = 5)]
        impl Counter { $($rule)* }
    };
}
whole_items! {
    _0..,
    fn names_keep_the_hygiene_of_the_caller(rising: Rising, case: &mut Case) {
        assert!(rising.0 <= rising.1);
        case.run_machine(Counter::default());
    }
    #[rule(n = 0..=9 - self.0, when = self.0 < 9)]
    fn add(&mut self, n: u8) { self.0 += n }
    #[invariant]
    fn is_a_digit(&self) { assert!(self.0 <= 9) }
}
