//! What a reported replay showed of itself: its values and notes, in order.

use gainsay_engine::vecs::ToVec;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// One line of a transcript.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) kind: EntryKind,
    pub(crate) text: String,
    /// For a drawn value, how many choices the main sequence had after it.
    pub(crate) choices_end: Option<usize>,
    /// For a value whose generator never returned, how many choices came before it.
    pub(crate) unfinished_since: Option<usize>,
}

impl Entry {
    pub(crate) fn new(kind: EntryKind, text: String, choices_end: Option<usize>) -> Entry {
        Entry { kind, text, choices_end, unfinished_since: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EntryKind {
    /// An argument of a `#[given]` function. `literal` is its value as Rust, if that is sure to compile.
    Argument { name: String, literal: Option<String> },
    /// A draw in the body.
    Draw { line: u32 },
    /// A draw in the body that the user has named.
    NamedDraw { name: String },
    /// Text that stands as it is.
    Note,
}

/// A handle that any thread of the case may write to.
#[derive(Clone, Default)]
pub(crate) struct Transcript(Arc<(Mutex<Vec<Entry>>, OnceLock<Listener>)>);

/// Is given each new entry, and its position.
type Listener = Box<dyn Fn(usize, &Entry) + Send + Sync>;

impl fmt::Debug for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.0.fmt(f)
    }
}

impl Transcript {
    pub(crate) fn push(&self, entry: Entry) {
        let mut entries = self.entries();
        self.0.1.get().inspect(|listener| listener(entries.len(), &entry));
        entries.push(entry);
    }

    /// Only the first listener hears anything.
    pub(crate) fn listen(&self, listener: impl Fn(usize, &Entry) + Send + Sync + 'static) {
        self.0.1.get_or_init(|| Box::new(listener));
    }

    pub(crate) fn note(&self, text: String) {
        self.push(Entry::new(EntryKind::Note, text, None));
    }

    /// The name of the argument whose value has this text.
    pub(crate) fn argument_shown_as(&self, text: &str) -> Option<String> {
        self.entries().iter().find_map(|entry| match &entry.kind {
            EntryKind::Argument { name, .. } if entry.text == text => Some(name.clone()),
            _ => None,
        })
    }

    pub(crate) fn take(&self) -> Vec<Entry> {
        std::mem::take(&mut self.entries())
    }

    pub(crate) fn len(&self) -> usize {
        self.entries().len()
    }

    /// Takes back all entries but the first `count`.
    pub(crate) fn split_off(&self, count: usize) -> Vec<Entry> {
        let mut entries = self.entries();
        let count = count.min(entries.len());
        entries.split_off(count)
    }

    fn entries(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each entry as a line: `name = value`, or the text of a note.
pub(crate) fn lines(entries: &[Entry]) -> impl Iterator<Item = String> {
    let mut draws = 0;
    entries.iter().map(move |Entry { kind, text, .. }| match kind {
        EntryKind::Argument { name, .. } | EntryKind::NamedDraw { name } => {
            format!("{name} = {text}")
        }
        EntryKind::Draw { line } => {
            draws += 1;
            format!("draw {draws} (line {line}) = {text}")
        }
        EntryKind::Note => text.clone(),
    })
}

/// The arguments and draws as the database keeps them. It has no line numbers, so that only
/// another value changes it.
pub(crate) fn stored_text(entries: &[Entry]) -> String {
    let mut draws = 0;
    let line = |Entry { kind, text, choices_end, .. }: &Entry| match kind {
        EntryKind::Argument { name, .. } | EntryKind::NamedDraw { name } => {
            Some(format!("{name} = {text}"))
        }
        EntryKind::Draw { .. } => {
            draws += 1;
            Some(format!("draw {draws} = {text}"))
        }
        EntryKind::Note => choices_end.map(|_| text.clone()),
    };
    entries.filter_map_to_vec(line).join("\n")
}
