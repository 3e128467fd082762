//! Plan modifiers: of a collection, then of each element, then of the element's children.

use std::rc::Rc;

use planlens_source::Span;
use planlens_value::{Key, Kind, Path, Value};

use super::{Planned, fits};
use crate::hooks::{CustomType, Effects, Modifier, ModifierRequest, ModifierResponse, Snapshot};
use crate::run::{Run, born_in};
use crate::walk::{At, attribute_of, child_or_absent};
use crate::{
    Absence, AttrType, Attribute, Behaviour, Diagnostic, Guard, Nested, Nesting, Object, Outcome, Pairing, Partners,
    Party, Reason, Stage, Step, Traits,
};

/// What a modifier is handed at one path.
struct Values {
    config: Value,
    state: Value,
    plan: Value,
}

impl Values {
    fn attribute(&self, position: usize, attribute: &Attribute) -> Self {
        let of = |object| attribute_of(object, position, attribute);
        Self { config: of(&self.config), state: of(&self.state), plan: of(&self.plan) }
    }
}

pub(super) fn apply(run: &mut Run, request: &Snapshot, planned: &mut Planned) -> Value {
    run.stage = Stage::Modifiers;
    let (root, at) = (&request.schema.root, At::root());
    let whole = Values { config: request.config.clone(), state: request.state.clone(), plan: request.plan.clone() };
    let mut results = whole.plan.elements().to_vec();
    let mut walk = Walk { run, request, planned };
    for (position, attribute) in attributes_then_blocks(root) {
        let (values, at) = (whole.attribute(position, attribute), at.child(&whole.plan, position));
        if walk.run.errors > 0 {
            walk.skip(&attribute.modifiers, at.path(), &values.plan, &Reason::EarlierError, attribute.span);
            continue;
        }
        let sources = [("Configuration", &values.config), ("Plan", &values.plan), ("State", &values.state)];
        if !sources.iter().all(|(source, value)| fits(walk.run, source, &attribute.ty, value, &at, attribute.span)) {
            continue;
        }
        let Some(result) = walk.attribute(attribute, values, &at, "Value Conversion Error") else { continue };
        if walk.run.errors == 0 && fits(walk.run, "Plan", &attribute.ty, &result, &at, attribute.span) {
            results[position] = result;
        }
    }
    whole.plan.with_elements(results)
}

/// Where the framework follows Go's map order, this goes by name.
fn attributes_then_blocks(object: &Object) -> impl Iterator<Item = (usize, &Attribute)> {
    let of_kind = |blocks| object.attributes().iter().enumerate().filter(move |(_, a)| a.is_block() == blocks);
    of_kind(false).chain(of_kind(true))
}

struct Walk<'w, 'a> {
    run: &'w mut Run<'a>,
    request: &'w Snapshot,
    planned: &'w mut Planned,
}

/// Each method gives the new planned value, or nothing if it is the same.
impl Walk<'_, '_> {
    /// Whether walking a part of the schema with these traits could change anything.
    fn matters(&self, traits: Traits, is_nested: bool) -> bool {
        traits.any_of(Traits::MODIFIER | Traits::CUSTOM_TYPE | Traits::MISSING | Traits::BLOCK)
            || is_nested && !self.run.release.has(Behaviour::NullElementsStayNull)
    }

    /// `misfit` is the framework's title for a result that has the wrong type here.
    fn attribute(&mut self, attribute: &Attribute, mut values: Values, at: &At, misfit: &str) -> Option<Value> {
        let (errors, before, ty) = (self.run.errors, values.plan.clone(), &attribute.ty);
        if let Some(missing) = &attribute.missing {
            let after = Value::not_simulated(ty.terraform().clone(), missing.name.clone());
            let effects = Effects { missing: Some(missing.clone()), ..Effects::default() };
            let step = Step::setting(at.path(), &before, &after, Reason::Ran).at(attribute.span).with(effects);
            self.planned.replace.undecided = Some(self.run.record(step));
            return Some(after);
        }
        self.convert(ty, &mut values.plan, at, <dyn CustomType>::round_trip);
        if !attribute.modifiers.is_empty() {
            self.make_base(ty, &mut values, at);
            self.chain(&attribute.modifiers, ty, &mut values, at, attribute.span, misfit);
            self.convert(ty, &mut values.plan, at, <dyn CustomType>::wrap_base);
        }
        if let Some(nested) = attribute.nested.as_ref().filter(|_| self.run.errors == errors) {
            if values.plan.is_present() {
                if attribute.modifiers.is_empty() {
                    self.make_base(ty, &mut values, at);
                }
                values.plan = self.nested(nested, &values, at).unwrap_or(values.plan);
                self.convert(ty, &mut values.plan, at, <dyn CustomType>::wrap_base);
            } else {
                self.skip_beneath(nested, at.path(), &values.plan, at.path());
            }
        }
        Some(values.plan).filter(|plan| !plan.is(&before) || plan.is_unknown())
    }

