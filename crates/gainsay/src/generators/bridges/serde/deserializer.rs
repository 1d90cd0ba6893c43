//! The `Deserializer`. It makes the choices that the default generator of each type would.

use super::access::{Elements, Entries, Keys, NamedVariant};
use super::buffered;
use super::chooser::Chooser;
use super::error::Error;
use super::hints::Hints;
use crate::generators::floats;
use crate::{Generate, Source};
use ::serde::de::{Deserialize, DeserializeSeed, Deserializer, Visitor};
use gainsay_engine::{Site, Tape};
use std::any::type_name;
use std::marker::PhantomData;

/// Nothing, a flag, an integer, a float, a string, a list and a map: what JSON can hold.
const SELF_DESCRIBING_KINDS: usize = 7;

pub(super) struct ChoiceDeserializer<'a, 'g> {
    pub(super) chooser: Chooser<'a, 'g>,
    hints: &'a Hints<'g>,
    /// Which of the user's texts is for the part being made.
    text: Option<usize>,
}

impl<'a, 'g> ChoiceDeserializer<'a, 'g> {
    pub(super) fn new(source: &'a mut Source, hints: &'a Hints<'g>, site: Site) -> Self {
        ChoiceDeserializer {
            chooser: Chooser::new(source, hints.generators(), site),
            hints,
            text: None,
        }
    }

    /// Makes a field or an element of a known type.
    pub(super) fn value<'de, T: Deserialize<'de>>(&mut self) -> Result<T, Error> {
        if self.hints.text_for(type_name::<T>()).is_some() || !buffered::is_buffered::<T>() {
            return self.part(PhantomData);
        }
        self.chooser.open_span(type_name::<T>);
        let value = buffered::make(&mut self.chooser, self.hints.for_schemas());
        self.chooser.close_span();
        value
    }

    /// Makes what `seed` asks for, in a span of its own.
    pub(super) fn part<'de, S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, Error> {
        self.text = self.hints.text_for(type_name::<S::Value>());
        self.chooser.open_span(type_name::<S::Value>);
        let value = seed.deserialize(&mut *self);
        self.chooser.close_span();
        value
    }

    /// Makes a value that has parts. Its span has the type's own name, even behind a `Box`, which
    /// lets a subtree take the place of its tree.
    fn compound<T>(
        &mut self,
        make: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.chooser.enter(type_name::<T>, 0);
        let value = make(self);
        self.chooser.leave();
        value
    }

    fn list<'de, V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Error> {
        let list = self.chooser.open_list(type_name::<V>);
        let mut elements = Elements { deserializer: self, left: list.len, names: &[] };
        let value = visitor.visit_seq(&mut elements);
        let drawn = list.len - elements.left;
        self.chooser.source.tape.close_list(list, drawn);
        value
    }

    fn map<'de, V: Visitor<'de>>(&mut self, keys: Keys, visitor: V) -> Result<V::Value, Error> {
        let list = self.chooser.open_list(type_name::<V>);
        let mut entries = Entries::new(self, list.len, keys);
        let value = visitor.visit_map(&mut entries);
        let drawn = list.len - entries.finish();
        self.chooser.source.tape.close_list(list, drawn);
        value
    }

    pub(super) fn fields<'de, V: Visitor<'de>>(
        &mut self,
        count: usize,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_seq(Elements { deserializer: self, left: count, names })
    }
}

macro_rules! primitives {
    ($($method:ident $visit:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(Generate::generate(self.chooser.source))
        }
    )*};
}

/// Methods that do what another does, whatever their other arguments are.
macro_rules! same_as {
    ($($method:ident($($ignored:ty),*) = $other:ident;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $ignored,)* visitor: V) -> Result<V::Value, Error> {
            self.$other(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut ChoiceDeserializer<'_, '_> {
    type Error = Error;

    primitives! {
        deserialize_bool visit_bool,
        deserialize_char visit_char,
        deserialize_f32 visit_f32,
        deserialize_f64 visit_f64,
        deserialize_i8 visit_i8,
        deserialize_i16 visit_i16,
        deserialize_i32 visit_i32,
        deserialize_i64 visit_i64,
        deserialize_i128 visit_i128,
        deserialize_u8 visit_u8,
        deserialize_u16 visit_u16,
        deserialize_u32 visit_u32,
        deserialize_u64 visit_u64,
        deserialize_u128 visit_u128,
        deserialize_byte_buf visit_byte_buf,
    }

    same_as! {
        deserialize_str() = deserialize_string;
        deserialize_identifier() = deserialize_string;
        deserialize_bytes() = deserialize_byte_buf;
        deserialize_ignored_any() = deserialize_unit;
        deserialize_unit_struct(&'static str) = deserialize_unit;
    }

    /// Addresses and the like then ask for numbers, which are always valid, and not for text.
    fn is_human_readable(&self) -> bool {
        self.text.is_some()
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_string(match self.text.take() {
            Some(index) => self.chooser.given_text(index),
            None => Generate::generate(self.chooser.source),
        })
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.compound(|deserializer| {
            if deserializer.chooser.goes_on(Tape::boolean) {
                visitor.visit_some(deserializer)
            } else {
                visitor.visit_none()
            }
        })
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.compound(|deserializer| visitor.visit_newtype_struct(deserializer))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.compound(|deserializer| deserializer.list(visitor))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.compound(|deserializer| deserializer.map(Keys::AsAsked, visitor))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.compound(|deserializer| deserializer.fields(len, &[], visitor))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(len, visitor)
    }

    /// By position, since `fields` holds aliases too. The visitor stops when it has them all.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.compound(|deserializer| deserializer.fields(fields.len(), fields, visitor))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if variants.is_empty() {
            return Err(Error::Refused(format!("`{name}` has no variants")));
        }
        self.compound(|deserializer| {
            let index = deserializer.chooser.variant(variants.len(), variants);
            visitor.visit_enum(NamedVariant { deserializer, name: variants[index] })
        })
    }

    /// Only under a `DeserializeSeed`, which runs once, so that its schema cannot be inferred.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.text.is_some() {
            return self.deserialize_string(visitor);
        }
        self.compound(|deserializer| {
            match deserializer.chooser.source.tape.pick(SELF_DESCRIBING_KINDS, 0) {
                0 => visitor.visit_unit(),
                1 => deserializer.deserialize_bool(visitor),
                2 => match deserializer
                    .chooser
                    .source
                    .draw(i128::from(i64::MIN)..=i128::from(u64::MAX))
                {
                    negative @ ..0 => visitor.visit_i64(negative as i64),
                    other => visitor.visit_u64(other as u64),
                },
                3 => {
                    visitor.visit_f64(deserializer.chooser.source.draw(floats(f64::MIN..=f64::MAX)))
                }
                4 => deserializer.deserialize_string(visitor),
                5 => deserializer.list(visitor),
                _ => deserializer.map(Keys::Strings, visitor),
            }
        })
    }
}
