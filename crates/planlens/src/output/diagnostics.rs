//! Diagnostics for a terminal, each with the line that it is about.

use std::cell::LazyCell;
use std::fmt::Write;

use planlens_engine::Diagnostic;
use planlens_source::{SourceFile, Sources, Span};

use super::printable;
use crate::Report;

/// How many characters of a long line are shown on either side of the place.
const CONTEXT: usize = 80;
/// Without one of these in the Go or the configuration, no value in the configuration is secret.
const SIGNS_OF_SECRETS: [&str; 4] = ["Sensitive", "sensitive", "WriteOnly", "ephemeral"];

/// Those of the plan, the apply and the next plan, and then the notes.
pub fn diagnostics_text(report: &Report) -> String {
    let notes = report.notes.iter().map(|note| printable(format!("\nNote: {note}\n")));
    diagnostic_text(&report.sources, report.diagnostics()) + &String::from_iter(notes)
}

pub fn diagnostic_text<'a>(sources: &Sources, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> String {
    let has_secrets = LazyCell::new(|| {
        let mut code =
            sources.iter().filter(|file| [".go", ".tf", ".tf.json"].iter().any(|end| file.name.ends_with(end)));
        code.any(|file| SIGNS_OF_SECRETS.iter().any(|sign| file.text.contains(sign)))
    });
    let mut out = String::new();
    for diagnostic in diagnostics {
        _ = writeln!(out, "\n{}: {}", if diagnostic.is_error() { "Error" } else { "Warning" }, diagnostic.summary);
        let mut place = String::new();
        if let Some(address) = &diagnostic.address {
            let path = diagnostic.path.as_ref().filter(|path| !path.is_root());
            _ = writeln!(place, "  with {address}{}", path.map(|path| format!(", at {path}")).unwrap_or_default());
        }
        if let Some((span, file)) = diagnostic.span.and_then(|span| Some((span, sources.get(span.file)?))) {
            let start = file.position(span.start);
            _ = writeln!(place, "  on {} line {}, column {}", file.name, start.line, start.column);
            place.extend(snippet(file, span, *has_secrets));
        }
        for paragraph in [&place, &diagnostic.detail].into_iter().filter(|paragraph| !paragraph.is_empty()) {
            _ = writeln!(out, "\n{}", paragraph.trim_end());
        }
    }
    printable(out)
}

/// The first line of a span, underlined. State and variables may hold secrets anywhere, so they are never quoted.
fn snippet(file: &SourceFile, span: Span, has_secrets: bool) -> Option<String> {
    let (head, tail) = file.text.split_at_checked(span.start as usize)?;
    let column = head.rsplit('\n').next()?.len();
    let line = &file.text[head.len() - column..head.len() + tail.lines().next().unwrap_or_default().len()];
    let line = match file.name.rsplit('.').next()? {
        "go" => line.to_owned(),
        "tf" if has_secrets => without_values(line)?,
        "tf" => line.to_owned(),
        _ => return None,
    };
    let shown = |text: &str| printable(text.replace('\t', "    "));
    let (before, rest) = line.split_at(line.floor_char_boundary(column.min(line.trim_end_matches('…').len())));
    let before = shown(&before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT))..]);
    let rest = &rest[..rest.floor_char_boundary(CONTEXT)];
    let marked = shown(&rest[..rest.floor_char_boundary(span.bytes().len())]);
    let (indent, width) = (before.chars().count() + 7, marked.chars().count().max(1));
    Some(format!(
        "{:5}: {before}{}\n{}{}",
        file.position(span.start).line,
        shown(rest),
        " ".repeat(indent),
        "^".repeat(width)
    ))
}

/// A block's header, or an argument's name. Any other line may be part of a value.
fn without_values(line: &str) -> Option<String> {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    match line.split_once('=') {
        Some((name, value)) => (is_name(name.trim()) && value.starts_with(' ')).then(|| format!("{name}= …")),
        None => (line.ends_with(" {") && is_name(line.split_whitespace().next()?)).then(|| line.to_owned()),
    }
}
