//! The code under test of the guided hunts. Chance would reach none of its branches.

pub fn is_begin(line: &str) -> bool {
    line.starts_with("BEGIN ") && line.ends_with("€;")
}

pub fn is_subscribe(word: &str) -> bool {
    let mut letters = word.chars();
    "subscribe_everything".chars().all(|letter| letters.next() == Some(letter))
}

pub fn is_port(text: &str) -> bool {
    text.strip_prefix("port=").is_some_and(|digits| digits.parse() == Ok(48_213_777_u32))
}

pub fn is_header(bytes: &[u8]) -> bool {
    let [a, b, c, d, e, f, g, h, ..] = *bytes else { return false };
    u32::from_be_bytes([a, b, c, d]) == 0x1234_abcd && u32::from_le_bytes([e, f, g, h]) == 0x7654_3210
}

pub fn is_command(code: i64, mark: char) -> bool {
    match code.wrapping_add(1_000) {
        -71_234_567_890 => mark == '\u{2a6d6}',
        5 | 81_726_354 => false,
        _ => false,
    }
}

/// No comparison of it tells what the text should be.
pub fn digest(text: &str) -> u64 {
    text.bytes().fold(7, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
