//! Strings of several lines, and strings that hold JSON.

use std::borrow::Cow;

use planlens_value::json::{Document, Node, Shape};
use planlens_value::{Number, Str, Type, Value};

use super::{Body, Diff, Edit, align, compare};

/// Of two primitives or nulls. One side is null if the edit adds or removes.
pub(super) fn primitive_diff(edit: Edit, before: &Value, after: &Value) -> Diff {
    if edit != Edit::Change {
        return whole(edit, if edit == Edit::Add { after } else { before });
    }
    match (embedded_json(before), embedded_json(after)) {
        (Some(old), Some(new)) => encoded(edit, Some(&old), Some(&new)),
        (None, None) if is_multiline(before) || is_multiline(after) => {
            let (old, new) = (lines(before), lines(after));
            let mut edits = Vec::new();
            for (left, right) in align::as_list(&old, &new, &|_, _| false) {
                match (left.map(|at| old[at].clone()), right.map(|at| new[at].clone())) {
                    (Some(left), Some(right)) if left == right => edits.push((Edit::Keep, left)),
                    (left, right) => {
                        edits.extend(left.map(|line| (Edit::Remove, line)));
                        edits.extend(right.map(|line| (Edit::Add, line)));
                    }
                }
            }
            Diff::new(edit, Body::Heredoc(edits))
        }
        _ => Diff::transition(whole(Edit::Remove, before), whole(Edit::Add, after)),
    }
}

fn whole(edit: Edit, value: &Value) -> Diff {
    if let Some(json) = embedded_json(value) {
        encoded(edit, (edit != Edit::Add).then_some(&json), (edit != Edit::Remove).then_some(&json))
    } else if is_multiline(value) {
        Diff::new(edit, Body::Heredoc(lines(value).into_iter().map(|line| (Edit::Keep, line)).collect()))
    } else {
        Diff::atom(edit, value)
    }
}

fn encoded(edit: Edit, before: Option<&Value>, after: Option<&Value>) -> Diff {
    Diff::new(edit, Body::Encoded(Box::new(compare::json_diff(before, after))))
}

fn embedded_json(value: &Value) -> Option<Value> {
    let text = value.as_str().filter(|text| text.starts_with(['{', '[']))?;
    as_written(Document::parse(text).ok()?.root())
}

/// Terraform shows and compares the numbers of such JSON by their spelling.
fn as_written(node: Node) -> Option<Value> {
    let entry = |(name, child): (Cow<str>, Node)| Some((name.as_ref().into(), as_written(child)?));
    match node.shape() {
        Shape::Array => node.elements().map(as_written).collect::<Option<_>>().map(Value::tuple),
        Shape::Object => node.entries().map(entry).collect::<Option<_>>().map(Value::object),
        Shape::Number => Some(Value::number(Number::spelled(node.text()))),
        _ => node.decode_raw(&Type::Dynamic).ok(),
    }
}

fn is_multiline(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.contains('\n'))
}

fn lines(value: &Value) -> Vec<Str> {
    let text = value.as_str().unwrap_or("null");
    let text = if is_multiline(value) { text.trim() } else { text };
    text.split('\n').map(Str::from).collect()
}
