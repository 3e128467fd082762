//! The methods of a resource or a data source.

use std::rc::Rc;

use planlens_engine::hooks::{
    Effects, ModifyPlan, PlanResponse, Private, Read, Snapshot, UpgradeState, Validator, ValidatorRequest,
};
use planlens_engine::{Diagnostic, Mode, Resource, Schema};
use planlens_go::{Absence, Go, Map, Opaque, Piece, Result, Type, Value};
use planlens_value::Str;

use super::{Identity, Response, identified, known};
use crate::framework::path::GoPath;
use crate::framework::tfsdk::View;
use crate::framework::tftypes::{Terraform, protocol};
use crate::framework::{Failure, Raw, context, private, type_in};
use crate::left_out::LeftOut;
use crate::session::{Configuration, Session};

/// How to get a new resource, data source, function or provider.
#[derive(Clone)]
pub enum Constructor {
    Function(Value),
    /// A pointer to its zero value.
    Zero(Type),
}

impl Constructor {
    pub fn construct(&self, go: &mut Go) -> Result<Value> {
        match self {
            Self::Function(function) => go.call(function.known()?, &[])?.known().cloned(),
            Self::Zero(ty) => Ok(ty.zero().boxed()),
        }
    }
}

/// The Go type behind a resource or a data source.
pub struct Implementation {
    mode: Mode,
    constructor: Constructor,
    /// Loose statements that are the body of its `ModifyPlan`.
    modify_plan: Option<Piece>,
}

/// One of its optional methods.
struct Method {
    identity: Identity,
    of: Rc<Implementation>,
}

identified!(Method);

impl Implementation {
    pub fn new(mode: Mode, constructor: Constructor, modify_plan: Option<Piece>) -> Rc<Self> {
        Rc::new(Self { mode, constructor, modify_plan })
    }

    pub fn package(mode: Mode) -> &'static str {
        if mode == Mode::Data { "datasource" } else { "resource" }
    }

    /// The resource that has this Go schema and the optional methods of this type.
    pub fn resource(
        self: &Rc<Self>,
        go: &mut Go,
        type_name: Str,
        declared: &Value,
        left_out: &LeftOut,
    ) -> Result<Resource> {
        let (session, instance) = (Session::of(go)?, self.constructor.construct(go)?);
        let mut schema = crate::schema::translate(go, &session, declared, left_out)?;
        let mut validators = Vec::new();
        if go.has_method(&instance.ty, "ConfigValidators") {
            let list = match go.call_method(&instance, "ConfigValidators", &[context()]) {
                Ok(list) => list,
                Err(stop) => Value::opaque(stop.opaque().cloned().ok_or(stop)?),
            };
            validators = super::listed(go, &list, super::validator)?;
        }
        let method = |name: &str| {
            let loose = self.modify_plan.as_ref().filter(|_| name == "ModifyPlan").map(|body| body.span);
            let span = loose.or_else(|| go.method_span(&instance.ty, name));
            let identity = Identity { session: session.handle(), name: name.into(), span };
            (loose.is_some() || go.has_method(&instance.ty, name))
                .then(|| Rc::new(Method { identity, of: self.clone() }))
        };
        validators.extend(method("ValidateConfig").map(|hook| hook as Rc<dyn Validator>));
        Rc::make_mut(&mut schema.root).validators = validators;

        let resource = Resource {
            modify_plan: method("ModifyPlan").map(|hook| hook as _),
            read: method("Read").map(|hook| hook as _),
            upgrade_state: method("UpgradeState").map(|hook| hook as _),
            span: go.method_span(&instance.ty, "Schema").or(schema.root.span),
            ..Resource::new(self.mode, type_name, schema)
        };
        session.remember(declared.clone(), &resource.schema);
        Ok(resource)
    }

    /// A new instance, as each call gets, whose `Configure` has run as far as it can. What that could not set is
    /// opaque. None if it certainly fails.
    fn instance(
        &self,
        go: &mut Go,
        session: &Session,
        needs_provider: bool,
        effects: &mut Effects,
    ) -> Result<Option<Value>> {
        let instance = self.constructor.construct(go)?;
        if !go.has_method(&instance.ty, "Configure") {
            if let Constructor::Zero(ty) = &self.constructor {
                crate::left_out::obscure_fields(go, session, ty, &instance)?;
            }
            return Ok(Some(instance));
        }
        let configuration = session.configuration.borrow().clone();
        let data = configuration.or_else(|| needs_provider.then(Configuration::unknown)).map_or(Value::NIL, |given| {
            if self.mode == Mode::Data { given.data_source_data } else { given.resource_data }
        });
        let request = Value::structure(self.message("ConfigureRequest"), [("ProviderData", data)]);
        let response = Response::blank(self.message("ConfigureResponse"));
        let diagnostics = crate::configure::run(go, &instance, request, &response)?;
        let has_failed = planlens_engine::has_error(&diagnostics);
        effects.diagnostics.extend(diagnostics);
        Ok((!has_failed).then_some(instance))
    }

    fn message(&self, name: &str) -> Type {
        type_in(Self::package(self.mode), name)
    }

    fn request(&self, session: &Session, name: &str, asked: &Snapshot, private: &Value) -> Value {
        let fields = [
            ("Config", View::Config.to_go(session, &asked.schema, &asked.config)),
            ("State", View::State.to_go(session, &asked.schema, &asked.state)),
            ("Plan", View::Plan.to_go(session, &asked.schema, &asked.plan)),
            ("Private", private.clone()),
            ("Identity", identity()),
        ];
        Value::structure(self.message(name), fields)
    }
}

