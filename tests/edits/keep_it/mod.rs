//! What `Keep it:` prints is pasted into a project, compiled, and run.
//!
//! Each test of the project fails with one fixed value, whose `Debug` text is its message. Its
//! comment says what must be printed, and gives way to that.

use std::collections::BTreeMap;
use support::{Printed, Project, Run};

const MANIFEST: &str = "
[package]
name = 'shop'
edition = '2021'

[dependencies]
pbt = { package = 'gainsay', path = $GAINSAY }
";

const LIBRARY: &str = include_str!("library.rs");
const TESTS: &str = include_str!("subjects.rs");

/// The report of each failed test, by the name of its function.
fn reports(printed: &Printed) -> BTreeMap<&str, &str> {
    let reports = printed.text.split("\n---- ").skip(1);
    let named = reports.map(|report| report.split_once(" stdout ----").expect("a heading"));
    named.map(|(path, report)| (path.rsplit("::").next().unwrap_or(path), report)).collect()
}

fn line_after<'a>(report: &'a str, prefix: &str) -> &'a str {
    let (_, rest) =
        report.split_once(prefix).unwrap_or_else(|| panic!("no `{prefix}` in {report}"));
    rest.lines().next().unwrap_or_default().trim()
}

#[test]
fn what_is_printed_compiles_without_a_warning_and_gives_the_same_value() {
    let project = Project::new("keep_it", MANIFEST);
    let run = |tests: &str| {
        project.write("src/lib.rs", LIBRARY);
        // The test's crate has the library's name, and must not be taken for it.
        project.write("tests/shop.rs", tests);
        project.cargo("test --test shop").env("GAINSAY_DATABASE", "off").run().failed()
    };
    let first = run(TESTS).says("test result");
    let found = reports(&first);

    let (mut pasted, mut wrong) = (String::new(), Vec::new());
    for (position, piece) in TESTS.split("// keeps ").enumerate() {
        let Some((expected, rest)) = piece.split_once('\n').filter(|_| position > 0) else {
            pasted += piece;
            continue;
        };
        let name = line_after(rest, "fn ").split('(').next().unwrap_or_default();
        let example = line_after(found[name], "Keep it:");
        let is_expected = match expected {
            "a token" => example.starts_with("#[example(\"gs"),
            "values" => !example.starts_with("#[example(\""),
            _ => example == format!("#[example({expected})]"),
        };
        wrong.extend((!is_expected).then(|| format!("{name}: {example}")));
        pasted += &format!("#[pbt::example{}\n{rest}", &example["#[example".len()..]);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));

    let second = run(&pasted).says("test result").never_says("--> tests/");
    let kept = reports(&second);
    assert_eq!(kept.len(), TESTS.matches("// keeps ").count());
    for (name, report) in kept {
        assert!(report.contains("failed on the example at"), "{report}");
        assert_eq!(line_after(report, "it is "), line_after(found[name], "it is "), "in {name}");
    }
}
