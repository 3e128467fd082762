//! The object that `--json` prints and JavaScript's `plan()` returns.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Json;

/// Gives each struct its JSON form and, for the JavaScript package, its TypeScript declaration.
macro_rules! shapes {
    ($($item:item)*) => {
        $(
            #[derive(Serialize)]
            #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
            $item
        )*
    };
}

shapes! {
    #[derive(Default)]
    pub struct Output {
        pub status: OutputStatus,
        /// The release of terraform-plugin-framework that was simulated.
        pub framework: String,
        /// As in `terraform show -json`.
        pub resource_changes: Vec<ResourceOutput>,
        /// As in `terraform show -json`.
        pub output_changes: BTreeMap<String, ChangeOutput>,
        /// What the refresh changed.
        pub resource_drift: Vec<ResourceOutput>,
        pub diagnostics: Vec<DiagnosticOutput>,
        /// What could not be run, and could have changed the result.
        pub unresolved: Vec<UnresolvedOutput>,
        /// How files were read, where that might surprise.
        pub notes: Vec<String>,
        pub findings: Vec<FindingOutput>,
        /// Present when a path was to be explained: one for each instance that has it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub why: Option<Vec<WhyOutput>>,
        /// Present when the scenario has an `applied.json` and the plan succeeded.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub apply: Option<ApplyOutput>,
        /// Present when asked for. The outermost object has the steps of every pass.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub trace: Option<Vec<StepOutput>>,
    }

    /// In the order of the command line's exit statuses, 0 to 3.
    #[derive(Default)]
    #[serde(rename_all = "snake_case")]
    pub enum OutputStatus {
        Planned,
        Fails,
        #[default]
        Unusable,
        PartlySimulated,
    }

    pub struct ApplyOutput {
        pub diagnostics: Vec<DiagnosticOutput>,
        /// Present when the apply succeeded.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub next_plan: Option<Box<Output>>,
    }

    pub struct ResourceOutput {
        pub address: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub previous_address: Option<String>,
        pub mode: &'static str,
        pub r#type: String,
        pub name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub index: Option<Json>,
        pub provider_name: String,
        pub change: ChangeOutput,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub action_reason: Option<&'static str>,
    }

    pub struct ChangeOutput {
        pub actions: Vec<&'static str>,
        pub before: Json,
        /// Holds `{"$not_simulated": name}` in place of what could not be worked out.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub after: Option<Json>,
        pub after_unknown: Json,
        pub before_sensitive: Json,
        pub after_sensitive: Json,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub replace_paths: Option<Json>,
        /// Present only if part of `after` is not simulated. It has the form of `after_unknown`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub after_not_simulated: Option<Json>,
        /// Present only if code that could not be run might have led to other actions.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub actions_not_simulated: Option<bool>,
    }

    pub struct DiagnosticOutput {
        /// `error` or `warning`.
        pub severity: &'static str,
        pub summary: String,
        pub detail: String,
        pub range: Option<RangeOutput>,
        /// The resource instance that it is about.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub address: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub path: Option<String>,
    }

    /// As in Terraform's JSON diagnostics. The end is exclusive.
    pub struct RangeOutput {
        pub filename: String,
        pub start: PositionOutput,
        pub end: PositionOutput,
    }

    /// Lines and columns count from 1, and columns count characters. Bytes count from 0, after any byte order mark.
    pub struct PositionOutput {
        pub line: u32,
        pub column: u32,
        pub byte: u32,
    }

    pub struct UnresolvedOutput {
        /// As the Go source has it.
        pub name: String,
        pub range: Option<RangeOutput>,
        /// An address for a whole resource, or an address and a path, such as `demo_vm.web.status`.
        pub affects: Vec<String>,
    }

    pub struct StepOutput {
        pub id: u32,
        pub pass: &'static str,
        pub stage: &'static str,
        pub address: String,
        /// Such as `rules[0].id`. It is empty for the whole resource. A set element goes by its position.
        pub path: String,
        /// `changed`, `unchanged`, `skipped`, `failed` or `not_simulated`.
        pub outcome: &'static str,
        /// A sentence.
        pub reason: String,
        /// The `id` of the step that brought this one about.
        pub cause: Option<u32>,
        /// Markers stand for what cannot be shown: `{"$unknown": true}`, `{"$sensitive": true}`, `{"$ephemeral": true}`
        /// and `{"$not_simulated": name}`. A real key that starts with `$` gets a second one.
        pub before: Json,
        pub after: Json,
        pub range: Option<RangeOutput>,
        /// The modifier, default, validator or method.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub actor: Option<String>,
        /// The statements of the provider's Go that ran.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub lines: Option<Vec<RangeOutput>>,
        /// The `return` that ended the call.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub returned_at: Option<RangeOutput>,
        /// What the provider's Go logged or printed.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub output: Option<String>,
    }

    pub struct FindingOutput {
        /// Such as `needless_unknown`.
        pub symptom: &'static str,
        /// Whose doing it is: `provider`, `framework`, `terraform` or `api`.
        pub party: &'static str,
        /// The id of the step that shows it best.
        pub step: u32,
        pub range: Option<RangeOutput>,
        pub address: String,
        pub path: String,
        pub explanation: String,
        pub fixes: Vec<FixOutput>,
    }

    pub struct FixOutput {
        pub title: String,
        /// The new text of each file that changes.
        pub files: BTreeMap<String, String>,
        /// What has to be true for the fix to be right.
        pub assumes: Option<String>,
        /// The framework release to move to.
        pub framework: Option<String>,
    }

    pub struct WhyOutput {
        pub address: String,
        pub headline: String,
        /// Each is the cause of the one before it.
        pub causes: Vec<LinkOutput>,
        pub besides: Vec<LinkOutput>,
    }

    pub struct LinkOutput {
        pub text: String,
        pub step: Option<u32>,
        pub range: Option<RangeOutput>,
    }
}
