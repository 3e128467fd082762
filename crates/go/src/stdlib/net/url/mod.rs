//! Package `net/url`.

mod escape;
mod parse;
mod values;

use escape::Part;
use parse::{Fault, Fields};

use crate::stdlib::{error, error_type, path};
use crate::{Definition, Error, Field, Member, Native, Pointer, Result, Type, Value, native};

const PATH: &str = "net/url";

pub fn member(name: &str) -> Option<Member> {
    let part = if name.starts_with("Query") { Part::QUERY } else { Part::SEGMENT };
    let function = match name {
        "URL" => return Some(url_type().into()),
        "Userinfo" => return Some(user_type().into()),
        "Values" => return Some(values::values_type().into()),
        "Error" => return Some(url_error_type().into()),
        "Parse" => native!(|text: &str| parse_url(text)?),
        "ParseRequestURI" => native!(|text: &str| outcome(text, parse::reference(text, true))?),
        "ParseQuery" => native!(|go, query: &str| values::parse(go, query)?),
        "QueryEscape" | "PathEscape" => native!(move |text: &[u8]| part.escape(text)),
        "QueryUnescape" | "PathUnescape" => {
            native!(move |text: &str| part.unescape(text).map(crate::Str::from).map_err(Error::new))
        }
        "User" | "UserPassword" => native!(|..parts: Value| user(parts)),
        "JoinPath" => native!(|base: &str, ..parts: &str| match parse_url(base)? {
            (url, error) if error.is_nil() => (text(&joined(&url, &parts)?, None)?, error),
            (_, error) => (String::new(), error),
        }),
        _ => return None,
    };
    Some(function.into())
}

fn parse_url(text: &str) -> Result<(Value, Value)> {
    let (reference, fragment) = text.split_once('#').unwrap_or((text, ""));
    let fragment = parse::escaped(Part::FRAGMENT, ["Fragment", "RawFragment"], fragment);
    match parse::reference(reference, false) {
        Ok(fields) => outcome(text, fragment.map(|more| [fields, more].concat())),
        fault => outcome(reference, fault),
    }
}

fn outcome(text: &str, parsed: Result<Fields, Fault>) -> Result<(Value, Value)> {
    Ok(match parsed {
        Ok(fields) => (changed(&url_type().zero(), fields)?, Value::NIL),
        Err(fault) => {
            let fields = [("Op", Value::new("parse")), ("URL", Value::new(text)), ("Err", error(fault))];
            (Type::pointer(url_type()).zero(), Value::structure(url_error_type(), fields).boxed())
        }
    })
}

/// A pointer to a copy with these fields set.
fn changed(url: &Value, fields: Fields) -> Result<Value> {
    let copy = Pointer::new(url_type(), url.indirect()?);
    for (name, value) in fields {
        copy.field(name)?.store(value);
    }
    Ok(Value::new(copy))
}

fn url_error_type() -> Type {
    error_type(PATH, "Error", "%s %q: %s", &["Op", "URL", "Err"])
}

fn url_type() -> Type {
    Type::host(PATH, "URL", || {
        let names = "Scheme Opaque User Host Path Fragment RawQuery RawPath RawFragment ForceQuery OmitHost";
        let fields = names.split(' ').map(|name| match name {
            "User" => Field::new(name, Type::pointer(user_type())),
            "ForceQuery" | "OmitHost" => Field::new(name, Type::BOOL),
            _ => Field::new(name, Type::STRING),
        });
        Definition::new(Type::structure(fields.collect::<Vec<_>>())).pointer_methods(method)
    })
}

fn method(name: &str) -> Option<Native> {
    Some(match name {
        "String" => native!(|this: &Value| text(this, None)?),
        "Redacted" => native!(|this: &Value| text(this, Some("xxxxx"))?),
        "IsAbs" => native!(|this: &Value| !string(this, "Scheme")?.is_empty()),
        "EscapedPath" => native!(|this: &Value| escaped_path(this)?),
        "EscapedFragment" => native!(|this: &Value| escaped_fragment(this)?),
        "Query" => native!(|go, this: &Value| values::parse(go, &string(this, "RawQuery")?)?.0),
        "JoinPath" => native!(|this: &Value, ..parts: &str| joined(this, &parts)?),
        "Hostname" => native!(|this: &Value| host_and_port(this)?.0),
        "Port" => native!(|this: &Value| host_and_port(this)?.1),
        "RequestURI" => native!(|this: &Value| {
            let target = match (string(this, "Opaque")?, escaped_path(this)?) {
                (opaque, _) if opaque.starts_with("//") => format!("{}:{opaque}", string(this, "Scheme")?),
                (opaque, path) => [opaque, path].into_iter().find(|part| !part.is_empty()).unwrap_or("/".into()),
            };
            target + &query(this)?
        }),
        _ => return None,
    })
}

