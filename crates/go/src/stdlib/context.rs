//! Package `context`. No time passes in a simulation, so no deadline is ever reached.

use std::cell::RefCell;
use std::rc::Rc;

use super::{errors, variable};
use crate::value::release;
use crate::{Definition, Go, IntoGo, Member, Native, Object, Result, Stop, Type, Value, native};

#[derive(Clone, Default)]
struct Context {
    parent: Option<Value>,
    entry: Option<(Value, Value)>,
    /// The cause, once it is cancelled.
    cancelled: Rc<RefCell<Option<Value>>>,
    detached: bool,
}

pub fn member(name: &str) -> Option<Member> {
    let function = match name {
        "Context" => {
            return Some(
                Type::host("context", name, || Definition::new(Type::interface(["Deadline", "Done", "Err", "Value"])))
                    .into(),
            );
        }
        "CancelFunc" | "CancelCauseFunc" => {
            return Some(Type::host("context", name, || Definition::new(Type::FUNC)).into());
        }
        "Canceled" => return Some(errors::new(b"context canceled").into()),
        "DeadlineExceeded" => return Some(errors::new(b"context deadline exceeded").into()),
        "Background" | "TODO" => native!(|| background()),
        "WithValue" => native!(|parent: Value, key: Value, value: Value| {
            let mut context = Context::below(parent);
            context.entry = Some((key.typed(), value.typed()));
            context
        }),
        "WithoutCancel" => native!(|parent: Value| {
            let mut context = Context::below(parent);
            context.detached = true;
            context
        }),
        "WithCancel" | "WithCancelCause" | "WithTimeout" | "WithTimeoutCause" | "WithDeadline"
        | "WithDeadlineCause" => {
            native!(|parent: Value| {
                let context = Context::below(parent);
                let cancelled = context.cancelled.clone();
                let cancel = native!(move |..cause: Value| {
                    cancelled.borrow_mut().get_or_insert(cause.first().cloned().unwrap_or(Value::NIL));
                });
                (context, cancel)
            })
        }
        "Cause" => native!(|go, context: &Value| error(go, context, true)?),
        _ => return None,
    };
    Some(function.into())
}

pub fn background() -> Value {
    thread_local!(static BACKGROUND: Value = Context::default().into_go());
    BACKGROUND.with(Value::clone)
}

impl Context {
    fn below(parent: Value) -> Self {
        Self { parent: Some(parent), entry: None, cancelled: Rc::default(), detached: false }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        release((self.parent.take(), self.entry.take()));
    }
}

impl Object for Context {
    fn go_type(&self) -> Type {
        Type::host("context", "valueCtx", || Definition::object(Self::default()).methods(method))
    }
}

fn method(name: &str) -> Option<Native> {
    Some(match name {
        "Value" => native!(|go, this: &Context, key: Value| match (&this.entry, &this.parent) {
            (Some((own, value)), _) if own.equals(&key.clone().typed())? => value.clone(),
            (_, Some(parent)) => go.call_method(parent, "Value", &[key])?,
            _ => Value::NIL,
        }),
        "Err" => native!(|go, this: &Value| error(go, this, false)?),
        "Deadline" | "Done" => Native::plain(|_, _| Err(Stop::unsupported("a context's deadline or channel"))),
        _ => return None,
    })
}

fn error(go: &mut Go, context: &Value, with_cause: bool) -> Result<Value> {
    let Some(context) = context.as_object::<Context>() else { return go.call_method(context, "Err", &[]) };
    match (context.cancelled.borrow().clone(), &context.parent) {
        (Some(cause), _) if with_cause && !cause.is_nil() => Ok(cause),
        (Some(_), _) => variable(go, "context", "Canceled"),
        (None, Some(parent)) if !context.detached => go.nested(|go| error(go, parent, with_cause)),
        _ => Ok(Value::NIL),
    }
}
