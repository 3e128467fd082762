//! Findings, fixes and chains of causes as text.

use std::fmt::Write;

use planlens_engine::Party;

use super::printable;
use super::sections::{file_and_line, location};
use crate::Report;
use crate::insight::{Finding, Link, Why, diff};

const WIDTH: usize = 100;

pub(super) fn findings(report: &Report) -> String {
    let mut out = String::new();
    for Finding { symptom, address, path, party, step, explanation, fixes, .. } in &report.findings {
        let span = report.trace.steps[*step as usize].span;
        _ = writeln!(out, "\n{}: {address}.{path}{}", symptom.title(), location(report, span));
        out += &wrapped(&format!("{explanation} {}", blame(*party)), "  ", "  ");
        for fix in fixes {
            out.push('\n');
            out += &wrapped(&fix.title, "  Fix: ", "       ");
            out.extend(fix.assumes.iter().map(|assumption| wrapped(assumption, "  Assumes: ", "           ")));
            for (name, new) in &fix.files {
                let old = report.sources.iter().find(|file| *file.name == **name).map_or("", |file| &file.text);
                _ = writeln!(out, "    --- {name}");
                out.extend(diff(old, new).lines().map(|line| format!("    {line}\n")));
            }
        }
    }
    out
}

fn blame(party: Party) -> &'static str {
    match party {
        Party::Terraform => "(Cause: Terraform.)",
        Party::Framework => "(Cause: the framework.)",
        Party::Provider => "(Cause: the provider.)",
        Party::Api => "(Cause: what the API returns.)",
    }
}

/// The section that `--explain` adds.
pub fn why_text(report: &Report, answers: &[Why]) -> String {
    let mut out = "\nWhy\n───\n".to_owned();
    let line = |link: &Link, mark: &str| {
        let place = file_and_line(report, link.span).map(|place| format!(" ({place})"));
        wrapped(&format!("{}{}", link.text, place.unwrap_or_default()), mark, "    ")
    };
    for Why { address, headline, causes, besides } in answers {
        _ = writeln!(out, "\n{address}: {headline}");
        out.extend(causes.iter().map(|link| line(link, "  ← ")));
        out.extend(besides.iter().map(|link| line(link, "  · ")));
    }
    printable(out)
}

fn wrapped(text: &str, first: &str, later: &str) -> String {
    textwrap::fill(
        text,
        textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(later).break_words(false),
    ) + "\n"
}
