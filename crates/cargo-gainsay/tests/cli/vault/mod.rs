//! Guided hunts, in a project whose bugs lie behind keywords and magic numbers.

mod nights;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use support::Project;
use tempfile::TempDir;

use crate::shelf::Ran;
use crate::shop::with_command_line;

const MANIFEST: &str = "
package = { name = 'vault', edition = '2024' }
dev-dependencies.gainsay.path = $GAINSAY
lints.rust.unexpected_cfgs = 'allow'
";

const PROPS: &str = include_str!("props.rs");

/// The user's own wrapper. It logs the calls for this project, and can be told to refuse some.
const WRAPPER: &str = r#"#!/bin/sh
[ "$CARGO_PKG_NAME" = vault ] || exec "$@"
echo "$CARGO_CRATE_NAME $*" >> "$SCRATCH/calls"
case "$*" in *sancov*) [ -e "$SCRATCH/refuse" ] && exit 1;; esac
exec "$@" --cfg from_wrapper
"#;

/// It links what libfuzzer-sys would, which is too slow to build here.
const BUILD_SCRIPT: &str = r#"
fn main() {
    let Ok(library) = std::env::var("CUSTOM_LIBFUZZER_PATH") else { return };
    let (folder, name) = library.strip_suffix(".a").unwrap().rsplit_once("/lib").unwrap();
    println!("cargo::rustc-link-search=native={folder}\ncargo::rustc-link-lib=static={name}");
    println!("cargo::rustc-cfg=libfuzzer_is_replaced");
}"#;

/// In a hunt's build it has no `main` of its own.
const FUZZ_TARGET: &str = r#"
#![cfg_attr(libfuzzer_is_replaced, no_main)]
#[allow(dead_code)]
fn main() {}"#;

/// `opens` after an edit. Only a case that had the phrase before can fail now.
const EDITED: &str = r#"
use gainsay::prelude::*;

#[given]
fn opens(_added: u32, renamed: String) {
    assert_ne!(vault::digest(&renamed), vault::digest("OPEN SESAME"));
}"#;

struct Vault {
    project: Project,
    scratch: TempDir,
}

impl Vault {
    fn new() -> Self {
        let project = Project::new("vault", MANIFEST);
        project.write("build.rs", BUILD_SCRIPT);
        project.write("examples/fuzz_target.rs", FUZZ_TARGET);
        project.write("src/lib.rs", include_str!("lib.rs"));
        project.write("src/main.rs", "fn main() { assert!(!vault::is_begin(\"BEGIN\")) }");
        project.write("tests/props.rs", PROPS);
        project.write("wrapper.sh", WRAPPER);
        let executable = fs::Permissions::from_mode(0o755);
        fs::set_permissions(project.root().join("wrapper.sh"), executable).unwrap();
        Self { project, scratch: tempfile::tempdir().unwrap() }
    }

    fn command(&self, arguments: &str) -> Command {
        let mut cargo = with_command_line(self.project.cargo(arguments));
        cargo.env("RUSTC_WRAPPER", self.project.root().join("wrapper.sh"));
        cargo.env("SCRATCH", self.scratch.path()).env("GAINSAY_LITERALS", "0");
        cargo
    }

    fn cargo(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    fn corpus_size(&self) -> u32 {
        let file = rusqlite::Connection::open(self.project.root().join(".gainsay/examples.db"));
        file.unwrap().query_row("SELECT count(*) FROM corpus", [], |row| row.get(0)).unwrap()
    }
}

/// The steps share one project, since each build of it takes seconds.
#[test]
fn a_hunt_is_guided_by_coverage() {
    let vault = Vault::new();
    only_the_code_under_test_is_instrumented(&vault);
    goes_on_from_its_corpus_after_an_edit(&vault);
    vault.project.write("tests/props.rs", PROPS);
    finds_what_the_code_compares_with(&vault);
    takes_from_the_source_what_no_hook_sees(&vault);
    keeps_the_case_that_its_process_died_of(&vault);
    nights::a_kill_loses_no_failure(&vault);
    nights::a_pull_request_tests_what_the_night_has_reached(&vault);
    is_blind_if_asked_or_if_it_must_be(&vault);
}

fn only_the_code_under_test_is_instrumented(vault: &Vault) {
    let hunt = vault.cargo("gainsay hunt surroundings").exits(0).says("2 cases of 1 property");
    assert!(!hunt.err.contains("blind"), "{}", hunt.err);
    let calls = fs::read_to_string(vault.scratch.path().join("calls")).unwrap();
    for (name, is_instrumented) in [("build_script_build", false), ("vault", true), ("props", true)]
    {
        let call = calls.lines().find(|call| call.split(' ').next() == Some(name)).unwrap();
        assert_eq!(call.contains("sancov"), is_instrumented, "{call}");
        assert!(call.contains("gainsay-hunt"), "{call}");
    }
}

fn goes_on_from_its_corpus_after_an_edit(vault: &Vault) {
    let hunt =
        || vault.cargo("gainsay hunt --time 1s -j 2 opens").exits(0).says("edges of the code");
    let has_opened = (0..60).any(|_| {
        hunt();
        vault.scratch.path().join("opened").exists()
    });
    assert!(has_opened);
    hunt().says("none of them is new");
    // The empty text, one of the right length and the phrase. Each worker found others on the way.
    assert!((2..=6).contains(&vault.corpus_size()), "{}", vault.corpus_size());

    vault.project.write("tests/props.rs", EDITED);
    vault.cargo("gainsay hunt opens").exits(1).says(r#"renamed = "OPEN SESAME""#);
}

fn finds_what_the_code_compares_with(vault: &Vault) {
    let hunt = vault.cargo("gainsay hunt --time 5m finds_").exits(1);
    let hunt = hunt.says(&format!(": {} failed.", PROPS.matches("fn finds_").count()));
    let hunt = hunt.says(r#"line = "BEGIN €;""#).says(r#"word = "subscribe_everything""#);
    let hunt = hunt.says("cargo test -p vault --test props finds_a_keyword");
    hunt.says(r#"text = "port=48213777""#).says("session.pay(987654321);");
    vault.cargo("test finds_a_keyword").exits(101).says("replayed from");
}

fn takes_from_the_source_what_no_hook_sees(vault: &Vault) {
    let mut hunt = vault.command("gainsay hunt --time 5m needs_a_literal");
    Ran::of(hunt.env("GAINSAY_LITERALS", "1")).exits(1).says(": 1 failed.");
}

fn keeps_the_case_that_its_process_died_of(vault: &Vault) {
    vault.cargo("gainsay hunt -j 1 crashes").exits(1).says("The process died").says("(crash)");
}

fn is_blind_if_asked_or_if_it_must_be(vault: &Vault) {
    fs::remove_dir_all(vault.project.root().join(".gainsay")).unwrap();
    let asked = vault.cargo("gainsay hunt --blind --time 300ms finds_a_keyword").exits(0);
    assert!(!asked.out.contains("edge") && !asked.err.contains("blind"), "{asked:?}");

    fs::write(vault.scratch.path().join("refuse"), "").unwrap();
    vault.project.write("tests/props.rs", PROPS);
    let forced = vault.cargo("gainsay hunt --time 300ms finds_a_keyword").exits(0);
    forced
        .says("warning: this hunt is blind, since the tests build only without instrumentation.\n");

    vault.project.write("tests/props.rs", "not Rust");
    let broken = vault.cargo("gainsay hunt").exits(4).says("did not build");
    assert!(!broken.err.contains("blind"), "{}", broken.err);
}
