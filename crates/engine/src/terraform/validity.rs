//! A plan must keep what is configured, and may set only what is computed.

use planlens_value::{Key, Path, Value, quote};

use super::{CRASH, Problem, go_value};
use crate::run::Run;
use crate::walk::{At, attribute_of, child_or_absent, counterpart};
use crate::{Attribute, Diagnostic, Failed, Nested, Nesting, Object, Schema, Stage, Traits};

pub(crate) const INVALID_PLAN: &str = "Provider produced invalid plan";

pub(crate) fn check(run: &mut Run, schema: &Schema, values: Values) -> Result<(), Failed> {
    check_write_only(run, schema, values.plan)?;
    let mut check = Check { run, problems: Vec::new() };
    check.block(&schema.root, values, &At::root());
    report(check, schema, values.plan)?;
    run.conclude(values.plan)
}

/// The one check that the second plan of a replacement gets too.
pub(crate) fn check_write_only(run: &mut Run, schema: &Schema, plan: &Value) -> Result<(), Failed> {
    run.stage = Stage::Validity;
    let mut check = Check { run, problems: Vec::new() };
    check.write_only(&schema.root, true, plan, &At::root());
    report(check, schema, plan)
}

fn report(Check { run, problems }: Check, schema: &Schema, plan: &Value) -> Result<(), Failed> {
    for problem in problems {
        let detail = format!(
            "The provider planned an invalid value for {}{}: {}.\n\nA plan must keep each configured value, or else its \
             prior one, and may fill in only computed attributes.",
            run.call().address,
            problem.named,
            problem.text
        );
        problem.report(run, schema, plan, Diagnostic::error(INVALID_PLAN, detail));
    }
    run.status()
}

#[derive(Clone, Copy)]
pub(crate) struct Values<'v> {
    pub config: &'v Value,
    pub prior: &'v Value,
    pub plan: &'v Value,
}

impl Values<'_> {
    fn are_simulated(&self) -> bool {
        !self.config.is_not_simulated() && !self.prior.is_not_simulated() && !self.plan.is_not_simulated()
    }
}

struct Check<'r, 'a> {
    run: &'r mut Run<'a>,
    problems: Vec<Problem>,
}

impl Check<'_, '_> {
    /// Here Terraform prints a map's key as if it were an attribute.
    fn problem(&mut self, at: &At, text: String) {
        let as_attribute =
            |key: &Key| if let Key::Entry(name) = key { Key::Attribute(name.clone()) } else { key.clone() };
        let spelled: Path = at.path().keys().into_iter().map(as_attribute).collect();
        self.problems.push(Problem { path: at.path().clone(), ..Problem::new(&spelled, text) });
    }

    fn show(&mut self, value: &Value, at: &At) -> String {
        go_value(&self.run.masked(at.path(), value))
    }

    /// The framework cannot null a write-only attribute of an unknown element, and Terraform finds it unknown.
    fn write_only(&mut self, object: &Object, is_block: bool, plan: &Value, at: &At) {
        let attributes = object.attributes().iter().enumerate();
        for (position, attribute) in attributes.filter(|(_, attribute)| attribute.traits().any_of(Traits::WRITE_ONLY)) {
            let value = attribute_of(plan, position, attribute);
            if attribute.write_only && !value.is_null() && !value.is_not_simulated() {
                let path = at.path().attribute(attribute.name.clone());
                self.problems.push(Problem::new(&path, "a write-only attribute must be planned as null".into()));
            }
            // Only in a block does Terraform go on to the children of a write-only attribute.
            let is_searched = value.is_present() && (is_block || !attribute.write_only);
            if let Some(nested) = attribute.nested.as_ref().filter(|_| is_searched) {
                nested.change_objects(&value, &at.child(plan, position), &mut |_, element, at| {
                    self.write_only(&nested.object, nested.is_block, element, at);
                    None
                });
            }
        }
    }

    /// Tells whether both are there, and reports if only one is.
    fn both_exist(&mut self, Values { config, plan, .. }: Values, at: &At) -> bool {
        match (config.is_null(), plan.is_null()) {
            (false, true) => self.problem(at, "planned for absence but config wants existence".into()),
            (true, false) => self.problem(at, "planned for existence but config wants absence".into()),
            (is_null, _) => return !is_null,
        }
        false
    }

    fn block(&mut self, object: &Object, values: Values, at: &At) {
        if values.are_simulated() && self.both_exist(values, at) {
            self.children(object, values, at);
        }
    }

    fn children(&mut self, object: &Object, Values { config, prior, plan }: Values, at: &At) {
        let plan = if plan.is_present() { plan } else { &object.opened(plan) };
        for (position, (attribute, planned)) in object.attributes().iter().zip(plan.elements()).enumerate() {
            let is_settled = |config: &Value| is_free(attribute, config) || config.is(planned);
            if config.elements().get(position).is_some_and(is_settled) {
                continue;
            }
            let (config, prior) =
                (&attribute_of(config, position, attribute), &attribute_of(prior, position, attribute));
            let (values, at) = (Values { config, prior, plan: planned }, at.child(plan, position));
            match &attribute.nested {
                _ if !values.are_simulated() || planned.raw_equals(config) => {}
                Some(nested) if nested.is_block => self.blocks(nested, values, &at),
                _ => self.attribute(attribute, values, &at),
            }
        }
    }

