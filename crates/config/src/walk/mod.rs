//! One pass through a module, in dependency order.

mod conditions;
mod expansion;
mod resource;
mod scope;
mod traversal;

use planlens_engine::{Diagnostic, Failed, has_error};
use planlens_source::Span;
use planlens_value::{Marks, Str, Type, Value};
use rustc_hash::FxHashMap;

use crate::eval::{Evaluator, Scope, unfit};
use crate::limits::Budget;
use crate::module::{Declared, Node, OutputBlock, Variable};
use crate::syntax::{Body, Expr};
use crate::{Host, Module, Output, Phase, ProviderName, Walked};
use conditions::Rule;
use scope::ModuleScope;

impl Module {
    /// Evaluates everything in dependency order, and skips whatever depends on a failure.
    pub fn walk(&self, phase: Phase, host: &mut dyn Host) -> Walked {
        let scope = ModuleScope::new(self, phase, host);
        let (budget, walked, configured) = Default::default();
        let mut walk =
            Walk { scope, budget, walked, instance_count: 0, configured, changing: vec![false; self.nodes.len()] };
        let mut failed = vec![false; self.nodes.len()];
        for &position in &self.order {
            let node = &self.nodes[position];
            failed[position] = node.needs.iter().any(|&needed| failed[needed]) || walk.visit(position, node).is_err();
            if let Some(limit) = walk.budget.passed() {
                walk.walked.diagnostics.retain(|diagnostic| diagnostic.summary != limit.summary);
                walk.walked.diagnostics.push(limit.clone());
                break;
            }
        }
        walk.walked.diagnostics.append(&mut walk.scope.warnings);
        tiny_sort::stable::sort_by(&mut walk.walked.outputs, |a, b| a.name.cmp(&b.name));
        walk.walked
    }
}

struct Walk<'a> {
    scope: ModuleScope<'a>,
    budget: Budget,
    walked: Walked,
    instance_count: usize,
    /// For each provider, the node whose configuration the host was last given.
    configured: FxHashMap<Str, usize>,
    /// For each node, whether it is a resource that changes, or passes the value of one on.
    changing: Vec<bool>,
}

