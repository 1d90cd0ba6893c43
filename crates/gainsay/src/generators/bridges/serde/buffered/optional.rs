//! Finds the fields that a struct never misses. Each answers to its number, but for those beside or
//! within `flatten`, which the user has to name.

use super::clues::A_WORD;
use super::complaint::Complaint;
use super::datum::Datum;
use super::example::example;
use super::gap::Gap;
use super::leaves::{A_NUMBER, leaves};
use super::members::Draft;
use super::place::Place;
use std::rc::Rc;

/// A hand-written visitor may take any number for one of its fields.
const MOST_FIELDS: i128 = 4_096;

/// The name and the place of each field that `draft` may have besides its own. `drafts` are all
/// those of `place`.
pub(super) fn optional_fields(
    place: &Rc<Place>,
    draft: &Draft,
    drafts: &[Draft],
) -> Result<Vec<(Datum, Rc<Place>)>, Gap> {
    let at = |key: &Datum| draft.next_place(place, Some(key));
    let mut names = numbered_names(&at)?;
    // The `content` of a flattened enum is missed by some variants, and optional in others.
    let is_adjacent =
        draft.members.iter().any(|member| member.is_tag && !member.place.is_for_a_tag());
    let of_others =
        drafts.iter().filter(|_| is_adjacent).flat_map(Draft::entries).map(|(name, _)| name);
    let takes_any_name = at(&Datum::text(A_WORD)).is_read();
    for name in of_others.chain(place.clues().names.iter().map(|name| Datum::text(name))) {
        if !names.contains(&name)
            && !draft.has(&name)
            && at(&name).is_read()
            && (!takes_any_name || !names_of_fields(&at(&name))?.is_empty())
        {
            names.push(name);
        }
    }

    let (mut fields, mut entries) = (Vec::new(), draft.entries());
    let mut refusals = draft.answer.complaints.len();
    for name in names {
        let field = at(&name);
        if draft.has(&name) || fields.iter().any(|(known, _)| *known == name) || !field.is_read() {
            continue;
        }
        if let Ok(value) = example(&field)
            && draft.answer.is_accepted
        {
            let with = |entries: Vec<_>| [entries, vec![(name.clone(), value.clone())]].concat();
            let (alone, together) = (with(draft.entries()), with(entries.clone()));
            let answer = place.ask(&Datum::Map(together.as_slice().into()));
            // It is another variant's if an earlier one now takes the whole, or this one denies it.
            match answer.is_accepted {
                true if answer.complaints.len() < refusals => continue,
                true => (entries, refusals) = (together, answer.complaints.len()),
                false if !place.accepts(&Datum::Map(alone.into())) => continue,
                false => {}
            }
        }
        fields.push((name, field));
    }
    Ok(fields)
}

/// The names of the fields that answer to the numbers from zero up, in any variant.
fn numbered_names(at: &dyn Fn(&Datum) -> Rc<Place>) -> Result<Vec<Datum>, Gap> {
    let mut names = Vec::new();
    for field in (0..MOST_FIELDS).map(|number| at(&Datum::Int(number))) {
        match (field.is_read(), field.repeats_a_field()) {
            (false, false) => break,
            (false, true) => continue,
            (true, _) => {}
        }
        match names_of_fields(&field) {
            Ok(found) if !found.is_empty() => names.extend(found.into_iter().map(Datum::text)),
            _ if field.repeats_a_field() => {}
            // Unless a map reads it, which takes any number.
            Err(gap) if !at(&Datum::Int(A_NUMBER)).is_read() => return Err(gap),
            _ => break,
        }
    }
    Ok(names)
}

/// The field that reads `place`, in each variant. It says its name when it is given twice.
fn names_of_fields(place: &Rc<Place>) -> Result<Vec<&'static str>, Gap> {
    let values = leaves(place).into_iter().chain([example(place)?]);
    let names = values.flat_map(|value| place.ask(&value).complaints).flat_map(|complaint| {
        if let Complaint::Duplicate(name) = complaint { Some(name) } else { None }
    });
    Ok(names.collect())
}
