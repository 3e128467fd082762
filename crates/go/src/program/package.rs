//! A package's declarations, indexed by name when it is first looked into.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use planlens_source::{SourceFile, Span};
use rustc_hash::FxHashMap;

use crate::Problem;
use crate::interpreter::Operand;
use crate::syntax::ast::Block;
use crate::syntax::outline::{Import, Item, ItemKind, Outline, outline};
use crate::syntax::statement_end;

/// A package whose source was given. It is parsed when first looked into.
#[derive(Clone)]
pub struct Package(Rc<Inner>);

struct Inner {
    index: usize,
    path: Rc<str>,
    files: Vec<Rc<SourceFile>>,
    pasted: bool,
    contents: OnceCell<Contents>,
    initialized: Cell<bool>,
}

#[derive(Default)]
pub(crate) struct Contents {
    pub name: Option<Rc<str>>,
    pub sections: Vec<Rc<Section>>,
    /// In source order.
    pub declarations: Vec<Rc<Declaration>>,
    /// Each with its place among the declaration's names.
    pub members: FxHashMap<Box<str>, (Rc<Declaration>, usize)>,
    /// By the name of the receiver's type.
    pub methods: FxHashMap<Box<str>, Vec<Rc<Declaration>>>,
    pub pieces: Vec<Piece>,
    pub problems: Vec<Problem>,
}

/// The code under one package clause, which shares its imports.
pub(crate) struct Section {
    pub file: Rc<SourceFile>,
    pub package: usize,
    pub has_clause: bool,
    pub imports: Vec<Import>,
    /// What `Name` and `package.Name` have turned out to mean here.
    pub meanings: RefCell<FxHashMap<Box<str>, Operand>>,
}

impl Section {
    pub fn text(&self, span: Span) -> &str {
        self.file.text.get(span.bytes()).unwrap_or_default()
    }
}

pub(crate) struct Declaration {
    pub section: Rc<Section>,
    pub item: Item,
    pub progress: RefCell<Progress>,
}

pub(crate) enum Progress {
    Untouched,
    Started,
    /// One for each name.
    Done(Vec<Operand>),
}

impl Declaration {
    pub fn name(&self) -> &str {
        self.item.names.first().map_or("", |&name| self.section.text(name))
    }
}

/// Loose code, outside any function.
#[derive(Clone)]
pub struct Piece {
    pub kind: PieceKind,
    pub span: Span,
    pub(crate) code: Span,
    pub(crate) section: Rc<Section>,
    pub(crate) parsed: Rc<RefCell<Option<ParsedPiece>>>,
}

/// A piece as last parsed, after the names that were then in scope.
type ParsedPiece = (Vec<String>, Rc<Block>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// A run of statements. Its value is what it returns, or else the first variable that it declares.
    Statements,
    /// `Attributes: value,`
    Field(Rc<str>),
    /// `"name": value,`
    Entry(Rc<str>),
    /// A composite literal on its own, or a call followed by a comma.
    Expression,
}

impl Piece {
    pub(crate) fn statements(section: &Rc<Section>, code: Span) -> Self {
        Self { kind: PieceKind::Statements, span: code, code, section: section.clone(), parsed: Rc::default() }
    }

    /// The statements up to the last one whose text passes a test, and those after it, if there are any.
    pub fn split_after(&self, is_last: &dyn Fn(&str) -> bool) -> Option<[Self; 2]> {
        let text = self.section.file.text.get(..self.code.end as usize)?;
        let (mut start, mut cut) = (self.code.start as usize, None);
        while start < text.len() {
            let end = text.ceil_char_boundary(statement_end(text, start).max(start + 1));
            cut = if is_last(&text[start..end]) { Some(end as u32) } else { cut };
            start = end;
        }
        let cut = cut.filter(|cut| *cut < self.code.end && self.kind == PieceKind::Statements)?;
        let rest = self.code.end - text[cut as usize..].trim_start().len() as u32;
        let parts = [Span { end: cut, ..self.code }, Span { start: rest, ..self.code }];
        Some(parts.map(|code| Self::statements(&self.section, code)))
    }
}

impl Package {
    pub(super) fn unread(index: usize, path: &str, files: Vec<Rc<SourceFile>>) -> Self {
        Self(Rc::new(Inner {
            index,
            path: path.into(),
            files,
            pasted: false,
            contents: OnceCell::new(),
            initialized: Cell::new(false),
        }))
    }

