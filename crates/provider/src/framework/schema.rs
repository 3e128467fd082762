//! The `schema` packages of resources, data sources and providers.
//!
//! All three get the fields of the resource's, so that a fragment with no imports fits any of them.

use planlens_engine::Nesting;
use planlens_go::{Data, Definition, Error, Go, Member, Native, Result, Stop, Type, Value, native};
use planlens_value::Key;

use super::attr::types;
use super::declare::{from_table, parse};
use super::path::GoPath;
use super::{Failure, Family, Outcome, import_path, tftypes, within_framework};
use crate::session::Session;

/// What one of these packages' structs declares.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Schema,
    /// A `NestedAttributeObject` or a `NestedBlockObject`.
    Element,
    Attribute(Family),
    Nested {
        nesting: Nesting,
        is_block: bool,
    },
}

impl Shape {
    fn named(name: &str) -> Option<Self> {
        let nested = |word: &str, is_block| {
            let nestings =
                [("Single", Nesting::Single), ("List", Nesting::List), ("Set", Nesting::Set), ("Map", Nesting::Map)];
            nestings
                .into_iter()
                .find(|(known, _)| *known == word)
                .map(|(_, nesting)| Self::Nested { nesting, is_block })
        };
        match (name, name.split_once("Nested"), Family::split(name)) {
            ("Schema", ..) => Some(Self::Schema),
            ("NestedAttributeObject" | "NestedBlockObject", ..) => Some(Self::Element),
            (_, Some((word, "Attribute")), _) => nested(word, false),
            (_, Some((word, "Block")), _) if word != "Map" => nested(word, true),
            (_, _, Some((family, "Attribute"))) if family != Family::Tuple => Some(Self::Attribute(family)),
            _ => None,
        }
    }

    pub fn of(ty: &Type) -> Option<Self> {
        Self::named(ty.name()?).filter(|_| ty.package().and_then(within_framework).is_some())
    }

    fn family(self) -> Family {
        match self {
            Self::Attribute(family) => family,
            Self::Nested { nesting: Nesting::List, .. } => Family::List,
            Self::Nested { nesting: Nesting::Set, .. } => Family::Set,
            Self::Nested { nesting: Nesting::Map, .. } => Family::Map,
            _ => Family::Object,
        }
    }

    fn fields(self) -> String {
        const CHILDREN: &str = "Attributes map[string]Attribute, Blocks map[string]Block,";
        const TEXTS: &str = "Description string, MarkdownDescription string, DeprecationMessage string,";
        const HOOKS: &str = "CustomType basetypes.$Typable, Validators []validator.$, PlanModifiers []planmodifier.$,";
        const FLAGS: &str = "Required bool, Optional bool, Computed bool, Sensitive bool, WriteOnly bool,
            Default defaults.$,";
        let within = match self {
            Self::Attribute(Family::Object) => "AttributeTypes map[string]attr.Type,",
            Self::Attribute(family) if family.is_collection() => "ElementType attr.Type,",
            Self::Attribute(_) => "",
            Self::Schema | Self::Element | Self::Nested { nesting: Nesting::Single, .. } => CHILDREN,
            Self::Nested { is_block: true, .. } => "NestedObject NestedBlockObject,",
            Self::Nested { .. } => "NestedObject NestedAttributeObject,",
        };
        let rest = match self {
            Self::Schema => [TEXTS, "Version int64", ""],
            Self::Element => [HOOKS, "", ""],
            Self::Nested { is_block: true, .. } => [TEXTS, HOOKS, ""],
            _ => [TEXTS, HOOKS, FLAGS],
        };
        format!("struct {within}{}", rest.concat()).replace('$', self.family().word())
    }
}

pub fn member(package: &str, name: &str) -> Option<Member> {
    let path = import_path(package);
    let Some(shape) = Shape::named(name) else {
        let interfaces = [
            ("Attribute", "interface GetType IsRequired IsOptional IsComputed"),
            ("NestedAttribute", "interface GetType IsRequired GetNestedObject GetNestingMode"),
            ("Block", "interface Type GetNestedObject GetNestingMode"),
        ];
        return from_table(&path, name, &interfaces);
    };
    let define =
        move |path: &str| Definition::new(parse(path, &shape.fields())).methods(move |name| method(shape, name));
    Some(Type::host(&path.clone(), name, move || define(&path)).into())
}

/// The value of a wanted type that this one is, points to, or embeds.
pub fn embedded(value: &Value, is_wanted: &dyn Fn(&Type) -> bool) -> Result<Option<Value>> {
    const MAX_SEARCHED: usize = 64;
    let mut queue = vec![value.clone()];
    for position in 0..MAX_SEARCHED {
        let Some(candidate) = queue.get(position).filter(|it| position == 0 || !it.is_nil()) else { continue };
        let candidate = candidate.indirect()?;
        if is_wanted(&candidate.known()?.ty) {
            return Ok(Some(candidate));
        }
        if let Data::Struct(values) = &candidate.data {
            let fields = candidate.ty.fields().iter().zip(values.iter());
            queue.extend(fields.filter(|(field, _)| field.embedded).map(|(_, value)| value.clone()));
        }
    }
    Ok(None)
}

