//! Tokens, read one at a time from any point of a file.

use super::ast::Operator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// The end of the text, or a Markdown fence.
    End,
    Name,
    Number,
    Rune,
    String,
    Operator(Operator),
    /// `+=` and its like.
    Update(Operator),
    /// `++` or `--`.
    Step(Operator),
    Assign,
    Define,
    Open(u8),
    /// Holds the opening bracket.
    Close(u8),
    Comma,
    /// Written, or implied by the end of a line.
    Semicolon,
    Colon,
    Dot,
    Ellipsis,
    Keyword(Keyword),
    Bad(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Break,
    Case,
    Chan,
    Const,
    Continue,
    Default,
    Defer,
    Else,
    Fallthrough,
    For,
    Func,
    Go,
    Goto,
    If,
    Import,
    Interface,
    Map,
    Package,
    Range,
    Return,
    Select,
    Struct,
    Switch,
    Type,
    Var,
}

#[derive(Clone, Copy)]
pub struct Lexeme {
    pub token: Token,
    pub start: usize,
    pub end: usize,
}

/// The token after `previous`.
pub fn next(text: &str, previous: Lexeme) -> Lexeme {
    let ends_line = matches!(
        previous.token,
        Token::Name
            | Token::Number
            | Token::Rune
            | Token::String
            | Token::Step(_)
            | Token::Close(_)
            | Token::Keyword(Keyword::Break | Keyword::Continue | Keyword::Fallthrough | Keyword::Return)
    );
    let bytes = text.as_bytes();
    let mut start = previous.end;
    loop {
        let skipped = match &bytes[start..] {
            [b' ' | b'\t' | b'\r', ..] => {
                start += 1;
                continue;
            }
            [b'\n', ..] => 1,
            // Web pages indent with no-break spaces, and joined files keep their byte order marks.
            [0xc2, 0xa0, ..] => 2,
            [0xef, 0xbb, 0xbf, ..] | [0xe2, 0x80, 0x8b, ..] => 3,
            [b'/', b'/', ..] => line_end(text, start) - start,
            [b'/', b'*', ..] => match text[start + 2..].find("*/") {
                Some(length) => length + 4,
                None => return Lexeme { token: Token::Bad("this comment is never closed"), start, end: text.len() },
            },
            _ => break,
        };
        if ends_line && bytes[start..start + skipped].contains(&b'\n') {
            return Lexeme { token: Token::Semicolon, start: previous.end, end: previous.end };
        }
        start += skipped;
    }
    let (token, length) = token(&text[start..]);
    Lexeme { token, start, end: start + length }
}

pub fn line_end(text: &str, from: usize) -> usize {
    text[from..].find('\n').map_or(text.len(), |length| from + length)
}

fn token(text: &str) -> (Token, usize) {
    match text.as_bytes() {
        [] | [b'`', b'`', b'`', ..] => (Token::End, 0),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => word(text),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Token::Number, number_length(text.as_bytes())),
        [quote @ (b'"' | b'\'' | b'`'), ..] => match quoted_length(text.as_bytes()) {
            Ok(length) => (if *quote == b'\'' { Token::Rune } else { Token::String }, length),
            Err(length) => (Token::Bad("this quote is never closed"), length),
        },
        [open @ (b'(' | b'[' | b'{'), ..] => (Token::Open(*open), 1),
        [b')', ..] => (Token::Close(b'('), 1),
        [b']', ..] => (Token::Close(b'['), 1),
        [b'}', ..] => (Token::Close(b'{'), 1),
        [b',', ..] => (Token::Comma, 1),
        [b';', ..] => (Token::Semicolon, 1),
        [b':', b'=', ..] => (Token::Define, 2),
        [b':', ..] => (Token::Colon, 1),
        [b'.', b'.', b'.', ..] => (Token::Ellipsis, text.len() - text.trim_start_matches('.').len()),
        [b'.', ..] => (Token::Dot, 1),
        [b'+', b'+', ..] => (Token::Step(Operator::Add), 2),
        [b'-', b'-', ..] => (Token::Step(Operator::Subtract), 2),
        bytes => match operator(bytes) {
            Some((operator, length)) if operator.precedence() > 3 && bytes.get(length) == Some(&b'=') => {
                (Token::Update(operator), length + 1)
            }
            Some((operator, length)) => (Token::Operator(operator), length),
            None if bytes[0] == b'=' => (Token::Assign, 1),
            None => unusual(text),
        },
    }
}

