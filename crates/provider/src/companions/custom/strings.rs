//! Custom strings: their constructors, and their values' own methods.

use planlens_engine::Diagnostic;
use planlens_go::stdlib::time::Time;
use planlens_go::{Go, Member, Native, Pointer, Result, Stop, Value, native};
use planlens_golib::{json, time};

use super::formats::{FORMATS, Format};
use super::{Custom, base};
use crate::framework::attr::{Attr, types};
use crate::framework::diag::{self, Diag};
use crate::framework::path::GoPath;
use crate::framework::{Family, Raw, RawType, function};

pub fn member(package: &'static str, name: &str) -> Option<Member> {
    FORMATS.iter().filter(|format| package.ends_with(format.package)).find_map(|format| {
        let custom = Custom { package, name: format.name, family: Family::String, methods: method };
        match name.strip_prefix("New") {
            Some(rest) => constructor(format, custom, rest.strip_prefix(format.name)?).map(Member::from),
            None => custom.declared(name),
        }
    })
}

/// `kind` is what follows the type's name, such as `PointerValueMust`.
fn constructor(format: &'static Format, custom: Custom, kind: &str) -> Option<Native> {
    let make = move |raw: Raw| custom.value(Value::new(Attr::new(&types::unfilled(Family::String), raw)));
    let spell: fn(&Value) -> Result<String> = match (format.name, kind) {
        (_, "Null") => return Some(native!(move || make(Raw::null(RawType::String)))),
        (_, "Unknown") => return Some(native!(move || make(Raw::unknown(RawType::String)))),
        ("RFC3339", "TimeValue" | "TimePointerValue") => |time| Ok(time.to::<&Time>()?.wall()?.format(time::RFC3339)),
        ("GoDuration", "Value" | "PointerValue") => |nanos| nanos.to().map(time::format_duration),
        (_, "Value" | "PointerValue") if format.package != "timetypes" => |text| text.to(),
        _ => {
            let must = kind.ends_with("Must");
            let kinds = ["Value", "PointerValue", "ValueFromString", "ValueFromPointerString"];
            kinds.contains(&kind.trim_end_matches("Must")).then_some(())?;
            return Some(native!(move |text: Option<String>| {
                let refusal = text.as_deref().map(|text| format.refusal(text)).transpose()?.flatten();
                let value = make(match (text, &refusal) {
                    (_, Some(refusal)) if must => return Err(Stop::panic(&refusal.summary)),
                    (_, Some(_)) => Raw::unknown(RawType::String),
                    (text, None) => text.map_or(Raw::null(RawType::String), Raw::string),
                });
                if must { value } else { Value::new((value, diag::to_go(Vec::from_iter(refusal)))) }
            }));
        }
    };
    Some(native!(move |given: &Value| {
        make(if given.is_nil() { Raw::null(RawType::String) } else { Raw::string(spell(&given.indirect()?)?) })
    }))
}

impl Format {
    fn canonical_form(&self, text: &str) -> Result<Option<String>> {
        match (self.canonical)(text) {
            None if self.parsed.is_none() && matches!(json::parse(text.as_bytes()), Err(json::Error::TooDeep)) => {
                Err(Stop::unsupported("JSON that is nested so deeply"))
            }
            canonical => Ok(canonical),
        }
    }

    /// The text is not quoted, since it could be secret.
    fn refusal(&self, text: &str) -> Result<Option<Diagnostic>> {
        let (title, detail) = (
            format!("Invalid {} String Value", self.title),
            format!("The string is not in the {} format.", self.title),
        );
        Ok(self.canonical_form(text)?.is_none().then(|| Diagnostic::error(title, detail)))
    }

    fn refusal_of(&self, value: &Value) -> Result<Option<Diagnostic>> {
        text_of(value)?.map_or(Ok(None), |text| self.refusal(&text))
    }

    /// For a method that needs a valid value.
    fn failure(&self, method: &str) -> Value {
        let title = match self.name {
            "GoDuration" => "Go Duration ValueDuration Error".into(),
            name if self.parsed.is_none() => format!("{name} JSON {method} Error"),
            name => format!("{name} {method} Error"),
        };
        diag::to_go(vec![Diagnostic::error(title, format!("The {} value is null, unknown or unfit.", self.name))])
    }
}

/// `None` for null and unknown.
fn text_of(value: &Value) -> Result<Option<String>> {
    Ok(base(value)?.to::<&Attr>()?.raw.as_str().map(String::from))
}

fn method(custom: Custom, name: &str) -> Option<Native> {
    let format = FORMATS.iter().find(|format| format.name == custom.name)?;
    Some(match name {
        "ValidateAttribute" => native!(move |go, this: &Value, _, request: &Value, response: Pointer| {
            if let Some(refusal) = format.refusal_of(this)? {
                let path = request.field("Path")?.to::<&GoPath>()?.path.clone();
                diag::append(go, &response.field("Diagnostics")?, vec![Value::new(Diag(refusal.about(&path)))])?;
            }
        }),
        "ValidateParameter" => native!(move |this: &Value, _, request: &Value, response: Pointer| {
            if let Some(Diagnostic { summary, detail, .. }) = format.refusal_of(this)? {
                let position = request.field("Position")?.to()?;
                response.field("Error")?.store(function::error(&format!("{summary}: {detail}"), Some(position)));
            }
        }),
        "StringSemanticEquals" if format.has_semantic_equality => {
            native!(move |this: &Value, _, other: &Value| semantically_equal(format, this, other)?)
        }
        "Unmarshal" if format.parsed.is_none() => native!(move |go, this: &Value, target: Value| {
            let is_decoded = text_of(this)?.map_or(Ok(false), |text| unmarshal(go, text, target))?;
            if is_decoded { diag::to_go(Vec::new()) } else { format.failure("Unmarshal") }
        }),
        _ => {
            let (suffix, parse) = format.parsed?;
            let name = (name.strip_prefix("Value")?.strip_prefix(format.name)? == suffix).then(|| name.to_owned())?;
            native!(move |this: &Value| {
                let text = text_of(this)?.unwrap_or_default();
                (
                    parse(&text),
                    if format.refusal(&text)?.is_none() { diag::to_go(Vec::new()) } else { format.failure(&name) },
                )
            })
        }
    })
}

/// Invalid JSON is an error. Any other invalid text reads as its type's zero value.
fn semantically_equal(format: &Format, this: &Value, other: &Value) -> Result<(bool, Value)> {
    let refuse = |detail| (false, diag::to_go(vec![Diagnostic::error("Semantic Equality Check Error", detail)]));
    if other.known()?.ty != this.ty {
        return Ok(refuse(format!("A {} cannot be compared with a {}.", this.ty, other.ty)));
    }
    let [ours, theirs] = [this, other].map(|value| format.canonical_form(&text_of(value)?.unwrap_or_default()));
    Ok(match (ours?, theirs?) {
        (None, _) | (_, None) if format.parsed.is_none() => refuse("One of the values is not JSON.".into()),
        (ours, theirs) => (ours == theirs, diag::to_go(Vec::new())),
    })
}

fn unmarshal(go: &mut Go, text: String, target: Value) -> Result<bool> {
    let Some(Member::Value(function)) = go.member("encoding/json", "Unmarshal")? else { return Ok(false) };
    Ok(go.call(&function, &[Value::new(text), target])?.known()?.is_nil())
}
