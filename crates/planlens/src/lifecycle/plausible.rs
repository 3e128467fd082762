//! Made-up API results. Like a well-behaved API, they keep the prior value where there is one.

use std::hash::{DefaultHasher, Hash, Hasher};

use planlens_engine::hooks::{Effects, Private, Snapshot};
use planlens_engine::{Address, AttrType, Attribute, Base, Nested, Nesting, Object, Release, Resource, Severity};
use planlens_value::{Key, Path, Str, Type, Value};
use rustc_hash::FxHashMap;

/// Samples by the last word of an attribute's name.
const SAMPLES: &[(&[&str], &str)] = &[
    (&["at", "time", "date", "timestamp", "created", "updated", "modified"], "2025-01-02T03:04:05Z"),
    (&["status", "state", "phase"], "ready"),
    (&["version"], "1.0.0"),
    (&["url", "uri", "endpoint", "href"], "https://api.example.com/v1"),
    (&["host", "hostname", "domain", "fqdn"], "host.example.com"),
    (&["ip", "address", "ipv4"], "192.0.2.10"),
    (&["ipv6"], "2001:db8::10"),
    (&["cidr", "subnet"], "192.0.2.0/24"),
    (&["email"], "user@example.com"),
    (&["region"], "eu-west"),
    (&["zone"], "eu-west-a"),
    (&["json", "policy"], "{}"),
    (&["duration", "timeout"], "1h0m0s"),
];

/// A value that could well stand at this path.
pub fn plausible(ty: &Type, path: &Path) -> Value {
    let named = |key: &Key| if let Key::Attribute(name) = key { Some(name.clone()) } else { None };
    let name = path.ancestors().filter_map(Path::last).find_map(named).unwrap_or("value".into());
    sample(&AttrType::of(ty), &name, 0)
}

/// The plan, with a value for everything that is unknown or not simulated.
pub(super) fn fill(resource: &Resource, release: Release, plan: &Value, prior: &Value, address: &Address) -> Value {
    let seed = mix(0, address);
    let filled = fill_object(&resource.schema.root, plan, Some(prior), seed);
    let is_new_id = |position: usize| {
        let name = &plan.names()[position];
        (name == "id" || name.ends_with("_id"))
            && plan.elements()[position].is_unknown()
            && !prior.get(name).is_some_and(Value::is_present)
    };
    let reformed = id_forms(seed).filter_map(|(simple, compound)| {
        filled.changed_elements(|position, value| {
            let id = if plan.names()[position] == "id" { &compound } else { &simple };
            (value.as_str().is_some() && is_new_id(position)).then(|| Value::string(id.as_str()))
        })
    });
    let mut candidates = std::iter::once(filled.clone()).chain(reformed);
    candidates.find(|state| is_readable(resource, release, state)).unwrap_or(filled.clone())
}

/// Other forms of identifier, each for an attribute such as `zone_id` and for `id` itself.
fn id_forms(seed: u64) -> impl Iterator<Item = (String, String)> {
    let number = (1000 + seed % 9000).to_string();
    let uuid = format!("{:08x}-0000-4000-8000-000000000000", seed >> 32);
    let shapes = [2, 3, 4].into_iter().flat_map(|parts| ["/", ":", ",", "-", "|"].map(|joint| (parts, joint)));
    std::iter::once((1, "")).chain(shapes).flat_map(move |(parts, joint)| {
        [&number, &uuid].map(|simple| (simple.clone(), vec![simple.as_str(); parts].join(joint)))
    })
}

/// Whether `Read` gets as far as the API. Many parse the identifier first.
fn is_readable(resource: &Resource, release: Release, state: &Value) -> bool {
    let (schema, null) = (resource.schema.clone(), Value::null(resource.schema.ty().clone()));
    let request = Snapshot { schema, release, config: null.clone(), state: state.unmarked(), plan: null };
    let mut effects = Effects::default();
    resource.read.iter().for_each(|read| drop(read.read(&request, &mut Private::new(), &mut effects)));
    // Code that runs away would do so on every try.
    effects.missing.is_some() || effects.diagnostics.iter().all(|it| it.severity != Severity::Error)
}

/// `FxHasher` would give only 32 bits as wasm.
fn mix(seed: u64, more: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (seed, more).hash(&mut hasher);
    hasher.finish()
}

/// A hash of what only the configuration can set, by which an API would tell objects apart.
fn identity(object: &Object, value: &Value) -> u64 {
    let own = object.attributes().iter().zip(value.elements()).filter(|(a, _)| !a.computed && a.nested.is_none());
    own.fold(0, |seed, (_, value)| mix(seed, value))
}

