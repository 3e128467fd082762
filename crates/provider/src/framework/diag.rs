//! Package `diag`.

use planlens_engine::{Diagnostic, Severity};
use planlens_go::{Definition, Go, Member, Native, Object, Pointer, Result, Type, Value, native};
use planlens_value::Path;

use super::declare::from_table;
use super::path::GoPath;
use super::{import_path, type_in};

/// One of the framework's own diagnostics. A provider may also implement the interface itself.
#[derive(Clone)]
pub struct Diag(pub Diagnostic);

impl Object for Diag {
    fn go_type(&self) -> Type {
        let (name, has_path) = match self.0.path {
            Some(_) => ("withPath", true),
            None if self.0.is_error() => ("ErrorDiagnostic", false),
            None => ("WarningDiagnostic", false),
        };
        let zero = Self(Diagnostic { path: self.0.path.clone(), ..Diagnostic::new(self.0.severity, "", "") });
        Type::host(&import_path("diag"), name, move || {
            Definition::object(zero.clone()).methods(move |name| diagnostic_method(name, has_path))
        })
    }
}

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "Diagnostics" => list_type().into(),
        "ErrorDiagnostic" => Diag(Diagnostic::error("", "")).go_type().into(),
        "WarningDiagnostic" => Diag(Diagnostic::warning("", "")).go_type().into(),
        "Severity" => severity_type().into(),
        "SeverityInvalid" => severity_type().zero().into(),
        "SeverityError" => severity(true).into(),
        "SeverityWarning" => severity(false).into(),
        "WithPath" => native!(|go, path: &GoPath, inner: &Value| Diag(read(go, inner)?.about(&path.path))).into(),
        _ => match name.strip_prefix("New").and_then(|name| maker(name.strip_suffix("Diagnostic")?)) {
            Some(make) => native!(move |go, ..arguments: Value| make(go, &arguments)?).into(),
            None => {
                let interfaces = [
                    ("Diagnostic", "interface Severity Summary Detail Equal"),
                    ("DiagnosticWithPath", "interface Severity Summary Detail Equal Path"),
                ];
                return from_table(&import_path("diag"), name, &interfaces);
            }
        },
    })
}

pub fn list_type() -> Type {
    thread_local! {
        static TYPE: Type = Type::host(&import_path("diag"), "Diagnostics", || {
            Definition::new(Type::slice(type_in("diag", "Diagnostic"))).methods(list_method).pointer_methods(adder)
        });
    }
    TYPE.with(Type::clone)
}

/// A `diag.Diagnostics`, which is nil if there are none.
pub fn to_go(diagnostics: Vec<Diagnostic>) -> Value {
    if diagnostics.is_empty() {
        return list_type().zero();
    }
    Value::slice(list_type(), diagnostics.into_iter().map(|diagnostic| Value::new(Diag(diagnostic))).collect())
}

pub fn from_go(go: &mut Go, list: &Value) -> Result<Vec<Diagnostic>> {
    list.elements()?.iter().map(|element| read(go, element)).collect()
}

/// `Diagnostics.Append`, which passes over nil and over repeats.
pub fn append(go: &mut Go, list: &Pointer, added: Vec<Value>) -> Result<()> {
    for diagnostic in added.into_iter().filter(|diagnostic| !diagnostic.is_nil()) {
        let current = list.load();
        if !contains(go, &current, &diagnostic)? {
            list.store(go.append(&current, vec![diagnostic])?);
        }
    }
    Ok(())
}

/// Text that only people read, so that it may stand for what is opaque.
pub fn text_of(value: &Value) -> Result<String> {
    match value.as_opaque() {
        Some(opaque) => Ok(format!("(text from {}, which is not simulated)", opaque.name())),
        None => Ok(String::from_utf8_lossy(value.to()?).into()),
    }
}

fn read(go: &mut Go, value: &Value) -> Result<Diagnostic> {
    if let Some(Diag(diagnostic)) = value.known()?.as_object() {
        return Ok(diagnostic.clone());
    }
    let is_error = go.call_method(value, "Severity", &[])?.equals(&severity(true))?;
    let summary = text_of(&go.call_method(value, "Summary", &[])?)?;
    let detail = text_of(&go.call_method(value, "Detail", &[])?)?;
    let mut diagnostic = Diagnostic::new(if is_error { Severity::Error } else { Severity::Warning }, summary, detail);
    if go.has_method(&value.ty, "Path") {
        diagnostic.path = Some(go.call_method(value, "Path", &[])?.to::<&GoPath>()?.path.clone());
    }
    Ok(diagnostic)
}

