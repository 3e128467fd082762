//! `reflect.Value`.

use super::kind_of;
use super::types::{Reflected, fields, is_convertible, struct_field};
use crate::interpreter::size;
use crate::stdlib::maps;
use crate::value::release;
use crate::{
    Data, Definition, Go, IntoGo, Kind, Map, Native, Object, Pointer, Result, Slice, Stop, Type, Value, native,
};

#[derive(Clone)]
pub(super) enum Handle {
    Invalid,
    /// With its static type.
    Copy(Value, Type),
    Place(Pointer),
    /// Reached through an unexported field.
    ReadOnly(Value, Type),
}

/// What a `reflect.Value` holds, which is what `fmt` prints for it.
pub(crate) fn held(value: &Value) -> Option<Value> {
    value.as_object::<Handle>().map(|handle| handle.load().unwrap_or_else(|_| Value::string("<invalid reflect.Value>")))
}

/// An opaque value may still have a known type.
pub(super) fn type_of(value: &Value) -> Result<&Type> {
    Ok(if value.ty == Type::ANY { &value.known()?.ty } else { &value.ty })
}

/// An iterator over these turns.
pub(super) fn yielding(turns: Vec<Vec<Value>>) -> Native {
    native!(move |go, body: &Value| {
        for turn in &turns {
            if !go.call(body, turn)?.to::<bool>()? {
                break;
            }
        }
    })
}

impl Handle {
    pub fn of(value: Value) -> Result<Self> {
        let value = value.typed();
        let ty = type_of(&value)?.clone();
        Ok(if ty == Type::NIL { Self::Invalid } else { Self::Copy(value, ty) })
    }

    pub fn load(&self) -> Result<Value> {
        match self {
            Self::Invalid => Err(Stop::panic("reflect: call of a method of reflect.Value on zero Value")),
            Self::Copy(value, _) | Self::ReadOnly(value, _) => Ok(value.clone()),
            Self::Place(place) => Ok(place.load()),
        }
    }

    pub fn ty(&self) -> Result<&Type> {
        match self {
            Self::Invalid => Ok(const { &Type::NIL }),
            Self::Copy(_, ty) | Self::ReadOnly(_, ty) => Ok(ty),
            Self::Place(place) => Ok(place.target_type()),
        }
    }

    fn place(&self) -> Result<&Pointer> {
        if let Self::Place(place) = self {
            Ok(place)
        } else {
            Err(Stop::panic("reflect: reflect.Value.Set using unaddressable value"))
        }
    }

    /// A part of this is read-only if this is, or if it is not exported.
    fn passing_on(&self, part: Self, exported: bool) -> Result<Self> {
        if matches!(part, Self::Invalid) || (exported && !matches!(self, Self::ReadOnly(..))) {
            return Ok(part);
        }
        Ok(Self::ReadOnly(part.load()?, part.ty()?.clone()))
    }

    pub fn element(&self) -> Result<Self> {
        let value = self.load()?;
        let element = match &value.data {
            _ if self.ty()?.kind() == Kind::Interface => Self::of(value)?,
            Data::Pointer(target) => Self::Place(target.clone()),
            Data::Nil => Self::Invalid,
            _ => return Err(misuse(&value, "Elem")),
        };
        self.passing_on(element, true)
    }

    fn part(&self, index: usize, ty: &Type) -> Result<Self> {
        Ok(if let Self::Place(whole) = self {
            Self::Place(whole.part(index))
        } else {
            Self::Copy(self.load()?.part(index), ty.clone())
        })
    }

    fn field(&self, path: &[usize]) -> Result<Self> {
        path.iter().try_fold(self.clone(), |owner, &index| {
            let owner = if owner.ty()?.kind() == Kind::Pointer { owner.element()? } else { owner };
            let field =
                fields(owner.ty()?)?.get(index).ok_or_else(|| Stop::panic("reflect: Field index out of range"))?;
            owner.passing_on(owner.part(index, &field.ty)?, field.is_exported() || field.embedded)
        })
    }

    fn index(&self, index: usize) -> Result<Self> {
        let value = self.load()?;
        let element = match (&value.data, value.ty.element()) {
            _ if index >= size(&value, false)? => None,
            (Data::Slice(slice), _) => slice.pointer(index).map(Self::Place),
            (Data::Array(_), Some(ty)) => Some(self.part(index, ty)?),
            _ => Some(Self::of(value.to::<&[u8]>()?[index].into_go())?),
        };
        self.passing_on(element.ok_or_else(|| Stop::panic("reflect: slice index out of range"))?, true)
    }

