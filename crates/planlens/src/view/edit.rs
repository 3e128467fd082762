//! Changes to a scenario's text that take the engine's knowledge. Each error is a sentence for the visitor.

use planlens_engine::{Mode, Provider, has_error};
use planlens_protocol::{Edit, Edited, Files, Role, Scenario};

use super::{Session, View};
use crate::inserted::Inserted;
use crate::{Options, Report, Status, import};

/// For a fragment, which answers to any name.
const UNNAMED_RESOURCE: &str = "demo_thing";

impl Session {
    pub(super) fn edit(&self, scenario: Scenario, edit: Edit) -> Result<Edited, String> {
        match edit {
            Edit::Apply => self.apply(scenario),
            Edit::SetInput { address, path, to } => {
                View::new(self.run(&scenario, &Options::default())).set_input(scenario, &address, &path, to)
            }
            Edit::Import(files) => import_all(scenario, &files),
            Edit::Paste { file, text } => paste(scenario, file, text),
            Edit::Start { resource } => self.start(scenario, resource),
        }
    }

    pub(super) fn resources(&self, scenario: &Scenario) -> Result<Vec<String>, String> {
        let report = self.run(scenario, &Options::default());
        let names = resource_names(&report);
        match report.diagnostics().find(|diagnostic| diagnostic.is_error()) {
            _ if !names.is_empty() => Ok(names),
            Some(error) => Err(format!("{}: {}", error.summary, error.detail)),
            None => Err("These files hold no terraform-plugin-framework resource. SDKv2 is not simulated.".into()),
        }
    }

    fn start(&self, mut scenario: Scenario, resource: Option<String>) -> Result<Edited, String> {
        let report = self.run(&scenario, &Options::default());
        let mut choices = resource.map_or_else(|| resource_names(&report), |chosen| vec![chosen]);
        if choices.len() > 1 {
            return Ok(Edited { scenario, choices, ..Edited::default() });
        }
        let resource = choices.pop().unwrap_or(UNNAMED_RESOURCE.into());
        let note = import::start(&mut scenario.files, &self.provider.repository, &resource, report.release)?;
        Ok(Edited { scenario, note, ..Edited::default() })
    }

    /// What the API returned stays with the round that was applied.
    fn apply(&self, mut scenario: Scenario) -> Result<Edited, String> {
        let report = self.run(&scenario, &Options { invent_results: true, ..Options::default() });
        let applied = report.apply.as_ref().filter(|_| report.status() != Status::Unusable);
        let applied = applied.ok_or("Only a plan that succeeds can be applied.")?;
        let mut next = scenario.clone();
        scenario.files.insert(Role::Applied.usual_file().into(), applied.returned.clone());
        if has_error(&applied.diagnostics) {
            let note = "The apply fails, so the state stays as it was. What the API returned is under API result.";
            return Ok(Edited { scenario, note: note.into(), ..Edited::default() });
        }
        next.files.retain(|name, _| !matches!(Role::of(name), Role::State | Role::Applied));
        next.files.insert(Role::State.usual_file().into(), import::write_state(&applied.state));
        let note = "Applied: the result is now the state. Change the config to plan again.".into();
        Ok(Edited { scenario, next_round: Some(next), note, choices: Vec::new() })
    }
}

fn resource_names(report: &Report) -> Vec<String> {
    let mut names: Vec<_> = report.provider.type_names(Mode::Managed).iter().map(ToString::to_string).collect();
    tiny_sort::stable::sort(&mut names);
    names
}

/// Go and configuration come first, because a provider's schema is read for what the configuration uses.
fn import_all(scenario: Scenario, files: &Files) -> Result<Edited, String> {
    let mut edited = Edited { scenario, ..Edited::default() };
    let (json, other): (Vec<_>, Vec<_>) = files.iter().partition(|(name, _)| name.ends_with(".json"));
    let mut notes = Vec::new();
    for (name, text) in other.into_iter().chain(json) {
        match import::import(&mut edited.scenario.files, name, text) {
            Ok(imported) => {
                notes.push(imported.note);
                edited.choices.extend(imported.choices);
            }
            Err(cause) if files.len() == 1 => return Err(cause),
            Err(cause) => notes.push(cause),
        }
    }
    Ok(Edited { note: notes.join(" "), ..edited })
}

/// Text stays in the editor that it was pasted into, unless it has to be moved or taken apart.
fn paste(mut scenario: Scenario, file: String, text: String) -> Result<Edited, String> {
    let imported = import_all(scenario.clone(), &[(String::new(), text.clone())].inserted());
    let is_whole = |edited: &Edited| {
        let same_syntax = |name: &str| name.ends_with(".json") == file.ends_with(".json");
        let mut files = edited.scenario.files.iter();
        files.any(|(name, kept)| *kept == text && Role::of(name) == Role::of(&file) && same_syntax(name))
    };
    match imported {
        imported if file.is_empty() => imported,
        Ok(edited) if !is_whole(&edited) => Ok(edited),
        _ => {
            scenario.files.insert(file, text);
            Ok(Edited { scenario, ..Edited::default() })
        }
    }
}
