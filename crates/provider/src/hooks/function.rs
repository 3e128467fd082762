//! A provider's function.

use std::rc::Rc;

use planlens_engine::hooks::{Effects, RunFunction};
use planlens_engine::{AttrType, Base, Function, FunctionError, Parameter};
use planlens_go::{Go, Result, Stop, Value};
use planlens_value::{Path, Str};

use super::{Identity, Response, identified};
use crate::framework::attr::{self, types};
use crate::framework::function::{ArgumentsData, ResultData, concat, error, error_from_go, error_of};
use crate::framework::{Family, Raw, type_in};

struct GoFunction {
    identity: Identity,
    instance: Value,
    /// Each parameter's type and Go declaration. A variadic one is last.
    parameters: Vec<(AttrType, Value)>,
    is_variadic: bool,
    returns: AttrType,
}

identified!(GoFunction);

pub fn function(go: &mut Go, name: Str, instance: &Value, effects: &mut Effects) -> Result<Function> {
    let response = Response::blank(type_in("function", "DefinitionResponse"));
    response.ask(go, instance, "Definition", type_in("function", "DefinitionRequest").zero())?;
    response.settle(go, effects)?;
    let definition = response.field("Definition")?;

    let variadic = Some(definition.field("VariadicParameter")?).filter(|parameter| !parameter.is_nil());
    let is_variadic = variadic.is_some();
    let (mut parameters, mut declared) = (Vec::new(), Vec::new());
    for value in definition.field("Parameters")?.elements()?.into_iter().chain(variadic) {
        let ty = declared_type(go, &value)?;
        parameters.push(Parameter {
            name: value.field("Name")?.to::<&str>()?.into(),
            ty: ty.terraform().clone(),
            allow_null: value.field("AllowNullValue")?.to()?,
            allow_unknown: value.field("AllowUnknownValues")?.to()?,
        });
        declared.push((ty, value));
    }
    let returns = declared_type(go, &definition.field("Return")?)?;
    let identity = Identity { name: "Run".into(), ..Identity::of(go, instance, go.method_span(&instance.ty, "Run"))? };
    Ok(Function {
        name,
        variadic: parameters.pop_if(|_| is_variadic),
        parameters,
        returns: returns.terraform().clone(),
        body: Rc::new(GoFunction { identity, instance: instance.clone(), parameters: declared, is_variadic, returns }),
    })
}

/// The type of a `function.StringParameter`, a `function.ListReturn` or the like.
fn declared_type(go: &mut Go, declared: &Value) -> Result<AttrType> {
    let declared = declared.indirect()?;
    let (family, _) = (declared.known()?.ty.name().and_then(Family::split))
        .ok_or_else(|| Stop::invalid("a function's Definition needs a Return, and no parameter may be nil"))?;
    match declared.field("CustomType")? {
        custom if !custom.is_nil() => types::from_go(go, &custom),
        _ => types::filled(
            go,
            family,
            &declared.field(if family == Family::Object { "AttributeTypes" } else { "ElementType" })?,
        ),
    }
}

impl GoFunction {
    /// What the argument's own type and its parameter's validators make of it: an error, or nil.
    fn check(&self, go: &mut Go, position: usize, (ty, declared): &(AttrType, Value), raw: &Raw) -> Result<Value> {
        let value = match attr::to_go(go, ty, raw) {
            Ok(value) => value,
            Err(failure) => {
                let text = format!("Unable to Convert Function Argument: {}", failure.into_text()?);
                return Ok(error(&text, Some(position as i64)));
            }
        };
        let mut errors = Vec::new();
        let mut ask = |go: &mut Go, receiver: &Value, method: &str, stem: &str, fields| {
            let request = Value::structure::<2>(type_in("function", &format!("{stem}Request")), fields);
            let response = Response::blank(type_in("function", &format!("{stem}Response")));
            response.ask(go, receiver, method, request)?;
            errors.push(response.field("Error")?);
            Result::<()>::Ok(())
        };
        let (at, word) = (Value::new(position as i64), Family::of(ty).word());
        if go.has_method(&value.ty, "ValidateParameter") {
            ask(go, &value, "ValidateParameter", "ValidateParameter", [("Position", at.clone()), ("", Value::NIL)])?;
        }
        for validator in declared.field("Validators")?.elements()? {
            let fields = [("ArgumentPosition", at.clone()), ("Value", attr::base_to_go(ty, raw))];
            ask(go, &validator, &format!("ValidateParameter{word}"), &format!("{word}ParameterValidator"), fields)?;
        }
        if ty.custom().is_none() {
            errors.push(error_of(types::validate(go, ty, raw, &Path::root()))?);
        }
        concat(&errors)
    }

    fn call(&self, go: &mut Go, arguments: &[Raw]) -> Result<Result<Raw, FunctionError>> {
        let (mut typed, mut errors) = (Vec::new(), Vec::new());
        for (position, raw) in arguments.iter().enumerate() {
            if let Some(parameter) = self.parameters.get(position).or(self.parameters.last()) {
                errors.push(self.check(go, position, parameter, raw)?);
                typed.push((parameter.0.clone(), raw.clone()));
            }
        }
        if let Some(error) = error_from_go(&concat(&errors)?)? {
            return Ok(Err(error));
        }
        if self.is_variadic {
            let (types, values) = typed.split_off(typed.len().min(self.parameters.len() - 1)).into_iter().unzip();
            typed.push((Base::Tuple(types).into(), Raw::tuple(values)));
        }

        let request =
            Value::structure(type_in("function", "RunRequest"), [("Arguments", Value::new(ArgumentsData(typed)))]);
        let unknown = ResultData(self.returns.clone(), Raw::unknown(self.returns.terraform().clone()));
        let response =
            Response::new(Value::structure(type_in("function", "RunResponse"), [("Result", Value::new(unknown))]));
        response.ask(go, &self.instance, "Run", request)?;
        match error_from_go(&response.field("Error")?)? {
            Some(error) => Ok(Err(error)),
            None => Ok(Ok(response.field("Result")?.to::<&ResultData>()?.1.clone())),
        }
    }
}

impl RunFunction for GoFunction {
    fn run(&self, arguments: &[Raw], effects: &mut Effects) -> Result<Raw, FunctionError> {
        let mut result = None;
        self.identity.session.run(effects, &mut |go, session, effects| {
            if let Ok(value) = result.insert(self.call(go, arguments)?) {
                session.note_gaps(None, value, effects);
            }
            Ok(())
        });
        result.unwrap_or_else(|| Ok(self.identity.unfinished(self.returns.terraform(), effects)))
    }
}
