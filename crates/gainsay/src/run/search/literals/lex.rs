//! Finds the literals of one file, with the compiler's lexer.

use gainsay_engine::Int;
use gainsay_engine::literals::Literal;
use rustc_lexer::{Base, LiteralKind, TokenKind, first_token, unescape};
use std::ops::Range;

/// What a literal stands for.
#[derive(Debug)]
pub(super) enum Value {
    Int(Int),
    Float(f64),
    Text(String),
    Bytes(Vec<u8>),
}

impl Value {
    pub(super) fn literal(&self) -> Literal<'_> {
        match self {
            Value::Int(value) => Literal::Int(*value),
            Value::Float(value) => Literal::Float(*value),
            Value::Text(text) => Literal::Text(text.as_bytes()),
            Value::Bytes(bytes) => Literal::Text(bytes),
        }
    }
}

/// Each literal with its place in `source`. An array of bytes comes as one more, after its elements.
pub(super) fn literals(source: &str) -> Vec<(Value, Range<usize>)> {
    let (bytes, mut found, mut array, mut end) = (source.as_bytes(), Vec::new(), None, 0);
    while let Some(start) = next_start(bytes, end) {
        let (rest, gap) = (&source[start..], &bytes[end..start]);
        if let [b'/', b'/', ..] = rest.as_bytes() {
            end = start + rest.find('\n').unwrap_or(rest.len());
            continue;
        }
        let token = first_token(rest);
        end = start + token.len;
        let TokenKind::Literal { kind, suffix_start } = token.kind else { continue };
        let is_negative = is_after_sign(&bytes[..start]);
        let Some(value) = value_of(kind, &rest[..suffix_start], is_negative) else { continue };
        let byte = if let Value::Int(int) = value { u8::try_from(int.bits()).ok() } else { None };
        found.push((value, start - usize::from(is_negative)..end));
        array = match (gap.trim_ascii_end(), array, byte) {
            ([before @ .., b'['], _, Some(byte)) => {
                Some((start - gap.len() + before.len(), vec![byte]))
            }
            (b",", Some((opening, mut elements)), Some(byte)) => {
                elements.push(byte);
                Some((opening, elements))
            }
            _ => None,
        };
        if let Some((opening, elements)) = &array
            && elements.len() > 1
            && let Some(rest) = after_array(&bytes[end..])
        {
            found.push((Value::Bytes(elements.clone()), *opening..bytes.len() - rest.len()));
        }
    }
    found
}

/// Where the next token starts that may be a literal or a comment. Without optimisation the lexer is
/// too slow to be given all the others.
fn next_start(source: &[u8], from: usize) -> Option<usize> {
    let (mut at, end) = (from, source.len());
    while at < end {
        match source[at] {
            b':'.. | b' ' => {}
            b'/' => return Some(at),
            b'0'..=b'9' if at == from || !is_in_word(source[at - 1]) => return Some(at),
            b'"' | b'\'' => {
                // With its prefix, as in `br#"`.
                while at > from && matches!(source[at - 1], b'b' | b'r' | b'#') {
                    at -= 1;
                }
                return Some(at);
            }
            _ => {}
        }
        at += 1;
    }
    None
}

#[inline(always)]
pub(super) fn is_in_word(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80..)
}

/// Whether `before` ends in a minus that subtracts from nothing.
fn is_after_sign(before: &[u8]) -> bool {
    matches!(before, [.., last, b'-'] if !is_in_word(*last) && !matches!(last, b')' | b']'))
}

/// What follows the end of an array, if `after` starts with that.
fn after_array(after: &[u8]) -> Option<&[u8]> {
    after.strip_prefix(b",").unwrap_or(after).trim_ascii_start().strip_prefix(b"]")
}

/// `token` has no suffix. Gives `None` for what the compiler would refuse, or is far too long.
fn value_of(kind: LiteralKind, token: &str, is_negative: bool) -> Option<Value> {
    // An escape may take ten characters.
    let token = Some(token).filter(|token| token.len() <= 10 * Literal::LONGEST)?;
    let within = |prefix: usize, hashes: usize| {
        token.get(prefix + hashes + 1..token.len().checked_sub(hashes + 1)?)
    };
    Some(match kind {
        LiteralKind::Int { base, .. } => {
            let (radix, prefix) = match base {
                Base::Decimal => (10, 0),
                Base::Hexadecimal => (16, 2),
                Base::Octal => (8, 2),
                Base::Binary => (2, 2),
            };
            let parse = |digits: &str| u128::from_str_radix(&digits[prefix..], radix).ok();
            let magnitude = parse(token).or_else(|| parse(&token.replace('_', "")))?;
            Value::Int(Int::new(is_negative, magnitude))
        }
        LiteralKind::Float { .. } => {
            let magnitude: f64 = token.replace('_', "").parse().ok()?;
            Value::Float(if is_negative { -magnitude } else { magnitude })
        }
        LiteralKind::Char { .. } => {
            Value::Text(unescape::unescape_char(within(0, 0)?).ok()?.into())
        }
        LiteralKind::Byte { .. } => {
            Value::Int(usize::from(unescape::unescape_byte(within(1, 0)?).ok()?).into())
        }
        LiteralKind::Str { .. } if token.as_bytes().contains(&b'\\') => {
            let mut text = String::new();
            unescape::unescape_str(within(0, 0)?, &mut |_, unit| text.extend(unit));
            Value::Text(text)
        }
        LiteralKind::Str { .. } => Value::Text(within(0, 0)?.to_owned()),
        LiteralKind::ByteStr { .. } => {
            let mut bytes = Vec::new();
            unescape::unescape_byte_str(within(1, 0)?, &mut |_, unit| bytes.extend(unit));
            Value::Bytes(bytes)
        }
        LiteralKind::RawStr { n_hashes, .. } => Value::Text(within(1, n_hashes)?.to_owned()),
        LiteralKind::RawByteStr { n_hashes, .. } => Value::Bytes(within(2, n_hashes)?.into()),
    })
}
