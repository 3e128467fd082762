//! Package `iter`, and the iterators that other packages give and take.

use std::cell::RefCell;
use std::rc::Rc;

use crate::types::Signature;
use crate::{Definition, Go, Member, Result, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    matches!(name, "Seq" | "Seq2").then(|| Type::host("iter", name, || Definition::new(Type::FUNC)).into())
}

/// An `iter.Seq`.
pub fn sequence(element: Type, elements: Vec<Value>) -> Value {
    rows(vec![element], elements)
}

/// An `iter.Seq2`.
pub fn pairs(types: [Type; 2], pairs: Vec<(Value, Value)>) -> Value {
    rows(types.into(), pairs.into_iter().flat_map(<[Value; 2]>::from).collect())
}

/// The iterator's type tells [`collect`] what an empty one would have given.
fn rows(columns: Vec<Type>, cells: Vec<Value>) -> Value {
    let width = columns.len();
    let function = |parameters, results| Type::function(Signature { parameters, results, variadic: false });
    let iterator = native!(move |go, consumer: &Value| {
        for row in cells.chunks(width) {
            if !go.call(consumer, row)?.to::<bool>()? {
                break;
            }
        }
    });
    Value::new(iterator).with_type(function(vec![function(columns, vec![Type::BOOL])], Vec::new()))
}

/// The types of an iterator's `WIDTH` values, and all that it gives, row after row.
pub fn collect<const WIDTH: usize>(go: &mut Go, iterator: &Value) -> Result<([Type; WIDTH], Vec<Value>)> {
    let cells = drain(go, iterator)?;
    let declared = iterator.ty.signature().and_then(|signature| signature.parameters.first()?.signature());
    let types = std::array::from_fn(|column| {
        let declared = declared.and_then(|consumer| consumer.parameters.get(column));
        declared.or(cells.get(column).map(|cell| &cell.ty)).map_or(Type::ANY, |ty| ty.clone().typed())
    });
    Ok((types, cells))
}

fn drain(go: &mut Go, iterator: &Value) -> Result<Vec<Value>> {
    let cells = Rc::new(RefCell::new(Vec::new()));
    let sink = cells.clone();
    let consumer = native!(move |go, ..row: Value| {
        go.allocate(size_of_val(&row[..]))?;
        sink.borrow_mut().extend(row);
        true
    });
    go.call(iterator.known()?, &[Value::new(consumer)])?.known()?;
    Ok(cells.take())
}
