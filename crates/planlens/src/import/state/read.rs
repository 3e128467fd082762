use planlens_engine::{Address, Diagnostic, InstanceKey, Mode};
use planlens_source::{SourceFile, Span};
use planlens_value::json::{self, Document, Node, Shape};
use planlens_value::{Marks, Path, Str, Type, normalize};

use super::{private, sensitive};
use crate::import::form::{Form, StateForm};
use crate::import::json_problem;
use crate::import::quoting::Quoting;
use crate::{State, StoredInstance};

pub enum StateInput {
    Whole(State),
    /// Attributes that name no resource.
    Bare(StoredInstance),
}

const ACCEPTED: &str = "Give terraform.tfstate, the output of `terraform show -json`, or one resource's attributes as \
                        a JSON object.";

/// Reads a state file, `terraform show -json` of a state or of a plan, one resource or instance cut from either, or an
/// object of attributes. A blank file is an empty state.
pub fn read_state(file: &SourceFile) -> Result<StateInput, Diagnostic> {
    let mut reader = Reader { file, state: State::default() };
    let document = match Document::parse(&file.text) {
        Ok(document) => document,
        Err(_) if file.text.trim().is_empty() => return Ok(StateInput::Whole(reader.state)),
        Err(error) => return Err(reader.not_json(&error)),
    };
    let root = document.root();
    match Form::of_json(root) {
        None | Some(Form::ProviderSchema) => return Err(reader.refuse(root, "Not a state", ACCEPTED)),
        Some(Form::Printout) => return Err(printout_problem().at(reader.span(root))),
        _ => {}
    }
    match StateForm::of(root) {
        StateForm::File => reader.state_file(root)?,
        StateForm::Shown => reader.shown(root)?,
        StateForm::Resource => reader.resource(root)?,
        StateForm::Instance => return reader.instance(root).map(StateInput::Bare),
        StateForm::Attributes if root.entries().next().is_none() => {}
        StateForm::Attributes => return reader.attributes(root).map(StateInput::Bare),
    }
    Ok(StateInput::Whole(reader.state))
}

pub fn printout_problem() -> Diagnostic {
    let detail = format!("This is what Terraform prints for people or logs, and it leaves values out. {ACCEPTED}");
    Diagnostic::unusable("Plan text is not a state", detail)
}

struct Reader<'a> {
    file: &'a SourceFile,
    state: State,
}

