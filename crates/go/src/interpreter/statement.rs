//! Runs statements.

use planlens_source::Span;

use super::expression::undecided;
use super::operand::Frame;
use super::operators::{boolean, equal};
use super::types::as_type;
use super::{Go, Operand};
use crate::meter::Level;
use crate::syntax::ast::{Branch, Case, Expr, ExprKind, Label, Stmt, StmtKind, Switch};
use crate::{Absence, Opaque, Result, Stop, Type, Value};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flow {
    Next,
    Break(Option<Label>),
    Continue(Option<Label>),
    Goto(Label),
    Fallthrough,
    Return,
}

impl Go {
    pub(super) fn block(&mut self, block: &[Stmt], frame: &mut Frame) -> Result<Flow> {
        let mut next = 0;
        while let Some(statement) = block.get(next) {
            let flow = self.statement(statement, frame);
            next = match flow.map_err(|stop| self.abandon(block, next, stop, frame))? {
                Flow::Next => next + 1,
                Flow::Goto(label)
                    if let Some(at) = block.iter().position(|statement| statement.label == Some(label)) =>
                {
                    crate::meter::charge(at / 16, 0);
                    at
                }
                flow => return Ok(flow),
            };
        }
        Ok(Flow::Next)
    }

    pub(super) fn statement(&mut self, statement: &Stmt, frame: &mut Frame) -> Result<Flow> {
        let _level = Level::enter().map_err(|limit| Stop::from(limit).at(statement.span))?;
        let is_listed = self.log.id != 0 && !matches!(statement.kind, StmtKind::Block(_) | StmtKind::Empty);
        if is_listed && statement.listed.replace(self.log.id) != self.log.id {
            self.log.statements.push(statement.span);
        }
        let flow = match &statement.kind {
            StmtKind::Block(block) => self.block(block, frame),
            StmtKind::If(branches) => self.branch(branches, frame),
            StmtKind::For(repeat) => self.repeat(repeat, statement.label, frame),
            StmtKind::Range(range) => self.range(range, statement, frame),
            StmtKind::Switch(switch) => self.switch(switch, statement.label, frame),
            StmtKind::Return(results) => self.return_from(results, statement.span, frame),
            StmtKind::Break(label) => Ok(Flow::Break(*label)),
            StmtKind::Continue(label) => Ok(Flow::Continue(*label)),
            StmtKind::Goto(label) => Ok(Flow::Goto(*label)),
            StmtKind::Fallthrough => Ok(Flow::Fallthrough),
            StmtKind::Expression(Expr { kind: ExprKind::Call(call), span }) => {
                self.call_expression(call, *span, true, frame).map(|_| Flow::Next)
            }
            StmtKind::Assign(targets, values) => self.assign(targets, values, frame).map(|()| Flow::Next),
            _ => self.rare_statement(statement, frame).map(|()| Flow::Next),
        };
        flow.map_err(|stop| undecided(stop, statement.span))
    }

