//! `inflate` 0.1.1: a copy from further back than its window holds is not refused.

pub fn check(input: &[u8]) {
    let (mut stream, mut rest) = (inflate::InflateStream::from_zlib(), input);
    while let Ok((read @ 1.., _)) = stream.update(rest) {
        rest = &rest[read..];
    }
}
