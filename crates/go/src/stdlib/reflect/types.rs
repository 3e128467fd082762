//! `reflect.Type`.

use super::{kind_of, struct_field_type, tag_type};
use crate::stdlib::reflect::value::yielding;
use crate::types::Signature;
use crate::{Definition, Field, IntoGo, Kind, Limit, Native, Object, Result, Stop, Type, Value, native};

pub(super) struct Reflected(pub Type);

impl Reflected {
    pub fn or_nil(ty: Option<&Type>) -> Value {
        ty.map_or(Value::NIL, |ty| Self(ty.clone().typed()).into_go())
    }

    /// A loop could otherwise nest types without end.
    pub fn part_of_new(&self) -> Result<Type> {
        if self.0.to_string().len() > 400 && !self.0.is_named() { Err(Limit::Depth.into()) } else { Ok(self.0.clone()) }
    }

    /// Panics as Go does where the type has no such part.
    fn part(&self, part: Option<&Type>, method: &str) -> Result<Self> {
        kind_of(&self.0)?;
        part.cloned().map(Self).ok_or_else(|| Stop::panic(format!("reflect: {method} of invalid type {}", self.0)))
    }

    fn signature(&self) -> Result<&Signature> {
        self.0.signature().ok_or_else(|| Stop::unsupported(format!("the signature of a {}", self.0)))
    }
}

impl Object for Reflected {
    fn go_type(&self) -> Type {
        Type::host("reflect", "rtype", || Definition::object(Self(Type::ANY)).methods(method))
    }

    fn identity(&self) -> Option<String> {
        let core = self.0.element().filter(|_| !self.0.is_named()).unwrap_or(&self.0);
        Some(format!("{} {} {:?}", self.0, core.package().unwrap_or_default(), core.declared().map(std::ptr::from_ref)))
    }
}

fn method(name: &str) -> Option<Native> {
    Some(match name {
        "Kind" => native!(|this: &Reflected| kind_of(&this.0)?),
        "String" => native!(|this: &Reflected| this.0.to_string()),
        "Name" => native!(|this: &Reflected| match this.0.to_string() {
            name if this.0.is_named() => name.split_once('.').map_or(&*name, |(_, name)| name).into(),
            name if name == this.0.kind().name() => name,
            _ => kind_of(&this.0).map(|_| String::new())?,
        }),
        "PkgPath" => native!(|this: &Reflected| this.0.package().unwrap_or_default()),
        "Elem" => native!(|this: &Reflected| this.part(this.0.element(), "Elem")?),
        "Key" => native!(|this: &Reflected| this.part(this.0.key(), "Key")?),
        "Len" => native!(|this: &Reflected| this
            .0
            .array_length()
            .ok_or_else(|| Stop::panic("reflect: Len of non-array type"))?),
        "Bits" => native!(|this: &Reflected| this.0.kind().bits() as usize),
        "NumField" => native!(|this: &Reflected| fields(&this.0)?.len()),
        "Field" => native!(|this: &Reflected, index: usize| struct_field(&this.0, &[index])?),
        "FieldByIndex" => native!(|this: &Reflected, path: Vec<usize>| struct_field(&this.0, &path)?),
        "FieldByName" => {
            native!(|go, this: &Reflected, name: &str| match fields(&this.0).map(|_| go.field_path(&this.0, name))? {
                Some(path) => (struct_field(&this.0, &path)?, true),
                None => (struct_field_type().zero(), false),
            })
        }
        "Fields" => native!(|this: &Reflected| {
            yielding(
                (0..fields(&this.0)?.len())
                    .map(|index| Ok(vec![struct_field(&this.0, &[index])?]))
                    .collect::<Result<_>>()?,
            )
        }),
        "Implements" => native!(|go, this: &Reflected, interface: &Reflected| go.implements(&this.0, &interface.0)?),
        "AssignableTo" => native!(|go, this: &Reflected, other: &Reflected| match other.0.kind() {
            Kind::Interface => go.implements(&this.0, &other.0)?,
            _ => this.0.zero().assigned_to(&other.0).ty == other.0,
        }),
        "ConvertibleTo" => native!(|go, this: &Reflected, other: &Reflected| is_convertible(go, &this.0, &other.0)?),
        "Comparable" => native!(|this: &Reflected| is_comparable(&this.0.zero())),
        "NumIn" => native!(|this: &Reflected| this.signature()?.parameters.len()),
        "NumOut" => native!(|this: &Reflected| this.signature()?.results.len()),
        "In" => native!(|this: &Reflected, index: usize| this.part(this.signature()?.parameters.get(index), "In")?),
        "Out" => native!(|this: &Reflected, index: usize| this.part(this.signature()?.results.get(index), "Out")?),
        "IsVariadic" => native!(|this: &Reflected| this.signature()?.variadic),
        _ => return None,
    })
}

