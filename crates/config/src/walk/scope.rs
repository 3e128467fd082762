//! What the names in a module's expressions stand for, so far in a walk.

use std::rc::Rc;

use planlens_engine::hooks::Missing;
use planlens_engine::{Diagnostic, FunctionError, Resource};
use planlens_source::Span;
use planlens_value::{Marks, Str, Type, Value, quote};

use crate::eval::{ProviderFunction, Scope, untyped};
use crate::module::{Declared, Kind, Subject};
use crate::suggest::did_you_mean;
use crate::syntax::{Expr, Reference};
use crate::{Call, Host, Lookup, Module, Phase};

pub struct ModuleScope<'a> {
    pub module: &'a Module,
    pub phase: Phase,
    pub host: &'a mut dyn Host,
    /// These two are by node.
    values: Vec<Option<Value>>,
    pub resources: Vec<Option<Rc<Resource>>>,
    /// The node that is being evaluated.
    pub node: usize,
    /// Its name, or the address of the instance that is being evaluated.
    pub within: Str,
    pub repeated: Repeated,
    /// `self`, within a postcondition.
    pub this: Option<Value>,
    pub warnings: Vec<Diagnostic>,
    /// A provider's function could not be loaded, and the host has said why.
    pub provider_failed: bool,
}

/// What tells the instances of a block apart.
#[derive(Clone, Default)]
pub enum Repeated {
    #[default]
    No,
    Count(Value),
    /// The key and the value.
    Each(Value, Value),
}

impl<'a> ModuleScope<'a> {
    pub fn new(module: &'a Module, phase: Phase, host: &'a mut dyn Host) -> Self {
        Self {
            module,
            phase,
            host,
            values: vec![None; module.nodes.len()],
            resources: vec![None; module.nodes.len()],
            node: 0,
            within: Str::new(),
            repeated: Repeated::No,
            this: None,
            warnings: Vec::new(),
            provider_failed: false,
        }
    }

    pub fn enter(&mut self, node: usize) {
        (self.node, self.within, self.repeated) = (node, self.module.nodes[node].name.clone(), Repeated::No);
    }

    /// Gives the current node its value.
    pub fn set(&mut self, value: Value) {
        self.values[self.node] = Some(value);
    }

    pub fn value(&self, node: usize) -> Option<Value> {
        self.values[node].clone()
    }

    pub fn forget(&mut self, node: usize) {
        self.values[node] = None;
    }

    pub fn resource_address(&self) -> Option<Str> {
        matches!(self.module.nodes[self.node].declared, Declared::Resource(_)).then(|| self.within.clone())
    }

    pub fn not_simulated(&mut self, ty: Type, name: &str, span: Span) -> Value {
        self.missing(Missing { name: name.into(), span: Some(span) });
        Value::not_simulated(ty, name)
    }

    /// The node that a subject names.
    pub fn declared(&self, subject: &Subject, span: Span) -> Result<usize, Box<Diagnostic>> {
        self.module.by_name.get(&subject.name).copied().ok_or_else(|| {
            let what = match subject.kind {
                Kind::Variable => "input variable",
                Kind::Local => "local value",
                Kind::Module => "module",
                _ => "resource",
            };
            let names: Vec<_> = self.module.nodes.iter().map(|node| node.name.clone()).collect();
            let detail = format!("Nothing declares {}.{}", subject.name, did_you_mean(&subject.name, &names));
            Box::new(Diagnostic::error(format!("Reference to undeclared {what}"), detail).at(span))
        })
    }

