//! `cargo gainsay export`.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use gainsay_store::{Database, Example, State};

use super::import;
use crate::catalog;
use crate::exit::{CliError, Exit, Result};
use crate::output::{self, heed};
use crate::storage::Storage;
use crate::text::count;
use crate::text_form::{self, Records};

/// Write the examples as text that can be committed and diffed
///
/// If the file already holds an export, the two are merged, so that what others have added to it or
/// forgotten is kept.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay export -o gainsay-examples.jsonl
  cargo gainsay export discount")]
pub struct Export {
    /// Only properties whose name contains this
    filter: Option<String>,
    /// The file to write [default: the standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Export {
    pub fn run(self, storage: &Storage) -> Result {
        let mut records = self.records(&storage.existing()?)?;
        if let Some(path) = self.output.as_deref().filter(|path| holds_an_export(path)) {
            let earlier = import::read(path).map_err(|reason| {
                let remedy = "Nothing was changed. Mend the file, or delete it to start afresh.";
                CliError::cannot("update", path, format!("{reason}. {remedy}"))
            })?;
            let kept = merge(&mut records, earlier);
            if kept > 0 {
                output::warn(format!(
                    "{} keeps {} that did not come from the database. `cargo gainsay import` \
                     brings the database up to date.",
                    path.display(),
                    count(kept, "line")
                ));
            }
        }
        drop_needless_marks(&mut records.examples);
        output::write_to(self.output.as_deref(), |out| text_form::write(&records, out))?;
        Ok(Exit::Clean)
    }

    fn records(&self, database: &Database) -> Result<Records> {
        let (mut properties, mut examples) =
            (heed(database.properties()?), heed(database.examples()?));
        let mut keys: HashSet<_> = properties.iter().map(|property| property.key).collect();
        let nameless = examples.iter().filter(|example| keys.insert(example.key));
        properties.extend(nameless.map(|example| catalog::unnamed(example.key)));
        properties.retain(|property| catalog::matches_filter(property, self.filter.as_deref()));
        let chosen: HashSet<_> = properties.iter().map(|property| property.key).collect();
        examples.retain(|example| chosen.contains(&example.key));
        Ok(Records { properties, examples })
    }
}

/// Whether the file was written by `export`, whatever has happened to it since.
fn holds_an_export(path: &Path) -> bool {
    const ENOUGH_BYTES: u64 = 4096;
    let mut start = Vec::new();
    path != Path::new("-")
        && path.is_file()
        && File::open(path).and_then(|file| file.take(ENOUGH_BYTES).read_to_end(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).lines().any(text_form::is_export_line)
}

/// Keeps the later version of each example, and counts those that came from `earlier`.
fn merge(records: &mut Records, earlier: Records) -> usize {
    let mut keys: HashSet<_> = records.properties.iter().map(|property| property.key).collect();
    let unknown = earlier.properties.into_iter().filter(|property| keys.insert(property.key));
    records.properties.extend(unknown);

    let own = records.examples.drain(..).map(|example| ((example.key, example.id), example));
    let mut latest: HashMap<_, _> = own.collect();
    let mut kept = HashSet::new();
    for example in earlier.examples {
        let name = (example.key, example.id);
        if latest.get(&name).is_none_or(|own| own.version() < example.version()) {
            kept.insert(name);
            latest.insert(name, example);
        }
    }
    records.examples = latest.into_values().collect();
    kept.len()
}

/// Shrinking leaves a mark for each larger form of a failure. While the failure itself is stored, it
/// does no harm if an old copy brings such a form back. So those marks are needed only for a property
/// of which something has been forgotten or moved.
fn drop_needless_marks(examples: &mut Vec<Example>) {
    let forgotten =
        examples.iter().filter(|example| matches!(example.state, State::Forgotten | State::Moved));
    let keys: HashSet<_> = forgotten.map(|example| example.key).collect();
    examples.retain(|example| example.state != State::Replaced || keys.contains(&example.key));
}
