//! The strings of the operating system and of C.

use super::{random_item, wants_suggestion};
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::{any, strings, vecs};
use crate::{Generate, Source};
use gainsay_engine::Choice;
use std::ffi::{CString, OsStr, OsString};
use std::num::NonZero;
use std::path::PathBuf;

/// How often a string is not valid Unicode.
const ILL_FORMED: f64 = 0.1;

const PATH_STARTS: &[&str] = &["", "", "", "", "/", "/", "/", "./", "../", "//", "~/", "C:\\"];
const PATH_SEPARATORS: &[&str] = &["/", "/", "/", "/", "/", "/", "//", "\\"];
const PATH_NAMES: &[&str] = &[
    "a", "a", "b", "A", "a b", "a.txt", "a.tar.gz", ".a", "a.", "-a", "\u{e9}", ".", "..", "..", "",
];
const MOST_PATH_NAMES: usize = 5;

impl Generate for CString {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        Vec::<NonZero<u8>>::generate(source).into()
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        vecs(any()).undraw(value.as_bytes().iter(), sink)
    }
}

/// Any text, which now and then is not valid Unicode. The simplest is empty.
impl Generate for OsString {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        let text = String::generate(source);
        maybe_ill_formed(source, text)
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        undraw_os_text(value, sink)
    }
}

/// Any [`OsString`], often with a root, `..`, doubled separators and extensions. It may name any
/// file on the machine, so do not write to it. The simplest is empty.
impl Generate for PathBuf {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        if !wants_suggestion(source) {
            return OsString::generate(source).into();
        }
        let mut path = String::from(random_item(source, PATH_STARTS));
        path += random_item(source, PATH_NAMES);
        for _ in 0..source.tape.random_below(MOST_PATH_NAMES) {
            path += random_item(source, PATH_SEPARATORS);
            path += random_item(source, PATH_NAMES);
        }
        let mut choices = vec![Choice::Int(path.chars().count().into())];
        choices.extend(path.chars().map(Choice::Char));
        let text = source.generate_from(&strings(), choices);
        maybe_ill_formed(source, text).into()
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        undraw_os_text(value.as_os_str(), sink)
    }
}

fn maybe_ill_formed(source: &mut Source, text: String) -> OsString {
    if !source.tape.chance(ILL_FORMED) {
        return text.into();
    }
    let before = source.draw(any::<crate::Index>()).below(text.chars().count() + 1);
    let offset = text.char_indices().nth(before).map_or(text.len(), |(offset, _)| offset);
    let mut spliced = OsString::from(&text[..offset]);
    spliced.push(ill_formed_unit());
    spliced.push(&text[offset..]);
    spliced
}

fn undraw_os_text(text: &OsStr, sink: &mut Sink) -> Inverted {
    let bytes = text.as_encoded_bytes();
    let before = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    if before.len() == bytes.len() {
        strings().undraw(before, sink)?;
        sink.flag(false);
        return Ok(());
    }
    let after = bytes[before.len()..].strip_prefix(ill_formed_unit().as_encoded_bytes());
    let Some(Ok(after)) = after.map(str::from_utf8) else {
        return Err(CannotMake::new("it is not Unicode, in a way that is never generated"));
    };
    strings().undraw(&[before, after].concat(), sink)?;
    sink.flag(true);
    sink.pick(before.chars().count());
    Ok(())
}

#[cfg(unix)]
fn ill_formed_unit() -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(vec![0xff])
}

#[cfg(windows)]
fn ill_formed_unit() -> OsString {
    std::os::windows::ffi::OsStringExt::from_wide(&[0xd800])
}

#[cfg(not(any(unix, windows)))]
fn ill_formed_unit() -> OsString {
    char::REPLACEMENT_CHARACTER.to_string().into()
}
