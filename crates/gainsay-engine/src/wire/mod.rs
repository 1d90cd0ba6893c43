//! What two processes of one program send each other. None of it is stored, so it may change freely.

mod domains;
mod plans;

pub use plans::{read_plan, write_plan};

use crate::codec::traits::*;
use crate::tape::Plan;
use crate::trace::Place;
use crate::{Choices, Record};

impl Encode for Place {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), Unwritable> {
        (&self.file, self.line, self.column).encode(encoder)
    }
}

impl Decode<()> for Place {
    fn decode<D: Decoder<Context = ()>>(decoder: &mut D) -> Result<Self, Unreadable> {
        let (file, line, column) = Decode::decode(decoder)?;
        Ok(Place { file, line, column })
    }
}

impl Encode for Plan {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), Unwritable> {
        let mut bytes = Vec::new();
        write_plan(self, &mut bytes);
        bytes.encode(encoder)
    }
}

impl Decode<()> for Plan {
    fn decode<D: Decoder<Context = ()>>(decoder: &mut D) -> Result<Self, Unreadable> {
        read_plan(&Vec::decode(decoder)?).or(Err(Unreadable::Other("it is no plan")))
    }
}

impl Encode for Choices {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), Unwritable> {
        Record::of_choices(self.clone()).encode().encode(encoder)
    }
}

impl Decode<()> for Choices {
    fn decode<D: Decoder<Context = ()>>(decoder: &mut D) -> Result<Self, Unreadable> {
        let record = Record::decode(&Vec::decode(decoder)?);
        Ok(record.or(Err(Unreadable::Other("it is no case")))?.choices.unwrap_or_default())
    }
}
