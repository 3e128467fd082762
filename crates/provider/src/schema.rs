//! Turns a Go `schema.Schema` into the engine's.
//!
//! An opaque part spoils no more than it must: a description nothing, a hook its own calls, and a type or a flag its
//! attribute.

use std::rc::Rc;

use planlens_engine::hooks::{CustomType, Missing};
use planlens_engine::{AttrType, Attribute, Base, Behaviour, Nested, Nesting, Object, Schema, Traits};
use planlens_go::{Go, Opaque, Result, Stop, Value};
use planlens_source::Span;
use planlens_value::Str;

use crate::framework::attr::types;
use crate::framework::schema::{Shape, embedded};
use crate::framework::{Family, diag};
use crate::hooks::{self, GoCustomType};
use crate::left_out::LeftOut;
use crate::packages::too_new;
use crate::session::Session;

/// What one attribute costs here and in each plan. Go shares the parts of a schema, so its own cost may be far less.
const ATTRIBUTE_BYTES: usize = 1 << 10;

pub fn translate(go: &mut Go, session: &Rc<Session>, value: &Value, left_out: &LeftOut) -> Result<Schema> {
    let mut root = Translator { go, session, left_out: left_out.anywhere.as_ref() }.object(value, true)?;
    root.left_out = root.left_out.or(left_out.at_top.clone());
    let (description, description_is_markdown) = description(value);
    let (version, deprecation) = (value.field("Version")?.to()?, deprecation(value)?);
    Ok(Schema { root: Rc::new(root), version, description, description_is_markdown, deprecation })
}

/// The type of an attribute, a block or an element.
pub fn type_of(go: &mut Go, session: &Rc<Session>, part: &Value) -> Result<AttrType> {
    let mut translator = Translator { go, session, left_out: None };
    let (ty, missing) = match Shape::of(&part.ty) {
        Some(Shape::Element) => {
            translator.object(part, false).map(|it| (it.ty().clone(), first_missing(&it).cloned()))?
        }
        _ => translator.attribute(Str::new(), part).map(|it| (it.ty.clone(), missing_in(&it).cloned()))?,
    };
    missing.map_or(Ok(ty), |missing| Err(Stop::Missing(session.opaque(&missing))))
}

/// A schema of which nothing is known, or that has nothing in it.
pub fn empty(missing: Option<Missing>) -> Rc<Schema> {
    Rc::new(Schema::new(empty_object(missing)))
}

/// The first thing that keeps a part of a schema from being known.
pub fn first_missing(object: &Object) -> Option<&Missing> {
    let attributes = if object.traits().any_of(Traits::MISSING) { object.attributes() } else { &[] };
    object.missing.as_ref().or_else(|| attributes.iter().find_map(missing_in))
}

fn missing_in(attribute: &Attribute) -> Option<&Missing> {
    attribute.missing.as_ref().or_else(|| first_missing(&attribute.nested.as_ref()?.object))
}

fn empty_object(missing: Option<Missing>) -> Object {
    let mut object = Object::new(Vec::new(), None);
    object.missing = missing;
    object
}

struct Translator<'a> {
    go: &'a mut Go,
    session: &'a Rc<Session>,
    left_out: Option<&'a Missing>,
}