    fn nested(&mut self, nested: &Nested, values: &Values, at: &At) -> Option<Value> {
        let Values { config, state, plan } = values;
        if nested.nesting == Nesting::Single {
            return self.children(&nested.object, values, at);
        }
        let (errors, ty) = (self.run.errors, nested.object.ty());
        self.explain_pairing(nested, values, at);
        plan.changed_elements(|position, element| {
            if self.run.errors > errors {
                return None;
            }
            // Even in a set, elements pair by position.
            let partner = |other: &Value| child_or_absent(other, other.beside(plan, position), ty.terraform());
            let at = at.child(plan, position);
            let mut values = Values { config: partner(config), state: partner(state), plan: element.clone() };
            self.make_base(ty, &mut values, &at);
            let mut result = self.element(nested, values, &at);
            self.convert(ty, &mut result, &at, <dyn CustomType>::wrap_base);
            Some(result).filter(|result| !result.is(element))
        })
    }

    fn element(&mut self, nested: &Nested, mut values: Values, at: &At) -> Value {
        let (errors, object) = (self.run.errors, &nested.object);
        if !object.modifiers.is_empty() {
            let misfit = match nested.nesting {
                Nesting::Set => "Invalid Set Element Type",
                Nesting::Map => "Invalid Map Element Type",
                _ => "Invalid List Element Type",
            };
            self.chain(&object.modifiers, object.ty(), &mut values, at, object.span, misfit);
        }
        if self.run.errors > errors {
            return values.plan;
        }
        if let Some(absence) = absence(&values.plan) {
            let guarded = !nested.is_block && self.run.release.has(Behaviour::NullElementsStayNull);
            if guarded || absence == Absence::NotSimulated {
                self.skip_children(object, at.path(), &values.plan, at.path());
                return values.plan;
            }
            let filled = object.opened(&values.plan);
            let reason = Reason::ElementBecameObject(absence);
            self.run.record(Step::setting(at.path(), &values.plan, &filled, reason).at(object.span));
            values.plan = filled;
        }
        self.children(object, &values, at).unwrap_or(values.plan)
    }

    /// An error in one child does not stop its siblings.
    fn children(&mut self, object: &Object, values: &Values, at: &At) -> Option<Value> {
        let mut results: Option<Vec<Value>> = None;
        for (position, attribute) in attributes_then_blocks(object) {
            if !self.matters(attribute.traits(), attribute.nested.is_some()) {
                continue;
            }
            let (own, at) = (values.attribute(position, attribute), at.child(&values.plan, position));
            if let Some(result) = self.attribute(attribute, own, &at, "Invalid Object Attribute Type") {
                results.get_or_insert_with(|| values.plan.elements().to_vec())[position] = result;
            }
        }
        results.map(|results| values.plan.with_elements(results))
    }

    /// Runs modifiers in order, each on the planned value that the last one left.
    fn chain(
        &mut self,
        chain: &[Rc<dyn Modifier>],
        ty: &AttrType,
        values: &mut Values,
        at: &At,
        span: Option<Span>,
        misfit: &str,
    ) {
        let path = at.path();
        for (position, modifier) in chain.iter().enumerate() {
            let Values { config, state, plan: before } = &*values;
            let request = ModifierRequest { resource: self.request, path, ty, config, state, plan: before };
            let mut response = ModifierResponse {
                plan: before.clone(),
                requires_replace: Some(false),
                private: &mut self.planned.private,
                guard: None,
                effects: Effects::default(),
            };
            modifier.modify(&request, &mut response);
            let ModifierResponse { mut plan, requires_replace, guard, mut effects, .. } = response;

            let id = self.run.next_id();
            if !plan.type_ref().conforms_to(ty.terraform()) {
                if !plan.is_not_simulated() && !effects.failed() {
                    let detail = format!("A plan modifier gave {path} a value that does not have its type.");
                    effects.diagnostics.push(Diagnostic::error(misfit, detail).about(path));
                }
                plan = child_or_absent(&plan, None, ty.terraform());
            }
            if guard.is_none() {
                plan = born_in(id, &plan).unwrap_or(plan);
            }
            let reason = match guard {
                Some(guard) => Reason::Stock(guard),
                None if requires_replace == Some(true) => Reason::AskedForReplacement,
                None => Reason::Ran,
            };
            let failed = effects.failed();
            let mut step = Step::setting(path, before, &plan, reason).at(span).by(modifier.as_ref()).with(effects);
            if guard == Some(Guard::Undecided) {
                step.outcome = Outcome::NotSimulated;
            }
            self.run.record(step);
            match requires_replace {
                Some(true) => self.planned.replace.paths.push((path.clone(), id)),
                Some(false) => {}
                None => self.planned.replace.undecided = Some(id),
            }
            if failed {
                return self.skip(&chain[position + 1..], path, before, &Reason::EarlierError, span);
            }
            values.plan = plan;
        }
    }

