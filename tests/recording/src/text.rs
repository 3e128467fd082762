//! The human-readable plan.

use crate::json::without_ids;

const OWN_SECTIONS: [&str; 3] = ["Apply", "Findings", "Trace"];
const DIFF_OPENINGS: [&str; 2] = ["  # ", "Changes to Outputs:"];
const DIFF_MARGINS: [&str; 5] = ["  ", " <=", "-/+", "+/-", "Plan: "];

/// The lines of the resource and output diffs, without the prose around them or the sections that planlens adds.
fn diff_lines(text: &str) -> impl Iterator<Item = &str> {
    let starts_with_any = |line: &str, prefixes: &[&str]| prefixes.iter().any(|prefix| line.starts_with(prefix));
    text.lines()
        .map(str::trim_end)
        .take_while(move |line| !starts_with_any(line, &OWN_SECTIONS))
        .skip_while(move |line| !starts_with_any(line, &DIFF_OPENINGS))
        .filter(move |line| starts_with_any(line, &DIFF_MARGINS))
}

/// Only the first is told, since one missing line shifts all that follow.
pub(crate) fn first_difference(want: &str, got: &str) -> Option<String> {
    let [want, got] = [want, got].map(without_ids);
    let [want_lines, got_lines] = [&want, &got].map(|text| Vec::from_iter(diff_lines(text)));
    if want_lines.is_empty() && !got.contains("No changes") && got_lines.is_empty() {
        return Some("text: want \"No changes\"".to_owned());
    }
    let index = (0..want_lines.len().max(got_lines.len())).find(|&i| want_lines.get(i) != got_lines.get(i))?;
    let [want, got] = [want_lines, got_lines].map(|lines| lines.get(index).copied().unwrap_or("(absent)"));
    Some(format!("text line {}: want {want:?}, got {got:?}", index + 1))
}
