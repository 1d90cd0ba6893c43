//! Puts the [literals](crate::literals) that a fresh case is given into its values.
//!
//! A number or a character is one choice. A text or a list of bytes is *spelt*: its length and its
//! elements are settled when it opens, and then given one by one.

use crate::domain::{Domain, IntRange};
use crate::literals::Literal;
use crate::random::Rng;
use crate::tape::Label;
use crate::{Choice, Int};
use std::collections::VecDeque;
use std::sync::Arc;

/// Only this many values of a case are exact, or a list would hold nothing else.
const EXACT_VALUES: u32 = 8;

/// A loose text has up to this many elements by chance on either side of its literals.
const MOST_PADDING: usize = 8;

/// The literals for one case.
#[derive(Clone, Debug)]
pub struct CaseLiterals {
    /// Their bytes, with the one that matters most first.
    pub(crate) list: Arc<[u8]>,
    /// Whether each value takes the first that fits it, as it is written. If not, a value may take
    /// any of them, changed a little, or none.
    pub(crate) is_exact: bool,
}

/// What a list is made of.
#[derive(Clone, Copy, Debug)]
enum ElementKind {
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
}

/// Answers the draws of a running case from its literals.
#[derive(Debug)]
pub(in crate::tape) struct LiteralReader {
    pub(super) literals: CaseLiterals,
    exact_left: u32,
    /// That of the list whose length comes next, if it can be spelt.
    opening: Option<ElementKind>,
    /// The elements still to be spelt. `None` leaves one to chance.
    spelling: VecDeque<Option<Choice>>,
}

impl LiteralReader {
    pub(super) fn new(literals: CaseLiterals) -> LiteralReader {
        let exact_left = if literals.is_exact { EXACT_VALUES } else { 0 };
        LiteralReader { literals, exact_left, opening: None, spelling: VecDeque::new() }
    }

    pub(super) fn is_spelling(&self) -> bool {
        !self.spelling.is_empty()
    }

    /// Makes the next attempt differ, since a filter or a set has rejected the last.
    pub(super) fn give_way(&mut self) {
        self.exact_left = 0;
        self.spelling.clear();
    }

    pub(super) fn open_list(&mut self, element: Label) {
        self.spelling.clear();
        self.opening = ElementKind::of(element);
    }

    /// An array has no choice for its length, so it is spelt at once.
    pub(in crate::tape) fn open_array(&mut self, element: Label, len: usize, rng: &mut Rng) {
        if let Some(kind) = ElementKind::of(element) {
            self.spell(kind, &IntRange::unsigned(len as u128, len as u128), rng);
        }
    }

    /// Whether it wants to be asked for each integer of a list that could be drawn in one go.
    pub(super) fn wants_elements(&self, range: &IntRange, rng: &mut Rng) -> bool {
        range.max - range.min > u8::MAX.into() && (self.exact_left > 0 || rng.one_in(2))
    }

    /// The value of the next choice, or `None` if it is left to chance.
    pub(super) fn next(&mut self, domain: &Domain, rng: &mut Rng) -> Option<Choice> {
        if let Some(element) = self.spelling.pop_front() {
            return element.filter(|&element| domain.contains(element));
        }
        match domain {
            Domain::Length(lengths) => {
                let kind = self.opening.take()?;
                Some(Choice::Int(self.spell(kind, lengths, rng)?.into()))
            }
            Domain::Int(_) | Domain::Float(_) | Domain::Char(_) => self.single(domain, rng),
            Domain::Bool | Domain::Pick(_) => None,
        }
    }

    /// Whether the next value is exact, or `None` if it takes no literal.
    fn begin_value(&mut self, rng: &mut Rng) -> Option<bool> {
        let is_exact = self.exact_left > 0;
        self.exact_left -= u32::from(is_exact);
        (is_exact || !rng.one_in(3)).then_some(is_exact)
    }

