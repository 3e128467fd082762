//! `strings.Replacer`.

use crate::stdlib::io;
use crate::{Definition, Go, Object, Result, Stop, Str, Type, Value, native};

#[derive(Default)]
struct Replacer(Vec<[Str; 2]>);

pub fn replacer(pairs: &[Value]) -> Result<Value> {
    let (pairs, []) = pairs.as_chunks() else { return Err(Stop::panic("strings.NewReplacer: odd argument count")) };
    let pairs = pairs.iter().map(|[old, new]| Ok([old.to()?, new.to()?])).collect::<Result<_>>()?;
    Ok(Value::new(Replacer(pairs)).boxed())
}

pub fn replacer_type() -> Type {
    Type::host("strings", "Replacer", || {
        Definition::object(Replacer::default()).methods(|name| {
            Some(match name {
                "Replace" => native!(|go, this: &Replacer, text: &[u8]| Value::string(this.replace(go, text)?)),
                "WriteString" => native!(|go, this: &Replacer, writer: &Value, text: &[u8]| {
                    let replaced = this.replace(go, text)?;
                    io::write(go, writer, &replaced)?
                }),
                _ => return None,
            })
        })
    })
}

impl Object for Replacer {
    fn go_type(&self) -> Type {
        replacer_type()
    }
}

impl Replacer {
    /// At each place the earliest pair wins, and an empty one matches once.
    fn replace(&self, go: &mut Go, mut rest: &[u8]) -> Result<Vec<u8>> {
        go.spend(rest.len().saturating_mul(self.0.len()) / 8)?;
        let (mut result, mut matched_empty) = (Vec::new(), false);
        loop {
            let pair = self.0.iter().find(|[old, _]| rest.starts_with(old) && !(matched_empty && old.is_empty()));
            matched_empty = pair.is_some_and(|[old, _]| old.is_empty());
            if let Some([old, new]) = pair {
                go.allocate(new.len())?;
                result.extend_from_slice(new);
                rest = &rest[old.len()..];
            } else if let Some(&byte) = rest.split_off_first() {
                result.push(byte);
            } else {
                return Ok(result);
            }
        }
    }
}
