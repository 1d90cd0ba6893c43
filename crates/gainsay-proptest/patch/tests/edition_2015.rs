//! The patch, as a crate of edition 2015 uses it.

#[macro_use]
extern crate proptest;

use proptest::collection::vec;
use proptest::prelude::{Just, ProptestConfig, Strategy};

prop_compose! {
    fn words(most: usize)(count in 1..most)(words in vec("[a-z]+", count)) -> Vec<String> {
        words
    }
}

fn separators() -> Box<dyn Strategy<Value = char, Tree = Just<char>>> {
    Box::new(Just(' '))
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

    #[test]
    fn joining_keeps_the_words(ref words in words(5), async in separators(), spare: u8) {
        prop_assume!(spare != 1);
        prop_assert_eq!(words.join(" ").split(async).count(), words.len());
        prop_assert_ne!(words.len(), 0, "{} is spare", spare);
    }

    #[test]
    #[should_panic(expected = "minimal failing input: n = 10")]
    fn a_failure_is_minimal(n in prop_oneof![0..5, 10..100]) {
        prop_assert!(n < 10);
    }
}
