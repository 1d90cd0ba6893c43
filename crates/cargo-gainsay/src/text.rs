//! Stored text made safe to print, and small pieces of wording.

use std::time::Duration;

/// `text` with its control characters spelt out, so that a stored value cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            printable.extend(character.escape_default());
        } else {
            printable.push(character);
        }
    }
    printable
}

pub fn indented(text: &str) -> String {
    printable(text)
        .lines()
        .map(|line| if line.is_empty() { "\n".to_owned() } else { format!("    {line}\n") })
        .collect()
}

/// `text` if it has at most `limit` characters, or else its start and an ellipsis.
pub fn shortened(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A count with its noun: "1 example", "2 properties".
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ies"),
        (_, None) => format!("{number} {noun}s"),
    }
}

/// "2 examples", or "2 examples and 40 corpus entries".
pub fn count_stored(examples: usize, corpus_entries: usize) -> String {
    match corpus_entries {
        0 => count(examples, "example"),
        _ => {
            format!("{} and {}", count(examples, "example"), count(corpus_entries, "corpus entry"))
        }
    }
}

/// A time to the second, in its two largest units: "8s", "2m 30s", "1day 4h".
pub fn rough_time(time: Duration) -> String {
    let seconds = Duration::from_secs(time.saturating_add(Duration::from_millis(500)).as_secs());
    let text = humantime::format_duration(seconds).to_string();
    text.split(' ').take(2).collect::<Vec<_>>().join(" ")
}

/// `word` as a POSIX shell has to be given it.
pub fn quoted(word: &str) -> String {
    shell_words::quote(&printable(word)).into_owned()
}
