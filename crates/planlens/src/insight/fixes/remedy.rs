//! The edits that are known to cure something, and the Go for each.

use planlens_engine::hooks::Effects;
use planlens_engine::{Attribute, Nesting, Schema, Stage, Step};
use planlens_source::Span;
use planlens_value::{Key, Path, Str, Value};
use rustc_hash::FxHashSet;

use super::Fix;
use super::go_edit::GoEdit;
use super::go_text::{self, modifier_package};
use crate::Report;
use crate::insight::history::{History, attribute_of};
use crate::insight::pairing::identifying_child;

/// Each path is that of the attribute to edit, and each span that of one of its modifiers.
#[derive(Clone)]
pub enum Remedy {
    KeepState(Path),
    KeepOnlyNonNull(Path, Span),
    /// An object modifier that keeps these children, or else all but these. It may take another's place.
    KeepChildren {
        object: Path,
        names: Vec<Str>,
        keeps_named: bool,
    },
    /// A modifier on a list or set that finds each element's prior state by one child. It keeps the children that
    /// have a stock modifier for that, and perhaps another.
    MatchByKey {
        collection: Path,
        key: Str,
        also_keeps: Option<Str>,
    },
    /// A `ModifyPlan` that restores these attributes if nothing else changes.
    Settle(Path, Vec<Str>),
    FillDefaults(Path),
    SwapModifiers(Path, [(Span, Str); 2]),
    ObjectDefault(Path),
    RemoveModifier(Path, Span, Str),
    ReplaceIf(Path, Span, Condition),
    AddComputed(Path),
    MakeComputed(Path),
    RequireWithBlock(Path),
    SetToList(Path),
    /// Makes an empty value the default.
    EmptyDefault(Path),
    /// Remedies of one kind, which cure only together.
    Several(Vec<Remedy>),
}

/// When a change should still force replacement.
#[derive(Clone, Copy)]
pub enum Condition {
    Configured,
    NotNewDefault,
    NotEquivalent,
}

impl Remedy {
    pub fn remove(step: &Step) -> Option<Self> {
        let span = step.span.filter(|_| step.stage == Stage::Modifiers)?;
        Some(Self::RemoveModifier(step.path.clone(), span, step.actor.clone()?))
    }

    pub fn swap(first: &Step, second: &Step) -> Option<Self> {
        let modifier = |step: &Step| step.span.zip(step.actor.clone());
        Some(Self::SwapModifiers(first.path.clone(), [modifier(first)?, modifier(second)?]))
    }

    pub fn keep_only_non_null(step: &Step) -> Option<Self> {
        Some(Self::KeepOnlyNonNull(step.path.clone(), step.span?))
    }

    pub fn replace_if(step: &Step, condition: Condition) -> Option<Self> {
        let span = step.span.filter(|_| step.actor.as_deref() == Some("RequiresReplace"))?;
        Some(Self::ReplaceIf(step.path.clone(), span, condition))
    }

    pub fn keep_children(object: &Path, kept: impl Iterator<Item = Path>) -> Option<Self> {
        let names: Vec<_> = kept.filter_map(|path| child_towards(object, &path)).collect();
        (!names.is_empty()).then(|| Self::KeepChildren { object: object.clone(), names, keeps_named: true })
    }

    pub fn match_by_key(history: &History, collection: &Path, also_keeps: Option<Str>) -> Option<Self> {
        let key = identifying_child(history, collection)?;
        Some(Self::MatchByKey { collection: collection.clone(), key, also_keeps })
    }

    pub fn keep_all_but(object: &Path, changing: &Path) -> Option<Self> {
        Some(Self::KeepChildren {
            object: object.clone(),
            names: vec![child_towards(object, changing)?],
            keeps_named: false,
        })
    }

    /// For the innermost set that a path lies in.
    pub fn set_to_list(path: &Path) -> Option<Self> {
        let element = path.ancestors().find(|above| matches!(above.last(), Some(Key::Member { .. })))?;
        Some(Self::SetToList(element.parent()?.clone()))
    }

    /// One kind of remedy for the attribute of each path.
    pub fn each(kind: fn(Path) -> Self, paths: impl IntoIterator<Item = Path>) -> Self {
        let mut seen = FxHashSet::default();
        Self::Several(paths.into_iter().filter(|path| seen.insert(attribute_of(path))).map(kind).collect())
    }

    /// None where the source is not written in a way that allows the edit.
    pub(super) fn fix(&self, report: &Report, schema: &Schema) -> Option<Fix> {
        let parts = if let Self::Several(parts) = self { parts } else { std::slice::from_ref(self) };
        let paths: Vec<_> = parts.iter().filter_map(Self::path).collect();
        let name = |path: &&Path| Str::from(attribute_of(path).trim_start_matches('.'));
        let names = listed(&Vec::from_iter(paths.iter().map(name)));
        let (mut edit, mut words) = (GoEdit::new(report), None);
        for (part, path) in parts.iter().zip(paths) {
            words = Some(part.write(&mut edit, schema, schema.attribute_at(path)?, &names)?);
        }
        let (title, assumes) = words?;
        Some(Fix { title, assumes, files: edit.finish()?, framework: None })
    }

