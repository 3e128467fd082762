//! Repositories, and what a run reports.

use planlens_go::{Member, Stop};

use crate::{call, line, load};

#[test]
fn follows_imports_and_reads_only_what_it_reaches() {
    let (mut go, _) = load(&[
        ("go.mod", "module example.com/demo\n\ngo 1.26\n"),
        (
            "main.go",
            "package main\nimport (\n\t\"example.com/demo/internal/name-differs\"\n\t. \"example.com/demo/dot\"\n)\nfunc main() { println(sizes.Known[\"a\"], Size) }",
        ),
        ("internal/name-differs/a.go", "package sizes\nvar Known = map[string]int{}"),
        ("internal/name-differs/b.go", "package sizes\nfunc init() { Known[\"a\"] = 7 }"),
        ("internal/name-differs/b_test.go", "package sizes\nfunc init() { Known[\"a\"] = 8 }"),
        (
            "internal/name-differs/c.go",
            "//go:build windows && !linux\n\npackage sizes\nfunc init() { Known[\"a\"] = 9 }",
        ),
        ("internal/name-differs/d_windows.go", "package sizes\nfunc init() { Known[\"a\"] = 10 }"),
        (
            "internal/name-differs/e.go",
            "//go:build !(windows || linux)\n\npackage sizes\nfunc init() { Known[\"a\"] = 11 }",
        ),
        ("dot/dot.go", "//go:build (js || unix) && !(arm && gc)\n\npackage dot\nconst Size = 3"),
        ("unused/broken.go", "package unused\nx := ("),
    ]);
    assert_eq!(call(&mut go, "main").output, "7 3\n");
    assert_eq!((go.problems().len(), go.check().len()), (0, 1));
}

#[test]
fn reports_the_statements_and_the_return() {
    let source = "var limit = one()\nfunc one() int {\nreturn 1\n}\nfunc main() {\nfor i := 0; i < 3; i++ {\nif i > limit {\nreturn\n}\nskip(i)\n}\nprintln()\n}\nfunc skip(int) {\nreturn\n}";
    let (mut go, sources) = load(&[("main.go", source)]);
    for _ in 0..2 {
        let run = call(&mut go, "main");
        let statements: Vec<_> = run.statements.iter().map(|&span| sources.text(span).unwrap()).collect();
        assert_eq!(statements, ["for i := 0; i < 3; i++", "if i > limit", "skip(i)", "return", "return"]);
        assert_eq!((run.returned.map(|span| line(&sources, span)), run.map_order), (Some(8), None));
    }
}

#[test]
fn notes_map_order_and_places_a_panic() {
    let (mut go, sources) = load(&[(
        "main.go",
        "func main() {\nfor k := range map[int]int{2: 0, 1: 0} { print(k) }\nvar p *int\n*p = 1\n}",
    )]);
    let run = call(&mut go, "main");
    assert_eq!((&*run.output, run.map_order.map(|span| line(&sources, span))), ("12", Some(2)));
    let Err(Stop::Panic(panic)) = run.result else { panic!("it did not panic") };
    assert_eq!(
        (&*panic.message, line(&sources, panic.span)),
        ("runtime error: invalid memory address or nil pointer dereference", 4)
    );
}

#[test]
fn knows_where_literals_are_written() {
    let (mut go, sources) = load(&[("main.go", "type T struct{ A, B []int }\nvar V = T{B: []int{1, 2 + 3}}")]);
    let Ok(Some(Member::Value(value))) = go.member("main", "V") else { panic!("V is a variable") };
    let parts = |value| -> Vec<_> {
        let parts = go.literal_parts(go.literal_span(value).unwrap());
        parts
            .into_iter()
            .map(|(key, value)| (key.and_then(|key| sources.text(key)), sources.text(value).unwrap()))
            .collect()
    };
    assert_eq!(parts(&value), [(Some("B"), "[]int{1, 2 + 3}")]);
    assert_eq!(parts(&value.field("B").unwrap()), [(None, "1"), (None, "2 + 3")]);
}

#[test]
fn a_registry_sees_the_start_up_code_of_its_importers() {
    let (mut go, _) = load(&[
        ("go.mod", "module example.com/demo"),
        ("main.go", "package main\nimport \"example.com/demo/registry\"\nfunc main() { println(registry.Names) }"),
        ("registry/a.go", "package registry\nvar Names []string\nvar _ = Add(\"own\")"),
        ("registry/b.go", "package registry\nfunc Add(name string) bool { Names = append(Names, name); return true }"),
        ("disk/a.go", "package disk\nimport \"example.com/demo/registry\"\nfunc init() { registry.Add(\"disk\") }"),
        ("other/a.go", "package other\nfunc init() { panic(1) }"),
    ]);
    assert_eq!(call(&mut go, "main").output, "[own disk]\n");
}

#[test]
fn loop_variables_follow_the_modules_go_version() {
    let source = "func main() { var ps []*int
        for _, v := range []int{1, 2} { ps = append(ps, &v) }
        for i := 3; i < 5; i++ { ps = append(ps, &i) }
        for _, p := range ps { print(*p) } }";
    for (version, expected) in [("1.21.3", "2255"), ("1.22", "1234")] {
        let (mut go, _) = load(&[("go.mod", &format!("module demo\n\ngo {version}\n")), ("main.go", source)]);
        assert_eq!(call(&mut go, "main").output, expected);
    }
}

#[test]
fn an_importers_init_waits_for_the_variable_that_woke_it() {
    let (mut go, _) = load(&[
        ("go.mod", "module m"),
        ("main.go", "package main\nimport \"m/list\"\nfunc main() { println(len(list.All)) }"),
        ("base/base.go", "package base\nvar Name = \"a\""),
        ("list/list.go", "package list\nimport \"m/base\"\nvar All = []string{base.Name}"),
        (
            "more/more.go",
            "package more\nimport (\"m/base\"; \"m/list\")\nfunc init() { list.All = append(list.All, base.Name) }",
        ),
        ("check/check.go", "package check\nimport (\"m/list\"; \"testing\")\nfunc init() { list.All = nil }"),
    ]);
    assert_eq!(call(&mut go, "main").output, "2\n");
}
