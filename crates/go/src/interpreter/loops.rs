//! `for`, in all its forms.

use std::cell::RefCell;
use std::rc::Rc;

use super::index::slice_of;
use super::operand::Frame;
use super::statement::Flow;
use super::{Go, Operand};
use crate::syntax::ast::{For, Label, Range, Stmt, Target};
use crate::{Data, IntoGo, Kind, Result, Stop, Type, Value, native, utf8};

/// The turns of a `range`, each with its key and its element.
type Turns<'a> = Box<dyn Iterator<Item = Result<(Value, Value)>> + 'a>;

impl Go {
    pub(super) fn repeat(&mut self, repeat: &For, label: Option<Label>, frame: &mut Frame) -> Result<Flow> {
        self.optional(&repeat.init, frame)?;
        while repeat.condition.as_ref().map_or(Ok(true), |condition| self.condition(condition, frame))? {
            self.spend(1)?;
            if let Some(flow) = leaving(self.block(&repeat.body, frame)?, label) {
                return Ok(flow);
            }
            for slot in repeat.variables.clone().filter(|_| !self.program.shares_loop_variables) {
                if let Some(Operand::Variable(variable)) = frame.get(slot).filter(|operand| operand.is_shared()) {
                    frame.declare(slot, variable.target_type().clone(), variable.load());
                }
            }
            self.optional(&repeat.post, frame)?;
        }
        Ok(Flow::Next)
    }

    pub(super) fn range(&mut self, range: &Rc<Range>, statement: &Stmt, frame: &mut Frame) -> Result<Flow> {
        let over = match self.value(&range.over, frame)? {
            Value { data: Data::Pointer(array), .. } => slice_of(array),
            other => other.typed().indirect()?,
        };
        for target in &range.targets {
            if let Target::New(slot) = target {
                frame.forget(*slot);
            }
        }
        if matches!(over.data, Data::Func(_)) {
            return self.range_over_function(range, statement.label, &over, frame);
        }
        let turns = match turns(&over) {
            Ok(turns) => turns,
            Err(stop) => return self.skip_loop(range, stop, frame),
        };
        if matches!(&over.data, Data::Map(map) if map.count()? > 1) {
            self.log.map_order.get_or_insert(statement.span);
        }
        for turn in turns {
            let (key, element) = turn?;
            let [key, element] = [(key, over.ty.key()), (element, over.ty.element())].map(|(value, declared)| {
                let ty = declared.unwrap_or(&value.ty).clone();
                (value, ty)
            });
            if let Some(flow) = self.turn(range, statement.label, vec![key, element], frame)? {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    fn turn(
        &mut self,
        range: &Range,
        label: Option<Label>,
        values: Vec<(Value, Type)>,
        frame: &mut Frame,
    ) -> Result<Option<Flow>> {
        self.spend(3)?;
        let shared = |target: &Target| if let Target::New(slot) = target { frame.get(*slot).cloned() } else { None };
        let found = range.targets.iter().filter(|_| self.program.shares_loop_variables).map(shared).collect();
        self.assign_values(&range.targets, found, values, frame)?;
        Ok(leaving(self.block(&range.body, frame)?, label))
    }

    /// The body runs inside the iterator's `yield`, which borrows the frame for that time.
    fn range_over_function(
        &mut self,
        range: &Rc<Range>,
        label: Option<Label>,
        iterator: &Value,
        frame: &mut Frame,
    ) -> Result<Flow> {
        let spare = Frame::new(frame.section.clone());
        let lent = Rc::new(RefCell::new((std::mem::replace(frame, spare.clone()), None)));
        let yielded = iterator.ty.signature().and_then(|signature| signature.parameters.first()).cloned();
        let (shared, body) = (Rc::downgrade(&lent), range.clone());
        let on_yield = native!(move |go, ..values: Value| {
            let shared = shared.upgrade();
            let lent = shared.as_ref().and_then(|shared| shared.try_borrow_mut().ok()).filter(|lent| lent.1.is_none());
            let mut lent = lent.ok_or_else(|| {
                Stop::runtime_error("range function continued iteration after function for loop body returned false")
            })?;
            let declared = |index: usize| yielded.as_ref()?.signature()?.parameters.get(index).cloned();
            let typed = values.into_iter().enumerate().map(|(index, value)| {
                let ty = declared(index).unwrap_or_else(|| Operand::static_type_of(&value));
                (value, ty)
            });
            lent.1 = go.turn(&body, label, typed.collect(), &mut lent.0).transpose();
            lent.1.clone().transpose()?.is_none()
        });
        let result = self.call(iterator, &[on_yield.into_go()]);
        let ended;
        (*frame, ended) = lent.replace((spare, None));
        match (result, ended) {
            (Ok(_), Some(Err(Stop::Panic(_))) | None) => Ok(Flow::Next),
            (Ok(_), Some(ended)) => ended,
            (Err(stop), _) => Err(stop),
        }
    }
}

/// What a loop with this label passes on when its body ends so, or `None` to go round again.
fn leaving(flow: Flow, label: Option<Label>) -> Option<Flow> {
    match flow {
        Flow::Next => None,
        Flow::Continue(target) if target.is_none() || target == label => None,
        Flow::Break(target) if target.is_none() || target == label => Some(Flow::Next),
        flow => Some(flow),
    }
}

fn turns(over: &Value) -> Result<Turns<'_>> {
    Ok(match &over.data {
        Data::Nil if over.ty.kind() == Kind::Func => return Err(Stop::nil_dereference()),
        Data::Nil if over.ty.kind() == Kind::Chan => return Err(Stop::unsupported("a channel")),
        Data::Nil => Box::new(std::iter::empty()),
        Data::Int(_) | Data::Uint(_) => {
            Box::new((0..over.to()?).map(|index| Ok((Value::integer(over.ty.clone(), index), Value::NIL))))
        }
        Data::Str(bytes) => {
            Box::new(utf8::characters(bytes).map(|(at, character)| Ok((at.into_go(), character.into_go()))))
        }
        Data::Array(items) => {
            Box::new(items.iter().enumerate().map(|(index, item)| Ok((index.into_go(), item.clone()))))
        }
        Data::Slice(slice) => Box::new((0..).map_while(|index: usize| Some(Ok((index.into_go(), slice.get(index)?))))),
        // An entry that the loop removes before reaching it is not seen.
        Data::Map(map) => Box::new(
            map.entries()?
                .into_iter()
                .filter_map(|(key, _)| map.get(&key).map(|found| Some((key, found?))).transpose()),
        ),
        _ => return Err(over.mismatch("something to range over")),
    })
}
