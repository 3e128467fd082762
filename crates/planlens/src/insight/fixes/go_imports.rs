//! Brings a Go file's imports in line with an edit.

use std::collections::BTreeSet;

use crate::FRAMEWORK;
use crate::inserted::Inserted;

/// Go refuses both a missing import and an unused one. A fragment has no imports, and needs none.
pub fn with_imports(old: &str, mut new: String) -> String {
    let edited = new.clone();
    let (before, after) = (qualifiers(old), qualifiers(&edited));
    for package in before.difference(&after) {
        let is_import = |line: &&str| {
            line.trim_end().ends_with(&format!("/{package}\"")) || line.trim() == format!("\"{package}\"")
        };
        new = new.split_inclusive('\n').filter(|line| !is_import(line)).collect();
    }
    for path in after.difference(&before).filter_map(|package| import_path(package)) {
        let line = format!("\t\"{path}\"\n");
        let Some(start) = new.find("import (").and_then(|at| Some(at + new[at..].find('\n')? + 1)) else { continue };
        let block = new[start..].split_inclusive('\n').take_while(|other| !other.starts_with(')'));
        // The standard library comes first, and its paths have no dot.
        let comes_before = |other: &&str| path.contains('.') && (!other.contains('.') || **other < *line);
        new.insert_str(start + block.take_while(comes_before).map(str::len).sum::<usize>(), &line);
    }
    new
}

/// The import path of a package that a fix may name.
fn import_path(package: &str) -> Option<String> {
    Some(match package {
        "context" => package.into(),
        "attr" | "path" | "types" => format!("{FRAMEWORK}/{package}"),
        "basetypes" => format!("{FRAMEWORK}/types/{package}"),
        "validator" => format!("{FRAMEWORK}/schema/{package}"),
        "objectvalidator" => format!("{FRAMEWORK}-validators/{package}"),
        _ if package.ends_with("planmodifier") || package.ends_with("default") => {
            format!("{FRAMEWORK}/resource/schema/{package}")
        }
        _ => return None,
    })
}

/// The names that stand before a dot.
fn qualifiers(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '.' | '/' | '"'));
    words.filter_map(|word| Some(word.split_once('.')?.0)).inserted()
}
