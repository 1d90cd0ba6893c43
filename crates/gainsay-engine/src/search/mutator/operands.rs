//! Puts the value that a comparison looked for into the choices that held the one that it found.
//!
//! Nothing says which choices those are, so they are looked for in each form that the found value
//! may have had: a number or a character, a part of a text, digits, bytes in either order, a length.

use super::mismatch::{Mismatch, Source};
use super::units::{Run, Units, choice_for, is_digit, mask, sign_extended};
use super::units::{units_of_bytes, units_of_text};
use super::{Parent, lists};
use crate::domain::Domain;
use crate::random::Rng;
use crate::trace::Edit;
use crate::{Choice, Int};

/// A value that stands in more places than this is replaced in some of them.
const MOST_PLACES: usize = 4;

/// A smaller number is in most cases by chance, or is a length.
const LEAST_TELLING: u64 = 127;

/// Solves one of the comparisons that the parent missed.
pub(super) fn solve_any(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let (comparisons, rng) = (parent.clues.comparisons, &mut *parent.rng);
    let operands = comparisons.get(rng.below(comparisons.len()))?;
    let number = rng.below(Mismatch::all_of(operands).count());
    let mismatch = Mismatch::all_of(operands).nth(number)?;
    let mut solutions = mismatch.solutions(&Units::of(parent.trace), rng);
    (!solutions.is_empty()).then(|| solutions.swap_remove(rng.below(solutions.len())))
}

impl Mismatch<'_> {
    /// The edits that may each solve it, the likeliest first.
    pub(in crate::search) fn solutions(&self, units: &Units<'_>, rng: &mut Rng) -> Vec<Vec<Edit>> {
        let mut solving = Solving { units, rng, solutions: Vec::new() };
        match *self {
            Mismatch::Slice { found, wanted } => solving.slice(found, wanted),
            Mismatch::Integer { width, found, wanted, source } => {
                let has_form = solving.integer(width, found, wanted, true);
                // The comparison may be `<` or `>`, which only the next value beyond gets past.
                if source != Source::Arm {
                    let is_below = sign_extended(found, width) < sign_extended(wanted, width);
                    let beyond = wanted.wrapping_add_signed(if is_below { 1 } else { -1 });
                    solving.integer(width, found, beyond & mask(width), false);
                }
                // A number that is checked is also computed with, and that fails at the limits.
                if width > 1 && source != Source::Arm && found > LEAST_TELLING {
                    for limit in [mask(width), mask(width) >> 1, (mask(width) >> 1) + 1] {
                        solving.integer(width, found, limit, false);
                    }
                }
                if !has_form {
                    solving.by_arithmetic(width, found, wanted);
                }
                if width == 8 || solving.solutions.is_empty() && width > 1 {
                    solving.as_length(found, wanted);
                }
            }
        }
        solving.solutions
    }
}

struct Solving<'a, 'b> {
    units: &'a Units<'a>,
    rng: &'b mut Rng,
    solutions: Vec<Vec<Edit>>,
}

impl Solving<'_, '_> {
    /// At most [`MOST_PLACES`] of them.
    fn some_of(&mut self, mut places: Vec<usize>) -> Vec<usize> {
        while places.len() > MOST_PLACES {
            places.swap_remove(self.rng.below(places.len()));
        }
        places
    }

    /// Returns whether the case has `found`.
    fn substitute(&mut self, found: &[u64], wanted: &[u64]) -> bool {
        let places = self.some_of(self.units.find(found));
        let replace = |&at: &usize| self.units.replace(at..at + found.len(), wanted);
        self.solutions.extend(places.iter().filter_map(replace));
        !places.is_empty()
    }

    /// As bytes, or as the text that they spell.
    fn substitute_bytes(&mut self, found: &[u8], wanted: &[u8]) -> bool {
        let is_ascii = found.is_ascii() && wanted.is_ascii();
        let is_text = !is_ascii
            && str::from_utf8(wanted).is_ok()
            && self.substitute(&units_of_text(found), &units_of_text(wanted));
        self.substitute(&units_of_bytes(found), &units_of_bytes(wanted)) || is_text
    }

