//! The framework's validation of a configuration.

use std::rc::Rc;

use planlens_source::Span;
use planlens_value::{Path, Type, Value};

use super::{fits, wire};
use crate::hooks::{Effects, Snapshot, Validator, ValidatorRequest};
use crate::run::Run;
use crate::walk::At;
use crate::{AttrType, Attribute, Behaviour, Diagnostic, Failed, Nesting, Object, Reason, Resource, Stage, Step};

/// `ValidateResourceConfig`, of a configuration without marks.
pub(crate) fn config(run: &mut Run, resource: &Resource, config: &Value) -> Result<(), Failed> {
    run.stage = Stage::Validate;
    let (schema, root) = (&resource.schema, Path::root());
    let null = Value::null(schema.ty().clone());
    let config = wire::send(&schema.root, config);
    if schema.root.ty().conversion_error(&config).is_some() {
        check_set_elements(run, schema.root.ty(), &config, &At::root());
    }
    run.status()?;
    let request = Snapshot { schema: schema.clone(), release: run.release, config, state: null.clone(), plan: null };
    Walk { run, request: &request }.object(&schema.root, &request.config, &At::root());
    if !schema.deprecation.is_empty() {
        run.report(
            &root,
            &request.config,
            resource.span,
            Diagnostic::warning("Deprecated", schema.deprecation.as_str()),
        );
    }
    run.status()?;
    run.record(Step::keeping(&root, &request.config, Reason::Passed).at(resource.span));
    Ok(())
}

/// The framework names every path of a value as it arrives, and an element of a set is named by converting it.
fn check_set_elements(run: &mut Run, ty: &AttrType, value: &Value, at: &At) {
    for (position, child) in value.elements().iter().enumerate() {
        let Some(child_type) = ty.child_at(position).filter(|ty| ty.has_checks()) else { continue };
        let at = at.child(value, position);
        if !value.is_set() {
            check_set_elements(run, child_type, child, &at);
        } else if let Some(problem) = child_type.conversion_error(child) {
            let detail = format!("The framework cannot read {}. {problem}", at.path());
            run.report(
                at.path(),
                child,
                None,
                Diagnostic::error("Unable to Convert Attribute Path", detail).repeating(),
            );
        }
    }
}

struct Walk<'w, 'a> {
    run: &'w mut Run<'a>,
    request: &'w Snapshot,
}

impl Walk<'_, '_> {
    fn object(&mut self, object: &Object, value: &Value, at: &At) {
        self.validators(&object.validators, object.ty(), value, at, object.span);
        if let Some(missing) = &object.missing {
            let effects = Effects { missing: Some(missing.clone()), ..Effects::default() };
            self.run.note(at.path(), value, object.span, effects);
        }
        // Beneath a null or an unknown the framework reads null, and so misses required children.
        let nulls = || object.attributes().iter().map(|a| Value::null(a.ty.terraform().clone())).collect();
        let value = match value.is_present() {
            true => value,
            false if value.is_not_simulated() => return,
            false => &Value::sequence(object.ty().terraform().clone(), nulls()),
        };
        for (position, (attribute, child)) in object.attributes().iter().zip(value.elements()).enumerate() {
            self.attribute(attribute, child, &at.child(value, position));
        }
    }

    fn attribute(&mut self, attribute: &Attribute, value: &Value, at: &At) {
        let errors = self.run.errors;
        let mut refuse = |summary: &str, problem: &str| {
            let diagnostic = Diagnostic::error(summary, format!("The attribute {} {problem}.", at.path()));
            self.run.report(at.path(), value, attribute.span, diagnostic);
        };
        if attribute.write_only && attribute.computed {
            return refuse("Invalid Attribute Definition", "cannot be both write-only and computed");
        }
        if !fits(self.run, "Configuration", &attribute.ty, value, at, attribute.span) {
            return;
        }
        let is_typed_dynamic = || attribute.ty.is_dynamic() && *value.type_ref() != Type::Dynamic;
        let is_null =
            value.is_null() && (!is_typed_dynamic() || self.run.release.has(Behaviour::TypedDynamicNullIsNull));
        let problem = match (attribute.computed && !attribute.optional, attribute.required) {
            _ if value.is_not_simulated() => None,
            (true, _) if !is_null => Some((
                "Invalid Configuration for Read-Only Attribute",
                "The provider alone sets this attribute.".to_owned(),
            )),
            (_, true) if is_null => Some((
                "Missing Configuration for Required Attribute",
                format!("The attribute {} is required, but has no value.", at.path()),
            )),
            _ => None,
        };
        if let Some((summary, detail)) = problem {
            self.run.report(at.path(), value, attribute.span, Diagnostic::error(summary, detail));
        }
        self.validators(&attribute.validators, &attribute.ty, value, at, attribute.span);

        if let Some(nested) = &attribute.nested {
            if self.run.errors > errors && nested.is_block {
                return;
            }
            if self.run.errors == errors && (value.is_present() || nested.is_block && nested.nesting == Nesting::Single)
            {
                nested.change_objects(value, at, &mut |_, element, at| {
                    self.object(&nested.object, element, at);
                    None
                });
            }
        }
        if !attribute.deprecation.is_empty() && value.is_present() {
            let summary = if attribute.is_block() { "Block Deprecated" } else { "Attribute Deprecated" };
            self.run.report(
                at.path(),
                value,
                attribute.span,
                Diagnostic::warning(summary, attribute.deprecation.as_str()),
            );
        }
    }

    /// All of them run, whatever the others find.
    fn validators(&mut self, all: &[Rc<dyn Validator>], ty: &AttrType, value: &Value, at: &At, span: Option<Span>) {
        for validator in all {
            let (path, mut effects) = (at.path(), Effects::default());
            let step = if value.is_not_simulated() {
                Step::undecided(path, value)
            } else {
                let config = ty.custom().map_or_else(|| value.clone(), |custom| custom.to_base(value, &mut effects));
                let is_secret = !self.run.masked(path, value).deep_marks().is_empty();
                let request = ValidatorRequest { resource: self.request, path, ty, config: &config, is_secret };
                validator.validate(&request, &mut effects);
                Step::keeping(path, value, Reason::Passed)
            };
            self.run.record(step.at(span).by(validator.as_ref()).with(effects));
        }
    }
}
