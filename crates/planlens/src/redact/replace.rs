//! Gives each secret a placeholder, and puts that wherever the secret is written.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use planlens_protocol::Files;
use planlens_value::json::{self, Document, Node, Shape};
use planlens_value::{Str, Value};
use rustc_hash::FxHashSet;

use super::derived::Derived;
use super::file::{Content, File};
use super::layout::{Layout, Zone};
use super::secrets::{DISTINCTIVE_LENGTH, Secrets, is_number};
use super::spelling::{LAYERS, Unescaped, base64_runs};
use crate::inserted::Inserted;

/// From this length on, a secret is replaced even in the middle of a word.
const UNMISTAKABLE_LENGTH: usize = 6;

pub struct Replacer {
    /// In the order of their texts.
    needles: Vec<Needle>,
    /// For each byte, whether a needle starts with it.
    is_initial: [bool; 256],
}

struct Needle {
    text: String,
    placeholder: String,
    /// The password `password` is also part of a name, which the scenario cannot do without.
    is_in_name: bool,
}

type Edit = (Range<usize>, String);

impl Replacer {
    pub fn new(Secrets { mut values, keys, names }: Secrets, files: &[File]) -> Self {
        let mut names: FxHashSet<&str> = names.iter().map(Str::as_str).collect();
        names.extend(files.iter().flat_map(|file| file.layout.names(&file.text)));
        let names = Vec::from_iter(names).join("\n");
        values.extend(keys.into_iter().filter(|key| !names.contains(key.as_str())));

        // Placeholders are new to the files, and sort as their secrets do, since Terraform orders sets by value.
        let is_new = |prefix: &String| files.iter().all(|file| !file.text.contains(prefix));
        let word = (0..).map(|n| if n == 0 { "redacted_".into() } else { format!("redacted{n}_") }).find(is_new);
        let number = (9000..).map(|n: u64| n.to_string()).find(is_new);
        let width = values.len().to_string().len();
        let mut needles = Vec::new();
        for (index, secret) in values.iter().enumerate() {
            let prefix = if is_number(secret) { &number } else { &word };
            let placeholder = format!("{}{:0width$}", prefix.as_deref().unwrap_or_default(), index + 1);
            let is_in_name = names.contains(secret.as_str());
            let mut spellings = vec![secret.to_string(), planlens_value::decompose(secret).to_string()];
            spellings.dedup();
            needles.extend(spellings.into_iter().map(|text| Needle {
                text,
                placeholder: placeholder.clone(),
                is_in_name,
            }));
        }
        tiny_sort::stable::sort_by(&mut needles, |a, b| a.text.cmp(&b.text));
        let mut is_initial = [false; 256];
        needles
            .iter()
            .filter_map(|needle| needle.text.bytes().next())
            .for_each(|byte| is_initial[usize::from(byte)] = true);
        Self { needles, is_initial }
    }

    pub fn rewrite(&self, file: &File, derived: &Derived) -> String {
        let mut edits = Vec::new();
        if matches!(file.content, Content::State(_) | Content::Applied)
            && let Ok(document) = Document::parse(&file.text)
        {
            derived_edits(document.root(), &file.layout, derived, &mut edits);
        }
        self.edited(&file.text, &file.layout, edits)
    }

    pub fn in_value(&self, text: &str) -> String {
        self.edited(text, &Layout::all(text, Zone::Value), Vec::new())
    }

    pub fn in_text(&self, text: &str) -> String {
        self.edited(text, &Layout::all(text, Zone::Text), Vec::new())
    }

    pub fn placeholders_in(&self, files: &Files) -> Vec<String> {
        let is_break = |character: char| !character.is_ascii_alphanumeric() && character != '_';
        let words: FxHashSet<&str> = files.values().flat_map(|text| text.split(is_break)).collect();
        let all: BTreeSet<&str> = self.needles.iter().map(|needle| needle.placeholder.as_str()).inserted();
        all.into_iter().filter(|placeholder| words.contains(placeholder)).map(str::to_owned).collect()
    }

