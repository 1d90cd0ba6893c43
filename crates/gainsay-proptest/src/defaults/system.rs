//! Addresses, the environment and folders. They are only values: nothing is opened or changed.

use std::env::{self, VarError};
use std::ffi::OsString;
use std::fs::DirBuilder;
use std::net::{
    AddrParseError, IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, SocketAddrV4, SocketAddrV6,
};

// A `Result` is a choice between two types, of which the second is the simpler.
built! {
    <Ipv4Addr> from u32: Ipv4Addr::from;
    <Ipv6Addr> from Result<Ipv4Addr, [u16; 8]>: |it| it.map_or_else(Into::into, |v4| v4.to_ipv6_mapped());
    <IpAddr> from Result<Ipv6Addr, Ipv4Addr>: |it| it.map_or_else(IpAddr::V4, IpAddr::V6);
    <SocketAddrV4> from (Ipv4Addr, u16): |(ip, port)| SocketAddrV4::new(ip, port);
    <SocketAddrV6> from (Ipv6Addr, u16, u32, u32):
        |(ip, port, flow, scope)| SocketAddrV6::new(ip, port, flow, scope);
    <SocketAddr> from Result<SocketAddrV6, SocketAddrV4>:
        |it| it.map_or_else(SocketAddr::V4, SocketAddr::V6);

    <VarError> from Option<(String, u8)>:
        |value| value.map(not_unicode).map_or(VarError::NotPresent, VarError::NotUnicode);
    <DirBuilder> from bool: |is_recursive| {
        let mut builder = DirBuilder::new();
        builder.recursive(is_recursive);
        builder
    };
}

#[cfg(unix)]
fn not_unicode(parts: (String, u8)) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(super::text::not_utf8(parts))
}

#[cfg(windows)]
fn not_unicode((text, low): (String, u8)) -> OsString {
    let units: Vec<u16> = text.encode_utf16().chain([0xd800 + u16::from(low)]).collect();
    std::os::windows::ffi::OsStringExt::from_wide(&units)
}

/// There is no way to make one here.
#[cfg(not(any(unix, windows)))]
fn not_unicode((text, _): (String, u8)) -> OsString {
    text.into()
}

variants! {
    <Shutdown> Read Write Both;
}

constant! {
    <AddrParseError> = "".parse::<Ipv4Addr>().unwrap_err();
}

made! {
    <env::Args> by env::args;
    <env::ArgsOs> by env::args_os;
    <env::Vars> by env::vars;
    <env::VarsOs> by env::vars_os;
    // Unix refuses the colon, and Windows the quote.
    <env::JoinPathsError> by || env::join_paths([":\""]).unwrap_err();
}
