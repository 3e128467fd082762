use planlens_engine::{Diagnostic, Release};
use planlens_source::Sources;

use crate::FRAMEWORK;

/// The release that was asked for, else the one in the outermost `go.mod` that names one, else the newest.
pub fn choose(asked: Option<&str>, sources: &Sources, notes: &mut Vec<String>) -> Result<Release, Diagnostic> {
    if let Some(asked) = asked {
        return asked.parse().map_err(|problem| Diagnostic::unusable("Unknown framework release", problem));
    }
    let manifests = sources.iter().filter(|file| file.name.rsplit('/').next() == Some("go.mod"));
    let required = manifests.filter_map(|file| Some((file.name.len(), required_version(&file.text)?))).min();
    let Some((_, version)) = required else { return Ok(Release::NEWEST) };
    Ok(version.parse().unwrap_or_else(|_| {
        let nearest = nearest(version);
        notes.push(format!("go.mod asks for framework {version}. The nearest simulated release is {nearest}."));
        nearest
    }))
}

/// A `go.mod` that requires this release instead. None if it does not require the framework.
pub fn requiring(manifest: &str, release: Release) -> Option<String> {
    let moved = |line: &str| required_in(line).map_or(line.into(), |old| line.replacen(old, &format!("v{release}"), 1));
    required_version(manifest).map(|_| manifest.split_inclusive('\n').map(moved).collect())
}

fn required_version(manifest: &str) -> Option<&str> {
    manifest.lines().find_map(required_in)
}

fn required_in(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace().skip_while(|word| *word == "require");
    (words.next() == Some(FRAMEWORK)).then(|| words.next().filter(|version| version.starts_with('v')))?
}

fn nearest(version: &str) -> Release {
    let numbers = |text: &str| -> Vec<u32> {
        text.trim_start_matches('v').split(['.', '-']).take(3).map(|part| part.parse().unwrap_or_default()).collect()
    };
    let reached = |release: &&Release| numbers(&release.to_string()) <= numbers(version);
    Release::ALL.iter().rfind(reached).copied().unwrap_or(Release::OLDEST)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(requirement: &str) -> (String, usize) {
        let (mut sources, mut notes) = (Sources::default(), Vec::new());
        sources.add("go.mod", format!("module x\n\nrequire (\n\t{FRAMEWORK}-validators v0.19.0\n\t{requirement}\n)\n"));
        (choose(None, &sources, &mut notes).unwrap().to_string(), notes.len())
    }

    #[test]
    fn go_mod_chooses_the_release_or_the_nearest_one() {
        assert_eq!(chosen(&format!("{FRAMEWORK} v1.14.1")), ("1.14.1".into(), 0));
        assert_eq!(chosen(&format!("{FRAMEWORK} v1.15.0-beta.1")), ("1.15.0".into(), 1));
        assert_eq!(chosen(&format!("{FRAMEWORK} v1.2.0")), ("1.4.0".into(), 1));
        assert_eq!(chosen(""), (Release::NEWEST.to_string(), 0));
    }
}
