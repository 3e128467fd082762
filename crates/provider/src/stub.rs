//! Go source that declares something missing, for the user to fill in.
//!
//! Each body is `...`, so a stub that is left as it is stays not simulated.

use planlens_go::{Absence, Opaque};
use planlens_source::Sources;

use crate::configure::PROVIDER_DATA;
use crate::framework::Family;

const FILE: &str = "stubs.go";

/// Text to add to a file of the scenario.
pub struct Stub {
    pub file: String,
    pub text: String,
}

/// None for what no declaration could supply, such as the network.
pub fn stub(sources: &Sources, opaque: &Opaque) -> Option<Stub> {
    let text = if &**opaque.name() == PROVIDER_DATA { provider(sources) } else { declaration(sources, opaque)? };
    Some(Stub { file: FILE.into(), text })
}

fn provider(sources: &Sources) -> String {
    let asserted = sources.iter().find_map(|file| Some(file.text.split_once("ProviderData.(")?.1.split_once(')')?.0));
    let data = asserted.map_or("...".into(), |ty| format!("{}{{ ... }}", ty.replace('*', "&")));
    format!(
        "type stubProvider struct{{}}\n\n\
         func (stubProvider) Configure(ctx context.Context, req provider.ConfigureRequest, \
         resp *provider.ConfigureResponse) {{\n\tresp.ResourceData = {data}\n}}\n"
    )
}

fn declaration(sources: &Sources, opaque: &Opaque) -> Option<String> {
    let (span, name) = (opaque.span(), opaque.name());
    let file = &sources.get(span.file)?.text;
    let (before, after) = (file.get(..span.start as usize)?, file.get(span.start as usize..)?);
    let after = after.strip_prefix(&**name)?;
    let (package, name) = match (opaque.absence(), name.split_once('.')) {
        (Absence::Package(path), Some((_, name))) => (path.rsplit('/').next(), name),
        (Absence::Undeclared, Some((package, name))) => (Some(package), name),
        (Absence::Undeclared, None) => (before.lines().rev().find_map(|line| line.strip_prefix("package ")), &**name),
        _ => return None,
    };
    let is_identifier = |text: &str| text.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_identifier(name) && package.is_none_or(|package| is_identifier(package.trim()))).then_some(())?;

    let body = match (after.chars().next(), hook_wanted(before)) {
        (Some('('), Some(hook)) => {
            let ty = format!("stub{}", name.replace('_', ""));
            format!(
                "func {name}(arguments ...any) {} {{\n\treturn {ty}{{}}\n}}\n\n{}",
                hook.interface(),
                hook.declare(&ty)
            )
        }
        (Some('{'), Some(hook)) => hook.declare(name),
        (Some('('), None) => format!("func {name}(arguments ...any) {} {{\n\t...\n}}\n", results_wanted(before)),
        (Some('{'), None) => format!("type {name} struct {{\n\t...\n}}\n"),
        _ if before.ends_with(['*', ']', '('])
            || !before.trim_end().ends_with([':', '=', ',', '{']) && after.starts_with(['\n', '\r']) =>
        {
            format!("type {name} struct {{\n\t...\n}}\n")
        }
        _ => format!("var {name} = ...\n"),
    };
    Some(package.map(|package| format!("package {}\n\n", package.trim())).unwrap_or_default() + &body)
}

/// A modifier, a validator or a default.
struct Hook {
    package: &'static str,
    verb: &'static str,
    family: Family,
}

impl Hook {
    fn interface(&self) -> String {
        format!("{}.{}", self.package, self.family.word())
    }

    fn declare(&self, ty: &str) -> String {
        let (method, interface) = (format!("{}{}", self.verb, self.family.word()), self.interface());
        format!(
            "type {ty} struct{{}}\n\n\
             func ({ty}) {method}(ctx context.Context, req {interface}Request, resp *{interface}Response) {{\n\t...\n}}\n"
        )
    }
}

/// The hook that belongs at the end of this text, going by the literal that is open there.
fn hook_wanted(before: &str) -> Option<Hook> {
    let mut depth = 0;
    let open = before.rfind(|c| {
        depth += i32::from(matches!(c, '}' | ')')) - i32::from(matches!(c, '{' | '('));
        depth < 0
    })?;
    let (package, literal) = before[..open].rsplit([' ', '\t', '\n', ']']).next()?.split_once('.')?;
    let family = Family::split(literal).map_or(Family::Object, |(family, _)| family);
    let (package, verb) = match package {
        "planmodifier" => ("planmodifier", "PlanModify"),
        "validator" => ("validator", "Validate"),
        _ if before.trim_end().ends_with("Default:") => ("defaults", "Default"),
        _ => return None,
    };
    Some(Hook { package, verb, family })
}

/// The result types of a call at the end of this text, going by what it is assigned to.
fn results_wanted(before: &str) -> String {
    let line = before.rsplit('\n').next().unwrap_or_default().trim();
    let Some(targets) = line.strip_suffix('=') else {
        return if line.starts_with("if") { "bool" } else { "any" }.into();
    };
    let result = |target: &str| match target.trim().trim_end_matches([':', ' ']) {
        "err" => "error",
        "ok" => "bool",
        "d" | "diags" => "diag.Diagnostics",
        _ => "any",
    };
    format!("({})", targets.split(',').map(result).collect::<Vec<_>>().join(", "))
}
