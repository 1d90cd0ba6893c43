//! Text and bytes that match a regular expression.

mod assertions;
mod node;
mod parse;
mod pattern;

use crate::generators::combinators::filter::MOST_TRIES;
use crate::generators::compose;
use crate::generators::inverse::{Inverted, Sink};
use crate::{Generator, Source};
use gainsay_engine::Site;
use gainsay_engine::tape::Stop;
use pattern::{Pattern, Unit};
use std::panic::Location;
use std::sync::Arc;

pub(super) use pattern::class;

/// Text that `pattern` matches from start to end, in the syntax of the `regex` crate. It shrinks
/// within the pattern: to fewer repetitions, earlier alternatives and simpler characters.
///
/// As in that crate, `\d`, `\w` and `.` cover all of Unicode; `[0-9]` and `(?-u:\w)` are ASCII. A
/// pattern that cannot be parsed, or that matches nothing, is a usage error.
///
/// ```
/// # use gainsay::prelude::*;
/// let addresses = matching(r"[a-z]+(\.[a-z]+)*@example\.(org|com)");
/// let simplest = Property::new("matching").find(addresses, |text| text.ends_with("com"));
/// assert_eq!(simplest.as_deref(), Some("a@example.com"));
/// ```
#[track_caller]
pub fn matching(pattern: impl AsRef<str>) -> Matching {
    let pattern = Pattern::cached(pattern.as_ref(), Unit::Char);
    Matching(MatchingBytes { pattern, site: Location::caller() })
}

/// As [`matching`], for bytes. Under `(?-u)`, `.` and `\xFF` stand for single bytes, which need not
/// be UTF-8.
///
/// ```
/// # use gainsay::prelude::*;
/// let frames = matching_bytes(r"(?-u)\xFF[\x00-\x0F]{2}");
/// assert_eq!(Property::new("matching_bytes").find(frames, |_| true), Some(vec![0xff, 0, 0]));
/// ```
#[track_caller]
pub fn matching_bytes(pattern: impl AsRef<str>) -> MatchingBytes {
    let pattern = Pattern::cached(pattern.as_ref(), Unit::Byte);
    MatchingBytes { pattern, site: Location::caller() }
}

/// The generator that [`matching`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Matching;
///
/// let codes: Matching = matching("[A-Z]{3}");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Matching(MatchingBytes);

impl Generator for Matching {
    type Value = String;

    fn generate(&self, source: &mut Source) -> String {
        String::from_utf8(self.0.generate(source)).expect("a pattern for text matches only UTF-8")
    }

    fn ungenerate(&self, value: &String, sink: &mut Sink) -> Inverted {
        parse::undraw(&self.0.pattern.root, value.as_bytes(), sink)
    }
}

/// The generator that [`matching_bytes`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::MatchingBytes;
///
/// let lines: MatchingBytes = matching_bytes("[a-z]*\r\n");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MatchingBytes {
    pattern: Arc<Pattern>,
    site: Site,
}

impl MatchingBytes {
    #[track_caller]
    pub(crate) fn of_parsed(text: &str, hir: &regex_syntax::hir::Hir) -> MatchingBytes {
        MatchingBytes { pattern: Arc::new(Pattern::of_parsed(text, hir)), site: Location::caller() }
    }
}

impl Generator for MatchingBytes {
    type Value = Vec<u8>;

    fn generate(&self, source: &mut Source) -> Vec<u8> {
        if !self.pattern.has_assertions {
            return self.pattern.draft(&mut source.tape, self.site).bytes;
        }
        // Not a filter, whose health check would blame the user for drafts that they never see.
        let drafts = compose(|source| self.pattern.draft(&mut source.tape, self.site));
        let mut checkpoint = source.tape.checkpoint();
        loop {
            let draft = source.draw_at(&drafts, self.site);
            if draft.holds() {
                return draft.bytes;
            }
            if !source.tape.retry(&mut checkpoint) || checkpoint.rejected == MOST_TRIES {
                source.tape.stop(Stop::Filtered(self.site));
            }
        }
    }

    fn ungenerate(&self, value: &Vec<u8>, sink: &mut Sink) -> Inverted {
        parse::undraw(&self.pattern.root, value, sink)
    }
}
