use planlens_value::convert::convert;
use planlens_value::{Number, Type, Value};

use super::builtin::{Parameter, STRINGS, Shape, any, function, text};
use super::decimal::Decimal;
use super::encoding::to_json;
use super::strings::{characters, starting_with};
use super::{Argument, Builtin, Failure, Outcome, string, unknown};
use crate::eval::access::child_at;
use crate::limits::Limit;

const PARAMETERS: &[Parameter] = &[text("format"), any("args").or_null().or_unknown()];

pub const TABLE: &[Builtin] = &[
    function("format", PARAMETERS, Shape::String, format_one).variadic(),
    function("formatlist", PARAMETERS, STRINGS, format_each).variadic(),
];

fn format_one(arguments: &[Value]) -> Outcome {
    let (format, values) = (arguments[0].text(), &arguments[1..]);
    if !values.iter().all(Value::is_wholly_known) {
        return Ok(starting_with(Value::unknown(Type::String), format.split_once('%').unwrap_or_default().0));
    }
    Ok(string(&formatted(format, values)?))
}

/// Sequences are read in step, and any other argument is repeated.
fn format_each(arguments: &[Value]) -> Outcome {
    let (format, values) = (arguments[0].text(), &arguments[1..]);
    let is_list = |value: &Value| value.type_ref().is_sequence() && !value.is_null();
    let mut lengths =
        (1..).zip(values).filter(|(_, value)| is_list(value)).filter_map(|(at, list)| Some((at, list.known_length()?)));
    let length = lengths.next().map_or(1, |(_, length)| length);
    if let Some((position, _)) = lengths.find(|(_, other)| *other != length) {
        return Err(Failure::argument(position, "its length differs from that of an earlier list"));
    }
    let is_open = |value: &Value| match value.type_ref() {
        Type::Dynamic => value.is_pending(),
        _ => is_list(value) && (value.is_pending() || value.known_length().is_none()),
    };
    if values.iter().any(is_open) {
        return unknown(Type::list(Type::String));
    }
    let (mut results, mut bytes) = (Vec::new(), 0);
    for position in 0..length {
        let pick =
            |value: &Value| child_at(value, position).filter(|_| is_list(value)).unwrap_or_else(|| value.clone());
        let row: Vec<_> = values.iter().map(pick).collect();
        let result = match row.iter().all(Value::is_wholly_known) {
            true => string(&formatted(format, &row)?),
            false => Value::pending(Type::String, &row).never_null(),
        };
        bytes += result.text().len();
        Limit::on_text(bytes)?;
        results.push(result);
    }
    Ok(Value::list(Type::String, results))
}

fn formatted(mut rest: &str, values: &[Value]) -> Result<String, Failure> {
    let (mut result, mut next, mut used) = (String::new(), 0, 0);
    while let Some((plain, after)) = rest.split_once('%') {
        result.push_str(plain);
        if let Some(after) = after.strip_prefix('%') {
            result.push('%');
            rest = after;
            continue;
        }
        let verb;
        (verb, rest) = Verb::parse(after).ok_or_else(|| Failure::call("a % starts no valid verb"))?;
        let position = verb.argument.unwrap_or(next);
        Limit::on_text(result.len().saturating_add(verb.width).saturating_add(verb.precision.unwrap_or(0)))?;
        result +=
            &verb.apply(values.get(position).ok_or_else(|| Failure::call("there are more verbs than arguments"))?)?;
        next = position + 1;
        used = used.max(next);
    }
    if used < values.len() {
        return Err(Failure::argument(used + 1, "no verb uses this argument"));
    }
    Ok(result + rest)
}

/// `%-08.3[2]f`
struct Verb<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    argument: Option<usize>,
    letter: char,
}

