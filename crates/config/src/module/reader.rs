//! The parts that several kinds of block share.

use planlens_engine::Diagnostic;
use planlens_source::Span;
use planlens_value::convert::convert;
use planlens_value::{Str, Type, quote};

use super::{Condition, Declared, Module, Node};
use crate::constraint::Constraint;
use crate::eval::{literal, unfit};
use crate::limits::Budget;
use crate::shape::Shape;
use crate::syntax::{Block, Body, Expr, is_identifier};

#[derive(Default)]
pub(super) struct Reader {
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
    pub budget: Budget,
}

impl Reader {
    /// False, and an error with this title, if the name is taken.
    pub fn declare(&mut self, name: String, span: Span, declared: Declared, title: &str) -> bool {
        let name = Str::from(name);
        if self.module.by_name.contains_key(&name) {
            self.error(title, format!("{name} is declared twice."), span);
            return false;
        }
        self.module.by_name.insert(name.clone(), self.module.nodes.len());
        self.module.nodes.push(Node { name, span, declared, needs: Vec::new() });
        true
    }

    pub fn name(&mut self, block: &Block, label: usize, title: &str) -> Str {
        if !is_identifier(&block.labels[label]) {
            let detail = "A name holds only letters, digits, `_` and `-`, and starts with a letter or `_`.";
            self.error(title, detail, block.header);
        }
        block.labels[label].clone()
    }

    pub fn flag(&mut self, body: &Body, name: &str) -> Option<bool> {
        const TITLE: &str = "Unsuitable value type";
        let expr = body.expr(name)?;
        let value = literal(expr, &mut self.budget);
        let flag = match self.kept(value).map(|value| convert(&value, &Type::Bool)) {
            Some(Err(error)) => return self.kept(Err(Box::new(unfit(TITLE, &error, expr.span)))),
            value => value.and_then(|value| value.ok()?.as_bool()),
        };
        if flag.is_none() {
            self.error(TITLE, format!("{} must be true or false.", quote(name)), expr.span);
        }
        flag
    }

    pub fn constraint(&mut self, body: &Body) -> Constraint {
        let Some(written) = body.expr("type") else { return Constraint::ANY };
        if written.as_str().is_some() && !body.is_json {
            self.error("Invalid quoted type constraints", "Write the type without quotes.", written.span);
            return Constraint::ANY;
        }
        let written = written.unquoted();
        let read = match written.as_keyword().map(Str::as_str) {
            Some("list") => Ok(Constraint::of(Type::list(Type::Dynamic))),
            Some("map") => Ok(Constraint::of(Type::map(Type::Dynamic))),
            _ => Constraint::read(&written, &mut self.budget),
        };
        self.kept(read).unwrap_or(Constraint::ANY)
    }

    pub fn conditions(&mut self, body: &Body, kind: &str) -> Vec<Condition> {
        const SHAPE: Shape = Shape { required: &["condition", "error_message"], ..Shape::EMPTY };
        let read = |block| {
            let body = SHAPE.read(block, &mut self.diagnostics);
            let test = body.expr("condition")?.clone();
            if test.references().is_empty() {
                let detail = "A condition that refers to nothing always gives the same answer.";
                self.error(&format!("Invalid {kind} expression"), detail, test.span);
            }
            Some(Condition { test, message: body.expr("error_message")?.clone() })
        };
        body.blocks_of(kind).filter_map(read).collect()
    }

    /// The elements of a list that must be written out, such as `replace_triggered_by`.
    pub fn elements(&mut self, body: &Body, name: &str) -> Vec<Expr> {
        let Some(list) = body.expr(name) else { return Vec::new() };
        if list.as_tuple().is_none() {
            self.error("Invalid expression", format!("{} must be a list in brackets.", quote(name)), list.span);
        }
        list.as_tuple().unwrap_or_default().iter().map(|element| self.unquoted(element, body)).collect()
    }

    /// The elements of a list that may hold only plain references, such as `depends_on`.
    pub fn references(&mut self, body: &Body, name: &str) -> Vec<Expr> {
        let mut elements = self.elements(body, name);
        elements.retain(|element| self.is_reference(element));
        elements
    }

    pub fn is_reference(&mut self, expr: &Expr) -> bool {
        if expr.as_reference().is_none() {
            self.error("Invalid expression", "Only names, attributes and constant indexes may stand here.", expr.span);
        }
        expr.as_reference().is_some()
    }

    pub fn unquoted(&mut self, expr: &Expr, body: &Body) -> Expr {
        if expr.as_str().is_some() && !body.is_json {
            let warning = Diagnostic::warning("Quoted references are deprecated", "Write it without quotes.");
            self.diagnostics.push(warning.at(expr.span));
        }
        expr.unquoted()
    }

    pub fn kept<T>(&mut self, result: Result<T, Box<Diagnostic>>) -> Option<T> {
        result.map_err(|error| self.diagnostics.push(*error)).ok()
    }

    pub fn error(&mut self, title: &str, detail: impl Into<String>, span: Span) {
        self.diagnostics.push(Diagnostic::error(title, detail).at(span));
    }

    pub fn out_of_scope(&mut self, what: &str, cure: &str, span: Span) {
        self.diagnostics.push(Diagnostic::unusable(format!("{what} are not simulated"), cure).at(span));
    }
}
