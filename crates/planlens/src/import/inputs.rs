//! A scenario's files, made ready for planning.

use std::rc::Rc;

use planlens_engine::{Diagnostic, Severity};
use planlens_protocol::{Files, MAX_FILE_BYTES, MAX_TOTAL_BYTES, Role};
use planlens_source::{SourceFile, Sources, Span};
use planlens_value::json::Document;

use super::form::{Form, StateForm};
use super::quoting::Quoting;
use super::{StateInput, json_problem, provider_schema, read_state};
use crate::{State, StoredInstance};

#[derive(Default)]
pub struct Inputs {
    /// The files, and the Go or configuration that any of them stands for under another name.
    pub sources: Sources,
    pub state: State,
    /// A state that names no resource. It serves the configuration's only one.
    pub bare_state: Option<StoredInstance>,
    /// What the API returns, unless the file is absent or blank.
    pub applied: Option<Rc<SourceFile>>,
    pub diagnostics: Vec<Diagnostic>,
    /// Sentences on how files were read that the user might not expect.
    pub notes: Vec<String>,
}

pub fn read(files: &Files) -> Inputs {
    read_after(Sources::default(), files)
}

/// `sources` are files that have been read before.
pub(crate) fn read_after(sources: Sources, files: &Files) -> Inputs {
    let mut inputs = Inputs { sources, ..Inputs::default() };
    if let Err(problem) = inputs.read(files) {
        inputs.diagnostics.push(problem);
    }
    inputs
}

/// `what` is a file's name, or words for all of them.
pub fn too_large(what: &str, limit: usize) -> Diagnostic {
    Diagnostic::unusable("Input past a limit", format!("{what} is larger than the limit of {} MiB.", limit >> 20))
}

pub fn not_utf8(name: &str, bytes: &[u8]) -> Diagnostic {
    let cause = match bytes {
        [b'P', b'K', 3, 4, ..] => "is an archive, as a saved plan is. Give the output of `terraform show -json` for it",
        _ if bytes.windows(3).take(12).any(|three| matches!(three, [0, b'\t'..=b'~', 0])) => {
            "is UTF-16, which is what PowerShell's > writes. Save it as UTF-8"
        }
        _ => "is not UTF-8 text. Save it as UTF-8",
    };
    Diagnostic::unusable("Unsupported text encoding", format!("{name} {cause}."))
}

/// Refuses what no reader should be given.
pub(super) fn check_text(name: &str, text: &str) -> Result<(), Diagnostic> {
    match text {
        _ if text.len() > MAX_FILE_BYTES => Err(too_large(name, MAX_FILE_BYTES)),
        // UTF-16 that was read as UTF-8 has a NUL beside each letter.
        _ if text.bytes().take(12).any(|byte| byte == 0) => Err(not_utf8(name, text.as_bytes())),
        _ => Ok(()),
    }
}

/// A syntax error in a configuration, or a better one if the file holds something else altogether.
pub(crate) fn unless_misplaced(problem: Diagnostic, sources: &Sources) -> Diagnostic {
    let file = problem.span.and_then(|span| sources.get(span.file)).filter(|file| file.name.ends_with(".tf"));
    let file = file.filter(|_| problem.severity == Severity::Unusable);
    if let Some(quoting) = file.and_then(|file| Quoting::of(&file.text)) {
        return quoting.problem().at(problem.span);
    }
    let detail = match file.and_then(|file| Form::of_content(&file.text)) {
        Some(Form::Go) => "This looks like Go, which belongs in a file such as provider.go.",
        Some(Form::State(_)) => "This looks like a state, which belongs in terraform.tfstate.",
        Some(Form::ConfigJson) => "This is JSON, so the file's name must end in .tf.json.",
        Some(Form::Printout) => "This is what Terraform prints for people. Give the resource's block as it is written.",
        _ => return problem,
    };
    Diagnostic::unusable("Not a configuration", detail).at(problem.span)
}

