use std::rc::Rc;

use planlens_config::{Call, Expansion, Host, Instance, Lookup, Module, Phase, ProviderName, ResourceBlock, Walked};
use planlens_engine::hooks::Missing;
use planlens_engine::{Address, Attribute, Base, Diagnostic, Failed, Function, FunctionError};
use planlens_engine::{Mode, Nested, Nesting, Object, Resource, Schema};
use planlens_source::{Sources, Span};
use planlens_value::{Key, Path, Type, Value};

pub fn sources(files: &[(&str, &str)]) -> Sources {
    let mut sources = Sources::default();
    files.iter().for_each(|(name, text)| _ = sources.add(name, *text));
    sources
}

/// `demo_box.x`
pub fn address() -> Address {
    Address { mode: Mode::Managed, type_name: "demo_box".into(), name: "x".into(), key: None }
}

/// From text such as `rules.0.key`.
pub fn path(text: &str) -> Path {
    text.split('.').map(|part| part.parse().map_or_else(|_| Key::Attribute(part.into()), Key::Index)).collect()
}

pub fn schema() -> Schema {
    let optional = |name, base: Base| Attribute { optional: true, ..Attribute::new(name, base.into()) };
    let id = || Attribute { computed: true, ..Attribute::new("id", Base::String.into()) };
    let object = Rc::new(Object::new(vec![id(), optional("key", Base::String), optional("size", Base::Number)], None));
    let nested =
        |name, nesting, is_block| Attribute::nesting(name, Nested { nesting, is_block, object: object.clone() }, None);
    let attributes = vec![
        id(),
        optional("text", Base::String),
        optional("tags", Base::Map(Base::String.into())),
        nested("rules", Nesting::List, false),
        nested("row", Nesting::List, true),
        nested("solo", Nesting::Single, true),
    ];
    Schema::new(Object::new(attributes, None))
}

/// A provider of `demo_box` alone, which plans the configuration with an unknown `id`.
#[derive(Default)]
pub struct Recorder {
    pub instances: Vec<(String, Value)>,
    pub expansions: Vec<Expansion>,
    pub missing: Vec<String>,
}

impl Host for Recorder {
    fn resource(&mut self, block: &ResourceBlock) -> Lookup<Rc<Resource>> {
        match block.address.type_name.as_str() {
            "demo_box" => Lookup::Found(Rc::new(Resource::new(block.address.mode, "demo_box", schema()))),
            _ => Lookup::NotSimulated,
        }
    }

    fn provider_schema(&mut self, _: &ProviderName) -> Option<Rc<Schema>> {
        None
    }

    fn configure(&mut self, _: &ProviderName, _: &Value, _: Option<Span>) -> Result<(), Failed> {
        Ok(())
    }

    fn function(&mut self, _: &ProviderName, _: &str) -> Lookup<Rc<Function>> {
        Lookup::NotSimulated
    }

    fn call(&mut self, _: &Call) -> Result<Value, FunctionError> {
        Err(FunctionError { text: "no function was offered".to_owned(), argument: None })
    }

    fn expanded(&mut self, _: &ResourceBlock, expansion: &Expansion) -> Result<(), Failed> {
        self.expansions.push(expansion.clone());
        Ok(())
    }

    fn instance(&mut self, instance: &Instance) -> Result<Value, Failed> {
        self.instances.push((instance.address.to_string(), instance.config.clone()));
        Ok(instance.config.with_element(0, Value::unknown_from_step(Type::String, 7)))
    }

    fn missing(&mut self, missing: Missing) {
        self.missing.push(missing.name.to_string());
    }
}

/// A module that cannot be parsed is not walked.
pub fn plan(files: &[(&str, &str)]) -> (Walked, Recorder) {
    let (module, diagnostics) = Module::parse(&sources(files));
    let mut recorder = Recorder::default();
    let walked = match diagnostics.is_empty() {
        true => module.walk(Phase::Plan, &mut recorder),
        false => Walked { diagnostics, ..Walked::default() },
    };
    (walked, recorder)
}

/// The only one.
pub fn diagnostic(text: &str) -> Diagnostic {
    let mut diagnostics = plan(&[("main.tf", text)]).0.diagnostics;
    assert_eq!(diagnostics.len(), 1, "{diagnostics:?}");
    diagnostics.remove(0)
}

/// The value of the first output.
pub fn output(text: &str) -> Value {
    let (walked, _) = plan(&[("main.tf", text)]);
    assert_eq!(walked.diagnostics, []);
    walked.outputs[0].value.clone()
}
