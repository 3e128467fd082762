//! Puts pasted or dropped text in the file where it belongs.

use std::borrow::Cow;

use planlens_engine::Mode;
use planlens_protocol::{Files, Role};
use planlens_value::json::{Document, Error};

use super::form::{Form, StateForm};
use super::inputs::check_text;
use super::provider_schema::{self, Entry};
use super::quoting::Quoting;
use super::state::printout_problem;

/// Where a provider's schema waits while one of its resources is chosen.
const SCHEMA_FILE: &str = "provider-schema.json";

#[derive(Debug, Default)]
pub struct Imported {
    /// What was done, in a sentence or two.
    pub note: String,
    /// Resource types, one of which is to be given to [`start`](super::start).
    pub choices: Vec<String>,
}

/// Writes a text among the files. Pasted text has an empty name. On failure nothing is written, and the error says why.
pub fn import(files: &mut Files, name: &str, text: &str) -> Result<Imported, String> {
    let subject = if name.is_empty() { "The text" } else { name };
    check_text(subject, text).map_err(|problem| problem.detail)?;
    let text = text.trim_start_matches('\u{feff}');
    let named = Form::of_name(name);
    let mut notes = Vec::new();
    let text = &if named.is_none() { Cow::Owned(Quoting::removed(text, &mut notes)) } else { Cow::Borrowed(text) };
    let mut parts = if named.is_none() { fenced_parts(text, &mut notes) } else { Vec::new() };
    if parts.is_empty() {
        parts.extend(named.or_else(|| Form::of_content(text)).map(|form| (form, text.to_string())));
    }
    if parts.is_empty() {
        return Err(format!("{subject} is not Go, a configuration, variables, a state or a provider's schema."));
    }
    let mut imported = Imported::default();
    for (form, text) in parts {
        let (usual_name, about) = destination(form).ok_or_else(|| printout_problem().detail)?;
        if form == Form::ProviderSchema {
            imported.choices = import_schema(files, &text).map_err(|error| format!("{subject}: {error}."))?;
            notes.push(format!("{subject} {}", provider_schema::CAVEAT));
            continue;
        }
        let name = if named.is_some() && !matches!(form, Form::State(_)) { name } else { usual_name };
        // One configuration in both syntaxes would declare everything twice.
        if named.is_none() && matches!(form, Form::Config | Form::ConfigJson) {
            files.retain(|name, _| !matches!(name.as_str(), "main.tf" | "main.tf.json"));
        }
        files.insert(name.to_owned(), text);
        notes.push(format!("Read {about} into {name}."));
    }
    Ok(Imported { note: notes.join(" "), ..imported })
}

/// The file that takes a form, and what to call it.
fn destination(form: Form) -> Option<(&'static str, &'static str)> {
    Some(match form {
        Form::Go => (Role::Provider.usual_file(), "Go source"),
        Form::GoModule => ("go.mod", "the framework's version"),
        Form::Config => (Role::Config.usual_file(), "a configuration"),
        Form::ConfigJson => ("main.tf.json", "a configuration"),
        Form::Variables => ("terraform.tfvars", "variables"),
        Form::VariablesJson => ("terraform.tfvars.json", "variables"),
        Form::Applied => (Role::Applied.usual_file(), "what the API returns"),
        Form::State(StateForm::Attributes | StateForm::Instance) => (Role::State.usual_file(), "one resource's state"),
        Form::State(_) => (Role::State.usual_file(), "the prior state"),
        Form::ProviderSchema => (SCHEMA_FILE, "a provider's schema"),
        Form::Printout => return None,
    })
}

/// The code blocks of Markdown, such as a bug report. All Go blocks count, and the first of each other form.
fn fenced_parts(text: &str, notes: &mut Vec<String>) -> Vec<(Form, String)> {
    let lines: Vec<&str> = text.lines().collect();
    let mut parts: Vec<(Form, String)> = Vec::new();
    // A Go file's own strings and comments may hold fences.
    let is_markdown =
        !lines.split(|line| is_fence(line)).next().unwrap_or_default().iter().any(|l| l.starts_with("package "));
    for block in lines.split(|line| is_fence(line)).skip(1).step_by(2).filter(|_| is_markdown) {
        let block = Quoting::removed(&(block.join("\n") + "\n"), notes);
        let Some(form) = Form::of_content(&block).filter(|&form| form != Form::Printout) else { continue };
        let file = |form| destination(form).map(|(file, _)| file);
        match parts.iter_mut().find(|part| file(part.0) == file(form)) {
            Some((Form::Go, earlier)) => *earlier += &format!("\n{block}"),
            Some(_) => {}
            None => parts.push((form, block)),
        }
    }
    parts
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// Writes Go for what the configuration uses. If that is no resource, the schema is kept and its resources are offered.
fn import_schema(files: &mut Files, text: &str) -> Result<Vec<String>, Error> {
    let document = Document::parse(text)?;
    let words = provider_schema::words_in_config(files.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    let (used, unused): (Vec<_>, Vec<_>) =
        provider_schema::entries(document.root()).partition(|entry| words.contains(&*entry.type_name));
    if used.iter().any(|entry| entry.mode == Mode::Managed) {
        return replace_provider(files, &used).map(|()| Vec::new());
    }
    let resources = unused.iter().filter(|entry| entry.mode == Mode::Managed);
    let choices: Vec<_> = resources.map(|entry| entry.type_name.to_string()).collect();
    if choices.is_empty() {
        return Err(document.root().mismatch("the schema holds no resource"));
    }
    files.insert(SCHEMA_FILE.to_owned(), text.to_owned());
    Ok(choices)
}

/// Turns one resource of a waiting schema into Go, if it has that resource.
pub(super) fn choose_from_schema(files: &mut Files, type_name: &str) -> Result<(), Error> {
    let Some(text) = files.get(SCHEMA_FILE).cloned() else { return Ok(()) };
    let document = Document::parse(&text)?;
    let mut entries = provider_schema::entries(document.root());
    let chosen = entries.find(|entry| entry.mode == Mode::Managed && entry.type_name == type_name);
    chosen.map_or(Ok(()), |entry| replace_provider(files, &[entry]))
}

fn replace_provider(files: &mut Files, entries: &[Entry]) -> Result<(), Error> {
    let sources: Vec<String> = entries.iter().map(Entry::go_source).collect::<Result<_, _>>()?;
    let names =
        std::iter::once(Role::Provider.usual_file().to_owned()).chain(entries.iter().skip(1).map(Entry::file_name));
    files.remove(SCHEMA_FILE);
    files.extend(names.zip(sources));
    Ok(())
}
