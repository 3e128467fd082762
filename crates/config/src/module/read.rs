//! From files to declarations.

use std::rc::Rc;

use planlens_engine::{Diagnostic, Mode, has_error};
use planlens_source::{SourceFile, Sources, Span};
use planlens_value::{Str, quote};

use super::reader::Reader;
use super::{Declared, Module, OutputBlock};
use crate::eval::untyped;
use crate::shape::Shape;
use crate::syntax::{Block, Body, Expr, parse_body, parse_json};

const FILE: Shape = Shape {
    blocks: &[
        ("action", &["type", "name"]),
        ("check", &["name"]),
        ("data", &["type", "name"]),
        ("ephemeral", &["type", "name"]),
        ("import", &[]),
        ("locals", &[]),
        ("module", &["name"]),
        ("moved", &[]),
        ("output", &["name"]),
        ("provider", &["name"]),
        ("removed", &[]),
        ("resource", &["type", "name"]),
        ("terraform", &[]),
        ("variable", &["name"]),
    ],
    ..Shape::EMPTY
};

pub(super) fn module(sources: &Sources) -> (Module, Vec<Diagnostic>) {
    let mut reader = Reader::default();
    let mut blocks = Vec::new();
    for file in files(sources, ".tf") {
        let stem = file.name.trim_end_matches(".json").trim_end_matches(".tf");
        let body = reader.parse(file, false);
        let whole = Block { kind: Str::new(), labels: Vec::new(), header: Span::new(file.id, 0..0), body };
        if stem == "override" || stem.ends_with("_override") {
            reader.out_of_scope("Override files", "Merge this file into the blocks that it changes.", whole.header);
        }
        blocks.append(&mut FILE.read(&whole, &mut reader.diagnostics).blocks);
    }
    // Resources need to know the providers' source addresses.
    let (settings, others): (Vec<_>, Vec<_>) = blocks.iter().partition(|block| block.kind == "terraform");
    settings.into_iter().chain(others).for_each(|block| reader.block(block));
    tiny_sort::stable::sort_by(&mut reader.module.resources, |a, b| a.address.cmp(&b.address));
    if !has_error(&reader.diagnostics) {
        reader.assign_variables(sources);
        reader.check_removed();
        reader.link();
    }
    (reader.module, reader.diagnostics)
}

/// Those of the root folder, by name, in both syntaxes.
pub(super) fn files<'a>(sources: &'a Sources, extension: &str) -> Vec<&'a Rc<SourceFile>> {
    let is_wanted = |name: &str| name.strip_suffix(".json").unwrap_or(name).ends_with(extension) && !name.contains('/');
    let mut files: Vec<_> = sources.iter().filter(|file| is_wanted(&file.name)).collect();
    tiny_sort::stable::sort_by_key(&mut files, |file| &file.name);
    files
}

/// The full form of a provider's source, which may leave out its host, or its host and namespace.
pub(super) fn source_address(source: &str) -> Str {
    let implied = match source.matches('/').count() {
        0 => "registry.terraform.io/hashicorp/",
        1 => "registry.terraform.io/",
        _ => "",
    };
    format!("{implied}{}", source.to_ascii_lowercase()).into()
}

impl Reader {
    pub fn parse(&mut self, file: &SourceFile, holds_values: bool) -> Body {
        let parsed = if file.name.ends_with(".json") { parse_json(file, holds_values) } else { parse_body(file) };
        self.kept(parsed).unwrap_or_default()
    }

    fn block(&mut self, block: &Block) {
        match block.kind.as_str() {
            "terraform" => self.settings(block),
            "provider" => self.provider(block),
            "variable" => self.variable(block),
            "locals" => self.locals(block),
            "resource" => self.resource(block, Mode::Managed),
            "data" => self.resource(block, Mode::Data),
            "ephemeral" => self.ephemeral(block),
            "output" => self.output(block),
            "check" => self.check(block),
            "moved" => self.moved(block),
            "removed" => self.removed(block),
            "module" => self.out_of_scope("Modules", "Paste the module's own resources instead.", block.header),
            "import" => self.out_of_scope("Import blocks", "Give the imported object as state instead.", block.header),
            _ => self.out_of_scope("Actions", "Remove this block.", block.header),
        }
    }

