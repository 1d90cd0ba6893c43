//! A compared integer may be a length: of a list, of what is left of one, or of a token in one.

use super::Solving;
use crate::Choice;
use crate::domain::Domain;
use crate::random::Rng;
use crate::search::corpus::LARGEST_MUTANT;
use crate::search::mutator::lists;
use crate::search::mutator::tokens::any_value;
use crate::search::mutator::units::{UnitList, choice_for, is_alphanumeric};
use crate::trace::Edit;

/// A parser that has run out of input will soon want more, so a list is also made this much too long.
const SPARE_UNITS: usize = 16;

const LONGEST_TOKEN: usize = 64;

/// A field that holds a length may count a header of up to this many bytes, or leave it out.
const LONGEST_HEADER: usize = 8;

impl Solving<'_, '_> {
    pub(super) fn as_length(&mut self, found: u64, wanted: u64) {
        let trace = self.units.trace;
        let (Ok(found), Ok(wanted)) = (u16::try_from(found), u16::try_from(wanted)) else { return };
        let (found, wanted) = (usize::from(found), usize::from(wanted));
        // A character has up to four bytes.
        let may_be_it = |&at: &usize| {
            matches!(trace.domain(at), Domain::Length(_))
                && found <= 4 * trace.choice(at).as_int().bits() as usize
        };
        let lengths = (0..trace.len()).filter(may_be_it);
        let exact: Vec<_> =
            lengths.clone().filter(|&at| trace.choice(at) == Choice::Int(found.into())).collect();
        let change = wanted as isize - found as isize;
        for at in self.some_of(if exact.is_empty() { lengths.collect() } else { exact }) {
            let list = UnitList::around(trace, at);
            match &list {
                Some(list) if change > 0 => self.lengthen(list, wanted - found),
                _ => {
                    let changes = [change, change + change.signum()].into_iter();
                    self.solutions
                        .extend(changes.filter_map(|it| lists::change_length(trace, at, it)));
                }
            }
            if let Some(list) = list.filter(|it| found < it.at.len() && wanted <= LONGEST_TOKEN) {
                self.resize_token(&list, found, wanted);
            }
        }
    }

    fn lengthen(&mut self, list: &UnitList<'_>, needed: usize) {
        let room = LARGEST_MUTANT.saturating_sub(list.trace.len());
        for count in [needed, needed + 1, needed + SPARE_UNITS].into_iter().filter(|&it| it <= room)
        {
            let end = list.at.end;
            let Some(longer) = list.replace_by(end..end, &padding(list, count, self.rng)) else {
                return;
            };
            let fields = self.raised_lengths(list, count);
            let has_fields = !fields.is_empty();
            self.solutions.extend(has_fields.then(|| [longer.clone(), fields].concat()));
            self.solutions.push(longer);
        }
    }

    /// Edits that add `count` to each byte that may say how many follow it, as in nested chunks.
    fn raised_lengths(&self, list: &UnitList<'_>, count: usize) -> Vec<Edit> {
        let raised = |at: usize| {
            let (value, rest) = (self.units.values[at], (list.at.end - at - 1) as u64);
            let is_length = value > 0 && value.abs_diff(rest) <= LONGEST_HEADER as u64;
            let raised = is_length.then(|| choice_for(list.domain(), value + count as u64))??;
            Some(list.trace.set(at, raised))
        };
        list.at.clone().filter(|_| list.is_of_bytes()).filter_map(raised).collect()
    }

    /// Changes the length of each token that has the `found` one, or else of any stretch.
    fn resize_token(&mut self, list: &UnitList<'_>, found: usize, wanted: usize) {
        let (mut starts, mut start) = (Vec::new(), list.at.start);
        for token in self.units.values[list.at.clone()].split(|&unit| !is_alphanumeric(unit)) {
            starts.extend((token.len() == found).then_some(start));
            start += token.len() + 1;
        }
        if starts.is_empty() {
            starts.extend([list.at.start, list.at.start + self.rng.below(list.at.len() - found)]);
        }
        for start in self.some_of(starts) {
            let old = start + found.min(wanted)..start + found;
            let added = letters(list, wanted.saturating_sub(found), self.rng);
            self.solutions.extend(list.replace_by(old, &added));
        }
    }
}

/// What a list is made longer with. Units that differ let a comparison show which of them it read, but
/// bytes that are all zero or all ASCII pass more checks.
fn padding(list: &UnitList<'_>, count: usize, rng: &mut Rng) -> Vec<Choice> {
    match rng.below(4) {
        _ if list.is_text() => letters(list, count, rng),
        0 if list.is_of_bytes() => letters(list, count, rng),
        1 if list.is_of_bytes() => vec![list.domain().simplest(); count],
        _ => (0..count).filter_map(|_| any_value(list.domain(), rng)).collect(),
    }
}

/// Letters and digits of ASCII, as far as the list can have them.
fn letters(list: &UnitList<'_>, count: usize, rng: &mut Rng) -> Vec<Choice> {
    const ALL: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let domain = list.domain();
    let letter = |_| choice_for(domain, rng.pick(ALL).into()).or_else(|| any_value(domain, rng));
    (0..count).filter_map(letter).collect()
}
