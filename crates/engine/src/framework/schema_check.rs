//! Implementation errors in a schema. One of them stops Terraform before it looks at the configuration.

use planlens_value::{Path, Type};

use crate::hooks::Effects;
use crate::{Attribute, Base, Behaviour, Diagnostic, Nesting, Object, Release, Resource, Traits};

const RESERVED: [&str; 7] = ["connection", "count", "depends_on", "for_each", "lifecycle", "provider", "provisioner"];

/// Each problem, under the framework's title for it.
pub(crate) fn problems(resource: &Resource, release: Release) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    check_object(&resource.schema.root, &Path::root(), release, &mut found);
    found
}

fn check_object(object: &Object, parent: &Path, release: Release, found: &mut Vec<Diagnostic>) {
    for attribute in object.attributes().iter().filter(|attribute| attribute.missing.is_none()) {
        let path = parent.attribute(attribute.name.clone());
        let broken = rules(attribute, parent.is_root()).into_iter().filter(|(is_broken, ..)| *is_broken);
        let problems = broken.map(|(_, title, problem)| Diagnostic::error(title, format!("\"{path}\" {problem}.")));
        found.extend(
            problems.chain(check_default(attribute, &path, release)).map(|d| d.about(&path).at(attribute.span)),
        );
        if let Some(nested) = &attribute.nested {
            check_object(&nested.object, &path, release, found);
        }
    }
}

/// Whether each rule is broken, its title, and what is wrong.
fn rules(attribute: &Attribute, at_root: bool) -> [(bool, &'static str, &'static str); 9] {
    const INVALID: &str = "Invalid Schema Implementation";
    let Attribute { name, required, optional, computed, write_only, nested, .. } = attribute;
    let is_valid_name = !name.is_empty()
        && !name.starts_with(|c: char| c.is_ascii_digit())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    let holds_write_only = nested.as_ref().is_some_and(|nested| nested.object.traits().any_of(Traits::WRITE_ONLY));
    let is_set = nested.as_ref().is_some_and(|nested| nested.nesting == Nesting::Set);
    let children = nested.iter().flat_map(|nested| nested.object.attributes());
    [
        (
            at_root && RESERVED.contains(&name.as_str()),
            "Reserved Root Attribute/Block Name",
            "is one of Terraform's own arguments",
        ),
        (!is_valid_name, "Invalid Attribute/Block Name", "must be made of a-z, 0-9 and _, and not start with a digit"),
        (
            !attribute.is_block() && *required == (*optional || *computed),
            INVALID,
            "must be either Required, or else Optional, Computed or both",
        ),
        (
            attribute.default.is_some() && !computed,
            "Schema Using Attribute Default For Non-Computed Attribute",
            "has a default, so it must be Computed",
        ),
        (
            attribute.ty.custom().is_none() && has_dynamic_element(attribute.ty.terraform()),
            INVALID,
            "holds a collection whose elements have a dynamic type",
        ),
        (is_set && holds_write_only, INVALID, "is a set, so nothing in it can be WriteOnly"),
        (*computed && holds_write_only && !is_set, INVALID, "is Computed, so nothing in it can be WriteOnly"),
        (
            *write_only && { children }.any(|child| !child.write_only),
            INVALID,
            "is WriteOnly, so its children must be too",
        ),
        (*write_only && matches!(attribute.ty.base(), Base::Set(_)), INVALID, "is a set, so it cannot be WriteOnly"),
    ]
}

fn has_dynamic_element(ty: &Type) -> bool {
    match ty {
        Type::Object(object) => object.types().iter().any(has_dynamic_element),
        Type::Tuple(elements) => elements.iter().any(has_dynamic_element),
        _ => ty.element().is_some_and(Type::has_dynamic),
    }
}

/// The framework tries out the defaults of collections and objects.
fn check_default(attribute: &Attribute, path: &Path, release: Release) -> Option<Diagnostic> {
    let ty = attribute.ty.terraform();
    let is_tried = || !ty.is_primitive() && !attribute.ty.is_dynamic() && release.has(Behaviour::DefaultErrors);
    let mut effects = Effects::default();
    let value = attribute.default.as_ref().filter(|_| is_tried())?.value(path, &attribute.ty, &mut effects);
    let misfit = !value.is_not_simulated() && !value.type_ref().conforms_to(ty);
    let detail = || format!("\"{path}\" has a default that is not of its type.");
    let error = effects.diagnostics.into_iter().find(Diagnostic::is_error);
    error.or_else(|| misfit.then(|| Diagnostic::error("Invalid Attribute Implementation", detail())))
}
