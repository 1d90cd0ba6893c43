//! Types that are one of a few alternatives.

use crate::generators::any;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::shape::{Recursions, Shape};
use crate::{Generate, Source};
use std::cmp::Ordering;
use std::fmt::Debug;
use std::io::{self, ErrorKind};

impl Generate for bool {
    const __IS_SCALAR: bool = true;

    #[inline]
    fn generate(source: &mut Source) -> bool {
        source.tape.boolean()
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        sink.flag(*value);
        Ok(())
    }
}

impl<T: Generate, E: Generate> Generate for Result<T, E> {
    fn generate(source: &mut Source) -> Self {
        static RECURSIONS: Recursions = Recursions::new();
        // In a type that holds itself, only `Err` may lead to an end.
        let may_end_here = source.tape.must_end() || !source.tape.is_plain();
        let fallback = if may_end_here {
            source.recursions.of::<Self>(&RECURSIONS, Self::__shape).ending[0]
        } else {
            0
        };
        match source.tape.pick(2, fallback) {
            0 => Ok(source.draw(any())),
            _ => Err(source.draw(any())),
        }
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        sink.pick(value.is_err().into());
        match value {
            Ok(inner) => sink.undraw(any(), inner),
            Err(inner) => sink.undraw(any(), inner),
        }
    }

    fn __shape() -> Shape {
        // It spends no nodes itself, so its holder has to see the choice.
        Shape::one_of([Shape::derived::<Self>(|| Shape::one_of([T::__shape(), E::__shape()]))])
    }
}

const ORDERINGS: [Ordering; 3] = [Ordering::Equal, Ordering::Greater, Ordering::Less];

impl Generate for Ordering {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        ORDERINGS[source.tape.pick(3, 0)]
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        undraw_listed(&ORDERINGS, value, sink)
    }
}

/// A stored failure holds a position in this list, so it may only grow at the end.
pub(crate) const ERROR_KINDS: [ErrorKind; 20] = [
    ErrorKind::Other,
    ErrorKind::NotFound,
    ErrorKind::PermissionDenied,
    ErrorKind::AlreadyExists,
    ErrorKind::Interrupted,
    ErrorKind::WouldBlock,
    ErrorKind::TimedOut,
    ErrorKind::UnexpectedEof,
    ErrorKind::WriteZero,
    ErrorKind::InvalidInput,
    ErrorKind::InvalidData,
    ErrorKind::BrokenPipe,
    ErrorKind::ConnectionRefused,
    ErrorKind::ConnectionReset,
    ErrorKind::ConnectionAborted,
    ErrorKind::NotConnected,
    ErrorKind::AddrInUse,
    ErrorKind::StorageFull,
    ErrorKind::OutOfMemory,
    ErrorKind::Unsupported,
];

/// The kinds that programs commonly tell apart. `Other` is the simplest.
impl Generate for ErrorKind {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        ERROR_KINDS[source.tape.pick(ERROR_KINDS.len(), 0)]
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        undraw_listed(&ERROR_KINDS, value, sink)
    }
}

impl Generate for io::Error {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        ErrorKind::generate(source).into()
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        if value.get_ref().is_some() || value.raw_os_error().is_some() {
            return Err(CannotMake::new("it has more to it than a kind"));
        }
        ErrorKind::ungenerate(&value.kind(), sink)
    }
}

fn undraw_listed<T: PartialEq + Debug>(all: &[T], value: &T, sink: &mut Sink) -> Inverted {
    let position = all.iter().position(|listed| listed == value);
    sink.pick(position.ok_or_else(|| CannotMake::new(format!("{value:?} is never generated")))?);
    Ok(())
}