/// Resource identity is out of scope, so code that writes one goes on, and code that reads one is not simulated.
fn identity() -> Value {
    Value::opaque(Opaque::new("resource identity", Absence::Unsupported, Default::default()))
}

/// What a current Terraform tells a validator that it supports.
pub fn capabilities(request: &Type) -> Value {
    let field = request.field_index("ClientCapabilities").map(|index| request.fields()[index].ty.clone());
    field.map_or(Value::NIL, |ty| Value::structure(ty, [("WriteOnlyAttributesAllowed", Value::new(true))]))
}

/// Calls a `ValidateConfig`, or a config validator's method.
pub fn validate_config(
    go: &mut Go,
    package: &str,
    receiver: &Value,
    method: &str,
    config: Value,
    effects: &mut Effects,
) -> Result<()> {
    let ty = type_in(package, "ValidateConfigRequest");
    let request = Value::structure(ty.clone(), [("Config", config), ("ClientCapabilities", capabilities(&ty))]);
    let response = Response::blank(type_in(package, "ValidateConfigResponse"));
    response.ask(go, receiver, method, request)?;
    response.settle(go, effects)
}

/// The value in a response's `Plan` or `State`.
fn written(
    go: &mut Go,
    response: &Response,
    view: View,
    schema: &Schema,
    effects: &mut Effects,
) -> Result<Option<Raw>> {
    let raw = Terraform::raw_of(go, &response.field(view.name())?.field("Raw")?, schema.ty())?;
    if raw.type_ref().conforms_to(schema.ty()) {
        return Ok(Some(spread(raw)));
    }
    let detail = format!("The provider set {}.Raw to a value that does not have the schema's type.", view.name());
    effects.diagnostics.push(Diagnostic::error(format!("Unable to Convert {}", view.name()), detail));
    Ok(None)
}

/// A resource that is not simulated is one whose attributes each are not.
fn spread(raw: Raw) -> Raw {
    match (raw.first_not_simulated().filter(|_| raw.is_not_simulated()), raw.type_ref().as_object()) {
        (Some(gap), Some(object)) => {
            let gaps = object.types().iter().map(|ty| Raw::not_simulated(ty.clone(), gap.missing.clone()));
            Raw::sequence(raw.ty(), gaps.collect())
        }
        _ => raw,
    }
}

impl Validator for Method {
    fn validate(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        self.identity.session.run(effects, &mut |go, session, effects| {
            let Some(instance) = self.of.instance(go, session, false, effects)? else { return Ok(()) };
            let config = View::Config.to_go(session, &asked.resource.schema, &asked.resource.config);
            validate_config(go, Implementation::package(self.of.mode), &instance, "ValidateConfig", config, effects)
        });
    }

    fn description(&self) -> String {
        String::new()
    }
}

impl ModifyPlan for Method {
    fn modify_plan(&self, asked: &Snapshot, answer: &mut PlanResponse) {
        let PlanResponse { plan, requires_replace, private: keys, deferred, warnings, effects } = answer;
        let finished = self.identity.session.run(effects, &mut |go, session, effects| {
            let Some(instance) = self.of.instance(go, session, true, effects)? else { return Ok(()) };
            let private = private::to_go(keys);
            let request = self.of.request(session, "ModifyPlanRequest", asked, &private);
            let fields = [
                ("Plan", request.field("Plan")?),
                ("Private", private.clone()),
                ("Identity", identity()),
                ("Diagnostics", crate::framework::diag::to_go(warnings.clone())),
            ];
            let response = Response::new(Value::structure(self.of.message("ModifyPlanResponse"), fields));
            match &self.of.modify_plan {
                Some(body) => drop(crate::fragment::run_body(go, body, request, &response)?),
                None => response.ask(go, &instance, "ModifyPlan", request)?,
            }
            response.settle(go, effects)?;
            warnings.retain(|warning| effects.missing.is_some() || effects.diagnostics.contains(warning));
            effects.diagnostics.retain(|diagnostic| !warnings.contains(diagnostic));

            if let Some(new) = written(go, &response, View::Plan, &asked.schema, effects)? {
                session.note_gaps(Some(&asked.plan), &new, effects);
                *plan = if asked.plan.is_null() && new.has_not_simulated() { asked.plan.clone() } else { new };
            }
            let paths = response.field("RequiresReplace")?.elements();
            let paths =
                paths.and_then(|paths| paths.iter().map(|path| Ok(path.to::<&GoPath>()?.path.clone())).collect());
            *requires_replace = known(go, paths, effects)?;
            let is_deferred = response.field("Deferred")?.known().map(|deferred| !deferred.is_nil());
            *deferred = known(go, is_deferred, effects)? == Some(true);
            if let Some(changed) = known(go, private::from_go(&private), effects)? {
                **keys = changed;
            }
            Ok(())
        });
        if !finished && effects.missing.is_some() && !asked.plan.is_null() {
            (*plan, *requires_replace) = (spread(self.identity.unfinished(asked.schema.ty(), effects)), None);
        }
    }
}

