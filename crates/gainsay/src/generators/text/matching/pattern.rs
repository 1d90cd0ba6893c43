//! Parses patterns, once each: `#[given]` builds its generators anew for every case.

use super::node::{Draft, Node};
use crate::run::usage_error::misuse;
use gainsay_engine::domain::CharSet;
use gainsay_engine::{MAX_CHOICES, Site, Tape};
use regex_syntax::{Error, ParserBuilder, ast, hir};
use std::fmt;
use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::sync::{Arc, PoisonError, RwLock};

/// Bounds the memory of a test that builds its patterns from drawn values.
const MOST_CACHED: usize = 256;

/// The longest that the shortest match may be.
const MOST_SIZE: usize = 1 << 20;

/// A pattern whose assertions fail this often in a row is of no use, if it matches at all.
const MOST_PROBES: usize = 10_000;

/// What a pattern is matched against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Char,
    Byte,
}

pub(super) struct Pattern {
    text: String,
    pub(super) root: Node,
    pub(super) has_assertions: bool,
}

/// The patterns of each [`Unit`], sorted by their text. A pattern never changes, so all threads share them.
static CACHE: [RwLock<Vec<Arc<Pattern>>>; 2] = [const { RwLock::new(Vec::new()) }; 2];

impl Pattern {
    #[track_caller]
    pub(super) fn cached(text: &str, unit: Unit) -> Arc<Pattern> {
        let cache = &CACHE[unit as usize];
        let position_in =
            |cache: &[Arc<Pattern>]| cache.binary_search_by(|it| (*it.text).cmp(text));
        let known = cache.read().unwrap_or_else(PoisonError::into_inner);
        if let Ok(position) = position_in(&known) {
            return known[position].clone();
        }
        drop(known);
        let pattern = Arc::new(Pattern::parse(text, unit));
        let mut cache = cache.write().unwrap_or_else(PoisonError::into_inner);
        if cache.len() == MOST_CACHED {
            cache.clear();
        }
        if let Err(position) = position_in(&cache) {
            cache.insert(position, pattern.clone());
        }
        pattern
    }

    #[track_caller]
    fn parse(text: &str, unit: Unit) -> Pattern {
        let hir = match ParserBuilder::new().utf8(unit == Unit::Char).build().parse(text) {
            Ok(hir) => hir,
            Err(error) => {
                misuse(format!("the pattern `{text}` cannot be used. {}\n{error}", remedy(&error)))
            }
        };
        Pattern::of_parsed(text, &hir)
    }

    #[track_caller]
    pub(super) fn of_parsed(text: &str, hir: &hir::Hir) -> Pattern {
        let Some(root) = Node::of(hir) else {
            misuse(format!("the pattern `{text}` matches nothing. Give its empty class a member."))
        };
        if root.least_size() > MOST_SIZE {
            misuse(format!(
                "the shortest match of the pattern `{text}` is past the limit of {MOST_SIZE} \
                 characters. Ask for fewer repetitions."
            ));
        }
        if root.has_too_large_a_part() {
            misuse(format!(
                "a part of the pattern `{text}` is past the limit of {MAX_CHOICES} choices in a \
                 case, so it would never be tested. Ask for fewer repetitions."
            ));
        }
        let has_assertions = !hir.properties().look_set().is_empty();
        let pattern = Pattern { text: text.to_owned(), root, has_assertions };
        if has_assertions && !pattern.can_hold(Location::caller()) {
            misuse(format!(
                "no text was found in which the `^`, `$` and `\\b` of the pattern `{text}` hold. \
                 Put them only where they can, or spell out the characters on both sides."
            ));
        }
        pattern
    }

    /// Tries drafts on a tape of its own, so that the answer is the same in every case.
    fn can_hold(&self, site: Site) -> bool {
        let mut tape = Tape::default();
        let probes = MOST_PROBES.min(MOST_SIZE / self.root.least_size().max(1));
        (0..probes as u64).any(|seed| {
            tape.begin_fresh(seed, 0, gainsay_engine::tape::Focus::None);
            // A draft past the limits of a case stops this tape. That is no failure of the test.
            catch_unwind(AssertUnwindSafe(|| self.draft(&mut tape, site).holds())).unwrap_or(true)
        })
    }

    pub(super) fn draft(&self, tape: &mut Tape, site: Site) -> Draft {
        let mut draft = Draft::EMPTY;
        self.root.draw(tape, site, &mut draft);
        draft
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// The characters of a pattern that is one class, such as `\p{Greek}` or `[^\s]`.
#[track_caller]
pub(in crate::generators) fn class(text: &str) -> CharSet {
    let set = match &Pattern::cached(text, Unit::Char).root {
        Node::Class(set, _) => Some(set.clone()),
        // The parser makes a literal of a class with one member.
        Node::Literal(bytes) => {
            let member = str::from_utf8(bytes).ok().and_then(|text| text.parse::<char>().ok());
            member.map(|member| CharSet::Range([(member, member)]))
        }
        _ => None,
    };
    match set {
        Some(set) => set,
        None => misuse(format!(
            "`{text}` is not one class of characters. Write it like `\\p{{Greek}}` or `[a-z\\d]`, or \
             use `matching` for a whole pattern."
        )),
    }
}

fn remedy(error: &Error) -> &'static str {
    use ast::ErrorKind::{UnsupportedBackreference, UnsupportedLookAround};
    match error {
        Error::Parse(error)
            if matches!(error.kind(), UnsupportedLookAround | UnsupportedBackreference) =>
        {
            "Use `.filter` or `compose` in place of look-around and backreferences."
        }
        Error::Translate(error) if *error.kind() == hir::ErrorKind::InvalidUtf8 => {
            "Only `matching_bytes` makes what is not UTF-8."
        }
        _ => "Write it in the syntax of the `regex` crate.",
    }
}
