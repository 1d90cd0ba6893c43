//! Where generators get their choices.

use crate::generators::any;
use crate::generators::shape::RecentPlans;
use crate::report::transcript::Transcript;
use crate::run::last_words;
use crate::{Generate, Generator, IntoGenerator};
use gainsay_engine::tape::Stream;
use gainsay_engine::{Site, Tape};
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
    /// Whether to keep a copy of the choices where a panic hook can read it.
    pub(crate) mirrored: bool,
    pub(crate) plans: RecentPlans,
}

impl Source {
    pub(crate) fn new() -> Source {
        Source {
            tape: Tape::default(),
            transcript: None,
            mirrored: false,
            plans: RecentPlans::NONE,
        }
    }

    /// Draws a value. It is recorded and shrunk, but not shown in the report.
    #[track_caller]
    #[inline]
    pub fn draw<G: IntoGenerator>(&mut self, generator: G) -> G::Value {
        self.draw_at(&generator.into_generator(), Location::caller())
    }

    /// Draws a part of a value, in a span of its own.
    #[inline(always)]
    pub(crate) fn draw_at<G: Generator + ?Sized>(&mut self, generator: &G, site: Site) -> G::Value {
        self.tape.enter(std::any::type_name::<G::Value>, site);
        let value = generator.generate(self);
        if self.tape.leave() && self.mirrored {
            self.mirror();
        }
        value
    }

    /// Draws a member of a tuple, an array or a derived type. Where no spans are recorded, a
    /// scalar needs none.
    #[inline(always)]
    pub(crate) fn draw_member<T: Generate>(&mut self, site: Site) -> T {
        if T::__IS_SCALAR && self.tape.is_in_plain_draw() {
            T::generate(self)
        } else {
            self.draw_at(&any(), site)
        }
    }

    /// Call it between a choice made directly on the tape and any test code, which might abort.
    pub(crate) fn mirror(&mut self) {
        if self.mirrored {
            last_words::mirror(&mut self.tape);
        }
    }

    /// Opens a sequence of choices beside the main one, which any thread may draw from.
    pub(crate) fn stream(&mut self, name: &str) -> Stream {
        let stream = self.tape.stream(name);
        if self.mirrored {
            last_words::watch(stream.clone());
        }
        stream
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").finish_non_exhaustive()
    }
}
