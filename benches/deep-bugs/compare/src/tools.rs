//! Runs one tool once on one bug, and reads the meter.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, process};

/// Those of cargo-fuzz with `--sanitizer none`.
const LIBFUZZER_FLAGS: &str = "--cfg=fuzzing -Ccodegen-units=1 -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=4 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table -Cllvm-args=-sanitizer-coverage-trace-compares \
    -Cllvm-args=-simplifycfg-branch-fold-threshold=0";

/// With these, short texts and slices too are compared by a call of `memcmp`, which libFuzzer intercepts.
const MEMCMP_FLAGS: &str =
    "-Cllvm-args=-max-loads-per-memcmp=0 -Cllvm-args=-max-loads-per-memcmp-opt-size=0";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Hunt,
    LibFuzzer { with_memcmp: bool },
}

/// What one run took until it found the bug or reached the limit.
#[derive(Clone, Copy)]
pub struct Run {
    pub is_found: bool,
    pub executions: u64,
    pub seconds: f64,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this is a member of the workspace")
}

impl Tool {
    /// It builds what it needs. A hunt takes no seed, and starts from an empty database.
    pub fn run(self, bug: &str, seed: u64, limit: u64) -> Run {
        let scratch = root().join("target").join(format!("run-{}", process::id()));
        fs::create_dir_all(&scratch).expect("the target folder is writable");
        let mut command = match self {
            Tool::Hunt => hunt(bug, &scratch),
            Tool::LibFuzzer { with_memcmp } => {
                let mut fuzzer = Command::new(build_libfuzzer(bug, with_memcmp));
                fuzzer.arg(format!("-seed={}", seed + 1)).current_dir(&scratch);
                fuzzer
            }
        };
        let meter = scratch.join("meter");
        command.env("METER_FILE", &meter).env("METER_LIMIT", limit.to_string());
        let output = command.env("RUST_BACKTRACE", "0").output().expect("the tool can be started");
        let run = read_meter(&fs::read_to_string(meter).unwrap_or_default());
        fs::remove_dir_all(scratch).expect("the target folder is writable");
        let said = String::from_utf8_lossy(&output.stderr);
        run.unwrap_or_else(|| panic!("a run on {bug} ended before its limit:\n{said}"))
    }
}

fn hunt(bug: &str, scratch: &Path) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.args("gainsay hunt --release -j 1 --time 1h -p deep-bugs".split(' '));
    cargo.arg(format!("test:hunted/{bug}")).arg("--database").arg(scratch.join("examples.db"));
    // The planted bugs have their constants in this package's source.
    cargo.env("GAINSAY_LITERALS", "0").current_dir(root());
    cargo
}

fn build_libfuzzer(bug: &str, with_memcmp: bool) -> PathBuf {
    let (folder, flags) = match with_memcmp {
        true => ("libfuzzer-memcmp", format!("{LIBFUZZER_FLAGS} {MEMCMP_FLAGS}")),
        false => ("libfuzzer", LIBFUZZER_FLAGS.to_owned()),
    };
    let (folder, host) = (root().join("target").join(folder), host());
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--quiet", "--release", "-p", "libfuzzer", "--target", &host]);
    cargo.arg("--target-dir").arg(&folder).env("RUSTFLAGS", flags).env("BUG", bug);
    let built = cargo.current_dir(root()).stdout(Stdio::null()).status();
    assert!(built.is_ok_and(|status| status.success()), "libFuzzer's target did not build");
    folder.join(host).join("release/libfuzzer")
}

fn host() -> String {
    let printed = Command::new("rustc").args(["--print", "host-tuple"]).output();
    String::from_utf8_lossy(&printed.expect("rustc can be started").stdout).trim().to_owned()
}

/// Adds up the lines of the processes, up to the first that ended the search.
fn read_meter(lines: &str) -> Option<Run> {
    let mut run = Run { is_found: false, executions: 0, seconds: 0.0 };
    for line in lines.lines() {
        let [ending, executions, seconds] = line.split(' ').collect::<Vec<_>>()[..] else { break };
        run.executions += executions.parse::<u64>().ok()?;
        run.seconds += seconds.parse::<f64>().ok()?;
        if ending != "paused" {
            return Some(Run { is_found: ending == "found", ..run });
        }
    }
    None
}
