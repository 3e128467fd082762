//! `mail.ParseAddress`, for the common forms of address.

use crate::stdlib::error;
use crate::{Definition, Field, Member, Stop, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "Address" => address_type().into(),
        "ParseAddress" => native!(|text: &str| {
            let text = text.trim_matches([' ', '\t']);
            let (name, address) = text.strip_suffix('>').and_then(|text| text.split_once('<')).unwrap_or(("", text));
            let words: Vec<_> = name.split(' ').filter(|word| !word.is_empty()).collect();
            let is_dotted = |text: &str| text.split('.').all(is_atom);
            if address.split_once('@').is_some_and(|(user, domain)| is_dotted(user) && is_dotted(domain))
                && words.iter().all(|word| is_atom(word) && !word.starts_with("=?"))
            {
                let fields = [("Name", Value::new(words.join(" "))), ("Address", Value::new(address))];
                return Ok((Value::structure(address_type(), fields).boxed(), Value::NIL));
            }
            let message = match text {
                "" => Some("mail: no address".into()),
                _ if is_dotted(text) => Some("mail: missing '@' or angle-addr".into()),
                _ if !text.contains('@') || !text.contains(['"', '(', '<', '[', ':', ' ', '\t']) => None,
                _ => return Err(Stop::unsupported("such a mail address")),
            };
            (Type::pointer(address_type()).zero(), error(message))
        })
        .into(),
        _ => return None,
    })
}

fn is_atom(text: &str) -> bool {
    let allowed = |rune: char| !rune.is_ascii() || rune.is_ascii_graphic() && !"()<>[]:;@\\,.\"".contains(rune);
    !text.is_empty() && text.chars().all(allowed)
}

fn address_type() -> Type {
    Type::host("net/mail", "Address", || {
        Definition::new(Type::structure(["Name", "Address"].map(|name| Field::new(name, Type::STRING))))
    })
}