    /// Whether a path lies in the same top-level attribute as one that it edits. A `ModifyPlan` is about all alike.
    pub(super) fn is_beside(&self, other: &Path) -> bool {
        match self {
            Self::Several(parts) => parts.iter().any(|part| part.is_beside(other)),
            Self::Settle(..) => false,
            _ => self.path().is_some_and(|path| path.keys().first() == other.keys().first()),
        }
    }

    fn path(&self) -> Option<&Path> {
        match self {
            Self::KeepState(path)
            | Self::KeepOnlyNonNull(path, _)
            | Self::KeepChildren { object: path, .. }
            | Self::MatchByKey { collection: path, .. }
            | Self::Settle(path, _)
            | Self::FillDefaults(path)
            | Self::SwapModifiers(path, _)
            | Self::ObjectDefault(path)
            | Self::RemoveModifier(path, ..)
            | Self::ReplaceIf(path, ..)
            | Self::AddComputed(path)
            | Self::MakeComputed(path)
            | Self::RequireWithBlock(path)
            | Self::SetToList(path)
            | Self::EmptyDefault(path) => Some(path),
            Self::Several(_) => None,
        }
    }

    /// Makes the edit, and gives its title and what it assumes.
    fn write(
        &self,
        edit: &mut GoEdit,
        schema: &Schema,
        attribute: &Attribute,
        name: &str,
    ) -> Option<(String, Option<String>)> {
        let (literal, base) = (attribute.span?, attribute.ty.base().name());
        Some(match self {
            Self::KeepState(_) => {
                edit.prepend(
                    literal,
                    "PlanModifiers",
                    &format!("planmodifier.{base}"),
                    &format!("{}.UseStateForUnknown()", modifier_package(base)),
                )?;
                (format!("Add `UseStateForUnknown` to {name}"), Some(format!("An update never changes {name}.")))
            }
            Self::KeepOnlyNonNull(_, span) => {
                edit.rename(*span, "UseStateForUnknown", "UseNonNullStateForUnknown")?;
                (
                    format!("Use `UseNonNullStateForUnknown` on {name}"),
                    Some(format!("Once {name} has a value, an update never changes it.")),
                )
            }
            Self::KeepChildren { names, keeps_named, .. } => {
                let children = single_object(attribute)?;
                let (kept, open): (Vec<_>, Vec<_>) =
                    children.iter().partition(|child| names.contains(&child.name) == *keeps_named);
                let listed = listed(kept.iter().map(|child| &child.name));
                let (modifier, declaration) = go_text::keep_modifier(&attribute.name, &kept, &open)
                    .filter(|_| !kept.is_empty() && !open.is_empty())?;
                edit.declare(literal, declaration);
                match keeper(attribute) {
                    Some(span) => edit.replace(span, modifier),
                    None => edit.prepend(literal, "PlanModifiers", "planmodifier.Object", &modifier)?,
                }
                (
                    format!("Add an object modifier to {name} that keeps {listed} alone"),
                    Some(format!("An update never changes {listed}.")),
                )
            }
            Self::MatchByKey { key, also_keeps, .. } => {
                let object = &attribute.nested.as_ref()?.object;
                let mut kept = Vec::from_iter(also_keeps.clone());
                for (child, span) in object.attributes().iter().filter_map(|child| Some((child, keeper(child)?))) {
                    edit.remove_element(child.span?, "PlanModifiers", span, child.modifiers.len())?;
                    kept.push(child.name.clone());
                }
                let (modifier, declaration) = go_text::match_modifier(attribute, key, &kept)?;
                edit.declare(literal, declaration);
                edit.prepend(literal, "PlanModifiers", &format!("planmodifier.{base}"), &modifier)?;
                let assumes =
                    format!("`{key}` identifies an element, and an update never changes its {}.", listed(&kept));
                (format!("Match the elements of {name} with the state by `{key}`"), Some(assumes))
            }
            Self::Settle(_, names) => {
                edit.declare(literal, go_text::settle_method(edit.receiver_around(literal)?, names));
                (format!("Add a `ModifyPlan` that keeps {} when nothing else changes", listed(names)), None)
            }
            Self::SwapModifiers(_, [(first, earlier), (second, later)]) => {
                edit.swap_elements(literal, "PlanModifiers", [*first, *second])?;
                (format!("Run `{later}` before `{earlier}` on {name}"), None)
            }
            Self::FillDefaults(_) => {
                let values = child_values(attribute, Value::unknown)?;
                let (modifier, declaration) = go_text::fill_modifier(&attribute.name, &values);
                edit.declare(literal, declaration);
                edit.prepend(literal, "PlanModifiers", "planmodifier.Object", &modifier)?;
                let assumes = format!("The API uses the same defaults when {name} is left out.");
                (format!("Add an object modifier to {name} that fills in its children's defaults"), Some(assumes))
            }
            Self::ObjectDefault(_) => {
                let object =
                    go_text::object(&go_text::attribute_types(&attribute.ty)?, &child_values(attribute, Value::null)?);
                edit.set_field(literal, "Default", &format!("objectdefault.StaticValue({object})"))?;
                (
                    format!("Give {name} an object default"),
                    Some(format!("The API uses the same defaults when {name} is left out.")),
                )
            }
            Self::RemoveModifier(_, span, modifier) => {
                edit.remove_element(literal, "PlanModifiers", *span, attribute.modifiers.len())?;
                let assumes = attribute
                    .computed
                    .then(|| format!("It is acceptable that updates show {name} as known after apply."));
                (format!("Remove `{modifier}` from {name}"), assumes)
            }
            Self::ReplaceIf(_, span, Condition::Configured) => {
                edit.rename(*span, "RequiresReplace", "RequiresReplaceIfConfigured")?;
                (
                    format!("Use `RequiresReplaceIfConfigured` on {name}"),
                    Some(format!("Removing {name} from the configuration needs no replacement.")),
                )
            }
            Self::ReplaceIf(_, span, Condition::NotNewDefault) => {
                edit.replace(*span, go_text::replace_unless_new_default(base));
                let assumes = format!("An object whose state has no {name} already behaves as the default says.");
                (format!("Do not replace when the default of {name} fills a null"), Some(assumes))
            }
            Self::ReplaceIf(_, span, Condition::NotEquivalent) => {
                let custom = edit.field_text(literal, "CustomType")?;
                edit.replace(*span, go_text::replace_unless_equivalent(base, &custom));
                let assumes = format!("`Update` can store another spelling of {name}.");
                (format!("Replace only when {name} is not semantically equal"), Some(assumes))
            }
            Self::AddComputed(_) => {
                edit.set_field(literal, "Computed", "true")?;
                (format!("Make {name} `Computed`"), Some(format!("`Create` and `Update` always set {name}.")))
            }
            Self::MakeComputed(_) => {
                edit.set_field(literal, "Computed", "true")?;
                if attribute.required {
                    edit.rename_field(literal, "Required", "Optional")?;
                }
                (format!("Make {name} `Optional` and `Computed`"), Some(format!("The API can fill in {name}.")))
            }
            Self::RequireWithBlock(path) => {
                let validator =
                    format!("objectvalidator.AlsoRequires(path.MatchRelative().AtName({:?}))", attribute.name.as_str());
                edit.rename_field(literal, "Required", "Optional")?;
                edit.prepend(schema.attribute_at(path.parent()?)?.span?, "Validators", "validator.Object", &validator)?;
                (format!("Make {name} optional, and require it only with its block"), None)
            }
            Self::SetToList(_) => {
                let is_plain = attribute.modifiers.is_empty()
                    && attribute.validators.is_empty()
                    && attribute.default.is_none()
                    && attribute.ty.custom().is_none();
                is_plain.then(|| edit.rename(literal, "SetNested", "ListNested"))??;
                let assumes =
                    format!("The provider keeps {name} in the configured order, and its model reads it as a list.");
                (format!("Make {name} a list"), Some(assumes))
            }
            Self::EmptyDefault(_) => {
                let default = go_text::empty_default(&attribute.ty).filter(|_| attribute.optional)?;
                edit.set_field(literal, "Default", &default)?;
                edit.set_field(literal, "Computed", "true")?;
                let assumes = format!("To the API, leaving {name} out is the same as giving it empty.");
                (format!("Make {name} empty by default"), Some(assumes))
            }
            Self::Several(_) => return None,
        })
    }
}

