//! Compares two printed cases line by line, for a record that has no names to compare them by.

use gainsay_engine::record::Digest;
use std::collections::HashMap;

/// Whether `new` lacks a line of `old`, or has another value in it. It may have more lines, since a
/// case that no longer fails goes on. A double's reply may simply not have been asked for.
pub(super) fn differs(old: &str, new: &str) -> bool {
    let new = lines(new);
    lines(old).into_iter().any(|(name, values)| match new.get(name) {
        Some(new_values) => !new_values.starts_with(&values),
        None => !name.contains(" reply "),
    })
}

/// The values of the lines, by what stands before ` = `. The steps of a machine have no name.
fn lines(text: &str) -> HashMap<&str, Vec<Digest>> {
    let mut values: HashMap<&str, Vec<Digest>> = HashMap::new();
    for line in text.lines() {
        let named = line.split_once(" = ").filter(|(name, _)| !name.contains('"'));
        let (name, value) = named.unwrap_or(("", line));
        values.entry(name).or_default().push(Digest::of(value));
    }
    values
}
