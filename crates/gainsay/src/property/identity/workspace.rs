//! Where the running program's package and workspace are.

use super::manifest::Manifest;
use super::{fingerprint, libtest, program};
use crate::property::platform::HAS_FILES;
use std::env;
use std::path::{self, Component, Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

// A program that is started directly, as by a debugger, gets none of Cargo's variables. Then these
// two, which its first property leaves here, lead to its package.
static BUILT_IN: OnceLock<&str> = OnceLock::new();
static SOURCE_FILE: OnceLock<&str> = OnceLock::new();

/// Takes note of the package's folder, as the compiler was told it.
pub(crate) fn note_package_folder(folder: &'static str) {
    BUILT_IN.get_or_init(|| folder);
}

pub(super) fn note_source_file(file: &'static str) {
    SOURCE_FILE.get_or_init(|| file);
}

/// The folder in which Cargo starts the package's tests, if the package can be found.
pub(crate) fn package_folder() -> Option<&'static Path> {
    static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let built_in = || BUILT_IN.get().map(PathBuf::from).filter(|folder| folder.is_dir());
        let told = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        told.or_else(|| HAS_FILES.then(|| built_in().or_else(folder_of_source_file))?)
    });
    FOLDER.as_deref()
}

/// Cargo gives the compiler a file's name from the workspace's root. That workspace is sought
/// around the program, and around the current folder.
fn folder_of_source_file() -> Option<PathBuf> {
    let name = SOURCE_FILE.get()?;
    let file_around = |start: &Path| {
        Some(root_around(start).as_deref().unwrap_or(start).join(name))
            .filter(|file| file.is_file())
    };
    let file = program::path().parent().and_then(file_around);
    let file = file.or_else(|| file_around(&env::current_dir().ok()?))?;
    file.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).map(Path::to_owned)
}

pub(super) fn package_manifest() -> &'static Manifest {
    static MANIFEST: LazyLock<Option<Manifest>> =
        LazyLock::new(|| package_folder().filter(|_| HAS_FILES).and_then(Manifest::read));
    static NONE: LazyLock<Manifest> = LazyLock::new(Manifest::default);
    MANIFEST.as_ref().unwrap_or(&NONE)
}

/// It is empty if there is no package, as in a program that was copied to another machine.
pub(super) fn package_name() -> &'static str {
    static NAME: LazyLock<Option<String>> = LazyLock::new(|| {
        (env::var("CARGO_PKG_NAME").ok())
            .or_else(|| Some(fingerprint::of_this_program()?.package.clone()))
            .or_else(|| package_manifest().package.clone())
    });
    NAME.as_deref().unwrap_or_default()
}

/// The folder from which files are named, and which holds the database and `gainsay.toml`.
pub(crate) fn workspace_root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let told = libtest::nextest_variable("NEXTEST_WORKSPACE_ROOT").map(PathBuf::from);
        told.or_else(|| root_around(package_folder().filter(|_| HAS_FILES)?))
            .unwrap_or_else(|| lock_file_root().to_owned())
    });
    &ROOT
}

/// What 0.1.0 took for the root. It still stands in for it where there is no manifest.
pub(crate) fn lock_file_root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let start = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        if !HAS_FILES {
            return start.unwrap_or_default();
        }
        lock_file_root_around(&start.or_else(|| env::current_dir().ok()).unwrap_or_default())
    });
    &ROOT
}

/// The nearest folder with a `Cargo.lock`, from `start` up, or else `start`.
pub fn lock_file_root_around(start: &Path) -> PathBuf {
    start.ancestors().find(|folder| folder.join("Cargo.lock").is_file()).unwrap_or(start).into()
}

/// What `cargo locate-project --workspace` finds from `start`. It follows Cargo's rules here, since
/// starting Cargo would cost every test process more than a whole property does.
pub fn root_around(start: &Path) -> Option<PathBuf> {
    let mut package = None;
    for folder in start.ancestors() {
        // `cargo package` tries a package out below this folder, apart from its workspace.
        if folder.ends_with("target/package") {
            break;
        }
        let Some(manifest) = Manifest::read(folder) else { continue };
        let package = *package.get_or_insert(folder);
        if let Some(way) = manifest.way_to_root {
            return Some(without_dots(&folder.join(way)));
        }
        let covers = |paths: &[String]| paths.iter().any(|it| package.starts_with(folder.join(it)));
        if manifest.workspace.is_some_and(|table| covers(&table.members) || !covers(&table.exclude))
        {
            return Some(folder.to_owned());
        }
    }
    package.map(Path::to_owned)
}

/// As Cargo does it, with no regard for links.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

/// A file's name from the workspace root, with `/`, so that it is the same in every checkout.
pub(crate) fn relative(file: &Path) -> String {
    relative_to(workspace_root, file)
}

/// As [`relative`], also for the source of a member that lies outside the root, which Cargo names
/// by its full path.
pub(super) fn source_name(file: &Path) -> String {
    let is_own = file.is_absolute() && package_folder().is_some_and(|it| file.starts_with(it));
    if is_own {
        for (steps, folder) in workspace_root().ancestors().enumerate() {
            if let Ok(rest) = file.strip_prefix(folder) {
                return "../".repeat(steps) + &relative(rest);
            }
        }
    }
    relative(file)
}

pub(super) fn relative_to(root: fn() -> &'static Path, file: &Path) -> String {
    let inside = file.is_absolute().then(|| file.strip_prefix(root()).ok()).flatten();
    inside.unwrap_or(file).to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}
