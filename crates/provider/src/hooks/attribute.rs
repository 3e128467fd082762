//! Plan modifiers, defaults and validators.

use std::rc::Rc;

use planlens_engine::hooks::{
    DefaultValue, Effects, Modifier, ModifierRequest, ModifierResponse, Snapshot, Validator, ValidatorRequest,
};
use planlens_engine::stock::{StaticDefault, StockModifier};
use planlens_engine::{AttrType, Diagnostic};
use planlens_go::{Go, Result, Type, Value};
use planlens_source::Span;
use planlens_value::Path;

use super::{Identity, Response, identified, known};
use crate::framework::attr::{Attr, base_to_go, text};
use crate::framework::expression::Expression;
use crate::framework::path::GoPath;
use crate::framework::stock::{self, Static, Stock};
use crate::framework::tfsdk::View;
use crate::framework::validator::NativeValidator;
use crate::framework::{self, Family, Raw, context, declare, diag, private, type_in};
use crate::session::Session;

/// A custom modifier, or the function that `RequiresReplaceIf` was given.
pub struct GoModifier {
    identity: Identity,
    value: Value,
    /// The response type of a `RequiresReplaceIf` function.
    condition: Option<Type>,
}

struct GoDefault {
    identity: Identity,
    value: Value,
    family: Family,
}

struct GoValidator {
    identity: Identity,
    value: Value,
}

identified!(GoModifier, GoDefault, GoValidator);

pub fn modifier(go: &mut Go, value: &Value, span: Option<Span>) -> Result<Rc<dyn Modifier>> {
    Ok(match value.as_object::<Stock>() {
        Some(stock) => Rc::new(StockModifier { span: span.or(Some(stock.span)), ..stock.hook() }),
        None => Rc::new(GoModifier { identity: Identity::of(go, value, span)?, value: value.clone(), condition: None }),
    })
}

pub fn default(go: &mut Go, value: &Value, family: Family, span: Option<Span>) -> Result<Rc<dyn DefaultValue>> {
    let fixed = value.as_object::<Static>();
    if let Some((fixed, attr)) = fixed.and_then(|fixed| Some((fixed, fixed.value.as_object::<Attr>()?)))
        && !attr.raw.has_not_simulated()
    {
        let name = Static::constructor(fixed.family).into();
        return Ok(Rc::new(StaticDefault { name, value: attr.raw.clone(), span: span.or(Some(fixed.span)) }));
    }
    Ok(Rc::new(GoDefault { identity: Identity::of(go, value, span)?, value: value.clone(), family }))
}

/// The hook for any Go validator: a stock one, the provider's own, or an opaque one.
pub fn validator(go: &mut Go, value: &Value, span: Option<Span>) -> Result<Rc<dyn Validator>> {
    Ok(match value.as_object::<NativeValidator>() {
        Some(native) => native.0.clone(),
        None => Rc::new(GoValidator { identity: Identity::of(go, value, span)?, value: value.clone() }),
    })
}

/// One family's method, and its request and response types.
struct Protocol {
    method: String,
    request: Type,
    response: Type,
}

impl Protocol {
    fn for_all(package: &str, verb: &str) -> [Rc<Self>; 13] {
        Family::ALL.map(Family::word).map(|word| {
            let [request, response] = ["Request", "Response"].map(|kind| type_in(package, &format!("{word}{kind}")));
            Rc::new(Self { method: format!("{verb}{word}"), request, response })
        })
    }
}

thread_local! {
    static MODIFIERS: [Rc<Protocol>; 13] = Protocol::for_all("resource/schema/planmodifier", "PlanModify");
    static DEFAULTS: [Rc<Protocol>; 13] = Protocol::for_all("resource/schema/defaults", "Default");
    static VALIDATORS: [Rc<Protocol>; 13] = Protocol::for_all("schema/validator", "Validate");
}

fn path_to_go(resource: &Snapshot, path: &Path) -> Value {
    Value::new(GoPath::within(resource.schema.root.ty(), path))
}

impl GoModifier {
    pub fn condition(go: &mut Go, family: Family, function: &Value) -> Result<Self> {
        let response = framework::member(&stock::path_of(family, "planmodifier"), "RequiresReplaceIfFuncResponse");
        let identity = Identity::of(go, function, go.function_span(function))?;
        Ok(Self { identity, value: function.clone(), condition: Some(declare::as_type(response)) })
    }

