//! Changes to a configuration's text that leave the rest as it was typed.

mod write;

use std::rc::Rc;

use planlens_engine::Address;
use planlens_source::{Sources, Span};
use planlens_value::{Key, Path};

pub use write::to_hcl;

use crate::Module;
use crate::locate::{Located, Place, locate};
use crate::syntax::{Expr, ExprKind};

/// Text to put in place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    /// The name of the file that it changes, and that file's new text.
    pub fn apply(&self, sources: &Sources) -> Option<(Rc<str>, String)> {
        let file = sources.get(self.span.file)?;
        let (before, after) = (file.text.get(..self.span.start as usize)?, file.text.get(self.span.end as usize..)?);
        Some((file.name.clone(), [before, &self.text, after].concat()))
    }
}

/// Makes an expression the value at a path. What is not set yet is added, as an argument rather than a block, and an
/// index just past the end of a list appends.
///
/// There is no edit for a whole block, for a path within a computed expression, or in JSON.
pub fn set(sources: &Sources, address: &Address, path: &Path, hcl: &str) -> Option<Edit> {
    edit(sources, address, path, &|text, Located { place, rest }| {
        let Some((key, deeper)) = rest.split_first() else {
            let Place::Expr { expr, .. } = place else { return None };
            return Some(text.replace(expr.span, hcl));
        };
        let value = nested(deeper, hcl)?;
        match (place, key) {
            (Place::Body { body, .. }, Key::Attribute(name)) => {
                Some(text.add_line(body.span, &format!("{name} = {value}"), ""))
            }
            (Place::Expr { expr, .. }, _) => match (&expr.kind, key) {
                (ExprKind::Literal(written), _) if written.is_null() => {
                    Some(text.replace(expr.span, &nested(&rest, hcl)?))
                }
                (ExprKind::Object(items, _), Key::Attribute(name) | Key::Entry(name)) => {
                    let item = format!("{} = {value}", write::key(name));
                    Some(text.append(expr, items.last().map(|(_, last)| last), &item, ""))
                }
                (ExprKind::Tuple(elements, _), Key::Index(index)) if *index == elements.len() => {
                    Some(text.append(expr, elements.last(), &value, ","))
                }
                _ => None,
            },
            _ => None,
        }
    })
}

/// Takes out the argument, element or blocks at a path, if the text spells them out.
pub fn remove(sources: &Sources, address: &Address, path: &Path) -> Option<Edit> {
    edit(sources, address, path, &|text, located| {
        let spans = match located.place {
            _ if path.is_root() || !located.rest.is_empty() => return None,
            Place::Expr { entry, .. } => vec![entry],
            Place::Body { body, header } => vec![header.to(body.span)],
            Place::Blocks(blocks) => blocks.iter().map(|block| block.header.to(block.body.span)).collect(),
        };
        let spans: Vec<_> = spans.into_iter().map(|span| text.with_surroundings(span)).collect();
        let between = spans.windows(2).filter_map(|pair| text.0.get(pair[0].end as usize..pair[1].start as usize));
        Some(Edit { span: spans.first()?.to(*spans.last()?), text: between.collect() })
    })
}

fn edit(
    sources: &Sources,
    address: &Address,
    path: &Path,
    make: &dyn Fn(Text, Located) -> Option<Edit>,
) -> Option<Edit> {
    let (module, _) = Module::parse(sources);
    let block = module.resource(address).filter(|block| !block.written.body.is_json)?;
    let text = &sources.get(block.span.file)?.text;
    let edit = make(Text(text), locate(block, path))?;
    Some(if text.contains("\r\n") {
        Edit { text: edit.text.replace("\r\n", "\n").replace('\n', "\r\n"), ..edit }
    } else {
        edit
    })
}

/// An expression that holds `hcl` at these keys, and nothing else.
fn nested(keys: &[&Key], hcl: &str) -> Option<String> {
    keys.iter().try_rfold(hcl.to_owned(), |inner, key| match key {
        Key::Attribute(name) | Key::Entry(name) => Some(format!("{{ {} = {inner} }}", write::key(name))),
        Key::Index(0) => Some(format!("[{inner}]")),
        _ => None,
    })
}

/// One file's.
#[derive(Clone, Copy)]
struct Text<'a>(&'a str);

impl<'a> Text<'a> {
    fn replace(self, span: Span, hcl: &str) -> Edit {
        Edit { span, text: hcl.replace('\n', &format!("\n{}", self.indent_at(span.start))) }
    }

    /// Adds an item to a tuple or object, in its style. `ending` is what ends an item that has its own line.
    fn append(self, container: &Expr, last: Option<&Expr>, item: &str, ending: &str) -> Edit {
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
    fn add_line(self, brackets: Span, line: &str, ending: &str) -> Edit {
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
