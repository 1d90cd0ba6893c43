//! Places for failures other than gainsay's database. What they keep is a replay token.

use crate::test_runner::RngAlgorithm;
use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Debug, Display};
use std::str::FromStr;

/// What comes before a token, where proptest has the name of an algorithm.
const TOKEN: &str = "gainsay ";

/// A failing case as one line of text. One that proptest wrote can be read, but not replayed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PersistedSeed(String);

impl PersistedSeed {
    pub(super) fn of_token(token: &str) -> PersistedSeed {
        PersistedSeed(format!("{TOKEN}{token}"))
    }

    /// `None` if it is a seed of proptest's.
    pub(super) fn token(&self) -> Option<&str> {
        self.0.strip_prefix(TOKEN)
    }
}

impl Display for PersistedSeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for PersistedSeed {
    type Err = ();

    fn from_str(line: &str) -> Result<PersistedSeed, ()> {
        let seed = PersistedSeed(line.trim().to_owned());
        let (kind, digits) = seed.0.split_once(' ').unwrap_or((&seed.0, ""));
        let is_proptests = kind.parse::<RngAlgorithm>().is_ok()
            && digits.chars().all(|digit| digit == ' ' || digit.is_ascii_hexdigit());
        (is_proptests || seed.token().is_some()).then_some(seed).ok_or(())
    }
}

/// A place where failures are kept, to run first the next time.
pub trait FailurePersistence: Send + Sync + Debug {
    /// The failures of the tests in a file.
    fn load_persisted_failures2(&self, _source_file: Option<&'static str>) -> Vec<PersistedSeed> {
        Vec::new()
    }

    /// Keeps a failure of a test in a file.
    fn save_persisted_failure2(
        &mut self,
        _source_file: Option<&'static str>,
        _seed: PersistedSeed,
        _minimal_value: &dyn Debug,
    ) {
    }

    /// Never called, since a case does not fit in 16 bytes.
    #[deprecated = "implement `load_persisted_failures2`"]
    fn load_persisted_failures(&self, _source_file: Option<&'static str>) -> Vec<[u8; 16]> {
        Vec::new()
    }

    /// Never called, since a case does not fit in 16 bytes.
    #[deprecated = "implement `save_persisted_failure2`"]
    fn save_persisted_failure(
        &mut self,
        _source_file: Option<&'static str>,
        _seed: [u8; 16],
        _minimal_value: &dyn Debug,
    ) {
    }

    /// `Clone`, for a trait object.
    fn box_clone(&self) -> Box<dyn FailurePersistence>;

    /// `PartialEq`, for a trait object.
    fn eq(&self, other: &dyn FailurePersistence) -> bool;

    /// Itself, to be downcast.
    fn as_any(&self) -> &dyn Any;
}

impl Clone for Box<dyn FailurePersistence> {
    fn clone(&self) -> Self {
        self.box_clone()
    }
}

impl<'b> PartialEq<dyn FailurePersistence + 'b> for dyn FailurePersistence + '_ {
    fn eq(&self, other: &(dyn FailurePersistence + 'b)) -> bool {
        FailurePersistence::eq(self, other)
    }
}

/// The methods that only stand in for `Clone` and `PartialEq`.
macro_rules! as_trait_object {
    () => {
        fn box_clone(&self) -> Box<dyn FailurePersistence> {
            Box::new(Clone::clone(self))
        }

        fn eq(&self, other: &dyn FailurePersistence) -> bool {
            other.as_any().downcast_ref() == Some(self)
        }

        fn as_any(&self) -> &dyn std::any::Any {
            self
        }
    };
}

pub(super) use as_trait_object;

/// Keeps failures in memory. Those of a test with no `source_file` are not kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapFailurePersistence {
    /// The failures of each source file.
    pub map: BTreeMap<&'static str, BTreeSet<PersistedSeed>>,
}

impl FailurePersistence for MapFailurePersistence {
    fn load_persisted_failures2(&self, source_file: Option<&'static str>) -> Vec<PersistedSeed> {
        source_file.and_then(|file| self.map.get(file)).into_iter().flatten().cloned().collect()
    }

    fn save_persisted_failure2(
        &mut self,
        source_file: Option<&'static str>,
        seed: PersistedSeed,
        _: &dyn Debug,
    ) {
        if let Some(file) = source_file {
            self.map.entry(file).or_default().insert(seed);
        }
    }

    as_trait_object!();
}