    fn run(
        &self,
        go: &mut Go,
        session: &Session,
        asked: &ModifierRequest,
        answer: &mut ModifierResponse,
        effects: &mut Effects,
    ) -> Result<()> {
        let protocol = MODIFIERS.with(|all| all[Family::of(asked.ty) as usize].clone());
        let Snapshot { schema, config, state, plan, .. } = asked.resource;
        let (planned, private) = (base_to_go(asked.ty, asked.plan), private::to_go(answer.private));
        let fields = [
            ("Path", path_to_go(asked.resource, asked.path)),
            ("PathExpression", Value::new(Expression::from(asked.path))),
            ("Config", View::Config.to_go(session, schema, config)),
            ("ConfigValue", base_to_go(asked.ty, asked.config)),
            ("Plan", View::Plan.to_go(session, schema, plan)),
            ("PlanValue", planned.clone()),
            ("State", View::State.to_go(session, schema, state)),
            ("StateValue", base_to_go(asked.ty, asked.state)),
            ("Private", private.clone()),
        ];
        let request = Value::structure(protocol.request.clone(), fields);
        let response = self.condition.as_ref().unwrap_or(&protocol.response).clone();
        let response =
            Response::new(Value::structure(response, [("PlanValue", planned), ("Private", private.clone())]));
        let loose = session.loose_modifier.borrow().clone().filter(|(name, _)| *name == self.identity.name);
        match (loose, &self.condition) {
            (Some((_, body)), _) => drop(crate::fragment::run_body(go, &body, request, &response)?),
            (None, Some(_)) => response.fill(go, &self.value, request)?,
            (None, None) => response.ask(go, &self.value, &protocol.method, request)?,
        }
        response.settle(go, effects)?;

        answer.requires_replace = known(go, response.field("RequiresReplace")?.to(), effects)?;
        if let Ok(changed) = private::from_go(&private) {
            *answer.private = changed;
        }
        if self.condition.is_none() {
            answer.plan = planned_value(session, asked.ty, asked.path, &response.field("PlanValue")?, effects)?
                .unwrap_or_else(|| asked.plan.clone());
            session.note_gaps(Some(asked.plan), &answer.plan, effects);
        }
        Ok(())
    }
}

/// `resp.PlanValue`, unless it has the wrong type.
fn planned_value(
    session: &Session,
    ty: &AttrType,
    path: &Path,
    value: &Value,
    effects: &mut Effects,
) -> Result<Option<Raw>> {
    if let Some(opaque) = value.as_opaque() {
        return Ok(Some(session.not_simulated(ty.terraform(), opaque)));
    }
    let attr: &Attr = value.to()?;
    if attr.ty.is(ty) || attr.ty.terraform() == ty.terraform() {
        return Ok(Some(attr.raw.clone()));
    }
    let detail = format!("{path} must be of type {}, but is of type {}.", text::of_type(ty), text::of_type(&attr.ty));
    effects.diagnostics.push(Diagnostic::error("Value Conversion Error", detail).about(path));
    Ok(None)
}

impl Modifier for GoModifier {
    fn modify(&self, request: &ModifierRequest, response: &mut ModifierResponse) {
        let mut effects = std::mem::take(&mut response.effects);
        let calls = &mut |go: &mut Go, session: &Rc<Session>, effects: &mut Effects| {
            self.run(go, session, request, response, effects)
        };
        if !self.identity.session.run(&mut effects, calls) && effects.missing.is_some() {
            response.requires_replace = None;
            if self.condition.is_none() {
                response.plan = self.identity.unfinished(request.ty.terraform(), &effects);
            }
        }
        response.effects = effects;
    }
}

impl DefaultValue for GoDefault {
    fn value(&self, path: &Path, ty: &AttrType, effects: &mut Effects) -> Raw {
        let mut default = None;
        self.identity.session.run(effects, &mut |go, session, effects| {
            let protocol = DEFAULTS.with(|all| all[self.family as usize].clone());
            let request =
                Value::structure(protocol.request.clone(), [("Path", Value::new(GoPath::from(path.clone())))]);
            let response = Response::blank(protocol.response.clone());
            response.ask(go, &self.value, &protocol.method, request)?;
            response.settle(go, effects)?;
            let value = response.field("PlanValue")?;
            let raw = value.as_opaque().map(|opaque| session.not_simulated(ty.terraform(), opaque));
            let raw = raw.map_or_else(|| value.to::<&Attr>().map(|attr| attr.raw.clone()), Ok)?;
            session.note_gaps(None, default.insert(raw), effects);
            Ok(())
        });
        default.unwrap_or_else(|| self.identity.unfinished(ty.terraform(), effects))
    }
}

impl Validator for GoValidator {
    fn validate(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        self.identity.session.run(effects, &mut |go, session, effects| {
            let config = View::Config.to_go(session, &asked.resource.schema, &asked.resource.config);
            if asked.path.is_root() {
                let kinds = [
                    ("resource", "ValidateResource"),
                    ("datasource", "ValidateDataSource"),
                    ("provider", "ValidateProvider"),
                ];
                let found = kinds.into_iter().find(|(_, method)| go.has_method(&self.value.ty, method));
                let (package, method) = found.unwrap_or(kinds[0]);
                return super::resource::validate_config(go, package, &self.value, method, config, effects);
            }
            let protocol = VALIDATORS.with(|all| all[Family::of(asked.ty) as usize].clone());
            let fields = [
                ("Path", path_to_go(asked.resource, asked.path)),
                ("PathExpression", Value::new(Expression::from(asked.path))),
                ("Config", config),
                ("ConfigValue", base_to_go(asked.ty, asked.config)),
                ("ClientCapabilities", super::resource::capabilities(&protocol.request)),
            ];
            let response = Response::blank(protocol.response.clone());
            response.ask(go, &self.value, &protocol.method, Value::structure(protocol.request.clone(), fields))?;
            response.settle(go, effects)
        });
    }

    fn description(&self) -> String {
        let mut description = self.identity.name.to_string();
        self.identity.session.run(&mut Effects::default(), &mut |go, _, _| {
            description = diag::text_of(&go.call_method(&self.value, "Description", &[context()])?)?;
            Ok(())
        });
        description
    }
}
