//! Puts one resource together from loose code, as bug reports quote it.

use planlens_go::{Go, Member, Piece, PieceKind, Pointer, Result, Type, Value};
use planlens_source::{Sources, Span};

use crate::catalog::{implementations, simple_functions};
use crate::framework::schema::Shape;
use crate::framework::{context, type_in};
use crate::hooks::{Constructor, Response};

/// The code outside any function.
pub struct Loose<'a> {
    sources: &'a Sources,
    /// Those that have not been given a part yet.
    pieces: Vec<Piece>,
    /// The first single attribute, if the schema is made of such and so need not be whole.
    pub entry: Option<Span>,
}

impl<'a> Loose<'a> {
    pub fn new(go: &Go, sources: &'a Sources) -> Self {
        Self { sources, pieces: go.pieces(), entry: None }
    }

    /// The schema that the pieces declare, later ones replacing earlier ones. Or else that of a variable or function.
    pub fn schema(&mut self, go: &mut Go) -> Result<Option<Value>> {
        let ty = type_in("resource/schema", "Schema");
        let mut assembly = Assembly { schema: Pointer::new(ty.clone(), ty.zero()), is_started: false };
        for piece in std::mem::take(&mut self.pieces) {
            let is_first = !assembly.is_started;
            if !assembly.add(go, self.sources.text(piece.span).unwrap_or_default(), &piece)? {
                self.pieces.push(piece);
            } else if matches!(piece.kind, PieceKind::Entry(_)) && is_first {
                self.entry = Some(piece.span);
            }
        }
        for ty in ["schema.Schema", "map[string]schema.Attribute"] {
            if !assembly.is_started
                && let Some(value) = self.declared(go, ty)?
            {
                assembly.take(value)?;
            }
        }
        Ok(assembly.is_started.then(|| assembly.schema.load()))
    }

    /// Statements that use the response of a `ModifyPlan`.
    pub fn modify_plan(&mut self) -> Option<Piece> {
        let is_body = |piece: &Piece| {
            let text = self.sources.text(piece.span).unwrap_or_default();
            let mut uses = RESPONSES
                .iter()
                .flat_map(|name| [".Plan.", ".Plan =", ".RequiresReplace"].map(|it| [name, it].concat()));
            let is_modifier =
                ["PlanValue", "StateValue", "ConfigValue", "RequiresReplace = true"].map(|it| text.contains(it));
            piece.kind == PieceKind::Statements && uses.any(|it| text.contains(&it)) && !is_modifier.contains(&true)
        };
        Some(self.pieces.remove(self.pieces.iter().rposition(is_body)?))
    }

    pub fn unused(&self) -> impl Iterator<Item = Span> {
        self.pieces.iter().map(|piece| piece.span)
    }

    /// The value of the first function or variable that is written with this type.
    fn declared(&self, go: &mut Go, ty: &str) -> Result<Option<Value>> {
        for package in go.packages().iter().filter(|package| package.mentions(ty)) {
            for (function, text) in simple_functions(go, self.sources, package)? {
                let header = text.lines().next().unwrap_or_default();
                if header.contains(&format!(") {ty} {{")) {
                    let arguments = if header.contains("Context") { vec![context()] } else { Vec::new() };
                    return go.call(&function, &arguments).map(Some);
                }
            }
            for name in package.variable_names().iter().filter(|name| package.mentions(&format!("{name} = {ty}{{"))) {
                if let Some(Member::Value(value)) = go.member(package.path(), name)? {
                    return Ok(Some(value));
                }
            }
        }
        Ok(None)
    }
}

/// What a method's response is usually called.
const RESPONSES: [&str; 3] = ["resp", "res", "response"];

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

struct Assembly {
    schema: Pointer,
    is_started: bool,
}

impl Assembly {
    /// Whether the piece is a part of a schema.
    fn add(&mut self, go: &mut Go, text: &str, piece: &Piece) -> Result<bool> {
        let is_about_schema = match &piece.kind {
            PieceKind::Statements => text.contains("chema.") || text.contains(".Schema"),
            PieceKind::Field(name) => self.schema.target_type().field_index(name).is_some(),
            PieceKind::Entry(_) | PieceKind::Expression => true,
        };
        if !is_about_schema {
            return Ok(false);
        }
        let start = Value::structure(type_in("resource", "SchemaResponse"), [("Schema", self.schema.load())]);
        let response = Response::new(start);
        let value = run_body(go, piece, type_in("resource", "SchemaRequest").zero(), &response)?.result(0);

        match &piece.kind {
            PieceKind::Entry(name) => return self.insert(Value::string(&**name), value),
            PieceKind::Field(name) if matches!(&**name, "Attributes" | "Blocks") => self.merge(name, value)?,
            PieceKind::Field(name) => self.schema.field(name)?.store(value),
            _ if RESPONSES.iter().any(|name| text.contains(&format!("{name}.Schema"))) => {
                self.replace(response.field("Schema")?)
            }
            _ => return self.take(value),
        }
        Ok(true)
    }

    /// Whether the value is a schema, or its attributes or blocks.
    fn take(&mut self, value: Value) -> Result<bool> {
        match value.ty.element().and_then(Type::name) {
            Some("Attribute") => self.merge("Attributes", value)?,
            Some("Block") => self.merge("Blocks", value)?,
            _ if Shape::of(&value.ty) == Some(Shape::Schema) => self.replace(value),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn replace(&mut self, schema: Value) {
        self.schema.store(schema);
        self.is_started = true;
    }

    fn merge(&mut self, field: &str, children: Value) -> Result<()> {
        self.is_started = true;
        if self.schema.field(field)?.load().is_nil() || children.entries().is_err() {
            self.schema.field(field)?.store(children);
            return Ok(());
        }
        children.entries()?.into_iter().try_for_each(|(name, child)| self.insert(name, child).map(drop))
    }

    /// Whether the child is an attribute or a block.
    fn insert(&mut self, name: Value, child: Value) -> Result<bool> {
        let field = match Shape::of(&child.ty) {
            Some(Shape::Nested { is_block: true, .. }) => "Blocks",
            None if child.as_opaque().is_none() => return Ok(false),
            _ => "Attributes",
        };
        let children = self.schema.field(field)?;
        let mut entries = children.load().entries()?;
        entries.push((name, child));
        children.store(Value::map(children.target_type().clone(), entries)?);
        self.is_started = true;
        Ok(true)
    }
}
