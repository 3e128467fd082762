//! Follows a secret back through variables, locals, iterators and functions to the literals that it is made from.

use planlens_config::syntax::{Body, Expr, ExprKind, Step, StepKind};
use planlens_source::Span;
use planlens_value::Str;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Finder, Secrecy};
use crate::redact::parts::{Use, parts};
use crate::redact::secrets::text_of;

/// The part of an expression's value that is secret.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Wanted {
    Secret,
    /// All of it may be, since it goes to this thing that nothing describes.
    Unsure(Str),
    /// Whatever stands under this name, at any depth.
    Member(Str),
}

#[derive(Default)]
pub struct Flow {
    /// By `var.name`, `local.name`, `type.name` or an iterator's name.
    definitions: FxHashMap<String, Vec<Definition>>,
    pending: Vec<(Expr, Wanted)>,
    followed: FxHashSet<(Span, Wanted)>,
    /// The types and attributes of resources that secrets are made from.
    attributes: FxHashSet<(Str, Str)>,
}

struct Definition {
    expr: Expr,
    scope: Scope,
}

/// Where a name means its definition.
#[derive(Clone, Copy)]
pub enum Scope {
    Module,
    /// A block with `for_each`, whose iterator has a `key` and a `value`.
    Block(Span),
    /// A `for` expression, whose names stand for the elements themselves.
    Loop(Span),
}

impl Flow {
    /// Takes note of every name that a file defines, and of its calls of `sensitive`.
    pub fn learn(&mut self, file: &Body) {
        for block in &file.blocks {
            let labels = block.labels.join(".");
            for attribute in &block.body.attributes {
                let name = match (block.kind.as_str(), attribute.name.as_str()) {
                    ("locals", name) => format!("local.{name}"),
                    ("variable", "default" | "type") => format!("var.{labels}"),
                    ("resource", name) => format!("{labels}.{name}"),
                    ("data" | "ephemeral", name) => format!("{}.{labels}.{name}", block.kind),
                    _ => continue,
                };
                self.define(name, &attribute.expr, Scope::Module);
            }
        }
        self.learn_iterators(file);
    }

    pub fn define(&mut self, name: String, expr: &Expr, scope: Scope) {
        self.definitions.entry(name).or_default().push(Definition { expr: expr.clone(), scope });
    }

    pub fn follow(&mut self, expr: &Expr, wanted: Wanted) {
        if self.followed.insert((expr.span, wanted.clone())) {
            self.pending.push((expr.clone(), wanted));
        }
    }

    /// To be called when every definition is known.
    pub(super) fn trace_back(&mut self, finder: &mut Finder) {
        while let Some((expr, wanted)) = self.pending.pop() {
            self.visit(&expr, &wanted, finder);
        }
    }

    pub fn feeds_secret(&self, type_name: &str, attribute: &str) -> bool {
        self.attributes.contains(&(type_name.into(), attribute.into()))
    }

    fn learn_iterators(&mut self, body: &Body) {
        body.attributes.iter().for_each(|attribute| self.learn_expr(&attribute.expr));
        for block in &body.blocks {
            if let Some(for_each) = block.body.attribute("for_each") {
                let renamed = block.body.attribute("iterator").and_then(|iterator| iterator.expr.as_keyword());
                let name = renamed.or(block.labels.first()).filter(|_| block.kind == "dynamic");
                self.define(name.map_or("each", Str::as_str).into(), &for_each.expr, Scope::Block(block.body.span));
            }
            self.learn_iterators(&block.body);
        }
    }

