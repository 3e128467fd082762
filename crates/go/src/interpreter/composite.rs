//! Composite literals.

use planlens_source::Span;

use super::Go;
use super::operand::Frame;
use crate::meter::{self, Level};
use crate::syntax::ast::{Composite, Expr, ExprKind, TypeLiteral};
use crate::{Absence, Data, Field, Items, Kind, Map, Opaque, Pointer, Result, Slice, Stop, Type, Value};

impl Go {
    /// `implied` is the type that an enclosing literal gives to one that leaves its own out.
    pub(super) fn composite(
        &mut self,
        literal: &Composite,
        span: Span,
        implied: Option<&Type>,
        frame: &mut Frame,
    ) -> Result<Value> {
        let ty = match (&literal.ty, implied) {
            (Some(Expr { kind: ExprKind::Type(ty), .. }), _) if let TypeLiteral::Array(None, element) = &**ty => {
                let element = self.ty(element, frame)?;
                let elements = self.indexed_elements(literal, &element, 0, frame)?;
                return Ok(Value {
                    ty: Type::array(elements.len(), element),
                    data: Data::Array(Items::new(elements, Some(span))),
                });
            }
            (Some(ty), _) => self.ty(ty, frame)?,
            (None, Some(implied)) => implied.target().unwrap_or(implied).clone(),
            (None, None) => return Err(Stop::invalid("this literal needs a type")),
        };
        if let Some(dots) = literal.elided {
            self.log.elision.get_or_insert(dots);
            let mut elisions = self.program.elisions.borrow_mut();
            meter::charge(elisions.len() / 16, 0);
            if !elisions.contains(&(span, dots)) {
                elisions.push((span, dots));
            }
        }
        let data = match (ty.kind(), literal.elided) {
            (Kind::Struct, Some(span)) if literal.elements.is_empty() => Data::Opaque(Opaque::elided(span)),
            (Kind::Struct, _) => self.struct_literal(literal, &ty, span, frame)?,
            (Kind::Map, _) => self.map_literal(literal, &ty, frame)?,
            (Kind::Slice | Kind::Array, _) => self.list_literal(literal, &ty, span, frame)?,
            (Kind::Object, _) if literal.elements.is_empty() => ty.zero().data,
            (Kind::Object | Kind::Opaque, _) => self.opaque_literal(literal, &ty, span, frame)?,
            _ => return Err(Stop::invalid(format!("{ty} has no literals"))),
        };
        let value = Value { ty, data };
        Ok(if literal.ty.is_none() && implied.is_some_and(|ty| ty.kind() == Kind::Pointer) {
            value.boxed()
        } else {
            value
        })
    }

    fn element(&mut self, expr: &Expr, ty: &Type, frame: &mut Frame) -> Result<Value> {
        let value = match &expr.kind {
            ExprKind::Composite(literal) if literal.ty.is_none() => {
                let _level = Level::enter()?;
                self.composite(literal, expr.span, Some(ty), frame).map_err(|stop| stop.at(expr.span))
            }
            _ => self.value(expr, frame),
        };
        Ok(value?.assigned_to(ty))
    }

    fn struct_literal(&mut self, literal: &Composite, ty: &Type, span: Span, frame: &mut Frame) -> Result<Data> {
        let fields = ty.fields();
        let mut values = vec![None; fields.len()];
        meter::charge(fields.len() * literal.elements.len() / 32, 0);
        for (position, (key, expr)) in literal.elements.iter().enumerate() {
            let index = key.as_ref().map_or(Some(position), |key| ty.field_index(frame.section.text(key.span)));
            match index.filter(|&index| index < fields.len()) {
                Some(index) => values[index] = Some(self.element(expr, &fields[index].ty, frame)?),
                // Reading the field back is opaque.
                None if is_partial(ty) => drop(self.value(expr, frame)?),
                None => return unknown_field(ty, key.as_ref().unwrap_or(expr).span, frame),
            }
        }
        // A host judges for itself what its own structs may lack.
        let elided = literal.elided.filter(|_| ty.declared().is_some());
        let rest = elided.map(|dots| Value::opaque(Opaque::elided(dots)));
        let unset = |field: &Field| rest.clone().map_or_else(|| field.ty.zero(), |rest| rest.assigned_to(&field.ty));
        let values = values.into_iter().zip(fields).map(|(value, field)| value.unwrap_or_else(|| unset(field)));
        Ok(Data::Struct(Items::new(values.collect(), Some(span))))
    }

