//! Terraform's order of set elements. It matters because the framework pairs elements by position.

use std::cmp::Ordering;
use std::fmt::Write;

use crate::display::write_quoted;
use crate::{Kind, Marks, Value};

impl Value {
    /// This set as Terraform holds it: in order, without repeats, and carrying its elements' marks.
    pub fn normalized_set(&self) -> Self {
        let order = Self::set_order(self.elements());
        let within = self.items().map_or(Marks::NONE, |items| items.marks_within);
        if within.is_empty() && order.iter().copied().eq(0..self.elements().len()) {
            return self.clone();
        }
        let values = order.into_iter().map(|position| self.elements()[position].unmarked()).collect();
        Self::composite(self.ty(), None, values).with_marks(self.marks() | within)
    }

    /// The positions of these elements in Terraform's order, without those of repeats.
    pub fn set_order(elements: &[Value]) -> Vec<usize> {
        let mut text = String::new();
        let mut ends = vec![0];
        for element in elements {
            if element.items().is_some() {
                write_sort_text(element, &mut text);
            }
            ends.push(text.len());
        }
        let compare = |a: usize, b: usize| match (elements[a].kind(), elements[b].kind()) {
            (Kind::String(a), Kind::String(b)) => a.cmp(b),
            (Kind::Number(a), Kind::Number(b)) => a.cmp(b),
            (Kind::Bool(a), Kind::Bool(b)) => a.cmp(b),
            _ => {
                let key = |at: usize| (rank(&elements[at]), &text.as_bytes()[ends[at]..ends[at + 1]]);
                key(a).cmp(&key(b))
            }
        };
        let mut order: Vec<usize> = (0..elements.len()).collect();
        order.sort_by(|&a, &b| compare(a, b));

        // Repeats sort together, though not always side by side: the text holds only ten digits of a number.
        let mut kept: Vec<usize> = Vec::with_capacity(order.len());
        for position in order {
            let element = &elements[position];
            let near = |&&other: &&usize| element.as_number().is_some() || compare(other, position) == Ordering::Equal;
            let reach = if element.items().is_some() { usize::MAX } else { 1 };
            let mut neighbours = kept.iter().rev().take(reach).take_while(near);
            if !element.is_wholly_known() || !neighbours.any(|&other| elements[other].raw_equals(element)) {
                kept.push(position);
            }
        }
        kept
    }
}

fn rank(value: &Value) -> u8 {
    match value.kind() {
        Kind::Unknown(_) | Kind::NotSimulated(_) => 1,
        Kind::Null(_) => 2,
        _ => 0,
    }
}

/// The text by which Terraform sorts elements that are not primitive, so that `10` comes before `9`.
fn write_sort_text(value: &Value, out: &mut String) {
    let (open, close) = match value.kind() {
        Kind::Unknown(_) | Kind::NotSimulated(_) => return out.push('?'),
        Kind::Null(_) => return out.push('~'),
        Kind::Bool(value) => return out.push(if *value { 'T' } else { 'F' }),
        Kind::Number(number) => return write!(out, "{}", number.ten_digits()).unwrap_or_default(),
        Kind::String(text) => return write_quoted(text, out),
        Kind::List(_) | Kind::Set(_) => ('[', ']'),
        Kind::Map(_) => ('{', '}'),
        Kind::Tuple(_) | Kind::Object(_) => ('<', '>'),
    };
    out.push(open);
    for (position, child) in value.elements().iter().enumerate() {
        if let Kind::Map(_) = value.kind() {
            write_quoted(&value.names()[position], out);
            out.push(':');
        }
        write_sort_text(child, out);
        out.push(';');
    }
    out.push(close);
}
