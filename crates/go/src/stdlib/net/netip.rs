//! Package `net/netip`.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use planlens_golib::ip;

use super::{from_octets, octets, predicate, widened};
use crate::stdlib::error;
use crate::stdlib::text::{Text, byte_array, bytes, quoted};
use crate::{Definition, Go, Member, Native, Object, Result, Stop, Type, Value, native};

const PATH: &str = "net/netip";

/// The derived order is Go's.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Addr {
    pub ip: Option<IpAddr>,
    pub zone: String,
}

/// The address as given, and the length. `None` is the invalid prefix.
#[derive(Clone, Copy, Default)]
pub struct Prefix(pub Option<(IpAddr, u32)>);

pub fn member(name: &str) -> Option<Member> {
    let function = match name {
        "Addr" => return Some(Addr::default().go_type().into()),
        "Prefix" => return Some(Prefix::default().go_type().into()),
        "ParseAddr" => native!(|text: &str| parse_address(text)),
        "ParsePrefix" => native!(|text: &str| parse_prefix(text)),
        "MustParseAddr" => native!(|go, text: &str| must(go, Value::new(parse_address(text)))?),
        "MustParsePrefix" => native!(|go, text: &str| must(go, Value::new(parse_prefix(text)))?),
        "AddrFrom4" | "AddrFrom16" => native!(|octets: Text| Addr::from(from_octets(&octets))),
        "AddrFromSlice" => native!(|octets: Text| (Addr::from(from_octets(&octets)), from_octets(&octets).is_some())),
        "IPv4Unspecified" => native!(|| Addr::from(Some(Ipv4Addr::UNSPECIFIED.into()))),
        "IPv6Unspecified" => native!(|| Addr::from(Some(Ipv6Addr::UNSPECIFIED.into()))),
        "IPv6Loopback" => native!(|| Addr::from(Some(Ipv6Addr::LOCALHOST.into()))),
        "PrefixFrom" => native!(|address: &Addr, length: i64| address.prefix(length)),
        _ => return None,
    };
    Some(function.into())
}

fn must(go: &mut Go, results: Value) -> Result<Value> {
    let error = results.result(1);
    if error.is_nil() { Ok(results.result(0)) } else { Err(Stop::panic(go.format("%v", &[error])?)) }
}

fn parse_address(text: &str) -> (Addr, Value) {
    match ip::parse_zoned(text) {
        Some((ip, zone)) => (Addr { ip: Some(ip), zone: zone.into() }, Value::NIL),
        None => (Addr::default(), error(address_fault(text))),
    }
}

/// What Go says of an invalid address. Its many messages about IPv6 are not reproduced.
fn address_fault(text: &str) -> Option<String> {
    let fault = match text.chars().find(|rune| ".:%".contains(*rune)) {
        None => "unable to parse IP".into(),
        Some('%') => "missing IPv6 address".into(),
        Some('.') => ipv4_fault(text),
        _ => return None,
    };
    Some(format!("ParseAddr({}): {fault}", quoted(text)))
}

fn ipv4_fault(text: &str) -> String {
    let mut rest = text;
    for field in 1.. {
        let after = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let digits = &rest[..rest.len() - after.len()];
        let fault = match after.as_bytes() {
            _ if digits.len() > 1 && digits.starts_with('0') => "field has octet with leading zero",
            _ if !digits.is_empty() && digits.parse::<u8>().is_err() => "field has value >255",
            [] => break,
            [b'.', more @ ..] if digits.is_empty() || more.is_empty() => {
                &format!("field must have at least one digit (at {})", quoted(after))
            }
            [b'.', ..] if field == 4 => "address too long",
            [b'.', ..] => "",
            _ => return format!("unexpected character (at {})", quoted(after)),
        };
        if !fault.is_empty() {
            return format!("IPv4 {fault}");
        }
        rest = &after[1..];
    }
    "IPv4 address too short".into()
}

fn parse_prefix(text: &str) -> (Prefix, Value) {
    if let Some(prefix) = ip::parse_prefix(text) {
        return (Prefix(Some(prefix)), Value::NIL);
    }
    let fault = match text.rsplit_once('/').map(|(address, length)| (address, ip::parse_zoned(address), length)) {
        None => Some("no '/'".into()),
        Some((address, None, _)) => address_fault(address),
        Some((_, Some((_, "")), length)) => Some(match length.parse::<u32>() {
            Ok(number) if number.to_string() == length => "prefix length out of range".into(),
            _ => format!("bad bits after slash: {}", quoted(length)),
        }),
        Some(_) => Some("IPv6 zones cannot be present in a prefix".into()),
    };
    (Prefix(None), error(fault.map(|fault| format!("netip.ParsePrefix({}): {fault}", quoted(text)))))
}

impl From<Option<IpAddr>> for Addr {
    fn from(ip: Option<IpAddr>) -> Self {
        Self { ip, zone: String::new() }
    }
}

impl Addr {
    fn prefix(&self, length: i64) -> Prefix {
        Prefix(self.ip.zip(length.try_into().ok()).filter(|&(ip, length)| length <= ip::width(ip)))
    }

    /// Invalid past either end.
    fn stepped(&self, step: i128) -> Self {
        let next = |ip| {
            let bits = ip::to_bits(ip).checked_add_signed(step)?;
            Some(ip::with_bits(ip, bits)).filter(|&next| ip::to_bits(next) == bits)
        };
        self.ip.and_then(next).map_or_else(Self::default, |ip| Self { ip: Some(ip), zone: self.zone.clone() })
    }
}

impl fmt::Display for Addr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.ip, &*self.zone) {
            (None, _) => f.write_str("invalid IP"),
            (Some(ip), "") => write!(f, "{ip}"),
            (Some(ip), zone) => write!(f, "{ip}%{zone}"),
        }
    }
}

