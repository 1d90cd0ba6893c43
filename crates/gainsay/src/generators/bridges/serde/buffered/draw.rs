//! Draws a document of a learnt shape. How choices become a document is part of the stored format.

use super::super::format::Format;
use super::datum::Datum;
use super::example::gap_at;
use super::gap::Gap;
use super::shape::{Form, Part, Record, Slot};
use crate::generators::any;
use crate::{Generate, Generator};
use std::any::type_name;
use std::rc::Rc;

/// Half of the options among them are `None` all the same.
const CHANCE_OF_AN_OPTIONAL_FIELD: f64 = 0.8;

pub(super) fn datum(slot: &Slot, format: &mut Format) -> Result<Datum, Gap> {
    let shape = slot.shape()?;
    let is_own = |form: &&Form| !slot.foreign.iter().any(|value| form.is_the_kind_of(value));
    let forms: Vec<&Form> = shape.forms.iter().filter(is_own).collect();
    if forms.is_empty() {
        return Err(gap_at(&slot.place));
    }
    format.nested(type_name::<Datum>, shape.look, |format| match *format.one_of(&forms) {
        Form::Unit => Ok(Datum::Unit),
        Form::Bool => Ok(Datum::Bool(Generate::generate(format.source))),
        &Form::Int { low, high } => Ok(Datum::Int(format.source.draw(low..=high))),
        Form::Single => Ok(Datum::Float(f32::generate(format.source).into())),
        Form::Double => Ok(Datum::Float(Generate::generate(format.source))),
        Form::Char => Ok(Datum::text(&char::generate(format.source).to_string())),
        Form::Text => Ok(Datum::text(&format.source.draw(any::<String>()))),
        &Form::Numeral { low, high } => Ok(Datum::numeral(format.source.draw(low..=high))),
        &Form::Given(index) => {
            Ok(Datum::text(&format.help.texts[index].generator.generate(format.source)))
        }
        Form::List(element) => Ok(Datum::List(many(format, |f| datum(element, f))?.into())),
        Form::Variants(variants) => {
            format.nested(type_name::<Form>, shape.look, |f| match f.one_of(variants) {
                (name, None) => Ok(name.clone()),
                (name, Some(slot)) => Ok(Datum::Map(Rc::new([(name.clone(), datum(slot, f)?)]))),
            })
        }
        Form::Tuples(tuples) => format.nested(type_name::<Part>, shape.look, |f| {
            f.one_of(tuples)
                .iter()
                .map(|one| part(one, f))
                .collect::<Result<_, _>>()
                .map(Datum::List)
        }),
        Form::Records(records) => {
            format.nested(type_name::<Record>, shape.look, |f| record(f.one_of(records), f))
        }
    })
}

fn part(part: &Part, format: &mut Format) -> Result<Datum, Gap> {
    match part {
        Part::Tag(name) => Ok(name.clone()),
        Part::Drawn(slot) => datum(slot, format),
    }
}

fn record(record: &Record, format: &mut Format) -> Result<Datum, Gap> {
    let mut entries = Vec::new();
    for (name, value) in &record.required {
        entries.push((name.clone(), part(value, format)?));
    }
    for (name, slot) in &record.optional {
        format.open_span(type_name::<Option<Datum>>);
        let is_present = format.goes_on(|tape| tape.chance(CHANCE_OF_AN_OPTIONAL_FIELD));
        let value = is_present.then(|| datum(slot, format));
        format.close_span();
        entries.extend(value.transpose()?.map(|value| (name.clone(), value)));
    }
    if let Some((keys, values)) = &record.others {
        entries.extend(many(format, |format| Ok((datum(keys, format)?, datum(values, format)?)))?);
    }
    Ok(Datum::Map(entries.into()))
}

fn many<T>(
    format: &mut Format,
    element: impl Fn(&mut Format) -> Result<T, Gap>,
) -> Result<Vec<T>, Gap> {
    let list = format.open_list(type_name::<Vec<T>>);
    let mut drawn = 0;
    let elements = (0..list.len).map(|_| {
        drawn += 1;
        format.open_span(type_name::<(T,)>);
        let element = element(format);
        format.close_span();
        element
    });
    let elements = elements.collect();
    format.source.tape.close_list(list, drawn);
    elements
}
