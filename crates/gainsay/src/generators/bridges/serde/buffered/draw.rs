//! Draws a document that fits a schema. How choices become a document is part of the stored format.

use super::super::chooser::Chooser;
use super::document::Document;
use super::infer::schema_of;
use super::schema::{Form, Object, Part, Slot};
use super::unresolved::{Unresolved, unresolved_at};
use crate::Generate;
use crate::generators::any;
use gainsay_engine::tape::Label;
use std::any::type_name;
use std::rc::Rc;

/// Half of the options among them are `None` all the same.
const CHANCE_OF_AN_OPTIONAL_FIELD: f64 = 0.8;

pub(super) fn document(slot: &Slot, chooser: &mut Chooser) -> Result<Document, Unresolved> {
    let schema = schema_of(slot)?;
    let is_own = |form: &&Form| !slot.foreign.iter().any(|value| form.is_the_kind_of(value));
    let forms: Vec<&Form> = schema.forms.iter().filter(is_own).collect();
    if forms.is_empty() {
        return Err(unresolved_at(&slot.hole));
    }
    nested(chooser, type_name::<Document>, schema.fingerprint, |chooser| {
        match *chooser.one_of(&forms) {
            Form::Unit => Ok(Document::Unit),
            Form::Bool => Ok(Document::Bool(Generate::generate(chooser.source))),
            &Form::Int { low, high } => Ok(Document::Int(chooser.source.draw(low..=high))),
            Form::Single => Ok(Document::Float(f32::generate(chooser.source).into())),
            Form::Double => Ok(Document::Float(Generate::generate(chooser.source))),
            Form::Char => Ok(Document::text(&char::generate(chooser.source).to_string())),
            Form::Text => Ok(Document::text(&chooser.source.draw(any::<String>()))),
            &Form::Numeral { low, high } => Ok(Document::numeral(chooser.source.draw(low..=high))),
            &Form::Given(index) => Ok(Document::text(&chooser.given_text(index))),
            Form::List(element) => {
                Ok(Document::List(many(chooser, |chooser| document(element, chooser))?.into()))
            }
            Form::Variants(variants) => {
                nested(chooser, type_name::<Form>, schema.fingerprint, |chooser| {
                    match chooser.one_of(variants) {
                        (name, None) => Ok(name.clone()),
                        (name, Some(slot)) => {
                            Ok(Document::Map(Rc::new([(name.clone(), document(slot, chooser)?)])))
                        }
                    }
                })
            }
            Form::Tuples(tuples) => {
                nested(chooser, type_name::<Part>, schema.fingerprint, |chooser| {
                    chooser
                        .one_of(tuples)
                        .iter()
                        .map(|one| part(one, chooser))
                        .collect::<Result<_, _>>()
                        .map(Document::List)
                })
            }
            Form::Objects(objects) => {
                nested(chooser, type_name::<Object>, schema.fingerprint, |chooser| {
                    object(chooser.one_of(objects), chooser)
                })
            }
        }
    })
}

fn nested<T>(
    chooser: &mut Chooser,
    label: Label,
    fingerprint: u64,
    draw: impl FnOnce(&mut Chooser) -> T,
) -> T {
    chooser.enter(label, fingerprint);
    let value = draw(chooser);
    chooser.leave();
    value
}

fn part(part: &Part, chooser: &mut Chooser) -> Result<Document, Unresolved> {
    match part {
        Part::Tag(name) => Ok(name.clone()),
        Part::Drawn(slot) => document(slot, chooser),
    }
}

fn object(object: &Object, chooser: &mut Chooser) -> Result<Document, Unresolved> {
    let mut entries = Vec::new();
    for (name, value) in &object.required {
        entries.push((name.clone(), part(value, chooser)?));
    }
    for (name, slot) in &object.optional {
        chooser.open_span(type_name::<Option<Document>>);
        let is_present = chooser.goes_on(|tape| tape.chance(CHANCE_OF_AN_OPTIONAL_FIELD));
        let value = is_present.then(|| document(slot, chooser));
        chooser.close_span();
        entries.extend(value.transpose()?.map(|value| (name.clone(), value)));
    }
    if let Some((keys, values)) = &object.others {
        entries.extend(many(chooser, |chooser| {
            Ok((document(keys, chooser)?, document(values, chooser)?))
        })?);
    }
    Ok(Document::Map(entries.into()))
}

fn many<T>(
    chooser: &mut Chooser,
    element: impl Fn(&mut Chooser) -> Result<T, Unresolved>,
) -> Result<Vec<T>, Unresolved> {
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
