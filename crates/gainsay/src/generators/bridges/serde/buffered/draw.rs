//! Draws a document of a learnt shape. How choices become a document is part of the stored format.

use super::super::chooser::Chooser;
use super::datum::Datum;
use super::gap::{Gap, gap_at};
use super::learn::shape_of;
use super::shape::{Form, Part, Record, Slot};
use crate::Generate;
use crate::generators::any;
use gainsay_engine::tape::Label;
use std::any::type_name;
use std::rc::Rc;

/// Half of the options among them are `None` all the same.
const CHANCE_OF_AN_OPTIONAL_FIELD: f64 = 0.8;

pub(super) fn datum(slot: &Slot, chooser: &mut Chooser) -> Result<Datum, Gap> {
    let shape = shape_of(slot)?;
    let is_own = |form: &&Form| !slot.foreign.iter().any(|value| form.is_the_kind_of(value));
    let forms: Vec<&Form> = shape.forms.iter().filter(is_own).collect();
    if forms.is_empty() {
        return Err(gap_at(&slot.place));
    }
    nested(chooser, type_name::<Datum>, shape.look, |chooser| match *chooser.one_of(&forms) {
        Form::Unit => Ok(Datum::Unit),
        Form::Bool => Ok(Datum::Bool(Generate::generate(chooser.source))),
        &Form::Int { low, high } => Ok(Datum::Int(chooser.source.draw(low..=high))),
        Form::Single => Ok(Datum::Float(f32::generate(chooser.source).into())),
        Form::Double => Ok(Datum::Float(Generate::generate(chooser.source))),
        Form::Char => Ok(Datum::text(&char::generate(chooser.source).to_string())),
        Form::Text => Ok(Datum::text(&chooser.source.draw(any::<String>()))),
        &Form::Numeral { low, high } => Ok(Datum::numeral(chooser.source.draw(low..=high))),
        &Form::Given(index) => Ok(Datum::text(&chooser.given_text(index))),
        Form::List(element) => {
            Ok(Datum::List(many(chooser, |chooser| datum(element, chooser))?.into()))
        }
        Form::Variants(variants) => nested(chooser, type_name::<Form>, shape.look, |chooser| {
            match chooser.one_of(variants) {
                (name, None) => Ok(name.clone()),
                (name, Some(slot)) => {
                    Ok(Datum::Map(Rc::new([(name.clone(), datum(slot, chooser)?)])))
                }
            }
        }),
        Form::Tuples(tuples) => nested(chooser, type_name::<Part>, shape.look, |chooser| {
            chooser
                .one_of(tuples)
                .iter()
                .map(|one| part(one, chooser))
                .collect::<Result<_, _>>()
                .map(Datum::List)
        }),
        Form::Records(records) => nested(chooser, type_name::<Record>, shape.look, |chooser| {
            record(chooser.one_of(records), chooser)
        }),
    })
}

fn nested<T>(
    chooser: &mut Chooser,
    label: Label,
    look: u64,
    draw: impl FnOnce(&mut Chooser) -> T,
) -> T {
    chooser.enter(label, look);
    let value = draw(chooser);
    chooser.leave();
    value
}

fn part(part: &Part, chooser: &mut Chooser) -> Result<Datum, Gap> {
    match part {
        Part::Tag(name) => Ok(name.clone()),
        Part::Drawn(slot) => datum(slot, chooser),
    }
}

fn record(record: &Record, chooser: &mut Chooser) -> Result<Datum, Gap> {
    let mut entries = Vec::new();
    for (name, value) in &record.required {
        entries.push((name.clone(), part(value, chooser)?));
    }
    for (name, slot) in &record.optional {
        chooser.open_span(type_name::<Option<Datum>>);
        let is_present = chooser.goes_on(|tape| tape.chance(CHANCE_OF_AN_OPTIONAL_FIELD));
        let value = is_present.then(|| datum(slot, chooser));
        chooser.close_span();
        entries.extend(value.transpose()?.map(|value| (name.clone(), value)));
    }
    if let Some((keys, values)) = &record.others {
        entries
            .extend(many(chooser, |chooser| Ok((datum(keys, chooser)?, datum(values, chooser)?)))?);
    }
    Ok(Datum::Map(entries.into()))
}

fn many<T>(
    chooser: &mut Chooser,
    element: impl Fn(&mut Chooser) -> Result<T, Gap>,
) -> Result<Vec<T>, Gap> {
    let list = chooser.open_list(type_name::<Vec<T>>);
    let mut drawn = 0;
    let elements = (0..list.len).map(|_| {
        drawn += 1;
        chooser.open_span(type_name::<(T,)>);
        let element = element(chooser);
        chooser.close_span();
        element
    });
    let elements = elements.collect();
    chooser.source.tape.close_list(list, drawn);
    elements
}
