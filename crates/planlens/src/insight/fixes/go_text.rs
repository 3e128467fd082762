//! The Go that fixes add. Packages go by their usual names, and nothing is written for a custom type.

use planlens_engine::{AttrType, Attribute, Base};
use planlens_value::{Kind, Str, Value, quote};

pub fn modifier_package(base: &str) -> String {
    format!("{}planmodifier", base.to_lowercase())
}

fn ty(of: &AttrType) -> Option<String> {
    let name = of.base().name();
    match of.base() {
        _ if of.custom().is_some() => None,
        Base::List(element) | Base::Set(element) | Base::Map(element) => {
            Some(format!("types.{name}Type{{ElemType: {}}}", ty(element)?))
        }
        Base::Object(_) => Some(format!("types.ObjectType{{AttrTypes: {}}}", attribute_types(of)?)),
        Base::Tuple(_) => None,
        _ => Some(format!("types.{name}Type")),
    }
}

pub fn attribute_types(object: &AttrType) -> Option<String> {
    let Base::Object(attributes) = object.base() else { return None };
    let entries: Option<Vec<_>> = attributes.iter().map(|(name, of)| Some((name.clone(), ty(of)?))).collect();
    Some(map("attr.Type", &entries?))
}

fn map(element: &str, entries: &[(Str, String)]) -> String {
    let entries: Vec<_> = entries.iter().map(|(key, text)| format!("{}: {text}", quote(key))).collect();
    format!("map[string]{element}{{{}}}", entries.join(", "))
}

pub fn object(types: &str, attributes: &[(Str, String)]) -> String {
    format!("types.ObjectValueMust({types}, {})", map("attr.Value", attributes))
}

pub fn value(of: &AttrType, held: &Value) -> Option<String> {
    let name = of.base().name();
    let argument = match of.base() {
        _ if of.custom().is_some() => return None,
        Base::List(element) | Base::Set(element) | Base::Map(element) => ty(element)?,
        Base::Object(_) => attribute_types(of)?,
        _ => String::new(),
    };
    let children: Option<Vec<_>> =
        held.elements().iter().enumerate().map(|(at, child)| value(of.child_at(at)?, child)).collect();
    let named = |children: Vec<String>| held.names().iter().cloned().zip(children).collect::<Vec<_>>();
    Some(match (held.kind(), of.base()) {
        (Kind::Null(_), _) => format!("types.{name}Null({argument})"),
        (Kind::Unknown(_), _) => format!("types.{name}Unknown({argument})"),
        (Kind::NotSimulated(_), _) | (_, Base::Dynamic | Base::Number | Base::Tuple(_)) => return None,
        (Kind::Object(_), _) => object(&argument, &named(children?)),
        (Kind::Map(_), _) => format!("types.MapValueMust({argument}, {})", map("attr.Value", &named(children?))),
        (Kind::List(_) | Kind::Set(_), _) => {
            format!("types.{name}ValueMust({argument}, []attr.Value{{{}}})", children?.join(", "))
        }
        _ => format!("types.{name}Value({held})"),
    })
}

pub fn empty_default(of: &AttrType) -> Option<String> {
    let name = of.base().name();
    let (Base::List(element) | Base::Set(element) | Base::Map(element)) = of.base() else {
        return matches!(of.base(), Base::String).then(|| r#"stringdefault.StaticString("")"#.into());
    };
    Some(format!("{}default.StaticValue(types.{name}ValueMust({}, nil))", name.to_lowercase(), ty(element)?))
}

/// The expression for a modifier, and its declaration.
fn modifier(base: &str, words: &[&str], description: &str, body: &str) -> (String, String) {
    let capital =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>();
    let name: String = words
        .iter()
        .flat_map(|part| part.split('_'))
        .enumerate()
        .map(|(at, word)| if at == 0 { word.into() } else { capital(word) })
        .collect();
    let declaration = format!(
        "type {name} struct{{}}

func ({name}) Description(context.Context) string {{
	return {description:?}
}}

func (m {name}) MarkdownDescription(ctx context.Context) string {{
	return m.Description(ctx)
}}

func ({name}) PlanModify{base}(ctx context.Context, req planmodifier.{base}Request, resp *planmodifier.{base}Response) {{
{body}}}
"
    );
    (format!("{name}{{}}"), declaration)
}

pub fn keep_modifier(object: &str, kept: &[&Attribute], open: &[&Attribute]) -> Option<(String, String)> {
    let unknown = |child: &&Attribute| {
        let unknown = value(&child.ty, &Value::unknown(child.ty.terraform().clone()))?;
        Some(format!("\tattributes[{}] = {unknown}\n", quote(&child.name)))
    };
    let body = format!(
        "	if req.StateValue.IsNull() || !req.PlanValue.IsUnknown() || req.ConfigValue.IsUnknown() {{
		return
	}}
	attributes := req.StateValue.Attributes()
{}	resp.PlanValue = types.ObjectValueMust(req.StateValue.AttributeTypes(ctx), attributes)
",
        open.iter().map(unknown).collect::<Option<String>>()?
    );
    let names: Vec<_> = kept.iter().map(|child| child.name.as_str()).collect();
    let part = if let [only] = names[..] { only } else { "parts" };
    Some(modifier(
        "Object",
        &["keep", object, part],
        &format!("Keeps {} from the prior state.", names.join(", ")),
        &body,
    ))
}