    /// The first literal that `fit` makes something of. A loose value may pass some over.
    fn choose<T>(
        &self,
        is_exact: bool,
        rng: &mut Rng,
        fit: impl Fn(Literal<'_>, &mut Rng) -> Option<T>,
    ) -> Option<T> {
        let (mut rest, mut chosen) = (&*self.literals.list, None);
        while let Some((literal, more)) = Literal::first_of(rest) {
            if let Some(fitting) = fit(literal, rng) {
                chosen = Some(fitting);
                if is_exact || rng.one_in(2) {
                    break;
                }
            }
            rest = more;
        }
        chosen
    }

    fn single(&mut self, domain: &Domain, rng: &mut Rng) -> Option<Choice> {
        let is_exact = self.begin_value(rng)?;
        let choice = self.choose(is_exact, rng, |literal, _| choice_of(literal, domain))?;
        // The code may ask for more or less than a literal, and not for the literal itself.
        let changed = if is_exact || !rng.one_in(3) { None } else { rng.neighbour_of(choice) };
        Some(changed.filter(|&changed| domain.contains(changed)).unwrap_or(choice))
    }

    /// Settles the elements of a list, and returns how many it has.
    fn spell(&mut self, kind: ElementKind, lengths: &IntRange, rng: &mut Rng) -> Option<usize> {
        let is_exact = self.begin_value(rng)?;
        let length = |position| lengths.value_at(position).bits() as usize;
        let (min, max) = (length(lengths.min), length(lengths.max));
        let padding = |rng: &mut Rng| vec![None; 1 + rng.below(MOST_PADDING)];
        let fit = |literal: Literal<'_>, rng: &mut Rng| {
            let is_number = matches!(literal, Literal::Int(_) | Literal::Float(_));
            // Numbers are so many that they would crowd out the texts.
            let is_wanted = !is_number || is_exact || rng.one_in(3);
            is_wanted.then(|| elements_of(literal, kind, rng)).filter(|word| word.len() <= max)
        };
        let mut elements = self.choose(is_exact, rng, fit)?;
        while !is_exact && !rng.one_in(3) {
            match rng.below(6) {
                0 => _ = elements.splice(..0, padding(rng)),
                1..=2 => elements.extend(padding(rng)),
                _ => elements.extend(self.choose(false, rng, fit)?),
            }
        }
        elements.resize(elements.len().clamp(min, max), None);
        self.spelling = elements.into();
        Some(self.spelling.len())
    }
}

fn choice_of(literal: Literal<'_>, domain: &Domain) -> Option<Choice> {
    let choice = match (literal, domain) {
        (Literal::Int(value), Domain::Int(_)) => Choice::Int(value),
        (Literal::Int(value), Domain::Float(range)) => Choice::float(range.round(value.to_f64())),
        (Literal::Float(value), Domain::Float(range)) => Choice::float(range.round(value)),
        (Literal::Int(value), Domain::Char(_)) => {
            Choice::Char(char::from_u32(value.bits().try_into().ok()?)?)
        }
        (Literal::Text(text), Domain::Char(_)) => Choice::Char(text.parse().ok()?),
        _ => return None,
    };
    domain.contains(choice).then_some(choice)
}

/// In a text a number is its digits. Among bytes it is mostly its own bytes, in either order.
fn elements_of(literal: Literal<'_>, kind: ElementKind, rng: &mut Rng) -> Vec<Option<Choice>> {
    let bytes = match (literal, kind) {
        (Literal::Text(text), _) => text.into(),
        (Literal::Bytes(bytes), _) => bytes.to_vec(),
        (Literal::Float(value), _) => format!("{value:?}").into(),
        (Literal::Int(value), ElementKind::Byte) if !rng.one_in(8) => bytes_of(value, rng),
        (Literal::Int(value), _) => format!("{value:?}").into(),
    };
    match kind {
        ElementKind::Char => {
            String::from_utf8_lossy(&bytes).chars().map(Choice::Char).map(Some).collect()
        }
        ElementKind::Byte => {
            bytes.iter().map(|&it| Some(Choice::Int(usize::from(it).into()))).collect()
        }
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
