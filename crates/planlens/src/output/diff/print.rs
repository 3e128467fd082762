use std::fmt::Write;

use planlens_value::{Str, Type, Value, quote};

use super::{Body, Diff, Edit, Group, Secrecy};

/// Attributes that help to tell one object from another, and so are shown in full even when unchanged.
const IDENTIFYING: [&str; 3] = ["id", "name", "tags"];
const FORCES: &str = " # forces replacement";

impl Diff {
    /// Writes the value from the middle of a line that is not indented, and does not end the last line.
    pub fn print(&self, out: &mut String) {
        Printer { out, depth: 0, shows_all: false }.value(self, Place { says_null: true, forced: false });
    }
}

impl Edit {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Keep => "    ",
            Self::Add => "  + ",
            Self::Remove => "  - ",
            Self::Change => "  ~ ",
        }
    }
}

/// A name as it stands before `=`: bare if it is an identifier.
pub fn label(name: &str) -> String {
    let starts_well = name.starts_with(|c: char| c.is_alphabetic() || c == '_');
    let is_identifier = starts_well && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    if is_identifier { name.to_owned() } else { quote(name) }
}

/// What a value's parent decides about it.
#[derive(Clone, Copy, Default)]
struct Place {
    /// Whether a removed value ends in `-> null`.
    says_null: bool,
    /// Whether it carries its parent's `# forces replacement`.
    forced: bool,
}

struct Printer<'a> {
    out: &'a mut String,
    depth: usize,
    /// Whether unchanged children are shown.
    shows_all: bool,
}

