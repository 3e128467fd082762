//! Type constraints, such as `list(object({ size = optional(number, 1) }))`.

use planlens_engine::Diagnostic;
use planlens_value::convert::{ConvertError, Optional, convert_with};
use planlens_value::{Str, Type, Value};

use crate::eval::{literal, unfit};
use crate::limits::Budget;
use crate::syntax::{Expr, ExprKind};

#[derive(Clone)]
pub struct Constraint {
    pub ty: Type,
    optional: Optional,
}

type Read = Result<Constraint, Box<Diagnostic>>;

impl Constraint {
    pub const ANY: Self = Self::of(Type::Dynamic);

    pub const fn of(ty: Type) -> Self {
        Self { ty, optional: Optional::NONE }
    }

    pub fn apply(&self, value: &Value) -> Result<Value, ConvertError> {
        convert_with(value, &self.ty, &self.optional)
    }

    pub fn read(expr: &Expr, budget: &mut Budget) -> Read {
        let (ty, within) = match (expr.as_keyword().map(Str::as_str), constructor(expr)) {
            (Some("any"), _) => return Ok(Self::ANY),
            (Some("bool"), _) => return Ok(Self::of(Type::Bool)),
            (Some("number"), _) => return Ok(Self::of(Type::Number)),
            (Some("string"), _) => return Ok(Self::of(Type::String)),
            (_, Some((kind @ ("list" | "set" | "map"), [element]))) => {
                let Self { ty, optional } = Self::read(element, budget)?;
                let collection = match kind {
                    "list" => Type::list,
                    "set" => Type::set,
                    _ => Type::map,
                };
                (collection(ty), vec![optional])
            }
            (_, Some(("tuple", [only]))) if let Some(elements) = only.as_tuple() => {
                let each =
                    elements.iter().map(|element| Self::read(element, budget).map(|read| (read.ty, read.optional)));
                let (types, within) = each.collect::<Result<_, _>>()?;
                (Type::tuple(types), within)
            }
            (_, Some(("object", [only]))) if let Some(items) = only.as_object() => Self::read_object(items, budget)?,
            _ => return Err(invalid(expr)),
        };
        Ok(Self { ty, optional: Optional { within, ..Optional::NONE } })
    }

    fn read_object(items: &[(Expr, Expr)], budget: &mut Budget) -> Result<(Type, Vec<Optional>), Box<Diagnostic>> {
        let mut attributes = std::collections::BTreeMap::new();
        for (key, expr) in items {
            let name = key.as_str().ok_or_else(|| invalid(key))?;
            if attributes.insert(name, Self::read_attribute(expr, budget)?).is_some() {
                return Err(invalid(key));
            }
        }
        let (types, within) =
            attributes.into_iter().map(|(name, read)| ((name.into(), read.ty), read.optional)).unzip();
        Ok((Type::object(types), within))
    }

    fn read_attribute(expr: &Expr, budget: &mut Budget) -> Read {
        let Some(("optional", [ty, default @ ..])) = constructor(expr).filter(|(_, arguments)| arguments.len() <= 2)
        else {
            return Self::read(expr, budget);
        };
        let mut constraint = Self::read(ty, budget)?;
        if let [default] = default {
            let value = constraint.apply(&literal(default, budget)?);
            let title = "Invalid default value for optional attribute";
            constraint.optional.default = Some(value.map_err(|error| unfit(title, &error, default.span))?);
        }
        constraint.optional.may_be_absent = true;
        Ok(constraint)
    }
}

fn constructor(expr: &Expr) -> Option<(&str, &[Expr])> {
    if let ExprKind::Call(call) = &expr.kind { Some((&call.name, &call.arguments)) } else { None }
}

fn invalid(expr: &Expr) -> Box<Diagnostic> {
    let detail = "A type is string, number, bool, any, list(T), set(T), map(T), tuple([T]) or object({ name = T }), \
                  where an attribute may be optional(T, default).";
    Box::new(Diagnostic::error("Invalid type specification", detail).at(expr.span))
}