    fn map_literal(&mut self, literal: &Composite, ty: &Type, frame: &mut Frame) -> Result<Data> {
        let (map, [key_type, element_type]) =
            (Map::new(ty), [ty.key(), ty.element()].map(|ty| ty.cloned().unwrap_or(Type::ANY)));
        for (key, value) in &literal.elements {
            let key = key.as_ref().ok_or_else(|| Stop::invalid("an entry of a map needs a key").at(value.span))?;
            map.insert(self.element(key, &key_type, frame)?, self.element(value, &element_type, frame)?)?;
        }
        Ok(Data::Map(map))
    }

    fn list_literal(&mut self, literal: &Composite, ty: &Type, span: Span, frame: &mut Frame) -> Result<Data> {
        let element = ty.element().cloned().unwrap_or(Type::ANY);
        let elements = self.indexed_elements(literal, &element, ty.array_length().unwrap_or(0), frame)?;
        let (array_type, array) = (Type::array(elements.len(), element), Data::Array(Items::new(elements, Some(span))));
        Ok(match ty.kind() {
            Kind::Array => array,
            _ => Data::Slice(Slice::of_array(Pointer::new(array_type.clone(), Value { ty: array_type, data: array }))),
        })
    }

    fn indexed_elements(
        &mut self,
        literal: &Composite,
        element: &Type,
        least: usize,
        frame: &mut Frame,
    ) -> Result<Vec<Value>> {
        let (mut elements, mut index) = (Vec::with_capacity(literal.elements.len()), 0);
        let pad = |elements: &mut Vec<Value>, length: usize| {
            if length > elements.len() {
                meter::room_for_values(length)?;
                elements.resize(length, element.zero());
            }
            Ok::<_, Stop>(())
        };
        for (key, value) in &literal.elements {
            index = key.as_ref().map_or(Ok(index), |key| self.value(key, frame)?.to())?;
            let value = self.element(value, element, frame)?;
            pad(&mut elements, index)?;
            match elements.get_mut(index) {
                Some(earlier) => *earlier = value,
                None => elements.push(value),
            }
            index += 1;
        }
        pad(&mut elements, least)?;
        Ok(elements)
    }

    /// What goes into a value of a missing type is out of sight, and could be written through at any time.
    fn opaque_literal(&mut self, literal: &Composite, ty: &Type, span: Span, frame: &mut Frame) -> Result<Data> {
        let cause = ty
            .as_opaque()
            .cloned()
            .unwrap_or_else(|| Opaque::new(format!("a {ty} literal"), Absence::Unsupported, span));
        let inner = Type::opaque(cause.clone());
        for (_, expr) in &literal.elements {
            let value = self.element(expr, &inner, frame)?;
            self.taint(&value, &cause);
        }
        Ok(Data::Opaque(cause))
    }
}

/// Whether a struct's declaration was left out, in whole or in part.
fn is_partial(ty: &Type) -> bool {
    let is_elided = |field: &Field| field.ty.as_opaque().is_some_and(|it| *it.absence() == Absence::Elided);
    ty.declared().is_some_and(|declared| declared.implied) || ty.fields().iter().any(is_elided)
}

/// A host may have left the field out, but Go's own declaration is complete.
fn unknown_field(ty: &Type, key: Span, frame: &Frame) -> Result<Data> {
    let name = frame.section.text(key);
    if ty.is_named() && ty.declared().is_none() {
        return Ok(Data::Opaque(Opaque::new(format!("{ty}.{name}"), Absence::Unsupported, key)));
    }
    Err(Stop::invalid(format!("{ty} has no field for {name}")).at(key))
}
