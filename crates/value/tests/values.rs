#![cfg(test)]

use planlens_value::{Key, Marks, Number, NumberError, Path, Refinement, Type, Value, quote};

fn number(text: &str) -> Number {
    Number::parse(text).unwrap()
}

fn port(port: i64) -> Value {
    Value::object(vec![("port".into(), Value::number(port))])
}

#[test]
fn decimals_print_as_they_were_written() {
    for text in ["0.1", "-12.5", "0.000001", "123456789012345678901234567890.25", "9007199254740993", "0.999"] {
        assert_eq!(number(text).to_string(), text);
    }
    assert_eq!(number("1e25").to_string(), format!("1{}", "0".repeat(25)));
    assert_eq!(number("1e400").to_string().len(), 401);
}

#[test]
fn arithmetic_keeps_512_bits() {
    assert_eq!(number("0.1").plus(&number("0.2")).unwrap().to_string(), "0.3");
    assert!(number("1").divided_by(&number("3")).unwrap().to_string().len() > 150);
    assert_eq!(number("-7").modulo(&number("3")).unwrap().to_string(), "-1");
    assert_eq!(number("1").divided_by(&number("0")).unwrap().to_string(), "+Inf");
    assert_eq!(number("0").divided_by(&number("0")), Err(NumberError::Undefined));
}

#[test]
fn a_float64_tenth_differs_from_a_parsed_one_but_reads_the_same() {
    let float = Number::from_f64(0.1).unwrap();
    assert_ne!(float, number("0.1"));
    assert!(float.reads_same(&number("0.1")));
    assert_eq!(float.stored(), number("0.1"));
    assert_eq!(Value::number(float).fingerprint(), Value::number(number("0.1")).fingerprint());
    assert_eq!(Number::from_f64(0.5).unwrap(), number("0.5"));
}

#[test]
fn huge_exponents_and_other_bases_are_refused() {
    assert_eq!(Number::parse("1e999999999"), Err(NumberError::OutOfRange));
    assert_eq!(Number::parse("0x10"), Err(NumberError::NotANumber));
    assert_eq!(Number::parse("."), Err(NumberError::NotANumber));
}

#[test]
fn ten_digits_switches_to_an_exponent_as_go_does() {
    for (text, short) in [("12345678901", "1.23456789e+10"), ("0.00001", "1e-05"), ("0.25", "0.25"), ("100", "100")] {
        assert_eq!(number(text).ten_digits().to_string(), short);
    }
}

#[test]
fn sets_sort_primitives_by_value_and_objects_by_text() {
    let (null, unknown) = (Value::null(Type::Number), Value::unknown(Type::Number));
    let numbers = vec![null, unknown.clone(), Value::number(10), unknown, Value::number(9), Value::number(10)];
    assert_eq!(
        Value::set(Type::Number, numbers).to_string(),
        "[9, 10, (known after apply), (known after apply), null]"
    );
    let objects = Value::set(port(0).ty(), vec![port(9), port(10), port(9)]);
    assert_eq!(objects.to_string(), "[{ port = 10 }, { port = 9 }]");
}

#[test]
fn a_set_takes_on_its_elements_marks() {
    let set = Value::set(Type::String, vec![Value::string("secret").marked(Marks::SENSITIVE)]);
    assert_eq!(set.to_string(), "(sensitive value)");
    assert_eq!(format!("{set:#}"), r#"["secret"]"#);
}

#[test]
fn set_equality_and_lookup_ignore_order() {
    let ty = Type::set(port(0).ty());
    let (a, b) = (Value::sequence(ty.clone(), vec![port(1), port(2)]), Value::sequence(ty, vec![port(2), port(1)]));
    assert_eq!(a, b);
    let first = Path::root().child(a.key_at(0));
    assert_eq!(b.at(&first), Some(&port(1)));
    assert_eq!(b.at_place(&first), Some(&port(2)));
}

#[test]
fn refinements_can_settle_a_comparison() {
    let refinement = Refinement { not_null: true, prefix: "id-".into(), ..Refinement::default() };
    let unknown = Value::unknown(Type::String).refined(refinement);
    assert_eq!(unknown.equals(&Value::null(Type::Dynamic)), Some(false));
    assert_eq!(unknown.equals(&Value::string("other")), Some(false));
    assert_eq!(unknown.equals(&Value::string("id-1")), None);
}

#[test]
fn paths_and_strings_print_as_terraform_prints_them() {
    let path = Path::root().attribute("rules").child(Key::Index(0)).attribute("tags").child(Key::Entry("a".into()));
    assert_eq!(path.to_string(), r#"rules[0].tags["a"]"#);
    assert_eq!(quote("e\u{301}\n\u{200b}\x1b"), "\"e\u{301}\\n\\u200b\\x1b\"");
}