    fn learn_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::For(each) | ExprKind::Repeat(each) => {
                for name in each.source.key.iter().chain([&each.source.value]) {
                    self.define(name.to_string(), &each.source.collection, Scope::Loop(expr.span));
                }
            }
            ExprKind::Call(call) if call.short_name() == "sensitive" => self.follow(expr, Wanted::Secret),
            _ => {}
        }
        parts(expr).into_iter().for_each(|(part, _)| self.learn_expr(part));
    }

    fn visit(&mut self, expr: &Expr, wanted: &Wanted, finder: &mut Finder) {
        let secrecy = match wanted {
            Wanted::Secret => Secrecy::Secret,
            Wanted::Unsure(name) => Secrecy::Unsure(name.clone()),
            Wanted::Member(_) => Secrecy::Public,
        };
        match (&expr.kind, wanted) {
            (ExprKind::Literal(value), _) => text_of(value).iter().for_each(|text| finder.add(text, &secrecy)),
            (ExprKind::Variable(root), _) => self.visit_reference(root, &[], expr.span, wanted),
            (ExprKind::Traversal(source, steps), _) => match source.as_keyword() {
                Some(root) => self.visit_reference(root, steps, expr.span, wanted),
                None => self.visit(source, &narrowed(wanted, &names(steps)), finder),
            },
            (ExprKind::Object(items, _), Wanted::Member(name)) => {
                for (key, value) in items.iter() {
                    self.visit(
                        value,
                        if key.as_str().is_none_or(|key| key == name) { &Wanted::Secret } else { wanted },
                        finder,
                    );
                }
            }
            // These make keys that cannot be seen from here.
            (ExprKind::For(each), Wanted::Member(_))
                if each.key.is_some() && !matches!(each.value.kind, ExprKind::Variable(_) | ExprKind::Object(..)) =>
            {
                self.visit(&each.value, &Wanted::Secret, finder);
            }
            (ExprKind::Call(call), Wanted::Member(_))
                if call.name.ends_with("decode") || call.short_name() == "zipmap" =>
            {
                self.visit(expr, &Wanted::Secret, finder);
            }
            (ExprKind::Call(call), _)
                if call.short_name().starts_with("format")
                    && let Some((format, arguments)) = call.arguments.split_first()
                    && let Some(format) = format.as_str() =>
            {
                between_verbs(format).for_each(|text| finder.add(text, &secrecy));
                arguments.iter().for_each(|argument| self.visit(argument, wanted, finder));
            }
            _ => {
                for (part, used_as) in parts(expr) {
                    match (used_as, part.as_str()) {
                        (Use::Key, Some(key)) if *wanted == Wanted::Secret => finder.secrets.add_key(key),
                        (Use::Data, _) | (Use::Key, None) => self.visit(part, wanted, finder),
                        _ => {}
                    }
                }
            }
        }
    }

    fn visit_reference(&mut self, root: &str, steps: &[Step], at: Span, wanted: &Wanted) {
        let iterators = || self.definitions.get(root).into_iter().flatten().filter(|one| one.is_visible(at));
        let is_iterator = iterators().next().is_some();
        let is_pair = iterators().any(|one| matches!(one.scope, Scope::Block(_)));
        let mut names = names(steps);
        let defining = match root {
            _ if is_iterator => 0,
            "var" | "local" => 1,
            "data" | "ephemeral" => 3,
            _ => 2,
        };
        if defining >= 2 {
            // An instance's key is no part of the definition's name.
            names = steps.iter().flat_map(attributes).collect();
        }
        let (own, mut rest) = names.split_at(defining.min(names.len()));
        if let [.., _, attribute] = own
            && !matches!(wanted, Wanted::Unsure(_))
        {
            self.attributes.insert((if defining == 3 { own[0] } else { root }.into(), (*attribute).into()));
        }
        if is_pair && matches!(rest.first(), Some(&"value" | &"key")) {
            rest = &rest[1..];
        }
        let name = [root].iter().chain(own).copied().collect::<Vec<_>>().join(".");
        let definitions =
            self.definitions.get(&name).into_iter().flatten().filter(|definition| definition.is_visible(at));
        for expr in Vec::from_iter(definitions.map(|definition| definition.expr.clone())) {
            self.follow(&expr, narrowed(wanted, rest));
        }
    }
}

impl Definition {
    fn is_visible(&self, at: Span) -> bool {
        match self.scope {
            Scope::Module => true,
            Scope::Block(span) | Scope::Loop(span) => span.contains(at),
        }
    }
}

/// Of `local.database.password`, only `password` is secret.
fn narrowed(wanted: &Wanted, names: &[&str]) -> Wanted {
    match (wanted, names.last()) {
        (Wanted::Secret | Wanted::Unsure(_), Some(name)) => Wanted::Member((*name).into()),
        _ => wanted.clone(),
    }
}

/// The attribute names and literal keys among the steps.
fn names(steps: &[Step]) -> Vec<&str> {
    steps
        .iter()
        .flat_map(|step| step.as_key().and_then(|key| key.as_str()).map_or_else(|| attributes(step), |key| vec![key]))
        .collect()
}

fn attributes(step: &Step) -> Vec<&str> {
    match &step.kind {
        StepKind::Attribute(name) => vec![name],
        StepKind::Splat(each) => each.iter().flat_map(attributes).collect(),
        StepKind::Index(_) => Vec::new(),
    }
}

/// The literal text of a format such as `"%s:%05d"`.
fn between_verbs(format: &str) -> impl Iterator<Item = &str> {
    let mut pieces = format.split('%');
    let first = pieces.next();
    first
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once(|c: char| c.is_ascii_alphabetic()).map_or(piece, |(_, rest)| rest)))
}