    fn edited(&self, text: &str, layout: &Layout, mut edits: Vec<Edit>) -> String {
        if self.needles.is_empty() {
            return text.to_owned();
        }
        self.search(text.as_bytes(), &mut Vec::new(), layout, &mut edits);
        // Private state is base64 within base64. Each layer is shorter than the last, so this ends.
        for (range, decoded) in base64_runs(text).filter(|(range, _)| layout.zone(range) != Some(Zone::Code)) {
            let replaced = self.in_text(&decoded);
            if replaced != decoded {
                edits.push((range, BASE64_STANDARD.encode(replaced)));
            }
        }
        tiny_sort::stable::sort_by_key(&mut edits, |(range, _)| (range.start, Reverse(range.end)));
        let (mut result, mut done) = (String::new(), 0);
        for (range, replacement) in edits {
            // Of two secrets that overlap, neither may be left in part.
            if range.end > done && text.is_char_boundary(range.start) && text.is_char_boundary(range.end) {
                result.push_str(&text[done..range.start.max(done)]);
                result.push_str(&replacement);
                done = range.end;
            }
        }
        result + &text[done..]
    }

    /// Searches the text as it is written, and again under each layer of escapes.
    fn search(&self, text: &[u8], layers: &mut Vec<Unescaped>, layout: &Layout, edits: &mut Vec<Edit>) {
        for escape in [None].into_iter().chain(LAYERS.map(Some)) {
            if let Some(escape) = escape {
                let Some(layer) = Unescaped::new(layers.last().map_or(text, |last| &last.bytes), escape) else {
                    continue;
                };
                layers.push(layer);
            }
            let view = layers.last().map_or(text, |last| &last.bytes);
            for start in (0..view.len()).filter(|&start| self.is_initial[usize::from(view[start])]) {
                for needle in self.starting(&view[start..]) {
                    let found = start..start + needle.text.len();
                    let written = layers.iter().rev().fold(found.clone(), |range, layer| layer.original(range));
                    if layout
                        .zone(&written)
                        .is_some_and(|zone| needle.is_meant(&view[..start], &view[found.end..], zone))
                    {
                        edits.push((written, needle.placeholder.clone()));
                    }
                }
            }
        }
    }

    /// The needles that a text starts with. Those that share its first bytes lie side by side.
    fn starting(&self, text: &[u8]) -> Vec<&Needle> {
        let (mut found, mut candidates) = (Vec::new(), &self.needles[..]);
        for (depth, byte) in text.iter().enumerate() {
            let order = |needle: &Needle| needle.text.as_bytes().get(depth).cmp(&Some(byte));
            let (from, to) =
                (candidates.partition_point(|n| order(n).is_lt()), candidates.partition_point(|n| order(n).is_le()));
            candidates = &candidates[from..to];
            let Some(shortest) = candidates.first() else { break };
            if shortest.text.len() == depth + 1 {
                found.push(shortest);
            }
        }
        found
    }
}

impl Needle {
    /// Whether an occurrence is the secret, and not a name or a coincidence.
    fn is_meant(&self, before: &[u8], after: &[u8], zone: Zone) -> bool {
        let continues_before = match before {
            [.., b'0'..=b'9', b'.'] => is_number(&self.text),
            [.., last] => last.is_ascii_alphanumeric() || *last == b'\\' && self.text.len() == 1,
            [] => false,
        };
        let continues_after = match after {
            [b'.', b'0'..=b'9', ..] => is_number(&self.text),
            [first, ..] => first.is_ascii_alphanumeric(),
            [] => false,
        };
        match zone {
            Zone::Code | Zone::Text if self.is_in_name => false,
            Zone::Code | Zone::Text if self.text.len() < DISTINCTIVE_LENGTH => {
                before.ends_with(b"\"") && after.starts_with(b"\"")
            }
            _ => self.text.len() >= UNMISTAKABLE_LENGTH && !self.is_in_name || !continues_before && !continues_after,
        }
    }
}

fn derived_edits(node: Node, layout: &Layout, derived: &Derived, edits: &mut Vec<Edit>) {
    let new = match node.shape() {
        Shape::String => node.as_str().and_then(|old| derived.get(&old)).map(|new| json::encode(&Value::string(new))),
        Shape::Number => {
            derived.get(node.text()).filter(|new| is_number(new.trim_start_matches('-'))).map(str::to_owned)
        }
        _ => None,
    };
    edits.extend(new.filter(|_| layout.holds_value(node.bytes())).map(|new| (node.bytes(), new)));
    for child in node.elements().chain(node.members().map(|(_, value)| value)) {
        derived_edits(child, layout, derived, edits);
    }
}
