//! Package `function`.

use planlens_engine::{AttrType, Diagnostic, FunctionError};
use planlens_go::{Definition, Go, Member, Object, Pointer, Result, Type, Value, native};
use planlens_value::Path;

use super::attr::{self, types};
use super::declare::{Table, from_table, parse};
use super::tfsdk::{read_any, write};
use super::{Failure, Family, Outcome, Raw, RawType, diag, import_path};

const TYPES: &Table = &[
    ("Function", "interface Definition Run"),
    ("Parameter Return", "interface GetType"),
    ("MetadataRequest DefinitionRequest", "struct"),
    ("MetadataResponse", "struct Name string"),
    ("DefinitionResponse", "struct Definition Definition, Diagnostics diag.Diagnostics"),
    (
        "Definition",
        "struct Parameters []Parameter, VariadicParameter Parameter, Return Return, Summary string, Description string,
        MarkdownDescription string, DeprecationMessage string",
    ),
    (
        "$Parameter",
        "struct ElementType attr.Type, AttributeTypes map[string]attr.Type, CustomType attr.Type, Name string,
        AllowNullValue bool, AllowUnknownValues bool, Description string, MarkdownDescription string,
        Validators []$ParameterValidator",
    ),
    ("$Return", "struct ElementType attr.Type, AttributeTypes map[string]attr.Type, CustomType attr.Type"),
    ("$ParameterValidator", "interface ValidateParameter$"),
    ("$ParameterValidatorRequest", "struct ArgumentPosition int64, Value types.$"),
    ("$ParameterValidatorResponse ValidateParameterResponse", "struct Error *FuncError"),
    ("ValidateableParameter", "interface ValidateParameter"),
    ("ValidateParameterRequest", "struct Position int64"),
    ("RunRequest", "struct Arguments ArgumentsData"),
    ("RunResponse", "struct Error *FuncError, Result ResultData"),
];

/// Variadic arguments are one tuple.
#[derive(Clone, Default)]
pub struct ArgumentsData(pub Vec<(AttrType, Raw)>);

#[derive(Clone)]
pub struct ResultData(pub AttrType, pub Raw);

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "ArgumentsData" => ArgumentsData::default().go_type().into(),
        "ResultData" => ResultData::zero().go_type().into(),
        "FuncError" => error_type().into(),
        "NewFuncError" => native!(|text: &Value| error(&diag::text_of(text)?, None)).into(),
        "NewArgumentFuncError" => native!(|at: i64, text: &Value| error(&diag::text_of(text)?, Some(at))).into(),
        "ConcatFuncErrors" => native!(|..errors: Value| concat(&errors)?).into(),
        "FuncErrorFromDiags" => native!(|go, _, list: &Value| from_diagnostics(&diag::from_go(go, list)?)).into(),
        _ => return from_table(&import_path("function"), name, TYPES),
    })
}

/// A `*function.FuncError`.
pub fn error(text: &str, argument: Option<i64>) -> Value {
    Value::structure(error_type(), [("Text", Value::string(text)), ("FunctionArgument", Value::new(argument))]).boxed()
}

pub fn error_from_go(error: &Value) -> Result<Option<FunctionError>> {
    if error.is_nil() {
        return Ok(None);
    }
    let argument = error.known()?.field("FunctionArgument")?.to::<Option<isize>>()?;
    let text = diag::text_of(&error.field("Text")?)?;
    Ok(Some(FunctionError { text, argument: argument.and_then(|position| position.try_into().ok()) }))
}

/// `ConcatFuncErrors`.
pub fn concat(errors: &[Value]) -> Result<Value> {
    let (mut texts, mut argument) = (Vec::new(), None);
    for error in errors {
        if let Some(error) = error_from_go(error)? {
            texts.extend(Some(error.text).filter(|text| !text.is_empty()));
            argument = argument.or(error.argument);
        }
    }
    let is_none = texts.is_empty() && argument.is_none();
    Ok(if is_none { no_error() } else { error(&texts.join("\n"), argument.map(|position| position as i64)) })
}

/// The error that stands for what the framework refused, or nil.
pub fn error_of(outcome: Outcome<()>) -> Result<Value> {
    match outcome {
        Ok(()) => Ok(no_error()),
        Err(Failure::Stop(stop)) => Err(stop),
        Err(Failure::Refused(diagnostics)) => Ok(from_diagnostics(&diagnostics)),
    }
}

fn no_error() -> Value {
    Type::pointer(error_type()).zero()
}

fn from_diagnostics(diagnostics: &[Diagnostic]) -> Value {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let texts: Vec<_> = errors.map(|error| format!("{}: {}", error.summary, error.detail)).collect();
    if texts.is_empty() { no_error() } else { error(&texts.join("\n"), None) }
}

fn error_type() -> Type {
    Type::host(&import_path("function"), "FuncError", || {
        Definition::new(parse("", "struct Text string, FunctionArgument *int64")).pointer_methods(|name| {
            Some(match name {
                "Error" => native!(|this: &Value| error_from_go(this)?.map(|error| error.text).unwrap_or_default()),
                "Equal" => native!(|this: &Value, other: &Value| error_from_go(this)? == error_from_go(other)?),
                _ => return None,
            })
        })
    })
}

impl ArgumentsData {
    fn get(&self, go: &mut Go, position: usize, target: &Value) -> Result<Value> {
        let Some((ty, raw)) = self.0.get(position) else {
            let text = format!("Invalid Argument Data Position: The function has no argument at position {position}.");
            return Ok(error(&text, Some(position as i64)));
        };
        error_of(read_any(go, ty, raw, target, &Path::root()))
    }
}

impl Object for ArgumentsData {
    fn go_type(&self) -> Type {
        Type::host(&import_path("function"), "ArgumentsData", || {
            Definition::object(Self::default()).methods(|name| {
                Some(match name {
                    "GetArgument" => native!(|go, this: &Self, _, at: usize, target: &Value| this.get(go, at, target)?),
                    "Get" => native!(|go, this: &Self, _, ..targets: Value| {
                        let (given, wanted) = (targets.len(), this.0.len());
                        if given != wanted || wanted == 0 {
                            let text =
                                format!("Invalid Argument Data Usage: Get has {given} targets for {wanted} arguments.");
                            return Ok(error(&text, None));
                        }
                        let errors =
                            targets.iter().enumerate().map(|(position, target)| this.get(go, position, target));
                        concat(&errors.collect::<Result<Vec<_>>>()?)?
                    }),
                    _ => return None,
                })
            })
        })
    }
}

impl ResultData {
    fn zero() -> Self {
        Self(types::unfilled(Family::Dynamic), Raw::null(RawType::Dynamic))
    }
}

impl Object for ResultData {
    fn go_type(&self) -> Type {
        let value = || native!(|go, this: &Self| attr::child_to_go(go, &this.0, &this.1)?);
        let set = || {
            native!(|go, this: Pointer, _, source: &Value| {
                let ty = this.load().to::<&Self>()?.0.clone();
                let written = write(go, &ty, source, &Path::root());
                error_of(written.map(|raw| this.store(Value::new(Self(ty, raw)))))?
            })
        };
        Type::host(&import_path("function"), "ResultData", move || {
            Definition::object(Self::zero())
                .methods(move |name| (name == "Value").then(value))
                .pointer_methods(move |name| (name == "Set").then(set))
        })
    }
}
