//! The Go that turns a case's types into a provider.

use std::sync::LazyLock;

use regex_lite::Regex;

const APPLY: &str = "resp.State.Raw = harness.Apply(ctx, r, req.Plan.Raw)";

/// A case need not write these. A missing `Read` leaves state as it is.
const OPTIONAL_METHODS: [(&str, &str); 4] = [("Create", APPLY), ("Update", APPLY), ("Read", ""), ("Delete", "")];

/// A file for the case's own package that declares `OracleProvider`.
pub fn entry_point(source: &str) -> String {
    static METHOD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^func \((?:\w+ )?\*?(\w+)\) (\w+\(.*)").expect("a valid pattern"));
    let headers = source.lines().filter(|line| line.starts_with("func ("));
    let methods = Vec::from_iter(headers.filter_map(|line| Some(METHOD.captures(line)?.extract::<2>().1)));
    let owners = |name: &str, parameter: &str| {
        let matching = methods.iter().filter(|[_, header]| header.starts_with(name) && header.contains(parameter));
        Vec::from_iter(matching.map(|[owner, _]| *owner))
    };
    let constructors = |interface: &str, owners: &[&str]| {
        let each = owners.iter().map(|owner| format!("func() {interface} {{ return &{owner}{{}} }},\n"));
        format!("[]func() {interface}{{\n{}}}", String::from_iter(each))
    };

    let resources = owners("Schema(", "resource.SchemaRequest");
    let mut text = format!(
        r#"package provider

import (
	"context"
	"harness"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

var _ context.Context

var OracleProvider = harness.Provider{{NewResources: {}, NewDataSources: {}, NewFunctions: {}}}
"#,
        constructors("resource.Resource", &resources),
        constructors("datasource.DataSource", &owners("Schema(", "datasource.SchemaRequest")),
        constructors("function.Function", &owners("Definition(", "")),
    );
    for (name, body) in OPTIONAL_METHODS {
        let written = owners(&format!("{name}("), "");
        for owner in resources.iter().filter(|owner| !written.contains(owner)) {
            let parameters = format!("ctx context.Context, req resource.{name}Request, resp *resource.{name}Response");
            text += &format!("\nfunc (r *{owner}) {name}({parameters}) {{ {body} }}\n");
        }
    }
    text
}

/// The `main` package of a program that holds the providers in these packages.
pub fn main_package(packages: &[String]) -> String {
    let imports = packages.iter().enumerate().map(|(index, package)| format!("import p{index} \"{package}\"\n"));
    let entries = (0..packages.len()).map(|index| format!("\"{index}\": p{index}.OracleProvider,\n"));
    format!(
        "package main\n\nimport \"harness\"\n{}\nfunc main() {{ harness.Main(map[string]harness.Provider{{\n{}}}) }}\n",
        String::from_iter(imports),
        String::from_iter(entries),
    )
}
