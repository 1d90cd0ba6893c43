//! proptest's files of failures. They are read only to say that their seeds mean nothing here.

use super::persistence::as_trait_object;
use crate::test_runner::{FailurePersistence, PersistedSeed};
use gainsay::__proptest::warn;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::{env, fs};

/// Where proptest kept a test's failures. Here, all but `Off` stand for gainsay's example database,
/// and the file is never written.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::manual_non_exhaustive, reason = "proptest's has the hidden variant")]
pub enum FileFailurePersistence {
    /// Failures are not kept.
    Off,
    /// In a folder of this name beside `src`. The default is `proptest-regressions`.
    SourceParallel(&'static str),
    /// Beside the source file, with this extension.
    WithSource(&'static str),
    /// In this file.
    Direct(&'static str),
    #[doc(hidden)]
    _NonExhaustive,
}

impl Default for FileFailurePersistence {
    fn default() -> Self {
        FileFailurePersistence::SourceParallel("proptest-regressions")
    }
}

impl FailurePersistence for FileFailurePersistence {
    fn load_persisted_failures2(&self, source_file: Option<&'static str>) -> Vec<PersistedSeed> {
        self.file(source_file).map(|file| seeds_in(&file)).unwrap_or_default()
    }

    as_trait_object!();
}

impl FileFailurePersistence {
    /// Warns, once in a process, if a test in `source_file` has seeds that are no longer run.
    pub(super) fn warn_of_seeds(&self, source_file: Option<&'static str>) {
        static WARNED: Once = Once::new();
        // Miri refuses to read files.
        if WARNED.is_completed() || cfg!(miri) {
            return;
        }
        if let Some(file) = self.file(source_file).filter(|file| !seeds_in(file).is_empty()) {
            WARNED.call_once(|| {
                warn(&format!(
                    "the seeds in {} are not replayed, nor those in any other regression file: only \
                     proptest can turn them into values.\n  Write a plain test for each value after \
                     `# shrinks to` that you want to keep, then delete the files. New failures go to \
                     gainsay's example database.",
                    file.display()
                ));
            });
        }
    }

    fn file(&self, source_file: Option<&str>) -> Option<PathBuf> {
        match *self {
            FileFailurePersistence::Direct(file) => Some(file.into()),
            FileFailurePersistence::WithSource(extension) => {
                Some(located(source_file?)?.with_extension(extension))
            }
            FileFailurePersistence::SourceParallel(name) => {
                let source = located(source_file?)?;
                let is_root = |folder: &&Path| {
                    ["lib.rs", "main.rs"].iter().any(|it| folder.join(it).is_file())
                };
                let Some(root) = source.ancestors().skip(1).find(is_root) else {
                    return Some(source.with_extension(name));
                };
                Some(
                    root.with_file_name(name)
                        .join(source.strip_prefix(root).ok()?)
                        .with_extension("txt"),
                )
            }
            _ => None,
        }
    }
}

/// The compiler names a file from the workspace's root, but a test runs in its package's folder.
fn located(source_file: &str) -> Option<PathBuf> {
    env::current_dir().ok()?.ancestors().map(|it| it.join(source_file)).find(|file| file.is_file())
}

fn seeds_in(file: &Path) -> Vec<PersistedSeed> {
    let bytes = fs::read(file).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.trim_start_matches('\u{feff}').lines();
    lines.filter_map(|line| line.split('#').next()?.parse().ok()).collect()
}
