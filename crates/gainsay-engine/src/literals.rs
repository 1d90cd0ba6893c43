//! The literals of the source under test: values that chance would never meet, and that its code may
//! well look for.
//!
//! A list of them is kept as bytes, so that it can be cached and sent with no work for each. A literal
//! is a byte for its rank and kind, a byte for the length of its value, and that value.

use crate::Int;
use crate::random::Rng;
use std::sync::{Arc, LazyLock};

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

/// The other kinds are the two signs of an integer.
const FLOAT: u8 = 2;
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
            Literal::Float(value) => entry(FLOAT, &value.to_le_bytes()),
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
            FLOAT => Literal::Float(f64::from_le_bytes(*value.first_chunk()?)),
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

/// A set of the forms that a literal may have, once for each literal of a case: a byte has a bit for
/// each form. So one operation tells which literals a draw can pass over unread.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forms(u64);

const INT_FORM: u8 = 1;
const FLOAT_FORM: u8 = 2;
/// A text that may be one character.
const CHAR_FORM: u8 = 4;
const TEXT_FORM: u8 = 8;

impl Forms {
    pub(crate) const NONE: Forms = Forms(0);
    pub(crate) const ALL: Forms = Forms::each(u8::MAX);
    pub(crate) const FOR_INTS: Forms = Forms::each(INT_FORM);
    pub(crate) const FOR_FLOATS: Forms = Forms::each(INT_FORM | FLOAT_FORM);
    pub(crate) const FOR_CHARS: Forms = Forms::each(INT_FORM | CHAR_FORM);

    const fn each(forms: u8) -> Forms {
        Forms(u64::from_le_bytes([forms; CaseLiterals::COUNT]))
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Forms) -> bool {
        self.0 & other.0 != 0
    }
}

/// The literals of a case stand this far from the featured one, with the one that matters most first.
/// After them comes one from anywhere.
const STEPS: [isize; CaseLiterals::COUNT - 1] = [0, 1, -1, 2, -2, 3, -3];

const REACH: isize = STEPS.len() as isize / 2;

/// Where `step` stands in [`STEPS`].
#[inline]
const fn index_of_step(step: isize) -> usize {
    (if step > 0 { 2 * step - 1 } else { -2 * step }) as usize
}

/// Distinct literals, in the order of the source. Each has its position for a name.
#[derive(Debug, Default)]
pub struct Literals {
    list: Box<[u8]>,
    /// Where in the list each starts, and then where the last ends.
    starts: Box<[u32]>,
    /// For each, the [`Forms`] of the literals at its [`STEPS`].
    forms: Box<[u64]>,
    /// The literals of each rank.
    ranked: [Vec<usize>; Rank::ALL.len()],
}

impl Literals {
    /// Takes what [`Literal::encode`] gave, one after another.
    pub fn new(list: Vec<u8>) -> Literals {
        let (mut starts, mut forms, mut start) = (vec![0], Vec::new(), 0);
        let mut ranked: [Vec<usize>; Rank::ALL.len()] = Default::default();
        while let entry @ [head, ..] = entry_at(&list, start)
            && let rank @ ..3 = (*head / KINDS) as usize
        {
            ranked[rank].push(forms.len());
            forms.push(form_of(entry) as u64);
            start += entry.len();
            starts.push(start as u32);
        }
        add_forms_of_neighbours(&mut forms);
        Literals { list: list.into(), starts: starts.into(), forms: forms.into(), ranked }
    }

    pub(crate) fn of_rank(&self, rank: Rank) -> &[usize] {
        &self.ranked[rank as usize]
    }

    #[inline(always)]
    fn entry(&self, position: usize) -> &[u8] {
        &self.list[self.starts[position] as usize..self.starts[position + 1] as usize]
    }

    pub(crate) fn get(&self, position: usize) -> Option<Literal<'_>> {
        (position < self.count()).then(|| Literal::decode(self.entry(position)))?
    }

    pub(crate) fn count(&self) -> usize {
        self.forms.len()
    }

    /// The literal at `featured`, those that stand near it, and the `other` one.
    #[inline]
    pub(crate) fn for_case(
        &'static self,
        (featured, other): (usize, usize),
        is_exact: bool,
    ) -> CaseLiterals {
        let forms = Forms(self.forms[featured] | self.forms[other] << (8 * STEPS.len()));
        CaseLiterals { all: Shared::Here(self), featured, other, forms, is_exact }
    }
}

