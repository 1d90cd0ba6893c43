//! Replay tokens: one case of one property as text that is safe in a shell and in Rust source.

use crate::Record;
use crate::codec::DecodeError;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use crc::{CRC_24_OPENPGP, CRC_64_XZ, Crc};

/// What every token starts with. It also keeps a token from looking like a command's option.
const PREFIX: &str = "gs";

/// The longest token that is read.
pub const MAX_TOKEN_BYTES: usize = 64 << 20;

/// Enough to tell the properties of one workspace apart.
const OWNER_BYTES: usize = 6;

/// Enough to notice a token that was copied badly.
const CHECK_BYTES: usize = 3;

/// The property that a token is for. It is not the database's key, whose hash would be the
/// costliest dependency of a build without the database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner([u8; OWNER_BYTES]);

impl Owner {
    /// The property with these names.
    pub fn new(package: &str, target: &str, path: &str) -> Owner {
        static NAMES: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);
        let names = [package, target, path].join("\0");
        let [_, _, low @ ..] = NAMES.checksum(names.as_bytes()).to_be_bytes();
        Owner(low)
    }
}

/// A case, and the property that it is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// The property.
    pub owner: Owner,
    /// The case.
    pub record: Record,
}

impl Token {
    /// The token for `record` as a case of `owner`.
    pub fn new(owner: Owner, mut record: Record) -> Token {
        if record.choices.is_some() {
            record.fuzzer_input = Vec::new();
        }
        Token { owner, record }
    }

    /// The token as text.
    pub fn encode(&self) -> String {
        let mut bytes = self.owner.0.to_vec();
        bytes.append(&mut self.record.encode());
        bytes.extend_from_slice(&check_of(&bytes));
        format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes))
    }

    /// Reads a token, which may have been quoted or broken over lines on its way.
    pub fn decode(text: &str) -> Result<Token, DecodeError> {
        if text.len() > MAX_TOKEN_BYTES {
            return Err(DecodeError::TooLarge(MAX_TOKEN_BYTES));
        }
        let text = text.replace(is_wrapping, "");
        let text = text.strip_prefix(PREFIX).ok_or(DecodeError::Damaged)?;
        let bytes = URL_SAFE_NO_PAD.decode(text).map_err(|_| DecodeError::Damaged)?;
        let (content, &check) = bytes.split_last_chunk().ok_or(DecodeError::Damaged)?;
        match content.split_first_chunk() {
            Some((&owner, record)) if check_of(content) == check => {
                Ok(Token { owner: Owner(owner), record: Record::decode(record)? })
            }
            _ => Err(DecodeError::Damaged),
        }
    }
}

/// Whether a shell, an editor or a chat puts this in or around a token. No token has it of its own.
fn is_wrapping(character: char) -> bool {
    character.is_whitespace() || "\"'`“”‘’\\\u{feff}\u{200b}".contains(character)
}

fn check_of(content: &[u8]) -> [u8; CHECK_BYTES] {
    static CONTENT: Crc<u32> = Crc::<u32>::new(&CRC_24_OPENPGP);
    let [_, check @ ..] = CONTENT.checksum(content).to_be_bytes();
    check
}