impl<'a> Verb<'a> {
    /// From just after the `%`. Also gives the text that follows.
    fn parse(text: &'a str) -> Option<(Self, &'a str)> {
        let number = |text: &'a str| {
            let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
            (if digits.is_empty() { 0 } else { digits.parse().unwrap_or(usize::MAX) }, rest)
        };
        let (flags, rest) = text.split_at(text.find(|c| !"0#-+ ".contains(c))?);
        let (width, rest) = number(rest);
        let (precision, rest) =
            rest.strip_prefix('.').map(number).map_or((None, rest), |(digits, rest)| (Some(digits), rest));
        let (argument, rest) = match rest.strip_prefix('[').map(number) {
            Some((index, rest)) => (Some(index.checked_sub(1)?), rest.strip_prefix(']')?),
            None => (None, rest),
        };
        let letter = rest.chars().next().filter(char::is_ascii_alphabetic)?;
        Some((Self { flags, width, precision, argument, letter }, &rest[1..]))
    }

    fn apply(&self, value: &Value) -> Result<String, Failure> {
        let unsuitable = || Failure::Call(format!("an argument does not suit %{}", self.letter));
        let to = |ty| convert(value, &ty).ok().filter(Value::is_present).ok_or_else(unsuitable);
        let number = || to(Type::Number)?.as_number().cloned().ok_or_else(unsuitable);
        let text = || {
            let count = self.precision.filter(|count| *count > 0).unwrap_or(usize::MAX);
            to(Type::String).map(|text| String::from_iter(characters(text.text()).take(count)))
        };
        Ok(match (self.letter, value.as_number()) {
            ('v', Some(number)) if !self.has('#') => {
                self.padded(&Verb { flags: "", width: 0, precision: None, letter: 'g', ..*self }.float(number)?)
            }
            ('v', _) => match value.as_str().filter(|_| !self.has('#')) {
                Some(text) => self.padded(text),
                None => self.padded(&to_json(value)?),
            },
            ('s', _) => self.padded(&text()?),
            ('q', _) => self.padded(&to_json(&string(&text()?))?),
            ('t', _) => to(Type::Bool)?.to_string(),
            ('b' | 'd' | 'o' | 'x' | 'X', _) => self.integer(&number()?).ok_or_else(unsuitable)?,
            ('e' | 'E' | 'f' | 'g' | 'G', _) => self.float(&number()?)?,
            _ => return Err(Failure::Call(format!("%{} is not a verb", self.letter))),
        })
    }

    fn integer(&self, number: &Number) -> Option<String> {
        let (radix, marker) = match self.letter {
            'b' => (2, "0b"),
            'o' => (8, "0"),
            'd' => (10, ""),
            _ => (16, "0x"),
        };
        let digits = number.to_big_int().filter(|_| number.is_integer())?.magnitude().to_str_radix(radix);
        if self.precision == Some(0) && digits == "0" {
            return Some(String::new());
        }
        let zeros = "0".repeat(self.precision.unwrap_or(0).saturating_sub(digits.len()));
        let lead = [self.sign(number), if self.has('#') { marker } else { "" }].concat();
        Some(self.numeral(&lead, &(zeros + &digits), self.precision.is_none() && !self.has('-')))
    }

    fn float(&self, number: &Number) -> Result<String, Failure> {
        if number.is_infinite() {
            return Ok(self.numeral(
                Some(self.sign(number)).filter(|sign| !sign.is_empty()).unwrap_or("+"),
                "Inf",
                false,
            ));
        }
        let digits = match (self.letter, self.precision) {
            ('g' | 'G', None) => Decimal::shortest(number).general(None),
            ('g' | 'G', digits) => Decimal::exact(number)?.general(digits),
            ('f', places) => Decimal::exact(number)?.fixed(places.unwrap_or(6)),
            (_, places) => Decimal::exact(number)?.scientific(places.unwrap_or(6)),
        };
        Ok(self.numeral(self.sign(number), &digits, true))
    }

    fn sign(&self, number: &Number) -> &'static str {
        // An integer has no negative zero.
        if number.is_negative() && (*number != 0.into() || "eEfgG".contains(self.letter)) {
            "-"
        } else {
            ["+", " "].into_iter().find(|sign| self.flags.contains(sign)).unwrap_or("")
        }
    }

    /// Zeros go between the sign and the digits.
    fn numeral(&self, lead: &str, digits: &str, takes_zeros: bool) -> String {
        let gap = self.width.saturating_sub(lead.len() + digits.len());
        let text = match (self.has('0') && takes_zeros, self.has('-')) {
            (true, _) => [lead, &"0".repeat(gap), digits].concat(),
            (false, true) => [lead, digits, &" ".repeat(gap)].concat(),
            (false, false) => [&" ".repeat(gap), lead, digits].concat(),
        };
        if self.letter.is_ascii_uppercase() && digits != "Inf" { text.to_ascii_uppercase() } else { text }
    }

    fn padded(&self, text: &str) -> String {
        let gap = self.width - characters(text).take(self.width).count();
        let padding = if self.has('0') { "0" } else { " " }.repeat(gap);
        if self.has('-') { [text, &padding].concat() } else { padding + text }
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }
}
