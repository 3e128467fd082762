//! Checks of a reference against a resource's schema. They need no values, so `try` cannot catch their errors.

use planlens_engine::{Diagnostic, Nesting, Object};
use planlens_source::Span;
use planlens_value::{Path, Str, Type, Value, quote};

use super::scope::ModuleScope;
use crate::eval::access::{self, Fault};
use crate::module::{Declared, Kind, Subject};
use crate::suggest::did_you_mean;
use crate::syntax::{Expr, Reference, Step};
use crate::{Phase, Repetition};

const DEPRECATED: &str = "Deprecated value used";

impl ModuleScope<'_> {
    /// Gives a value if the reference leads to a part of the schema that could not be read.
    pub(super) fn check_resource_steps(
        &mut self,
        node: usize,
        subject: &Subject,
        reference: &Reference,
    ) -> Result<Option<Value>, Box<Diagnostic>> {
        let Declared::Resource(address) = &self.module.nodes[node].declared else { return Ok(None) };
        let Some((block, resource)) = self.module.resource(address).zip(self.resources[node].clone()) else {
            return Ok(None);
        };
        let error = |(title, detail): Fault| Box::new(Diagnostic::error(title, detail).at(reference.span));
        let steps = &reference.steps[subject.length..];
        let is_repeated = block.repetition != Repetition::Single && subject.kind != Kind::This;
        let steps = match (steps.first().map(|step| step.as_key().is_some()), is_repeated) {
            (Some(true), true) => &steps[1..],
            (Some(false), true) => {
                let detail = format!("{address} has several instances. Pick one with [key], or all with [*].");
                return Err(error(("Missing resource instance key", detail)));
            }
            (Some(true), false) if subject.kind != Kind::This => {
                let detail = format!("{address} has neither count nor for_each, so it takes no key.");
                return Err(error(("Unexpected resource instance key", detail)));
            }
            _ => steps,
        };
        if steps.first().and_then(Step::as_attribute).is_some_and(|name| name == "count") {
            return Err(error(("Invalid resource count attribute", format!("Write length({address}) instead."))));
        }
        let path = Step::extend(&Path::root(), steps).unwrap_or_default();
        let notices = resource.schema.attributes_along(&path).into_iter().map(|attribute| &attribute.deprecation);
        if let Some(notice) = notices.chain([&resource.schema.deprecation]).find(|notice| !notice.is_empty()) {
            self.warn_once(DEPRECATED, notice, reference.span);
        }
        Ok(check_steps(&resource.schema.root, steps)
            .map_err(error)?
            .map(|gap| Value::not_simulated(Type::Dynamic, gap)))
    }

    /// Warns if the expression is a reference, and something within its value is deprecated.
    /// A conversion takes the marks off its nulls, so those count only if `counts_null`.
    pub(super) fn warn_of_parts(&mut self, expr: &Expr, value: &Value, counts_null: bool) -> Option<()> {
        let reference = expr.as_reference().filter(|_| !value.type_ref().is_primitive())?;
        let subject = Subject::of(&reference).ok()?;
        let node = if subject.kind == Kind::This { self.node } else { *self.module.by_name.get(&subject.name)? };
        let resource = self.resources[node].clone()?;
        let mut names = reference.steps[subject.length..].iter().filter_map(Step::as_attribute);
        let object =
            names.try_fold(&resource.schema.root, |object, name| Some(&object.get(name)?.nested.as_ref()?.object))?;
        // A whole resource has its deprecations even while it is unknown.
        let is_seen = value.is_present() || std::ptr::eq(object, &resource.schema.root);
        self.warn_once(DEPRECATED, deprecation_within(object, value, counts_null).filter(|_| is_seen)?, reference.span);
        Some(())
    }

    fn warn_once(&mut self, title: &str, detail: &str, span: Span) {
        // In validation, `self` is a bare unknown.
        let is_bare = self.this.is_some() && self.phase == Phase::Validate;
        if !is_bare && !self.warnings.iter().rev().any(|warning| warning.span == Some(span)) {
            self.warnings.push(Diagnostic::warning(title, detail).at(span));
        }
    }
}

/// The value is such an object, or a collection of them.
fn deprecation_within<'s>(object: &'s Object, value: &Value, counts_null: bool) -> Option<&'s Str> {
    let names = |ty: &Type| ty.as_object().map(|object| object.names().clone());
    if names(value.type_ref()) != names(object.ty().terraform()) {
        return value.elements().iter().find_map(|element| deprecation_within(object, element, counts_null));
    }
    object.attributes().iter().find_map(|attribute| {
        let child = value.get(&attribute.name);
        let counts = counts_null || !child.is_some_and(Value::is_null);
        Some(&attribute.deprecation).filter(|notice| counts && !notice.is_empty()).or_else(|| {
            deprecation_within(
                &attribute.nested.as_ref()?.object,
                child.filter(|child| child.is_present())?,
                counts_null,
            )
        })
    })
}

/// Gives the name of what is missing if the steps lead out of what is known of the schema.
fn check_steps(object: &Object, steps: &[Step]) -> Result<Option<Str>, Fault> {
    let Some((first, rest)) = steps.split_first() else { return Ok(None) };
    let only_names = || ("Invalid index operation", "Only an attribute can be read here, after a dot.".to_owned());
    check_member(object, first.as_attribute().ok_or_else(only_names)?, rest)
}

pub fn check_member(object: &Object, name: &str, steps: &[Step]) -> Result<Option<Str>, Fault> {
    let Some(attribute) = object.get(name) else {
        let hint = did_you_mean(name, object.ty().terraform().as_object().map_or(&[], |object| object.names()));
        let unsupported =
            || ("Unsupported attribute", format!("The schema has nothing named {} here.{hint}", quote(name)));
        return object
            .missing
            .as_ref()
            .or(object.left_out.as_ref())
            .map(|missing| Some(missing.name.clone()))
            .ok_or_else(unsupported);
    };
    let Some(block) = attribute.nested.as_ref().filter(|nested| nested.is_block) else {
        let take = |value: Value, step: &Step| match step.as_key() {
            Some(key) => access::index(&value, key),
            None => access::attribute(&value, step.as_attribute().map_or("", Str::as_str)),
        };
        return steps.iter().try_fold(Value::unknown(attribute.ty.terraform().clone()), take).map(|_| None);
    };
    match (block.nesting, steps) {
        (Nesting::Single, _) | (_, []) => check_steps(&block.object, steps),
        (Nesting::Set, _) => {
            Err(("Cannot index a set value", format!("The {name} blocks form a set, which has no keys.")))
        }
        (_, [index, rest @ ..]) if index.as_key().is_some() => check_steps(&block.object, rest),
        _ => Err(("Invalid operation", format!("The {name} blocks form a list. Pick one with [0], or all with [*]."))),
    }
}
