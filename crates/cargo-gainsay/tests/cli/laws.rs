//! Properties of the text form and of merging.

use cargo_gainsay::text_form::{self, Records};
use gainsay::prelude::*;
use gainsay_store::{Database, Example, ExampleId, Failure, State, Timestamp};

use crate::shelf::property;

/// The end of the year 9999, the last that RFC 3339 can spell.
const LAST_MILLISECOND: i64 = 253_402_300_799_999;

/// Few keys and choices, so that two lists hold versions of the same examples.
fn example(source: &mut Source) -> Example {
    let choices = source.draw(vecs(0..2_u8).len(..2));
    let (key, id) = (property(source.draw(select(["a", "b"]))).key, ExampleId::of(&choices));
    let state = source.draw(select([
        State::Failing,
        State::Fixed,
        State::Replaced,
        State::Moved,
        State::Forgotten,
    ]));
    let mut time = || Timestamp(source.draw(one_of((0..3, 0..=LAST_MILLISECOND))));
    let since = time();
    if !state.is_live() {
        return Example::new(key, id, state, since, Failure::default());
    }
    let (first_seen, updated) = (time(), time());
    let (shrunk, crash, flaky) = source.draw(any());
    let [origin, message, value, kills] = [(); 4].map(|()| source.draw(strings().len(..20)));
    let layout = source.draw(bytes().len(..3));
    let failure = Failure { shrunk, crash, flaky, origin, message, value, choices, layout };
    let first_key = source.draw(any::<bool>()).then(|| property("c").key);
    Example { key, id, state, first_seen, since, updated, failure, first_key, kills }
}

fn examples() -> impl Generator<Value = Vec<Example>> {
    vecs(compose(example)).len(..6)
}

fn export(examples: &[Example]) -> Vec<u8> {
    let properties = vec![property("a"), property("b")];
    let mut text = Vec::new();
    text_form::write(&Records { properties, examples: examples.to_vec() }, &mut text).unwrap();
    text
}

#[given(written = examples())]
#[settings(seed = 1)]
fn what_is_exported_is_parsed_back(mut written: Vec<Example>) {
    let mut read = text_form::parse(&export(&written)[..]).unwrap().examples;
    for examples in [&mut written, &mut read] {
        examples.sort_by_key(|example| (example.key, example.id));
    }
    assert_eq!(read, written);
}

#[given(written = examples())]
#[settings(seed = 1, cases = 2_000)]
fn an_edited_export_is_refused_by_line_or_read_as_sound_examples(
    written: Vec<Example>,
    case: &mut Case,
) {
    let mut text = export(&written);
    for _ in 0..case.draw(1..=3) {
        let start = case.draw(0..=text.len());
        let end = text.len().min(start + case.draw(0..=3_usize));
        let of_the_form = vecs(select(*b"0123456789-:.TZ\"\\{}[],\n=")).len(..=3);
        text.splice(start..end, case.draw(one_of((of_the_form, bytes().len(..=8)))));
    }
    let parsed = text_form::parse(&text[..]);
    gainsay::cover(
        1.0,
        "examples are read",
        parsed.as_ref().is_ok_and(|it| !it.examples.is_empty()),
    );
    gainsay::cover(10.0, "it is refused", parsed.is_err());
    match parsed {
        Err(error) => {
            assert!((1..=text.split(|byte| *byte == b'\n').count()).contains(&error.line))
        }
        Ok(records) => {
            for example in records.examples.iter().filter(|example| example.state.is_live()) {
                assert_eq!(example.id, ExampleId::of(&example.failure.choices));
            }
            let mut again = Vec::new();
            text_form::write(&records, &mut again).unwrap();
            assert_eq!(
                text_form::parse(&again[..]).unwrap().examples.len(),
                records.examples.len()
            );
        }
    }
}

#[given]
#[settings(seed = 1)]
fn bytes_that_are_no_export_are_refused(text: Vec<u8>) {
    assert!(text_form::parse(&text[..]).is_err());
}

#[given(shards = vecs(examples()).len(3), order = vecs(0..3).len(..3))]
#[settings(seed = 1, cases = 30)]
fn neither_order_nor_repetition_changes_a_merge(shards: Vec<Vec<Example>>, order: Vec<usize>) {
    let folder = tempfile::tempdir().unwrap();
    let open = |name: &str| Database::open_or_new(folder.path().join(name)).unwrap();
    let files = [0, 1, 2].map(|index| {
        let file = open(&index.to_string());
        file.import(&[property("a"), property("b")], &shards[index]).unwrap();
        file
    });
    let (once, often) = (open("once"), open("often"));
    once.merge(&files).unwrap();
    let again: Vec<_> = order.into_iter().chain([2, 1, 0]).map(|i| files[i].clone()).collect();
    often.merge(&again).unwrap();
    assert_eq!(once.examples().unwrap(), often.examples().unwrap());
}
