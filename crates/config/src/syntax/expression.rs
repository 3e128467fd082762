use std::rc::Rc;

use planlens_value::{MAX_DEPTH, Number, Str, Type, Value, normalize};

use super::parser::{Parsed, Parser, is_identifier};
use super::{Call, Expr, ExprKind, For, Iteration, Operator, Step, StepKind};
use crate::limits::Limit;

const INVALID_FOR: &str = "Invalid 'for' expression";

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<Expr> {
        let start = self.start();
        let first = self.operand(start);
        // Most of a large configuration is lone values.
        if first.is_err() || self.is_at_end() {
            return first;
        }
        let condition = self.operations(first?, start, 0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let when_true = self.deeper(Self::expression)?;
        self.expect(":", "Missing false expression in conditional")?;
        let when_false = self.deeper(Self::expression)?;
        Ok(self.expr(ExprKind::Conditional(Rc::new([condition, when_true, when_false])), start))
    }

    /// What follows `for`, in an expression or a template.
    pub fn iteration(&mut self) -> Parsed<Iteration> {
        let first = self.name(INVALID_FOR)?;
        let (key, value) = if self.eat(",") { (Some(first), self.name(INVALID_FOR)?) } else { (None, first) };
        if !self.keyword("in") {
            return Err(self.expected(INVALID_FOR, "`in`"));
        }
        Ok(Iteration { key, value, collection: self.expression()? })
    }

    pub fn expr(&self, kind: ExprKind, start: usize) -> Expr {
        Expr { kind, span: self.span(start) }
    }

    fn is_at_end(&mut self) -> bool {
        matches!(self.peek(), None | Some(b',' | b'\n' | b'}' | b']'))
    }

    fn next_operand(&mut self) -> Parsed<Expr> {
        let start = self.start();
        self.operand(start)
    }

    /// An operand, and the operators after it that bind at least as tightly as `loosest`.
    fn operations(&mut self, first: Expr, start: usize, loosest: u8) -> Parsed<Expr> {
        let mut rest = Vec::new();
        while let Some((operator, length, binding)) = self.operator().filter(|found| found.2 >= loosest) {
            self.advance(length);
            let start = self.start();
            let operand = self.operand(start)?;
            rest.push((operator, self.operations(operand, start, binding + 1)?));
        }
        Ok(if rest.is_empty() { first } else { self.expr(ExprKind::Operations(Rc::new(first), rest.into()), start) })
    }

    /// The next operator, its length, and how tightly it binds.
    fn operator(&mut self) -> Option<(Operator, usize, u8)> {
        self.peek()?;
        Some(match self.rest().as_bytes() {
            [b'|', b'|', ..] => (Operator::Or, 2, 0),
            [b'&', b'&', ..] => (Operator::And, 2, 1),
            [b'=', b'=', ..] => (Operator::Equal, 2, 2),
            [b'!', b'=', ..] => (Operator::NotEqual, 2, 2),
            [b'<', b'=', ..] => (Operator::LessOrEqual, 2, 3),
            [b'>', b'=', ..] => (Operator::GreaterOrEqual, 2, 3),
            [b'<', ..] => (Operator::Less, 1, 3),
            [b'>', ..] => (Operator::Greater, 1, 3),
            [b'+', ..] => (Operator::Add, 1, 4),
            [b'-', ..] => (Operator::Subtract, 1, 4),
            [b'/', b'*', ..] => return None,
            [b'*', ..] => (Operator::Multiply, 1, 5),
            [b'/', ..] => (Operator::Divide, 1, 5),
            [b'%', ..] => (Operator::Modulo, 1, 5),
            _ => return None,
        })
    }

    /// Any space before it has been skipped.
    fn operand(&mut self, start: usize) -> Parsed<Expr> {
        let term = match self.byte(0) {
            Some(sign @ (b'-' | b'!')) => return self.unary(sign, start),
            Some(b'"') => self.quoted(),
            Some(b'<') if self.sees("<<") => self.heredoc(),
            Some(b'0'..=b'9') => self.number(start, number_length(self.rest())),
            Some(b'[') => self.nested(true, |parser| parser.tuple(start)),
            Some(b'{') => self.nested(false, |parser| parser.object(start)),
            Some(b'(') => self.nested(true, |parser| parser.parenthesized(start)),
            _ => self.named(start),
        };
        if term.is_ok() && matches!(self.peek(), Some(b'[' | b'.')) { self.traversal(term?, start) } else { term }
    }

    fn unary(&mut self, sign: u8, start: usize) -> Parsed<Expr> {
        self.advance(1);
        let operand = self.deeper(Self::next_operand)?;
        let kind = match operand.constant().and_then(Value::as_number) {
            _ if sign == b'!' => ExprKind::Not(Rc::new(operand)),
            Some(number) => ExprKind::Literal(Value::number(number.negated())),
            None => ExprKind::Negate(Rc::new(operand)),
        };
        Ok(self.expr(kind, start))
    }

    fn traversal(&mut self, term: Expr, start: usize) -> Parsed<Expr> {
        let steps = self.steps()?;
        Ok(if steps.is_empty() { term } else { self.expr(ExprKind::Traversal(Rc::new(term), steps.into()), start) })
    }

    fn steps(&mut self) -> Parsed<Vec<Step>> {
        let mut steps = Vec::new();
        loop {
            let start = self.start();
            let kind = if self.eat("[") {
                let key = self.nested(true, |parser| {
                    let key = if parser.eat("*") { None } else { Some(parser.expression()?) };
                    parser.expect("]", "Missing close bracket on index").map(|()| key)
                })?;
                match key {
                    Some(key) => StepKind::Index(key),
                    None => StepKind::Splat(self.deeper(Self::steps)?),
                }
            } else if !self.dot() {
                return Ok(steps);
            } else if self.eat("*") {
                // The older form of splat reaches only as far as the next bracket.
                let mut each = Vec::new();
                while self.dot() {
                    let start = self.at - 1;
                    each.push(Step { kind: self.after_dot()?, span: self.span(start) });
                }
                StepKind::Splat(each)
            } else {
                self.after_dot()?
            };
            steps.push(Step { kind, span: self.span(start) });
            if steps.len() > MAX_DEPTH {
                return Err(Box::new(Limit::Depth.diagnostic(self.span(start))));
            }
        }
    }

    fn dot(&mut self) -> bool {
        !self.sees("...") && self.eat(".")
    }

    fn after_dot(&mut self) -> Parsed<StepKind> {
        let start = self.start();
        match digits(self.rest()) {
            0 => Ok(StepKind::Attribute(normalize(&self.name("Invalid attribute name")?))),
            length if length == number_length(self.rest()) => self.number(start, length).map(StepKind::Index),
            _ => Err(self.expected("Invalid legacy index syntax", "indexes in brackets, as in `[0][1]`,")),
        }
    }

    fn parenthesized(&mut self, start: usize) -> Parsed<Expr> {
        self.advance(1);
        let inner = self.expression()?;
        self.expect(")", "Unbalanced parentheses")?;
        Ok(self.expr(inner.kind, start))
    }

    fn number(&mut self, start: usize, length: usize) -> Parsed<Expr> {
        match Number::parse(self.take(length)) {
            Ok(number) => Ok(Expr::literal(Value::number(number), self.span(start))),
            Err(error) => Err(self.error("Invalid number literal", &format!("Here {error}."), start)),
        }
    }

    fn named(&mut self, start: usize) -> Parsed<Expr> {
        let mut name = Str::from(self.identifier().ok_or_else(|| self.expected("Invalid expression", "a value"))?);
        while self.eat("::") {
            name.push_str("::");
            name.push_str(&self.name("Missing function name")?);
        }
        let kind = match name.as_str() {
            _ if self.sees("(") || name.contains(':') => self.nested(true, |parser| parser.call(name))?,
            "true" | "false" => ExprKind::Literal(Value::bool(name == "true")),
            "null" => ExprKind::Literal(Value::null(Type::Dynamic)),
            _ => ExprKind::Variable(name),
        };
        Ok(self.expr(kind, start))
    }

    fn call(&mut self, name: Str) -> Parsed<ExprKind> {
        self.expect("(", "Missing open parenthesis")?;
        let mut call = Call { name, arguments: Vec::new(), spreads: false };
        while !self.eat(")") {
            call.arguments.push(self.expression()?);
            call.spreads = self.eat("...");
            if !self.sees(")") && (call.spreads || !self.eat(",")) {
                return Err(self.expected("Missing argument separator", "`,` or `)`"));
            }
        }
        Ok(ExprKind::Call(Rc::new(call)))
    }

    fn tuple(&mut self, start: usize) -> Parsed<Expr> {
        self.advance(1);
        if self.keyword("for") {
            return self.comprehension(start, "]");
        }
        let mut elements = Vec::new();
        while !self.eat("]") {
            elements.push(self.expression()?);
            if !self.eat(",") && !self.sees("]") {
                return Err(self.expected("Missing item separator", "`,` or `]`"));
            }
        }
        Ok(Expr::tuple(elements, self.span(start)))
    }

    fn object(&mut self, start: usize) -> Parsed<Expr> {
        self.advance(1);
        let mut next = self.skip_lines();
        if next == Some(b'f') && self.keyword("for") {
            return self.nested(true, |parser| parser.comprehension(start, "}"));
        }
        let mut items = Vec::new();
        while next != Some(b'}') {
            let key = self.key()?;
            match self.peek() {
                Some(b'=' | b':') => self.advance(1),
                _ => return Err(self.expected("Missing key/value separator", "`=`")),
            }
            items.push((key, self.expression()?));
            match self.peek() {
                Some(b',') => self.advance(1),
                Some(b'\n' | b'}') => {}
                _ => return Err(self.expected("Missing attribute separator", "`,`, a new line or `}`")),
            }
            next = self.skip_lines();
        }
        self.advance(1);
        let span = self.span(start);
        Ok(Expr::object(items, span, &mut self.object_type))
    }

    /// A bare name is the key itself.
    fn key(&mut self) -> Parsed<Expr> {
        let start = self.at;
        if let Some(name) = self.bare_key() {
            return Ok(Expr::literal(Value::string(normalize(name)), self.span(start)));
        }
        let key = self.expression()?;
        let written = self.since(start);
        if is_identifier(written) {
            return Ok(Expr::literal(Value::string(normalize(written)), key.span));
        }
        if !matches!(written.as_bytes(), [b'(' | b'"' | b'<', ..]) && key.as_reference().is_some() {
            let detail = "Put a reference in parentheses to use its value as the key, or a name with dots in quotes.";
            return Err(self.error("Ambiguous attribute key", detail, start));
        }
        Ok(key)
    }

    fn comprehension(&mut self, start: usize, close: &str) -> Parsed<Expr> {
        let source = self.iteration()?;
        self.expect(":", INVALID_FOR)?;
        let mut key = None;
        if close == "}" {
            key = Some(self.expression()?);
            self.expect("=>", INVALID_FOR)?;
        }
        let value = self.expression()?;
        let groups = key.is_some() && self.eat("...");
        let filter = if self.keyword("if") { Some(self.expression()?) } else { None };
        self.expect(close, INVALID_FOR)?;
        Ok(self.expr(ExprKind::For(Rc::new(For { source, key, value, groups, filter })), start))
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn number_length(text: &str) -> usize {
    let mut length = digits(text);
    if !matches!(text.as_bytes().get(length), Some(b'.' | b'e' | b'E')) {
        return length;
    }
    for markers in [&["."][..], &["e", "E", "e+", "E+", "e-", "E-"]] {
        let rest = &text[length..];
        let part = |marker: &&str| Some(marker.len() + Some(digits(rest.strip_prefix(marker)?)).filter(|n| *n > 0)?);
        length += markers.iter().find_map(part).unwrap_or(0);
    }
    length
}
