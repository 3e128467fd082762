//! Which config and state elements Terraform and the framework each take a planned element to be.

use std::hash::{Hash, Hasher};

use planlens_engine::{Partners, Party};
use planlens_value::{Path, Str, Value};
use rustc_hash::FxHashSet;

use super::history::History;
use crate::Report;

/// Values carry their marks.
pub struct PairedElement {
    pub planned: Value,
    /// The config and state elements that Terraform proposed it from.
    pub by_terraform: [Option<Value>; 2],
    /// Those that the framework handed to its modifiers. Absent if it has none.
    pub by_framework: Option<[Option<Value>; 2]>,
    /// The two disagree, or both pair it with the prior state of another element.
    pub is_mismatched: bool,
}

/// The elements of the innermost nested list or set at or above a path, if any were paired.
pub fn pairing(report: &Report, call: u32, path: &Path) -> Option<(Path, Vec<PairedElement>)> {
    let of = |path, by| report.trace.pairing(call, path, by);
    let path = path.ancestors().find(|above| of(above, Party::Terraform).is_some())?;
    let history = History::new(report, call);
    let (terraform, framework) = (of(path, Party::Terraform)?, of(path, Party::Framework));
    let masked = |value: Option<&Value>| value.map(|value| history.call.masked(path, value));
    let [config, state, plan] = [history.configured(path), history.prior(path), history.planned(path)].map(masked);
    let element = |all: &Option<Value>, at: Option<u32>| {
        all.as_ref().and_then(|all| Some(all.elements().get(at? as usize)?.clone().marked(all.marks())))
    };
    let values = |partners: &Partners| [element(&config, partners.config), element(&state, partners.state)];
    let strangers = strangers(&history, path);
    let rows = terraform.partners.iter().zip(0..).filter_map(|(own, at)| {
        let other = framework.and_then(|pairing| pairing.partners.get(at as usize));
        // A changed set element has no prior partner for Terraform, which is no disagreement in itself.
        let differs = |other: &Partners| other.config != own.config || own.state.is_some() && other.state != own.state;
        Some(PairedElement {
            planned: element(&plan, Some(at))?,
            by_terraform: values(own),
            by_framework: other.map(values),
            is_mismatched: other.is_some_and(differs) || strangers.get(at as usize) == Some(&true),
        })
    });
    Some((path.clone(), rows.collect()))
}

/// For each planned element of a list or set: whether the prior element at its position is evidently another one.
/// An element that was merely edited is not: neither it nor the prior one has moved to another place.
pub(super) fn strangers(history: &History, path: &Path) -> Vec<bool> {
    let object = history.attribute(path).and_then(|attribute| attribute.nested.as_ref()).map(|nested| &nested.object);
    let (Some(object), Some(plan), Some(state)) = (object, history.planned(path), history.prior(path)) else {
        return Vec::new();
    };
    let own = object.attributes().iter().enumerate().filter(|(_, a)| !a.computed && a.nested.is_none());
    let own = Vec::from_iter(own.map(|(position, _)| position));
    let identity = |element| Identity { own: &own, children: Value::elements(element) };
    let pairs = || plan.elements().iter().zip(state.elements()).map(|(new, old)| (identity(new), identity(old)));
    let mut strangers = Vec::from_iter(pairs().map(|(new, old)| new != old));
    if strangers.contains(&true) {
        let [in_plan, in_state] = [plan, state].map(|all| {
            let displaced = all.elements().iter().enumerate().filter(|(at, _)| strangers.get(*at) != Some(&false));
            FxHashSet::from_iter(displaced.map(|(_, element)| identity(element)))
        });
        for (differs, (new, old)) in strangers.iter_mut().zip(pairs()) {
            *differs = *differs && (in_state.contains(&new) || in_plan.contains(&old));
        }
    }
    strangers
}

/// A required child whose value tells the elements apart, in both the plan and the state.
pub(super) fn identifying_child(history: &History, path: &Path) -> Option<Str> {
    let children = history.attribute(path)?.nested.as_ref()?.object.attributes();
    let sides = [history.planned(path)?, history.prior(path)?];
    let is_unique = |position: usize, side: &Value| {
        let values: FxHashSet<_> = side.elements().iter().map(|element| element.elements().get(position)).collect();
        values.len() == side.elements().len()
    };
    let mut keys = children.iter().enumerate().filter(|(_, child)| child.required && child.nested.is_none());
    keys.find(|(position, _)| sides.iter().all(|side| is_unique(*position, side))).map(|(_, child)| child.name.clone())
}

/// An element, compared by the children that only a configuration can set.
struct Identity<'a> {
    own: &'a [usize],
    children: &'a [Value],
}

impl PartialEq for Identity<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.own.iter().all(|&position| self.children.get(position) == other.children.get(position))
    }
}

impl Eq for Identity<'_> {}

impl Hash for Identity<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.own.iter().for_each(|&position| self.children.get(position).hash(state));
    }
}
