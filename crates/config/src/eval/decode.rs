//! From a block's body to a value of its schema's type.

use std::borrow::Cow;
use std::rc::Rc;

use planlens_engine::hooks::Missing;
use planlens_engine::{AttrType, Attribute, Nested, Nesting, Object, Traits};
use planlens_source::Span;
use planlens_value::convert::{Optional, convert, convert_with};
use planlens_value::{Marks, Str, Type, Value, quote};

use super::{Evaluator, keyed_elements, untyped};
use crate::shape::{self, Dynamic, type_made_by};
use crate::syntax::{self, Block, Body};

impl Evaluator<'_> {
    /// `header` is where a missing argument is reported.
    pub fn decode(&mut self, body: &Body, object: &Object, header: Span) -> Value {
        let before = self.errors.len();
        let mut decoder = Decoder { evaluator: self, lists_take_blocks: !has_nested_attributes(object) };
        decoder.check_references(body, object);
        if decoder.evaluator.errors.len() > before {
            return untyped();
        }
        let value = decoder.body(body, object, header, Origin::default());
        // Shared values cost nothing to make, but each resource plans and stores its own copy.
        _ = self.budget.make(value.size(), header) && self.budget.whole(&value, header);
        value
    }
}

struct Decoder<'a, 'b> {
    evaluator: &'a mut Evaluator<'b>,
    /// In a schema that has no nested attribute, Terraform lets blocks stand for a list or set of objects. The same
    /// leniency loses the marks of a `for_each` on the blocks that it makes, though not on their arguments.
    lists_take_blocks: bool,
}

/// What a block owes to the `for_each` that made it.
#[derive(Clone, Copy, Default)]
struct Origin<'a> {
    marks: Marks,
    /// An unknown `for_each`, of this block or of one around it, which makes every argument unknown.
    unknown: Option<&'a Value>,
}

/// The blocks of one type that a body has given so far.
#[derive(Default)]
struct Elements {
    values: Vec<(Value, Span)>,
    /// The `for_each` values that are not known, any of which leaves the whole collection so.
    undecided: Vec<Value>,
}

