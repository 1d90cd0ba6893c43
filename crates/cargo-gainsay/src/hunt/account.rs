//! What a hunt says of a turn that did not pass.

use std::process::ExitStatus;

use crate::running_test::RunningTest;

/// Lines shown of the output of a test that failed with no report.
const LINES_SHOWN: usize = 20;

/// The exit code of libtest when a test has failed.
pub const TEST_FAILED: i32 = 101;

/// How a property's turn went wrong.
pub fn account(process: &RunningTest, seed: u64, status: Option<ExitStatus>) -> String {
    let output = process.output();
    let lines: Vec<_> =
        output.trim().lines().filter(|line| !gainsay::__cli::github::is_ours(line)).collect();
    let report = lines.iter().rposition(|line| line.starts_with("Property `"));
    let shown = lines[report.unwrap_or(lines.len().saturating_sub(LINES_SHOWN))..].join("\n");
    let account = match status {
        Some(status) if status.code() == Some(TEST_FAILED) => shown,
        Some(status) => format!("{shown}\nThe process died ({status}), with GAINSAY_SEED={seed}."),
        None => format!(
            "{shown}\nIt was still running after the time and the grace, with GAINSAY_SEED={seed}, \
             and was stopped. To find and store a case that hangs, give the property a `timeout`."
        ),
    };
    account.trim_start().to_owned()
}
