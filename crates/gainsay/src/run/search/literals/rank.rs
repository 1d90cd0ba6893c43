//! Guesses from the code around a literal whether an input has to hold it. A large package has
//! thousands, and a wrong guess only makes one wait longer for its turn.

use super::lex::{self, Value, is_in_word};
use gainsay_engine::literals::Rank;
use std::ops::Range;

/// Chance meets the integers up to this size.
const SMALL: u128 = 16;

/// A file with more plain literals than this is a table.
const MOST_PLAIN: usize = 1_000;

/// The literals of `source` with their ranks. Those of test code are one rank lower.
pub(super) fn ranked(source: &str, is_for_tests: bool) -> Vec<(Rank, Value)> {
    let tests = test_module(source);
    let (mut ranked, mut plain) = (Vec::new(), 0);
    for (value, place) in lex::literals(source) {
        let is_in_test = is_for_tests || tests.start <= place.start && place.start < tests.end;
        let (before, after) = (&source.as_bytes()[..place.start], &source.as_bytes()[place.end..]);
        let rank = match &value {
            Value::Int(int) if int.bits() <= 1 => continue,
            Value::Text(text) if text.is_empty() => continue,
            Value::Int(int) if int.bits() <= SMALL => Rank::Incidental,
            Value::Text(text) if text.len() == 1 => Rank::Incidental,
            _ if is_sought(before, after) => [Rank::Sought, Rank::Plain][is_in_test as usize],
            _ if is_in_test => Rank::Incidental,
            Value::Text(text) if is_message(text) => Rank::Incidental,
            _ => Rank::Plain,
        };
        plain += usize::from(rank == Rank::Plain);
        ranked.push((rank, value));
    }
    if plain > MOST_PLAIN {
        for (rank, _) in &mut ranked {
            if *rank == Rank::Plain {
                *rank = Rank::Incidental;
            }
        }
    }
    ranked
}

/// Where the file's tests are, if it has them in the usual form.
fn test_module(source: &str) -> Range<usize> {
    let mut start = source.len();
    // The module is mostly the last, and a search for one character is quick without optimisation.
    while let Some(at) = source[..start].rfind('#') {
        start = at;
        if source[at..].starts_with("#[cfg(test)]\nmod ") {
            let is_last = |(at, _): &(usize, &str)| source.as_bytes()[start + at - 1] == b'\n';
            let end = source[start..].match_indices('}').find(is_last);
            return start..end.map_or(start, |(at, _)| start + at);
        }
    }
    0..0
}

/// Whether it is an operand of a comparison, a pattern, what a text is searched for, or a constant.
fn is_sought(before: &[u8], after: &[u8]) -> bool {
    let (mut before, mut after) = (before.trim_ascii_end(), after);
    while let [rest @ .., b'&' | b'*' | b' '] = before {
        before = rest;
    }
    while let [b')' | b']' | b' ' | b'\n', rest @ ..] = after {
        after = rest;
    }
    match (before, after) {
        ([.., b'=' | b'!' | b'<' | b'>' | b'.', b'='] | [.., b' ', b'<' | b'>' | b'|'], _)
        | (_, [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'<' | b'>' | b'|', b' ', ..])
        | (_, [b'=', b'>', ..] | [b'i', b'f', b' ', ..] | [b'.', b'.', b'=', ..]) => true,
        ([call @ .., b'('], _) => seeks(last_word(call)),
        ([item @ .., b'='], _) => declares_constant(item),
        _ => false,
    }
}

fn last_word(text: &[u8]) -> &[u8] {
    let mut start = text.len();
    while start > 0 && is_in_word(text[start - 1]) {
        start -= 1;
    }
    &text[start..]
}

/// Whether a function of this name looks for its argument.
fn seeks(function: &[u8]) -> bool {
    matches!(function, b"starts_with" | b"ends_with" | b"strip_prefix" | b"strip_suffix")
        || matches!(function, b"contains" | b"contains_key" | b"find" | b"rfind" | b"get")
        || matches!(function, b"eq" | b"eq_ignore_ascii_case" | b"split" | b"split_once")
}

/// Whether `item` ends in a name in capitals and its type.
fn declares_constant(mut item: &[u8]) -> bool {
    loop {
        item = match item {
            [.., b'A'..=b'Z' | b'0'..=b'9', b':', b' '] => return true,
            [] | [.., b'\n'] => return false,
            [rest @ .., _] => rest,
        };
    }
}

/// Whether it reads like a sentence or a format.
fn is_message(text: &str) -> bool {
    let (mut rest, mut spaces) = (text.as_bytes(), 0);
    while let [first, more @ ..] = rest {
        spaces += (*first == b' ') as u32;
        if spaces > 2 || *first == b'{' && matches!(more, [b'}' | b':' | b'a'..=b'z', ..]) {
            return true;
        }
        rest = more;
    }
    false
}
