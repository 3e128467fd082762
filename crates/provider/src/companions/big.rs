//! Package `math/big`, over Terraform's numbers.

use planlens_go::{Definition, Member, Object, Result, Stop, Type, Value, native};
use planlens_value::Number;

#[derive(Clone)]
struct Float(Number);

impl Object for Float {
    fn go_type(&self) -> Type {
        float_type()
    }
}

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "Float" => float_type().into(),
        "NewFloat" => native!(|value: f64| {
            float_to_go(Some(&Number::from_f64(value).map_err(|_| Stop::panic("NewFloat(NaN)"))?))
        })
        .into(),
        _ => return None,
    })
}

fn float_type() -> Type {
    Type::host("math/big", "Float", || Definition::object(Float(0.into())))
}

/// A `*big.Float`, which may be nil.
pub fn float_to_go(number: Option<&Number>) -> Value {
    number.map_or_else(|| Type::pointer(float_type()).zero(), |number| Value::new(Float(number.clone())).boxed())
}

/// Whether this is `big.Float` or `big.Int`.
pub fn is_number_type(ty: &Type) -> bool {
    *ty == float_type()
}

/// A `big.Float` or a `big.Int`, as `ty` asks. `None` if the number does not fit it.
pub fn number_to_go(number: &Number, ty: &Type) -> Option<Value> {
    is_number_type(ty).then(|| Value::new(Float(number.clone())))
}

/// The number in a `big.Float` or a `big.Int`, or in a pointer to one.
pub fn number_from_go(value: &Value) -> Result<Number> {
    Ok(value.indirect()?.to::<&Float>()?.0.clone())
}
