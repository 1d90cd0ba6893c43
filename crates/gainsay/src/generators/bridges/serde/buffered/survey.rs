//! Learns the forms of one place.

use super::clues::{A_WORD, PLAIN_TEXTS, TextClue};
use super::complaint::Complaint;
use super::datum::Datum;
use super::example::example;
use super::gap::{Gap, gap_at};
use super::leaves::{A_NUMBER, leaves, longer_texts};
use super::members::{Container, Draft, Member, Members};
use super::optional::optional_fields;
use super::phrases::{A_DOUBLE, A_SINGLE};
use super::place::{LONGEST_TUPLE, Place, Step};
use super::shape::{Form, Part, Record, Shape, Slot};
use super::variants::variants_at;
use std::mem::discriminant;
use std::rc::{Rc, Weak};

/// The ends of the integer types, outward.
const HIGHS: [i128; 7] =
    [0xff, 0x7fff, 0xffff, 0x7fff_ffff, 0xffff_ffff, (1 << 63) - 1, (1 << 64) - 1];
const LOWS: [i128; 5] = [0, -0x80, -0x8000, -0x8000_0000, -(1 << 63)];

pub(super) struct Survey<'a> {
    pub(super) place: &'a Rc<Place>,
    /// The shape that is being learnt.
    pub(super) shape: &'a Weak<Shape>,
}

