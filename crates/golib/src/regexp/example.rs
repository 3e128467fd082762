//! A short text that a pattern matches, to start a configuration with.

use super::Regexp;

const MAX_BYTES: usize = 256;

impl Regexp {
    /// Takes the first of any alternatives, and repeats everything as seldom as it may.
    pub fn example(&self) -> Option<String> {
        let mut rest = Some(self.source()).filter(|source| source.len() <= 2 * MAX_BYTES)?;
        alternatives(&mut rest).filter(|text| self.is_match(text) == Ok(true))
    }
}

/// Reads up to the end of the group.
fn alternatives(rest: &mut &str) -> Option<String> {
    let (mut first, mut text) = (None, String::new());
    while let Some(next) = rest.chars().next() {
        let whole = *rest;
        *rest = &rest[next.len_utf8()..];
        let item = match next {
            ')' => break,
            '|' => {
                first.get_or_insert(std::mem::take(&mut text));
                continue;
            }
            '^' | '$' => continue,
            '(' => {
                if rest.starts_with('?') {
                    *rest = rest[rest.find([':', '>', ')'])?..].trim_start_matches([':', '>']);
                }
                alternatives(rest)?
            }
            '[' | '\\' | '.' => {
                // The shortest start that is a pattern by itself.
                let (end, class) =
                    (1..=whole.len()).find_map(|end| Some((end, Regexp::parse(whole.get(..end)?).ok()?)))?;
                *rest = &whole[end..];
                let mut candidates =
                    ["", "a", "1", "A"].map(String::from).into_iter().chain((' '..='~').rev().map(String::from));
                candidates.find(|candidate| class.is_match(candidate) == Ok(true))?
            }
            literal => literal.into(),
        };
        text += &item.repeat(Some(fewest_repeats(rest)?).filter(|count| count * item.len() <= MAX_BYTES)?);
    }
    first.or(Some(text))
}

fn fewest_repeats(rest: &mut &str) -> Option<usize> {
    let (count, length) = match rest.chars().next() {
        Some('*' | '?') => (0, 1),
        Some('+') => (1, 1),
        Some('{') => (rest[1..rest.find([',', '}'])?].parse::<u8>().ok()?, rest.find('}')? + 1),
        _ => return Some(1),
    };
    *rest = rest[length..].trim_start_matches('?');
    Some(count.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn examples_match_their_patterns() {
        let example = |pattern| Regexp::parse(pattern).ok()?.example();
        assert_eq!(example(r"^net-[0-9A-F]{4}$").as_deref(), Some("net-1111"));
        assert_eq!(example(r"(?i)^(?:eu|us)\.\w+(/[^/]+)*\d{2,}?$").as_deref(), Some("eu.a11"));
        assert_eq!(example(r"^(a{200}){200}$"), None);
    }
}
