//! References, attributes, indexes and splats.

use planlens_source::Span;
use planlens_value::convert::convert;
use planlens_value::{Hop, Marks, Type, Value, quote};

use super::{Evaluator, untyped};
use crate::suggest::did_you_mean;
use crate::syntax::{Expr, Step, StepKind};

/// A title and its detail.
pub type Fault = (&'static str, String);

impl Evaluator<'_> {
    pub(super) fn reference(&mut self, expr: &Expr) -> Value {
        let Some((reference, rest)) = expr.split_reference() else { return untyped() };
        if let Some(bound) = self.binding(reference.root).cloned() {
            let value = self.steps(bound, reference.steps);
            return self.steps(value, rest);
        }
        let value = match self.scope.resolve(&reference) {
            Ok((subject, taken)) => self.steps(subject, &reference.steps[taken..]),
            Err(error) => self.report(*error),
        };
        let value = self.steps(value, rest);
        self.through(value, &|| Hop::Reference(reference.to_string().into()), expr.span)
    }

    /// Notes on each unknown within a value that it passed this way.
    pub(super) fn through(&mut self, value: Value, hop: &dyn Fn() -> Hop, span: Span) -> Value {
        if value.has_unknown() && self.budget.visit(value.size(), span) {
            value.through(&hop(), Some(span))
        } else {
            value
        }
    }

    pub(super) fn traversal(&mut self, source: &Expr, steps: &[Step]) -> Value {
        let source = self.eval(source);
        self.steps(source, steps)
    }

    fn steps(&mut self, mut value: Value, steps: &[Step]) -> Value {
        for step in steps {
            let next = match &step.kind {
                StepKind::Attribute(name) => attribute(&value, name),
                StepKind::Index(key) => index(&value, &self.eval(key)),
                StepKind::Splat(each) => Ok(self.splat(&value, each, step.span).marked(value.marks())),
            };
            value = next.unwrap_or_else(|(title, detail)| self.fail(title, detail, step.span));
        }
        value
    }

    fn splat(&mut self, source: &Value, each: &[Step], span: Span) -> Value {
        match (source.is_null(), source.type_ref().is_sequence()) {
            (true, true) => self.fail("Splat of null value", "A splat cannot be applied to a null sequence.", span),
            (true, false) => Value::tuple(Vec::new()),
            (false, true) if source.elements().is_empty() => self.splat_of_types(source, each),
            (false, true) => self.splat_of_elements(source, each, span),
            // Any other value counts as a sequence of one, unless it turns out to be null.
            (false, false) => {
                let only = self.steps(source.clone().with_marks(Marks::NONE), each);
                if source.is_never_null() { Value::tuple(vec![only]) } else { Value::pending(Type::Dynamic, [source]) }
            }
        }
    }

    /// Of a sequence that is empty or not known.
    fn splat_of_types(&mut self, source: &Value, each: &[Step]) -> Value {
        let mut type_from = |element: &Type| self.steps(Value::unknown(element.clone()), each).ty();
        let ty = match source.type_ref().element() {
            Some(element) => Type::list(type_from(element)),
            None => Type::tuple(source.type_ref().parts().iter().map(type_from).collect()),
        };
        match ty {
            _ if source.is_present() => Value::sequence(ty, Vec::new()),
            Type::List(_) => Value::pending(ty, [source]).never_null().with_length_range(source.length_range()),
            _ => Value::pending(ty, [source]).never_null(),
        }
    }

    fn splat_of_elements(&mut self, source: &Value, each: &[Step], span: Span) -> Value {
        let before = self.errors.len();
        if !self.budget.visit(source.elements().len().saturating_mul(2 + each.len()), span) {
            return untyped();
        }
        let results: Vec<_> = source.elements().iter().map(|element| self.steps(element.clone(), each)).collect();
        let mut types = results.iter().map(Value::type_ref).filter(|ty| **ty != Type::Dynamic);
        let first = types.next().cloned().unwrap_or(Type::Dynamic);
        match source.type_ref() {
            _ if self.errors.len() > before => untyped(),
            Type::Tuple(_) => Value::tuple(results),
            _ if types.all(|ty| *ty == first) => Value::list(first, results),
            _ => {
                let detail = "The inner splat gives results of different types, which cannot form a list.";
                self.fail("Invalid nested splat expressions", detail, span)
            }
        }
    }
}

