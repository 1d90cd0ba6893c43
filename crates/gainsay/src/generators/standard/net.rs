//! Addresses, as their octets or segments.

use super::{random_item, wants_suggestion};
use crate::generators::any;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::{Generate, Source};
use gainsay_engine::Choice;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

/// The starts of the blocks that code treats specially, and that chance would seldom hit.
const V4_PREFIXES: &[&[usize]] = &[
    &[0, 0, 0, 0],
    &[10],
    &[100, 64],
    &[127],
    &[127, 0, 0, 1],
    &[169, 254],
    &[172, 16],
    &[172, 31],
    &[192, 0, 2],
    &[192, 168],
    &[224],
    &[255, 255, 255, 255],
];

const V6_PREFIXES: &[&[usize]] = &[
    &[0, 0, 0, 0, 0, 0],
    &[0, 0, 0, 0, 0, 0, 0, 0],
    &[0, 0, 0, 0, 0, 0, 0, 1],
    &[0, 0, 0, 0, 0, 0xffff],
    &[0, 0, 0, 0, 0, 0xffff, 0x7f00],
    &[0x64, 0xff9b, 0, 0, 0, 0],
    &[0x2001, 0xdb8],
    &[0x2002],
    &[0xfd00],
    &[0xfe80, 0, 0, 0],
    &[0xff02],
];

fn parts<T: Generate, const N: usize>(source: &mut Source, prefixes: &[&[usize]]) -> [T; N] {
    let prefix = if wants_suggestion(source) { random_item(source, prefixes) } else { &[] };
    std::array::from_fn(|position| match prefix.get(position) {
        Some(&part) => {
            let [part] = source.generate_from(&any::<[T; 1]>(), vec![Choice::Int(part.into())]);
            part
        }
        None => source.draw(any()),
    })
}

/// Often loopback, private, link-local, multicast or broadcast. `0.0.0.0` is the simplest.
impl Generate for Ipv4Addr {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        parts::<u8, 4>(source, V4_PREFIXES).into()
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        Generate::ungenerate(&value.octets(), sink)
    }
}

/// Often loopback, local, multicast or a mapped IPv4 address. `::` is the simplest.
impl Generate for Ipv6Addr {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        parts::<u16, 8>(source, V6_PREFIXES).into()
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        Generate::ungenerate(&value.segments(), sink)
    }
}

impl Generate for IpAddr {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        match source.tape.pick(2, 0) {
            0 => IpAddr::V4(source.draw(any())),
            _ => IpAddr::V6(source.draw(any())),
        }
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        sink.pick(value.is_ipv6().into());
        match value {
            IpAddr::V4(address) => sink.undraw(any(), address),
            IpAddr::V6(address) => sink.undraw(any(), address),
        }
    }
}

impl Generate for SocketAddrV4 {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        SocketAddrV4::new(source.draw(any()), source.draw(any()))
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        Generate::ungenerate(&(*value.ip(), value.port()), sink)
    }
}

/// Its flow information is zero, since a report would not show it.
impl Generate for SocketAddrV6 {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        let (address, port, scope) = <(Ipv6Addr, u16, Option<u32>)>::generate(source);
        SocketAddrV6::new(address, port, 0, scope.unwrap_or(0))
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        if value.flowinfo() != 0 {
            return Err(CannotMake::new("its flow information is not zero"));
        }
        let scope = Some(value.scope_id()).filter(|&scope| scope != 0);
        Generate::ungenerate(&(*value.ip(), value.port(), scope), sink)
    }
}

impl Generate for SocketAddr {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        match source.tape.pick(2, 0) {
            0 => SocketAddr::V4(source.draw(any())),
            _ => SocketAddr::V6(source.draw(any())),
        }
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        sink.pick(value.is_ipv6().into());
        match value {
            SocketAddr::V4(address) => sink.undraw(any(), address),
            SocketAddr::V6(address) => sink.undraw(any(), address),
        }
    }
}
