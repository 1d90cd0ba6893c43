//! Infers the forms of one hole.

use super::document::Document;
use super::hole::{Hole, LONGEST_TUPLE, Segment};
use super::leaves::{A_NUMBER, leaves, longer_texts};
use super::members::{Container, Layout, Member, Members};
use super::optional::optional_fields;
use super::probe_error::ProbeError;
use super::schema::{Form, Object, Part, Schema, Slot};
use super::schema_hints::{A_WORD, PLAIN_TEXTS, TextHint};
use super::unresolved::{Unresolved, unresolved_at};
use super::variants::variants_at;
use super::witness::witness;
use super::wording::{A_DOUBLE, A_SINGLE};
use std::mem::discriminant;
use std::rc::{Rc, Weak};

/// The ends of the integer types, outward.
const HIGHS: [i128; 7] =
    [0xff, 0x7fff, 0xffff, 0x7fff_ffff, 0xffff_ffff, (1 << 63) - 1, (1 << 64) - 1];
const LOWS: [i128; 5] = [0, -0x80, -0x8000, -0x8000_0000, -(1 << 63)];

pub(super) struct FormFinder<'a> {
    pub(super) hole: &'a Rc<Hole>,
    /// The schema that is being inferred.
    pub(super) schema: &'a Weak<Schema>,
}

