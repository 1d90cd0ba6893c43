//! Plain data and choices as bytes.
//!
//! This is the only module that names bincode, so that it can be swapped with no migration.

use crate::vecs::ToVec;
use crate::{Choice, Int, MAX_CHOICES};
use bincode::config::{Configuration, Limit, LittleEndian, Varint};
use bincode::de::DecoderImpl;
use bincode::de::read::{Reader, SliceReader};
use bincode::enc::write::Writer;
use std::fmt;
use traits::{Decode, Decoder, Encode};

/// What it takes to give a type its bytes. By way of serde, every user's build would be a tenth longer.
pub mod traits {
    pub use bincode::de::{Decode, Decoder};
    pub use bincode::enc::{Encode, Encoder};
    pub use bincode::error::{DecodeError as Unreadable, EncodeError as Unwritable};
}

/// bincode counts the decoded size.
const DECODED_LIMIT: usize = 1 << 30;

/// No value is more than this many times the size of its bytes.
const MOST_GROWTH: usize = 64;

const CONFIG: Configuration<LittleEndian, Varint, Limit<DECODED_LIMIT>> =
    bincode::config::standard().with_limit();

/// Why bytes or text are not a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DecodeError {
    /// The format has this version, which is not known.
    Newer(u8),
    /// It is larger than this many bytes.
    TooLarge(usize),
    /// It is cut short or altered.
    Damaged,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            DecodeError::Newer(version) => {
                write!(f, "it has format {version}, which needs a newer gainsay")
            }
            DecodeError::TooLarge(limit) => write!(f, "it is over the limit of {limit} bytes"),
            DecodeError::Damaged => f.write_str("it is cut short or altered"),
        }
    }
}

impl std::error::Error for DecodeError {}

/// A kind and a number.
pub(crate) type WireChoice = (u8, u128);

pub(crate) fn to_wire(choices: &[Choice]) -> Vec<WireChoice> {
    choices.map_to_vec(|&choice| one_to_wire(choice))
}

#[inline]
pub(crate) fn one_to_wire(choice: Choice) -> WireChoice {
    match choice {
        Choice::Int(value) => (u8::from(value.negative), value.magnitude()),
        Choice::Bool(value) => (2, value.into()),
        // Swapped, so that the zero bytes at the end of a round number are not written.
        Choice::Float(bits) => (3, bits.swap_bytes().into()),
        Choice::Char(value) => (4, value.into()),
    }
}

pub(crate) fn one_from_wire(choice: WireChoice) -> Option<Choice> {
    match choice {
        (0, magnitude) => Some(Choice::Int(Int::new(false, magnitude))),
        (1, magnitude @ 1..) => Some(Choice::Int(Int::new(true, magnitude))),
        (2, value @ 0..=1) => Some(Choice::Bool(value == 1)),
        (3, bits) => Some(Choice::Float(u64::try_from(bits).ok()?.swap_bytes())),
        (4, value) => char::from_u32(value.try_into().ok()?).map(Choice::Char),
        _ => None,
    }
}

pub(crate) fn from_wire(choices: Vec<WireChoice>) -> Result<Vec<Choice>, DecodeError> {
    let within_limit = choices.len() <= MAX_CHOICES + 64;
    let choices = if within_limit { choices.try_map_to_vec(one_from_wire) } else { None };
    choices.ok_or(DecodeError::Damaged)
}

/// bincode's own way to a `Vec` measures the value first, which doubles the code for each type.
struct Growing<'a>(&'a mut Vec<u8>);

impl Writer for Growing<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), traits::Unwritable> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}

/// `value` as bytes, with no version.
pub fn to_bytes(value: &impl Encode) -> Vec<u8> {
    let mut bytes = Vec::new();
    bincode::encode_into_writer(value, Growing(&mut bytes), CONFIG)
        .expect("plain data always encodes");
    bytes
}

/// The value that fills `bytes` exactly.
pub fn from_bytes<T: Decode<()>>(bytes: &[u8]) -> Result<T, DecodeError> {
    let mut decoder = DecoderImpl::new(SliceReader::new(bytes), CONFIG, ());
    // A list is allocated at its stated length, so leave only as much room as `bytes` could fill.
    let spare = DECODED_LIMIT.saturating_sub(bytes.len().saturating_mul(MOST_GROWTH));
    match decoder.claim_bytes_read(spare).and_then(|()| T::decode(&mut decoder)) {
        Ok(value) if decoder.reader().peek_read(1).is_none() => Ok(value),
        _ => Err(DecodeError::Damaged),
    }
}