    /// The names that Terraform itself provides.
    fn built_in(&mut self, subject: &Subject, reference: &Reference) -> Result<Value, Box<Diagnostic>> {
        let error = |title: &str, detail: &str| Err(Box::new(Diagnostic::error(title, detail).at(reference.span)));
        match (subject.name.as_str(), &self.repeated) {
            ("count.index", Repeated::Count(value))
            | ("each.key", Repeated::Each(value, _))
            | ("each.value", Repeated::Each(_, value)) => Ok(value.clone()),
            ("count.index", _) => error(r#"Reference to "count" in non-counted context"#, "This block has no count."),
            ("each.key" | "each.value", _) => {
                error(r#"Reference to "each" in context without for_each"#, "This block has no for_each.")
            }
            ("path.module" | "path.root", _) => Ok(Value::string(".")),
            ("path.cwd", _) => Ok(self.not_simulated(Type::String, &subject.name, reference.span)),
            ("terraform.workspace", _) => Ok(Value::string("default")),
            ("terraform.applying", _) => Ok(Value::bool(self.phase == Phase::Apply).marked(Marks::EPHEMERAL)),
            _ => error(
                &format!("Invalid {} attribute", quote(reference.root)),
                &format!("There is no {}.", subject.name),
            ),
        }
    }
}

impl Scope for ModuleScope<'_> {
    fn resolve(&mut self, reference: &Reference) -> Result<(Value, usize), Box<Diagnostic>> {
        let error = |title, detail| Err(Box::new(Diagnostic::error(title, detail).at(reference.span)));
        let subject = Subject::of(reference)?;
        let (node, value) = match (subject.kind, &self.this) {
            (Kind::Count | Kind::Each | Kind::Path | Kind::Terraform, _) => {
                return self.built_in(&subject, reference).map(|value| (value, subject.length));
            }
            (Kind::This, Some(this)) => (self.node, Some(this.clone())),
            (Kind::This, None) => return error(r#"Invalid "self" reference"#, "Only a postcondition has a `self`."),
            _ => self.declared(&subject, reference.span).map(|node| (node, self.value(node)))?,
        };
        if let Some(gap) = self.check_resource_steps(node, &subject, reference)? {
            return Ok((gap, reference.steps.len()));
        }
        // All that a node needs has a value by now, but for the node itself.
        match (value, subject.kind) {
            (Some(value), _) => Ok((value, subject.length)),
            (None, Kind::Local) => error("Self-referencing local value", "A local cannot be made from itself."),
            (None, _) if self.phase == Phase::Validate => Ok((untyped(), subject.length)),
            (None, _) => error("Self-referential block", "A resource cannot be configured from itself."),
        }
    }

    fn phase(&self) -> Option<Phase> {
        Some(self.phase)
    }

    fn provider_function(&mut self, name: &Str, span: Span) -> Result<Option<ProviderFunction>, Box<Diagnostic>> {
        let unknown = |detail| Err(Box::new(Diagnostic::error("Unknown provider function", detail).at(span)));
        let [_, local, function] = name.split("::").collect::<Vec<_>>()[..] else {
            return unknown("A provider's function is written provider::NAME::FUNCTION.".to_owned());
        };
        if !self.module.implies_providers && !self.module.required_providers.contains_key(local) {
            return unknown(format!(
                "To call its functions, name {local} in the terraform block's required_providers."
            ));
        }
        let provider = self.module.provider_named(local);
        match self.host.function(&provider, function) {
            Lookup::Found(function) => {
                return Ok(Some(ProviderFunction { provider, function, name: name.clone(), span }));
            }
            Lookup::Absent => return unknown(format!("The provider {local} has no function {}.", quote(function))),
            Lookup::Failed => self.provider_failed = true,
            Lookup::NotSimulated => {}
        }
        Ok(None)
    }

    fn call(&mut self, found: &ProviderFunction, arguments: &[Value]) -> Result<Value, FunctionError> {
        let ProviderFunction { provider, function, name, span } = found;
        self.host.call(&Call { provider, function, name, arguments, span: *span, within: &self.within })
    }

    fn use_whole(&mut self, expr: &Expr, value: &Value) {
        self.warn_of_parts(expr, value, true);
    }

    fn missing(&mut self, missing: Missing) {
        // Whatever validation cannot run, the plan meets again.
        if self.phase != Phase::Validate && !self.provider_failed {
            self.host.missing(missing);
        }
    }
}
