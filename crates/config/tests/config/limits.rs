use planlens_engine::Severity;

use crate::support::{diagnostic, output};

/// As much stack as a browser's worker has.
fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

fn refusal(text: &str) -> String {
    let found = diagnostic(text);
    assert_eq!(found.severity, Severity::Unusable);
    found.summary
}

fn with_value(expr: &str) -> String {
    format!("output \"o\" {{\n  value = {expr}\n}}\n")
}

/// Locals that each apply `step` to the one before, which it calls `X`.
fn chain(first: &str, step: &str, count: usize) -> String {
    let steps = (1..=count).map(|n| format!("  v{n} = {}\n", step.replace('X', &format!("local.v{}", n - 1))));
    format!("locals {{\n  v0 = {first}\n{}}}\n{}", String::from_iter(steps), with_value(&format!("local.v{count}")))
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    on_small_stack(|| {
        for (open, close) in
            [("[", "]"), ("(", ")"), ("{ a = ", " }"), ("abs(", ")"), ("-", ""), ("\"a${", "}\""), ("true ? 1 : ", "")]
        {
            let nested = |depth| with_value(&format!("{}length(\"\"){}", open.repeat(depth), close.repeat(depth)));
            assert!(output(&nested(60)).is_present());
            assert_eq!(refusal(&nested(100_000)), "Configuration is nested too deeply");
        }
        assert_eq!(refusal(&"a {\n".repeat(100_000)), "Configuration is nested too deeply");
        assert_eq!(refusal(&with_value(&format!("a{}", "[*]".repeat(100_000)))), "Configuration is nested too deeply");
        assert_eq!(refusal(&chain("1", "[X]", 300)), "Value is nested too deeply");
    });
}

#[test]
fn long_chains_need_no_stack() {
    on_small_stack(|| {
        assert_eq!(output(&with_value(&format!("0{}", " + 2 * 1".repeat(50_000)))).to_string(), "100000");
        assert_eq!(output(&chain("0", "X + 1", 20_000)).to_string(), "20000");
    });
}

#[test]
fn growth_is_refused() {
    assert_eq!(refusal(&chain("\"ab\"", "\"${X}${X}\"", 60)), "Text is too long");
    assert_eq!(refusal(&chain("1", "[X, X]", 60)), "Too many values");
    assert_eq!(refusal(&chain("10", "X * X", 60)), "Number is too large");
    assert_eq!(refusal("resource \"demo_box\" \"x\" {\n  count = 1e12\n}"), "Too many instances");
    for (expr, title) in [
        ("setproduct(range(1000), range(1000), range(1000))", "Too many values"),
        ("try(format(\"%999999999999s\", 1), 1)", "Text is too long"),
        ("indent(999999999999, \"a\\nb\")", "Text is too long"),
        ("replace(format(\"%99999s\", 1), \" \", format(\"%99999s\", 1))", "Text is too long"),
        ("yamldecode(join(\"\", [for i in range(600) : \"- \"]))", "Value is nested too deeply"),
    ] {
        assert_eq!(refusal(&with_value(expr)), title, "{expr}");
    }
}
