//! `mp3-metadata` 0.3.0: an unsynchronised ID3 tag is copied into an empty buffer.

pub fn check(input: &[u8]) {
    let _ = mp3_metadata::read_from_slice(input);
}
