//! Whether a stored property's test is gone, for `cargo gainsay prune --gone`.
//!
//! That libtest does not list a test is not enough: it may be behind a feature or for another
//! platform. So its source must have lost the name too.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Package;
use gainsay_store::Property;

use crate::cargo::{self, Build, StoredTarget, TestBinary};
use crate::exit::Result;
use crate::storage::Storage;

pub enum Presence {
    /// Its test is listed, or it is in no test, as in an example's `main`.
    Here,
    Gone,
    /// Its test was not found, but may still exist, for this reason.
    Unknown(String),
}

/// The workspace's tests, as they are now.
pub struct LiveTests<'a> {
    members: Vec<Package>,
    pub binaries: Vec<TestBinary>,
    storage: &'a Storage,
}

impl<'a> LiveTests<'a> {
    pub fn find(build: &Build, storage: &'a Storage) -> Result<Self> {
        Ok(Self { members: cargo::members()?, binaries: build.test_binaries(&[])?, storage })
    }

    pub fn presence_of(&self, property: &Property) -> Presence {
        let Some(test) = &property.test else { return Presence::Here };
        if self.binaries_of(property).any(|binary| binary.lists(test)) {
            return Presence::Here;
        }
        self.reason_to_keep(property, test).map_or(Presence::Gone, Presence::Unknown)
    }

    fn binaries_of(&self, property: &Property) -> impl Iterator<Item = &TestBinary> {
        self.binaries.iter().filter(|binary| binary.package == property.package)
    }

    fn reason_to_keep(&self, property: &Property, test: &str) -> Option<String> {
        let own_file = property.target.strip_prefix("file:");
        let located = || Some(property.location.as_ref()?.rsplit_once(':')?.0);
        let file = own_file.or_else(located).map(|name| self.storage.root.join(name));
        let package = self.members.iter().find(|it| it.name.as_str() == property.package);
        let Some(package) = package else {
            let may_be_shared = !self.storage.path.starts_with(&self.storage.root);
            return (may_be_shared || file.is_none_or(|file| file.exists()))
                .then(|| "its package is not in this workspace".to_owned());
        };

        let is_built =
            |name: &String| self.binaries_of(property).any(|it| it.features.contains(name));
        let stored = StoredTarget::of(property, package);
        if let Some(feature) = stored.features.iter().find(|feature| !is_built(feature)) {
            return Some(format!("it was stored with the feature `{feature}`, which is off"));
        }
        if self.binaries_of(property).any(|it| !it.uses_libtest && it.holds(property)) {
            return Some("its target has a `main` of its own".to_owned());
        }
        // 0.1.0 stored no target, and took the name of the thread for that of the test.
        if own_file.is_some() && property.cargo_target.is_none() {
            return file?.exists().then(|| format!("`{test}` may be only the name of a thread"));
        }

        let name = match own_file {
            Some(_) => property.path.split('[').next(),
            None => test.rsplit([':', '#']).next(),
        }?;
        let files = match file {
            Some(file) => vec![file],
            // An export does not say where a property is.
            None => rust_files_in(package.manifest_path.parent()?.as_std_path()),
        };
        let file = files.iter().find(|file| mentions(file, name))?;
        let file = file.strip_prefix(&self.storage.root).unwrap_or(file);
        Some(format!("{} still has the name `{name}`", file.display()))
    }
}

/// Whether `name` is in the file, other than as a part of a longer word.
fn mentions(file: &Path, name: &str) -> bool {
    let bytes = file.is_file().then(|| fs::read(file).ok()).flatten().unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(name).any(|(start, _)| {
        !text[..start].ends_with(is_in_word) && !text[start + name.len()..].starts_with(is_in_word)
    })
}

fn rust_files_in(folder: &Path) -> Vec<PathBuf> {
    // Cargo marks its target folders with this file.
    if folder.join("CACHEDIR.TAG").exists() {
        return Vec::new();
    }
    let files = fs::read_dir(folder).into_iter().flatten().flatten().flat_map(|entry| {
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_folder { rust_files_in(&entry.path()) } else { vec![entry.path()] }
    });
    files.filter(|file| file.extension().is_some_and(|it| it == "rs")).collect()
}
