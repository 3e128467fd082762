//! A resource or data block, and each of its instances.

use std::rc::Rc;

use planlens_engine::{Address, Diagnostic, Failed, InstanceKey, Mode, Resource, Schema};
use planlens_value::{Key, Marks, Path, Type, Value, quote};

use super::Walk;
use super::conditions::Rule;
use super::expansion::Expanded;
use super::scope::Repeated;
use super::traversal::check_member;
use crate::eval::{Scope, untyped};
use crate::locate::locate;
use crate::module::{Kind, Subject, relative_path, split_instance};
use crate::syntax::{Expr, ExprKind, Step, StepKind, key_from};
use crate::{Expansion, Instance, Lookup, Phase, Repetition, ResourceBlock, Trigger};

impl Walk<'_> {
    /// Gives what references to the block see.
    pub(super) fn resource(&mut self, block: &ResourceBlock) -> Result<Value, Failed> {
        self.configure(&block.written.provider)?;
        let type_name = &block.address.type_name;
        let resource = match self.scope.host.resource(block) {
            Lookup::Found(resource) => resource,
            Lookup::Failed => return Err(Failed),
            Lookup::NotSimulated => {
                self.scope.not_simulated(Type::Dynamic, type_name, block.span);
                return self.leave_out(block, type_name);
            }
            Lookup::Absent => {
                let kind = if block.address.mode == Mode::Data { "data source" } else { "resource type" };
                let detail = format!("The provider {} has no {kind} {}.", block.provider.local, quote(type_name));
                return self.error(&format!("Invalid {kind}"), detail, block.span);
            }
        };
        self.scope.resources[self.scope.node] = Some(resource.clone());
        match (self.scope.host.unchanged(block, self.changing[self.scope.node]), self.scope.phase) {
            (Some(_), Phase::Validate) => Ok(Value::unknown(resource.schema.ty().clone())),
            (Some(value), _) => Ok(value),
            (None, Phase::Validate) => self.validate(block, &resource),
            (None, _) => self.instances(block, &resource),
        }
    }

    fn leave_out(&mut self, block: &ResourceBlock, missing: &str) -> Result<Value, Failed> {
        if self.scope.phase != Phase::Validate {
            self.scope.host.expanded(block, &Expansion::NotSimulated(missing.into()))?;
        }
        Ok(Value::not_simulated(Type::Dynamic, missing))
    }

    fn validate(&mut self, block: &ResourceBlock, resource: &Rc<Resource>) -> Result<Value, Failed> {
        let (written, any) = (&block.written, Value::unknown(resource.schema.ty().clone()));
        let mut outcome = self.expand(block).map(|_| ()).and(self.check_dependencies(&written.depends_on));
        self.scope.repeated = Repeated::any(block.repetition);
        match self.evaluate(&|evaluator| evaluator.decode(&written.body, &resource.schema.root, block.span)) {
            Err(Failed) => outcome = Err(Failed),
            Ok(config) => {
                outcome = outcome.and(self.refuse_ephemeral(block, &resource.schema, &config));
                outcome = outcome.and(self.check_ignore_changes(block, &resource.schema, outcome.is_ok()));
                let instance = Instance { block, resource, address: &block.address, config: &config, triggers: &[] };
                outcome = outcome.and(self.scope.host.instance(&instance).map(|_| ()));
            }
        }
        outcome.and(self.check(&written.preconditions, Rule::Precondition)).and(self.check_result(block, &any))?;
        Ok(if block.repetition == Repetition::Single { any } else { untyped() })
    }

    fn instances(&mut self, block: &ResourceBlock, resource: &Rc<Resource>) -> Result<Value, Failed> {
        let instances = match self.expand(block)? {
            Expanded::Instances(instances) => instances,
            Expanded::NotSimulated(missing) => return self.leave_out(block, &missing),
            Expanded::Unknown => return Err(Failed),
        };
        self.scope.host.expanded(block, &Expansion::Keys(instances.iter().map(|(key, _)| key.clone()).collect()))?;
        let (mut values, mut names, count) = (Vec::new(), Vec::new(), instances.len());
        for (key, repeated) in instances {
            let address = block.address.with_key(key);
            (self.scope.within, self.scope.repeated) = (address.to_string().into(), repeated);
            values.extend(self.instance(block, resource, &address).ok());
            if let Some(InstanceKey::Each(name)) = address.key {
                names.push(name);
            }
            if self.budget.passed().is_some() {
                break;
            }
        }
        match block.repetition {
            _ if values.len() < count => Err(Failed),
            Repetition::Single => values.pop().ok_or(Failed),
            Repetition::Count => Ok(Value::tuple(values)),
            Repetition::ForEach => Ok(Value::object(names.into_iter().zip(values).collect())),
        }
    }

    fn instance(&mut self, block: &ResourceBlock, resource: &Rc<Resource>, address: &Address) -> Result<Value, Failed> {
        let written = &block.written;
        let triggers = written.triggers.iter().map(|expr| self.trigger(expr)).collect::<Result<Vec<_>, _>>()?;
        self.check(&written.preconditions, Rule::Precondition)?;
        let config = self.evaluate(&|evaluator| evaluator.decode(&written.body, &resource.schema.root, block.span))?;
        self.refuse_ephemeral(block, &resource.schema, &config)?;
        for argument in &written.body.attributes {
            if let Some((value, attribute)) = config.get(&argument.name).zip(resource.schema.root.get(&argument.name)) {
                let is_converted = attribute.nested.is_some() && value.type_ref() != attribute.ty.terraform();
                self.scope.warn_of_parts(&argument.expr, value, !is_converted);
            }
        }
        let result =
            self.scope.host.instance(&Instance { block, resource, address, config: &config, triggers: &triggers })?;
        self.check_result(block, &result).map(|()| result)
    }

    fn check_result(&mut self, block: &ResourceBlock, result: &Value) -> Result<(), Failed> {
        self.scope.this = Some(result.clone());
        let outcome = self.check(&block.written.postconditions, Rule::Postcondition);
        self.scope.this = None;
        outcome
    }

    fn refuse_ephemeral(&mut self, block: &ResourceBlock, schema: &Schema, config: &Value) -> Result<(), Failed> {
        let is_stored = |path: &Path| !schema.attributes_along(path).iter().any(|attribute| attribute.write_only);
        let refusal = |path: Path| {
            let name = schema.attribute_at(&path).map_or("", |attribute| &attribute.name);
            let detail =
                format!("{} is stored in the state. Only a write-only attribute can be ephemeral.", quote(name));
            let span = locate(block, &path).span();
            Diagnostic::error("Invalid use of ephemeral value", detail).at(span)
        };
        self.report(config.marked_paths(Marks::EPHEMERAL).into_iter().filter(is_stored).map(refusal).collect())
    }

    /// Terraform stops warning of elements that have no effect once it has found an error.
    fn check_ignore_changes(
        &mut self,
        block: &ResourceBlock,
        schema: &Schema,
        mut is_sound: bool,
    ) -> Result<(), Failed> {
        let mut found = Vec::new();
        for (expr, reference) in
            block.written.ignore_changes.iter().filter_map(|expr| Some((expr, expr.as_reference()?)))
        {
            if let Err((title, detail)) = check_member(&schema.root, reference.root, reference.steps) {
                found.push(Diagnostic::error(title, detail).at(expr.span));
                is_sound = false;
            }
            let attribute = relative_path(expr).and_then(|path| {
                schema.attribute_at(&path).filter(|found| path.last() == Some(&Key::Attribute(found.name.clone())))
            });
            if is_sound && attribute.is_some_and(|attribute| attribute.computed && !attribute.optional) {
                let detail = format!(
                    "ignore_changes hides changes to the configuration, and {reference} cannot be configured: the \
                     provider alone decides it."
                );
                found.push(Diagnostic::warning("Redundant ignore_changes element", detail).at(expr.span));
            }
        }
        self.report(found)
    }

    pub(super) fn check_dependencies(&mut self, depends_on: &[Expr]) -> Result<(), Failed> {
        if self.scope.phase != Phase::Validate {
            return Ok(());
        }
        let mut found = Vec::new();
        for reference in depends_on.iter().filter_map(Expr::as_reference) {
            let extra = |subject: Subject| {
                let has_key = subject.kind == Kind::Resource
                    && reference.steps.get(subject.length).and_then(Step::as_key).is_some();
                reference.steps.len() > subject.length + usize::from(has_key)
            };
            if Subject::of(&reference).is_ok_and(extra) {
                let detail = "depends_on takes whole resources, not their attributes.";
                found.push(Diagnostic::error("Invalid depends_on reference", detail).at(reference.span));
            } else {
                found.extend(self.scope.resolve(&reference).err().map(|error| *error));
            }
        }
        self.report(found)
    }

    fn trigger(&mut self, expr: &Expr) -> Result<Trigger, Failed> {
        let (Some((reference, _)), ExprKind::Traversal(_, steps)) = (expr.split_reference(), &expr.kind) else {
            return Err(Failed);
        };
        let subject = Subject::of(&reference).map_err(|error| self.fail(*error))?;
        let node = self.scope.declared(&subject, expr.span).map_err(|error| self.fail(*error))?;
        let address = self.scope.module.address_of(node).ok_or(Failed)?;
        let mut keys = Vec::new();
        for step in &steps[subject.length..] {
            let key = match &step.kind {
                StepKind::Index(key) => key_from(&self.value_of(key)?),
                _ => step.to_key(),
            };
            let Some(key) = key else {
                return self.error("Invalid replace_triggered_by expression", "This is not a key.", step.span);
            };
            keys.push(key);
        }
        let (address, path) = split_instance(&address, keys);
        Ok(Trigger { address, path, span: expr.span })
    }
}
