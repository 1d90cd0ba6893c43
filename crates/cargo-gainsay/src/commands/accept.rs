//! `cargo gainsay accept`.

use clap::Args;

use crate::catalog::{self, StoredProperty, full_name};
use crate::exit::{CliError, Exit, Result};
use crate::output::{self, BOLD, DIM};
use crate::storage::Storage;
use crate::text::{count, indented};

/// Take a failure that is in doubt for fixed, and keep the value that it has become
///
/// After an edit, a stored failure may make another value than the one that failed. If that value
/// passes, each run warns until you accept it or forget the example. The new value becomes a
/// regression example, and no merge or import brings the failure back.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay accept 3fa9c1
  cargo gainsay accept a_discount_is_never_negative
  cargo gainsay accept --all --dry-run")]
pub struct Accept {
    /// A property's name, or the start of an example's id
    #[arg(value_name = "NAME|ID", required_unless_present = "all")]
    what: Vec<String>,
    /// Accept every example that is in doubt
    #[arg(long, conflicts_with = "what")]
    all: bool,
    /// Show what would be accepted, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Accept {
    pub fn run(self, storage: &Storage) -> Result {
        let database = storage.existing()?;
        let mut entries = catalog::load(&database)?;
        if !self.all {
            entries =
                self.what.iter().map(|what| in_doubt(&entries, what)).collect::<Result<_>>()?;
        }

        let (mut accepted, mut text) = (Vec::new(), String::new());
        for entry in &entries {
            for (example, replay) in entry.in_doubt() {
                let item = (example.key, replay.clone());
                if accepted.contains(&item) {
                    continue;
                }
                let (name, id) = (full_name(&entry.property), example.short_id());
                text += &format!("{BOLD}{name}{BOLD:#}  {DIM}{id}{DIM:#}\n");
                text += &if replay.choices.is_empty() {
                    "  It is now discarded, so there is no value to keep.\n\n".to_owned()
                } else {
                    format!("{}\n", indented(&replay.value))
                };
                accepted.push(item);
            }
        }
        if !self.dry_run && !accepted.is_empty() {
            database.accept(&accepted)?;
        }
        let verb = if self.dry_run { "Would accept" } else { "Accepted" };
        output::print_line(format!("{text}{verb} {}.", count(accepted.len(), "example")))?;
        Ok(Exit::Clean)
    }
}

fn in_doubt(entries: &[StoredProperty], what: &str) -> Result<StoredProperty> {
    let entry = catalog::find(entries, what)?.entry;
    if entry.in_doubt().next().is_none() {
        return Err(CliError::Usage(format!(
            "`{what}` is not in doubt, so there is nothing to accept. If the warning came from \
             another machine, run the test here first. `cargo gainsay forget` removes any example."
        )));
    }
    Ok(entry)
}
