//! Each `finds_` property fails only on values that the code under test compares with.

use gainsay::prelude::*;
use std::{env, fs};

#[given]
fn finds_a_keyword(line: String) {
    assert!(!vault::is_begin(&line));
}

#[given]
fn finds_a_word_letter_by_letter(word: &str) {
    assert!(!vault::is_subscribe(word));
}

#[given(text = matching("[a-z]{1,8}=[0-9]+"))]
fn finds_digits_in_a_pattern(text: String) {
    assert!(!vault::is_port(&text));
}

#[given]
fn finds_bytes_in_either_order(bytes: &[u8]) {
    assert!(!vault::is_header(bytes));
}

#[given]
fn finds_a_word_in_any_capitals(line: &str) {
    assert!(!vault::is_content_type(line));
}

#[given]
fn finds_packed_numbers(bytes: &[u8]) {
    assert!(!vault::is_packed(bytes));
}

#[given]
fn finds_what_a_checksum_guards(bytes: &[u8]) {
    assert!(!vault::is_sealed(bytes));
}

#[given]
fn needs_a_literal(bytes: &[u8]) {
    assert!(!vault::is_picture(bytes));
}

#[derive(Debug, Generate)]
enum Message {
    Ping,
    Command { code: i64, mark: char },
    Batch(Vec<Message>),
}

#[given]
fn finds_fields_in_a_tree(message: Message) {
    let Message::Batch(batch) = message else { return };
    if let [Message::Ping, Message::Command { code, mark }] = batch[..] {
        assert!(!vault::is_command(code, mark));
    }
}

#[derive(Default)]
struct Session {
    has_begun: bool,
}

#[state_machine]
impl Session {
    #[rule]
    fn say(&mut self, line: String) {
        self.has_begun |= vault::is_begin(&line);
    }

    #[rule]
    fn pay(&mut self, cents: u32) {
        assert!(!self.has_begun || cents != 987_654_321);
    }
}

#[given]
fn finds_steps_of_a_machine(case: &mut Case) {
    case.run_machine(Session::default());
}

#[given]
fn finds_what_a_double_answers(case: &mut Case) {
    let answers = case.answers("tokens", any::<u64>());
    assert!(answers.next() != 0x0bad_cafe_1234 || answers.next() != 0x5eed_0000_7777);
}

#[given]
#[settings(isolate = true)]
fn finds_in_isolation(line: String) {
    assert!(!vault::is_begin(&line));
}

#[given]
fn finds_what_assume_accepts(line: String) {
    assume(vault::is_begin(&line));
    panic!("accepted");
}

/// Coverage must find the key, and the score the height.
#[given(heights = vecs(0..=1_000_u64).len(8))]
fn finds_with_a_target(key: u64, heights: Vec<u64>) {
    if key == 0x7a26_e700_1234 {
        let miss: u64 = heights.iter().map(|height| (2 * height).abs_diff(1_400).pow(2)).sum();
        gainsay::target("closeness", -(miss as f64));
        assert!((miss as f64).sqrt() > 40.0);
    }
}

/// The way to the crash is open only once, so the case itself has to be kept.
#[given]
fn crashes(line: String) {
    let scratch = env::var("SCRATCH").unwrap();
    let crashed = fs::read_to_string(format!("{scratch}/crashed")).map(|it| it.parse::<u64>());
    if crashed.is_err() && vault::is_begin(&line) {
        fs::write(format!("{scratch}/crashed"), vault::digest(&line).to_string()).unwrap();
        std::process::abort();
    }
    if crashed.is_ok_and(|crashed| crashed == Ok(vault::digest(&line))) {
        std::process::abort();
    }
}

/// It fails once, and is then slow to shrink.
#[given]
fn lingers(_bytes: Vec<u8>) {
    static HAS_FAILED: std::sync::Once = std::sync::Once::new();
    if HAS_FAILED.is_completed() {
        fs::write(env::var("SCRATCH").unwrap() + "/shrinking", "").unwrap();
        std::thread::sleep(std::time::Duration::from_secs(60));
    }
    HAS_FAILED.call_once(|| ());
    panic!("found");
}

#[given]
fn opens(phrase: String) {
    if phrase == "OPEN SESAME" {
        fs::write(env::var("SCRATCH").unwrap() + "/opened", "").unwrap();
    }
}

#[given]
fn surroundings(_flag: bool) {
    assert!(cfg!(from_wrapper));
    assert!(cfg!(libfuzzer_is_replaced) && env::var_os("CUSTOM_LIBFUZZER_PATH").is_none());
    assert!(env::var("RUSTC_WRAPPER").unwrap().ends_with("wrapper.sh"));
    assert!(env::vars().all(|(name, _)| !name.contains("WRAPPING") && !name.contains("BUILD_DIR")));
    assert!(std::process::Command::new(env!("CARGO_BIN_EXE_vault")).status().unwrap().success());
}
