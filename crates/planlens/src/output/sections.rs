//! The command line's text: Terraform's plan, and then planlens's own sections.

use std::fmt::Write;

use planlens_engine::{Call, Outcome, Step};
use planlens_source::Span;

use super::json::{range_output, unresolved_output};
use super::{Options, insight, plan_text, printable};
use crate::{Applied, Report};

/// How many children of a value, or places that a gap affects, are shown.
const SHOWN: usize = 8;

/// Diagnostics are not part of it.
pub fn text(report: &Report, options: &Options) -> String {
    let mut out = plan_text(report, &report.plan);
    let sections = [
        ("Apply", report.apply.as_ref().map(|applied| apply(report, applied))),
        ("Findings", (!report.findings.is_empty()).then(|| insight::findings(report))),
        ("Not simulated", (!report.trace.unresolved.is_empty()).then(|| not_simulated(report))),
        ("Trace", options.trace.then(|| trace(report))),
    ];
    for (title, body) in sections {
        out.extend(body.map(|body| format!("\n{title}\n{}\n{body}", "─".repeat(title.len()))));
    }
    printable(out)
}

fn apply(report: &Report, applied: &Applied) -> String {
    let errors = applied.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    match &applied.next_plan {
        Some(plan) => {
            format!("\nThe apply succeeds. With nothing edited, the next plan is:\n{}", plan_text(report, plan))
        }
        None => errors.fold("\nThe apply fails:\n".to_owned(), |text, error| {
            let path = error.path.as_ref().filter(|path| !path.is_root());
            format!("{text}  {}{}\n", error.summary, path.map(|path| format!(", at {path}")).unwrap_or_default())
        }),
    }
}

fn not_simulated(report: &Report) -> String {
    let mut out = "\nThis could not be run, so the real result may differ:\n".to_owned();
    for gap in &report.trace.unresolved {
        _ = writeln!(out, "\n  {}{}", gap.missing.name, location(report, gap.missing.span));
        let affects = unresolved_output(report, gap).affects;
        out.extend(affects.iter().take(SHOWN).map(|place| format!("    affects {place}\n")));
        if affects.len() > SHOWN {
            _ = writeln!(out, "    and {} more", affects.len() - SHOWN);
        }
    }
    out
}

fn trace(report: &Report) -> String {
    let mut out = String::new();
    for call in report.trace.calls.iter().filter(|call| !call.steps.is_empty()) {
        _ = writeln!(out, "\n{} ({})", call.address, call.pass_name().replace('_', " "));
        let mut stage = None;
        for (id, step) in call.steps.clone().zip(report.trace.steps_of(call)) {
            if stage.replace(step.stage) != Some(step.stage) {
                _ = writeln!(out, "  {}", step.stage.title());
            }
            write_step(&mut out, report, call, id, step);
        }
    }
    out
}

fn write_step(out: &mut String, report: &Report, call: &Call, id: u32, step: &Step) {
    let path = if step.path.is_root() { String::new() } else { format!("{}: ", step.path) };
    let cause = step.cause.map(|cause| format!(" (because of {cause})")).unwrap_or_default();
    _ = writeln!(out, "  {id:>4} {:<9} {path}{}{cause}", step.outcome.name(), report.trace.sentence(step));
    let mut detail = |text: &str| _ = writeln!(out, "{:17}{text}", "");
    if matches!(step.outcome, Outcome::Changed | Outcome::NotSimulated) {
        let [before, after] = [&step.before, &step.after].map(|value| call.masked(&step.path, value));
        detail(&format!("{before:.SHOWN$} -> {after:.SHOWN$}"));
    }
    let Some(effects) = &step.effects else { return };
    effects.output.lines().for_each(|line| detail(&format!("> {line}")));
    if effects.returned_at.is_some() {
        detail(&format!("returned{}", location(report, effects.returned_at)));
    }
}

pub(super) fn location(report: &Report, span: Option<Span>) -> String {
    file_and_line(report, span).map(|place| format!(" at {place}")).unwrap_or_default()
}

pub(super) fn file_and_line(report: &Report, span: Option<Span>) -> Option<String> {
    range_output(&report.sources, span).map(|range| format!("{}:{}", range.filename, range.start.line))
}
