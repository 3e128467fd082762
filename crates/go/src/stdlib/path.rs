//! Packages `path` and `path/filepath`, as on Unix.

use crate::{Error, Member, Native, native};

pub fn member(name: &str) -> Option<Member> {
    function(name).map(Member::from)
}

pub fn filepath_member(name: &str) -> Option<Member> {
    Some(match name {
        "Abs" | "EvalSymlinks" | "Glob" | "Walk" | "WalkDir" => Member::outside(),
        "Separator" => Member::constant('/'),
        "ListSeparator" => Member::constant(':'),
        "ToSlash" | "FromSlash" => native!(|path: &[u8]| path).into(),
        "VolumeName" => native!(|_: &[u8]| "").into(),
        "IsLocal" => {
            native!(|path: &str| !path.is_empty() && !matches!(parts(path)[..], ["..", ..]) && !is_absolute(path))
                .into()
        }
        "Rel" => native!(|base: &str, target: &str| {
            relative(base, target).ok_or_else(|| Error::new(format!("Rel: can't make {target} relative to {base}")))
        })
        .into(),
        _ => return member(name),
    })
}

fn function(name: &str) -> Option<Native> {
    Some(match name {
        "Clean" => native!(|path: &str| clean(path)),
        "IsAbs" => native!(|path: &str| is_absolute(path)),
        "Join" => native!(|..parts: &str| join(&parts)),
        "Split" => native!(|path: &str| split(path)),
        "Dir" => native!(|path: &str| clean(split(path).0)),
        "Base" => native!(|path: &str| match split(path.trim_end_matches('/')).1 {
            _ if path.is_empty() => ".",
            "" => "/",
            base => base,
        }),
        "Ext" => native!(|path: &str| {
            let (_, file) = split(path);
            file.rfind('.').map_or("", |dot| &file[dot..])
        }),
        _ => return None,
    })
}

fn is_absolute(path: &str) -> bool {
    path.starts_with('/')
}

fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// The names that are left once `.` and `..` have had their effect.
fn parts(path: &str) -> Vec<&str> {
    let mut kept = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if is_absolute(path) || kept.last().is_some_and(|last| *last != "..") => drop(kept.pop()),
            _ => kept.push(part),
        }
    }
    kept
}

fn clean(path: &str) -> String {
    match parts(path).join("/") {
        joined if is_absolute(path) => format!("/{joined}"),
        joined if joined.is_empty() => ".".into(),
        joined => joined,
    }
}

pub fn join(parts: &[&str]) -> String {
    parts.iter().position(|part| !part.is_empty()).map(|first| clean(&parts[first..].join("/"))).unwrap_or_default()
}

fn relative(base: &str, target: &str) -> Option<String> {
    let (from, to) = (parts(base), parts(target));
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let steps = [&vec![".."; from.len() - shared], &to[shared..]].concat();
    (is_absolute(base) == is_absolute(target) && from.get(shared) != Some(&"..")).then(|| clean(&steps.join("/")))
}
