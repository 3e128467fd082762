//! The proposed new state: the configuration, with the prior values of computed attributes that it leaves out.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use planlens_value::{Path, Type, Value};
use rustc_hash::{FxHashMap, FxHasher};

use crate::run::Run;
use crate::walk::{At, attribute_of, child_or_absent, counterpart};
use crate::{Attribute, Nested, Nesting, Object, Pairing, Partners, Party, Reason, Stage, Step, Traits};

/// For a data source that cannot be read yet, `prior` is unknown.
pub(crate) fn apply(run: &mut Run, root: &Object, config: &Value, prior: &Value) -> Value {
    run.stage = Stage::Propose;
    let null = Value::null(root.ty().terraform().clone());
    run.record(Step::setting(&Path::root(), &null, config, Reason::StartsFromConfig));
    Proposal { run: Some(run) }.object(root, config, prior, &At::root()).unwrap_or_else(|| config.clone())
}

struct Proposal<'r, 'a> {
    /// None while the elements of a set are tried out, before their order is known.
    run: Option<&'r mut Run<'a>>,
}

/// Each method gives the proposed value, or nothing if that is the configured one.
impl Proposal<'_, '_> {
    fn record(&mut self, step: impl FnOnce() -> Step) {
        if let Some(run) = &mut self.run {
            run.record(step());
        }
    }

    fn object(&mut self, object: &Object, config: &Value, prior: &Value, at: &At) -> Option<Value> {
        config.changed_elements(|position, own| {
            let attribute = object.attributes().get(position)?;
            let carries = attribute.computed && own.is_null();
            if !carries && (attribute.nested.is_none() || !own.is_present()) {
                return None;
            }
            let (prior, at) = (attribute_of(prior, position, attribute), at.child(config, position));
            match &attribute.nested {
                Some(nested) if !carries => self.nested(nested, own, &prior, &at),
                _ => self.carry(attribute, own, prior, &at),
            }
        })
    }

    fn carry(&mut self, attribute: &Attribute, config: &Value, mut prior: Value, at: &At) -> Option<Value> {
        if prior.is(config) {
            return None;
        }
        if let Some(child) = attribute.optional.then(|| once_configured(attribute, &prior, at)).flatten() {
            self.record(|| Step::skipping(at.path(), config, Reason::WasConfigured(child)).at(attribute.span));
            return None;
        }
        let mut reason = Reason::CarriedOver;
        if let Some(run) = self.run.as_ref().filter(|_| prior.is_unknown()) {
            (prior, reason) = (Value::unknown_from_step(prior.ty(), run.next_id()), Reason::UnknownUntilRead);
        }
        self.record(|| Step::setting(at.path(), config, &prior, reason).at(attribute.span));
        Some(prior)
    }

    fn nested(&mut self, nested: &Nested, config: &Value, prior: &Value, at: &At) -> Option<Value> {
        if !nested.object.traits().any_of(Traits::COMPUTED) && !config.has_unknown() {
            return None;
        }
        match nested.nesting {
            Nesting::Set => return self.set(nested, config, prior, at),
            Nesting::List => self.pair(at, prior, || Partners::by_position(config.elements().len(), config, prior)),
            _ => {}
        }
        nested.change_objects(config, at, &mut |position, element, at| {
            let partner = counterpart(prior, config, position);
            if partner.is_none() && nested.nesting == Nesting::List && !prior.is_unknown() {
                return None;
            }
            self.element(nested, element, &child_or_absent(prior, partner, nested.object.ty().terraform()), at)
        })
    }

    fn element(&mut self, nested: &Nested, config: &Value, prior: &Value, at: &At) -> Option<Value> {
        if !config.is_unknown() {
            return self.object(&nested.object, config, prior, at);
        }
        let object = nested.object.opened(config);
        self.record(|| Step::setting(at.path(), config, &object, Reason::UnknownElementOpened).at(nested.object.span));
        Some(object)
    }

