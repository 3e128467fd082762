//! The chain of causes behind a planned value, or behind the action.

use planlens_engine::{Call, Outcome, Pass, Reason, Stage, Step, StepId};
use planlens_source::Span;
use planlens_value::{Hop, Key, Kind, Origin, Path, Type, Value};

use super::history::{History, first_within};
use crate::Report;

/// A chain through a long line of resources is cut here.
const LONGEST: usize = 40;

/// Backticks in the sentences enclose names and paths. None of them quotes a value.
#[derive(Default)]
pub struct Why {
    pub address: String,
    pub headline: String,
    /// Each is the cause of the one before it.
    pub causes: Vec<Link>,
    /// What else bears on the path, such as a modifier that was never called.
    pub besides: Vec<Link>,
}

#[derive(Clone)]
pub struct Link {
    pub text: String,
    pub step: Option<StepId>,
    pub span: Option<Span>,
}

/// Why a path has its value at the end of a call. For the root of a resource, why the action is what it is.
pub fn why(report: &Report, call: u32, path: &Path) -> Why {
    let history = History::new(report, call);
    let mut chain = Chain { report, links: Vec::new() };
    let decision = history.steps().rfind(|(_, step)| step.stage == Stage::Action && step.path.is_root());
    let headline = match decision.filter(|_| path.is_root()) {
        Some((_, step)) => {
            chain.action(&history, step);
            report.trace.sentence(step)
        }
        None => chain.value(&history, path),
    };
    let is_told = |id: StepId| chain.links.iter().any(|link| link.step == Some(id));
    let others = history.steps().filter(|(id, step)| !path.is_root() && bears_on(step, path) && !is_told(*id));
    let besides = others.take(LONGEST).map(|(id, _)| link(report, id)).collect();
    Why { address: history.call.address.to_string(), headline, causes: chain.links, besides }
}

/// For `status.version`, `demo_cluster.x.status.version`, `demo_cluster.x` or `output.name`: one answer for each
/// instance that has the path.
pub fn explain(report: &Report, wanted: &str) -> Result<Vec<Why>, String> {
    if let Some(output) = report.plan.outputs.iter().find(|output| wanted.strip_prefix("output.") == Some(&output.name))
    {
        let mut chain = Chain { report, links: Vec::new() };
        chain.origin_of(&output.after);
        let headline = format!("`{wanted}` {}.", condition(&output.after));
        return Ok(vec![Why { address: wanted.into(), headline, causes: chain.links, besides: Vec::new() }]);
    }
    // `terraform_data` has an `id` too, which is meant only if its address is given.
    let is_meant = |call: &Call| {
        call.resource
            .as_ref()
            .is_some_and(|resource| resource.uses_framework || wanted.starts_with(call.address.as_str()))
    };
    let calls = (0..).zip(&report.trace.calls).filter(|(_, call)| call.pass == Pass::Plan && is_meant(call));
    let mut answers: Vec<Why> = Vec::new();
    for (index, call) in calls {
        let text = match wanted.strip_prefix(call.address.as_str()) {
            Some(rest) if rest.is_empty() || rest.starts_with('.') => rest.trim_start_matches('.'),
            _ => wanted,
        };
        let Some(path) = resolve(&History::new(report, index), text) else { continue };
        // The action is decided in the first call of a replacement, and the values in the second.
        if !(call.is_replacement && path.is_root()) {
            answers.pop_if(|first| call.is_replacement && first.address == call.address);
            answers.push(why(report, index, &path));
        }
    }
    if answers.is_empty() {
        return Err(format!(
            "Nothing that was planned has the path {wanted}. Write it as in rules[0].id or demo_vm.x.name."
        ));
    }
    Ok(answers)
}