impl Read for Method {
    fn read(&self, asked: &Snapshot, keys: &mut Private, effects: &mut Effects) -> Raw {
        let start = if self.of.mode == Mode::Data { &asked.config } else { &asked.state };
        let mut state = start.clone();
        self.identity.session.run(effects, &mut |go, session, effects| {
            let Some(instance) = self.of.instance(go, session, true, effects)? else { return Ok(()) };
            let private = private::to_go(keys);
            let request = self.of.request(session, "ReadRequest", asked, &private);
            let current = View::State.to_go(session, &asked.schema, start);
            let fields = [("State", current), ("Private", private.clone()), ("Identity", identity())];
            let response = Response::new(Value::structure(self.of.message("ReadResponse"), fields));
            response.ask(go, &instance, "Read", request)?;
            response.settle(go, effects)?;

            if let Some(new) = written(go, &response, View::State, &asked.schema, effects)? {
                session.note_gaps(Some(start), &new, effects);
                state = new;
            }
            *keys = private::from_go(&private)?;
            Ok(())
        });
        state
    }
}

impl UpgradeState for Method {
    fn upgrade(&self, version: i64, stored: &str, schema: &Rc<Schema>, effects: &mut Effects) -> Option<Raw> {
        let mut state = None;
        let finished = self.identity.session.run(effects, &mut |go, session, effects| {
            let Some(instance) = self.of.instance(go, session, true, effects)? else { return Ok(()) };
            let upgraders = go.call_method(&instance, "UpgradeState", &[context()])?;
            let upgrader = if upgraders.is_nil() { None } else { upgraders.to::<Map>()?.get(&Value::new(version))? };
            if let Some(upgrader) = upgrader {
                state = run_upgrader(go, session, &upgrader, stored, schema, effects)?;
            }
            Ok(())
        });
        let is_undecided = !finished && effects.missing.is_some();
        state.or_else(|| is_undecided.then(|| spread(self.identity.unfinished(schema.ty(), effects))))
    }
}

fn run_upgrader(
    go: &mut Go,
    session: &Rc<Session>,
    upgrader: &Value,
    stored: &str,
    schema: &Rc<Schema>,
    effects: &mut Effects,
) -> Result<Option<Raw>> {
    let refuse = |effects: &mut Effects, title: &str, detail: String| {
        effects.diagnostics.push(Diagnostic::error(title, detail));
        Ok(None)
    };
    let mut prior = upgrader.field("PriorSchema")?;
    if !prior.is_nil() {
        let prior_schema = session.schema_from_go(go, &prior)?;
        prior = match protocol::read_json(stored, prior_schema.ty()) {
            Ok(raw) => View::State.to_go(session, &prior_schema, &raw).boxed(),
            Err(error) => {
                let detail = format!("The stored state does not fit the upgrader's PriorSchema: {error}");
                return refuse(effects, "Unable to Read Previously Saved State for UpgradeResourceState", detail);
            }
        };
    }
    let fields = [("RawState", protocol::raw_state(stored)), ("State", prior)];
    let request = Value::structure(type_in("resource", "UpgradeStateRequest"), fields);
    let blank = View::State.unset(session, schema);
    let response = Response::new(Value::structure(type_in("resource", "UpgradeStateResponse"), [("State", blank)]));
    response.fill(go, &upgrader.field("StateUpgrader")?, request)?;
    response.settle(go, effects)?;
    if effects.failed() {
        return Ok(None);
    }

    let encoded = response.field("DynamicValue")?;
    let state = if encoded.is_nil() {
        written(go, &response, View::State, schema, effects)?
    } else {
        match protocol::dynamic_value(go, encoded.known()?, schema.ty()) {
            Ok(raw) => Some(spread(raw)),
            Err(failure) => return refuse(effects, "Unable to Upgrade Resource State", Failure::into_text(failure)?),
        }
    };
    match &state {
        Some(state) if state.is_null() => {
            return refuse(effects, "Missing Upgraded Resource State", "The state upgrader set no state.".into());
        }
        Some(state) => session.note_gaps(None, state, effects),
        None => {}
    }
    Ok(state)
}
