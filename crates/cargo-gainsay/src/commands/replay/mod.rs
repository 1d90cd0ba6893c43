//! `cargo gainsay replay`.

mod attempt;
mod token;

use clap::Args;
use gainsay_engine::token::Token;
use gainsay_store::Key;

use self::attempt::{ReplayRequest, Runner};
pub use self::token::token;
use crate::cargo::Build;
use crate::catalog::{self, Match, StoredProperty, full_name};
use crate::exit::{CliError, Exit, Result};
use crate::output;
use crate::storage::Storage;
use crate::text::count;

/// Run stored examples again, with no search
///
/// A property runs all of its examples, and those that pass are marked as fixed. An id runs that
/// one case, and so does a token, whose test is found even after a rename. With no argument, every
/// property that has a failing example is run.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay replay
  cargo gainsay replay a_discount_is_never_negative
  cargo gainsay replay 3fa9c1 --release
  cargo gainsay replay gsGLsBwCGmAQECAAEAZQAArbRH")]
pub struct Replay {
    /// A property's name, the start of an example's id, a token, or @FILE for a file with a token
    #[arg(value_name = "NAME|ID|TOKEN")]
    what: Vec<String>,
    #[command(flatten)]
    build: Build,
}

impl Replay {
    pub fn run(self, storage: &Storage) -> Result {
        // A token needs no database.
        let are_tokens =
            !self.what.is_empty() && self.what.iter().all(|it| token::parse(it).is_some());
        let database = if are_tokens { storage.existing_or_new()? } else { storage.existing()? };
        let entries = catalog::load(&database)?;
        let (matches, tokens) = self.select(&entries)?;
        if matches.is_empty() && tokens.is_empty() {
            output::print_line("No stored example is failing.")?;
            return Ok(Exit::Clean);
        }

        let mut runner = Runner::new(&self.build, storage)?;
        let (mut replayed, mut missing) = (Vec::new(), 0);
        for token in &tokens {
            let results = token::replay(token, &entries, &mut runner)?;
            replayed.extend(results.into_iter().map(|has_passed| (None, has_passed)));
        }
        for Match { entry: StoredProperty { property, examples, .. }, by_id } in &matches {
            let example = examples.first().filter(|_| *by_id);
            let request = ReplayRequest {
                property: property.clone(),
                token: example.and_then(|example| token(property, example)),
                is_crash: example.is_some_and(|example| example.failure.crash),
            };
            match runner.run(&request)? {
                Some(has_passed) => replayed.push(((!by_id).then_some(property.key), has_passed)),
                None => {
                    output::warn(format!("no test or example runs {}.", full_name(property)));
                    missing += 1;
                }
            }
        }

        let (failed, in_doubt) = count_failed_and_in_doubt(&replayed, &catalog::load(&database)?);
        let doubts = if in_doubt > 0 { format!(", {in_doubt} in doubt") } else { String::new() };
        output::print_line(format!(
            "Replayed {}: {failed} failing, {} passing{doubts}.",
            count(replayed.len(), "property"),
            replayed.len() - failed - in_doubt
        ))?;
        if missing > 0 && failed == 0 {
            return Err(CliError::Usage(format!(
                "{} could not be replayed. Pass the --features that the test needs. If it was renamed, \
                 run `cargo gainsay move OLD NEW`, and if it is gone, `cargo gainsay prune --gone` or `forget`.",
                count(missing, "property")
            )));
        }
        Ok(Exit::found_if(failed > 0))
    }

    fn select(&self, entries: &[StoredProperty]) -> Result<(Vec<Match>, Vec<Token>)> {
        let (mut matches, mut tokens) = (Vec::new(), Vec::new());
        if self.what.is_empty() {
            let failing = entries.iter().filter(|entry| entry.failing().next().is_some());
            matches.extend(failing.map(|entry| Match { entry: entry.clone(), by_id: false }));
        }
        for what in &self.what {
            match (catalog::find(entries, what), token::parse(what)) {
                (Err(_), Some(token)) => tokens.push(token?),
                (found, _) => matches.push(found?),
            }
        }
        Ok((matches, tokens))
    }
}

/// Each replay has whether it passed, and its property's key if all of its examples ran. Only what is
/// stored `after` them tells of doubts, and of the failures that a test of 0.1.0 has returned.
fn count_failed_and_in_doubt(
    replayed: &[(Option<Key>, bool)],
    after: &[StoredProperty],
) -> (usize, usize) {
    let (mut failed, mut in_doubt) = (0, 0);
    for (key, has_passed) in replayed {
        let entry = after.iter().find(|entry| Some(entry.property.key) == *key);
        let (failing, doubted) =
            entry.map_or((0, 0), |it| (it.failing().count(), it.in_doubt().count()));
        if !has_passed || failing > doubted {
            failed += 1;
        } else if doubted > 0 {
            in_doubt += 1;
        }
    }
    (failed, in_doubt)
}