pub(super) fn is_convertible(go: &mut crate::Go, from: &Type, to: &Type) -> Result<bool> {
    match to.kind() {
        Kind::Interface => go.implements(from, to),
        kind if kind == from.kind() && kind >= Kind::Array => {
            Ok(from == to || (kind != Kind::Object && from.underlying() == to.underlying()))
        }
        _ => go
            .convert(from.zero(), to)
            .map(|_| true)
            .or_else(|stop| if stop.opaque().is_some() { Err(stop) } else { Ok(false) }),
    }
}

fn is_comparable(zero: &Value) -> bool {
    match &zero.data {
        crate::Data::Struct(parts) => parts.iter().all(is_comparable),
        crate::Data::Array(parts) => parts.first().is_none_or(is_comparable),
        _ => !matches!(zero.ty.kind(), Kind::Slice | Kind::Map | Kind::Func),
    }
}

/// The fields of a host's object are all unexported, and so are left out.
pub(super) fn fields(ty: &Type) -> Result<&[Field]> {
    kind_of(ty)?;
    match ty.kind() {
        Kind::Struct | Kind::Object => Ok(ty.fields()),
        _ => Err(Stop::panic(format!("reflect: Field of non-struct type {ty}"))),
    }
}

pub(super) fn struct_field(ty: &Type, path: &[usize]) -> Result<Value> {
    let (mut owner, mut found) = (ty, None::<&Field>);
    for &index in path {
        owner = found.map_or(owner, |outer| outer.ty.target().unwrap_or(&outer.ty));
        found = Some(fields(owner)?.get(index).ok_or_else(|| Stop::panic("reflect: Field index out of bounds"))?);
    }
    let Some(field) = found else { return Ok(struct_field_type().zero()) };
    Ok(Value::structure(
        struct_field_type(),
        [
            ("Name", field.name.clone().into_go()),
            ("PkgPath", Value::string(if field.is_exported() { "" } else { owner.package().unwrap_or("main") })),
            ("Type", Reflected(field.ty.clone()).into_go()),
            ("Tag", Value::string(field.tag.as_deref().unwrap_or_default()).with_type(tag_type())),
            ("Index", path.to_vec().into_go()),
            ("Anonymous", field.embedded.into_go()),
        ],
    ))
}

pub(super) fn visible_fields(go: &mut crate::Go, ty: &Type) -> Result<Value> {
    let (mut visible, mut pending) = (Vec::new(), vec![(ty, Vec::new(), 0)]);
    while let Some((owner, outer, index)) = pending.pop() {
        let Some(field) = owner.fields().get(index) else { continue };
        let path = [&outer[..], &[index]].concat();
        pending.push((owner, outer, index + 1));
        go.spend(path.len())?;
        if go.field_path(ty, &field.name).as_ref() == Some(&path) {
            visible.push(struct_field(ty, &path)?);
            pending.extend(field.embedded.then(|| (field.ty.target().unwrap_or(&field.ty), path, 0)));
        }
    }
    Ok(Value::slice(Type::slice(struct_field_type()), visible))
}
