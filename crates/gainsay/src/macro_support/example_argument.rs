//! An argument that an `#[example]` gives a value, which its generator is to take back.
//!
//! The example has the argument's type, such as `&str`, and the generator may make another, such as
//! `String`. `with_example(..).generator()` is the first method of that name, along a chain of
//! `Deref`s, that can turn the one into the other.

use crate::generators::inverse::{Inverted, take_back};
use crate::generators::{Any, Vecs, any, vecs};
use crate::{CannotMake, Generate, Generator, IntoGenerator, Sink, Source};
use std::ffi::{CStr, CString, OsStr, OsString};
use std::marker::PhantomData;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// `G` makes a `V`, and the example gives a `B`.
pub struct AsValue<'a, G, V, B: ?Sized>(AsElements<'a, G, V, B>);
pub struct AsElements<'a, G, V, B: ?Sized>(AsOwned<'a, G, V, B>);
pub struct AsOwned<'a, G, V, B: ?Sized>(AsOtherType<'a, G, V, B>);
pub struct AsOtherType<'a, G, V, B: ?Sized> {
    generator: G,
    name: &'static str,
    /// `None` in any case but the conversion of an example.
    given: Option<&'a B>,
    values: PhantomData<V>,
}

#[track_caller]
#[inline(always)]
pub fn with_example<'a, G: IntoGenerator, B: ?Sized>(
    generator: G,
    name: &'static str,
    given: Option<&'a B>,
) -> AsValue<'a, G::Generator, G::Value, B> {
    let generator = generator.into_generator();
    AsValue(AsElements(AsOwned(AsOtherType { generator, name, given, values: PhantomData })))
}

macro_rules! chain {
    ($($outer:ident => $inner:ident),*) => {$(
        impl<'a, G, V, B: ?Sized> Deref for $outer<'a, G, V, B> {
            type Target = $inner<'a, G, V, B>;

            #[inline(always)]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }
    )*};
}

chain!(AsValue => AsElements, AsElements => AsOwned, AsOwned => AsOtherType);

impl<G: Generator<Value = V>, V> AsValue<'_, G, V, V> {
    pub fn generator(&self) -> ExampleArgument<'_, G, V> {
        self.inverted_by(G::ungenerate)
    }
}

impl<G: Generator<Value = T>, T> AsElements<'_, Vecs<G>, Vec<T>, [T]> {
    pub fn generator(&self) -> ExampleArgument<'_, Vecs<G>, [T]> {
        self.inverted_by(|lists, given, sink| lists.undraw(given.iter(), sink))
    }
}

impl<T: Generate> AsElements<'_, Any<Vec<T>>, Vec<T>, [T]> {
    pub fn generator(&self) -> ExampleArgument<'_, Any<Vec<T>>, [T]> {
        self.inverted_by(|_, given, sink| vecs(any()).undraw(given.iter(), sink))
    }
}

impl<G: Generator<Value = V>, V: Owner<B>, B: ?Sized> AsOwned<'_, G, V, B> {
    pub fn generator(&self) -> ExampleArgument<'_, G, B> {
        self.inverted_by(|generator, given, sink| generator.ungenerate(&V::of(given)?, sink))
    }
}

impl<G, V, B: ?Sized> AsOtherType<'_, G, V, B> {
    pub fn generator(&self) -> ExampleArgument<'_, G, B> {
        self.inverted_by(|_, _, _| {
            let [made, given] = [std::any::type_name::<V>(), std::any::type_name::<B>()];
            Err(CannotMake::new(format!("it makes a `{made}`, and the example is a `&{given}`")))
        })
    }

    #[inline(always)]
    fn inverted_by(&self, invert: Invert<G, B>) -> ExampleArgument<'_, G, B> {
        ExampleArgument { generator: &self.generator, name: self.name, given: self.given, invert }
    }
}

type Invert<G, B> = fn(&G, &B, &mut Sink) -> Inverted;

/// As the argument's own generator, except that in a conversion it takes the example's value back.
pub struct ExampleArgument<'a, G, B: ?Sized> {
    generator: &'a G,
    name: &'static str,
    given: Option<&'a B>,
    invert: Invert<G, B>,
}

impl<G: Generator, B: ?Sized> Generator for ExampleArgument<'_, G, B> {
    type Value = G::Value;

    #[inline(always)]
    fn generate(&self, source: &mut Source) -> G::Value {
        match self.given {
            Some(given) => self.convert(given, source),
            None => self.generator.generate(source),
        }
    }

    fn ungenerate(&self, value: &G::Value, sink: &mut Sink) -> Inverted {
        self.generator.ungenerate(value, sink)
    }
}

impl<G: Generator, B: ?Sized> ExampleArgument<'_, G, B> {
    /// Later generators may read the argument, so it has a value even if the example's cannot be
    /// made. Unwinding is no way out, since a build may have none.
    #[cold]
    fn convert(&self, given: &B, source: &mut Source) -> G::Value {
        let conversion = source.conversion.as_mut().filter(|it| it.to.obstacle.is_none());
        let invert = |sink: &mut Sink| (self.invert)(self.generator, given, sink);
        let made =
            conversion.and_then(|it| it.to.add(self.name, take_back(self.generator, &invert)));
        made.unwrap_or_else(|| self.generator.generate(source))
    }
}

/// What a generator makes for an argument that is a `&B`.
pub trait Owner<B: ?Sized>: Sized {
    fn of(borrowed: &B) -> Result<Self, CannotMake>;
}

macro_rules! owners {
    ($($(for<$element:ident>)? ($borrowed:ty) => $owner:ty;)*) => {$(
        impl$(<$element: Clone>)? Owner<$borrowed> for $owner {
            fn of(borrowed: &$borrowed) -> Result<Self, CannotMake> {
                Ok(borrowed.into())
            }
        }
    )*};
}

owners! {
    (str) => String;
    (str) => Box<str>;
    (Path) => PathBuf;
    (OsStr) => OsString;
    (CStr) => CString;
    for<T> ([T]) => Vec<T>;
    for<T> ([T]) => Box<[T]>;
}

impl<T: Clone, const N: usize> Owner<[T]> for [T; N] {
    fn of(borrowed: &[T]) -> Result<Self, CannotMake> {
        let array: Option<&[T; N]> = borrowed.try_into().ok();
        array.cloned().ok_or_else(|| CannotMake::new(format!("its length is not {N}")))
    }
}

/// For `select(["GET", "PUT"])`. Its items are `'static` and an example need not be, so the text of
/// each such example is kept for good.
impl Owner<str> for &str {
    fn of(borrowed: &str) -> Result<Self, CannotMake> {
        static KEPT: Mutex<Vec<&str>> = Mutex::new(Vec::new());
        let text: &str = String::from(borrowed).leak();
        // What a static can reach is no leak to Miri or to a sanitizer.
        KEPT.lock().unwrap_or_else(PoisonError::into_inner).push(text);
        Ok(text)
    }
}
