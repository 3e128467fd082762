//! Input variables, and the files that give them values.

use planlens_engine::Diagnostic;
use planlens_source::Sources;
use planlens_value::{Marks, Value, quote};

use super::reader::Reader;
use super::{Condition, Declared, read};
use crate::constraint::Constraint;
use crate::eval::{literal, unfit};
use crate::shape::{Shape, stray_block};
use crate::syntax::{Block, Expr};

const INVALID_NAME: &str = "Invalid variable name";
const INVALID_DEFAULT: &str = "Invalid default value for variable";
const UNDECLARED_SHOWN: usize = 2;
const RESERVED: [&str; 9] =
    ["_", "count", "depends_on", "for_each", "lifecycle", "locals", "providers", "source", "version"];

pub struct Variable {
    pub constraint: Constraint,
    /// Already of its type.
    pub default: Option<Value>,
    /// A literal from a `.tfvars` file.
    pub given: Option<Expr>,
    pub nullable: bool,
    pub marks: Marks,
    pub validations: Vec<Condition>,
}

impl Reader {
    pub fn variable(&mut self, block: &Block) {
        const SHAPE: Shape = Shape {
            required: &[],
            optional: &["const", "default", "deprecated", "description", "ephemeral", "nullable", "sensitive", "type"],
            blocks: &[("validation", &[])],
        };
        let body = SHAPE.read(block, &mut self.diagnostics);
        let name = self.name(block, 0, INVALID_NAME);
        if RESERVED.contains(&name.as_str()) {
            self.error(
                INVALID_NAME,
                format!("{} has a meaning of its own in a module block.", quote(&name)),
                block.header,
            );
        }
        let mut mark = |flag, marks| if self.flag(&body, flag) == Some(true) { marks } else { Marks::NONE };
        let mut variable = Variable {
            marks: mark("sensitive", Marks::SENSITIVE) | mark("ephemeral", Marks::EPHEMERAL),
            constraint: self.constraint(&body),
            default: None,
            given: None,
            nullable: self.flag(&body, "nullable").unwrap_or(true),
            validations: self.conditions(&body, "validation"),
        };
        variable.default = body.expr("default").and_then(|expr| self.default_value(expr, &variable));
        for Condition { test, .. } in &variable.validations {
            if !test.references().iter().any(|reference| reference.root == "var" && reference.name(0) == Some(&name)) {
                let detail = format!("The condition must refer to var.{name}.");
                self.error("Invalid variable validation condition", detail, test.span);
            }
        }
        let declared = Declared::Variable(Box::new(variable));
        self.declare(format!("var.{name}"), block.header, declared, "Duplicate variable declaration");
    }

    fn default_value(&mut self, expr: &Expr, variable: &Variable) -> Option<Value> {
        let value = literal(expr, &mut self.budget).and_then(|value| {
            let converted = variable.constraint.apply(&value.marked(variable.marks));
            converted.map_err(|error| Box::new(unfit(INVALID_DEFAULT, &error, expr.span)))
        });
        let value = self.kept(value)?;
        if value.is_null() && !variable.nullable {
            self.error(INVALID_DEFAULT, "A variable that is not nullable cannot default to null.", expr.span);
        }
        Some(value)
    }

    /// Files that Terraform would read only when told to come last, and so win.
    pub fn assign_variables(&mut self, sources: &Sources) {
        let mut files = read::files(sources, ".tfvars");
        tiny_sort::stable::sort_by_key(&mut files, |file| {
            (!file.name.starts_with("terraform.tfvars"), !file.name.contains(".auto."))
        });
        for file in files {
            let body = self.parse(file, true);
            self.diagnostics.extend(body.blocks.iter().map(|block| stray_block(block, &[])));
            for attribute in &body.attributes {
                let value = literal(&attribute.expr, &mut self.budget);
                let Some(value) = self.kept(value) else { continue };
                let position = self.module.by_name.get(format!("var.{}", attribute.name).as_str());
                match position.map(|&position| &mut self.module.nodes[position].declared) {
                    Some(Declared::Variable(variable)) => {
                        variable.given = Some(Expr::literal(value, attribute.expr.span))
                    }
                    _ => {
                        let detail =
                            format!("No variable is named {}, so this value is not used.", quote(&attribute.name));
                        let warning = Diagnostic::warning("Value for undeclared variable", detail);
                        self.module.undeclared_values.push(warning.at(attribute.name_span));
                    }
                }
            }
        }
        let undeclared = &mut self.module.undeclared_values;
        if let Some(others @ 1..) = undeclared.len().checked_sub(UNDECLARED_SHOWN) {
            undeclared.truncate(UNDECLARED_SHOWN);
            let detail = format!("Values with no variable, besides those shown: {others}.");
            undeclared.push(Diagnostic::warning("Values for undeclared variables", detail));
        }
        self.diagnostics.extend(undeclared.iter().cloned());
        for node in &self.module.nodes {
            if matches!(&node.declared, Declared::Variable(variable) if variable.given.is_none() && variable.default.is_none())
            {
                let detail = format!("Give {} a default, or a value in terraform.tfvars.", node.name);
                self.diagnostics.push(Diagnostic::error("No value for required variable", detail).at(node.span));
            }
        }
    }
}
