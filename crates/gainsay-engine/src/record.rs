//! The stored form of a case. `docs/storage.md` gives the bytes; golden tests pin them.

use crate::codec::{DecodeError, WireChoice, from_bytes, from_wire, to_bytes, to_wire};
use crate::tape::{Gaps, Plan};
use crate::{Choices, Script, Trace};
use std::sync::Arc;

/// The first byte of every record.
const VERSION: u8 = 1;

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
}

impl Record {
    /// The record of a case whose domains are not known.
    pub fn of_choices(choices: Choices) -> Record {
        Record { choices: Some(choices), fuzzer_input: Vec::new() }
    }

    /// The record of a fuzzer's input. The next run of its property decodes and shrinks it.
    pub fn of_fuzzer_input(input: &[u8]) -> Record {
        Record { choices: None, fuzzer_input: input.to_vec() }
    }

    /// The record of a traced case.
    pub fn of_trace(trace: &Trace) -> Record {
        Record { choices: Some(trace.choices()), fuzzer_input: crate::fuzz::input_for(trace) }
    }

    /// How to run the case.
    pub fn plan(&self) -> Plan {
        match &self.choices {
            Some(choices) => Plan::Replay(Arc::new(Script::from(choices)), Gaps::Simplest),
            None => Plan::Bytes(self.fuzzer_input.as_slice().into()),
        }
    }

    /// The bytes to store.
    pub fn encode(&self) -> Vec<u8> {
        let wire: Option<WireChoices> = self.choices.as_ref().map(|choices| {
            let streams =
                choices.streams.iter().map(|(name, stream)| (name.clone(), to_wire(stream)));
            (to_wire(&choices.main), streams.collect())
        });
        to_bytes(&(VERSION, wire, &self.fuzzer_input))
    }

    /// Reads what [`Record::encode`] wrote, in this release or an earlier one.
    pub fn decode(bytes: &[u8]) -> Result<Record, DecodeError> {
        let body = match bytes {
            _ if bytes.len() > MAX_RECORD_BYTES => {
                return Err(DecodeError::TooLarge(MAX_RECORD_BYTES));
            }
            [VERSION, body @ ..] => body,
            [] | [0, ..] => return Err(DecodeError::Damaged),
            [version, ..] => return Err(DecodeError::Newer(*version)),
        };
        let (wire, fuzzer_input): (Option<WireChoices>, Vec<u8>) = from_bytes(body)?;
        let choices = wire.map(|(main, streams)| {
            let streams = streams.into_iter().map(|(name, stream)| Ok((name, from_wire(stream)?)));
            Ok(Choices { main: from_wire(main)?, streams: streams.collect::<Result<_, _>>()? })
        });
        Ok(Record { choices: choices.transpose()?, fuzzer_input })
    }
}
