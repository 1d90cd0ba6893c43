//! Wherever a property stands and however it is started, its failure can be run again.

use std::fs;
use std::path::Path;

use gainsay_store::{Database, Property, Store};

use crate::mall::Mall;
use crate::shelf::Ran;

const PROPS: &str = "-p desk --test props";

/// Rewrites the names of the one stored property, as 0.1.0 would have stored them.
fn store_as(mall: &Mall, file: &Path, rename: impl FnOnce(Property) -> Property) {
    let database = Database::open(mall.database()).unwrap();
    let property = database.properties().unwrap().value.remove(0);
    let examples = database.examples().unwrap().value;
    let example = examples.iter().find(|example| example.state.is_live()).unwrap();
    drop(database);
    fs::remove_file(mall.database()).unwrap();
    Store::new(file).save(&rename(property), &example.failure, None).unwrap();
}

fn fixed(mall: &Mall, arguments: &str) -> Ran {
    Ran::of(mall.command(arguments).env("FIXED", "1"))
}

#[test]
fn a_threads_name_is_not_taken_for_a_tests() {
    let mall = Mall::new();
    let report = mall.cargo(&format!("test {PROPS} threaded")).exits(101);
    mall.assert_replays(&report, &format!("cargo test {PROPS}"));
    assert!(mall.cargo("gainsay list --json").json()[0]["test"].is_null());

    store_as(&mall, &mall.database(), |property| Property {
        test: Some("big-stack".to_owned()),
        cargo_target: None,
        ..property
    });
    mall.cargo("gainsay prune --gone").says("only the name of a thread").says("Removed 0 examples");
    mall.cargo("gainsay replay").exits(1).says("1 failing, 0 passing");
    fixed(&mall, "gainsay replay").exits(0).says("0 failing, 1 passing");
    assert!(!mall.scratch("started").exists(), "a `main` was started");
}

#[test]
fn the_replay_line_has_the_target_and_the_features_that_cargo_built() {
    let mall = Mall::new();
    for arguments in [
        format!("test {PROPS} built"),
        format!("test {PROPS} --features extra gated"),
        format!("test {PROPS} --no-default-features bare"),
        "test -p desk --bench odd-one renamed".to_owned(),
        "run -p desk --example tour".to_owned(),
    ] {
        mall.assert_replays(&mall.cargo(&arguments).exits(101), &format!("cargo {arguments}"));
    }
    let report = mall.cargo(&format!("test {PROPS} macro"));
    mall.assert_replays(&report, &format!("cargo test {PROPS} 'r#macro'"));
    let mut timed = mall.command(&format!("test {PROPS} built"));
    let report = Ran::of(timed.env("GAINSAY_TIMEOUT", "1min"));
    mall.assert_replays(&report, &format!("GAINSAY_TIMEOUT=1min cargo test {PROPS} built"));

    let pruned = mall.cargo("gainsay prune --gone").exits(0).says("Removed 0 examples");
    pruned.says("the feature `extra`").says("renamed.rs still has the name `renamed`");
    fixed(&mall, "gainsay replay").exits(0).says("0 failing, 6 passing");
}

#[test]
fn a_main_of_its_own_is_run_once_and_never_to_list_it() {
    let mall = Mall::new();
    let starts = || fs::read_to_string(mall.scratch("started")).unwrap().len();
    let report = mall.cargo("test -p desk --test own-main").exits(101);
    mall.cargo("gainsay prune --gone").exits(0).says("Removed 0 examples");
    assert_eq!(starts(), 1);
    mall.assert_replays(&report, "cargo test -p desk --test own-main");
    mall.cargo("gainsay replay").exits(1).says("1 failing");
    mall.cargo("gainsay hunt -j 1 own-main").exits(1).says("FAILED desk/test:own-main/main");
    assert_eq!(starts(), 4);
}

#[test]
fn a_doctests_failure_is_replayed_in_every_edition() {
    let mall = Mall::new();
    for (package, features) in [("desk", " --all-features"), ("kiosk", "")] {
        let arguments = format!("test -p {package} --doc");
        mall.cargo(&arguments).exits(101).says("Saved in");
        let report = mall.cargo(&arguments).exits(101).says("replayed from");
        mall.assert_replays(&report, &format!("cargo {arguments}{features}"));
    }
    mall.cargo("gainsay list").says("2 properties, 2 examples").says("desk/doc/in a doctest");
    fixed(&mall, "gainsay replay").exits(1).says("1 failing, 1 passing");
}

