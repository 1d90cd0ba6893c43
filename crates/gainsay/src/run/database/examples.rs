//! A property's own examples: loading them, and storing what a run learns of them.

use super::{DatabaseView, KeyInFile};
use crate::run::counterexample::{Counterexample, ExampleId};
use crate::run::executor::{Ending, PrintedCase, Replayed};
use crate::run::stored::StoredExample;
use gainsay_engine::codec::DecodeError;
use gainsay_engine::record::Layout;
use gainsay_engine::search::Status;
use gainsay_engine::vecs::{ToVec, sort_by};
use gainsay_engine::{Record, fuzz};
use gainsay_store::{Cause, Example, Failure, InconclusiveReplay, State, Stored};

/// What the replays of a run have shown, until it is saved.
#[derive(Clone, Debug, Default)]
pub(super) struct Replays {
    fixed: Vec<ExampleId>,
    layouts: Vec<(ExampleId, Vec<u8>)>,
    inconclusive: Vec<InconclusiveReplay>,
}

pub(super) fn decode(example: Example) -> Result<StoredExample, DecodeError> {
    let short_id = example.short_id();
    let Failure { crash, flaky, origin, message, value, choices, layout, .. } = example.failure;
    Ok(StoredExample {
        id: example.id,
        short_id,
        record: Record::decode_stored(&choices, &layout)?,
        is_failing: example.state == State::Failing,
        is_crash: crash,
        is_flaky: flaky,
        value,
        origin,
        message,
    })
}

/// The columns `choices` and `layout`.
fn encode(record: Record) -> (Vec<u8>, Vec<u8>) {
    (record.encode_without_layout(), record.layout.map(|it| it.encode()).unwrap_or_default())
}

impl KeyInFile {
    fn remember(&mut self, stored: &mut Stored) {
        self.slots = stored.examples.iter().map_to_vec(|example| example.id);
        self.inconclusive = std::mem::take(&mut stored.inconclusive);
    }
}

impl DatabaseView {
    /// Adds the examples of the former records, and keeps only the records that have any.
    fn load_former(&mut self, examples: &mut Vec<Example>) {
        for mut records in std::mem::take(&mut self.former) {
            let found = self.is_on().then(|| records.store.load(&records.property.key));
            let mut found = found.and_then(|found| self.heed(found)).unwrap_or_default();
            records.remember(&mut found);
            if !found.examples.is_empty() {
                self.former.push(records);
            }
            for example in found.examples {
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
        if self.is_absent() {
            return Vec::new();
        }
        let loaded = self.with(|store, property| store.load_with_relatives(property));
        let (mut stored, relatives) = loaded.unwrap_or_default();
        self.own.iter_mut().for_each(|records| records.remember(&mut stored));
        self.relatives = relatives;
        self.had_warnings = !stored.warnings.is_empty();
        self.has_corpora = stored.has_corpora;
        self.best_cases = stored.best_cases;
        self.load_former(&mut stored.examples);
        sort_by(&mut stored.examples, &|a, b| {
            (a.state, a.first_seen).cmp(&(b.state, b.first_seen))
        });
        let mut examples = Vec::new();
        for example in stored.examples {
            let name = example.short_id();
            match decode(example) {
                Ok(example) => examples.push(example),
                Err(error) => self.warn(format!(
                    "{}: example {name} was skipped and left as it is: {error}. `cargo gainsay forget {name}` removes it.",
                    self.file()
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
        printed: Option<&PrintedCase>,
    ) -> Option<ExampleId> {
        self.own()?;
        let mut record = found.record(printed);
        if let Some(trace) = found.trace.as_ref().filter(|it| Some(it.choices()) == record.choices)
        {
            record.fuzzer_input = fuzz::input_for(trace);
        }
        let (choices, layout) = encode(record);
        let failure = Failure {
            shrunk: found.is_shrunk,
            crash: found.fault.is_crash(),
            flaky: found.flakiness.is_some(),
            origin: found.fault.place.as_ref().map(ToString::to_string).unwrap_or_default(),
            message: found.fault.message.clone(),
            value: printed.map(|printed| printed.text.clone()).unwrap_or_default(),
            choices,
            layout,
        };
        self.write(|store, property| store.save(property, &failure, found.id))
    }

    pub(crate) fn note_fixed(&mut self, id: ExampleId) {
        self.replays.fixed.push(id);
    }

    pub(crate) fn note_layout(&mut self, id: ExampleId, layout: &Layout) {
        self.replays.layouts.push((id, layout.encode()));
    }

    /// Keeps the new value for `cargo gainsay accept`.
    pub(crate) fn note_inconclusive(&mut self, id: ExampleId, reason: String, replayed: &Replayed) {
        let PrintedCase { record, text: value } = replayed.printed();
        let (choices, layout) = match replayed.ending {
            Ending::Quiet(Status::Valid) => {
                encode(Record { fuzzer_input: fuzz::input_for(&replayed.trace), ..record })
            }
            _ => Default::default(),
        };
        self.replays.inconclusive.push(InconclusiveReplay { id, reason, value, choices, layout });
    }

    /// Writes what has been noted, to wherever each example is stored.
    pub(crate) fn save_replays(&mut self) {
        if self.own.is_none() {
            return;
        }
        let Replays { fixed, layouts, inconclusive } = std::mem::take(&mut self.replays);
        if !layouts.is_empty() || !inconclusive.is_empty() {
            self.describe();
        }
        let own_records = if self.is_on() { self.own.as_slice() } else { &[] };
        for records in [own_records, &self.former].concat() {
            let KeyInFile { store, property, slots, .. } = &records;
            self.heed(store.mark_passing(property, &fixed));
            let own = inconclusive.clone().filter_to_vec(|replay| slots.contains(&replay.id));
            if own != records.inconclusive {
                self.heed(store.set_inconclusive(property, &own));
            }
            match store.set_layouts(property, &layouts) {
                // The examples have run all the same, so there is nothing to warn of.
                Err(error) if error.cause == Cause::ReadOnly => {}
                result => drop(self.heed(result)),
            }
        }
    }
}
