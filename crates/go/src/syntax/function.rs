//! Functions, closures and signatures.

use std::rc::Rc;

use planlens_source::Span;

use super::ast::{Body, Expr, ExprKind, Function, Operator, Parameter, Signature, TypeLiteral};
use super::lexer::Token;
use super::parser::{Parsed, Parser};

/// `(name *Type[Parameters])`
pub(super) struct Receiver {
    name: Option<Span>,
    pub by_pointer: bool,
    pub ty: Span,
    type_parameters: Vec<Span>,
}

impl Parser<'_> {
    /// A declaration, from `func` on. It succeeds as long as the signature parses.
    pub fn function(&mut self) -> Parsed<Function> {
        let start = self.advance();
        let receiver = self.receiver()?;
        let name = Some(self.name()?);
        let mut constraints = Vec::new();
        for &name in receiver.iter().flat_map(|receiver| &receiver.type_parameters) {
            self.declare(self.spelling(name));
            constraints.push(None);
        }
        if self.token() == Token::Open(b'[') {
            constraints = self.type_parameters()?;
        }
        let mut signature = self.signature()?;
        let receiver = receiver.and_then(|receiver| self.declare_at(receiver.name?));
        self.declare_parameters(&mut signature);
        let body = match self.token() {
            Token::End | Token::Semicolon => Body::Absent,
            _ => self.braced_statements().map_or_else(|problem| Body::Broken(*problem), Body::Block),
        };
        let (span, assigned_names) = (Span { end: self.text.len() as u32, ..start }, self.assigned_names.clone());
        Ok(Function { name, span, constraints, receiver, signature, captures: Vec::new(), assigned_names, body })
    }

    pub(super) fn receiver(&mut self) -> Parsed<Option<Receiver>> {
        if !self.eat(Token::Open(b'(')) {
            return Ok(None);
        }
        let name = self.starts_named().then(|| self.advance());
        let by_pointer = self.eat(Token::Operator(Operator::Star));
        let ty = self.name()?;
        let mut type_parameters = Vec::new();
        if self.token() == Token::Open(b'[') {
            self.bracketed(b'[', Token::Comma, &mut |parser| parser.name().map(|name| type_parameters.push(name)))?;
        }
        self.eat(Token::Comma);
        self.expect(Token::Close(b'('), "`)`")?;
        Ok(Some(Receiver { name, by_pointer, ty, type_parameters }))
    }

    /// A function literal or, with no body, a function type.
    pub(super) fn closure(&mut self) -> Parsed<Expr> {
        let start = self.advance();
        let mut signature = self.signature()?;
        if self.token() != Token::Open(b'{') {
            return Ok(self.node(start, ExprKind::Type(Box::new(TypeLiteral::Func(signature)))));
        }
        let (scope, first_slot, first_assigned) = (self.open_scope(), self.next_slot(), self.assigned_names.len());
        let outer_start = std::mem::replace(&mut self.function_start, first_slot);
        let outer_captures = std::mem::take(&mut self.captures);
        self.declare_parameters(&mut signature);
        let body = Body::Block(self.braced_statements()?);
        self.close_scope(scope);
        self.function_start = outer_start;
        let mut captures = std::mem::replace(&mut self.captures, outer_captures);
        tiny_sort::stable::sort(&mut captures);
        captures.dedup();
        self.captures.extend(captures.iter().filter(|&&slot| slot < outer_start));
        let (span, assigned_names) = (self.since(start), self.assigned_names[first_assigned..].to_vec());
        let function = Function {
            name: None,
            span,
            constraints: Vec::new(),
            receiver: None,
            signature,
            captures,
            assigned_names,
            body,
        };
        Ok(Expr { kind: ExprKind::Closure(Rc::new(function)), span })
    }

    fn declare_parameters(&mut self, signature: &mut Signature) {
        for parameter in signature.parameters.iter_mut().chain(&mut signature.results) {
            parameter.slot = parameter.name.map(|name| self.declare(self.spelling(name)));
        }
    }

    pub(super) fn signature(&mut self) -> Parsed<Signature> {
        let mut signature = self.parameters()?;
        if self.token() == Token::Open(b'(') {
            signature.results = self.parameters()?.parameters;
        } else if self.starts_type() {
            signature.results.push(Parameter { name: None, slot: None, ty: Rc::new(self.ty()?) });
        }
        Ok(signature)
    }

    fn parameters(&mut self) -> Parsed<Signature> {
        let mut list = Signature::default();
        let elided = self.bracketed(b'(', Token::Comma, &mut |parser| {
            let name = parser.starts_named().then(|| parser.advance());
            list.variadic = parser.eat(Token::Ellipsis);
            let ty = Rc::new(parser.ty()?);
            // In `a, b int`, what looked like the type `a` turns out to be a name.
            for earlier in
                list.parameters.iter_mut().rev().take_while(|earlier| name.is_some() && earlier.name.is_none())
            {
                *earlier = Parameter { name: Some(earlier.ty.span), slot: None, ty: ty.clone() };
            }
            list.parameters.push(Parameter { name, slot: None, ty });
            Ok(())
        })?;
        list.elided = elided.is_some();
        Ok(list)
    }
}
