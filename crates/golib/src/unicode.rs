//! Go's case mappings and general categories.
//!
//! The full category tables would take a tenth of the download, so only common scripts and symbols have a category.

use std::ops::RangeInclusive;

/// Ranges of one general category, by its first letter, or `D` for decimal digits. The first that holds a rune counts.
const CATEGORIES: &[(u8, &str)] = &[
    (b'D', "09٠٩０９"),
    (b'N', "²³¹¹¼¾"),
    (b'C', "\0\x1f\x7f\u{9f}\u{ad}\u{ad}\u{200b}\u{200f}\u{feff}\u{feff}"),
    (b'Z', "  \u{a0}\u{a0}\u{2000}\u{200a}\u{2028}\u{2029}\u{3000}\u{3000}"),
    (b'S', "$$++<>^^``||~~¢¦¨©¬±´´¸¸××÷÷₠₿™™←⋿☀❧\u{fffd}\u{fffd}🌀🛗🤀🧿"),
    (b'L', "AZazªªµµººÀʯΆΆΈΊΌΌΎΡΣϵЀҁҊԯאתؠيḀỿぁゖァヺーー一\u{9fff}가힣"),
    (b'P', "!¿‐‧‰⁃、〃〈】"),
    (b'M', "\u{300}\u{36f}\u{fe00}\u{fe0f}"),
];

fn ranges(bounds: &str) -> impl Iterator<Item = RangeInclusive<char>> {
    let mut bounds = bounds.chars();
    std::iter::from_fn(move || Some(bounds.next()?..=bounds.next()?))
}

fn category(rune: char) -> Option<u8> {
    let found = CATEGORIES.iter().find(|(_, bounds)| ranges(bounds).any(|range| range.contains(&rune)));
    found.map(|(category, _)| *category)
}

/// Whether a rune is in a general category such as `L`, `Lu` or `Nd`. `None` if either is not known here.
pub fn is_in(class: &str, rune: char) -> Option<bool> {
    let category = category(rune)?;
    Some(match class.as_bytes() {
        b"Lu" => category == b'L' && rune.is_uppercase(),
        b"Ll" => category == b'L' && (rune.is_lowercase() || rune == 'ʕ') && !matches!(rune, 'ª' | 'º'),
        b"Nd" => category == b'D',
        b"Zs" => category == b'Z' && !matches!(rune, '\u{2028}' | '\u{2029}'),
        b"Cc" => rune.is_control(),
        b"N" => matches!(category, b'N' | b'D'),
        &[major @ (b'C' | b'L' | b'M' | b'P' | b'S' | b'Z')] => category == major,
        _ => return None,
    })
}

/// Ranges of runes that [`is_in`] treats alike, unless it is asked about case. They may overlap.
pub(crate) fn blocks() -> impl Iterator<Item = RangeInclusive<char>> {
    CATEGORIES.iter().flat_map(|(_, bounds)| ranges(bounds))
}

pub fn lower(rune: char) -> char {
    rune.to_lowercase().next().unwrap_or(rune)
}

/// Go maps a rune to one rune, so `ß` stays.
pub fn upper(rune: char) -> char {
    let shifted = |by| char::from_u32(rune as u32 + by).unwrap_or(rune);
    let mut full = rune.to_uppercase();
    match rune {
        // Go's tables are older than these letters' capitals.
        'ƛ' | 'ɤ' => rune,
        'ᾀ'..='ᾇ' | 'ᾐ'..='ᾗ' | 'ᾠ'..='ᾧ' => shifted(8),
        'ᾳ' | 'ῃ' | 'ῳ' => shifted(9),
        _ if full.len() == 1 => full.next().unwrap_or(rune),
        _ => rune,
    }
}

pub fn title(rune: char) -> char {
    match rune {
        'Ǆ'..='ǆ' => 'ǅ',
        'Ǉ'..='ǉ' => 'ǈ',
        'Ǌ'..='ǌ' => 'ǋ',
        'Ǳ'..='ǳ' => 'ǲ',
        'ა'..='ჿ' => rune,
        _ => upper(rune),
    }
}

/// The same rune for all that differ only in case.
pub fn fold(rune: char) -> char {
    if matches!(rune, 'İ' | 'ı') { rune } else { lower(upper(rune)) }
}
