//! `gainsay.toml`, and its place among the other sources of settings.

use gainsay::prelude::*;
use std::process::Command;
use support::{Printed, Run, Sandbox};

const LANES: &str = r#"
[profile.default]
cases = 11
seed = 7
verbosity = "verbose"

[profile.ci]
cases = 0x16 # for pull requests

[profile.night]
time = "20ms"
seed = "random"

[profile.regressions]
phases = ["explicit", "stored"]

[profile.strict.health]
filter_too_much = "deny"
"#;

#[given]
#[ignore = "run by the tests beside it"]
fn subject_plain(_n: u64) {}

#[given]
#[settings(cases = 33)]
#[ignore = "run by the tests beside it"]
fn subject_own_cases(_n: u64) {}

#[given(n = 0..1000)]
#[settings(cases = 100)]
#[ignore = "run by the tests beside it"]
fn subject_picky(n: u32) {
    assume(n % 20 == 3);
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_builder() {
    let outcome = Property::new("builder").cases(55).run(|case| _ = case.draw(any::<u64>()));
    println!("{} cases with seed {}.", outcome.statistics().valid_cases(), outcome.seed());
}

#[given]
#[ignore = "run by the tests beside it"]
fn subject_slow(_flag: bool) {
    std::thread::sleep(std::time::Duration::from_millis(400));
}

fn with(file: impl AsRef<[u8]>, test: &str, prepare: impl FnOnce(&mut Command)) -> Printed {
    let sandbox = Sandbox::default();
    sandbox.write("gainsay.toml", file);
    let mut command = sandbox.test(&format!("profiles::subject_{test}"));
    prepare(command.arg("--nocapture"));
    command.run()
}

fn in_lane(profile: &str, test: &str) -> Printed {
    with(LANES, test, |command| _ = command.env("GAINSAY_PROFILE", profile))
}

#[test]
fn a_profile_builds_on_the_default_one() {
    in_lane("", "plain").passed().says("passed 11 cases");
    in_lane("ci", "plain").passed().says("passed 22 cases");
    in_lane("ci", "builder").passed().says("with seed 7.");
    in_lane("night", "builder").passed().never_says("with seed 7.");
    in_lane("regressions", "plain").passed().says("passed 0 cases");
    in_lane("ci", "picky").passed().says("warning: filter_too_much");
    in_lane("strict", "picky").failed().says("set to deny fired: filter_too_much");
}

#[test]
fn a_profiles_timeout_outranks_the_default_profiles_isolate() {
    let file =
        "[profile.default]\nisolate = false\nexplain = false\n[profile.ci]\ntimeout = '50ms'\n";
    let in_ci = |command: &mut Command| _ = command.env("GAINSAY_PROFILE", "ci");
    with(file, "slow", in_ci).failed().says("50ms");
    with(format!("{file}isolate = false"), "slow", in_ci).passed();
}

#[test]
fn the_file_is_below_the_tests_settings_and_the_environment() {
    in_lane("ci", "own_cases").passed().says("passed 33 cases");
    let variables =
        |command: &mut Command| _ = command.envs([("GAINSAY_CASES", "44"), ("GAINSAY_SEED", "8")]);
    with(LANES, "plain", variables).passed().says("passed 44 cases");
    with(LANES, "own_cases", variables).passed().says("passed 44 cases");
    with(LANES, "builder", variables).passed().says("55 cases with seed 8.");
}

#[test]
fn the_greatest_seed_can_be_written_as_a_number() {
    let file = format!("[profile.default]\nseed = {}", u64::MAX);
    with(file, "builder", |_| ()).passed().says(&format!("with seed {}.", u64::MAX));
}

#[test]
fn a_file_from_windows_reads_like_a_clean_one() {
    let file = format!("\u{feff}{}", LANES.trim_start().replace('\n', "\r\n"));
    with(&file, "plain", |_| ()).passed().says("passed 11 cases");
    with(file + "sed = 1\r\n", "plain", |_| ()).failed().says("gainsay.toml:18: ");
}

#[test]
fn a_mistake_is_named_with_its_line_and_the_nearest_name() {
    let mistakes = [
        (
            "[profile.night]\n\ncaess = 5",
            ":3: unknown key `caess`. Give the nearest valid name, `cases`",
        ),
        ("[profile.default]\nmax-failures = 2", "nearest valid name, `max_failures`"),
        ("[profile.default]\ncases = -5", ":2: bad value for `cases`. Give a whole number above"),
        ("[profile.default]\ncases = 1.000", ":2: bad value for `cases`. Give a whole number"),
        ("[profile.default]\ndatabase = ' '", ":2: bad value for `database`. Give the path"),
        ("[profile.default]\ntime = 30", ":2: bad value for `time`. Give a time above zero with"),
        ("[profile.default]\nexplain = 'maybe'", ":2: bad value for `explain`. Give true or false"),
        ("[profile.default]\ndatabase = true", ":2: bad value for `database`"),
        (
            "[profile.a]\nphases = [\n'stored',\n'serch']",
            ":4: bad value for `phases`. Give the nearest valid name, `search`",
        ),
        (
            "[profile.a.health]\ntoo_slwo = 'deny'",
            ":2: bad value for `health`. Give the nearest valid name, `too_slow`",
        ),
        ("cases = 5", ":1: `cases` is outside any profile"),
        ("[profile]\ncases = 5", ":2: `cases` is outside any profile"),
        ("\n[profiles.ci]", ":2: unknown table `profiles`"),
        ("[profile.default]\ntime = 30s", ":2: this is not TOML"),
        ("[profile.default]\ncases = 1\ncases = 2", ":3: this is not TOML"),
    ];
    for (file, error) in mistakes {
        with(file, "plain", |_| ()).failed().says("usage error: gainsay.toml:").says(error);
    }
    with(b"\xff\xfe[\0", "plain", |_| ()).failed().says("Save it as UTF-8");
    with("#".repeat(2 << 20), "plain", |_| ()).failed().says("over the limit");
    with(format!("a = {}", "[".repeat(100_000)), "plain", |_| ()).failed().says("not TOML");
}

#[test]
fn a_profile_that_does_not_exist_is_an_error() {
    in_lane("nigth", "plain")
        .failed()
        .says("no such profile. Give the nearest valid name, `night`");
    let sandbox = Sandbox::default();
    let mut test = sandbox.test("profiles::subject_plain");
    test.env("GAINSAY_PROFILE", "ci").run().failed().says("is \"ci\", but there is no ");
}

#[given(n = 0..1000)]
#[ignore = "run by the tests beside it"]
fn subject_failing(n: u32) {
    assert!(n < 10);
}

#[test]
fn a_database_that_is_off_leaves_no_file() {
    for off in ["'OFF'", "'off '", "false", "0"] {
        let sandbox = Sandbox::default();
        sandbox.write("gainsay.toml", format!("[profile.default]\ndatabase = {off}"));
        let files = || sandbox.root().read_dir().unwrap().count();
        let before = files();
        sandbox.test("profiles::subject_failing").run().failed().says("n = 10");
        assert_eq!(files(), before, "{off}");
    }
}

#[test]
fn a_profile_can_take_back_the_default_ones_limits() {
    let file = "[profile.default]\ntimeout = '1ms'\ndeadline = '1ms'\n\
                [profile.debugger]\ntimeout = 'Off'\ndeadline = false\ncases = 1";
    with(file, "slow", |command| _ = command.env("GAINSAY_PROFILE", "debugger")).passed();
}

#[test]
fn a_file_in_a_member_of_the_workspace_is_not_ignored_in_silence() {
    let sandbox = Sandbox::default();
    let member = sandbox.root().join("member");
    std::fs::create_dir(&member).unwrap();
    sandbox.write("Cargo.toml", "[workspace]\nmembers = ['member']");
    sandbox.write("member/Cargo.toml", "[package]\nname = 'member'\n[lib]\npath = 'lib.rs'");
    sandbox.write("member/gainsay.toml", LANES);
    let mut test = sandbox.test("profiles::subject_plain");
    let printed = test.env("CARGO_MANIFEST_DIR", member).run().passed();
    printed.says_once("gainsay.toml is ignored. Move its settings to the workspace root");
    in_lane("", "plain").passed().never_says("is ignored");
}
