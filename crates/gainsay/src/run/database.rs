//! The example database as one run uses it. Trouble with it is one warning, and never a verdict.

use super::counterexample::{Counterexample, Slot};
use super::executor::Printed;
use super::stored_run;
use crate::property::identity::{self, Identity, KeyNames, workspace};
use crate::property::settings::Settings;
use crate::run::insights::{Best, Observation};
use crate::{HealthCheck, Statistics, Warning};
use gainsay_engine::{Choices, Record};
use gainsay_store::{BestCase, Done, Error, Failure, HealthWarning, State, Store, Timestamp};
use std::path::Path;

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

/// One property's records in one file.
#[derive(Clone, Debug, PartialEq, Eq)]
struct KeyInFile {
    store: Store,
    property: gainsay_store::Property,
}

impl KeyInFile {
    fn new(file: &Path, KeyNames { package, target, path }: &KeyNames) -> KeyInFile {
        let property = gainsay_store::Property::new(package, target, path);
        KeyInFile { store: Store::new(file), property }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Database {
    /// `None` if it is off, or has failed: a locked file should be waited for only once.
    open: Option<KeyInFile>,
    /// Where else 0.1.0 may have stored the property's examples. They are replayed from there, and
    /// marked there when they pass. All that is new goes to `open`.
    former: Vec<KeyInFile>,
    /// It is taken when the first write needs to say how the property is run, which is dear to find out.
    undescribed: Option<Identity>,
    file: String,
    had_warnings: bool,
    best_cases: Vec<BestCase>,
    started: Timestamp,
    pub(crate) warning: Option<Warning>,
}

impl Database {
    pub(crate) fn new(file: Option<&Path>, identity: &Identity) -> Database {
        let Some(file) = file else { return Database::default() };
        let roots = [identity::workspace_root(), workspace::lock_file_root()];
        let mut files = roots.map(|root| root.join(file)).to_vec();
        files.dedup();
        let names: Vec<_> = [identity.names()].into_iter().chain(identity.former_names()).collect();
        let mut all = files.iter().flat_map(|file| names.iter().map(|it| KeyInFile::new(file, it)));
        Database {
            open: all.next(),
            former: all.collect(),
            undescribed: Some(identity.clone()),
            file: identity::workspace::relative(&files[0]),
            started: Timestamp::now(),
            ..Database::default()
        }
    }

    /// The file, as reports name it.
    pub(crate) fn file(&self) -> String {
        self.file.clone()
    }

    fn warn(&mut self, text: String) {
        self.warning.get_or_insert(Warning { check: None, place: None, text });
    }

    fn with<T>(
        &mut self,
        act: impl FnOnce(&Store, &gainsay_store::Property) -> Result<Done<T>, Error>,
    ) -> Option<T> {
        let KeyInFile { store, property } = self.open.as_ref()?;
        let value = self.heed(act(store, property));
        if value.is_none() {
            self.open = None;
        }
        value
    }

    /// As `with`, for a change that stores the property's names.
    fn write<T>(
        &mut self,
        act: impl FnOnce(&Store, &gainsay_store::Property) -> Result<Done<T>, Error>,
    ) -> Option<T> {
        let property = &mut self.open.as_mut()?.property;
        if let Some(identity) = self.undescribed.take() {
            let invocation = identity.invocation();
            property.test = invocation.test().map(str::to_owned);
            property.cargo_target =
                Some(invocation.target_options().join(" ")).filter(|it| !it.is_empty());
            property.location = identity.location();
        }
        self.with(act)
    }

    fn heed<T>(&mut self, result: Result<Done<T>, Error>) -> Option<T> {
        match result {
            Ok(Done { value, warning }) => {
                warning.into_iter().for_each(|warning| self.warn(warning.to_string()));
                Some(value)
            }
            Err(error) => {
                self.warn(error.to_string());
                None
            }
        }
    }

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
            match Record::decode(&failure.choices) {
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
        };
        self.write(|store, property| store.save(property, &failure, found.slot))
    }

    pub(crate) fn mark_passing(&mut self, slots: &[Slot]) {
        self.with(|store, property| store.mark_passing(property, slots));
        for KeyInFile { store, property } in self.former.clone() {
            self.heed(store.mark_passing(&property, slots));
        }
    }

    /// The distinct best cases that `load` found. One that cannot be read is only a lost head start.
    pub(crate) fn best_cases(&self) -> Vec<Choices> {
        let mut cases = Vec::new();
        for best in &self.best_cases {
            let choices = Record::decode(&best.choices).ok().and_then(|record| record.choices);
            cases.extend(choices.filter(|choices| !cases.contains(choices)));
        }
        cases
    }

    pub(crate) fn set_best_cases(&mut self, cases: &[Best]) {
        let stored = |Best { label, score, choices }: &Best| BestCase {
            label: label.clone(),
            score: *score,
            choices: Record::of_choices(choices.clone()).encode(),
        };
        let mut cases: Vec<BestCase> = cases.iter().map(stored).collect();
        cases.sort_by(|a, b| a.label.cmp(&b.label));
        if cases != self.best_cases {
            self.write(|store, property| store.set_best_cases(property, &cases));
        }
    }

    pub(crate) fn save_run(
        &mut self,
        settings: &Settings,
        statistics: &Statistics,
        failures: &[crate::Failure],
        cases: Vec<Observation>,
    ) {
        let run = stored_run::of(self.started, settings, statistics, failures, cases);
        self.write(|store, property| store.save_run(property, &run));
    }

    /// Writes the token of failure number `index` to a file beside the database, and names that.
    pub(crate) fn save_token(&self, token: &str, index: usize) -> Option<String> {
        let KeyInFile { store, property } = self.open.as_ref()?;
        let file =
            store.path().with_extension(format!("{}-{}.token", property.short_key(), index + 1));
        std::fs::write(&file, token).ok().map(|()| identity::workspace::relative(&file))
    }

    /// Keeps for `cargo gainsay health` the checks that fired, and the classes that `cover` left open.
    pub(crate) fn set_warnings(&mut self, fired: &[Warning], undecided: &[Warning]) {
        let stored = |warning: &Warning| HealthWarning {
            check: warning.check.map_or("cover", HealthCheck::name).to_owned(),
            location: (warning.place.as_ref())
                .map(|place| format!("{}:{}", place.file, place.line))
                .unwrap_or_default(),
            text: warning.to_string(),
        };
        let warnings: Vec<_> = fired.iter().chain(undecided).map(stored).collect();
        if self.had_warnings || !warnings.is_empty() {
            self.write(|store, property| store.set_warnings(property, &warnings));
        }
    }
}
