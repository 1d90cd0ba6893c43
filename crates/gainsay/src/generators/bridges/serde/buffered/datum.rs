//! A document that describes itself, and its `Deserializer`.

use super::complaint::Complaint;
use super::phrases::{A_SINGLE_KEY, AN_ENUM};
use ::serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use ::serde::de::{Deserializer, Error, IntoDeserializer, Unexpected, Visitor};
use ::serde::forward_to_deserialize_any;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Datum {
    Unit,
    Bool(bool),
    /// Within `i64::MIN..=u64::MAX`, which is all that serde's buffer holds.
    Int(i128),
    Float(f64),
    Text(Rc<str>),
    List(Rc<[Datum]>),
    Map(Rc<[(Datum, Datum)]>),
    /// This many newtypes around a unit.
    Wrappers(u8),
}

impl Datum {
    /// What every type refuses, in words that no other datum brings: it shows that a place was
    /// read. Each newtype of the user's takes off one wrapper.
    pub(super) const MARKER: Datum = Datum::Wrappers(8);

    pub(super) fn text(text: &str) -> Datum {
        Datum::Text(text.into())
    }

    pub(super) fn numeral(number: i128) -> Datum {
        Datum::text(&number.to_string())
    }
}

fn entries<'de>(
    entries: &[(Datum, Datum)],
) -> MapDeserializer<'de, impl Iterator<Item = (&Datum, &Datum)>, Complaint> {
    MapDeserializer::new(entries.iter().map(|(key, value)| (key, value)))
}

impl<'de> Deserializer<'de> for &Datum {
    type Error = Complaint;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Complaint> {
        match self {
            Datum::Unit | Datum::Wrappers(0) => visitor.visit_unit(),
            Datum::Bool(flag) => visitor.visit_bool(*flag),
            Datum::Int(negative @ ..0) => visitor.visit_i64(*negative as i64),
            Datum::Int(number) => visitor.visit_u64(*number as u64),
            Datum::Float(number) => visitor.visit_f64(*number),
            Datum::Text(text) => visitor.visit_str(text),
            Datum::List(list) => SeqDeserializer::new(list.iter()).deserialize_any(visitor),
            Datum::Map(map) => entries(map).deserialize_any(visitor),
            Datum::Wrappers(count) => visitor.visit_newtype_struct(&Datum::Wrappers(count - 1)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Complaint> {
        if *self == Datum::Unit { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Complaint> {
        visitor.visit_newtype_struct(self)
    }

    /// It refuses as serde's buffer does, so that an enum is known by the same words on both sides.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Complaint> {
        match self {
            Datum::Text(name) => visitor.visit_enum(name.into_deserializer()),
            Datum::Map(map) if map.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(entries(map)))
            }
            Datum::Map(_) => Err(Error::invalid_value(Unexpected::Map, &A_SINGLE_KEY)),
            Datum::Wrappers(_) => Err(Error::invalid_type(Unexpected::NewtypeStruct, &AN_ENUM)),
            _ => Err(Error::invalid_type(Unexpected::Other("a value"), &AN_ENUM)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Complaint> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool char f32 f64 i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier
    }
}

impl IntoDeserializer<'_, Complaint> for &Datum {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
