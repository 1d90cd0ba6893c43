//! Compares two printed cases line by line, for a record that has no names to compare them by.

use gainsay_engine::record::Digest;
use gainsay_engine::vecs::{entry, position_in};

/// Whether `new` lacks a line of `old`, or has another value in it. It may have more lines, since a
/// case that no longer fails goes on. A double's reply may simply not have been asked for.
pub(super) fn differs(old: &str, new: &str) -> bool {
    let new = lines(new);
    lines(old).iter().any(|(name, values)| match position_in(&new, name) {
        Ok(position) => !new[position].1.starts_with(values),
        Err(_) => !name.contains(" reply "),
    })
}

/// The values of the lines, by what stands before ` = `. The steps of a machine have no name.
fn lines(text: &str) -> Vec<(&str, Vec<Digest>)> {
    let mut values = Vec::new();
    for line in text.lines() {
        let named = line.split_once(" = ").filter(|(name, _)| !name.contains('"'));
        let (name, value) = named.unwrap_or(("", line));
        entry(&mut values, name, Vec::new).push(Digest::of(value));
    }
    values
}
