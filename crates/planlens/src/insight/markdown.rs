//! A scenario and its explanation, for a bug tracker.

use std::fmt::Write;

use planlens_protocol::{Files, Role};

use super::{Summary, why};
use crate::output::{diagnostics_text, masked_plan_text};
use crate::{Report, TERRAFORM_VERSION};

/// `files` are shown as they are, so they should be redacted, and the report should be of them.
pub fn markdown(report: &Report, files: &Files) -> String {
    let Summary { plan, afterwards, .. } = Summary::of(report);
    let result = if afterwards.is_empty() { plan } else { format!("{plan}; {afterwards}") };
    let mut out = format!(
        "## Plan simulation\n\nResult: **{result}**, with terraform-plugin-framework {} and Terraform {TERRAFORM_VERSION}, as \
         simulated by planlens.\n",
        report.release
    );
    for finding in &report.findings {
        let place = prose(&format!("`{}.{}`", finding.address, finding.path));
        _ = write!(out, "\n### {}: {place}\n\n{}\n\n", finding.symptom.title(), prose(&finding.explanation));
        let chain = why(report, report.trace.steps[finding.step as usize].call, &finding.path);
        for (number, text) in
            (1..).zip(std::iter::once(&chain.headline).chain(chain.causes.iter().map(|link| &link.text)))
        {
            _ = writeln!(out, "{number}. {}", prose(text));
        }
    }
    if !report.trace.unresolved.is_empty() {
        out += "\n### Not simulated\n\n";
        out.extend(
            report.trace.unresolved.iter().map(|gap| format!("- {}\n", prose(&format!("`{}`", gap.missing.name)))),
        );
    }
    let next = report.next_plan();
    let outputs = [
        ("Plan", masked_plan_text(report, &report.plan)),
        ("Diagnostics", diagnostics_text(report)),
        ("Next plan", next.map(|next| masked_plan_text(report, next)).unwrap_or_default()),
    ];
    for (title, text) in outputs.iter().filter(|(_, text)| !text.trim().is_empty()) {
        _ = write!(out, "\n### {title}\n\n{}", fenced("text", text));
    }
    for role in Role::ALL {
        for (name, text) in files.iter().filter(|(name, text)| Role::of(name) == role && !text.trim().is_empty()) {
            let language = match role {
                Role::Provider => "go",
                Role::Config if !name.ends_with(".json") => "hcl",
                _ => "json",
            };
            _ = write!(out, "\n### {}\n\n{}", prose(&format!("`{name}`")), fenced(language, text));
        }
    }
    out
}

/// The fence is longer than any run of backticks in the text.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_matches('\n'))
}

/// A sentence of ours, whose names are the user's and may hold anything. Outside code spans, all markup is escaped.
fn prose(sentence: &str) -> String {
    let one_line = sentence.replace(char::is_control, " ");
    let parts: Vec<_> = one_line.split('`').collect();
    let escaped = |text: &str| -> String {
        text.chars().flat_map(|c| r"\*_[]<>#&~|!@:".contains(c).then_some('\\').into_iter().chain([c])).collect()
    };
    // Two spans must not touch, since their backticks would merge into one longer delimiter.
    let is_closed =
        |position: usize| position + 2 == parts.len() || parts.get(position + 1).is_some_and(|next| !next.is_empty());
    let is_code = |position: usize| position % 2 == 1 && !parts[position].is_empty() && is_closed(position);
    parts
        .iter()
        .enumerate()
        .map(|(position, part)| if is_code(position) { format!("`{part}`") } else { escaped(part) })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_cannot_become_markup() {
        assert_eq!(prose("`tags[\"a`<img>`\"]` is null."), "`tags[\"a`\\<img\\>`\"]` is null.");
        assert_eq!(prose("`a` and `[b](c)"), "`a` and \\[b\\](c)");
        assert_eq!(fenced("go", "```\nx"), "````go\n```\nx\n````\n");
    }
}
