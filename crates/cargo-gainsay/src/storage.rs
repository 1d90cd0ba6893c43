//! Finding the database by the same rules as a test.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use gainsay_store::Database;
use toml::de::DeTable;

use crate::exit::{CliError, Result};

/// Where the database is.
pub struct Storage {
    /// Absolute, since tests run in their own package's folder.
    pub path: PathBuf,
    /// The workspace's root, from which stored locations are named.
    pub root: PathBuf,
    is_default: bool,
}

impl Storage {
    pub fn find(given: Option<PathBuf>) -> Result<Self> {
        let here =
            env::current_dir().map_err(|error| CliError::cannot("use", Path::new("."), error))?;
        // This needs no Cargo on the machine that merges.
        let root = here.ancestors().find(|folder| folder.join("Cargo.lock").is_file());
        let root = root.unwrap_or(&here);
        let variable = env::var_os("GAINSAY_DATABASE").filter(|value| !value.is_empty());
        let is_default = given.is_none() && variable.is_none();
        let path = match (given, variable) {
            (Some(path), _) => {
                path::absolute(&path).map_err(|e| CliError::cannot("use", &path, e))?
            }
            (None, Some(setting)) => root.join(unless_off(setting, "GAINSAY_DATABASE")?),
            (None, None) => match in_profile(&root.join("gainsay.toml"))? {
                Some(setting) => {
                    root.join(unless_off(setting.into(), "`database` in gainsay.toml")?)
                }
                None => root.join(".gainsay").join("examples.db"),
            },
        };
        Ok(Self { path, root: root.to_owned(), is_default })
    }

    /// The database, which must exist.
    pub fn existing(&self) -> Result<Database> {
        Ok(Database::open(&self.path)?)
    }

    /// The database, which the first write creates.
    pub fn existing_or_new(&self) -> Result<Database> {
        Ok(Database::open_or_new(&self.path)?)
    }

    /// The database, for a question that a clean run answers with "none". Such a run leaves no
    /// file, so only a missing file that the user named is an error.
    pub fn existing_or_empty(&self) -> Result<Database> {
        if self.is_default { self.existing_or_new() } else { self.existing() }
    }
}

fn unless_off(setting: OsString, source: &str) -> Result<OsString> {
    if setting == "off" {
        return Err(CliError::Usage(format!("{source} is `off`. Name a file with --database.")));
    }
    Ok(setting)
}

/// The `database` of the chosen profile, or of the default one. The tests check the other keys.
fn in_profile(file: &Path) -> Result<Option<String>> {
    let text = match fs::read_to_string(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|error| CliError::cannot("read", file, error))?,
    };
    let document = DeTable::parse(&text).map_err(|error| CliError::cannot("read", file, error))?;
    let of = |name: &str| {
        let profile = document.get_ref().get("profile")?.get_ref().get(name)?;
        profile.get_ref().get("database")?.get_ref().as_str().map(str::to_owned)
    };
    Ok(env::var("GAINSAY_PROFILE").ok().and_then(|name| of(name.trim())).or_else(|| of("default")))
}