impl Translator<'_> {
    /// `is_shared` is true where the struct's hooks and type are not the object's own, but its attribute's.
    fn object(&mut self, value: &Value, is_shared: bool) -> Result<Object> {
        let (mut attributes, mut missing) = (Vec::<Attribute>::new(), None);
        for (field, is_block) in [("Attributes", false), ("Blocks", true)] {
            let entries = match value.field(field)?.entries() {
                Ok(entries) => entries,
                Err(stop) => {
                    missing = missing.or(Some(self.missing(stop)?));
                    continue;
                }
            };
            let earlier = attributes.len();
            for (name, declared) in entries {
                let name = Str::from(name.to::<&str>()?);
                if attributes[..earlier].iter().any(|attribute| attribute.name == name) {
                    let problem = format!("{name:?} is the name of both an attribute and a block");
                    return Err(Stop::invalid(problem).at(self.go.literal_span(&declared).unwrap_or_default()));
                }
                self.go.allocate(ATTRIBUTE_BYTES)?;
                let Self { session, left_out, .. } = *self;
                let attribute =
                    self.go.nested(|go| Translator { go, session, left_out }.attribute(name.clone(), &declared));
                attributes.push(match attribute {
                    Ok(attribute) => attribute,
                    Err(stop) => {
                        Attribute { sensitive: is_secret(&declared), ..stand_in(name, is_block, self.missing(stop)?) }
                    }
                });
            }
        }
        let custom = if is_shared { None } else { self.custom_type(value, Family::Object)? };
        let mut object = Object::new(attributes, custom);
        (object.missing, object.span) = (missing, self.go.literal_span(value));
        object.left_out = self.left_out.cloned();
        if !is_shared {
            object.modifiers = hooks::listed(self.go, &value.field("PlanModifiers")?, hooks::modifier)?;
            object.validators = hooks::listed(self.go, &value.field("Validators")?, hooks::validator)?;
            if let Some(dots) = self.go.literal_elision(value) {
                object.modifiers.push(hooks::modifier(self.go, &Value::opaque(Opaque::elided(dots)), None)?);
            }
        }
        Ok(object)
    }

    fn attribute(&mut self, name: Str, declared: &Value) -> Result<Attribute> {
        let value = embedded(declared, &|ty| Shape::of(ty).is_some())?;
        let value = &value.ok_or_else(|| declared.mismatch("an attribute or a block"))?;
        let span = self.go.literal_span(value);
        let mut attribute = match Shape::of(&value.ty) {
            Some(Shape::Attribute(family)) => Attribute::new(name, self.plain_type(value, family)?),
            Some(Shape::Nested { nesting, is_block }) => {
                let object = match nesting {
                    Nesting::Single => self.object(value, true)?,
                    _ => self.object(value.field("NestedObject")?.known()?, false)?,
                };
                let nested = Nested { nesting, is_block, object: Rc::new(object) };
                let family = Family::of(&Attribute::nesting("", nested.clone(), None).ty);
                Attribute::nesting(name, nested, self.custom_type(value, family)?)
            }
            _ => return Err(declared.mismatch("an attribute or a block").at(span.unwrap_or_default())),
        };
        attribute.span = span;
        (attribute.description, attribute.description_is_markdown) = description(value);
        attribute.deprecation = deprecation(value)?;
        attribute.modifiers = hooks::listed(self.go, &value.field("PlanModifiers")?, hooks::modifier)?;
        attribute.validators = hooks::listed(self.go, &value.field("Validators")?, hooks::validator)?;
        if !attribute.is_block() {
            self.flags(value, &mut attribute)?;
            let default = value.field("Default")?;
            if !default.is_nil() {
                let span = self.field_span(value, "Default");
                attribute.default = Some(hooks::default(self.go, &default, Family::of(&attribute.ty), span)?);
            }
        }
        // What is left out may be any flag, a default or a modifier.
        if let Some(dots) = self.go.literal_elision(value).map(Opaque::elided) {
            if !has_type(&attribute) {
                return Err(Stop::Missing(dots));
            }
            attribute.missing = Some(self.session.missing(&dots));
        }
        attribute.optional |= attribute.missing.is_some() && !attribute.required && !attribute.is_block();
        Ok(attribute)
    }

    fn flags(&mut self, value: &Value, attribute: &mut Attribute) -> Result<()> {
        let Attribute { required, optional, computed, sensitive, write_only, missing, .. } = attribute;
        let names = ["Required", "Optional", "Computed", "Sensitive", "WriteOnly"];
        for (name, flag) in names.into_iter().zip([&mut *required, optional, computed, sensitive, write_only]) {
            match value.field(name)?.to() {
                Ok(is_set) => *flag = is_set,
                // Hiding a value needlessly does less harm than showing a secret.
                Err(stop) => (*missing, *flag) = (Some(self.missing(stop)?), name == "Sensitive"),
            }
        }
        let release = self.session.release;
        if attribute.write_only && !release.has(Behaviour::WriteOnly) {
            let span = self.field_span(value, "WriteOnly").or(attribute.span).unwrap_or_default();
            return Err(Stop::invalid(too_new("WriteOnly", Behaviour::WriteOnly.since(), release)).at(span));
        }
        Ok(())
    }

    fn plain_type(&mut self, value: &Value, family: Family) -> Result<AttrType> {
        let custom = value.field("CustomType")?;
        if !custom.is_nil() && custom.as_opaque().is_none() {
            return types::from_go(self.go, &custom);
        }
        let field = if family == Family::Object { "AttributeTypes" } else { "ElementType" };
        let within = if family.is_composite() { value.field(field)? } else { Value::NIL };
        if family.is_composite() && within.is_nil() {
            custom.known()?;
        }
        let base = types::filled(self.go, family, &within)?;
        Ok(self
            .custom_type(value, family)?
            .map_or(base.clone(), |custom| AttrType::new(base.base().clone(), Some(custom))))
    }

    fn custom_type(&mut self, value: &Value, family: Family) -> Result<Option<Rc<dyn CustomType>>> {
        let custom = value.field("CustomType")?;
        if custom.is_nil() {
            return Ok(None);
        }
        match types::from_go(self.go, &custom) {
            Ok(ty) => Ok(ty.custom().cloned()),
            Err(Stop::Missing(opaque)) => {
                Ok(Some(Rc::new(GoCustomType::new(self.go, &Value::opaque(opaque), &types::unfilled(family))?)))
            }
            Err(stop) => Err(stop),
        }
    }

    fn field_span(&self, value: &Value, field: &str) -> Option<Span> {
        let parts = self.go.literal_parts(self.go.literal_span(value)?);
        let is_field = |key: &Option<Span>| key.and_then(|key| self.session.sources.text(key)) == Some(field);
        parts.into_iter().find(|(key, _)| is_field(key)).map(|(_, span)| span)
    }

    fn missing(&self, stop: Stop) -> Result<Missing> {
        stop.opaque().map(|opaque| self.session.missing(opaque)).ok_or(stop)
    }
}

