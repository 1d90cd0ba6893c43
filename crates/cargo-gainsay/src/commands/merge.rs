//! `cargo gainsay merge`.

use std::path::PathBuf;

use clap::Args;
use gainsay_store::{Database, Merged};

use crate::exit::{Exit, Result};
use crate::output;
use crate::storage::Storage;
use crate::text::count;

/// Join other databases into this one, such as those of CI shards
///
/// The result is the same in any order and however often a file is merged. If one file cannot be
/// read, nothing is changed.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay merge ~/Downloads/examples.db
  cargo gainsay merge shards/*/examples.db --database all.db")]
pub struct Merge {
    /// The databases to read
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Merge {
    pub fn run(self, storage: &Storage) -> Result {
        let sources =
            self.files.iter().map(Database::open).collect::<std::result::Result<Vec<_>, _>>()?;
        let (merged, warnings) = storage.existing_or_new()?.merge(&sources)?;
        warnings.iter().for_each(output::warn);
        print_merged(&format!("Merged {}", count(sources.len(), "file")), merged, storage)
    }
}

pub fn print_merged(
    action: &str,
    Merged { added, updated, removed }: Merged,
    storage: &Storage,
) -> Result {
    let (path, added) = (storage.path.display(), count(added, "example"));
    output::print_line(format!(
        "{action} into {path}: {added} added, {updated} updated, {removed} removed."
    ))?;
    Ok(Exit::Clean)
}