impl Decoder<'_, '_> {
    /// How the blocks of this name nest, if they are allowed.
    fn nested<'a>(&self, attribute: &'a Attribute) -> Option<Cow<'a, Nested>> {
        let (nesting, element) = match (&attribute.nested, attribute.ty.terraform()) {
            (Some(nested), _) => return nested.is_block.then_some(Cow::Borrowed(nested)),
            (None, Type::List(element)) if self.lists_take_blocks => (Nesting::List, element.as_object()?),
            (None, Type::Set(element)) if self.lists_take_blocks => (Nesting::Set, element.as_object()?),
            _ => return None,
        };
        let attributes = element.iter().map(|(name, ty)| Attribute::new(name.clone(), AttrType::of(ty)));
        Some(Cow::Owned(Nested { nesting, is_block: true, object: Rc::new(Object::new(attributes.collect(), None)) }))
    }

    fn check_references(&mut self, body: &Body, object: &Object) {
        let body = with_blocks(body, object);
        for attribute in body.attributes.iter().filter(|attribute| object.get(&attribute.name).is_some()) {
            self.evaluator.check_references(&attribute.expr);
        }
        for block in &body.blocks {
            let Some(nested) = object.get(type_made_by(block)).and_then(|found| self.nested(found)) else { continue };
            if block.kind != "dynamic" {
                self.check_references(&block.body, &nested.object);
            } else if let Some(dynamic) = Dynamic::read(block, &mut Vec::new()) {
                self.evaluator.check_references(&dynamic.for_each);
                self.evaluator.bindings.push((dynamic.iterator, untyped()));
                self.check_references(&dynamic.content, &nested.object);
                self.evaluator.bindings.pop();
            }
        }
    }

    fn body(&mut self, body: &Body, object: &Object, header: Span, origin: Origin) -> Value {
        if !self.evaluator.budget.make(object.attributes().len(), header) {
            return untyped();
        }
        let body = with_blocks(body, object);
        self.report_strays(&body, object);
        let values =
            object.attributes().iter().map(|attribute| self.member(&body, attribute, header, origin)).collect();
        Value::sequence(object.ty().terraform().clone(), values)
    }

    fn member(&mut self, body: &Body, attribute: &Attribute, header: Span, origin: Origin) -> Value {
        let ty = attribute.ty.terraform();
        let mut blocks = body.blocks.iter().filter(|block| type_made_by(block) == attribute.name).peekable();
        let has_blocks = blocks.peek().is_some();
        if (has_blocks || attribute.is_block())
            && let Some(nested) = self.nested(attribute)
        {
            return self.blocks(&mut blocks, &nested, attribute, origin.unknown);
        }
        match (body.attribute(&attribute.name), &attribute.missing) {
            (Some(_), _) if let Some(unknown) = origin.unknown => {
                return Value::pending(ty.clone(), [unknown]).with_marks(origin.marks);
            }
            (Some(written), _) => return self.argument(written, attribute).marked(origin.marks),
            (None, Some(missing)) if has_blocks => return Value::not_simulated(ty.clone(), missing.name.clone()),
            (None, _) if attribute.required => {
                _ = self.evaluator.report(shape::missing_argument(&attribute.name, header))
            }
            (None, _) => {}
        }
        Value::null(ty.clone())
    }

    fn argument(&mut self, written: &syntax::Attribute, attribute: &Attribute) -> Value {
        let expr = &written.expr;
        let (value, ty) = (self.evaluator.eval(expr), attribute.ty.terraform());
        // Conversion would drop without a word what the nested object lacks.
        if let Some(rest) = attribute.nested.as_ref().and_then(|nested| unquoted_part(nested, &value)) {
            return self.evaluator.not_simulated(ty.clone(), rest.name.clone(), expr.span);
        }
        if let Some((_, converted)) = written.converted.get().filter(|(known, _)| known == ty) {
            return converted.clone();
        }
        let optional = optional_within(attribute);
        let converted = convert_with(&value, ty, &optional);
        if let (Ok(converted), true) = (&converted, expr.constant().is_some_and(|constant| constant.is(&value))) {
            written.converted.get_or_init(|| (ty.clone(), converted.clone()));
        }
        converted.unwrap_or_else(|mut error| {
            // The error for a marked value names none of its keys.
            if attribute.sensitive || attribute.write_only {
                error = convert_with(&value.marked(Marks::SENSITIVE), ty, &optional).err().unwrap_or(error);
            }
            let detail = format!("The value of {} is of the wrong type: {error}.", quote(&attribute.name));
            self.evaluator.fail("Incorrect attribute value type", detail, expr.span);
            Value::unknown(ty.clone())
        })
    }

    /// A schema that could not be read in full may well have the names that seem stray.
    fn report_strays(&mut self, body: &Body, object: &Object) {
        let names = object.ty().terraform().as_object().map_or(&[][..], |object| object.names());
        let allows = |name: &str, suits: &dyn Fn(&Attribute) -> bool| match object.get(name) {
            Some(attribute) => attribute.missing.is_some() || suits(attribute),
            None => object.missing.is_some(),
        };
        for written in &body.attributes {
            let has_blocks = || body.blocks.iter().any(|block| type_made_by(block) == written.name);
            let is_taken =
                |attribute: &Attribute| attribute.is_block() || has_blocks() && self.nested(attribute).is_some();
            if !allows(&written.name, &|attribute| !is_taken(attribute)) {
                self.report_stray(shape::stray_argument(written, body, names), &written.name, object);
            }
        }
        for block in &body.blocks {
            if !allows(type_made_by(block), &|attribute| self.nested(attribute).is_some()) {
                self.report_stray(shape::stray_block(block, names), type_made_by(block), object);
            }
        }
    }

    fn report_stray(&mut self, error: planlens_engine::Diagnostic, name: &str, object: &Object) {
        match object.left_out.as_ref().filter(|_| object.get(name).is_none()).zip(error.span) {
            Some((rest, span)) => self.evaluator.not_simulated(planlens_value::Type::Dynamic, rest.name.clone(), span),
            None => self.evaluator.report(error),
        };
    }

    fn blocks(
        &mut self,
        blocks: &mut dyn Iterator<Item = &Block>,
        nested: &Nested,
        attribute: &Attribute,
        unknown: Option<&Value>,
    ) -> Value {
        let mut elements = Elements::default();
        for block in blocks {
            if block.kind == "dynamic" {
                self.expand(block, nested, unknown, &mut elements);
            } else if shape::has_labels(block, &[], &mut self.evaluator.errors) {
                let origin = Origin { marks: Marks::NONE, unknown };
                elements.values.push((self.body(&block.body, &nested.object, block.header, origin), block.header));
            }
            // Terraform looks no further once it knows that the collection is unknown.
            if nested.nesting != Nesting::Single && elements.undecided.iter().any(Value::is_unknown) {
                break;
            }
        }
        let ty = attribute.ty.terraform();
        if let (Nesting::Single, [_, (_, second), ..]) = (nested.nesting, &elements.values[..]) {
            self.evaluator.report(shape::duplicate_block(&attribute.name, *second));
        }
        elements.undecided.extend(unknown.filter(|_| !elements.values.is_empty()).cloned());
        // Terraform takes it that a single block will be there.
        let is_open = |for_each: &Value| nested.nesting != Nesting::Single || for_each.is_not_simulated();
        if elements.undecided.iter().any(is_open) {
            return Value::pending(ty.clone(), &elements.undecided).with_marks(Marks::NONE);
        }
        let mut values = elements.values.into_iter().map(|(value, _)| value);
        match nested.nesting {
            Nesting::Single => values.next().unwrap_or_else(|| Value::null(ty.clone())),
            _ if ty.has_dynamic() => {
                let tuple = Value::tuple(values.collect());
                convert(&tuple, ty).unwrap_or(tuple)
            }
            Nesting::Set => Value::sequence(ty.clone(), values.collect()).normalized_set(),
            Nesting::List | Nesting::Map => Value::sequence(ty.clone(), values.collect()),
        }
    }

    fn expand(&mut self, block: &Block, nested: &Nested, unknown: Option<&Value>, elements: &mut Elements) {
        let Some(dynamic) = Dynamic::read(block, &mut self.evaluator.errors) else { return };
        let (before, span) = (self.evaluator.errors.len(), dynamic.for_each.span);
        let for_each = self.evaluator.eval(&dynamic.for_each);
        if for_each.is_null() || for_each.type_ref().is_primitive() {
            let detail = "The for_each of a dynamic block must be a collection, and not null.";
            self.evaluator.fail("Invalid dynamic for_each value", detail, span);
        }
        if self.evaluator.errors.len() > before || !self.evaluator.budget.make(2 * for_each.elements().len(), span) {
            return;
        }
        let origin =
            Origin { marks: for_each.marks(), unknown: unknown.or(for_each.is_pending().then_some(&for_each)) };
        let marks_block = nested.nesting != Nesting::Single && !self.lists_take_blocks;
        let mut make = |key: Value, value: Value| {
            let iterator = Value::object(vec![(Str::from("key"), key), (Str::from("value"), value)]);
            self.evaluator.bindings.push((dynamic.iterator.clone(), iterator));
            let made = self.body(&dynamic.content, &nested.object, block.header, origin);
            elements.values.push((if marks_block { made.marked(origin.marks) } else { made }, block.header));
            self.evaluator.bindings.pop();
        };
        if for_each.is_pending() {
            make(untyped(), untyped());
            elements.undecided.push(for_each.clone());
        } else {
            keyed_elements(&for_each).for_each(|(key, element)| make(key, element.clone()));
        }
    }
}

