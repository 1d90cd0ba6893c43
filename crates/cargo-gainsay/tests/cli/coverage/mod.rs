//! `cargo gainsay coverage`, with LLVM's real tools. Comments in the project say what each line is.

use std::fs;

use gainsay_store::{CorpusEntry, Database, Selection, Store};
use serde_json::Value;
use support::Project;

use crate::shelf::{DATABASE, Ran};
use crate::shop::with_command_line;

const MANIFEST: &str = "
package = { name = 'meter', edition = '2024' }
dev-dependencies.gainsay.path = $GAINSAY
";

const LIB: &str = include_str!("lib.rs");

fn cargo(project: &Project, arguments: &str) -> Ran {
    Ran::of(&mut with_command_line(project.cargo(arguments)))
}

/// It builds in the shared target folder, which has the dependencies already.
fn coverage(project: &Project, options: &str) -> Ran {
    let mut command = project.cargo(format!("gainsay coverage {options}").trim());
    let folder = command.get_envs().find(|(name, _)| *name == "CARGO_TARGET_DIR");
    let folder = folder.unwrap().1.unwrap().to_owned();
    command.arg("--target-dir").arg(folder);
    Ran::of(&mut with_command_line(command))
}

/// Turns each stored example into an entry of its property's corpus.
pub fn move_examples_to_the_corpus(project: &Project) {
    let database = Database::open(project.root().join(DATABASE)).unwrap();
    let properties = database.properties().unwrap().value;
    for example in database.examples().unwrap().value.into_iter().filter(|it| it.state.is_live()) {
        let property = properties.iter().find(|it| it.key == example.key).unwrap();
        let (choices, layout) = (example.failure.choices, example.failure.layout);
        let entry = CorpusEntry { choices, layout, score: 1 };
        Store::new(database.path()).update_corpus(property, &[entry], &[]).unwrap();
        let examples = vec![(example.key, example.id)];
        database.forget(&Selection { examples, ..Selection::default() }).unwrap();
    }
}

/// The items of a JSON array.
pub fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().unwrap().iter()
}

/// For each line of the library that ends with `comment`: whether it is reached, if it counts at all.
fn reach_of(findings: &Value, comment: &str) -> Vec<Option<bool>> {
    let file = items(&findings["files"]).find(|file| file["path"] == "src/lib.rs").unwrap();
    let is_in = |list: &str, number: u64| items(&file[list]).any(|it| *it == number);
    let numbers = (1..).zip(LIB.lines()).filter(|(_, line)| line.ends_with(comment));
    let reach = |number| match is_in("reached", number) {
        true => Some(true),
        false => is_in("never_reached", number).then_some(false),
    };
    numbers.map(|(number, _)| reach(number)).collect()
}

/// The steps share one project, since each build of it takes seconds.
#[test]
fn coverage_shows_what_properties_reach() {
    let project = Project::new("meter", MANIFEST);
    project.write("gainsay.toml", "profile.default.literals = false");
    project.write("src/lib.rs", LIB);
    project.write("src/units.rs", "pub fn in_km(metres: u64) -> u64 {\r\n    metres / 1000\r\n}");
    project.write("src/more_tests.rs", "#[gainsay::given]\nfn is_in_a_file(_n: u8) {}");
    project.write("src/main.rs", "fn main() {\n    println!();\n}");
    project.write("tests/props.rs", include_str!("props.rs"));

    counts_only_properties_and_only_the_code_under_test(&project);
    says_it_in_the_terminal_and_the_report(&project);
    includes_the_corpus(&project);
    changes_no_verdict_and_no_database(&project);
    names_what_is_missing(&project);
}