impl Object for Addr {
    fn go_type(&self) -> Type {
        Type::host(PATH, "Addr", || Definition::object(Self::default()).methods(address_method))
    }

    fn identity(&self) -> Option<String> {
        Some(self.to_string())
    }
}

fn address_method(name: &str) -> Option<Native> {
    let test = |test: fn(IpAddr) -> bool| native!(move |this: &Addr| this.ip.is_some_and(test));
    Some(match name {
        "String" => native!(|this: &Addr| this.to_string()),
        "MarshalText" => native!(|this: &Addr| {
            (bytes(this.ip.map(|_| this.to_string()).unwrap_or_default().as_bytes()), Value::NIL)
        }),
        "StringExpanded" => native!(|this: &Addr| match this.ip {
            Some(IpAddr::V6(ip)) => {
                let zone = if this.zone.is_empty() { "" } else { "%" };
                ip.segments().map(|segment| format!("{segment:04x}")).join(":") + zone + &this.zone
            }
            _ => this.to_string(),
        }),
        "IsValid" => test(|_| true),
        "Is4" => test(|ip| ip.is_ipv4()),
        "Is6" => test(|ip| ip.is_ipv6()),
        "Is4In6" => test(|ip| ip != ip.to_canonical()),
        "IsUnspecified" => native!(|this: &Addr| this.zone.is_empty() && this.ip.is_some_and(|ip| ip.is_unspecified())),
        "BitLen" => native!(|this: &Addr| this.ip.map_or(0, ip::width) as usize),
        "Zone" => native!(|this: &Addr| this.zone.as_str()),
        "WithZone" => native!(|this: &Addr, zone: &str| {
            Addr { ip: this.ip, zone: if this.ip.is_some_and(|ip| ip.is_ipv6()) { zone } else { "" }.into() }
        }),
        "Unmap" => native!(|this: &Addr| match this.ip.map(|ip| ip.to_canonical()) {
            Some(ip @ IpAddr::V4(_)) => Addr::from(Some(ip)),
            _ => this.clone(),
        }),
        "Compare" => native!(|this: &Addr, other: &Addr| this.cmp(other) as isize),
        "Less" => native!(|this: &Addr, other: &Addr| this < other),
        "Next" => native!(|this: &Addr| this.stepped(1)),
        "Prev" => native!(|this: &Addr| this.stepped(-1)),
        "AsSlice" => native!(|this: &Addr| this.ip.map_or(Value::NIL, |ip| bytes(&octets(ip)))),
        "As16" => native!(|this: &Addr| byte_array(&this.ip.map_or([0; 16], |ip| widened(ip).octets()))),
        "As4" => native!(|this: &Addr| match this.ip.map(|ip| ip.to_canonical()) {
            Some(IpAddr::V4(ip)) => byte_array(&ip.octets()),
            Some(_) => return Err(Stop::panic("As4 called on IPv6 address")),
            None => return Err(Stop::panic("As4 called on IP zero value")),
        }),
        "Prefix" => native!(|this: &Addr, length: i64| match (this.prefix(length), this.ip) {
            (Prefix(None), _) if length < 0 => (Prefix(None), error(Some("negative Prefix bits".into()))),
            (Prefix(None), Some(ip)) => {
                let family = if ip.is_ipv4() { 4 } else { 6 };
                (Prefix(None), error(Some(format!("prefix length {length} too large for IPv{family}"))))
            }
            (prefix, _) => (prefix.masked(), Value::NIL),
        }),
        _ => {
            let test = predicate(name)?;
            native!(move |this: &Addr| this.ip.is_some_and(|ip| test(ip.to_canonical())))
        }
    })
}

impl Prefix {
    fn masked(self) -> Self {
        Self(self.0.map(|(ip, length)| (ip::masked(ip, length), length)))
    }

    fn text(self) -> String {
        self.0.map_or("invalid Prefix".into(), |(ip, length)| format!("{ip}/{length}"))
    }

    fn overlaps(self, other: Self) -> bool {
        self.0.zip(other.0).is_some_and(|((a, m), (b, n))| ip::masked(a, m.min(n)) == ip::masked(b, m.min(n)))
    }
}

impl Object for Prefix {
    fn go_type(&self) -> Type {
        Type::host(PATH, "Prefix", || Definition::object(Self::default()).methods(prefix_method))
    }

    fn identity(&self) -> Option<String> {
        Some(self.text())
    }
}

fn prefix_method(name: &str) -> Option<Native> {
    Some(match name {
        "String" => native!(|this: &Prefix| this.text()),
        "MarshalText" => {
            native!(|this: &Prefix| { (bytes(this.0.map(|_| this.text()).unwrap_or_default().as_bytes()), Value::NIL) })
        }
        "IsValid" => native!(|this: &Prefix| this.0.is_some()),
        "Addr" => native!(|this: &Prefix| Addr::from(this.0.map(|(ip, _)| ip))),
        "Bits" => native!(|this: &Prefix| this.0.map_or(-1, |(_, length)| length as isize)),
        "IsSingleIP" => native!(|this: &Prefix| this.0.is_some_and(|(ip, length)| length == ip::width(ip))),
        "Masked" => native!(|this: &Prefix| this.masked()),
        "Overlaps" => native!(|this: &Prefix, other: &Prefix| this.overlaps(*other)),
        "Contains" => native!(|this: &Prefix, address: &Addr| {
            address.zone.is_empty() && this.overlaps(Prefix(address.ip.map(|ip| (ip, ip::width(ip)))))
        }),
        _ => return None,
    })
}
