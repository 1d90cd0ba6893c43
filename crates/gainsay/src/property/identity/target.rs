//! A target of a Cargo package: its library, or one of its programs or tests.

use super::Compiled;
use gainsay_engine::vecs::ToVec;
use std::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Lib,
    Bin,
    Example,
    Test,
    Bench,
}

impl Kind {
    pub(super) const ALL: [Kind; 5] =
        [Kind::Lib, Kind::Bin, Kind::Example, Kind::Test, Kind::Bench];

    /// As in Cargo's options, and in the tables of a manifest.
    pub(super) fn name(self) -> &'static str {
        match self {
            Kind::Lib => "lib",
            Kind::Bin => "bin",
            Kind::Example => "example",
            Kind::Test => "test",
            Kind::Bench => "bench",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Target {
    pub(super) kind: Kind,
    pub(super) name: String,
}

impl Target {
    /// The target as far as the compiler was told of it, which costs nothing to find out. The
    /// folder of `file` has to tell an example from a binary, and a benchmark from a test. That is
    /// good enough for a key, which need only be the same on every run.
    pub(super) fn presumed(compiled: Compiled, file: &str) -> Target {
        let is_in = |folder, usual| is_in_folder(file, compiled.crate_name, folder, usual);
        let (kind, name) = match compiled.bin_name {
            Some(name) if is_in("examples", "src") => (Kind::Example, name),
            Some(name) => (Kind::Bin, name),
            None if compiled.is_integration_test => {
                let name =
                    file.rsplit('/').find_map(|part| target_named(part, compiled.crate_name));
                let kind = if is_in("benches", "tests") { Kind::Bench } else { Kind::Test };
                (kind, name.unwrap_or(compiled.crate_name))
            }
            None => (Kind::Lib, compiled.crate_name),
        };
        Target { kind, name: name.to_owned() }
    }

    /// The options that make Cargo choose it.
    pub(super) fn options(&self) -> Vec<String> {
        let option = format!("--{}", self.kind.name());
        if self.kind == Kind::Lib { vec![option] } else { vec![option, self.name.clone()] }
    }
}

/// As in a property's key.
impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Lib => f.write_str("lib"),
            kind => write!(f, "{}:{}", kind.name(), self.name),
        }
    }
}

/// The target's name, if this file or folder has it. The crate's has lost its hyphens.
fn target_named<'a>(part: &'a str, crate_name: &str) -> Option<&'a str> {
    Some(part.trim_end_matches(".rs")).filter(|name| name.replace('-', "_") == crate_name)
}

/// Whether `file` belongs to a target in `folder`, and not to one in the `usual` folder for its kind.
/// Cargo tells the compiler neither, and the package itself may lie in a folder of either name.
fn is_in_folder(file: &str, crate_name: &str, folder: &str, usual: &str) -> bool {
    let parts = file.split('/').collect_vec();
    let own = parts
        .windows(2)
        .rposition(|two| two[0] == folder && target_named(two[1], crate_name).is_some());
    let parts = &parts[own.unwrap_or(parts.len().saturating_sub(3))..];
    parts.contains(&folder) && !parts.contains(&usual)
}

#[cfg(test)]
mod tests {
    use super::is_in_folder;

    /// The answer is a part of the stored key.
    #[test]
    fn an_example_is_told_from_a_binary_at_any_depth() {
        let is_example = |file| is_in_folder(file, "my_demo", "examples", "src");
        assert!(is_example("examples/my-demo.rs"));
        assert!(is_example("src/examples/my_demo.rs"));
        assert!(is_example("examples/common/mod.rs"));
        assert!(is_example("src/shop/examples/my-demo/cart/sums/props.rs"));
        assert!(!is_example("src/examples/props.rs"));
        assert!(!is_example("examples/my-demo/src/main.rs"));
        assert!(!is_example("examples/my-demo/src/cart/sums/props.rs"));
    }
}
