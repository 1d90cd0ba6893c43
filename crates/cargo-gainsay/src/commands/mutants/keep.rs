//! `--keep`: the case that killed a hard mutant goes into the user's database.

use std::path::{Path, PathBuf};

use gainsay_store::{Database, Store};

use super::cargo_mutants::{Progress, Tested};
use super::findings::Findings;
use crate::audit::TestResult;
use crate::catalog;
use crate::exit::{CliError, Result};
use crate::output::{self, heed};
use crate::storage::Storage;
use crate::text::count;

/// Saves the failing case of `run` in a database of its own. A flaky one would prove nothing.
pub fn save_failing_case(
    run: &TestResult,
    property: &str,
    scratch: &Path,
) -> Result<Option<PathBuf>> {
    let case = run.failing_case(property)?.filter(|(_, example)| !example.failure.flaky);
    let Some((property, example)) = case else { return Ok(None) };
    let folder = tempfile::tempdir_in(scratch);
    let folder = folder.map_err(|error| CliError::cannot("write in", scratch, error))?;
    let file = folder.keep().join("case.db");
    Database::open_or_new(&file)?.import(&[property], &[example])?;
    Ok(Some(file))
}

/// Stores the quickest killer of each mutant that took more than `easy` cases. Returns a
/// sentence for the user.
pub fn store_killers(
    tested: &[Tested],
    easy: u64,
    findings: &mut Findings,
    storage: &Storage,
) -> Result<String> {
    let store = Store::new(&storage.path);
    for (Tested { mutant, progress, .. }, found) in tested.iter().zip(&mut findings.mutants) {
        let Progress::Ran(detections) = progress else { continue };
        let kills = detections.iter().filter_map(|detection| detection.kill.as_ref());
        let mut kills: Vec<_> = kills.map(|kill| (kill.cases.unwrap_or(0), &kill.case)).collect();
        kills.sort_by_key(|(cases, _)| *cases);
        if kills.first().is_none_or(|(cases, _)| *cases <= easy) {
            continue;
        }
        let Some(file) = kills.iter().find_map(|(_, case)| case.as_ref()) else {
            output::warn(format!(
                "no case is kept for {}. It was killed by a flaky case, by an `#[example]`, by a \
                 run as a whole, or by a property that has no database.",
                mutant.name
            ));
            continue;
        };
        for entry in catalog::load(&Database::open(file)?)? {
            for example in &entry.examples {
                heed(store.keep_mutant_killer(&entry.property, &example.failure, &mutant.name)?);
                found.kept = Some(example.short_id());
            }
        }
    }
    Ok(match findings.mutants.iter().filter(|mutant| mutant.kept.is_some()).count() {
        0 => format!("No case was kept. A mutant is hard if it takes more than {easy} cases."),
        hard => format!(
            "Kept a case for {} in {}. `cargo test` now runs those first.",
            count(hard, "hard mutant"),
            storage.path.display()
        ),
    })
}
