//! The literals of the source under test: values that chance would never meet, and that its code may
//! well look for.
//!
//! A list of them is kept as bytes, so that it can be cached and sent with no work for each. A literal
//! is a byte for its rank and kind, a byte for the length of its value, and that value.

use crate::Int;

/// A number, a character or a string that is written in the source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal<'a> {
    /// An integer, or a byte.
    Int(Int),
    /// A float.
    Float(f64),
    /// A string, or a character.
    Text(&'a str),
    /// A byte string, or an array of bytes.
    Bytes(&'a [u8]),
}

/// How likely it is that an input has to hold a literal, from the likeliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The code compares something with it.
    Sought,
    /// Nothing is known.
    Plain,
    /// It is a message or a test's data, or chance meets it anyway.
    Incidental,
}

impl Rank {
    /// In their order.
    pub const ALL: [Rank; 3] = [Rank::Sought, Rank::Plain, Rank::Incidental];
}

const KINDS: u8 = 4;

impl<'a> Literal<'a> {
    /// The most bytes that a text may have.
    pub const LONGEST: usize = 128;

    /// Its bytes in a list, or `None` if it is too long. Only the first depends on `rank`.
    pub fn encode(self, rank: Rank) -> Option<Vec<u8>> {
        let entry = |kind: u8, value: &[u8]| {
            let head = [rank as u8 * KINDS + kind, value.len() as u8];
            (value.len() <= Literal::LONGEST).then(|| [&head, value].concat())
        };
        match self {
            Literal::Int(value) => {
                let mut bytes = [u8::from(value.negative); 17];
                bytes[1..].copy_from_slice(&value.magnitude().to_le_bytes());
                entry(0, &bytes)
            }
            Literal::Float(value) => entry(1, &value.to_le_bytes()),
            Literal::Text(text) => entry(2, text.as_bytes()),
            Literal::Bytes(bytes) => entry(3, bytes),
        }
    }

    /// The literal that `list` starts with, and the rest of the list.
    pub(crate) fn first_of(list: &'a [u8]) -> Option<(Literal<'a>, &'a [u8])> {
        let [head, len, rest @ ..] = list else { return None };
        let (value, rest) = rest.split_at_checked(usize::from(*len))?;
        let literal = match (head % KINDS, value) {
            (0, [sign, magnitude @ ..]) => {
                Literal::Int(Int::new(*sign == 1, u128::from_le_bytes(magnitude.try_into().ok()?)))
            }
            (1, _) => Literal::Float(f64::from_le_bytes(value.try_into().ok()?)),
            (2, _) => Literal::Text(str::from_utf8(value).ok()?),
            _ => Literal::Bytes(value),
        };
        Some((literal, rest))
    }
}

/// Distinct literals, in the order of the source. Each has its position for a name.
#[derive(Debug, Default)]
pub struct Literals {
    list: Vec<u8>,
    /// Where in the list each starts, and where the last ends.
    bounds: Vec<usize>,
    /// The literals of each rank.
    ranked: [Vec<usize>; Rank::ALL.len()],
}

impl Literals {
    /// Takes what [`Literal::encode`] gave, one after another.
    pub fn new(list: Vec<u8>) -> Literals {
        let mut literals = Literals { bounds: vec![0], ..Literals::default() };
        let (bytes, mut start) = (&list[..], 0);
        while start + 1 < bytes.len()
            && let rank @ ..3 = (bytes[start] / KINDS) as usize
            && let end = start + 2 + bytes[start + 1] as usize
            && end <= bytes.len()
        {
            literals.ranked[rank].push(literals.bounds.len() - 1);
            literals.bounds.push(end);
            start = end;
        }
        Literals { list, ..literals }
    }

    pub(crate) fn of_rank(&self, rank: Rank) -> &[usize] {
        &self.ranked[rank as usize]
    }

    pub(crate) fn count(&self) -> usize {
        self.bounds.len().saturating_sub(1)
    }

    /// The bytes of the literal at `position`, or none if there is no such literal.
    pub(crate) fn encoded(&self, position: usize) -> &[u8] {
        if position < self.count() {
            &self.list[self.bounds[position]..self.bounds[position + 1]]
        } else {
            &[]
        }
    }
}
