//! A hole in a document, and what the type says of a value put there.
//!
//! The rest of the document need not be valid. What comes before the hole is, and a marker comes
//! straight after it: a value was accepted if the type read on as far as that.

use super::document::Document;
use super::probe_error::{ProbeError, record_errors};
use super::schema_hints::SchemaHints;
use super::wording::{A_SINGLE_KEY, A_TAG};
use std::cell::{Cell, OnceCell};
use std::fmt::{self, Display};
use std::iter::repeat_n;
use std::rc::Rc;

/// The most members of a tuple, as of an array in serde.
pub(super) const LONGEST_TUPLE: usize = 32;

/// A sequence is filled up to this length, so that a tuple which ends at the hole says so.
const PADDED: usize = LONGEST_TUPLE + 3;

/// Deserializes a document, and says whether it was accepted.
pub(super) type Reader = fn(&Document) -> bool;

struct ProbedType {
    reader: Reader,
    hints: SchemaHints,
    offers: Cell<u64>,
}

/// How a hole lies in the one around it, with the members that come before.
#[derive(Clone)]
pub(super) enum Segment {
    /// In a list. The value is repeated more often than any tuple or struct would read it.
    EveryElement,
    Element(Vec<Document>),
    Key(Vec<(Document, Document)>),
    /// Under a key of a map.
    Value(Vec<(Document, Document)>, Document),
    /// Under the name or the number of a field.
    Field(Vec<(Document, Document)>, Document),
    /// Under the name of a variant. Only a flattened enum has entries before it.
    Variant(Vec<(Document, Document)>, Document),
}

pub(super) struct Hole {
    probed: Rc<ProbedType>,
    outer: Option<(Rc<Hole>, Segment)>,
    /// What is said with a marker here. All but the errors of the marker are of other holes.
    baseline: OnceCell<Vec<ProbeError>>,
}

pub(super) struct Response {
    pub(super) is_accepted: bool,
    /// Those that the value itself brought.
    pub(super) errors: Vec<ProbeError>,
}

impl Hole {
    pub(super) fn root(reader: Reader, hints: SchemaHints) -> Rc<Hole> {
        let probed = Rc::new(ProbedType { reader, hints, offers: Cell::new(0) });
        Rc::new(Hole { probed, outer: None, baseline: OnceCell::new() })
    }

    pub(super) fn inner(self: &Rc<Self>, segment: Segment) -> Rc<Hole> {
        let (probed, outer) = (self.probed.clone(), Some((self.clone(), segment)));
        Rc::new(Hole { probed, outer, baseline: OnceCell::new() })
    }

    pub(super) fn hints(&self) -> &SchemaHints {
        &self.probed.hints
    }

    pub(super) fn segment(&self) -> Option<&Segment> {
        self.outer.as_ref().map(|(_, segment)| segment)
    }

    /// How many documents the type has been offered, at any hole.
    pub(super) fn offers(&self) -> u64 {
        self.probed.offers.get()
    }

    /// The hole that the segments from `outer` to this one lead to, when taken again from `start`.
    pub(super) fn retraced(&self, outer: &Hole, start: Rc<Hole>) -> Rc<Hole> {
        match &self.outer {
            Some((around, segment)) if !std::ptr::eq(self, outer) => {
                around.retraced(outer, start).inner(segment.clone())
            }
            _ => start,
        }
    }

    /// How many segments it lies within the whole.
    pub(super) fn depth(&self) -> usize {
        self.outer.as_ref().map_or(0, |(outer, _)| outer.depth() + 1)
    }

    pub(super) fn probe(&self, value: &Document) -> Response {
        let (is_whole, all) = self.offer(value.clone(), true);
        let errors = without(all.clone(), self.unrelated_errors());
        Response { is_accepted: self.was_passed(is_whole, &all, &errors), errors }
    }

    /// Whether the type read on past the hole, by `all` its errors and by the value's `own`.
    fn was_passed(&self, is_whole: bool, all: &[ProbeError], own: &[ProbeError]) -> bool {
        let is_of_the_marker = |error: &ProbeError| {
            matches!(error, ProbeError::Marker(_) | ProbeError::DuplicateKey(_))
        };
        let of_length = |errors: &[ProbeError], length| {
            errors.iter().filter(|&error| *error == ProbeError::TooLong(length)).count()
        };
        match &self.outer {
            None => is_whole,
            Some((outer, Segment::Variant(..))) => outer.was_passed(is_whole, all, own),
            // A catch-all variant beside a struct reads the marker too, after the struct refused.
            Some((_, Segment::Field(..))) => {
                all.iter().any(|error| matches!(error, ProbeError::Duplicate(_)))
                    || !own.is_empty() && own.iter().all(is_of_the_marker)
            }
            // A tuple that ended before the hole finds the sequence too long as well.
            Some((_, Segment::Element(before))) => {
                all.iter().any(is_of_the_marker)
                    || of_length(all, PADDED) > of_length(self.baseline(), before.len() + 1)
            }
            Some(_) => all.iter().any(is_of_the_marker),
        }
    }

