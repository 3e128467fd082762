//! Builds one schema from its pieces.

use planlens_go::{Go, Map, Piece, PieceKind, Pointer, Result, Type, Value};

use super::{run_body, sets_schema, uses_response};
use crate::framework::schema::Shape;
use crate::framework::type_in;
use crate::hooks::Response;

pub struct Assembly {
    schema: Pointer,
    /// Those that no Go variable shares, and which can so be written to.
    own_maps: Vec<Map>,
    pub is_started: bool,
    /// Whether a piece has declared something again.
    pub has_replaced: bool,
}

impl Assembly {
    pub fn new() -> Self {
        let ty = type_in("resource/schema", "Schema");
        Self {
            schema: Pointer::new(ty.clone(), ty.zero()),
            own_maps: Vec::new(),
            is_started: false,
            has_replaced: false,
        }
    }

    pub fn finish(self) -> Option<Value> {
        self.is_started.then(|| self.schema.load())
    }

    /// Whether the piece is a part of a schema.
    pub fn add(&mut self, go: &mut Go, text: &str, piece: &Piece) -> Result<bool> {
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
            _ if uses_response(text, ".Schema =") => self.replace(response.field("Schema")?),
            _ if sets_schema(text) => self.schema.store(response.field("Schema")?),
            _ => return self.take(value),
        }
        Ok(true)
    }

    /// Whether the value is a schema, or its attributes or blocks.
    pub fn take(&mut self, value: Value) -> Result<bool> {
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
        self.has_replaced = std::mem::replace(&mut self.is_started, true);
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
        let children = self.own_map(field)?;
        self.has_replaced |= children.get(&name)?.is_some();
        children.insert(name, child)?;
        self.is_started = true;
        Ok(true)
    }

    fn own_map(&mut self, field: &str) -> Result<Map> {
        let field = self.schema.field(field)?;
        if !field.load().to::<Map>().is_ok_and(|map| self.own_maps.iter().any(|own| own.is_same(&map))) {
            field.store(Value::map(field.target_type().clone(), field.load().entries()?)?);
            self.own_maps.push(field.load().to()?);
        }
        field.load().to()
    }
}
