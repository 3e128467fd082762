use planlens_golib::time::{RFC3339, Time};
use planlens_value::convert::convert;
use planlens_value::{MAX_DEPTH, Number, Str, Type, Value};
use rustc_hash::FxHashMap;
use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};

use crate::functions::{Failure, Outcome, string};
use crate::limits::Limit;

pub fn decode(text: &str) -> Outcome {
    let mut reader = Reader { parser: Parser::new_from_str(text), anchors: FxHashMap::default(), count: 0 };
    let mut documents = Vec::new();
    loop {
        match reader.next()? {
            Event::StreamEnd => break,
            Event::DocumentStart(_) => documents.extend(reader.node(0)?),
            _ => {}
        }
    }
    documents
        .pop()
        .filter(|_| documents.is_empty())
        .ok_or_else(|| Failure::call("exactly one YAML document is required"))
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    anchors: FxHashMap<usize, Value>,
    count: usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<Event<'a>, Failure> {
        self.count += 1;
        Limit::on_values(self.count)?;
        let event = self.parser.next_event().transpose();
        let event = event.map_err(|error| match error.info().contains("recursion limit") {
            true => Limit::Depth.into(),
            false => Failure::Call(format!("the text is not valid YAML, at line {}", error.marker().line())),
        })?;
        Ok(event.map_or(Event::StreamEnd, |(event, _)| event))
    }

    /// None at the end of a collection.
    fn node(&mut self, depth: usize) -> Result<Option<Value>, Failure> {
        let (value, anchor) = match self.next()? {
            _ if depth > MAX_DEPTH => return Err(Limit::Depth.into()),
            Event::Alias(anchor) => {
                (self.anchors.get(&anchor).cloned().ok_or_else(|| Failure::call("an alias is within its anchor"))?, 0)
            }
            Event::Scalar(text, style, anchor, tag) => {
                (scalar(&text, style, tag.as_ref().map(|tag| tag.suffix.as_str()))?, anchor)
            }
            Event::SequenceStart(anchor, _) => {
                let elements = std::iter::from_fn(|| self.node(depth + 1).transpose());
                (Value::tuple(elements.collect::<Result<_, _>>()?), anchor)
            }
            Event::MappingStart(anchor, _) => (self.mapping(depth + 1)?, anchor),
            _ => return Ok(None),
        };
        Limit::on_shape(&value)?;
        self.anchors.insert(anchor, value.clone());
        Ok(Some(value))
    }

    fn mapping(&mut self, depth: usize) -> Outcome {
        let mut entries: Vec<(Str, Value)> = Vec::new();
        while let Some(key) = self.node(depth)? {
            let value = self.node(depth)?.unwrap_or(Value::null(Type::Dynamic));
            match convert(&key, &Type::String).ok().as_ref().and_then(Value::as_str) {
                Some("<<") if value.type_ref().is_mapping() => {
                    self.count += value.elements().len();
                    entries.extend(value.entries().map(|(key, value)| (key.clone(), value.clone())));
                }
                Some("<<") => return Err(Failure::call("only one mapping can be merged with <<")),
                Some(key) => entries.push((key.into(), value)),
                None => return Err(Failure::call("a key must be a string")),
            }
        }
        Ok(Value::object(entries))
    }
}

fn scalar(text: &str, style: ScalarStyle, tag: Option<&str>) -> Outcome {
    match tag {
        Some("str" | "binary") => Ok(string(text)),
        None | Some("null" | "bool" | "int" | "float" | "timestamp") => {
            Ok(Some(text).filter(|_| style == ScalarStyle::Plain).and_then(implied).unwrap_or_else(|| string(text)))
        }
        Some(_) => Err(Failure::call("a tag is not supported")),
    }
}

/// What unquoted text stands for, if not for itself.
fn implied(text: &str) -> Option<Value> {
    let integer = |digits, radix| i64::from_str_radix(digits, radix).ok().map(Value::number);
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::null(Type::Dynamic)),
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => Some(Value::bool(true)),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            Some(Value::bool(false))
        }
        _ if matches!(text.trim_start_matches(['+', '-']), ".inf" | ".Inf" | ".INF") => {
            Number::parse(if text.starts_with('-') { "-Inf" } else { "Inf" }).ok().map(Value::number)
        }
        _ if let Some(digits) = text.strip_prefix("0x") => integer(digits, 16),
        _ if let Some(digits) = text.strip_prefix("0o") => integer(digits, 8),
        _ => Number::parse(text)
            .ok()
            .filter(|number| !number.is_infinite())
            .map(Value::number)
            .or_else(|| timestamp(text)),
    }
}

fn timestamp(text: &str) -> Option<Value> {
    const LAYOUTS: [&str; 4] = ["2006-1-2T15:4:5Z07:00", "2006-1-2t15:4:5Z07:00", "2006-1-2 15:4:5", "2006-1-2"];
    LAYOUTS.iter().find_map(|layout| Time::parse(layout, text).ok()).map(|time| string(&time.format(RFC3339)))
}
