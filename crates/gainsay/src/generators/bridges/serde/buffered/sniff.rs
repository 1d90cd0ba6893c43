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
    _ = T::deserialize(Whole(&found));
    found.get()
}

/// Ends the sniffing.
#[derive(Debug)]
struct Enough {
    is_for_a_sequence: bool,
}

const ENOUGH: Enough = Enough { is_for_a_sequence: false };

impl Display for Enough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("there is no input")
    }
}

impl std::error::Error for Enough {}

impl de::Error for Enough {
    fn custom<T: Display>(_: T) -> Enough {
        ENOUGH
    }

    fn invalid_type(found: Unexpected, _: &dyn Expected) -> Enough {
        Enough { is_for_a_sequence: found == Unexpected::Seq }
    }
}

struct Whole<'a>(&'a Cell<bool>);

macro_rules! plain {
    ($($method:ident($($ignored:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $ignored,)* _: V) -> Result<V::Value, Enough> {
            Err(ENOUGH)
        }
    )*};
}

impl<'de> Deserializer<'de> for Whole<'_> {
    type Error = Enough;

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Enough> {
        self.0.set(true);
        Err(ENOUGH)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Enough> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Enough> {
        visitor.visit_newtype_struct(self)
    }

    /// A struct with a flattened field.
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Enough> {
        visitor.visit_map(MapDeserializer::new(once((First(self.0), First(self.0)))))
    }

    /// An enum with `tag` and `content`, or a struct that takes its fields only by name.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Enough> {
        let read = visitor.visit_seq(SeqDeserializer::new(once(First(self.0))));
        read.inspect_err(|enough| self.0.set(self.0.get() || enough.is_for_a_sequence))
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
struct First<'a>(&'a Cell<bool>);

impl<'de> Deserializer<'de> for First<'_> {
    type Error = Enough;

    fn deserialize_identifier<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Enough> {
        self.0.set(true);
        Err(ENOUGH)
    }

    plain! { deserialize_any() }

    forward_to_deserialize_any! {
        bool char f32 f64 i8 i16 i32 i64 u8 u16 u32 u64 str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum ignored_any
    }
}

impl IntoDeserializer<'_, Enough> for First<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
