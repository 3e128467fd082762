//! One provider's interpreter, and how the engine's calls enter it.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use planlens_engine::hooks::{Effects, Missing};
use planlens_engine::{Diagnostic, Fault, Release, Schema};
use planlens_go::syntax::is_fragment;
use planlens_go::{Absence, Data, Go, Member, Object, Opaque, Piece, Problem, Result, Run, Stop, Type, Value};
use planlens_source::{Sources, Span};
use planlens_value::Str;
use rustc_hash::FxHashMap;

use crate::framework::{Raw, RawType, tfsdk};
use crate::left_out::LeftOut;
use crate::packages::{Packages, SESSION};
use crate::{is_provider_source, schema};

pub struct Session {
    pub release: Release,
    pub sources: Sources,
    pub go: Go,
    schemas: RefCell<Vec<(Value, Rc<Schema>)>>,
    /// The last of each `tfsdk.Plan` and the like that was made, which the hooks of one request share.
    pub views: RefCell<[Option<(tfsdk::Data, Value)>; 4]>,
    /// What is known of each name that was reported missing.
    opaques: RefCell<FxHashMap<Str, Opaque>>,
    /// Faults in the source that the running call has come upon.
    faults: RefCell<Vec<Problem>>,
    /// What the provider's `Configure` left, once it has been asked to run.
    pub configuration: RefCell<Option<Configuration>>,
    /// Loose statements, and the name of the missing modifier whose body they are.
    pub loose_modifier: RefCell<Option<(Str, Piece)>>,
}

#[derive(Clone)]
pub struct Configuration {
    pub resource_data: Value,
    pub data_source_data: Value,
}

/// Weak, because the interpreter's own memory holds hooks.
#[derive(Clone)]
pub struct Handle(Weak<Session>);

type Calls<'a> = dyn FnMut(&mut Go, &Rc<Session>, &mut Effects) -> Result<()> + 'a;

impl Session {
    pub fn new(sources: &Sources, release: Release) -> Rc<Self> {
        let files = sources.iter().filter(|file| is_provider_source(&file.name)).cloned();
        Rc::new_cyclic(|session| Self {
            release,
            sources: sources.clone(),
            go: Go::new(files, Rc::new(Packages { session: Handle(session.clone()), release })),
            schemas: RefCell::default(),
            views: RefCell::default(),
            opaques: RefCell::default(),
            faults: RefCell::default(),
            configuration: RefCell::default(),
            loose_modifier: RefCell::default(),
        })
    }

    /// The session that runs this interpreter.
    pub fn of(go: &mut Go) -> Result<Rc<Self>> {
        let handle = match go.member(SESSION, "")? {
            Some(Member::Value(handle)) => handle.as_object::<Handle>().and_then(|handle| handle.0.upgrade()),
            _ => None,
        };
        handle.ok_or_else(|| Stop::unsupported("the framework"))
    }

    pub fn handle(self: &Rc<Self>) -> Handle {
        Handle(Rc::downgrade(self))
    }

    /// Runs calls, and notes in `effects` what they did and why they stopped. False if they stopped early.
    pub fn run(self: &Rc<Self>, effects: &mut Effects, calls: &mut Calls) -> bool {
        let Run { result, statements, returned, output, map_order, elision } =
            self.go.share().run(|go| calls(go, self, effects));
        effects.lines.extend(statements);
        effects.returned_at = returned.or(effects.returned_at);
        effects.output += &output;
        effects.used_map_order |= map_order.is_some();
        if let Err(stop) = &result {
            self.report(stop, effects);
        }
        if let Some(span) = elision {
            effects.missing.get_or_insert(Missing { name: "...".into(), span: Some(span) });
        }
        effects.diagnostics.extend(self.faults.take().into_iter().map(invalid_go));
        result.is_ok()
    }

    fn report(&self, stop: &Stop, effects: &mut Effects) {
        let diagnostic = match stop {
            Stop::Missing(_) | Stop::Undecided(_) => {
                let missing = stop.opaque().map(|opaque| self.missing(&opaque.clone().at(stop.span())));
                effects.missing = effects.missing.take().or(missing);
                return;
            }
            Stop::Panic(_) => Diagnostic::error("Plugin did not respond", format!("The provider crashed.\n\n{stop}"))
                .for_fault(Fault::GoPanic),
            Stop::Limit(..) => Diagnostic::unusable("Go code does not end", format!("The run was stopped: {stop}"))
                .for_fault(Fault::GoPastLimit),
            Stop::Invalid(problem) => invalid_go((**problem).clone()),
        };
        effects.diagnostics.push(diagnostic.at(place(stop.span())));
    }

