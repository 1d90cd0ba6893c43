//! The log in which a test says which properties it runs, and how they end.
//!
//! The library's `run/hunt_log.rs` writes it, and gives the fields. It may be of another release,
//! with fewer of them or more.

use std::collections::HashMap;
use std::process::Command;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, io};

use gainsay_store::{Key, Property};
use tempfile::{NamedTempFile, TempPath};

const BETWEEN_FIELDS: u8 = 0xfe;
const END_OF_ENTRY: u8 = 0xff;

pub struct HuntLog(TempPath);

/// What a test has logged.
#[derive(Default)]
pub struct Logged {
    pub begun: Vec<Property>,
    /// A property that is gone, one that its example fits, and how unlike the two are.
    pub fits: Vec<(Key, Property, u8)>,
    passed: Vec<Key>,
    failed: Vec<Key>,
    /// The examples and valid cases of each property that has ended.
    tried: HashMap<Key, u64>,
    /// Its valid cases alone.
    cases: HashMap<Key, u64>,
    /// Whether some property that has ended has cases left to try.
    pub has_more: bool,
    /// The latest progress of each property whose search is guided.
    progress: HashMap<Key, SearchProgress>,
    /// Whether the latest search had not come to the end of its stored corpus.
    pub is_behind: bool,
    pub warnings: Vec<String>,
}

/// How far the search of one property has come. A blind one has no edges.
#[derive(Clone, Copy, Default)]
pub struct SearchProgress {
    /// Its valid cases.
    pub cases: u64,
    /// The edges that it has reached, including those of the stored corpus.
    pub edges: u64,
    pub last_new_edge: Option<SystemTime>,
}

impl HuntLog {
    /// Gives `command` a new log to write to.
    pub fn of(command: &mut Command) -> io::Result<Self> {
        let file = NamedTempFile::new()?.into_temp_path();
        command.env("GAINSAY_HUNT_LOG", &file);
        Ok(Self(file))
    }

    pub fn read(&self) -> Logged {
        let mut log = Logged::default();
        let bytes = fs::read(&self.0).unwrap_or_default();
        let entries = bytes.split_inclusive(|&byte| byte == END_OF_ENTRY);
        for entry in entries.filter_map(|entry| entry.strip_suffix(&[END_OF_ENTRY])) {
            let fields = entry.split(|&byte| byte == BETWEEN_FIELDS).flat_map(str::from_utf8);
            match fields.collect::<Vec<_>>()[..] {
                ["begin", package, target, path, ..] => {
                    log.begun.push(Property::new(package, target, path));
                }
                ["progress", cases, edges, time, package, target, path, ..] if edges != "0" => {
                    let time = time.parse().ok().map(Duration::from_millis);
                    let progress = SearchProgress {
                        cases: cases.parse().unwrap_or(0),
                        edges: edges.parse().unwrap_or(0),
                        last_new_edge: time.and_then(|time| UNIX_EPOCH.checked_add(time)),
                    };
                    log.progress.insert(Property::new(package, target, path).key, progress);
                    log.is_behind = false;
                }
                ["behind", ..] => log.is_behind = true,
                ["tried", cases, package, target, path, ..] => {
                    let key = Property::new(package, target, path).key;
                    *log.tried.entry(key).or_default() += cases.parse().unwrap_or(0);
                }
                ["warning", text, ..] => log.warnings.push(text.to_owned()),
                ["end", cases, rest, ref others @ ..] => {
                    log.has_more |= rest == "more";
                    let key = match others {
                        [_, package, target, path, ..] => {
                            Some(Property::new(package, target, path).key)
                        }
                        // 0.1.0 does not say which has ended.
                        _ => log.begun.last().map(|property| property.key),
                    };
                    let Some(key) = key else { continue };
                    *log.cases.entry(key).or_default() += cases.parse().unwrap_or(0);
                    log.passed.extend((others.first() == Some(&"passed")).then_some(key));
                    log.failed.extend((others.first() == Some(&"failed")).then_some(key));
                }
                [
                    "fits",
                    unlikeness,
                    old_package,
                    old_target,
                    old_path,
                    package,
                    target,
                    path,
                    ..,
                ] => {
                    let old = Property::new(old_package, old_target, old_path).key;
                    let new = Property::new(package, target, path);
                    log.fits.push((old, new, unlikeness.parse().unwrap_or(u8::MAX)));
                }
                _ => {}
            }
        }
        log
    }
}

impl Logged {
    /// The key under which a stored property began, if it did. 0.1.0 may have stored no package.
    pub fn key_of(&self, stored: &Property) -> Option<Key> {
        let is_it = |begun: &&Property| {
            (&begun.target, &begun.path) == (&stored.target, &stored.path)
                && (stored.package.is_empty() || stored.package == begun.package)
        };
        self.begun.iter().find(is_it).map(|begun| begun.key)
    }

    /// `None` if the property has logged none.
    pub fn progress_of(&self, key: &Key) -> Option<SearchProgress> {
        let running = self.progress.get(key).copied();
        let ended = |&cases: &u64| SearchProgress { cases, ..running.unwrap_or_default() };
        self.cases.get(key).map(ended).or(running)
    }

    pub fn tried_by(&self, key: &Key) -> Option<u64> {
        self.tried.get(key).copied()
    }

    pub fn has_failed(&self, key: &Key) -> bool {
        self.failed.contains(key)
    }

    /// Whether a property that has begun is known to have passed each time.
    pub fn has_passed(&self, key: &Key) -> bool {
        self.unpassed().all(|other| other != *key)
    }

    /// The properties that began more often than they are known to have passed.
    pub fn unpassed(&self) -> impl Iterator<Item = Key> + use<> {
        let mut open = HashMap::<Key, isize>::new();
        self.begun.iter().for_each(|begun| *open.entry(begun.key).or_default() += 1);
        self.passed.iter().for_each(|key| *open.entry(*key).or_default() -= 1);
        open.into_iter().filter_map(|(key, count)| (count > 0).then_some(key))
    }
}
