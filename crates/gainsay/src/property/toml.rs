//! Reading TOML, with toml-span.
//!
//! The `toml` crate would bring in winnow, whose impls of `AsRef` and `PartialEq` for `[u8]` are seen
//! in every test that uses gainsay. A user's `bytes.as_ref()` could then no longer be inferred.

use std::ops::Range;

/// The text is parsed again for each.
const MOST_QUOTED: usize = 100;

/// `text`, with quotes around the values that toml-span has no type for: dates, and integers above
/// `i64::MAX`, as half of all seeds are. Every line keeps its number.
pub(super) fn made_readable(text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..MOST_QUOTED {
        let Err(error) = toml_span::parse(&text) else { break };
        let Some(place) = value_around(&text, error.span.start) else { break };
        let value = text[place.clone()].trim();
        let date = || is_date(value).then(|| value.to_owned());
        let Some(string) = large_integer(value).or_else(date) else { break };
        text.replace_range(place, &format!("'{string}'"));
    }
    text
}

fn value_around(text: &str, position: usize) -> Option<Range<usize>> {
    let (before, after) = text.split_at_checked(position)?;
    let len = after.find([',', ']', '}', '#', '\r', '\n']).unwrap_or(after.len());
    Some(before.rfind(['=', '[', ',', '\n'])? + 1..position + len)
}

/// Its decimal digits.
fn large_integer(value: &str) -> Option<String> {
    let value = value.replace('_', "");
    let (digits, radix) = match value.split_at_checked(2)? {
        ("0x", digits) => (digits, 16),
        ("0o", digits) => (digits, 8),
        ("0b", digits) => (digits, 2),
        _ => (&*value, 10),
    };
    let number = u128::from_str_radix(digits, radix).ok()?;
    i64::try_from(number).is_err().then(|| number.to_string())
}

/// A date, a time of day, or both.
fn is_date(value: &str) -> bool {
    matches!(value.as_bytes(), [_, _, _, _, b'-', ..] | [_, _, b':', ..])
        && value.chars().all(|it| it.is_ascii_digit() || "-:.+ TtZz".contains(it))
}

#[cfg(test)]
mod tests {
    use super::made_readable;

    #[test]
    fn dates_and_large_integers_become_strings() {
        let text = "a = [1979-05-27, 07:32:00, 12:30:00.5]\r\nb = 1979-05-27 07:32:00-07:00 # c\n\
                    d = { e = 0xffff_ffff_ffff_ffff, f = 18446744073709551615, g = 7 }";
        let expected = "a = ['1979-05-27','07:32:00','12:30:00.5']\r\nb ='1979-05-27 07:32:00-07:00'# c\n\
                        d = { e ='18446744073709551615', f ='18446744073709551615', g = 7 }";
        assert_eq!(made_readable(text), expected);
    }

    #[test]
    fn a_mistake_is_left_as_it_is() {
        for text in ["a = 30s", "a = 007", "a = é", "a =", "é", "a = 1\na = 2"] {
            assert_eq!(made_readable(text), text);
        }
    }
}
