//! Path expressions, and the paths in a value that they match.

use std::fmt;
use std::mem::discriminant;

use planlens_engine::{AttrType, Diagnostic, Fault};
use planlens_go::{Definition, Limit, Native, Object, Result, Type, Value, native};
use planlens_value::{Key, MAX_DEPTH, Path};

use super::path::{GoPath, key_from_go, write_key};
use super::path_list::expressions_type;
use super::{Raw, RawType, import_path};

#[derive(Clone, Default, PartialEq)]
pub struct Expression {
    /// It starts with this path, which requests give and few providers look into.
    start: Path,
    steps: Vec<Step>,
    is_rooted: bool,
}

#[derive(Clone, PartialEq)]
enum Step {
    Exact(Key),
    /// Any key of the same kind.
    Like(Key),
    Parent,
}

impl Step {
    fn matches(&self, key: &Key) -> bool {
        match self {
            Self::Exact(wanted) => wanted == key,
            Self::Like(model) => discriminant(model) == discriminant(key),
            Self::Parent => false,
        }
    }
}

impl From<&Path> for Expression {
    fn from(path: &Path) -> Self {
        Self { start: path.clone(), steps: Vec::new(), is_rooted: true }
    }
}

impl Expression {
    pub fn merge(&self, other: &Self) -> Self {
        if other.is_rooted { other.clone() } else { self.followed_by(other.steps.iter().cloned()) }
    }

    /// `MergeExpressions`: itself, if there are no others, and without repeats.
    pub fn merge_all(&self, others: &[Self]) -> Vec<Self> {
        let mut merged: Vec<Self> = Vec::new();
        for expression in others.iter().map(|other| self.merge(other)) {
            if !merged.iter().any(|earlier| earlier.equals(&expression)) {
                merged.push(expression);
            }
        }
        if others.is_empty() { vec![self.clone()] } else { merged }
    }

    /// Without its steps to parents. It is empty if they lead above the root.
    pub fn resolve(&self) -> Self {
        let mut steps = Vec::new();
        for step in self.all_steps() {
            if step != Step::Parent {
                steps.push(step);
            } else if steps.pop().is_none() {
                break;
            }
        }
        Self { start: Path::root(), steps, is_rooted: self.is_rooted }
    }

    /// `PathMatches`. A null or unknown value on the way stands for everything beneath it.
    pub fn find(&self, ty: &AttrType, root: &Raw) -> Result<Vec<Path>, Diagnostic> {
        let steps = self.resolve().steps;
        let last = steps.iter().try_fold(ty, |ty, step| match step {
            Step::Exact(key) | Step::Like(key) => ty.child(key),
            Step::Parent => None,
        });
        if steps.is_empty() || last.is_none() {
            let detail = format!("The schema has nothing that this expression could match.\n\nPath Expression: {self}");
            return Err(Diagnostic::error("Invalid Path Expression for Schema", detail).for_fault(Fault::NamesDiffer));
        }
        let mut found = Vec::new();
        search(&steps, root, Path::root(), &mut found);
        Ok(found)
    }

    fn all_steps(&self) -> Vec<Step> {
        self.start.keys().into_iter().cloned().map(Step::Exact).chain(self.steps.iter().cloned()).collect()
    }

    fn followed_by(&self, steps: impl IntoIterator<Item = Step>) -> Self {
        let mut longer = self.clone();
        longer.steps.extend(steps);
        longer
    }

    /// For Go code, which could otherwise lengthen it without end.
    fn checked(self) -> Result<Self> {
        if self.steps.len() <= MAX_DEPTH { Ok(self) } else { Err(Limit::Depth.into()) }
    }

    fn equals(&self, other: &Self) -> bool {
        self.is_rooted == other.is_rooted && self.all_steps() == other.all_steps()
    }

    /// How many of its steps are left after this path, if it matches all of the path.
    fn left_after(&self, path: &Path) -> Option<usize> {
        let (steps, keys) = (self.resolve().steps, path.keys());
        let agrees = !steps.is_empty() && steps.iter().zip(&keys).all(|(step, key)| step.matches(key));
        steps.len().checked_sub(keys.len()).filter(|_| agrees)
    }
}

fn search(steps: &[Step], value: &Raw, path: Path, found: &mut Vec<Path>) {
    match steps.split_first().filter(|_| value.is_present()) {
        None => found.push(path),
        Some((Step::Exact(key), rest)) => {
            if let Some(position) = value.position(key) {
                search(rest, &value.elements()[position], path.child(value.key_at(position)), found);
            }
        }
        Some((_, rest)) => value.children().for_each(|(key, child)| search(rest, child, path.child(key), found)),
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        for step in self.all_steps() {
            match step {
                Step::Exact(key) => write_key(&mut text, &key, None),
                Step::Like(Key::Index(_)) => text += "[*]",
                Step::Like(Key::Entry(_)) => text += "[\"*\"]",
                Step::Like(_) => text += "[Value(*)]",
                Step::Parent => text += if text.is_empty() { "<" } else { ".<" },
            }
        }
        f.write_str(&text)
    }
}

impl Object for Expression {
    fn go_type(&self) -> Type {
        thread_local! {
            static TYPE: Type = Type::host(&import_path("path"), "Expression", || {
                Definition::object(Expression::default()).methods(method)
            });
        }
        TYPE.with(Type::clone)
    }

    fn identity(&self) -> Option<String> {
        Some(format!("{} {self}", self.is_rooted))
    }
}

fn method(name: &str) -> Option<Native> {
    let fixed = |step: Step| native!(move |this: &Expression| this.followed_by([step.clone()]).checked()?);
    Some(match name {
        "AtAnyListIndex" => fixed(Step::Like(Key::Index(0))),
        "AtAnyMapKey" => fixed(Step::Like(Key::Entry("".into()))),
        "AtAnySetValue" => fixed(Step::Like(Key::Member { value: Raw::null(RawType::Dynamic), position: None })),
        "AtParent" => fixed(Step::Parent),
        "Copy" => native!(|this: Value| this),
        "Equal" => native!(|this: &Expression, other: &Expression| this.equals(other)),
        "Matches" => native!(|this: &Expression, path: &GoPath| this.left_after(&path.path) == Some(0)),
        "MatchesParent" => native!(|this: &Expression, path: &GoPath| this.left_after(&path.path) > Some(0)),
        "Merge" => native!(|this: &Expression, other: &Expression| this.merge(other).checked()?),
        "MergeExpressions" => native!(|this: &Expression, ..others: &Expression| {
            let merged = this.merge_all(&others.into_iter().cloned().collect::<Vec<_>>());
            let checked = merged.into_iter().map(|it| it.checked().map(Value::new));
            Value::slice(expressions_type(), checked.collect::<Result<_>>()?)
        }),
        "Resolve" => native!(|this: &Expression| this.resolve()),
        "String" => native!(|this: &Expression| this.to_string()),
        _ => {
            let read = key_from_go(name)?;
            native!(move |go, this: &Expression, key: &Value| this
                .followed_by([Step::Exact(read(go, key)?)])
                .checked()?)
        }
    })
}
