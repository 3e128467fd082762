//! What is missing flows silently, and matters only where it reaches a branch or a result.

use planlens_go::{Absence, Assumption, Stop};

use crate::{call, line, load};

const PRELUDE: &str = "
type Model struct { Name string; Size int; Tags map[string]string }
type Client struct { api *sdk.Client; region string }
func (m *Model) Grow() { m.Size++ }
func (m Model) Label() string { return m.Name }
func broken(m *Model) int { return 1 + }
func elided(m *Model) int { ... }
func decide(m *Model) int { if sdk.Ready() { return 1 }; return 2 }
var global = 1
func setGlobal() { if sdk.Ready() { return }; global = 2 }
";

/// What the statements print, where `<name>` stands for an opaque value, or why they stopped.
fn outcome(statements: &str) -> String {
    let source =
        format!("{PRELUDE}func main() {{ m := Model{{Name: \"a\", Tags: map[string]string{{}}}}\n{statements}\n}}");
    let run = call(&mut load(&[("main.go", &source)]).0, "main");
    run.result.map_or_else(|stop| format!("stopped: {stop}"), |_| run.output.trim().replace(": not simulated", ""))
}

#[track_caller]
fn check(statements: &str, expected: &str) {
    assert_eq!(outcome(statements), expected, "{statements}");
}

#[test]
fn flows_through_operations_under_its_first_name() {
    check("x := sdk.New().Field[1].(string) + \"a\"; println(len(x) * 2, m.Name)", "<sdk.New> a");
    check("m.Name = fmt.Sprintf(\"%s\", describe()); println(m.Name, m.Size)", "<describe> 0");
    check("a, b := helper(); println(b)", "<helper>");
    check("var c Client; println(c.api.Get(1), c.region == \"\", c.api == nil)", "<sdk.Client> true true");
    check("x := sdk.Options{Size: 1, Nested: []sdk.Item{{A: 1}}}; println(x.Size)", "<sdk.Options>");
    check("println(fmt.Errorf(\"%s\", unknown) != nil, unknown && false, unknown || false)", "true false <unknown>");
}

#[test]
fn a_builtin_that_writes_to_one_taints_what_it_could_be() {
    for write in ["delete(all[key], \"k\")", "clear(all[key])"] {
        let maps = "m.Tags[\"k\"] = \"v\"; all := map[string]map[string]string{\"a\": m.Tags}";
        check(&format!("{maps}; {write}; println(m.Tags[\"k\"])"), "<key>");
    }
    check("s := []int{1}; all := [][]int{s}; copy(all[key], []int{2}); println(s[0])", "<key>");
}

#[test]
fn a_shifted_constant_does_not_take_the_type_of_its_count() {
    check("var n int32 = 40; x := 1 << n; println(x)", "1099511627776");
}

#[test]
fn stops_at_a_branch_that_could_leave() {
    check("if ready { return }; println(1)", "stopped: ready is not declared in the given source");
    check("for i := 0; i < limit; i++ {}", "stopped: limit is not declared in the given source");
    check("for range 2 { if ready { continue }; m.Size++ }", "stopped: ready is not declared in the given source");
}

#[test]
fn a_branch_that_cannot_leave_taints_what_it_could_write() {
    check("if ready { m.Size = 1 } else { x := 2; x++ }; println(m.Name, m.Size)", "a <ready>");
    check("n := 1; if ready { m.Grow() }; println(m.Size, n)", "<ready> 1");
    check("n := 1; if ready { n = len(m.Label()) }; println(m.Size, n)", "0 <ready>");
    check("if ready { p := &m; p.Size = 3 }; println(m.Size)", "<ready>");
    check("for _, k := range keys { m.Tags[k] = \"\" }; println(len(m.Tags), m.Name)", "<keys> a");
    check("s := []int{1}; switch mode { case 1: s[0] = 2 }; println(s[0])", "<mode>");
    check("f := func() bool { m.Size = 1; return true }; _ = ready && f(); println(m.Size)", "<ready>");
    check("if ready { setGlobal() }; println(global)", "<ready>");
}

#[test]
fn a_call_taints_what_it_could_write() {
    check("fill(&m); println(m.Name)", "<fill>");
    check("fill(&m.Size); println(m.Name, m.Size)", "a <fill>");
    check("fill(m); println(m.Name, m.Tags[\"k\"])", "a <fill>");
    check("fill(&m); m.Size = 2; println(m.Name, m.Size)", "<fill> 2");
    check("s := []int{1}; sdk.Sort(s); println(len(s), s[0])", "1 <sdk.Sort>");
    check("n := 1; retry(func() { n++ }); println(n, m.Name)", "<retry> a");
    check("m.Reset(); println(m.Name)", "<Model.Reset>");
    check("m.Tags[key] = \"v\"; _, ok := m.Tags[\"k\"]; println(ok)", "<key>");
    check("go m.Grow(); println(m.Size)", "<a goroutine>");
}

