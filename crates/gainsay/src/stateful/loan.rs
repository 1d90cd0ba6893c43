//! Lets a generator draw from a stream.

use crate::{Generator, Source};
use gainsay_engine::{Site, Tape};

/// A stream's tape in a `Source`, until it is dropped.
pub(crate) struct Loan<'a> {
    source: Source,
    owner: &'a mut Tape,
}

impl<'a> Loan<'a> {
    pub(crate) fn of(owner: &'a mut Tape) -> Loan<'a> {
        let mut source = Source::new();
        std::mem::swap(&mut source.tape, owner);
        Loan { source, owner }
    }

    pub(crate) fn draw<T>(mut self, generator: &dyn Generator<Value = T>, site: Site) -> T {
        self.source.draw_at(generator, site)
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        std::mem::swap(&mut self.source.tape, self.owner);
    }
}
