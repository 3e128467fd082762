//! `for` expressions.

use std::collections::BTreeMap;

use planlens_value::{Marks, Str, Type, Value};

use super::{Evaluator, untyped};
use crate::syntax::{Expr, For};

const INVALID_FILTER: &str = "Invalid 'for' condition";

/// What a `for` expression has made so far.
#[derive(Default)]
struct Gathered {
    elements: Vec<Value>,
    groups: BTreeMap<Str, Vec<Value>>,
    marks: Marks,
    /// The filters and keys that are not known, any of which leaves the whole result so.
    undecided: Vec<Value>,
}

impl Evaluator<'_> {
    pub(super) fn comprehension(&mut self, each: &For) -> Value {
        let (source, span) = (self.eval(&each.source.collection), each.source.collection.span);
        let ty = source.type_ref();
        if source.is_null() {
            return self.fail("Iteration over null value", "A `for` cannot go through null.", span);
        }
        if *ty == Type::Dynamic {
            return Value::pending(Type::Dynamic, [&source]);
        }
        if ty.is_primitive() {
            return self.fail("Iteration over non-iterable value", format!("A `for` cannot go through a {ty}."), span);
        }
        let Some(filter_marks) = self.try_filter(each) else { return untyped() };
        if source.is_pending() || !self.budget.make(source.elements().len(), span) {
            return Value::pending(Type::Dynamic, [&source]).marked(source.marks() | filter_marks);
        }
        let mut gathered = Gathered { marks: source.marks(), ..Gathered::default() };
        for (key, element) in keyed_elements(&source) {
            self.bound(each, key, element.clone(), &mut |this| this.gather(each, &mut gathered));
        }
        let Gathered { elements, groups, marks, undecided } = gathered;
        let value = |mut group: Vec<Value>| if each.groups { Value::tuple(group) } else { group.swap_remove(0) };
        let result = match each.key {
            _ if !undecided.is_empty() => Value::pending(Type::Dynamic, &undecided),
            Some(_) => Value::object(groups.into_iter().map(|(key, group)| (key, value(group))).collect()),
            None => Value::tuple(elements),
        };
        result.marked(marks)
    }

    /// Evaluates the filter once on unknowns, as Terraform does, and gives its marks if it is sound.
    fn try_filter(&mut self, each: &For) -> Option<Marks> {
        let (before, mut marks) = (self.errors.len(), Marks::NONE);
        if let Some(filter) = &each.filter {
            self.bound(each, untyped(), untyped(), &mut |this| {
                let test = this.eval(filter);
                marks = this.operand(&test, &Type::Bool, ["Condition is null", INVALID_FILTER], filter.span).marks();
            });
        }
        (self.errors.len() == before).then_some(marks)
    }

    fn bound(&mut self, each: &For, key: Value, element: Value, run: &mut dyn FnMut(&mut Self)) {
        let outer = self.bindings.len();
        self.bindings.extend(each.source.key.clone().map(|name| (name, key)));
        self.bindings.push((each.source.value.clone(), element));
        run(self);
        self.bindings.truncate(outer);
    }

    fn gather(&mut self, each: &For, gathered: &mut Gathered) {
        if let Some(filter) = &each.filter
            && self.decide(filter, &Type::Bool, INVALID_FILTER, gathered).as_bool() != Some(true)
        {
            return;
        }
        let Some(key_expr) = &each.key else { return gathered.elements.push(self.eval(&each.value)) };
        let key = self.decide(key_expr, &Type::String, "Invalid object key", gathered);
        let Some(key) = key.as_str() else { return };
        let group = gathered.groups.entry(key.into()).or_default();
        group.push(self.eval(&each.value));
        if group.len() > 1 && !each.groups {
            let detail = "Two elements give the same key. Put `...` after the value to gather such elements in a list.";
            self.fail("Duplicate object key", detail, key_expr.span);
        }
    }

    /// A filter or a key. One that is unsuitable is reported only while all before it were known.
    fn decide(&mut self, expr: &Expr, ty: &Type, title: &str, gathered: &mut Gathered) -> Value {
        let mut value = self.eval(expr);
        gathered.marks |= value.marks();
        if !value.is_pending() {
            let before = self.errors.len();
            value = self.operand(&value, ty, [title; 2], expr.span);
            if !gathered.undecided.is_empty() {
                self.errors.truncate(before);
            }
        }
        if value.is_pending() {
            gathered.undecided.push(value.clone());
        }
        value
    }
}

/// Each element with its key: an index, a name, or for a set the element itself.
pub fn keyed_elements(collection: &Value) -> impl Iterator<Item = (Value, &Value)> {
    collection.elements().iter().enumerate().map(|(position, element)| match collection.names().get(position) {
        Some(name) => (Value::string(name.clone()), element),
        None if collection.is_set() => (element.clone(), element),
        None => (Value::number(position as i64), element),
    })
}