pub fn fill_modifier(object: &str, attributes: &[(Str, String)]) -> (String, String) {
    let entries: String = attributes.iter().map(|(name, text)| format!("\t\t{}: {text},\n", quote(name))).collect();
    let body = format!(
        "	if !req.ConfigValue.IsNull() || !req.PlanValue.IsUnknown() {{
		return
	}}
	resp.PlanValue = types.ObjectValueMust(req.PlanValue.AttributeTypes(ctx), map[string]attr.Value{{
{entries}	}})
"
    );
    modifier("Object", &["fill", object, "defaults"], "Plans the defaults of an object that is not configured.", &body)
}

pub fn match_modifier(collection: &Attribute, key: &str, kept: &[Str]) -> Option<(String, String)> {
    let base = collection.ty.base().name();
    ty(&collection.ty).filter(|_| !kept.is_empty())?;
    let body = format!(
        "	if req.PlanValue.IsNull() || req.PlanValue.IsUnknown() {{
		return
	}}
	elements := req.PlanValue.Elements()
	for i, element := range elements {{
		if element.IsNull() || element.IsUnknown() {{
			continue
		}}
		object := element.(types.Object)
		attributes := object.Attributes()
		for _, other := range req.StateValue.Elements() {{
			prior := other.(types.Object).Attributes()
			for _, name := range {names} {{
				if attributes[name].IsUnknown() && attributes[{key}].Equal(prior[{key}]) {{
					attributes[name] = prior[name]
				}}
			}}
		}}
		elements[i] = types.ObjectValueMust(object.AttributeTypes(ctx), attributes)
	}}
	resp.PlanValue = types.{base}ValueMust(req.PlanValue.ElementType(ctx), elements)
",
        names = strings(kept),
        key = quote(key),
    );
    let description = format!("Keeps {} from the prior element with the same {key}.", kept.join(", "));
    Some(modifier(base, &["match", &collection.name, "by", key], &description, &body))
}

pub fn settle_method(receiver: &str, names: &[Str]) -> String {
    format!(
        "// ModifyPlan takes back the unknowns of a plan that changes nothing else.
func ({receiver}) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {{
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() || !req.Config.Raw.IsFullyKnown() {{
		return
	}}
	settled := req.Plan
	for _, name := range {} {{
		var planned, prior attr.Value
		resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root(name), &planned)...)
		resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root(name), &prior)...)
		if !resp.Diagnostics.HasError() && planned.IsUnknown() {{
			resp.Diagnostics.Append(settled.SetAttribute(ctx, path.Root(name), prior)...)
		}}
	}}
	if settled.Raw.Equal(req.State.Raw) {{
		resp.Plan = settled
	}}
}}
",
        strings(names)
    )
}

fn strings(names: &[Str]) -> String {
    format!("[]string{{{}}}", names.iter().map(|name| quote(name).to_string()).collect::<Vec<_>>().join(", "))
}

fn replace_if(base: &str, description: &str, body: &str) -> String {
    let package = modifier_package(base);
    format!(
        "{package}.RequiresReplaceIf(
	func(ctx context.Context, req planmodifier.{base}Request, resp *{package}.RequiresReplaceIfFuncResponse) {{
{body}	}},
	{description:?},
	{description:?},
)"
    )
}

pub fn replace_unless_new_default(base: &str) -> String {
    let body = "\t\tresp.RequiresReplace = !req.StateValue.IsNull() || !req.ConfigValue.IsNull()\n";
    replace_if(base, "A change forces replacement, unless the default fills a null.", body)
}

pub fn replace_unless_equivalent(base: &str, custom_type: &str) -> String {
    let body = format!(
        "		resp.RequiresReplace = true
		if req.PlanValue.IsNull() || req.PlanValue.IsUnknown() || req.StateValue.IsNull() {{
			return
		}}
		customType := {custom_type}
		planned, _ := customType.ValueFrom{base}(ctx, req.PlanValue)
		prior, _ := customType.ValueFrom{base}(ctx, req.StateValue)
		same, diags := planned.(basetypes.{base}ValuableWithSemanticEquals).{base}SemanticEquals(ctx, prior)
		resp.Diagnostics.Append(diags...)
		resp.RequiresReplace = !same
"
    );
    replace_if(base, "A change of meaning forces replacement.", &body)
}
