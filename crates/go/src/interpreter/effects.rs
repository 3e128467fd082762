//! Reads from code, without running it, what it could write and whether it could leave.

use planlens_source::Span;

use crate::meter;
use crate::syntax::ast::{
    Body, Branch, Call, Expr, ExprKind, Operator, Slot, Stmt, StmtKind, Switch, Target, ValueSpec,
};

/// What some code could do, by its text alone.
#[derive(Default)]
pub(super) struct Effects<'a> {
    /// Places that it assigns to, or takes the address of.
    pub written: Vec<&'a Expr>,
    /// Values that it hands on, so that they could be written through.
    pub exposed: Vec<&'a Expr>,
    /// The bases of selectors that it calls, with the whole selectors.
    pub receivers: Vec<(&'a Expr, &'a Expr)>,
    /// The slots from this one up are its own.
    pub own_slots: Option<Slot>,
    /// It could return, jump out, defer or panic on purpose.
    pub leaves: bool,
    loops: usize,
    switches: usize,
    source: &'a str,
}

impl<'a> Effects<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, ..Self::default() }
    }

    fn is_call_of(&self, call: &Call, names: &[&str]) -> bool {
        matches!(call.callee.kind, ExprKind::Name)
            && self.source.get(call.callee.span.bytes()).is_some_and(|name| names.contains(&name))
    }

    fn always_leaves(&self, statement: &Stmt) -> bool {
        match &statement.kind {
            StmtKind::Expression(Expr { kind: ExprKind::Call(call), .. }) => self.is_call_of(call, &["panic"]),
            kind => matches!(kind, StmtKind::Return(_)),
        }
    }

    /// Whether a branch does nothing but give up, for an error or for want of something.
    pub fn only_fails(&self, branch: &Branch) -> bool {
        let (Some(condition), Some((last, others))) = (&branch.condition, branch.body.split_last()) else {
            return false;
        };
        let text = |span: Span| self.source.get(span.bytes()).unwrap_or_default();
        let is_error = |word: &str| {
            matches!(word, "err" | "errors" | "panic") || word.contains("Err") || word.contains("Diagnostics")
        };
        let mentions_error = |span| text(span).split(|letter: char| !letter.is_alphanumeric()).any(is_error);
        let is_plain = |it: &Stmt| matches!(it.kind, StmtKind::Expression(_) | StmtKind::Assign(..));
        let is_wanting = text(condition.span).ends_with("== nil") && !mentions_error(condition.span);
        let has_failed = !text(condition.span).ends_with("== nil") && mentions_error(condition.span);
        let complains = others.iter().all(is_plain) && branch.body.iter().any(|it| mentions_error(it.span));
        self.always_leaves(last) && (is_wanting || has_failed || complains)
    }

    fn declares(&mut self, slot: Slot) {
        self.own_slots = Some(self.own_slots.map_or(slot, |own| own.min(slot)));
    }

    pub fn block(&mut self, block: &'a [Stmt]) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &'a Stmt) {
        meter::charge(1, 0);
        self.leaves |= self.always_leaves(statement);
        match &statement.kind {
            StmtKind::Expression(value) | StmtKind::Send(value) => self.expose(value),
            StmtKind::Assign(targets, values) | StmtKind::Var(targets, ValueSpec { values, .. }) => {
                self.targets(targets);
                values.iter().for_each(|value| self.expose(value));
            }
            StmtKind::Update(target, _, operand) => {
                self.write(target);
                self.expression(operand);
            }
            StmtKind::Const { slots, .. } => slots.iter().flatten().for_each(|&slot| self.declares(slot)),
            StmtKind::Type(slot, _) => self.declares(*slot),
            StmtKind::Block(block) => self.block(block),
            StmtKind::If(branches) => branches.iter().for_each(|branch| {
                self.branch_header(branch);
                self.block(&branch.body);
            }),
            StmtKind::For(repeat) => {
                repeat.init.iter().chain(&repeat.post).for_each(|clause| self.statement(clause));
                repeat.condition.iter().for_each(|condition| self.expression(condition));
                self.loop_body(&repeat.body);
            }
            StmtKind::Range(range) => {
                self.targets(&range.targets);
                self.expose(&range.over);
                self.loop_body(&range.body);
            }
            StmtKind::Switch(switch) => {
                switch.init.iter().for_each(|init| self.statement(init));
                self.cases(switch);
            }
            StmtKind::Break(None) => self.leaves |= self.loops + self.switches == 0,
            StmtKind::Continue(None) => self.leaves |= self.loops == 0,
            StmtKind::Return(results) => results.iter().for_each(|result| self.expose(result)),
            StmtKind::Defer(call) | StmtKind::Go(call) => {
                self.leaves = true;
                self.call(call);
            }
            StmtKind::Empty | StmtKind::Elided | StmtKind::Fallthrough => {}
            _ => self.leaves = true,
        }
    }

    pub fn branch_header(&mut self, branch: &'a Branch) {
        branch.init.iter().for_each(|init| self.statement(init));
        branch.condition.iter().for_each(|condition| self.expression(condition));
    }

    pub fn loop_body(&mut self, body: &'a [Stmt]) {
        self.loops += 1;
        self.block(body);
        self.loops -= 1;
    }

    pub fn cases(&mut self, switch: &'a Switch) {
        switch.binding.iter().for_each(|&slot| self.declares(slot));
        switch.subject.iter().for_each(|subject| self.expose(subject));
        self.switches += 1;
        for case in &switch.cases {
            case.tests.iter().for_each(|test| self.expression(test));
            self.block(&case.body);
        }
        self.switches -= 1;
    }

    pub fn targets(&mut self, targets: &'a [Target]) {
        for target in targets {
            match target {
                Target::New(slot) => self.declares(*slot),
                Target::Existing(place) => self.write(place),
            }
        }
    }

    fn write(&mut self, place: &'a Expr) {
        self.written.push(place);
        self.expression(place);
    }

    fn expose(&mut self, value: &'a Expr) {
        self.exposed.push(value);
        self.expression(value);
    }

    fn call(&mut self, call: &'a Call) {
        match &call.callee.kind {
            ExprKind::Select(base, _) => {
                self.receivers.push((base, &call.callee));
                self.expression(base);
            }
            _ => self.expose(&call.callee),
        }
        call.arguments.iter().for_each(|argument| self.expose(argument));
    }

    pub fn expression(&mut self, expr: &'a Expr) {
        meter::charge(1, 0);
        match &expr.kind {
            ExprKind::Unary(Operator::BitAnd, place) => {
                self.write(place);
                self.exposed.push(place);
            }
            ExprKind::Select(inner, _) | ExprKind::Assert(inner, _) | ExprKind::Unary(_, inner) => {
                self.expression(inner)
            }
            ExprKind::Index(base, indices) => {
                std::iter::once(&**base).chain(indices).for_each(|part| self.expression(part))
            }
            ExprKind::Slice(base, bounds) => {
                std::iter::once(&**base).chain(bounds.iter().flatten()).for_each(|part| self.expression(part))
            }
            ExprKind::Chain(first, rest) => {
                std::iter::once(&**first).chain(rest.iter().map(|link| &link.1)).for_each(|part| self.expression(part))
            }
            ExprKind::Composite(literal) => {
                for (key, value) in &literal.elements {
                    key.iter().for_each(|key| self.expression(key));
                    self.expose(value);
                }
            }
            ExprKind::Call(call) if self.is_call_of(call, &["len", "cap", "string"]) => {
                call.arguments.iter().for_each(|value| self.expression(value))
            }
            ExprKind::Call(call) => self.call(call),
            ExprKind::Closure(function) => {
                let leaves = self.leaves;
                function
                    .signature
                    .parameters
                    .iter()
                    .chain(&function.signature.results)
                    .filter_map(|parameter| parameter.slot)
                    .for_each(|slot| self.declares(slot));
                if let Body::Block(body) = &function.body {
                    self.block(body);
                }
                self.leaves = leaves;
            }
            _ => {}
        }
    }
}
