//! Strings, paths, and what comes of decoding them.

use crate::arbitrary::{any, SMapped};
use crate::collection::{vec, SizeRange, VecStrategy};
use crate::strategy::statics;
use std::char::{DecodeUtf16, DecodeUtf16Error, ParseCharError};
use std::ffi::{CStr, CString, FromBytesWithNulError, IntoStringError, OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::{is_separator, Path, PathBuf, StripPrefixError, MAIN_SEPARATOR_STR};
use std::rc::Rc;
use std::str::Utf8Error;
use std::string::{FromUtf16Error, FromUtf8Error};
use std::sync::Arc;

/// The pattern of `any_with::<String>`. The default is up to 32 characters that are assigned, and are
/// not for control, formatting or private use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StringParam(&'static str);

impl Default for StringParam {
    fn default() -> Self {
        StringParam(r"\PC*")
    }
}

impl From<&'static str> for StringParam {
    fn from(pattern: &'static str) -> Self {
        StringParam(pattern)
    }
}

impl From<StringParam> for &'static str {
    fn from(parameter: StringParam) -> Self {
        parameter.0
    }
}

/// How many components a path has, by default under 8, and the pattern of each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PathParams {
    components: SizeRange,
    component_regex: StringParam,
}

impl Default for PathParams {
    fn default() -> Self {
        PathParams { components: (0..8).into(), component_regex: StringParam::default() }
    }
}

impl PathParams {
    /// How many components there are.
    pub fn components(&self) -> SizeRange {
        self.components.clone()
    }

    /// The pattern of a component.
    pub fn component_regex(&self) -> StringParam {
        self.component_regex
    }

    /// Sets how many components there are.
    pub fn with_components(self, count: impl Into<SizeRange>) -> Self {
        PathParams { components: count.into(), ..self }
    }

    /// Sets the pattern of a component. Separators are left out of what it matches.
    pub fn with_component_regex(self, pattern: impl Into<StringParam>) -> Self {
        PathParams { component_regex: pattern.into(), ..self }
    }
}

fn path((is_absolute, components): (bool, Vec<String>)) -> PathBuf {
    let mut path = PathBuf::from(if is_absolute { MAIN_SEPARATOR_STR } else { "" });
    path.extend(components.iter().map(|component| component.replace(is_separator, "")));
    path
}

arbitrary! {
    <String> |pattern: StringParam| -> &'static str { pattern.0 }

    <PathBuf> |shape: PathParams| -> SMapped<(bool, Vec<String>), Self> {
        statics::Map::new((any::<bool>(), vec(shape.component_regex.0, shape.components)), path)
    }

    <CString> |size: SizeRange| -> statics::Map<VecStrategy<RangeInclusive<u8>>, fn(Vec<u8>) -> Self> {
        statics::Map::new(vec(1..=u8::MAX, size), |bytes| CString::new(bytes).expect("none is zero"))
    }
}

converted! {
    <Box<str>> from String;
    <Rc<str>> from String;
    <Arc<str>> from String;
    <OsString> from String;
    <Box<OsStr>> from OsString;
    <Box<CStr>> from CString;
    <Box<Path>> from PathBuf;
    <Rc<Path>> from PathBuf;
    <Arc<Path>> from PathBuf;
}

/// `text`, and then bytes that are not UTF-8 in one of the ways there are.
pub(super) fn not_utf8((text, way): (String, u8)) -> Vec<u8> {
    const ENDINGS: [&[u8]; 4] = [b"\xc2", b"\x80", b"\xe1\x80a", b"\xf1\x80\x80a"];
    [text.as_bytes(), ENDINGS[usize::from(way) % ENDINGS.len()]].concat()
}

const FIRST_SURROGATE: u16 = 0xd800;
const SURROGATES: u16 = 0x800;

built! {
    <std::ascii::EscapeDefault> from u8: std::ascii::escape_default;
    <std::char::EscapeDebug> from char: char::escape_debug;
    <std::char::EscapeDefault> from char: char::escape_default;
    <std::char::EscapeUnicode> from char: char::escape_unicode;
    <DecodeUtf16<std::vec::IntoIter<u16>>> from Vec<u16>: char::decode_utf16;

    <ParseCharError> from bool: |is_long| if is_long { "aa" } else { "" }.parse::<char>().unwrap_err();
    <DecodeUtf16Error> from u16: |unit| {
        let lone = FIRST_SURROGATE + unit % SURROGATES;
        char::decode_utf16([lone]).find_map(Result::err).expect("a lone surrogate is an error")
    };
    <FromUtf8Error> from (String, u8): |parts| String::from_utf8(not_utf8(parts)).unwrap_err();
    <Utf8Error> from (String, u8): |parts| str::from_utf8(&not_utf8(parts)).unwrap_err();
    <IntoStringError> from (String, u8): |parts| {
        CString::new(not_utf8(parts)).expect("none is zero").into_string().unwrap_err()
    };
    <FromBytesWithNulError> from Option<u16>: |position| match position {
        Some(position) => FromBytesWithNulError::InteriorNul { position: position.into() },
        None => FromBytesWithNulError::NotNulTerminated,
    };
}

constant! {
    <StripPrefixError> = Path::new("").strip_prefix("a").unwrap_err();
}

made! {
    <FromUtf16Error> by || String::from_utf16(&[FIRST_SURROGATE]).unwrap_err();
}
