use std::rc::Rc;

use planlens_source::Span;
use planlens_value::{Path, Str};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Warning,
    /// Terraform would fail.
    Error,
    /// The input cannot be read, is out of scope, or is past a limit. There is no verdict on Terraform.
    Unusable,
}

/// Why a diagnostic was made, where other code goes by that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    SdkResource,
    GoPastLimit,
    GoPanic,
    /// The provider's code names an attribute that the schema lacks, or the reverse.
    NamesDiffer,
}

/// The summary is Terraform's or the framework's own title wherever they have one, so that people recognise it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub summary: String,
    pub detail: String,
    /// The detail with the path as Terraform names it, if that gives away a secret map's key.
    pub unveiled_detail: Option<Rc<String>>,
    pub span: Option<Span>,
    /// The resource instance that this is about.
    pub address: Option<Str>,
    pub path: Option<Path>,
    /// Terraform prints it each time, where it would merge most equal diagnostics of a plan.
    pub repeats: bool,
    pub fault: Option<Fault>,
}

impl Diagnostic {
    pub fn new(severity: Severity, summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            severity,
            summary: summary.into(),
            detail: detail.into(),
            unveiled_detail: None,
            span: None,
            address: None,
            path: None,
            repeats: false,
            fault: None,
        }
    }

    pub fn warning(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::new(Severity::Warning, summary, detail)
    }

    pub fn error(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::new(Severity::Error, summary, detail)
    }

    pub fn unusable(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::new(Severity::Unusable, summary, detail)
    }

    pub fn at(self, span: impl Into<Option<Span>>) -> Self {
        Self { span: span.into(), ..self }
    }

    pub fn about(self, path: &Path) -> Self {
        Self { path: Some(path.clone()), ..self }
    }

    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub fn for_fault(self, fault: Fault) -> Self {
        Self { fault: Some(fault), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity >= Severity::Error
    }
}

pub fn has_error(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}