    fn rare_statement(&mut self, statement: &Stmt, frame: &mut Frame) -> Result<()> {
        match &statement.kind {
            StmtKind::Elided => self.log.elision = self.log.elision.or(Some(statement.span)),
            StmtKind::Expression(expr) => drop(self.operand(expr, frame)?),
            StmtKind::Update(target, operator, operand) => self.update(target, *operator, operand, frame)?,
            StmtKind::Var(targets, spec) => {
                let values = self.initial_values(spec, targets.len(), frame)?;
                self.assign_values(targets, Vec::new(), values, frame)?;
            }
            StmtKind::Const { slots, spec, iota } => {
                for (slot, constant) in slots.iter().zip(self.constants(spec, slots.len(), *iota, frame)?) {
                    slot.iter().for_each(|&slot| frame.set(slot, constant.clone()));
                }
            }
            StmtKind::Type(slot, spec) => frame.set(*slot, self.local_type(*slot, spec, frame)?),
            StmtKind::Defer(call) => {
                let call = self.prepare(call, statement.span, frame)?;
                crate::meter::charge_values(4);
                frame.deferred.push(call);
            }
            StmtKind::Go(call) => {
                let call = self.prepare(call, statement.span, frame)?;
                self.start_goroutine(call)?;
            }
            StmtKind::Send(value) => {
                let value = self.value(value, frame)?;
                self.taint(&value, &Opaque::new("a channel", Absence::Unsupported, statement.span));
            }
            StmtKind::Select => return Err(Stop::unsupported("select")),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn optional(&mut self, statement: &Option<Stmt>, frame: &mut Frame) -> Result<()> {
        // A clause is listed as part of its header.
        statement.iter().for_each(|statement| statement.listed.set(self.log.id));
        statement.as_ref().map_or(Ok(()), |statement| self.statement(statement, frame).map(drop))
    }

    fn branch(&mut self, branches: &[Branch], frame: &mut Frame) -> Result<Flow> {
        for (index, branch) in branches.iter().enumerate() {
            self.optional(&branch.init, frame)?;
            match branch.condition.as_ref().map_or(Ok(true), |condition| self.condition(condition, frame)) {
                Ok(true) => return self.block(&branch.body, frame),
                Ok(false) => {}
                Err(stop) => return self.skip_branches(&branches[index..], stop, frame),
            }
        }
        Ok(Flow::Next)
    }

    fn return_from(&mut self, exprs: &[Expr], span: Span, frame: &mut Frame) -> Result<Flow> {
        let signature = frame.signature.clone();
        let types = signature.signature().map(|signature| &signature.results[..]);
        let count = if exprs.is_empty() { 0 } else { types.map_or(exprs.len(), <[Type]>::len) };
        let values = self.values(exprs, count, frame)?.into_iter().enumerate();
        let values: Vec<_> = values
            .map(|(index, (value, _))| value.assigned_to(types.map_or(&Type::ANY, |types| &types[index])))
            .collect();
        frame.named_results.iter().zip(&values).for_each(|(result, value)| result.store(value.clone()));
        frame.returned = Some((span, values));
        Ok(Flow::Return)
    }

    fn switch(&mut self, switch: &Switch, label: Option<Label>, frame: &mut Frame) -> Result<Flow> {
        self.optional(&switch.init, frame)?;
        let chosen = match self.choose(switch, frame) {
            Ok(chosen) => chosen,
            Err(stop) => return self.skip_cases(switch, stop, frame),
        };
        for case in &switch.cases[chosen..] {
            match self.block(&case.body, frame)? {
                Flow::Fallthrough => {}
                Flow::Break(target) if target.is_none() || target == label => break,
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    /// The index of the case to run, which is past the last if there is none.
    fn choose(&mut self, switch: &Switch, frame: &mut Frame) -> Result<usize> {
        let mut subject = switch
            .subject
            .as_ref()
            .map_or(Ok((boolean(true), Type::BOOL)), |subject| self.typed_value(subject, frame))?;
        let mut chosen = switch.cases.iter().position(|case| case.tests.is_empty()).unwrap_or(switch.cases.len());
        for (index, case) in switch.cases.iter().enumerate() {
            if self.matches(case, &mut subject, switch.on_type, frame)? {
                chosen = index;
                break;
            }
        }
        if let Some(slot) = switch.binding {
            frame.declare(slot, subject.1, subject.0);
        }
        Ok(chosen)
    }

    /// A case with one type narrows the subject's static type.
    fn matches(&mut self, case: &Case, subject: &mut (Value, Type), on_type: bool, frame: &mut Frame) -> Result<bool> {
        crate::meter::charge(1, 0);
        for test in &case.tests {
            let matched = match self.operand(test, frame)? {
                operand if !on_type => equal(subject.clone(), operand.typed_value()?)?,
                Operand::Value(nil, _) if nil.is_nil() => subject.0.known()?.ty == Type::NIL,
                operand => {
                    let ty = as_type(operand)?;
                    let matched = self.is_instance(&subject.0, &ty)?;
                    if matched && case.tests.len() == 1 {
                        subject.1 = ty;
                    }
                    matched
                }
            };
            if matched {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