fn method(shape: Shape, name: &str) -> Option<Native> {
    let is_attribute = matches!(shape, Shape::Attribute(_) | Shape::Nested { is_block: false, .. });
    let field = |name: &str| {
        let name = name.to_owned();
        native!(move |this: &Value| this.field(&name)?)
    };
    Some(match (shape.family().generalize(name).as_str(), shape) {
        ("IsRequired" | "IsOptional" | "IsComputed" | "IsSensitive" | "IsWriteOnly", _) if is_attribute => {
            field(&name[2..])
        }
        ("GetDescription" | "GetMarkdownDescription" | "GetDeprecationMessage", _)
        | (
            "GetAttributes" | "GetBlocks",
            Shape::Schema | Shape::Element | Shape::Nested { nesting: Nesting::Single, .. },
        )
        | ("GetVersion", Shape::Schema) => field(&name[3..]),
        ("$PlanModifiers", _) => field("PlanModifiers"),
        ("$Validators", _) => field("Validators"),
        ("$DefaultValue", _) if is_attribute => field("Default"),
        ("GetType" | "Type", _) if is_attribute == (name == "GetType") => {
            native!(|go, this: &Value| type_of(go, this)?)
        }
        (_, Shape::Nested { nesting, .. }) if name == "GetNestedObject" => {
            native!(move |this: &Value| if nesting == Nesting::Single {
                element_of(this)?
            } else {
                this.field("NestedObject")?
            })
        }
        ("GetNestingMode", Shape::Nested { nesting, is_block }) => {
            // The framework numbers the modes of blocks and of attributes differently.
            let code: u8 = match (nesting, is_block) {
                (Nesting::Single, false) | (Nesting::List, true) => 1,
                (Nesting::List, false) | (Nesting::Set, true) => 2,
                (Nesting::Set, false) | (Nesting::Single, true) => 3,
                (Nesting::Map, _) => 4,
            };
            native!(move || code)
        }
        ("ApplyTerraform5AttributePathStep", _) => native!(|go, this: &Value, step: &Value| {
            let key = tftypes::path::step_from_go(step)?;
            let error = || (Value::NIL, Error::new(format!("the schema has nothing at {key}")).0);
            child(go, this, &key)?.map_or_else(error, |child| (child, Value::NIL))
        }),
        ("AttributeAtPath" | "TypeAtPath", Shape::Schema) => {
            let wants_type = name.starts_with("Type");
            native!(move |go, this: &Value, _, path: &GoPath| {
                Failure::with_diagnostics(at_path(go, this, &path.path, wants_type), Value::NIL)?
            })
        }
        ("AttributeAtTerraformPath" | "TypeAtTerraformPath", Shape::Schema) => {
            let wants_type = name.starts_with("Type");
            native!(move |go, this: &Value, _, path: &Value| {
                Failure::with_error(at_path(go, this, &tftypes::path::from_go(path)?, wants_type), Value::NIL)?
            })
        }
        _ => return None,
    })
}

/// The `attr.Type` of a part of a schema.
fn type_of(go: &mut Go, part: &Value) -> Result<Value> {
    let session = Session::of(go)?;
    let ty = match Shape::of(&part.ty) {
        Some(Shape::Schema) => session.schema_from_go(go, part)?.root.ty().clone(),
        Some(_) => crate::schema::type_of(go, &session, part)?,
        None => return Ok(part.clone()),
    };
    Ok(types::to_go(&ty))
}

/// A single nested attribute or block as the element that the others have.
fn element_of(single: &Value) -> Result<Value> {
    let package = single.ty.package().unwrap_or_default();
    let name = if single.ty.field_index("Required").is_some() { "NestedAttributeObject" } else { "NestedBlockObject" };
    let mut fields =
        ["Attributes", "Blocks", "CustomType", "Validators", "PlanModifiers"].map(|name| (name, Value::NIL));
    for (name, value) in &mut fields {
        *value = single.field(name)?;
    }
    Ok(Value::structure(parse(package, name), fields))
}

/// One step down: to a part of the schema or, within a plain attribute, to an `attr.Type`.
fn child(go: &mut Go, part: &Value, key: &Key) -> Result<Option<Value>> {
    match (Shape::of(&part.known()?.ty), key) {
        (None | Some(Shape::Attribute(_)), _) => {
            let ty = type_of(go, part)?;
            Ok(types::from_go(go, &ty)?.child(key).map(types::to_go))
        }
        (
            Some(Shape::Schema | Shape::Element | Shape::Nested { nesting: Nesting::Single, .. }),
            Key::Attribute(name),
        ) => {
            for children in [part.field("Attributes")?, part.field("Blocks")?].iter().filter(|map| !map.is_nil()) {
                if let Some(found) = children.to::<planlens_go::Map>()?.get(&Value::string(name.as_str()))? {
                    return Ok(Some(found));
                }
            }
            Ok(None)
        }
        (Some(Shape::Nested { nesting: Nesting::List, .. }), Key::Index(_))
        | (Some(Shape::Nested { nesting: Nesting::Set, .. }), Key::Member { .. })
        | (Some(Shape::Nested { nesting: Nesting::Map, .. }), Key::Entry(_)) => part.field("NestedObject").map(Some),
        _ => Ok(None),
    }
}

fn at_path(go: &mut Go, schema: &Value, path: &planlens_value::Path, wants_type: bool) -> Outcome<Value> {
    let refusal = |what| {
        planlens_engine::Diagnostic::error("Invalid Schema Path", format!("The schema has no {what} at {path}."))
    };
    let mut part = schema.clone();
    for key in path.keys() {
        part = child(go, &part, key)?.ok_or_else(|| refusal("value").about(path))?;
    }
    match Shape::of(&part.known()?.ty) {
        _ if wants_type => Ok(type_of(go, &part)?),
        Some(Shape::Attribute(_) | Shape::Nested { is_block: false, .. }) => Ok(part),
        None if go.has_method(&part.ty, "IsRequired") => Err(Stop::unsupported("AttributeAtPath").into()),
        _ => Err(refusal("attribute").about(path).into()),
    }
}
