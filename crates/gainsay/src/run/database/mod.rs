//! The example database as one run uses it. Trouble with it is one warning, and never a verdict.

mod corpus;
mod examples;
mod lenders;
mod notes;
mod observed_run;

pub(crate) use corpus::StoredCorpus;

use crate::Warning;
use crate::property::identity::{self, Identity, KeyNames, workspace};
use gainsay_store::{
    BestCase, Done, Error, ExampleId, InconclusiveReplay, Relative, Store, Timestamp,
};
use std::path::Path;
use std::sync::LazyLock;

/// One property's records in one file.
#[derive(Clone, Debug, PartialEq, Eq)]
struct KeyInFile {
    store: Store,
    property: gainsay_store::Property,
    /// The examples and the inconclusive replays that were loaded from it.
    slots: Vec<ExampleId>,
    inconclusive: Vec<InconclusiveReplay>,
}

impl KeyInFile {
    fn new(file: &Path, KeyNames { package, target, path }: &KeyNames) -> KeyInFile {
        let property = gainsay_store::Property::new(package, target, path);
        KeyInFile { store: Store::new(file), property, slots: Vec::new(), inconclusive: Vec::new() }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct DatabaseView {
    /// `None` if it is off, or has failed: a locked file should be waited for only once.
    open: Option<KeyInFile>,
    /// Where else 0.1.0 may have stored the property's examples. They are replayed from there, and
    /// marked there when they pass. All that is new goes to `open`.
    former: Vec<KeyInFile>,
    /// It is taken when the first write needs to say how the property is run, which is dear to find out.
    undescribed: Option<Identity>,
    file: String,
    had_warnings: bool,
    has_corpora: bool,
    best_cases: Vec<BestCase>,
    relatives: Vec<Relative>,
    replays: examples::Replays,
    started: Timestamp,
    pub(crate) warning: Option<Warning>,
}

impl DatabaseView {
    pub(crate) fn new(file: Option<&Path>, identity: &Identity) -> DatabaseView {
        let Some(file) = file else { return DatabaseView::default() };
        let roots = [identity::workspace_root(), workspace::lock_file_root()];
        let mut files = roots.map(|root| root.join(file)).to_vec();
        files.dedup();
        let names: Vec<_> = [identity.names()].into_iter().chain(identity.former_names()).collect();
        let mut all = files.iter().flat_map(|file| names.iter().map(|it| KeyInFile::new(file, it)));
        let mut open = all.next();
        if let Some(KeyInFile { property, .. }) = &mut open {
            property.location = identity.location();
            property.arguments = Some(identity.argument_list());
        }
        LazyLock::force(&lenders::FIRST_USE);
        DatabaseView {
            open,
            former: all.collect(),
            undescribed: Some(identity.clone()),
            file: identity::workspace::relative(&files[0]),
            started: Timestamp::now(),
            ..DatabaseView::default()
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
        let KeyInFile { store, property, .. } = self.open.as_ref()?;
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
        self.describe();
        self.with(act)
    }

    /// Finds out how the property is run, to be stored with its names.
    fn describe(&mut self) {
        if let Some(KeyInFile { property, .. }) = &mut self.open
            && let Some(identity) = self.undescribed.take()
        {
            let invocation = identity.invocation();
            property.test = invocation.test().map(str::to_owned);
            property.cargo_target =
                Some(invocation.target_options().join(" ")).filter(|it| !it.is_empty());
        }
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

    /// Writes the token of failure number `index` to a file beside the database, and names that.
    pub(crate) fn save_token(&self, token: &str, index: usize) -> Option<String> {
        let KeyInFile { store, property, .. } = self.open.as_ref()?;
        let file =
            store.path().with_extension(format!("{}-{}.token", property.short_key(), index + 1));
        std::fs::write(&file, token).ok().map(|()| identity::workspace::relative(&file))
    }
}
