//! Recognises resources that are written with something other than a current framework.

use planlens_engine::{Diagnostic, Fault};
use planlens_source::{SourceFile, Sources, Span};

use crate::is_provider_source;

/// Why a resource that was not found cannot be simulated. `is_lone` says that the source offers no other.
pub fn refusal(sources: &Sources, name: &str, is_lone: bool) -> Option<Diagnostic> {
    let find = |texts: &[&str], is_searched: &dyn Fn(&SourceFile) -> bool| {
        let mut files = sources.iter().filter(|file| is_provider_source(&file.name) && is_searched(file));
        files.find_map(|file| {
            texts.iter().find_map(|text| file.text.find(text).map(|at| Span::new(file.id, at..at + text.len())))
        })
    };
    let uses_sdk =
        |file: &SourceFile| ["terraform-plugin-sdk", "*schema.Resource"].iter().any(|it| file.text.contains(it));
    let sdk = find(&[&format!("\"{name}\"")], &uses_sdk);
    if let Some(span) = sdk.or_else(|| find(&["schema.Resource{", "schema.Type"], &|_| is_lone)) {
        let detail = format!(
            "{name} is written with terraform-plugin-sdk (SDKv2), which plans in its own way. Only resources that \
             are written with terraform-plugin-framework can be simulated."
        );
        return Some(
            Diagnostic::unusable("SDKv2 resources are not supported", detail).for_fault(Fault::SdkResource).at(span),
        );
    }
    let span = find(&[") GetSchema(", "tfsdk.Schema{", "tfsdk.Attribute{"], &|_| is_lone)?;
    let detail = "This schema is written for terraform-plugin-framework before 1.0, which is not simulated. Write it \
                  with the resource/schema package.";
    Some(Diagnostic::unusable("Unsupported framework release", detail).at(span))
}
