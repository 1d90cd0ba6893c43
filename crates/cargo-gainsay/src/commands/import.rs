//! `cargo gainsay import`.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use clap::Args;
use gainsay_store::Property;

use super::crash;
use super::merge::print_merged;
use crate::cargo::Build;
use crate::catalog;
use crate::exit::{CliError, Result};
use crate::output;
use crate::storage::Storage;
use crate::text::count;
use crate::text_form::{self, MAX_IMPORT_BYTES, Records};

/// Merge exported examples into the database, or store the crashes that a fuzzer found
///
/// If one line cannot be read, nothing is changed.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay import gainsay-examples.jsonl
  cargo gainsay import --crash parses fuzz/artifacts/parses/crash-*")]
pub struct Import {
    /// The files to read; `-` is the standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Take the files as a fuzzer's inputs for this property, for its next run to shrink
    #[arg(long, value_name = "NAME")]
    crash: Option<String>,
    /// Replay the inputs in a child process, since they abort or overflow the stack
    #[arg(long, requires = "crash")]
    isolate: bool,
    #[command(flatten)]
    build: Build,
}

impl Import {
    pub fn run(self, storage: &Storage) -> Result {
        if let Some(name) = &self.crash {
            return crash::import(name, &self.files, self.isolate, &self.build, storage);
        }
        let database = storage.existing_or_new()?;
        let mut all = Records::default();
        for path in &self.files {
            let records = read(path).map_err(|reason| {
                let path =
                    if path == Path::new("-") { Path::new("the standard input") } else { path };
                CliError::cannot("import", path, format!("{reason}. Nothing was changed."))
            })?;
            records.properties.iter().for_each(warn_if_renamed);
            all.properties.extend(records.properties);
            all.examples.extend(records.examples);
        }
        let merged = database.import(&all.properties, &all.examples)?;
        print_merged(&format!("Imported {}", count(self.files.len(), "file")), merged, storage)
    }
}

/// A search and replace that renames a test also reaches the export, and leaves the key as it was.
fn warn_if_renamed(property: &Property) {
    let Property { package, target, path, key, .. } = property;
    let expected = Property::new(package, target, path).key;
    if *key != expected && *property != catalog::unnamed(*key) {
        output::warn(format!(
            "the names of {} do not match its key, so that test will not run its examples. If you \
             renamed it, replace {} with {} throughout the export, and import that.",
            catalog::full_name(property),
            hex::encode(key),
            hex::encode(expected)
        ));
    }
}

pub fn read(path: &Path) -> std::result::Result<Records, String> {
    if path == Path::new("-") {
        return text_form::parse(io::stdin().lock()).map_err(|error| error.to_string());
    }
    let file = File::open(path).map_err(|error| error.to_string())?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_IMPORT_BYTES) {
        return Err(text_form::too_large());
    }
    text_form::parse(BufReader::new(file)).map_err(|error| error.to_string())
}
