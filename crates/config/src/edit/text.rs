//! Adding and cutting text in the style of what is around it.

use planlens_source::Span;

use super::Edit;
use crate::syntax::Expr;

/// One file's.
#[derive(Clone, Copy)]
pub struct Text<'a>(pub &'a str);

impl<'a> Text<'a> {
    pub fn replace(self, span: Span, hcl: &str) -> Edit {
        Edit { span, text: hcl.replace('\n', &format!("\n{}", self.indent_at(span.start))) }
    }

    /// Adds an item to a tuple or object, in its style. `ending` is what ends an item that has its own line.
    pub fn append(self, container: &Expr, last: Option<&Expr>, item: &str, ending: &str) -> Edit {
        let written = &self.0[container.span.bytes()];
        let Some(last) = last else {
            let (open, close) = if ending.is_empty() { ("{ ", " }") } else { ("[", "]") };
            return self.replace(container.span, &[open, item, close].concat());
        };
        let tail = &self.0[last.span.end as usize..container.span.end as usize];
        if tail.contains('\n') && (tail.trim_start().starts_with(ending)) && !written.starts_with('(') {
            return self.add_line(container.span, item, ending);
        }
        self.replace(Span { start: last.span.end, ..last.span }, &format!(", {item}"))
    }

    /// Adds a line before the closing bracket of a span. A body of one line is spread over several.
    pub fn add_line(self, brackets: Span, line: &str, ending: &str) -> Edit {
        let inside = Span { start: brackets.start + 1, end: brackets.end - 1, ..brackets };
        let (written, outer) = (&self.0[inside.bytes()], self.indent_at(brackets.start));
        let last_line = written.trim_end().rsplit_once('\n').map(|_| inside.start + written.trim_end().len() as u32);
        let inner = last_line.map(|end| self.indent_at(end)).filter(|inner| inner.len() > outer.len());
        let inner = inner.map_or_else(|| format!("{outer}  "), str::to_owned);
        let added = format!("\n{inner}{}{ending}\n{outer}", line.replace('\n', &format!("\n{inner}")));
        match written.trim() {
            only if last_line.is_none() && !only.is_empty() => {
                Edit { span: inside, text: format!("\n{inner}{only}{added}") }
            }
            _ => Edit { span: Span { start: inside.start + written.trim_end().len() as u32, ..inside }, text: added },
        }
    }

    /// Takes out spans that are in order, with their commas and lines, and keeps what lies between them.
    pub fn cut(self, spans: &[Span]) -> Option<Edit> {
        let spans: Vec<_> = spans.iter().map(|span| self.with_surroundings(*span)).collect();
        let between = spans.windows(2).filter_map(|pair| self.0.get(pair[0].end as usize..pair[1].start as usize));
        Some(Edit { span: spans.first()?.to(*spans.last()?), text: between.collect() })
    }

    /// Replaces the first of these spans, and cuts the others.
    pub fn replace_all(self, spans: &[Span], hcl: &str) -> Option<Edit> {
        let (first, others) = spans.split_first()?;
        let replaced = self.replace(*first, hcl);
        let Some(cut) = self.cut(others) else { return Some(replaced) };
        let between = self.0.get(first.end as usize..cut.span.start as usize)?;
        Some(Edit { span: first.to(cut.span), text: [&replaced.text, between, &cut.text].concat() })
    }

    /// A span with the comma after it, and with its whole line if nothing else is on it.
    fn with_surroundings(self, span: Span) -> Span {
        let blank = [' ', '\t', '\r'];
        let (before, after) = (&self.0[..span.start as usize], self.0[span.end as usize..].trim_start_matches(blank));
        let comma = after.strip_prefix(',').map(|after| after.trim_start_matches(blank));
        let (kept_before, kept_after) = (before.trim_end_matches(blank), comma.unwrap_or(after));
        let (start, rest) = match (kept_after.strip_prefix('\n'), kept_before.strip_suffix(',')) {
            (Some(next_line), _) if kept_before.ends_with('\n') => (kept_before.len(), next_line),
            (_, Some(without_comma)) if comma.is_none() => (without_comma.len(), &self.0[span.end as usize..]),
            _ => (before.len(), kept_after),
        };
        Span::new(span.file, start..self.0.len() - rest.len())
    }

    fn indent_at(self, byte: u32) -> &'a str {
        let line = self.0[..byte as usize].rsplit('\n').next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }
}
