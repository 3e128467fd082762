use planlens_engine::Diagnostic;
use planlens_source::{FileId, SourceFile, Span};
use planlens_value::json::{self, Document, Node, Shape};
use planlens_value::{Type, Value, normalize};

use super::parser::{Parsed, parse_template};
use super::{Body, Expr};
use crate::limits::{MAX_NESTING, nested_too_deeply};

/// Strings are templates, unless the file holds only values.
pub fn parse_json(file: &SourceFile, holds_values: bool) -> Parsed<Body> {
    if file.text.trim().is_empty() {
        return Ok(Body::default());
    }
    let reader = Reader { file: file.id, is_literal: holds_values, in_variables: false, depth: 0 };
    let document = Document::parse(&file.text).map_err(|error| reader.invalid(&error))?;
    let root = reader.expr(document.root())?;
    let detail = "A configuration in JSON is one object, with a property for each kind of block.";
    Body::from_json(&root).ok_or_else(|| Diagnostic::unusable("Root value must be object", detail).at(root.span).into())
}

#[derive(Clone, Copy)]
struct Reader {
    file: FileId,
    is_literal: bool,
    in_variables: bool,
    depth: usize,
}

impl Reader {
    fn expr(self, node: Node) -> Parsed<Expr> {
        let span = Span::new(self.file, node.bytes());
        if self.depth > MAX_NESTING {
            return Err(Box::new(nested_too_deeply(span)));
        }
        let inner = Self { depth: self.depth + 1, ..self };
        match (node.shape(), node.as_str()) {
            (Shape::Array, _) => {
                Ok(Expr::tuple(node.elements().map(|element| inner.expr(element)).collect::<Parsed<_>>()?, span))
            }
            (Shape::Object, _) => {
                let item = |(key, value)| Ok((inner.expr(key)?, inner.under(key).expr(value)?));
                Ok(Expr::object(node.members().map(item).collect::<Parsed<_>>()?, span, &mut Type::Dynamic))
            }
            (_, Some(text)) if self.is_literal => Ok(Expr::literal(Value::string(normalize(&text)), span)),
            (_, Some(text)) => {
                let within_quotes = Span { start: span.start + 1, end: span.end - 1, ..span };
                Ok(Expr { span, ..parse_template(&text, within_quotes)? })
            }
            _ => Ok(Expr::literal(
                json::decode_implied(node.text()).map_err(|error| self.invalid_at(&error, span))?,
                span,
            )),
        }
    }

    /// A comment is never a template, nor is a variable's default or description.
    fn under(self, key: Node) -> Self {
        match key.as_str().as_deref() {
            Some("variable") if self.depth == 1 => Self { in_variables: true, ..self },
            Some("default" | "description") if self.in_variables && self.depth > 2 => Self { is_literal: true, ..self },
            Some("//") => Self { is_literal: true, ..self },
            _ => self,
        }
    }

    fn invalid(self, error: &json::Error) -> Box<Diagnostic> {
        self.invalid_at(error, Span::new(self.file, error.bytes.clone()))
    }

    fn invalid_at(self, error: &json::Error, span: Span) -> Box<Diagnostic> {
        Box::new(Diagnostic::unusable("Invalid JSON", error.message.clone()).at(span))
    }
}
