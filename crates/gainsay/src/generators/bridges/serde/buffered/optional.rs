//! Finds the fields that a struct never misses. Each can be given by its number, but for those beside
//! or within `flatten`, which the user has to name.

use super::document::Document;
use super::hole::Hole;
use super::leaves::{A_NUMBER, leaves};
use super::members::Layout;
use super::probe_error::ProbeError;
use super::schema_hints::A_WORD;
use super::unresolved::Unresolved;
use super::witness::witness;
use std::rc::Rc;

/// A hand-written visitor may take any number for one of its fields.
const MOST_FIELDS: i128 = 4_096;

/// The name and the hole of each field that `layout` may have besides its own. `layouts` are all
/// those of `hole`.
pub(super) fn optional_fields(
    hole: &Rc<Hole>,
    layout: &Layout,
    layouts: &[Layout],
) -> Result<Vec<(Document, Rc<Hole>)>, Unresolved> {
    let at = |key: &Document| layout.next_hole(hole, Some(key));
    let mut names = numbered_names(&at)?;
    // The `content` of a flattened enum is missed by some variants, and optional in others.
    let is_adjacent =
        layout.members.iter().any(|member| member.is_tag && !member.hole.is_for_a_tag());
    let of_others =
        layouts.iter().filter(|_| is_adjacent).flat_map(Layout::entries).map(|(name, _)| name);
    let takes_any_name = at(&Document::text(A_WORD)).is_read();
    for name in of_others.chain(hole.hints().names.iter().map(|name| Document::text(name))) {
        if !names.contains(&name)
            && !layout.has(&name)
            && at(&name).is_read()
            && (!takes_any_name || !names_of_fields(&at(&name))?.is_empty())
        {
            names.push(name);
        }
    }

    let (mut fields, mut entries) = (Vec::new(), layout.entries());
    let mut refusals = layout.response.errors.len();
    for name in names {
        let field = at(&name);
        if layout.has(&name) || fields.iter().any(|(known, _)| *known == name) || !field.is_read() {
            continue;
        }
        if let Ok(value) = witness(&field)
            && layout.response.is_accepted
        {
            let with = |entries: Vec<_>| [entries, vec![(name.clone(), value.clone())]].concat();
            let (alone, together) = (with(layout.entries()), with(entries.clone()));
            let response = hole.probe(&Document::Map(together.as_slice().into()));
            // It is another variant's if an earlier one now takes the whole, or this one denies it.
            match response.is_accepted {
                true if response.errors.len() < refusals => continue,
                true => (entries, refusals) = (together, response.errors.len()),
                false if !hole.accepts(&Document::Map(alone.into())) => continue,
                false => {}
            }
        }
        fields.push((name, field));
    }
    Ok(fields)
}

/// The names of the fields that have the numbers from zero up, in any variant.
fn numbered_names(at: &dyn Fn(&Document) -> Rc<Hole>) -> Result<Vec<Document>, Unresolved> {
    let mut names = Vec::new();
    for field in (0..MOST_FIELDS).map(|number| at(&Document::Int(number))) {
        match (field.is_read(), field.repeats_a_field()) {
            (false, false) => break,
            (false, true) => continue,
            (true, _) => {}
        }
        match names_of_fields(&field) {
            Ok(found) if !found.is_empty() => names.extend(found.into_iter().map(Document::text)),
            _ if field.repeats_a_field() => {}
            // Unless a map reads it, which takes any number.
            Err(unresolved) if !at(&Document::Int(A_NUMBER)).is_read() => return Err(unresolved),
            _ => break,
        }
    }
    Ok(names)
}

/// The field that reads `hole`, in each variant. It says its name when it is given twice.
fn names_of_fields(hole: &Rc<Hole>) -> Result<Vec<&'static str>, Unresolved> {
    let values = leaves(hole).into_iter().chain([witness(hole)?]);
    let names = values
        .flat_map(|value| hole.probe(&value).errors)
        .flat_map(|error| if let ProbeError::Duplicate(name) = error { Some(name) } else { None });
    Ok(names.collect())
}