    fn entries(&self, go: &mut Go) -> Result<Vec<(Self, Self)>> {
        let map = self.load()?;
        let [key_type, element_type] = maps::types(&map);
        Ok(maps::in_any_order(go, &map)?
            .into_iter()
            .map(|(key, value)| (Self::Copy(key, key_type.clone()), Self::Copy(value, element_type.clone())))
            .collect())
    }

    fn list(handles: impl Iterator<Item = Self>) -> Value {
        Value::slice(Type::slice(Self::Invalid.go_type()), handles.map(Self::into_go).collect())
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if let Self::Copy(value, _) | Self::ReadOnly(value, _) = self {
            release(std::mem::replace(value, Value::NIL));
        }
    }
}

impl Object for Handle {
    fn go_type(&self) -> Type {
        Type::host("reflect", "Value", || Definition::object(Self::Invalid).methods(reading).methods(writing))
    }

    fn identity(&self) -> Option<String> {
        matches!(self, Self::Invalid).then(String::new)
    }

    fn writable(&self) -> Vec<Value> {
        match self {
            Self::Place(place) => vec![place.clone().into_go()],
            Self::Copy(value, _) => vec![value.clone()],
            Self::Invalid | Self::ReadOnly(..) => Vec::new(),
        }
    }
}

fn misuse(value: &Value, method: &str) -> Stop {
    let panic = || {
        Stop::panic(format!(
            "reflect: call of reflect.Value.{method} on {} Value",
            value.ty.kind().min(Kind::Struct).name()
        ))
    };
    value.known().err().unwrap_or_else(panic)
}

fn reading(name: &str) -> Option<Native> {
    Some(match name {
        "IsValid" => native!(|this: &Handle| !matches!(this, Handle::Invalid)),
        "Kind" => native!(|this: &Handle| kind_of(this.ty()?)?),
        "Type" => native!(|this: &Handle| this.load().and(this.ty()).map(|ty| Reflected(ty.clone()))?),
        "CanInterface" => native!(|this: &Handle| !matches!(this, Handle::ReadOnly(..))),
        "Interface" => native!(|go, this: &Handle| match this {
            Handle::ReadOnly(..) => Err(Stop::panic(
                "reflect.Value.Interface: cannot return value obtained from unexported field or method"
            )),
            _ => this.load().inspect(|_| go.declare_result(Type::ANY)),
        }?),
        "IsNil" => native!(|this: &Handle| match (this.load()?, this.ty()?.kind()) {
            (value, Kind::Interface) => *type_of(&value)? == Type::NIL,
            (value, kind) if kind.is_nillable() => value.known()?.is_nil(),
            (value, _) => Err(misuse(&value, "IsNil"))?,
        }),
        "IsZero" => {
            native!(|go, this: &Handle| super::deep_equal(go, &this.load()?, &this.ty()?.zero(), &mut Vec::new())?)
        }
        "Equal" => native!(|this: &Handle, other: &Handle| this.load()?.equals(&other.load()?)?),
        "Elem" => native!(|this: &Handle| this.element()?),
        "NumField" => native!(|this: &Handle| fields(this.ty()?)?.len()),
        "Field" => native!(|this: &Handle, index: usize| this.field(&[index])?),
        "FieldByIndex" => native!(|this: &Handle, path: Vec<usize>| this.field(&path)?),
        "FieldByName" => native!(|go, this: &Handle, name: &str| {
            fields(this.ty()?)?;
            go.field_path(this.ty()?, name).map_or(Ok(Handle::Invalid), |path| this.field(&path))?
        }),
        "Fields" => native!(|this: &Handle| {
            let turn = |index| Ok(vec![struct_field(this.ty()?, &[index])?, this.field(&[index])?.into_go()]);
            yielding((0..fields(this.ty()?)?.len()).map(turn).collect::<Result<_>>()?)
        }),
        "Len" => native!(|this: &Handle| size(&this.load()?, false)?),
        "Cap" => native!(|this: &Handle| size(&this.load()?, true)?),
        "Index" => native!(|this: &Handle, index: usize| this.index(index)?),
        "Slice" => native!(|this: &Handle, low: usize, high: usize| {
            let whole = this.load()?;
            let data = if whole.is_nil() { Data::Nil } else { Data::Slice(whole.to::<Slice>()?.window(low..high)) };
            Handle::of(Value { data, ..whole })?
        }),
        "MapKeys" => native!(|go, this: &Handle| Handle::list(this.entries(go)?.into_iter().map(|entry| entry.0))),
        "MapRange" => native!(|go, this: &Handle| MapIter { entries: this.entries(go)?, passed: 0 }.into_go().boxed()),
        "MapIndex" => native!(|this: &Handle, key: &Handle| {
            let map = this.load()?;
            let found = if map.is_nil() { None } else { map.to::<Map>()?.get(&key.load()?)? };
            found.zip(map.ty.element()).map_or(Handle::Invalid, |(value, ty)| Handle::Copy(value, ty.clone()))
        }),
        "Bool" => native!(|this: &Handle| this.load()?.to::<bool>()?),
        "Int" => native!(|this: &Handle| this.load()?.to::<i64>()?),
        "Uint" => native!(|this: &Handle| this.load()?.to::<u64>()?),
        "Float" => native!(|this: &Handle| this.load()?.to::<f64>()?),
        "Bytes" => native!(|this: &Handle| this.load()?.with_type(Type::slice(Type::BYTE))),
        "String" => native!(|this: &Handle| match this.ty()? {
            ty if ty.kind() == Kind::String => this.load()?.with_type(Type::STRING),
            ty if *ty == Type::NIL => Value::string("<invalid Value>"),
            ty => Value::string(format!("<{ty} Value>")),
        }),
        "CanInt" => native!(|this: &Handle| this.ty()?.kind().is_signed()),
        "CanUint" => native!(|this: &Handle| this.ty()?.kind().is_unsigned()),
        "CanFloat" => native!(|this: &Handle| this.ty()?.kind().is_float()),
        "CanConvert" => native!(|go, this: &Handle, ty: &Reflected| is_convertible(go, this.ty()?, &ty.0)?),
        "Convert" => {
            native!(|go, this: &Handle, ty: &Reflected| Handle::Copy(go.convert(this.load()?, &ty.0)?, ty.0.clone()))
        }
        "MethodByName" => native!(|go, this: &Handle, name: &str| {
            let receiver = this.load()?;
            if go.has_method(type_of(&receiver)?, name) {
                Handle::of(go.select_from(&receiver, name)?)?
            } else {
                Handle::Invalid
            }
        }),
        "Call" => native!(|go, this: &Handle, arguments: Vec<Value>| {
            let (function, arguments) =
                (this.load()?, arguments.iter().map(|argument| argument.to::<&Handle>()?.load()));
            let result = go.call(&function, &arguments.collect::<Result<Vec<_>>>()?)?;
            let results = if let Data::Tuple(results) = &result.data { results.to_vec() } else { vec![result] };
            Handle::list(results.into_iter().enumerate().map(|(index, result)| {
                let declared = function.ty.signature().and_then(|signature| signature.results.get(index));
                let ty = declared.unwrap_or(&result.ty).clone().typed();
                Handle::Copy(result, ty)
            }))
        }),
        _ => return None,
    })
}

