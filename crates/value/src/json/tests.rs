use super::*;

fn ty(json: &str) -> Type {
    Document::parse(json).unwrap().root().decode_type().unwrap()
}

fn failure(text: &str, of: &str) -> (Fault, String, String) {
    let error = decode(text, &ty(of)).unwrap_err();
    (error.fault, error.to_string(), text[error.bytes].to_owned())
}

#[test]
fn state_is_read_leniently() {
    let ty = ty(r#"["object",{"b":"bool","gone":"string","n":"number","s":["set","string"]}]"#);
    let value = decode(r#"{"s": [1.50, true, "e\u0301", "é"], "extra": [{}], "n": "1e3", "b": 0}"#, &ty).unwrap();
    assert_eq!(encode(&value), r#"{"b":false,"gone":null,"n":1000,"s":["1.50","true","é"]}"#);
}

#[test]
fn a_raw_set_stays_as_given() {
    let text = "[\"b\",\"e\u{301}\",\"b\"]";
    assert_eq!(encode(&Document::parse(text).unwrap().root().decode_raw(&Type::set(Type::String)).unwrap()), text);
}

#[test]
fn numbers_and_text_survive_a_round_trip() {
    let text = r#"[9007199254740993,0.1000000000000000000000000001,-7,"\"\\\n\u0000\u003c é😀",{"":null},[]]"#;
    assert_eq!(encode(&decode_implied(text).unwrap()), text);
}

#[test]
fn dynamic_values_keep_their_types() {
    let schema = ty(r#"["object",{"a":"dynamic","b":"dynamic","c":"dynamic"}]"#);
    let text = r#"{"a":{"value":[{"k":[1]}],"type":["list",["map",["tuple",["number"]]]]},"b":{"value":null,"type":"bool"},"c":null}"#;
    assert_eq!(encode_as(&decode(text, &schema).unwrap(), &schema), text);
}

#[test]
fn a_bare_dynamic_value_has_its_implied_type() {
    let type_of = |value: Result<Value, Error>| encode_type(value.unwrap().type_ref());
    let both_strings = r#"["object",{"type":"string","value":"string"}]"#;
    assert_eq!(type_of(decode(r#"[1,null]"#, &Type::Dynamic)), r#"["tuple",["number","dynamic"]]"#);
    assert_eq!(type_of(decode(r#"{"type":"A","value":"x"}"#, &Type::Dynamic)), both_strings);
    assert_eq!(type_of(decode_plain(r#"{"type":"string","value":"x"}"#, &Type::Dynamic)), both_strings);
}

#[test]
fn a_mismatch_has_a_path_and_a_place() {
    let rules = r#"["object",{"rules":["list",["map","number"]]}]"#;
    assert_eq!(
        failure(r#"{"rules": [{}, {"port": [80]}]}"#, rules),
        (Fault::Mismatch, "rules[1]: a number is required".into(), "[80]".into())
    );
    assert_eq!(failure(r#"[1, "a"]"#, r#"["list","dynamic"]"#).1, "all elements must have the same type");
}

#[test]
fn a_syntax_error_names_its_cause() {
    for (text, message, at) in [
        ("{\n  \"é\": “x”}", "JSON needs straight double quotes", "“"),
        ("[1,\r\n]", "JSON cannot have a comma after the last item", "]"),
        ("{ // note\n}", "JSON cannot have comments", "/"),
        ("[1 2]", "expected `,` or `]`", "2"),
        ("", "the text ends before the JSON does", ""),
    ] {
        assert_eq!(failure(text, r#""dynamic""#), (Fault::Syntax, message.into(), at.into()));
    }
}

#[test]
fn limits_are_refused() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert_eq!(decode_implied(&nested(256)).unwrap().depth(), 256);
    assert_eq!(decode_implied(&nested(100_000)).unwrap_err().fault, Fault::Limit(Excess::Depth));
    assert_eq!(decode_implied("1e999999999").unwrap_err().fault, Fault::Limit(Excess::Exponent));
}
