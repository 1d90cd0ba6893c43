//! What the search does with literals.

use crate::{assert_found, count_failing_seeds, package_with};
use gainsay::prelude::*;
use std::collections::BTreeSet;
use std::fmt::Write;
use support::Run;

pub const SUBSCRIPTION: &str = r#"
pub fn handle(line: &str, channel: u32) {
    if line.starts_with("SUBSCRIBE ") && channel == 0x1234_5678 {
        panic!("this channel is reserved");
    }
}
"#;

fn is_reserved(line: &str, channel: u32) -> bool {
    line.starts_with("SUBSCRIBE ") && channel == 0x1234_5678
}

#[test]
#[ignore = "a subject"]
fn subject_both_literals() {
    count_failing_seeds("both", |case| {
        assert!(!is_reserved(&case.draw(any::<String>()), case.draw(any())));
    });
}

#[test]
fn a_bug_behind_a_string_and_a_number_is_found() {
    assert_found(&package_with(SUBSCRIPTION), "subject_both_literals", &["both"]);
}

#[test]
fn what_the_code_compares_comes_before_thousands_of_other_literals() {
    let mut source = String::new();
    for n in 1_000..3_000 {
        writeln!(source, "fn f{n}() {{ log(\"step_{n}\", {n}); }}").unwrap();
    }
    source += "#[cfg(test)]\nmod tests {\n";
    (0..2_000).for_each(|n| writeln!(source, "    assert!(x == \"case_{n}\");").unwrap());
    assert_found(
        &package_with(&(source + "}\n" + SUBSCRIPTION)),
        "subject_both_literals",
        &["both"],
    );
}

#[derive(Debug, Generate)]
enum Message {
    Ping,
    Open { path: Option<String>, flags: u64 },
}

const VALUES: &str = r#"
const LIMIT: i64 = -77_123_451;
fn f() {
    match c { 'ᚠ' => g(0.714_93), _ => g("SUBSCRIBE ", 0xCAFE_F00Du32, b"RIFF") }
    let png = [0x89, b'P', b'N', b'G'];
}
"#;

#[test]
#[ignore = "a subject"]
fn subject_every_kind_of_value() {
    let text = |case: &mut Case| case.draw(any::<String>());
    count_failing_seeds("negative", |case| assert_ne!(case.draw(any::<i64>()), -77_123_451));
    count_failing_seeds("next to it", |case| assert_ne!(case.draw(any::<i64>()), -77_123_450));
    count_failing_seeds("float", |case| assert_ne!(case.draw(any::<f32>()), 0.714_93));
    count_failing_seeds("character", |case| assert_ne!(case.draw(any::<char>()), 'ᚠ'));
    count_failing_seeds("digits", |case| assert_ne!(text(case).parse(), Ok(0xCAFE_F00D_u32)));
    count_failing_seeds("with more", |case| {
        assert!(text(case).strip_prefix("SUBSCRIBE ").is_none_or(str::is_empty));
    });
    count_failing_seeds("bytes", |case| {
        assert!(!case.draw(bytes().len(12..)).starts_with(b"RIFF"))
    });
    count_failing_seeds("magic", |case| assert!(!case.draw(bytes()).starts_with(b"\x89PNG")));
    count_failing_seeds("array", |case| {
        assert_ne!(u32::from_be_bytes(case.draw(any())), 0xCAFE_F00D);
    });
    count_failing_seeds("element", |case| {
        assert!(!case.draw(any::<Vec<u32>>()).contains(&0xCAFE_F00D));
    });
    count_failing_seeds("fields", |case| {
        for message in case.draw(any::<Vec<Message>>()) {
            let Message::Open { path: Some(path), flags } = message else { continue };
            assert!(path != "SUBSCRIBE " || flags != 0xCAFE_F00D);
        }
    });
}

#[test]
fn literals_reach_every_kind_of_value() {
    let singles = ["negative", "next to it", "float", "character"];
    let lists = ["digits", "with more", "bytes", "magic", "array", "element", "fields"];
    assert_found(&package_with(VALUES), "subject_every_kind", &[&singles[..], &lists].concat());
}

#[given(
    word = strings().class("[a-z]").len(2..=5),
    small = 10..1_000u32,
    even = any::<u32>().filter(|n| n % 2 == 0),
    set = btree_sets(any::<i64>()).len(20),
)]
#[settings(cases = 2_000, seed = 1, deny(too_few_cases), allow(too_slow))]
#[ignore = "a subject"]
fn subject_constrained(word: String, small: u32, even: u32, set: BTreeSet<i64>) {
    assert!((2..=5).contains(&word.len()) && word.bytes().all(|it| it.is_ascii_lowercase()));
    assert!((10..1_000).contains(&small) && even.is_multiple_of(2) && set.len() == 20);
}

#[test]
fn a_literal_never_breaks_the_bounds_of_a_generator() {
    let sandbox = package_with(VALUES);
    let mut test = sandbox.test("subject_constrained");
    let printed = test.arg("--nocapture").env("GAINSAY_STATISTICS", "1").run();
    printed.passed().says(" literals").never_says("warning");
}

#[given]
#[settings(cases = 2_000, seed = 1)]
#[ignore = "a subject"]
fn subject_subscription(line: String, channel: u32) {
    if is_reserved(&line, channel) {
        assert!(std::env::var_os("ABORTS").is_some());
        std::process::abort();
    }
}

#[test]
fn an_isolated_search_is_the_same_and_its_crash_is_rebuilt() {
    let run = |variables: &[(&str, &str)]| {
        let sandbox = package_with(SUBSCRIPTION);
        let printed = sandbox.test("subject_subscription").envs(variables.iter().copied()).run();
        let printed = printed.failed().says("line = \"SUBSCRIBE \"").says("channel = 305419896");
        printed.after("failed after").to_owned()
    };
    let here = run(&[]);
    assert_eq!(run(&[("GAINSAY_ISOLATE", "1")]), here);
    assert_eq!(run(&[("GAINSAY_ISOLATE", "1"), ("ABORTS", "1")]), here);
}

#[given]
#[settings(cases = 2_000, literals = false)]
#[ignore = "a subject"]
fn subject_without_literals(line: String, channel: u32) {
    assert!(!is_reserved(&line, channel));
}

#[test]
fn each_layer_of_settings_turns_them_off() {
    let sandbox = package_with(SUBSCRIPTION);
    let test = |name| {
        let mut test = sandbox.test(name);
        test.env("GAINSAY_DATABASE", "off");
        test
    };
    test("subject_without_literals").run().passed();
    test("subject_without_literals").env("GAINSAY_LITERALS", "1").run().failed();
    test("subject_subscription").env("GAINSAY_LITERALS", "0").run().passed().never_says("warning");
    test("subject_subscription").run().failed();
    sandbox.write("gainsay.toml", "[profile.default]\nliterals = false\n");
    test("subject_subscription").run().passed();
}
