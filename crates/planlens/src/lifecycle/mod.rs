//! What `terraform plan`, `apply` and `plan` again do with a whole module.

mod apply;
mod catalog;
mod host;
mod moves;
mod plan;
mod plausible;
mod release;
mod results;
mod settled;
mod stored;

use planlens_config::{Module, Phase};
use planlens_engine::{Diagnostic, Engine, Mode, Pass, Release, Resource, Trace, has_error};
use planlens_protocol::{Role, Scenario};
use planlens_source::Sources;

pub use plausible::plausible;
pub use release::requiring;
pub use settled::Settled;

use crate::import::{self, Inputs};
use crate::{Options, Plan, Report, Repository, State, StoredInstance};
use catalog::Catalog;
use host::{Session, Validation};
use results::Results;

/// A report without findings. `settled` stands in for the scenario's state.
pub fn simulate(repository: &Repository, scenario: &Scenario, options: &Options, settled: Option<Settled>) -> Report {
    let Inputs { sources, state, bare_state, applied, mut diagnostics, mut notes } = repository.read(&scenario.files);
    let Settled { mut state, unchanged } = settled.unwrap_or(Settled { state, unchanged: Default::default() });
    let release = release::choose(scenario.framework.as_deref(), &sources, &mut notes).unwrap_or_else(|problem| {
        diagnostics.push(problem);
        Release::NEWEST
    });
    let provider = repository.provider(&sources, release);
    let (mut module, problems) = Module::parse(&sources);
    // A configuration that goes with a fragment is usually an excerpt too.
    let configs = || sources.iter().filter(|file| Role::of(&file.name) == Role::Config);
    if provider.is_fragment() && configs().any(|file| file.text.contains("provider::")) && module.imply_providers() {
        notes.push("Terraform calls a provider's functions only if required_providers names that provider.".into());
    }
    let is_parsed = !has_error(&problems);
    diagnostics.extend(problems.into_iter().map(|problem| import::unless_misplaced(problem, &sources)));
    if is_parsed {
        diagnostics.extend(bare_state.and_then(|bare| adopt(bare, &module, &mut state).err()));
    }
    let results = Results::read(applied.as_deref(), options.invent_results).unwrap_or_else(|problem| {
        diagnostics.push(problem);
        Results::default()
    });

    let (plan, apply, trace) = if has_error(&diagnostics) {
        (Plan { diagnostics, ..Plan::default() }, None, Trace::default())
    } else {
        planlens_provider::with_shared_budget(|| {
            let catalog = Catalog::new(&provider, &sources, &state);
            let mut session =
                Session { engine: Engine::new(release), module: &module, catalog, refresh: options.refresh, unchanged };
            diagnostics.extend(session.check_schemas());
            if !has_error(&diagnostics) {
                diagnostics.extend(session.walk(Phase::Validate, Pass::Validation, &mut Validation).diagnostics);
            }
            let planned = plan::run(&mut session, Pass::Plan, &state, &results, &diagnostics);
            let apply = (results.asks_to_apply() && !planned.plan.failed()).then(|| {
                let mut applied = apply::run(&mut session, &planned, &results);
                if !has_error(&applied.diagnostics) {
                    applied.next_plan =
                        Some(plan::run(&mut session, Pass::NextPlan, &applied.state, &results, &diagnostics).plan);
                }
                applied
            });
            notes.extend(session.catalog.notes());
            (planned.plan, apply, session.engine.trace)
        })
    };
    notes.extend(provider.notes());
    let kinds = plan.resources.chunk_by(|a, b| a.address.type_name == b.address.type_name);
    notes.extend(kinds.filter_map(|alike| identity_note(&alike[0].change.resource, &sources)));
    Report {
        sources,
        release,
        plan,
        apply,
        trace,
        findings: Vec::new(),
        notes,
        provider,
        module: is_parsed.then_some(module),
    }
}

fn identity_note(resource: &Resource, sources: &Sources) -> Option<String> {
    let has_identity = sources.get(resource.span?.file)?.text.contains(") IdentitySchema(");
    has_identity
        .then(|| format!("The identity of {} is not simulated, and neither are its checks.", resource.type_name))
}

/// A state that names no resource serves the configuration's only one.
fn adopt(bare: StoredInstance, module: &Module, state: &mut State) -> Result<(), Diagnostic> {
    let managed = || module.resources.iter().filter(|block| block.address.mode == Mode::Managed);
    let own: Vec<_> = managed().filter(|block| !catalog::is_builtin(&block.address)).collect();
    let candidates = if own.is_empty() { managed().collect() } else { own };
    let [block] = candidates[..] else {
        let detail = format!(
            "The state is a bare object of attributes, which needs exactly one resource block to belong to. The \
             configuration has {}. Use a whole terraform.tfstate instead.",
            candidates.len()
        );
        return Err(Diagnostic::unusable("Which resource is this the state of?", detail).at(bare.span));
    };
    state.instances.insert(block.address.clone(), StoredInstance { provider: block.provider.source.clone(), ..bare });
    Ok(())
}
