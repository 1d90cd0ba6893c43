//! Whether a stored property may be this one under an old name.

use super::{Identity, KeyNames, libtest, workspace_root};
use gainsay_engine::vecs::{ToVec, sort_by};
use std::fs;

/// Another stored property.
#[derive(Debug)]
pub(crate) struct Relative<'a> {
    pub(crate) names: KeyNames,
    /// Its source file, if that is known.
    pub(crate) file: Option<&'a str>,
    /// In format 1 these are read off a printed value, and so may end with the body's named draws.
    pub(crate) arguments: Vec<&'a str>,
    pub(crate) may_have_no_arguments: bool,
}

impl KeyNames {
    fn is_of_given(&self) -> bool {
        !self.target.starts_with("file:") && self.target != "doc"
    }

    /// `cargo gainsay replay` stores a token under no target, since it may be of any kind of test.
    fn is_of_token(&self) -> bool {
        self.target.is_empty()
    }

    /// The path without the suffixes of `key`.
    fn test(&self) -> &str {
        self.path.split('[').next().unwrap_or_default()
    }

    /// The path without its modules.
    fn last_name(&self) -> &str {
        let start = self.test().rfind("::").filter(|_| self.is_of_given()).map_or(0, |it| it + 2);
        &self.path[start..]
    }
}

/// What two properties have in common, from the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    SameName,
    SameArguments,
    SomeArguments,
    /// Neither has arguments, so only a replay can tell.
    NoArguments,
}

impl Identity {
    /// No pattern has it, though one may have commas.
    pub(crate) const BETWEEN_ARGUMENTS: &str = "\n";

    fn arguments(&self) -> &[&str] {
        self.compiled.map_or(&[], |compiled| compiled.arguments)
    }

    /// The names of the arguments, as they are stored.
    pub(crate) fn argument_list(&self) -> String {
        let mut names = self.arguments().to_vec();
        sort_by(&mut names, &|a, b| a.cmp(b));
        names.join(Identity::BETWEEN_ARGUMENTS)
    }

    pub(crate) fn has_arguments_of(&self, other: &Relative<'_>) -> bool {
        let own = self.arguments();
        !own.is_empty()
            && own.len() == other.arguments.len()
            && own.iter().all(|name| other.arguments.contains(name))
    }
}

/// Compares one property with its relatives. They may be many, and mostly share a few files.
pub(crate) struct RenameCheck<'a> {
    identity: &'a Identity,
    names: KeyNames,
    file: String,
    sources: Sources,
}

impl<'a> RenameCheck<'a> {
    pub(crate) fn of(identity: &'a Identity) -> RenameCheck<'a> {
        let (names, file) = (identity.names(), identity.file());
        RenameCheck { identity, names, file, sources: Sources::default() }
    }

    pub(crate) fn likeness_to(&mut self, other: &Relative<'_>) -> Option<Likeness> {
        let RenameCheck { identity, names: own, file, sources } = self;
        if own.is_of_given() != other.names.is_of_given() && !other.names.is_of_token() {
            None
        } else if own.last_name() == other.names.last_name() {
            Some(Likeness::SameName)
        } else if identity.has_arguments_of(other) {
            Some(Likeness::SameArguments)
        } else if identity.arguments().iter().any(|name| other.arguments.contains(name)) {
            Some(Likeness::SomeArguments)
        } else if identity.arguments().is_empty() && other.may_have_no_arguments {
            // `Property::new` is given its name, which may be made at run time. It can be missed
            // only in a file that is seen to spell such names out.
            let mut is_spelt_out =
                || other.file == Some(file) && sources.of(file).has(&identity.name);
            (own.is_of_given() || other.names.is_of_token() || is_spelt_out())
                .then_some(Likeness::NoArguments)
        } else {
            None
        }
    }

    /// Decides between relatives that are equally alike: whether `other` was in this file, and how
    /// many words its path shares with this one's.
    pub(crate) fn nearness_to(&self, other: &Relative<'_>) -> (bool, usize) {
        let words = |path| str::split(path, ['_', ':', ' ']).filter_to_vec(|word| !word.is_empty());
        let others = words(&other.names.path);
        let shared = words(&self.names.path).filter_to_vec(|word| others.contains(word));
        (other.file == Some(&self.file), shared.len())
    }

    /// Whether `other` seems to be gone. That is never sure: it may be behind a feature.
    pub(crate) fn has_outlived(&mut self, other: &Relative<'_>) -> bool {
        let (own, names) = (&self.names, &other.names);
        let is_namesake = own.last_name() == names.last_name();
        let name = names.last_name().split('[').next().unwrap_or_default();
        // In this property's own file, a namesake's declaration is this property's.
        let file = other.file.filter(|file| !is_namesake || *file != self.file);
        let declares = |source: &Source| match names.is_of_given() {
            true => source.has_function(name),
            false => source.has(name),
        };
        if file.is_some_and(|file| declares(self.sources.of(file))) {
            false
        } else if names.is_of_given()
            && (&names.package, &names.target) == (&own.package, &own.target)
        {
            // A macro may have written it. Asking libtest takes a process, and so comes last.
            !libtest::has_test(names.test())
        } else {
            is_namesake || file.is_some()
        }
    }
}

/// The files that have been read.
#[derive(Default)]
struct Sources(Vec<Source>);

struct Source {
    file: String,
    text: String,
    /// Where the name of each function starts.
    functions: Vec<usize>,
}

impl Sources {
    /// A file that cannot be read is empty.
    fn of(&mut self, file: &str) -> &Source {
        let position = self.0.iter().position(|known| known.file == file).unwrap_or(self.0.len());
        if position == self.0.len() {
            let path = workspace_root().join(file);
            let text =
                path.is_file().then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default();
            let functions = text.match_indices("fn ").map_to_vec(|(at, word)| at + word.len());
            self.0.push(Source { file: file.to_owned(), text, functions });
        }
        &self.0[position]
    }
}

impl Source {
    fn has(&self, name: &str) -> bool {
        self.text.match_indices(name).any(|(start, _)| self.has_at(start, name))
    }

    fn has_function(&self, name: &str) -> bool {
        self.functions.iter().any(|&start| self.has_at(start, name))
    }

    /// Whether `name` is there, other than as the start of a longer word.
    fn has_at(&self, start: usize, name: &str) -> bool {
        let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
        self.text[start..].strip_prefix(name).is_some_and(|rest| !rest.starts_with(is_in_word))
    }
}
