//! Package `fmt`.

mod basic;
mod directive;
mod printer;
mod scan;

pub use basic::{format_float, is_print, quote, quote_with};
use printer::Printer;

use super::errors;
use crate::{Definition, Go, IntoGo, Member, Result, Stop, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    let interface =
        |methods: &'static [&str]| Type::host("fmt", name, move || Definition::new(Type::interface(methods))).into();
    Some(match name {
        "Stringer" => interface(&["String"]),
        "GoStringer" => interface(&["GoString"]),
        "Formatter" => interface(&["Format"]),
        "State" => interface(&["Flag", "Precision", "Width", "Write"]),
        "Errorf" => native!(|go, format: &[u8], ..arguments: Value| errorf(go, format, &arguments)?).into(),
        "Sscan" | "Sscanln" => {
            native!(|text: &str, ..targets: Value| scan::scan(text, &"%v ".repeat(targets.len()), &targets)?).into()
        }
        "Sscanf" => native!(|text: &str, format: &str, ..targets: Value| scan::scan(text, format, &targets)?).into(),
        "Scan" | "Scanf" | "Scanln" => Member::outside(),
        _ => {
            let (destination, style) = ["Print", "Sprint", "Fprint", "Append"]
                .iter()
                .find_map(|start| Some((start.as_bytes()[0], Style::of(name.strip_prefix(start)?)?)))?;
            native!(move |go, ..arguments: Value| send(go, destination, style, &arguments)?).into()
        }
    })
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Plain,
    Line,
    Format,
}

impl Style {
    /// By the end of a function's name.
    pub fn of(suffix: &str) -> Option<Self> {
        [("", Self::Plain), ("ln", Self::Line), ("f", Self::Format)]
            .into_iter()
            .find(|style| style.0 == suffix)
            .map(|style| style.1)
    }

    /// With `for_show`, what is opaque is printed as its name, as text that is only shown changes nothing.
    pub fn apply(self, go: &mut Go, arguments: &[Value], for_show: bool) -> Result<Vec<u8>> {
        let mut printer = Printer::new(go, for_show);
        match (self, arguments) {
            (Self::Format, [format, arguments @ ..]) if format.as_opaque().is_none() => {
                printer.format(format.to()?, arguments)?
            }
            _ => printer.join(arguments, self == Self::Line)?,
        }
        Ok(printer.out)
    }
}

/// `destination` is the first letter of the function's name.
fn send(go: &mut Go, destination: u8, style: Style, arguments: &[Value]) -> Result<Value> {
    match (destination, arguments) {
        (b'S', _) => style.apply(go, arguments, false).map(Value::string),
        (b'P', _) => print(go, style, arguments),
        (b'F', [writer, rest @ ..]) if writer.as_opaque().is_some_and(|writer| writer.name().starts_with("os.Std")) => {
            print(go, style, rest)
        }
        (b'F', [writer, rest @ ..]) => {
            let bytes = style.apply(go, rest, false)?.into_go();
            go.call_method(writer, "Write", &[bytes])
        }
        (_, [slice, rest @ ..]) => Ok([slice.to::<Vec<u8>>()?, style.apply(go, rest, false)?].concat().into_go()),
        _ => Err(Stop::invalid("not enough arguments in this call")),
    }
}

pub(crate) fn print(go: &mut Go, style: Style, arguments: &[Value]) -> Result<Value> {
    let text = style.apply(go, arguments, true)?;
    go.print(&String::from_utf8_lossy(&text));
    Ok((text.len(), Value::NIL).into_go())
}

pub(crate) fn sprintf(go: &mut Go, format: &[u8], arguments: &[Value]) -> Result<Vec<u8>> {
    let mut printer = Printer::new(go, false);
    printer.format(format, arguments)?;
    Ok(printer.out)
}

/// The error is never nil, even where its message is opaque.
fn errorf(go: &mut Go, format: &[u8], arguments: &[Value]) -> Result<Value> {
    let mut printer = Printer::new(go, false);
    printer.wrapped = Some(Vec::new());
    let message = match printer.format(format, arguments) {
        Ok(()) => Value::string(&printer.out),
        Err(stop) if let Some(opaque) = stop.opaque().cloned() => {
            let message = Value::opaque(opaque);
            printer.wrapped = format.windows(2).any(|verb| verb == b"%w").then(|| vec![message.clone()]);
            message
        }
        Err(stop) => return Err(stop),
    };
    Ok(errors::wrapping(message, printer.wrapped.unwrap_or_default()))
}