fn counts_only_properties_and_only_the_code_under_test(project: &Project) {
    let findings = coverage(project, "--json").json();
    let files: Vec<_> = items(&findings["files"]).map(|file| &file["path"]).collect();
    assert_eq!(files, ["src/lib.rs", "src/main.rs", "src/units.rs"]);
    assert_eq!(reach_of(&findings, "// reached"), [Some(true)]);
    assert_eq!(reach_of(&findings, "// never"), [Some(false)]);
    assert_eq!(reach_of(&findings, "// by the corpus"), [Some(false)]);
    assert_eq!(reach_of(&findings, "// a test's"), [None; 4]);

    let reaches = items(&findings["properties"]).map(|property| {
        let files: Vec<_> = property["reached"].as_object().unwrap().keys().cloned().collect();
        assert_eq!(property["reaches_nothing"], files.is_empty());
        format!("{}: {}", property["name"].as_str().unwrap(), files.join(" "))
    });
    let expected = [
        "meter/file:tests/props.rs/converts: src/units.rs",
        "meter/file:tests/props.rs/only draws: ",
        "meter/lib/more_tests::is_in_a_file: ",
        "meter/lib/stands_in_the_open: ",
        "meter/lib/tests::is_empty: ",
        "meter/test:props/fares: src/lib.rs",
        "meter/test:props/is_behind_an_if: ",
        "meter/test:props/starts_the_program: src/main.rs",
    ];
    assert_eq!(reaches.collect::<Vec<_>>(), expected);
}

fn says_it_in_the_terminal_and_the_report(project: &Project) {
    let ran = coverage(project, "--lcov lcov.info").exits(0);
    let ran = ran.says("is_behind_an_if reaches none of the code under test\n");
    ran.says("src/units.rs: 3 of 3 lines").says("never 18-20      pub fn refund() -> bool {\n");
    let lcov = fs::read_to_string(project.root().join("lcov.info")).unwrap();
    assert!(lcov.contains("SF:src/units.rs\nDA:1,1\nDA:2,1\nDA:3,1\nLH:3\nLF:3\n"), "{lcov}");

    assert!(!project.root().join(DATABASE).exists());
    assert!(project.root().join(".gainsay/.gitignore").exists());
    let page = cargo(project, "gainsay report -o -").exits(0).never_says("warning:");
    let page = page.says("reaches none of the code under test");
    page.says("19 ✗     &quot;&lt;b&gt;&quot;.is_empty()").says("15 ✓     metres / 10");
}

fn includes_the_corpus(project: &Project) {
    Ran::of(project.cargo("test --test props fares").env("PLANT", "1")).exits(101);
    move_examples_to_the_corpus(project);
    let findings = coverage(project, "--only fares --json").json();
    assert_eq!(reach_of(&findings, "// by the corpus"), [Some(true)]);
}

fn changes_no_verdict_and_no_database(project: &Project) {
    let before = fs::read(project.root().join(DATABASE)).unwrap();
    let ran = coverage(project, "--include-ignored --only fails --only aborts").exits(0);
    let ran = ran.says("fails reaches 3 lines, and then fails").never_says("reaches none");
    ran.says("aborts fails, so what it reaches is not known");
    assert_eq!(fs::read(project.root().join(DATABASE)).unwrap(), before);
    let mut files = fs::read_dir(project.root()).unwrap().map(|entry| entry.unwrap().path());
    assert!(files.all(|file| file.extension().is_none_or(|it| it != "profraw")));
}

fn names_what_is_missing(project: &Project) {
    coverage(project, "--only is_no_property").exits(2).says("no test that was run holds a");

    // A compiler for which no tools are installed.
    let rustc = "#!/bin/sh\n[ $1 = -vV ] && rustc -vV | sed 's/^LLVM.*/LLVM version: 999.1/' && exit\n\
                 exec rustc \"$@\"";
    project.write("rustc.sh", rustc);
    let file = project.root().join("rustc.sh");
    fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = with_command_line(project.cargo("gainsay coverage"));
    let ran = Ran::of(command.env("RUSTC", file).env_remove("LLVM_COV")).exits(3);
    ran.says("of LLVM 999").says("rustup component add llvm-tools");
}