    fn attribute(&mut self, attribute: &Attribute, values: Values, at: &At) {
        let Values { config, prior, plan } = values;
        let is_nulled = attribute.write_only && plan.is_null();
        if is_free(attribute, config) || is_nulled || !config.is_null() && !prior.is_null() && plan.raw_equals(prior) {
            return;
        }
        if let Some(nested) = attribute.nested.as_ref().filter(|_| !config.is_null()) {
            return self.nested_attribute(nested, values, at);
        }
        if plan.has_not_simulated() || config.has_not_simulated() {
            return;
        }
        let mut shown = |value| if attribute.sensitive { String::new() } else { format!(" {}", self.show(value, at)) };
        let planned = format!("{}planned value{}", if attribute.sensitive { "sensitive " } else { "" }, shown(plan));
        let text = match (config.is_null(), prior.is_null()) {
            (true, _) => format!("{planned} for a non-computed attribute"),
            (_, true) => format!("{planned} does not match config value{}", shown(config)),
            _ => format!("{planned} does not match config value{} nor prior value{}", shown(config), shown(prior)),
        };
        self.problem(at, text);
    }

    fn nested_attribute(&mut self, nested: &Nested, values: Values, at: &At) {
        let Values { config, plan, .. } = values;
        if !self.both_exist(values, at) {
            return;
        }
        if plan.is_unknown() {
            return self.problem(at, "planned unknown for configured value".into());
        }
        if nested.nesting == Nesting::Single {
            return self.children(&nested.object, values, at);
        }
        let (planned, configured) = (Length::of(plan), Length::of(config));
        let overlap = planned.least <= configured.most && configured.least <= planned.most;
        // Where the lengths agree for certain, Terraform goes on to look into the unknown.
        if overlap && nested.nesting != Nesting::Set && config.is_unknown() && configured.least == configured.most {
            if nested.nesting == Nesting::List && planned.most == 0 {
                return;
            }
            let detail =
                format!("{} is configured as unknown but planned as known, on which Terraform panics.", at.path());
            return self.run.report(at.path(), plan, None, Diagnostic::error(CRASH, detail));
        }
        if !overlap || nested.nesting != Nesting::Set && config.is_unknown() {
            return self
                .problem(at, format!("count in plan ({planned}) disagrees with count in config ({configured})"));
        }
        if nested.nesting != Nesting::Set {
            self.elements(nested, values, at);
        }
        for (these, others, this, other) in [(plan, config, "plan", "config"), (config, plan, "config", "plan")] {
            for (_, key) in these.names().iter().enumerate().filter(|(at, _)| others.beside(these, *at).is_none()) {
                let is_secret = !self.run.masked(at.path(), plan).marks().is_empty();
                let key = if is_secret { "(sensitive value)".into() } else { quote(key) };
                self.problem(at, format!("map key {key} from {this} is not present in {other}"));
            }
        }
    }

    fn blocks(&mut self, nested: &Nested, values: Values, at: &At) {
        let Values { config, plan, .. } = values;
        let (planned, configured) = (plan.elements().len(), config.elements().len());
        if config.is_unknown() {
            let text = format!("planned value {} for unknown dynamic block", self.show(plan, at));
            self.problem(at, text);
        } else if plan.is_unknown() {
            self.unknown_block("attribute", at);
        } else if nested.nesting == Nesting::Single {
            self.block(&nested.object, values, at);
        } else if nested.nesting == Nesting::List && planned != configured {
            self.problem(at, format!("block count in plan ({planned}) disagrees with count in config ({configured})"));
        } else {
            self.elements(nested, values, at);
        }
    }

    fn elements(&mut self, nested: &Nested, Values { config, prior, plan }: Values, at: &At) {
        for (position, element) in plan.elements().iter().enumerate() {
            let at = at.child(plan, position);
            if nested.is_block && element.is_unknown() {
                self.unknown_block("element", &at);
            } else if nested.nesting != Nesting::Set
                && let Some(config) = counterpart(config, plan, Some(position))
            {
                let prior = &child_or_absent(prior, counterpart(prior, plan, Some(position)), element.type_ref());
                let values = Values { config, prior, plan: element };
                if nested.is_block {
                    self.block(&nested.object, values, &at)
                } else {
                    self.children(&nested.object, values, &at)
                }
            }
        }
    }

    fn unknown_block(&mut self, what: &str, at: &At) {
        self.problem(at, format!("{what} representing nested block must not be unknown itself"));
    }
}

/// Whether the provider may plan any value for it.
fn is_free(attribute: &Attribute, config: &Value) -> bool {
    attribute.computed && (!attribute.optional || config.is_null())
}

/// How many elements a collection can turn out to have.
struct Length {
    least: usize,
    most: usize,
}

impl Length {
    fn of(value: &Value) -> Self {
        let most = value.elements().len();
        match value.refinement() {
            Some(known) => Self { least: known.min_length, most: known.max_length.unwrap_or(usize::MAX) },
            None if value.is_unknown() => Self { least: 0, most: usize::MAX },
            None if value.is_set() && !value.is_wholly_known() => Self { least: 1, most },
            None => Self { least: most, most },
        }
    }
}

impl std::fmt::Display for Length {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.least == self.most {
            write!(f, "cty.NumberIntVal({})", self.most)
        } else {
            f.write_str("cty.UnknownVal(cty.Number)")
        }
    }
}
