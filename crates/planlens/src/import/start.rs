//! Starts a scenario for a resource that was picked from a list.

use planlens_engine::hooks::Effects;
use planlens_engine::{Mode, Provider, Release};
use planlens_protocol::{Files, Role};

use super::paste::choose_from_schema;
use super::starter::{provider_block, starter_config};
use crate::Repository;

/// Replaces the configuration, and drops a state that holds only other types. Gives a note on what was done, or on why
/// nothing was.
pub fn start(files: &mut Files, repository: &Repository, type_name: &str, release: Release) -> Result<String, String> {
    let mut started = files.clone();
    choose_from_schema(&mut started, type_name)
        .map_err(|error| format!("{type_name} cannot be written as Go: {error}."))?;
    let inputs = repository.read(&started);
    let provider = repository.provider(&inputs.sources, release);
    let resource = provider.resource(Mode::Managed, type_name, &mut Effects::default());
    let resource = resource.ok_or_else(|| format!("The schema of {type_name} could not be loaded."))?;

    let stored = inputs.state.instances.keys().find(|address| address.type_name == type_name);
    let keeps_state = stored.is_some() || inputs.bare_state.is_some();
    started.retain(|name, _| Role::of(name) == Role::Provider || keeps_state && Role::of(name) == Role::State);
    let provider_name = type_name.split('_').next().unwrap_or_default();
    let settings = provider.config_schema().and_then(|schema| provider_block(provider_name, &schema.root));
    let block = starter_config(&resource, stored.map_or("example", |address| &address.name), release);
    started.insert(Role::Config.usual_file().to_owned(), settings.unwrap_or_default() + &block);
    *files = started;
    Ok(format!("Wrote a configuration with the required arguments of {type_name}."))
}
