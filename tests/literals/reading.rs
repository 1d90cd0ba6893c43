//! Which literals are read, and from where.

use crate::package_with;
use gainsay::prelude::*;
use support::{Printed, Run, Sandbox};

#[given]
#[settings(cases = 1_000, seed = 3)]
#[ignore = "a subject"]
fn subject_printing(text: String) {
    println!("<{text:?}>");
}

fn texts_tried(sandbox: &Sandbox) -> Printed {
    sandbox.test("subject_printing").arg("--nocapture").run().passed()
}

fn cases_of(printed: &Printed) -> Vec<&str> {
    printed.text.lines().filter(|line| line.starts_with('<')).collect()
}

const SPELLINGS: &str = r###"
// "in a comment", and an odd ' or "
/* /* "in a block" */ "still there" */
fn f<'a>(x: &'a u32) -> f64 {
    g("one // two", "tab\tand \u{1F980}", r#"raw "\n""#, br"bytes\", b"\x41\x42\x43!", c"for C");
    g('"', "after a quote", '\'', 'ᚠ', "two \
       lines", "a
b");
    g(0b1010_1010_1010u16, 0o7654321, 0xDEAD_BEEF_u64, 9_876_543usize, -424_242, x-555_111, 6.02e23);
    for i in 31_337..41_337 { x8675309555 }
}
"###;

#[test]
fn literals_are_read_as_the_compiler_reads_them() {
    let printed = texts_tried(&package_with(SPELLINGS));
    let texts = ["one // two", "tab\tand 🦀", "raw \"\\n\"", "bytes\\", "ABC!", "for C"];
    let more = ["after a quote", "ᚠ", "two lines", "a\nb", "2730", "2054353", "3735928559"];
    let numbers = ["9876543", "-424242", "555111", "6.02e23", "31337", "41337"];
    for text in [&texts[..], &more, &numbers].concat() {
        assert!(printed.text.contains(&format!("<{text:?}>")), "{text:?} was not tried");
    }
    printed.never_says("comment").never_says("block").never_says("still").never_says("8675309555");
}

#[test]
fn a_seed_gives_the_same_cases_in_any_checkout_and_from_the_cache() {
    let sandbox = package_with(SPELLINGS);
    let on_windows = package_with(&format!("\u{feff}{}", SPELLINGS.replace('\n', "\r\n")));
    let first = texts_tried(&sandbox);
    assert_eq!(cases_of(&first), cases_of(&texts_tried(&sandbox)));
    assert_eq!(cases_of(&first), cases_of(&texts_tried(&on_windows)));
}

#[test]
fn an_edit_is_seen_by_the_next_run() {
    let sandbox = package_with("const A: &str = \"marmalade\";");
    texts_tried(&sandbox).says("marmalade");
    sandbox.write("src/lib.rs", "const A: &str = \"porridge\";");
    sandbox.write("src/deep/er.rs", "const B: &str = \"kedgeree\";");
    texts_tried(&sandbox).says("porridge").says("kedgeree").never_says("marmalade");
}

#[test]
fn only_the_packages_own_source_is_read() {
    for library in ["src/lib.rs", "library/root.rs"] {
        let sandbox = Sandbox::default();
        sandbox.write(library, "\"of the library\"");
        sandbox.write("tests/common/mod.rs", "\"of a test\"");
        for folder in ["member", "tests/fixture"] {
            sandbox.write(&format!("{folder}/Cargo.toml"), "");
            sandbox.write(&format!("{folder}/src/lib.rs"), "\"foreign\"");
        }
        sandbox.write("target/CACHEDIR.TAG", "");
        sandbox.write("target/out.rs", "\"foreign\"");
        sandbox.write("tests/data.txt", "\"foreign\"");
        texts_tried(&sandbox).says("of the library").says("of a test").never_says("foreign");
    }
}

#[test]
fn without_a_source_the_search_is_as_with_literals_off() {
    let sandbox = package_with(SPELLINGS);
    let mut off = sandbox.test("subject_printing");
    let off = off.arg("--nocapture").env("GAINSAY_LITERALS", "0").run().passed();
    let empty = Sandbox::default();
    assert_eq!(cases_of(&off), cases_of(&texts_tried(&empty)));
    assert_eq!(std::fs::read_dir(empty.root()).unwrap().count(), 1);
}

#[test]
fn a_file_that_is_no_rust_does_no_harm() {
    let sandbox = package_with("\"survivor\"");
    let broken =
        ["\"open", "r##\"open\"#", "'", "b'", "br#", "0x", "1e", "/* open", "'\\u{", "é'é", "[1,"];
    for (number, text) in broken.into_iter().enumerate() {
        sandbox.write(&format!("src/broken_{number}.rs"), text);
    }
    sandbox.write("src/huge.rs", format!("{} \"{}\"", "9".repeat(50), "x".repeat(10_000)));
    sandbox.write("src/latin_1.rs", b"\"caf\xe9\"");
    texts_tried(&sandbox).says("survivor");
}
