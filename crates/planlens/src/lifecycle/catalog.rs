//! Finding the schema behind a block. The scenario holds the source of one provider, but its configuration may use others.

use std::rc::Rc;

use planlens_config::{Lookup, Module, ProviderName, ResourceBlock};
use planlens_engine::hooks::Effects;
use planlens_engine::{Address, Diagnostic, Engine, Failed, Fault, Function, Mode, Provider, Resource, terraform_data};
use planlens_provider::{GoProvider, is_provider_source};
use planlens_source::Sources;
use planlens_value::Str;
use planlens_value::json::Shape;
use rustc_hash::FxHashMap;

use crate::State;

/// Terraform loads every schema of a provider. Past this many files, only those in use are worth the time.
const FILES_CHECKED_IN_FULL: usize = 8;

/// None if the source has no such resource.
type Loaded = Result<Option<Rc<Resource>>, Failed>;

pub struct Catalog<'a> {
    pub provider: &'a GoProvider,
    state: &'a State,
    go_files: usize,
    resources: FxHashMap<(Mode, Str), Loaded>,
    sdk_types: Vec<(Mode, Str)>,
}

pub fn is_builtin(address: &Address) -> bool {
    address.mode == Mode::Managed && address.type_name == "terraform_data"
}

/// The attributes and blocks of a type that the configuration or the state has, each with whether it is a block.
fn names_in_use(mode: Mode, type_name: &Str, module: &Module, state: &State) -> Vec<(Str, bool)> {
    let is_wanted = |address: &Address| address.mode == mode && address.type_name == *type_name;
    let blocks = module.resources.iter().filter(|block| is_wanted(&block.address));
    let mut names: Vec<_> = blocks.flat_map(ResourceBlock::names).collect();
    for (_, instance) in state.instances.iter().filter(|(address, _)| is_wanted(address)) {
        let Ok(stored) = instance.attributes.document() else { continue };
        let set = stored.root().entries().filter(|(_, value)| value.shape() != Shape::Null);
        names.extend(set.map(|(name, _)| (name.into(), false)));
    }
    names
}

impl<'a> Catalog<'a> {
    pub fn new(provider: &'a GoProvider, sources: &Sources, state: &'a State) -> Self {
        let go_files = sources.iter().filter(|file| is_provider_source(&file.name)).count();
        let builtin = ((Mode::Managed, "terraform_data".into()), Ok(Some(Rc::new(terraform_data()))));
        Self { provider, state, go_files, resources: FxHashMap::from_iter([builtin]), sdk_types: Vec::new() }
    }

    /// Loads and checks the schemas that Terraform would stumble over before it reads the configuration.
    pub fn load_all(&mut self, module: &Module, engine: &mut Engine) {
        let mut wanted: Vec<_> =
            module.resources.iter().map(|block| (block.address.mode, block.address.type_name.clone())).collect();
        if self.go_files <= FILES_CHECKED_IN_FULL {
            for mode in [Mode::Managed, Mode::Data] {
                wanted.extend(self.provider.type_names(mode).into_iter().map(|name| (mode, name)));
            }
        }
        // Terraform gives one error, however many schemas are at fault.
        if wanted.iter().all(|(mode, name)| self.load(*mode, name, module, engine).is_ok()) {
            engine.diagnostics.extend(self.ambiguity(module));
        }
    }

    pub fn resource(
        &mut self,
        address: &Address,
        owner: &ProviderName,
        module: &Module,
        engine: &mut Engine,
    ) -> Lookup<Rc<Resource>> {
        match self.load(address.mode, &address.type_name, module, engine) {
            Ok(Some(resource)) => Lookup::Found(resource),
            Ok(None) if self.sdk_types.contains(&(address.mode, address.type_name.clone())) => Lookup::NotSimulated,
            Ok(None) => self.not_found(owner, module),
            Err(Failed) => Lookup::Failed,
        }
    }

    /// The schema of a resource that only the state has. A schema without a name is not taken to be just anyone's.
    pub fn orphan(&mut self, address: &Address, module: &Module, engine: &mut Engine) -> Lookup<Rc<Resource>> {
        let mut others =
            module.resources.iter().filter(|block| block.address.mode == Mode::Managed && !is_builtin(&block.address));
        let is_ours = is_builtin(address)
            || others.clone().next().is_none()
            || others.any(|block| block.address.type_name == address.type_name)
            || self.is_named(address);
        match is_ours.then(|| self.load(address.mode, &address.type_name, module, engine)) {
            Some(Ok(Some(resource))) => Lookup::Found(resource),
            Some(Err(Failed)) => Lookup::Failed,
            _ => Lookup::NotSimulated,
        }
    }

