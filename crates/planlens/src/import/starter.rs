//! A first configuration for a resource: its required arguments, with values that its validators accept.
//!
//! The engine's validation is the judge. Each error is met by trying other values at its path, or by adding an argument
//! that it names.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use planlens_engine::{Attribute, Diagnostic, Engine, Instance, Nesting, Object, Pass, Release, Resource};
use planlens_value::{Str, Value, quote};

use super::samples::{first_sample, samples};

/// How many configurations are validated at most.
const MAX_TRIES: usize = 600;
const MAX_ELEMENTS: usize = 3;

/// A `resource` block. Where no accepted value is found, a plain one stands, and planning reports it.
pub fn starter_config(resource: &Rc<Resource>, name: &str, release: Release) -> String {
    let mut search = Search { resource, release, tries: 0 };
    let mut choices = Choices::default();
    let mut errors = search.errors(&choices);
    let mut seen = BTreeSet::new();
    while let Some(error) =
        errors.iter().find(|error| seen.insert((search.place(error), error.summary.clone()))).cloned()
    {
        let place = search.place(&error);
        for (target, choice) in search.moves(&choices, &error) {
            let mut changed = choices.clone();
            changed.choose(&resource.schema.root, target, choice);
            let remaining = search.errors(&changed);
            let count = |errors: &[Diagnostic]| errors.iter().filter(|error| search.place(error) == place).count();
            if search.tries <= MAX_TRIES && count(&remaining) < count(&errors) {
                (choices, errors) = (changed, remaining);
                if count(&errors) == 0 {
                    break;
                }
            }
        }
    }
    let body = choices.body(&resource.schema.root, &[]);
    format!("resource {} {} {body}\n", quote(&resource.type_name), quote(name))
}

/// A `provider` block, if the provider has required arguments.
pub(super) fn provider_block(name: &str, schema: &Object) -> Option<String> {
    let is_needed = schema.attributes().iter().any(|attribute| attribute.required);
    is_needed.then(|| format!("provider {} {}\n\n", quote(name), Choices::default().body(schema, &[])))
}

/// The names that lead to an attribute. What is chosen there holds in every element on the way.
type Place = Vec<Str>;

#[derive(Clone)]
enum Choice {
    Value(Value),
    /// Of a nested attribute or a block.
    Elements(usize),
}

#[derive(Clone, Default)]
struct Choices(BTreeMap<Place, Choice>);

impl Choices {
    fn get(&self, attribute: &Attribute, place: &[Str]) -> Option<Choice> {
        self.0.get(place).cloned().or_else(|| attribute.required.then(|| first_choice(attribute)))
    }

    /// Also gives an element to each parent that has none.
    fn choose(&mut self, root: &Object, place: Place, choice: Choice) {
        for length in 1..place.len() {
            if attribute_at(root, &place[..length]).is_some_and(|parent| self.get(parent, &place[..length]).is_none()) {
                self.0.insert(place[..length].to_vec(), Choice::Elements(1));
            }
        }
        self.0.insert(place, choice);
    }

    fn value(&self, object: &Object, parent: &[Str]) -> Value {
        let value = |attribute: &Attribute| {
            let (place, ty) = (within(parent, attribute), attribute.ty.terraform().clone());
            let (nested, count) = match (self.get(attribute, &place), &attribute.nested) {
                (Some(Choice::Value(value)), _) => return value,
                (Some(Choice::Elements(count)), Some(nested)) => (nested, count),
                _ => return Value::null(ty),
            };
            let element = self.value(&nested.object, &place);
            match nested.nesting {
                Nesting::Single => element,
                Nesting::Map => Value::map(element.ty(), (0..count).map(|at| (key(at), element.clone())).collect()),
                Nesting::List | Nesting::Set => Value::sequence(ty, vec![element; count]),
            }
        };
        Value::sequence(object.ty().terraform().clone(), object.attributes().iter().map(value).collect())
    }

    /// In braces, laid out as `terraform fmt` would.
    fn body(&self, object: &Object, parent: &[Str]) -> String {
        let (mut arguments, mut paragraphs) = (Vec::new(), Vec::new());
        for attribute in object.attributes() {
            let (name, place) = (&attribute.name, within(parent, attribute));
            match (self.get(attribute, &place), &attribute.nested) {
                (Some(Choice::Value(value)), _) => arguments.push((name, value)),
                (Some(Choice::Elements(count)), Some(nested)) => {
                    let elements = vec![self.body(&nested.object, &place); count];
                    let entries = elements.iter().enumerate().map(|(at, body)| format!("{} = {body}", key(at)));
                    paragraphs.push(match nested.nesting {
                        _ if nested.is_block => format!("{name} {}", elements.join(&format!("\n\n{name} "))),
                        Nesting::Single => format!("{name} = {}", elements.concat()),
                        Nesting::Map => format!("{name} = {}", braced(&Vec::from_iter(entries).join("\n"))),
                        Nesting::List | Nesting::Set => format!("{name} = [{}]", elements.join(", ")),
                    });
                }
                _ => {}
            }
        }
        let width = arguments.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
        let lines = Vec::from_iter(arguments.iter().map(|(name, value)| format!("{:width$} = {value}", name.as_str())));
        paragraphs.splice(..0, (!lines.is_empty()).then(|| lines.join("\n")));
        braced(&paragraphs.join("\n\n"))
    }
}

