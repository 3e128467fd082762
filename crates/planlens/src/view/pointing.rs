//! From a place in the source to the step, path and values that it is about.

use std::rc::Rc;

use planlens_engine::{Call, Pass, Step, StepId, Subject};
use planlens_protocol::{Hover, Place, Role};
use planlens_source::{SourceFile, Span};
use planlens_value::{Key, Path};

use super::View;

/// A place in a file of the report.
struct Spot<'a> {
    file: &'a SourceFile,
    line: Span,
    byte: u32,
}

impl Spot<'_> {
    fn starts_on_line(&self, span: Span) -> bool {
        self.line.contains(Span { end: span.start, ..span })
    }

    /// None if the span is not on this line. Otherwise, less is closer.
    fn distance(&self, span: Span) -> Option<(bool, u32)> {
        let touches = span.file == self.line.file && span.start <= self.line.end && self.line.start <= span.end;
        let beside = !self.starts_on_line(span) && !(span.start..=span.end).contains(&self.byte);
        touches.then_some((beside, span.end - span.start))
    }

    fn word(&self) -> &str {
        let rest = self.file.text.get(self.byte as usize..).unwrap_or_default();
        rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
    }
}

impl View {
    fn spot(&self, place: &Place) -> Option<Spot<'_>> {
        let file: &Rc<SourceFile> = self.report.sources.iter().find(|file| *file.name == place.file)?;
        let mut lines = file.text.split_inclusive('\n');
        let start = lines.by_ref().take(place.at.line.checked_sub(1)? as usize).map(str::len).sum::<usize>();
        let line = lines.next()?.trim_end_matches(['\r', '\n']);
        let column = line.char_indices().nth(place.at.column.checked_sub(1)? as usize).map_or(line.len(), |(at, _)| at);
        Some(Spot { file, line: Span::new(file.id, start..start + line.len()), byte: (start + column) as u32 })
    }

    /// The step that ran or is declared on a line, or else the path that is declared or set there.
    pub(super) fn pointed_at(&self, place: &Place, current: StepId) -> (Option<StepId>, Option<String>) {
        let Some(spot) = self.spot(place) else { return (None, None) };
        let trace = &self.report.trace;
        let here = |step: &Step| {
            let ran = step.effects.iter().flat_map(|effects| &effects.lines);
            step.span.iter().filter(|_| step.actor.is_some()).chain(ran).any(|&span| spot.starts_on_line(span))
        };
        let steps = (0..).zip(&trace.steps).filter(|(_, step)| here(step));
        if let Some((id, _)) = steps.min_by_key(|&(id, step)| (id != current, trace.call_of(step).pass != Pass::Plan)) {
            return (Some(id), self.path_of(id));
        }
        let others = trace.calls.iter().filter(|call| call.pass == Pass::Plan && self.is_declared_at(call, &spot));
        let mut candidates = [current].into_iter().chain(others.filter_map(|call| call.steps.clone().last()).take(1));
        let found = candidates.find_map(|id| Some((id, self.node_at(&spot, id)?)));
        found.map(|(id, node)| (id, self.outline(id).nodes[node].text.clone())).unzip()
    }

    fn is_declared_at(&self, call: &Call, spot: &Spot) -> bool {
        let attributes = call.resource.iter().flat_map(|resource| resource.schema.root.attributes());
        let mut spans = attributes.flat_map(|attribute| {
            [attribute.span, self.config_span(call, &Path::root().attribute(attribute.name.clone()))]
        });
        spans.any(|span| span.and_then(|span| spot.distance(span)).is_some())
    }

    /// The innermost path of a step's resource that is declared or set at a spot.
    fn node_at(&self, spot: &Spot, id: StepId) -> Option<usize> {
        let call = self.report.trace.call_of(self.step(id));
        let schema = &call.resource.as_ref()?.schema;
        let outline = self.outline(id);
        let moment = self.moment(id);
        let in_go = Role::of(&spot.file.name) == Role::Provider;
        let mut found = Vec::new();
        let mut index = 0;
        while let Some(node) = outline.nodes.get(index) {
            let span = match in_go {
                true => schema.attribute_at(&node.path).and_then(|attribute| attribute.span),
                false => self.config_span(call, &moment.as_configured(&node.path)),
            };
            let distance = span.and_then(|span| spot.distance(span));
            found.extend(distance.map(|distance| (distance, index)));
            // Go may declare a child anywhere, but a configuration sets it within its parent.
            index = if in_go || distance.is_some() { index + 1 } else { node.end };
        }
        found.into_iter().min().map(|(_, index)| index)
    }

    pub(super) fn hover(&self, place: &Place, id: StepId, revealed: bool) -> Option<Hover> {
        let step = self.report.trace.steps.get(id as usize)?;
        let spot = self.spot(place)?;
        let outline = self.outline(id);
        let word = spot.word();
        let in_request = matches!(word, "req" | "resp" | "ConfigValue" | "StateValue" | "PlanValue");
        let is_named = |&node: &usize| {
            matches!(outline.nodes[node].path.last(), Some(Key::Attribute(name) | Key::Entry(name)) if name == word)
                && outline.nodes[node].parent.is_none_or(|parent| !outline.nodes[parent].is_masked(revealed))
        };
        let node = match in_request {
            true => outline.named(&step.path.to_string()),
            false => self.node_at(&spot, id).into_iter().chain(0..outline.nodes.len()).find(is_named),
        };
        let node = &outline.nodes[node?];
        let moment = self.moment(id);
        let names = match in_request {
            true => ["req.ConfigValue", "req.StateValue", "req.PlanValue", "resp.PlanValue"],
            false => ["config", "prior state", "plan before", "plan after"],
        };
        let values = [
            moment.after(Subject::Config, &node.path),
            moment.after(Subject::State, &node.path),
            moment.before(Subject::Plan, &node.path),
            moment.after(Subject::Plan, &node.path),
        ];
        let values = names.into_iter().zip(values).map(|(name, value)| (name.into(), value.cell(node, revealed)));
        Some(Hover { title: node.text.clone(), values: values.collect() })
    }
}