impl FormFinder<'_> {
    pub(super) fn forms(&self) -> Result<Vec<Form>, Unresolved> {
        let hole = self.hole;
        let mut forms = Vec::from_iter(hole.accepts(&Document::Unit).then_some(Form::Unit));
        let is_flag = [false, true].into_iter().any(|flag| hole.accepts(&Document::Bool(flag)));
        forms.extend(is_flag.then_some(Form::Bool));
        forms.extend(self.numbers().into_iter().flatten());
        forms.extend(self.texts().into_iter().flatten());
        forms.extend(self.variants()?);
        let objects = self.objects()?;
        // A struct whose fields all have defaults would pass for a list.
        if hole.is_untagged() || !objects.iter().any(Object::has_fields) {
            forms.extend(self.sequences()?.into_iter().flatten());
        }
        forms.extend((!objects.is_empty()).then_some(Form::Objects(objects)));
        match forms[..] {
            [] => Err(unresolved_at(hole)),
            [Form::Unit] if hole.probe(&Document::text(A_WORD)).fits() => Err(unresolved_at(hole)),
            _ => Ok(forms),
        }
    }

    fn slot(&self, hole: Rc<Hole>) -> Slot {
        Slot::new(hole, self.schema.clone())
    }

    fn numbers(&self) -> [Option<Form>; 2] {
        let (hole, expected) = (self.hole, self.hole.expected());
        let fits = |&number: &i128| hole.probe(&Document::Int(number)).fits();
        let is_small =
            || !matches!(hole.segment(), Some(Segment::Key(_))) && [1, 0].iter().any(fits);
        let is_int =
            !matches!(expected[..], [A_SINGLE | A_DOUBLE]) && (fits(&A_NUMBER) || is_small());
        let float = if expected == [A_SINGLE] { Form::Single } else { Form::Double };
        [
            is_int.then(|| ends(fits)).map(|(low, high)| Form::Int { low, high }),
            hole.probe(&Document::Float(0.5)).fits().then_some(float),
        ]
    }

    fn texts(&self) -> [Option<Form>; 2] {
        let hole = self.hole;
        let responses = PLAIN_TEXTS.map(|text| hole.probe(&Document::text(text)));
        let was_made =
            |one: &ProbeError| responses.iter().any(|response| response.errors.contains(one));
        let is_here = |text: &TextHint| {
            !text.errors.is_empty()
                && text.errors.iter().all(was_made)
                && hole.accepts(&text.sample)
        };
        let given = hole.hints().texts.iter().rposition(is_here);
        let takes_numeral = |&number: &i128| hole.accepts(&Document::numeral(number));
        let plain = match responses.each_ref().map(|response| response.is_accepted) {
            _ if given.is_some() && !hole.is_untagged() => None,
            [false, true, false] => Some(Form::Char),
            accepted if accepted.contains(&true) => Some(Form::Text),
            _ if longer_texts().any(|text| hole.accepts(&text)) => Some(Form::Text),
            _ => (takes_numeral(&A_NUMBER).then(|| ends(takes_numeral)))
                .map(|(low, high)| Form::Numeral { low, high }),
        };
        [plain, given.map(Form::Given)]
    }

    fn variants(&self) -> Result<Option<Form>, Unresolved> {
        let variant = |name: Document| {
            if self.hole.accepts(&name) {
                return Some((name, None));
            }
            let content = self.hole.inner(Segment::Variant(Vec::new(), name.clone()));
            // Some are refused whatever they hold, as an `OsString` of another platform is.
            content.is_read().then(|| (name, Some(self.slot(content))))
        };
        let variants: Vec<_> = variants_at(self.hole)?.into_iter().filter_map(variant).collect();
        Ok((!variants.is_empty()).then_some(Form::Variants(variants)))
    }

    fn sequences(&self) -> Result<[Option<Form>; 2], Unresolved> {
        let empty = self.hole.probe(&Document::List(Rc::new([])));
        let is_too_short = empty.errors.contains(&ProbeError::TooShort(0));
        let may_be_a_list = empty.is_accepted || empty.fits() && !is_too_short;
        let element = may_be_a_list.then(|| self.element()).flatten();
        let mut tuples = Vec::new();
        if is_too_short || element.is_none() {
            for layout in self.layouts(Container::List)? {
                // Beside a list, only what was asked for is a tuple: the list takes any length.
                if element.is_none() || layout.is_required {
                    tuples.push(self.parts(&layout));
                }
            }
        }
        Ok([
            element.map(|element| Form::List(self.slot(element))),
            (!tuples.is_empty()).then_some(Form::Tuples(tuples)),
        ])
    }

    /// The hole of a list's element. Other variants may read the start of the sequence as a tuple
    /// or a struct, so it comes after as many elements as it takes to lose those.
    fn element(&self) -> Option<Rc<Hole>> {
        let first =
            Some(self.hole.inner(Segment::Element(Vec::new()))).filter(|first| first.is_read())?;
        if !self.hole.is_untagged() {
            return Some(first);
        }
        let Ok(one) = witness(&self.hole.inner(Segment::EveryElement)) else {
            // If no variant takes anything there, drawing it will say why.
            return witness(&first).is_err().then_some(first);
        };
        let after = |count| self.hole.inner(Segment::Element(vec![one.clone(); count]));
        let last = after(LONGEST_TUPLE);
        (0..=LONGEST_TUPLE).map(after).find(|hole| hole.expected() == last.expected())
    }

    fn objects(&self) -> Result<Vec<Object>, Unresolved> {
        let layouts = self.layouts(Container::Map)?;
        let object = |layout: &Layout| {
            let required =
                layout.entries().into_iter().map(|(name, _)| name).zip(self.parts(layout));
            let optional = optional_fields(self.hole, layout, &layouts)?.into_iter();
            let optional: Vec<_> = optional.map(|(name, hole)| (name, self.slot(hole))).collect();
            // In so large a struct, the number that is tried as a key is a field's.
            let is_large = layout.members.len() + optional.len() > A_NUMBER as usize;
            let others = if is_large { None } else { self.others(layout)? };
            Ok(Object { required: required.collect(), optional, others })
        };
        layouts.iter().map(object).collect()
    }

    fn layouts(&self, container: Container) -> Result<Vec<Layout>, Unresolved> {
        Members::of(self.hole, container, &witness).collect()
    }

    fn parts(&self, layout: &Layout) -> Vec<Part> {
        let part = |(index, member): (usize, &Member)| {
            if member.is_tag {
                return Part::Tag(member.witness.clone());
            }
            let mut slot = self.slot(member.hole.clone());
            if member.is_shared && layout.response.is_accepted {
                let takes = |value: &Document| self.hole.accepts(&layout.with(index, value));
                let (own, mut foreign): (Vec<_>, Vec<_>) = leaves(&member.hole)
                    .into_iter()
                    .filter(|leaf| member.hole.accepts(leaf))
                    .partition(takes);
                foreign.retain(|leaf| {
                    own.iter()
                        .chain([&member.witness])
                        .all(|own| discriminant(own) != discriminant(leaf))
                });
                slot.foreign = foreign;
            }
            Part::Drawn(slot)
        };
        layout.members.iter().enumerate().map(part).collect()
    }

    fn others(&self, layout: &Layout) -> Result<Option<(Slot, Slot)>, Unresolved> {
        let keys = self.hole.inner(Segment::Key(layout.entries()));
        match witness(&keys) {
            Ok(key) => {
                let values = self.hole.inner(Segment::Value(layout.entries(), key));
                Ok(Some((self.slot(keys), self.slot(values))))
            }
            Err(unresolved)
                if layout.members.is_empty() && keys.probe(&Document::text(A_WORD)).fits() =>
            {
                Err(unresolved)
            }
            Err(_) => Ok(None),
        }
    }
}

/// The range of the widest integer type whose ends `fit`.
fn ends(fit: impl Fn(&i128) -> bool) -> (i128, i128) {
    (LOWS.into_iter().rfind(&fit).unwrap_or(1), HIGHS.into_iter().rfind(&fit).unwrap_or(A_NUMBER))
}
