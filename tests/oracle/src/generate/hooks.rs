//! Random provider code: modifiers, validators and resource methods.
//!
//! Custom code reports what it was handed as a warning, so the inner steps are compared as well as the plan.

use super::dice::Dice;
use super::schema::Field;
use super::value::{Type, Value};

/// Collects the declarations that a schema refers to.
pub struct Hooks {
    minor_release: u32,
    errors: Errors,
    pub declarations: Vec<String>,
}

/// The framework stops at a modifier's error and visits attributes in Go's map order, so which other modifiers ran
/// is not defined. Hence a schema's modifiers either report, or one of them may fail.
#[derive(Clone, Copy, PartialEq)]
enum Errors {
    Never,
    OneToCome,
    Placed,
}

/// An attribute, a block, or the nested object of either.
pub struct Target<'a> {
    pub ty: &'a Type,
    pub is_computed: bool,
    pub siblings: &'a [Field],
    pub sample: &'a dyn Fn(&Dice) -> Value,
}

impl Hooks {
    pub fn new(dice: &Dice, minor_release: u32) -> Self {
        let errors = if dice.chance(7) { Errors::OneToCome } else { Errors::Never };
        Self { minor_release, errors, declarations: Vec::new() }
    }

    /// The `PlanModifiers` and `Validators` fields of a schema literal.
    pub fn fields(&mut self, dice: &Dice, target: &Target) -> Vec<String> {
        let kind = target.ty.kind();
        let modifiers = dice.at("modifiers").some(0..3, if target.is_computed { 25 } else { 10 });
        let modifiers = Vec::from_iter(modifiers.iter().map(|(_, dice)| self.modifier(dice, target)));
        let validators = Vec::from_iter(dice.maybe("validator", 7).map(|dice| self.validator(&dice, target)));
        [("PlanModifiers", "planmodifier", modifiers), ("Validators", "validator", validators)]
            .into_iter()
            .filter(|(.., list)| !list.is_empty())
            .map(|(field, package, list)| format!("{field}: []{package}.{kind}{{{}}}", list.join(", ")))
            .collect()
    }

    fn modifier(&mut self, dice: &Dice, target: &Target) -> String {
        let package = target.ty.kind().to_lowercase() + "planmodifier";
        let keeps = if target.is_computed { 4 } else { 1 };
        let name = dice.weighted(&[
            (2 * keeps, "UseStateForUnknown"),
            (if self.minor_release >= 17 { keeps } else { 0 }, "UseNonNullStateForUnknown"),
            (2, "RequiresReplace"),
            (1, "RequiresReplaceIfConfigured"),
            (1, "RequiresReplaceIf"),
            (9, "custom"),
        ]);
        match name {
            "custom" => self.custom_modifier(&dice.at("custom"), target),
            "RequiresReplaceIf" => {
                let (request, response) = (target.ty.kind(), "RequiresReplaceIfFuncResponse");
                let header =
                    format!("ctx context.Context, req planmodifier.{request}Request, resp *{package}.{response}");
                format!("{package}.{name}(func({header}) {{\nresp.RequiresReplace = {}\n}}, \"\", \"\")", guard(dice))
            }
            _ => format!("{package}.{name}()"),
        }
    }

