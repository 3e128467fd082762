//! Goes on past a branch that depends on an opaque value, where that is safe: if no side of it leaves the
//! statement, all that any side could write becomes opaque instead. Otherwise the function stops, and the same goes
//! for the rest of it.

use planlens_source::Span;

use super::operand::Frame;
use super::statement::Flow;
use super::{Go, Operand};
use crate::syntax::ast::{Branch, Call, Expr, ExprKind, Operator, Range, Slot, Stmt, StmtKind, Switch, Target};
use crate::{IntoGo, Opaque, Result, Stop, Value, meter};

/// What some code could do, by its text alone.
#[derive(Default)]
struct Effects<'a> {
    /// Places that it assigns to, or takes the address of.
    written: Vec<&'a Expr>,
    /// Values that it hands on, so that they could be written through.
    exposed: Vec<&'a Expr>,
    /// The bases of selectors that it calls, with the whole selectors.
    receivers: Vec<(&'a Expr, &'a Expr)>,
    /// The slots from this one up are its own.
    own_slots: Option<Slot>,
    /// It could return, jump out, defer or panic on purpose.
    leaves: bool,
    loops: usize,
    switches: usize,
    source: &'a str,
}

impl Go {
    pub(super) fn skip_branches(&mut self, branches: &[Branch], stop: Stop, frame: &mut Frame) -> Result<Flow> {
        let section = frame.section.clone();
        let mut effects = Effects::new(&section.file.text);
        if let ([only], Stop::Undecided(..), true) = (branches, &stop, self.assumption == crate::Assumption::Success)
            && effects.only_fails(only)
        {
            return Ok(Flow::Next);
        }
        for (index, branch) in branches.iter().enumerate() {
            if index > 0 {
                effects.branch_header(branch);
            }
            effects.block(&branch.body);
        }
        self.skip(&effects, stop, frame)
    }

    pub(super) fn skip_cases(&mut self, switch: &Switch, stop: Stop, frame: &mut Frame) -> Result<Flow> {
        let section = frame.section.clone();
        let mut effects = Effects::new(&section.file.text);
        effects.cases(switch);
        self.skip(&effects, stop, frame)
    }

    pub(super) fn skip_loop(&mut self, range: &Range, stop: Stop, frame: &mut Frame) -> Result<Flow> {
        let section = frame.section.clone();
        let mut effects = Effects::new(&section.file.text);
        effects.targets(&range.targets);
        effects.loop_body(&range.body);
        self.skip(&effects, stop, frame)
    }

    /// Returns whether the expression has calls, and so must not be evaluated.
    pub(super) fn skip_expression(&mut self, expr: &Expr, cause: &Opaque, frame: &mut Frame) -> Result<bool> {
        let section = frame.section.clone();
        let mut effects = Effects::new(&section.file.text);
        effects.expression(expr);
        self.skip(&effects, Stop::undecided(cause.clone(), expr.span), frame)?;
        Ok(!effects.exposed.is_empty() || !effects.receivers.is_empty())
    }

    /// A function stops at this statement of one of its blocks. Taints what the rest of the block could write.
    #[cold]
    pub(super) fn abandon(&mut self, block: &[Stmt], at: usize, stop: Stop, frame: &mut Frame) -> Stop {
        let Some(cause) = stop.opaque() else { return stop };
        // Of an `if`, only the block that was entered could have gone on, and that has been seen to.
        let is_seen_to = frame.is_abandoned && matches!(block[at].kind, StmtKind::If(_) | StmtKind::Block(_));
        let label = block[..=at].iter().position(|statement| statement.label.is_some());
        let section = frame.section.clone();
        let mut effects = Effects::new(&section.file.text);
        effects.block(&block[label.unwrap_or(at + usize::from(is_seen_to))..]);
        self.taint_effects(&effects, cause, frame);
        frame.is_abandoned = true;
        stop
    }

    fn skip(&mut self, effects: &Effects, stop: Stop, frame: &mut Frame) -> Result<Flow> {
        let Some(cause) = stop.opaque().filter(|_| !effects.leaves) else { return Err(stop) };
        self.taint_effects(effects, cause, frame);
        Ok(Flow::Next)
    }

