//! `imagesize` 0.8.0: the count of a TIFF tag's values is multiplied unchecked.

pub fn check(input: &[u8]) {
    let _ = imagesize::blob_size(input);
}
