//! The provider's own schema and `Configure`.

use std::rc::Rc;

use planlens_engine::{Diagnostic, Schema};
use planlens_go::{Absence, Assumption, Go, Opaque, Result, Value};
use planlens_source::Span;

use crate::framework::tfsdk::View;
use crate::framework::{Raw, diag, type_in};
use crate::hooks::Response;
use crate::session::{Configuration, Session};

/// The release of Terraform whose behaviour is simulated.
const TERRAFORM_VERSION: &str = "1.15.5";

/// The name of what resources are given when the provider's `Configure` cannot be run.
pub const PROVIDER_DATA: &str = "req.ProviderData";

impl Configuration {
    /// Of a provider whose source was not given.
    pub fn unknown() -> Self {
        Self::stopped_at(Span::default())
    }

    /// Of a provider whose `Configure` could not be run past this place.
    pub fn stopped_at(span: Span) -> Self {
        Self { resource_data: unknown_data(span), data_source_data: unknown_data(span) }
    }
}

fn unknown_data(span: Span) -> Value {
    Value::opaque(Opaque::new(PROVIDER_DATA, Absence::Outside, span))
}

/// Runs a `Configure`, and gives the diagnostics that are certain. Whatever it needs from outside is opaque, and its
/// checks of that are taken to pass.
pub fn run(go: &mut Go, receiver: &Value, request: Value, response: &Response) -> Result<Vec<Diagnostic>> {
    go.assume(Assumption::Success);
    let result = go.run(|go| response.ask(go, receiver, "Configure", request));
    go.assume(Assumption::Nothing);
    go.print(&result.output);
    result.result?;
    Ok(diag::from_go(go, &response.field("Diagnostics")?).unwrap_or_default())
}

/// Calls the `Schema` method of a resource, a data source or a provider.
pub fn declared_schema(go: &mut Go, package: &str, instance: &Value) -> Result<Response> {
    let response = Response::blank(type_in(package, "SchemaResponse"));
    response.ask(go, instance, "Schema", type_in(package, "SchemaRequest").zero())?;
    Ok(response)
}

/// What the provider's `Configure` hands to resources and data sources.
pub fn configure(
    go: &mut Go,
    session: &Session,
    provider: &Value,
    schema: &Rc<Schema>,
    config: &Raw,
) -> Result<Configuration> {
    let fields = [
        ("Config", View::Config.to_go(session, schema, config)),
        ("TerraformVersion", Value::string(TERRAFORM_VERSION)),
    ];
    let request = Value::structure(type_in("provider", "ConfigureRequest"), fields);
    let response = Response::blank(type_in("provider", "ConfigureResponse"));
    // Credentials usually come from the environment, so a provider that misses them is not at fault.
    if planlens_engine::has_error(&run(go, provider, request, &response)?) {
        return Ok(Configuration::unknown());
    }
    // Under this name it can be supplied as a whole, however many things `Configure` lacks.
    let data = |name| response.field(name).map(|data| data.as_opaque().map(Opaque::span).map_or(data, unknown_data));
    Ok(Configuration { resource_data: data("ResourceData")?, data_source_data: data("DataSourceData")? })
}
