//! Finds the parts of one resource in loose code, as bug reports quote it.

mod assembly;

use planlens_engine::hooks::Missing;
use planlens_engine::{Mode, Object};
use planlens_go::{Absence, Go, Member, Piece, PieceKind, Result, Type, Value};
use planlens_source::{Sources, Span};
use planlens_value::Str;

use crate::catalog::{implementations, simple_functions};
use crate::framework::{context, within_framework};
use crate::hooks::{Constructor, Response};
use crate::session::Session;
use assembly::Assembly;

/// The code outside any function.
pub struct Loose<'a> {
    sources: &'a Sources,
    /// Those that have not been given a part yet.
    pieces: Vec<Piece>,
    /// The first single attribute, if the schema is made of such and so need not be whole.
    pub entry: Option<Span>,
    /// The pieces that declare again what an earlier one did.
    pub replacements: Vec<Span>,
    /// The schema that was taken from among several variables and functions.
    pub chosen: Option<Span>,
}

impl<'a> Loose<'a> {
    pub fn new(go: &Go, sources: &'a Sources) -> Self {
        Self { sources, pieces: go.pieces(), entry: None, replacements: Vec::new(), chosen: None }
    }

    /// The schema that the pieces declare, later ones replacing earlier ones. Or else that of a variable or function.
    pub fn schema(&mut self, go: &mut Go, mode: Mode) -> Result<Option<Value>> {
        let mut assembly = Assembly::new();
        // The body of another method may follow that of `Schema` directly.
        let split = |piece: Piece| piece.split_after(&sets_schema).map_or(vec![piece], Vec::from);
        for piece in std::mem::take(&mut self.pieces).into_iter().flat_map(split) {
            let (is_first, span) = (!assembly.is_started, piece.span);
            if !assembly.add(go, self.sources.text(piece.span).unwrap_or_default(), &piece)? {
                self.pieces.push(piece);
            } else if matches!(piece.kind, PieceKind::Entry(_)) && is_first {
                self.entry = Some(span);
            }
            self.replacements.extend(std::mem::take(&mut assembly.has_replaced).then_some(span));
        }
        for ty in ["schema.Schema", "map[string]schema.Attribute"] {
            let mut found = if assembly.is_started { Vec::new() } else { self.declared(go, ty)? };
            // Without an import, any schema is taken for a resource's.
            found.retain(|value| {
                let package = value.ty.element().unwrap_or(&value.ty).package().and_then(within_framework);
                package.is_none_or(|it| it == "resource/schema" || mode == Mode::Data && it == "datasource/schema")
            });
            if let [first, others @ ..] = &found[..] {
                self.chosen = go.literal_span(first).filter(|_| !others.is_empty());
                assembly.take(first.clone())?;
            }
        }
        Ok(assembly.finish())
    }

    /// Statements that use the response of a `ModifyPlan`.
    pub fn modify_plan(&mut self) -> Option<Piece> {
        self.take_body(&|text| {
            !is_modifier(text) && [".Plan.", ".Plan =", ".RequiresReplace"].iter().any(|it| uses_response(text, it))
        })
    }

    /// The body of a modifier, if the schema lacks just one modifier that it could belong to.
    pub fn modifier(&mut self, session: &Session, schema: &Object) -> Option<(Str, Piece)> {
        let mut missing = Vec::new();
        undeclared_modifiers(session, schema, &mut missing);
        missing.dedup();
        let [name] = &missing[..] else { return None };
        Some((name.clone(), self.take_body(&is_modifier)?))
    }

    fn take_body(&mut self, is_wanted: &dyn Fn(&str) -> bool) -> Option<Piece> {
        let is_body = |piece: &Piece| {
            piece.kind == PieceKind::Statements && is_wanted(self.sources.text(piece.span).unwrap_or_default())
        };
        Some(self.pieces.remove(self.pieces.iter().rposition(is_body)?))
    }

    pub fn unused(&self) -> impl Iterator<Item = Span> {
        self.pieces.iter().map(|piece| piece.span)
    }

    /// The values of the functions and variables that are written with this type.
    fn declared(&self, go: &mut Go, ty: &str) -> Result<Vec<Value>> {
        let mut found = Vec::new();
        for package in go.packages().iter().filter(|package| package.mentions(ty)) {
            for (function, text) in simple_functions(go, self.sources, package)? {
                let header = text.lines().next().unwrap_or_default();
                if header.contains(&format!(") {ty} {{")) {
                    let arguments = if header.contains("Context") { vec![context()] } else { Vec::new() };
                    found.push(go.call(&function, &arguments)?);
                }
            }
            for name in package.variable_names().iter().filter(|name| package.mentions(&format!("{name} = {ty}{{"))) {
                if let Some(Member::Value(value)) = go.member_of(package, name)? {
                    found.push(value);
                }
            }
        }
        Ok(found)
    }
}

/// What a method's response is usually called.
const RESPONSES: [&str; 3] = ["resp", "res", "response"];

fn uses_response(text: &str, member: &str) -> bool {
    RESPONSES.iter().any(|name| text.contains(&[name, member].concat()))
}

fn sets_schema(text: &str) -> bool {
    uses_response(text, ".Schema")
}

fn is_modifier(text: &str) -> bool {
    ["PlanValue", "StateValue", "ConfigValue", "RequiresReplace = true"].iter().any(|it| text.contains(it))
}

fn undeclared_modifiers(session: &Session, object: &Object, found: &mut Vec<Str>) {
    let own = object.attributes().iter().flat_map(|attribute| &attribute.modifiers).chain(&object.modifiers);
    let is_undeclared =
        |name: &Str| *session.opaque(&Missing { name: name.clone(), span: None }).absence() == Absence::Undeclared;
    found.extend(own.map(|modifier| modifier.name()).filter(is_undeclared));
    for nested in object.attributes().iter().filter_map(|attribute| attribute.nested.as_ref()) {
        undeclared_modifiers(session, &nested.object, found);
    }
}

/// Runs a piece as the body of a method.
pub fn run_body(go: &mut Go, piece: &Piece, request: Value, response: &Response) -> Result<Value> {
    let mut variables = vec![("ctx", context()), ("req", request.clone()), ("request", request)];
    variables.extend(RESPONSES.map(|name| (name, response.to_go())));
    go.run_piece(piece, &variables)
}

/// What stands for the resource of such a schema: the type of any loose resource methods.
pub fn owner(go: &mut Go, sources: &Sources) -> Result<Constructor> {
    let methods = ["ModifyPlan", "ValidateConfig", "Read"];
    let has_methods = |go: &Go, ty: &Type| {
        methods.iter().any(|method| crate::catalog::takes_request(go, ty, method, "resource"))
            || ["ConfigValidators", "UpgradeState"].iter().any(|method| go.has_method(ty, method))
    };
    let found = implementations(go, sources, "resource.", &has_methods)?.into_iter().next();
    Ok(found.unwrap_or(Constructor::Zero(Type::structure([]))))
}
