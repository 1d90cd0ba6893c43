//! Compares the printed values of two replays. The same choices make another value once a `map` or
//! the items of a `select` have been edited, and only the text shows that.

use gainsay_engine::record::checksum;

/// A token has no text, only the checksums of this many lines.
const LINES_IN_RECORD: usize = 12;

/// A word of hexadecimal digits that is this long is taken for an address, which differs in each run.
const SHORTEST_ADDRESS: usize = "0x100000000".len();

/// One line of a stored text.
struct Line<'a> {
    /// What stands before ` = `, or nothing for a step of a machine.
    name: &'a str,
    /// How many earlier lines have the same name.
    repeat: usize,
    value: &'a str,
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let mut counts = std::collections::HashMap::new();
    let is_name = |name: &&str| !name.contains(['(', '"']);
    let lines = text.lines().map(|line| {
        let (name, value) =
            line.split_once(" = ").filter(|(name, _)| is_name(name)).unwrap_or(("", line));
        let count = counts.entry(name).or_insert(0);
        Line { name, repeat: std::mem::replace(count, *count + 1), value }
    });
    lines.collect()
}

impl Line<'_> {
    fn checksums(&self) -> (u16, u16) {
        let sorted = with_sorted_braces(self.value);
        let is_in_word = |character: char| character.is_alphanumeric();
        let pieces = sorted.split_inclusive(|character| !is_in_word(character));
        let text: String = pieces.filter(|piece| !is_address(piece)).collect();
        (checksum(format!("{}#{}", self.name, self.repeat).as_bytes()), checksum(text.as_bytes()))
    }

    fn words(&self) -> Vec<&str> {
        let words = self.value.split(|it: char| !it.is_alphanumeric() && !"-._".contains(it));
        let mut words: Vec<&str> =
            words.filter(|word| !word.is_empty() && !is_address(word)).collect();
        words.sort_unstable();
        words
    }
}

fn is_address(word: &str) -> bool {
    word.starts_with("0x") && word.len() >= SHORTEST_ADDRESS
}

/// For each line, a checksum of its name and one of its value. The order within sets and maps,
/// which a hash changes in each run, makes no difference.
pub(super) fn checksums(text: &str) -> Vec<(u16, u16)> {
    lines(text).iter().map(Line::checksums).collect()
}

pub(super) fn checksums_for_record(text: &str) -> Vec<(u16, u16)> {
    lines(text).iter().take(LINES_IN_RECORD).map(Line::checksums).collect()
}

/// Whether some line that both have has another value in `new`.
pub(super) fn has_changed(old: &[(u16, u16)], new: &str) -> bool {
    let mut new = checksums(new);
    new.sort_unstable();
    let has_name = |name| new.binary_search_by_key(&name, |line| line.0).is_ok();
    old.iter().any(|line| has_name(line.0) && new.binary_search(line).is_err())
}

/// Whether `new` lacks a line of `old`. A double's reply may simply not have been asked for.
pub(super) fn has_lost_line(old: &str, new: &str) -> bool {
    let new = lines(new);
    let is_lost =
        |old: &Line<'_>| !new.iter().any(|new| (new.name, new.repeat) == (old.name, old.repeat));
    lines(old).iter().any(|old| !old.name.contains(" reply ") && is_lost(old))
}

/// Whether some line that both have has lost a word or a number. Adding a field, or moving one,
/// changes the text and loses none.
pub(super) fn has_lost_word(old: &str, new: &str) -> bool {
    let new = lines(new);
    lines(old).iter().any(|old| {
        new.iter().find(|new| (new.name, new.repeat) == (old.name, old.repeat)).is_some_and(|new| {
            let mut words = new.words().into_iter();
            !old.words().into_iter().all(|word| words.any(|other| other == word))
        })
    })
}

fn with_sorted_braces(text: &str) -> String {
    // For each open bracket, the text before it and the items that have ended in it.
    let mut open: Vec<(String, Vec<String>)> = Vec::new();
    let (mut item, mut quote, mut is_escaped) = (String::new(), None, false);
    for character in text.chars() {
        match (character, quote, open.last_mut()) {
            ('"' | '\'', None, _) => quote = Some(character),
            (_, Some(closing), _) if character == closing && !is_escaped => quote = None,
            ('{' | '[' | '(', None, _) => open.push((std::mem::take(&mut item), Vec::new())),
            (',' | '}' | ']' | ')', None, Some((before, items))) => {
                items.push(std::mem::take(&mut item).trim().to_owned());
                if character == ',' {
                    continue;
                } else if character == '}' {
                    items.sort_unstable();
                }
                item = format!("{before}<{}", items.join(","));
                open.pop();
            }
            _ => {}
        }
        is_escaped = character == '\\' && !is_escaped;
        if quote.is_some() || !matches!(character, '{' | '[' | '(') {
            item.push(character);
        }
    }
    open.into_iter().flat_map(|(before, items)| [before, items.join(",")]).chain([item]).collect()
}