    fn custom_modifier(&mut self, dice: &Dice, target: &Target) -> String {
        let (kind, parameter) = (target.ty.kind(), target.ty.go_parameter());
        let mut body = Vec::new();
        if self.errors == Errors::Never && dice.at("report").chance(75) {
            let values = "req.Path, req.ConfigValue, req.StateValue, req.PlanValue";
            body.push(report("%s has config %s, state %s, plan %s", values));
        }
        if self.errors == Errors::OneToCome {
            self.errors = Errors::Placed;
            body.push(format!("if {} {{\n{}\n}}", guard(&dice.at("refusal")), refusal("AddAttributeError(req.Path, ")));
        }
        if let Some(dice) = dice.maybe("effect", if target.is_computed { 80 } else { 35 }) {
            let effect = dice.pick(&[
                "resp.PlanValue = req.StateValue".to_owned(),
                "resp.PlanValue = req.ConfigValue".to_owned(),
                "resp.RequiresReplace = true".to_owned(),
                format!("resp.PlanValue = types.{kind}Unknown({parameter})"),
                format!("resp.PlanValue = types.{kind}Null({parameter})"),
                format!("resp.PlanValue = {}", (target.sample)(&dice.at("value")).go(target.ty)),
                "resp.Private.SetKey(ctx, \"mark\", []byte(\"true\"))".to_owned(),
            ]);
            // Most overwrite only what is theirs to overwrite, or nearly every plan would be invalid.
            let is_careful = target.is_computed && !dice.chance(20);
            let care = if is_careful { "req.ConfigValue.IsNull() && " } else { "" };
            body.push(format!("if {care}({}) {{\n{effect}\n}}", guard(&dice.at("guard"))));
        }
        self.declare("PlanModify", "planmodifier", kind, &body)
    }

