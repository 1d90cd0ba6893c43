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

pub fn is_content_type(line: &str) -> bool {
    line.split_once(':').is_some_and(|(name, _)| name.eq_ignore_ascii_case("Content-Type"))
}

/// A varint, and then 24 bits that begin in the middle of a byte.
pub fn is_packed(bytes: &[u8]) -> bool {
    let Some(last) = bytes.iter().take(9).position(|&byte| byte < 0x80) else { return false };
    let varint = bytes[..=last].iter().rfold(0, |value, byte| value << 7 | u64::from(byte & 0x7f));
    let Some(&bits) = bytes[last + 1..].first_chunk() else { return false };
    varint == 987_654_321_012 && u32::from_be_bytes(bits) >> 3 & 0xff_ffff == 0xd6_4342
}

pub fn is_sealed(bytes: &[u8]) -> bool {
    let Some((body, &sum)) = bytes.split_last_chunk() else { return false };
    let checksum = body.iter().fold(7, |sum: u32, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    checksum == u32::from_le_bytes(sum) && body.starts_with(b"SEALED")
}

/// No hook sees a comparison of six bytes.
pub fn is_picture(bytes: &[u8]) -> bool {
    let rest = bytes.strip_prefix(&0x5c0f_fee5_u32.swap_bytes().to_be_bytes());
    rest.and_then(|rest| rest.first_chunk()).is_some_and(|magic| magic == b"GIF89a")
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
