use crate::generators::arguments::lengths::{IntoLengths, Lengths};
use crate::generators::inverse::{Inverted, Sink};
use crate::generators::shape::Shape;
use crate::generators::{Any, any};
use crate::{Generate, Generator, IntoGenerator, Source};

/// Lists of values of `element`. Most are short and a few are long; the shorter is simpler.
///
/// ```
/// # use gainsay::prelude::*;
/// let lists = vecs(0..100).len(2..);
/// let unsorted = Property::new("vecs").find(lists, |xs: &Vec<u8>| !xs.is_sorted());
/// assert_eq!(unsorted, Some(vec![1, 0]));
/// ```
#[track_caller]
pub fn vecs<G: IntoGenerator>(element: G) -> Vecs<G::Generator> {
    Vecs { element: element.into_generator(), lengths: Lengths::ANY }
}

/// Lists of any bytes. The simplest is empty.
///
/// ```
/// # use gainsay::prelude::*;
/// let invalid = Property::new("bytes").find(bytes(), |bytes| str::from_utf8(bytes).is_err());
/// assert_eq!(invalid, Some(vec![0x80]));
/// ```
pub fn bytes() -> Vecs<Any<u8>> {
    vecs(any())
}

/// The generator that [`vecs`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::{Any, Vecs};
///
/// let keys: Vecs<Any<u8>> = bytes().len(16..=32);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Vecs<G> {
    pub(super) element: G,
    pub(super) lengths: Lengths,
}

impl<G> Vecs<G> {
    /// Sets the length, as in `.len(3)`, `.len(1..)` or `.len(0..=10)`. A stated maximum is reached.
    #[track_caller]
    pub fn len(self, lengths: impl IntoLengths) -> Self {
        Vecs { lengths: lengths.into_lengths(), ..self }
    }
}

impl<G: Generator> Vecs<G> {
    /// Its inverse, for elements that need not be in a `Vec`.
    pub(crate) fn undraw<'v>(
        &self,
        values: impl ExactSizeIterator<Item = &'v G::Value>,
        sink: &mut Sink,
    ) -> Inverted
    where
        G::Value: 'v,
    {
        sink.list(self.lengths, &self.element, values)
    }
}

impl<G: Generator> Generator for Vecs<G> {
    type Value = Vec<G::Value>;

    fn generate(&self, source: &mut Source) -> Vec<G::Value> {
        let Lengths { min, max } = self.lengths;
        let list = source.tape.open_list(std::any::type_name::<G::Value>, min, max);
        let mut len = list.len;
        // A list of bytes is never longer than a fuzzer's input, and is read in one go.
        let values =
            if const { size_of::<G::Value>() > 1 } && source.tape.has_bytes_left().is_some() {
                let mut values = self.element.__generate_many(source, min);
                while values.len() < len && source.tape.has_bytes_left() == Some(true) {
                    values.append(&mut self.element.__generate_many(source, 1));
                }
                len = values.len();
                values
            } else {
                self.element.__generate_many(source, len)
            };
        source.tape.close_list(list, len);
        values
    }

    fn ungenerate(&self, values: &Vec<G::Value>, sink: &mut Sink) -> Inverted {
        self.undraw(values.iter(), sink)
    }
}

impl<T: Generate> Generate for Vec<T> {
    fn generate(source: &mut Source) -> Self {
        vecs(any()).generate(source)
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        vecs(any()).ungenerate(value, sink)
    }

    fn __shape() -> Shape {
        T::__shape().optional()
    }
}
