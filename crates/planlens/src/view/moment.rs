//! A resource's config, state and plan around one step, and what stands at each path in them.

use std::cell::OnceCell;
use std::rc::Rc;

use planlens_engine::{Call, Pairing, Party, Replay, Stage, Step, StepId, Subject, Trace};
use planlens_value::{Key, Path, Str, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::View;

/// The row of a function's result, beside those of its arguments.
const RESULT: &str = "(result)";

pub struct Moment<'a> {
    twins: Rc<Twins<'a>>,
    values: Rc<Snapshot>,
}

/// Making one takes as long as the longest collection that its step wrote in.
pub struct Snapshot {
    step: StepId,
    subject: Subject,
    /// The step's subject before it.
    before: Value,
    /// By [`Subject`].
    after: [Value; 3],
}

/// What stands at a path.
#[derive(Clone, Copy)]
pub enum Found<'a> {
    Nothing,
    Value(&'a Value),
    /// The parent at this depth is null, unknown or not simulated.
    Beneath(&'a Value, usize),
}

impl Snapshot {
    /// The steps must be in order. Those of one call share one replay.
    fn at_each(trace: &Trace, ids: &[StepId]) -> Vec<Rc<Self>> {
        let mut snapshots = Vec::new();
        for ids in ids.chunk_by(|&a, &b| trace.steps[a as usize].call == trace.steps[b as usize].call) {
            let call = trace.call_of(&trace.steps[ids[0] as usize]);
            let mut replay = Replay::new(call);
            let mut next = call.steps.start;
            let value = |replay: &mut Replay, subject| match subject {
                Subject::Plan => shown_plan(call, replay.value(subject)),
                _ => replay.value(subject),
            };
            for &id in ids {
                let step = &trace.steps[id as usize];
                trace.steps[next as usize..id as usize].iter().for_each(|earlier| replay.apply(earlier));
                next = id + 1;
                let subject = step.stage.subject();
                let before = value(&mut replay, subject);
                replay.apply(step);
                let after = [Subject::Config, Subject::State, Subject::Plan].map(|side| value(&mut replay, side));
                snapshots.push(Rc::new(Self { step: id, subject, before, after }));
            }
        }
        snapshots
    }
}

impl View {
    pub(super) fn moment(&self, id: StepId) -> Moment<'_> {
        self.moments(&[id]).remove(0)
    }

    /// The same for steps in order, whose values are kept in place of those kept before.
    pub(super) fn keep_moments(&self, ids: &[StepId]) -> Vec<Moment<'_>> {
        let moments = self.moments(ids);
        self.snapshots.replace(moments.iter().map(|moment| moment.values.clone()).collect());
        moments
    }

    fn moments(&self, ids: &[StepId]) -> Vec<Moment<'_>> {
        let (trace, kept) = (&self.report.trace, self.snapshots.borrow());
        let missing: Vec<_> = ids.iter().copied().filter(|&id| kept.iter().all(|kept| kept.step != id)).collect();
        let made = Snapshot::at_each(trace, &missing);
        let mut last: Option<(_, Rc<Twins>)> = None;
        let moment = |&id: &StepId| {
            let step = self.step(id);
            let by = if step.stage == Stage::Modifiers { Party::Framework } else { Party::Terraform };
            last.take_if(|(of, _)| *of != (step.call, by));
            let (_, twins) = last.get_or_insert_with(|| ((step.call, by), Twins::new(trace, step.call, by).into()));
            let values = kept.iter().chain(&made).find(|snapshot| snapshot.step == id)?;
            Some(Moment { twins: twins.clone(), values: values.clone() })
        };
        ids.iter().filter_map(moment).collect()
    }
}

impl Moment<'_> {
    pub fn after(&self, side: Subject, path: &Path) -> Found<'_> {
        self.twins.find(&self.values.after[side as usize], path, side)
    }

    /// The same place, with each set element named by its configured value, which is how the text is searched.
    pub fn as_configured(&self, path: &Path) -> Path {
        let Some((parent, key)) = path.parent().zip(path.last()) else { return Path::root() };
        self.as_configured(parent).child(match (key, self.after(Subject::Config, path)) {
            (Key::Member { position, .. }, Found::Value(value)) => {
                Key::Member { value: value.clone(), position: *position }
            }
            _ => key.clone(),
        })
    }

    pub fn before(&self, side: Subject, path: &Path) -> Found<'_> {
        if side == self.values.subject {
            self.twins.find(&self.values.before, path, side)
        } else {
            self.after(side, path)
        }
    }
}

