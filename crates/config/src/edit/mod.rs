//! Changes to a configuration's text that leave the rest as it was typed.

mod text;
mod write;

use std::rc::Rc;

use planlens_engine::{Attribute, Schema};
use planlens_source::{Sources, Span};
use planlens_value::{Key, Path, Value};

pub use write::to_hcl;

use crate::ResourceBlock;
use crate::locate::{Located, Place, locate};
use crate::syntax::ExprKind;
use text::Text;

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
pub fn set(sources: &Sources, block: &ResourceBlock, path: &Path, hcl: &str) -> Option<Edit> {
    edit(sources, block, path, &|text, Located { place, rest }| {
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

/// Like [`set`], but from a value, which is written as arguments or as blocks as the schema has it. Null attributes of
/// nested objects are left out, and so are those that cannot be configured.
pub fn set_value(
    sources: &Sources,
    block: &ResourceBlock,
    path: &Path,
    value: &Value,
    schema: &Schema,
) -> Option<Edit> {
    let attribute = schema.attribute_at(path)?;
    let as_blocks = edit(sources, block, path, &|text, Located { place, rest }| {
        // The first attribute or block that the text lacks, or else the one at the path.
        let written = path.ancestors().nth(rest.len().saturating_sub(1))?;
        let outer = schema.attribute_at(written).filter(|outer| outer.is_block())?;
        let blocks = blocks_around(outer, rest.get(1..).unwrap_or_default(), attribute, value)?;
        match (&place, &rest[..]) {
            (_, []) if blocks.is_empty() => text.cut(&place.spans()),
            (_, []) => text.replace_all(&place.spans(), &blocks),
            (Place::Body { body, .. }, _) if !blocks.is_empty() => Some(text.add_line(body.span, &blocks, "")),
            (Place::Blocks(all), [Key::Index(index), ..]) if *index == all.len() => {
                let last = *place.spans().last()?;
                Some(text.replace(Span { start: last.end, ..last }, &format!("\n{blocks}")))
            }
            _ => None,
        }
    });
    as_blocks
        .or_else(|| set(sources, block, path, &write::configured(value, attribute)).filter(|_| !attribute.is_block()))
}

/// Blocks of `outer` that hold nothing but a value of `inner`, at these keys.
fn blocks_around(outer: &Attribute, keys: &[&Key], inner: &Attribute, value: &Value) -> Option<String> {
    match keys {
        [] | [Key::Index(0)] if std::ptr::eq(outer, inner) => Some(write::member(value, outer)),
        [Key::Attribute(name), rest @ ..] | [Key::Index(0), Key::Attribute(name), rest @ ..] => {
            let child = outer.nested.as_ref()?.object.get(name)?;
            let content = match child.is_block() {
                true => blocks_around(child, rest, inner, value)?,
                false => format!("{name} = {}", nested(rest, &write::configured(value, inner))?),
            };
            Some(write::block(&outer.name, &[content]))
        }
        _ => None,
    }
}

/// Takes out the argument, element or blocks at a path, if the text spells them out.
pub fn remove(sources: &Sources, block: &ResourceBlock, path: &Path) -> Option<Edit> {
    edit(sources, block, path, &|text, Located { place, rest }| {
        text.cut(&place.spans()).filter(|_| rest.is_empty() && !path.is_root())
    })
}

fn edit(
    sources: &Sources,
    block: &ResourceBlock,
    path: &Path,
    make: &dyn Fn(Text, Located) -> Option<Edit>,
) -> Option<Edit> {
    let text = &sources.get(block.span.file).filter(|_| !block.written.body.is_json)?.text;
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