pub fn attribute(source: &Value, name: &str) -> Result<Value, Fault> {
    const UNSUPPORTED: &str = "Unsupported attribute";
    if source.is_null() {
        return Err((
            "Attempt to get attribute from null value",
            format!("This is null, so it has no {}.", quote(name)),
        ));
    }
    named_child(source, name).ok_or_else(|| match source.type_ref() {
        Type::Map(_) => ("Missing map element", format!("This map has no key {}.", quote(name))),
        Type::Object(object) => {
            let hint = did_you_mean(name, if source.marks().is_empty() { object.names() } else { &[] });
            (UNSUPPORTED, format!("This object has no attribute {}.{hint}", quote(name)))
        }
        ty if ty.is_sequence() => {
            (UNSUPPORTED, format!("A {ty} has no attributes. Use [*].{name} for each element's."))
        }
        ty => (UNSUPPORTED, format!("A {ty} has no attributes.")),
    })
}

/// The messages never quote the key, which may be secret.
pub fn index(source: &Value, key: &Value) -> Result<Value, Fault> {
    let invalid = |detail: String| ("Invalid index", detail);
    let ty = source.type_ref();
    let undecided = |ty: &Type| Value::pending(ty.clone(), [key, source]).marked(source.marks());
    let key_type = match ty {
        _ if source.is_null() => {
            return Err(("Attempt to index null value", "This is null, so it has no elements.".into()));
        }
        _ if key.is_null() => return Err(invalid("The key is null.".into())),
        _ if *ty == Type::Dynamic || *key.type_ref() == Type::Dynamic => return Ok(undecided(&Type::Dynamic)),
        Type::List(_) | Type::Tuple(_) => Type::Number,
        Type::Map(_) | Type::Object(_) => Type::String,
        Type::Set(_) => return Err(invalid("A set's elements have no index. Convert it with tolist first.".into())),
        _ => return Err(invalid(format!("A {ty} has no elements."))),
    };
    let key = convert(key, &key_type).map_err(|error| invalid(format!("The key does not suit a {ty}: {error}.")))?;
    if key.is_pending() || source.is_pending() && ty.element().is_some() {
        return Ok(undecided(ty.element().unwrap_or(&Type::Dynamic)));
    }
    let position = key.as_number().and_then(|number| usize::try_from(number.as_i64()?).ok());
    let found = match key.as_str() {
        Some(name) => named_child(source, name),
        None => position.and_then(|position| child_at(source, position)),
    };
    // Terraform forgets the marks of a key that selects an object's attribute.
    let marks = if ty.as_object().is_some() { Marks::NONE } else { key.marks() };
    found.map(|child| child.marked(marks)).ok_or_else(|| invalid(format!("This {ty} has no element at that key.")))
}

/// A map's element or an object's attribute, also when the parent is unknown. It takes on the parent's marks.
pub fn named_child(parent: &Value, name: &str) -> Option<Value> {
    let child = match parent.type_ref() {
        _ if parent.is_present() => parent.get(name)?.clone(),
        Type::Object(object) => Value::pending(object.get(name)?.clone(), [parent]),
        Type::Map(element) => Value::pending(Type::clone(element), [parent]),
        Type::Dynamic => Value::pending(Type::Dynamic, [parent]),
        _ => return None,
    };
    Some(child.marked(parent.marks()))
}

/// An element of a known sequence or an unknown tuple. It takes on the parent's marks.
pub fn child_at(parent: &Value, position: usize) -> Option<Value> {
    let child = match parent.is_present() {
        true => parent.elements().get(position)?.clone(),
        false => Value::pending(parent.type_ref().parts().get(position)?.clone(), [parent]),
    };
    Some(child.marked(parent.marks()))
}
