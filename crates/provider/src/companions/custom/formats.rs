//! What each custom string type accepts, and which of its values mean the same.

use std::collections::BTreeMap;
use std::net::IpAddr;

use planlens_go::stdlib::net::hardware_address;
use planlens_go::stdlib::net::netip::{Addr, Prefix};
use planlens_go::stdlib::time::{Time, duration};
use planlens_go::{IntoGo, Value};
use planlens_golib::json::{self, Content, Node};
use planlens_golib::{ip, time};

type Parse = fn(&str) -> Value;

pub struct Format {
    pub package: &'static str,
    pub name: &'static str,
    /// As its error's title has it.
    pub title: &'static str,
    /// One spelling for all texts that mean the same. `None` if the text is invalid.
    pub canonical: fn(&str) -> Option<String>,
    pub has_semantic_equality: bool,
    /// The Go value of a text, which is zero if it is invalid, and what follows `Value` in the method that gives it.
    pub parsed: Option<(&'static str, Parse)>,
}

const JSON: Format = Format {
    package: "jsontypes",
    name: "Normalized",
    title: "JSON",
    canonical: |text| json::parse(text.as_bytes()).ok().map(|node| normalized(&node)),
    has_semantic_equality: true,
    parsed: None,
};

const ADDRESS: Format = Format {
    package: "iptypes",
    name: "IPAddress",
    title: "IP Address",
    canonical: |text| address(text, |_| true),
    has_semantic_equality: true,
    parsed: Some(("", |text| {
        let (ip, zone) = ip::parse_zoned(text).unzip();
        Addr { ip, zone: zone.unwrap_or_default().into() }.into_go()
    })),
};

const PREFIX: Format = Format {
    package: "cidrtypes",
    name: "IPPrefix",
    title: "IP CIDR",
    canonical: |text| prefix(text, |_| true),
    has_semantic_equality: true,
    parsed: Some(("", |text| Prefix(ip::parse_prefix(text)).into_go())),
};

pub const FORMATS: &[Format] = &[
    JSON,
    Format { name: "Exact", has_semantic_equality: false, ..JSON },
    Format {
        package: "timetypes",
        name: "RFC3339",
        title: "RFC3339",
        canonical: |text| Some(time::Time::parse(time::RFC3339, text).ok()?.format(time::RFC3339)),
        has_semantic_equality: true,
        parsed: Some(("Time", |text| Time(time::Time::parse(time::RFC3339, text).unwrap_or_default()).into_go())),
    },
    Format {
        package: "timetypes",
        name: "GoDuration",
        title: "Time Duration",
        canonical: |text| time::parse_duration(text).ok().map(time::format_duration),
        has_semantic_equality: true,
        parsed: Some(("", |text| duration(time::parse_duration(text).unwrap_or(0)))),
    },
    ADDRESS,
    Format {
        name: "IPv4Address",
        title: "IPv4 Address",
        canonical: |text| address(text, IpAddr::is_ipv4),
        has_semantic_equality: false,
        ..ADDRESS
    },
    Format { name: "IPv6Address", title: "IPv6 Address", canonical: |text| address(text, IpAddr::is_ipv6), ..ADDRESS },
    PREFIX,
    Format {
        name: "IPv4Prefix",
        title: "IPv4 CIDR",
        canonical: |text| prefix(text, IpAddr::is_ipv4),
        has_semantic_equality: false,
        ..PREFIX
    },
    Format { name: "IPv6Prefix", title: "IPv6 CIDR", canonical: |text| prefix(text, IpAddr::is_ipv6), ..PREFIX },
    Format {
        package: "hwtypes",
        name: "MACAddress",
        title: "MAC Address",
        canonical: |text| Some(format!("{:?}", ip::parse_mac(text)?)),
        has_semantic_equality: true,
        parsed: Some(("", |text| hardware_address(&ip::parse_mac(text).unwrap_or_default()))),
    },
];

fn address(text: &str, fits: fn(&IpAddr) -> bool) -> Option<String> {
    ip::parse_zoned(text).filter(|(ip, _)| fits(ip)).map(|(ip, zone)| format!("{ip}%{zone}"))
}

fn prefix(text: &str, fits: fn(&IpAddr) -> bool) -> Option<String> {
    ip::parse_prefix(text).filter(|(ip, _)| fits(ip)).map(|(ip, length)| format!("{ip}/{length}"))
}

/// Keys are sorted and the last of a name wins. Numbers keep their spelling, so `1.0` is not `1`.
fn normalized(node: &Node) -> String {
    match &node.content {
        Content::String(text) => format!("{text:?}"),
        Content::Array(elements) => format!("[{}]", elements.iter().map(normalized).collect::<Vec<_>>().join(",")),
        Content::Object(members) => {
            let mut sorted = BTreeMap::new();
            sorted.extend(members.iter().map(|(name, value)| (name, value)));
            let members = sorted.into_iter().map(|(name, value)| format!("{name:?}:{},", normalized(value)));
            format!("{{{}}}", members.collect::<String>())
        }
        _ => String::from_utf8_lossy(node.text).into(),
    }
}
