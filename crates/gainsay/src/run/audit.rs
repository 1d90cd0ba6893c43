//! How a test runs for `cargo gainsay mutants` and `coverage`, which ask only whether a property
//! fails, and after how many cases.

use super::Run;
use crate::property::identity::Identity;
use crate::property::settings::{Role, Settings};
use std::env;

/// Holds the full name of the one property of the test that is to run, or [`ALL`].
const VARIABLE: &str = "GAINSAY_AUDIT";
const ALL: &str = "*";

/// `run` and `find` are left as they are, since their test goes on with what they return.
pub(super) fn adapt(settings: &mut Settings, identity: &Identity) {
    if settings.role == Role::Test
        && let Some(audited) = env::var_os(VARIABLE)
    {
        settings.stop_at_first_failure();
        if audited != ALL && audited != *identity.names().to_string() {
            settings.run_nothing();
        }
    }
}

impl Run<'_> {
    /// Whether the examples that have not run yet are to be left out.
    pub(super) fn has_stopped(&self) -> bool {
        self.settings.stops_at_first_failure && !self.counterexamples.is_empty()
    }
}
