//! The layer of settings that the `GAINSAY_*` variables give. An empty variable is not set.

use super::{Budget, DatabaseSetting, Layer, Minimise, Threads, values};
use crate::property::identity::workspace_root;
use crate::run::usage_error::UsageError;
use gainsay_engine::token::{MAX_TOKEN_BYTES, Token};
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;

/// How much of a bad value an error repeats.
const SHOWN_CHARS: usize = 60;

pub(super) fn read() -> Result<Layer, UsageError> {
    let budget = Budget {
        cases: variable("GAINSAY_CASES", values::count)?,
        time: variable("GAINSAY_TIME", values::duration)?,
    };
    Ok(Layer {
        budget: Some(budget).filter(|budget| *budget != Budget::default()),
        seed: variable("GAINSAY_SEED", values::seed)?,
        database: database()?,
        replay: variable("GAINSAY_REPLAY", token)?,
        health: variable("GAINSAY_HEALTH", values::health)?.unwrap_or_default(),
        phases: variable("GAINSAY_PHASES", values::phases)?,
        literals: variable("GAINSAY_LITERALS", values::switch)?,
        corpus_time: variable("GAINSAY_CORPUS_TIME", values::limit)?,
        threads: variable("GAINSAY_THREADS", Threads::read)?,
        isolate: variable("GAINSAY_ISOLATE", values::switch)?,
        timeout: variable("GAINSAY_TIMEOUT", values::limit)?,
        observe: variable("GAINSAY_OBSERVE", values::switch)?,
        statistics: variable("GAINSAY_STATISTICS", values::switch)?,
        verbosity: variable("GAINSAY_VERBOSITY", values::verbosity)?,
        ..Layer::default()
    })
}

/// What `cargo gainsay minimise` asks of the test that it starts.
pub(super) fn minimise() -> Option<Minimise> {
    let (input, output) = (env::var_os("GAINSAY_MINIMISE")?, env::var_os("GAINSAY_MINIMISE_TO")?);
    Some(Minimise::File { input: input.into(), output: output.into() })
}

pub(super) fn profile() -> Option<String> {
    variable("GAINSAY_PROFILE", |name| Ok(name.to_owned())).unwrap_or_default()
}

/// A path need not be text, and a blank one is refused: it could mean the default file or none.
fn database() -> Result<Option<DatabaseSetting>, UsageError> {
    const NAME: &str = "GAINSAY_DATABASE";
    let value = env::var_os(NAME).filter(|value| !value.is_empty());
    let read = |value: OsString| {
        DatabaseSetting::read(&value).map_err(|expected| refusal(NAME, &value, &expected))
    };
    value.map(read).transpose()
}

/// A token, or `@` and a file that holds one too long for a command line.
fn token(text: &str) -> Result<Token, String> {
    let mut contents = String::new();
    let text = match text.strip_prefix('@') {
        Some(name) => {
            let path = workspace_root().join(values::unquoted(name));
            File::open(&path)
                .and_then(|file| {
                    file.take(MAX_TOKEN_BYTES as u64 + 1).read_to_string(&mut contents)
                })
                .map_err(|error| {
                    format!("a file that holds a token, in UTF-8 ({}: {error})", path.display())
                })?;
            &contents
        }
        None => text,
    };
    Token::decode(text).map_err(|error| {
        format!("the whole token from a report's `Replay it:` line, and nothing else ({error})")
    })
}

fn variable<T>(name: &str, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>, UsageError> {
    let Some(value) = env::var_os(name) else { return Ok(None) };
    match values::unquoted(&value.to_string_lossy()) {
        "" => Ok(None),
        text => parse(text).map(Some).map_err(|expected| refusal(name, &value, &expected)),
    }
}

fn refusal(name: &str, value: &OsStr, expected: &str) -> UsageError {
    let text = value.to_string_lossy();
    let shown: String = text.chars().take(SHOWN_CHARS).collect();
    let more = if shown.len() < text.len() { "…" } else { "" };
    UsageError::new(format!("{name} cannot be {shown:?}{more}. Unset it, or give {expected}."))
}
