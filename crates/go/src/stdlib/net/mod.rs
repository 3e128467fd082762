//! The addresses of package `net`, and the packages below it.

pub mod http;
pub mod mail;
pub mod netip;
pub mod url;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use planlens_golib::ip;

use super::text::{Text, bytes, bytes_type};
use super::{error_type, hex};
use crate::{Definition, Error, Field, Member, Native, Result, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "IP" => ip_type().into(),
        "IPMask" => mask_type().into(),
        "IPNet" => network_type().into(),
        "HardwareAddr" => hardware_type().into(),
        "ParseError" => parse_error_type().into(),
        "IPv4len" => Member::constant(4_isize),
        "IPv6len" => Member::constant(16_isize),
        "IPv4zero" => ip_value(Ipv4Addr::UNSPECIFIED.into()).into(),
        "IPv4bcast" => ip_value(Ipv4Addr::BROADCAST.into()).into(),
        "IPv6zero" | "IPv6unspecified" => ip_value(Ipv6Addr::UNSPECIFIED.into()).into(),
        "IPv6loopback" => ip_value(Ipv6Addr::LOCALHOST.into()).into(),
        _ if ["Dial", "Listen", "Lookup", "Resolve"].iter().any(|verb| name.starts_with(verb)) => Member::outside(),
        _ => function(name)?.into(),
    })
}

fn function(name: &str) -> Option<Native> {
    Some(match name {
        "IPv4" => native!(|a: u8, b: u8, c: u8, d: u8| ip_value([a, b, c, d].into())),
        "IPv4Mask" => native!(|..octets: u8| bytes(&octets).with_type(mask_type())),
        "ParseIP" => native!(|text: &str| ip::parse_ip(text).map_or_else(|| ip_type().zero(), ip_value)),
        "ParseCIDR" => native!(|text: &str| match ip::parse_cidr(text) {
            Some((address, length)) => {
                let first = bytes(&octets(ip::masked(address, length)));
                let network = [("IP", first), ("Mask", mask(length, ip::width(address)))];
                (ip_value(address), Value::structure(network_type(), network).boxed(), Value::NIL)
            }
            None => {
                let fields = [("Type", Value::new("CIDR address")), ("Text", Value::new(text))];
                (
                    ip_type().zero(),
                    Type::pointer(network_type()).zero(),
                    Value::structure(parse_error_type(), fields).boxed(),
                )
            }
        }),
        "CIDRMask" => native!(|ones: i64, width: i64| match width {
            32 | 128 if (0..=width).contains(&ones) => mask(ones as u32, width as u32),
            _ => mask_type().zero(),
        }),
        "ParseMAC" => native!(|text: &str| match ip::parse_mac(text) {
            Some(address) => (hardware_address(&address), Value::NIL),
            None => (hardware_type().zero(), address_error(text, "invalid MAC address")),
        }),
        "JoinHostPort" => native!(|host: &str, port: &str| {
            if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
        }),
        "SplitHostPort" => native!(|text: &str| match split_host_port(text) {
            Ok((host, port)) => (host, port, Value::NIL),
            Err(fault) => ("", "", address_error(text, fault)),
        }),
        _ => return None,
    })
}

fn split_host_port(text: &str) -> Result<(&str, &str), &'static str> {
    const NO_PORT: &str = "missing port in address";
    const COLONS: &str = "too many colons in address";
    let (host, port) = text.rsplit_once(':').ok_or(NO_PORT)?;
    let host = match text.strip_prefix('[').map(|rest| rest.split_once(']')) {
        None if host.contains(':') => return Err(COLONS),
        None => host,
        Some(None) => return Err("missing ']' in address"),
        Some(Some((inner, rest))) if rest.strip_prefix(':') == Some(port) => inner,
        Some(Some((_, rest))) => return Err(if rest.starts_with(':') { COLONS } else { NO_PORT }),
    };
    let brackets = [('[', "unexpected '[' in address"), (']', "unexpected ']' in address")];
    let stray = brackets.iter().find(|(bracket, _)| host.contains(*bracket) || port.contains(*bracket));
    stray.map_or(Ok((host, port)), |(_, fault)| Err(*fault))
}