impl Inputs {
    fn read(&mut self, files: &Files) -> Result<(), Diagnostic> {
        if files.values().map(String::len).sum::<usize>() > MAX_TOTAL_BYTES {
            return Err(too_large("The scenario, with the provider's source,", MAX_TOTAL_BYTES));
        }
        for (name, text) in files {
            // Only its name is kept, so that nothing goes on to parse it.
            check_text(name, text).map_err(|problem| problem.at(Span::new(self.sources.add(name, "").id, 0..0)))?;
        }
        let (mut states, mut schemas, mut unused) = (Vec::new(), Vec::new(), Vec::new());
        let mut has_go = false;
        for (name, text) in files {
            let file = self.sources.add(name, text.as_str());
            let named = Form::of_name(name);
            let is_state_name = named.is_some() || ["state", "attr"].iter().any(|word| name.contains(word));
            match named.or_else(|| Form::of_content(&file.text)) {
                _ if file.text.trim().is_empty() || name.ends_with(".backup") => {}
                Some(Form::Applied) if named.is_some() => self.applied = Some(file),
                Some(Form::Applied) => unused.push(file),
                Some(Form::ProviderSchema) => schemas.push(file),
                // Any JSON object could be attributes, so those must be named as such.
                Some(Form::State(StateForm::Attributes) | Form::Printout) if !is_state_name => unused.push(file),
                Some(Form::State(_) | Form::Printout) => states.push(file),
                Some(form) => {
                    has_go |= form == Form::Go;
                    // Loose Go may stand among prose, so its parser would pass over the marked lines in silence.
                    let is_loose = form == Form::Go && !name.contains('/');
                    if let Some(quoting) = is_loose.then(|| Quoting::of_go(&file.text)).flatten() {
                        self.diagnostics.push(quoting.problem().at(Span::new(file.id, 0..0)));
                    }
                    if let Some(ending) = form.ending().filter(|_| named.is_none()) {
                        self.sources.add(&format!("{name}{ending}"), file.text.clone());
                    }
                }
                None => unused.push(file),
            }
        }
        if states.is_empty() {
            let note = |file: &Rc<SourceFile>| {
                format!("{} is not used. If it holds a resource's attributes, name it terraform.tfstate.", file.name)
            };
            self.notes.extend(unused.iter().filter(|file| file.name.ends_with(".json")).map(note));
        }
        self.read_state(&states)?;
        schemas.iter().filter(|_| !has_go).try_for_each(|file| self.read_provider_schema(file))
    }

    fn read_state(&mut self, states: &[Rc<SourceFile>]) -> Result<(), Diagnostic> {
        let usual = Role::State.usual_file();
        let file = match (states.iter().find(|file| *file.name == *usual), states) {
            (Some(file), _) | (None, [file]) => file,
            (None, []) => return Ok(()),
            (None, [first, second, ..]) => {
                let (first, second) = (&first.name, &second.name);
                let detail = format!("Both {first} and {second} hold a state. Name the one to use {usual}.");
                return Err(Diagnostic::unusable("More than one state", detail));
            }
        };
        match read_state(file)? {
            StateInput::Whole(state) => self.state = state,
            StateInput::Bare(instance) => self.bare_state = Some(instance),
        }
        Ok(())
    }

    /// Adds Go for the types that the configuration or the state mentions.
    fn read_provider_schema(&mut self, file: &SourceFile) -> Result<(), Diagnostic> {
        let problem = |error| json_problem(&error, Span::new(file.id, 0..file.text.len()));
        let document = Document::parse(&file.text).map_err(problem)?;
        let texts = self.sources.iter().map(|file| (&*file.name, &*file.text));
        let mut wanted = provider_schema::words_in_config(texts);
        wanted.extend(self.state.instances.keys().map(|address| address.type_name.clone()));
        for entry in provider_schema::entries(document.root()).filter(|entry| wanted.contains(&*entry.type_name)) {
            self.sources.add(&entry.file_name(), entry.go_source().map_err(problem)?);
        }
        self.notes.push(format!("{} {}", file.name, provider_schema::CAVEAT));
        Ok(())
    }
}

impl Form {
    /// The end of a name under which the crate that reads this form finds it.
    fn ending(self) -> Option<&'static str> {
        match self {
            Self::Go => Some(".go"),
            Self::Config => Some(".tf"),
            Self::ConfigJson => Some(".tf.json"),
            _ => None,
        }
    }
}
