//! Package `reflect`.

mod types;
mod value;

use types::Reflected;
use value::Handle;
pub(crate) use value::held;

use crate::{Data, Definition, Field, Go, Kind, Member, Object, Pointer, Result, Stop, Type, Value, native};

const KINDS: &str = "Invalid Bool Int Int8 Int16 Int32 Int64 Uint Uint8 Uint16 Uint32 Uint64 Uintptr Float32 Float64 \
    Complex64 Complex128 Array Chan Func Interface Map Pointer Slice String Struct UnsafePointer";

pub fn member(name: &str) -> Option<Member> {
    if let Some(number) = KINDS.split(' ').position(|kind| kind == name || (kind, name) == ("Pointer", "Ptr")) {
        return Some(Value::integer(kind_type(), number as i128).into());
    }
    let function = match name {
        "Kind" => return Some(kind_type().into()),
        "Value" => return Some(Handle::Invalid.go_type().into()),
        "Type" => {
            return Some(
                Type::host("reflect", name, || Definition::new(Type::interface(["Elem", "Kind", "NumField"]))).into(),
            );
        }
        "StructField" => return Some(struct_field_type().into()),
        "StructTag" => return Some(tag_type().into()),
        "DeepEqual" => native!(|go, a: Value, b: Value| deep_equal(go, &a.typed(), &b.typed(), &mut Vec::new())?),
        "TypeOf" => {
            native!(|value: &Value| Reflected::or_nil(Some(value::type_of(value)?).filter(|ty| **ty != Type::NIL)))
        }
        "TypeFor" => native!(|go| Reflected::or_nil(go.type_arguments().first())),
        "TypeAssert" => native!(|go, value: &Handle| {
            let (ty, value) = (go.type_arguments().first().cloned().unwrap_or(Type::ANY), value.load()?);
            if go.is_instance(&value, &ty)? { (value, true) } else { (ty.zero(), false) }
        }),
        "PointerTo" | "PtrTo" => native!(|ty: &Reflected| Reflected(Type::pointer(ty.part_of_new()?))),
        "SliceOf" => native!(|ty: &Reflected| Reflected(Type::slice(ty.part_of_new()?))),
        "MapOf" => {
            native!(|key: &Reflected, element: &Reflected| Reflected(Type::map(
                key.part_of_new()?,
                element.part_of_new()?
            )))
        }
        "VisibleFields" => native!(|go, ty: &Reflected| types::visible_fields(go, &ty.0)?),
        "ValueOf" => native!(|value: Value| Handle::of(value)?),
        "Zero" => native!(|ty: &Reflected| Handle::Copy(ty.0.zero(), ty.0.clone())),
        "New" => native!(|ty: &Reflected| Handle::of(Value::new(Pointer::new(ty.part_of_new()?, ty.0.zero())))?),
        "Indirect" => {
            native!(|value: &Handle| if value.ty()?.kind() == Kind::Pointer { value.element()? } else { value.clone() })
        }
        "MakeMap" | "MakeMapWithSize" => native!(|ty: &Reflected| Handle::of(Value::map(ty.0.clone(), Vec::new())?)?),
        "MakeSlice" => native!(|go, ty: &Reflected, ..sizes: Value| Handle::of(go.make(&ty.0, &sizes)?)?),
        "Append" => native!(|go, slice: &Handle, ..more: &Handle| {
            Handle::of(go.append(&slice.load()?, more.into_iter().map(Handle::load).collect::<Result<_>>()?)?)?
        }),
        "AppendSlice" => native!(|go, slice: &Handle, more: &Handle| Handle::of(
            go.append(&slice.load()?, more.load()?.elements()?)?
        )?),
        "Copy" => native!(|go, target: &Handle, source: &Handle| go.copy(&target.load()?, &source.load()?)?),
        _ => return None,
    };
    Some(function.into())
}

