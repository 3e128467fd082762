//! The tree, the map and the selected path, for one query.

use planlens_engine::{Attribute, Call, Pass, StepId, Subject};
use planlens_protocol::{Frame, Map, MapColumn, MapRow, Page, PathDetail, Query, Role, Selection, TreeRow, Window};
use planlens_source::Span;
use planlens_value::json::Document;
use planlens_value::{Key, Marks, Path};

use super::View;
use super::moment::{Found, Moment, shown_path};
use super::outline::Node;
use super::steps::{Listed, page};
use crate::insight::beneath;

impl View {
    pub(super) fn frame(&self, query: &Query) -> Frame {
        let Some(selected) = self.select(query) else { return Frame::default() };
        let id = selected.step;
        let listed = self.listed(query.filter.hide_unchanged_steps, id);
        let outline = self.outline(id);
        let columns = self.map_columns(&listed, id, query.map_columns);
        let moments = self.keep_moments(&columns.items.iter().map(|column| column.step.id).collect::<Vec<_>>());
        let moment = self.moment(id);
        let rows = self.visible_nodes(id, &moment, query);
        let node = selected.path.and_then(|path| outline.named(&path));
        // A path that is folded away is represented by its nearest parent in view.
        let row = node.and_then(|node| outline.ancestors(node).find_map(|node| rows.binary_search(&node).ok()));
        let tree_row = |&index: &usize| {
            let [config, state, plan] = [Subject::Config, Subject::State, Subject::Plan]
                .map(|side| moment.side(side, &outline.nodes[index], query.revealed));
            TreeRow { label: outline.label(index, &query.filter.collapsed, query.revealed), config, state, plan }
        };
        let map_row = |&index: &usize| MapRow {
            label: outline.label(index, &query.filter.collapsed, query.revealed),
            cells: moments.iter().map(|moment| moment.map_cell(&outline.nodes[index], query.revealed)).collect(),
        };
        let path =
            row.map(|row| self.path_detail(&listed, id, &moment, &outline.nodes[rows[row]], tree_row(&rows[row])));
        Frame {
            selection: Selection { step: Some(id), path: path.as_ref().map(|path| path.row.label.path.clone()) },
            chosen: selected.is_chosen,
            step: Some(self.step_detail(&listed, id)),
            path,
            steps: self.step_list(&listed, query.steps, id).into(),
            tree: page(&rows, query.tree, row, tree_row).into(),
            map: Map { columns, rows: page(&rows, query.map_rows, row, map_row) }.into(),
            label_length: outline.label_length,
            has_secrets: outline.nodes.iter().any(|node| node.marks.contains(Marks::SECRET)),
        }
    }

    /// A path is unchanged if its plan equals its state, and did before this step too.
    pub(super) fn visible_nodes(&self, id: StepId, moment: &Moment, query: &Query) -> Vec<usize> {
        self.outline(id).visible(&query.filter, query.revealed, |node| {
            let [state, plan] = [Subject::State, Subject::Plan].map(|side| moment.after(side, &node.path));
            let unset = matches!((state, plan), (Found::Nothing, Found::Value(value) | Found::Beneath(value, _)) if value.is_null());
            !unset && plan.differs(state) || plan.differs(moment.before(Subject::Plan, &node.path))
        })
    }

    /// The listed steps of the selected step's resource.
    fn map_columns(&self, listed: &Listed, id: StepId, window: Window) -> Page<MapColumn> {
        let calls = listed.0.chunk_by(|&a, &b| self.step(a).call == self.step(b).call);
        let steps = calls.filter(|ids| self.address(ids[0]) == self.address(id)).collect::<Vec<_>>().concat();
        page(&steps, window, steps.binary_search(&id).ok(), |&step| MapColumn {
            step: self.step_row(listed, step),
            stage: self.step(step).stage.title().into(),
        })
    }

    /// During an apply, the name in `applied.json` of the attribute that a path starts with.
    fn returned_span(&self, call: &Call, path: &Path) -> Option<Span> {
        let mut files = self.report.sources.iter().filter(|_| call.pass == Pass::Apply);
        let file = files.find(|file| Role::of(&file.name) == Role::Applied)?;
        let document = Document::parse(&file.text).ok()?;
        let (_, returned) = document.root().entries().find(|(address, _)| **address == *call.address)?;
        let Key::Attribute(wanted) = *path.keys().first()? else { return None };
        let (name, _) = returned.members().find(|(name, _)| name.as_str().is_some_and(|name| *name == **wanted))?;
        Some(Span::new(file.id, name.bytes()))
    }

    fn path_detail(&self, listed: &Listed, id: StepId, moment: &Moment, node: &Node, row: TreeRow) -> PathDetail {
        let trace = &self.report.trace;
        let call = trace.call_of(self.step(id));
        let along = call.resource.as_ref().map(|resource| resource.schema.attributes_along(&node.path));
        let along = along.unwrap_or_default();
        let own = along.last().filter(|last| node.path.last() == Some(&Key::Attribute(last.name.clone())));
        let changes_it = |&earlier: &StepId| {
            let step = self.step(earlier);
            let path = shown_path(call, step);
            let within = |value| beneath(value, &node.path.keys()[path.depth()..]);
            step.writes()
                && step.stage.subject() == Subject::Plan
                && (path.is_within(&node.path)
                    || node.path.is_within(&path) && within(&step.before) != within(&step.after))
        };
        let spans = [
            along.last().and_then(|attribute| attribute.span),
            self.config_span(call, &moment.as_configured(&node.path)),
            self.returned_span(call, &node.path),
        ];
        PathDetail {
            row,
            traits: own.map(|attribute| traits(attribute)).unwrap_or_default(),
            source: spans.into_iter().flatten().filter_map(|span| self.range(span)).collect(),
            changed_by: (call.steps.start..=id).rev().find(changes_it).map(|step| self.step_row(listed, step)),
            is_input: !along.is_empty()
                && along.iter().all(|attribute| attribute.required || attribute.optional || attribute.is_block())
                && own.is_none_or(|attribute| !attribute.is_block())
                && !matches!(moment.after(Subject::Config, &node.path), Found::Nothing | Found::Beneath(..)),
        }
    }
}

fn traits(attribute: &Attribute) -> Vec<String> {
    let flags = [
        (attribute.is_block(), "block"),
        (attribute.required, "required"),
        (attribute.optional, "optional"),
        (attribute.computed, "computed"),
        (attribute.default.is_some(), "has a default"),
        (attribute.sensitive, "sensitive"),
        (attribute.write_only, "write-only"),
    ];
    let flags = flags.into_iter().filter(|(holds, _)| *holds).map(|(_, name)| name.into());
    [attribute.ty.terraform().to_string()].into_iter().chain(flags).collect()
}
