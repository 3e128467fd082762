//! Tries every resource of a provider, to tell how much of it can be simulated.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

use planlens::{Options, Report, Repository, ResourceChange, Status, import};
use planlens_config::edit;
use planlens_engine::hooks::Effects;
use planlens_engine::{Attribute, Diagnostic, Mode, Provider};
use planlens_protocol::{Files, Role, Scenario};
use planlens_source::{Sources, Span};
use planlens_value::{Kind, Number, Path, Type, Value};

/// How many arguments are tried, in search of a change that the resource accepts.
const MAX_EDITS: usize = 4;
const MAX_NAMES_SHOWN: usize = 20;

/// Why a resource did not go through.
struct Shortfall {
    stage: &'static str,
    /// What could not be run, or the titles of errors, each with its place.
    causes: Vec<(String, String)>,
}

/// A line for each resource that falls short, the commonest causes, and the totals.
pub fn measure(files: Files, only: Option<&str>) -> Result<String, Diagnostic> {
    let repository = Repository::new(files);
    let Report { provider, sources, release, .. } = repository.run(&Scenario::default(), &Options::default());
    let mut names = provider.type_names(Mode::Managed);
    names.retain(|name| only.is_none_or(|wanted| name.contains(wanted)));
    if names.is_empty() {
        return Err(Diagnostic::unusable("No resource found", "No Go here declares such a framework resource."));
    }

    let syntax_errors = if only.is_none() { provider.syntax_errors() } else { Vec::new() };
    let mut text = String::new();
    for error in &syntax_errors {
        _ = writeln!(text, "syntax: {} {}", error.detail, place(&sources, error.span));
    }
    if let Some(gap) = provider.listing_gap() {
        _ = writeln!(text, "list of resources: {} {}", gap.name, place(&sources, gap.span));
    }

    let (mut counts, mut loaded, mut passed) = (BTreeMap::<_, usize>::new(), 0, 0);
    for name in &names {
        let outcome = load(&*provider, &sources, name).and_then(|()| {
            loaded += 1;
            let mut scenario = Scenario::default();
            import::start(&mut scenario.files, &repository, name, release)
                .map_err(|note| Shortfall { stage: "start", causes: vec![(note, String::new())] })?;
            exercise(&repository, scenario)
        });
        let Err(Shortfall { stage, mut causes }) = outcome else {
            passed += 1;
            continue;
        };
        causes.sort();
        causes.dedup_by(|a, b| a.0 == b.0);
        for (cause, place) in causes {
            _ = writeln!(text, "{name}: {stage}: {cause} {place}");
            *counts.entry(cause).or_default() += 1;
        }
    }

    let mut commonest: Vec<_> = counts.into_iter().collect();
    commonest.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    text.extend(commonest.iter().take(MAX_NAMES_SHOWN).map(|(cause, count)| format!("{count:5} {cause}\n")));
    let (errors, total) = (syntax_errors.len(), names.len());
    _ = writeln!(
        text,
        "{errors} syntax errors, {total} resources, {loaded} schemas loaded in full, {passed} through create, apply and \
         update"
    );
    Ok(text)
}

fn load(provider: &dyn Provider, sources: &Sources, name: &str) -> Result<(), Shortfall> {
    let mut effects = Effects::default();
    let resource = provider.resource(Mode::Managed, name, &mut effects);
    let gap =
        resource.as_ref().map_or(effects.missing.as_ref(), |it| planlens_provider::first_missing(&it.schema.root));
    if resource.is_some() && gap.is_none() && !effects.failed() {
        return Ok(());
    }
    let errors = effects.diagnostics.iter().map(|error| (error.detail.clone(), place(sources, error.span)));
    let gaps = gap.map(|gap| (gap.name.to_string(), place(sources, gap.span)));
    Err(Shortfall { stage: "schema", causes: errors.chain(gaps).collect() })
}

/// Creates the resource, applies that with invented results, and plans a change of one argument.
fn exercise(repository: &Repository, mut scenario: Scenario) -> Result<(), Shortfall> {
    let created = repository.run(&scenario, &Options { invent_results: true, ..Options::default() });
    judge(&created, "create and apply")?;
    let (Some(applied), Some(change)) = (&created.apply, created.plan.resources.first()) else {
        return Err(Shortfall {
            stage: "create and apply",
            causes: vec![("nothing was planned".into(), String::new())],
        });
    };
    scenario.files.insert(Role::State.usual_file().into(), import::write_state(&applied.state));

    // A resource with no argument to change has had its second plan after the apply.
    let mut outcome = Ok(());
    for (file, text) in edits(&created, change).take(MAX_EDITS) {
        scenario.files.insert(file.to_string(), text);
        let updated = repository.run(&scenario, &Options::default());
        outcome = judge(&updated, "update");
        if updated.status() != Status::Fails {
            break;
        }
    }
    outcome
}

/// Configurations that each change one argument. Those with the fewest validators and modifiers come first.
fn edits<'a>(report: &'a Report, planned: &'a ResourceChange) -> impl Iterator<Item = (Rc<str>, String)> + 'a {
    let attributes = planned.change.resource.schema.root.attributes().iter();
    let mut arguments: Vec<&Attribute> =
        attributes.filter(|it| (it.required || it.optional) && !it.write_only).collect();
    arguments.sort_by_key(|it| (it.validators.len() + usize::from(it.ty.has_custom()), it.modifiers.len()));
    arguments.into_iter().filter_map(move |argument| {
        let value = another(&planned.change.after.get(&argument.name)?.unmarked())?;
        let path = Path::root().attribute(argument.name.clone());
        let block = report.module.as_ref()?.resource(&planned.address)?;
        edit::set(&report.sources, block, &path, &edit::to_hcl(&value))?.apply(&report.sources)
    })
}

/// A value that is like this one, but differs from it.
fn another(value: &Value) -> Option<Value> {
    Some(match (value.kind(), value.type_ref()) {
        (Kind::String(text), _) => Value::string(match text.strip_suffix(|last: char| last.is_ascii_alphanumeric()) {
            Some(start) => format!("{start}{}", if text.ends_with('2') { 3 } else { 2 }),
            None => format!("{text}2"),
        }),
        (Kind::Number(number), _) => Value::number(number.plus(&Number::from(1)).ok()?),
        (_, Type::Bool) => Value::bool(value.as_bool() != Some(true)),
        (_, Type::String) => Value::string("changed"),
        (_, Type::Number) => Value::number(1),
        _ => return None,
    })
}

fn judge(report: &Report, stage: &'static str) -> Result<(), Shortfall> {
    let errors = report.diagnostics().filter(|diagnostic| diagnostic.is_error()).map(|error| {
        let detail: String = error.detail.replace('\n', " ").chars().take(200).collect();
        (error.summary.clone(), format!("{} {detail}", place(&report.sources, error.span)))
    });
    let gaps = report
        .trace
        .unresolved
        .iter()
        .map(|gap| (gap.missing.name.to_string(), place(&report.sources, gap.missing.span)));
    if report.status() == Status::Planned {
        Ok(())
    } else {
        Err(Shortfall { stage, causes: errors.chain(gaps).collect() })
    }
}

fn place(sources: &Sources, span: Option<Span>) -> String {
    let file = span.and_then(|span| Some((sources.get(span.file)?, span.start)));
    file.map(|(file, byte)| format!("({}:{})", file.name, file.position(byte).line)).unwrap_or_default()
}