    fn validator(&mut self, dice: &Dice, target: &Target) -> String {
        let kind = target.ty.kind();
        // Older releases of the framework go with releases of the validators module that planlens does not simulate.
        if self.minor_release >= 15 && dice.chance(50) {
            let own: &[&str] = match kind {
                "String" => {
                    &["LengthAtLeast(1)", "UTF8LengthAtMost(3)", r#"OneOf("a", "b", "c", "")"#, r#"NoneOf("b")"#]
                }
                "Int32" | "Int64" | "Float32" | "Float64" => &["Between(0, 2)", "AtLeast(1)", "NoneOf(2)"],
                "List" => &["SizeAtMost(2)", "SizeAtLeast(1)", "UniqueValues()", "NoNullValues()"],
                "Set" | "Map" => &["SizeAtMost(2)", "SizeBetween(1, 3)", "NoNullValues()"],
                _ => &[],
            };
            let relations = target.siblings.iter().map(|sibling| {
                let relation = dice.pick(&["ConflictsWith", "AlsoRequires", "ExactlyOneOf", "AtLeastOneOf"]);
                format!("{relation}(path.MatchRelative().AtParent().AtName({:?}))", sibling.name)
            });
            let calls = Vec::from_iter(own.iter().map(|&call| call.to_owned()).chain(relations));
            if !calls.is_empty() {
                return format!("{}validator.{}", kind.to_lowercase(), dice.pick(&calls));
            }
        }
        let mut body = vec![report("%s is validated as %s", "req.Path, req.ConfigValue")];
        if let Some(dice) = dice.maybe("refusal", 25) {
            let sample = format!("Equal({})", (target.sample)(&dice).go(target.ty));
            let test = dice.pick(&["IsNull()", "IsUnknown()", &sample]);
            body.push(format!("if req.ConfigValue.{test} {{\n{}\n}}", refusal("AddAttributeError(req.Path, ")));
        }
        self.declare("Validate", "validator", kind, &body)
    }

    /// Declares a type with one method, and returns a value of it.
    fn declare(&mut self, verb: &str, package: &str, kind: &str, body: &[String]) -> String {
        if self.declarations.is_empty() {
            self.declarations.push("type thingHook struct{}".to_owned());
            let describe = |name| format!("func (thingHook) {name}(context.Context) string {{ return \"\" }}");
            self.declarations.extend(["Description", "MarkdownDescription"].map(describe));
        }
        let name = format!("thingHook{}", self.declarations.len() - 2);
        let parameters = format!("ctx context.Context, req {package}.{kind}Request, resp *{package}.{kind}Response");
        let method = format!("func ({name}) {verb}{kind}({parameters}) {{\n{}\n}}", body.join("\n"));
        self.declarations.push(format!("type {name} struct{{ thingHook }}\n\n{method}"));
        name + "{}"
    }
}

/// The body of a `ModifyPlan` method.
pub fn modify_plan(dice: &Dice, fields: &[Field]) -> String {
    let mut body = Vec::new();
    if dice.at("raw").chance(25) {
        body.push(report("ModifyPlan has config %s, state %s, plan %s", "req.Config.Raw, req.State.Raw, req.Plan.Raw"));
    }
    if dice.at("private").chance(25) {
        body.push("mark, _ := req.Private.GetKey(ctx, \"mark\")".to_owned());
        body.push(report("private data is %q", "mark"));
    }
    body.push("if req.Plan.Raw.IsNull() {\nreturn\n}".to_owned());
    for (index, dice) in dice.some(0..2, 70) {
        let (path, field) = path(&dice.at("path"), fields, "path.Root");
        let (kind, parameter) = (field.ty.kind(), field.ty.go_parameter());
        let names = ["config", "state", "plan"].map(|name| format!("{name}{index}"));
        body.push(format!("var {} types.{kind}", names.join(", ")));
        for (source, name) in ["Config", "State", "Plan"].iter().zip(&names) {
            body.push(format!("resp.Diagnostics.Append(req.{source}.GetAttribute(ctx, {path}, &{name})...)"));
        }
        body.push(report("ModifyPlan reads config %s, state %s, plan %s", &names.join(", ")));
        let [config, state, plan] = names;
        let set = |value: &str| format!("resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, {path}, {value})...)");
        let sets = if field.is_computed() { 4 } else { 1 };
        let effect = dice.weighted(&[
            (4, format!("resp.RequiresReplace.Append({path})")),
            (1, refusal("AddError(")),
            (sets, set(&state)),
            (sets, set(&format!("types.{kind}Unknown({parameter})"))),
            (sets, set(&field.value(&dice.at("value")).go(&field.ty))),
        ]);
        let guards = [format!("{plan}.IsUnknown()"), format!("{config}.IsNull()"), format!("!{plan}.Equal({state})")];
        body.push(format!("if {} {{\n{effect}\n}}", dice.pick(&guards)));
    }
    body.join("\n")
}

/// The body of a `Read` method that finds drift.
pub fn read(dice: &Dice, fields: &[Field]) -> String {
    let field = dice.pick(fields);
    if dice.chance(15) {
        return "resp.State.RemoveResource(ctx)".to_owned();
    }
    let value = field.value(&dice.at("value")).go(&field.ty);
    format!("resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root({:?}), {value})...)", field.name)
}

/// Go for the path of a field at any depth.
fn path(dice: &Dice, fields: &[Field], first_step: &str) -> (String, Field) {
    let field = dice.pick(fields);
    let here = format!("{first_step}({:?})", field.name);
    let element = match field.ty.kind() {
        _ if field.children.is_empty() || !dice.chance(60) => return (here, field),
        "Object" => "",
        "List" => ".AtListIndex(0)",
        "Map" => ".AtMapKey(\"a\")",
        _ => return (here, field),
    };
    path(&dice.at("child"), &field.children, &format!("{here}{element}.AtName"))
}

fn guard(dice: &Dice) -> String {
    let test = || {
        let negation = dice.pick(&["", "!"]);
        let test = dice.pick(&[
            "PlanValue.IsUnknown()",
            "PlanValue.IsNull()",
            "PlanValue.Equal(req.StateValue)",
            "StateValue.IsNull()",
            "ConfigValue.IsNull()",
            "ConfigValue.IsUnknown()",
            "ConfigValue.Equal(req.StateValue)",
            "State.Raw.IsNull()",
            "Plan.Raw.Equal(req.State.Raw)",
        ]);
        format!("{negation}req.{test}")
    };
    let first = test();
    if dice.chance(30) { format!("{first} {} {}", dice.pick(&["&&", "||"]), test()) } else { first }
}

fn report(format: &str, arguments: &str) -> String {
    format!("resp.Diagnostics.AddWarning(\"Seen by thing\", fmt.Sprintf({format:?}, {arguments}))")
}

fn refusal(call: &str) -> String {
    format!("resp.Diagnostics.{call}\"Refused by thing\", \"This value will not do.\")")
}