    pub fn function(
        &mut self,
        name: &str,
        owner: &ProviderName,
        module: &Module,
        engine: &mut Engine,
    ) -> Lookup<Rc<Function>> {
        let mut effects = Effects::default();
        let function = self.provider.function(name, &mut effects);
        let failed = effects.failed();
        engine.diagnostics.append(&mut effects.diagnostics);
        match function {
            _ if failed => Lookup::Failed,
            Some(function) => Lookup::Found(function),
            None => self.not_found(owner, module),
        }
    }

    /// Whether the source in the scenario is this provider's.
    pub fn serves(&self, owner: &ProviderName, module: &Module) -> bool {
        let is_loaded = |address: &Address| {
            !is_builtin(address)
                && matches!(self.resources.get(&(address.mode, address.type_name.clone())), Some(Ok(Some(_))))
        };
        let prefix = format!("{}_", owner.local);
        module.resources.iter().any(|block| block.provider == *owner && is_loaded(&block.address))
            || self.provider.type_name().is_some_and(|name| name == owner.local)
            || self.resources.iter().any(|((_, name), found)| {
                name.starts_with(&prefix) && matches!(found, Ok(Some(resource)) if resource.uses_framework)
            })
    }

    fn not_found<T>(&self, owner: &ProviderName, module: &Module) -> Lookup<T> {
        if self.serves(owner, module) { Lookup::Absent } else { Lookup::NotSimulated }
    }

    fn load(&mut self, mode: Mode, type_name: &Str, module: &Module, engine: &mut Engine) -> Loaded {
        if let Some(loaded) = self.resources.get(&(mode, type_name.clone())) {
            return loaded.clone();
        }
        let mut effects = Effects::default();
        let resource = self.provider.resource(mode, type_name, &mut effects);
        let used = || names_in_use(mode, type_name, module, self.state);
        let resource = resource.map(|resource| self.provider.completed(resource, &used));
        // Beside a resource that can be planned, one of SDKv2 is like another provider's.
        if effects.diagnostics.iter().any(|refusal| refusal.fault == Some(Fault::SdkResource))
            && module.resources.iter().any(|block| block.address.mode == Mode::Managed && self.is_named(&block.address))
        {
            self.sdk_types.push((mode, type_name.clone()));
            effects.diagnostics.clear();
        }
        let failed = effects.failed();
        engine.diagnostics.append(&mut effects.diagnostics);
        let is_sound = !failed && resource.as_ref().is_none_or(|resource| engine.check_schema(resource).is_ok());
        let loaded = if is_sound { Ok(resource) } else { Err(Failed) };
        self.resources.insert((mode, type_name.clone()), loaded.clone());
        loaded
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.sdk_types.iter().map(|(_, name)| format!("{name} is written with SDKv2, and so is not simulated."))
    }

    fn is_named(&self, address: &Address) -> bool {
        self.provider.type_names(address.mode).contains(&address.type_name)
    }

    /// A schema without a name serves the type that the configuration uses, so there must be only one such type.
    fn ambiguity(&self, module: &Module) -> Option<Diagnostic> {
        let declaration = |address: &Address| match self.resources.get(&(address.mode, address.type_name.clone())) {
            Some(Ok(Some(resource))) => resource.span,
            _ => None,
        };
        let mut first_user = FxHashMap::default();
        module.resources.iter().find_map(|block| {
            let (own, other) = (&block.address, *first_user.entry(declaration(&block.address)?).or_insert(&block.address));
            (own.type_name != other.type_name && own.mode == other.mode && !self.is_named(own) && !self.is_named(other)).then(|| {
                let detail = format!(
                    "The schema has no name, and the configuration uses both {} and {}. Give the resource a Metadata \
                     method that sets resp.TypeName, or keep one of the two types.",
                    other.type_name, own.type_name
                );
                Diagnostic::unusable("Which resource type is this the schema of?", detail).at(block.span)
            })
        })
    }
}
