//! A folder of samples seeds a property of one text or byte argument.

use gainsay::prelude::*;
use std::fs;
use support::{Run, Sandbox};

fn with_samples(samples: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = Sandbox::default();
    fs::create_dir_all(sandbox.root().join("samples/more")).unwrap();
    samples.iter().for_each(|(name, bytes)| sandbox.write(&format!("samples/{name}"), bytes));
    sandbox
}

#[given]
#[settings(samples = "samples", cases = 2_000)]
#[ignore = "run by the tests beside it"]
fn subject_text(text: &str) {
    assert!(!text.contains("[section]]"));
}

#[test]
fn the_search_starts_from_samples_that_pass() {
    let sandbox =
        with_samples(&[("more/a.ini", b"[section]\r\nkey = 1\r\n"), (".gitkeep", b"\xff")]);
    let printed = sandbox.test("files::subject_text").run().failed().says("failed after");
    printed.says("    text = \"[section]]\"").never_says("skipped");
}

#[given(data = bytes().len(2..))]
#[settings(samples = "samples")]
#[ignore = "run by the tests beside it"]
fn subject_bytes(data: Vec<u8>, _case: &mut Case) {
    assert!(!data.windows(4).any(|window| window == b"\xffGIF"));
}

#[test]
fn a_sample_that_fails_is_shrunk_and_stored() {
    for isolate in ["0", "1"] {
        let sandbox = with_samples(&[("a", b"harmless"), ("b", b"\0\0\xffGIF89a")]);
        let run = || sandbox.test("files::subject_bytes").env("GAINSAY_ISOLATE", isolate).run();
        run().failed().says("shrunk from samples").says("    data = [255, 71, 73, 70]");
        run().failed().says("replayed from");
    }
}

#[test]
fn a_sample_that_cannot_be_made_is_skipped_with_a_warning() {
    let sandbox = with_samples(&[("short", b"\xff")]);
    sandbox.test("files::subject_bytes").run().passed().says("skipped 1 sample").says("at least 2");
    sandbox
        .test("files::subject_text")
        .run()
        .passed()
        .says("short: ")
        .says("not UTF-8 from byte 0");
}

#[given]
#[settings(samples = "samples")]
#[ignore = "run by the tests beside it"]
fn subject_number(_n: u8) {}

#[test]
fn a_missing_folder_or_another_argument_is_a_usage_error() {
    let printed = Sandbox::default().test("files::subject_text").run().failed();
    printed.says("usage error: the samples in samples cannot be read");
    let printed = with_samples(&[("a", b"1")]).test("files::subject_number").run().failed();
    printed.says("usage error").says("one argument, which is text or bytes");
}