/// The path that is spelled so in a call's plan.
fn resolve(history: &History, text: &str) -> Option<Path> {
    let (mut path, mut ty) = (Path::root(), history.call.resource.as_ref()?.schema.ty().clone());
    let dotted = format!(".{text}");
    let mut rest = if text.is_empty() { "" } else { dotted.as_str() };
    while !rest.is_empty() {
        let value = history.plan.at_place(&path).filter(|value| value.is_present());
        let spelled = |key: &Key| {
            rest.strip_prefix(&key.to_string()).filter(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        let mut options: Vec<(Key, Type)> =
            value.iter().flat_map(|value| value.children()).map(|(key, child)| (key, child.ty())).collect();
        options.extend(
            ty.as_object()
                .iter()
                .flat_map(|object| object.iter())
                .map(|(name, ty)| (Key::Attribute(name.clone()), ty.clone())),
        );
        let (key, child, after) =
            options.into_iter().find_map(|(key, ty)| spelled(&key).map(|after| (key, ty, after)))?;
        (path, ty, rest) = (path.child(key), child, after);
    }
    Some(path)
}

fn link(report: &Report, id: StepId) -> Link {
    let step = &report.trace.steps[id as usize];
    let span = step.effects.as_ref().and_then(|effects| effects.returned_at).or(step.span);
    Link { text: report.trace.sentence(step), step: Some(id), span }
}

fn condition(value: &Value) -> &'static str {
    match value.kind() {
        Kind::Null(_) => "is null",
        Kind::Unknown(_) => "is unknown",
        Kind::NotSimulated(_) => "is not simulated",
        _ if value.has_unknown() => "holds an unknown",
        _ => "is known",
    }
}

/// Whether a step that did not decide a path's value is still worth telling.
fn bears_on(step: &Step, path: &Path) -> bool {
    let above = step.stage == Stage::Modifiers && step.writes() && path.is_within(&step.path);
    let is_routine = matches!(step.reason, Reason::Passed | Reason::CarriedOver | Reason::StartsFromConfig);
    above || step.path.same_place(path) && (!is_routine || step.outcome == Outcome::Failed)
}

struct Chain<'r> {
    report: &'r Report,
    links: Vec<Link>,
}

