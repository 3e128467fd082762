//! Puts one schema together from loose code, as bug reports quote it.

use planlens_go::{Go, Piece, PieceKind, Pointer, Result, Type, Value};
use planlens_source::Sources;

use crate::catalog::{implementations, simple_functions};
use crate::framework::schema::Shape;
use crate::framework::{context, type_in};
use crate::hooks::{Constructor, Response};

/// The schema that loose code declares, or else that a lone function returns. Later pieces replace earlier ones.
pub fn schema(go: &mut Go, sources: &Sources) -> Result<Option<Value>> {
    let ty = type_in("resource/schema", "Schema");
    let mut assembly = Assembly { schema: Pointer::new(ty.clone(), ty.zero()), is_started: false };
    for piece in go.pieces() {
        assembly.add(go, sources, &piece)?;
    }
    if assembly.is_started {
        return Ok(Some(assembly.schema.load()));
    }
    for package in go.packages().iter().filter(|package| package.mentions("schema.Schema {")) {
        for (function, text) in simple_functions(go, sources, package)? {
            let header = text.lines().next().unwrap_or_default();
            if header.contains(") schema.Schema {") {
                let arguments = if header.contains("Context") { vec![context()] } else { Vec::new() };
                return go.call(&function, &arguments).map(Some);
            }
        }
    }
    Ok(None)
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
    fn add(&mut self, go: &mut Go, sources: &Sources, piece: &Piece) -> Result<()> {
        let text = sources.text(piece.span).unwrap_or_default();
        let is_about_schema = match &piece.kind {
            PieceKind::Statements => text.contains("schema.") || text.contains(".Schema"),
            PieceKind::Field(name) => self.schema.target_type().field_index(name).is_some(),
            PieceKind::Entry(_) | PieceKind::Expression => true,
        };
        if !is_about_schema {
            return Ok(());
        }
        let start = Value::structure(type_in("resource", "SchemaResponse"), [("Schema", self.schema.load())]);
        let (request, response) = (type_in("resource", "SchemaRequest").zero(), Response::new(start));
        let mut variables = vec![("ctx", context()), ("req", request.clone()), ("request", request)];
        variables.extend(["resp", "res", "response"].map(|name| (name, response.to_go())));
        let value = go.run_piece(piece, &variables)?;

        match &piece.kind {
            PieceKind::Entry(name) => self.insert(Value::string(&**name), value)?,
            PieceKind::Field(name) if matches!(&**name, "Attributes" | "Blocks") => self.merge(name, value)?,
            PieceKind::Field(name) => self.schema.field(name)?.store(value),
            _ if Shape::of(&value.ty) == Some(Shape::Schema) => self.replace(value),
            _ if value.ty.element().and_then(Type::name) == Some("Attribute") => self.merge("Attributes", value)?,
            _ if text.contains(".Schema") => self.replace(response.field("Schema")?),
            _ => {}
        }
        Ok(())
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
        children.entries()?.into_iter().try_for_each(|(name, child)| self.insert(name, child))
    }

    fn insert(&mut self, name: Value, child: Value) -> Result<()> {
        let field = match Shape::of(&child.ty) {
            Some(Shape::Nested { is_block: true, .. }) => "Blocks",
            None if child.as_opaque().is_none() => return Ok(()),
            _ => "Attributes",
        };
        let children = self.schema.field(field)?;
        let mut entries = children.load().entries()?;
        entries.push((name, child));
        children.store(Value::map(children.target_type().clone(), entries)?);
        self.is_started = true;
        Ok(())
    }
}
