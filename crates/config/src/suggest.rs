use planlens_value::{Str, quote};

/// A sentence to append to a message, if one of the names is a likely correction. Otherwise empty.
pub fn did_you_mean(given: &str, names: &[Str]) -> String {
    let most = if given.len() > 4 { 2 } else { 1 };
    let near = names.iter().filter(|name| name.len().abs_diff(given.len()) <= most && name.len() < 100);
    let best = near.map(|name| (strsim::osa_distance(given, name), name)).min();
    best.filter(|(edits, _)| (1..=most).contains(edits))
        .map_or_else(String::new, |(_, name)| format!(" Did you mean {}?", quote(name)))
}
