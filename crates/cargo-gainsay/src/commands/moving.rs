//! `cargo gainsay move`.

use clap::Args;
use gainsay_store::Property;

use super::crash::property_of_test;
use crate::cargo::{self, Build};
use crate::catalog::{self, StoredProperty, full_name, is_named};
use crate::exit::{CliError, Exit, Result};
use crate::output;
use crate::storage::Storage;
use crate::text::count_stored;

/// Give the examples of a renamed test, module, file or package to its new name
///
/// The examples keep their ids, and no merge or import brings them back under the old name. The
/// corpus and the history go with them.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay move never_negative stays_positive     a test
  cargo gainsay move cart basket                       each test of a module or a package
  cargo gainsay move test:cart test:basket             each test of tests/cart.rs")]
pub struct Move {
    /// A stored property's name, or the part of several names that has changed
    old: String,
    /// What it is called now
    new: String,
    /// Show what would be moved, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    build: Build,
}

/// Each stored property, with the one that gets its examples.
type Moves = Vec<(StoredProperty, Property)>;

impl Move {
    pub fn run(self, storage: &Storage) -> Result {
        let database = storage.existing()?;
        let entries = catalog::load(&database)?;
        let is_one = catalog::has_property(&entries, &self.old);
        let moves = if is_one {
            self.moves_of_one(&entries, storage)?
        } else {
            self.moves_of_many(&entries, storage)?
        };
        if moves.iter().any(|(entry, to)| entry.property.key == to.key) {
            return Err(CliError::Usage(format!(
                "`{}` and `{}` are the same property. Give the old name first, and then the new one.",
                self.old, self.new
            )));
        }

        if !self.dry_run {
            let keys = moves.iter().map(|(entry, to)| (entry.property.key, to.clone()));
            database.move_properties(&keys.collect::<Vec<_>>())?;
        }
        let verb = if self.dry_run { "Would move" } else { "Moved" };
        for (StoredProperty { property, examples, corpus_size, .. }, to) in &moves {
            let (stored, from) = (count_stored(examples.len(), *corpus_size), full_name(property));
            output::print_line(format!("{verb} {stored} from {from} to {}.", full_name(to)))?;
        }
        Ok(Exit::Clean)
    }

    /// OLD is the name of a stored property.
    fn moves_of_one(&self, entries: &[StoredProperty], storage: &Storage) -> Result<Moves> {
        let source = catalog::find(entries, &self.old)?.entry;
        let others = entries.iter().map(|entry| &entry.property);
        let stored: Vec<_> = others
            .filter(|other| {
                other.key != source.property.key && is_named(&full_name(other), &self.new)
            })
            .collect();
        let destination = match stored[..] {
            [] if is_named_after_test(&source.property) => {
                property_of_test(&self.new, &self.build)?
            }
            [] => {
                // NEW is either a full name, or takes the place of OLD at the end of the old one.
                let name = full_name(&source.property);
                let renamed = format!("{}{}", &name[..name.len() - self.old.len()], self.new);
                let renamed = parse_name(&self.new)
                    .filter(|it| !is_named_after_test(it))
                    .or(parse_name(&renamed));
                return self
                    .keep_existing(renamed.map(|to| (source, to)).into_iter().collect(), storage);
            }
            [property] => property.clone(),
            _ => return Err(catalog::ambiguous(&self.new, stored.into_iter().map(full_name))),
        };
        Ok(vec![(source, destination)])
    }

    /// OLD is a part of several names, such as a module.
    fn moves_of_many(&self, entries: &[StoredProperty], storage: &Storage) -> Result<Moves> {
        let renamed = entries.iter().filter_map(|entry| {
            let name = with_part_replaced(&full_name(&entry.property), &self.old, &self.new)?;
            Some((entry.clone(), parse_name(&name)?))
        });
        let moves: Vec<_> = renamed.collect();
        if moves.is_empty() {
            return Err(catalog::no_match(entries, &self.old));
        }
        self.keep_existing(moves, storage)
    }

    /// Keeps the moves whose destination exists, with what is known of how to run it.
    fn keep_existing(&self, moves: Moves, storage: &Storage) -> Result<Moves> {
        let members = cargo::members()?;
        let needs_tests = moves.iter().any(|(_, to)| is_named_after_test(to));
        let binaries = if needs_tests { self.build.test_binaries(&[])? } else { Vec::new() };
        let existing = |from: &Property, to: &Property| {
            members.iter().find(|package| package.name.as_str() == to.package)?;
            if !is_named_after_test(to) {
                let file = to.target.strip_prefix("file:").map(|file| storage.root.join(file));
                let test = from.test.clone();
                return file.is_none_or(|it| it.is_file()).then(|| Property { test, ..to.clone() });
            }
            let test = to.path.split('[').next()?;
            let mut binaries =
                binaries.iter().filter(|it| it.package == to.package && it.holds(to));
            let cargo_target = Some(binaries.find(|it| it.lists(test))?.cargo_target());
            Some(Property { test: Some(test.to_owned()), cargo_target, ..to.clone() })
        };

        let mut checked = Vec::new();
        for (entry, to) in moves {
            match existing(&entry.property, &to) {
                Some(to) => checked.push((entry, to)),
                None if entry.examples.is_empty() && entry.corpus_size == 0 => {}
                None => output::warn(format!(
                    "{} is not moved, since there is no {}.",
                    full_name(&entry.property),
                    full_name(&to)
                )),
            }
        }
        if checked.is_empty() {
            return Err(CliError::Usage(format!(
                "no test has `{}` in the place of `{}`. Check the spelling and the --features.",
                self.new, self.old
            )));
        }
        Ok(checked)
    }
}

/// True of a `#[given]` property. One from `Property::new` has a name of its own.
fn is_named_after_test(property: &Property) -> bool {
    !property.target.starts_with("file:") && property.target != "doc"
}

/// The property with this full name.
fn parse_name(name: &str) -> Option<Property> {
    let (package, rest) = name.split_once('/')?;
    let end =
        if rest.starts_with("file:") { rest.find(".rs/")? + ".rs".len() } else { rest.find('/')? };
    Some(Property::new(package, &rest[..end], &rest[end + 1..]))
}

/// `name` with `new` for the first `old` that is not just a piece of a word.
fn with_part_replaced(name: &str, old: &str, new: &str) -> Option<String> {
    let is_in_word = |character: char| character.is_alphanumeric() || "_-".contains(character);
    name.match_indices(old).find_map(|(start, _)| {
        let (before, after) = (&name[..start], &name[start + old.len()..]);
        let is_whole =
            !old.is_empty() && !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
        is_whole.then(|| format!("{before}{new}{after}"))
    })
}
