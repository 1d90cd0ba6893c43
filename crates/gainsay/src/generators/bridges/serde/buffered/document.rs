//! A document that describes itself, and its `Deserializer`.

use super::probe_error::ProbeError;
use super::wording::{A_SINGLE_KEY, AN_ENUM};
use ::serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use ::serde::de::{Deserializer, Error, IntoDeserializer, Unexpected, Visitor};
use ::serde::forward_to_deserialize_any;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Document {
    Unit,
    Bool(bool),
    /// Within `i64::MIN..=u64::MAX`, which is all that serde's buffer holds.
    Int(i128),
    Float(f64),
    Text(Rc<str>),
    List(Rc<[Document]>),
    Map(Rc<[(Document, Document)]>),
    /// This many newtypes around a unit.
    Wrappers(u8),
}

impl Document {
    /// What every type refuses, in words that no other document brings: it shows that a hole was
    /// read. Each newtype of the user's takes off one wrapper.
    pub(super) const MARKER: Document = Document::Wrappers(8);

    pub(super) fn text(text: &str) -> Document {
        Document::Text(text.into())
    }

    pub(super) fn numeral(number: i128) -> Document {
        Document::text(&number.to_string())
    }
}

fn entries<'de>(
    entries: &[(Document, Document)],
) -> MapDeserializer<'de, impl Iterator<Item = (&Document, &Document)>, ProbeError> {
    MapDeserializer::new(entries.iter().map(|(key, value)| (key, value)))
}

impl<'de> Deserializer<'de> for &Document {
    type Error = ProbeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ProbeError> {
        match self {
            Document::Unit | Document::Wrappers(0) => visitor.visit_unit(),
            Document::Bool(flag) => visitor.visit_bool(*flag),
            Document::Int(negative @ ..0) => visitor.visit_i64(*negative as i64),
            Document::Int(number) => visitor.visit_u64(*number as u64),
            Document::Float(number) => visitor.visit_f64(*number),
            Document::Text(text) => visitor.visit_str(text),
            Document::List(list) => SeqDeserializer::new(list.iter()).deserialize_any(visitor),
            Document::Map(map) => entries(map).deserialize_any(visitor),
            Document::Wrappers(count) => {
                visitor.visit_newtype_struct(&Document::Wrappers(count - 1))
            }
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ProbeError> {
        if *self == Document::Unit { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, ProbeError> {
        visitor.visit_newtype_struct(self)
    }

    /// It refuses as serde's buffer does, so that an enum is known by the same words on both sides.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ProbeError> {
        match self {
            Document::Text(name) => visitor.visit_enum(name.into_deserializer()),
            Document::Map(map) if map.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(entries(map)))
            }
            Document::Map(_) => Err(Error::invalid_value(Unexpected::Map, &A_SINGLE_KEY)),
            Document::Wrappers(_) => Err(Error::invalid_type(Unexpected::NewtypeStruct, &AN_ENUM)),
            _ => Err(Error::invalid_type(Unexpected::Other("a value"), &AN_ENUM)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ProbeError> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool char f32 f64 i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier
    }
}

impl IntoDeserializer<'_, ProbeError> for &Document {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
