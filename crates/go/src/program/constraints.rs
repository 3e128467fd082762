//! Which files an ordinary build on Linux takes.

use std::str::SplitWhitespace;

use planlens_source::SourceFile;

const TAGS: [&str; 4] = ["linux", "unix", "amd64", "gc"];
/// A file whose name ends in `_` and one of these is for another system or processor.
const OTHER_TARGETS: &str = "aix android darwin dragonfly freebsd illumos ios js netbsd openbsd plan9 solaris wasip1 windows \
                             386 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm";
/// A constraint's length bounds how deep it nests.
const MAX_LENGTH: usize = 1000;

pub(super) fn is_built(file: &SourceFile) -> bool {
    let Some(stem) = file.name.strip_suffix(".go") else { return false };
    let is_other = |suffix| suffix == "test" || OTHER_TARGETS.split(' ').any(|target| target == suffix);
    let mut header = file.text.lines().take_while(|line| line.trim().is_empty() || line.starts_with("//"));
    let constraint = header.find_map(|line| line.strip_prefix("//go:build "));
    !stem.trim_end_matches("_amd64").rsplit_once('_').is_some_and(|(_, suffix)| is_other(suffix))
        && constraint.is_none_or(holds)
}

fn holds(constraint: &str) -> bool {
    let space = |text: String, sign| text.replace(sign, &format!(" {sign} "));
    let spaced = ["!", "(", ")", "&&", "||"].into_iter().fold(constraint.to_owned(), space);
    constraint.len() <= MAX_LENGTH && any(&mut spaced.split_whitespace())
}

/// Reads up to and including a closing bracket.
fn any(words: &mut SplitWhitespace) -> bool {
    let (mut earlier, mut all) = (false, term(words));
    loop {
        match words.next() {
            Some("&&") => all &= term(words),
            Some("||") => (earlier, all) = (earlier || all, term(words)),
            _ => return earlier || all,
        }
    }
}

fn term(words: &mut SplitWhitespace) -> bool {
    match words.next() {
        Some("!") => !term(words),
        Some("(") => any(words),
        tag => tag.is_some_and(|tag| tag.starts_with("go1.") || TAGS.contains(&tag)),
    }
}
