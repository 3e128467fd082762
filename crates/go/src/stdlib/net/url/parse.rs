//! `url.Parse`.

use planlens_golib::ip;

use super::escape::Part;
use crate::Value;
use crate::stdlib::text::quoted;

/// Fields of a `url.URL`, by name.
pub type Fields = Vec<(&'static str, Value)>;

/// A message, if it is known.
pub type Fault = Option<String>;

/// A reference without its fragment. In a request it must be absolute, or an absolute path.
pub fn reference(text: &str, in_request: bool) -> Result<Fields, Fault> {
    let refuse = |message: &str| Err(Some(message.into()));
    let is_scheme = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    };
    let (scheme, rest) = text.split_once(':').filter(|(name, _)| is_scheme(name)).unwrap_or(("", text));
    let (rest, query) = rest.split_once('?').map_or((rest, None), |(rest, query)| (rest, Some(query)));
    let scheme = scheme.to_ascii_lowercase();
    let mut fields = vec![
        ("Scheme", Value::string(&scheme)),
        ("RawQuery", Value::new(query.unwrap_or_default())),
        ("ForceQuery", Value::new(query == Some(""))),
    ];
    let (is_relative, is_rooted) = (scheme.is_empty(), rest.starts_with('/'));
    let path = match rest.strip_prefix("//") {
        _ if text.bytes().any(|byte| byte.is_ascii_control()) => {
            return refuse("net/url: invalid control character in URL");
        }
        _ if text == "*" => return Ok(vec![("Path", Value::new(text))]),
        _ if text.starts_with(':') => return refuse("missing protocol scheme"),
        Some(below) if !is_relative || !in_request && !below.starts_with('/') => {
            let (host, path) = below.split_at(below.find('/').unwrap_or(below.len()));
            fields.extend(authority(host, matches!(&*scheme, "http" | "https"))?);
            path
        }
        _ if !is_relative => {
            fields.push(if is_rooted { ("OmitHost", Value::new(true)) } else { ("Opaque", Value::new(rest)) });
            if is_rooted { rest } else { "" }
        }
        _ if in_request && !is_rooted => {
            return refuse(if text.is_empty() { "empty url" } else { "invalid URI for request" });
        }
        _ if first_segment_has_colon(rest) => return refuse("first path segment in URL cannot contain colon"),
        _ => rest,
    };
    fields.extend(escaped(Part::PATH, ["Path", "RawPath"], path)?);
    Ok(fields)
}

pub fn first_segment_has_colon(path: &str) -> bool {
    path.chars().find(|rune| matches!(rune, '/' | ':')) == Some(':')
}

/// The meaning of a text, and the text itself unless it is the usual spelling.
pub fn escaped(part: Part, [plain, raw]: [&'static str; 2], text: &str) -> Result<Fields, Fault> {
    let meant = part.unescape(text)?;
    let unusual = if part.escape(&meant) == text { "" } else { text };
    Ok(vec![(plain, Value::string(meant)), (raw, Value::new(unusual))])
}

fn authority(text: &str, is_web: bool) -> Result<Fields, Fault> {
    let (user, host) = text.rsplit_once('@').map_or((None, text), |(user, host)| (Some(user), host));
    let mut fields = vec![("Host", Value::string(self::host(host, is_web)?))];
    if let Some(user) = user {
        if !user.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._:~!$&'()*+,;=%@".contains(&byte)) {
            return Err(Some("net/url: invalid userinfo".into()));
        }
        let parts = user.splitn(2, ':').map(|part| Part::USER.unescape(part).map(Value::string));
        fields.push(("User", super::user(parts.collect::<Result<_, _>>()?)));
    }
    Ok(fields)
}

/// Other schemes than the web's may list several hosts with their ports.
fn host(text: &str, is_web: bool) -> Result<Vec<u8>, Fault> {
    const NOT_AN_ADDRESS: &str = "invalid IP-literal";
    let bracket = text.rfind('[');
    let port = match bracket {
        Some(0) => text.rfind(']').ok_or("missing ']' in host".to_owned())? + 1,
        Some(_) => return Err(Some(NOT_AN_ADDRESS.into())),
        None => if is_web { text.find(':') } else { text.rfind(':') }.unwrap_or(text.len()),
    };
    if !is_port(&text[port..]) {
        return Err(Some(format!("invalid port {} after host", quoted(&text[port..]))));
    }
    let host = Part::HOST.unescape(text)?;
    if bracket.is_some() && ip::parse_zoned(&text[1..port - 1]).ok_or(None)?.0.is_ipv4() {
        return Err(Some(NOT_AN_ADDRESS.into()));
    }
    Ok(host)
}

/// Nothing, or a colon and any digits.
pub fn is_port(text: &str) -> bool {
    text.is_empty() || text.strip_prefix(':').is_some_and(|port| port.bytes().all(|byte| byte.is_ascii_digit()))
}
