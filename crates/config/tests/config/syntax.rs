use planlens_config::edit::to_hcl;
use planlens_config::{Module, evaluate};
use planlens_engine::Severity;

use crate::support::{address, diagnostic, output, path, plan, sources};

#[test]
fn a_syntax_error_names_its_cause_at_its_place() {
    for (text, title, marked) in [
        ("locals {\n  a = “b”\n}", "Invalid character", "“"),
        ("locals {\n  a =\u{a0}1\n}", "Invalid character", "\u{a0}"),
        ("locals {\n  a = 'b'\n}", "Invalid character", "'"),
        ("locals {\n  a = 1, b = 2\n}", "Missing newline after argument", ","),
        ("locals {\n  a = [1 2]\n}", "Missing item separator", "2"),
        ("locals {\n  a = \"b\n}", "Unterminated template string", "\"b"),
        ("locals {\n  a = \"\\d\"\n}", "Invalid escape sequence", "\\"),
        ("locals {\n  a = <<EOT\nb\n", "Unterminated template string", "<<EOT\nb\n"),
        ("locals {\n  a = \"%{ if true }\"\n}", "Invalid template directive", "\"%{ if true }\""),
        ("locals {\n  a = { b.c = 1 }\n}", "Ambiguous attribute key", "b.c"),
        ("locals {\n  a = 1e999999999\n}", "Invalid number literal", "1e999999999"),
        ("locals {\n  a = 1\n  a = 2\n}", "Attribute redefined", "a ="),
        ("locals {\n  a = 1\n", "Unclosed configuration block", "locals"),
        ("locals { a = 1\n}", "Invalid single-argument block definition", "\n"),
        ("/* locals {}", "Unterminated comment", "/"),
        ("module \"m\" {}", "Modules are not simulated", "module \"m\""),
        ("moved {\nfrom = a.x\nto = b.x\n}", "Moves between resource types are not simulated", "moved"),
        ("import {}", "Import blocks are not simulated", "import"),
    ] {
        let found = diagnostic(text);
        assert_eq!((found.severity, found.summary.as_str()), (Severity::Unusable, title), "{text}");
        assert_eq!(&text[found.span.unwrap().bytes()], marked);
    }
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let clean = "# note\nlocals {\n  größe = {\n    a = 1 // one\n    b = [\n      2, /* two */\n    ]\n  }\n}\noutput \"o\" {\n  value = local.größe\n}\n";
    for text in [
        clean.to_owned(),
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace("  ", "\t"),
        clean.trim().to_owned(),
    ] {
        assert_eq!(output(&text).to_string(), "{ a = 1, b = [2] }");
    }
    assert_eq!(plan(&[("main.tf", ""), ("more.tf.json", ""), ("terraform.tfvars", "")]).0.diagnostics, []);
}

#[test]
fn no_truncated_text_panics() {
    let text = "locals {\n  é = [for k, v in {\"é\" = f(1.5e3...)} : \"${v[*].a.0~}%{ if !k }\\u00e9%{ endif }\"]\n  h = <<-É\n  a\n  É\n}";
    let mut cuts = text.char_indices().skip(1).map(|(at, _)| &text[..at]);
    assert!(cuts.all(|cut| !Module::parse(&sources(&[("main.tf", cut)])).1.is_empty()));
}

#[test]
fn a_path_leads_to_the_nearest_expression() {
    let text = "resource \"demo_box\" \"x\" {\n  rules = [{ key = \"a\" }, local.rule]\n  row {}\n  row {\n    size = 2\n  }\n  solo { key = upper(\"k\") }\n}";
    let (module, _) = Module::parse(&sources(&[("main.tf", text)]));
    for (wanted, written) in [
        ("rules.0.key", "\"a\""),
        ("rules.0.size", "{ key = \"a\" }"),
        ("rules.1.key", "local.rule"),
        ("row.1.size", "2"),
        ("row.0.size", "row"),
        ("solo.key", "upper(\"k\")"),
        ("text", "resource \"demo_box\" \"x\""),
    ] {
        assert_eq!(&text[module.span_of(&address(), &path(wanted)).unwrap().bytes()], written);
    }
}

#[test]
fn a_written_value_reads_back_the_same() {
    let value = evaluate(
        r#"{ "for" = [-1.5, 1 / 0, null, true], "a b" = "$${x} $ %%{y} \"\\\n\u0001é", c = range(40)[*], d = {} }"#,
    )
    .unwrap();
    let again = evaluate(&to_hcl(&value)).unwrap();
    assert!(again.equals_ignoring_types(&value), "{again}");
}