fn same(a: &Diagnostic, b: &Diagnostic) -> bool {
    (a.severity, &a.summary, &a.detail, &a.path) == (b.severity, &b.summary, &b.detail, &b.path)
}

fn contains(go: &mut Go, list: &Value, wanted: &Value) -> Result<bool> {
    let (wanted, elements) = (read(go, wanted)?, list.elements()?);
    go.spend(elements.len())?;
    for element in &elements {
        let is_same = match element.as_object() {
            Some(Diag(diagnostic)) => same(diagnostic, &wanted),
            None => same(&read(go, element)?, &wanted),
        };
        if is_same {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What makes an `Error`, a `Warning`, an `AttributeError` or an `AttributeWarning` from its arguments.
fn maker(kind: &str) -> Option<impl Fn(&mut Go, &[Value]) -> Result<Diag> + use<>> {
    let severity = match kind.strip_prefix("Attribute").unwrap_or(kind) {
        "Error" => Severity::Error,
        "Warning" => Severity::Warning,
        _ => return None,
    };
    Some(move |go: &mut Go, arguments: &[Value]| {
        let [path @ .., summary, detail] = arguments else {
            return Err(planlens_go::Stop::invalid("a diagnostic needs a summary and a detail"));
        };
        let mut diagnostic = Diagnostic::new(severity, text_of(summary)?, text_of(detail)?).at(go.call_span());
        if let Some(path) = path.first() {
            diagnostic.path = Some(path.to::<&GoPath>()?.path.clone());
        }
        Ok(Diag(diagnostic))
    })
}

fn adder(name: &str) -> Option<Native> {
    if name == "Append" {
        return Some(native!(|go, this: Pointer, ..added: Value| append(go, &this, added)?));
    }
    let make = maker(name.strip_prefix("Add")?)?;
    Some(native!(move |go, this: Pointer, ..arguments: Value| {
        let diagnostic = Value::new(make(go, &arguments)?);
        append(go, &this, vec![diagnostic])?
    }))
}

fn list_method(name: &str) -> Option<Native> {
    Some(match name {
        "HasError" => native!(|go, this: &Value| !select(go, this, true)?.is_empty()),
        "Errors" => native!(|go, this: &Value| Value::slice(list_type(), select(go, this, true)?)),
        "Warnings" => native!(|go, this: &Value| Value::slice(list_type(), select(go, this, false)?)),
        "ErrorsCount" => native!(|go, this: &Value| select(go, this, true)?.len()),
        "WarningsCount" => native!(|go, this: &Value| select(go, this, false)?.len()),
        "Contains" => native!(|go, this: &Value, wanted: &Value| contains(go, this, wanted)?),
        "Equal" => native!(|go, this: &Value, other: &Value| {
            let (a, b) = (from_go(go, this)?, from_go(go, other)?);
            a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| same(a, b))
        }),
        _ => return None,
    })
}

fn select(go: &mut Go, list: &Value, errors: bool) -> Result<Vec<Value>> {
    let pairs = from_go(go, list)?.into_iter().zip(list.elements()?);
    Ok(pairs.filter(|(diagnostic, _)| diagnostic.is_error() == errors).map(|(_, value)| value).collect())
}

fn diagnostic_method(name: &str, has_path: bool) -> Option<Native> {
    Some(match name {
        "Severity" => native!(|this: &Diag| severity(this.0.is_error())),
        "Summary" => native!(|this: &Diag| this.0.summary.as_str()),
        "Detail" => native!(|this: &Diag| this.0.detail.as_str()),
        "Equal" => native!(|this: &Diag, other: &Value| {
            other.known()?.as_object().is_some_and(|Diag(other)| same(&this.0, other))
        }),
        "Path" if has_path => native!(|this: &Diag| GoPath::from(this.0.path.clone().unwrap_or_else(Path::root))),
        _ => return None,
    })
}

fn severity(is_error: bool) -> Value {
    Value::integer(severity_type(), if is_error { 1 } else { 2 })
}

fn severity_type() -> Type {
    Type::host(&import_path("diag"), "Severity", || {
        Definition::new(Type::INT).methods(|name| {
            (name == "String")
                .then(|| native!(|code: usize| *["Invalid", "Error", "Warning"].get(code).unwrap_or(&"Invalid")))
        })
    })
}