    fn set(&mut self, nested: &Nested, config: &Value, prior: &Value, at: &At) -> Option<Value> {
        let partners = match_elements(&nested.object, config, prior);
        let null = Value::null(nested.object.ty().terraform().clone());
        let prior_of = |position: usize| partners[position].map_or(&null, |partner| &prior.elements()[partner]);
        let tried = config.changed_elements(|position, element| {
            Proposal { run: None }.element(nested, element, prior_of(position), &at.child(config, position))
        });
        let proposed = tried.as_ref().unwrap_or(config);
        let order =
            tried.as_ref().map_or_else(|| (0..partners.len()).collect(), |set| Value::set_order(set.elements()));
        let sorted =
            |set: &Value| Value::sequence(set.ty(), order.iter().map(|&at| set.elements()[at].clone()).collect());

        // The trace meets the elements in their final order, so that each keeps one position from here on.
        if self.run.is_some() {
            let in_order = sorted(config);
            if !order.iter().copied().eq(0..partners.len()) {
                self.record(|| Step::setting(at.path(), config, &in_order, Reason::SetSorted).at(nested.object.span));
            }
            for (position, &original) in order.iter().enumerate() {
                self.element(nested, &config.elements()[original], prior_of(original), &at.child(&in_order, position));
            }
            let partners_of =
                |&at: &usize| Partners { config: Some(at as u32), state: partners[at].map(|at| at as u32) };
            self.pair(at, prior, || order.iter().map(partners_of).collect());
        }
        tried.is_some().then(|| sorted(proposed))
    }

    fn pair(&mut self, at: &At, prior: &Value, partners: impl FnOnce() -> Vec<Partners>) {
        if let Some(run) = self.run.as_mut().filter(|_| !prior.elements().is_empty()) {
            let (call, path) = (run.call_index(), at.path().clone());
            run.trace.pairings.push(Pairing { call, path, by: Party::Terraform, partners: partners() });
        }
    }
}

/// A value within a prior nested attribute that only a configuration can have set.
fn once_configured(attribute: &Attribute, prior: &Value, at: &At) -> Option<Path> {
    let (nested, mut found) = (attribute.nested.as_ref()?, None);
    nested.change_objects(prior, at, &mut |_, object, at| {
        let mut children = nested.object.attributes().iter().zip(object.elements()).enumerate();
        found = found.take().or_else(|| {
            children.find_map(|(position, (child, value))| match at.child(object, position) {
                at if child.computed => once_configured(child, value, &at),
                at => (!value.is_null()).then(|| at.path().clone()),
            })
        });
        None
    });
    found
}

/// For each configured element of a set, the first unused prior element that it could have led to.
fn match_elements(object: &Object, config: &Value, prior: &Value) -> Vec<Option<usize>> {
    let mut unused: FxHashMap<u64, VecDeque<usize>> = FxHashMap::default();
    for (position, element) in prior.elements().iter().enumerate().filter(|(_, element)| !element.is_null()) {
        unused.entry(identity(object, element)).or_default().push_back(position);
    }
    // A null has no children that could differ, so it suits any element.
    let mut null = prior.elements().iter().position(Value::is_null);
    let partner = |element: &Value| {
        let candidates = unused.get_mut(&identity(object, element));
        let suits = |&position: &usize| could_lead_to(object, element, &prior.elements()[position]);
        let found = candidates.and_then(|candidates| candidates.remove(candidates.iter().position(suits)?));
        found.or_else(|| null.take())
    };
    config.elements().iter().map(partner).collect()
}

/// A hash of the attributes in which two matching elements cannot differ.
fn identity(object: &Object, element: &Value) -> u64 {
    let mut hasher = FxHasher::default();
    for (attribute, value) in object.attributes().iter().zip(element.elements()) {
        if !attribute.computed && attribute.nested.is_none() || is_set(value) {
            value.hash(&mut hasher);
        }
    }
    hasher.finish()
}

fn is_set(value: &Value) -> bool {
    matches!(value.type_ref(), Type::Set(_))
}

/// Whether everything in `prior` is as configured, or else computed and not configured. What only the configuration has
/// is not looked at, and inner sets must be equal.
fn could_lead_to(object: &Object, config: &Value, prior: &Value) -> bool {
    object.attributes().iter().zip(prior.elements()).enumerate().all(|(position, (attribute, prior))| {
        let Some(config) = config.elements().get(position) else { return false };
        match &attribute.nested {
            _ if config.raw_equals(prior) => true,
            _ if is_set(config) => false,
            None => attribute.computed && config.is_null(),
            Some(nested) if nested.nesting == Nesting::Single => could_lead_to(&nested.object, config, prior),
            Some(nested) => prior.elements().iter().enumerate().all(|(position, element)| {
                counterpart(config, prior, Some(position))
                    .is_some_and(|own| could_lead_to(&nested.object, own, element))
            }),
        }
    })
}
