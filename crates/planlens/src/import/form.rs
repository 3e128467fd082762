//! What a text is, going by its name and its content.

use planlens_protocol::Role;
use planlens_value::json::{Document, Node, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Go,
    GoModule,
    Config,
    ConfigJson,
    Variables,
    VariablesJson,
    Applied,
    State(StateForm),
    ProviderSchema,
    /// What Terraform prints for people, or logs. Neither holds whole values.
    Printout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StateForm {
    /// `terraform.tfstate`.
    File,
    /// `terraform show -json`, of a state or of a plan.
    Shown,
    /// One entry of the `resources` of either.
    Resource,
    /// One entry of a resource's `instances`.
    Instance,
    Attributes,
}

const BLOCK_TYPES: [&str; 12] = [
    "resource",
    "data",
    "variable",
    "locals",
    "output",
    "provider",
    "terraform",
    "module",
    "moved",
    "removed",
    "ephemeral",
    "import",
];
const STATE_KEYS: [&str; 5] = ["version", "serial", "outputs", "resources", "check_results"];
const PRINTED_PHRASES: [&str; 7] = [
    " will perform the following actions",
    " will be created",
    " will be updated in-place",
    " will be destroyed",
    " must be replaced",
    "= (known after apply)",
    "-> (known after apply)",
];

/// Whether a file of this name is worth reading when a whole folder is given.
pub fn may_be_input(name: &str) -> bool {
    Form::of_name(name).is_some() || name.ends_with(".json")
}

pub fn is_configuration(name: &str, text: &str) -> bool {
    let form = Form::of_name(name).or_else(|| Form::of_content(text.trim_start_matches('\u{feff}')));
    matches!(form, Some(Form::Config | Form::ConfigJson))
}

impl Form {
    /// Where the name alone decides, as it does for Go and for Terraform.
    pub fn of_name(name: &str) -> Option<Self> {
        let endings = [
            (".go", Self::Go),
            (".tf", Self::Config),
            (".tf.json", Self::ConfigJson),
            (".tfvars", Self::Variables),
            (".tfvars.json", Self::VariablesJson),
            (".tfstate", Self::State(StateForm::File)),
        ];
        match name.rsplit('/').next() {
            Some("go.mod") => Some(Self::GoModule),
            _ if Role::of(name) == Role::Applied => Some(Self::Applied),
            _ => endings.into_iter().find(|(ending, _)| name.ends_with(ending)).map(|(_, form)| form),
        }
    }

    pub fn of_content(text: &str) -> Option<Self> {
        match Document::parse(text) {
            Ok(document) => Self::of_json(document.root()),
            Err(_) => Self::of_text(text),
        }
    }

    pub fn of_json(root: Node) -> Option<Self> {
        let is = |key, shape| root.get(key).is_some_and(|value| value.shape() == shape);
        let is_block = |(key, value): (std::borrow::Cow<str>, Node)| {
            key == "//" || BLOCK_TYPES.contains(&&*key) && matches!(value.shape(), Shape::Object | Shape::Array)
        };
        match StateForm::of(root) {
            _ if root.shape() != Shape::Object => None,
            _ if is("provider_schemas", Shape::Object) => Some(Self::ProviderSchema),
            _ if is("@level", Shape::String) => Some(Self::Printout),
            StateForm::Attributes if root.entries().next().is_some() && root.entries().all(is_block) => {
                Some(Self::ConfigJson)
            }
            // No attribute has a period in its name, and every address has.
            StateForm::Attributes if root.entries().next().is_some_and(|(key, _)| key.contains('.')) => {
                Some(Self::Applied)
            }
            form => Some(Self::State(form)),
        }
    }

    /// Of text that is not valid JSON.
    pub fn of_text(text: &str) -> Option<Self> {
        let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
        let code = || lines().filter(|line| !line.starts_with(['#', '/', '*']));
        let begins = |starts: &[&str]| code().any(|line| starts.iter().any(|start| line.starts_with(start)));
        let first = code().next()?;
        // Go comes first, since its strings may hold any of the others.
        Some(if begins(&["package ", "func "]) {
            Self::Go
        } else if is_printout(text, first) {
            Self::Printout
        } else if code().any(opens_block) {
            Self::Config
        } else if first.starts_with("module ") {
            Self::GoModule
        } else if ["schema.", "planmodifier.", "validator.", ":=", "req.", "resp."]
            .iter()
            .any(|sign| text.contains(sign))
            && !first.starts_with('{')
            && !is_argument(first)
        {
            Self::Go
        } else if is_argument(first) {
            Self::Variables
        } else if first.starts_with('{') {
            // Broken JSON. The state's reader says where.
            Self::State(StateForm::Attributes)
        } else {
            return None;
        })
    }
}

impl StateForm {
    pub fn of(root: Node) -> Self {
        let has = |keys: &[&str]| keys.iter().all(|key| root.get(key).is_some());
        let only_state_keys = || root.entries().all(|(key, _)| STATE_KEYS.contains(&&*key));
        let first_resource = root.get("resources").and_then(|resources| resources.elements().next());
        if has(&["version", "lineage"])
            || has(&["version", "terraform_version", "serial"])
            || has(&["version", "modules"])
            || root.get("version").is_some_and(|version| version.text() == "4") && only_state_keys()
            || first_resource.is_some_and(|resource| Self::of(resource) == Self::Resource)
        {
            Self::File
        } else if has(&["format_version"]) && (root.entries().count() == 1 || has(&["terraform_version"]))
            || has(&["format_version", "values"])
            || has(&["prior_state"])
        {
            Self::Shown
        } else if has(&["mode", "type", "name"]) && (has(&["instances"]) || has(&["address", "values"])) {
            Self::Resource
        } else if has(&["schema_version", "attributes"]) {
            Self::Instance
        } else {
            Self::Attributes
        }
    }
}

fn is_printout(text: &str, first_code_line: &str) -> bool {
    let is_diff = |line: &str| ["+ resource \"", "~ resource \"", "- resource \""].iter().any(|s| line.contains(s));
    // `terraform show` heads each resource with `# type.name:`.
    let is_heading = |line: &str| line.starts_with("# ") && line.ends_with(':') && !line[2..].contains(' ');
    first_code_line.starts_with(r#"{"@level""#)
        || first_code_line.starts_with("No changes.")
        || text.lines().any(is_diff)
        || text.trim_start().lines().next().is_some_and(|line| is_heading(line) && line.contains('.'))
        || PRINTED_PHRASES.iter().any(|phrase| text.contains(phrase)) && !text.lines().any(opens_block)
}

fn opens_block(line: &str) -> bool {
    let labels = BLOCK_TYPES.iter().find_map(|word| line.trim_start().strip_prefix(word));
    labels.is_some_and(|labels| labels.starts_with([' ', '\t', '{']) && labels.contains('{') && !is_argument(line))
}

fn is_argument(line: &str) -> bool {
    let is_name = |name: &str| name.trim().chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    line.split_once('=').is_some_and(|(name, _)| is_name(name))
}
