//! What plain `cargo test` does with the corpus that a hunt has left.

use gainsay::prelude::*;
use gainsay_engine::domain::CharSet;
use gainsay_engine::tape::{Gaps, Plan};
use gainsay_engine::{Choice, Choices, Record, Script, Tape};
use gainsay_store::{CorpusEntry, Store};
use std::hint::black_box;
use std::panic::Location;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;
use support::{Printed, Room, Run, Sandbox};

const PHRASE: &str = "open sesame, and be quick";

/// The entry of a property whose one argument is `phrase`.
fn entry(phrase: &str, score: u32) -> CorpusEntry {
    let length = Choice::Int(phrase.chars().count().into());
    let main = [length].into_iter().chain(phrase.chars().map(Choice::Char)).collect();
    let script = Script::from(&Choices { main, streams: Vec::new() });
    let mut tape = Tape::default();
    tape.begin(Plan::Replay(Arc::new(script), Gaps::Simplest));
    tape.keep_names();
    tape.name_next("phrase");
    tape.enter(std::any::type_name::<String>, Location::caller());
    tape.text(&CharSet::Range([('\0', char::MAX)]), 0, usize::MAX);
    tape.leave();
    let record = Record::of_tree(&tape.record_tree());
    let choices = record.encode_without_layout();
    CorpusEntry { choices, layout: record.layout.unwrap().encode(), score }
}

fn hunted(name: &str, entries: &[CorpusEntry]) -> Sandbox {
    let sandbox = Sandbox::default();
    let mut property = gainsay_store::Property::new("gainsay-workspace", "test:corpus", name);
    (property.location, property.arguments) =
        (Some(format!("{}:1", file!())), Some("phrase".into()));
    Store::new(sandbox.database()).update_corpus(&property, entries, &[]).unwrap();
    sandbox
}

fn fillers(count: u32) -> Vec<CorpusEntry> {
    (0..count).map(|number| entry(&format!("filler {number}"), 1)).collect()
}

#[given]
#[ignore = "a subject"]
fn subject_opens(phrase: String) {
    assert_ne!(phrase, PHRASE);
}

#[test]
fn an_entry_that_fails_is_named_and_becomes_an_example() {
    let deep = entry(PHRASE, 0);
    for variables in
        [[("GAINSAY_SEED", "1")], [("GAINSAY_ISOLATE", "0")], [("GAINSAY_ISOLATE", "1")]]
    {
        let sandbox = hunted("subject_opens", &[fillers(50), vec![deep.clone()]].concat());
        let test =
            || sandbox.test("subject_opens").envs(variables).env("GAINSAY_CORPUS_TIME", "1m").run();
        let named =
            format!("failed on entry {:.12} of its corpus in .gainsay/examples.db.", deep.id());
        test().failed().says(&named).says(&format!("phrase = {PHRASE:?}"));
        test().failed().says("failed on an example replayed from");
    }
}

#[test]
fn the_corpus_is_left_alone_if_it_is_turned_off() {
    let sandbox = hunted("subject_opens", &[entry(PHRASE, 0)]);
    sandbox.test("subject_opens").env("GAINSAY_CORPUS_TIME", "off").run().passed();
    sandbox.test("subject_opens").env("GAINSAY_PHASES", "search").run().passed();
    sandbox.test("subject_opens").env("GAINSAY_PHASES", "stored").run().failed();
}

#[given]
#[ignore = "a subject"]
fn subject_edited(_added: u32, renamed: String) {
    assert_ne!(renamed, PHRASE);
}

#[test]
fn an_entry_survives_an_edit_and_a_rename() {
    let edited = hunted("subject_edited", &[entry(PHRASE, 0)]);
    edited.test("subject_edited").run().failed().says(&format!("renamed = {PHRASE:?}"));
    let renamed = hunted("subject_of_an_old_name", &[entry(PHRASE, 0)]);
    renamed.test("subject_opens").run().failed().says("of its corpus");
    // This test is still there, so the corpus is not that of `subject_opens`.
    hunted("subject_prints", &[entry(PHRASE, 0)]).test("subject_opens").run().passed();
}

#[given]
#[ignore = "a subject"]
fn subject_prints(phrase: String) {
    println!("<{phrase:?}>");
    if phrase.starts_with("slow") {
        std::thread::sleep(Duration::from_millis(1_050));
    }
}

fn printing(sandbox: &Sandbox) -> Command {
    let mut test = sandbox.test("subject_prints");
    test.arg("--nocapture").env("GAINSAY_STATISTICS", "1").env("GAINSAY_CORPUS_TIME", "1m");
    test
}

fn cases_of(printed: &Printed) -> Vec<&str> {
    printed.text.lines().filter_map(|line| line.split_once("<\"")).map(|it| it.1).collect()
}

#[test]
fn a_fixed_seed_replays_the_corpus_and_then_repeats_its_search() {
    let seeded = |sandbox| printing(&sandbox).env("GAINSAY_SEED", "5").run().passed();
    let (with, without) =
        (seeded(hunted("subject_prints", &fillers(20))), seeded(Sandbox::default()));
    let with = with.says("corpus: 20 of 20 replayed, 0 mutated");
    let cases = cases_of(&with);
    assert!(cases[..20].iter().all(|case| case.starts_with("filler")));
    assert_eq!(cases[20..], cases_of(&without));
}

