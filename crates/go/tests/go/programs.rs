//! Each program in `tests/programs` must print what real Go printed for it, which is recorded beside it.
//!
//! `RECORD=1` records again from real Go first, so that `git diff` shows any difference. `ONLY=name` picks programs.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use planlens_go::Stop;

use crate::{call, load};

#[test]
fn print_what_real_go_prints() -> std::io::Result<()> {
    let (only, mut failures, mut count) = (env::var("ONLY").unwrap_or_default(), Vec::new(), 0);
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs"))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !name.ends_with(".go") || !name.contains(&only) {
            continue;
        }
        if env::var_os("RECORD").is_some() {
            fs::write(path.with_extension("out"), real_output(&path)?)?;
        }
        let (expected, actual) = (fs::read(path.with_extension("out"))?, output(&fs::read_to_string(&path)?));
        failures
            .extend(differences(&String::from_utf8_lossy(&expected), &actual).map(|lines| format!("{name}:{lines}")));
        count += 1;
    }
    assert!(count > 0, "no program was run");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

/// Standard output and, after a panic, its first line.
fn real_output(program: &Path) -> std::io::Result<Vec<u8>> {
    let mut output = Command::new("go").arg("run").arg(program).output()?;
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
        .map(|(line, (expected, actual))| format!("\n{:4} Go:   {expected}\n     ours: {actual}", line + 1));
    (expected != actual).then(|| shown.collect())
}
