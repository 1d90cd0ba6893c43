//! Puts the [literals](crate::literals) that a fresh case is given into its values.
//!
//! A number or a character is one choice. A text or a list of bytes is *spelt*: its length and its
//! elements are settled when it opens, and then take the place of elements by chance.

use super::TakesLiterals;
use crate::domain::IntRange;
use crate::literals::{CaseLiterals, Forms, Literal};
use crate::random::Rng;
use crate::tape::Label;
use crate::{Choice, ChoiceBuffer, Int};

/// Only this many values of a case are exact, or a list would hold nothing else.
const EXACT_VALUES: usize = 8;

/// A loose text has up to this many elements by chance on either side of its literals.
const MOST_PADDING: usize = 8;

/// This many numbers of a list take literals one by one. The others can only repeat those: in any
/// order up to `MIXED_NUMBERS`, and then over again.
const LEADING_NUMBERS: usize = 8;
const MIXED_NUMBERS: usize = 24;

/// What a list is made of.
#[derive(Clone, Copy, Debug, Default)]
enum ElementKind {
    #[default]
    Char,
    Byte,
}

impl ElementKind {
    fn of(element: Label) -> Option<ElementKind> {
        match element() {
            "char" => Some(ElementKind::Char),
            "u8" => Some(ElementKind::Byte),
            _ => None,
        }
    }

    fn choice(self, element: char) -> Choice {
        match self {
            ElementKind::Char => Choice::Char(element),
            ElementKind::Byte => Choice::Int(Int::from(element as usize)),
        }
    }
}

/// The elements of a list that is being spelt: some by chance, those of literals, and more by chance.
#[derive(Debug, Default)]
struct Spelling {
    kind: ElementKind,
    /// A byte is the character of its value, and `None` is left to chance.
    elements: Vec<Option<char>>,
    /// How many by chance come before those.
    padding: usize,
    /// The position of the next element in the list, and the length of that.
    next: usize,
    len: usize,
}

impl Spelling {
    #[inline(always)]
    fn is_over(&self) -> bool {
        self.next >= self.len
    }

    /// The next element, or `None` if it is left to chance.
    fn take(&mut self) -> Option<Choice> {
        self.next += 1;
        let element = self.elements.get((self.next - 1).checked_sub(self.padding)?)?;
        Some(self.kind.choice((*element)?))
    }

    /// In a text a number is its digits. Among bytes it is mostly its own bytes, in either order.
    fn add(&mut self, literal: Literal<'_>, rng: &mut Rng) {
        let bytes = match (literal, self.kind) {
            (Literal::Text(text), _) => text,
            (Literal::Float(value), _) => &format!("{value:?}").into_bytes(),
            (Literal::Int(value), ElementKind::Byte) if !rng.one_in(8) => &bytes_of(value, rng),
            (Literal::Int(value), _) => &format!("{value:?}").into_bytes(),
        };
        match self.kind {
            ElementKind::Char if !bytes.is_ascii() => {
                self.elements.extend(String::from_utf8_lossy(bytes).chars().map(Some));
            }
            _ => self.elements.extend(bytes.iter().map(|&byte| Some(byte as char))),
        }
    }
}

/// Answers the draws of a running case from its literals.
#[derive(Debug, Default)]
pub(in crate::tape) struct LiteralReader {
    /// The draws that may get something here. If the present case has no literals there are none, and
    /// the other fields are left from an earlier case.
    pub(in crate::tape) forms: Forms,
    literals: CaseLiterals,
    exact_left: usize,
    spelling: Spelling,
}

impl LiteralReader {
    #[inline]
    pub(in crate::tape) fn start(&mut self, literals: CaseLiterals) {
        self.exact_left = if literals.is_exact { EXACT_VALUES } else { 0 };
        (self.forms, self.literals) = (literals.forms, literals);
        self.spelling.len = 0;
    }

    #[inline(always)]
    pub(in crate::tape) fn is_on(&self) -> bool {
        self.forms.meets(Forms::ALL)
    }

    /// Those of the present case.
    pub(super) fn literals(&self) -> Option<CaseLiterals> {
        self.is_on().then(|| self.literals.clone())
    }

    pub(in crate::tape) fn is_spelling(&self) -> bool {
        self.is_on() && !self.spelling.is_over()
    }

    /// Makes the next attempt differ, since a filter or a set has rejected the last.
    pub(super) fn give_way(&mut self) {
        self.exact_left = 0;
        self.spelling.len = 0;
    }

    /// The next number or character, or `None` if it is left to chance.
    #[inline(never)]
    pub(in crate::tape) fn next<D: TakesLiterals>(
        &mut self,
        domain: &D,
        rng: &mut Rng,
    ) -> Option<D::Value> {
        if self.exact_left == 0 || !self.spelling.is_over() {
            return self.next_inexact(domain, rng);
        }
        self.exact_left -= 1;
        self.first_in(domain, true, rng)
    }