fn writing(name: &str) -> Option<Native> {
    Some(match name {
        "CanSet" | "CanAddr" => native!(|this: &Handle| matches!(this, Handle::Place(_))),
        "Addr" => native!(|this: &Handle| Handle::of(this.place()?.clone().into_go())?),
        "Set" => native!(|this: &Handle, value: &Value| {
            this.place()?.store(value.as_object::<Handle>().map_or_else(|| Ok(value.clone()), Handle::load)?);
        }),
        "SetZero" => native!(|this: &Handle| this.place()?.store(this.ty()?.zero())),
        "SetBool" | "SetInt" | "SetUint" | "SetFloat" | "SetString" | "SetBytes" => {
            native!(|go, this: &Handle, value: Value| {
                this.place()?.store(if value.as_opaque().is_some() { value } else { go.convert(value, this.ty()?)? });
            })
        }
        "SetMapIndex" => native!(|this: &Handle, key: &Handle, value: &Handle| match value {
            Handle::Invalid => this.load()?.to::<Map>()?.remove(&key.load()?)?,
            _ => this.load()?.to::<Map>()?.insert(key.load()?, value.load()?)?,
        }),
        _ => return None,
    })
}

#[derive(Clone, Default)]
struct MapIter {
    entries: Vec<(Handle, Handle)>,
    passed: usize,
}

impl MapIter {
    fn current(&self) -> Result<&(Handle, Handle)> {
        self.entries
            .get(self.passed.wrapping_sub(1))
            .ok_or_else(|| Stop::panic("reflect: MapIter has no current entry"))
    }
}

impl Object for MapIter {
    fn go_type(&self) -> Type {
        Type::host("reflect", "MapIter", || {
            Definition::object(Self::default()).pointer_methods(|name| {
                Some(match name {
                    "Next" => native!(|this: Pointer| this.update(|iterator: &mut MapIter| {
                        iterator.passed += 1;
                        iterator.passed <= iterator.entries.len()
                    })?),
                    "Key" => native!(|this: std::rc::Rc<MapIter>| this.current()?.0.clone()),
                    "Value" => native!(|this: std::rc::Rc<MapIter>| this.current()?.1.clone()),
                    _ => return None,
                })
            })
        })
    }
}