fn unusual(text: &str) -> (Token, usize) {
    let first = text.chars().next().unwrap_or_default();
    let token = match first {
        '…' => Token::Ellipsis,
        '“' | '”' | '„' | '‘' | '’' => {
            Token::Bad("this is a curly quote, as chat apps and word processors write them: Go needs straight quotes")
        }
        _ if first.is_alphabetic() => return word(text),
        _ => Token::Bad("Go has no use for this character"),
    };
    (token, first.len_utf8())
}

fn operator(bytes: &[u8]) -> Option<(Operator, usize)> {
    Some(match bytes {
        [b'|', b'|', ..] => (Operator::Or, 2),
        [b'&', b'&', ..] => (Operator::And, 2),
        [b'=', b'=', ..] => (Operator::Equal, 2),
        [b'!', b'=', ..] => (Operator::NotEqual, 2),
        [b'<', b'=', ..] => (Operator::LessEqual, 2),
        [b'>', b'=', ..] => (Operator::GreaterEqual, 2),
        [b'<', b'<', ..] => (Operator::ShiftLeft, 2),
        [b'>', b'>', ..] => (Operator::ShiftRight, 2),
        [b'&', b'^', ..] => (Operator::BitClear, 2),
        [b'<', b'-', ..] => (Operator::Arrow, 2),
        [b'<', ..] => (Operator::Less, 1),
        [b'>', ..] => (Operator::Greater, 1),
        [b'+', ..] => (Operator::Add, 1),
        [b'-', ..] => (Operator::Subtract, 1),
        [b'|', ..] => (Operator::BitOr, 1),
        [b'^', ..] => (Operator::Xor, 1),
        [b'*', ..] => (Operator::Star, 1),
        [b'/', ..] => (Operator::Divide, 1),
        [b'%', ..] => (Operator::Remainder, 1),
        [b'&', ..] => (Operator::BitAnd, 1),
        [b'!', ..] => (Operator::Not, 1),
        [b'~', ..] => (Operator::Tilde, 1),
        _ => return None,
    })
}

pub fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn word(text: &str) -> (Token, usize) {
    let ascii = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    let length = text.len() - text[ascii..].trim_start_matches(is_name_character).len();
    let keyword = match &text[..length] {
        "break" => Keyword::Break,
        "case" => Keyword::Case,
        "chan" => Keyword::Chan,
        "const" => Keyword::Const,
        "continue" => Keyword::Continue,
        "default" => Keyword::Default,
        "defer" => Keyword::Defer,
        "else" => Keyword::Else,
        "fallthrough" => Keyword::Fallthrough,
        "for" => Keyword::For,
        "func" => Keyword::Func,
        "go" => Keyword::Go,
        "goto" => Keyword::Goto,
        "if" => Keyword::If,
        "import" => Keyword::Import,
        "interface" => Keyword::Interface,
        "map" => Keyword::Map,
        "package" => Keyword::Package,
        "range" => Keyword::Range,
        "return" => Keyword::Return,
        "select" => Keyword::Select,
        "struct" => Keyword::Struct,
        "switch" => Keyword::Switch,
        "type" => Keyword::Type,
        "var" => Keyword::Var,
        _ => return (Token::Name, length),
    };
    (Token::Keyword(keyword), length)
}

fn number_length(bytes: &[u8]) -> usize {
    let exponent = if matches!(bytes, [b'0', b'x' | b'X', ..]) { b'p' } else { b'e' };
    let continues = |at: usize| match bytes[at] {
        b'+' | b'-' => bytes[at - 1].to_ascii_lowercase() == exponent,
        b'.' => !bytes[at..].starts_with(b"..."),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    (1..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len())
}

/// The length of the string or rune at the start, or of what was read before giving up on its closing quote.
pub fn quoted_length(bytes: &[u8]) -> Result<usize, usize> {
    let quote = bytes[0];
    let mut at = 1;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            _ if byte == quote => return Ok(at + 1),
            _ if quote == b'`' => {}
            b'\n' => return Err(at),
            b'\\' if bytes.get(at + 1) != Some(&b'\n') => at += 1,
            _ => {}
        }
        at += 1;
    }
    Err(bytes.len())
}
