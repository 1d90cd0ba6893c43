//! Lists, and the steps of state machines.

use super::{Walk, is_same_variant};
use crate::record::doubt::DoubtKind;
use crate::record::tree::{BY_POSITION, Group, Part, STEP_NUMBER, Variant};
use crate::trace::SpanKind;

impl Walk {
    /// The parts of two lists: the length, and then the elements. Any step may have been skipped.
    pub(super) fn elements(&mut self, old: &[Part], new: &[Part]) -> Vec<Part> {
        let (mut parts, mut has_skipped) = (Vec::from_iter(old.first().cloned()), false);
        let mut rest = new.iter().skip(1).peekable();
        for element in old.iter().skip(1) {
            let rule = rule_of(element);
            let is_partner = |new: &&Part| {
                rule.zip(rule_of(new)).is_none_or(|(was, is)| is_same_variant(was, is))
            };
            parts.push(match (rest.next_if(is_partner), rule) {
                (Some(new), _) => self.pair(element, new),
                (None, Some(rule)) => {
                    self.doubt(Some(&rule.name), DoubtKind::Skipped);
                    has_skipped = true;
                    by_position(element)
                }
                (None, None) => element.clone(),
            });
        }
        if old.len() != new.len() && !has_skipped {
            self.doubt(None, DoubtKind::Changed);
        }
        parts
    }

    /// The parts of two steps. The step's own number is no part of the value, and changes when an
    /// earlier step begins to add to a pool.
    pub(super) fn step(&mut self, old: &[Part], new: &[Part]) -> Vec<Part> {
        let ((old, number), (new, _)) = (split_off_number(old), split_off_number(new));
        let mut parts = self.parts(old, new, true);
        parts.extend(number.cloned());
        parts
    }

    /// Two picks from a pool. One that names the same step is the same, whatever that step made now.
    pub(super) fn references(&mut self, old: &Part, new: &Part) -> Part {
        if old.choices() == new.choices() {
            self.changes.explains_any_text = true;
        } else {
            self.doubt_unless_printed_alike(DoubtKind::Changed);
        }
        old.clone()
    }
}

/// A renamed argument has its simplest value at first. If a precondition turns that down, the step
/// leaves no trace, and so no replay would show the new name.
fn by_position(step: &Part) -> Part {
    let parts = [step.parts(), &[Part::gap().called(Some(BY_POSITION))]].concat();
    Group::new(SpanKind::Step, None).with(parts).into()
}

fn rule_of(element: &Part) -> Option<&Variant> {
    match element.parts() {
        [Part::Variant(rule), ..] if element.is(SpanKind::Step) => Some(rule),
        _ => None,
    }
}

fn split_off_number(step: &[Part]) -> (&[Part], Option<&Part>) {
    match step {
        [rest @ .., last] if last.name() == Some(STEP_NUMBER) => (rest, Some(last)),
        _ => (step, None),
    }
}
