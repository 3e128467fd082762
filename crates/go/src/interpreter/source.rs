//! What a host may ask about the source: its faults, its loose pieces, and where things are written.

use std::rc::Rc;

use planlens_source::Span;

use super::call::Closure;
use super::operand::Frame;
use super::{Go, Operand};
use crate::program::Section;
use crate::syntax::Parser;
use crate::syntax::ast::{Block, Body, Composite, ExprKind};
use crate::syntax::outline::ItemKind;
use crate::{Data, Piece, PieceKind, Problem, Result, Stop, Value};

impl Go {
    /// Syntax errors in what has been parsed so far.
    pub fn problems(&self) -> Vec<Problem> {
        let read = self.program.packages.iter().filter_map(|package| package.contents_if_read());
        read.flat_map(|contents| &contents.problems).chain(&*self.program.problems.borrow()).cloned().collect()
    }

    /// Every syntax error, which takes parsing everything.
    pub fn check(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for contents in self.program.packages.iter().map(|package| package.contents()) {
            problems.extend_from_slice(&contents.problems);
            for declaration in &contents.declarations {
                let mut parser = Parser::new(&declaration.section.file, declaration.item.span);
                let parsed = match declaration.item.kind {
                    ItemKind::Type { .. } => parser.whole(Parser::type_spec).map(drop),
                    ItemKind::Var | ItemKind::Const { .. } => parser.whole(Parser::value_spec).map(drop),
                    _ => parser.function().and_then(|function| match function.body {
                        Body::Broken(problem) => Err(Box::new(problem)),
                        _ => Ok(()),
                    }),
                };
                problems.extend(parsed.err().map(|problem| *problem));
            }
        }
        problems
    }

    /// Syntax errors outside any declaration in the files at the top. Each could hide a declaration or a piece.
    pub fn loose_problems(&self) -> Vec<Problem> {
        self.program.pasted().flat_map(|package| &package.contents().problems).cloned().collect()
    }

    /// Loose code in the files at the top, in source order within each package.
    pub fn pieces(&self) -> Vec<Piece> {
        self.program.pasted().flat_map(|package| &package.contents().pieces).cloned().collect()
    }

    /// Runs loose code with these variables in scope.
    pub fn run_piece(&mut self, piece: &Piece, variables: &[(&str, Value)]) -> Result<Value> {
        let block = parse_piece(piece, variables)?;
        self.entered(&mut |go| {
            let mut frame = Frame::new(piece.section.clone());
            for (slot, (_, value)) in variables.iter().enumerate() {
                frame.declare(slot, Operand::static_type_of(value), value.clone());
            }
            let result = go.run_body(&block, &mut frame)?;
            let declared = frame.slots.into_iter().skip(variables.len()).flatten().next();
            let returns_nothing = matches!(&result.data, Data::Tuple(results) if results.is_empty());
            Ok(declared.filter(|_| returns_nothing).and_then(|first| first.value().ok()).unwrap_or(result))
        })
    }

    /// Where a function value is declared. `None` if it is native.
    pub fn function_span(&self, function: &Value) -> Option<Span> {
        Some(super::call::callable(function).ok()?.closure()?.function.span)
    }

    /// Where the composite literal that made this struct, array or whole slice is written.
    pub fn literal_span(&self, value: &Value) -> Option<Span> {
        match &value.data {
            Data::Struct(items) | Data::Array(items) => items.literal(),
            Data::Slice(slice) => self.literal_span(&slice.whole_array()?),
            _ => None,
        }
    }

    /// The elements of the composite literal written here: the span of each key, if any, and of each value.
    pub fn literal_parts(&self, literal: Span) -> Vec<(Option<Span>, Span)> {
        let elements = self.literal_at(literal).into_iter().flat_map(|literal| literal.elements);
        elements.map(|(key, value)| (key.map(|key| key.span), value.span)).collect()
    }

    /// The `...` among the elements of the literal that made this value.
    pub fn literal_elision(&self, value: &Value) -> Option<Span> {
        let literal = self.literal_span(value)?;
        self.program.elisions.borrow().iter().find(|(known, _)| *known == literal).map(|(_, dots)| *dots)
    }

    /// The `...` of every literal that has been evaluated.
    pub fn literal_elisions(&self) -> Vec<Span> {
        self.program.elisions.borrow().iter().map(|(_, dots)| *dots).collect()
    }

    /// The statements of a function that has `...` for its parameters, so that only the host can say what they are.
    pub fn bare_body(&self, function: &Value) -> Option<Piece> {
        let Closure { function, section, .. } = super::call::callable(function).ok()?.closure()?;
        let Body::Block(block) = &function.body else { return None };
        let is_bare = function.signature.elided && function.signature.parameters.is_empty();
        let start = block.first().filter(|_| is_bare)?.span.start;
        let text = section.text(function.span);
        let code = Span { start, end: function.span.end - u32::from(text.ends_with('}')), ..function.span };
        Some(Piece::statements(section, code))
    }

    fn literal_at(&self, literal: Span) -> Option<Box<Composite>> {
        let read = self.program.packages.iter().filter_map(|package| package.contents_if_read());
        let section = read.flat_map(|contents| &contents.sections).find(|section| section.file.id == literal.file);
        let parse = |section: &Rc<Section>| Parser::new(&section.file, literal).element().ok();
        match section.filter(|section| !section.text(literal).is_empty()).and_then(parse)?.kind {
            ExprKind::Composite(literal) => Some(literal),
            _ => None,
        }
    }
}

fn parse_piece(piece: &Piece, variables: &[(&str, Value)]) -> Result<Rc<Block>> {
    let names = || variables.iter().map(|(name, _)| *name);
    let mut parsed = piece.parsed.borrow_mut();
    if let Some((_, block)) = parsed.as_ref().filter(|parsed| names().eq(&parsed.0)) {
        return Ok(block.clone());
    }
    let mut parser = Parser::new(&piece.section.file, piece.code);
    for name in names() {
        parser.declare(name);
    }
    let block =
        parser.whole(if piece.kind == PieceKind::Statements { Parser::statements } else { Parser::returned_value });
    let block = Rc::new(block.map_err(|problem| Stop::Invalid(problem.into()))?);
    *parsed = Some((names().map(String::from).collect(), block.clone()));
    Ok(block)
}