fn listed<'a>(names: impl IntoIterator<Item = &'a Str>) -> String {
    names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

/// The stock modifier that keeps an attribute's prior value.
fn keeper(attribute: &Attribute) -> Option<Span> {
    attribute.modifiers.iter().find(|modifier| modifier.name().ends_with("StateForUnknown"))?.span()
}

/// The name of the object's attribute that a path passes through.
fn child_towards(object: &Path, path: &Path) -> Option<Str> {
    match path.keys().get(object.depth()).filter(|_| path.is_within(object)) {
        Some(Key::Attribute(name)) => Some(name.clone()),
        _ => None,
    }
}

fn single_object(attribute: &Attribute) -> Option<&[Attribute]> {
    attribute
        .nested
        .as_ref()
        .filter(|nested| nested.nesting == Nesting::Single)
        .map(|nested| nested.object.attributes())
}

/// Go for each child of an object: its default, or else `absent` if it is computed, or else null.
fn child_values(attribute: &Attribute, absent: fn(planlens_value::Type) -> Value) -> Option<Vec<(Str, String)>> {
    let value = |child: &Attribute| match &child.default {
        Some(default) => default.value(&Path::root(), &child.ty, &mut Effects::default()),
        None if child.computed => absent(child.ty.terraform().clone()),
        None => Value::null(child.ty.terraform().clone()),
    };
    single_object(attribute)?
        .iter()
        .map(|child| Some((child.name.clone(), go_text::value(&child.ty, &value(child))?)))
        .collect()
}
