//! Expressions.

use planlens_source::Span;

use super::ast::{Call, Composite, Expr, ExprKind, Operator, TypeLiteral};
use super::lexer::{Keyword, Token};
use super::literal;
use super::parser::{Parsed, Parser, problem};
use crate::{Absence, Opaque};

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<Expr> {
        self.binary(1)
    }

    pub(super) fn expressions(&mut self) -> Parsed<Vec<Expr>> {
        let mut list = vec![self.expression()?];
        while self.eat(Token::Comma) {
            list.push(self.expression()?);
        }
        Ok(list)
    }

    pub(super) fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    fn binary(&mut self, lowest: u8) -> Parsed<Expr> {
        let start = self.span();
        let first = self.unary()?;
        let mut rest = Vec::new();
        while let Token::Operator(operator) = self.token()
            && operator.precedence() >= lowest
        {
            self.advance();
            self.deepen()?;
            rest.push((operator, self.binary(operator.precedence() + 1)?));
            self.nesting -= 1;
        }
        Ok(if rest.is_empty() { first } else { self.node(start, ExprKind::Chain(Box::new(first), rest)) })
    }

    fn unary(&mut self) -> Parsed<Expr> {
        use Operator::{Add, Arrow, BitAnd, Not, Star, Subtract, Tilde, Xor};
        let (start, nesting) = (self.span(), self.nesting);
        self.deepen()?;
        let expr = match self.token() {
            Token::Operator(Arrow) if self.peek().token == Token::Keyword(Keyword::Chan) => self.primary(),
            Token::Operator(operator @ (Add | Subtract | Not | Xor | Star | BitAnd | Arrow | Tilde)) => {
                self.advance();
                self.unary().map(|operand| self.node(start, ExprKind::Unary(operator, Box::new(operand))))
            }
            _ => self.primary(),
        };
        self.nesting = nesting;
        expr
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let mut expr = self.operand()?;
        loop {
            let kind = match self.token() {
                Token::Dot => self.selector(expr),
                Token::Open(b'(') => self.call(expr),
                Token::Open(b'[') => self.index(expr),
                Token::Open(b'{') if self.takes_literal(&expr) => self.composite(Some(expr)),
                _ => return Ok(expr),
            };
            expr = self.node(start, kind?);
            self.deepen()?;
        }
    }

    fn takes_literal(&self, ty: &Expr) -> bool {
        match &ty.kind {
            ExprKind::Type(literal) => !matches!(**literal, TypeLiteral::Func(_)),
            ExprKind::Name | ExprKind::Local(_) | ExprKind::Select(..) | ExprKind::Index(..) => !self.in_header,
            _ => false,
        }
    }

    fn operand(&mut self) -> Parsed<Expr> {
        match self.token() {
            Token::Name => {
                let name = self.advance();
                Ok(self.resolve(name))
            }
            Token::Number | Token::Rune | Token::String | Token::Ellipsis => self.basic_literal(),
            Token::Open(b'(') => self.parenthesized(Self::expression),
            Token::Keyword(Keyword::Func) => self.closure(),
            Token::Operator(Operator::Star) => Err(self.unexpected("a value")),
            _ if self.starts_type() => self.ty(),
            _ => Err(self.unexpected("a value")),
        }
    }

    pub(super) fn parenthesized(&mut self, inner: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        self.advance();
        let in_header = std::mem::take(&mut self.in_header);
        let expr = inner(self)?;
        self.in_header = in_header;
        self.expect(Token::Close(b'('), "`)`")?;
        Ok(expr)
    }

    fn basic_literal(&mut self) -> Parsed<Expr> {
        let (token, span) = (self.token(), self.advance());
        let text = self.spelling(span);
        let opaque = |absence| Ok(Expr { kind: ExprKind::Opaque(Opaque::new(text, absence, span)), span });
        let value = match token {
            Token::Ellipsis => return opaque(Absence::Elided),
            Token::Number if text.ends_with('i') => return opaque(Absence::Unsupported),
            Token::Number => literal::number(text).ok_or("this number is malformed, or too large"),
            Token::Rune => literal::rune(text).ok_or("single quotes hold one character: a string needs double quotes"),
            _ => literal::string(text).ok_or("this string has an invalid escape sequence"),
        };
        Ok(Expr { kind: ExprKind::Constant(value.map_err(|message| problem(message, span))?), span })
    }

    fn selector(&mut self, base: Expr) -> Parsed<ExprKind> {
        self.advance();
        if !self.eat(Token::Open(b'(')) {
            return Ok(ExprKind::Select(Box::new(base), self.name()?));
        }
        let ty = if self.eat_keyword(Keyword::Type) { None } else { Some(Box::new(self.ty()?)) };
        self.expect(Token::Close(b'('), "`)`")?;
        Ok(ExprKind::Assert(Box::new(base), ty))
    }

    fn call(&mut self, callee: Expr) -> Parsed<ExprKind> {
        let mut call = Box::new(Call { callee, arguments: Vec::new(), spread: false });
        let elided = self.bracketed(b'(', Token::Comma, &mut |parser| {
            call.arguments.push(parser.expression()?);
            call.spread = parser.eat(Token::Ellipsis);
            Ok(())
        })?;
        if let Some(span) = elided {
            call.arguments.push(Expr { kind: ExprKind::Opaque(Opaque::elided(span)), span });
            call.spread = true;
        }
        Ok(ExprKind::Call(call))
    }

    fn index(&mut self, base: Expr) -> Parsed<ExprKind> {
        self.advance();
        let in_header = std::mem::take(&mut self.in_header);
        let bound = |parser: &mut Self| match parser.token() {
            Token::Colon | Token::Close(_) => Ok(None),
            _ => parser.expression().map(Some),
        };
        let kind = match bound(self)? {
            low if self.eat(Token::Colon) => {
                let high = bound(self)?;
                let limit = if self.eat(Token::Colon) { bound(self)? } else { None };
                ExprKind::Slice(Box::new(base), Box::new([low, high, limit]))
            }
            None => return Err(self.unexpected("an index")),
            Some(first) => {
                let mut indices = vec![first];
                while self.eat(Token::Comma) {
                    indices.extend(bound(self)?);
                }
                ExprKind::Index(Box::new(base), indices)
            }
        };
        self.in_header = in_header;
        self.expect(Token::Close(b'['), "`]`")?;
        Ok(kind)
    }

    fn composite(&mut self, ty: Option<Expr>) -> Parsed<ExprKind> {
        let mut elements = Vec::new();
        let elided = self.bracketed(b'{', Token::Comma, &mut |parser| {
            let first = parser.element()?;
            elements.push(if parser.eat(Token::Colon) { (Some(first), parser.element()?) } else { (None, first) });
            Ok(())
        })?;
        Ok(ExprKind::Composite(Box::new(Composite { ty, elements, elided })))
    }

    pub fn element(&mut self) -> Parsed<Expr> {
        if self.token() != Token::Open(b'{') {
            let element = self.expression()?;
            if matches!(element.kind, ExprKind::Opaque(_)) && self.token() == Token::Name {
                // After `Field: ...` the comma is often left out too.
                self.current =
                    super::lexer::Lexeme { token: Token::Comma, start: self.previous_end, end: self.previous_end };
            }
            return Ok(element);
        }
        let start = self.span();
        self.deepen()?;
        let kind = self.composite(None)?;
        self.nesting -= 1;
        Ok(self.node(start, kind))
    }
}
