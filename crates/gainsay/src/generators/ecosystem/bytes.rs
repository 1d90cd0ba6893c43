use crate::generators::inverse::{Inverted, Sink};
use crate::{Generate, Source};
use ::bytes::{Bytes, BytesMut};

/// As a `Vec<u8>`. The simplest is empty.
impl Generate for Bytes {
    fn generate(source: &mut Source) -> Bytes {
        Vec::<u8>::generate(source).into()
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        crate::bytes().undraw(value.iter(), sink)
    }
}

/// As a `Vec<u8>`. The simplest is empty.
impl Generate for BytesMut {
    fn generate(source: &mut Source) -> BytesMut {
        Vec::<u8>::generate(source).as_slice().into()
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        crate::bytes().undraw(value.iter(), sink)
    }
}
