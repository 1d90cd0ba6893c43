//! Where generators get their choices.

use crate::generators::any;
use crate::generators::shape::RecursionCache;
use crate::report::transcript::Transcript;
use crate::run::context::{self, Interruption};
use crate::run::conversion::Conversion;
use crate::run::panics::text_of;
use crate::{Generate, Generator, IntoGenerator};
use gainsay_engine::tape::Stop;
use gainsay_engine::{Choice, Site, Tape};
use std::fmt;
use std::panic::Location;

/// The choices of the running case. A generator makes its value by drawing from it.
///
/// ```
/// use gainsay::prelude::*;
///
/// struct Interval { start: u32, end: u32 }
///
/// impl Generate for Interval {
///     fn generate(source: &mut Source) -> Self {
///         let start = source.draw(0..100);
///         Interval { start, end: source.draw(start..=100) }
///     }
/// }
/// ```
pub struct Source {
    pub(crate) tape: Tape,
    /// Where to write what the report shows, in a replay that is reported.
    pub(crate) transcript: Option<Transcript>,
    pub(crate) recursions: RecursionCache,
    /// Set while the arguments are only converted, and the body does not run.
    pub(crate) conversion: Option<Box<Conversion>>,
}

impl Source {
    pub(crate) fn new() -> Source {
        Source {
            tape: Tape::default(),
            transcript: None,
            recursions: RecursionCache::NONE,
            conversion: None,
        }
    }

    /// Draws a value. It is recorded and shrunk, but not shown in the report.
    #[track_caller]
    #[inline]
    pub fn draw<G: IntoGenerator>(&mut self, generator: G) -> G::Value {
        self.draw_at(&generator.into_generator(), Location::caller())
    }

    /// As [`draw`](Self::draw), under a name. A stored failure finds the draw by that name, so it
    /// keeps its value when other draws are added, removed or moved.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// let sizes = compose(|source| (source.draw_named("width", 1..100), source.draw_named("height", 1..100)));
    /// assert_eq!(Property::new("areas").find(sizes, |(width, height)| width > height), Some((2, 1)));
    /// ```
    #[track_caller]
    #[inline]
    pub fn draw_named<G: IntoGenerator>(&mut self, name: &str, generator: G) -> G::Value {
        let generator = generator.into_generator();
        self.tape.name_next(name);
        self.draw_at(&generator, Location::caller())
    }

    /// Draws a part of a value, in a span of its own.
    #[inline(always)]
    pub(crate) fn draw_at<G: Generator + ?Sized>(&mut self, generator: &G, site: Site) -> G::Value {
        let _unheard = gainsay_coverage::pause();
        self.tape.enter(std::any::type_name::<G::Value>, site);
        let value = generator.generate(self);
        self.tape.leave();
        value
    }

    /// Draws a member of a tuple, an array or a derived type. Where no spans are recorded, a
    /// scalar needs none.
    #[inline(always)]
    pub(crate) fn draw_member<T: Generate>(&mut self, site: Site) -> T {
        if !T::__IS_SCALAR {
            self.draw_at(&any(), site)
        } else if self.tape.try_skip_draw() {
            T::generate(self)
        } else {
            self.draw_scalar(site)
        }
    }

    // Kept apart, so that a tuple of scalars is small enough to be inlined.
    #[inline(never)]
    fn draw_scalar<T: Generate>(&mut self, site: Site) -> T {
        self.draw_at(&any(), site)
    }

    /// The value that `generator` makes of these choices, which are recorded as the case's own.
    pub(crate) fn generate_from<G: Generator>(
        &mut self,
        generator: &G,
        choices: Vec<Choice>,
    ) -> G::Value {
        let checkpoint = self.tape.checkpoint();
        let saved = self.tape.force(choices);
        let value = generator.generate(self);
        self.tape.end_force(saved, &checkpoint);
        value
    }

    /// Draws a value from the tape of a stream, on any thread.
    pub(crate) fn draw_from_stream<T>(
        stream: &mut Tape,
        generator: &dyn Generator<Value = T>,
        site: Site,
    ) -> T {
        let mut source = Source::new();
        std::mem::swap(&mut source.tape, stream);
        let was_guest = (!context::is_running()).then(|| context::set_guest(true));
        StreamDraw { source, stream, was_guest }.source.draw_at(generator, site)
    }
}

/// The text of the value that was drawn last from `tape`, which keeps it for the case's record.
pub(crate) fn keep_text(tape: &mut Tape, value: &dyn fmt::Debug) -> String {
    let text = text_of(&format_args!("{value:?}"));
    tape.keep_text(&text);
    text
}

/// Gives a stream its tape back, also when the generator unwinds.
struct StreamDraw<'a> {
    source: Source,
    stream: &'a mut Tape,
    /// `None` on the thread that runs the case.
    was_guest: Option<bool>,
}

impl Drop for StreamDraw<'_> {
    fn drop(&mut self) {
        std::mem::swap(&mut self.source.tape, self.stream);
        if let Some(was_guest) = self.was_guest {
            context::set_guest(was_guest);
            // The case's own thread learns of an `assume` here from the stream.
            if let Some(Interruption::Discarded(site)) = context::take_log().interruption {
                self.stream.stop_at_finish(Stop::Assumed(site));
            }
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").finish_non_exhaustive()
    }
}
