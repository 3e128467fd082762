//! IP addresses and prefixes as Go's `net` and `net/netip` read them. Rust prints them as Go does.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// `net.ParseIP`.
pub fn parse_ip(text: &str) -> Option<IpAddr> {
    text.parse().ok()
}

/// `net.ParseCIDR`: the address as written, and the length of the prefix.
pub fn parse_cidr(text: &str) -> Option<(IpAddr, u32)> {
    let (address, length) = text.split_once('/')?;
    let address = parse_ip(address)?;
    let length = length.parse().ok().filter(|&bits| bits <= width(address) && !length.starts_with('+'))?;
    Some((address, length))
}

/// `netip.ParseAddr`: the address and its zone.
pub fn parse_zoned(text: &str) -> Option<(IpAddr, &str)> {
    match text.split_once('%') {
        Some((_, "")) => None,
        Some((address, zone)) => Some((IpAddr::V6(address.parse().ok()?), zone)),
        None => Some((parse_ip(text)?, "")),
    }
}

/// `netip.ParsePrefix`, which refuses leading zeros in the length.
pub fn parse_prefix(text: &str) -> Option<(IpAddr, u32)> {
    parse_cidr(text).filter(|_| !text.contains("/0") || text.ends_with("/0"))
}

/// The number of bits in an address.
pub fn width(address: IpAddr) -> u32 {
    if address.is_ipv4() { 32 } else { 128 }
}

pub fn to_bits(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(address) => address.to_bits().into(),
        IpAddr::V6(address) => address.to_bits(),
    }
}

/// An address of the same family as another.
pub fn with_bits(family: IpAddr, bits: u128) -> IpAddr {
    if family.is_ipv4() { Ipv4Addr::from_bits(bits as u32).into() } else { Ipv6Addr::from_bits(bits).into() }
}

/// The first address of the network.
pub fn masked(address: IpAddr, length: u32) -> IpAddr {
    with_bits(address, to_bits(address) & u128::MAX.unbounded_shl(width(address).saturating_sub(length)))
}

/// `net.IP.String`, which shows a mapped address as IPv4.
pub fn format(address: IpAddr) -> String {
    address.to_canonical().to_string()
}

/// `net.ParseMAC`.
pub fn parse_mac(text: &str) -> Option<Vec<u8>> {
    let (separator, group) = match text.as_bytes() {
        [_, _, separator @ (b':' | b'-'), ..] => (*separator, 2),
        [_, _, _, _, b'.', ..] => (b'.', 4),
        _ => (b':', text.len()),
    };
    let mut digits = Vec::new();
    for part in text.as_bytes().split(|&byte| byte == separator) {
        digits
            .extend(Some(part).filter(|part| part.len() == group)?.iter().map(|&digit| char::from(digit).to_digit(16)));
    }
    let bytes = digits.as_chunks().0.iter().map(|&[high, low]| Some((high? << 4 | low?) as u8));
    bytes.collect::<Option<_>>().filter(|_| matches!(digits.len(), 12 | 16 | 40))
}
