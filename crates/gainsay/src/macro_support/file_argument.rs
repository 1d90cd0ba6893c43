//! The only argument of a property, which can be given a file if it is text or bytes.
//!
//! `only_argument::<T, _>(..).generator()` is the method for text and bytes, or by way of `Deref`
//! the one for all other types, which adds nothing to the test.

use crate::generators::inverse::take_back;
use crate::run::conversion::{Conversion, Convert};
use crate::{CannotMake, Generator, IntoGenerator, Source};
use std::borrow::Cow;
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

/// `T` is the type of the argument, or what that refers to.
pub struct OnlyArgument<T: ?Sized, G>(OtherArgument<G>, &'static str, PhantomData<T>);
pub struct OtherArgument<G>(G);

#[track_caller]
#[inline(always)]
pub fn only_argument<T: ?Sized, G: IntoGenerator>(
    generator: G,
    name: &'static str,
) -> OnlyArgument<T, G::Generator> {
    OnlyArgument(OtherArgument(generator.into_generator()), name, PhantomData)
}

impl<T: ?Sized, G> Deref for OnlyArgument<T, G> {
    type Target = OtherArgument<G>;

    #[inline(always)]
    fn deref(&self) -> &OtherArgument<G> {
        &self.0
    }
}

// The generator's type may be yet to be inferred from `T`, so the bound on that has to decide.
impl<T: TextOrBytes + ?Sized, G: Generator<Value: FileContents>> OnlyArgument<T, G> {
    #[inline(always)]
    pub fn generator(&self) -> FileArgument<'_, G> {
        FileArgument { generator: &self.0.0, name: self.1 }
    }
}

impl<G> OtherArgument<G> {
    #[inline(always)]
    pub fn generator(&self) -> &G {
        &self.0
    }
}

/// As the argument's own generator, except that it converts a file to choices and back.
pub struct FileArgument<'a, G> {
    generator: &'a G,
    name: &'static str,
}

impl<G: Generator<Value: FileContents>> Generator for FileArgument<'_, G> {
    type Value = G::Value;

    #[inline(always)]
    fn generate(&self, source: &mut Source) -> G::Value {
        match source.conversion {
            Some(_) => self.convert(source),
            None => self.generator.generate(source),
        }
    }
}

impl<G: Generator<Value: FileContents>> FileArgument<'_, G> {
    #[cold]
    fn convert(&self, source: &mut Source) -> G::Value {
        let mut made = None;
        if let Some(Conversion { from: Convert::File(file), to }) = source.conversion.as_deref_mut()
        {
            let taken = G::Value::of_file(file).and_then(|value| {
                take_back(self.generator, &|sink| self.generator.ungenerate(&value, sink))
            });
            let is_same = |(_, value): &(_, G::Value)| value.bytes() == *file;
            let taken =
                taken.and_then(|it| Some(it).filter(is_same).ok_or_else(CannotMake::wrong_inverse));
            made = to.add(self.name, taken);
        }
        let value = made.unwrap_or_else(|| self.generator.generate(source));
        if let Some(conversion) = &mut source.conversion {
            conversion.to.file = Some(value.bytes());
        }
        value
    }
}

pub trait TextOrBytes {}

impl TextOrBytes for str {}
impl TextOrBytes for [u8] {}
impl<T: FileContents> TextOrBytes for T {}

/// A type that can hold what a file does.
pub trait FileContents: Sized {
    fn of_file(bytes: &[u8]) -> Result<Self, CannotMake>;
    fn bytes(&self) -> Vec<u8>;
}

fn text(bytes: &[u8]) -> Result<&str, CannotMake> {
    str::from_utf8(bytes).map_err(|error| {
        CannotMake::new(format!("it is not UTF-8 from byte {} on", error.valid_up_to()))
    })
}

macro_rules! file_contents {
    ($read:expr => $($contents:ty),*) => {$(
        impl FileContents for $contents {
            fn of_file(bytes: &[u8]) -> Result<Self, CannotMake> {
                $read(bytes).map(|contents| contents.to_owned().into())
            }

            fn bytes(&self) -> Vec<u8> {
                self[..].to_owned().into()
            }
        }
    )*};
}

file_contents!(text => String, Box<str>, Rc<str>, Arc<str>, Cow<'_, str>);
file_contents!(Ok::<&[u8], _> => Vec<u8>, Box<[u8]>, Rc<[u8]>, Arc<[u8]>, Cow<'_, [u8]>);
#[cfg(feature = "bytes")]
file_contents!(Ok::<&[u8], _> => ::bytes::Bytes);
