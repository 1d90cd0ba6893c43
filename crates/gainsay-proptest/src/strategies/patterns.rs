//! Text and bytes that match a regular expression: gainsay's `matching`, with proptest's bounds.

#![expect(clippy::result_large_err, reason = "proptest's error holds the parser's")]

use crate::adapters::{from_generator, FromGenerator};
use crate::strategy::{NewTree, Strategy};
use crate::test_runner::TestRunner;
use crate::trees::generated::GeneratedTree;
use gainsay::__proptest::matching_parsed;
use gainsay::generators::{Map, MatchingBytes};
use gainsay::Generator;
use regex_syntax::hir::{Hir, HirKind, Repetition};
use regex_syntax::ParserBuilder;
use std::collections::BTreeMap;
use std::fmt::{self, Debug, Display};
use std::sync::{PoisonError, RwLock};

/// Where `*` and `+` stop.
const MOST_REPETITIONS: u32 = 32;

/// Bounds the memory of a test that builds its patterns from drawn values.
const MOST_CACHED: usize = 256;

type Matches<T> = Map<MatchingBytes, fn(Vec<u8>) -> T>;

/// The strategy of a pattern, for a `String` or a `Vec<u8>`.
pub type RegexGeneratorStrategy<T> = FromGenerator<Matches<T>>;

/// The tree of a [`RegexGeneratorStrategy`].
pub type RegexGeneratorValueTree<T> = GeneratedTree<Matches<T>>;

/// Why a pattern cannot be used.
#[derive(Debug)]
pub enum Error {
    /// It cannot be parsed.
    RegexSyntax(regex_syntax::Error),
    /// It has a part that no text is made for.
    UnsupportedRegex(&'static str),
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::RegexSyntax(error) => Display::fmt(error, f),
            Error::UnsupportedRegex(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Error::RegexSyntax(error) => Some(error),
            Error::UnsupportedRegex(_) => None,
        }
    }
}

impl From<regex_syntax::Error> for Error {
    fn from(error: regex_syntax::Error) -> Error {
        Error::RegexSyntax(error)
    }
}

/// Text that `pattern` matches from start to end. `*` and `+` stop at 32 repetitions, and `{n,}`
/// below twice `n`.
pub fn string_regex(pattern: &str) -> Result<RegexGeneratorStrategy<String>, Error> {
    // A `&str` is a strategy, so a pattern is looked up for every value.
    static CACHE: RwLock<BTreeMap<String, RegexGeneratorStrategy<String>>> =
        RwLock::new(BTreeMap::new());
    if let Some(known) = CACHE.read().unwrap_or_else(PoisonError::into_inner).get(pattern) {
        return Ok(known.clone());
    }
    let strategy = matches(pattern, &regex_syntax::parse(pattern)?, text)?;
    let mut cache = CACHE.write().unwrap_or_else(PoisonError::into_inner);
    if cache.len() == MOST_CACHED {
        cache.clear();
    }
    cache.insert(pattern.to_owned(), strategy.clone());
    Ok(strategy)
}

/// As [`string_regex`], for a pattern that is parsed already.
pub fn string_regex_parsed(pattern: &Hir) -> Result<RegexGeneratorStrategy<String>, Error> {
    if !pattern.properties().is_utf8() {
        return Err(Error::UnsupportedRegex(
            "it matches more than UTF-8: use `bytes_regex_parsed`",
        ));
    }
    matches(&pattern.to_string(), pattern, text)
}

/// As [`string_regex`], for bytes. Under `(?-u)` they need not be UTF-8.
pub fn bytes_regex(pattern: &str) -> Result<RegexGeneratorStrategy<Vec<u8>>, Error> {
    matches(pattern, &ParserBuilder::new().utf8(false).build().parse(pattern)?, |bytes| bytes)
}

/// As [`bytes_regex`], for a pattern that is parsed already.
pub fn bytes_regex_parsed(pattern: &Hir) -> Result<RegexGeneratorStrategy<Vec<u8>>, Error> {
    matches(&pattern.to_string(), pattern, |bytes| bytes)
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("a pattern for text matches only UTF-8")
}

fn matches<T: Debug>(
    written: &str,
    pattern: &Hir,
    convert: fn(Vec<u8>) -> T,
) -> Result<RegexGeneratorStrategy<T>, Error> {
    if !pattern.properties().look_set().is_empty() {
        let cause = "a pattern is matched whole, and cannot have `^`, `$` or `\\b`: leave them out";
        return Err(Error::UnsupportedRegex(cause));
    }
    Ok(from_generator(matching_parsed(written, &bounded(pattern)).map(convert)))
}

/// `pattern`, with an end to each open repetition.
fn bounded(pattern: &Hir) -> Hir {
    match pattern.kind() {
        HirKind::Capture(capture) => bounded(&capture.sub),
        HirKind::Concat(parts) => Hir::concat(parts.iter().map(bounded).collect()),
        HirKind::Alternation(parts) => Hir::alternation(parts.iter().map(bounded).collect()),
        &HirKind::Repetition(Repetition { min, max, greedy, ref sub }) => {
            let open_end = if min < 2 { MOST_REPETITIONS } else { min.saturating_add(min - 1) };
            let (max, sub) = (max.or(Some(open_end)), Box::new(bounded(sub)));
            Hir::repetition(Repetition { min, max, greedy, sub })
        }
        _ => pattern.clone(),
    }
}

fn or_panic<S>(parse: fn(&str) -> Result<S, Error>, pattern: &str) -> S {
    parse(pattern).unwrap_or_else(|error| panic!("The pattern `{pattern}` cannot be used: {error}"))
}

impl Strategy for str {
    type Tree = RegexGeneratorValueTree<String>;
    type Value = String;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        or_panic(string_regex, self).__generate(runner)
    }
}

/// What `#[proptest(regex = "..")]` of proptest-derive calls.
#[doc(hidden)]
pub trait StrategyFromRegex: Sized + Debug {
    type Strategy: Strategy<Value = Self>;

    fn from_regex(pattern: &str) -> Self::Strategy;
}

impl StrategyFromRegex for String {
    type Strategy = RegexGeneratorStrategy<String>;

    fn from_regex(pattern: &str) -> Self::Strategy {
        or_panic(string_regex, pattern)
    }
}

impl StrategyFromRegex for Vec<u8> {
    type Strategy = RegexGeneratorStrategy<Vec<u8>>;

    fn from_regex(pattern: &str) -> Self::Strategy {
        or_panic(bytes_regex, pattern)
    }
}