    fn taint_effects(&mut self, effects: &Effects, cause: &Opaque, frame: &mut Frame) {
        let mut reachable = Vec::new();
        for place in &effects.written {
            match self.nearest(place, effects, frame) {
                Some((Operand::Variable(variable), true)) => reachable.push(Reach::Variable(variable)),
                Some((operand, _)) => reachable.extend(Reach::whole(operand)),
                None => {}
            }
        }
        for value in &effects.exposed {
            reachable
                .extend(self.nearest(value, effects, frame).and_then(|found| found.0.value().ok()).map(Reach::Through));
        }
        for (base, selector) in &effects.receivers {
            match self.nearest(selector, effects, frame) {
                Some((method, true))
                    if let Ok(method) = method.clone().value()
                        && method.as_opaque().is_none() =>
                {
                    reachable.push(Reach::Through(method));
                }
                _ => reachable.extend(self.nearest(base, effects, frame).and_then(|found| Reach::whole(found.0))),
            }
        }
        for reach in reachable {
            match reach {
                Reach::Variable(variable) => drop(self.overwrite(&variable, &cause.clone().aliasing(variable.load()))),
                Reach::Through(value) => self.taint(&value, cause),
            }
        }
    }

    /// The longest part of a path such as `a.b[i].c` that can be evaluated without effect, and whether that is all.
    fn nearest(&mut self, path: &Expr, effects: &Effects, frame: &mut Frame) -> Option<(Operand, bool)> {
        match &path.kind {
            ExprKind::Local(slot) if effects.own_slots.is_some_and(|own| *slot >= own) => None,
            ExprKind::Local(_) | ExprKind::Name => Some((self.operand(path, frame).ok()?, true)),
            ExprKind::Select(base, name) => {
                if let Some(member) = self.qualified(path, &frame.section).ok()? {
                    return Some((member, true));
                }
                let (base, exact) = self.nearest(base, effects, frame)?;
                let selected = exact.then(|| self.select(base.clone(), frame.section.text(*name)).ok()).flatten();
                Some(selected.map_or((base, false), |selected| (selected, true)))
            }
            ExprKind::Index(base, _)
            | ExprKind::Slice(base, _)
            | ExprKind::Assert(base, _)
            | ExprKind::Unary(_, base) => self.nearest(base, effects, frame).map(|(base, _)| (base, false)),
            _ => None,
        }
    }
}

enum Reach {
    Variable(crate::Pointer),
    Through(Value),
}

impl Reach {
    /// The operand itself if it holds its contents, and else what it refers to.
    fn whole(operand: Operand) -> Option<Self> {
        use crate::Kind::{Map, Pointer};
        let address =
            operand.address().filter(|address| !matches!(address.target_type().kind(), Pointer | Map)).cloned();
        address.map(IntoGo::into_go).or_else(|| operand.value().ok()).map(Self::Through)
    }
}

impl<'a> Effects<'a> {
    fn new(source: &'a str) -> Self {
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
    fn only_fails(&self, branch: &Branch) -> bool {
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

    fn block(&mut self, block: &'a [Stmt]) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &'a Stmt) {
        meter::charge(1, 0);
        self.leaves |= self.always_leaves(statement);
        match &statement.kind {
            StmtKind::Expression(value) | StmtKind::Send(value) => self.expose(value),
            StmtKind::Assign(targets, values)
            | StmtKind::Var(targets, crate::syntax::ast::ValueSpec { values, .. }) => {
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

    fn branch_header(&mut self, branch: &'a Branch) {
        branch.init.iter().for_each(|init| self.statement(init));
        branch.condition.iter().for_each(|condition| self.expression(condition));
    }

    fn loop_body(&mut self, body: &'a [Stmt]) {
        self.loops += 1;
        self.block(body);
        self.loops -= 1;
    }

    fn cases(&mut self, switch: &'a Switch) {
        switch.binding.iter().for_each(|&slot| self.declares(slot));
        switch.subject.iter().for_each(|subject| self.expose(subject));
        self.switches += 1;
        for case in &switch.cases {
            case.tests.iter().for_each(|test| self.expression(test));
            self.block(&case.body);
        }
        self.switches -= 1;
    }

    fn targets(&mut self, targets: &'a [Target]) {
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

    fn expression(&mut self, expr: &'a Expr) {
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
                if let crate::syntax::ast::Body::Block(body) = &function.body {
                    self.block(body);
                }
                self.leaves = leaves;
            }
            _ => {}
        }
    }
}
