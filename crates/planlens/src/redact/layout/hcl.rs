use std::ops::Range;

use planlens_config::syntax::{Body, Expr, ExprKind};
use planlens_source::Span;

use super::{Layout, Zone};
use crate::redact::parts::{Use, is_small_number, parts};

impl Layout {
    pub fn hcl(text: &str, body: &Body) -> Self {
        let mut layout = Self::code(text);
        layout.paint_body(text, body, "");
        layout.paint_comments(text);
        layout
    }

    fn paint_body(&mut self, text: &str, body: &Body, kind: &str) {
        for attribute in &body.attributes {
            match (kind, attribute.name.as_str()) {
                ("variable", "type") => self.paint_defaults(text, &attribute.expr),
                ("terraform" | "required_providers", _) => {}
                (_, "count") if is_small_number(&attribute.expr) => {}
                _ => self.paint_expr(text, &attribute.expr, Zone::Value, None),
            }
        }
        body.blocks.iter().for_each(|block| self.paint_body(text, &block.body, &block.kind));
    }

    /// A type is code, but for the default in `optional(string, "default")`.
    fn paint_defaults(&mut self, text: &str, ty: &Expr) {
        match &ty.kind {
            ExprKind::Call(call) if let ("optional", [ty, default]) = (call.short_name(), &call.arguments[..]) => {
                self.paint_defaults(text, ty);
                self.paint_expr(text, default, Zone::Value, None);
            }
            _ => parts(ty).into_iter().for_each(|(part, _)| self.paint_defaults(text, part)),
        }
    }

    /// The pieces of a template have its span, and were painted with it.
    fn paint_expr(&mut self, text: &str, expr: &Expr, zone: Zone, parent: Option<Span>) {
        if parent != Some(expr.span) {
            self.paint(expr.span.bytes(), Zone::Code);
            match &expr.kind {
                ExprKind::Literal(value) if value.as_number().is_some() => self.paint(expr.span.bytes(), zone),
                ExprKind::Literal(value) if value.as_str().is_none() => {}
                ExprKind::Literal(_) | ExprKind::Template(_) => self.paint(inside(text, expr.span.bytes()), zone),
                _ => {}
            }
        }
        for (part, used_as) in parts(expr) {
            let zone = match used_as {
                Use::Data | Use::Test => Zone::Value,
                Use::Key | Use::Selector => Zone::Text,
                Use::Setting => Zone::Code,
            };
            self.paint_expr(text, part, zone, Some(expr.span));
        }
    }

    fn paint_comments(&mut self, text: &str) {
        for (start, _) in text.match_indices(['#', '/']) {
            let rest = &text[start..];
            let length = match self.0[start] {
                Zone::Code if rest.starts_with("/*") => rest.find("*/").map(|end| end + 2),
                Zone::Code if rest.starts_with('#') || rest.starts_with("//") => rest.find('\n'),
                _ => continue,
            };
            self.paint(start..start + length.unwrap_or(rest.len()), Zone::Text);
        }
    }
}

/// Without quotes, or a heredoc's markers. A bare key has neither.
fn inside(text: &str, span: Range<usize>) -> Range<usize> {
    let written = text.get(span.clone()).unwrap_or_default();
    let edge = if written.trim_start_matches(['(', ' ', '\t', '\r', '\n']).starts_with("<<") { '\n' } else { '"' };
    match (written.find(edge), written.rfind(edge)) {
        (Some(first), Some(last)) => span.start + first + 1..span.start + last.max(first + 1),
        _ => span,
    }
}