fn address_error(address: &str, fault: &str) -> Value {
    Error::new(if address.is_empty() { fault.into() } else { format!("address {address}: {fault}") }).0
}

fn parse_error_type() -> Type {
    error_type("net", "ParseError", "invalid %s: %s", &["Type", "Text"])
}

/// A `net.IP` of 16 bytes.
fn ip_value(address: IpAddr) -> Value {
    bytes(&widened(address).octets()).with_type(ip_type())
}

fn widened(address: IpAddr) -> Ipv6Addr {
    match address {
        IpAddr::V4(address) => address.to_ipv6_mapped(),
        IpAddr::V6(address) => address,
    }
}

fn octets(address: IpAddr) -> Vec<u8> {
    ip::to_bits(address).to_be_bytes()[16 - ip::width(address) as usize / 8..].to_vec()
}

fn from_octets(octets: &[u8]) -> Option<IpAddr> {
    <[u8; 4]>::try_from(octets).map(IpAddr::from).or_else(|_| <[u8; 16]>::try_from(octets).map(IpAddr::from)).ok()
}

/// In `net`, an IPv4 address is the same in 4 bytes and in 16.
fn canonical(octets: &[u8]) -> Option<IpAddr> {
    from_octets(octets).map(|address| address.to_canonical())
}

/// The tests that `net.IP` and `netip.Addr` share.
fn predicate(name: &str) -> Option<fn(IpAddr) -> bool> {
    fn in_any(address: IpAddr, networks: &[&str]) -> bool {
        let mut networks = networks.iter().filter_map(|network| ip::parse_cidr(network));
        networks.any(|(first, length)| ip::masked(address, length) == first)
    }
    Some(match name {
        "IsUnspecified" => |address| address.is_unspecified(),
        "IsLoopback" => |address| address.is_loopback(),
        "IsMulticast" => |address| address.is_multicast(),
        "IsPrivate" => |address| in_any(address, &["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"]),
        "IsLinkLocalUnicast" => |address| in_any(address, &["169.254.0.0/16", "fe80::/10"]),
        "IsLinkLocalMulticast" => {
            |address| in_any(address, &["224.0.0.0/24"]) || widened(address).segments()[0] & 0xff0f == 0xff02
        }
        "IsGlobalUnicast" => |address| {
            let local = ["0.0.0.0/32", "255.255.255.255/32", "169.254.0.0/16", "::/128", "fe80::/10"];
            !address.is_loopback() && !address.is_multicast() && !in_any(address, &local)
        },
        _ => return None,
    })
}

fn ip_type() -> Type {
    Type::host("net", "IP", || Definition::new(bytes_type()).methods(ip_method))
}

fn ip_method(name: &str) -> Option<Native> {
    let typed = |octets: Option<Vec<u8>>| octets.map_or(Value::NIL, Value::new).assigned_to(&ip_type());
    Some(match name {
        "String" => native!(|this: Text| ip_text(&this)),
        "MarshalText" => native!(|this: Text| {
            (bytes(if this.is_empty() { String::new() } else { ip_text(&this) }.as_bytes()), Value::NIL)
        }),
        "To4" => native!(move |this: Text| typed(canonical(&this).filter(IpAddr::is_ipv4).map(octets))),
        "To16" => native!(|this: Text| from_octets(&this).map_or_else(|| ip_type().zero(), ip_value)),
        "Equal" => native!(|this: Text, other: Text| {
            *this == *other || canonical(&this).is_some_and(|address| canonical(&other) == Some(address))
        }),
        "Mask" => native!(move |this: Text, mask: Text| typed(apply_mask(&this, &mask))),
        _ => {
            let test = predicate(name)?;
            native!(move |this: Text| canonical(&this).is_some_and(test))
        }
    })
}