    pub(super) fn pasted(index: usize, path: &str, outlines: Vec<(Rc<SourceFile>, Outline)>) -> Self {
        let mut contents = Contents::default();
        let files = outlines.iter().map(|(file, _)| file.clone()).collect();
        outlines.into_iter().for_each(|(file, outline)| contents.add(index, file, outline));
        Self(Rc::new(Inner {
            index,
            path: path.into(),
            files,
            pasted: true,
            contents: contents.into(),
            initialized: Cell::new(false),
        }))
    }

    /// Its import path.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// The name in its package clause.
    pub fn name(&self) -> &str {
        self.contents().name.as_deref().unwrap_or("main")
    }

    /// Whether its files are at the top, where code may leave out its imports.
    pub fn is_pasted(&self) -> bool {
        self.0.pasted
    }

    /// Whether any of its files contains this text. Much cheaper than parsing it.
    pub fn mentions(&self, text: &str) -> bool {
        let finder = memchr::memmem::Finder::new(text);
        self.0.files.iter().any(|file| finder.find(file.text.as_bytes()).is_some())
    }

    /// The names of its types that are not generic, in source order. A receiver's type counts, even if undeclared.
    pub fn type_names(&self) -> Vec<Rc<str>> {
        let contents = self.contents();
        let names = contents.declarations.iter().filter_map(|declaration| match declaration.item.kind {
            ItemKind::Type { generic: false } => Some(declaration.name()),
            ItemKind::Method { receiver, .. } => Some(declaration.section.text(receiver)).filter(|&name| {
                !contents.members.contains_key(name) && Rc::ptr_eq(&contents.methods[name][0], declaration)
            }),
            _ => None,
        });
        names.map(Rc::from).collect()
    }

    /// The names of its functions, in source order.
    pub fn function_names(&self) -> Vec<Rc<str>> {
        self.declared(ItemKind::Function).map(|function| function.name().into()).collect()
    }

    /// The names of its variables, in source order.
    pub fn variable_names(&self) -> Vec<Rc<str>> {
        self.declared(ItemKind::Var).map(|variable| variable.name().into()).collect()
    }

    pub(crate) fn declared(&self, kind: ItemKind) -> impl Iterator<Item = &Rc<Declaration>> {
        self.contents().declarations.iter().filter(move |declaration| declaration.item.kind == kind)
    }

    /// True the first time.
    pub(crate) fn start_initializing(&self) -> bool {
        !self.0.initialized.replace(true)
    }

    pub(crate) fn contents(&self) -> &Contents {
        self.0.contents.get_or_init(|| {
            let mut contents = Contents::default();
            for file in &self.0.files {
                outline(file).into_iter().for_each(|outline| contents.add(self.0.index, file.clone(), outline));
            }
            contents
        })
    }

    pub(crate) fn contents_if_read(&self) -> Option<&Contents> {
        self.0.contents.get()
    }

    /// Drops what was worked out, which refers back to the declarations.
    pub(super) fn forget(&self) {
        if let Some(contents) = self.contents_if_read() {
            contents.sections.iter().for_each(|section| drop(section.meanings.take()));
            contents
                .declarations
                .iter()
                .for_each(|declaration| drop(declaration.progress.replace(Progress::Untouched)));
        }
    }
}

impl Contents {
    fn add(&mut self, package: usize, file: Rc<SourceFile>, outline: Outline) {
        let has_clause = outline.package.is_some();
        let section =
            Rc::new(Section { file, package, has_clause, imports: outline.imports, meanings: RefCell::default() });
        self.name = self.name.take().or(outline.package.map(|name| section.text(name).into()));
        for item in outline.items {
            let declaration =
                Rc::new(Declaration { section: section.clone(), item, progress: Progress::Untouched.into() });
            if let ItemKind::Method { receiver, .. } = declaration.item.kind {
                self.methods.entry(section.text(receiver).into()).or_default().push(declaration.clone());
            } else {
                for (index, &name) in declaration.item.names.iter().enumerate() {
                    self.members.insert(section.text(name).into(), (declaration.clone(), index));
                }
            }
            self.declarations.push(declaration);
        }
        for (kind, span, code) in outline.pieces {
            self.pieces.push(Piece { kind, span, code, section: section.clone(), parsed: Rc::default() });
        }
        self.problems.extend(outline.problems);
        self.sections.push(section);
    }
}
