//! How much is stored, and the newest format that can be read.

/// The format that this release writes, kept in SQLite's `user_version`.
pub const FORMAT: i64 = 2;

/// The longest encoded choices: the largest record that the engine can make.
pub const MAX_CHOICES_BYTES: usize = 160 << 20;

/// Regression examples kept per property. They run before every search, so this stays a small
/// share of the default 256 cases.
pub const MAX_REGRESSION_EXAMPLES: usize = 32;

/// Cases kept per property because they kill a mutant. They too run before every search.
pub const MAX_MUTANT_KILLERS: usize = 256;

/// Corpus entries kept per property.
pub const MAX_CORPUS_ENTRIES: usize = 8_192;

/// The choices and layouts of one property's corpus together.
pub const MAX_CORPUS_BYTES: usize = 16 << 20;

/// The choices and the layout of one corpus entry together.
pub const MAX_CORPUS_ENTRY_BYTES: usize = 64 << 10;

/// Samples of coverage kept per property: more than a plot can show.
pub const MAX_COVERAGE_SAMPLES: usize = 512;

/// Cases kept of an observed run: enough for any histogram, and a few megabytes at usual sizes.
pub const MAX_OBSERVED_CASES: usize = 10_000;

/// A failure's printed value or message. More is not read by anyone, and a replay prints it again.
pub(crate) const MAX_TEXT_BYTES: usize = 64 << 10;

/// Each text of an observed case, of which a run has thousands.
pub(crate) const MAX_OBSERVED_TEXT_BYTES: usize = 2 << 10;

/// Features kept per observed case, in case a body records an event in a loop.
pub(crate) const MAX_FEATURES: usize = 64;

/// History entries kept per property, since a flaky one would add some at every run.
pub(crate) const MAX_HISTORY: i64 = 100;

/// `text` if it has at most `limit` bytes, or else its start and an ellipsis within the limit.
pub(crate) fn cut(text: &str, limit: usize) -> String {
    const ELLIPSIS: char = '…';
    if text.len() <= limit {
        return text.to_owned();
    }
    let mut end = limit - ELLIPSIS.len_utf8();
    while !text.is_char_boundary(end) {
        end -= 1;
    }
    format!("{}{ELLIPSIS}", &text[..end])
}
