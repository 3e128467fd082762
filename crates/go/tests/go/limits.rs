//! Runaways end, within the stack that a browser gives, and leave nothing behind.

use std::rc::Rc;

use planlens_go::{Definition, Go, Host, Limit, Member, Object, Stop, Type, native};
use planlens_source::Sources;

use crate::{call, load};

/// Runs `main` on a stack of one megabyte.
fn outcome(source: String) -> Result<String, (Option<Limit>, String)> {
    let run = move || {
        let run = call(&mut load(&[("main.go", &source)]).0, "main");
        run.result
            .map(|_| run.output)
            .map_err(|stop| (if let Stop::Limit(passed) = &stop { Some(passed.0) } else { None }, stop.to_string()))
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap()
}

#[track_caller]
fn check(limit: Limit, declarations: &str, statements: &str) {
    let outcome = outcome(format!("{declarations}\nfunc main() {{ {statements} }}"));
    assert_eq!(outcome.as_ref().err().and_then(|stop| stop.0), Some(limit), "{statements}: {outcome:?}");
}

#[test]
fn endless_loops_end() {
    check(Limit::Steps, "", "for {}");
    check(Limit::Steps, "", "a: goto a");
    check(Limit::Steps, "", "defer func() { recover() }(); for range 1 << 60 {}");
    check(Limit::Steps, "type P struct{ a, b any }", "var x any = 1; for range 60 { x = P{x, x} }; println(x == x)");
}

#[test]
fn endless_recursion_ends() {
    check(Limit::Depth, "", "main()");
    check(Limit::Depth, "func f(n int) int { switch { default: for { if true { return 1 + f(n+1) } } } }", "f(0)");
    check(Limit::Depth, "type T struct{}\nfunc (t T) String() string { return fmt.Sprint(t) }", "println(T{})");
    check(Limit::Depth, "func f[T any](v T) { f([]T{v}) }", "f(1)");
    check(Limit::Depth, "func f(yield func() bool) { for range f { yield() } }", "for range f {}");
    check(Limit::Depth, "func f() { defer f() }", "f()");
    check(Limit::Depth, "", "s := []any{nil}; s[0] = s; _ = fmt.Sprint(s)");
    check(Limit::Depth, "type I interface{ M() }\ntype T struct{ I }", "t := &T{}; t.I = t; t.M()");
    let deep = format!("func f() {{ _ = {}1{}; }}", "-(".repeat(50), ")".repeat(50));
    check(Limit::Depth, &format!("{deep}\nfunc g() {{ defer f(); g() }}"), "g()");
}

#[test]
fn runaway_allocation_ends() {
    check(Limit::Memory, "", "s := \"a\"; for { s += s }");
    check(Limit::Memory, "", "_ = make([]int, 1<<40)");
    check(Limit::Memory, "", "_ = []int{1 << 30: 1}");
    check(Limit::Memory, "", "for { _ = make([]int, 1e6) }");
    check(Limit::Memory, "", "for { _ = fmt.Sprintf(\"%999999d\", 1) }");
}

#[test]
fn long_chains_of_values_are_freed() {
    for link in [
        "x = &N{x}",
        "x = N{x}",
        "x = []any{x}",
        "x = map[int]any{1: x}",
        "y := x; x = func() any { return y }",
        "x = context.WithValue(x, 1, 1)",
    ] {
        let source =
            format!("type N struct{{ next any }}\nfunc main() {{ var x any; for range 20000 {{ {link} }}; print(1) }}");
        assert_eq!(outcome(source), Ok("1".into()), "{link}");
    }
    check(Limit::Depth, "", "t := reflect.TypeOf(1); for { t = reflect.SliceOf(t) }");
}

#[test]
fn deep_nesting_is_refused_and_long_chains_are_not() {
    let main = |body: String| outcome(format!("func main() {{ {body} }}"));
    for (open, close) in [
        ("(", ")"),
        ("!", ""),
        ("[]any{", "}"),
        ("func() { ", "}"),
        ("{", "}"),
        ("if x {", "}"),
        ("a.", ""),
        ("[]", ""),
        ("a: ", ""),
        ("f(", ")"),
    ] {
        let (_, message) = main(format!("{}x{}", open.repeat(10_000), close.repeat(10_000))).unwrap_err();
        assert!(message.contains("nested too deeply"), "{open}: {message}");
    }
    assert_eq!(main(format!("n := 1; print(n{})", " + n".repeat(20_000))), Ok("20001".into()));
    assert_eq!(main(format!("{} {{ print(2) }}", "if false {} else ".repeat(10_000))), Ok("2".into()));
    assert!(main("print(1e999999999)".into()).unwrap_err().1.contains("too large"));
}

#[test]
fn a_type_without_an_end_costs_nothing_and_a_circular_name_is_refused() {
    let using = |declaration: &str| outcome(format!("{declaration}\nfunc main() {{ var t T; _ = t; print(c) }}"));
    for ty in ["T", "struct{ a, b T }", "[1 << 30][1 << 30]int", "G[int]\ntype G[E any] struct{ g G[[]E] }"] {
        assert_eq!(using(&format!("const c = 1\ntype T {ty}")), Ok("1".into()), "{ty}");
    }
    for declaration in ["const c = 1\ntype T = []T", "const c, d = d, c\ntype T int"] {
        assert!(using(declaration).unwrap_err().1.contains("in terms of itself"), "{declaration}");
    }
}

/// Each copy that is alive counts.
#[derive(Clone)]
struct Witness(Rc<()>);

impl Object for Witness {
    fn go_type(&self) -> Type {
        Type::host("test", "Witness", || Definition::object(Self(Rc::default())))
    }
}

impl Host for Witness {
    fn member(&self, _: &str, name: &str) -> Option<Member> {
        let witness = self.clone();
        (name == "Witness").then(|| native!(move || witness.clone()).into())
    }

    fn default_import(&self, name: &str) -> Option<String> {
        Some(name.into())
    }
}

#[test]
fn cycles_are_freed_with_the_program() {
    let source = "type Ring struct { next *Ring; kids []Other; held any }\ntype Other struct { ring Ring }\nvar global = &Ring{}\nfunc main() {
        global.next, global.held = global, test.Witness()
        global.kids = make([]Other, 1)
        m := map[int]any{1: test.Witness()}; m[0] = m
        s := []any{nil, test.Witness()}; s[0] = s
        w := test.Witness(); var f func(); f = func() { f(); _ = w }
    }";
    let (witness, file) = (Witness(Rc::default()), Sources::default().add("main.go", source));
    let mut go = Go::new([file.clone()], Rc::new(witness.clone()));
    assert!(call(&mut go, "main").result.is_ok());
    assert!(Rc::strong_count(&witness.0) >= 6);
    drop(go);
    assert_eq!((Rc::strong_count(&witness.0), Rc::strong_count(&file)), (1, 1));
}
