//! Runs Go source through the public API.

#![cfg(test)]

mod fragments;
mod limits;
mod opaque;
mod packages;
mod programs;

use std::rc::Rc;

use planlens_go::{Go, Member, Run, Value};
use planlens_source::{Sources, Span};

fn load(files: &[(&str, &str)]) -> (Go, Sources) {
    let mut sources = Sources::default();
    let files: Vec<_> = files.iter().map(|(name, text)| sources.add(name, *text)).collect();
    (Go::new(files, Rc::new(())), sources)
}

/// Calls a function of package `main`.
fn call(go: &mut Go, name: &str) -> Run<Value> {
    go.run(|go| match go.member("main", name)? {
        Some(Member::Value(function)) => go.call(&function, &[]),
        _ => Err(planlens_go::Stop::invalid(format!("there is no function {name}"))),
    })
}

fn line(sources: &Sources, span: Span) -> u32 {
    sources.get(span.file).map_or(0, |file| file.position(span.start).line)
}
