//! Replay tokens: one case of one property as text that is safe in a shell and in Rust source.

use crate::codec::DecodeError;
use crate::{Key, Record};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

/// What every token starts with. It also keeps a token from looking like a command's option.
const PREFIX: &str = "gs";

/// The longest token that is read.
pub const MAX_TOKEN_BYTES: usize = 64 << 20;

/// Enough of a key to tell the properties of one workspace apart.
const KEY_BYTES: usize = 6;

/// Enough to notice a token that was copied badly.
const CHECK_BYTES: usize = 3;

/// A case, and the property that it is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    property: [u8; KEY_BYTES],
    /// The case.
    pub record: Record,
}

impl Token {
    /// The token for `record` as a case of the property with this key.
    pub fn new(key: &Key, mut record: Record) -> Token {
        if record.choices.is_some() {
            record.fuzzer_input = Vec::new();
        }
        Token { property: std::array::from_fn(|index| key.0[index]), record }
    }

    /// Whether it was made for the property with this key.
    pub fn is_for(&self, key: &Key) -> bool {
        key.0.starts_with(&self.property)
    }

    /// The token as text.
    pub fn encode(&self) -> String {
        let mut bytes = self.property.to_vec();
        bytes.extend(self.record.encode());
        let check = blake3::hash(&bytes);
        bytes.extend(&check.as_bytes()[..CHECK_BYTES]);
        format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes))
    }

    /// Reads a token. Blanks around it do not matter.
    pub fn decode(text: &str) -> Result<Token, DecodeError> {
        if text.len() > MAX_TOKEN_BYTES {
            return Err(DecodeError::TooLarge(MAX_TOKEN_BYTES));
        }
        let text = text.trim().strip_prefix(PREFIX).ok_or(DecodeError::Damaged)?;
        let bytes = URL_SAFE_NO_PAD.decode(text).map_err(|_| DecodeError::Damaged)?;
        let (content, check) =
            bytes.split_last_chunk::<CHECK_BYTES>().ok_or(DecodeError::Damaged)?;
        match content.split_first_chunk() {
            Some((&property, record)) if blake3::hash(content).as_bytes().starts_with(check) => {
                Ok(Token { property, record: Record::decode(record)? })
            }
            _ => Err(DecodeError::Damaged),
        }
    }
}
