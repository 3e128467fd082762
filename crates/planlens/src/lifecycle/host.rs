//! Joins the walk over a module to the engine.

use std::rc::Rc;

use planlens_config::{Call, Expansion, Host, Instance, Lookup, Module, Phase, ProviderName, ResourceBlock, Walked};
use planlens_engine::hooks::{Effects, Missing};
use planlens_engine::{
    Address, Diagnostic, Engine, Failed, Function, FunctionError, Pass, Provider, Resource, Schema, Severity,
};
use planlens_source::Span;
use planlens_value::{Path, Str, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::catalog::Catalog;

pub struct Session<'a> {
    pub engine: Engine,
    pub module: &'a Module,
    pub catalog: Catalog<'a>,
    pub refresh: bool,
    /// The blocks that no change has reached, in this walk or an earlier one.
    pub unchanged: FxHashMap<Address, Value>,
}

/// What one walk does with resources.
pub trait Visitor {
    fn expanded(&mut self, _: &mut Session, _: &ResourceBlock, _: &Expansion) -> Result<(), Failed> {
        Ok(())
    }

    fn changes(&self, _: &ResourceBlock) -> bool {
        false
    }

    fn saved_output(&self, _name: &str) -> Option<Value> {
        None
    }

    /// Gives the value that references to the instance see.
    fn instance(
        &mut self,
        session: &mut Session,
        instance: &Instance,
        named: planlens_engine::Instance,
    ) -> Result<Value, Failed>;
}

pub struct Validation;

impl Visitor for Validation {
    fn instance(
        &mut self,
        session: &mut Session,
        instance: &Instance,
        named: planlens_engine::Instance,
    ) -> Result<Value, Failed> {
        session.engine.validate(named, instance.config).map(|()| instance.config.clone())
    }
}

impl Session<'_> {
    pub fn check_schemas(&mut self) -> Vec<Diagnostic> {
        self.catalog.load_all(self.module, &mut self.engine);
        std::mem::take(&mut self.engine.diagnostics)
    }

    /// The result holds the engine's diagnostics too.
    pub fn walk(&mut self, phase: Phase, pass: Pass, visitor: &mut dyn Visitor) -> Walked {
        let mut walked = self.module.walk(phase, &mut Walk { session: self, pass, visitor });
        walked.diagnostics.append(&mut self.engine.diagnostics);
        walked
    }

    /// Does something with an instance, and points the diagnostics that it raises at the configuration.
    pub fn about<T>(&mut self, address: &Address, work: impl FnOnce(&mut Self) -> T) -> T {
        /// Finding an element of a set takes a look at all of them, so later diagnostics point at the set, as Terraform's do.
        const PLACED_EXACTLY: usize = 100;
        let earlier = self.engine.diagnostics.len();
        let result = work(self);
        let unplaced = self.engine.diagnostics.iter_mut().skip(earlier).filter(|diagnostic| diagnostic.span.is_none());
        for (count, diagnostic) in unplaced.enumerate() {
            let path = diagnostic.path.clone().unwrap_or_default();
            diagnostic.span =
                self.module.span_of(address, &if count < PLACED_EXACTLY { path } else { path.up_to_set() });
        }
        result
    }

    pub fn not_simulated(&mut self, name: Str, span: Option<Span>) {
        self.engine.trace.note_unresolved(&Missing { name, span }, None);
    }
}

/// Validation and planning raise the same warnings, and every instance runs into the same limit. One of each is enough.
pub fn drop_repeats(diagnostics: &mut Vec<Diagnostic>) {
    let mut seen = FxHashSet::default();
    diagnostics.retain(|d| match d.severity {
        Severity::Error => true,
        Severity::Warning => seen.insert((d.summary.clone(), d.detail.clone(), d.span)),
        Severity::Unusable => seen.insert((d.summary.clone(), d.detail.clone(), None)),
    });
}

/// Terraform merges equal errors of planning, such as those of one block's instances, but not of validation or apply.
pub fn merge_errors(diagnostics: &mut Vec<Diagnostic>, module: &Module) {
    let mut seen = FxHashSet::default();
    diagnostics.retain(|diagnostic| {
        let name = diagnostic.address.as_deref().map(Address::block_of);
        let path = diagnostic.path.as_ref().map(Path::up_to_set);
        // Terraform gives an error at the empty path no place in the configuration.
        let is_placed = !path.as_ref().is_some_and(Path::is_root);
        let address = name.filter(|name| is_placed && module.declares(name)).map(Str::from);
        let compared = Diagnostic { address, path, span: diagnostic.span.filter(|_| is_placed), ..diagnostic.clone() };
        diagnostic.severity != Severity::Error || diagnostic.repeats || seen.insert(compared)
    });
}

struct Walk<'w, 'a> {
    session: &'w mut Session<'a>,
    pass: Pass,
    visitor: &'w mut dyn Visitor,
}

impl Host for Walk<'_, '_> {
    fn resource(&mut self, block: &ResourceBlock) -> Lookup<Rc<Resource>> {
        let Session { catalog, module, engine, .. } = self.session;
        catalog.resource(&block.address, &block.provider, module, engine)
    }

    fn provider_schema(&mut self, provider: &ProviderName) -> Option<Rc<Schema>> {
        let Session { catalog, module, .. } = &*self.session;
        catalog.serves(provider, module).then(|| catalog.provider.config_schema())?
    }

    fn configure(&mut self, provider: &ProviderName, config: &Value, span: Option<Span>) -> Result<(), Failed> {
        let Session { catalog, module, engine, .. } = self.session;
        let mut effects = Effects::default();
        if self.pass != Pass::Validation && catalog.serves(provider, module) {
            catalog.provider.configure(&config.unmarked(), &mut effects);
        }
        let outcome = if effects.failed() { Err(Failed) } else { Ok(()) };
        engine.diagnostics.extend(effects.diagnostics.into_iter().map(|d| Diagnostic { span: d.span.or(span), ..d }));
        outcome
    }

    fn function(&mut self, provider: &ProviderName, name: &str) -> Lookup<Rc<Function>> {
        let Session { catalog, module, engine, .. } = self.session;
        catalog.function(name, provider, module, engine)
    }

    fn call(&mut self, call: &Call) -> Result<Value, FunctionError> {
        self.session.engine.call_function(call.name, call.within, self.pass, call.function, call.arguments)
    }

    fn expanded(&mut self, block: &ResourceBlock, expansion: &Expansion) -> Result<(), Failed> {
        self.visitor.expanded(self.session, block, expansion)
    }

    fn instance(&mut self, instance: &Instance) -> Result<Value, Failed> {
        let address = &instance.address.to_string().into();
        let named = planlens_engine::Instance { address, resource: instance.resource, pass: self.pass };
        self.session.about(instance.address, |session| self.visitor.instance(session, instance, named))
    }

    fn unchanged(&mut self, block: &ResourceBlock, is_reached: bool) -> Option<Value> {
        if is_reached {
            self.session.unchanged.remove(&block.address);
        }
        self.session.unchanged.get(&block.address).cloned()
    }

    fn changes(&self, block: &ResourceBlock) -> bool {
        self.visitor.changes(block)
    }

    fn saved_output(&mut self, name: &str) -> Option<Value> {
        self.visitor.saved_output(name)
    }

    fn missing(&mut self, missing: Missing) {
        self.session.engine.trace.note_unresolved(&missing, None);
    }
}