#[test]
fn a_run_that_passes_changes_nothing() {
    let sandbox = hunted("subject_prints", &fillers(20));
    let before = std::fs::read(sandbox.database()).unwrap();
    printing(&sandbox)
        .run()
        .passed()
        .says("corpus: 20 of 20 replayed, 64 mutated")
        .says("256 valid");
    assert!(before == std::fs::read(sandbox.database()).unwrap());
}

#[test]
fn the_best_entries_run_until_the_time_is_up() {
    let sandbox =
        hunted("subject_prints", &[fillers(20), vec![entry("slow and good", 9)]].concat());
    let mut test = printing(&sandbox);
    let printed = test.env_remove("GAINSAY_CORPUS_TIME").env("GAINSAY_SEED", "1").run().passed();
    printed.says("corpus: 1 of 21 replayed").says("slow and good").never_says("filler");
}

#[given]
#[settings(cases = 4_000)]
#[ignore = "a subject"]
fn subject_near(phrase: String) {
    assert!(!phrase.starts_with("open sesame") || phrase == PHRASE);
}

#[test]
fn a_bug_next_to_an_entry_is_found_unless_the_seed_is_fixed() {
    let sandbox = hunted("subject_near", &[entry(PHRASE, 0)]);
    sandbox.test("subject_near").env("GAINSAY_SEED", "1").run().passed();
    let printed = sandbox.test("subject_near").run().failed();
    printed.says("failed on a mutated entry of its corpus").says("phrase = \"open sesame\"");
}

fn descend(rest: &str) -> u8 {
    let frame = black_box([0; 128 << 10]);
    rest.strip_prefix("(x").map_or(0, descend) | black_box(&frame)[0]
}

#[given]
#[ignore = "a subject"]
fn subject_descends(phrase: String) {
    descend(&phrase);
}

#[test]
fn an_entry_that_overflows_the_stack_is_named() {
    let deep = entry(&"(x".repeat(40), 0);
    let sandbox = hunted("subject_descends", &[fillers(3), vec![deep.clone()]].concat());
    let mut test = sandbox.test("subject_descends");
    test.env("GAINSAY_PHASES", "stored")
        .env("GAINSAY_CORPUS_TIME", "1m")
        .env_remove("RUST_MIN_STACK");
    let printed = test.run().failed().says(&format!("failed on entry {:.12} of", deep.id()));
    printed.says("phrase = \"(x(x").says("RUST_MIN_STACK").says("test result: FAILED");
}

#[test]
#[ignore = "a subject"]
fn subject_sets_up_once() {
    let is_first = std::fs::create_dir("claimed").is_ok();
    Property::new("once").check(|case| {
        case.draw(any::<String>());
        assert!(is_first, "the port is in use");
    });
}

#[test]
fn a_failure_that_only_the_child_has_is_a_warning() {
    let sandbox = Sandbox::default();
    let property =
        gainsay_store::Property::new("gainsay-workspace", &format!("file:{}", file!()), "once");
    Store::new(sandbox.database()).update_corpus(&property, &fillers(1), &[]).unwrap();
    sandbox.test("subject_sets_up_once").run().passed().says("give it `isolate = false`");
}

#[test]
fn an_entry_that_cannot_be_read_is_passed_over() {
    let damaged = CorpusEntry { choices: vec![200, 1, 2], layout: Vec::new(), score: 9 };
    let sandbox = hunted("subject_opens", &[damaged, entry(PHRASE, 0)]);
    sandbox.test("subject_opens").run().failed().says("of its corpus");
}

#[given]
#[settings(threads = 4, corpus_time = "1m", explain = false)]
#[ignore = "a subject"]
fn subject_on_threads(_added: u8, phrase: String) {
    static ROOM: Room = Room::new();
    // Only entries wait for each other, since some candidates run alone.
    ROOM.wait_for(if phrase.starts_with("filler") { 4 } else { 0 });
    println!("at once: {}", ROOM.most());
    assume(!phrase.ends_with('7'));
    if phrase == "abort" {
        std::process::abort();
    }
    assert_ne!(phrase, "panic");
}

#[test]
fn several_threads_share_a_corpus_and_name_the_entry_that_fails() {
    let test = |sandbox: Sandbox| {
        let mut test = sandbox.test("subject_on_threads");
        test.env("GAINSAY_PHASES", "stored").env("GAINSAY_STATISTICS", "1").arg("--nocapture").run()
    };
    let passed = test(hunted("subject_on_threads", &fillers(80))).passed();
    passed.says("corpus: 80 of 80 replayed").says("at once: 4").never_says("at once: 5");
    for phrase in ["panic", "abort"] {
        let (first, failing) =
            ((0..20).map(|it| entry(&format!("first {it}"), 3)), entry(phrase, 2));
        let entries = [first.collect(), vec![failing.clone()], fillers(20)].concat();
        let named = format!("failed on entry {:.12} of its corpus", failing.id());
        test(hunted("subject_on_threads", &entries)).failed().says(&named).never_says("flaky");
    }
}