#[test]
fn a_write_through_an_opaque_value_taints_what_that_may_be() {
    check("s := []Model{m}; println(s[i].Name, s[0].Name); s[i].Size = 1; println(s[0].Size)", "<i> a\n<i>");
    check("var a [2]int; a[i] = 1; println(a[0])", "<i>");
    check("s := []int{1}; p := &s[i]; *p = 2; println(s[0])", "<i>");
    check("by := map[string]*Model{\"a\": &m}; p := by[key]; println(m.Size); p.Grow(); println(m.Size)", "0\n<key>");
    check("by := map[string]string{\"a\": \"b\"}; log(by[key]); println(by[\"a\"])", "b");
    check("tags := m.Tags; if ready { tags = nil }; tags[\"k\"] = \"v\"; println(len(m.Tags))", "<ready>");
    check("var p any; p = &p; if ready { p = nil }; fill(p); println(m.Name)", "a");
    check("reflect.ValueOf(&m).Elem().FieldByName(name).SetInt(1); println(m.Size)", "<name>");
    check("decode(reflect.ValueOf(&m)); println(m.Size)", "<decode>");
}

#[test]
fn a_function_that_cannot_run_is_an_opaque_call() {
    check("println(broken(&m), m.Size)", "<broken> <broken>");
    check("println(elided(&m), m.Size)", "<elided> <elided>");
    check("println(decide(&m), m.Size)", "<sdk.Ready> 0");
    check("setGlobal(); println(global)", "<sdk.Ready>");
}

#[test]
fn says_why_and_where() {
    let source = "import (\n\"os\"\n\"example.com/sdk/v2\"\n)\nfunc a() any { return os.Getenv(\"A\") }\nfunc b() any {\nreturn sdk.X }\nfunc c() {\nx := sdk.X\nif x { return } }";
    let (mut go, sources) = load(&[("main.go", source)]);
    let mut missing = |name| call(&mut go, name).result.unwrap().as_opaque().cloned().unwrap();
    let (a, b) = (missing("a"), missing("b"));
    assert_eq!((&**a.name(), a.absence(), line(&sources, a.span())), ("os.Getenv", &Absence::Outside, 5));
    assert_eq!((b.absence(), line(&sources, b.span())), (&Absence::Package("example.com/sdk/v2".into()), 7));
    let Err(Stop::Undecided(undecided)) = call(&mut go, "c").result else { panic!("the branch was decided") };
    let (cause, branch) = (&undecided.0, undecided.1);
    assert_eq!((line(&sources, cause.span()), line(&sources, branch)), (9, 10));
}

#[test]
fn success_can_be_assumed() {
    let (mut go, _) =
        load(&[("main.go", "func main() { c, err := connect(); if err != nil { return }; println(\"on\") }")]);
    go.assume(Assumption::Success);
    assert_eq!(call(&mut go, "main").output, "on\n");
}

#[test]
fn the_environment_can_be_assumed_empty_except_by_package_variables() {
    let source = "var early = os.Getenv(\"A\")\n\
                  func main() { _, isSet := os.LookupEnv(\"A\"); println(os.Getenv(\"A\") == \"\", isSet, early) }";
    let (mut go, _) = load(&[("main.go", source)]);
    go.assume(Assumption::EmptyEnvironment);
    assert_eq!(call(&mut go, "main").output, "true false <os.Getenv: not simulated>\n");
}

#[test]
fn what_a_file_or_an_elision_would_supply_is_not_zero() {
    let source = "//go:embed a.txt\nvar text string\nvar other string\nfunc main() { println(text, len(other)) }";
    let output = call(&mut load(&[("main.go", source)]).0, "main").output;
    assert_eq!(output, "<the file that is embedded as text: not simulated> 0\n");
    check("m = Model{Size: 1, ...}; println(m.Size, m.Name)", "1 <...>");
}

#[test]
fn the_helpers_of_lo_are_not_missing() {
    let merge = "all := lo.Assign(map[string]int{\"a\": 1, \"b\": 2}, map[string]int{\"b\": 3})";
    let print = "fmt.Println(all, lo.Map(lo.Values(all), func(n, at int) int { return n + at }), *lo.ToPtr(1))";
    check(&format!("{merge}; {print}"), "map[a:1 b:3] [1 4] 1");
}
