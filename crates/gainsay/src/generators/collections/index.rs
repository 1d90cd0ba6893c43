use crate::generators::inverse::{Inverted, Sink};
use crate::run::usage_error::misuse;
use crate::{Generate, Source};

/// A position in a collection whose length is not known yet, such as in a list of operations that
/// is drawn before it is run.
///
/// It wraps around, and counts from the end if it is negative. So `Index(0)`, the simplest, is the
/// first element of any collection, and `Index(-1)` is the last.
///
/// ```
/// use gainsay::Index;
/// use gainsay::prelude::*;
///
/// Property::new("removals").check(|case| {
///     let mut letters = vec!['a', 'b', 'c'];
///     for index in case.draw(vecs(any::<Index>()).len(0..=3)) {
///         let letter = *index.of(&letters);
///         assert_eq!(letters.remove(index.below(letters.len())), letter);
///     }
/// });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Index(pub i32);

impl Index {
    /// The position in a collection of `len` elements. An empty one is a usage error.
    #[track_caller]
    pub fn below(self, len: usize) -> usize {
        if len == 0 {
            misuse(
                "an `Index` was used on an empty collection. Skip the step, or `assume` that there \
                 is an element first."
                    .into(),
            );
        }
        i128::from(self.0).rem_euclid(len as i128) as usize
    }

    /// The element at this position. An empty slice is a usage error.
    #[track_caller]
    pub fn of<T>(self, items: &[T]) -> &T {
        &items[self.below(items.len())]
    }
}

impl Generate for Index {
    fn generate(source: &mut Source) -> Index {
        Index(i32::generate(source))
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        i32::ungenerate(&value.0, sink)
    }
}
