//! Records with names, as `docs/storage.md` gives them.

use crate::{damaged, laws, seeded};
use gainsay::prelude::*;
use gainsay::{__private, Phase, Pool};
use gainsay_engine::codec::{DecodeError, to_bytes};
use gainsay_engine::token::{Owner, Token};
use gainsay_engine::{Choice, Choices, Record};
use support::choices;

#[derive(Debug, Generate)]
#[allow(dead_code)]
enum Shape {
    Dot,
    Line { len: u8 },
}

#[derive(Default)]
struct Shop(Pool<u8>);

#[state_machine]
impl Shop {
    #[rule]
    fn open(&mut self) {
        self.0.add(0);
    }

    #[rule(_cart = self.0.pick())]
    fn buy(&mut self, _cart: u8) {}
}

fn one_shape(case: &mut Case) {
    case.draw_named("shape", any::<Shape>());
}

fn every_code(case: &mut Case) {
    case.draw_named("text", strings());
    case.draw(select(["kg", "lb"]));
    case.draw_named("f", gainsay::functions(any::<bool>())).call(());
    case.run_machine(Shop::default());
    case.answers("send", 0..10).next();
}

/// Runs `body` on a token alone, and then fails if it is told to.
fn run(token: String, body: fn(&mut Case), fails: bool) -> gainsay::Outcome {
    let property = Property::new("layouts").no_database().phases([Phase::Explicit]);
    __private::run_examples(&property, &[__private::example_token(token.leak())], &mut |case| {
        body(case);
        if fails { Err(String::new()) } else { Ok(()) }
    })
}

fn token_of(record: Record) -> String {
    Token::new(Owner::new("shop", "test:props", "totals"), record).encode()
}

/// The record that a report gives for the case of `body` with these choices.
fn named(body: fn(&mut Case), main: Vec<Choice>, streams: &[(&str, Vec<Choice>)]) -> Record {
    let streams = streams.iter().map(|(name, it)| (name.to_string(), it.clone())).collect();
    let outcome = run(token_of(Record::of_choices(Choices { main, streams })), body, true);
    Token::decode(outcome.failures()[0].token().unwrap()).unwrap().record
}

fn record_with_every_code() -> Record {
    let streams = [("function", choices![true]), ("send", choices![7])];
    named(every_code, choices![2, 'h', 'i', 1, 2, 0, 1, 1, 1], &streams)
}

#[test]
fn the_bytes_of_a_record_with_names_are_pinned() {
    let bytes = b"\x02\x01\x02\0\x01\0\x07\0\0\x02\x05shape\x5c\x03len\x8c\x01\x02\xe5\x70\xe0\x2f\
                  \x01\x04Line\0\x05\x04\x03\x09\x2e\x06\x01\x76\xc5";
    let record = named(one_shape, choices![1, 7], &[]);
    assert_eq!(record.encode(), bytes);
    assert_eq!(Record::decode(bytes), Ok(record));
}

#[test]
fn the_text_of_a_token_with_names_is_pinned_and_replays_whole() {
    let text = "gsvb9NR7vgAgEJAAIEaARpAAEAAgAAAAEAAQABAghmdW5jdGlvbgECAQRzZW5kAQAHAAYEdGV4dH8AsAFmmwhm\
                dW5jdGlvbgABIwAFX2NhcnQuAQKOxgMWAgRvcGVuAANidXkAHQQFGAYWDBIWFB8WBQgNAyEGDQssIRYGBgYIBggG\
                BCk54L5J9_vBgHp_";
    assert_eq!(token_of(record_with_every_code()), text);
    let outcome = run(text.to_owned(), every_code, false);
    assert!(outcome.warnings().is_empty() && outcome.failures().is_empty(), "{outcome}");
}

#[test]
fn a_damaged_layout_is_refused_or_runs() {
    let bytes = record_with_every_code().encode();
    for cut in 0..bytes.len() {
        assert_eq!(Record::decode(&bytes[..cut]), Err(DecodeError::Damaged));
    }
    seeded("damaged layouts").check(|case| {
        let bytes = damaged(case, bytes.clone());
        let record = Record::decode(&bytes);
        gainsay::cover(1.0, "it is still a record", record.is_ok());
        laws::record(&bytes);
        laws::token(&bytes);
        let outcome = record.map(|record| run(token_of(record), every_code, false));
        assert!(outcome.iter().all(|outcome| outcome.failures().is_empty()));
    });
}

/// A record of `count` choices, with a layout of these codes, two labels and one variant.
fn with_codes(count: usize, codes: &[u32]) -> Vec<u8> {
    let main = vec![Choice::Int(1_usize.into()); count];
    let mut bytes = Record::of_choices(Choices { main, streams: Vec::new() }).encode();
    bytes[0] = 2;
    let (labels, variants) = (vec![("", 0_u8), ("#", 1)], vec![("A", 0_u32)]);
    bytes.extend(to_bytes(&(labels, vec![vec![[0_u8; 2]]], variants, codes, Vec::<u8>::new())));
    bytes
}

#[test]
fn any_codes_that_make_a_tree_can_be_run() {
    let leaves = select([8, 1, 9, 2, 18, 3, 15]).map(|code| vec![code]);
    let groups = recursive(leaves, |inner| {
        let group = tuples((select([4, 12, 5, 13]), vecs(inner).len(..=4)));
        group.map(|(start, parts)| [vec![start], parts.concat(), vec![6]].concat())
    });
    seeded("any trees").check(|case| {
        let codes = [case.draw(vecs(&groups).len(..=4)).concat(), vec![6]].concat();
        let bytes = with_codes(codes.iter().filter(|&code| code % 8 < 4).count(), &codes);
        assert!(Record::decode(&bytes).is_ok());
        laws::record(&bytes);
    });
}

#[test]
fn a_layout_that_asks_for_much_is_refused_at_once() {
    let nested = |depth| [vec![4; depth], vec![8], vec![6; depth + 1]].concat();
    laws::record(&with_codes(1, &nested(1_500)));
    assert!(Record::decode(&with_codes(1, &nested(1_500))).is_ok());
    assert_eq!(Record::decode(&with_codes(1, &nested(100_000))), Err(DecodeError::Damaged));
    assert_eq!(Record::decode(&with_codes(1, &[u32::MAX << 3, 6])), Err(DecodeError::Damaged));
}
