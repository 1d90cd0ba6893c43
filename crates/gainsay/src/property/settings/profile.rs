//! The layer of settings that `gainsay.toml` gives.

use super::{Budget, DatabaseSetting, Layer, Threads, values};
use crate::property::identity::workspace_root;
use crate::property::platform::HAS_FILES;
use crate::property::toml;
use crate::report::warning::{HealthCheck, HealthLevel};
use crate::report::wording::shortened;
use crate::run::usage_error::UsageError;
use gainsay_engine::vecs::ToVec;
use std::env;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use toml_span::value::{Table, ValueInner};
use toml_span::{Span, Value};

const FILE: &str = "gainsay.toml";
const DEFAULT_PROFILE: &str = "default";
const LARGEST_FILE: u64 = 1 << 20;

/// How much of the file's text an error repeats.
const SHOWN_CHARS: usize = 80;

/// Takes a value as text. An `Err` says what was expected.
type Setter = fn(&mut Layer, &str) -> Result<(), String>;

const KEYS: &[(&str, Setter)] = &[
    ("annotations", |layer, text| set(&mut layer.annotations, values::switch(text))),
    ("cases", |layer, text| set(&mut budget(layer).cases, values::count(text))),
    ("corpus_time", |layer, text| set(&mut layer.corpus_time, values::limit(text))),
    ("database", |layer, text| set(&mut layer.database, DatabaseSetting::read(text.as_ref()))),
    ("deadline", |layer, text| set(&mut layer.deadline, values::limit(text))),
    ("explain", |layer, text| set(&mut layer.explain, values::switch(text))),
    ("health", |layer, text| values::health(text).map(|new| layer.health = new.over(layer.health))),
    ("isolate", |layer, text| set(&mut layer.isolate, values::switch(text))),
    ("literals", |layer, text| set(&mut layer.literals, values::switch(text))),
    ("max_failures", |layer, text| {
        let count = values::count(text).map(|count| count.try_into().unwrap_or(usize::MAX));
        set(&mut layer.max_failures, count)
    }),
    ("observe", |layer, text| set(&mut layer.observe, values::switch(text))),
    ("phases", |layer, text| set(&mut layer.phases, values::phases(text))),
    ("seed", |layer, text| set(&mut layer.seed, values::seed(text))),
    ("shrink_calls", |layer, text| set(&mut layer.shrink_calls, values::number(text))),
    ("shrink_time", |layer, text| set(&mut layer.shrink_time, values::duration(text))),
    ("statistics", |layer, text| set(&mut layer.statistics, values::switch(text))),
    ("threads", |layer, text| set(&mut layer.threads, Threads::read(text))),
    ("time", |layer, text| set(&mut budget(layer).time, values::duration(text))),
    ("timeout", |layer, text| set(&mut layer.timeout, values::limit(text))),
    ("verbosity", |layer, text| set(&mut layer.verbosity, values::verbosity(text))),
];

fn set<T>(setting: &mut Option<T>, value: Result<T, String>) -> Result<(), String> {
    value.map(|value| *setting = Some(value))
}

fn budget(layer: &mut Layer) -> &mut Budget {
    layer.budget.get_or_insert_default()
}

/// A file beside the package's manifest, if the package is not the workspace's root.
pub(super) fn misplaced_file() -> Option<PathBuf> {
    let file = Path::new(&env::var_os("CARGO_MANIFEST_DIR").filter(|_| HAS_FILES)?).join(FILE);
    let found = file.canonicalize().ok()?;
    (workspace_root().join(FILE).canonicalize().ok() != Some(found)).then_some(file)
}

/// The chosen profile. The file is read once for the process.
pub(super) fn read() -> Result<Layer, UsageError> {
    static PROFILE: LazyLock<Result<Layer, UsageError>> = LazyLock::new(|| {
        let (text, name) = (text_of_file()?, super::environment::profile());
        let profiles = profiles(text.as_deref().unwrap_or_default())
            .map_err(|mistake| mistake.in_text(text.as_deref().unwrap_or_default()))?;
        let name = name.as_deref().unwrap_or(DEFAULT_PROFILE);
        if let Some((_, layer)) = profiles.iter().find(|(known, _)| known == name) {
            return Ok(layer.clone());
        }
        let known = profiles.iter().map_to_vec(|(name, _)| name.as_str());
        let problem = match text {
            Some(_) => format!("{FILE} has no such profile. Give {}", values::one_of(name, &known)),
            None if !HAS_FILES => format!("{FILE} is not read on this platform. Unset it"),
            None => format!("there is no {}. Unset it", workspace_root().join(FILE).display()),
        };
        let name = shortened(name, SHOWN_CHARS);
        Err(UsageError::new(format!("GAINSAY_PROFILE is {name:?}, but {problem}.")))
    });
    PROFILE.clone()
}