/// Each has its own form in its lowest byte, and gets the others in the order of [`STEPS`].
fn add_forms_of_neighbours(forms: &mut [u64]) {
    let mut later = 1;
    while later < forms.len() {
        let mut step = 1;
        while step <= REACH && step as usize <= later {
            let earlier = later - step as usize;
            forms[earlier] |= (forms[later] & 255) << (8 * index_of_step(step));
            forms[later] |= (forms[earlier] & 255) << (8 * index_of_step(-step));
            step += 1;
        }
        later += 1;
    }
}

fn form_of(entry: &[u8]) -> u8 {
    match (entry[0] % KINDS, &entry[HEAD..]) {
        (TEXT, text @ ([_] | [0x80..=0xff, ..])) if text.len() <= size_of::<char>() => CHAR_FORM,
        (TEXT, _) => TEXT_FORM,
        (FLOAT, _) => FLOAT_FORM,
        _ => INT_FORM,
    }
}

#[derive(Clone, Debug)]
enum Shared {
    Here(&'static Literals),
    /// From another process.
    Sent(Arc<Literals>),
}

/// The literals for one case.
#[derive(Clone, Debug)]
pub struct CaseLiterals {
    all: Shared,
    featured: usize,
    other: usize,
    /// One that would lie beyond an end of the source has no form.
    pub(crate) forms: Forms,
    /// Whether each value takes the first that fits it, as it is written. If not, a value may take
    /// any of them, changed a little, or none.
    pub(crate) is_exact: bool,
}

impl Default for CaseLiterals {
    fn default() -> CaseLiterals {
        static NONE: LazyLock<Literals> = LazyLock::new(Literals::default);
        CaseLiterals {
            all: Shared::Here(&NONE),
            featured: 0,
            other: 0,
            forms: Forms::NONE,
            is_exact: false,
        }
    }
}

impl CaseLiterals {
    const COUNT: usize = 8;

    /// The bytes of literal number `index`, which must have a form.
    #[inline]
    fn entry(&self, index: usize) -> &[u8] {
        let all = match &self.all {
            Shared::Here(all) => *all,
            Shared::Sent(all) => all,
        };
        let is_near = index < STEPS.len();
        all.entry(if is_near {
            (self.featured as isize + STEPS[index]) as usize
        } else {
            self.other
        })
    }

    /// The first of these `forms` that `fit` makes something of. A loose value may start at a later one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn choose<T>(
        &self,
        (is_exact, forms): (bool, Forms),
        rng: &mut Rng,
        mut fit: impl FnMut(Literal<'_>, &mut Rng) -> Option<T>,
    ) -> Option<T> {
        let first = if is_exact { 0 } else { rng.next().trailing_zeros() };
        let mut left = (self.forms.0 & forms.0).rotate_right(8 * first);
        while left != 0 {
            let index = (first + left.trailing_zeros() / 8) as usize % CaseLiterals::COUNT;
            if let Some(literal) = Literal::decode(self.entry(index))
                && let Some(fitting) = fit(literal, rng)
            {
                return Some(fitting);
            }
            left &= left - 1;
        }
        None
    }

    /// Adds them to `bytes`, for another process. They go in the order of the source.
    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        let forms = self.forms.0.to_le_bytes();
        bytes.push(self.is_exact.into());
        bytes.extend_from_slice(&forms);
        let near = (-REACH..=REACH).map(index_of_step);
        for index in near.chain([STEPS.len()]) {
            bytes.extend_from_slice(self.entry(if forms[index] == 0 { 0 } else { index }));
        }
    }

    /// Reads what [`CaseLiterals::write`] wrote.
    pub(crate) fn read(bytes: &[u8]) -> Option<CaseLiterals> {
        let (is_exact, bytes) = bytes.split_first()?;
        let (forms, list) = bytes.split_first_chunk()?;
        let all =
            Some(Literals::new(list.to_vec())).filter(|all| all.count() == CaseLiterals::COUNT)?;
        Some(CaseLiterals {
            all: Shared::Sent(Arc::new(all)),
            featured: REACH as usize,
            other: STEPS.len(),
            forms: Forms(u64::from_le_bytes(*forms)),
            is_exact: *is_exact == 1,
        })
    }
}
