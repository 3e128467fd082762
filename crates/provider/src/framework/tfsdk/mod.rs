//! Package `tfsdk`: `Config`, `Plan` and `State`, and conversion between Terraform's values and Go's own.

mod at_path;
mod read;
mod tags;
mod write;

use std::rc::Rc;

use planlens_engine::{AttrType, Behaviour, Diagnostic, Fault, Schema};
use planlens_go::{Definition, Go, Member, Native, Pointer, Result, Stop, Type, Value, native};
use planlens_value::Path;
pub use read::{Leniency, Reader};
pub use write::write;

use super::attr::{self, types};
use super::expression::Expression;
use super::path::GoPath;
use super::tftypes::Terraform;
use super::{Failure, Outcome, Raw, RawType, declare, import_path};
use crate::session::Session;

/// Which of a request's views of a resource.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Config,
    State,
    Plan,
    Identity,
}

impl View {
    const ALL: [Self; 4] = [Self::Config, Self::State, Self::Plan, Self::Identity];

    pub fn name(self) -> &'static str {
        ["Config", "State", "Plan", "ResourceIdentity"][self as usize]
    }

    /// As the framework's error titles have it.
    fn title(self) -> &'static str {
        ["Configuration", "State", "Plan", "Resource Identity"][self as usize]
    }

    fn go_type(self) -> Type {
        thread_local! {
            static TYPES: [Type; 4] = View::ALL.map(|view| Type::host(&import_path("tfsdk"), view.name(), move || {
                Definition::new(declare::parse("", "struct Raw tftypes.Value, Schema any"))
                    .frozen()
                    .methods(move |name| reader(view, name))
                    .pointer_methods(move |name| writer(view, name).filter(|_| view != View::Config))
            }));
        }
        TYPES.with(|types| types[self as usize].clone())
    }

    /// One whose `Raw` is the zero value.
    pub fn unset(self, session: &Session, schema: &Rc<Schema>) -> Value {
        Value::structure(self.go_type(), [("Schema", session.schema_to_go(schema))])
    }

    /// A `tfsdk.Plan` or the like.
    pub fn to_go(self, session: &Session, schema: &Rc<Schema>, raw: &Raw) -> Value {
        let last = &mut session.views.borrow_mut()[self as usize];
        if let Some((data, view)) = last
            && Rc::ptr_eq(&data.schema, schema)
            && data.raw.is(raw)
            && !raw.is_not_simulated()
        {
            return view.clone();
        }
        let fields = [("Raw", Terraform::to_go(schema.ty(), raw)), ("Schema", session.schema_to_go(schema))];
        let view = Value::structure(self.go_type(), fields);
        *last = Some((Data { schema: schema.clone(), raw: raw.clone() }, view.clone()));
        view
    }
}

/// What a `Config`, a `Plan` or a `State` holds.
pub struct Data {
    pub schema: Rc<Schema>,
    pub raw: Raw,
}

impl Data {
    pub fn from_go(go: &mut Go, value: &Value) -> Result<Self> {
        go.spend(20)?;
        let schema = Session::of(go)?.schema_from_go(go, &value.field("Schema")?)?;
        Ok(Self { raw: Terraform::raw_of(go, &value.field("Raw")?, schema.ty())?, schema })
    }

    fn ty(&self) -> &AttrType {
        self.schema.root.ty()
    }

    /// A schema that is only partly known may be the cause of a refusal, which is then not the provider's fault.
    fn judge<T>(&self, go: &mut Go, outcome: Outcome<T>) -> Outcome<T> {
        let (Err(Failure::Refused(refusal)), root) = (&outcome, &self.schema.root) else { return outcome };
        let is_about_names = refusal.iter().any(|error| error.fault == Some(Fault::NamesDiffer));
        match crate::schema::first_missing(root).or(root.left_out.as_ref().filter(|_| is_about_names)) {
            Some(missing) => Err(Stop::Missing(Session::of(go)?.opaque(missing)).into()),
            None => outcome,
        }
    }
}

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "ValueAs" => native!(|go, _, value: &Value, target: &Value| {
            Failure::diagnostics_of(value_as(go, value, target, &Path::root()))?
        })
        .into(),
        "ValueFrom" => native!(|go, _, source: &Value, ty: &Value, target: &Value| {
            let ty = types::from_go(go, ty)?;
            let written = write(go, &ty, source.known()?, &Path::root());
            Failure::diagnostics_of(written.and_then(|raw| read_any(go, &ty, &raw, target, &Path::root())))?
        })
        .into(),
        "ConvertValue" => native!(|go, _, value: &Value, ty: &Value| {
            Failure::with_diagnostics(convert(go, value, ty), Value::NIL)?
        })
        .into(),
        _ => View::ALL.into_iter().find(|view| view.name() == name)?.go_type().into(),
    })
}

/// Reads into any target, `*attr.Value` included.
pub fn read_any(go: &mut Go, ty: &AttrType, raw: &Raw, target: &Value, path: &Path) -> Outcome<()> {
    if !takes_any_value(target) {
        return Reader::new(go, Leniency::default()).read(ty, raw, target, path);
    }
    target.to::<Pointer>()?.store(attr::to_go(go, ty, raw).map_err(|failure| failure.about(path))?);
    Ok(())
}