impl Walk<'_> {
    fn visit(&mut self, position: usize, node: &Node) -> Result<(), Failed> {
        self.scope.enter(position);
        self.changing[position] = node.needs.iter().any(|&needed| self.changing[needed]);
        let value = match &node.declared {
            Declared::Local(expr) => self.value_of(expr)?,
            Declared::Variable(variable) => return self.variable(variable, node),
            Declared::Provider(provider, body) => self.provider_config(provider, body.as_ref(), node.span)?,
            Declared::Resource(address) => {
                let block = self.scope.module.resource(address).ok_or(Failed)?;
                let value = self.resource(block)?;
                self.changing[position] = self.scope.host.changes(block);
                value
            }
            Declared::Ephemeral => {
                self.scope.not_simulated(Type::Dynamic, &node.name, node.span).marked(Marks::EPHEMERAL)
            }
            Declared::Output(output) => return self.output(output, node.span),
            // Nothing depends on a check.
            Declared::Check(assertions) => return self.check(assertions, Rule::Assertion),
        };
        self.scope.set(value);
        Ok(())
    }

    fn variable(&mut self, variable: &Variable, node: &Node) -> Result<(), Failed> {
        let given = variable.given.as_ref().and_then(|given| Some((given.constant()?, given.span)));
        let value = match (given, &variable.default) {
            _ if self.scope.phase == Phase::Validate => Value::unknown(variable.constraint.ty.clone()),
            (Some((given, span)), _) if variable.nullable || !given.is_null() => {
                let converted = variable.constraint.apply(&given.clone().marked(variable.marks));
                converted.map_err(|error| self.fail(unfit("Invalid value for input variable", &error, span)))?
            }
            (_, Some(default)) => default.clone(),
            (_, None) => {
                return self.error("Required variable not set", format!("{} cannot be null.", node.name), node.span);
            }
        };
        self.scope.set(value.marked(variable.marks));
        self.check(&variable.validations, Rule::Validation)
    }

    fn provider_config(&mut self, provider: &ProviderName, body: Option<&Body>, span: Span) -> Result<Value, Failed> {
        let empty = Body::default();
        let body = body.unwrap_or(&empty);
        let Some(schema) = self.scope.host.provider_schema(provider) else {
            let each = body.attributes.iter().map(|written| Ok((written.name.clone(), self.value_of(&written.expr)?)));
            return each.collect::<Result<_, _>>().map(Value::object);
        };
        // Terraform validates no provider block that is absent or empty.
        if self.scope.phase == Phase::Validate && body.attributes.is_empty() && body.blocks.is_empty() {
            return Ok(Value::unknown(schema.ty().clone()));
        }
        self.evaluate(&|evaluator| evaluator.decode(body, &schema.root, span))
    }

    /// A provider may have several configurations, and the host holds one at a time.
    fn configure(&mut self, name: &str) -> Result<(), Failed> {
        let module = self.scope.module;
        let position = *module.by_name.get(name).ok_or(Failed)?;
        let node = &module.nodes[position];
        let (Declared::Provider(provider, body), Some(config)) = (&node.declared, self.scope.value(position)) else {
            return Err(Failed);
        };
        if self.configured.insert(provider.local.clone(), position) == Some(position) {
            return Ok(());
        }
        let outcome = self.scope.host.configure(provider, &config, body.as_ref().map(|_| node.span));
        outcome.inspect_err(|_| self.scope.forget(position))
    }

    fn output(&mut self, output: &OutputBlock, header: Span) -> Result<(), Failed> {
        if output.ephemeral {
            return self.error("Ephemeral output not allowed", "Only a child module may have one.", header);
        }
        self.check(&output.preconditions, Rule::OutputPrecondition)?;
        self.check_dependencies(&output.depends_on)?;
        if let Some(value) = self.scope.host.saved_output(&output.name) {
            self.walked.outputs.push(Output { name: output.name.clone(), value, span: header });
            return Ok(());
        }
        let span = output.value.span;
        let value = self.value_of(&output.value)?;
        let value =
            output.constraint.apply(&value).map_err(|error| self.fail(unfit("Invalid output value", &error, span)))?;
        let marks = value.deep_marks();
        if marks.contains(Marks::SENSITIVE) && !output.sensitive {
            let detail = "Its value is derived from a sensitive one. Add `sensitive = true` to export it all the same.";
            return self.error("Output refers to sensitive values", detail, header);
        }
        if marks.contains(Marks::EPHEMERAL) {
            return self.error(
                "Ephemeral value not allowed",
                "An output is stored, and an ephemeral value never is.",
                span,
            );
        }
        self.budget.whole(&value, span);
        self.scope.use_whole(&output.value, &value);
        let value = if output.sensitive { value.unmarked().marked(Marks::SENSITIVE) } else { value };
        self.walked.outputs.push(Output { name: output.name.clone(), value, span: header });
        Ok(())
    }

    fn value_of(&mut self, expr: &Expr) -> Result<Value, Failed> {
        self.evaluate(&|evaluator| evaluator.checked(expr))
    }

    fn evaluate(&mut self, run: &dyn Fn(&mut Evaluator) -> Value) -> Result<Value, Failed> {
        let mut evaluator = Evaluator::new(&mut self.scope, &mut self.budget);
        let value = run(&mut evaluator);
        let errors = evaluator.into_errors();
        let provider_failed = std::mem::take(&mut self.scope.provider_failed);
        self.report(errors).and(if provider_failed { Err(Failed) } else { Ok(value) })
    }

    /// Fails if any of them is an error.
    fn report(&mut self, diagnostics: Vec<Diagnostic>) -> Result<(), Failed> {
        let outcome = if has_error(&diagnostics) { Err(Failed) } else { Ok(()) };
        let address = self.scope.resource_address();
        let addressed = |diagnostic| Diagnostic { address: address.clone(), ..diagnostic };
        self.walked.diagnostics.extend(diagnostics.into_iter().map(addressed));
        outcome
    }

    fn fail(&mut self, error: Diagnostic) -> Failed {
        _ = self.report(vec![error]);
        Failed
    }

    fn error<T>(&mut self, title: &str, detail: impl Into<String>, span: Span) -> Result<T, Failed> {
        Err(self.fail(Diagnostic::error(title, detail).at(span)))
    }
}