fn ip_text(octets: &[u8]) -> String {
    match from_octets(octets) {
        Some(address) => ip::format(address),
        None if octets.is_empty() => "<nil>".into(),
        None => format!("?{}", hex::encode(octets)),
    }
}

fn apply_mask(address: &[u8], mask: &[u8]) -> Option<Vec<u8>> {
    let (address, mask) = match (address.len(), mask.len()) {
        (4, 16) => (address, mask.strip_prefix(&[0xff; 12])?),
        (16, 4) if canonical(address)?.is_ipv4() => (&address[12..], mask),
        _ => (address, mask),
    };
    (address.len() == mask.len()).then(|| address.iter().zip(mask).map(|(octet, kept)| octet & kept).collect())
}

fn mask(ones: u32, width: u32) -> Value {
    bytes(&u128::MAX.unbounded_shl(128 - ones).to_be_bytes()[..width as usize / 8]).with_type(mask_type())
}

/// The count of leading ones, if zeros alone follow them.
fn prefix_length(mask: &[u8]) -> Option<usize> {
    let bits = || mask.iter().flat_map(|octet| (0..8).rev().map(move |bit| octet >> bit & 1 == 1));
    let ones = bits().take_while(|&one| one).count();
    (!bits().skip(ones).any(|one| one)).then_some(ones)
}

fn mask_type() -> Type {
    Type::host("net", "IPMask", || {
        Definition::new(bytes_type()).methods(|name| {
            Some(match name {
                "Size" => native!(|this: Text| prefix_length(&this).map_or((0, 0), |ones| (ones, this.len() * 8))),
                "String" => native!(|this: Text| if this.is_empty() { "<nil>".into() } else { hex::encode(&this) }),
                _ => return None,
            })
        })
    })
}

/// A network's address and mask, of one length.
fn network_parts(network: &Value) -> Result<Option<(Vec<u8>, Vec<u8>)>> {
    let (address, mask) = (network.field("IP")?.to::<Vec<u8>>()?, network.field("Mask")?.to::<Vec<u8>>()?);
    let parts = |address: Vec<u8>| Some((mask.get(mask.len().checked_sub(address.len())?..)?.to_vec(), address));
    Ok(canonical(&address).map(octets).and_then(parts).map(|(mask, address)| (address, mask)))
}

fn network_type() -> Type {
    let method = |name: &str| {
        Some(match name {
            "Network" => native!(|| "ip+net"),
            "Contains" => native!(|this: &Value, other: Text| match (network_parts(this)?, canonical(&other)) {
                (Some((address, mask)), Some(other)) => {
                    octets(other).len() == mask.len()
                        && apply_mask(&address, &mask) == apply_mask(&octets(other), &mask)
                }
                _ => false,
            }),
            "String" => native!(|this: &Value| match if this.is_nil() { None } else { network_parts(this)? } {
                Some((address, mask)) => {
                    let length = prefix_length(&mask).map_or_else(|| hex::encode(&mask), |ones| ones.to_string());
                    format!("{}/{length}", ip_text(&address))
                }
                None => "<nil>".into(),
            }),
            _ => return None,
        })
    };
    Type::host("net", "IPNet", move || {
        Definition::new(Type::structure([Field::new("IP", ip_type()), Field::new("Mask", mask_type())]))
            .pointer_methods(method)
    })
}

pub fn hardware_address(octets: &[u8]) -> Value {
    bytes(octets).with_type(hardware_type())
}

pub fn hardware_type() -> Type {
    let string = || native!(|this: Text| this.chunks(1).map(hex::encode).collect::<Vec<_>>().join(":"));
    Type::host("net", "HardwareAddr", move || {
        Definition::new(bytes_type()).methods(move |name| (name == "String").then(string))
    })
}