    /// Names an opaque value that matters. One that stands for faulty source is an error as well.
    pub fn missing(&self, opaque: &Opaque) -> Missing {
        let name = Str::from(&**opaque.name());
        let mut opaques = self.opaques.borrow_mut();
        // What the engine hands back as not simulated has only a name, so the first report is the fullest.
        let first = opaques.entry(name.clone()).or_insert_with(|| opaque.clone());
        if let Absence::Syntax(problem) = opaque.absence() {
            let fault = Problem { span: place(problem.span).unwrap_or(opaque.span()), ..problem.clone() };
            let mut faults = self.faults.borrow_mut();
            if !faults.contains(&fault) {
                faults.push(fault);
            }
        }
        let known = if *opaque.absence() == Absence::Unsupported { first } else { opaque };
        Missing { name, span: place(known.span()) }
    }

    /// The opaque value behind a name that was reported missing.
    pub fn opaque(&self, missing: &Missing) -> Opaque {
        let unknown = || Opaque::new(missing.name.as_str(), Absence::Unsupported, missing.span.unwrap_or_default());
        self.opaques.borrow().get(&missing.name).cloned().unwrap_or_else(unknown)
    }

    /// Whether this is in code that was pasted without a package clause.
    pub fn is_in_fragment(&self, span: Option<Span>) -> bool {
        span.and_then(|span| self.sources.get(span.file)).is_some_and(|file| is_fragment(&file.text))
    }

    pub fn not_simulated(&self, ty: &RawType, opaque: &Opaque) -> Raw {
        Raw::not_simulated(ty.clone(), self.missing(opaque).name)
    }

    /// Reports the first part of a result that is not simulated, unless it came in that way.
    pub fn note_gaps(&self, before: Option<&Raw>, after: &Raw, effects: &mut Effects) {
        if let Some(gap) = first_new_gap(before, after) {
            let name = Missing { name: gap, span: None };
            effects.missing.get_or_insert_with(|| Missing { span: place(self.opaque(&name).span()), ..name });
        }
    }

    /// The engine's form of a `schema.Schema`, which is made once.
    pub fn schema_from_go(self: &Rc<Self>, go: &mut Go, value: &Value) -> Result<Rc<Schema>> {
        let value = value.indirect()?;
        let Data::Struct(fields) = &value.data else { return Err(value.mismatch("a schema")) };
        let is_same = |known: &Value| matches!(&known.data, Data::Struct(theirs) if theirs.as_ptr() == fields.as_ptr());
        if let Some((_, schema)) = self.schemas.borrow().iter().rfind(|(known, _)| is_same(known)) {
            return Ok(schema.clone());
        }
        let schema = Rc::new(schema::translate(go, self, &value, &LeftOut::default())?);
        self.remember(value, &schema);
        Ok(schema)
    }

    pub fn remember(&self, value: Value, schema: &Rc<Schema>) {
        self.schemas.borrow_mut().push((value, schema.clone()));
    }

    pub fn schema_to_go(&self, schema: &Rc<Schema>) -> Value {
        let schemas = self.schemas.borrow();
        let found = schemas.iter().rfind(|(_, known)| Rc::ptr_eq(known, schema));
        found.map_or(Value::NIL, |(value, _)| value.clone())
    }
}

impl Handle {
    /// See [`Session::run`]. A hook that is reported as not simulated leaves no taint behind, to spoil later calls.
    pub fn run(&self, effects: &mut Effects, calls: &mut Calls) -> bool {
        let Some(session) = self.0.upgrade() else {
            effects.missing.get_or_insert(Missing { name: "a provider that has been unloaded".into(), span: None });
            return false;
        };
        session.run(effects, &mut |go, session, effects| {
            let result = calls(go, session, effects);
            if result.is_err() || effects.missing.is_some() {
                go.untaint()?;
            }
            result
        })
    }
}

impl Object for Handle {
    fn go_type(&self) -> Type {
        Type::ANY
    }
}

/// Lets a native function call the engine, and gives the diagnostics that this made.
pub fn call_engine(go: &mut Go, call: &mut dyn FnMut(&mut Effects)) -> Result<Vec<Diagnostic>> {
    let mut effects = Effects::default();
    go.nested(|_| {
        call(&mut effects);
        Ok(())
    })?;
    go.print(&effects.output);
    match effects.missing {
        Some(missing) => Err(Stop::Missing(Session::of(go)?.opaque(&missing))),
        None => Ok(effects.diagnostics),
    }
}

pub fn invalid_go(problem: Problem) -> Diagnostic {
    Diagnostic::unusable("Invalid Go", problem.message).at(place(problem.span))
}

/// The interpreter gives the default span to what has no place.
pub fn place(span: Span) -> Option<Span> {
    (span != Span::default()).then_some(span)
}

fn first_new_gap(before: Option<&Raw>, after: &Raw) -> Option<Str> {
    if !after.has_not_simulated() || before.is_some_and(|before| before.is_not_simulated() || before.is(after)) {
        return None;
    }
    if after.is_not_simulated() {
        return after.first_not_simulated().map(|gap| gap.missing.clone());
    }
    let earlier = |position| before?.elements().get(position);
    after.elements().iter().enumerate().find_map(|(position, child)| first_new_gap(earlier(position), child))
}
