//! Tells `cargo gainsay` which properties a test runs, and whether another seed is worth a turn.
//!
//! A line has tabs between its fields: `begin`, key, package, target and path; or `end`, the number
//! of valid cases, and `more` or `done`. The reader may be of another release, so fields and kinds
//! of line may only be added.

use crate::Outcome;
use crate::identity::Identity;
use crate::settings::Role;
use std::env;
use std::fs::OpenOptions;
use std::io::Write;

pub(super) fn begin(identity: &Identity, role: Role) {
    append(role, || {
        let key = identity.key();
        let names = [identity.package(), identity.target(), identity.path()];
        format!("begin\t{key}\t{}\n", names.map(|name| name.replace(['\t', '\n'], " ")).join("\t"))
    });
}

pub(super) fn end(outcome: &Outcome, role: Role, has_own_seed: bool) {
    append(role, || {
        let cases = outcome.statistics.valid_cases();
        let takes_a_seed = role == Role::Test || !has_own_seed;
        let is_open = outcome.failures.is_empty() && !outcome.statistics.is_exhaustive();
        let rest = if takes_a_seed && is_open && cases > 0 { "more" } else { "done" };
        format!("end\t{cases}\t{rest}\n")
    });
}

fn append(role: Role, line: impl FnOnce() -> String) {
    if role != Role::Nested
        && let Some(path) = env::var_os("GAINSAY_HUNT_LOG")
        && let Ok(mut file) = OpenOptions::new().create(true).append(true).open(path)
    {
        // The log only steers a hunt, so trouble with it must not fail the test.
        let _ = file.write_all(line().as_bytes());
    }
}
