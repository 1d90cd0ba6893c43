//! Which property this is: its names in the database, and the command that runs it again.
//!
//! The names are needed on every run, and come from what the compiler and Cargo have already said.
//! All that costs more, such as asking libtest for its tests, waits until there is something to
//! store or to isolate.

mod fingerprint;
mod invocation;
pub(crate) mod libtest;
pub(crate) mod manifest;
pub(crate) mod program;
#[cfg_attr(any(not(feature = "database"), target_family = "wasm"), allow(dead_code))]
mod renames;
mod shell;
mod target;
pub(crate) mod workspace;

pub(crate) use renames::Likeness;
#[cfg(all(feature = "database", not(target_family = "wasm")))]
pub(crate) use renames::{Relative, RenameCheck};
pub(crate) use shell::ShellCommand;
pub(crate) use workspace::workspace_root;

use gainsay_engine::Site;
use gainsay_engine::token::Owner;
use gainsay_engine::vecs::ToVec;
use std::fmt::{self, Display, Formatter};
use std::path::Path;
use std::thread;
use target::Target;

/// What the compiler knew of a `#[given]` function.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compiled {
    pub(crate) package: &'static str,
    pub(crate) crate_name: &'static str,
    pub(crate) bin_name: Option<&'static str>,
    pub(crate) is_integration_test: bool,
    pub(crate) module: &'static str,
    /// The names of the arguments that are generated.
    pub(crate) arguments: &'static [&'static str],
}

#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub(crate) name: String,
    pub(crate) suffixes: Vec<String>,
    pub(crate) site: Site,
    pub(crate) compiled: Option<Compiled>,
}

/// The three names that a property's key and its tokens are made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeyNames {
    pub(crate) package: String,
    pub(crate) target: String,
    pub(crate) path: String,
}

impl KeyNames {
    fn owner(&self) -> Owner {
        Owner::new(&self.package, &self.target, &self.path)
    }
}

/// The full name, as the command line takes it.
impl Display for KeyNames {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.package, self.target, self.path)
    }
}

impl Identity {
    pub(crate) fn new(name: String, site: Site) -> Identity {
        workspace::note_source_file(site.file());
        Identity { name, suffixes: Vec::new(), site, compiled: None }
    }

    /// The name in reports.
    pub(crate) fn title(&self) -> String {
        self.suffixes.iter().fold(self.name.clone(), |title, suffix| format!("{title}[{suffix}]"))
    }

    pub(crate) fn names(&self) -> KeyNames {
        let target = match self.compiled {
            None if program::is_merged_doctest(self.site.file()) => "doc".to_owned(),
            _ => self.target_with(&self.file()),
        };
        KeyNames { package: self.package(), target, path: self.in_module(self.title()) }
    }

    /// The other names that 0.1.0 may have given it. That release named files from
    /// [`workspace::lock_file_root`], and knew no package for `Property::new` unless Cargo ran it.
    pub(crate) fn former_names(&self) -> Vec<KeyNames> {
        if self.compiled.is_some() && Path::new(self.site.file()).is_relative() {
            return Vec::new();
        }
        let names = self.names();
        if names.target == "doc" {
            return Vec::new();
        }
        let file = workspace::relative_to(workspace::lock_file_root, Path::new(self.site.file()));
        let mut former = vec![KeyNames { target: self.target_with(&file), ..names.clone() }];
        if self.compiled.is_none() && !names.package.is_empty() {
            former.push(KeyNames { package: String::new(), ..former[0].clone() });
        }
        former.filter_to_vec(|former| *former != names)
    }

    pub(crate) fn owner(&self) -> Owner {
        self.names().owner()
    }

    /// Whether a token with this owner is for this property.
    pub(crate) fn is(&self, owner: Owner) -> bool {
        self.owner() == owner || self.former_names().iter().any(|names| names.owner() == owner)
    }

    pub(crate) fn file(&self) -> String {
        workspace::source_name(Path::new(self.site.file()))
    }

    /// Where it is written, as `file:line`, if that is known.
    #[cfg(all(feature = "database", not(target_family = "wasm")))]
    pub(crate) fn location(&self) -> Option<String> {
        let is_known = !program::is_merged_doctest(self.site.file());
        is_known.then(|| format!("{}:{}", self.file(), self.site.line()))
    }

    /// The test that libtest runs on the calling thread, if that is sure. Without `#[given]`, the
    /// first call in a process may start this program again, to list its tests.
    pub(crate) fn calling_test(&self) -> Option<String> {
        // libtest names a test's thread after it, but anyone may name a thread.
        let thread = thread::current();
        let name = thread.name().filter(|name| *name != "main")?;
        let is_own = self.own_test().is_some_and(|test| test == name);
        (is_own || libtest::has_test(name)).then(|| name.to_owned())
    }

    /// The test that `#[given]` made.
    fn own_test(&self) -> Option<String> {
        self.compiled.map(|_| self.in_module(self.name.clone()))
    }

    fn package(&self) -> String {
        match self.compiled {
            Some(compiled) => compiled.package.to_owned(),
            None => workspace::package_name().to_owned(),
        }
    }

    fn target_with(&self, file: &str) -> String {
        match self.compiled {
            Some(compiled) => Target::presumed(compiled, file).to_string(),
            None => format!("file:{file}"),
        }
    }

    fn in_module(&self, name: String) -> String {
        match self.compiled.and_then(|compiled| compiled.module.split_once("::")) {
            Some((_, module)) => format!("{module}::{name}"),
            None => name,
        }
    }
}