#[test]
fn an_executable_that_is_started_directly_has_the_same_examples() {
    let mall = Mall::new();
    let executable = mall.executable(PROPS);
    mall.cargo(&format!("test {PROPS} built")).exits(101);
    let report = Ran::of(&mut mall.directly(&executable, "built")).says("replayed from");
    mall.assert_replays(&report, &format!("cargo test {PROPS} built"));

    // 0.1.0 stored it under no package, and made its tokens from that name.
    store_as(&mall, &mall.database(), |it| Property::new("", &it.target, &it.path));
    let mut show = mall.command("gainsay show --json");
    let shown = Ran::of(show.arg("with the builder")).json();
    let mut with_token = mall.directly(&executable, "built");
    with_token.env("GAINSAY_REPLAY", shown["examples"][0]["token"].as_str().unwrap());
    Ran::of(with_token.env("GAINSAY_DATABASE", "off")).says("failed on the case in GAINSAY_REPLAY");
    Ran::of(&mut mall.directly(&executable, "built")).says("replayed from");
    fixed(&mall, "gainsay replay").exits(0);
    mall.cargo("gainsay list --check").exits(0).says("0 failing, 2 fixed");
}

/// A real build in another layout or profile would compile every dependency again, so the
/// executable and its fingerprint are copied to where Cargo would put them.
#[test]
fn the_replay_line_is_right_in_either_layout_of_the_build_folder() {
    let mall = Mall::new();
    let built = mall.executable(&format!("{PROPS} --features extra"));
    let name = built.file_name().unwrap().to_str().unwrap();
    let (_, hash) = name.rsplit_once('-').unwrap();
    let file = "test-integration-test-props.json";
    let places = [format!("../.fingerprint/desk-{hash}"), "../fingerprint".to_owned()];
    let fingerprint =
        places.iter().find_map(|it| fs::read(built.with_file_name(it).join(file)).ok());

    let unit = format!("release/build/desk/{hash}");
    for (folder, fingerprints, options) in [
        (format!("{unit}/out"), format!("{unit}/fingerprint"), "--features extra --release"),
        ("ci/deps".into(), format!("ci/.fingerprint/desk-{hash}"), "--features extra --profile ci"),
        ("debug/deps".into(), "nowhere".into(), "--all-features"),
    ] {
        let (folder, fingerprints) = (mall.scratch(&folder), mall.scratch(&fingerprints));
        fs::create_dir_all(&folder).and(fs::create_dir_all(&fingerprints)).unwrap();
        fs::write(fingerprints.join(file), fingerprint.as_ref().unwrap()).unwrap();
        Ran::of(support::command("cp").arg(&built).arg(&folder)).exits(0);
        let report = Ran::of(&mut mall.directly(&folder.join(name), "gated"));
        assert!(report.replay_line().ends_with(&format!("{PROPS} {options} gated")), "{report:?}");
    }
}

#[test]
fn the_database_is_at_the_workspaces_root_whatever_lock_files_there_are() {
    let mall = Mall::new();
    let (root, member) = (mall.root(), mall.root().join("desk"));
    let by_default = |mut command: std::process::Command| {
        Ran::of(command.env_remove("GAINSAY_DATABASE").current_dir(&member))
    };
    fs::write(member.join("Cargo.lock"), "").unwrap();
    mall.cargo(&format!("test {PROPS} macro")).exits(101);
    store_as(&mall, &member.join(".gainsay/examples.db"), |property| property);
    by_default(mall.command("gainsay list")).says("cargo gainsay merge");

    by_default(mall.command(&format!("test {PROPS} macro"))).exits(101).says("replayed from");
    fs::remove_dir_all(member.join(".gainsay")).unwrap();
    assert!(root.join(".gainsay/examples.db").exists());
    by_default(mall.command("gainsay list --check")).exits(1);

    // With no variable of Cargo's, and from a folder that is in no workspace.
    let mut direct = mall.directly(&mall.executable(PROPS), "macro");
    Ran::of(direct.env_remove("GAINSAY_DATABASE").current_dir(mall.scratch("")))
        .says("replayed from");
}

#[test]
fn a_member_outside_the_root_has_the_same_names_in_every_checkout() {
    let mall = Mall::new();
    mall.cargo("test -p annex --lib").exits(101);
    mall.cargo("gainsay list").says("annex/file:../annex/src/lib.rs/in the annex");
}

#[test]
fn nextest_names_the_test_of_any_thread() {
    let mall = Mall::new();
    let report = mall.cargo(&format!("nextest run {PROPS} threaded")).exits(100);
    mall.assert_replays(&report, &format!("cargo test {PROPS} threaded"));
}

#[test]
fn nextest_names_the_root_where_an_archive_is_unpacked() {
    let mall = Mall::new();
    let mut test = mall.directly(&mall.executable(PROPS), "built");
    test.arg("--exact").env_remove("GAINSAY_DATABASE").env("NEXTEST_TEST_NAME", "built");
    test.env("NEXTEST_WORKSPACE_ROOT", mall.scratch("unpacked"));
    Ran::of(test.env("CARGO_MANIFEST_DIR", mall.scratch("unpacked/desk"))).exits(101);
    assert!(mall.scratch("unpacked/.gainsay/examples.db").exists());
}