impl Reader<'_> {
    fn state_file(&mut self, root: Node) -> Result<(), Diagnostic> {
        if let Some(version) = root.get("version").filter(|version| version.text() != "4") {
            let detail = "Only version 4 can be read, which Terraform has written since 0.12. To convert an older \
                          state, run `terraform apply -refresh-only` on it, then `terraform state pull`.";
            return Err(self.refuse(version, "Unsupported state version", detail));
        }
        self.outputs(root)?;
        self.list(root, "resources")?.into_iter().try_for_each(|resource| self.resource(resource))
    }

    fn shown(&mut self, root: Node) -> Result<(), Diagnostic> {
        let Some(values) = root.get("prior_state").unwrap_or(root).get("values") else {
            // A plan that was cut short still has each resource's prior values in its change.
            let has_prior = |change: &Node| field(*change, "change").and_then(|c| field(c, "before")).is_some();
            let changes = self.list(root, "resource_changes")?;
            return changes.into_iter().filter(has_prior).try_for_each(|change| self.resource(change));
        };
        self.outputs(values)?;
        let Some(module) = field(values, "root_module") else { return Ok(()) };
        if let Some(child) = self.list(module, "child_modules")?.first() {
            return Err(self.in_module(child.get("address").unwrap_or(*child)));
        }
        self.list(module, "resources")?.into_iter().try_for_each(|resource| self.resource(resource))
    }

    fn outputs(&mut self, parent: Node) -> Result<(), Diagnostic> {
        for (name, output) in parent.get("outputs").into_iter().flat_map(Node::entries) {
            let value = output.get("value").ok_or_else(|| self.lacks(output, "value"))?;
            let ty = field(output, "type").map_or(Ok(Type::Dynamic), Node::decode_type);
            let value = ty.and_then(|ty| value.decode_plain(&ty)).map_err(|error| self.problem(&error))?;
            let marks = if is_true(output, "sensitive") { Marks::SENSITIVE } else { Marks::NONE };
            self.state.outputs.insert(normalize(&name), value.marked(marks));
        }
        Ok(())
    }

    /// A state file lists a resource's instances. `terraform show` repeats the resource for each.
    fn resource(&mut self, resource: Node) -> Result<(), Diagnostic> {
        if let Some(module) = field(resource, "module").or(field(resource, "module_address")) {
            return Err(self.in_module(module));
        }
        let required = |key| text(resource, key).ok_or_else(|| self.lacks(resource, key));
        let mode = if text(resource, "mode").is_some_and(|mode| mode == "data") { Mode::Data } else { Mode::Managed };
        let address = Address { mode, type_name: required("type")?, name: required("name")?, key: None };
        // A state file has `provider["source"].alias`.
        let provider = text(resource, "provider").or(text(resource, "provider_name")).unwrap_or_default();
        let provider = Str::from(provider.split('"').nth(1).unwrap_or(&provider));
        let is_listed = resource.get("instances").is_some();
        for node in if is_listed { self.list(resource, "instances")? } else { vec![resource] } {
            let address = address.with_key(self.instance_key(node)?);
            let instance = StoredInstance { provider: provider.clone(), ..self.instance(node)? };
            if self.state.instances.insert(address.clone(), instance).is_some() {
                return Err(self.refuse(node, "Invalid state", format!("The state holds {address} twice.")));
            }
        }
        Ok(())
    }

    fn instance_key(&self, instance: Node) -> Result<Option<InstanceKey>, Diagnostic> {
        let Some(key) = field(instance, "index_key").or(field(instance, "index")) else { return Ok(None) };
        match (key.as_str(), key.text().parse()) {
            (Some(name), _) => Ok(Some(InstanceKey::Each(normalize(&name)))),
            (None, Ok(index)) => Ok(Some(InstanceKey::Count(index))),
            _ => Err(self.problem(&key.mismatch("an instance's key is a string or a whole number"))),
        }
    }

    fn instance(&self, node: Node) -> Result<StoredInstance, Diagnostic> {
        if let Some(key) = field(node, "deposed").or(field(node, "deposed_key")) {
            let detail = "This object is left over from a replacement that failed halfway. Remove it from the state.";
            return Err(self.refuse(key, "Deposed objects are not simulated", detail));
        }
        let change = field(node, "change");
        let (stored, shown) = (field(node, "attributes"), field(node, "values").or_else(|| field(change?, "before")));
        let attributes = stored.or(shown).ok_or_else(|| self.lacks(node, "attributes"))?;
        let mut sensitive_paths = field(node, "sensitive_attributes").map(sensitive::listed_paths).unwrap_or_default();
        if let Some(mirror) = field(node, "sensitive_values").or_else(|| field(change?, "before_sensitive")) {
            sensitive::mirrored_paths(mirror, &Path::root(), &mut sensitive_paths);
        }
        let not_whole = |version: Node| self.problem(&version.mismatch("a schema version is a whole number"));
        let version = field(node, "schema_version").map(|v| v.text().parse().map_err(|_| not_whole(v))).transpose()?;
        let dependencies =
            field(node, "dependencies").or(field(node, "depends_on")).into_iter().flat_map(Node::elements);
        Ok(StoredInstance {
            schema_version: version,
            plain: stored.is_none(),
            sensitive_paths,
            private: text(node, "private").and_then(|text| private::decode(&text)).unwrap_or_default(),
            tainted: is_true(node, "tainted") || text(node, "status").is_some_and(|status| status == "tainted"),
            create_before_destroy: is_true(node, "create_before_destroy"),
            dependencies: dependencies.filter_map(Node::as_str).map(Str::from).collect(),
            ..self.attributes(attributes)?
        })
    }

    fn attributes(&self, node: Node) -> Result<StoredInstance, Diagnostic> {
        if node.shape() != Shape::Object {
            return Err(self.problem(&node.mismatch("an object of attributes is required")));
        }
        Ok(StoredInstance { attributes: node.excerpt(), span: Some(self.span(node)), ..Default::default() })
    }

    fn list<'n>(&self, parent: Node<'n>, key: &str) -> Result<Vec<Node<'n>>, Diagnostic> {
        match field(parent, key) {
            Some(other) if other.shape() != Shape::Array => Err(self.problem(&other.mismatch("a list is required"))),
            list => Ok(list.into_iter().flat_map(Node::elements).collect()),
        }
    }
}

/// Problems.
impl Reader<'_> {
    fn not_json(&self, error: &json::Error) -> Diagnostic {
        let problem = match Form::of_text(&self.file.text) {
            Some(Form::Printout) => printout_problem(),
            _ if let Some(quoting) = Quoting::of(&self.file.text) => quoting.problem(),
            Some(Form::State(_)) | None => return self.problem(error),
            Some(_) => Diagnostic::unusable("Not a state", format!("This looks like code. {ACCEPTED}")),
        };
        let start = self.file.text.len() - self.file.text.trim_start().len();
        let first_line = self.file.text[start..].lines().next().unwrap_or_default();
        problem.at(Span::new(self.file.id, start..start + first_line.len()))
    }

    fn in_module(&self, address: Node) -> Diagnostic {
        let detail = "Only the root module is planned. To plan a module's resource, remove its \"module\" line from \
                      terraform.tfstate, or give its attributes alone as a JSON object.";
        self.refuse(address, "Resources in modules are not simulated", detail)
    }

    fn lacks(&self, node: Node, key: &str) -> Diagnostic {
        self.refuse(node, "Invalid state", format!("This entry needs a \"{key}\"."))
    }

    fn refuse(&self, node: Node, summary: &str, detail: impl Into<String>) -> Diagnostic {
        Diagnostic::unusable(summary, detail).at(self.span(node))
    }

    fn problem(&self, error: &json::Error) -> Diagnostic {
        json_problem(error, Span::new(self.file.id, 0..0))
    }

    fn span(&self, node: Node) -> Span {
        Span::new(self.file.id, node.bytes())
    }
}

/// A null counts as absent.
fn field<'n>(object: Node<'n>, key: &str) -> Option<Node<'n>> {
    object.get(key).filter(|value| value.shape() != Shape::Null)
}

fn text(object: Node, key: &str) -> Option<Str> {
    object.get(key)?.as_str().map(Str::from)
}

fn is_true(object: Node, key: &str) -> bool {
    object.get(key).is_some_and(|value| value.text() == "true")
}
