//! One run of a property's body.

use crate::generators::source::keep_text;
use crate::report::transcript::{Entry, EntryKind};
use crate::report::unfinished;
use crate::run::panics::text_of;
use crate::{IntoGenerator, Source};
use std::fmt::{self, Debug, Display};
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
    pub(crate) around_tasks: AroundTasks,
}

/// Calls the function that runs the tasks of `run_tasks`, free of the runtime that the test is in.
pub type AroundTasks = fn(&mut dyn FnMut());

impl Case {
    pub(crate) fn new() -> Case {
        Case { source: Source::new(), example: None, around_tasks: |run| run() }
    }

    /// Draws a value, which the report shows if this case fails.
    #[track_caller]
    #[inline]
    pub fn draw<G: IntoGenerator>(&mut self, generator: G) -> G::Value
    where
        G::Value: Debug,
    {
        self.draw_as(None, generator)
    }

    /// As [`draw`](Self::draw), under a name. The report shows the value by that name, and a stored
    /// failure finds the draw by it, so it keeps its value when other draws are added, removed or moved.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// let outcome = Property::new("small").no_database().run(|case| {
    ///     assert!(case.draw_named("price", 0..1000) < 10);
    /// });
    /// assert_eq!(outcome.failures()[0].values(), ["price = 10"]);
    /// ```
    #[track_caller]
    #[inline]
    pub fn draw_named<G: IntoGenerator>(&mut self, name: &str, generator: G) -> G::Value
    where
        G::Value: Debug,
    {
        self.draw_as(Some(name), generator)
    }

    #[track_caller]
    #[inline]
    fn draw_as<G: IntoGenerator<Value: Debug>>(
        &mut self,
        name: Option<&str>,
        generator: G,
    ) -> G::Value {
        let (generator, site) = (generator.into_generator(), Location::caller());
        let kind = || match name {
            Some(name) => EntryKind::NamedDraw { name: name.to_owned() },
            None => EntryKind::Draw { line: site.line() },
        };
        let line = self.begin_line(&kind);
        if let Some(name) = name {
            self.source.tape.name_next(name);
        }
        let value = self.source.draw_at(&generator, site);
        if let Some(line) = line {
            self.end_line(line);
            let text = keep_text(&mut self.source.tape, &value);
            self.show(kind(), &text);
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

    /// Call it before drawing a value that the report is to show. If the generator does not
    /// return, the report then has a line of this `kind` all the same.
    #[inline(always)]
    pub(crate) fn begin_line(&self, kind: &dyn Fn() -> EntryKind) -> Option<usize> {
        // `?` is two calls in an unoptimised build.
        let Some(transcript) = &self.source.transcript else { return None };
        Some(unfinished::begin(transcript, kind(), self.source.tape.drawn()))
    }

    /// Call it once the value is there.
    #[cold]
    pub(crate) fn end_line(&self, line: usize) {
        self.source.transcript.iter().for_each(|transcript| unfinished::end(transcript, line));
    }

    /// Adds a line for the value that was drawn last to the report, if there is to be one.
    pub(crate) fn show(&self, kind: EntryKind, text: &dyn Display) {
        if let Some(transcript) = &self.source.transcript {
            transcript.push(Entry::new(kind, text_of(text), Some(self.source.tape.drawn())));
        }
    }
}

impl Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Case").finish_non_exhaustive()
    }
}
