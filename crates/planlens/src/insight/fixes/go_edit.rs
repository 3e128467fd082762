//! Edits to Go source that leave the rest of it as it was typed, and its imports right.

use std::collections::BTreeMap;

use planlens_protocol::Files;
use planlens_provider::GoProvider;
use planlens_source::{FileId, Sources, Span};

use super::go_imports::with_imports;
use crate::Report;

pub struct GoEdit<'a> {
    sources: &'a Sources,
    provider: &'a GoProvider,
    replacements: Vec<(Span, String)>,
}

impl<'a> GoEdit<'a> {
    pub fn new(report: &'a Report) -> Self {
        Self { sources: &report.sources, provider: &report.provider, replacements: Vec::new() }
    }

    /// Later lines of the text are indented like the line that it starts on.
    pub fn replace(&mut self, span: Span, text: String) {
        self.replacements.push((span, text.replace('\n', &format!("\n{}", self.indentation(span)))));
    }

    /// Replaces the first occurrence of a word within a span.
    pub fn rename(&mut self, span: Span, old: &str, new: &str) -> Option<()> {
        let start = span.bytes().start + self.sources.text(span)?.find(old)?;
        self.replace(Span::new(span.file, start..start + old.len()), new.into());
        Some(())
    }

    /// Adds declarations at the end of the file that holds a span.
    pub fn declare(&mut self, near: Span, text: String) {
        let end = self.sources.get(near.file).map_or(0, |file| file.text.trim_end().len());
        self.replacements.push((Span::new(near.file, end..end), format!("\n\n{}", text.trim_end())));
    }

    pub fn field_text(&self, at: Span, name: &str) -> Option<String> {
        self.sources.text(self.field(at, name)?.1).map(Into::into)
    }

    pub fn rename_field(&mut self, at: Span, old: &str, new: &str) -> Option<()> {
        self.field(at, new).is_none().then(|| self.rename(self.field(at, old)?.0, old, new))?
    }

    /// Sets a field of the struct literal at a span.
    pub fn set_field(&mut self, at: Span, name: &str, value: &str) -> Option<()> {
        if let Some((_, old)) = self.field(at, name) {
            self.replace(old, value.into());
            return Some(());
        }
        // Flags and modifiers read best before the nested attributes.
        let elements = self.provider.literal_parts(at);
        let is_short = |(_, value): &&(_, Span)| self.sources.text(*value).is_some_and(|text| !text.contains('\n'));
        let (key, last) = elements.iter().take_while(is_short).last().or(elements.last())?;
        let separator = if self.starts_line(key.unwrap_or(*last)) { ",\n" } else { ", " };
        let text = format!("{separator}{name}: {value}")
            .replace('\n', &format!("\n{}", self.indentation(key.unwrap_or(*last))));
        self.replacements.push((Span { start: last.end, ..*last }, text));
        Some(())
    }

    /// Puts an element first in a field that is a slice.
    pub fn prepend(&mut self, at: Span, name: &str, element_type: &str, element: &str) -> Option<()> {
        let alone = format!("[]{element_type}{{{element}}}");
        let Some((_, slice)) = self.field(at, name) else { return self.set_field(at, name, &alone) };
        match self.provider.literal_parts(slice).first() {
            Some(&(_, first)) => {
                let separator = if self.starts_line(first) { ",\n" } else { ", " };
                self.replace(Span { end: first.start, ..first }, format!("{element}{separator}"));
            }
            None => self.replacements.push((slice, format!("append({alone}, {}...)", self.sources.text(slice)?))),
        }
        Some(())
    }

    /// Takes one of `count` elements out of a field that is a slice.
    pub fn remove_element(&mut self, at: Span, name: &str, element: Span, count: usize) -> Option<()> {
        let (key, slice) = self.field(at, name)?;
        let gone = match count {
            1 => key.to(slice),
            _ => self.element(slice, element)?,
        };
        let text = &self.sources.get(gone.file)?.text;
        let (before, after) = (&text[..gone.bytes().start], &text[gone.bytes().end..]);
        let end = gone.bytes().end + usize::from(after.starts_with(','));
        self.replacements.push((Span::new(gone.file, before.trim_end().len()..end), String::new()));
        Some(())
    }

    pub fn swap_elements(&mut self, at: Span, name: &str, elements: [Span; 2]) -> Option<()> {
        let (_, slice) = self.field(at, name)?;
        let (first, second) = (self.element(slice, elements[0])?, self.element(slice, elements[1])?);
        self.replacements
            .extend([(first, self.sources.text(second)?.into()), (second, self.sources.text(first)?.into())]);
        Some(())
    }

    /// Such as `r *server`, if a span lies in a `Schema` method.
    pub fn receiver_around(&self, span: Span) -> Option<&'a str> {
        let (_, function) = self.sources.text(Span { start: 0, end: span.start, ..span })?.rsplit_once("func (")?;
        let (receiver, rest) = function.split_once(')')?;
        rest.trim_start().starts_with("Schema(").then_some(receiver)
    }

    /// The new text of each file that was edited.
    pub fn finish(mut self) -> Option<Files> {
        tiny_sort::stable::sort_by_key(&mut self.replacements, |(span, _)| {
            std::cmp::Reverse((span.file, span.start, span.end))
        });
        let mut texts: BTreeMap<FileId, String> = BTreeMap::new();
        for (span, new) in &self.replacements {
            let old = &self.sources.get(span.file)?.text;
            let text = texts.entry(span.file).or_insert_with(|| old.to_string());
            text.get(span.bytes())?;
            text.replace_range(span.bytes(), new);
        }
        let mut files = Files::new();
        for (id, text) in texts {
            let file = self.sources.get(id)?;
            let text = with_imports(&file.text, text);
            let text = if file.text.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text };
            files.insert(file.name.to_string(), text);
        }
        Some(files)
    }

    /// The element of a slice literal that holds a span.
    fn element(&self, slice: Span, within: Span) -> Option<Span> {
        self.provider.literal_parts(slice).into_iter().map(|(_, value)| value).find(|value| value.contains(within))
    }

    /// The key and the value.
    fn field(&self, at: Span, name: &str) -> Option<(Span, Span)> {
        self.provider
            .literal_parts(at)
            .into_iter()
            .find_map(|(key, value)| Some((key.filter(|key| self.sources.text(*key) == Some(name))?, value)))
    }

    /// The text of a span's line, up to the span.
    fn line_before(&self, span: Span) -> &'a str {
        let before = self.sources.text(Span { start: 0, end: span.start, ..span }).unwrap_or_default();
        before.rsplit('\n').next().unwrap_or_default()
    }

    fn indentation(&self, span: Span) -> &'a str {
        let line = self.line_before(span);
        &line[..line.len() - line.trim_start().len()]
    }

    fn starts_line(&self, span: Span) -> bool {
        self.line_before(span).trim().is_empty()
    }
}
