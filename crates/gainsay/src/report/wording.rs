//! Small pieces of wording.

use std::borrow::Cow;

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// To one decimal, but never rounded to none or to all.
pub fn percentage(part: u64, whole: u64) -> String {
    let exact = part as f64 * 100.0 / whole.max(1) as f64;
    match exact {
        ..0.1 if part > 0 => "<0.1%".to_owned(),
        99.9.. if part < whole => "99.9%".to_owned(),
        _ => format!("{exact:.1}%"),
    }
}

/// `text` if it is within `most` characters, or else its two ends and how much lies between them.
pub(crate) fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    let length = if text.len() <= most { 0 } else { text.chars().count() };
    if length <= most {
        return text.into();
    }
    let (head, tail) = (most / 2, most / 4);
    let start: String = text.chars().take(head).collect();
    let end = text.char_indices().nth_back(tail - 1).map_or("", |(index, _)| &text[index..]);
    format!("{start} … {} more characters … {end}", length - head - tail).into()
}

/// `text` with every line set in, as a report shows values.
pub(crate) fn indented(text: &str) -> String {
    format!("    {}", text.replace('\n', "\n    "))
}
