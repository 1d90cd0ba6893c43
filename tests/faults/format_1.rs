//! Every release opens the database and reads the tokens of format 1. The files in
//! `tests/fixtures/format-1` were written by the first, and must never be written again.

use crate::{failing, stored};
use gainsay::prelude::*;
use gainsay_engine::Record;
use gainsay_engine::token::Token;
use gainsay_engine::{Choice, Choices, Int};
use gainsay_store::{CaseStatus, Change, Database, EventValue, Failure, State, Store};
use std::fs;
use support::{Run, Sandbox};

pub const DATABASE: &[u8] = include_bytes!("../fixtures/format-1/examples.db");

/// Each line has a subject, a token, and the values that it stands for, with tabs between them.
const TOKENS: &str = include_str!("../fixtures/format-1/tokens.tsv");

/// Each fails on one case only, so a case that is read as another passes.
mod subjects {
    use super::*;

    #[given]
    #[ignore = "a subject"]
    fn numbers(small: u8, negative: i64, wide: u128, ratio: f64) {
        assert!((small, negative, wide, ratio) != (251, -70_000, 1 << 100, 0.1));
    }

    #[given]
    #[ignore = "a subject"]
    fn text(flag: bool, letter: char, word: String) {
        assert!((flag, letter, word.as_str()) != (true, 'é', "a\0🦀"));
    }

    #[given]
    #[ignore = "a subject"]
    fn lists(rows: Vec<Vec<i16>>, last: Option<u32>) {
        assert!((rows, last) != (vec![vec![7, -300], vec![]], Some(65_536)));
    }
}

/// An argument that has gained a field in front, and has no text to show it.
#[derive(Generate)]
struct Unprinted {
    _added: u8,
    count: u8,
}

#[given]
#[ignore = "a subject"]
fn grown(value: Unprinted) {
    assert!(value.count != 70 || std::env::var_os("FINDS").is_none());
}

#[test]
fn an_example_that_ends_within_an_argument_is_in_doubt() {
    let sandbox = Sandbox::default();
    sandbox.test("format_1::grown").env("FINDS", "1").env("GAINSAY_CASES", "70000").run().failed();
    let record =
        Record::of_choices(Choices { main: vec![Choice::Int(70_usize.into())], streams: vec![] });
    let database = Database::open(sandbox.database()).unwrap();
    let (property, found) =
        (&database.properties().unwrap().value[0], &database.examples().unwrap().value[0]);
    let old = Failure { choices: record.encode(), layout: Vec::new(), ..found.failure.clone() };
    Store::new(sandbox.database()).save(property, &old, None).unwrap();
    sandbox.test("format_1::grown").run().passed().says_once("is not known to be fixed");
}

pub fn restored() -> Sandbox {
    let sandbox = Sandbox::default();
    fs::create_dir(sandbox.root().join(".gainsay")).unwrap();
    sandbox.write(".gainsay/examples.db", DATABASE);
    sandbox
}

fn lines() -> Vec<Vec<&'static str>> {
    TOKENS.lines().map(|line| line.split('\t').collect()).collect()
}

#[test]
fn its_failures_are_replayed() {
    let sandbox = restored();
    let mut command = sandbox.test("format_1::subjects::");
    let mut run = command.env("GAINSAY_PHASES", "stored").run().says("0 passed; 3 failed");
    for value in lines().iter().flat_map(|line| &line[2..]) {
        run = run.says(&format!("    {value}\n"));
    }
    run.never_says("warning").never_says("have changed");
}

#[test]
fn its_examples_gain_names_and_keep_their_ids() {
    let sandbox = restored();
    let examples = || Database::open(sandbox.database()).unwrap().examples().unwrap().value;
    let before = examples();
    sandbox.test("format_1::subjects::").env("GAINSAY_PHASES", "stored").run().failed();
    let after = examples();
    assert_eq!(after.len(), before.len());
    for (old, new) in before.iter().zip(&after) {
        assert_eq!((new.short_id(), new.state), (old.short_id(), old.state));
        assert_eq!(new.failure.layout.is_empty(), !new.state.is_live(), "{new:?}");
    }
}

#[test]
fn a_renamed_test_finds_its_examples_by_their_printed_values() {
    let sandbox = restored();
    let mut command = sandbox.test("format_1::renamed");
    command.env("GAINSAY_PHASES", "stored").run().failed().says("format_1::subjects::text`");
}

#[given]
#[ignore = "a subject"]
fn renamed(flag: bool, letter: char, word: String) {
    assert!((flag, letter, word.as_str()) != (true, 'é', "a\0🦀"));
}

#[test]
fn its_tokens_are_replayed_and_made_again() {
    assert_eq!(lines().len(), 3);
    for line in lines() {
        let sandbox = Sandbox::default();
        let mut run = sandbox.test(line[0]).env("GAINSAY_REPLAY", line[1]).run().failed();
        for value in &line[2..] {
            run = run.says(&format!("    {value}\n"));
        }
        // The report prints the new form, which is the old one and a layout.
        let mut token = Token::decode(run.token()).unwrap();
        assert!(token.record.layout.take().is_some());
        assert_eq!(token.encode(), line[1]);
    }
}

#[test]
fn all_of_its_tables_are_read() {
    let sandbox = restored();
    assert_eq!(
        stored(&sandbox.database())["format_1::subjects::lists"],
        [
            failing("rows = [[7, -300], []]\nlast = Some(65536)"),
            (State::Fixed, "rows = []\nlast = None".to_owned())
        ]
    );
    let database = Database::open(sandbox.database()).unwrap();
    let examples = database.examples().unwrap().value;
    assert!(examples.iter().any(|example| example.state == State::Forgotten));
    let history = database.history().unwrap().value;
    for change in [Change::Found, Change::Fixed, Change::Forgotten] {
        assert!(history.iter().any(|entry| entry.change == change));
    }

    let (_, warning) = &database.warnings().unwrap().value[0];
    assert_eq!((&*warning.check, &*warning.location), ("filter_too_much", "tests/props.rs:4"));
    let (_, best) = &database.best_cases().unwrap().value[0];
    assert_eq!((&*best.label, best.score), ("latency", 2.5));
    let (_, run) = &database.runs(|_, run| run).unwrap().value[0];
    assert_eq!((run.seed, run.statistics.valid, run.statistics.discarded), (u64::MAX, 300, 2));
    assert_eq!((run.cases[0].status, run.cases[0].size), (CaseStatus::Discarded, 4));
    let features =
        [("kind", EventValue::Label("gift".into())), ("total", EventValue::Number(-0.5))];
    assert_eq!(run.cases[0].features, features.map(|(name, value)| (name.to_owned(), value)));
}

#[test]
fn the_record_in_the_manual_is_what_the_codec_writes() {
    let page = include_str!("../../docs/storage.md");
    let line = page.lines().find(|line| line.starts_with("01 01 05")).unwrap();
    let bytes = line.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap());
    let bytes: Vec<_> = bytes.collect();
    let main = vec![
        Choice::Int(Int::new(false, 1)),
        Choice::Int(Int::new(true, 300)),
        Choice::Bool(true),
        Choice::float(1.5),
        Choice::Char('é'),
    ];
    let record = Record::of_choices(Choices { main, streams: Vec::new() });
    assert_eq!(record.encode(), bytes);
    assert_eq!(Record::decode(&bytes), Ok(record));
}
