//! Package `tflog`. What it logs becomes the output of the step.

use planlens_go::{Go, Member, Result, Value, native};

use super::diag::text_of;

pub fn member(name: &str) -> Option<Member> {
    let level = name.strip_prefix("Subsystem").unwrap_or(name);
    if matches!(level, "Trace" | "Debug" | "Info" | "Warn" | "Error") {
        let (skipped, level) = (usize::from(level != name), level.to_ascii_uppercase());
        return Some(native!(move |go, _, ..rest: Value| log(go, &level, rest.get(skipped..).unwrap_or(&[]))?).into());
    }
    // The rest of the package only derives one context from another.
    Some(native!(|context: Value| context).into())
}

fn log(go: &mut Go, level: &str, arguments: &[Value]) -> Result<()> {
    let Some((message, fields)) = arguments.split_first() else { return Ok(()) };
    let mut line = format!("[{level}] {}", text_of(message)?);
    for (key, value) in fields.iter().flat_map(|fields| fields.entries().unwrap_or_default()) {
        match go.format(" %s=%v", &[key, value]) {
            Err(stop) if stop.opaque().is_some() => {}
            field => line += &field?,
        }
    }
    go.print(&(line + "\n"));
    Ok(())
}