fn text_of_file() -> Result<Option<String>, UsageError> {
    if !HAS_FILES {
        return Ok(None);
    }
    let path = workspace_root().join(FILE);
    let mut bytes = Vec::new();
    let read =
        File::open(&path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    let problem = match (read, String::from_utf8(bytes)) {
        (Err(error), _) if error.kind() == ErrorKind::NotFound => return Ok(None),
        (Err(error), _) => {
            format!("cannot be read: {error}. Make it a readable file, or remove it")
        }
        (Ok(size), _) if size as u64 > LARGEST_FILE => {
            format!("is over the limit of {LARGEST_FILE} bytes. Keep only settings in it")
        }
        (Ok(_), Err(_)) => "is not UTF-8, as TOML must be. Save it as UTF-8".to_owned(),
        (Ok(_), Ok(text)) => return Ok(Some(toml::made_readable(&text))),
    };
    Err(UsageError::new(format!("{} {problem}.", path.display())))
}

/// Something wrong with these bytes of the file.
struct Mistake(Span, String);

impl Mistake {
    fn in_text(self, text: &str) -> UsageError {
        let before = &text.as_bytes()[..self.0.start.min(text.len())];
        let index = before.iter().filter(|&&byte| byte == b'\n').count();
        let line = shortened(text.lines().nth(index).unwrap_or_default().trim(), SHOWN_CHARS);
        UsageError::new(format!("{FILE}:{}: {}\n    {line}", index + 1, self.1))
    }
}

/// Every profile, so that a mistake in the nightly one shows by day. Each builds on the default.
fn profiles(text: &str) -> Result<Vec<(String, Layer)>, Mistake> {
    let document = toml_span::parse(text)
        .map_err(|error| Mistake(error.span, format!("this is not TOML: {error}.")))?;
    let mut tables = Vec::new();
    for (key, value) in document.as_table().map_or(Vec::new(), ToVec::collect_vec) {
        let name = shortened(&key.name, SHOWN_CHARS);
        match value.as_ref() {
            ValueInner::Table(profiles) if name == "profile" => tables = profiles.collect_vec(),
            ValueInner::Table(_) => {
                let problem = format!("unknown table `{name}`. Did you mean `[profile.NAME]`?");
                return Err(Mistake(key.span, problem));
            }
            _ => return Err(outside_a_profile(key.span, &name)),
        }
    }
    // The default goes first, since the others start from it.
    if let Some(index) = tables.iter().position(|(name, _)| name.name == DEFAULT_PROFILE) {
        let default = tables.remove(index);
        tables.insert(0, default);
    }
    let mut profiles = vec![(DEFAULT_PROFILE.to_owned(), Layer::default())];
    for (name, value) in tables {
        let ValueInner::Table(table) = value.as_ref() else {
            return Err(outside_a_profile(name.span, &shortened(&name.name, SHOWN_CHARS)));
        };
        let layer = profile(table)?.over(profiles[0].1.clone());
        if name.name == DEFAULT_PROFILE {
            profiles.clear();
        }
        profiles.push((name.to_string(), layer));
    }
    Ok(profiles)
}

fn outside_a_profile(span: Span, key: &str) -> Mistake {
    let remedy = "Put settings under `[profile.default]` or another `[profile.NAME]`.";
    Mistake(span, format!("`{key}` is outside any profile. {remedy}"))
}

fn profile(table: &Table<'_>) -> Result<Layer, Mistake> {
    let mut layer = Layer::default();
    for (key, value) in table {
        let Some(&(name, setter)) = KEYS.iter().find(|(name, _)| *name == key.name) else {
            let names = KEYS.map_to_vec(|&(name, _)| name);
            let (typed, expected) = (&key.name, values::one_of(&key.name, &names));
            let problem =
                format!("unknown key `{}`. Give {expected}.", shortened(typed, SHOWN_CHARS));
            return Err(Mistake(key.span, problem));
        };
        let bad =
            |span, expected| Mistake(span, format!("bad value for `{name}`. Give {expected}."));
        match (name, value.as_ref()) {
            ("phases", ValueInner::Array(items)) => {
                let phases = layer.phases.insert(Vec::new());
                for item in items {
                    let more = values::phases(&scalar(item));
                    phases.append(&mut more.map_err(|expected| bad(item.span, expected))?);
                }
            }
            ("health", ValueInner::Table(levels)) => {
                for (check, level) in levels {
                    let named = values::named(&check.name, &HealthCheck::ALL, HealthCheck::name);
                    layer.health.set(
                        named.map_err(|expected| bad(check.span, expected))?,
                        values::named(&scalar(level), &HealthLevel::ALL, HealthLevel::name)
                            .map_err(|expected| bad(level.span, expected))?,
                    );
                }
            }
            _ => {
                setter(&mut layer, &scalar(value)).map_err(|expected| bad(value.span, expected))?
            }
        }
    }
    Ok(layer)
}

/// The text that a variable would have for this value. No setting takes the empty text.
fn scalar(value: &Value<'_>) -> String {
    match value.as_ref() {
        ValueInner::String(text) => text.trim().to_owned(),
        ValueInner::Boolean(value) => value.to_string(),
        ValueInner::Integer(number @ 0..) => number.to_string(),
        _ => String::new(),
    }
}
