//! Stands in for what a quotation leaves out of a resource.

use std::rc::Rc;

use planlens_engine::hooks::Missing;
use planlens_engine::{Object, Resource, Schema};
use planlens_go::{Absence, Go, Opaque, Pointer, Result, Type, Value};
use planlens_source::Span;
use planlens_value::Str;

use crate::schema::stand_in;
use crate::session::Session;

/// Why a schema may have more attributes than were pasted.
#[derive(Default)]
pub struct LeftOut {
    /// It has `...`.
    pub anywhere: Option<Missing>,
    /// It is made of single attributes.
    pub at_top: Option<Missing>,
}

impl LeftOut {
    pub fn new(elision: Option<Span>, entry: Option<Span>) -> Self {
        let rest = |span| Missing { name: "the rest of the schema".into(), span: Some(span) };
        Self { anywhere: elision.map(rest), at_top: entry.map(rest) }
    }
}

/// A resource whose schema was quoted in part, with a stand-in for each of these names that it lacks.
pub fn completed(session: &Session, resource: &Resource, left_out: &Missing, used: &[(Str, bool)]) -> Resource {
    let quoted = &resource.schema.root;
    let mut attributes = quoted.attributes().to_vec();
    for (name, is_block) in used {
        if attributes.iter().all(|attribute| attribute.name != *name) {
            attributes.push(stand_in(name.clone(), *is_block, left_out.clone()));
        }
    }
    let mut root = Object::new(attributes, None);
    (root.validators, root.span) = (quoted.validators.clone(), quoted.span);
    (root.missing, root.left_out) = (quoted.missing.clone(), quoted.left_out.clone());
    let schema = Rc::new(Schema { root: Rc::new(root), ..(*resource.schema).clone() });
    session.remember(session.schema_to_go(&resource.schema), &schema);
    Resource { schema, ..resource.clone() }
}

/// Makes opaque the fields of a resource that was quoted without the constructor or `Configure` that sets them.
pub fn obscure_fields(go: &Go, session: &Session, ty: &Type, instance: &Value) -> Result<()> {
    let span = ["ModifyPlan", "ValidateConfig", "Read"].iter().find_map(|method| go.method_span(&instance.ty, method));
    for field in ty.fields().iter().filter(|field| !field.embedded && session.is_in_fragment(span)) {
        let name = format!("{}.{}", ty.name().unwrap_or_default(), field.name);
        let unset = Opaque::new(name, Absence::Undeclared, span.unwrap_or_default());
        instance.to::<Pointer>()?.field(&field.name)?.store(Value::opaque(unset));
    }
    Ok(())
}