fn takes_any_value(target: &Value) -> bool {
    target.ty.target() == Some(&types::value_interface())
}

fn value_as(go: &mut Go, value: &Value, target: &Value, path: &Path) -> Outcome<()> {
    if takes_any_value(target) {
        target.to::<Pointer>()?.store(value.clone());
        return Ok(());
    }
    let ty = attr::type_of(go, value)?;
    let raw = attr::raw_of(go, value, ty.terraform())?;
    read_any(go, &ty, &raw, target, path)
}

fn convert(go: &mut Go, value: &Value, ty: &Value) -> Outcome<Value> {
    let (own, wanted) = (attr::type_of(go, value)?, types::from_go(go, ty)?);
    let terraform = Terraform::to_go(own.terraform(), &attr::raw_of(go, value, own.terraform())?);
    let converted = terraform.to::<&Terraform>()?.conformed_to(&wanted).and_then(|raw| attr::to_go(go, &wanted, &raw));
    converted.or_else(|failure| Err(Diagnostic::error("Error converting value", failure.into_text()?).into()))
}

fn reader(view: View, name: &str) -> Option<Native> {
    Some(match name {
        "Get" => native!(|go, this: &Value, _, target: &Value| {
            let data = Data::from_go(go, this)?;
            let outcome = Reader::new(go, Leniency::default()).read(data.ty(), &data.raw, target, &Path::root());
            Failure::diagnostics_of(data.judge(go, outcome))?
        }),
        "GetAttribute" => native!(move |go, this: &Value, _, path: &GoPath, target: &Value| {
            let data = Data::from_go(go, this)?;
            let outcome = at_path::get(go, view, &data, &path.path, target);
            Failure::diagnostics_of(data.judge(go, outcome))?
        }),
        "PathMatches" => native!(|go, this: &Value, _, expression: &Expression| {
            let (data, list) = (Data::from_go(go, this)?, super::path_list::paths_type());
            let found = expression.find(data.ty(), &data.raw).map_err(Failure::from).and_then(|paths| {
                for value in paths.iter().filter_map(|path| data.raw.at(path)).filter(|value| !value.is_present()) {
                    attr::simulated(value)?;
                }
                let paths: Vec<_> = paths.iter().map(|path| Value::new(GoPath::within(data.ty(), path))).collect();
                Ok(if paths.is_empty() { list.zero() } else { Value::slice(list.clone(), paths) })
            });
            Failure::with_diagnostics(data.judge(go, found), list.zero())?
        }),
        _ => return None,
    })
}

fn writer(view: View, name: &str) -> Option<Native> {
    Some(match name {
        "Set" => native!(move |go, this: Pointer, _, source: &Value| {
            change(go, &this, &|go, data| {
                if view == View::State && source.is_nil() && source.ty.target().is_none() {
                    let detail = "A state cannot be set to nil. State.RemoveResource removes a resource.";
                    return Err(Diagnostic::error("State Read Error", detail).into());
                }
                write_any(go, view, data.ty(), source, &Path::root())
            })?
        }),
        "SetAttribute" => native!(move |go, this: Pointer, _, path: &GoPath, source: &Value| {
            let is_unset = this.load().field("Raw")?.as_object::<Terraform>().is_some_and(|raw| raw.raw().is_none());
            change(go, &this, &|go, data| {
                let detail = "Its Raw has no value yet, as in a state upgrader's response. Call Set first.";
                let new = at_path::set(go, view, data, &path.path, source)?;
                if is_unset { Err(at_path::error(view, "Write", &path.path, detail.into())) } else { Ok(new) }
            })?
        }),
        "RemoveResource" if view == View::State => native!(|go, this: Pointer| {
            change(go, &this, &|_, data| Ok(Raw::null(data.schema.ty().clone())))?;
        }),
        _ => return None,
    })
}

fn change(go: &mut Go, this: &Pointer, make: &dyn Fn(&mut Go, &Data) -> Outcome<Raw>) -> Result<Value> {
    let data = Data::from_go(go, &this.load())?;
    let made = make(go, &data);
    let stored = data.judge(go, made).and_then(|raw| {
        this.field("Raw")?.store(Terraform::to_go(data.schema.ty(), &raw));
        Ok(())
    });
    Failure::diagnostics_of(stored)
}

/// Writes from any source, `tftypes.Value` included.
fn write_any(go: &mut Go, view: View, ty: &AttrType, source: &Value, path: &Path) -> Outcome<Raw> {
    let terraform = source.as_object::<Terraform>().and_then(Terraform::raw);
    match terraform {
        Some(raw) if Session::of(go)?.release.has(Behaviour::SetAcceptsRawValues) => {
            let fits = *ty.terraform() == RawType::Dynamic || raw.type_ref().conforms_to(ty.terraform());
            let detail = "The tftypes.Value does not have the type that the schema gives to this path.";
            if fits { Ok(raw.clone()) } else { Err(at_path::error(view, "Write", path, detail.into())) }
        }
        _ => write(go, ty, source, path),
    }
}
