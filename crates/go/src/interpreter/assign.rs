//! Assignment, and the lists of values that it takes.

use super::operand::Frame;
use super::operators::{binary, boolean};
use super::{Go, Operand};
use crate::syntax::ast::{Expr, ExprKind, Operator, Target};
use crate::{Absence, Data, Kind, Result, Stop, Type, Value};

impl Go {
    pub(super) fn assign(&mut self, targets: &[Target], exprs: &[Expr], frame: &mut Frame) -> Result<()> {
        // Calls happen from left to right, but any other place is found only once the values are there.
        if let ([target], [expr]) = (targets, exprs)
            && !matches!(target, Target::Existing(place) if place.has_call())
        {
            let write = self.single(expr, frame).and_then(|value| self.write_for(target, value, frame))?;
            return write.map_or(Ok(()), |(place, value)| self.store(place, value));
        }
        let mut places = Vec::new();
        for (index, target) in targets.iter().enumerate() {
            if let Target::Existing(place) = target
                && place.has_call()
            {
                places.resize(index, None);
                places.push(Some(self.place(place, frame)?));
            }
        }
        let values = self.values(exprs, targets.len(), frame)?;
        self.assign_values(targets, places, values, frame)
    }

    /// All places are found before any is written. `found` holds those that are known already.
    pub(super) fn assign_values(
        &mut self,
        targets: &[Target],
        found: Vec<Option<Operand>>,
        values: Vec<(Value, Type)>,
        frame: &mut Frame,
    ) -> Result<()> {
        let (mut found, mut writes) = (found.into_iter(), Vec::new());
        for (target, value) in targets.iter().zip(values) {
            let write = match found.next().flatten() {
                Some(place) => Some((place, value.0)),
                None => self.write_for(target, value, frame)?,
            };
            if let Some(write) = write {
                writes.push(write);
            }
        }
        writes.into_iter().try_for_each(|(place, value)| self.store(place, value))
    }

    /// Declares a new variable at once. For any other target, gives what is to be stored, and where.
    fn write_for(
        &mut self,
        target: &Target,
        (value, ty): (Value, Type),
        frame: &mut Frame,
    ) -> Result<Option<(Operand, Value)>> {
        match target {
            Target::New(slot) => frame.declare(*slot, ty, value),
            Target::Existing(Expr { kind: ExprKind::Blank, .. }) => {}
            Target::Existing(place) => return Ok(Some((self.place(place, frame)?, value))),
        }
        Ok(None)
    }

    pub(super) fn update(
        &mut self,
        target: &Expr,
        operator: Operator,
        operand: &Expr,
        frame: &mut Frame,
    ) -> Result<()> {
        let (place, operand) = (self.place(target, frame)?, self.value(operand, frame)?);
        let value = match binary(operator, &place.read()?, &operand) {
            Err(Stop::Missing(opaque)) => Value::opaque(opaque),
            value => value?,
        };
        self.store(place, value)
    }

    fn place(&mut self, expr: &Expr, frame: &mut Frame) -> Result<Operand> {
        match self.operand(expr, frame)? {
            // A write to a field that the host left out would be lost.
            Operand::Value(Value { data: Data::Opaque(field), .. }, _)
                if field.span() == expr.span && *field.absence() == Absence::Unsupported =>
            {
                Err(Stop::Missing(field))
            }
            place => Ok(place),
        }
    }

    fn store(&mut self, place: Operand, value: Value) -> Result<()> {
        match place {
            Operand::Variable(variable) => variable.store(value),
            Operand::Entry(entry) => match (&entry.map.data, entry.key.as_opaque()) {
                (Data::Map(map), _) => map.insert(entry.key.clone(), value)?,
                (Data::Slice(_), Some(index)) => self.taint(&entry.map, index),
                (Data::Nil, _) if entry.map.ty.kind() == Kind::Map => {
                    return Err(Stop::error_panic("assignment to entry in nil map".into()));
                }
                _ => return Err(entry.key.mismatch("an index")),
            },
            other => match other.value()?.data {
                Data::Opaque(cause) => {
                    cause.aliases().iter().chain([&value]).for_each(|reached| self.taint(reached, &cause));
                }
                _ => return Err(Stop::invalid("cannot assign to this")),
            },
        }
        Ok(())
    }

    /// So many values, with their static types, from as many expressions or from one that gives several.
    pub(super) fn values(&mut self, exprs: &[Expr], count: usize, frame: &mut Frame) -> Result<Vec<(Value, Type)>> {
        let values = match exprs {
            [only] if count > 1 => self.several(only, count, frame)?,
            [only] => vec![self.typed_value(only, frame)?],
            _ => self.operands(exprs, frame)?.into_iter().map(Operand::typed_value).collect::<Result<_>>()?,
        };
        if values.len() != count || values.iter().any(|(value, _)| matches!(value.data, Data::Tuple(_))) {
            return Err(needs(count));
        }
        Ok(values)
    }

    fn single(&mut self, expr: &Expr, frame: &mut Frame) -> Result<(Value, Type)> {
        let value = self.typed_value(expr, frame);
        if matches!(value, Ok((Value { data: Data::Tuple(_), .. }, _))) { Err(needs(1)) } else { value }
    }

    fn several(&mut self, expr: &Expr, count: usize, frame: &mut Frame) -> Result<Vec<(Value, Type)>> {
        let with_flag = |value: (Value, Type), flag: Result<bool>| {
            let flag = flag.map(boolean).or_else(|stop| stop.opaque().cloned().map(Value::opaque).ok_or(stop))?;
            Ok(vec![value, (flag, Type::BOOL)])
        };
        if let ExprKind::Assert(subject, Some(ty)) = &expr.kind {
            let (subject, ty) = (self.value(subject, frame)?, self.ty(ty, frame)?);
            let is_assumed = self.assumption == crate::Assumption::Success && subject.as_opaque().is_some();
            let fits = if is_assumed { Ok(true) } else { self.is_instance(&subject, &ty) };
            let value = match &fits {
                Ok(true) => subject,
                Err(Stop::Missing(opaque)) => Value::opaque(opaque.clone()),
                _ => ty.zero(),
            };
            return with_flag((value, ty), fits);
        }
        let operand = self.operand(expr, frame)?;
        if let Operand::Entry(entry) = &operand {
            return with_flag(operand.clone().typed_value()?, entry.is_present());
        }
        let (value, ty) = operand.typed_value()?;
        let declared = |index: usize| ty.signature().and_then(|signature| signature.results.get(index)).cloned();
        let typed = |(index, value): (usize, &Value)| {
            (value.clone(), declared(index).unwrap_or_else(|| Operand::static_type_of(value)))
        };
        Ok(match &value.data {
            Data::Tuple(results) => results.iter().enumerate().map(typed).collect(),
            Data::Opaque(opaque) => vec![(Value::opaque(opaque.clone()), Type::NIL); count],
            _ => Vec::new(),
        })
    }
}

fn needs(count: usize) -> Stop {
    Stop::invalid(format!("this needs {count} {}", if count == 1 { "value" } else { "values" }))
}
