//! The text of booleans, numbers and strings under each verb.

use super::directive::Directive;
use crate::{Data, Value, utf8};

/// `None` if the verb does not suit the value. Padding with spaces is left to the caller.
pub(super) fn text(value: &Value, directive: Directive) -> Option<Vec<u8>> {
    let text = match &value.data {
        Data::Bool(flag) if matches!(directive.verb, 't' | 'v') => flag.to_string(),
        Data::Str(bytes) => return string(bytes, directive),
        Data::Uint(number) if directive.is_go_syntax() => {
            integer((*number).into(), Directive { verb: 'x', ..directive })?
        }
        Data::Int(_) | Data::Uint(_) => integer(value.to().ok()?, directive)?,
        Data::Float(number) => float(*number, value.ty.kind().bits(), directive)?,
        _ => return None,
    };
    Some(text.into())
}

fn integer(number: i128, directive: Directive) -> Option<String> {
    let magnitude = number.unsigned_abs() as u64;
    let character = u32::try_from(number).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
    let (prefix, digits) = match directive.verb {
        'd' | 'v' => ("", magnitude.to_string()),
        'b' => ("0b", format!("{magnitude:b}")),
        'o' => ("0", format!("{magnitude:o}")),
        'O' => ("0o", format!("{magnitude:o}")),
        'x' => ("0x", format!("{magnitude:x}")),
        'X' => ("0X", format!("{magnitude:X}")),
        'c' => return Some(character.into()),
        'q' => return Some(quote_with('\'', character.to_string().as_bytes(), directive.plus)),
        'U' if directive.sharp && is_print(character) => return Some(format!("U+{magnitude:04X} '{character}'")),
        'U' => return Some(format!("U+{magnitude:04X}")),
        _ => return None,
    };
    let sign = sign(number < 0, directive);
    let least = directive
        .precision
        .or(directive.width.filter(|_| directive.zero).map(|width| width.saturating_sub(sign.len())));
    let prefix = if directive.sharp || directive.verb == 'O' { prefix } else { "" };
    let digits = if directive.precision == Some(0) && number == 0 { "" } else { &digits };
    let text = format!("{sign}{prefix}{}{digits}", "0".repeat(least.unwrap_or(0).saturating_sub(digits.len())));
    Some(if directive.zero { spaces_before(text, directive) } else { text })
}

fn sign(negative: bool, directive: Directive) -> &'static str {
    match directive {
        _ if negative => "-",
        Directive { plus: true, verb, .. } if verb != 'v' => "+",
        Directive { space: true, .. } => " ",
        _ => "",
    }
}

/// For text that takes no zeros in front, whatever the flags say.
fn spaces_before(text: String, directive: Directive) -> String {
    " ".repeat(directive.width.unwrap_or(0).saturating_sub(text.len())) + &text
}

fn float(number: f64, bits: u32, directive: Directive) -> Option<String> {
    let (verb, precision) = match directive.verb {
        'v' => (b'g', directive.precision),
        'g' | 'G' | 'x' | 'X' | 'b' => (directive.verb as u8, directive.precision),
        'e' | 'E' | 'f' => (directive.verb as u8, directive.precision.or(Some(6))),
        'F' => (b'f', directive.precision.or(Some(6))),
        _ => return None,
    };
    let digits = format_float(number.abs(), verb, precision, bits);
    let sign = sign(number.is_sign_negative() && !number.is_nan(), directive);
    if !number.is_finite() {
        let text = if sign.is_empty() { digits } else { format!("{sign}{}", digits.trim_start_matches('+')) };
        return Some(if directive.zero { spaces_before(text, directive) } else { text });
    }
    let zeros = directive.width.filter(|_| directive.zero).unwrap_or(0).saturating_sub(sign.len() + digits.len());
    let point = if directive.sharp && verb == b'f' && !digits.contains('.') { "." } else { "" };
    Some(format!("{sign}{}{digits}{point}", "0".repeat(zeros)))
}

/// Go's `strconv.FormatFloat`. No precision means the fewest digits that read back exactly.
pub fn format_float(number: f64, verb: u8, precision: Option<usize>, bits: u32) -> String {
    if !number.is_finite() {
        return if number.is_nan() {
            "NaN"
        } else if number > 0.0 {
            "+Inf"
        } else {
            "-Inf"
        }
        .into();
    }
    // No float has more digits than this, and Rust limits the precision.
    let exact = |precision: usize| precision.min(1100);
    let scientific = |precision: Option<usize>| {
        let text = match precision {
            Some(precision) => format!("{number:.*e}", exact(precision)),
            None if bits == 32 => format!("{:e}", number as f32),
            None => format!("{number:e}"),
        };
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        (
            mantissa.to_string() + &"0".repeat(precision.map_or(0, |all| all - exact(all))),
            exponent.parse::<i32>().unwrap_or(0),
        )
    };
    let fixed = |precision: Option<usize>| match precision {
        Some(precision) => format!("{number:.*}{}", exact(precision), "0".repeat(precision - exact(precision))),
        None if bits == 32 => (number as f32).to_string(),
        None => number.to_string(),
    };
    let with_exponent = |mantissa: &str, exponent: i32| {
        format!("{mantissa}{}{exponent:+03}", if verb.is_ascii_uppercase() { 'E' } else { 'e' })
    };
    let trimmed = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_string()
    };
    match verb {
        b'f' => fixed(precision),
        b'e' | b'E' => {
            let (mantissa, exponent) = scientific(precision);
            with_exponent(&mantissa, exponent)
        }
        b'g' | b'G' => {
            let digits = precision.map(|digits| digits.max(1));
            let (mantissa, exponent) = scientific(digits.map(|digits| digits - 1));
            let limit = digits.map_or(6, |digits| digits as i32);
            match (-4..limit).contains(&exponent) {
                true => trimmed(&fixed(digits.map(|digits| (digits as i32 - 1 - exponent) as usize))),
                false => with_exponent(&trimmed(&mantissa), exponent),
            }
        }
        b'b' | b'x' | b'X' => binary_float(number, verb, precision, bits),
        _ => format!("%{}", verb as char),
    }
}