impl Chain<'_> {
    fn tell(&mut self, text: String, step: Option<StepId>, span: Option<Span>) {
        self.links.push(Link { text, step, span });
    }

    fn action(&mut self, history: &History, decision: &Step) {
        if let Some(cause) = decision.cause {
            let told = self.links.len();
            self.follow(cause);
            let forcing = &history.step(cause).path;
            if history.step(cause).reason == Reason::ReplacePathKept && self.links.len() <= told + 2 {
                self.value(history, forcing);
            }
            return;
        }
        let differs = |(key, new): &(Key, &Value)| history.state.child(key).is_some_and(|old| !old.raw_equals(new));
        let changed: Vec<_> = history.plan.children().filter(differs).collect();
        // What only turned unknown is a consequence, unless nothing else changes.
        if let Some((key, _)) = changed.iter().find(|(_, new)| !new.is_unknown()).or(changed.first()) {
            let trigger =
                history.steps().find(|(_, step)| step.reason == Reason::DiffersFromState).map(|(_, step)| &step.path);
            let top = Path::root().child(key.clone());
            let path = trigger.filter(|path| path.is_within(&top)).unwrap_or(&top);
            self.tell(format!("`{path}` differs from its prior value."), None, history.config_span(path));
            self.value(history, path);
        }
    }

    /// Tells how a path got its value, and gives the headline.
    fn value(&mut self, history: &History, path: &Path) -> String {
        let name = if path.is_root() { "The result".into() } else { format!("`{path}`") };
        let Some(value) = history.planned(path) else { return format!("{name} is not in the plan.") };
        let headline = format!("{name} {}.", condition(value));
        if value.is_present() && value.has_unknown() {
            let inner = history.call.veiled(&first_within(value, path, Value::has_unknown));
            self.tell(format!("`{inner}` is unknown."), None, None);
            self.value(history, &inner);
            return headline;
        }
        let Some(id) = history.last_writer(path) else { return headline };
        let writer = history.step(id);
        let holder =
            path.ancestors().filter(|above| history.planned(above).is_some_and(|held| !held.is_present())).last();
        let holder =
            holder.or((!writer.after.is_present()).then_some(&writer.path)).filter(|above| !above.same_place(path));
        if let Some(parent) = holder.filter(|parent| !parent.is_root()) {
            let verb =
                if history.planned(parent).is_some_and(Value::is_present) { "was made so" } else { condition(value) };
            self.tell(
                format!("Its parent `{parent}` {verb}."),
                Some(id),
                history.attribute(parent).and_then(|a| a.span),
            );
        }
        match writer.reason {
            Reason::StartsFromConfig => self.configured(history, holder.unwrap_or(path), value, id),
            _ => self.follow(id),
        }
        headline
    }

    fn configured(&mut self, history: &History, path: &Path, value: &Value, start: StepId) {
        let ignored = |step: &Step| step.stage == Stage::IgnoreChanges && step.writes() && path.is_within(&step.path);
        if let Some((id, _)) = history.steps().find(|(_, step)| ignored(step)) {
            return self.follow(id);
        }
        let text = match (value.is_null(), history.attribute(path).is_some_and(|attribute| attribute.computed)) {
            (true, false) => format!("The configuration does not set `{path}`, and it is not computed."),
            (true, true) => format!("The configuration does not set `{path}`, and no later step gives it a value."),
            _ if value.is_unknown() => format!("The configuration sets `{path}` to an unknown."),
            _ => format!("The configuration sets `{path}`."),
        };
        self.tell(text, Some(start), history.config_span(path));
        self.origin_of(value);
    }

    fn follow(&mut self, mut id: StepId) {
        let trace = &self.report.trace;
        while self.links.len() < LONGEST {
            let step = &trace.steps[id as usize];
            self.links.push(link(self.report, id));
            match (step.cause, &step.reason) {
                (_, Reason::Deferred(_) | Reason::DiffersFromState) if step.before.has_unknown() => {
                    return self.origin_of(&step.before);
                }
                (_, Reason::NewResource) if trace.call_of(step).is_replacement => return self.replaced(id),
                (Some(cause), _) if cause < id => id = cause,
                _ => return,
            }
        }
    }

    /// Goes on from a step of a replacement's second plan to what forced that replacement.
    fn replaced(&mut self, id: StepId) {
        let steps = &self.report.trace.steps[..id as usize];
        let Some(decision) = steps.iter().rposition(|step| matches!(step.reason, Reason::Chosen(..))) else { return };
        self.tell(
            "The resource is replaced, so it is planned a second time, as a new one.".into(),
            Some(decision as StepId),
            None,
        );
        self.action(&History::new(self.report, steps[decision].call), &steps[decision]);
    }

    /// Follows an unknown back through the configuration, to the step in which it was born.
    fn origin_of(&mut self, value: &Value) {
        let first = value.first_unknown().and_then(|unknown| unknown.origin.as_ref());
        for Origin { hop, span, .. } in std::iter::successors(first, |origin| origin.earlier.as_deref()).take(LONGEST) {
            let text = match hop {
                Hop::Reference(name) => format!("It comes from `{name}`."),
                Hop::Function(name) => format!("`{name}` returns an unknown, given an unknown."),
                Hop::FunctionNotCalled(name) => {
                    format!("`{name}` is not called, because an argument holds an unknown that it does not allow.")
                }
                Hop::Step(id) => return self.born_in(*id),
            };
            self.tell(text, None, *span);
        }
    }

    fn born_in(&mut self, id: StepId) {
        let trace = &self.report.trace;
        let call = trace.call_of(&trace.steps[id as usize]);
        if call.resource.as_ref().is_some_and(|resource| !resource.uses_framework) {
            return self.tell(
                format!("`{}` has changes, so this is known only after apply.", call.address),
                Some(id),
                None,
            );
        }
        let first = self.links.len();
        self.follow(id);
        if let Some(link) = self.links.get_mut(first) {
            link.text = format!("In `{}`: {}", call.address, link.text);
        }
    }
}
