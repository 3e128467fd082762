//! The trace in the form in which it crosses to JavaScript, where `npm/plan.js` makes steps of it again.
//!
//! Most steps differ from an earlier one only in their call, path, cause and values. All else is written once, as a
//! model. So is each value with children, which many steps may hold.

use std::fmt::Write;
use std::hash::BuildHasher;
use std::mem::discriminant;
use std::rc::Rc;

use planlens_engine::{Call, Step};
use planlens_value::json::shown::{traced_json, write_traced};
use planlens_value::json::write_string;
use planlens_value::{Type, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{StepOutput, compact_json, step_output};
use crate::Report;

/// A JSON array of four: the calls, the models, the shared values and the cells. `npm/plan.js` gives their types.
pub fn packed_trace(report: &Report) -> String {
    let (models, shared, latest, found, cells) = Default::default();
    let mut packer = Packer { report, models, shared, latest, found, cells };
    let mut path = String::new();
    for step in &report.trace.steps {
        path.clear();
        _ = write!(path, "{}", step.path);
        packer.add(step, &path);
    }
    let call = |call: &Call| format!("[{},{}]", quoted(call.pass_name()), quoted(&call.address));
    let calls = Vec::from_iter(report.trace.calls.iter().map(call)).join(",");
    let (models, shared, cells) =
        (packer.models.join(","), packer.shared.join(","), packer.cells.trim_end_matches(','));
    format!("[[{calls}],[{models}],[{shared}],[{cells}]]")
}

struct Packer<'r> {
    report: &'r Report,
    models: Vec<String>,
    shared: Vec<String>,
    /// The last model of each sort, with its position.
    latest: FxHashMap<usize, (&'r Step, usize)>,
    /// The position of a shared value, by its address in memory.
    found: FxHashMap<usize, usize>,
    /// Each with a comma after it.
    cells: String,
}

impl<'r> Packer<'r> {
    fn add(&mut self, step: &'r Step, path: &str) {
        let model = self.model(step);
        for number in [Some(model), Some(step.call as usize), step.cause.map(|cause| cause as usize)] {
            self.write_number(number);
            self.cells.push(',');
        }
        write_string(&mut self.cells, path);
        self.cells.push(',');
        for value in [&step.before, &step.after] {
            self.write_value(step, value);
            self.cells.push(',');
        }
    }

    fn model(&mut self, step: &'r Step) -> usize {
        let line = step.effects.as_ref().and_then(|effects| effects.returned_at).or(step.span).map(|span| span.start);
        let sort = FxBuildHasher.hash_one((line, step.stage, step.outcome, discriminant(&step.reason))) as usize;
        if let Some((_, position)) = self.latest.get(&sort).filter(|(model, _)| are_alike(model, step)) {
            return *position;
        }
        let (reason, rest) = self.report.trace.words_around_path(step);
        let null = Value::null(Type::Dynamic);
        let model = step_output(self.report, 0, &Step { before: null.clone(), after: null, ..step.clone() });
        let rest = rest.as_deref().map_or_else(|| "null".into(), quoted);
        self.models.push(format!("[{},{rest}]", compact_json(&StepOutput { reason, ..model })));
        self.latest.insert(sort, (step, self.models.len() - 1));
        self.models.len() - 1
    }

    fn write_value(&mut self, step: &Step, value: &Value) {
        let shown = self.report.trace.call_of(step).masked(&step.path, value);
        let Some(items) = value.items() else { return write_traced(&mut self.cells, &shown) };
        let next = self.shared.len();
        // A value can be secret at one path and not at another.
        let is_plain = shown.deep_marks().is_empty();
        let position = if is_plain { *self.found.entry(Rc::as_ptr(items).addr()).or_insert(next) } else { next };
        if position == next {
            self.shared.push(traced_json(&shown));
        }
        self.cells.push('[');
        self.write_number(Some(position));
        self.cells.push(']');
    }

    fn write_number(&mut self, number: Option<usize>) {
        match number {
            Some(number) => self.cells.push_str(itoa::Buffer::new().format(number as i64)),
            None => self.cells.push_str("null"),
        }
    }
}

fn are_alike(a: &Step, b: &Step) -> bool {
    let same_effects = match (&a.effects, &b.effects) {
        (Some(a), Some(b)) => a.lines == b.lines && a.returned_at == b.returned_at && a.output == b.output,
        (a, b) => a.is_none() && b.is_none(),
    };
    same_effects && a.span == b.span && a.is_worded_as(b)
}

fn quoted(text: &str) -> String {
    let mut out = String::new();
    write_string(&mut out, text);
    out
}
