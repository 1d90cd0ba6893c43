//! The example database as one run uses it. Trouble with it is one warning, and never a verdict.

mod corpus;
mod examples;
mod lenders;
mod notes;
mod observed_run;

pub(crate) use corpus::StoredCorpus;

use crate::Warning;
use crate::property::identity::{self, Identity, KeyNames, workspace};
use gainsay_engine::vecs::ToVec;
use gainsay_store::{
    BestCase, Done, Error, ExampleId, InconclusiveReplay, Relative, Store, Timestamp,
};
use std::path::{Path, PathBuf};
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
    /// The file, and where 0.1.0 had it if that is elsewhere. There is none if the database is off.
    files: Vec<PathBuf>,
    /// It is then left alone: a locked file should be waited for only once.
    has_failed: bool,
    own: Option<KeyInFile>,
    /// Where else 0.1.0 may have stored the property's examples. They are replayed from there, and
    /// marked there when they pass. All that is new goes to `own`.
    former: Vec<KeyInFile>,
    /// It is taken when the first write needs to say how the property is run, which is dear to find out.
    undescribed: Option<Identity>,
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
        let (root, former_root) = (identity::workspace_root(), workspace::lock_file_root());
        let mut files = vec![root.join(file)];
        if file.is_relative() && former_root != root {
            files.push(former_root.join(file));
        }
        LazyLock::force(&lenders::FIRST_USE);
        DatabaseView {
            files,
            undescribed: Some(identity.clone()),
            started: Timestamp::now(),
            ..DatabaseView::default()
        }
    }

    pub(crate) fn is_on(&self) -> bool {
        !self.files.is_empty() && !self.has_failed
    }

    /// Whether there is surely nothing to load, as in a workspace where no test has ever failed.
    fn is_absent(&self) -> bool {
        self.files.iter().all(|file| matches!(file.try_exists(), Ok(false)))
    }

    /// The property's own records. The first call works out their key, and those of the `former` ones.
    fn own(&mut self) -> Option<&mut KeyInFile> {
        if let (None, Some(identity)) = (&self.own, &self.undescribed) {
            let names = [vec![identity.names()], identity.former_names()].concat();
            for file in &self.files {
                self.former
                    .append(&mut names.iter().map_to_vec(|names| KeyInFile::new(file, names)));
            }
            let own = self.own.insert(self.former.remove(0));
            own.property.location = identity.location();
            own.property.arguments = Some(identity.argument_list());
        }
        self.own.as_mut().filter(|_| !self.has_failed)
    }

    /// The file, as reports name it.
    pub(crate) fn file(&self) -> String {
        self.files.first().map(|file| workspace::relative(file)).unwrap_or_default()
    }

    fn warn(&mut self, text: String) {
        self.warning.get_or_insert(Warning { check: None, place: None, text });
    }

    fn with<T>(
        &mut self,
        act: impl FnOnce(&Store, &gainsay_store::Property) -> Result<Done<T>, Error>,
    ) -> Option<T> {
        let KeyInFile { store, property, .. } = self.own()?;
        let result = act(store, property);
        let value = self.heed(result);
        self.has_failed = value.is_none();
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
        if self.own().is_some()
            && let (Some(KeyInFile { property, .. }), Some(identity)) =
                (&mut self.own, self.undescribed.take())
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
                if let Some(warning) = warning {
                    self.warn(warning.to_string());
                }
                Some(value)
            }
            Err(error) => {
                self.warn(error.to_string());
                None
            }
        }
    }

    /// Writes the token of failure number `index` to a file beside the database, and names that.
    pub(crate) fn save_token(&mut self, token: &str, index: usize) -> Option<String> {
        let KeyInFile { store, property, .. } = self.own()?;
        let file =
            store.path().with_extension(format!("{}-{}.token", property.short_key(), index + 1));
        std::fs::write(&file, token).ok().map(|()| workspace::relative(&file))
    }
}
