//! The stored form of a case. `docs/storage.md` gives the bytes; golden tests pin them.

mod comparison;
mod display;
mod doubt;
mod layout;
mod nesting;
mod pairing;
mod printed;
mod reading;
mod similarity;
mod tree;

pub use comparison::Comparison;
pub use doubt::{Doubt, DoubtKind};
pub use layout::Layout;
pub use printed::Digest;
pub(crate) use printed::Printed;
pub use reading::Reading;
pub(crate) use similarity::{range_tag, type_tag};
pub use tree::RecordTree;
pub(crate) use tree::{BY_POSITION, Group, Part, STEP_NUMBER, Variant, checksum};

use crate::codec::{DecodeError, WireChoice, from_bytes, from_wire, to_bytes, to_wire};
use crate::tape::{Gaps, Plan};
use crate::vecs::ToVec;
use crate::{Choices, Script, Trace};
use std::sync::Arc;

/// The first byte of a record that has only choices, and of one that has their layout too.
const WITHOUT_LAYOUT: u8 = 1;
const WITH_LAYOUT: u8 = 2;

/// The largest record: a case of [`crate::MAX_CHOICES`] 128-bit integers fits.
const MAX_RECORD_BYTES: usize = 160 << 20;

type WireChoices = (Vec<WireChoice>, Vec<(String, Vec<WireChoice>)>);

/// A case as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Its choices; `None` for an imported input that no run has decoded yet.
    pub choices: Option<Choices>,
    /// The same case as a fuzzer's input. Empty in tokens, and until the case has been traced.
    pub fuzzer_input: Vec<u8>,
    /// The names and the nesting of its choices. Format 1 has none, nor has a case that crashed
    /// before it could be replayed.
    pub layout: Option<Layout>,
}

impl Record {
    /// The record of a case whose domains are not known.
    pub fn of_choices(choices: Choices) -> Record {
        Record { choices: Some(choices), fuzzer_input: Vec::new(), layout: None }
    }

    /// The record of a fuzzer's input. The next run of its property decodes and shrinks it.
    pub fn of_fuzzer_input(input: &[u8]) -> Record {
        Record { choices: None, fuzzer_input: input.to_vec(), layout: None }
    }

    /// The record of a traced case.
    pub fn of_trace(trace: &Trace) -> Record {
        Record {
            choices: Some(trace.choices()),
            fuzzer_input: crate::fuzz::input_for(trace),
            layout: None,
        }
    }

    /// The record of a case with its names.
    pub fn of_tree(tree: &RecordTree) -> Record {
        Record { layout: Some(Layout::of(tree)), ..Record::of_choices(tree.choices()) }
    }

    /// The case with its names, if it has them.
    pub fn tree(&self) -> Option<RecordTree> {
        self.layout.as_ref()?.tree(self.choices.as_ref()?)
    }

    /// How to run the case choice by choice, with no regard to names.
    pub fn plan(&self) -> Plan {
        match &self.choices {
            Some(choices) => Plan::Replay(Arc::new(Script::from(choices)), Gaps::Simplest),
            None => Plan::Bytes(self.fuzzer_input.as_slice().into()),
        }
    }

    /// The whole record as bytes.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = self.encode_without_layout();
        if let Some(layout) = &self.layout {
            bytes[0] = WITH_LAYOUT;
            bytes.extend(layout.encode());
        }
        bytes
    }

    /// The bytes that identify an example, which stay the same when it gains names.
    pub fn encode_without_layout(&self) -> Vec<u8> {
        let wire: Option<WireChoices> = self.choices.as_ref().map(|choices| {
            let streams =
                choices.streams.iter().map_to_vec(|(name, stream)| (name.clone(), to_wire(stream)));
            (to_wire(&choices.main), streams)
        });
        to_bytes(&(WITHOUT_LAYOUT, wire, &self.fuzzer_input))
    }

    /// Reads what [`Record::encode`] wrote, in this release or an earlier one.
    pub fn decode(bytes: &[u8]) -> Result<Record, DecodeError> {
        match bytes {
            _ if bytes.len() > MAX_RECORD_BYTES => Err(DecodeError::TooLarge(MAX_RECORD_BYTES)),
            [WITHOUT_LAYOUT, body @ ..] => Record::from_wire(from_bytes(body)?),
            [WITH_LAYOUT, body @ ..] => {
                let (case, tables) = from_bytes(body)?;
                Record::from_wire(case)?.with_layout(Layout(tables))
            }
            [] | [0, ..] => Err(DecodeError::Damaged),
            [version, ..] => Err(DecodeError::Newer(*version)),
        }
    }

    fn from_wire(
        (wire, fuzzer_input): (Option<WireChoices>, Vec<u8>),
    ) -> Result<Record, DecodeError> {
        let Some((main, streams)) = wire else { return Ok(Record::of_fuzzer_input(&fuzzer_input)) };
        let mut choices = Choices { main: from_wire(main)?, streams: Vec::new() };
        for (name, stream) in streams {
            choices.streams.push((name, from_wire(stream)?));
        }
        Ok(Record { choices: Some(choices), fuzzer_input, layout: None })
    }

    /// Reads the two columns of a database. A layout that is empty or damaged costs only the names.
    pub fn decode_stored(choices: &[u8], layout: &[u8]) -> Result<Record, DecodeError> {
        Record::decode_with_layout(choices, layout).or_else(|_| Record::decode(choices))
    }

    /// Reads what [`Record::encode_without_layout`] and [`Layout::encode`] wrote.
    pub fn decode_with_layout(choices: &[u8], layout: &[u8]) -> Result<Record, DecodeError> {
        if choices.first() != Some(&WITHOUT_LAYOUT) {
            return Err(DecodeError::Damaged);
        }
        Record::decode(choices)?.with_layout(Layout::decode(layout)?)
    }

    fn with_layout(self, layout: Layout) -> Result<Record, DecodeError> {
        let record = Record { layout: Some(layout), ..self };
        if record.tree().is_some() { Ok(record) } else { Err(DecodeError::Damaged) }
    }
}
