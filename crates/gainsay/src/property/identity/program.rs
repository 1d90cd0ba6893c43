//! What the name of the running program says about it.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Cargo ends the name of a test's program with this many hexadecimal digits.
const HASH_DIGITS: usize = 16;

/// It is empty where the system does not say.
pub(crate) fn path() -> &'static Path {
    static PATH: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| if cfg!(miri) { None } else { env::current_exe().ok() });
    PATH.as_deref().unwrap_or(Path::new(""))
}

pub(super) fn name() -> Option<&'static str> {
    path().file_stem()?.to_str()
}

/// The two parts of a name such as `discount-0ad7da5d61d859bf`. What `cargo run` starts has no hash.
pub(crate) fn crate_and_hash() -> Option<(&'static str, &'static str)> {
    name()?.rsplit_once('-').filter(|(_, hash)| {
        hash.len() == HASH_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
    })
}

/// rustdoc gives the program of every doctest this name.
pub(super) fn is_doctest() -> bool {
    name() == Some("rust_out")
}

/// From edition 2024 on, rustdoc copies a package's doctests into one temporary file. Its name is
/// all that a property learns of where it was written.
pub(super) fn is_merged_doctest(file: &str) -> bool {
    let name = Path::new(file).file_name().unwrap_or_default();
    name.to_string_lossy().starts_with("doctest_") && is_doctest()
}
