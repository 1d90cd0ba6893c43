//! Readers, writers and their errors.

use crate::arbitrary::Arbitrary;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, LineWriter, Read, SeekFrom, Write};

/// The standard library's own size of buffer, for where none is drawn.
const USUAL_CAPACITY: usize = 8 * 1024;

pub(super) fn capacity(drawn: Option<u16>) -> usize {
    drawn.map_or(USUAL_CAPACITY, usize::from)
}

extended! {
    for[A: Arbitrary + Read] <BufReader<A>> with Option<u16>:
        |(inner, size)| BufReader::with_capacity(capacity(size), inner);
    for[A: Arbitrary + Write] <BufWriter<A>> with Option<u16>:
        |(inner, size)| BufWriter::with_capacity(capacity(size), inner);
    for[A: Arbitrary + Write] <LineWriter<A>> with Option<u16>:
        |(inner, size)| LineWriter::with_capacity(capacity(size), inner);
    for[A: Arbitrary + BufRead] <io::Split<A>> with u8: |(inner, byte)| inner.split(byte);
    for[A: Arbitrary + Read] <io::Take<A>> with u64: |(inner, limit)| inner.take(limit);
}

mapped! {
    for[A: Arbitrary] <io::Cursor<A>> from A: io::Cursor::new;
    for[A: Arbitrary + BufRead] <io::Lines<A>> from A: A::lines;
    for[A: Arbitrary + Read, B: Arbitrary + Read] <io::Chain<A, B>> from (A, B): |(a, b)| a.chain(b);
}

made! {
    <io::Empty> by io::empty;
    <io::Sink> by io::sink;
    <io::Stdin> by io::stdin;
    <io::Stdout> by io::stdout;
    <io::Stderr> by io::stderr;
}

built! {
    <io::Repeat> from u8: io::repeat;
    <SeekFrom> from Result<(i64, bool), u64>: |position| match position {
        Err(offset) => SeekFrom::Start(offset),
        Ok((offset, false)) => SeekFrom::Current(offset),
        Ok((offset, true)) => SeekFrom::End(offset),
    };
    <io::Error> from (ErrorKind, Option<String>): |(kind, message)| match message {
        Some(message) => io::Error::new(kind, message),
        None => kind.into(),
    };
}

variants! {
    <ErrorKind>
        Other AddrInUse AddrNotAvailable AlreadyExists BrokenPipe ConnectionAborted ConnectionRefused
        ConnectionReset Interrupted InvalidData InvalidInput NotConnected NotFound PermissionDenied
        TimedOut UnexpectedEof WouldBlock WriteZero;
}
