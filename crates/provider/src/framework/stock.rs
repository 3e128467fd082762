//! The packages of stock plan modifiers and defaults, such as `stringplanmodifier` and `int64default`.

use std::rc::Rc;

use planlens_engine::hooks::{Hook, Modifier, ModifierRequest, ModifierResponse, Snapshot};
use planlens_engine::stock::{StockKind, StockModifier};
use planlens_go::{Definition, Go, Member, Native, Object, Pointer, Result, Stop, Type, Value, native};

use super::attr::{self, Attr};
use super::declare::from_table;
use super::path::GoPath;
use super::tftypes::Terraform;
use super::{Family, RawType, diag, import_path, private};
use crate::hooks::GoModifier;
use crate::session::{Session, call_engine};

/// What a stock modifier's constructor returns.
#[derive(Clone)]
pub struct Stock {
    family: Family,
    pub kind: StockKind,
    pub span: planlens_source::Span,
    description: Option<Value>,
}

/// What `StaticString` and the like return.
#[derive(Clone)]
pub struct Static {
    pub family: Family,
    pub value: Value,
    pub span: planlens_source::Span,
}

/// The family of a stock package, and whether it holds defaults.
pub fn package(name: &str) -> Option<(Family, bool)> {
    let (family, rest) = Family::split_package(name)?;
    matches!(rest, "planmodifier" | "default").then_some((family, rest == "default"))
}

pub fn member(package_name: &str, name: &str) -> Option<Member> {
    let (family, holds_defaults) = package(package_name)?;
    if holds_defaults {
        return (name == Static::constructor(family)).then(|| Static::maker(family).into());
    }
    let kind = match name {
        "UseStateForUnknown" => StockKind::UseStateForUnknown,
        "UseNonNullStateForUnknown" => StockKind::UseNonNullStateForUnknown,
        "RequiresReplace" => StockKind::RequiresReplace,
        "RequiresReplaceIfConfigured" => StockKind::RequiresReplaceIfConfigured,
        "RequiresReplaceIf" => {
            return Some(Member::from(native!(move |go, condition: &Value, description: Value, _| {
                let condition = GoModifier::condition(go, family, condition)?;
                let kind = StockKind::RequiresReplaceIf(Rc::new(condition));
                Stock { family, kind, span: go.call_span(), description: Some(description) }
            })));
        }
        _ => {
            let types = [
                ("RequiresReplaceIfFunc", "func"),
                ("RequiresReplaceIfFuncResponse", "struct Diagnostics diag.Diagnostics, RequiresReplace bool"),
            ];
            return from_table(&path_of(family, "planmodifier"), name, &types);
        }
    };
    Some(native!(move |go| Stock { family, kind: kind.clone(), span: go.call_span(), description: None }).into())
}

/// The import path of a family's `planmodifier` or `default` package.
pub fn path_of(family: Family, ending: &str) -> String {
    import_path(&format!("resource/schema/{}{ending}", family.word().to_ascii_lowercase()))
}

impl Object for Stock {
    fn go_type(&self) -> Type {
        let family = self.family;
        let name = match self.kind {
            StockKind::UseStateForUnknown => "useStateForUnknownModifier",
            StockKind::UseNonNullStateForUnknown => "useNonNullStateForUnknown",
            _ => "requiresReplaceIfModifier",
        };
        Type::host(&path_of(family, "planmodifier"), name, move || {
            let zero = Self { family, kind: StockKind::RequiresReplace, span: Default::default(), description: None };
            Definition::object(zero).methods(move |name| {
                Some(match family.generalize(name).as_str() {
                    "Description" | "MarkdownDescription" => native!(|this: &Stock| {
                        this.description.clone().unwrap_or_else(|| Value::string(this.hook().name().as_str()))
                    }),
                    "PlanModify$" => native!(|go, this: &Stock, _, request: &Value, response: Pointer| {
                        this.call(go, request, &response)?
                    }),
                    _ => return None,
                })
            })
        })
    }
}

impl Stock {
    pub fn hook(&self) -> StockModifier {
        StockModifier { kind: self.kind.clone(), span: Some(self.span) }
    }

