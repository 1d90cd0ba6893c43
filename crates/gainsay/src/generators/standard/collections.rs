use crate::generators::inverse::{Inverted, Sink};
use crate::generators::shape::Shape;
use crate::generators::{any, strings, vecs};
use crate::{Generate, Source};
use std::collections::{BinaryHeap, LinkedList, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

/// Its elements may wrap around the end of its buffer, so that `as_slices` gives two.
impl<T: Generate> Generate for VecDeque<T> {
    fn generate(source: &mut Source) -> Self {
        let mut front = Vec::generate(source);
        let mut deque = VecDeque::with_capacity(front.len());
        let wrapped = source.draw(0..front.len().max(1));
        deque.extend(front.drain(wrapped..));
        for value in front.into_iter().rev() {
            deque.push_front(value);
        }
        deque
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        vecs(any()).undraw(value.iter(), sink)?;
        let (front, back) = value.as_slices();
        sink.pick(if back.is_empty() { 0 } else { front.len() });
        Ok(())
    }

    fn __shape() -> Shape {
        T::__shape().optional()
    }
}

macro_rules! from_lists {
    ($($collection:ty $(: $bound:ident)?),*) => {$(
        impl<T: Generate $(+ $bound)?> Generate for $collection {
            fn generate(source: &mut Source) -> Self {
                Vec::<T>::generate(source).into_iter().collect()
            }

            fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
                vecs(any()).undraw(value.iter(), sink)
            }

            fn __shape() -> Shape {
                T::__shape().optional()
            }
        }
    )*};
}

from_lists!(BinaryHeap<T>: Ord, LinkedList<T>, Box<[T]>, Rc<[T]>, Arc<[T]>);

macro_rules! from_strings {
    ($($text:ty),*) => {$(
        impl Generate for $text {
            #[inline]
            fn generate(source: &mut Source) -> Self {
                String::generate(source).into()
            }

            #[inline]
            fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
                strings().undraw(value, sink)
            }
        }
    )*};
}

from_strings!(Box<str>, Rc<str>, Arc<str>);
