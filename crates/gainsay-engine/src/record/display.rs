//! A record as text. It is not the value's `Debug` text, since the record does not know what the
//! generators made of the choices.

use super::tree::{Group, Part, RecordTree, STEP_NUMBER};
use crate::Choice;
use crate::trace::SpanKind;
use crate::vecs::ToVec;
use std::fmt::{self, Display, Formatter};

/// What lies deeper is left out. Nobody would read it, and it could take all of the stack.
const DEEPEST_SHOWN: usize = 64;

impl RecordTree {
    /// The outermost draw of the main sequence that begins after `start` choices, as text.
    pub fn text_of_draw_at(&self, start: usize) -> Option<String> {
        fn find<'a>(parts: &'a [Part], start: usize, skipped: &mut usize) -> Option<&'a Part> {
            parts.iter().find_map(|part| match part {
                Part::Group(group) if group.kind != SpanKind::Draw => {
                    find(&group.parts, start, skipped)
                }
                Part::Group(_) if *skipped == start && part.first_leaf().is_some() => Some(part),
                _ => {
                    *skipped += part.choices().len();
                    None
                }
            })
        }
        find(&self.main.parts, start, &mut 0).map(|draw| text(draw, 0))
    }
}

/// A line for each outermost draw and each stream.
impl Display for RecordTree {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let parts = [&self.main.parts[..], &self.streams].concat();
        f.write_str(&parts.iter().map_to_vec(|part| with_name(part, " = ", 0)).join("\n"))
    }
}

fn with_name(part: &Part, separator: &str, depth: usize) -> String {
    match part.name() {
        Some(STEP_NUMBER) => format!("{STEP_NUMBER}{}", text(part, depth)),
        Some(name) => format!("{name}{separator}{}", text(part, depth)),
        None => text(part, depth),
    }
}

fn text(part: &Part, depth: usize) -> String {
    match part.unwrapped() {
        Part::Choice(choice, _) | Part::Pick(choice, _) => format!("{choice:?}"),
        Part::Variant(variant) => variant.name.to_string(),
        Part::Group(_) if depth == DEEPEST_SHOWN => "…".to_owned(),
        Part::Group(group) => text_of_group(group, depth + 1),
    }
}

fn text_of_group(group: &Group, depth: usize) -> String {
    let joined = |parts: &[Part]| parts.map_to_vec(|part| with_name(part, ": ", depth)).join(", ");
    let character = |part: &Part| match part.parts() {
        [Part::Choice(Choice::Char(character), _)] => Some(*character),
        _ => None,
    };
    match &group.parts[..] {
        // A list begins with its length.
        [_, elements @ ..] if group.kind == SpanKind::List => {
            match elements.try_map_to_vec(character) {
                Some(text) if !text.is_empty() => format!("{:?}", String::from_iter(text)),
                _ => format!("[{}]", joined(elements)),
            }
        }
        [only] if matches!(only.name(), None | Some(STEP_NUMBER)) => with_name(only, "", depth),
        [Part::Variant(variant), fields @ ..] => format!("{}({})", variant.name, joined(fields)),
        parts => format!("({})", joined(parts)),
    }
}
