//! Values and paths as Terraform's messages spell them, so that people recognise their own errors.

use planlens_value::{Key, Kind, Path, Refinement, Type, Value, quote};

/// A marked value is masked, even where Terraform would print it.
pub(crate) fn go_value(value: &Value) -> String {
    if !value.marks().is_empty() && value.is_present() {
        return value.to_string();
    }
    let joined = |parts: Vec<String>| parts.join(", ");
    let elements = || format!("[]cty.Value{{{}}}", joined(value.elements().iter().map(go_value).collect()));
    let entry = |(name, child): (&planlens_value::Str, &Value)| format!("{}:{}", quote(name), go_value(child));
    let entries = || format!("map[string]cty.Value{{{}}}", joined(value.entries().map(entry).collect()));
    let collection = |kind: &str, content: &dyn Fn() -> String| match value.type_ref().element() {
        Some(element) if value.elements().is_empty() => format!("cty.{kind}ValEmpty({})", go_type(element)),
        None if value.elements().is_empty() => format!("cty.Empty{kind}Val"),
        _ => format!("cty.{kind}Val({})", content()),
    };
    match value.kind() {
        Kind::Null(ty) => format!("cty.NullVal({})", go_type(ty)),
        Kind::Unknown(unknown) if unknown.ty == Type::Dynamic => "cty.DynamicVal".into(),
        Kind::Unknown(unknown) => {
            let refinement = value.refinement().filter(|_| value.marks().is_empty());
            format!("cty.UnknownVal({}){}", go_type(&unknown.ty), refinement.map(go_refinement).unwrap_or_default())
        }
        Kind::NotSimulated(_) => value.to_string(),
        Kind::Bool(value) => if *value { "cty.True" } else { "cty.False" }.into(),
        Kind::Number(number) if number.is_integer() => format!("cty.NumberIntVal({number})"),
        Kind::Number(number) => match number.as_f64() {
            Some(exact) => format!("cty.NumberFloatVal({exact})"),
            None => format!("cty.MustParseNumberVal(\"{number}\")"),
        },
        Kind::String(text) => format!("cty.StringVal({})", quote(text)),
        Kind::List(_) => collection("List", &elements),
        Kind::Set(_) => collection("Set", &elements),
        Kind::Tuple(_) => collection("Tuple", &elements),
        Kind::Map(_) => collection("Map", &entries),
        Kind::Object(_) => collection("Object", &entries),
    }
}

fn go_refinement(refinement: &Refinement) -> String {
    let Refinement { not_null, prefix, lower, upper, min_length, max_length } = refinement;
    let bound = |side: &str, bound: &planlens_value::Bound| {
        format!(".Number{side}Bound({}, {})", go_value(&Value::number(bound.limit.clone())), bound.inclusive)
    };
    let calls = [
        not_null.then(|| ".NotNull()".into()),
        (!prefix.is_empty()).then(|| format!(".StringPrefixFull({})", quote(prefix))),
        lower.as_ref().map(|lower| bound("Lower", lower)),
        upper.as_ref().map(|upper| bound("Upper", upper)),
        (*min_length > 0).then(|| format!(".CollectionLengthLowerBound({min_length})")),
        max_length.map(|max| format!(".CollectionLengthUpperBound({max})")),
    ];
    match calls.into_iter().flatten().collect::<String>().as_str() {
        ".NotNull()" => ".RefineNotNull()".into(),
        calls => format!(".Refine(){calls}.NewValue()"),
    }
}

fn go_type(ty: &Type) -> String {
    match ty {
        Type::Dynamic => "cty.DynamicPseudoType".into(),
        Type::Bool => "cty.Bool".into(),
        Type::Number => "cty.Number".into(),
        Type::String => "cty.String".into(),
        Type::List(element) => format!("cty.List({})", go_type(element)),
        Type::Set(element) => format!("cty.Set({})", go_type(element)),
        Type::Map(element) => format!("cty.Map({})", go_type(element)),
        Type::Tuple(elements) if elements.is_empty() => "cty.EmptyTuple".into(),
        Type::Tuple(elements) => {
            format!("cty.Tuple([]cty.Type{{{}}})", elements.iter().map(go_type).collect::<Vec<_>>().join(", "))
        }
        Type::Object(object) if object.names().is_empty() => "cty.EmptyObject".into(),
        Type::Object(object) => {
            let attributes: Vec<_> =
                object.iter().map(|(name, ty)| format!("{}:{}", quote(name), go_type(ty))).collect();
            format!("cty.Object(map[string]cty.Type{{{}}})", attributes.join(", "))
        }
    }
}

/// `.rules[0].id`
pub(crate) fn error_path(path: &Path) -> String {
    let step = |key: &Key| match key {
        Key::Member { value, .. } if value.is_unknown() => "[(not yet known)]".into(),
        Key::Member { .. } => "[...]".into(),
        _ => key.to_string(),
    };
    path.keys().into_iter().map(step).collect()
}

pub(crate) fn go_path(path: &Path) -> String {
    let step = |key: &Key| match key {
        Key::Attribute(name) => format!("cty.GetAttrStep{{Name:{}}}", quote(name)),
        Key::Entry(name) => format!("cty.IndexStep{{Key:cty.StringVal({})}}", quote(name)),
        Key::Index(index) => format!("cty.IndexStep{{Key:cty.NumberIntVal({index})}}"),
        Key::Member { .. } => "cty.IndexStep{}".into(),
    };
    format!("cty.Path{{{}}}", path.keys().into_iter().map(step).collect::<Vec<_>>().join(", "))
}
