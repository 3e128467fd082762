//! Titles must match. So must the paths that Terraform names, and all text that the provider wrote.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::Diagnostic;
use crate::json::{pattern, without_ids};

/// Tells the diagnostics that a provider's own Go wrote from those of Terraform and the framework.
pub(crate) struct Authors<'a> {
    provider_titles: Vec<&'a str>,
}

impl<'a> Authors<'a> {
    pub(crate) fn new(go_source: &'a str) -> Self {
        static TITLE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^\w*(?:Error|Warning)\([^"]*"([^"]+)""#));
        let calls = go_source.match_indices("Add").map(|(start, name)| &go_source[start + name.len()..]);
        Self { provider_titles: calls.filter_map(|call| Some(TITLE.captures(call)?.get(1)?.as_str())).collect() }
    }

    fn provider_wrote(&self, diagnostic: &Diagnostic) -> bool {
        self.provider_titles.iter().any(|title| diagnostic.summary.starts_with(title))
    }
}

pub(crate) fn differences(want: &[Diagnostic], got: &[Diagnostic], authors: &Authors, at: &str) -> Vec<String> {
    let (want_titles, got_titles) = (count_titles(want), count_titles(got));
    if want_titles != got_titles {
        return vec![format!("{at}: want the diagnostics {want_titles:?}, got {got_titles:?}")];
    }
    let [want_texts, got_texts] = [want, got].map(|diagnostics| {
        let written = diagnostics.iter().filter(|diagnostic| authors.provider_wrote(diagnostic));
        BTreeSet::from_iter(written.map(|diagnostic| (&diagnostic.summary, without_ids(&diagnostic.detail))))
    });
    let missing = want_texts.difference(&got_texts).map(|(title, text)| format!("{at}: missing {title:?}: {text}"));
    let extra = got_texts.difference(&want_texts).map(|(title, text)| format!("{at}: extra {title:?}: {text}"));
    let stock = want.iter().filter(|wanted| !authors.provider_wrote(wanted));
    let vague = stock.filter_map(|wanted| Some(format!("{at}: {:?} {}", wanted.summary, omission(wanted, got)?)));
    missing.chain(extra).chain(vague).collect()
}

/// Each error counts. A warning counts once, since Terraform repeats warnings across its passes.
fn count_titles(diagnostics: &[Diagnostic]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for diagnostic in diagnostics {
        let count = counts.entry(format!("{}: {}", diagnostic.severity, diagnostic.summary)).or_default();
        *count = if diagnostic.is_error() { *count + 1 } else { 1 };
    }
    counts
}

/// What the diagnostics of the same title fail to say.
fn omission(wanted: &Diagnostic, got: &[Diagnostic]) -> Option<String> {
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?:invalid value for|unexpected new value:|invalid new value for) (\S*[.\[]\S+): "));
    let details = Vec::from_iter(got.iter().filter(|other| other.summary == wanted.summary).map(|other| &other.detail));
    let path = PATH.captures(&wanted.detail).and_then(|found| found.get(1)).map(|path| path.as_str());
    match path {
        Some(path) if !details.iter().any(|detail| detail.contains(path)) => Some(format!("does not name {path}")),
        _ if !wanted.detail.is_empty() && details.iter().any(|detail| detail.is_empty()) => {
            Some("has no detail".to_owned())
        }
        _ => None,
    }
}
