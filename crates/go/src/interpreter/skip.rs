//! Goes on past a branch that depends on an opaque value, where that is safe: if no side of it leaves the
//! statement, all that any side could write becomes opaque instead. Otherwise the function stops, and the same goes
//! for the rest of it.

use super::effects::Effects;
use super::operand::Frame;
use super::statement::Flow;
use super::{Go, Operand};
use crate::syntax::ast::{Branch, Expr, ExprKind, Range, Stmt, StmtKind, Switch};
use crate::{IntoGo, Opaque, Result, Stop, Value};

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
                let selected = exact.then(|| self.select(&base, frame.section.text(*name)).ok()).flatten();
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
