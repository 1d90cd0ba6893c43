//! Real `cargo` runs on `fixture/`: an edition 2021 crate that knows gainsay as `pbt`.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use support::{Printed, Project, Run, Sandbox};

const MANIFEST: &str = "
[package]
name = 'macro_fixture'
edition = '2021'

[dependencies]
pbt = { package = 'gainsay', path = $GAINSAY }
";

static PROJECT: LazyLock<Project> = LazyLock::new(|| {
    let project = Project::new("macros", MANIFEST);
    for folder in ["src", "tests"] {
        for entry in fs::read_dir(fixture().join(folder)).unwrap() {
            let file = entry.unwrap().path();
            project.write(file.strip_prefix(fixture()).unwrap(), fs::read(&file).unwrap());
        }
    }
    project
});

fn fixture() -> PathBuf {
    support::repository().join("tests/macros/fixture")
}

fn cargo(arguments: &str) -> Printed {
    PROJECT.cargo(arguments).run()
}

#[test]
fn it_works_renamed_and_without_the_prelude() {
    cargo("test --lib").passed().says("8 passed; 0 failed; 1 ignored").never_says("--> src/");
}

#[test]
fn it_works_renamed_in_a_doctest() {
    cargo("test --doc").passed().says("1 passed");
}

#[test]
fn expansions_raise_no_lint() {
    // The driver that `cargo clippy` uses, but on a build, so that no dependency is checked anew.
    let mut build = PROJECT.cargo("test --lib --no-run");
    build.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").run().passed().never_says("--> src/");
}

#[test]
fn it_works_in_edition_2015() {
    let manifest = MANIFEST.replace("2021", "2015").replace("macro_fixture", "old_edition");
    let project = Project::new("macros_2015", &manifest);
    project.write("src/lib.rs", include_str!("fixture/edition_2015.rs"));
    project.cargo("test --lib").run().passed().says("2 passed").never_says("--> src/");
}

/// Pastes the report's `Keep it:` line on a renamed property that could otherwise not fail.
fn assert_kept_example_fails(test: &str, expected: &str, signature: &str, condition: &str) {
    let report = Sandbox::default().test(&format!("reports::subject_{test}")).run().failed();
    let example = report.after("Keep it:");
    assert!(example.starts_with(expected), "{example}");
    PROJECT.write(
        format!("tests/kept_{test}.rs"),
        format!(
            "use pbt::prelude::*;\n#[given]\n{example}\n#[settings(phases = [pbt::Phase::Explicit])]\n\
             fn renamed({signature}) {{ assert!(!({condition}), \"the example ran\") }}"
        ),
    );
    cargo(&format!("test --test kept_{test}")).failed().says("the example ran").says("1 failed");
}

#[test]
fn printed_values_compile_as_an_example() {
    assert_kept_example_fails(
        "literals",
        r"#[example(r#type = -128, _ = false, quote = '\'', huge = 1e300)]",
        "r#type: i8, _: bool, quote: char, huge: f64",
        r"r#type == -128 && quote == '\'' && huge == 1e300",
    );
}

#[test]
fn a_nan_is_kept_with_its_bits() {
    assert_kept_example_fails(
        "not_a_number",
        "#[example(x = f64::",
        "x: f64, n: u16",
        "x.is_nan() && n == 777",
    );
}

/// Compares the errors in `tests/NAME.rs` with `NAME.stderr`, which holds the start of each: its
/// place and our message, without the wording that a compiler release may change.
fn assert_errors(name: &str) {
    let printed = cargo(&format!("test --no-run --message-format=short --test {name}")).failed();
    let printed = printed.text.replace('\\', "/");
    let mut errors: Vec<&str> =
        printed.lines().filter_map(|line| line.strip_prefix("tests/")).collect();
    errors.sort_by_key(|error| error.split(':').nth(1).and_then(|line| line.parse::<u32>().ok()));
    let actual = PROJECT.root().join(format!("{name}.stderr"));
    fs::write(&actual, errors.join("\n") + "\n").unwrap();
    let snapshot = fixture().join(format!("tests/{name}.stderr"));
    let expected = fs::read_to_string(&snapshot).unwrap();
    assert!(
        expected.lines().count() == errors.len()
            && expected.lines().zip(errors).all(|(start, error)| error.starts_with(start)),
        "if these errors are right, copy {} to {}:\n{printed}",
        actual.display(),
        snapshot.display(),
    );
}

#[test]
fn misused_attributes_are_errors_on_the_token_at_fault() {
    assert_errors("misused_attributes");
}

#[test]
fn misused_derives_are_errors_on_the_token_at_fault() {
    assert_errors("misused_derive");
}

#[test]
fn misused_machines_are_errors_on_the_token_at_fault() {
    assert_errors("misused_machines");
}

#[test]
fn wrong_types_are_errors_on_the_token_at_fault() {
    assert_errors("wrong_types");
    let errors = fs::read_to_string(PROJECT.root().join("wrong_types.stderr")).unwrap();
    assert!(!errors.contains("`Plain` has no default generator: to draw in the body"), "{errors}");
}