    pub(super) fn accepts(&self, value: &Document) -> bool {
        self.probe(value).is_accepted
    }

    /// What the types that read this hole expect, once each.
    pub(super) fn expected(&self) -> Vec<&str> {
        let mut expected = Vec::new();
        for error in self.baseline() {
            match error {
                ProbeError::Marker(words) | ProbeError::TooWide(words)
                    if !expected.contains(&&**words) =>
                {
                    expected.push(words)
                }
                _ => {}
            }
        }
        expected
    }

    pub(super) fn is_read(&self) -> bool {
        !self.expected().is_empty()
    }

    pub(super) fn is_untagged(&self) -> bool {
        self.expected().len() > 1
    }

    pub(super) fn repeats_a_field(&self) -> bool {
        self.baseline().iter().any(|error| matches!(error, ProbeError::Duplicate(_)))
    }

    pub(super) fn is_for_a_tag(&self) -> bool {
        self.expected().contains(&A_TAG)
    }

    fn baseline(&self) -> &[ProbeError] {
        self.baseline.get_or_init(|| self.offer(Document::MARKER, false).1)
    }

    fn unrelated_errors(&self) -> impl Iterator<Item = &ProbeError> {
        self.baseline()
            .iter()
            .filter(|error| !matches!(error, ProbeError::Marker(_) | ProbeError::TooWide(_)))
    }

    fn offer(&self, value: Document, is_marked: bool) -> (bool, Vec<ProbeError>) {
        let Some((outer, segment)) = &self.outer else {
            self.probed.offers.set(self.offers() + 1);
            return record_errors(|| (self.probed.reader)(&value));
        };
        let map = |before: &[(Document, Document)], key: &Document, values: &[Document]| {
            let entries = values.iter().map(|value| (key.clone(), value.clone()));
            Document::Map(before.iter().cloned().chain(entries).collect())
        };
        let marked = &[value, Document::MARKER][..1 + usize::from(is_marked)];
        let around = match segment {
            Segment::Variant(before, name) => {
                return outer.offer(map(before, name, &marked[..1]), is_marked);
            }
            Segment::EveryElement => {
                let copies = repeat_n(&marked[0], if is_marked { LONGEST_TUPLE + 1 } else { 1 });
                Document::List(copies.chain(&marked[1..]).cloned().collect())
            }
            Segment::Key(before) => map(before, &marked[0], &[Document::MARKER]),
            Segment::Value(before, key) | Segment::Field(before, key) => map(before, key, marked),
            Segment::Element(before) => {
                let padding = if is_marked { PADDED - before.len() - marked.len() } else { 0 };
                let members = before.iter().chain(marked).cloned();
                Document::List(members.chain(repeat_n(Document::Unit, padding)).collect())
            }
        };
        outer.offer(around, false)
    }
}

impl Response {
    /// Whether the value is of the right type, though validation may have refused it.
    pub(super) fn fits(&self) -> bool {
        self.is_accepted || self.has_custom_error()
    }

    pub(super) fn wants_a_single_key(&self) -> bool {
        self.errors.contains(&ProbeError::Invalid(A_SINGLE_KEY.into()))
    }

    /// The variants that were named as ones that would have done.
    pub(super) fn variants(&self) -> Vec<&'static str> {
        let told = self.errors.iter().flat_map(|error| match error {
            ProbeError::Variants(names) => *names,
            _ => &[],
        });
        told.copied().collect()
    }

    pub(super) fn has_custom_error(&self) -> bool {
        self.errors.iter().any(|error| matches!(error, ProbeError::Custom(_)))
    }
}

/// `all`, less one of its errors for each of `known`.
pub(super) fn without<'a>(
    mut all: Vec<ProbeError>,
    known: impl IntoIterator<Item = &'a ProbeError>,
) -> Vec<ProbeError> {
    for known in known {
        if let Some(index) = all.iter().position(|error| error == known) {
            all.remove(index);
        }
    }
    all
}

/// The path from the outermost buffered value, as in `.lines[].price`.
impl Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.outer {
            None => Ok(()),
            Some((
                outer,
                Segment::Field(_, Document::Text(name)) | Segment::Variant(_, Document::Text(name)),
            )) => {
                write!(f, "{outer}.{name}")
            }
            Some((outer, _)) => write!(f, "{outer}[]"),
        }
    }
}
