//! Statements.

use std::cell::Cell;
use std::rc::Rc;

use planlens_source::Span;

use super::ast::{
    Block, Branch, Call, Case, Expr, ExprKind, For, Operator, Range, Stmt, StmtKind, Switch, Target, ValueSpec,
};
use super::lexer::{Keyword, Token};
use super::parser::{Parsed, Parser, problem};
use crate::{Data, Kind, Type, Value};

impl Parser<'_> {
    /// Statements up to a closing brace, a `case` or the end, in the current scope.
    pub fn statements(&mut self) -> Parsed<Block> {
        let mut block = Vec::new();
        let elided = |span| Stmt { kind: StmtKind::Elided, span, label: None, listed: Cell::new(0) };
        loop {
            block.extend(self.eliding_comment().map(elided));
            match self.elided_line() {
                Some(line) => block.push(elided(line)),
                None if self.ends_statements() => return Ok(block),
                None => block.push(self.terminated_statement()?),
            }
        }
    }

    fn ends_statements(&self) -> bool {
        matches!(self.token(), Token::End | Token::Close(_) | Token::Keyword(Keyword::Case | Keyword::Default))
    }

    pub(super) fn terminated_statement(&mut self) -> Parsed<Stmt> {
        self.deepen()?;
        let statement = self.statement()?;
        self.nesting -= 1;
        if !self.eat(Token::Semicolon) && !self.ends_statements() && !matches!(statement.kind, StmtKind::Elided) {
            return Err(self.unexpected("the end of the statement"));
        }
        Ok(statement)
    }

    pub(super) fn braced_statements(&mut self) -> Parsed<Block> {
        self.expect(Token::Open(b'{'), "`{`")?;
        let in_header = std::mem::take(&mut self.in_header);
        let block = self.statements()?;
        self.in_header = in_header;
        if self.cut_off().is_none() {
            self.expect(Token::Close(b'{'), "`}`")?;
        }
        Ok(block)
    }

    fn block(&mut self) -> Parsed<Block> {
        let scope = self.open_scope();
        let block = self.braced_statements()?;
        self.close_scope(scope);
        Ok(block)
    }

    fn finish(&self, start: Span, kind: StmtKind) -> Stmt {
        Stmt { kind, span: self.since(start), label: None, listed: Cell::new(0) }
    }

    fn statement(&mut self) -> Parsed<Stmt> {
        let start = self.span();
        let kind = match self.token() {
            Token::Name if self.peek().token == Token::Colon => return self.labelled(),
            Token::Keyword(Keyword::If) => return self.with_header(Self::if_statement),
            Token::Keyword(Keyword::For) => return self.with_header(Self::for_statement),
            Token::Keyword(Keyword::Switch) => return self.with_header(Self::switch_statement),
            Token::Keyword(Keyword::Select) => return self.with_header(Self::select_statement),
            Token::Keyword(keyword @ (Keyword::Var | Keyword::Const | Keyword::Type)) => self.declaration(keyword),
            Token::Open(b'{') => self.block().map(StmtKind::Block),
            _ => self.single_line(),
        };
        kind.map(|kind| self.finish(start, kind))
    }

    fn single_line(&mut self) -> Parsed<StmtKind> {
        use Keyword::{Break, Continue, Defer, Fallthrough, Go, Goto, Return};
        let token = self.token();
        match token {
            Token::Semicolon | Token::Close(_) => return Ok(StmtKind::Empty),
            Token::Ellipsis | Token::Keyword(Break | Continue | Defer | Fallthrough | Go | Goto | Return) => {
                self.advance()
            }
            _ => return self.simple(),
        };
        let more = self.token() != Token::Semicolon && !self.ends_statements();
        Ok(match token {
            Token::Keyword(Return) => StmtKind::Return(if more { self.expressions()? } else { Vec::new() }),
            Token::Keyword(Break) => StmtKind::Break(more.then(|| self.label()).transpose()?),
            Token::Keyword(Continue) => StmtKind::Continue(more.then(|| self.label()).transpose()?),
            Token::Keyword(Goto) => StmtKind::Goto(self.label()?),
            Token::Keyword(Fallthrough) => StmtKind::Fallthrough,
            Token::Keyword(Defer) => StmtKind::Defer(self.only_call()?),
            Token::Keyword(Go) => StmtKind::Go(self.only_call()?),
            _ => StmtKind::Elided,
        })
    }

    fn only_call(&mut self) -> Parsed<Box<Call>> {
        match self.expression()? {
            Expr { kind: ExprKind::Call(call), .. } => Ok(call),
            other => Err(problem("expected a call", other.span)),
        }
    }

    fn labelled(&mut self) -> Parsed<Stmt> {
        let (start, label) = (self.span(), Some(self.label()?));
        self.advance();
        self.deepen()?;
        let mut statement = self.statement()?;
        self.nesting -= 1;
        if statement.label.is_some() {
            statement = self.finish(start, StmtKind::Block(vec![statement]));
        }
        Ok(Stmt { label, ..statement })
    }

    /// An expression, an assignment or, in a header, a `range` clause whose body is still empty.
    fn simple(&mut self) -> Parsed<StmtKind> {
        if self.in_header && self.eat_keyword(Keyword::Range) {
            return Ok(StmtKind::Range(Rc::new(Range {
                targets: Vec::new(),
                over: self.expression()?,
                body: Vec::new(),
            })));
        }
        let mut left = self.expressions()?;
        let token = self.token();
        if matches!(token, Token::Assign | Token::Define) {
            self.advance();
            return self.assignment(left, token == Token::Define);
        }
        let (Some(only), None) = (left.pop(), left.pop()) else { return Err(self.unexpected("`=` or `:=`")) };
        let (operator, operand) = match token {
            Token::Update(operator) => {
                self.advance();
                (operator, self.expression()?)
            }
            Token::Step(operator) => {
                let one = Value { ty: Type::untyped(Kind::Int), data: Data::Int(1) };
                (operator, Expr { kind: ExprKind::Constant(one), span: self.advance() })
            }
            Token::Operator(Operator::Arrow) => {
                self.advance();
                return self.expression().map(StmtKind::Send);
            }
            _ => return Ok(StmtKind::Expression(only)),
        };
        self.note_assigned(&only);
        Ok(StmtKind::Update(only, operator, operand))
    }

    fn assignment(&mut self, left: Vec<Expr>, defines: bool) -> Parsed<StmtKind> {
        let ranges = self.in_header && self.eat_keyword(Keyword::Range);
        let mut values = self.expressions()?;
        let mut targets = Vec::with_capacity(left.len());
        for target in left {
            targets.push(match target.kind {
                ExprKind::Blank => Target::Existing(target),
                ExprKind::Local(slot) if self.is_in_this_block(slot) => Target::Existing(target),
                ExprKind::Name | ExprKind::Local(_) if defines => Target::New(self.declare(self.spelling(target.span))),
                _ if defines => return Err(problem("only names can stand before `:=`", target.span)),
                _ => {
                    self.note_assigned(&target);
                    Target::Existing(target)
                }
            });
        }
        Ok(match values.pop_if(|_| ranges) {
            Some(over) => StmtKind::Range(Rc::new(Range { targets, over, body: Vec::new() })),
            None => StmtKind::Assign(targets, values),
        })
    }

    fn note_assigned(&mut self, mut target: &Expr) {
        while let ExprKind::Select(base, _) | ExprKind::Index(base, _) | ExprKind::Unary(_, base) = &target.kind {
            target = base;
        }
        if matches!(target.kind, ExprKind::Name) {
            self.assigned_names.push(target.span);
        }
    }

    fn declaration(&mut self, keyword: Keyword) -> Parsed<StmtKind> {
        self.advance();
        let mut previous = Rc::new(ValueSpec { ty: None, values: Vec::new() });
        let mut spec = |parser: &mut Self, iota| {
            if keyword == Keyword::Type {
                let slot = parser.declare(parser.spelling(parser.span()));
                return Ok(StmtKind::Type(slot, Rc::new(parser.type_spec()?)));
            }
            let (names, spec) = (parser.names()?, parser.value_spec()?);
            if keyword == Keyword::Var {
                let targets = names.into_iter().map(|name| Target::New(parser.declare(parser.spelling(name))));
                return Ok(StmtKind::Var(targets.collect(), spec));
            }
            if !spec.values.is_empty() {
                previous = Rc::new(spec);
            }
            let slots = names.into_iter().map(|name| parser.declare_at(name)).collect();
            Ok(StmtKind::Const { slots, spec: previous.clone(), iota })
        };
        if self.token() != Token::Open(b'(') {
            return spec(self, 0);
        }
        let mut group = Vec::new();
        self.bracketed(b'(', Token::Semicolon, &mut |parser| {
            let start = parser.span();
            spec(parser, group.len()).map(|kind| group.push(parser.finish(start, kind)))
        })?;
        Ok(StmtKind::Block(group))
    }

    pub fn value_spec(&mut self) -> Parsed<ValueSpec> {
        let ty = self.starts_type().then(|| self.ty()).transpose()?;
        Ok(ValueSpec { ty, values: if self.eat(Token::Assign) { self.expressions()? } else { Vec::new() } })
    }

    /// A value, as the body of a function that returns it.
    pub fn returned_value(&mut self) -> Parsed<Block> {
        let value = self.expression()?;
        Ok(vec![self.finish(value.span, StmtKind::Return(vec![value]))])
    }

    /// A statement with a scope of its own. `parse` also says where the header ends.
    fn with_header(&mut self, parse: fn(&mut Self) -> Parsed<(StmtKind, usize)>) -> Parsed<Stmt> {
        let (start, scope) = (self.advance(), self.open_scope());
        let in_header = std::mem::replace(&mut self.in_header, true);
        let (kind, end) = parse(self)?;
        self.in_header = in_header;
        self.close_scope(scope);
        Ok(Stmt { span: Span { end: end as u32, ..start }, ..self.finish(start, kind) })
    }

    fn clause(&mut self) -> Parsed<Option<Stmt>> {
        if matches!(self.token(), Token::Semicolon | Token::Open(b'{')) {
            return Ok(None);
        }
        let start = self.span();
        self.simple().map(|kind| Some(self.finish(start, kind)))
    }

    /// `init; last`, where either may be missing.
    fn header(&mut self) -> Parsed<(Option<Stmt>, Option<Stmt>)> {
        let first = self.clause()?;
        Ok(if self.eat(Token::Semicolon) { (first, self.clause()?) } else { (None, first) })
    }

    fn if_statement(&mut self) -> Parsed<(StmtKind, usize)> {
        let (mut branches, mut header_end) = (Vec::new(), None);
        loop {
            let (init, last) = self.header()?;
            let condition = Some(condition(last)?.ok_or_else(|| self.unexpected("a condition"))?);
            let end = *header_end.get_or_insert(self.previous_end);
            branches.push(Branch { init, condition, body: self.block()? });
            let has_else = self.eat_keyword(Keyword::Else);
            if has_else && self.eat_keyword(Keyword::If) {
                self.hide_block();
                continue;
            }
            if has_else {
                branches.push(Branch { init: None, condition: None, body: self.block()? });
            }
            return Ok((StmtKind::If(branches), end));
        }
    }

    fn for_statement(&mut self) -> Parsed<(StmtKind, usize)> {
        let first_slot = self.next_slot();
        let (mut init, mut last, mut post) = (None, self.clause()?, None);
        if let Some(Stmt { kind: StmtKind::Range(range), .. }) = &mut last {
            let end = self.previous_end;
            if let Some(range) = Rc::get_mut(range) {
                range.body = self.block()?;
            }
            return Ok((StmtKind::Range(range.clone()), end));
        }
        if self.eat(Token::Semicolon) {
            (init, last) = (last, self.clause()?);
            self.expect(Token::Semicolon, "`;`")?;
            post = self.clause()?;
        }
        let (variables, condition, end) = (first_slot..self.next_slot(), condition(last)?, self.previous_end);
        Ok((StmtKind::For(Box::new(For { init, variables, condition, post, body: self.block()? })), end))
    }

    fn switch_statement(&mut self) -> Parsed<(StmtKind, usize)> {
        let first = self.clause()?;
        let (init, last) = if self.eat(Token::Semicolon) {
            self.hide_block();
            (first, self.clause()?)
        } else {
            (None, first)
        };
        let (binding, subject) = match last {
            Some(Stmt { kind: StmtKind::Assign(targets, mut values), .. }) => {
                (if let [Target::New(slot)] = targets[..] { Some(slot) } else { None }, values.pop())
            }
            other => (None, condition(other)?),
        };
        let (on_type, subject) = match subject {
            Some(Expr { kind: ExprKind::Assert(subject, None), .. }) => (true, Some(*subject)),
            other => (false, other),
        };
        let end = self.previous_end;
        let cases = self.cases(Self::expressions)?;
        Ok((StmtKind::Switch(Box::new(Switch { init, subject, on_type, binding, cases })), end))
    }

    fn select_statement(&mut self) -> Parsed<(StmtKind, usize)> {
        let end = self.previous_end;
        self.cases(|parser| parser.simple().map(|_| Vec::new()))?;
        Ok((StmtKind::Select, end))
    }

    fn cases(&mut self, tests: fn(&mut Self) -> Parsed<Vec<Expr>>) -> Parsed<Vec<Case>> {
        self.expect(Token::Open(b'{'), "`{`")?;
        self.in_header = false;
        let mut cases = Vec::new();
        while !self.eat(Token::Close(b'{')) {
            let scope = self.open_scope();
            let tests = if self.eat_keyword(Keyword::Default) {
                Vec::new()
            } else {
                self.expect(Token::Keyword(Keyword::Case), "`case`, `default` or `}`")?;
                tests(self)?
            };
            self.expect(Token::Colon, "`:`")?;
            cases.push(Case { tests, body: self.statements()? });
            self.close_scope(scope);
        }
        Ok(cases)
    }
}

fn condition(clause: Option<Stmt>) -> Parsed<Option<Expr>> {
    match clause {
        None => Ok(None),
        Some(Stmt { kind: StmtKind::Expression(condition), .. }) => Ok(Some(condition)),
        Some(other) => Err(problem("expected a condition, found an assignment", other.span)),
    }
}
