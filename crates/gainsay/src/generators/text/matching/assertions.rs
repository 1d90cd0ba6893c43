//! `^`, `$`, `\b` and their kin.

use regex_syntax::hir::Look;
use regex_syntax::{is_word_byte, is_word_character};

/// Whether `look` holds between `before` and `after`.
pub(super) fn holds(look: Look, before: &[u8], after: &[u8]) -> bool {
    let (last, next) = (before.last().copied(), after.first().copied());
    let ascii = || Some((last.is_some_and(is_word_byte), next.is_some_and(is_word_byte)));
    // Beside bytes that are not UTF-8, no assertion about Unicode words is taken to hold.
    let unicode = || Some((ends_in_word(before)?, starts_with_word(after)?));
    let splits_crlf = (last, next) == (Some(b'\r'), Some(b'\n'));
    match look {
        Look::Start => last.is_none(),
        Look::End => next.is_none(),
        Look::StartLF => matches!(last, None | Some(b'\n')),
        Look::EndLF => matches!(next, None | Some(b'\n')),
        Look::StartCRLF => matches!(last, None | Some(b'\n' | b'\r')) && !splits_crlf,
        Look::EndCRLF => matches!(next, None | Some(b'\n' | b'\r')) && !splits_crlf,
        Look::WordAscii => ascii().is_some_and(|(left, right)| left != right),
        Look::WordUnicode => unicode().is_some_and(|(left, right)| left != right),
        Look::WordAsciiNegate => ascii().is_some_and(|(left, right)| left == right),
        Look::WordUnicodeNegate => unicode().is_some_and(|(left, right)| left == right),
        Look::WordStartAscii => ascii() == Some((false, true)),
        Look::WordStartUnicode => unicode() == Some((false, true)),
        Look::WordEndAscii => ascii() == Some((true, false)),
        Look::WordEndUnicode => unicode() == Some((true, false)),
        Look::WordStartHalfAscii => matches!(ascii(), Some((false, _))),
        Look::WordStartHalfUnicode => matches!(unicode(), Some((false, _))),
        Look::WordEndHalfAscii => matches!(ascii(), Some((_, false))),
        Look::WordEndHalfUnicode => matches!(unicode(), Some((_, false))),
    }
}

/// The most bytes in one character.
pub(super) const WIDEST: usize = 4;

/// `None` if the bytes do not end in a character.
fn ends_in_word(bytes: &[u8]) -> Option<bool> {
    let Some(chunk) = bytes[bytes.len().saturating_sub(WIDEST)..].utf8_chunks().last() else {
        return Some(false);
    };
    chunk.valid().chars().next_back().filter(|_| chunk.invalid().is_empty()).map(is_word_character)
}

/// `None` if the bytes do not start with a character.
fn starts_with_word(bytes: &[u8]) -> Option<bool> {
    let Some(chunk) = bytes[..bytes.len().min(WIDEST)].utf8_chunks().next() else {
        return Some(false);
    };
    chunk.valid().chars().next().map(is_word_character)
}
