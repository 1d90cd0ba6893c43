//! Which property this is: its names in the database, and the command that runs it again.

use gainsay_engine::Site;
use gainsay_engine::token::Owner;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The nearest folder with a `Cargo.lock`, from the package's folder up.
pub(crate) fn workspace_root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let start = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let start = start.or_else(|| env::current_dir().ok()).unwrap_or_default();
        start
            .ancestors()
            .find(|folder| folder.join("Cargo.lock").is_file())
            .unwrap_or(&start)
            .into()
    });
    &ROOT
}

/// A file's name from the workspace root, with `/`, so that it is the same in every checkout.
pub(crate) fn relative(file: &Path) -> String {
    let inside = file.is_absolute().then(|| file.strip_prefix(workspace_root()).ok()).flatten();
    inside.unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// What the compiler knew of a `#[given]` function.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compiled {
    pub(crate) package: &'static str,
    pub(crate) crate_name: &'static str,
    pub(crate) bin_name: Option<&'static str>,
    pub(crate) is_integration_test: bool,
    pub(crate) module: &'static str,
}

#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub(crate) name: String,
    pub(crate) suffixes: Vec<String>,
    pub(crate) site: Site,
    pub(crate) compiled: Option<Compiled>,
}

/// How to run a property's test or program again.
#[derive(Debug, Default)]
pub(crate) struct Invocation {
    /// The test's name, as libtest lists it.
    pub(crate) test: Option<String>,
    /// The arguments that make Cargo build the target.
    pub(crate) cargo_target: Option<Vec<String>>,
}

impl Identity {
    /// The name in reports.
    pub(crate) fn title(&self) -> String {
        self.suffixes.iter().fold(self.name.clone(), |title, suffix| format!("{title}[{suffix}]"))
    }

    pub(crate) fn package(&self) -> String {
        match self.compiled {
            Some(compiled) => compiled.package.to_owned(),
            None => env::var("CARGO_PKG_NAME").unwrap_or_default(),
        }
    }

    pub(crate) fn target(&self) -> String {
        match self.compiled.map(|compiled| self.cargo_target(compiled)) {
            Some((kind, Some(name))) => format!("{kind}:{name}"),
            Some((kind, None)) => kind.to_owned(),
            None => format!("file:{}", self.file()),
        }
    }

    pub(crate) fn path(&self) -> String {
        self.in_module(self.title())
    }

    pub(crate) fn owner(&self) -> Owner {
        Owner::new(&self.package(), &self.target(), &self.path())
    }

    pub(crate) fn file(&self) -> String {
        relative(Path::new(self.site.file()))
    }

    fn in_module(&self, name: String) -> String {
        match self.compiled.and_then(|compiled| compiled.module.split_once("::")) {
            Some((_, module)) => format!("{module}::{name}"),
            None => name,
        }
    }

    /// The kind and the name of the target, as Cargo's options have them.
    fn cargo_target(&self, compiled: Compiled) -> (&'static str, Option<String>) {
        let file = self.file();
        let is_in = |folder, usual| is_in_folder(&file, compiled.crate_name, folder, usual);
        match compiled.bin_name {
            Some(name) if is_in("examples", "src") => ("example", Some(name.into())),
            Some(name) => ("bin", Some(name.into())),
            None if compiled.is_integration_test => {
                let mut parts = file.rsplit('/');
                let name = parts.find_map(|part| target_named(part, compiled.crate_name));
                let kind = if is_in("benches", "tests") { "bench" } else { "test" };
                (kind, Some(name.unwrap_or(compiled.crate_name).into()))
            }
            None => ("lib", None),
        }
    }

    /// Call it on the test's own thread, whose name is the only sign of a test without `#[given]`.
    pub(crate) fn invocation(&self) -> Invocation {
        let option = |kind: &str, name: Option<String>| {
            [format!("--{kind}")].into_iter().chain(name).collect()
        };
        if let Some(compiled) = self.compiled {
            let (kind, name) = self.cargo_target(compiled);
            return Invocation {
                test: Some(self.in_module(self.name.clone())),
                cargo_target: Some(option(kind, name)),
            };
        }
        let test = std::thread::current().name().filter(|name| *name != "main").map(str::to_owned);
        let program = env::current_exe().unwrap_or_default();
        let name = program.file_stem().map(|name| name.to_string_lossy().into_owned());
        let cargo_target = match program.parent().and_then(Path::file_name) {
            Some(folder) if folder == "deps" || test.is_some() => None,
            Some(folder) if folder == "examples" => Some(option("example", name)),
            _ => Some(option("bin", name)),
        };
        Invocation { test, cargo_target }
    }

    /// The shell command that runs the property again.
    pub(crate) fn command(&self) -> String {
        let Invocation { test, cargo_target } = self.invocation();
        let is_program = test.is_none() && cargo_target.is_some();
        let mut words =
            vec!["cargo".to_owned(), if is_program { "run" } else { "test" }.to_owned()];
        let package = self.package();
        if !package.is_empty() {
            words.extend(["-p".to_owned(), package]);
        }
        words.extend(cargo_target.into_iter().flatten().chain(test));
        if !is_program
            && env::args_os().any(|word| word == "--ignored" || word == "--include-ignored")
        {
            words.extend(["--".to_owned(), "--include-ignored".to_owned()]);
        }
        let quoted = words.iter().map(|word| shell_words::quote(word));
        quoted.collect::<Vec<_>>().join(" ")
    }
}

/// The target's name, if this file or folder has it. The crate's has lost its hyphens.
fn target_named<'a>(part: &'a str, crate_name: &str) -> Option<&'a str> {
    Some(part.trim_end_matches(".rs")).filter(|name| name.replace('-', "_") == crate_name)
}

/// Whether `file` belongs to a target in `folder`, and not to one in the `usual` folder for its kind.
/// Cargo tells the compiler neither, and the package itself may lie in a folder of either name.
fn is_in_folder(file: &str, crate_name: &str, folder: &str, usual: &str) -> bool {
    let parts: Vec<&str> = file.split('/').collect();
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
