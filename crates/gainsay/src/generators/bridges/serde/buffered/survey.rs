//! Learns the forms of one place.

use super::clues::{A_WORD, PLAIN_TEXTS, TextClue};
use super::complaint::Complaint;
use super::datum::Datum;
use super::example::{A_NUMBER, example, gap_at, leaves};
use super::members::{Container, Draft, Member, Members};
use super::place::{Gap, LONGEST_TUPLE, Place, Step};
use super::shape::{Form, Part, Record, Shape, Slot};
use std::rc::{Rc, Weak};

/// The ends of the integer types, outward.
const HIGHS: [i128; 7] =
    [0xff, 0x7fff, 0xffff, 0x7fff_ffff, 0xffff_ffff, (1 << 63) - 1, (1 << 64) - 1];
const LOWS: [i128; 5] = [0, -0x80, -0x8000, -0x8000_0000, -(1 << 63)];

pub(super) struct Survey<'a> {
    pub(super) place: &'a Rc<Place>,
    /// The shape that is being learnt.
    pub(super) shape: &'a Weak<Shape>,
    pub(super) forms: Vec<Form>,
    pub(super) witnesses: Vec<Datum>,
}

impl Survey<'_> {
    pub(super) fn all(&mut self, is_optional: bool) -> Result<(), Gap> {
        self.forms.extend(is_optional.then_some(Form::Unit));
        let is_flag = [false, true].into_iter().any(|flag| self.place.accepts(&Datum::Bool(flag)));
        self.forms.extend(is_flag.then_some(Form::Bool));
        self.numbers();
        let parses_text = self.texts();
        self.variants()?;
        let records = self.records()?;
        // A struct whose fields all have defaults would pass for a list.
        if self.place.is_untagged() || !records.iter().any(Record::has_fields) {
            self.sequences()?;
        }
        self.forms.extend((!records.is_empty()).then_some(Form::Records(records)));
        match self.forms[..] {
            [] => Err(gap_at(self.place)),
            [Form::Unit] if parses_text => Err(gap_at(self.place)),
            _ => Ok(()),
        }
    }

    fn slot(&self, place: Rc<Place>) -> Slot {
        Slot::new(place, self.shape.clone())
    }

    fn numbers(&mut self) {
        let (place, expected) = (self.place, self.place.expected());
        let fits = |&number: &i128| place.ask(&Datum::Int(number)).fits();
        let is_float = matches!(expected[..], ["f32" | "f64"]);
        let is_small = || !matches!(place.step(), Some(Step::Key(_))) && [1, 0].iter().any(fits);
        if !is_float && (fits(&A_NUMBER) || is_small()) {
            let high = HIGHS.into_iter().rfind(fits).unwrap_or(A_NUMBER);
            self.forms.push(Form::Int { low: LOWS.into_iter().rfind(fits).unwrap_or(1), high });
        }
        if place.ask(&Datum::Float(0.5)).fits() {
            self.forms.push(if expected == ["f32"] { Form::Single } else { Form::Double });
        }
    }

    /// Returns whether the place parses text, so that only some will do.
    fn texts(&mut self) -> bool {
        let place = self.place;
        let answers = PLAIN_TEXTS.map(|text| place.ask(&Datum::text(text)));
        let was_made =
            |one: &Complaint| answers.iter().any(|answer| answer.complaints.contains(one));
        let is_here = |text: &TextClue| {
            !text.complaints.is_empty()
                && text.complaints.iter().all(was_made)
                && place.accepts(&text.sample)
        };
        let given = place.clues().texts.iter().rposition(is_here);
        match answers.each_ref().map(|answer| answer.is_accepted) {
            [false, false, false] => {}
            _ if given.is_some() && !place.is_untagged() => {}
            [false, true, false] => self.forms.push(Form::Char),
            _ => self.forms.push(Form::Text),
        }
        self.forms.extend(given.map(Form::Given));
        answers.iter().any(|answer| answer.is_refused_in_words())
    }

    fn variants(&mut self) -> Result<(), Gap> {
        let mut variants = Vec::new();
        for name in self.place.variants()? {
            let mut content = None;
            if !self.place.accepts(&name) {
                let place = self.place.inner(Step::Variant(Vec::new(), name.clone()));
                self.witnesses.push(Datum::Map(Rc::new([(name.clone(), example(&place)?)])));
                content = Some(self.slot(place));
            }
            variants.push((name, content));
        }
        self.forms.extend((!variants.is_empty()).then_some(Form::Variants(variants)));
        Ok(())
    }

    fn sequences(&mut self) -> Result<(), Gap> {
        let empty = self.place.ask(&Datum::List(Rc::new([])));
        let is_too_short = empty.complaints.contains(&Complaint::Length(0));
        let element = self.place.inner(Step::Element(Vec::new()));
        let is_bounded =
            |one| !self.place.ask(&Datum::List(vec![one; LONGEST_TUPLE + 1].into())).fits();
        let is_list = element.is_read()
            && (empty.is_accepted || empty.fits() && !is_too_short)
            && !(self.place.is_untagged() && example(&element).is_ok_and(is_bounded));
        if is_list {
            self.forms.push(Form::List(self.slot(element)));
        }
        let mut tuples = Vec::new();
        if is_too_short || !is_list {
            for draft in self.drafts(Container::List)? {
                // Beside a list, only what was asked for is a tuple: the list takes any length.
                if !is_list || draft.was_asked_for {
                    tuples.push(draft.members.iter().map(|member| self.part(member)).collect());
                }
            }
        }
        self.forms.extend((!tuples.is_empty()).then_some(Form::Tuples(tuples)));
        Ok(())
    }

    fn records(&mut self) -> Result<Vec<Record>, Gap> {
        let mut records = Vec::new();
        for draft in self.drafts(Container::Map)? {
            let required = draft.members.iter();
            let required =
                required.flat_map(|member| Some((member.key.clone()?, self.part(member))));
            let (optional, others) = (self.optional(&draft)?, self.others(&draft)?);
            records.push(Record { required: required.collect(), optional, others });
        }
        Ok(records)
    }

    fn drafts(&mut self, container: Container) -> Result<Vec<Draft>, Gap> {
        let drafts = Members::of(self.place, container, &example).collect::<Result<Vec<_>, _>>()?;
        let accepted = drafts.iter().filter(|draft| draft.answer.is_accepted);
        self.witnesses.extend(accepted.map(Draft::datum));
        Ok(drafts)
    }

    fn part(&self, member: &Member) -> Part {
        match member.is_tag {
            true => Part::Tag(member.example.clone()),
            false => Part::Drawn(self.slot(member.place.clone())),
        }
    }

    /// The fields that are never missed. Each answers to its number, but for those beside or within
    /// `flatten`, which the user has to name.
    fn optional(&self, draft: &Draft) -> Result<Vec<(Datum, Slot)>, Gap> {
        let at = |key: &Datum| draft.next_place(self.place, Some(key));
        let takes_any_number = at(&Datum::Int(A_NUMBER)).is_read();
        let mut names = Vec::new();
        for place in (0..A_NUMBER).map(|number| at(&Datum::Int(number))) {
            if !place.is_read() && !place.repeats_a_field() {
                break;
            }
            match names_of_fields(&place) {
                Ok(found) if !found.is_empty() => names.extend(found),
                _ if place.repeats_a_field() => {}
                Err(gap) if !takes_any_number => return Err(gap),
                _ => break,
            }
        }
        for name in &self.place.clues().names {
            let place = at(&Datum::text(name));
            if place.is_read() && !names_of_fields(&place)?.is_empty() {
                names.push(name);
            }
        }
        let mut optional: Vec<(Datum, Slot)> = Vec::new();
        for name in names.into_iter().map(Datum::text) {
            // It may be another variant's, and one that this variant denies.
            let is_denied = |value| {
                let entries = [draft.entries(), vec![(name.clone(), value)]].concat();
                draft.answer.is_accepted && !self.place.accepts(&Datum::Map(entries.into()))
            };
            if !draft.has(&name) && optional.iter().all(|(known, _)| *known != name) {
                let place = at(&name);
                if place.is_read() && !example(&place).is_ok_and(is_denied) {
                    optional.push((name, self.slot(place)));
                }
            }
        }
        Ok(optional)
    }

    fn others(&self, draft: &Draft) -> Result<Option<(Slot, Slot)>, Gap> {
        let keys = self.place.inner(Step::Key(draft.entries()));
        match example(&keys) {
            Ok(key) => {
                let values = self.place.inner(Step::Value(draft.entries(), key));
                Ok(Some((self.slot(keys), self.slot(values))))
            }
            Err(gap) if draft.members.is_empty() && keys.ask(&Datum::text(A_WORD)).fits() => {
                Err(gap)
            }
            Err(_) => Ok(None),
        }
    }
}

/// The field that reads `place`, in each variant. It says its name when it is given twice.
fn names_of_fields(place: &Rc<Place>) -> Result<Vec<&'static str>, Gap> {
    let values = leaves(place).into_iter().chain([example(place)?]);
    let names = values.flat_map(|value| place.ask(&value).complaints).flat_map(|complaint| {
        if let Complaint::Duplicate(name) = complaint { Some(name) } else { None }
    });
    Ok(names.collect())
}
