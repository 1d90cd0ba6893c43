//! A hole in a document, and what the type says of a value put there.
//!
//! The rest of the document need not be valid. What comes before the hole is, and a marker comes
//! straight after it: a value was accepted if the type read on as far as that.

use super::clues::Clues;
use super::complaint::{Complaint, listen};
use super::datum::Datum;
use super::phrases::{A_SINGLE_KEY, A_TAG};
use std::cell::{Cell, OnceCell};
use std::fmt::{self, Display};
use std::iter::repeat_n;
use std::rc::Rc;

/// The most members of a tuple, as of an array in serde.
pub(super) const LONGEST_TUPLE: usize = 32;

/// A sequence is filled up to this length, so that a tuple which ends at the hole says so.
const PADDED: usize = LONGEST_TUPLE + 3;

/// Deserializes a document, and says whether it was accepted.
pub(super) type Reader = fn(&Datum) -> bool;

struct Subject {
    reader: Reader,
    clues: Clues,
    offers: Cell<u64>,
}

/// How a place lies in the one around it, with the members that come before.
#[derive(Clone)]
pub(super) enum Step {
    /// In a list. The value is repeated more often than any tuple or struct would read it.
    EveryElement,
    Element(Vec<Datum>),
    Key(Vec<(Datum, Datum)>),
    /// Under a key of a map.
    Value(Vec<(Datum, Datum)>, Datum),
    /// Under the name or the number of a field.
    Field(Vec<(Datum, Datum)>, Datum),
    /// Under the name of a variant. Only a flattened enum has entries before it.
    Variant(Vec<(Datum, Datum)>, Datum),
}

pub(super) struct Place {
    subject: Rc<Subject>,
    outer: Option<(Rc<Place>, Step)>,
    /// What is said with a marker here. All but the complaints of the marker are of other places.
    background: OnceCell<Vec<Complaint>>,
}

pub(super) struct Answer {
    pub(super) is_accepted: bool,
    /// Those that the value itself brought.
    pub(super) complaints: Vec<Complaint>,
}

impl Place {
    pub(super) fn root(reader: Reader, clues: Clues) -> Rc<Place> {
        let subject = Rc::new(Subject { reader, clues, offers: Cell::new(0) });
        Rc::new(Place { subject, outer: None, background: OnceCell::new() })
    }

    pub(super) fn inner(self: &Rc<Self>, step: Step) -> Rc<Place> {
        let (subject, outer) = (self.subject.clone(), Some((self.clone(), step)));
        Rc::new(Place { subject, outer, background: OnceCell::new() })
    }

    pub(super) fn clues(&self) -> &Clues {
        &self.subject.clues
    }

    pub(super) fn step(&self) -> Option<&Step> {
        self.outer.as_ref().map(|(_, step)| step)
    }

    /// How many documents the type has been offered, at any place.
    pub(super) fn offers(&self) -> u64 {
        self.subject.offers.get()
    }

    /// The place that the steps from `outer` to this one lead to, when taken again from `start`.
    pub(super) fn retraced(&self, outer: &Place, start: Rc<Place>) -> Rc<Place> {
        match &self.outer {
            Some((around, step)) if !std::ptr::eq(self, outer) => {
                around.retraced(outer, start).inner(step.clone())
            }
            _ => start,
        }
    }

    /// How many steps it lies within the whole.
    pub(super) fn depth(&self) -> usize {
        self.outer.as_ref().map_or(0, |(outer, _)| outer.depth() + 1)
    }

    pub(super) fn ask(&self, value: &Datum) -> Answer {
        let (is_whole, all) = self.offer(value.clone(), true);
        let complaints = without(all.clone(), self.noise());
        Answer { is_accepted: self.was_passed(is_whole, &all, &complaints), complaints }
    }

    /// Whether the type read on past the hole, by `all` its complaints and by the value's `own`.
    fn was_passed(&self, is_whole: bool, all: &[Complaint], own: &[Complaint]) -> bool {
        let is_of_the_marker = |complaint: &Complaint| {
            matches!(complaint, Complaint::Marker(_) | Complaint::DuplicateKey(_))
        };
        let of_length = |complaints: &[Complaint], length| {
            complaints.iter().filter(|&complaint| *complaint == Complaint::TooLong(length)).count()
        };
        match &self.outer {
            None => is_whole,
            Some((outer, Step::Variant(..))) => outer.was_passed(is_whole, all, own),
            // A catch-all variant beside a struct reads the marker too, after the struct refused.
            Some((_, Step::Field(..))) => {
                all.iter().any(|complaint| matches!(complaint, Complaint::Duplicate(_)))
                    || !own.is_empty() && own.iter().all(is_of_the_marker)
            }
            // A tuple that ended before the hole finds the sequence too long as well.
            Some((_, Step::Element(before))) => {
                all.iter().any(is_of_the_marker)
                    || of_length(all, PADDED) > of_length(self.background(), before.len() + 1)
            }
            Some(_) => all.iter().any(is_of_the_marker),
        }
    }

