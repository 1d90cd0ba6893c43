//! One run of a property's body.

use crate::report::transcript::{Entry, EntryKind};
use crate::{IntoGenerator, Source};
use gainsay_engine::Site;
use std::fmt::{self, Debug};
use std::panic::Location;

/// The running case: it gives a property's body its values.
///
/// ```
/// use gainsay::prelude::*;
///
/// Property::new("an index is in bounds").check(|case: &mut Case| {
///     let xs = case.draw(vecs(any::<u8>()).len(1..));
///     let i = case.draw(0..xs.len());
///     assert!(xs.get(i).is_some());
/// });
/// ```
pub struct Case {
    pub(crate) source: Source,
    /// Which `#[example]` gives the arguments, if one does.
    pub(crate) example: Option<usize>,
}

impl Case {
    pub(crate) fn new() -> Case {
        Case { source: Source::new(), example: None }
    }

    /// Draws a value, which the report shows if this case fails.
    #[track_caller]
    #[inline]
    pub fn draw<G: IntoGenerator>(&mut self, generator: G) -> G::Value
    where
        G::Value: Debug,
    {
        let site = Location::caller();
        let value = self.source.draw_at(&generator.into_generator(), site);
        if self.source.transcript.is_some() {
            self.show_draw(&value, site);
        }
        value
    }

    /// The source, for draws that the report does not show and that need no `Debug`.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// struct Secret(u8);
    ///
    /// Property::new("secrets").check(|case| {
    ///     let secret = case.source().draw(ints(0..10).map(Secret));
    ///     assert!(secret.0 < 10);
    /// });
    /// ```
    #[inline]
    pub fn source(&mut self) -> &mut Source {
        &mut self.source
    }

    #[cold]
    fn show_draw(&self, value: &dyn Debug, site: Site) {
        self.show(EntryKind::Draw { line: site.line() }, format!("{value:?}"));
    }

    /// Adds a line for the value that was drawn last to the report, if there is to be one.
    pub(crate) fn show(&self, kind: EntryKind, text: String) {
        if let Some(transcript) = &self.source.transcript {
            transcript.push(Entry { kind, text, choices_end: Some(self.source.tape.drawn()) });
        }
    }
}

impl Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Case").finish_non_exhaustive()
    }
}
