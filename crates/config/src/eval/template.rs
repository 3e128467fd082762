use planlens_source::Span;
use planlens_value::{Marks, Type, Value, normalize};

use super::Evaluator;
use crate::functions::starting_with;
use crate::limits::Limit;
use crate::syntax::{Expr, For};

/// Terraform remembers no more than this of an unknown string's start.
const MAX_PREFIX: usize = 128;

/// The text so far, which stops growing at the first part that is not known.
#[derive(Default)]
struct Joined {
    text: String,
    marks: Marks,
    undecided: Vec<Value>,
}

impl Evaluator<'_> {
    pub(super) fn template(&mut self, parts: &[Expr]) -> Value {
        let mut joined = Joined::default();
        for part in parts {
            let value = self.eval(part);
            self.append(&value, &mut joined, part.span);
        }
        let Joined { text, marks, undecided } = joined;
        let result = match undecided.is_empty() {
            true => Value::string(normalize(&text)),
            false => {
                let prefix = &text[..text.floor_char_boundary(MAX_PREFIX)];
                starting_with(Value::pending(Type::String, &undecided), prefix).never_null()
            }
        };
        result.marked(marks)
    }

    pub(super) fn repeat(&mut self, each: &For, span: Span) -> Value {
        let results = self.comprehension(each);
        if results.is_pending() {
            return Value::pending(Type::String, [&results]);
        }
        let mut joined = Joined::default();
        results.elements().iter().for_each(|result| self.append(result, &mut joined, span));
        let result = match joined.undecided.is_empty() {
            true => Value::string(normalize(&joined.text)).marked(joined.marks),
            false => Value::pending(Type::String, &joined.undecided),
        };
        result.marked(results.marks())
    }

    fn append(&mut self, part: &Value, joined: &mut Joined, span: Span) {
        joined.marks |= part.marks();
        if part.is_pending() {
            return joined.undecided.push(part.clone());
        }
        let part = self.operand(part, &Type::String, ["Invalid template interpolation value"; 2], span);
        if let Some(text) = part.as_str().filter(|_| joined.undecided.is_empty())
            && self.budget.check(Limit::on_text(joined.text.len() + text.len()), span)
            && self.budget.text(text.len(), span)
        {
            joined.text.push_str(text);
        }
    }
}
