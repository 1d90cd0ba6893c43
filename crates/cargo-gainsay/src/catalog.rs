//! The stored properties with their examples, and finding them by what a user types.

use std::collections::HashMap;

use gainsay_store::{Database, Example, InconclusiveReplay, Key, Property, State};

use crate::exit::{CliError, Result};
use crate::output::heed;
use crate::text::printable;

/// Fewer digits than this are more likely to be a word than the start of an id.
const SHORTEST_ID: usize = 4;

/// How many candidates an error names.
const CANDIDATES_SHOWN: usize = 10;

/// A property with its live examples, in the order of replay.
#[derive(Clone)]
pub struct StoredProperty {
    pub property: Property,
    pub examples: Vec<Example>,
    /// The replays of its last run that neither failed nor showed a fix.
    pub inconclusive: Vec<InconclusiveReplay>,
    pub corpus_size: usize,
}

/// Every stored property, in the order of their names.
pub fn load(database: &Database) -> Result<Vec<StoredProperty>> {
    let live = heed(database.examples()?).into_iter().filter(|example| example.state.is_live());
    let mut examples = grouped(live.map(|example| (example.key, example)));
    let mut inconclusive = grouped(heed(database.inconclusive()?));
    let corpus_sizes: HashMap<_, _> = heed(database.corpus_sizes()?).into_iter().collect();
    let corpus_size = |key| corpus_sizes.get(&key).copied().unwrap_or_default();
    let mut entries: Vec<_> = heed(database.properties()?)
        .into_iter()
        .map(|property| StoredProperty {
            examples: examples.remove(&property.key).unwrap_or_default(),
            inconclusive: inconclusive.remove(&property.key).unwrap_or_default(),
            corpus_size: corpus_size(property.key),
            property,
        })
        .collect();
    // Tests still replay examples whose names were damaged, so they must not be hidden here.
    let mut nameless: Vec<_> = examples.into_iter().collect();
    nameless.sort_by_key(|(key, _)| *key);
    entries.extend(nameless.into_iter().map(|(key, examples)| StoredProperty {
        property: unnamed(key),
        examples,
        inconclusive: inconclusive.remove(&key).unwrap_or_default(),
        corpus_size: corpus_size(key),
    }));
    Ok(entries)
}

/// The items of each key, in the order in which they came.
pub fn grouped<T>(items: impl IntoIterator<Item = (Key, T)>) -> HashMap<Key, Vec<T>> {
    let mut groups: HashMap<Key, Vec<T>> = HashMap::new();
    for (key, item) in items {
        groups.entry(key).or_default().push(item);
    }
    groups
}

/// Stands in for a property whose names were damaged.
pub fn unnamed(key: Key) -> Property {
    let nameless = Property { key, ..Property::new("unknown", "unknown", "") };
    Property { path: nameless.short_key(), ..nameless }
}

impl StoredProperty {
    pub fn failing(&self) -> impl Iterator<Item = &Example> {
        self.examples.iter().filter(|example| example.state == State::Failing)
    }

    /// The last replay of `example`, if it is failing and that replay left it in doubt.
    pub fn doubt_of(&self, example: &Example) -> Option<&InconclusiveReplay> {
        let replay = self.inconclusive.iter().find(|replay| replay.id == example.id);
        replay.filter(|_| example.state == State::Failing)
    }

    pub fn in_doubt(&self) -> impl Iterator<Item = (&Example, &InconclusiveReplay)> {
        self.examples.iter().filter_map(|example| Some((example, self.doubt_of(example)?)))
    }
}

/// The name that tells a property from all others: `shop/test:discount/is_never_negative`.
pub fn full_name(property: &Property) -> String {
    printable(&format!("{}/{}/{}", property.package, property.target, property.path))
}

/// As with a test filter, any part of the full name matches.
pub fn matches_filter(property: &Property, filter: Option<&str>) -> bool {
    filter.is_none_or(|filter| full_name(property).contains(filter))
}

/// Whether `name` is all of `full_name`, or its end from a `/` or `::` on.
pub fn is_named(full_name: &str, name: &str) -> bool {
    let before = full_name.strip_suffix(name);
    before.is_some_and(|rest| rest.is_empty() || rest.ends_with('/') || rest.ends_with("::"))
}

/// Whether some stored property is named so.
pub fn has_property(entries: &[StoredProperty], name: &str) -> bool {
    entries.iter().any(|entry| is_named(&full_name(&entry.property), name))
}

/// What a name or an id stands for.
pub struct Match {
    /// The property, with just the one example if an id was given.
    pub entry: StoredProperty,
    pub by_id: bool,
}

/// The one property that is named `what`, or the one example whose id starts so.
pub fn find(entries: &[StoredProperty], what: &str) -> Result<Match> {
    let mut matches = Vec::new();
    for entry in entries {
        if is_named(&full_name(&entry.property), what) {
            matches.push(Match { entry: entry.clone(), by_id: false });
        }
    }
    // A property that has been moved to another module leaves an empty one of the same name behind.
    if matches.iter().any(|found| !found.entry.examples.is_empty()) {
        matches.retain(|found| !found.entry.examples.is_empty());
    }
    if matches.is_empty() && what.len() >= SHORTEST_ID {
        let digits = what.to_ascii_lowercase();
        for entry in entries {
            for example in
                entry.examples.iter().filter(|example| example.short_id().starts_with(&digits))
            {
                let entry = StoredProperty { examples: vec![example.clone()], ..entry.clone() };
                matches.push(Match { entry, by_id: true });
            }
        }
    }
    match matches.len() {
        0 => Err(no_match(entries, what)),
        1 => Ok(matches.remove(0)),
        _ => Err(ambiguous(
            what,
            matches.iter().map(|Match { entry, by_id }| {
                if *by_id { entry.examples[0].short_id() } else { full_name(&entry.property) }
            }),
        )),
    }
}

pub fn ambiguous(what: &str, candidates: impl Iterator<Item = String>) -> CliError {
    let lines: String =
        candidates.take(CANDIDATES_SHOWN).map(|name| format!("\n    {name}")).collect();
    CliError::Usage(format!("`{what}` matches more than one. Give it in full, such as:{lines}"))
}

pub fn no_match(entries: &[StoredProperty], what: &str) -> CliError {
    /// The likeness from which a name is worth suggesting; clap uses the same for options.
    const ALIKE: f64 = 0.7;
    let likeness = |path: &str| {
        if path.contains(what) { 1.0 } else { strsim::jaro(path, what) }
    };
    let nearest = entries
        .iter()
        .map(|entry| (likeness(&entry.property.path), &entry.property.path))
        .filter(|(likeness, _)| *likeness > ALIKE)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let hint = nearest.map_or_else(String::new, |(_, path)| format!(" Did you mean `{path}`?"));
    CliError::Usage(format!(
        "no stored property or example is named `{what}`.{hint} `cargo gainsay list` shows what is stored."
    ))
}
