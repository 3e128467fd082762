//! Finds where a declaration or statement ends by its brackets alone, which is many times faster than parsing it.

use super::lexer::{is_name_character, line_end, quoted_length};

/// The end of the statement that starts at `from`. One with a bracket too few ends before the next function.
pub fn statement_end(text: &str, from: usize) -> usize {
    let bytes = text.as_bytes();
    let (mut at, mut end, mut depth) = (from, from, 0_usize);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b' ' | b'\t' | b'\r' => {
                at += 1;
                continue;
            }
            b'\n' => {
                at += 1;
                if (depth == 0 && is_complete(&bytes[from..end])) || starts_function(&text[at..]) {
                    break;
                }
                continue;
            }
            b'/' if bytes.get(at + 1) == Some(&b'/') => {
                at = line_end(text, at);
                continue;
            }
            b'/' if bytes.get(at + 1) == Some(&b'*') => {
                at = text[at + 2..].find("*/").map_or(text.len(), |length| at + length + 4);
                continue;
            }
            b'`' if bytes[at..].starts_with(b"```") => break,
            b'"' | b'\'' | b'`' => at += quoted_length(&bytes[at..]).unwrap_or_else(|length| length) - 1,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' | b';' if depth == 0 => break,
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
        end = at;
    }
    end
}

fn is_complete(statement: &[u8]) -> bool {
    match statement {
        b"func" => false,
        [.., b'+', b'+'] | [.., b'-', b'-'] | [.., b'.', b'.', b'.'] => true,
        [.., last] => !b"+-*/%&|^<>=!,.:".contains(last),
        [] => false,
    }
}

/// Whether the text starts with the declaration of a function or a method, rather than with a closure.
fn starts_function(text: &str) -> bool {
    let Some(rest) = text.strip_prefix("func ") else { return false };
    let line = &rest[..line_end(rest, 0)];
    let named =
        if line.starts_with('(') { line.split_once(')').map_or("", |(_, rest)| rest.trim_start()) } else { line };
    let after = named.trim_start_matches(is_name_character);
    let name = &named[..named.len() - after.len()];
    !matches!(name, "" | "func" | "map") && after.starts_with(['(', '['])
}
