//! The syntax of GitHub Actions' workflow commands. `cargo-gainsay` writes them with this too.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// Whether this process is part of a job there.
pub fn is_running_there() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// The lines to put before and after `text`, if the runner would find a command in it.
pub fn fence(text: &str) -> Option<[String; 2]> {
    let is_command = |line: &str| line.trim_start().starts_with("::") || line.contains("##[");
    (is_running_there() && text.split(['\n', '\r']).any(is_command)).then(|| {
        // The text must not be able to guess the word that turns commands on again.
        let word = format!("gainsay{:016x}", RandomState::new().hash_one(text));
        [format!("::stop-commands::{word}"), format!("::{word}::")]
    })
}

/// Whether `line` is one of an [`annotation`] or a [`fence`].
pub fn is_ours(line: &str) -> bool {
    let starts = ["::error ", "::warning ", "::stop-commands::gainsay", "::gainsay"];
    is_running_there() && starts.iter().any(|start| line.starts_with(start))
}

/// A place in the repository.
pub struct Location {
    file: String,
    line: u32,
    column: Option<u32>,
}

impl Location {
    /// The compiler names files from the Cargo workspace at `root`, which may be a folder of the
    /// repository. Gives `None` for a file outside it, as in a dependency.
    pub fn new(root: &Path, file: &str, line: u32, column: Option<u32>) -> Option<Location> {
        let checkout = env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
        let checkout =
            checkout.as_deref().filter(|checkout| root.starts_with(checkout)).unwrap_or(root);
        let path = root.join(file);
        // Some files of the standard library are named from the root of Rust's own repository.
        if Path::new(file).starts_with("library") && !path.exists() {
            return None;
        }
        let file = path.strip_prefix(checkout).ok()?.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        Some(Location { file, line, column })
    }
}

/// The line that marks `location`. The runner cuts `text` at 4,096 characters.
pub fn annotation(level: &str, location: Option<Location>, title: &str, text: &str) -> String {
    let location = location.map_or_else(String::new, |Location { file, line, column }| {
        let column = column.map(|column| format!("col={column},")).unwrap_or_default();
        format!("file={},line={line},{column}", parameter(&file))
    });
    format!("::{level} {location}title={}::{}", parameter(title), data(text))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn parameter(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
