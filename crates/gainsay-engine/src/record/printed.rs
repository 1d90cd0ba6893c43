//! How the value of a draw was printed. The same choices make another value once a `map` or the
//! items of a `select` have been edited, and only the text shows that.

use super::tree::{Group, Part, checksum};
use crate::vecs::{ToVec, sort_by};
use std::collections::HashSet;
use std::sync::Arc;

/// A word of hexadecimal digits that is this long is taken for an address, which differs in each run.
const SHORTEST_ADDRESS: usize = "0x100000000".len();

/// The size in a digest is capped at this.
pub(super) const LARGEST_SIZE: u32 = 8_000;

/// A replay has the text, and a stored case only its digest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Printed {
    Text(Arc<str>),
    Digest(Digest),
}

impl Printed {
    /// The `Debug` text of a value, less the names of the `types` that were drawn for it: a type
    /// may be renamed and still have the same values.
    pub(crate) fn new(text: &str, types: Vec<&str>) -> Printed {
        let mut words = Vec::new();
        for name in HashSet::<&str>::from_iter(types) {
            words.append(&mut words_of_type(name));
        }
        let types: HashSet<&str> =
            HashSet::from_iter(words.filter_to_vec(|word| word.starts_with(char::is_uppercase)));
        let tokens = tokens(text).collect_vec();
        // In `Circle(Circle { .. })`, the first is a variant.
        let is_variant = |at: usize| tokens[at + 1..].starts_with(&["(", tokens[at]]);
        let kept =
            (0..tokens.len()).filter_to_vec(|&at| !types.contains(tokens[at]) || is_variant(at));
        Printed::Text(kept.map_to_vec(|at| tokens[at]).join(" ").into())
    }

    fn digest(&self) -> Digest {
        match self {
            Printed::Text(text) => Digest::of(text),
            Printed::Digest(digest) => *digest,
        }
    }
}

impl Part {
    /// The digest of its value's text, if that is known.
    pub(super) fn digest(&self) -> Option<Digest> {
        let printed = self.group().and_then(|group| group.printed.as_ref());
        printed.map(Printed::digest).or_else(|| implied_digest(self.contents()))
    }
}

impl Group {
    /// The digest of its value's text, unless there is none or its parts imply it.
    pub(super) fn digest_to_store(&self) -> Option<Digest> {
        let digest = self.printed.as_ref()?.digest();
        (Some(digest) != implied_digest(&self.parts)).then_some(digest)
    }
}

/// A draw of one choice or of one variant is taken to be printed as just that.
fn implied_digest(parts: &[Part]) -> Option<Digest> {
    let [only] = parts else { return None };
    match only.unwrapped().contents() {
        _ if only.name().is_some() => None,
        [Part::Choice(choice, _)] => Some(Digest::of(&format!("{choice:?}"))),
        [Part::Variant(variant)] => Some(Digest::of(&variant.name)),
        _ => None,
    }
}

/// What is kept of a text. Spaces, addresses and the order within braces make no difference to it,
/// so a field may move, and a hash map may have another order in each run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest {
    pub(super) checksum: u16,
    /// How many words, quoted texts and opening brackets it has.
    pub(super) size: u32,
}

impl Digest {
    /// The digest of a `Debug` text.
    pub fn of(text: &str) -> Digest {
        let counts = |token: &&str| token.starts_with(|c| is_in_word(c) || "\"'([{".contains(c));
        let size = tokens(text).filter(counts).take(LARGEST_SIZE as usize).count() as u32;
        Digest { checksum: checksum_without(text, &[]), size }
    }
}

/// The names of the fields in a `Debug` text, each once.
pub(super) fn fields(text: &str) -> Vec<&str> {
    let (tokens, mut seen) = (tokens(text).collect_vec(), HashSet::new());
    tokens.windows(3).filter_map_to_vec(|three| match *three {
        ["{" | ",", name, ":"] if name.starts_with(is_in_word) && seen.insert(name) => Some(name),
        _ => None,
    })
}

/// The checksum that `text` would have without these `fields`.
pub(super) fn checksum_without(text: &str, fields: &[&str]) -> u16 {
    let (mut item, mut open) = (String::new(), Vec::<Brackets<'_>>::new());
    for token in tokens(text) {
        match (token, open.last_mut()) {
            _ if is_address(token) => {}
            ("(" | "[" | "{", _) => {
                let before = std::mem::take(&mut item);
                open.push(Brackets { before, opening: token, items: Vec::new() });
            }
            (",", Some(brackets)) => brackets.items.push(std::mem::take(&mut item)),
            (")" | "]" | "}", Some(_)) => {
                item = open.pop().map(|brackets| brackets.close(item, fields)).unwrap_or_default();
            }
            _ => item += token,
        }
    }
    let whole = open.into_iter().rfold(item, |item, brackets| brackets.close(item, fields));
    checksum(whole.as_bytes())
}

/// Brackets that are open, with the start of the item that they are in and their own items so far.
struct Brackets<'a> {
    before: String,
    opening: &'a str,
    items: Vec<String>,
}

impl Brackets<'_> {
    fn close(self, last: String, fields: &[&str]) -> String {
        let Brackets { before, opening, mut items } = self;
        items.push(last);
        let is_left_out =
            |item: &str| item.split_once(':').is_some_and(|it| fields.contains(&it.0));
        items =
            items.filter_to_vec(|item| !(item.is_empty() || opening == "{" && is_left_out(item)));
        if opening == "{" {
            sort_by(&mut items, &String::cmp);
        }
        match (opening, &items[..]) {
            // A variant may gain its first field, and a value may get a newtype around it.
            ("{", []) => before,
            ("(", [only]) if !before.ends_with(is_in_word) => before + only,
            _ => format!("{before}{opening}{})", items.join(",")),
        }
    }
}

/// What a type is called, without the paths: `Vec` and `Line` for `alloc::vec::Vec<shop::Line>`.
pub(super) fn words_of_type(name: &str) -> Vec<&str> {
    let tokens = tokens(name).collect_vec();
    let is_last =
        |&at: &usize| tokens[at].starts_with(is_in_word) && tokens.get(at + 1) != Some(&":");
    (0..tokens.len()).filter_to_vec(is_last).map_to_vec(|at| tokens[at])
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn is_address(token: &str) -> bool {
    token.starts_with("0x") && token.len() >= SHORTEST_ADDRESS
}

/// The words, quoted texts and single signs of a text.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let length = match rest.chars().next()? {
            '"' => quoted_length(rest, b'"', usize::MAX),
            // An apostrophe need not begin a character.
            '\'' => quoted_length(rest, b'\'', r"'\u{10ffff}'".len()),
            first if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
            sign => sign.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

/// The length of the quotation at the start of `text`, or 1 if it does not end within `most` bytes.
fn quoted_length(text: &str, quote: u8, most: usize) -> usize {
    let mut is_escaped = true;
    let end = text.bytes().take(most).position(|byte| {
        let is_end = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    end.unwrap_or(0) + 1
}
