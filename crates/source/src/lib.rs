//! Named source files, and spans and positions within them. Every language of a scenario shares these.

use std::cell::OnceCell;
use std::rc::Rc;

/// A file's place in its [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, bytes: std::ops::Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, later: Span) -> Self {
        Self { end: later.end, ..self }
    }

    pub fn bytes(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

/// Lines and columns count from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Debug)]
pub struct SourceFile {
    pub id: FileId,
    /// The path within the scenario or the provider's repository, with `/` between its parts.
    pub name: Rc<str>,
    pub text: Rc<str>,
    line_starts: OnceCell<Vec<usize>>,
}

impl SourceFile {
    pub fn position(&self, byte: u32) -> Position {
        let byte = self.text.floor_char_boundary(byte as usize);
        let starts = self
            .line_starts
            .get_or_init(|| std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let line = starts.partition_point(|&start| start <= byte);
        let column = self.text[starts[line - 1]..byte].chars().count() + 1;
        Position { line: line as u32, column: column as u32 }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<Rc<SourceFile>>,
}

impl Sources {
    /// Drops a leading byte order mark, so that no parser has to.
    pub fn add(&mut self, name: &str, text: impl Into<Rc<str>>) -> Rc<SourceFile> {
        let text: Rc<str> = text.into();
        let text = text.strip_prefix('\u{feff}').map_or_else(|| text.clone(), Rc::from);
        let id = FileId(self.files.len() as u32);
        let file = Rc::new(SourceFile { id, name: name.into(), text, line_starts: OnceCell::new() });
        self.files.push(file.clone());
        file
    }

    pub fn get(&self, id: FileId) -> Option<&Rc<SourceFile>> {
        self.files.get(id.0 as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Rc<SourceFile>> {
        self.files.iter()
    }

    pub fn text(&self, span: Span) -> Option<&str> {
        self.get(span.file)?.text.get(span.bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_after_a_byte_order_mark() {
        let file = Sources::default().add("main.tf", "\u{feff}a\r\né = 1");
        assert_eq!(file.position(0), Position { line: 1, column: 1 });
        assert_eq!(file.position(6), Position { line: 2, column: 3 });
    }
}
