//! Cases in a child process: crashes and hangs as failures, and nothing left behind.

mod combined;
mod crashes;
mod passing;
mod processes;
mod scope;
mod several_checks;
mod stored;

use support::{Printed, Run, Sandbox};

/// Whether a test has set this variable for its subject.
fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some()
}

/// Runs a subject in a new sandbox.
fn run(test: &str, variables: &[(&str, &str)]) -> Printed {
    Sandbox::default().test(test).envs(variables.to_vec()).run()
}

/// Asserts that a test failed, and that its process lived to say so.
#[track_caller]
fn survived(printed: Printed) -> Printed {
    printed.failed().says_once("test result: FAILED").never_says("flaky")
}

/// Adds this process's id as a line to a file in the sandbox.
fn sign(file: &str) {
    use std::io::Write;
    let mut file = std::fs::File::options().create(true).append(true).open(file).unwrap();
    file.write_all(format!("{}\n", std::process::id()).as_bytes()).unwrap();
}

fn signatures(sandbox: &Sandbox, file: &str) -> Vec<u32> {
    let text = std::fs::read_to_string(sandbox.root().join(file)).unwrap_or_default();
    text.lines().map(|line| line.parse().unwrap()).collect()
}
