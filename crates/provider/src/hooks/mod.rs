//! The engine's hooks, carried out by a provider's Go.

mod attribute;
mod custom_type;
mod function;
mod resource;

pub use attribute::{GoModifier, default, modifier, validator};
pub use custom_type::GoCustomType;
pub use function::function;
use planlens_engine::hooks::Effects;
use planlens_go::{Go, Opaque, Pointer, Result, Type, Value};
use planlens_source::Span;
use planlens_value::Str;
pub use resource::{Constructor, Implementation};

use crate::framework::{Raw, RawType, context, diag};
use crate::session::{Handle, Session, place};

/// Makes a hook from its Go value, and the place in the schema where that is listed.
type Maker<H> = fn(&mut Go, &Value, Option<Span>) -> Result<H>;

/// The hooks in a slice. An opaque slice is one opaque hook, and so is a `...` in it.
pub fn listed<H>(go: &mut Go, list: &Value, make: Maker<H>) -> Result<Vec<H>> {
    let mut elements = match list.elements() {
        Ok(elements) => elements,
        Err(stop) => vec![Value::opaque(stop.opaque().cloned().ok_or(stop)?)],
    };
    let literal = go.literal_span(list);
    let mut parts = literal.map(|literal| go.literal_parts(literal)).unwrap_or_default();
    if parts.len() != elements.len() {
        parts.clear();
    }
    elements.extend(go.literal_elision(list).map(|span| Value::opaque(Opaque::elided(span))));
    let span = |index: usize| parts.get(index).map(|(_, span)| *span);
    elements.iter().enumerate().map(|(index, element)| make(go, element, span(index))).collect()
}

/// What every interpreted hook has.
#[derive(Clone)]
struct Identity {
    session: Handle,
    name: Str,
    span: Option<Span>,
}

impl Identity {
    /// Of a hook that a Go value carries out. It is named after its type.
    fn of(go: &mut Go, value: &Value, span: Option<Span>) -> Result<Self> {
        let session = Session::of(go)?;
        let (name, own_span) = match value.as_opaque() {
            Some(opaque) => (session.missing(opaque).name, place(opaque.span())),
            None => {
                let ty = value.ty.target().unwrap_or(&value.ty);
                let literal = value.indirect().ok().and_then(|value| go.literal_span(&value));
                (ty.name().map_or_else(|| ty.to_string().into(), Str::from), literal)
            }
        };
        Ok(Self { session: session.handle(), name, span: span.or(own_span) })
    }

    /// What takes the place of a result when the call did not end.
    fn unfinished(&self, ty: &RawType, effects: &Effects) -> Raw {
        Raw::not_simulated(ty.clone(), effects.missing.as_ref().map_or(&self.name, |missing| &missing.name).clone())
    }
}

macro_rules! identified {
    ($($hook:ty),*) => {$(
        impl planlens_engine::hooks::Hook for $hook {
            fn name(&self) -> planlens_value::Str {
                self.identity.name.clone()
            }

            fn span(&self) -> Option<planlens_source::Span> {
                self.identity.span
            }
        }
    )*};
}
use identified;

/// A response, which a call fills in through a pointer.
pub struct Response(Pointer);

impl Response {
    pub fn new(start: Value) -> Self {
        Self(Pointer::new(start.ty.clone(), start))
    }

    pub fn blank(ty: Type) -> Self {
        Self::new(ty.zero())
    }

    pub fn to_go(&self) -> Value {
        Value::new(self.0.clone())
    }

    /// Calls `function(ctx, request, response)`. What it could not run leaves opaque the fields that it could write.
    pub fn fill(&self, go: &mut Go, function: &Value, request: Value) -> Result<()> {
        go.call_for_effect(function.known()?, &[context(), request, self.to_go()])
    }

    /// The same for a method.
    pub fn ask(&self, go: &mut Go, receiver: &Value, method: &str, request: Value) -> Result<()> {
        let method = go.select_from(receiver.known()?, method)?;
        match go.bare_body(&method) {
            Some(body) => crate::fragment::run_body(go, &body, request, self).map(drop),
            None => self.fill(go, &method, request),
        }
    }

    pub fn field(&self, name: &str) -> Result<Value> {
        self.0.load().field(name)
    }

    /// Moves its diagnostics to `effects`. Those that were added before they became opaque count.
    pub fn settle(&self, go: &mut Go, effects: &mut Effects) -> Result<()> {
        let diagnostics = diag::from_go(go, &self.field("Diagnostics")?);
        let diagnostics = known(go, diagnostics, effects)?.or_else(|| {
            let own = go.before_taint(&self.0.field("Diagnostics").ok()?);
            let earlier = own.or_else(|| go.before_taint(&self.0)?.field("Diagnostics").ok())?;
            diag::from_go(go, &earlier).ok()
        });
        effects.diagnostics.extend(diagnostics.into_iter().flatten());
        Ok(())
    }
}

/// A part of a response. If it is opaque, that is noted in `effects`.
fn known<T>(go: &mut Go, part: Result<T>, effects: &mut Effects) -> Result<Option<T>> {
    match part {
        Ok(part) => Ok(Some(part)),
        Err(stop) => {
            let missing = Session::of(go)?.missing(stop.opaque().ok_or_else(|| stop.clone())?);
            effects.missing.get_or_insert(missing);
            Ok(None)
        }
    }
}
