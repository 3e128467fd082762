//! Code that was copied together with the marks of a reply or a diff.

use planlens_engine::Diagnostic;

use super::form::Form;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quoting {
    Reply,
    Diff,
}

const DIFF_HEADERS: [&str; 5] = ["diff ", "index ", "--- ", "+++ ", "@@ "];

impl Quoting {
    pub fn of(text: &str) -> Option<Self> {
        let first = text.trim_start().lines().next()?;
        // A raw string, a heredoc or a comment may hold a list.
        let code = ["`", "<<", "/*"].iter().fold(text, |code, opening| code.split(opening).next().unwrap_or(code));
        // Prose has lists and quotations too.
        let has_code_after = |marks: &[char]| {
            let mut marked = code.lines().filter(|line| line.starts_with(marks));
            marked.any(|line| line.trim_end().ends_with([',', '{', '}']) || line.contains(" = "))
        };
        if has_code_after(&['>']) || text.lines().all(|line| line.starts_with('>') || line.trim().is_empty()) {
            Some(Self::Reply)
        } else if ["diff --git ", "--- a/", "@@ -"].iter().any(|header| first.starts_with(header)) {
            Some(Self::Diff)
        } else {
            (has_code_after(&['+', '-']) && Form::of_text(text) != Some(Form::Printout)).then_some(Self::Diff)
        }
    }

    /// Of the Go in a text, or in any of its Markdown blocks.
    pub fn of_go(text: &str) -> Option<Self> {
        let blocks = text.split("\n```").skip(1).step_by(2).filter_map(|block| Some(block.split_once('\n')?.1));
        let mut go = blocks.filter(|block| Form::of_text(block) == Some(Form::Go));
        Self::of(text).or_else(|| go.find_map(Self::of))
    }

    /// The text without them, and a note for each kind that it had.
    pub fn removed(text: &str, notes: &mut Vec<String>) -> String {
        let mut text = text.to_owned();
        if Self::of(&text) == Some(Self::Reply) {
            let marks = |line: &str| match line.starts_with('>') {
                true => line.len() - line.trim_start_matches([' ', '>']).len(),
                false => 0,
            };
            let quoted = text.lines().filter(|line| (1..line.len()).contains(&marks(line)));
            let margin = quoted.map(marks).min().unwrap_or_default();
            text = text.lines().flat_map(|line| [&line[marks(line).min(margin)..], "\n"]).collect();
            notes.push("Took off the `>` marks.".into());
        }
        if Self::of(&text) == Some(Self::Diff) {
            let is_header = |line: &&str| DIFF_HEADERS.iter().any(|header| line.starts_with(header));
            let lines = text.trim_start_matches(['\r', '\n']).lines().skip_while(is_header);
            text = lines.filter_map(new_side).flat_map(|line| [line, "\n"]).collect();
            notes.push("Took the new side of the diff.".into());
        }
        text
    }

    /// For a file that has them.
    pub fn problem(self) -> Diagnostic {
        let (cause, cure) = match self {
            Self::Reply => ("is quoted with `>`", "Take that mark off each line"),
            Self::Diff => ("is a diff", "Delete its headers and the lines that start with `-`, and take off each `+`"),
        };
        Diagnostic::unusable(
            "Quoted code",
            format!("This text {cause}. {cure}. Pasting it into the playground does that."),
        )
    }
}

fn new_side(line: &str) -> Option<&str> {
    match line.as_bytes().first() {
        Some(b'-' | b'\\') => None,
        Some(b'+' | b' ') => Some(&line[1..]),
        // What lies between two hunks is left out.
        _ => Some(if line.starts_with("@@") { "..." } else { line }),
    }
}
