//! The forms that a compared integer may have in a case: a number or a character, digits, bytes in
//! either order, or a variant.

use super::Solving;
use crate::domain::Domain;
use crate::search::mutator::mismatch::Source;
use crate::search::mutator::units::{
    OTHER_CAPITALS, UnitList, Units, choice_for, is_digit, is_letter, mask, sign_extended,
    units_of_bytes,
};
use crate::{Choice, Int};
use std::ops::RangeInclusive;

/// A smaller number is in most cases by chance, or is a length.
const LEAST_TELLING: u64 = 127;

/// Too many pairs of bytes are near a smaller number.
const LEAST_WITH_OFFSET: u64 = 1 << 10;

/// The classes of ASCII that code checks for most.
const CLASSES: [RangeInclusive<u8>; 7] =
    [b'0'..=b'9', b'1'..=b'9', b'0'..=b'7', b'a'..=b'z', b'A'..=b'Z', b'a'..=b'f', b'A'..=b'F'];

/// The greatest integer of `width` bytes, then the greatest and the least with a sign.
fn limits(width: u8) -> [u64; 3] {
    [mask(width), mask(width) >> 1, (mask(width) >> 1) + 1]
}

impl Solving<'_, '_> {
    pub(super) fn integer(&mut self, width: u8, found: u64, wanted: u64, source: Source) {
        let has_form = self.in_any_form(width, found, wanted, true);
        // Two letters may both have been put in lower or upper case first.
        if source == Source::Computed && width < 8 && is_letter(found) {
            self.as_unit(width, found ^ OTHER_CAPITALS, wanted, false);
        }
        // The comparison may be `<` or `>`, which only the next value beyond gets past.
        if source != Source::Arm {
            let is_below = sign_extended(found, width) < sign_extended(wanted, width);
            let beyond = wanted.wrapping_add_signed(if is_below { 1 } else { -1 });
            self.in_any_form(width, found, beyond & mask(width), false);
        }
        // A number that is checked is also computed with, and that fails at the limits.
        if width > 1 && source != Source::Arm && found > LEAST_TELLING {
            for limit in limits(width) {
                self.in_any_form(width, found, limit, false);
            }
        }
        if source != Source::Computed {
            self.as_alternative(found, wanted);
        }
        if source == Source::Constant && width <= 4 {
            self.as_distance_in_class(width, found, wanted);
        }
        if !has_form {
            self.as_field_with_offset(width, found, wanted);
            self.by_arithmetic(width, found, wanted);
        }
        if width > 1 && self.units.has_bytes {
            self.as_varint(found, wanted);
            if !has_form {
                self.as_bit_field(found, wanted);
            }
        }
        if width == 8 || self.solutions.is_empty() && width > 1 {
            self.as_length(found, wanted);
        }
    }

    /// Returns whether the case has `found` as a number or as bytes.
    fn in_any_form(&mut self, width: u8, found: u64, wanted: u64, may_insert: bool) -> bool {
        let has_form =
            self.as_bytes(width, found, wanted) | self.as_unit(width, found, wanted, may_insert);
        self.as_digits(width, found, wanted);
        has_form
    }

    fn as_unit(&mut self, width: u8, found: u64, wanted: u64, may_insert: bool) -> bool {
        let Units { trace, values, .. } = self.units;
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
            if may_insert && let Some(list) = UnitList::around(trace, at).filter(UnitList::is_text)
            {
                self.solutions.extend(list.replace_by(at..at, &[choice]));
                // A check of the length in bytes may have been passed already.
                if let Choice::Char(old @ '\u{80}'..) = trace.choice(at) {
                    let as_long = vec![choice; old.len_utf8()];
                    self.solutions.extend(list.replace_by(at..at + 1, &as_long));
                }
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

    /// The compiler checks for a digit by `c - '0' < 10` or `c - ':' > -11`, and alike for each of the
    /// [`CLASSES`]. So what was found may be the distance of a character from an end of one.
    fn as_distance_in_class(&mut self, width: u8, found: u64, wanted: u64) {
        let bound = sign_extended(wanted, width);
        for class in CLASSES.iter().filter(|it| bound.unsigned_abs().abs_diff(it.len() as u64) <= 1)
        {
            let origin = if bound > 0 { *class.start() } else { class.end() + 1 };
            let unit = found.wrapping_add(origin.into()) & mask(width);
            if u8::try_from(unit).is_ok_and(|byte| class.contains(&byte)) {
                continue;
            }
            for at in self.some_of(self.units.find(&[unit])) {
                // A field of fixed width needs several, and the second may reach no new edge.
                for count in
                    [1, 2, 4, 8].into_iter().filter(|count| at + count <= self.units.values.len())
                {
                    let mut member =
                        || u64::from(*class.start()) + self.rng.below(class.len()) as u64;
                    let members: Vec<u64> = (0..count).map(|_| member()).collect();
                    self.solutions.extend(self.units.replace(at..at + count, &members));
                }
            }
        }
    }

    /// A `match` on an enum compares the position of its variant, and a pick holds that.
    fn as_alternative(&mut self, found: u64, wanted: u64) {
        let trace = self.units.trace;
        let [found, wanted] = [found, wanted].map(|it| Choice::Int(Int::new(false, it.into())));
        let holds = |&at: &usize| {
            trace.choice(at) == found
                && matches!(trace.domain(at), pick @ Domain::Pick(_) if pick.contains(wanted))
        };
        let places = self.some_of((0..trace.len()).filter(holds).collect());
        self.solutions.extend(places.into_iter().map(|at| vec![trace.set(at, wanted)]));
    }

    /// What was found may be some bytes plus a little, as a length is when a position is added to it.
    fn as_field_with_offset(&mut self, width: u8, found: u64, wanted: u64) {
        let bytes = (64 - found.leading_zeros()).div_ceil(8).next_power_of_two() as u8;
        if found < LEAST_WITH_OFFSET || bytes > width {
            return;
        }
        let count = usize::from(bytes);
        for is_big in [false, true] {
            let offset_at = |at: usize| {
                let value = self.integer_at(at, count, is_big)?;
                (found.abs_diff(value) < 256).then_some((at, found.wrapping_sub(value)))
            };
            let fields: Vec<_> =
                (0..self.units.values.len()).filter_map(offset_at).take(2).collect();
            for (at, offset) in fields {
                for value in limits(bytes).into_iter().chain([wanted.wrapping_sub(offset)]) {
                    self.write_integer(at, count, is_big, value);
                }
            }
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
}