pub fn shown_plan(call: &Call, plan: Value) -> Value {
    if call.resource.is_some() || plan.is_null() { plan } else { Value::object(vec![(RESULT.into(), plan)]) }
}

pub fn shown_path(call: &Call, step: &Step) -> Path {
    match call.resource {
        None if step.path.is_root() => Path::root().attribute(RESULT),
        _ => step.path.clone(),
    }
}

/// A key, without the kind of its parent, which a dynamic value can change from step to step.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Name(Str),
    Position(usize),
}

impl Slot {
    pub fn of(key: &Key) -> Self {
        match key {
            Key::Attribute(name) | Key::Entry(name) => Self::Name(name.clone()),
            Key::Index(index) => Self::Position(*index),
            Key::Member { position, .. } => Self::Position(position.unwrap_or(0) as usize),
        }
    }
}

/// Lines up config and state set elements with the planned ones, as one party pairs them.
pub struct Twins<'a>(FxHashMap<Vec<Slot>, PairedSet<'a>>);

struct PairedSet<'a> {
    pairing: &'a Pairing,
    /// For the config and the state, the position of the element in each row.
    rows: [OnceCell<Vec<Option<u32>>>; 2],
}

fn slots(path: &Path) -> Vec<Slot> {
    path.ancestors().filter_map(Path::last).map(Slot::of).collect()
}

impl<'a> Twins<'a> {
    /// Terraform's pairing serves where the party made none.
    pub fn new(trace: &'a Trace, call: u32, by: Party) -> Self {
        let first = trace.pairings.partition_point(|pairing| pairing.call < call);
        let mut sets = FxHashMap::default();
        for party in [by, Party::Terraform] {
            let of_call = trace.pairings[first..].iter().take_while(|pairing| pairing.call == call);
            for pairing in of_call.filter(|pairing| pairing.by == party) {
                sets.entry(slots(&pairing.path)).or_insert(PairedSet { pairing, rows: Default::default() });
            }
        }
        Self(sets)
    }

    pub fn paths(&self) -> impl Iterator<Item = &'a Path> {
        self.0.values().map(|set| &set.pairing.path)
    }

    pub fn find<'v>(&self, root: &'v Value, path: &Path, side: Subject) -> Found<'v> {
        let Some((above, key)) = path.parent().zip(path.last()) else {
            return if root.is_null() { Found::Nothing } else { Found::Value(root) };
        };
        let parent = match self.find(root, above, side) {
            Found::Value(parent) if parent.is_present() => parent,
            // A null collection has no elements, but a null object has attributes.
            Found::Value(parent) | Found::Beneath(parent, _)
                if parent.is_null() && !matches!(key, Key::Attribute(_)) =>
            {
                return Found::Nothing;
            }
            Found::Value(parent) => return Found::Beneath(parent, above.depth()),
            other => return other,
        };
        let child = match Slot::of(key) {
            Slot::Name(name) => parent.get(&name),
            Slot::Position(row) => self.element(parent, above, side, row),
        };
        child.map_or(Found::Nothing, Found::Value)
    }

    fn element<'v>(&self, parent: &'v Value, path: &Path, side: Subject, row: usize) -> Option<&'v Value> {
        match self.rows(parent, path, side) {
            None => parent.elements().get(row).filter(|_| parent.names().is_empty()),
            Some(rows) => parent.elements().get((*rows.get(row)?)? as usize),
        }
    }

    /// The position of a set's element in each row: the partners of the planned elements, then those left over.
    pub fn rows(&self, set: &Value, path: &Path, side: Subject) -> Option<&[Option<u32>]> {
        if !set.is_set() || side == Subject::Plan {
            return None;
        }
        let paired = self.0.get(&slots(path))?;
        Some(paired.rows[side as usize].get_or_init(|| {
            let partners = paired.pairing.partners.iter();
            let mut rows: Vec<_> =
                partners.map(|of| if side == Subject::Config { of.config } else { of.state }).collect();
            let taken: FxHashSet<_> = rows.iter().flatten().copied().collect();
            rows.extend((0..set.elements().len() as u32).filter(|position| !taken.contains(position)).map(Some));
            rows
        }))
    }
}