fn has_type(attribute: &Attribute) -> bool {
    match (&attribute.nested, attribute.ty.base()) {
        (Some(nested), _) => !nested.object.attributes().is_empty(),
        (None, Base::Object(fields)) => !fields.is_empty(),
        (None, _) => attribute.ty.is_dynamic() || !attribute.ty.terraform().has_dynamic(),
    }
}

/// Of an attribute of which little else may be known.
fn is_secret(declared: &Value) -> bool {
    ["Sensitive", "WriteOnly"].iter().any(|flag| declared.field(flag).is_ok_and(|flag| flag.to().unwrap_or(false)))
}

/// Takes any configuration, in place of an attribute or block whose type is not known.
pub fn stand_in(name: Str, is_block: bool, missing: Missing) -> Attribute {
    let attribute = if is_block {
        let object = Rc::new(empty_object(Some(missing.clone())));
        Attribute::nesting(name, Nested { nesting: Nesting::List, is_block, object }, None)
    } else {
        Attribute { optional: true, computed: true, ..Attribute::new(name, Base::Dynamic.into()) }
    };
    Attribute { span: missing.span, missing: Some(missing), ..attribute }
}

/// The text, and whether it is Markdown.
fn description(value: &Value) -> (Str, bool) {
    let text = |field| value.field(field).ok()?.to::<&str>().ok().filter(|text| !text.is_empty()).map(Str::from);
    text("MarkdownDescription").map_or_else(|| (text("Description").unwrap_or_default(), false), |text| (text, true))
}

fn deprecation(value: &Value) -> Result<Str> {
    diag::text_of(&value.field("DeprecationMessage")?).map(Str::from)
}
