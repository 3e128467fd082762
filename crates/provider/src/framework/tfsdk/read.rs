//! From Terraform's values into Go's own: `Get`, `As` and `ElementsAs`.

use planlens_engine::{AttrType, Base, Behaviour};
use planlens_go::{Go, Kind, Pointer, Stop, Type, Value};
use planlens_value::{Number, Path};

use super::tags;
use crate::companions::big;
use crate::framework::attr::{self, types};
use crate::framework::tftypes::{self, Terraform};
use crate::framework::{Failure, Outcome, Raw};
use crate::session::Session;

/// Which values become a zero where the target cannot hold them.
#[derive(Clone, Copy, Default)]
pub struct Leniency {
    pub null: bool,
    pub unknown: bool,
}

pub struct Reader<'a> {
    go: &'a mut Go,
    leniency: Leniency,
}

impl<'a> Reader<'a> {
    pub fn new(go: &'a mut Go, leniency: Leniency) -> Self {
        Self { go, leniency }
    }

    /// Leaves the target as it is on any error.
    pub fn read(&mut self, ty: &AttrType, raw: &Raw, target: &Value, path: &Path) -> Outcome<()> {
        if target.known()?.ty.kind() != Kind::Pointer || target.is_nil() {
            return Err(Failure::conversion(path, format!("The target must be a pointer, and is a {}.", target.ty)));
        }
        let pointer: Pointer = target.to()?;
        pointer.store(self.build(ty, raw, pointer.target_type(), path)?);
        Ok(())
    }

    fn build(&mut self, ty: &AttrType, raw: &Raw, target: &Type, path: &Path) -> Outcome<Value> {
        self.go.spend(1)?;
        if raw.is_not_simulated() {
            return Ok(attr::base_to_go(ty, raw));
        }
        if target.kind() == Kind::Opaque {
            return Ok(target.zero());
        }
        if attr::is_value_type(self.go, target) {
            return self.attr_value(ty, raw, target, path);
        }
        if self.go.has_method(target, "FromTerraform5Value") {
            let made = target.target().map_or_else(|| target.zero(), |inner| inner.zero().boxed());
            let error = self.go.call_method(&made, "FromTerraform5Value", &[Terraform::to_go(ty.terraform(), raw)])?;
            return Failure::unless_error(self.go, &Value::new((made, error))).map_err(|failure| failure.about(path));
        }
        if self.go.has_method(target, "SetUnknown") || self.go.has_method(target, "SetNull") {
            return Err(Stop::unsupported("a model with SetUnknown or SetNull").into());
        }

        let refusal = |what: &str| {
            let place = if path.is_root() { "The value".into() } else { path.to_string() };
            let holder = attr::value_type(crate::framework::Family::of(ty));
            Failure::conversion(path, format!("{place} is {what}, which a Go {target} cannot hold. A {holder} can."))
        };
        match () {
            _ if raw.is_unknown() && !self.leniency.unknown => Err(refusal("unknown")),
            _ if raw.is_null() && !self.leniency.null && !target.kind().is_nillable() => Err(refusal("null")),
            _ if !raw.is_present() => Ok(target.zero()),
            _ if ty.is_dynamic() => Err(refusal("dynamic")),
            _ => {
                let leniency = self.leniency;
                let built = self.go.nested(|go| Ok(Reader { go, leniency }.plain(ty, raw, target, path)))??;
                built.ok_or_else(|| refusal(&format!("of type {}", tftypes::types::text(ty.terraform()))))
            }
        }
    }

    fn attr_value(&mut self, ty: &AttrType, raw: &Raw, target: &Type, path: &Path) -> Outcome<Value> {
        let value = attr::to_go(self.go, ty, raw).map_err(|failure| failure.about(path))?;
        if value.as_opaque().is_some() {
            return Ok(value);
        }
        types::validate(self.go, ty, raw, path)?;
        if value.ty != *target {
            return Err(Failure::conversion(
                path,
                format!("The schema gives a {}, but the target is a {target}.", value.ty),
            ));
        }
        Ok(value)
    }