impl Printer<'_> {
    fn value(&mut self, diff: &Diff, place: Place) {
        let forces = if diff.forces_replacement || place.forced { FORCES } else { "" };
        let to_null = if place.says_null && diff.edit == Edit::Remove { " -> null" } else { "" };
        match &diff.body {
            Body::Atom(value) => self.write(&[
                &value.to_string(),
                if *value == Value::null(Type::String) { "" } else { to_null },
                forces,
            ]),
            Body::Transition(sides) => {
                self.value(&sides[0], Place::default());
                self.write(&[" -> "]);
                self.value(&sides[1], Place::default());
                // Terraform drops the remark when a string turns into JSON, or stops being JSON.
                let is_lost = sides.iter().any(|side| matches!(side.body, Body::Encoded(_)))
                    && !matches!(&sides[1].body, Body::Atom(new) if !new.is_present() && !new.is_null());
                self.write(&[if is_lost { "" } else { forces }]);
            }
            Body::Heredoc(lines) => {
                self.write(&["<<-EOT", forces]);
                lines.iter().for_each(|(edit, line)| self.inner().line(*edit, &[line]));
                self.line(Edit::Keep, &["EOT", to_null]);
            }
            Body::Encoded(json) => self.encoded(diff.edit, json, forces, to_null),
            Body::Sensitive(secrecy) if secrecy.is_block => {
                self.write(&["{", forces]);
                self.line(Edit::Keep, &["  # At least one attribute in this block is (or was) sensitive,"]);
                self.line(Edit::Keep, &["  # so its contents will not be displayed."]);
                self.line(Edit::Keep, &["}"]);
            }
            Body::Sensitive(_) => self.write(&["(sensitive value)", to_null, forces]),
            Body::WriteOnly { sensitive } => {
                self.write(&[if *sensitive { "(sensitive, " } else { "(" }, "write-only attribute)", to_null, forces]);
            }
            Body::Group(group, children) => self.group(diff, *group, children, forces, to_null),
            Body::EmptyBlock => self.write(&["{}", forces]),
            Body::Block { attributes, blocks } => self.block(attributes, blocks, forces),
        }
    }

    fn group(&mut self, diff: &Diff, group: Group, children: &[(Str, Diff)], forces: &str, to_null: &str) {
        let is_keyed = matches!(group, Group::Object | Group::NestedObject | Group::Map | Group::NestedMap);
        let (open, close) = if is_keyed { ("{", "}") } else { ("[", "]") };
        let forced = diff.forces_replacement && matches!(group, Group::NestedMap | Group::NestedSet);
        let forces = if forced { "" } else { forces };
        if children.is_empty() {
            return self.write(&[open, close, to_null, forces]);
        }
        self.write(&[open, forces]);
        let says_null = group == Group::NestedObject || group == Group::Map && diff.edit != Edit::Remove;
        let place = Place { says_null, forced };
        match group {
            Group::List => self.inner().elements_in_context(children),
            Group::Object | Group::NestedObject => self.inner().attributes(children, place),
            _ => self.inner().elements(group, children, place),
        }
        self.line(Edit::Keep, &[close, to_null]);
    }

    fn block(&mut self, attributes: &[(Str, Diff)], blocks: &[(Str, Diff)], forces: &str) {
        self.write(&["{", forces]);
        let mut inner = self.inner();
        inner.attributes(attributes, Place { says_null: true, forced: false });
        let shown: Vec<_> = blocks.iter().filter(|(_, block)| inner.shows(block)).collect();
        for same_type in shown.chunk_by(|a, b| a.0 == b.0) {
            inner.write(&[if attributes.is_empty() { "" } else { "\n" }]);
            same_type.iter().for_each(|(name, block)| inner.child(&format!("{name} "), block, Place::default()));
        }
        inner.write(&[if shown.len() < blocks.len() { "\n" } else { "" }]);
        inner.hidden(blocks.len() - shown.len(), "block");
        self.line(Edit::Keep, &["}"]);
    }

    fn attributes(&mut self, attributes: &[(Str, Diff)], place: Place) {
        let width = attributes.iter().map(|(name, _)| label(name).len()).max().unwrap_or_default();
        let mut hidden = 0;
        for (name, diff) in attributes {
            let mut printer = self.showing_all_if(IDENTIFYING.contains(&name.as_str()));
            match printer.shows(diff) {
                true => printer.child(&format!("{:width$} = ", label(name)), diff, place),
                false => hidden += 1,
            }
        }
        self.hidden(hidden, "attribute");
    }

    fn elements(&mut self, group: Group, elements: &[(Str, Diff)], place: Place) {
        let keys = elements.iter().filter(|_| group == Group::Map);
        let width = keys.map(|(key, _)| quote(key).len()).max().unwrap_or_default();
        let is_map = matches!(group, Group::Map | Group::NestedMap);
        let shown: Vec<_> = elements.iter().filter(|(_, diff)| self.shows(diff)).collect();
        for (key, diff) in &shown {
            self.child(&if is_map { format!("{:width$} = ", quote(key)) } else { String::new() }, diff, place);
            let is_object = matches!(diff.body, Body::Group(Group::Object | Group::NestedObject, _));
            self.write(&[if is_object || !is_map { "," } else { "" }]);
        }
        self.hidden(elements.len() - shown.len(), "element");
    }

    /// Shows one unchanged element on either side of each change.
    fn elements_in_context(&mut self, elements: &[(Str, Diff)]) {
        let mut hidden = 0;
        for (at, (_, diff)) in elements.iter().enumerate() {
            let neighbourhood = &elements[at.saturating_sub(1)..elements.len().min(at + 2)];
            if neighbourhood.iter().any(|(_, diff)| self.shows(diff)) {
                self.hidden(std::mem::take(&mut hidden), "element");
                self.showing_all_if(diff.edit == Edit::Keep).child("", diff, Place::default());
                self.write(&[","]);
            } else {
                hidden += 1;
            }
        }
        self.hidden(hidden, "element");
    }

    fn encoded(&mut self, edit: Edit, json: &Diff, forces: &str, to_null: &str) {
        let only_whitespace = edit == Edit::Change && json.edit == Edit::Keep;
        let (remark, forces) = match (only_whitespace, forces) {
            (false, _) => ("", forces),
            (true, "") => (" # whitespace changes", ""),
            (true, _) => (" # whitespace changes force replacement", ""),
        };
        let mut text = String::new();
        let shows_all = self.shows_all || only_whitespace;
        Printer { out: &mut text, depth: self.depth + 1, shows_all }.value(json, Place::default());
        if !text.contains('\n') {
            return self.write(&["jsonencode(", &text, ")", remark, forces]);
        }
        self.write(&["jsonencode(", remark]);
        self.inner().line(if edit == Edit::Change { json.edit } else { Edit::Keep }, &[&text, forces]);
        self.line(Edit::Keep, &[")", to_null]);
    }

    fn child(&mut self, lead: &str, diff: &Diff, place: Place) {
        if let Body::Sensitive(secrecy) = diff.body {
            self.warn_of_new_secrecy(secrecy);
        }
        self.line(diff.edit, &[lead]);
        self.value(diff, place);
    }

    fn warn_of_new_secrecy(&mut self, Secrecy { before, after, content, is_block }: Secrecy) {
        if before == after || matches!(content, Edit::Add | Edit::Remove) {
            return;
        }
        let subject = if is_block { "block" } else { "attribute value" };
        let (first, second) = match after {
            true => ("be marked as sensitive and will not", "display in UI output after"),
            false => ("no longer be marked as sensitive", "after"),
        };
        let unchanged = if content == Edit::Keep && !is_block { " The value is unchanged." } else { "" };
        let indent = "    ".repeat(self.depth);
        _ = write!(self.out, "\n{indent}  # Warning: this {subject} will {first}");
        _ = write!(self.out, "\n{indent}  # {second} applying this change.{unchanged}");
    }

    fn hidden(&mut self, count: usize, noun: &str) {
        if count > 0 {
            self.line(
                Edit::Keep,
                &[&format!("# ({count} unchanged {noun}{} hidden)", if count > 1 { "s" } else { "" })],
            );
        }
    }

    fn shows(&self, diff: &Diff) -> bool {
        self.shows_all || diff.edit != Edit::Keep
    }

    fn inner(&mut self) -> Printer<'_> {
        Printer { out: self.out, depth: self.depth + 1, shows_all: self.shows_all }
    }

    fn showing_all_if(&mut self, condition: bool) -> Printer<'_> {
        Printer { out: self.out, depth: self.depth, shows_all: self.shows_all || condition }
    }

    /// Starts a new line.
    fn line(&mut self, edit: Edit, parts: &[&str]) {
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n("    ", self.depth));
        self.out.push_str(edit.symbol());
        self.write(parts);
    }

    fn write(&mut self, parts: &[&str]) {
        self.out.extend(parts.iter().copied());
    }
}
