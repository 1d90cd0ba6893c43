//! A fuzzer's bytes as a case, and a case as such bytes.
//!
//! Any input decodes. Each draw takes the bytes that its domain needs, as the value's own
//! little-endian or UTF-8 form, so a changed byte changes one value, and the constants that a fuzzer
//! sees compared can be written straight into the input. Draws past the end get simplest values.
//! A list has no more optional elements than there are bytes left, so a short input is a small case.

use crate::domain::{Domain, IntRange};
use crate::vecs::ToVec;
use crate::{Choice, Int, Trace};
use std::sync::Arc;

/// A count is the sum of its bytes, and goes on after a byte of this value.
const MORE: u8 = u8::MAX;

#[derive(Debug)]
pub(crate) struct ByteReader {
    pub(crate) bytes: Arc<[u8]>,
    position: usize,
}

/// How many bytes the values of `range` need, in two's complement if any is negative.
fn width(range: &IntRange) -> usize {
    let bits = |magnitude: u128| 128 - magnitude.leading_zeros();
    let (low, high) = (range.lowest(), range.highest());
    let needed = match (low.negative, high.negative) {
        (false, _) => bits(high.magnitude()),
        (true, false) => 1 + bits(low.magnitude() - 1).max(bits(high.magnitude())),
        (true, true) => 1 + bits(low.magnitude() - 1),
    };
    needed.div_ceil(8).max(1) as usize
}

impl ByteReader {
    pub(crate) fn new(bytes: Arc<[u8]>) -> ByteReader {
        ByteReader { bytes, position: 0 }
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.left() == 0
    }

    #[inline]
    fn left(&self) -> usize {
        self.bytes.len() - self.position
    }

    /// The next `count` bytes, if they are there and each is a value of `range` as it is.
    pub(crate) fn plain_bytes(&mut self, range: &IntRange, count: usize) -> Option<&[u8]> {
        let is_bytes = *range == IntRange::unsigned(0, u8::MAX.into());
        (is_bytes && count <= self.left()).then(|| self.take(count))
    }

    fn take(&mut self, count: usize) -> &[u8] {
        let start = self.position;
        self.position = self.bytes.len().min(start + count);
        &self.bytes[start..self.position]
    }

    fn number(&mut self, width: usize) -> u128 {
        // No loop: a fuzzer watches every comparison, here too, and each one costs it time.
        let (taken, mut bytes) = (self.take(width), [0; 16]);
        bytes[..taken.len()].copy_from_slice(taken);
        u128::from_le_bytes(bytes)
    }

    fn count(&mut self) -> usize {
        let run = self.bytes[self.position..].iter().take_while(|&&byte| byte == MORE).count();
        self.take(run + 1).iter().map(|&byte| usize::from(byte)).sum()
    }

    /// The input of a stream: a count and that many bytes, or nothing for a stream of a stream.
    pub(crate) fn split_off(&mut self, from_main: bool) -> ByteReader {
        let count = if from_main { self.count() } else { 0 };
        ByteReader::new(self.take(count).into())
    }

    pub(crate) fn read(&mut self, domain: &Domain) -> Option<Choice> {
        if self.is_exhausted() {
            return None;
        }
        Some(match domain {
            Domain::Bool => Choice::Bool(self.number(1) & 1 == 1),
            Domain::Length(_) if domain.size() == 1 => domain.simplest(),
            Domain::Length(range) => {
                let optional = self.count() as u128 % domain.size();
                Choice::Int(range.value_at(range.min + optional.min(self.left() as u128)))
            }
            Domain::Int(range) | Domain::Pick(range) => {
                let width = width(range);
                let (bits, unused) = (self.number(width), 128 - 8 * width as u32);
                let signed = Int::from((bits << unused) as i128 >> unused);
                Choice::Int(range.wrap(if range.lowest().negative {
                    signed
                } else {
                    Int::new(false, bits)
                }))
            }
            Domain::Float(range) => {
                let value = match range.single {
                    true => f32::from_bits(self.number(4) as u32).into(),
                    false => f64::from_bits(self.number(8) as u64),
                };
                Choice::float(range.clamp(value))
            }
            Domain::Char(set) => {
                let ahead = &self.bytes[self.position..self.bytes.len().min(self.position + 4)];
                let valid =
                    ahead.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
                let value = valid.unwrap_or(char::from(ahead[0]));
                self.position += valid.map_or(1, char::len_utf8);
                Choice::Char(if set.contains(value) {
                    value
                } else {
                    set.nth(value as u32 % set.size())?
                })
            }
        })
    }
}

#[derive(Default)]
struct ByteWriter {
    bytes: Vec<u8>,
    /// The size that leaves a byte for each optional element of every list.
    least_size: usize,
}

impl ByteWriter {
    fn count(&mut self, count: usize) {
        self.bytes.resize(self.bytes.len() + count / usize::from(MORE), MORE);
        self.bytes.push((count % usize::from(MORE)) as u8);
    }

    fn write(&mut self, trace: &Trace, at: usize) {
        let choice = trace.choice(at);
        match (trace.domain(at), choice) {
            (domain @ Domain::Length(_), _) if domain.size() == 1 => {}
            (Domain::Length(_), _) => {
                let optional = trace.rank(at) as usize;
                self.count(optional);
                self.least_size = self.least_size.max(self.bytes.len() + optional);
            }
            (Domain::Int(range) | Domain::Pick(range), _) => {
                self.bytes.extend_from_slice(&choice.as_int().bits().to_le_bytes()[..width(range)]);
            }
            (Domain::Float(range), _) if range.single => {
                self.bytes.extend_from_slice(&(choice.as_float() as f32).to_le_bytes());
            }
            (Domain::Float(_), _) => self.bytes.extend_from_slice(&choice.as_float().to_le_bytes()),
            (Domain::Char(_), Choice::Char(value)) => {
                self.bytes.extend_from_slice(value.encode_utf8(&mut [0; 4]).as_bytes())
            }
            (Domain::Bool | Domain::Char(_), _) => self.bytes.push(choice.as_int().bits() as u8),
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.resize(self.bytes.len().max(self.least_size), 0);
        self.bytes
    }
}

/// The input that decodes to the case of `trace`, but for streams that other streams opened.
pub fn input_for(trace: &Trace) -> Vec<u8> {
    let mut writer = ByteWriter::default();
    let main = trace.span(0).choices.end;
    let streams = trace.stream_spans().map_to_vec(|span| trace.span(span));
    let mut streams = streams.filter_to_vec(|stream| stream.anchor <= main).into_iter().peekable();
    for position in 0..=main {
        while let Some(stream) = streams.next_if(|stream| stream.anchor == position) {
            let mut inner = ByteWriter::default();
            stream.choices.clone().for_each(|at| inner.write(trace, at));
            let inner = inner.finish();
            writer.count(inner.len());
            writer.bytes.extend_from_slice(&inner);
        }
        if position < main {
            writer.write(trace, position);
        }
    }
    writer.finish()
}