/// In a nested attribute, whatever is not required may be left out. In a plain object type, nothing may.
fn optional_within(attribute: &Attribute) -> Optional {
    let Some(nested) = &attribute.nested else { return Optional::NONE };
    let each = |child: &Attribute| Optional { may_be_absent: !child.required, ..optional_within(child) };
    let object = Optional { within: nested.object.attributes().iter().map(each).collect(), ..Optional::NONE };
    if nested.nesting == Nesting::Single { object } else { Optional { within: vec![object], ..Optional::NONE } }
}

/// Why the schema is not known in full, if the value has an attribute that it lacks.
fn unquoted_part<'a>(nested: &'a Nested, value: &Value) -> Option<&'a Missing> {
    let object = &*nested.object;
    let rest = object.left_out.as_ref().or(object.missing.as_ref());
    if rest.is_none() && !object.traits().any_of(Traits::MISSING) {
        return None;
    }
    let elements = if nested.nesting == Nesting::Single { std::slice::from_ref(value) } else { value.elements() };
    let mut children = elements.iter().flat_map(|element| element.names().iter().zip(element.elements()));
    children.find_map(|(name, child)| match object.get(name) {
        Some(attribute) => unquoted_part(attribute.nested.as_ref()?, child),
        None => rest,
    })
}

fn has_nested_attributes(object: &Object) -> bool {
    let mut nested = object.attributes().iter().filter_map(|attribute| attribute.nested.as_ref());
    nested.any(|nested| !nested.is_block || has_nested_attributes(&nested.object))
}

fn with_blocks<'a>(body: &'a Body, object: &Object) -> Cow<'a, Body> {
    body.with_blocks(&|name| match name {
        "dynamic" => Some(1),
        _ => object.get(name).filter(|attribute| attribute.is_block()).map(|_| 0),
    })
}