    /// Of the `terraform` block, only the providers' sources bear on a plan.
    fn settings(&mut self, block: &Block) {
        const SHAPE: Shape = Shape { blocks: &[("required_providers", &[])], ..Shape::EMPTY };
        let (known, _) = SHAPE.split(block, &mut self.diagnostics);
        for provider in known.blocks.iter().flat_map(|block| &block.body.attributes) {
            let mut items = provider.expr.as_object().unwrap_or_default().iter();
            let source = items.find(|(key, _)| key.as_str() == Some("source")).and_then(|(_, value)| value.as_str());
            let source = source.map_or_else(|| self.module.provider_named(&provider.name).source, source_address);
            self.module.required_providers.insert(provider.name.clone(), source);
        }
    }

    fn provider(&mut self, block: &Block) {
        const SHAPE: Shape = Shape { optional: &["alias", "version"], ..Shape::EMPTY };
        let (known, rest) = SHAPE.split(block, &mut self.diagnostics);
        let mut name = format!("provider.{}", block.labels[0]);
        name.extend(known.expr("alias").and_then(Expr::as_str).into_iter().flat_map(|alias| [".", alias]));
        let declared = Declared::Provider(self.module.provider_named(&block.labels[0]), Some(rest));
        self.declare(name, block.header, declared, "Duplicate provider configuration");
    }

    fn locals(&mut self, block: &Block) {
        for local in &block.body.attributes {
            let declared = Declared::Local(local.expr.clone());
            self.declare(
                format!("local.{}", local.name),
                local.name_span,
                declared,
                "Duplicate local value definition",
            );
        }
        for nested in &block.body.blocks {
            let title = format!("Unexpected {} block", quote(&nested.kind));
            self.error(&title, "A local is set with `=`, also when it is an object.", nested.header);
        }
    }

    fn ephemeral(&mut self, block: &Block) {
        let title = format!("Duplicate ephemeral {} configuration", quote(&block.labels[0]));
        self.declare(format!("ephemeral.{}", block.labels.join(".")), block.header, Declared::Ephemeral, &title);
    }

    fn output(&mut self, block: &Block) {
        const SHAPE: Shape = Shape {
            required: &["value"],
            optional: &["deprecated", "depends_on", "description", "ephemeral", "sensitive", "type"],
            blocks: &[("precondition", &[])],
        };
        let body = SHAPE.read(block, &mut self.diagnostics);
        let output = OutputBlock {
            name: self.name(block, 0, "Invalid output name"),
            value: body.expr("value").cloned().unwrap_or_else(|| Expr::literal(untyped(), block.header)),
            constraint: self.constraint(&body),
            sensitive: self.flag(&body, "sensitive").unwrap_or(false),
            ephemeral: self.flag(&body, "ephemeral").unwrap_or(false),
            preconditions: self.conditions(&body, "precondition"),
            depends_on: self.references(&body, "depends_on"),
        };
        let name = format!("output.{}", output.name);
        self.declare(name, block.header, Declared::Output(Box::new(output)), "Duplicate output definition");
    }

    fn check(&mut self, block: &Block) {
        const SHAPE: Shape = Shape { blocks: &[("assert", &[]), ("data", &["type", "name"])], ..Shape::EMPTY };
        let body = SHAPE.read(block, &mut self.diagnostics);
        if let Some(data) = body.blocks_of("data").next() {
            self.out_of_scope("Data sources within a check", "Move it out of the check block.", data.header);
        }
        if body.blocks_of("assert").next().is_none() {
            self.error("Zero assert blocks", "A check needs at least one assert block.", block.header);
        }
        let name = self.name(block, 0, "Invalid check block name");
        let declared = Declared::Check(self.conditions(&body, "assert"));
        let title = format!("Duplicate check {} configuration", quote(&name));
        self.declare(format!("check.{name}"), block.header, declared, &title);
    }
}