    fn slice(&mut self, found: &[u8], wanted: &[u8]) {
        if self.substitute_bytes(found, wanted) {
            return;
        }
        for width in [2, 4, 8].into_iter().filter(|&width| found.len().is_multiple_of(width)) {
            let byte_after = |word: u64, byte: &u8| word << 8 | u64::from(*byte);
            let little = |word: &[u8]| word.iter().rev().fold(0, byte_after);
            let big = |word: &[u8]| word.iter().fold(0, byte_after);
            for order in [&little as &dyn Fn(&[u8]) -> u64, &big] {
                let words = |bytes: &[u8]| bytes.chunks(width).map(order).collect::<Vec<_>>();
                self.substitute(&words(found), &words(wanted));
            }
        }
        self.substitute_start(&units_of_text(found), &units_of_text(wanted));
    }

    /// A text may be put together from several draws and fixed parts, as a pattern's is. So this mends
    /// the first draw in which it differs.
    fn substitute_start(&mut self, found: &[u64], wanted: &[u64]) {
        let common = found.iter().zip(wanted).take_while(|(found, wanted)| found == wanted).count();
        let (found, wanted) = (&found[common..], &wanted[common..]);
        let starts = (1..=found.len()).map(|len| (len, self.units.find(&found[..len])));
        let longest = starts.take_while(|(_, places)| !places.is_empty()).last();
        let (len, places) = longest.unwrap_or_default();
        for at in self.some_of(places) {
            let domain = self.units.trace.domain(at);
            let fitting = wanted.iter().take_while(|&&unit| choice_for(domain, unit).is_some());
            self.solutions.extend(self.units.replace(at..at + len, &wanted[..fitting.count()]));
        }
    }

    /// Returns whether the case has `found` as a number or as bytes.
    fn integer(&mut self, width: u8, found: u64, wanted: u64, is_exact: bool) -> bool {
        let has_form =
            self.as_bytes(width, found, wanted) | self.as_unit(width, found, wanted, is_exact);
        self.as_digits(width, found, wanted);
        has_form
    }

    fn as_unit(&mut self, width: u8, found: u64, wanted: u64, may_insert: bool) -> bool {
        let Units { trace, values } = self.units;
        let holds = |&at: &usize| match trace.choice(at) {
            Choice::Char(value) if width == 1 && !value.is_ascii() => {
                value.encode_utf8(&mut [0; 4]).as_bytes()[0] == found as u8
            }
            Choice::Char(_) => values[at] == found,
            _ => values[at] & mask(width) == found && matches!(trace.domain(at), Domain::Int(_)),
        };
        let places: Vec<usize> = (0..values.len()).filter(holds).collect();
        let places = if places.is_empty() { self.units.find(&[found]) } else { places };
        let places = self.some_of(places);
        for &at in &places {
            let domain = trace.domain(at);
            let is_char = matches!(domain, Domain::Char(_));
            // Only the low bits of a wider number may have been compared.
            let high = if is_char { 0 } else { values[at] & !mask(width) };
            let Some(choice) = choice_for(domain, high | wanted).or(choice_for(domain, wanted))
            else {
                continue;
            };
            self.solutions.push(vec![trace.set(at, choice)]);
            if may_insert && let Some(run) = Run::around(trace, at).filter(Run::is_text) {
                self.solutions.extend(run.replace_by(at..at, &[choice]));
            }
        }
        !places.is_empty()
    }

    /// In each order, as many bytes as the case has of it. A field may have been widened.
    fn as_bytes(&mut self, width: u8, found: u64, wanted: u64) -> bool {
        let fits = |value: u64, count: u8| {
            value <= mask(count) || sign_extended(value, count) == sign_extended(value, width)
        };
        let counts = [8, 4, 3, 2].into_iter().filter(|&count| count <= width);
        let counts = counts.filter(|&count| fits(found, count) && fits(wanted, count));
        let little = counts.clone().map(usize::from).any(|count| {
            self.substitute_bytes(&found.to_le_bytes()[..count], &wanted.to_le_bytes()[..count])
        });
        let big = counts.map(|count| 8 - usize::from(count)).any(|start| {
            self.substitute_bytes(&found.to_be_bytes()[start..], &wanted.to_be_bytes()[start..])
        });
        little || big
    }

