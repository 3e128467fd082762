use std::net::IpAddr;

use num_bigint::BigInt;
use planlens_golib::ip;
use planlens_value::{Type, Value};

use super::builtin::{STRINGS, Shape, function, number, text};
use super::{Argument, Builtin, Failure, Outcome, string};

pub const TABLE: &[Builtin] = &[
    function("cidrhost", &[text("prefix"), number("hostnum")], Shape::String, host),
    function("cidrnetmask", &[text("prefix")], Shape::String, netmask),
    function("cidrsubnet", &[text("prefix"), number("newbits"), number("netnum")], Shape::String, subnet),
    function("cidrsubnets", &[text("prefix"), number("newbits")], STRINGS, subnets).variadic(),
];

struct Network {
    first: IpAddr,
    length: u32,
}

impl Network {
    /// Terraform still takes leading zeros in an IPv4 address, and reads them as decimal.
    fn parse(value: &Value) -> Result<Self, Failure> {
        let octet = |part: &str| part.parse::<u8>().map_or_else(|_| part.to_owned(), |octet| octet.to_string());
        let (address, length) = value.text().split_once('/').unwrap_or_default();
        let text = format!("{}/{length}", Vec::from_iter(address.split('.').map(octet)).join("."));
        let (address, length) =
            ip::parse_cidr(&text).ok_or_else(|| Failure::call("a prefix such as 10.0.0.0/16 is required"))?;
        Ok(Self { first: ip::masked(address, length), length })
    }

    /// How many addresses a subnet holds, if the prefix can grow by that many bits.
    fn size(&self, new_bits: i64) -> Result<BigInt, Failure> {
        let left = i64::from(ip::width(self.first) - self.length)
            .checked_sub(new_bits)
            .filter(|left| *left >= 0 && new_bits >= 0);
        left.map(|left| BigInt::from(1) << left)
            .ok_or_else(|| Failure::call("the address has no room for a prefix of that length"))
    }

    fn address(&self, offset: &BigInt) -> Result<String, Failure> {
        let size = self.size(0)?;
        let offset = u128::try_from(offset).ok().filter(|_| *offset < size);
        let offset = offset.ok_or_else(|| Failure::call("the network is too small for that"))?;
        Ok(ip::format(ip::with_bits(self.first, ip::to_bits(self.first) + offset)))
    }

    fn subnet(&self, offset: &BigInt, new_bits: i64) -> Outcome {
        Ok(string(&format!("{}/{}", self.address(offset)?, i64::from(self.length) + new_bits)))
    }
}

fn integer(value: &Value) -> Result<BigInt, Failure> {
    let whole = value.as_number().filter(|number| number.is_integer()).and_then(|number| number.to_big_int());
    whole.ok_or_else(|| Failure::call("a whole number is required"))
}

/// A negative number counts from the end.
fn host(arguments: &[Value]) -> Outcome {
    let (network, number) = (Network::parse(&arguments[0])?, integer(&arguments[1])?);
    Ok(string(&network.address(&if number < BigInt::ZERO { network.size(0)? + number } else { number })?))
}

fn netmask(arguments: &[Value]) -> Outcome {
    let network = Network::parse(&arguments[0])?;
    if !network.first.is_ipv4() {
        return Err(Failure::call("only an IPv4 network has a netmask"));
    }
    Ok(string(&ip::format(ip::masked(IpAddr::from([255; 4]), network.length))))
}

fn subnet(arguments: &[Value]) -> Outcome {
    let (network, new_bits) = (Network::parse(&arguments[0])?, arguments[1].whole()?);
    let (number, length) = (integer(&arguments[2])?, i64::from(network.length).saturating_add(new_bits));
    if new_bits >= 0 && number >= BigInt::ZERO {
        return network.subnet(&(number * network.size(new_bits)?), new_bits);
    }
    // Terraform lets negative numbers through, and takes the magnitude of what their bits make of the address.
    let everything = Network { first: ip::masked(network.first, 0), length: 0 };
    let offset = number * everything.size(length)?;
    if new_bits >= 0 && -&offset >= network.size(0)? {
        return network.subnet(&offset, new_bits);
    }
    let bits = (BigInt::from(ip::to_bits(network.first)) | offset).into_parts().1;
    everything.subnet(&bits.into(), length)
}

/// Each subnet starts at the next address that is aligned to its size.
fn subnets(arguments: &[Value]) -> Outcome {
    let network = Network::parse(&arguments[0]).map_err(|failure| failure.blaming(0))?;
    let mut free = BigInt::ZERO;
    let mut next = |new_bits: &Value| {
        let new_bits =
            Some(new_bits.whole()?).filter(|bits| *bits > 0).ok_or_else(|| Failure::call("it must be 1 or more"))?;
        let size = network.size(new_bits)?;
        let start = (&free + &size - 1) / &size * &size;
        free = &start + size;
        network.subnet(&start, new_bits)
    };
    let each =
        (1..arguments.len()).map(|position| next(&arguments[position]).map_err(|failure| failure.blaming(position)));
    Ok(Value::list(Type::String, each.collect::<Result<_, _>>()?))
}
