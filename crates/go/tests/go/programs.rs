//! Each program in `tests/programs` must print what real Go printed for it, which is recorded beside it.
//!
//! `./dev test oracle` checks the recordings against real Go. With `RECORD=1` it writes them instead.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use planlens_go::Stop;

use crate::{call, load};

#[test]
fn print_what_is_recorded() -> std::io::Result<()> {
    compare(|program| Ok(output(&fs::read_to_string(program)?)))
}

#[test]
#[ignore = "needs Go"]
fn real_go_prints_what_is_recorded() -> std::io::Result<()> {
    compare(|program| {
        let printed = real_output(program)?;
        if env::var_os("RECORD").is_some() {
            fs::write(program.with_extension("out"), &printed)?;
        }
        Ok(String::from_utf8_lossy(&printed).into())
    })
}

fn compare(run: fn(&Path) -> std::io::Result<String>) -> std::io::Result<()> {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs"))?;
    let mut programs = entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<PathBuf>>>()?;
    programs.retain(|path| path.extension().is_some_and(|extension| extension == "go"));
    assert!(!programs.is_empty(), "there is no program");
    let mut failures = Vec::new();
    for program in programs {
        let (printed, recorded) = (run(&program)?, fs::read(program.with_extension("out"))?);
        let lines = differences(&String::from_utf8_lossy(&recorded), &printed);
        failures.extend(lines.map(|lines| format!("{}:{lines}", program.display())));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

/// Standard output and, after a panic, its first line.
fn real_output(program: &Path) -> std::io::Result<Vec<u8>> {
    let mut output = Command::new("go").arg("run").arg(program).env("TZ", "UTC").output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    let panic = errors.lines().find(|line| line.starts_with("panic: "));
    assert!(output.status.success() || panic.is_some(), "{errors}");
    output.stdout.extend(panic.iter().flat_map(|line| [line, "\n"]).flat_map(str::bytes));
    Ok(output.stdout)
}

fn output(source: &str) -> String {
    let (mut go, sources) = load(&[("main.go", source)]);
    let start = go.run(|go| go.packages().iter().try_for_each(|package| go.initialize(package)));
    let run = call(&mut go, "main");
    let ending = match start.result.and(run.result) {
        Ok(_) => String::new(),
        Err(panic @ Stop::Panic(_)) => format!("{panic}\n"),
        Err(stop) => {
            format!("stopped at {:?}: {stop}\n", sources.iter().next().map(|file| file.position(stop.span().start)))
        }
    };
    start.output + &run.output + &ending
}

fn differences(expected: &str, actual: &str) -> Option<String> {
    let ended = |text| str::lines(text).chain(["(the end)"]);
    let differing = ended(expected).zip(ended(actual)).enumerate().filter(|(_, (expected, actual))| expected != actual);
    let shown = differing
        .take(12)
        .map(|(line, (expected, actual))| format!("\n{:4} recorded: {expected}\n     printed:  {actual}", line + 1));
    (expected != actual).then(|| shown.collect())
}
