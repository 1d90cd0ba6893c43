//! Conditions on several arguments or elements at once, some of them behind an `assume`. They are
//! written for gainsay alone.

use super::{Condition, Gainsay, witnessed};
use gainsay::{Generate, assume};
use std::fmt::Debug;

pub fn combinations() -> Vec<Condition> {
    vec![
        condition("above_minimum", (i32::MIN + 1, false), |(n, _)| n == i32::MIN + 1),
        condition("both_below_maximum", (u64::MAX - 1, i16::MAX - 1), |pair| {
            pair == (u64::MAX - 1, i16::MAX - 1)
        }),
        condition("three_extremes", (i64::MIN, -1, i64::MAX), |it| it == (i64::MIN, -1, i64::MAX)),
        condition("four_extremes", (0, 1, i32::MIN, 3), |(a, b, c, d): (i32, i32, i32, i32)| {
            a == 0 && b > 0 && c == i32::MIN && d > 1 && d % 2 == 1
        }),
        condition("one_float_throughout", vec![0.1_f64; 5], |xs| {
            xs.len() >= 5 && xs.iter().all(|&x| x == xs[0] && x.fract().abs() > 0.0)
        }),
        condition("one_word_throughout", vec!["abc".to_owned(); 4], |words| {
            words.len() >= 4 && words.iter().all(|word| *word == words[0] && word.len() > 2)
        }),
        condition("one_rare_char_throughout", "жжжжжж".to_owned(), |text| {
            let first = text.chars().next().filter(|first| !first.is_ascii());
            text.chars().count() >= 6 && text.chars().all(|char| Some(char) == first)
        }),
        condition("equal_records", ((500, 7, true), (500, 7, true)), |(a, b): (Record, Record)| {
            a == b && a.0 > 100 && a.1 > 1
        }),
        condition(
            "records_differ_in_a_flag",
            ((500, 7, true), (500, 7, false)),
            |(a, b): (Record, Record)| (a.0, a.1, a.2) == (b.0, b.1, !b.2) && a.0 > 100 && a.1 > 1,
        ),
        condition(
            "list_of_pairs_is_a_prefix",
            (vec![(9, 9); 3], vec![(9, 9); 4]),
            |(a, b): (Pairs, Pairs)| {
                a.len() >= 3 && a.len() < b.len() && b.starts_with(&a) && a[0].1 > 8
            },
        ),
        Condition::new::<Gainsay, _>("assumed_sorted_pairs", |pairs: Pairs| {
            assume(pairs.len() >= 4 && pairs.is_sorted_by(|a, b| a.1 < b.1));
            pairs.len() >= 7
        }),
        Condition::new::<Gainsay, _>("assumed_triangle", |(a, b, c): (u32, u32, u32)| {
            assume(1_000 < a && a < b && b < c && c - b < a);
            (b, c) == (u32::MAX - 1, u32::MAX)
        }),
        Condition::new::<Gainsay, _>("assumed_balanced", |marks: Vec<u8>| {
            // An even mark opens a bracket, and an odd one closes it.
            let step =
                |depth: u32, mark: &u8| depth.checked_add_signed(1 - 2 * i32::from(mark % 2));
            assume(marks.len() >= 6 && marks.iter().try_fold(0, step) == Some(0));
            marks.len() >= 10 && marks[0] == marks[1] && marks[0] > 9
        }),
        Condition::new::<Gainsay, _>("assumed_rare_key", |(key, bytes): (u64, Vec<u8>)| {
            assume(key % 1_009 == 777);
            bytes.len() >= 3 && bytes[0] == u8::MAX && bytes[1] != bytes[2]
        }),
        Condition::new::<Gainsay, _>("assumed_remainder", |(key, bytes): (u64, Vec<u8>)| {
            assume(key % 53 == 19);
            bytes.len() > 40 && bytes.iter().all(|&byte| byte == bytes[0])
        }),
        Condition::new::<Gainsay, _>("assumed_close_values", |(a, b, c): (u32, u32, u32)| {
            assume(a > 1 << 16 && (1..100).contains(&a.abs_diff(b)));
            c == a.max(b) && a < u32::MAX - 100
        }),
    ]
}

type Record = (u64, i32, bool);
type Pairs = Vec<(u8, u32)>;

fn condition<T: Generate + Debug + 'static>(
    name: &str,
    witness: T,
    is_met: fn(T) -> bool,
) -> Condition {
    witnessed::<Gainsay, T>(name, witness, is_met)
}
