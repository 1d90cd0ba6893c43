//! The literals of the source under test: values that chance would never meet, and that its code may
//! well look for.
//!
//! A list of them is kept as bytes, so that it can be cached and sent with no work for each. A literal
//! is a byte for its rank and kind, a byte for the length of its value, and that value.

use crate::Int;
use crate::random::Rng;
use std::borrow::Cow;

/// A number, a character or a string that is written in the source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal<'a> {
    /// An integer, or a byte.
    Int(Int),
    /// A float.
    Float(f64),
    /// A string or a character in UTF-8, a byte string, or an array of bytes.
    Text(&'a [u8]),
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

/// The others are the two signs of an integer, and a float.
const TEXT: u8 = 3;
const KINDS: u8 = 4;

/// The bytes of a literal before its value.
const HEAD: usize = 2;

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
            Literal::Int(value) => entry(value.negative.into(), &value.bits().to_le_bytes()),
            Literal::Float(value) => entry(2, &value.to_le_bytes()),
            Literal::Text(text) => entry(TEXT, text),
        }
    }

    /// Reads what [`Literal::encode`] gave.
    #[inline]
    fn decode(entry: &'a [u8]) -> Option<Literal<'a>> {
        let [head, _, value @ ..] = entry else { return None };
        Some(match *head % KINDS {
            sign @ (0 | 1) => {
                let bits = u128::from_le_bytes(*value.first_chunk()?);
                Literal::Int(Int { bits, negative: sign == 1 })
            }
            2 => Literal::Float(f64::from_le_bytes(*value.first_chunk()?)),
            _ => Literal::Text(value),
        })
    }
}

/// The bytes of the literal at `start` of `list`. There are none if the list ends too soon.
#[inline(always)]
fn entry_at(list: &[u8], start: usize) -> &[u8] {
    if start + 1 < list.len()
        && let end = start + HEAD + list[start + 1] as usize
        && end <= list.len()
    {
        return &list[start..end];
    }
    &[]
}

/// Distinct literals, in the order of the source. Each has its position for a name.
#[derive(Debug, Default)]
pub struct Literals {
    list: Vec<u8>,
    /// Where in the list each starts.
    starts: Vec<u32>,
    /// The literals of each rank.
    ranked: [Vec<usize>; Rank::ALL.len()],
}

impl Literals {
    /// Takes what [`Literal::encode`] gave, one after another.
    pub fn new(list: Vec<u8>) -> Literals {
        let (mut literals, mut start) = (Literals::default(), 0);
        while let entry @ [head, ..] = entry_at(&list, start)
            && let rank @ ..3 = (*head / KINDS) as usize
        {
            literals.ranked[rank].push(literals.starts.len());
            literals.starts.push(start as u32);
            start += entry.len();
        }
        Literals { list, ..literals }
    }

    pub(crate) fn of_rank(&self, rank: Rank) -> &[usize] {
        &self.ranked[rank as usize]
    }

    pub(crate) fn get(&self, position: usize) -> Option<Literal<'_>> {
        Literal::decode(entry_at(&self.list, *self.starts.get(position)? as usize))
    }

    pub(crate) fn count(&self) -> usize {
        self.starts.len()
    }

    /// The literal at `featured`, those that stand near it, and the `other` one.
    pub(crate) fn for_case(
        &'static self,
        (featured, other): (usize, usize),
        is_exact: bool,
    ) -> CaseLiterals {
        let all: &[u32] = &self.starts;
        let near = |step: isize| {
            let position = (featured as isize + step) as usize;
            all[if position < all.len() { position } else { featured }]
        };
        let starts = [near(0), near(1), near(-1), near(2), near(-2), near(3), near(-3), all[other]];
        CaseLiterals { list: Cow::Borrowed(&self.list), starts, is_exact }
    }
}

/// The literals for one case.
#[derive(Clone, Debug, Default)]
pub struct CaseLiterals {
    /// It is that of all [`Literals`], unless they have come from another process.
    list: Cow<'static, [u8]>,
    /// Where in the list each starts, with the one that matters most first.
    starts: [u32; CaseLiterals::COUNT],
    /// Whether each value takes the first that fits it, as it is written. If not, a value may take
    /// any of them, changed a little, or none.
    pub(crate) is_exact: bool,
}

impl CaseLiterals {
    const COUNT: usize = 8;

    /// The first that `fit` makes something of. A loose value may start at a later one. Most
    /// literals are texts, and those of over `longest_text` bytes are passed over unread.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn choose<T>(
        &self,
        (is_exact, longest_text): (bool, usize),
        rng: &mut Rng,
        mut fit: impl FnMut(Literal<'_>, &mut Rng) -> Option<T>,
    ) -> Option<T> {
        let first = if is_exact { 0 } else { rng.next().trailing_zeros() as usize };
        let (list, mut index) = (&*self.list, first);
        while index < first + CaseLiterals::COUNT {
            let start = self.starts[index % CaseLiterals::COUNT] as usize;
            if (list[start] % KINDS != TEXT || list[start + 1] as usize <= longest_text)
                && let Some(literal) = Literal::decode(entry_at(list, start))
                && let Some(fitting) = fit(literal, rng)
            {
                return Some(fitting);
            }
            index += 1;
        }
        None
    }

    /// Adds them to `bytes`, for another process.
    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.is_exact.into());
        for start in self.starts {
            bytes.extend_from_slice(entry_at(&self.list, start as usize));
        }
    }

    /// Reads what [`CaseLiterals::write`] wrote.
    pub(crate) fn read(bytes: &[u8]) -> Option<CaseLiterals> {
        let (is_exact, list) = bytes.split_first()?;
        let Literals { list, starts, .. } = Literals::new(list.to_vec());
        let starts = starts.try_into().ok()?;
        Some(CaseLiterals { list: Cow::Owned(list), starts, is_exact: *is_exact == 1 })
    }
}
