//! Runs each `planlens` command that the README and the manual show, from the root of the repository.

#![cfg(test)]

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn every_command_runs_and_prints_what_is_shown() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = [root.clone(), root.join("docs")].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let pages = pages.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "md"));
    let mut ran = 0;
    for page in pages {
        for (arguments, shown) in commands(&fs::read_to_string(&page).unwrap()) {
            let mut planlens = Command::new(env!("CARGO_BIN_EXE_planlens"));
            let output = planlens.args(arguments.split_whitespace()).current_dir(&root).output().unwrap();
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            let context = format!("{}: planlens {arguments}\n{printed}", page.display());
            assert!(matches!(output.status.code(), Some(0 | 1 | 3)), "{context}");
            for line in shown {
                assert!(printed.contains(line), "{context}\nlacks: {line}");
            }
            ran += 1;
        }
    }
    assert!(ran > 0);
}

/// Each command's arguments. After a `$` prompt, the lines that follow are its output, and `…` stands for more.
fn commands(markdown: &str) -> Vec<(&str, Vec<&str>)> {
    let mut commands = Vec::new();
    for block in markdown.split("```").skip(1).step_by(2) {
        for (index, line) in block.lines().enumerate() {
            let Some(arguments) = line.trim_start_matches("$ ").strip_prefix("planlens ") else { continue };
            let after =
                block.lines().skip(index + 1).take_while(|next| line.starts_with('$') && !next.starts_with('$'));
            let shown = after.flat_map(|line| line.split('…')).map(str::trim).collect();
            commands.push((arguments.split(" #").next().unwrap(), shown));
        }
    }
    commands
}
