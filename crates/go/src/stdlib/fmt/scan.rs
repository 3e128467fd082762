//! `Sscan` and `Sscanf`, for text that matches. What Go reports for other text is not simulated in detail.

use crate::{Error, Kind, Pointer, Result, Stop, Value};

/// How many targets were filled, and an error if not all.
pub(super) fn scan(mut text: &str, mut format: &str, targets: &[Value]) -> Result<(usize, Result<(), Error>)> {
    let mut filled = 0;
    while let Some(first) = format.chars().next() {
        format = &format[first.len_utf8()..];
        let outcome = match first {
            '%' if !format.starts_with('%') => {
                let digits = format.len() - format.trim_start_matches(|c: char| c.is_ascii_digit()).len();
                let (width, verb) =
                    (format[..digits].parse().unwrap_or(usize::MAX), format[digits..].chars().next().unwrap_or('%'));
                format = format.get(digits + verb.len_utf8()..).unwrap_or_default();
                let target: Pointer =
                    targets.get(filled).ok_or_else(|| Stop::unsupported("scanning with too few operands"))?.to()?;
                let read = read(&mut text, verb, width, &target)?;
                filled += usize::from(read.is_ok());
                read
            }
            _ if first.is_whitespace() => {
                let rest = text.trim_start();
                let spaced = rest.len() < std::mem::replace(&mut text, rest).len() || rest.is_empty();
                format = format.trim_start();
                if spaced { Ok(()) } else { Err("expected space in input to match format") }
            }
            _ => {
                format = if first == '%' { &format[1..] } else { format };
                let complaint = if text.is_empty() { "unexpected EOF" } else { "input does not match format" };
                text.strip_prefix(first).map(|rest| text = rest).ok_or(complaint)
            }
        };
        if let Err(message) = outcome {
            return Ok((filled, Err(Error::new(message))));
        }
    }
    Ok((filled, if filled < targets.len() { Err(Error::new("too many operands")) } else { Ok(()) }))
}

fn read(text: &mut &str, verb: char, width: usize, target: &Pointer) -> Result<Result<(), &'static str>> {
    let (ty, rest) = (target.target_type().clone(), if verb == 'c' { *text } else { text.trim_start() });
    let radix = match verb {
        'b' => 2,
        'o' => 8,
        'x' | 'X' => 16,
        _ => 10,
    };
    let belongs = |&(at, c): &(usize, char)| match ty.kind() {
        _ if verb == 'c' => at == 0,
        kind if kind.is_integer() => c.is_digit(radix) || (at == 0 && "+-".contains(c)),
        kind if kind.is_float() => {
            c.is_ascii_digit()
                || ".eE".contains(c)
                || ("+-".contains(c) && (at == 0 || rest[..at].ends_with(['e', 'E'])))
        }
        _ => !c.is_whitespace(),
    };
    let (word, after) =
        rest.split_at(rest.char_indices().take(width).take_while(belongs).map(|(_, c)| c.len_utf8()).sum());
    let value = match ty.kind() {
        _ if rest.is_empty() => return Ok(Err("EOF")),
        _ if verb == 'c' => word.chars().next().map(|c| Value::integer(ty.clone(), u32::from(c).into())),
        kind if kind.is_integer() && word.is_empty() => return Ok(Err("expected integer")),
        kind if kind.is_integer()
            && !(verb == 'v'
                && word.starts_with('0')
                && (word.len() > 1 || after.starts_with(char::is_alphabetic))) =>
        {
            let number = i128::from_str_radix(word, radix).ok();
            number.map(|number| Value::integer(ty.clone(), number)).filter(|value| value.to().ok() == number)
        }
        kind if kind.is_float() => word.parse().ok().map(|number| Value::float(ty.clone(), number)),
        Kind::Bool => word.parse::<bool>().ok().map(Value::new),
        Kind::String if "sv".contains(verb) => Some(Value::string(word)),
        _ => None,
    };
    target.store(value.ok_or_else(|| Stop::unsupported(format!("scanning this text into a {ty}")))?.with_type(ty));
    *text = after;
    Ok(Ok(()))
}