impl Survey<'_> {
    pub(super) fn forms(&self) -> Result<Vec<Form>, Gap> {
        let place = self.place;
        let mut forms = Vec::from_iter(place.accepts(&Datum::Unit).then_some(Form::Unit));
        let is_flag = [false, true].into_iter().any(|flag| place.accepts(&Datum::Bool(flag)));
        forms.extend(is_flag.then_some(Form::Bool));
        forms.extend(self.numbers().into_iter().flatten());
        forms.extend(self.texts().into_iter().flatten());
        forms.extend(self.variants()?);
        let records = self.records()?;
        // A struct whose fields all have defaults would pass for a list.
        if place.is_untagged() || !records.iter().any(Record::has_fields) {
            forms.extend(self.sequences()?.into_iter().flatten());
        }
        forms.extend((!records.is_empty()).then_some(Form::Records(records)));
        match forms[..] {
            [] => Err(gap_at(place)),
            [Form::Unit] if place.ask(&Datum::text(A_WORD)).fits() => Err(gap_at(place)),
            _ => Ok(forms),
        }
    }

    fn slot(&self, place: Rc<Place>) -> Slot {
        Slot::new(place, self.shape.clone())
    }

    fn numbers(&self) -> [Option<Form>; 2] {
        let (place, expected) = (self.place, self.place.expected());
        let fits = |&number: &i128| place.ask(&Datum::Int(number)).fits();
        let is_small = || !matches!(place.step(), Some(Step::Key(_))) && [1, 0].iter().any(fits);
        let is_int =
            !matches!(expected[..], [A_SINGLE | A_DOUBLE]) && (fits(&A_NUMBER) || is_small());
        let float = if expected == [A_SINGLE] { Form::Single } else { Form::Double };
        [
            is_int.then(|| ends(fits)).map(|(low, high)| Form::Int { low, high }),
            place.ask(&Datum::Float(0.5)).fits().then_some(float),
        ]
    }

    fn texts(&self) -> [Option<Form>; 2] {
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
        let takes_numeral = |&number: &i128| place.accepts(&Datum::numeral(number));
        let plain = match answers.each_ref().map(|answer| answer.is_accepted) {
            _ if given.is_some() && !place.is_untagged() => None,
            [false, true, false] => Some(Form::Char),
            accepted if accepted.contains(&true) => Some(Form::Text),
            _ if longer_texts().any(|text| place.accepts(&text)) => Some(Form::Text),
            _ => (takes_numeral(&A_NUMBER).then(|| ends(takes_numeral)))
                .map(|(low, high)| Form::Numeral { low, high }),
        };
        [plain, given.map(Form::Given)]
    }

    fn variants(&self) -> Result<Option<Form>, Gap> {
        let variant = |name: Datum| {
            if self.place.accepts(&name) {
                return Some((name, None));
            }
            let content = self.place.inner(Step::Variant(Vec::new(), name.clone()));
            // Some are refused whatever they hold, as an `OsString` of another platform is.
            content.is_read().then(|| (name, Some(self.slot(content))))
        };
        let variants: Vec<_> = variants_at(self.place)?.into_iter().filter_map(variant).collect();
        Ok((!variants.is_empty()).then_some(Form::Variants(variants)))
    }

    fn sequences(&self) -> Result<[Option<Form>; 2], Gap> {
        let empty = self.place.ask(&Datum::List(Rc::new([])));
        let is_too_short = empty.complaints.contains(&Complaint::TooShort(0));
        let may_be_a_list = empty.is_accepted || empty.fits() && !is_too_short;
        let element = may_be_a_list.then(|| self.element()).flatten();
        let mut tuples = Vec::new();
        if is_too_short || element.is_none() {
            for draft in self.drafts(Container::List)? {
                // Beside a list, only what was asked for is a tuple: the list takes any length.
                if element.is_none() || draft.was_asked_for {
                    tuples.push(self.parts(&draft));
                }
            }
        }
        Ok([
            element.map(|element| Form::List(self.slot(element))),
            (!tuples.is_empty()).then_some(Form::Tuples(tuples)),
        ])
    }

    /// The place of a list's element. Other variants may read the start of the sequence as a tuple
    /// or a struct, so it comes after as many elements as it takes to lose those.
    fn element(&self) -> Option<Rc<Place>> {
        let first =
            Some(self.place.inner(Step::Element(Vec::new()))).filter(|first| first.is_read())?;
        if !self.place.is_untagged() {
            return Some(first);
        }
        let Ok(one) = example(&self.place.inner(Step::EveryElement)) else {
            // If no variant takes anything there, drawing it will say why.
            return example(&first).is_err().then_some(first);
        };
        let after = |count| self.place.inner(Step::Element(vec![one.clone(); count]));
        let last = after(LONGEST_TUPLE);
        (0..=LONGEST_TUPLE).map(after).find(|place| place.expected() == last.expected())
    }

    fn records(&self) -> Result<Vec<Record>, Gap> {
        let drafts = self.drafts(Container::Map)?;
        let record = |draft: &Draft| {
            let required = draft.entries().into_iter().map(|(name, _)| name).zip(self.parts(draft));
            let optional = optional_fields(self.place, draft, &drafts)?.into_iter();
            let optional: Vec<_> = optional.map(|(name, place)| (name, self.slot(place))).collect();
            // In so large a struct, the number that is tried as a key is a field's.
            let is_large = draft.members.len() + optional.len() > A_NUMBER as usize;
            let others = if is_large { None } else { self.others(draft)? };
            Ok(Record { required: required.collect(), optional, others })
        };
        drafts.iter().map(record).collect()
    }

    fn drafts(&self, container: Container) -> Result<Vec<Draft>, Gap> {
        Members::of(self.place, container, &example).collect()
    }

    fn parts(&self, draft: &Draft) -> Vec<Part> {
        let part = |(index, member): (usize, &Member)| {
            if member.is_tag {
                return Part::Tag(member.example.clone());
            }
            let mut slot = self.slot(member.place.clone());
            if member.is_shared && draft.answer.is_accepted {
                let takes = |value: &Datum| self.place.accepts(&draft.with(index, value));
                let (own, mut foreign): (Vec<_>, Vec<_>) = leaves(&member.place)
                    .into_iter()
                    .filter(|leaf| member.place.accepts(leaf))
                    .partition(takes);
                foreign.retain(|leaf| {
                    own.iter()
                        .chain([&member.example])
                        .all(|own| discriminant(own) != discriminant(leaf))
                });
                slot.foreign = foreign;
            }
            Part::Drawn(slot)
        };
        draft.members.iter().enumerate().map(part).collect()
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

/// The range of the widest integer type whose ends `fit`.
fn ends(fit: impl Fn(&i128) -> bool) -> (i128, i128) {
    (LOWS.into_iter().rfind(&fit).unwrap_or(1), HIGHS.into_iter().rfind(&fit).unwrap_or(A_NUMBER))
}
