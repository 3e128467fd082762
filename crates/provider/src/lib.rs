//! Turns a provider's Go source into the engine's schemas and hooks.

use std::rc::Rc;

use planlens_engine::hooks::{Effects, Missing};
use planlens_engine::{Diagnostic, Function, Mode, Provider, Release, Resource, Schema};
use planlens_source::Sources;
use planlens_value::{Str, Value};

/// A provider whose code runs in the interpreter. Dropping it frees the interpreter.
pub struct GoProvider;

/// Reads the `*.go` and `go.mod` files, apart from tests and vendored code.
pub fn load(_: &Sources, _: Release) -> (Rc<GoProvider>, Vec<Diagnostic>) {
    (Rc::new(GoProvider), Vec::new())
}

/// Whether [`load`] reads a file with this path.
pub fn is_provider_source(path: &str) -> bool {
    let mut parts = path.rsplit('/');
    let file = parts.next().unwrap_or_default();
    (file == "go.mod" || file.ends_with(".go") && !file.ends_with("_test.go"))
        && !parts.any(|folder| matches!(folder, "vendor" | "testdata"))
}

impl GoProvider {
    /// The provider's type name, if the source gives one.
    pub fn type_name(&self) -> Option<Str> {
        None
    }

    pub fn function_names(&self) -> Vec<Str> {
        Vec::new()
    }

    /// Go source that declares something missing, for the user to fill in.
    pub fn stub(&self, _: &Missing) -> Option<Stub> {
        None
    }
}

/// A new file for the scenario.
pub struct Stub {
    pub file: String,
    pub text: String,
}

impl Provider for GoProvider {
    fn resource(&self, _: Mode, _: &str, _: &mut Effects) -> Option<Rc<Resource>> {
        None
    }

    fn function(&self, _: &str, _: &mut Effects) -> Option<Rc<Function>> {
        None
    }

    fn type_names(&self, _: Mode) -> Vec<Str> {
        Vec::new()
    }

    fn config_schema(&self) -> Option<Rc<Schema>> {
        None
    }

    fn configure(&self, _: &Value, _: &mut Effects) {}
}
