//! The provider's own schema and `Configure`.

use std::rc::Rc;

use planlens_engine::Schema;
use planlens_go::{Absence, Go, Opaque, Result, Value};

use crate::framework::tfsdk::View;
use crate::framework::{Raw, type_in};
use crate::hooks::Response;
use crate::session::{Configuration, Session};

/// The release of Terraform whose behaviour is simulated.
const TERRAFORM_VERSION: &str = "1.15.5";

/// The name of what resources are given when the provider's `Configure` cannot be run.
pub const PROVIDER_DATA: &str = "req.ProviderData";

impl Configuration {
    /// Of a provider whose source was not given.
    pub fn unknown() -> Self {
        Self::opaque(&Opaque::new(PROVIDER_DATA, Absence::Outside, Default::default()))
    }

    pub fn opaque(cause: &Opaque) -> Self {
        Self { resource_data: Value::opaque(cause.clone()), data_source_data: Value::opaque(cause.clone()) }
    }
}

/// Runs a `Configure`. Whatever it needs from outside is opaque, and its checks of that are taken to pass.
pub fn assuming_success(go: &mut Go, call: &mut dyn FnMut(&mut Go) -> Result<()>) -> Result<()> {
    go.assume_success(true);
    let result = call(go);
    go.assume_success(false);
    result
}

/// Calls the `Schema` method of a resource, a data source or a provider.
pub fn declared_schema(go: &mut Go, package: &str, instance: &Value) -> Result<(Response, Result<()>)> {
    let response = Response::blank(type_in(package, "SchemaResponse"));
    let ended = response.ask(go, instance, "Schema", type_in(package, "SchemaRequest").zero());
    Ok((response, ended))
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
    assuming_success(go, &mut |go| response.ask(go, provider, "Configure", request.clone()))?;
    let (resource_data, data_source_data) = (response.field("ResourceData")?, response.field("DataSourceData")?);
    let refused = crate::framework::diag::from_go(go, &response.field("Diagnostics")?);
    // Credentials usually come from the environment, so a provider that misses them is not at fault.
    if refused.is_ok_and(|diagnostics| planlens_engine::has_error(&diagnostics)) {
        return Ok(Configuration::unknown());
    }
    Ok(Configuration { resource_data, data_source_data })
}
