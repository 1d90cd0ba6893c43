//! Finds the tests that stored properties may have been renamed to.
//!
//! Only a test knows what it draws. So the tests run, with no search, on a scratch database that
//! holds just those properties, and each says whose examples it could borrow.

use std::collections::HashSet;
use std::io;
use std::process::Stdio;

use gainsay_store::{Database, Key, Property};

use crate::cargo::TestBinary;
use crate::catalog::StoredProperty;
use crate::exit::{CliError, Result};
use crate::hunt_log::HuntLog;
use crate::output;

/// The properties of today's tests, and which of the old examples each can run.
#[derive(Default)]
pub struct RenameCandidates {
    /// Every property that has run.
    pub properties: Vec<Property>,
    fits: Vec<Fit>,
}

struct Fit {
    old: Key,
    new: Property,
    /// Whether `new` has passed, and how unlike the names are. The lowest is the likeliest rename.
    rank: (bool, u8),
}

impl RenameCandidates {
    pub fn of(gone: &[StoredProperty], binaries: &[TestBinary]) -> Result<Self> {
        let cannot = |error: io::Error| CliError::File(format!("cannot run the tests: {error}"));
        let folder = tempfile::tempdir().map_err(cannot)?;
        let database = Database::open_or_new(folder.path().join("examples.db"))?;
        let properties: Vec<_> = gone.iter().map(|entry| entry.property.clone()).collect();
        let examples: Vec<_> = gone.iter().flat_map(|entry| entry.examples.clone()).collect();
        database.import(&properties, &examples)?;

        output::status("Running the tests with no search, to see whether one has been renamed.");
        let mut candidates = Self::default();
        // A `main` of a target's own may do anything.
        for binary in binaries.iter().filter(|it| it.uses_libtest && !it.tests.is_empty()) {
            let mut command = binary.command();
            command.env("GAINSAY_DATABASE", database.path()).env("GAINSAY_PHASES", "stored");
            command.env_remove("GAINSAY_REPLAY").stdout(Stdio::null()).stderr(Stdio::null());
            let log = HuntLog::of(&mut command).map_err(cannot)?;
            command.status().map_err(cannot)?;
            let log = log.read();

            let unpassed: HashSet<_> = log.unpassed().collect();
            let cargo_target = Some(binary.cargo_target());
            let located = |property| Property { cargo_target: cargo_target.clone(), ..property };
            candidates.properties.extend(log.begun.into_iter().map(located));
            candidates.fits.extend(log.fits.into_iter().map(|(old, new, unlikeness)| Fit {
                old,
                rank: (!unpassed.contains(&new.key), unlikeness),
                new: located(new),
            }));
        }
        Ok(candidates)
    }

    /// The properties that the examples of `old` fit best.
    pub fn successors_of(&self, old: &Key) -> Vec<Property> {
        let fits = self.fits.iter().filter(|fit| fit.old == *old);
        let best = fits.clone().map(|fit| fit.rank).min();
        let mut successors: Vec<_> =
            fits.filter(|fit| Some(fit.rank) == best).map(|fit| fit.new.clone()).collect();
        successors.sort();
        successors.dedup();
        successors
    }
}