    fn make_base(&mut self, ty: &AttrType, values: &mut Values, at: &At) {
        let Some(custom) = ty.custom() else { return };
        for given in [&mut values.config, &mut values.state] {
            let mut effects = Effects::default();
            *given = custom.to_base(given, &mut effects);
            self.run.note(at.path(), &values.plan, custom.span(), effects);
        }
        self.convert(ty, &mut values.plan, at, <dyn CustomType>::to_base);
    }

    /// Passes the planned value through a custom type's code, which is free to change it.
    fn convert(&mut self, ty: &AttrType, plan: &mut Value, at: &At, conversion: Conversion) {
        let Some(custom) = ty.custom().filter(|_| !plan.is_not_simulated()) else { return };
        let mut effects = Effects::default();
        let converted = conversion(custom.as_ref(), plan, &mut effects);
        if converted == *plan || effects.failed() || !converted.type_ref().conforms_to(ty.terraform()) {
            self.run.note(at.path(), plan, custom.span(), effects);
            return;
        }
        self.run
            .record(Step::setting(at.path(), plan, &converted, Reason::Converted).by(custom.as_ref()).with(effects));
        *plan = converted;
    }
}

type Conversion = fn(&(dyn CustomType + 'static), &Value, &mut Effects) -> Value;

/// Steps for what does not happen, which is what people most often need to be told.
impl Walk<'_, '_> {
    fn skip(&mut self, chain: &[Rc<dyn Modifier>], path: &Path, value: &Value, reason: &Reason, span: Option<Span>) {
        for modifier in chain {
            self.run.record(Step::skipping(path, value, reason.clone()).at(span).by(modifier.as_ref()));
        }
    }

    /// `absent` is the value at `parent`, which has no children.
    fn skip_beneath(&mut self, nested: &Nested, path: &Path, absent: &Value, parent: &Path) {
        let object = &nested.object;
        if !object.traits().any_of(Traits::MODIFIER) {
            return;
        }
        let element = child_or_absent(absent, None, object.ty().terraform());
        let any_element = Key::Member { value: element.clone(), position: None };
        let path = if nested.nesting == Nesting::Single { path.clone() } else { path.child(any_element) };
        self.skip_absent(&object.modifiers, &path, &element, parent, object.span);
        self.skip_children(object, &path, absent, parent);
    }

    fn skip_children(&mut self, object: &Object, path: &Path, absent: &Value, parent: &Path) {
        for (position, attribute) in attributes_then_blocks(object).filter(|(_, a)| a.traits().any_of(Traits::MODIFIER))
        {
            let (path, value) = (path.attribute(attribute.name.clone()), attribute_of(absent, position, attribute));
            self.skip_absent(&attribute.modifiers, &path, &value, parent, attribute.span);
            if let Some(nested) = &attribute.nested {
                self.skip_beneath(nested, &path, absent, parent);
            }
        }
    }

    fn skip_absent(
        &mut self,
        chain: &[Rc<dyn Modifier>],
        path: &Path,
        value: &Value,
        parent: &Path,
        span: Option<Span>,
    ) {
        let Some(absence) = absence(value) else { return };
        if absence == Absence::NotSimulated && !chain.is_empty() {
            self.planned.replace.undecided = Some(self.run.next_id());
        }
        self.skip(chain, path, value, &Reason::ParentIs(absence, parent.clone()), span);
    }

    fn explain_pairing(&mut self, nested: &Nested, Values { config, state, plan }: &Values, at: &At) {
        if !nested.object.traits().any_of(Traits::MODIFIER) {
            return;
        }
        if state.elements().len() > plan.elements().len() {
            self.run.record(Step::skipping(at.path(), plan, Reason::ElementRemoved).at(nested.object.span));
        }
        if nested.nesting != Nesting::Map {
            let partners = Partners::by_position(plan.elements().len(), config, state);
            let pairing =
                Pairing { call: self.run.call_index(), path: at.path().clone(), by: Party::Framework, partners };
            self.run.trace.pairings.push(pairing);
        }
    }
}

fn absence(value: &Value) -> Option<Absence> {
    match value.kind() {
        Kind::Null(_) => Some(Absence::Null),
        Kind::Unknown(_) => Some(Absence::Unknown),
        Kind::NotSimulated(_) => Some(Absence::NotSimulated),
        _ => None,
    }
}
