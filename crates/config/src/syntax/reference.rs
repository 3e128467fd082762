//! The names that an expression takes from outside itself.

use std::fmt;

use planlens_source::Span;
use planlens_value::{Key, Path, Str, Value};

use super::{Body, Expr, ExprKind, Step, StepKind};

/// A name, and the steps after it up to the first that must be computed: `demo_vm.x[0].id`.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub root: &'a Str,
    pub steps: &'a [Step],
    pub span: Span,
}

impl Reference<'_> {
    /// The attribute name at this step.
    pub fn name(&self, step: usize) -> Option<&Str> {
        self.steps.get(step)?.as_attribute()
    }
}

impl fmt::Display for Reference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.root)?;
        self.steps.iter().try_for_each(|step| match (step.as_attribute(), step.as_key()) {
            (Some(name), _) => write!(f, ".{name}"),
            (_, Some(key)) => write!(f, "[{key}]"),
            _ => Ok(()),
        })
    }
}

impl Step {
    /// As written, whatever it is applied to.
    pub fn to_key(&self) -> Option<Key> {
        self.as_attribute().cloned().map(Key::Attribute).or_else(|| key_from(self.as_key()?))
    }

    pub fn extend(path: &Path, steps: &[Step]) -> Option<Path> {
        steps.iter().try_fold(path.clone(), |path, step| Some(path.child(step.to_key()?)))
    }
}

/// A string names an entry, and a number an index.
pub fn key_from(value: &Value) -> Option<Key> {
    let index = || value.as_number()?.as_i64()?.try_into().ok().map(Key::Index);
    value.as_str().map(|text| Key::Entry(text.into())).or_else(index)
}

impl Expr {
    /// The reference that this expression starts with, and the steps that follow it.
    pub fn split_reference(&self) -> Option<(Reference<'_>, &[Step])> {
        let (root, steps) = match &self.kind {
            ExprKind::Traversal(source, steps) => (&**source, &steps[..]),
            _ => (self, &[][..]),
        };
        let fixed = steps.iter().take_while(|step| step.as_attribute().is_some() || step.as_key().is_some()).count();
        let (steps, rest) = steps.split_at(fixed);
        let span = steps.last().map_or(root.span, |last| root.span.to(last.span));
        Some((Reference { root: root.as_keyword()?, steps, span }, rest))
    }

    /// Only if the expression is nothing more.
    pub fn as_reference(&self) -> Option<Reference<'_>> {
        self.split_reference().filter(|(_, rest)| rest.is_empty()).map(|(reference, _)| reference)
    }

    pub fn references(&self) -> Vec<Reference<'_>> {
        let mut finder = Finder::default();
        finder.expr(self);
        finder.found
    }
}

impl Body {
    /// The iterators of `dynamic` blocks are among them, since only a schema tells which blocks are dynamic in JSON.
    pub fn references(&self) -> Vec<Reference<'_>> {
        let own = self.attributes.iter().flat_map(|attribute| attribute.expr.references());
        own.chain(self.blocks.iter().flat_map(|block| block.body.references())).collect()
    }
}

#[derive(Default)]
struct Finder<'a> {
    bound: Vec<&'a Str>,
    found: Vec<Reference<'a>>,
}

impl<'a> Finder<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        if let Some((reference, rest)) = expr.split_reference() {
            if !self.bound.contains(&reference.root) {
                self.found.push(reference);
            }
            return self.steps(rest);
        }
        match &expr.kind {
            ExprKind::Literal(_)
            | ExprKind::Variable(_)
            | ExprKind::Tuple(_, Some(_))
            | ExprKind::Object(_, Some(_)) => {}
            ExprKind::Tuple(parts, None) | ExprKind::Template(parts) => self.each(parts),
            ExprKind::Conditional(parts) => self.each(&parts[..]),
            ExprKind::Call(call) => self.each(call.value_arguments()),
            ExprKind::Object(items, None) => items.iter().flat_map(|(k, v)| [k, v]).for_each(|part| self.expr(part)),
            ExprKind::Negate(operand) | ExprKind::Not(operand) => self.expr(operand),
            ExprKind::Traversal(source, steps) => {
                self.expr(source);
                self.steps(steps);
            }
            ExprKind::Operations(first, rest) => {
                self.expr(first);
                rest.iter().for_each(|(_, operand)| self.expr(operand));
            }
            ExprKind::For(each) | ExprKind::Repeat(each) => {
                self.expr(&each.source.collection);
                let outer = self.bound.len();
                self.bound.extend(each.source.key.iter().chain([&each.source.value]));
                each.key.iter().chain([&each.value]).chain(&each.filter).for_each(|part| self.expr(part));
                self.bound.truncate(outer);
            }
        }
    }

    fn each(&mut self, parts: &'a [Expr]) {
        parts.iter().for_each(|part| self.expr(part));
    }

    fn steps(&mut self, steps: &'a [Step]) {
        for step in steps {
            match &step.kind {
                StepKind::Attribute(_) => {}
                StepKind::Index(key) => self.expr(key),
                StepKind::Splat(each) => self.steps(each),
            }
        }
    }
}
