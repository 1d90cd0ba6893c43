//! Records and tokens, as `docs/storage.md` gives them.

use crate::{damaged, laws, seeded};
use gainsay::prelude::*;
use gainsay_engine::Record;
use gainsay_engine::codec::DecodeError;
use gainsay_engine::token::{MAX_TOKEN_BYTES, Owner, Token};
use gainsay_engine::{Choice, Choices, Int};

fn owner() -> Owner {
    Owner::new("shop", "test:props", "totals")
}

fn sequences() -> impl Generator<Value = Vec<Choice>> {
    vecs(one_of((
        any::<bool>().map(Choice::Bool),
        any::<(bool, u128)>().map(|(negative, size)| Choice::Int(Int::new(negative, size))),
        any::<f64>().map(Choice::float),
        any::<u64>().map(Choice::Float),
        chars().map(Choice::Char),
    )))
    .len(0..=12)
}

fn records() -> impl Generator<Value = Record> {
    let streams = vecs((strings().len(0..=8), sequences())).len(0..=3);
    let choices = tuples((sequences(), streams)).map(|(main, streams)| Choices { main, streams });
    tuples((options(choices), bytes().len(0..=300))).map(|(choices, fuzzer_input)| Record {
        choices,
        fuzzer_input,
        layout: None,
    })
}

fn every_kind() -> Record {
    let int = |value: i128| Choice::Int(value.into());
    let main = vec![int(1), int(-300), Choice::Bool(true), Choice::float(1.5), Choice::Char('é')];
    Record::of_choices(Choices { main, streams: Vec::new() })
}

#[test]
fn the_bytes_of_a_record_are_pinned() {
    let sizes =
        [250, 251, 1 << 16, 1 << 32, 1 << 64].map(|size| Choice::Int(Int::new(false, size)));
    let with_a_stream = Record {
        layout: None,
        choices: Some(Choices { main: Vec::new(), streams: vec![("db".into(), sizes.into())] }),
        fuzzer_input: vec![9, 255],
    };
    let imported = Record { choices: None, fuzzer_input: b"abc".into(), layout: None };
    let pinned: [(Record, &[u8]); 3] = [
        (every_kind(), b"\x01\x01\x05\0\x01\x01\xfb\x2c\x01\x02\x01\x03\xfb\x3f\xf8\x04\xe9\0\0"),
        (
            with_a_stream,
            b"\x01\x01\0\x01\x02db\x05\0\xfa\0\xfb\xfb\0\0\xfc\0\0\x01\0\0\xfd\0\0\0\0\x01\0\0\0\
              \0\xfe\0\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0\x02\x09\xff",
        ),
        (imported, b"\x01\0\x03abc"),
    ];
    for (record, bytes) in pinned {
        assert_eq!(record.encode(), bytes);
        assert_eq!(Record::decode(bytes), Ok(record));
    }
}

#[test]
fn the_text_of_a_token_is_pinned() {
    let token = Token::new(owner(), every_kind());
    let text = "gsvb9NR7vgAQEFAAEB-ywBAgED-z_4BOkAAAfvkQ";
    assert_eq!(token.encode(), text);
    assert_eq!(Token::decode(text), Ok(token));
}

#[test]
fn a_token_may_be_quoted_and_broken_anywhere() {
    seeded("wrapped tokens").check(|case| {
        let token = Token::new(owner(), case.draw(records()));
        let mut text = token.encode();
        let line_break = case.draw(select(["\n", "\r\n    ", " \\\n", "\u{200b}"]));
        text.insert_str(case.draw(0..=text.len()), line_break);
        let (open, close) = case.draw(select([('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”')]));
        assert_eq!(Token::decode(&format!(" {open}{text}{close}\r\n")), Ok(token));
    });
}

#[test]
fn a_record_survives_encoding() {
    seeded("records").check(|case| {
        let record = case.draw(records());
        assert_eq!(Record::decode(&record.encode()), Ok(record));
    });
}

#[test]
fn a_token_survives_encoding_and_names_its_property() {
    seeded("tokens").check(|case| {
        let record = case.draw(records());
        let token = Token::decode(&Token::new(owner(), record.clone()).encode()).unwrap();
        assert!(token.owner == owner() && owner() != Owner::new("shop", "test:prop", "stotals"));
        assert_eq!(token.record.choices, record.choices);
        assert!(record.choices.is_some() || token.record == record);
    });
}

#[test]
fn a_record_that_is_cut_short_or_goes_on_is_refused() {
    seeded("cut records").check(|case| {
        let mut bytes = case.draw(records()).encode();
        let cut = case.draw(0..bytes.len());
        assert_eq!(Record::decode(&bytes[..cut]), Err(DecodeError::Damaged));
        bytes.push(case.draw(any()));
        assert_eq!(Record::decode(&bytes), Err(DecodeError::Damaged));
    });
}

#[test]
fn a_damaged_record_is_refused_or_runs() {
    seeded("damaged records").check(|case| {
        let bytes = case.draw(records()).encode();
        let bytes = damaged(case, bytes);
        gainsay::cover(1.0, "it is still a record", Record::decode(&bytes).is_ok());
        laws::record(&bytes);
        laws::token(&bytes);
    });
}

#[test]
fn a_token_that_was_copied_badly_is_never_another_case() {
    seeded("damaged tokens").check(|case| {
        let token = Token::new(owner(), case.draw(records()));
        let text = damaged(case, token.encode().into_bytes());
        laws::token(&text);
        let read = Token::decode(&String::from_utf8_lossy(&text));
        assert!(read == Err(DecodeError::Damaged) || read == Ok(token));
    });
}

#[test]
fn each_refusal_names_its_cause() {
    assert_eq!(Record::decode(&[3, 0, 0]), Err(DecodeError::Newer(3)));
    let endless_count = b"\x01\x01\xfd\xff\xff\xff\xff\xff\xff\xff\xff";
    assert_eq!(Record::decode(endless_count), Err(DecodeError::Damaged));
    let too_long = "g".repeat(MAX_TOKEN_BYTES + 1);
    assert_eq!(Token::decode(&too_long), Err(DecodeError::TooLarge(MAX_TOKEN_BYTES)));
}
