//! Validators that are written in Rust, as Go values.

use std::rc::Rc;

use planlens_engine::hooks::{Snapshot, Validator, ValidatorRequest};
use planlens_go::{Definition, Go, Object, Pointer, Result, Type, Value, native};
use planlens_value::Path;

use super::attr::Attr;
use super::path::GoPath;
use super::tfsdk::Data;
use super::{Raw, diag, function, import_path};
use crate::session::{Session, call_engine};

/// It serves as a validator of any type, and as a resource's `ConfigValidator`.
#[derive(Clone)]
pub struct NativeValidator(pub Rc<dyn Validator>);

impl Object for NativeValidator {
    fn go_type(&self) -> Type {
        Type::host(&import_path("schema/validator"), "stockValidator", || {
            Definition::new(Type::structure([])).methods(|name| {
                Some(match name {
                    "Description" | "MarkdownDescription" => native!(|this: &NativeValidator| this.0.description()),
                    _ if name.starts_with("Validate") => {
                        native!(|go, this: &NativeValidator, _, request: &Value, response: Pointer| {
                            this.call(go, request, &response)?
                        })
                    }
                    _ => return None,
                })
            })
        })
    }
}

impl NativeValidator {
    /// Go code calls it with a request of its own.
    fn call(&self, go: &mut Go, request: &Value, response: &Pointer) -> Result<()> {
        let has = |field| request.ty.field_index(field).is_some();
        let Data { schema, raw: config } = match has("Config") && !request.field("Config")?.field("Schema")?.is_nil() {
            true => Data::from_go(go, &request.field("Config")?)?,
            false => Data { schema: crate::schema::empty(None), raw: Raw::object(Vec::new()) },
        };
        let subject = match ["ConfigValue", "Value"].into_iter().find(|field| has(field)) {
            Some(field) => request.field(field)?.to::<&Attr>()?.clone(),
            None => Attr::new(schema.root.ty(), config.clone()),
        };
        let path = if has("Path") { request.field("Path")?.to::<&GoPath>()?.path.clone() } else { Path::root() };

        let null = Raw::null(schema.ty().clone());
        let resource = Snapshot { schema, release: Session::of(go)?.release, config, state: null.clone(), plan: null };
        let asked = ValidatorRequest {
            resource: &resource,
            path: &path,
            ty: &subject.ty,
            config: &subject.raw,
            // Go has no marks, so any of its values could have come from a sensitive one.
            is_secret: true,
        };
        let diagnostics = call_engine(go, &mut |effects| self.0.validate(&asked, effects))?;
        if !has("ArgumentPosition") {
            return diag::append(go, &response.field("Diagnostics")?, diag::to_go(diagnostics).elements()?);
        }
        let position = request.field("ArgumentPosition")?.to()?;
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).map(|error| {
            // A parameter has no path for the message to name.
            let problem = error.detail.strip_prefix("Attribute  ").unwrap_or(&error.detail);
            function::error(&format!("{}: {problem}", error.summary.replace("Attribute", "Parameter")), Some(position))
        });
        response.field("Error")?.store(function::concat(&errors.collect::<Vec<_>>())?);
        Ok(())
    }
}