fn string(url: &Value, field: &str) -> Result<String> {
    url.field(field)?.to()
}

fn host_and_port(url: &Value) -> Result<(String, String)> {
    let both = string(url, "Host")?;
    let colon = both.rfind(':').filter(|&colon| parse::is_port(&both[colon..]));
    let (host, port) = colon.map_or((&*both, ""), |colon| (&both[..colon], &both[colon + 1..]));
    Ok((host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host).into(), port.into()))
}

fn escaped_path(url: &Value) -> Result<String> {
    Ok(match url.field("Path")?.to::<&[u8]>()? {
        b"*" => "*".into(),
        path => Part::PATH.escape_as_written(path, &string(url, "RawPath")?),
    })
}

fn escaped_fragment(url: &Value) -> Result<String> {
    Ok(Part::FRAGMENT.escape_as_written(url.field("Fragment")?.to()?, &string(url, "RawFragment")?))
}

fn query(url: &Value) -> Result<String> {
    let query = string(url, "RawQuery")?;
    Ok(if query.is_empty() && !url.field("ForceQuery")?.to::<bool>()? { query } else { format!("?{query}") })
}

fn text(url: &Value, password: Option<&str>) -> Result<String> {
    let (scheme, opaque, path) = (string(url, "Scheme")?, string(url, "Opaque")?, escaped_path(url)?);
    let (user, host) = (url.field("User")?, Part::HOST.escape(url.field("Host")?.to()?));
    let authority = if user.is_nil() { host.clone() } else { format!("{}@{host}", user_text(&user, password)?) };
    let body = match (scheme.is_empty(), authority.is_empty()) {
        _ if !opaque.is_empty() => opaque,
        (_, false) if !host.is_empty() && !path.is_empty() && !path.starts_with('/') => format!("//{authority}/{path}"),
        (true, true) if parse::first_segment_has_colon(&path) => format!("./{path}"),
        (relative, true) if relative || path.is_empty() || url.field("OmitHost")?.to()? => path,
        _ => format!("//{authority}{path}"),
    };
    let fragment = escaped_fragment(url)?;
    let mark = |mark, part: &str| if part.is_empty() { "" } else { mark };
    Ok([&scheme, mark(":", &scheme), &body, &query(url)?, mark("#", &fragment), &fragment].concat())
}

fn joined(url: &Value, parts: &[&str]) -> Result<Value> {
    let base = escaped_path(url)?;
    let mut path = path::join(&[&["/", &base], parts].concat());
    if parts.last().unwrap_or(&&*base).ends_with('/') && !path.ends_with('/') {
        path.push('/');
    }
    let path = if base.starts_with('/') { &path } else { &path[1..] };
    changed(url, parse::escaped(Part::PATH, ["Path", "RawPath"], path).unwrap_or_default())
}

/// A `*url.Userinfo`, from a name and perhaps a password.
fn user(parts: Vec<Value>) -> Value {
    Value::structure(user_type(), [("parts", Value::slice(Type::slice(Type::STRING), parts))]).boxed()
}

fn user_parts(user: &Value) -> Result<Vec<crate::Str>> {
    if user.is_nil() { Ok(Vec::new()) } else { user.field("parts")?.to() }
}

fn user_text(user: &Value, password: Option<&str>) -> Result<String> {
    let mut parts: Vec<_> = user_parts(user)?.iter().map(|part| Part::USER.escape(part)).collect();
    if let Some((shown, password)) = parts.get_mut(1).zip(password) {
        *shown = password.into();
    }
    Ok(parts.join(":"))
}

fn user_type() -> Type {
    Type::host(PATH, "Userinfo", || {
        Definition::new(Type::structure([Field::new("parts", Type::slice(Type::STRING))])).pointer_methods(|name| {
            Some(match name {
                "String" => native!(|this: &Value| user_text(this, None)?),
                "Username" => native!(|this: &Value| user_parts(this)?.first().cloned().unwrap_or_default()),
                "Password" => native!(|this: &Value| {
                    let password = user_parts(this)?.get(1).cloned();
                    (password.clone().unwrap_or_default(), password.is_some())
                }),
                _ => return None,
            })
        })
    })
}
