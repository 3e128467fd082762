//! Types, and their declarations.

use std::rc::Rc;

use super::ast::{Expr, ExprKind, FieldSpec, Operator, TypeLiteral, TypeSpec};
use super::lexer::{self, Keyword, Token};
use super::literal::unquote;
use super::parser::{Parsed, Parser};
use crate::Opaque;

impl Parser<'_> {
    pub(super) fn starts_type(&self) -> bool {
        use Keyword::{Chan, Func, Interface, Map, Struct};
        matches!(
            self.token(),
            Token::Name
                | Token::Open(b'[' | b'(')
                | Token::Operator(Operator::Star | Operator::Arrow)
                | Token::Keyword(Chan | Func | Interface | Map | Struct)
        )
    }

    pub(super) fn ty(&mut self) -> Parsed<Expr> {
        let start = self.span();
        self.deepen()?;
        let ty = match self.token() {
            Token::Name => self.type_name()?,
            Token::Open(b'(') => self.parenthesized(Self::ty)?,
            Token::Operator(Operator::Star) => {
                self.advance();
                let target = Box::new(self.ty()?);
                self.node(start, ExprKind::Unary(Operator::Star, target))
            }
            _ => {
                let literal = Box::new(self.type_literal()?);
                self.node(start, ExprKind::Type(literal))
            }
        };
        self.nesting -= 1;
        Ok(ty)
    }

    fn type_name(&mut self) -> Parsed<Expr> {
        let start = self.advance();
        let mut ty = self.resolve(start);
        if self.eat(Token::Dot) {
            let name = self.name()?;
            // A qualifier is always a package, even beside a parameter of the same name.
            ty = self.node(start, ExprKind::Select(Box::new(Expr { kind: ExprKind::Name, span: start }), name));
        }
        if self.token() == Token::Open(b'[') {
            let mut arguments = Vec::new();
            self.bracketed(b'[', Token::Comma, &mut |parser| parser.ty().map(|ty| arguments.push(ty)))?;
            ty = self.node(start, ExprKind::Index(Box::new(ty), arguments));
        }
        Ok(ty)
    }

    fn type_literal(&mut self) -> Parsed<TypeLiteral> {
        if !self.starts_type() {
            return Err(self.unexpected("a type"));
        }
        let token = self.token();
        self.advance();
        match token {
            Token::Open(_) if self.eat(Token::Close(b'[')) => self.ty().map(TypeLiteral::Slice),
            Token::Open(_) => {
                let length = if self.eat(Token::Ellipsis) { None } else { Some(self.expression()?) };
                self.expect(Token::Close(b'['), "`]`")?;
                Ok(TypeLiteral::Array(length, self.ty()?))
            }
            Token::Keyword(Keyword::Map) => {
                self.expect(Token::Open(b'['), "`[`")?;
                let key = self.ty()?;
                self.expect(Token::Close(b'['), "`]`")?;
                Ok(TypeLiteral::Map(key, self.ty()?))
            }
            Token::Keyword(Keyword::Func) => self.signature().map(TypeLiteral::Func),
            Token::Keyword(Keyword::Struct) => self.struct_type(),
            Token::Keyword(Keyword::Interface) => self.interface_type(),
            _ => {
                let is_chan = token == Token::Keyword(Keyword::Chan);
                self.eat(if is_chan { Token::Operator(Operator::Arrow) } else { Token::Keyword(Keyword::Chan) });
                self.ty().map(TypeLiteral::Chan)
            }
        }
    }

    fn struct_type(&mut self) -> Parsed<TypeLiteral> {
        let mut fields = Vec::new();
        let elided = self.bracketed(b'{', Token::Semicolon, &mut |parser| {
            let named = parser.starts_named() || parser.peek().token == Token::Comma;
            let names = if named { parser.names()? } else { Vec::new() };
            let ty = parser.ty()?;
            let tag = (parser.token() == Token::String).then(|| parser.advance());
            let tag = tag.and_then(|tag| unquote(parser.spelling(tag))).map(|tag| String::from_utf8_lossy(&tag).into());
            fields.push(FieldSpec { names, ty, tag });
            Ok(())
        })?;
        // Like an embedded type that is missing, it may hold any field.
        let rest = elided.map(|span| Expr { kind: ExprKind::Opaque(Opaque::elided(span)), span });
        fields.extend(rest.map(|ty| FieldSpec { names: Vec::new(), ty, tag: None }));
        Ok(TypeLiteral::Struct(fields))
    }

    /// Whether a name comes next that is followed by a type, rather than being one: `a []T`, but not `List[T]`.
    pub(super) fn starts_named(&mut self) -> bool {
        if self.token() != Token::Name {
            return false;
        }
        let saved = (self.current, self.previous_end);
        self.advance();
        let mut depth = 0_usize;
        if self.token() == Token::Open(b'[') {
            loop {
                match self.token() {
                    Token::Open(_) => depth += 1,
                    Token::Close(_) => depth -= 1,
                    Token::End => depth = 0,
                    _ => {}
                }
                self.advance();
                if depth == 0 {
                    break;
                }
            }
        }
        let named = self.starts_type() || self.token() == Token::Ellipsis;
        (self.current, self.previous_end) = saved;
        named
    }

    fn interface_type(&mut self) -> Parsed<TypeLiteral> {
        let (mut methods, mut embedded) = (Vec::new(), Vec::new());
        self.bracketed(b'{', Token::Semicolon, &mut |parser| {
            if parser.token() == Token::Name && parser.peek().token == Token::Open(b'(') {
                let (name, signature) = (parser.advance(), parser.signature()?);
                methods.push((name, signature.results.first().and_then(|result| container(&result.ty))));
                return Ok(());
            }
            parser.constraint().map(|constraint| embedded.push(constraint))
        })?;
        Ok(TypeLiteral::Interface { methods, embedded })
    }

    /// A union of types, each with or without a tilde. Constraints only guide inference, so the first stands for all.
    fn constraint(&mut self) -> Parsed<Expr> {
        self.eat(Token::Operator(Operator::Tilde));
        let first = self.ty()?;
        while self.eat(Token::Operator(Operator::BitOr)) {
            self.eat(Token::Operator(Operator::Tilde));
            self.ty()?;
        }
        Ok(first)
    }

    /// Declares `[K comparable, V any]`, and returns the constraints.
    pub(super) fn type_parameters(&mut self) -> Parsed<Vec<Option<Rc<Expr>>>> {
        // A constraint may mention a later parameter, so the list is read twice.
        let start = self.current.start;
        let mut names = Vec::new();
        self.bracketed(b'[', Token::Comma, &mut |parser| {
            names.extend(parser.names()?);
            parser.constraint().map(drop)
        })?;
        for name in names {
            self.declare(self.spelling(name));
        }
        self.seek(start);
        let mut constraints = Vec::new();
        self.bracketed(b'[', Token::Comma, &mut |parser| {
            let count = constraints.len() + parser.names()?.len();
            constraints.resize(count, Some(Rc::new(parser.constraint()?)));
            Ok(())
        })?;
        Ok(constraints)
    }

    /// What follows `type`.
    pub fn type_spec(&mut self) -> Parsed<TypeSpec> {
        let name = self.name()?;
        let (scope, first) = (self.open_scope(), self.next_slot());
        if self.starts_type_parameters() {
            self.type_parameters()?;
        }
        let spec =
            TypeSpec { name, parameters: first..self.next_slot(), alias: self.eat(Token::Assign), ty: self.ty()? };
        self.close_scope(scope);
        Ok(spec)
    }

    /// Tells `[T any]` from the length of an array.
    pub(super) fn starts_type_parameters(&self) -> bool {
        if self.token() != Token::Open(b'[') || self.peek().token != Token::Name {
            return false;
        }
        let third = lexer::next(self.text, self.peek()).token;
        matches!(
            third,
            Token::Name | Token::Comma | Token::Keyword(_) | Token::Open(b'[') | Token::Operator(Operator::Tilde)
        )
    }
}

fn container(ty: &Expr) -> Option<crate::Kind> {
    let ExprKind::Type(literal) = &ty.kind else { return None };
    match **literal {
        TypeLiteral::Slice(_) => Some(crate::Kind::Slice),
        TypeLiteral::Map(..) => Some(crate::Kind::Map),
        _ => None,
    }
}
