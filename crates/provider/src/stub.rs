//! Go source that declares something missing, for the user to fill in.
//!
//! Each body is `...`, so a stub that is left as it is stays not simulated.

use planlens_go::{Absence, Opaque, name_of_path};
use planlens_source::{SourceFile, Sources};

use crate::configure::PROVIDER_DATA;
use crate::framework::Family;

pub const FILE: &str = "stubs.go";
pub const PROVIDER: &str = "stubProvider";

/// Text to add to a file of the scenario.
pub struct Stub {
    pub file: String,
    pub text: String,
}

/// None for what no declaration could supply, such as the network.
pub fn stub(sources: &Sources, opaque: &Opaque) -> Option<Stub> {
    match &**opaque.name() {
        PROVIDER_DATA => Some(provider(sources)),
        _ => declaration(sources, opaque).or_else(|| member(sources, opaque)),
    }
}

impl Stub {
    /// In the package that is open at this byte of a file.
    fn beside(file: &SourceFile, byte: usize, body: &str) -> Self {
        let lines = file.text.get(..byte).unwrap_or_default().lines();
        let clause = lines.rev().find(|line| line.starts_with("package ")).map(|line| format!("{line}\n\n"));
        let folder = &file.name[..file.name.rfind('/').map_or(0, |at| at + 1)];
        Self { file: [folder, FILE].concat(), text: clause.unwrap_or_default() + body }
    }
}

fn provider(sources: &Sources) -> Stub {
    const ASSERTION: &str = "roviderData.(";
    let asserted = sources.iter().find_map(|file| {
        let start = file.text.find(ASSERTION)? + ASSERTION.len();
        Some((file, start, file.text[start..].split_once(')')?.0))
    });
    let data = asserted.map_or("...".into(), |(_, _, ty)| format!("{}{{ ... }}", ty.replace('*', "&")));
    let text = format!(
        "type {PROVIDER} struct{{}}\n\n\
         func ({PROVIDER}) Configure(ctx context.Context, req provider.ConfigureRequest, \
         resp *provider.ConfigureResponse) {{\n\tresp.ResourceData = {data}\n}}\n"
    );
    asserted.map(|(file, byte, _)| Stub::beside(file, byte, &text)).unwrap_or(Stub { file: FILE.into(), text })
}

fn declaration(sources: &Sources, opaque: &Opaque) -> Option<Stub> {
    let (span, name) = (opaque.span(), opaque.name());
    let file = sources.get(span.file)?;
    let (before, after) = file.text.split_at_checked(span.start as usize)?;
    let after = after.strip_prefix(&**name)?;
    let (package, name) = match (opaque.absence(), name.split_once('.')) {
        (Absence::Package(path), Some((_, name))) => (Some(name_of_path(path)), name),
        (Absence::Undeclared | Absence::Outside, Some((package, name))) => (Some(package), name),
        (Absence::Undeclared, None) => (None, &**name),
        _ => return None,
    };
    let is_identifier = |text: &str| text.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_identifier(name) && package.is_none_or(is_identifier)).then_some(())?;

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
    Some(match package {
        Some(package) => Stub { file: FILE.into(), text: format!("package {package}\n\n{body}") },
        None => Stub::beside(file, before.len(), &body),
    })
}

/// A method that a type lacks, or a `Configure` that sets a field of a resource.
fn member(sources: &Sources, opaque: &Opaque) -> Option<Stub> {
    let (ty, name) = opaque.name().split_once('.').filter(|_| *opaque.absence() == Absence::Undeclared)?;
    let (span, file) = (opaque.span(), sources.get(opaque.span().file)?);
    let (before, after) = file.text.get(..span.start as usize).zip(file.text.get(span.end as usize..))?;
    let body = if after.starts_with('(') {
        format!("func ({ty}) {name}(arguments ...any) {} {{\n\t...\n}}\n", results_wanted(before))
    } else {
        let is_declared = sources.iter().any(|file| file.text.contains(&format!("type {ty} struct")));
        let declaration =
            if is_declared { String::new() } else { format!("type {ty} struct {{\n\t{name} any\n\t...\n}}\n\n") };
        format!(
            "{declaration}func (r *{ty}) Configure(ctx context.Context, req resource.ConfigureRequest, \
             resp *resource.ConfigureResponse) {{\n\tr.{name} = ...\n}}\n"
        )
    };
    Some(Stub::beside(file, before.len(), &body))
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
