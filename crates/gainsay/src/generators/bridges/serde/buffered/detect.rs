//! Tells whether a type buffers its input, from the first thing that it asks for.

use ::serde::de::value::{MapDeserializer, SeqDeserializer};
use ::serde::de::{
    self, Deserialize, Deserializer, Expected, IntoDeserializer, Unexpected, Visitor,
};
use ::serde::forward_to_deserialize_any;
use std::cell::Cell;
use std::fmt::{self, Display};
use std::iter::once;

/// Whether `T` asks for anything at all, or for a name where a plain type would ask for a value.
pub(in super::super) fn is_buffered<'de, T: Deserialize<'de>>() -> bool {
    let found = Cell::new(false);
    _ = T::deserialize(WholeValue(&found));
    found.get()
}

/// Ends the detection: no value is ever given.
#[derive(Debug)]
struct NoInput {
    is_for_a_sequence: bool,
}

const NO_INPUT: NoInput = NoInput { is_for_a_sequence: false };

impl Display for NoInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("there is no input")
    }
}

impl std::error::Error for NoInput {}

impl de::Error for NoInput {
    fn custom<T: Display>(_: T) -> NoInput {
        NO_INPUT
    }

    fn invalid_type(found: Unexpected, _: &dyn Expected) -> NoInput {
        NoInput { is_for_a_sequence: found == Unexpected::Seq }
    }
}

struct WholeValue<'a>(&'a Cell<bool>);

macro_rules! plain {
    ($($method:ident($($ignored:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $ignored,)* _: V) -> Result<V::Value, NoInput> {
            Err(NO_INPUT)
        }
    )*};
}

impl<'de> Deserializer<'de> for WholeValue<'_> {
    type Error = NoInput;

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, NoInput> {
        self.0.set(true);
        Err(NO_INPUT)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, NoInput> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, NoInput> {
        visitor.visit_newtype_struct(self)
    }

    /// A struct with a flattened field.
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, NoInput> {
        visitor.visit_map(MapDeserializer::new(once((FirstMember(self.0), FirstMember(self.0)))))
    }

    /// An enum with `tag` and `content`, or a struct that takes its fields only by name.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, NoInput> {
        let read = visitor.visit_seq(SeqDeserializer::new(once(FirstMember(self.0))));
        read.inspect_err(|error| self.0.set(self.0.get() || error.is_for_a_sequence))
    }

    forward_to_deserialize_any! { identifier }

    plain! {
        deserialize_bool() deserialize_char() deserialize_f32() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64()
        deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
        deserialize_unit() deserialize_unit_struct(&'static str) deserialize_ignored_any()
        deserialize_seq() deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize)
        deserialize_enum(&'static str, &'static [&'static str])
    }
}

/// The first key or field.
struct FirstMember<'a>(&'a Cell<bool>);

impl<'de> Deserializer<'de> for FirstMember<'_> {
    type Error = NoInput;

    fn deserialize_identifier<V: Visitor<'de>>(self, _: V) -> Result<V::Value, NoInput> {
        self.0.set(true);
        Err(NO_INPUT)
    }

    plain! { deserialize_any() }

    forward_to_deserialize_any! {
        bool char f32 f64 i8 i16 i32 i64 u8 u16 u32 u64 str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum ignored_any
    }
}

impl IntoDeserializer<'_, NoInput> for FirstMember<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