    #[inline(never)]
    fn next_inexact<D: TakesLiterals>(&mut self, domain: &D, rng: &mut Rng) -> Option<D::Value> {
        if !self.spelling.is_over() {
            return domain.of_choice(self.spelling.take()?);
        }
        self.begin_value(rng)?;
        let value = self.first_in(domain, false, rng)?;
        // The code may ask for more or less than a literal, and not for the literal itself.
        if rng.one_in(3)
            && let Some(changed) = rng.neighbour_of(D::to_choice(value))
            && let Some(changed) = domain.of_choice(changed)
        {
            return Some(changed);
        }
        Some(value)
    }

    #[inline(always)]
    fn first_in<D: TakesLiterals>(
        &self,
        domain: &D,
        is_exact: bool,
        rng: &mut Rng,
    ) -> Option<D::Value> {
        self.literals.choose((is_exact, D::FORMS), rng, |literal, _| domain.of_literal(literal))
    }

    /// Writes what is being spelt over the list by chance from `start` on, as far as it `fits`.
    pub(in crate::tape) fn spell_into(
        &mut self,
        choices: &mut ChoiceBuffer,
        start: usize,
        fits: impl Fn(Choice) -> bool,
    ) {
        let Spelling { kind, ref elements, padding, next, len } = self.spelling;
        let (elements, end) = (&elements[..], len.min(next + choices.len - start));
        let (mut at, last) = (next.max(padding), end.min(padding + elements.len()));
        while at < last {
            if let Some(element) = elements[at - padding]
                && let choice = kind.choice(element)
                && fits(choice)
            {
                choices.set(start + at - next, choice);
            }
            at += 1;
        }
        self.spelling.next = end;
    }

    /// Writes literals over some of the list of integers by chance from `start` on.
    pub(in crate::tape) fn put_into(
        &mut self,
        choices: &mut ChoiceBuffer,
        start: usize,
        range: &IntRange,
        rng: &mut Rng,
    ) {
        if range.max - range.min <= u8::MAX.into() {
            return self.spell_into(choices, start, |choice| range.admits(choice));
        }
        let Some(first) = self.first_in(range, true, rng) else { return };
        if self.exact_left == 0 && rng.one_in(2) {
            return;
        }
        let leading = (choices.len - start).min(LEADING_NUMBERS);
        let exact = leading.min(self.exact_left);
        self.exact_left -= exact;
        for position in start..start + exact {
            choices.set(position, Choice::Int(first));
        }
        for position in start + exact..start + leading {
            if let Some(value) = self.next(range, rng) {
                choices.set(position, Choice::Int(value));
            }
        }
        if rng.one_in(2) {
            let end = std::mem::replace(&mut choices.len, start + leading);
            while choices.len < end.min(start + MIXED_NUMBERS) {
                choices.push_copy_of(start + rng.below(leading));
            }
            choices.push_repeats(choices.len - start, end - choices.len);
        }
    }

    /// Whether the next value is exact, or `None` if it takes no literal.
    fn begin_value(&mut self, rng: &mut Rng) -> Option<bool> {
        if self.exact_left > 0 {
            self.exact_left -= 1;
            return Some(true);
        }
        if rng.one_in(3) { None } else { Some(false) }
    }

    /// Settles the `min..=max` elements of a list or an array, and returns how many it has.
    /// `None` leaves it to chance.
    pub(in crate::tape) fn spell(
        &mut self,
        element: Label,
        (min, max): (usize, usize),
        rng: &mut Rng,
    ) -> Option<usize> {
        let spelling = &mut self.spelling;
        spelling.kind = ElementKind::of(element)?;
        (spelling.padding, spelling.next, spelling.len) = (0, 0, 0);
        spelling.elements.clear();
        let is_exact = self.begin_value(rng)?;
        self.add_literal(is_exact, max, rng)?;
        while !is_exact && !rng.one_in(3) {
            let (Spelling { elements, padding, .. }, more) =
                (&mut self.spelling, 1 + rng.below(MOST_PADDING));
            match rng.below(6) {
                0 => *padding += more,
                1..=2 => elements.resize(elements.len() + more, None),
                _ => _ = self.add_literal(false, max, rng),
            }
        }
        let Spelling { elements, padding, len, .. } = &mut self.spelling;
        *len = (*padding + elements.len()).clamp(min, max);
        self.forms = Forms::ALL;
        Some(*len)
    }

    /// Adds one of up to `max` elements to the spelling, if there is any.
    fn add_literal(&mut self, is_exact: bool, max: usize, rng: &mut Rng) -> Option<()> {
        let start = self.spelling.elements.len();
        self.literals.choose((is_exact, Forms::ALL), rng, |literal, rng| {
            // Numbers are so many that they would crowd out the texts.
            if !is_exact && !matches!(literal, Literal::Text(_)) && !rng.one_in(3) {
                return None;
            }
            self.spelling.add(literal, rng);
            if self.spelling.elements.len() - start > max {
                self.spelling.elements.truncate(start);
                return None;
            }
            Some(())
        })
    }
}

/// As the narrowest type that holds it.
fn bytes_of(value: Int, rng: &mut Rng) -> Vec<u8> {
    let bits = u128::BITS - value.magnitude().leading_zeros();
    let width = bits.div_ceil(8).next_power_of_two() as usize;
    let mut bytes = value.bits().to_le_bytes()[..width].to_vec();
    if rng.one_in(2) {
        bytes.reverse();
    }
    bytes
}