struct Search<'a> {
    resource: &'a Rc<Resource>,
    release: Release,
    tries: usize,
}

impl Search<'_> {
    fn errors(&mut self, choices: &Choices) -> Vec<Diagnostic> {
        self.tries += 1;
        let mut engine = Engine::new(self.release);
        if self.tries <= MAX_TRIES {
            let instance = Instance { address: &Str::new(), resource: self.resource, pass: Pass::Validation };
            _ = engine.validate(instance, &choices.value(&self.resource.schema.root, &[]));
        }
        // Code that runs away would do so on every try.
        if engine.diagnostics.iter().any(|error| error.severity == planlens_engine::Severity::Unusable) {
            self.tries = MAX_TRIES + 1;
        }
        engine.diagnostics.into_iter().filter(Diagnostic::is_error).collect()
    }

    fn along(&self, error: &Diagnostic) -> Vec<&Attribute> {
        self.resource.schema.attributes_along(&error.path.clone().unwrap_or_default())
    }

    fn place(&self, error: &Diagnostic) -> Place {
        self.along(error).iter().map(|attribute| attribute.name.clone()).collect()
    }

    /// Changes that might mend an error, the likeliest first.
    fn moves(&self, choices: &Choices, error: &Diagnostic) -> Vec<(Place, Choice)> {
        let words: Vec<_> = error.detail.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let (mut object, mut place) = (Some(&self.resource.schema.root), Place::new());
        let (along, mut moves) = (self.along(error), Vec::new());
        for step in along.iter().map(Some).chain([None]) {
            let can_be_set = |attribute: &&Attribute| attribute.optional || attribute.is_block();
            let others = object.into_iter().flat_map(|object| object.attributes()).filter(can_be_set);
            for other in others.filter(|other| words.contains(&other.name.as_str())) {
                let target = within(&place, other);
                moves.extend(choices.get(other, &target).is_none().then(|| (target, first_choice(other))));
            }
            let Some(attribute) = step else { break };
            place = within(&place, attribute);
            if attribute.nested.is_some() && choices.get(attribute, &place).is_none() {
                moves.push((place.clone(), Choice::Elements(1)));
            }
            object = attribute.nested.as_ref().map(|nested| &nested.object);
        }
        for named in error.detail.split([' ', ',', '[', ']', '"']).filter(|word| word.contains('.')) {
            let target: Place = named.split('.').map(Str::from).collect();
            let attribute = attribute_at(&self.resource.schema.root, &target);
            moves.extend(attribute.map(|attribute| (target, first_choice(attribute))));
        }
        let own: Vec<_> = match along.last().map(|attribute| (attribute, attribute.nested.as_ref().map(|n| n.nesting)))
        {
            Some((attribute, None)) => {
                let examples = attribute.validators.iter().filter_map(|it| it.example()).map(Value::string);
                samples(&attribute.ty, &error.detail).into_iter().chain(examples).map(Choice::Value).collect()
            }
            Some((_, Some(Nesting::List | Nesting::Map))) => (2..=MAX_ELEMENTS).map(Choice::Elements).collect(),
            _ => Vec::new(),
        };
        moves.extend(own.into_iter().map(|choice| (place.clone(), choice)));
        moves
    }
}

fn attribute_at<'a>(root: &'a Object, place: &[Str]) -> Option<&'a Attribute> {
    let (first, rest) = place.split_first()?;
    rest.iter().try_fold(root.get(first)?, |parent, name| parent.nested.as_ref()?.object.get(name))
}

fn first_choice(attribute: &Attribute) -> Choice {
    if attribute.nested.is_some() { Choice::Elements(1) } else { Choice::Value(first_sample(&attribute.ty)) }
}

fn within(parent: &[Str], attribute: &Attribute) -> Place {
    parent.iter().chain([&attribute.name]).cloned().collect()
}

fn key(position: usize) -> Str {
    format!("key{}", position + 1).into()
}

fn braced(text: &str) -> String {
    let indented = text.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") });
    format!("{{\n{}}}", String::from_iter(indented))
}
