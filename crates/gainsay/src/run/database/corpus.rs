//! The property's corpus: as a plain run reads it, and as a hunt keeps it in step with its own.

use super::DatabaseView;
use crate::property::identity::Identity;
use crate::run::corpus::{HuntedCorpus, StoredCase};
use gainsay_engine::Record;
use gainsay_engine::search::Search;
use gainsay_engine::vecs::ToVec;
use gainsay_store::{CorpusCursor, CorpusEntry, ExampleId, Key};
use std::collections::HashMap;

/// What one search knows to be stored.
#[derive(Debug, Default)]
pub(crate) struct StoredCorpus {
    cursor: CorpusCursor,
    /// The layout of each entry, by its choices.
    entries: HashMap<Vec<u8>, Vec<u8>>,
}

impl DatabaseView {
    /// The property's corpus or, if it has none, that of its old name. Call it after `load`.
    pub(crate) fn corpus(&mut self, identity: &Identity) -> HuntedCorpus {
        let own = self.own.as_ref().filter(|_| self.has_corpora).map(|it| it.property.key);
        match own.map(|key| self.entries_of(key)) {
            None => HuntedCorpus::default(),
            Some(entries) if entries.is_empty() => self.borrowed_corpus(identity),
            Some(entries) => HuntedCorpus { owner: identity.names().to_string(), entries },
        }
    }

    fn borrowed_corpus(&mut self, identity: &Identity) -> HuntedCorpus {
        let Some((key, names)) = self.lender_of_corpus(identity) else {
            return HuntedCorpus::default();
        };
        HuntedCorpus { owner: names.to_string(), entries: self.entries_of(key) }
    }

    fn entries_of(&mut self, key: Key) -> Vec<StoredCase> {
        let read = self.with(|store, _| store.corpus(&key, CorpusCursor::default(), usize::MAX));
        let entry = |it: CorpusEntry| (it.choices, it.layout);
        read.unwrap_or_default().entries.map_to_vec(entry)
    }

    /// What a report calls the entry with these choices.
    pub(crate) fn name_of_entry(choices: &[u8]) -> String {
        format!("{:.12}", ExampleId::of(choices))
    }

    /// Gives `search` the corpus of the property's old name, unless it has one that is `known`.
    pub(crate) fn borrow_corpus(
        &mut self,
        identity: &Identity,
        known: &StoredCorpus,
        search: &mut Search,
    ) {
        if known.entries.is_empty() {
            let entries = self.borrowed_corpus(identity).entries.into_iter().rev();
            let records =
                entries.flat_map(|(choices, layout)| Record::decode_stored(&choices, &layout));
            records.for_each(|record| search.calibrate(&record));
        }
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
                search.calibrate(&record);
                known.entries.insert(choices, layout);
            }
        }
    }

    /// Stores the cases that `search` has gained, and removes those that it has run and has no use for.
    pub(crate) fn write_corpus(&mut self, known: &mut StoredCorpus, search: &Search) {
        let kept: HashMap<&[u8], _> = search.kept_cases().map(|it| (it.choices, it)).collect();
        let mut removed = Vec::new();
        if search.has_calibrated_all() {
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
