//! Tells `cargo gainsay` which properties a test runs, and whether another seed is worth a turn.
//!
//! An entry's fields are `begin`, package, target and path; or `end`, the number of valid cases,
//! `more` or `done`, `passed` or `failed`, and the same three names; or `fits`, how unlike the
//! two are as a number, the names of a property that is gone, and the names of the one that its
//! example fits. The reader may be of another
//! release, so fields and kinds of entry may only be added.

use crate::Outcome;
use crate::property::identity::{Identity, KeyNames, Likeness};
use crate::property::settings::Role;
use std::env;
use std::fs::OpenOptions;
use std::io::Write;

// UTF-8 has neither byte, so a name needs no escapes.
const BETWEEN_FIELDS: u8 = 0xfe;
const END_OF_ENTRY: u8 = 0xff;

pub(super) fn begin(identity: &Identity, role: Role) {
    append(role, identity, &|| vec!["begin".into()]);
}

pub(super) fn end(identity: &Identity, outcome: &Outcome, role: Role, has_own_seed: bool) {
    append(role, identity, &|| {
        let cases = outcome.statistics.valid_cases();
        let takes_a_seed = role == Role::Test || !has_own_seed;
        let is_open = outcome.failures.is_empty() && !outcome.statistics.is_exhaustive();
        let rest = if takes_a_seed && is_open && cases > 0 { "more" } else { "done" };
        let verdict = if outcome.failures.is_empty() { "passed" } else { "failed" };
        vec!["end".into(), cases.to_string(), rest.into(), verdict.into()]
    });
}

pub(super) fn fits(identity: &Identity, role: Role, lender: &KeyNames, likeness: Likeness) {
    append(role, identity, &|| {
        let KeyNames { package, target, path } = lender.clone();
        vec!["fits".into(), (likeness as u8).to_string(), package, target, path]
    });
}

fn append(role: Role, identity: &Identity, fields: &dyn Fn() -> Vec<String>) {
    if role != Role::Nested
        && let Some(path) = env::var_os("GAINSAY_HUNT_LOG")
        && let Ok(mut file) = OpenOptions::new().create(true).append(true).open(path)
    {
        let KeyNames { package, target, path } = identity.names();
        let fields = fields().into_iter().chain([package, target, path]);
        let fields: Vec<_> = fields.map(String::into_bytes).collect();
        let mut entry = fields.join(&BETWEEN_FIELDS);
        entry.push(END_OF_ENTRY);
        // The log only steers a hunt, so trouble with it must not fail the test.
        let _ = file.write_all(&entry);
    }
}
