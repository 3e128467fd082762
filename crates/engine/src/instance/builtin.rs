//! `terraform_data`, the resource that is built into Terraform.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use planlens_source::Span;
use planlens_value::{Marks, Path, Refinement, Str, Type, Value};
use rustc_hash::FxHasher;

use crate::hooks::{Hook, ModifyPlan, PlanResponse, Snapshot};
use crate::run::Run;
use crate::{Attribute, Base, Diagnostic, Failed, Mode, Object, Resource, Schema, Stage};

// Positions in order of name.
const ID: usize = 0;
const INPUT: usize = 1;
const OUTPUT: usize = 2;
const TRIGGERS: usize = 3;

pub fn terraform_data() -> Resource {
    let attribute = |name, base: Base, computed: bool| Attribute {
        computed,
        optional: !computed,
        ..Attribute::new(name, base.into())
    };
    let attributes = vec![
        attribute("id", Base::String, true),
        attribute("input", Base::Dynamic, false),
        attribute("output", Base::Dynamic, true),
        attribute("triggers_replace", Base::Dynamic, false),
    ];
    let resource = Resource::new(Mode::Managed, "terraform_data", Schema::new(Object::new(attributes, None)));
    Resource { uses_framework: false, modify_plan: Some(Rc::new(Planner)), ..resource }
}

pub(super) fn validate(run: &mut Run, config: &Value) -> Result<(), Failed> {
    run.stage = Stage::Validate;
    for (name, value) in
        config.entries().filter(|(name, value)| ["id", "output"].contains(&name.as_str()) && !value.is_null())
    {
        let refusal = Diagnostic::error(format!("\"{name}\" attribute is read-only"), "Terraform alone sets it.");
        run.report(&Path::root().attribute(name.clone()), value, None, refusal.repeating());
    }
    run.status()
}

/// `output` repeats `input`, now or from before, and Terraform does not pass the marks on.
pub(super) fn with_secret_output(resource: &Resource, value: &Value, prior: &Value) -> Value {
    let is_secret = |value: &Value| value.elements().get(INPUT).is_some_and(|input| !input.deep_marks().is_empty());
    match !resource.uses_framework && (is_secret(value) || is_secret(prior)) {
        true => value.marked_at(&[&value.key_at(OUTPUT)], Marks::SECRET),
        false => value.clone(),
    }
}

struct Planner;

impl Hook for Planner {
    fn name(&self) -> Str {
        "terraform_data".into()
    }

    fn span(&self) -> Option<Span> {
        None
    }
}

impl ModifyPlan for Planner {
    fn modify_plan(&self, Snapshot { state, plan, .. }: &Snapshot, response: &mut PlanResponse) {
        let mut values = plan.elements().to_vec();
        let changes = |position: usize| {
            state.elements().get(position).is_none_or(|old| !old.raw_equals(&plan.elements()[position]))
        };
        if values.is_empty() {
            return;
        }
        let output = Value::unknown(values[INPUT].ty());
        if changes(TRIGGERS) {
            values[ID] = Value::unknown(Type::String).refined(Refinement { not_null: true, ..Refinement::default() });
            values[OUTPUT] = if values[INPUT].is_null() { values[INPUT].clone() } else { output };
            response.requires_replace =
                Some(Vec::from_iter((!state.is_null()).then(|| Path::root().attribute("triggers_replace"))));
        } else if changes(INPUT) {
            values[OUTPUT] = output;
        }
        response.plan = plan.with_elements(values);
    }
}

/// What applying the plan returns.
pub(super) fn applied(address: &str, plan: &Value) -> Value {
    let filled = plan.changed_elements(|position, value| match position {
        ID if value.is_unknown() => Some(Value::string(uuid(address, plan))),
        OUTPUT if value.is_unknown() => plan.elements().get(INPUT).cloned(),
        _ => None,
    });
    filled.unwrap_or_else(|| plan.clone())
}

/// Terraform draws it at random. This one is steady while the visitor types, and new after a replacement.
fn uuid(address: &str, plan: &Value) -> String {
    let mut hasher = FxHasher::default();
    (address, plan.elements().get(TRIGGERS).map(Value::to_string)).hash(&mut hasher);
    let groups = [8, 4, 4, 4, 12].map(|digits| {
        digits.hash(&mut hasher);
        format!("{:016x}", hasher.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15))[..digits].to_owned()
    });
    groups.join("-")
}