fn kind_type() -> Type {
    Type::host("reflect", "Kind", || {
        Definition::new(Type::basic(Kind::Uint)).methods(|name| {
            (name == "String").then(|| {
                native!(|kind: usize| match KINDS.split(' ').nth(kind) {
                    Some("Pointer") => "ptr".into(),
                    Some("UnsafePointer") => "unsafe.Pointer".into(),
                    Some(name) => name.to_ascii_lowercase(),
                    None => format!("kind{kind}"),
                })
            })
        })
    })
}

fn kind_of(ty: &Type) -> Result<Value> {
    match (ty.kind(), ty.as_opaque()) {
        (Kind::Opaque, Some(opaque)) => Err(Stop::Missing(opaque.clone())),
        (kind, _) => Ok(Value::integer(kind_type(), kind.min(Kind::Struct) as i128)),
    }
}

fn tag_type() -> Type {
    Type::host("reflect", "StructTag", || {
        Definition::new(Type::STRING).methods(|name| match name {
            "Get" => Some(native!(|tag: &str, key: &str| lookup(tag, key).unwrap_or_else(|| Value::string("")))),
            "Lookup" => Some(native!(
                |tag: &str, key: &str| lookup(tag, key).map_or((Value::string(""), false), |value| (value, true))
            )),
            _ => None,
        })
    })
}

fn lookup(tag: &str, key: &str) -> Option<Value> {
    crate::syntax::unquote(&format!("\"{}\"", crate::types::lookup_tag(tag, key)?)).map(Value::string)
}

fn struct_field_type() -> Type {
    Type::host("reflect", "StructField", || {
        Definition::new(Type::structure([
            Field::new("Name", Type::STRING),
            Field::new("PkgPath", Type::STRING),
            Field::new("Type", Type::ANY),
            Field::new("Tag", tag_type()),
            Field::new("Index", Type::slice(Type::INT)),
            Field::new("Anonymous", Type::BOOL),
        ]))
        .methods(|name| {
            (name == "IsExported").then(|| native!(|this: &Value| this.field("PkgPath")?.to::<&[u8]>()?.is_empty()))
        })
    })
}

/// `assumed` holds the pairs of pointers being compared, which count as equal when met again.
fn deep_equal(go: &mut Go, a: &Value, b: &Value, assumed: &mut Vec<(Pointer, Pointer)>) -> Result<bool> {
    if a.known()?.ty != b.known()?.ty || a.is_nil() || b.is_nil() {
        return Ok(a.ty == b.ty && a.is_nil() && b.is_nil());
    }
    let pairs = match (&a.data, &b.data) {
        (Data::Pointer(a), Data::Pointer(b)) if a == b || assumed.contains(&(a.clone(), b.clone())) => return Ok(true),
        (Data::Pointer(a), Data::Pointer(b)) => {
            assumed.push((a.clone(), b.clone()));
            let equal = go.nested(|go| deep_equal(go, &a.load(), &b.load(), assumed));
            assumed.pop();
            return equal;
        }
        (Data::Map(a), Data::Map(b)) if a.is_same(b) || a.count()? != b.count()? => return Ok(a.is_same(b)),
        (Data::Map(_), Data::Map(other)) => {
            let paired = a.entries()?.into_iter().map(|(key, value)| Ok(other.get(&key)?.map(|other| (value, other))));
            paired.collect::<Result<Option<Vec<_>>>>()?
        }
        (Data::Struct(a), Data::Struct(b)) => Some(a.iter().cloned().zip(b.iter().cloned()).collect()),
        (Data::Slice(_) | Data::Array(_), _) => {
            let (a, b) = (a.elements()?, b.elements()?);
            (a.len() == b.len()).then(|| a.into_iter().zip(b).collect())
        }
        (Data::Func(_), _) => None,
        _ => return a.equals(b),
    };
    for (a, b) in pairs.iter().flatten() {
        if !go.nested(|go| deep_equal(go, a, b, assumed))? {
            return Ok(false);
        }
    }
    Ok(pairs.is_some())
}
