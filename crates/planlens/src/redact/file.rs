//! A scenario's files, parsed far enough to find and replace secrets.

use std::rc::Rc;

use planlens_config::syntax::{Body, parse_body, parse_json};
use planlens_protocol::Files;
use planlens_source::{SourceFile, Sources};
use planlens_value::json::Document;

use super::layout::Layout;
use crate::import::{Form, StateForm, StateInput, read_state, write_state};

pub struct File {
    pub name: String,
    pub text: Rc<str>,
    pub content: Content,
    pub layout: Layout,
}

pub enum Content {
    /// Go, a provider's schema, or nothing.
    Code,
    Config(Body),
    Variables(Body),
    State(Box<StateInput>),
    Applied,
}

/// The files that can be read, and whether all of the configuration is among them.
pub fn read_all(files: &Files, notes: &mut Vec<String>) -> (Vec<File>, bool) {
    let (mut sources, mut readable, mut is_config_whole) = (Sources::default(), Vec::new(), true);
    for (name, text) in files {
        let source = sources.add(name, text.as_str());
        let form = Form::of_name(name).or_else(|| Form::of_content(&source.text));
        match File::read(&source, form, notes) {
            Some(file) => readable.push(file),
            None => {
                is_config_whole &= !matches!(form, Some(Form::Config | Form::ConfigJson));
                notes.push(format!("`{name}` is left out: it cannot be read, so its secrets cannot be found."));
            }
        }
    }
    (readable, is_config_whole)
}

impl File {
    fn read(source: &SourceFile, form: Option<Form>, notes: &mut Vec<String>) -> Option<Self> {
        let text = &*source.text;
        let json = || Document::parse(text).ok();
        let (layout, content) = match form {
            _ if text.trim().is_empty() => (Layout::code(text), Content::Code),
            // UTF-16 that was read as UTF-8 would hide every secret from the search.
            _ if text.contains('\0') => return None,
            None | Some(Form::Printout) => return None,
            Some(Form::Go) => (Layout::go(text), Content::Code),
            Some(Form::GoModule | Form::ProviderSchema) => (Layout::code(text), Content::Code),
            Some(Form::Config | Form::Variables) => {
                let body = parse_body(source).ok()?;
                (
                    Layout::hcl(text, &body),
                    if form == Some(Form::Config) { Content::Config(body) } else { Content::Variables(body) },
                )
            }
            Some(Form::ConfigJson) => {
                (Layout::json_values(text, json()?.root()), Content::Config(parse_json(source, false).ok()?))
            }
            Some(Form::VariablesJson) => {
                (Layout::json_values(text, json()?.root()), Content::Variables(parse_json(source, true).ok()?))
            }
            Some(Form::Applied) => (Layout::json_values(text, json()?.root()), Content::Applied),
            Some(Form::State(_)) => match (read_state(source).ok()?, StateForm::of(json()?.root())) {
                // A shown plan also holds variables, the configuration and planned values, none of which is used.
                (StateInput::Whole(state), StateForm::Shown) => {
                    notes.push(format!("Of `{}`, only the prior state is included.", source.name));
                    return Self::read(&Sources::default().add(&source.name, write_state(&state)), form, notes);
                }
                (state, StateForm::Attributes) => {
                    (Layout::json_values(text, json()?.root()), Content::State(state.into()))
                }
                (state, _) => (Layout::state(text, json()?.root()), Content::State(state.into())),
            },
        };
        Some(Self { name: source.name.to_string(), text: source.text.clone(), content, layout })
    }
}