fn binary_float(number: f64, verb: u8, precision: Option<usize>, bits: u32) -> String {
    use num_traits::Float;
    let (mantissa, exponent, sign) =
        if bits == 32 { (number as f32).integer_decode() } else { number.integer_decode() };
    let sign = if sign < 0 { "-" } else { "" };
    if verb == b'b' {
        return format!("{sign}{mantissa}p{exponent:+}");
    }
    // With the leading bit at 60, fifteen hexadecimal digits follow the point.
    let shift = mantissa.leading_zeros() as i32 - 3;
    let (mut mantissa, mut exponent) =
        if mantissa == 0 { (0, 0) } else { (mantissa << shift, i32::from(exponent) - shift + 60) };
    if let Some(unit) = precision.filter(|&digits| digits < 15).map(|digits| 1_u64 << (60 - 4 * digits)) {
        mantissa = (mantissa + unit / 2 - 1 + mantissa / unit % 2) / unit * unit;
        (mantissa, exponent) = if mantissa >> 61 == 1 { (mantissa >> 1, exponent + 1) } else { (mantissa, exponent) };
    }
    let digits = format!("{:015x}", mantissa & ((1 << 60) - 1));
    let digits = digits.trim_end_matches('0');
    let digits = digits.to_string() + &"0".repeat(precision.unwrap_or(0).saturating_sub(digits.len()));
    let text = format!("{sign}0x{}{}{digits}p{exponent:+03}", mantissa >> 60, if digits.is_empty() { "" } else { "." });
    if verb == b'X' { text.to_ascii_uppercase() } else { text }
}

pub(super) fn string(bytes: &[u8], directive: Directive) -> Option<Vec<u8>> {
    let hex = matches!(directive.verb, 'x' | 'X');
    let end = directive
        .precision
        .and_then(|count| if hex { Some(count) } else { Some(utf8::characters(bytes).nth(count)?.0) });
    let bytes = &bytes[..end.unwrap_or(usize::MAX).min(bytes.len())];
    let raw = || {
        str::from_utf8(bytes)
            .ok()
            .filter(|text| !text.contains(|c: char| c == '`' || (c.is_ascii_control() && c != '\t')))
    };
    let text = match directive.verb {
        'v' if directive.sharp => quote(bytes, false),
        'v' | 's' => return Some(bytes.into()),
        'q' if directive.sharp
            && let Some(text) = raw() =>
        {
            format!("`{text}`")
        }
        'q' => quote(bytes, directive.plus),
        'x' | 'X' => {
            let mut text = String::new();
            for (index, byte) in bytes.iter().enumerate() {
                text += if directive.space && index > 0 { " " } else { "" };
                text += if directive.sharp && (directive.space || index == 0) { "0x" } else { "" };
                text += &format!("{byte:02x}");
            }
            if directive.verb == 'X' { text.to_ascii_uppercase() } else { text }
        }
        _ => return None,
    };
    Some(text.into())
}

/// Go's `strconv.Quote`, or `strconv.QuoteToASCII`.
pub fn quote(bytes: &[u8], ascii_only: bool) -> String {
    quote_with('"', bytes, ascii_only)
}

pub fn quote_with(quote: char, bytes: &[u8], ascii_only: bool) -> String {
    let mut text = String::from(quote);
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            let code = u32::from(character);
            match "\x07\x08\x0c\n\r\t\x0b\\".find(character) {
                Some(index) => text.extend(['\\', b"abfnrtv\\"[index].into()]),
                None if character == quote => text.extend(['\\', quote]),
                None if is_print(character) && (character.is_ascii() || !ascii_only) => text.push(character),
                None if character.is_ascii() => text += &format!("\\x{code:02x}"),
                None if code <= 0xffff => text += &format!("\\u{code:04x}"),
                None => text += &format!("\\U{code:08x}"),
            }
        }
        chunk.invalid().iter().for_each(|byte| text += &format!("\\x{byte:02x}"));
    }
    text.push(quote);
    text
}

/// Go's `unicode.IsPrint`.
pub fn is_print(character: char) -> bool {
    // Rust's own escaping knows the same classes, and spares combining marks that follow another character.
    matches!(character, ' '..='~') || (!character.is_ascii() && format!("a{character}").escape_debug().count() == 2)
}
