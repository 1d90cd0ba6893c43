//! The property's corpus, as the search of a hunt keeps it in step with its own.

use super::Database;
use gainsay_engine::Record;
use gainsay_engine::search::Search;
use gainsay_store::{CorpusCursor, CorpusEntry, ExampleId};
use std::collections::HashMap;

/// What one search knows to be stored.
#[derive(Debug, Default)]
pub(crate) struct StoredCorpus {
    cursor: CorpusCursor,
    /// The layout of each entry, by its choices.
    entries: HashMap<Vec<u8>, Vec<u8>>,
}

impl Database {
    pub(crate) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Gives `search` the entries that it has not seen, whichever process stored them.
    pub(crate) fn read_corpus(&mut self, known: &mut StoredCorpus, search: &mut Search) {
        let read = self.with(|store, it| store.corpus(&it.key, known.cursor, usize::MAX));
        let Some(read) = read else { return };
        known.cursor = read.cursor;
        // The search takes the last first.
        for CorpusEntry { choices, layout, .. } in read.entries.into_iter().rev() {
            // One that cannot be read may be of a later release, and is left as it is.
            if !known.entries.contains_key(&choices)
                && let Ok(record) = Record::decode_stored(&choices, &layout)
            {
                search.study(&record);
                known.entries.insert(choices, layout);
            }
        }
    }

    /// Stores the cases that `search` has gained, and removes those that it has run and has no use for.
    pub(crate) fn write_corpus(&mut self, known: &mut StoredCorpus, search: &Search) {
        let kept: HashMap<&[u8], _> = search.kept_cases().map(|it| (it.choices, it)).collect();
        let mut removed = Vec::new();
        if search.has_studied_all() {
            let outdone = known.entries.extract_if(|choices, _| !kept.contains_key(&choices[..]));
            removed.extend(outdone.map(|(choices, _)| ExampleId::of(&choices)));
        }
        let mut added = Vec::new();
        for case in kept.into_values() {
            if known.entries.get(case.choices).is_none_or(|layout| layout != case.layout) {
                let (choices, layout) = (case.choices.to_vec(), case.layout.to_vec());
                known.entries.insert(choices.clone(), layout.clone());
                added.push(CorpusEntry { choices, layout, score: case.edges });
            }
        }
        if !added.is_empty() || !removed.is_empty() {
            self.write(|store, property| store.update_corpus(property, &added, &removed));
        }
    }
}
