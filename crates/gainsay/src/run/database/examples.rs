//! A property's own examples: loading them, and storing what a run learns of them.

use super::{Database, KeyInFile};
use crate::run::counterexample::{Counterexample, Slot};
use crate::run::executor::Printed;
use gainsay_engine::Record;
use gainsay_store::{Failure, State};

#[derive(Debug)]
pub(crate) struct StoredExample {
    pub(crate) slot: Slot,
    /// What the command line calls it.
    pub(crate) short_id: String,
    pub(crate) record: Record,
    pub(crate) is_failing: bool,
    failure: Failure,
}

impl StoredExample {
    /// Whether it took its process down when it last failed.
    pub(crate) fn is_crash(&self) -> bool {
        self.failure.crash
    }

    /// Whether a failure of it is news: it is stored as fixed, or has never been printed.
    pub(crate) fn is_out_of_date(&self) -> bool {
        !self.is_failing || self.failure.value.is_empty()
    }

    /// The value as it was printed when it last failed, or nothing if it was not.
    pub(crate) fn value(&self) -> &str {
        &self.failure.value
    }
}

impl Database {
    /// Adds the examples of the former records, and keeps only the records that have any.
    fn load_former(&mut self, examples: &mut Vec<gainsay_store::Example>) {
        for records in std::mem::take(&mut self.former) {
            let found = self.open.is_some().then(|| records.store.load(&records.property.key));
            let found = found.and_then(|found| self.heed(found)).unwrap_or_default().examples;
            self.former.extend((!found.is_empty()).then_some(records));
            for example in found {
                match examples.iter_mut().find(|known| known.id == example.id) {
                    // Of two states, the failing one comes first.
                    Some(known) => known.state = known.state.min(example.state),
                    None => examples.push(example),
                }
            }
        }
    }

    /// The examples in the order to run them: failures as they were found, then the fixed ones.
    pub(crate) fn load(&mut self) -> Vec<StoredExample> {
        let mut stored = self.with(|store, property| store.load(&property.key)).unwrap_or_default();
        self.had_warnings = !stored.warnings.is_empty();
        self.best_cases = stored.best_cases;
        self.load_former(&mut stored.examples);
        stored.examples.sort_by_key(|example| (example.state, example.first_seen));
        let mut examples = Vec::new();
        for example in stored.examples {
            let name = example.short_id();
            let gainsay_store::Example { id, state, failure, .. } = example;
            match Record::decode_stored(&failure.choices, &failure.layout) {
                Ok(record) => examples.push(StoredExample { slot: id, short_id: name, record, is_failing: state == State::Failing, failure }),
                Err(error) => self.warn(format!(
                    "{}: example {name} was skipped and left as it is: {error}. `cargo gainsay forget {name}` removes it.",
                    self.file
                )),
            }
        }
        examples
    }

    /// Stores a failure in the place of its earlier form. It has no names and no value
    /// until it has been `printed`.
    pub(crate) fn save(
        &mut self,
        found: &Counterexample,
        printed: Option<&Printed>,
    ) -> Option<Slot> {
        self.open.as_ref()?;
        let mut record = found.record(printed);
        if let Some(trace) = found.trace.as_ref().filter(|it| Some(it.choices()) == record.choices)
        {
            record.fuzzer_input = gainsay_engine::fuzz::input_for(trace);
        }
        let failure = Failure {
            shrunk: found.is_shrunk,
            crash: found.fault.is_crash(),
            flaky: found.flakiness.is_some(),
            origin: found.fault.place.as_ref().map(ToString::to_string).unwrap_or_default(),
            message: found.fault.message.clone(),
            value: printed.map(|printed| printed.text.clone()).unwrap_or_default(),
            choices: record.encode_without_layout(),
            layout: record.layout.map(|layout| layout.encode()).unwrap_or_default(),
        };
        self.write(|store, property| store.save(property, &failure, found.slot))
    }

    pub(crate) fn mark_passing(&mut self, slots: &[Slot]) {
        self.with(|store, property| store.mark_passing(property, slots));
        for KeyInFile { store, property } in self.former.clone() {
            self.heed(store.mark_passing(&property, slots));
        }
    }
}