    fn as_digits(&mut self, width: u8, found: u64, wanted: u64) {
        if !self.units.values.iter().any(|&unit| is_digit(unit)) {
            return;
        }
        self.substitute_digits(&found.to_string(), &wanted.to_string());
        let (signed_found, signed_wanted) =
            (sign_extended(found, width), sign_extended(wanted, width));
        if signed_found < 0 || signed_wanted < 0 {
            self.substitute_digits(&signed_found.to_string(), &signed_wanted.to_string());
        }
        if found > 9 || wanted > u8::MAX.into() {
            self.substitute_digits(&format!("{found:x}"), &format!("{wanted:x}"));
        }
    }

    /// Zeros in front of the number belong to it, since its field may have a fixed width.
    fn substitute_digits(&mut self, found: &str, wanted: &str) {
        for at in self.some_of(self.units.find(&units_of_bytes(found.as_bytes()))) {
            let before = self.units.values[..at].iter().rev();
            let zeros = before.take_while(|&&unit| unit == b'0'.into()).count();
            let old = at - zeros.min(wanted.len().saturating_sub(found.len()))..at + found.len();
            let padded =
                format!("{wanted:0>0$}", if wanted.starts_with('-') { 0 } else { old.len() });
            self.solutions.extend(self.units.replace(old, &units_of_bytes(padded.as_bytes())));
        }
    }

    /// What was found may be a number of the case plus, minus or xor another, or some of its bytes.
    fn by_arithmetic(&mut self, width: u8, found: u64, wanted: u64) {
        let trace = self.units.trace;
        let is_number = |&at: &usize| match trace.domain(at) {
            Domain::Int(range) => range.max - range.min > 255 || width == 1,
            _ => false,
        };
        let difference = Int::from(i128::from(sign_extended(wanted.wrapping_sub(found), width)));
        let bytes = (64 - (found | wanted).leading_zeros()).div_ceil(8) as u8;
        for at in self.some_of((0..trace.len()).filter(is_number).collect()) {
            let (value, Some(range)) = (trace.choice(at).as_int(), trace.domain(at).int_range())
            else {
                continue;
            };
            let flipped = |bits: u128| Some(Int { bits: value.bits ^ bits, ..value });
            let change = u128::from(found ^ wanted);
            let is_field = |shift: &u32| (value.bits >> shift) as u64 & mask(bytes) == found;
            let shifts =
                (8..128).step_by(8).take_while(|&shift| (range.max - range.min) >> shift > 0);
            let fields = shifts.filter(is_field).take(2).map(|shift| flipped(change << shift));
            let swapped = |value: u64| value.swap_bytes() >> mask(width).leading_zeros();
            let swapped = (swapped(value.bits as u64) == found)
                .then(|| Int::new(false, swapped(wanted).into()));
            let guesses =
                [swapped, value.plus(difference), value.minus(difference), flipped(change)];
            for guess in fields.chain(guesses).flatten() {
                self.solutions.push(vec![trace.set(at, Choice::Int(range.wrap(guess)))]);
            }
        }
    }

    /// What was found may be the length of a list, or of what is left of one.
    fn as_length(&mut self, found: u64, wanted: u64) {
        let trace = self.units.trace;
        // A character has up to four bytes.
        let (Ok(found), Ok(wanted)) = (u16::try_from(found), u16::try_from(wanted)) else { return };
        let (found, wanted) = (usize::from(found), usize::from(wanted));
        let may_be_it = |&at: &usize| {
            matches!(trace.domain(at), Domain::Length(_))
                && found <= 4 * trace.choice(at).as_int().bits() as usize
        };
        let lengths = (0..trace.len()).filter(may_be_it);
        let exact: Vec<_> =
            lengths.clone().filter(|&at| trace.choice(at) == Choice::Int(found.into())).collect();
        for at in self.some_of(if exact.is_empty() { lengths.collect() } else { exact }) {
            let change = wanted as isize - found as isize;
            for change in [change, change + change.signum()] {
                self.solutions.extend(lists::change_length(trace, at, change, self.rng));
            }
        }
    }
}
