//! One value in a few words.

use planlens_engine::Subject;
use planlens_protocol::{Cell, Kind, MapCell, Side};
use planlens_value::{Kind as Shape, Marks, Value};

use super::moment::{Found, Moment};
use super::outline::Node;

const LONGEST_TEXT: usize = 300;

impl<'a> Found<'a> {
    fn value(self) -> Option<&'a Value> {
        match self {
            Found::Nothing => None,
            Found::Value(value) | Found::Beneath(value, _) => Some(value),
        }
    }

    /// Whether a secret is null or unknown is no secret.
    fn kind(self, masked: bool) -> Kind {
        match self.value() {
            None => Kind::Absent,
            Some(value) if value.is_null() => Kind::Null,
            Some(value) if value.is_unknown() => Kind::Unknown,
            Some(value) if value.is_not_simulated() => Kind::NotSimulated,
            Some(_) if masked => Kind::Sensitive,
            Some(value) if value.has_unknown() => Kind::HoldsUnknown,
            Some(value) if value.as_str() == Some("") || value.items().is_some() && value.elements().is_empty() => {
                Kind::Empty
            }
            Some(_) => Kind::Known,
        }
    }

    pub fn cell(self, node: &Node, revealed: bool) -> Cell {
        let kind = self.kind(node.is_masked(revealed));
        let text = match (kind, self.value()) {
            (_, None) => String::new(),
            (Kind::Null, _) => "null".into(),
            (Kind::Unknown, _) => "unknown".into(),
            (Kind::NotSimulated, _) => "not simulated".into(),
            (Kind::Sensitive, _) if node.marks.contains(Marks::EPHEMERAL) => "ephemeral".into(),
            (Kind::Sensitive, _) => "sensitive".into(),
            (_, Some(value)) => brief(value),
        };
        let from_parent = match self {
            Found::Beneath(_, depth) => node.path.ancestors().find(|path| path.depth() == depth && depth > 0),
            _ => None,
        };
        Cell { kind, text, from_parent: from_parent.map(ToString::to_string) }
    }

    pub fn differs(self, other: Found) -> bool {
        match (self.value(), other.value()) {
            (Some(a), Some(b)) if a.is_present() && b.is_present() => !a.is(b) && a != b,
            _ => self.kind(false) != other.kind(false),
        }
    }

    /// Whether the difference shows in this row, and not only in those beneath it.
    fn differs_here(self, other: Found, masked: bool) -> bool {
        match (self.value(), other.value()) {
            (Some(a), Some(b)) if !masked && a.items().is_some() && b.items().is_some() => {
                a.has_unknown() != b.has_unknown() || a.elements().len() != b.elements().len()
            }
            _ => self.differs(other),
        }
    }
}

/// Children have rows of their own, so a parent gives only its size.
fn brief(value: &Value) -> String {
    let count = value.elements().len();
    match value.kind() {
        Shape::Object(_) if count > 0 => "object".into(),
        Shape::Map(_) if count > 0 => format!("map of {count}"),
        Shape::Set(_) if count > 0 => format!("set of {count}"),
        Shape::List(_) | Shape::Tuple(_) if count > 0 => format!("list of {count}"),
        _ => shortened(value.to_string()),
    }
}

pub fn shortened(text: String) -> String {
    text.char_indices().nth(LONGEST_TEXT).map(|(end, _)| format!("{}…", &text[..end])).unwrap_or(text)
}

impl Moment<'_> {
    pub fn side(&self, side: Subject, node: &Node, revealed: bool) -> Side {
        let (before, now) = (self.before(side, &node.path), self.after(side, &node.path));
        let changed = before.differs_here(now, node.is_masked(revealed));
        Side { before: changed.then(|| before.cell(node, revealed)), now: now.cell(node, revealed) }
    }

    pub fn map_cell(&self, node: &Node, revealed: bool) -> MapCell {
        let (before, now) = (self.before(Subject::Plan, &node.path), self.after(Subject::Plan, &node.path));
        let masked = node.is_masked(revealed);
        MapCell {
            kind: now.kind(masked),
            from_parent: matches!(now, Found::Beneath(..)),
            changed: before.differs_here(now, masked),
        }
    }
}
