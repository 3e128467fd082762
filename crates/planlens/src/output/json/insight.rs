use super::{FindingOutput, FixOutput, LinkOutput, WhyOutput, range_output};
use crate::Report;
use crate::insight::{Finding, Fix, Link, Why};

pub(super) fn findings(report: &Report) -> Vec<FindingOutput> {
    let fix = |fix: &Fix| FixOutput {
        title: fix.title.clone(),
        files: fix.files.clone(),
        assumes: fix.assumes.clone(),
        framework: fix.framework.map(|release| release.to_string()),
    };
    let finding = |finding: &Finding| FindingOutput {
        symptom: finding.symptom.name(),
        party: finding.party.name(),
        step: finding.step,
        range: range_output(&report.sources, report.trace.steps[finding.step as usize].span),
        address: finding.address.to_string(),
        path: finding.path.to_string(),
        explanation: finding.explanation.clone(),
        fixes: finding.fixes.iter().map(fix).collect(),
    };
    report.findings.iter().map(finding).collect()
}

pub fn why_json(report: &Report, answers: Vec<Why>) -> Vec<WhyOutput> {
    let link = |Link { text, step, span }| LinkOutput { text, step, range: range_output(&report.sources, span) };
    let links = |links: Vec<Link>| links.into_iter().map(link).collect();
    let answer = |Why { address, headline, causes, besides }| WhyOutput {
        address,
        headline,
        causes: links(causes),
        besides: links(besides),
    };
    answers.into_iter().map(answer).collect()
}
