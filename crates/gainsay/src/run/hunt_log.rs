//! Tells `cargo gainsay` which properties a test runs, and whether another seed is worth a turn.
//!
//! An entry has its kind, these fields, and then the property's package, target and path:
//!
//! - `begin`: none;
//! - `progress`, from a guided search: its valid cases and its edges so far, and the time of its last
//!   new edge in milliseconds since 1970, which is empty if it has found none;
//! - `behind`, after a `progress`: none. The search is still running the stored corpus;
//! - `warning`: a text for the user;
//! - `fits`: how unlike the two are as a number, and the three names of a property that is gone, whose
//!   example fits this one;
//! - `tried`, just before `end`: the number of examples and valid cases together;
//! - `end`: the number of valid cases, `more` or `done`, and `passed` or `failed`.
//!
//! The reader may be of another release, so fields and kinds of entry may only be added.

use crate::Outcome;
use crate::property::identity::{Identity, KeyNames, Likeness};
use crate::property::settings::Role;
use gainsay_engine::vecs::ToVec;
use std::env;
use std::fs::OpenOptions;
use std::io::Write;
use std::time::{SystemTime, UNIX_EPOCH};

/// The variable that names the log.
pub(super) const VARIABLE: &str = "GAINSAY_HUNT_LOG";

/// An isolated child gets the log under this name. It tells only of its search, and leaves `begin` and
/// `end` to its parent.
pub(super) const VARIABLE_OF_CHILD: &str = "GAINSAY_HUNT_LOG_OF_PARENT";

// UTF-8 has neither byte, so a name needs no escapes.
const BETWEEN_FIELDS: u8 = 0xfe;
const END_OF_ENTRY: u8 = 0xff;

/// How far a guided search has come.
pub(super) struct Progress {
    pub(super) cases: u64,
    pub(super) edges: usize,
    pub(super) last_new_edge: Option<SystemTime>,
}

pub(super) fn progress(identity: &Identity, Progress { cases, edges, last_new_edge }: Progress) {
    let time = last_new_edge.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let time = time.map(|time| time.as_millis().to_string()).unwrap_or_default();
    let fields = vec!["progress".into(), cases.to_string(), edges.to_string(), time];
    append_to(&[VARIABLE, VARIABLE_OF_CHILD], identity, &|| fields.clone());
}

pub(super) fn behind(identity: &Identity) {
    append_to(&[VARIABLE, VARIABLE_OF_CHILD], identity, &|| vec!["behind".into()]);
}

pub(super) fn warning(identity: &Identity, text: &str) {
    append_to(&[VARIABLE, VARIABLE_OF_CHILD], identity, &|| vec!["warning".into(), text.into()]);
}

pub(super) fn begin(identity: &Identity, role: Role) {
    append(role, identity, &|| vec!["begin".into()]);
}

pub(super) fn end(identity: &Identity, outcome: &Outcome, role: Role, has_own_seed: bool) {
    let tried = outcome.statistics.examples() + outcome.statistics.valid_cases();
    append(role, identity, &|| vec!["tried".into(), tried.to_string()]);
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
    if role != Role::Nested {
        append_to(&[VARIABLE], identity, fields);
    }
}

fn append_to(variables: &[&str], identity: &Identity, fields: &dyn Fn() -> Vec<String>) {
    if let Some(path) = variables.iter().find_map(env::var_os)
        && let Ok(mut file) = OpenOptions::new().create(true).append(true).open(path)
    {
        let KeyNames { package, target, path } = identity.names();
        let fields =
            [fields(), vec![package, target, path]].concat().map_to_vec(String::into_bytes);
        let mut entry = fields.join(&BETWEEN_FIELDS);
        entry.push(END_OF_ENTRY);
        // The log only steers a hunt, so trouble with it must not fail the test.
        let _ = file.write_all(&entry);
    }
}