    /// A custom modifier hands its own request on to this one.
    fn call(&self, go: &mut Go, request: &Value, response: &Pointer) -> Result<()> {
        let session = Session::of(go)?;
        let [config, state, plan] = ["Config", "State", "Plan"].map(|view| request.field(view)?.field("Raw"));
        let schema = match request.field("Plan")?.field("Schema")? {
            schema if schema.is_nil() => crate::schema::empty(None),
            schema => session.schema_from_go(go, &schema)?,
        };
        let mut raw = |view: Result<Value>| Terraform::raw_of(go, &view?, schema.ty());
        let (config, state, plan) = (raw(config)?, raw(state)?, raw(plan)?);
        if plan.is_null() && !matches!(self.kind, StockKind::UseStateForUnknown | StockKind::UseNonNullStateForUnknown)
        {
            return Ok(());
        }
        let resource = Snapshot { schema, release: session.release, config, state, plan };

        let [config, state, plan, path] =
            ["ConfigValue", "StateValue", "PlanValue", "Path"].map(|it| request.field(it));
        let (config, state, plan, path) = (config?, state?, plan?, path?);
        let (config, state, plan): (&Attr, &Attr, &Attr) = (config.to()?, state.to()?, plan.to()?);
        let path = &path.to::<&GoPath>()?.path;
        let mut private = private::from_go(&request.field("Private")?)?;
        let request = ModifierRequest {
            resource: &resource,
            path,
            ty: &plan.ty,
            config: &config.raw,
            state: &state.raw,
            plan: &plan.raw,
        };
        let mut result = (plan.raw.clone(), Some(false));
        let diagnostics = call_engine(go, &mut |effects| {
            let mut answer = ModifierResponse {
                plan: plan.raw.clone(),
                requires_replace: Some(false),
                private: &mut private,
                guard: None,
                effects: Default::default(),
            };
            self.hook().modify(&request, &mut answer);
            (result, *effects) = ((answer.plan, answer.requires_replace), answer.effects);
        })?;

        diag::append(go, &response.field("Diagnostics")?, diag::to_go(diagnostics).elements()?)?;
        if !result.0.is(&plan.raw) {
            response.field("PlanValue")?.store(attr::base_to_go(&plan.ty, &result.0));
        }
        if result.1.ok_or_else(|| Stop::unsupported("RequiresReplace"))? {
            response.field("RequiresReplace")?.store(Value::new(true));
        }
        Ok(())
    }
}

impl Static {
    pub fn constructor(family: Family) -> String {
        match family {
            Family::Number => "StaticBigFloat".into(),
            _ if family.is_composite() || family == Family::Dynamic => "StaticValue".into(),
            _ => format!("Static{}", family.word()),
        }
    }

    fn maker(family: Family) -> Native {
        native!(move |go, given: Value| {
            let is_value = given.as_opaque().is_some() || Self::constructor(family) == "StaticValue";
            let value = if is_value { given } else { Value::new(attr::construct::primitive(go, family, &given)?) };
            Self { family, value, span: go.call_span() }
        })
    }
}

impl Object for Static {
    fn go_type(&self) -> Type {
        let family = self.family;
        Type::host(&path_of(family, "default"), "staticDefault", move || {
            Definition::object(Self { family, value: Value::NIL, span: Default::default() }).methods(move |name| {
                Some(match family.generalize(name).as_str() {
                    "Description" | "MarkdownDescription" => native!(|go, this: &Static| describe(go, this)?),
                    "Default$" => native!(|this: &Static, _, _, response: Pointer| {
                        response.field("PlanValue")?.store(this.value.clone())
                    }),
                    _ => return None,
                })
            })
        })
    }
}

fn describe(go: &mut Go, default: &Static) -> Result<String> {
    let attr: &Attr = default.value.to()?;
    match attr.raw.type_ref() {
        RawType::String => Ok(format!("value defaults to {}", attr.raw.as_str().unwrap_or_default())),
        _ => go.format("value defaults to %s", std::slice::from_ref(&default.value)),
    }
}
