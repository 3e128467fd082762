//! Code as bug reports quote it.

use planlens_go::{PieceKind, Value};

use crate::{call, line, load};

fn pieces(text: &str) -> Vec<(PieceKind, String)> {
    let (go, sources) = load(&[("paste.go", text)]);
    assert_eq!(go.check(), []);
    go.pieces()
        .into_iter()
        .map(|piece| (piece.kind, sources.text(piece.span).unwrap_or_default().trim().into()))
        .collect()
}

fn problems(text: &str) -> Vec<String> {
    let (go, sources) = load(&[("paste.go", text)]);
    let file = sources.iter().next().unwrap();
    let place = |at| format!("{}:{}", file.position(at).line, file.position(at).column);
    go.check().iter().map(|problem| format!("{} {}", place(problem.span.start), problem.message)).collect()
}

const REPORT: &str = r#"Here's my schema (it doesn't work, see `Update`):

Relevant code

```go
// the schema
attributes := map[string]int{
    "a": 1,
    ...
}
...
resp.Count = len(attributes) + helper()
```

Note: the type of "a" is wrong, if you ask me
type checking fails for me
func is what I wrote
version = "1.2"
github.com/example/module v1.6.1
go 1.21

```hcl
output "x" { value = f(1) }
```

resource "demo_thing" "x" {
  tags = merge(local.a, {})
  nested = {
    key = null
  }
}

    "name": schema.StringAttribute{
        Required: true,
    },
    Blocks: map[string]schema.Block{},
  },
}

1. Change name and run it again.

func helper() int { return 2 }

schema.Schema{Version: 1}
Thanks!
"#;

#[test]
fn finds_the_code_among_prose_and_other_languages() {
    for text in [REPORT.to_string(), REPORT.replace('\n', "\r\n"), REPORT.replace("    ", "\u{a0}\u{a0}")] {
        let found = pieces(&text);
        let kinds: Vec<_> = found.iter().map(|piece| piece.0.clone()).collect();
        let expected = [
            PieceKind::Statements,
            PieceKind::Entry("name".into()),
            PieceKind::Field("Blocks".into()),
            PieceKind::Expression,
        ];
        assert_eq!(kinds, expected, "{found:?}");
        assert!(found[0].1.starts_with("attributes :=") && found[0].1.ends_with("helper()"), "{found:?}");
    }
}

#[test]
fn runs_statements_with_the_hosts_variables() {
    let (mut go, sources) = load(&[(
        "paste.go",
        "var n int\nn = start\nif n > 1 {\n\treturn\n}\n…\n*out = n + two()\nfunc two() int { return 2 }",
    )]);
    let [piece] = &go.pieces()[..] else { panic!("the statements are one piece") };
    let out = Value::int(0).boxed();
    let run = go.run(|go| go.run_piece(piece, &[("start", Value::int(1)), ("out", out.clone())]));
    assert_eq!(out.to::<Option<i64>>().unwrap(), Some(3));
    assert_eq!((run.returned, run.elision.map(|span| line(&sources, span))), (None, Some(6)));
    let run = go.run(|go| go.run_piece(piece, &[("start", Value::int(5)), ("out", out.clone())]));
    assert_eq!(run.returned.map(|span| line(&sources, span)), Some(4));
}

#[test]
fn an_entry_has_its_value() {
    let (mut go, _) = load(&[("paste.go", "\"size\": fmt.Sprint(1, 2),\n\"other\": []int{1, ...},")]);
    let values: Vec<_> = go.pieces().iter().map(|piece| go.run_piece(piece, &[]).unwrap()).collect();
    assert_eq!(go.format("%v %v", &values).unwrap(), "1 2 [1]");
}

#[test]
fn pasted_packages_find_each_other_by_name() {
    let one_paste = "package main\nfunc main() { println(util.Twice(2), other.Twice(2)) }\n\nutil/util.go\n\npackage util\nfunc Twice(n int) int { return 2 * n }\npackage other\nimport u \"example.com/x/util\"\nfunc Twice(n int) int { return u.Twice(n) + 1 }";
    assert_eq!(call(&mut load(&[("paste.go", one_paste)]).0, "main").output, "4 5\n");
}

#[test]
fn a_method_implies_its_type() {
    let (mut go, _) = load(&[(
        "paste.go",
        "func (m mod) Name() string { return \"n\" }\nfunc main() { m := mod{size: 1}; println(m.Name(), m.size) }",
    )]);
    assert_eq!(go.packages()[0].type_names(), ["mod".into()]);
    assert_eq!(call(&mut go, "main").output, "n <mod.size: not simulated>\n");
}

#[test]
fn faults_have_a_place_and_a_cause() {
    let curly = "this is a curly quote, as chat apps and word processors write them: Go needs straight quotes";
    assert_eq!(problems("“name”: schema.StringAttribute{\n\tRequired: true,\n},"), [format!("1:1 {curly}")]);
    assert_eq!(problems("func f() {\n\té := “a”\n}"), [format!("2:7 {curly}")]);
    assert_eq!(
        problems("\"a\": schema.X{\n\tA: 1\n\tB: 2,\n},\n\"b\": schema.X{A: 1 +},"),
        ["2:6 expected `,` or `}`, found the end of the line", "5:21 expected a value, found `}`"]
    );
    assert_eq!(
        problems("resp.Schema = schema.Schema{\n\tA: 1,\n"),
        ["3:1 expected a value, found the end of the code: is a closing bracket missing?"]
    );
    assert_eq!(
        problems("func f() {\n\tx := 'ab'\n}"),
        ["2:7 single quotes hold one character: a string needs double quotes"]
    );
    assert_eq!(problems("func f() {\n\tx := \"ab\n}"), ["2:7 this quote is never closed"]);
    assert_eq!(problems("func (r *thing Schema() {\n}"), ["1:16 expected `)`, found `Schema`"]);
}

#[test]
fn a_broken_function_blocks_nothing_else() {
    let (mut go, _) = load(&[("paste.go", "func unbalanced() {\n\tif x {\n}\n\nfunc main() { println(\"ran\") }")]);
    assert_eq!(call(&mut go, "main").output, "ran\n");
    assert_eq!((go.problems().len(), go.check().len()), (0, 1));
}

#[test]
fn no_part_of_a_paste_makes_the_parser_panic() {
    let text = [REPORT, include_str!("../programs/generics.go")].concat();
    let cuts = || (0..text.len()).step_by(3).filter(|&at| text.is_char_boundary(at));
    let faulty = cuts()
        .flat_map(|at| [&text[..at], &text[at..]])
        .filter(|part| !load(&[("paste.go", part)]).0.check().is_empty());
    assert!(faulty.count() > 100);
}