    /// A present value as a Go value that is not the framework's. `None` if they are of different kinds.
    fn plain(&mut self, ty: &AttrType, raw: &Raw, target: &Type, path: &Path) -> Outcome<Option<Value>> {
        let element = target.element().unwrap_or(target);
        let children = |this: &mut Self| {
            let build = |(key, child)| {
                let child_ty = ty.child(&key).unwrap_or(ty);
                this.build(child_ty, child, element, &path.child(key))
            };
            raw.children().map(build).collect::<Outcome<Vec<_>>>()
        };
        Ok(Some(match (target.kind(), ty.base(), raw.as_number()) {
            (Kind::Pointer, ..) => {
                let pointer = Pointer::new(element.clone(), self.build(ty, raw, element, path)?);
                Value::new(pointer).with_type(target.clone())
            }
            (_, _, Some(number)) => return self.number(number, target, path),
            (Kind::Bool, Base::Bool, _) => Value::new(raw.as_bool() == Some(true)).with_type(target.clone()),
            (Kind::String, Base::String, _) => {
                Value::string(raw.as_str().unwrap_or_default()).with_type(target.clone())
            }
            (Kind::Slice, Base::Tuple(types), _)
                if types.windows(2).any(|it| it[0].terraform() != it[1].terraform()) =>
            {
                return Ok(None);
            }
            (Kind::Slice, Base::List(_) | Base::Set(_) | Base::Tuple(_), _) => {
                Value::slice(target.clone(), children(self)?)
            }
            (Kind::Map, Base::Map(_), _) => {
                let key = target.key().cloned().unwrap_or(Type::STRING);
                let keys = raw.names().iter().map(|name| Value::string(name.as_str()).with_type(key.clone()));
                Value::map(target.clone(), keys.zip(children(self)?).collect())?
            }
            (Kind::Struct, Base::Object(attributes), _) => {
                let model = Pointer::new(target.clone(), target.zero());
                let routes = tags::pair(self.go, target, ty, path)?;
                for ((route, (name, ty)), child) in routes.iter().zip(attributes).zip(raw.elements()) {
                    let field = route.iter().fold(model.clone(), |outer, index| outer.part(*index));
                    field.store(self.build(ty, child, field.target_type(), &path.attribute(name.clone()))?);
                }
                model.load()
            }
            _ => return Ok(None),
        }))
    }

    fn number(&mut self, number: &Number, target: &Type, path: &Path) -> Outcome<Option<Value>> {
        let kind = target.kind();
        let value = if kind.is_integer() {
            let integer = number.to_big_int().filter(|_| number.is_integer()).and_then(|it| i128::try_from(it).ok());
            let wrapped =
                |integer| Some(Value::integer(target.clone(), integer)).filter(|it| it.to().ok() == Some(integer));
            integer.and_then(wrapped)
        } else if kind.is_float() {
            self.fits_float(number, kind)?.then(|| Value::float(target.clone(), number.to_f64()))
        } else if big::is_number_type(target) {
            big::number_to_go(number, target)
        } else {
            return Ok(None);
        };
        let refusal =
            || Failure::conversion(path, format!("The number {} does not fit a Go {target}.", number.ten_digits()));
        value.map(Some).ok_or_else(refusal)
    }

    fn fits_float(&mut self, number: &Number, kind: Kind) -> Outcome<bool> {
        let (release, near) = (Session::of(self.go)?.release, number.to_f64());
        let reads_same = Number::from_f64(near).is_ok_and(|near| near.reads_same(number));
        Ok(match kind {
            Kind::Float32 if release.has(Behaviour::NarrowNumbers) => {
                reads_same && Base::Float32.misfit(number).is_none()
            }
            Kind::Float32 => number.as_f64() == Some(f64::from(near as f32)),
            _ if release.has(Behaviour::DecimalsFitFloat64) => reads_same,
            _ => number.as_f64().is_some(),
        })
    }
}
