//! A domain as its kind and its numbers.

use crate::codec::traits::*;
use crate::domain::{CharSet, Domain, FloatRange, IntRange};
use crate::vecs::ToVec;

impl Encode for Domain {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), Unwritable> {
        let bounds = |range: &IntRange| vec![range.min, range.max, range.zero];
        // A new kind needs its line in `domain_of` too, and the compiler cannot ask for that.
        let wire: (u8, Vec<u128>) = match self {
            Domain::Bool => (0, Vec::new()),
            Domain::Int(range) => (1, bounds(range)),
            Domain::Length(range) => (2, bounds(range)),
            Domain::Pick(range) => (3, bounds(range)),
            &Domain::Float(FloatRange { min, max, nan, subnormals, single }) => {
                let (min, max) = (min.to_bits().into(), max.to_bits().into());
                (4, vec![min, max, nan.into(), subnormals.into(), single.into()])
            }
            Domain::Char(set) => {
                (5, set.ranges().map_to_vec(|&(low, high)| (low as u128) << 32 | high as u128))
            }
        };
        wire.encode(encoder)
    }
}

impl Decode<()> for Domain {
    fn decode<D: Decoder<Context = ()>>(decoder: &mut D) -> Result<Self, Unreadable> {
        let (kind, numbers): (u8, Vec<u128>) = Decode::decode(decoder)?;
        domain_of(kind, &numbers).ok_or(Unreadable::Other("it is no domain"))
    }
}

fn domain_of(kind: u8, numbers: &[u128]) -> Option<Domain> {
    let character = |code: u128| char::from_u32(code as u32);
    Some(match (kind, numbers) {
        (0, []) => Domain::Bool,
        (1, &[min, max, zero]) => Domain::Int(IntRange { min, max, zero }),
        (2, &[min, max, zero]) => Domain::Length(IntRange { min, max, zero }),
        (3, &[min, max, zero]) => Domain::Pick(IntRange { min, max, zero }),
        (4, &[min, max, nan, subnormals, single]) => Domain::Float(FloatRange {
            min: f64::from_bits(min as u64),
            max: f64::from_bits(max as u64),
            nan: nan == 1,
            subnormals: subnormals == 1,
            single: single == 1,
        }),
        (5, ranges) => {
            let ranges =
                ranges.try_map_to_vec(|&ends| Some((character(ends >> 32)?, character(ends)?)))?;
            Domain::Char(CharSet::new(ranges)?)
        }
        _ => return None,
    })
}
