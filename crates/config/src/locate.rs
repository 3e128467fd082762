//! Where in a resource block a path is set.

use planlens_source::Span;
use planlens_value::{Key, Path, Value};

use crate::ResourceBlock;
use crate::shape::type_made_by;
use crate::syntax::{Block, Body, Expr, ExprKind};

/// The innermost part of the text that a path leads to.
pub struct Located<'a> {
    pub place: Place<'a>,
    /// The keys that lead on from there. With none, the place is the path's own.
    pub rest: Vec<&'a Key>,
}

#[derive(Clone)]
pub enum Place<'a> {
    Body {
        body: &'a Body,
        header: Span,
        whole: Span,
    },
    /// All the blocks of one type. There is at least one.
    Blocks(Vec<&'a Block>),
    /// `entry` takes in the name or key too.
    Expr {
        expr: &'a Expr,
        entry: Span,
    },
}

impl Located<'_> {
    pub fn span(&self) -> Span {
        match &self.place {
            Place::Body { header, .. } => *header,
            Place::Blocks(blocks) => blocks[0].header,
            Place::Expr { expr, .. } => expr.span,
        }
    }
}

pub fn locate<'a>(block: &'a ResourceBlock, path: &'a Path) -> Located<'a> {
    let mut place =
        Place::Body { body: &block.written.body, header: block.span, whole: block.span.to(block.written.body.span) };
    let mut keys = path.keys().into_iter().peekable();
    while let Some(inner) = keys.peek().and_then(|key| place.child(key)) {
        place = inner;
        keys.next();
    }
    // A single block has no index.
    if let (Place::Blocks(blocks), Some(Key::Attribute(_))) = (&place, keys.peek()) {
        place = Place::of_block(blocks[0]);
    }
    Located { place, rest: keys.collect() }
}

impl<'a> Place<'a> {
    /// All of its text, names included.
    pub fn spans(&self) -> Vec<Span> {
        match self {
            Self::Body { whole, .. } => vec![*whole],
            Self::Blocks(blocks) => blocks.iter().map(|block| block.span()).collect(),
            Self::Expr { entry, .. } => vec![*entry],
        }
    }

    fn of_block(block: &'a Block) -> Self {
        let content = block.body.blocks_of("content").next().filter(|_| block.kind == "dynamic");
        Self::Body { body: &content.unwrap_or(block).body, header: block.header, whole: block.span() }
    }

    fn child(&self, key: &Key) -> Option<Self> {
        match (self, key) {
            (Self::Body { body, .. }, Key::Attribute(name)) => match body.attribute(name) {
                Some(attribute) => Some(Self::Expr { expr: &attribute.expr, entry: attribute.span() }),
                None => {
                    let blocks: Vec<_> = body.blocks.iter().filter(|block| type_made_by(block) == name).collect();
                    (!blocks.is_empty()).then_some(Self::Blocks(blocks))
                }
            },
            (Self::Blocks(blocks), Key::Attribute(_)) => Self::of_block(blocks[0]).child(key),
            (Self::Blocks(blocks), _) => block_at(blocks, key).map(Self::of_block),
            (Self::Expr { expr, .. }, _) => part_at(expr, key),
            _ => None,
        }
    }
}

fn block_at<'a>(blocks: &[&'a Block], key: &Key) -> Option<&'a Block> {
    match (blocks, key) {
        ([only], _) if only.kind == "dynamic" => Some(only),
        (_, Key::Index(index)) => {
            blocks.get(*index).copied().filter(|_| blocks[..=*index].iter().all(|block| block.kind != "dynamic"))
        }
        (_, Key::Member { value, .. }) => {
            let could_make = |block: &Block| {
                let mut written = block.body.attributes.iter();
                block.kind == "dynamic" || written.all(|written| could_give(&written.expr, value.get(&written.name)))
            };
            only(blocks.iter().copied().filter(|block| could_make(block)))
        }
        _ => None,
    }
}

fn part_at<'a>(expr: &'a Expr, key: &Key) -> Option<Place<'a>> {
    let element = |expr: &'a Expr| Place::Expr { expr, entry: expr.span };
    match (&expr.kind, key) {
        (ExprKind::Call(call), _) if matches!(call.short_name(), "tolist" | "tomap" | "sensitive") => {
            part_at(call.arguments.first()?, key)
        }
        (ExprKind::Call(call), Key::Member { .. }) if call.short_name() == "toset" => {
            part_at(call.arguments.first()?, key)
        }
        (ExprKind::Tuple(elements, _), Key::Index(index)) => elements.get(*index).map(element),
        (ExprKind::Tuple(elements, _), Key::Member { value, .. }) => {
            only(elements.iter().filter(|element| could_give(element, Some(value)))).map(element)
        }
        (ExprKind::Object(items, _), Key::Attribute(name) | Key::Entry(name)) => {
            let (key, expr) = items.iter().rfind(|(key, _)| key.as_str() == Some(name))?;
            Some(Place::Expr { expr, entry: key.span.to(expr.span) })
        }
        _ => None,
    }
}

/// A set has its own order, so an element is told by its constants. Planning fills in much else.
fn could_give(expr: &Expr, value: Option<&Value>) -> bool {
    let Some(value) = value else { return true };
    match &expr.kind {
        ExprKind::Literal(written) if written.is_present() => {
            planlens_value::convert::convert(written, value.type_ref()).is_ok_and(|written| written.raw_equals(value))
        }
        ExprKind::Object(items, _) => {
            items.iter().all(|(key, expr)| could_give(expr, key.as_str().and_then(|key| value.get(key))))
        }
        _ => true,
    }
}

fn only<T>(mut candidates: impl Iterator<Item = T>) -> Option<T> {
    candidates.next().filter(|_| candidates.next().is_none())
}
