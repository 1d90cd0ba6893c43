//! Finding the database by the same rules as a test.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use cargo_config2::{Config, EnvConfigValue};
use gainsay::__cli::{database_file, lock_file_root_around, root_around};
use gainsay_store::Database;
use toml::de::DeTable;

use crate::exit::{CliError, Result};
use crate::output;
use crate::text::quoted;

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
        // Neither needs Cargo, which the machine that merges may not have.
        let former_root = lock_file_root_around(&here);
        let root = root_around(&here).unwrap_or_else(|| former_root.clone());
        if let Some(given) = given {
            let file = file_named(given.as_os_str(), "--database")?;
            let path = path::absolute(&file).map_err(|e| CliError::cannot("use", &file, e))?;
            return Ok(Self { path, root, is_default: false });
        }

        let variables = TestVariables::load();
        let variable = variables.get("GAINSAY_DATABASE");
        let profile = variables.get("GAINSAY_PROFILE").and_then(|name| name.into_string().ok());
        let file = match &variable {
            Some(setting) => file_named(setting, "GAINSAY_DATABASE")?,
            None => match in_profile(&root.join("gainsay.toml"), profile.as_deref())? {
                Some(setting) => file_named(setting.as_ref(), "`database` in gainsay.toml")?,
                None => Path::new(".gainsay").join("examples.db"),
            },
        };
        let (path, former) = (root.join(&file), former_root.join(&file));
        if former != path && former.is_file() {
            let former = quoted(&former.to_string_lossy());
            output::warn(format!(
                "the workspace's database is {}. To see the examples in {former} too, run \
                 `cargo gainsay merge {former}`, and delete that file.",
                path.display()
            ));
        }
        // A variable of the project's configuration is not a file that the user has just named.
        let is_default = variable.is_none() || variable != env::var_os("GAINSAY_DATABASE");
        Ok(Self { path, root, is_default })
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

/// The variables that `cargo test` would give a test: these, and the `[env]` of its configuration.
struct TestVariables(BTreeMap<String, EnvConfigValue>);

impl TestVariables {
    fn load() -> Self {
        let config = Config::load().inspect_err(|error| {
            output::warn(format!("the `[env]` of Cargo's configuration is left out: {error}"));
        });
        Self(config.map(|config| config.env).unwrap_or_default())
    }

    /// An empty variable is not set.
    fn get(&self, name: &str) -> Option<OsString> {
        let value = match (self.0.get(name), env::var_os(name)) {
            (Some(configured), own) if configured.force || own.is_none() => {
                Some(configured.value.clone())
            }
            (_, own) => own,
        };
        value.filter(|value| !value.is_empty())
    }
}

fn file_named(setting: &OsStr, source: &str) -> Result<PathBuf> {
    let problem = match database_file(setting) {
        Ok(Some(file)) => return Ok(file),
        Ok(None) => "is `off`. Name a file with --database".to_owned(),
        Err(expected) => format!("cannot be {setting:?}. Give {expected}"),
    };
    Err(CliError::Usage(format!("{source} {problem}.")))
}

/// The `database` of the chosen profile, or of the default one. The tests check the other keys.
fn in_profile(file: &Path, chosen: Option<&str>) -> Result<Option<String>> {
    let text = match fs::read_to_string(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|error| CliError::cannot("read", file, error))?,
    };
    let document = DeTable::parse(&text).map_err(|error| CliError::cannot("read", file, error))?;
    let of = |name: &str| {
        let profile = document.get_ref().get("profile")?.get_ref().get(name)?;
        let value = profile.get_ref().get("database")?;
        // `false` and `0` mean off, as their text does.
        value.get_ref().as_str().or(text.get(value.span())).map(str::to_owned)
    };
    Ok(chosen.and_then(|name| of(name.trim())).or_else(|| of("default")))
}
