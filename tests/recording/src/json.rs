//! Structural differences between two JSON documents. Numbers are compared digit for digit.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::Serialize;
use serde_json::{Value, json};

const SHOWN_CHARACTERS: usize = 300;

pub(crate) fn differences<T: Serialize>(want: &T, got: &T, at: &str) -> Vec<String> {
    let mut found = Vec::new();
    walk(Some(&json!(want)), Some(&json!(got)), at, &mut found);
    found
}

/// `terraform_data` draws a random id when it is applied, so any UUID equals any other.
pub(crate) fn without_ids(text: &str) -> Cow<'_, str> {
    static UUID: LazyLock<Regex> = LazyLock::new(|| pattern("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"));
    UUID.replace_all(text, "(id)")
}

pub(crate) fn pattern(literal: &'static str) -> Regex {
    Regex::new(literal).expect("a valid pattern")
}

fn walk(want: Option<&Value>, got: Option<&Value>, at: &str, found: &mut Vec<String>) {
    match (want, got) {
        _ if want == got => {}
        (Some(Value::Object(want)), Some(Value::Object(got))) => {
            for key in BTreeSet::from_iter(want.keys().chain(got.keys())) {
                walk(want.get(key), got.get(key), &format!("{at}.{key}"), found);
            }
        }
        (Some(Value::Array(want)), Some(Value::Array(got))) if want.len() == got.len() => {
            for (index, (want, got)) in want.iter().zip(got).enumerate() {
                walk(Some(want), Some(got), &format!("{at}[{index}]"), found);
            }
        }
        _ => {
            let [want, got] = [want, got].map(|value| value.map_or("(absent)".to_owned(), Value::to_string));
            if without_ids(&want) != without_ids(&got) {
                found.push(format!("{at}: want {want:.SHOWN_CHARACTERS$}, got {got:.SHOWN_CHARACTERS$}"));
            }
        }
    }
}