fn fill_object(object: &Object, plan: &Value, prior: Option<&Value>, seed: u64) -> Value {
    let seed = mix(seed, identity(object, plan));
    let filled = plan.changed_elements(|position, value| {
        let attribute = object.attributes().get(position).filter(|_| !value.is_wholly_known())?;
        let prior = prior.and_then(|prior| prior.elements().get(position)).filter(|prior| prior.is_present());
        Some(match (&attribute.nested, prior) {
            (Some(nested), _) if value.is_present() => fill_nested(nested, value, prior, seed),
            (_, Some(prior)) if !value.is_present() && prior.is_wholly_known() => prior.unmarked(),
            _ if !value.is_present() => invent(attribute, seed),
            _ => fill_plain(&attribute.ty, value, &attribute.name, seed),
        })
    });
    filled.unwrap_or_else(|| plan.clone())
}

fn fill_nested(nested: &Nested, plan: &Value, prior: Option<&Value>, seed: u64) -> Value {
    let object = &nested.object;
    if nested.nesting == Nesting::Single {
        return fill_object(object, plan, prior, seed);
    }
    let earlier = prior.map_or(&[][..], Value::elements).iter().rev();
    let mut by_identity: FxHashMap<_, _> = earlier.map(|element| (identity(object, element), element)).collect();
    let filled = plan.changed_elements(|position, element| {
        let partner = match plan.names().get(position) {
            Some(key) => prior.and_then(|prior| prior.get(key)),
            None => by_identity.remove(&identity(object, element)),
        };
        Some(match element.is_present() || element.is_null() {
            true => fill_object(object, element, partner, mix(seed, position)),
            false => invent_object(object, mix(seed, position)),
        })
    });
    filled.unwrap_or_else(|| plan.clone())
}

fn fill_plain(ty: &AttrType, value: &Value, name: &str, seed: u64) -> Value {
    if !value.is_present() && !value.is_null() {
        return sample(ty, name, seed);
    }
    let filled = value.changed_elements(|position, child| {
        let ty = ty.child_at(position).cloned().unwrap_or_else(|| AttrType::of(child.type_ref()));
        Some(fill_plain(&ty, child, name, mix(seed, position)))
    });
    filled.unwrap_or_else(|| value.clone())
}

fn invent(attribute: &Attribute, seed: u64) -> Value {
    let Some(Nested { nesting, object, .. }) = &attribute.nested else {
        return sample(&attribute.ty, &attribute.name, seed);
    };
    // An element that the configuration has to describe would show as a change in the next plan.
    let is_all_computed = object.attributes().iter().all(|child| child.computed);
    let element = invent_object(object, seed);
    match nesting {
        Nesting::Single => element,
        _ => collection(attribute.ty.terraform(), Vec::from_iter(is_all_computed.then_some(element))),
    }
}

fn invent_object(object: &Object, seed: u64) -> Value {
    let value = |child: &Attribute| match &child.default {
        Some(default) => default.value(&Path::root(), &child.ty, &mut Effects::default()),
        None if child.computed => invent(child, seed),
        None => Value::null(child.ty.terraform().clone()),
    };
    let known = |child| Some(value(child)).filter(Value::is_wholly_known).unwrap_or_else(|| invent(child, seed));
    Value::sequence(object.ty().terraform().clone(), object.attributes().iter().map(known).collect())
}

fn collection(ty: &Type, elements: Vec<Value>) -> Value {
    match ty {
        Type::Map(element) => {
            Value::map(Type::clone(element), elements.into_iter().map(|e| ("default".into(), e)).collect())
        }
        _ => Value::sequence(ty.clone(), elements),
    }
}

fn sample(ty: &AttrType, name: &str, seed: u64) -> Value {
    match ty.base() {
        Base::Bool => Value::bool(false),
        Base::Int32 | Base::Int64 | Base::Float32 | Base::Float64 | Base::Number => Value::number(1),
        Base::String | Base::Dynamic => text(ty, name, seed),
        Base::List(element) | Base::Set(element) | Base::Map(element) => {
            collection(ty.terraform(), vec![sample(element, name, seed)])
        }
        Base::Tuple(elements) => Value::tuple(elements.iter().map(|element| sample(element, name, seed)).collect()),
        Base::Object(attributes) => {
            Value::object(attributes.iter().map(|(name, ty)| (name.clone(), sample(ty, name, seed))).collect())
        }
    }
}

/// Text that suits the name, or else the first sample that a custom type accepts.
fn text(ty: &AttrType, name: &str, seed: u64) -> Value {
    let word = name.rsplit('_').next().unwrap_or(name);
    let by_name = SAMPLES.iter().find(|(words, _)| words.contains(&word)).map(|(_, sample)| Str::from(*sample));
    let first =
        Value::string(by_name.unwrap_or_else(|| format!("{word}-{:04x}", mix(seed, name) >> 16 & 0xffff).into()));
    let is_accepted = |value: &Value| {
        let mut effects = Effects::default();
        ty.check(value, &Path::root(), &mut effects);
        !effects.failed()
    };
    let others = SAMPLES.iter().map(|(_, sample)| Value::string(*sample));
    std::iter::once(first.clone()).chain(others).find(is_accepted).unwrap_or(first)
}