    pub(super) fn accepts(&self, value: &Datum) -> bool {
        self.ask(value).is_accepted
    }

    /// What the types that read this place expect, once each.
    pub(super) fn expected(&self) -> Vec<&str> {
        let mut expected = Vec::new();
        for complaint in self.background() {
            match complaint {
                Complaint::Marker(words) | Complaint::TooWide(words)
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
        self.background().iter().any(|complaint| matches!(complaint, Complaint::Duplicate(_)))
    }

    pub(super) fn is_for_a_tag(&self) -> bool {
        self.expected().contains(&A_TAG)
    }

    fn background(&self) -> &[Complaint] {
        self.background.get_or_init(|| self.offer(Datum::MARKER, false).1)
    }

    fn noise(&self) -> impl Iterator<Item = &Complaint> {
        self.background()
            .iter()
            .filter(|complaint| !matches!(complaint, Complaint::Marker(_) | Complaint::TooWide(_)))
    }

    fn offer(&self, value: Datum, is_marked: bool) -> (bool, Vec<Complaint>) {
        let Some((outer, step)) = &self.outer else {
            self.subject.offers.set(self.offers() + 1);
            return listen(|| (self.subject.reader)(&value));
        };
        let map = |before: &[(Datum, Datum)], key: &Datum, values: &[Datum]| {
            let entries = values.iter().map(|value| (key.clone(), value.clone()));
            Datum::Map(before.iter().cloned().chain(entries).collect())
        };
        let marked = &[value, Datum::MARKER][..1 + usize::from(is_marked)];
        let around = match step {
            Step::Variant(before, name) => {
                return outer.offer(map(before, name, &marked[..1]), is_marked);
            }
            Step::EveryElement => {
                let copies = repeat_n(&marked[0], if is_marked { LONGEST_TUPLE + 1 } else { 1 });
                Datum::List(copies.chain(&marked[1..]).cloned().collect())
            }
            Step::Key(before) => map(before, &marked[0], &[Datum::MARKER]),
            Step::Value(before, key) | Step::Field(before, key) => map(before, key, marked),
            Step::Element(before) => {
                let padding = if is_marked { PADDED - before.len() - marked.len() } else { 0 };
                let members = before.iter().chain(marked).cloned();
                Datum::List(members.chain(repeat_n(Datum::Unit, padding)).collect())
            }
        };
        outer.offer(around, false)
    }
}

impl Answer {
    /// Whether the value is of the right type, though validation may have refused it.
    pub(super) fn fits(&self) -> bool {
        self.is_accepted || self.is_refused_in_words()
    }

    pub(super) fn wants_a_single_key(&self) -> bool {
        self.complaints.contains(&Complaint::Unfit(A_SINGLE_KEY.into()))
    }

    /// The variants that were named as ones that would have done.
    pub(super) fn variants(&self) -> Vec<&'static str> {
        let told = self.complaints.iter().flat_map(|complaint| match complaint {
            Complaint::Variants(names) => *names,
            _ => &[],
        });
        told.copied().collect()
    }

    pub(super) fn is_refused_in_words(&self) -> bool {
        self.complaints.iter().any(|complaint| matches!(complaint, Complaint::Worded(_)))
    }
}

/// `all`, less one of its complaints for each of `known`.
pub(super) fn without<'a>(
    mut all: Vec<Complaint>,
    known: impl IntoIterator<Item = &'a Complaint>,
) -> Vec<Complaint> {
    for known in known {
        if let Some(index) = all.iter().position(|complaint| complaint == known) {
            all.remove(index);
        }
    }
    all
}

/// The path from the outermost buffered value, as in `.lines[].price`.
impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.outer {
            None => Ok(()),
            Some((
                outer,
                Step::Field(_, Datum::Text(name)) | Step::Variant(_, Datum::Text(name)),
            )) => {
                write!(f, "{outer}.{name}")
            }
            Some((outer, _)) => write!(f, "{outer}[]"),
        }
    }
}
