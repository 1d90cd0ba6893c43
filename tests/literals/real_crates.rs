//! The benchmark of docs/benchmarks.md: bugs that are planted in the source of real crates.

use crate::count_failing_seeds;
use gainsay::prelude::*;
use std::path::Path;
use std::{env, fs};
use support::{Run, Sandbox};

/// The first two are plain to see. The others look like any argument.
const PLANTED: &str = r#"
pub fn subscribes(line: &str) -> bool {
    line.starts_with("SUBSCRIBE ")
}
pub fn is_reserved(channel: u32) -> bool {
    channel == 0x1234_5678
}
pub fn leaves(line: &str) -> bool {
    has_verb(line, "UNSUBSCRIBE ")
}
pub fn is_private(channel: u32) -> bool {
    is_channel(channel, 0x7654_3210)
}
"#;

#[test]
#[ignore = "a subject"]
fn subject_planted_bugs() {
    let bug = |name, fails: fn(&str, u32) -> bool| {
        count_failing_seeds(name, |case| {
            assert!(!fails(&case.draw(any::<String>()), case.draw(any())));
        });
    };
    bug("string", |line, _| line.starts_with("SUBSCRIBE "));
    bug("number", |_, channel| channel == 0x1234_5678);
    bug("both", |line, channel| line.starts_with("SUBSCRIBE ") && channel == 0x1234_5678);
    bug("string as an argument", |line, _| line.starts_with("UNSUBSCRIBE "));
    bug("number as an argument", |_, channel| channel == 0x7654_3210);
}

fn copy(from: &Path, to: &str, sandbox: &Sandbox) {
    for entry in fs::read_dir(from).into_iter().flatten().flatten() {
        let name = format!("{to}/{}", entry.file_name().display());
        match fs::read(entry.path()) {
            Ok(contents) => sandbox.write(&name, contents),
            Err(_) => copy(&entry.path(), &name, sandbox),
        }
    }
}

#[test]
#[ignore = "a benchmark"]
fn planted_in_real_crates() {
    let folders = env::var_os("CRATES").expect("CRATES lists their folders, as PATH does");
    for folder in env::split_paths(&folders) {
        let sandbox = Sandbox::default();
        ["src", "tests"].iter().for_each(|part| copy(&folder.join(part), part, &sandbox));
        let library = fs::read_to_string(folder.join("src/lib.rs")).expect("a library");
        sandbox.write("src/lib.rs", library + PLANTED);
        let printed = sandbox.test("subject_planted_bugs").arg("--nocapture").run().passed();
        println!("{}", folder.display());
        printed.text.lines().filter(|it| it.contains(", within")).for_each(|it| println!("  {it}"));
    }
}
