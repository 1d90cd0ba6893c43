//! The findings of the last audit of each kind, which lie beside the database for the HTML report.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::exit::Result;
use crate::output;
use crate::storage::Storage;

pub trait Saved: Serialize + DeserializeOwned {
    /// The command that makes it.
    const COMMAND: &str;

    /// The findings are printed all the same, so a failure to save them is only a warning.
    fn save(&self, storage: &Storage) {
        let write = || -> Result<()> {
            storage.existing_or_new()?.create_folder()?;
            output::write_to(Some(&file_of::<Self>(storage)), |out| output::json_line(out, self))
        };
        write().unwrap_or_else(output::warn);
    }

    fn load(storage: &Storage) -> Option<Self> {
        let file = file_of::<Self>(storage);
        let loaded = match fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return None,
            read => read.and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)),
        };
        let warn = |error: &_| {
            output::warn(format!(
                "{} is left out: {error}. Run `cargo gainsay {}` again.",
                file.display(),
                Self::COMMAND
            ));
        };
        loaded.inspect_err(warn).ok()
    }
}

fn file_of<T: Saved>(storage: &Storage) -> PathBuf {
    storage.path.with_extension(format!("{}.json", T::COMMAND))
}
