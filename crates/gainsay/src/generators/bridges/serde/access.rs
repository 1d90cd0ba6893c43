//! Hands a visitor the parts of a list, a map or a variant. Serde has each part read by the
//! deserializer that began the whole, so this and `deserializer` call each other.

use super::deserializer::ChoiceDeserializer;
use super::error::Error;
use crate::generators::any;
use ::serde::de::{
    Deserialize, DeserializeSeed, EnumAccess, IntoDeserializer, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};
use std::any::type_name;
use std::marker::PhantomData;

pub(super) struct Elements<'f, 'a, 'g> {
    pub(super) deserializer: &'f mut ChoiceDeserializer<'a, 'g>,
    pub(super) left: usize,
    /// Those of the fields that are left, if it is a struct.
    pub(super) names: &'static [&'static str],
}

impl<'a, 'g> Elements<'_, 'a, 'g> {
    fn next<T>(
        &mut self,
        make: impl FnOnce(&mut ChoiceDeserializer<'a, 'g>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        if let Some(name) = self.names.split_off_first() {
            self.deserializer.chooser.source.tape.name_next(name);
        }
        make(self.deserializer).map(Some)
    }
}

impl<'de> SeqAccess<'de> for Elements<'_, '_, '_> {
    type Error = Error;

    fn next_element<T: Deserialize<'de>>(&mut self) -> Result<Option<T>, Error> {
        self.next(ChoiceDeserializer::value)
    }

    fn next_element_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, Error>
    where
        S: DeserializeSeed<'de>,
    {
        self.next(|deserializer| deserializer.part(seed))
    }
}

pub(super) enum Keys {
    AsAsked,
    Strings,
}

pub(super) struct Entries<'f, 'a, 'g> {
    deserializer: &'f mut ChoiceDeserializer<'a, 'g>,
    left: usize,
    keys: Keys,
    /// A key and its value share a span, so that they are deleted together.
    is_in_entry: bool,
}

impl<'f, 'a, 'g> Entries<'f, 'a, 'g> {
    pub(super) fn new(
        deserializer: &'f mut ChoiceDeserializer<'a, 'g>,
        len: usize,
        keys: Keys,
    ) -> Self {
        Entries { deserializer, left: len, keys, is_in_entry: false }
    }

    /// How many entries the visitor did not ask for.
    pub(super) fn finish(mut self) -> usize {
        self.close_entry();
        self.left
    }

    /// Starts the next entry, if there is one.
    fn open_entry<K>(&mut self) -> bool {
        self.close_entry();
        if self.left > 0 {
            self.left -= 1;
            self.deserializer.chooser.open_span(type_name::<(K,)>);
            self.is_in_entry = true;
        }
        self.is_in_entry
    }

    fn close_entry(&mut self) {
        if std::mem::take(&mut self.is_in_entry) {
            self.deserializer.chooser.close_span();
        }
    }
}

impl<'de> MapAccess<'de> for Entries<'_, '_, '_> {
    type Error = Error;

    fn next_key_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, Error>
    where
        S: DeserializeSeed<'de>,
    {
        if !self.open_entry::<S::Value>() {
            return Ok(None);
        }
        let key = match self.keys {
            Keys::AsAsked => self.deserializer.part(seed),
            Keys::Strings => seed.deserialize(
                self.deserializer.chooser.source.draw(any::<String>()).into_deserializer(),
            ),
        };
        key.map(Some)
    }

    fn next_key<K: Deserialize<'de>>(&mut self) -> Result<Option<K>, Error> {
        match self.keys {
            Keys::AsAsked => self.open_entry::<K>().then(|| self.deserializer.value()).transpose(),
            Keys::Strings => self.next_key_seed(PhantomData),
        }
    }

    fn next_value<V: Deserialize<'de>>(&mut self) -> Result<V, Error> {
        self.deserializer.value()
    }

    fn next_entry<K, V>(&mut self) -> Result<Option<(K, V)>, Error>
    where
        K: Deserialize<'de>,
        V: Deserialize<'de>,
    {
        self.next_key()?.map(|key| Ok((key, self.next_value()?))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.deserializer.part(seed)
    }
}

pub(super) struct NamedVariant<'f, 'a, 'g> {
    pub(super) deserializer: &'f mut ChoiceDeserializer<'a, 'g>,
    pub(super) name: &'static str,
}

impl<'de> EnumAccess<'de> for NamedVariant<'_, '_, '_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(IntoDeserializer::<Error>::into_deserializer(self.name))?, self))
    }
}

impl<'de> VariantAccess<'de> for NamedVariant<'_, '_, '_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant<T: Deserialize<'de>>(self) -> Result<T, Error> {
        self.deserializer.value()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.deserializer.part(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserializer.fields(len, &[], visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserializer.fields(fields.len(), fields, visitor)
    }
}
